//! A made-up contest program: shortest paths in a grid, with the usual scanner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, BufWriter, Write};

const INFINITY: u64 = 1_000_000_000_000_000_000;
const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

struct Scanner<'a> {
    tokens: std::str::SplitAsciiWhitespace<'a>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        Scanner {
            tokens: text.split_ascii_whitespace(),
        }
    }

    fn token<T: std::str::FromStr>(&mut self) -> T {
        self.tokens.next().unwrap().parse().ok().unwrap()
    }

    #[allow(dead_code)]
    fn letters(&mut self) -> Vec<char> {
        self.token::<String>().chars().collect()
    }
}

#[derive(Clone, Copy)]
struct Edge {
    to: usize,
    cost: u64,
}

fn dijkstra(graph: &[Vec<Edge>], source: usize) -> Vec<u64> {
    let mut dist = vec![INFINITY; graph.len()];
    let mut heap = BinaryHeap::new();
    dist[source] = 0;
    heap.push((Reverse(0), source));
    while let Some((Reverse(d), u)) = heap.pop() {
        if d > dist[u] {
            continue;
        }
        for &Edge { to, cost } in &graph[u] {
            if d + cost < dist[to] {
                dist[to] = d + cost;
                heap.push((Reverse(dist[to]), to));
            }
        }
    }
    dist
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap() + " 2 3  1 9 2  1 1 3";
    let mut scan = Scanner::new(&input);
    let mut out = BufWriter::new(io::stdout().lock());
    let (rows, cols): (i32, i32) = (scan.token(), scan.token());
    let costs: Vec<u64> = (0..rows * cols).map(|_| scan.token()).collect();
    let mut graph = vec![Vec::new(); costs.len()];
    for r in 0..rows {
        for c in 0..cols {
            for (dr, dc) in STEPS {
                let (nr, nc) = (r + dr, c + dc);
                if (0..rows).contains(&nr) && (0..cols).contains(&nc) {
                    let to = (nr * cols + nc) as usize;
                    graph[(r * cols + c) as usize].push(Edge {
                        to,
                        cost: costs[to],
                    });
                }
            }
        }
    }
    for distance in dijkstra(&graph, 0) {
        match distance {
            INFINITY => {
                writeln!(out, "-1").unwrap();
            }
            _ => writeln!(out, "{distance}").unwrap(),
        }
    }
}
