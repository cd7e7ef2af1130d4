pub mod distances;

use crate::collections::fenwick::Fenwick;

#[derive(Clone)]
pub struct Edge {
    pub to: usize,
}

impl Edge {
    pub fn new(to: usize) -> Self {
        Edge { to }
    }
}

pub struct Graph {
    pub edges: Vec<Vec<Edge>>,
}

impl Graph {
    pub fn new(vertices: usize) -> Self {
        Graph { edges: vec![Vec::new(); vertices] }
    }

    pub fn add_edge(&mut self, from: usize, to: usize) {
        self.edges[from].push(Edge::new(to));
    }

    pub fn counters(&self) -> Fenwick<u64> {
        Fenwick::new(self.edges.len())
    }
}
