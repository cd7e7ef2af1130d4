//! A rule tree to the text that the tree submission carries.
//!
//! The solver's `kipa/packed.rs` reads it, and describes the format.

use crate::board::{Board, CELLS, Cell, MARKS_EACH, Mark, Results};
use crate::tree::{Node, Tree};

// Stored modules hold packed texts, so these never change. A test holds them equal to the reader's.
const ZERO: u8 = b'#';
const BASE: u64 = 92;
const MIN_RANGE: u64 = 1 << 30;
const FIRST_ODDS: (u64, u64) = (1, 5);
const QUESTIONS: usize = 17;
const CONTEXTS: usize = 33;

/// The shortest text that was found. It is printable ASCII.
pub fn pack(tree: &Tree, havana: Mark) -> String {
    let results = tree.results();
    let as_spoken = Encoder::encode(&Pruned::new(tree, tree.root(), Board::default()), havana);
    // A steady order of tests costs least to code, and the spoken tree may have none.
    let [first, second] = likely_orders(&results).map(|order| improved(order, &results, havana));
    [as_spoken, first, second].into_iter().min_by_key(String::len).unwrap_or_default()
}

/// Two orders to start from. The first begins with the cell whose holder wins least often, and the
/// second with the cell that says most about the winner.
fn likely_orders(results: &Results) -> [Vec<Cell>; 2] {
    let mut leads = [0i32; CELLS];
    for full in Board::all_full() {
        for cell in Cell::all() {
            leads[cell.index()] +=
                if full.get(cell) == Some(results.winner(full)) { 1 } else { -1 };
        }
    }
    [|lead: i32| lead, |lead: i32| -lead.abs()].map(|rank| {
        let mut cells: Vec<Cell> = Cell::all().collect();
        cells.sort_by_key(|cell| rank(leads[cell.index()]));
        cells
    })
}

/// The shortest text that is found by trying each later cell in each place of `order`.
fn improved(mut order: Vec<Cell>, results: &Results, havana: Mark) -> String {
    let encode = |order: &[Cell]| {
        Encoder::encode(&Pruned::in_order(results, order, Board::default()), havana)
    };
    let mut shortest = encode(&order);
    for place in 0..CELLS {
        for later in place + 1..CELLS {
            let mut moved = order.clone();
            moved[place..=later].rotate_right(1);
            let text = encode(&moved);
            if text.len() < shortest.len() {
                shortest = text;
                order = moved;
            }
        }
    }
    shortest
}

/// A tree without the tests that can come out only one way, or that make no difference.
#[derive(PartialEq)]
enum Pruned {
    Leaf(Mark),
    Test { cell: Cell, x: Box<Pruned>, o: Box<Pruned> },
}

impl Pruned {
    /// `board` holds the cells tested on the way to `node`.
    fn new(tree: &Tree, mut node: Node, board: Board) -> Pruned {
        let used_up = Mark::BOTH.into_iter().find(|&mark| board.count(mark) == MARKS_EACH);
        loop {
            let (sentence, cell, mark) = match node {
                Node::Leaf { winner, .. } => return Pruned::Leaf(winner),
                Node::Test { sentence, cell, mark } => (sentence, cell, mark),
            };
            let branch = |held| tree.branch(sentence, held == mark);
            if let Some(held) = board.get(cell).or(used_up.map(Mark::other)) {
                node = branch(held);
                continue;
            }
            return Pruned::test(cell, |held| {
                Pruned::new(tree, branch(held), board.with(cell, held))
            });
        }
    }

    /// Another tree with the same `results`, which tests the free `cells` of `board` in that order.
    fn in_order(results: &Results, cells: &[Cell], board: Board) -> Pruned {
        if Mark::BOTH.iter().all(|&mark| board.count(mark) < MARKS_EACH) {
            let branch = |held| Pruned::in_order(results, &cells[1..], board.with(cells[0], held));
            return Pruned::test(cells[0], branch);
        }
        Pruned::Leaf(results.winner(board.fillings().next().expect("one way is left to fill it")))
    }

    fn test(cell: Cell, branch: impl Fn(Mark) -> Pruned) -> Pruned {
        let [x, o] = Mark::BOTH.map(branch);
        if x == o { x } else { Pruned::Test { cell, x: x.into(), o: o.into() } }
    }
}

/// Narrows a range as `packed::unpack` will, and keeps the digits of its low end.
struct Encoder {
    havana: Mark,
    odds: [[(u64, u64); QUESTIONS]; CONTEXTS],
    digits: Vec<u64>,
    range: u64,
}

impl Encoder {
    fn encode(tree: &Pruned, havana: Mark) -> String {
        let odds = [[FIRST_ODDS; QUESTIONS]; CONTEXTS];
        let mut encoder = Encoder { havana, odds, digits: Vec::new(), range: 1 };
        encoder.node(tree, Board::default(), 0);
        encoder.digits.iter().map(|&digit| char::from(ZERO + digit as u8)).collect()
    }

