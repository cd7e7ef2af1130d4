//! How the search spends its work.

use std::sync::Mutex;

use super::*;

/// The shares that repair reports.
fn progress_on(heard: &[Heard]) -> Vec<f64> {
    let shares = Mutex::new(Vec::new());
    drop(repair(heard, &[], &|_| true, &|share| shares.lock().unwrap().push(share)));
    shares.into_inner().unwrap()
}

#[test]
fn the_result_is_the_same_on_any_number_of_cores() {
    let mut game = game(1, Style { order: Order::Gain, first: First::Smaller, redundant: 0.0 });
    let heard = game.misheard(0.02);
    let text = HeardText::new(&heard, &[]);
    let on_cores = |cores| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
        // With no result plausible, the search goes on to later starts, and works ahead on them.
        let Ok(search::Conclusion::Weights(Optimum { best, rivals })) =
            pool.install(|| search::search(&text, |_, _| false))
        else {
            panic!("some weights should hold up")
        };
        let guesses = rivals.into_iter().flatten().map(|rival| rival.guess).chain([best]);
        Vec::from_iter(guesses.map(|guess| (guess.weights, guess.cost, guess.steps)))
    };
    assert!(on_cores(1) == on_cores(5));
}

#[test]
fn progress_rises_in_small_steps_within_the_first_start_and_its_moves() {
    let mut heard = as_heard(&game(1, Style::default()).said);
    heard.remove(100);
    let shares = progress_on(&heard);
    assert!(shares.windows(2).all(|pair| pair[0] < pair[1] && pair[1] < pair[0] + 0.1));
    assert!((0.25..1.0).contains(&shares[shares.len() - 1]), "{shares:?}");
}

#[test]
fn the_moves_give_up_on_weights_that_are_nothing_like_the_right_ones() {
    let game = game(1, Style::default());
    let heard = as_heard(&game.said);
    let text = HeardText::new(&heard, &[]);
    let mut reversed = game.weights;
    reversed.0.reverse();
    let guess = Guess::new(&text, reversed, game.steps(), Default::default());
    let optimum = search::descend(&text, guess, &Move::ALL, Effort::GUIDED).unwrap();
    assert!(optimum.rivals.is_none() && optimum.best.weights == reversed);
}
