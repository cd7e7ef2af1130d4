//! Why a board has its verdict, in words.

use std::fmt::{self, Formatter};

use anyhow::{Result, bail, ensure};
use kipagen_inquiry::{Rules, Transcript};
use kipagen_rule::board::{Board, CELLS, Cell, Mark};
use kipagen_rule::tree::Node;
use kipagen_rule::weights::Weights;

use crate::messages::place;

/// A position that can come up when `havana` moves first.
pub fn parse_board(text: &str, havana: Mark) -> Result<Board> {
    let rows: Vec<&str> = text
        .split(|symbol: char| symbol.is_whitespace() || "/|,;-".contains(symbol))
        .filter(|row| !row.is_empty())
        .collect();
    let symbols: Vec<char> = rows.concat().chars().collect();
    ensure!(symbols.len() == CELLS, "the board has {} cells instead of 16", symbols.len());
    ensure!(
        rows.len() != 4 || rows.iter().all(|row| row.chars().count() == 4),
        "each row of the board needs four cells"
    );
    let mut board = Board::default();
    for (cell, symbol) in Cell::all().zip(symbols) {
        match symbol.to_ascii_uppercase() {
            'X' => board = board.with(cell, Mark::X),
            'O' => board = board.with(cell, Mark::O),
            '.' => {}
            _ => bail!("the board has {symbol:?} at {cell}; expected X, O or ."),
        }
    }
    let kipa = havana.other();
    let (first, second) = (board.count(havana), board.count(kipa));
    let hint = if second == first + 1 {
        format!("; if {kipa} moves first, give --havana-mark {kipa}")
    } else {
        String::new()
    };
    ensure!(
        first == second || first == second + 1,
        "no game reaches a board with {first} {havana} and {second} {kipa} when {havana} moves first{hint}"
    );
    Ok(board)
}

pub struct Explanation<'a> {
    /// None if the weights were given, so that no sentences were heard.
    pub transcript: Option<&'a Transcript>,
    pub rules: &'a Rules,
    pub weights: Weights,
    pub havana: Mark,
    pub board: Board,
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let scale = self.weights.scale();
        let moves: Vec<(Cell, Mark)> = scale.best_play(self.board, self.havana).collect();
        let end = moves.iter().fold(self.board, |board, &(cell, mark)| board.with(cell, mark));
        let declared = if moves.is_empty() { None } else { scale.certain_winner(self.board) };

        let verdict = if declared.is_some() { "DECLARES A WIN" } else { "WINS" };
        writeln!(f, "{} {verdict}\n", self.name(self.rules.results.winner(end)))?;
        self.show(f, self.board)?;
        if let Some(winner) = declared {
            let cells = scale.worst_cells(self.board, winner);
            writeln!(
                f,
                "Worst case: {} takes the lightest free cells, and still wins.\n",
                self.name(winner)
            )?;
            self.show(f, Board::full(if winner == Mark::X { cells } else { !cells }))?;
        }
        if let Some(&(cell, mark)) = moves.first() {
            writeln!(f, "Best move: {} takes {cell}.", self.name(mark))?;
            writeln!(f, "Line of play, each taking the heaviest free cell:\n")?;
            for (number, &(cell, mark)) in (1..).zip(&moves) {
                writeln!(
                    f,
                    "  {number:2}. {:6} {cell}  +{}",
                    self.name(mark),
                    self.weights.0[cell.index()]
                )?;
            }
            writeln!(f, "\nThe full board reached:\n")?;
            self.show(f, end)?;
        }
        self.transcript.map_or(Ok(()), |transcript| self.show_sentences(f, transcript, end))
    }
}

impl Explanation<'_> {
    fn name(&self, mark: Mark) -> &'static str {
        if mark == self.havana { "HAVANA" } else { "KIPA" }
    }

    /// The marks, with the weights beside them and the scores below.
    fn show(&self, f: &mut Formatter, board: Board) -> fmt::Result {
        let width = self.weights.0.iter().max().map_or(0, |weight| weight.to_string().len()) + 1;
        for (marks, weights) in board.rows().iter().zip(self.weights.0.chunks(4)) {
            let weights: String = weights.iter().map(|weight| format!("{weight:width$}")).collect();
            writeln!(f, "  {marks}  {weights}")?;
        }
        let score = |mark| {
            format!("{} ({mark}) {}", self.name(mark), self.weights.total(board.cells_of(mark)))
        };
        writeln!(f, "  scores: {}, {}\n", score(self.havana), score(self.havana.other()))
    }

    fn show_sentences(
        &self,
        f: &mut Formatter,
        transcript: &Transcript,
        full: Board,
    ) -> fmt::Result {
        writeln!(f, "The sentences that decide the full board:\n")?;
        let mut previous = None;
        for node in self.rules.tree.path(full) {
            let (index, applies) = match node {
                Node::Test { sentence, cell, mark } => (sentence, full.get(cell) == Some(mark)),
                Node::Leaf { sentence, .. } => (sentence, true),
            };
            // A test and the winner that it names are one sentence.
            if previous.replace(index) == Some(index) {
                continue;
            }
            let sentence = self.rules.tree.sentences()[index];
            let place = match self.rules.origins[index].map(|at| &transcript.hearing.heard[at]) {
                Some(heard) if heard.says(sentence) => {
                    place::of(transcript.place(heard.span.start)).to_string()
                }
                Some(heard) => {
                    format!("{}, repaired", &*place::of(transcript.place(heard.span.start)))
                }
                None => "not heard, put in by repair".to_owned(),
            };
            writeln!(f, "  {:3}  {sentence}  ({place})", if applies { "yes" } else { "no" })?;
        }
        Ok(())
    }
}