    fn node(&mut self, node: &Pruned, board: Board, context: usize) {
        // The last cell is the lowest digit of the solver's index, so it is asked about first.
        let cells = (0..CELLS as u8).rev().map(Cell).enumerate();
        for (question, asked) in cells.filter(|&(_, cell)| board.get(cell).is_none()) {
            match node {
                Pruned::Test { cell, x, o } if *cell == asked => {
                    self.answer(context, question, true);
                    // The decoder's stack gives back KIPA's branch first.
                    for (player, held) in [(2, self.havana.other()), (1, self.havana)] {
                        let branch = if held == Mark::X { x } else { o };
                        self.node(branch, board.with(asked, held), 2 * question + player);
                    }
                    return;
                }
                _ => self.answer(context, question, false),
            }
        }
        self.answer(context, CELLS, *node == Pruned::Leaf(self.havana));
    }

    fn answer(&mut self, context: usize, question: usize, is_yes: bool) {
        while self.range < MIN_RANGE {
            self.range *= BASE;
            self.digits.push(0);
        }
        let (yes, no) = &mut self.odds[context][question];
        let split = self.range * *yes / (*yes + *no);
        if is_yes {
            *yes += 1;
            self.range = split;
        } else {
            *no += 1;
            self.range -= split;
            self.add(split);
        }
    }

    fn add(&mut self, mut carry: u64) {
        for digit in self.digits.iter_mut().rev() {
            carry += *digit;
            *digit = carry % BASE;
            carry /= BASE;
            if carry == 0 {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use boj_solver_core::kipa::{packed, table};
    use fastrand::Rng;

    use super::*;
    use crate::grow::{self, Style};
    use crate::sentence::{Opener, Sentence};
    use crate::testing::shorthand;

    /// Any cells, so some tests are repeated and some branches cannot be reached.
    fn random_chain(tests: usize, rng: &mut Rng) -> Vec<Sentence> {
        let [mark, winner] = [(); 2].map(|()| Mark::BOTH[rng.usize(..2)]);
        if tests == 0 {
            return vec![Sentence::Else { winner }];
        }
        let nested = rng.usize(..tests);
        let cell = Cell(rng.u8(..16));
        let winner = if nested == 0 { Some(winner) } else { None };
        let mut chain = vec![Sentence::Test { opener: Opener::Unspoken, cell, mark, winner }];
        if nested > 0 {
            chain.extend(random_chain(nested, rng));
        }
        chain.extend(random_chain(tests - 1 - nested, rng));
        chain
    }

    fn packed(text: &str) -> String {
        as_spoken(&Tree::parse(shorthand(text)).unwrap(), Mark::X)
    }

    fn as_spoken(tree: &Tree, havana: Mark) -> String {
        Encoder::encode(&Pruned::new(tree, tree.root(), Board::default()), havana)
    }

    #[test]
    fn every_tree_comes_back_with_its_results() {
        let mut rng = Rng::with_seed(1);
        for round in 0..60 {
            let tree = if round % 3 == 0 {
                grow::grow(&grow::draw_weights(&mut rng), Style::varied(&mut rng), &mut rng)
            } else {
                Tree::parse(random_chain(round * round, &mut rng)).unwrap()
            };
            let havana = Mark::BOTH[round % 2];
            // The search for an order is slow, so only some rounds have it.
            let text = if round % 11 == 0 { pack(&tree, havana) } else { as_spoken(&tree, havana) };
            assert!(text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"'));
            let mut table = packed::unpack(&text);
            for full in Board::all_full() {
                let line =
                    table::verdict(full.rows().concat().as_bytes(), &mut table, havana.byte());
                let winner = if tree.decide(full).1 == havana { "HAVANA" } else { "KIPA" };
                assert_eq!(line.strip_suffix(" WINS\n"), Some(winner));
            }
        }
    }

    #[test]
    fn the_format_is_the_readers() {
        assert_eq!((ZERO, BASE, MIN_RANGE), (packed::ZERO, packed::BASE, packed::MIN_RANGE));
        assert_eq!(FIRST_ODDS, packed::FIRST_ODDS);
        assert_eq!((QUESTIONS, CONTEXTS), (packed::QUESTIONS, packed::CONTEXTS));
    }

    #[test]
    fn needless_tests_cost_nothing() {
        for (needless, plain) in [
            ("11X 11OO X 11XX O", "11XX O"),
            ("22X 11XX O 11OO X", "11XX O"),
            // After eight X the rest is O.
            (
                "11OO 12OO 13OO 14OO 21OO 22OO 23OO 24OO 31XO X",
                "11OO 12OO 13OO 14OO 21OO 22OO 23OO 24OO X",
            ),
        ] {
            assert_eq!(packed(needless), packed(plain), "{needless}");
        }
    }
}
