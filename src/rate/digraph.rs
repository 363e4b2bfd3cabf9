//! Which arcs of a directed graph lie on a cycle.
//!
//! They are those within a strongly connected component (Tarjan, "Depth-First Search and Linear
//! Graph Algorithms", 1972).

/// A graph on the nodes 0 to N - 1. It can be emptied and filled again without allocating.
pub(super) struct Digraph {
    successors: Vec<Vec<usize>>,
    visits: Vec<NodeVisit>,
    /// The nodes that have been reached, and whose component is not yet complete.
    stack: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeVisit {
    Unreached,
    OnStack {
        position: usize,
    },
    /// A component is known by its root, the first of its nodes to be reached.
    InComponent {
        root: usize,
    },
}

impl Digraph {
    pub fn new(nodes: usize) -> Self {
        Self {
            successors: vec![Vec::new(); nodes],
            visits: vec![NodeVisit::Unreached; nodes],
            stack: Vec::with_capacity(nodes),
        }
    }

    pub fn add_arc(&mut self, from: usize, to: usize) {
        self.successors[from].push(to);
    }

    pub fn remove_all_arcs(&mut self) {
        for successors in &mut self.successors {
            successors.clear();
        }
    }

    pub fn find_components(&mut self) {
        self.visits.fill(NodeVisit::Unreached);
        for node in 0..self.visits.len() {
            if self.visits[node] == NodeVisit::Unreached {
                self.visit(node);
            }
        }
    }

    /// Whether each of the nodes can be reached from the other, as of [`Self::find_components`].
    pub fn are_in_one_component(&self, first: usize, second: usize) -> bool {
        self.visits[first] == self.visits[second]
    }

    /// Returns the lowest position on the stack that can be reached from the node.
    fn visit(&mut self, node: usize) -> usize {
        let own_position = self.stack.len();
        self.stack.push(node);
        self.visits[node] = NodeVisit::OnStack { position: own_position };
        let mut lowest = own_position;
        for index in 0..self.successors[node].len() {
            let next = self.successors[node][index];
            match self.visits[next] {
                NodeVisit::Unreached => lowest = lowest.min(self.visit(next)),
                NodeVisit::OnStack { position } => lowest = lowest.min(position),
                NodeVisit::InComponent { .. } => {}
            }
        }
        // If no arc leads back below this node, it and all above it are a component.
        if lowest == own_position {
            for member in self.stack.drain(own_position..) {
                self.visits[member] = NodeVisit::InComponent { root: node };
            }
        }
        lowest
    }
}
