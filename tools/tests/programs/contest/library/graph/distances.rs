use std::collections::*;

use crate::graph::Graph;

pub trait Distances {
    fn distances_from(&self, source: usize) -> Vec<usize>;
    fn by_degree(&self) -> Vec<usize>;
}

impl Distances for Graph {
    fn distances_from(&self, source: usize) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.edges.len()];
        let mut queue = VecDeque::from([(source, 0)]);
        while let Some((vertex, distance)) = queue.pop_front() {
            if distance < distances[vertex] {
                distances[vertex] = distance;
                queue.extend(self.edges[vertex].iter().map(|edge| (edge.to, distance + 1)));
            }
        }
        distances
    }

    fn by_degree(&self) -> Vec<usize> {
        sorted(self)
    }
}

fn sorted(graph: &Graph) -> Vec<usize> {
    struct Key(usize, usize);
    impl From<Key> for usize {
        fn from(key: Key) -> usize {
            key.1
        }
    }
    let mut keys: Vec<Key> = graph.edges.iter().zip(0..).map(|(all, at)| Key(all.len(), at)).collect();
    keys.sort_by_key(|key| key.0);
    keys.into_iter().map(usize::from).collect()
}
