//! Counts that lean on a prior, which may be other counts: a Pólya urn.

/// Which thing was said, and which symbol came of it. Symbols compete only within their group.
#[derive(Clone, Copy)]
pub struct Draw {
    pub said: usize,
    pub group: usize,
    pub symbol: usize,
}

pub struct Urn {
    strength: f32,
    things: usize,
    seen: Vec<f32>,
    totals: Vec<f32>,
}

impl Urn {
    pub fn new(strength: f32, things: usize, groups: usize, symbols: usize) -> Urn {
        let seen = vec![0.0; things * symbols];
        let totals = vec![0.0; things * groups];
        Urn { strength, things, seen, totals }
    }

    /// The chance of `draw`, and the share of that which it owes to `prior`. The prior should learn
    /// only that share from it, so that a habit of one cell says little about the others.
    #[inline]
    pub fn chance(&self, draw: Draw, prior: f32) -> (f32, f32) {
        let seen = self.seen[draw.symbol * self.things + draw.said].max(0.0);
        let total = self.totals[draw.group * self.things + draw.said].max(0.0);
        let fresh = (self.strength * prior).max(f32::MIN_POSITIVE);
        ((seen + fresh) / (total + self.strength), fresh / (seen + fresh))
    }

    #[inline]
    pub fn add(&mut self, draw: Draw, times: f32) {
        self.seen[draw.symbol * self.things + draw.said] += times;
        self.totals[draw.group * self.things + draw.said] += times;
    }
}
