//! The rule tree as Rust and as a graph.

use anyhow::{Result, ensure};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::file::{Caveats, header, pretty};
use crate::board::Mark;
use crate::tree::{Node, Tree};

/// The syntax tree nests at every `else`, so a much longer path could overflow the stack. A path
/// that tests no cell twice has 16 tests at most.
const MAX_TESTS_ON_A_PATH: usize = 256;

pub fn check_function(tree: &Tree, caveats: &Caveats) -> Result<String> {
    let body = chain(tree, tree.root(), 0)?;
    let function = quote! {
        /// The winner of a full board, given row by row. Cells and winner are `b'X'` or `b'O'`.
        pub fn check(board: &[u8; 16]) -> u8 { #body }
    };
    Ok(header(caveats, "export TRANSCRIPT --format rust") + &pretty(function))
}

fn chain(tree: &Tree, node: Node, depth: usize) -> Result<TokenStream> {
    ensure!(
        depth <= MAX_TESTS_ON_A_PATH,
        "more than {MAX_TESTS_ON_A_PATH} tests on one path are too many to write as Rust"
    );
    let byte = |mark: Mark| Literal::byte_character(mark.byte());
    Ok(match node {
        Node::Leaf { winner, .. } => {
            let winner = byte(winner);
            quote!(#winner)
        }
        Node::Test { sentence, cell, mark } => {
            let index = Literal::usize_unsuffixed(cell.index());
            let mark = byte(mark);
            let then = chain(tree, tree.branch(sentence, true), depth + 1)?;
            let next = tree.branch(sentence, false);
            let otherwise = chain(tree, next, depth + 1)?;
            match next {
                Node::Test { .. } => quote!(if board[#index] == #mark { #then } else #otherwise),
                Node::Leaf { .. } => {
                    quote!(if board[#index] == #mark { #then } else { #otherwise })
                }
            }
        }
    })
}

/// A Graphviz graph. Below `depth` tests, each subtree is one box that gives its size.
pub fn graph(tree: &Tree, depth: usize, caveats: &Caveats) -> String {
    let levels = if depth == usize::MAX { String::new() } else { format!(" --depth {depth}") };
    let mut dot = header(caveats, &format!("export TRANSCRIPT --format dot{levels}"));
    dot += "digraph rules {\n  rankdir=LR;\n  node [fontname=Helvetica, shape=box, style=\"rounded,filled\", fillcolor=white];\n  edge [fontname=Helvetica];\n";
    let mut waiting = vec![(tree.root(), 0, 0)];
    let mut nodes = 1;
    while let Some((node, id, level)) = waiting.pop() {
        let attributes = match node {
            Node::Leaf { winner, .. } => {
                let colour = if winner == Mark::X { "lightblue" } else { "moccasin" };
                format!("label=\"{winner} wins\", shape=ellipse, fillcolor={colour}")
            }
            Node::Test { .. } if level == depth => {
                format!("label=\"{} more nodes\", style=dashed", size(tree, node))
            }
            Node::Test { sentence, cell, mark } => {
                for held in Mark::BOTH {
                    dot += &format!("  n{id} -> n{nodes} [label={held}];\n");
                    waiting.push((tree.branch(sentence, held == mark), nodes, level + 1));
                    nodes += 1;
                }
                format!("label=\"{cell}\"")
            }
        };
        dot += &format!("  n{id} [{attributes}];\n");
    }
    dot + "}\n"
}

fn size(tree: &Tree, root: Node) -> usize {
    let mut waiting = vec![root];
    let mut size = 0;
    while let Some(node) = waiting.pop() {
        size += 1;
        if let Node::Test { sentence, .. } = node {
            waiting.extend([true, false].map(|holds| tree.branch(sentence, holds)));
        }
    }
    size
}
