//! The gaps and leads that the model goes by.

use super::*;

#[test]
fn the_clock_shows_where_and_how_much_was_lost() {
    let said = game(8, Style::default()).said;
    let (heard, cues) = timed_with_a_loss(&said);
    let gaps = HeardText::new(&heard, &cues)
        .clock
        .boundaries
        .into_iter()
        .map(|place| place.gap)
        .enumerate();
    let lost: i16 = said[100..103].iter().map(|&said| text::duration(said)).sum();
    assert_eq!(gaps.filter(|&(_, gap)| gap > 0).collect::<Vec<_>>(), [(100, lost)]);
}

#[test]
fn worst_leads_are_the_worst_of_all_full_boards() {
    let mut game = game(14, Style::default());
    let leads = model::Leads::new(&game.weights.scale());
    for _ in 0..50 {
        let mut cells: Vec<Cell> = Cell::all().collect();
        game.rng.shuffle(&mut cells);
        let full = Board::full(cells[..8].iter().map(|cell| cell.bit()).sum());
        let board = full.only(game.rng.u16(..));
        let worst = Mark::BOTH.map(|mark| {
            let ends = Board::all_full().filter(|&end| board.leads_to(end));
            ends.map(|end| game.weights.lead(end.cells_of(mark))).min().unwrap() as f32
        });
        assert_eq!(leads.worst(board), worst, "{board}");
    }
}
