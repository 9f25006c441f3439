//! The line that a pen has drawn since the press.
//!
//! Invariant: going back over the last step restores it, so a wobble leaves no spur.

use std::collections::HashSet;

use crate::hex::Hexside;

/// A walk from node to node (corners or centres), each step of which marks a hexside.
pub(super) struct Trail<Node> {
    start: Node,
    steps: Vec<(Node, Hexside)>,
    /// The hexsides that had the mark before the press, undirected.
    before: HashSet<Hexside>,
    present: bool,
}

impl<Node: Copy + PartialEq> Trail<Node> {
    /// `present` is whether the pen sets the mark or clears it.
    pub fn new(start: Node, before: impl Iterator<Item = Hexside>, present: bool) -> Trail<Node> {
        Trail {
            start,
            steps: Vec::new(),
            before: before.map(Hexside::undirected).collect(),
            present,
        }
    }

    pub fn end(&self) -> Node {
        self.steps.last().map_or(self.start, |step| step.0)
    }

    /// Goes on to `node`. Gives the hexside that changes, and whether it now has the mark.
    pub fn step(&mut self, node: Node, hexside: Hexside) -> (Hexside, bool) {
        let same = |step: &(Node, Hexside)| step.1.undirected() == hexside.undirected();
        match self.steps.pop_if(|step| same(step)) {
            Some((_, undone)) if !self.steps.iter().any(same) => {
                (undone, self.before.contains(&hexside.undirected()))
            }
            Some((_, undone)) => (undone, self.present),
            None => {
                self.steps.push((node, hexside));
                (hexside, self.present)
            }
        }
    }
}
