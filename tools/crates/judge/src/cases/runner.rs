//! Cases for Overdose Runner, answered by the solver's own rules.

use boj_solver_core::runner::rules;
use fastrand::Rng;

use super::{Case, Exercise, Seeded};

/// Health, defence and experience.
type MonsterStats = [u32; 3];

/// A stage for each subtle rule: its name, its one open row, the monsters and the actions.
const CORRIDORS: [(&str, &str, &[MonsterStats], &str); 10] = [
    ("blocked-teleport", "pmg", &[[9, 4, 1]], "r l u d du l u d r"),
    ("teleport-over", "p*.m.g", &[[9, 4, 1]], "du r r du r"),
    ("speed-zero", "pmg", &[[9, 4, 1]], "dd r dd l du du r"),
    ("high-defence", "pmg", &[[7, 50, 1]], "ar al"),
    ("last-monster", "pmg", &[[4, 1, 3]], "ar ar r"),
    ("several-levels", "mpgmm", &[[1, 1, 37], [50, 1, 1], [50, 2, 1]], "al ar"),
    ("shot-stops", "mpm*mg", &[[1, 1, 30], [9, 4, 1], [9, 4, 1]], "al ar"),
    ("level-after-shot", "pmmg", &[[1, 1, 10], [9, 4, 1]], "ar"),
    ("clear-on-goal", "pg.m", &[[9, 4, 1]], "c r r c l c r w"),
    ("overdose", "pgm", &[[9, 4, 1]], "r dd dd dd dd dd c du w w w w w w w w r ar w ar c w"),
];

/// Actions to draw from: all of them, then mostly shots, then mostly pills.
const STYLES: [&str; 3] = [
    "u d l r w au ad al ar du dd c",
    "u d l r au ad al ar au ad al ar",
    "u d l r u d l r w w ar ad du dd du dd c",
];

/// Cells to draw from: half are empty, and most of the others hold a monster.
const TERRAIN: &[u8] = b"....mmm*";
/// The problem's bound on a monster's stats, and on the number of actions.
const BOUND: u32 = 50;
/// Bounds on a stage's monsters. Only weak ones die often enough for the player to gain levels.
const TOUGHNESS: [u32; 3] = [4, 10, BOUND];
/// Fewer actions seldom reach an overdose.
const FEWEST_ACTIONS: usize = 20;

pub fn cases(seeded: Seeded) -> Vec<Case> {
    let built_in = CORRIDORS.map(|(name, row, monsters, actions)| {
        let wall = "*".repeat(row.len());
        let inside = [wall.as_bytes(), row.as_bytes(), wall.as_bytes()].concat();
        let actions: Vec<_> = actions.split(' ').collect();
        Case { name: name.to_owned(), exercise: exercise(&inside, row.len(), monsters, &actions) }
    });
    built_in.into_iter().chain(seeded.cases(random_stage)).collect()
}

fn random_stage(rng: &mut Rng, number: usize) -> Exercise {
    // Small stages have more happen in them, and are easier to read when they fail.
    let sides = if number.is_multiple_of(10) { 40..=48 } else { 3..=6 };
    let (height, width) = (rng.usize(sides.clone()), rng.usize(sides));
    let mut inside = b"pgm".to_vec();
    inside.resize_with(height * width, || TERRAIN[rng.usize(..TERRAIN.len())]);
    rng.shuffle(&mut inside);

    let toughest = TOUGHNESS[rng.usize(..TOUGHNESS.len())];
    let monsters: Vec<_> = (inside.iter().filter(|&&cell| cell == b'm'))
        .map(|_| [rng.u32(1..=toughest), rng.u32(1..=toughest / 2), rng.u32(1..=BOUND)])
        .collect();
    let style: Vec<_> = STYLES[number % STYLES.len()].split(' ').collect();
    let actions: Vec<_> = (0..rng.usize(FEWEST_ACTIONS..=BOUND as usize))
        .map(|_| style[rng.usize(..style.len())])
        .collect();
    exercise(&inside, width, &monsters, &actions)
}

/// `inside` is the grid without its border, `width` cells to a row.
fn exercise(inside: &[u8], width: usize, monsters: &[MonsterStats], actions: &[&str]) -> Exercise {
    let wall = "*".repeat(width + 2);
    let mut lines = vec![format!("{} {}", inside.len() / width + 2, width + 2), wall.clone()];
    lines.extend(inside.chunks(width).map(|row| format!("*{}*", row.escape_ascii())));
    lines.extend([wall, monsters.len().to_string()]);
    lines.extend((0..3).map(|stat| {
        monsters.iter().map(|monster| monster[stat].to_string()).collect::<Vec<_>>().join(" ")
    }));
    lines.extend([actions.len().to_string(), actions.join(" ")]);
    let input = lines.join("\n") + "\n";
    Exercise::Batch { expected: rules::play(&input), input }
}
