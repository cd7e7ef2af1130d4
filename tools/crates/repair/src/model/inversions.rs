//! However badly a cell is heard, no other cell is heard as it more often than itself. Without this
//! assumption, nothing would tell a cell's name from any other.

use kipagen_rule::board::CELLS;

/// What one cell's inversion costs at most, since a recogniser may break the assumption after all.
const MOST_COST: f32 = 5.0;

/// The cost of putting all inversions down to chance. `heard_as[said][heard]` counts the mentions.
pub fn cost(heard_as: &[[f32; CELLS]; CELLS]) -> f32 {
    // Both outcomes are counted once more, so that a mention or two show nothing.
    let totals = heard_as.map(|row| row.iter().sum::<f32>() + 2.0);
    let inversion = |cell: usize, other: usize| {
        let own_hits = heard_as[cell][cell] + 1.0;
        let other_hits = heard_as[other][cell] + 1.0;
        let is_inverted = other_hits > 1.0 && other_hits * totals[cell] > own_hits * totals[other];
        if !is_inverted {
            return 0.0;
        }
        let apart = fit(own_hits, totals[cell]) + fit(other_hits, totals[other]);
        apart - fit(own_hits + other_hits, totals[cell] + totals[other])
    };
    let worst = |cell| (0..CELLS).map(|other| inversion(cell, other)).fold(0.0, f32::max);
    (0..CELLS).map(|cell| worst(cell).min(MOST_COST)).sum()
}

/// The log-likelihood of so many hits, at the rate that suits them best.
fn fit(hits: f32, tries: f32) -> f32 {
    hits * (hits / tries).ln() + (tries - hits) * (1.0 - hits / tries).ln()
}
