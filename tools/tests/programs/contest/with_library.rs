//! A made-up contest program that uses a little of `library/`.

use algo::collections::min_max::MinMax;
use algo::graph::distances::Distances;
use algo::graph::Graph;
use algo::io::input::Input;
use algo::misc::test_kind::TestKind;
use algo::numbers::gcd::gcd;
use algo::numbers::mod_int::ModInt7;
use algo::numbers::power::Power;
use algo::out;

fn solve(input: &mut Input) {
    let (vertices, edges): (usize, usize) = input.read();
    let mut graph = Graph::new(vertices);
    for _ in 0..edges {
        let (from, to) = input.read();
        graph.add_edge(from, to);
    }
    let mut farthest = 0;
    for distance in graph.distances_from(0) {
        farthest.maximise(distance);
    }
    out!(farthest, gcd(12u64, 18), ModInt7::new(2).power(40u32));
}

fn main() {
    let mut input = Input::new("1  4 3  0 1  1 2  0 3");
    let tests = match TestKind::Counted {
        TestKind::Single => 1,
        TestKind::Counted => input.read::<usize>(),
    };
    for _ in 0..tests {
        solve(&mut input);
    }
}
