//! Reading a map's scan.
//!
//! Invariant: whatever is wrong here is only a warning, because no game needs the picture.

use super::Reader;
use crate::scenario::yaml::Node;
use crate::scenario::{Fit, Scan};

fn number(node: &Node) -> Option<f64> {
    node.text()?.trim().parse().ok()
}

fn fit(node: &Node) -> Option<Fit> {
    let [origin, across, down] = ["origin", "across", "down"].map(|key| {
        let [x, y] = node.get(key)?.items() else { return None };
        Some([number(x)?, number(y)?])
    });
    Fit::new(origin?, across?, down?)
}

impl Reader<'_> {
    pub(super) fn scan(&mut self, node: &Node) -> Option<Scan> {
        let Some(mut scan) = node.get("file").and_then(Node::text).map(Scan::new) else {
            self.warn(node, "the scan has no file", "Write it like scan: {file: scan.png}.");
            return None;
        };
        self.check_keys(node, "the scan", &["file", "opacity", "fit", "board"]);
        if let Some(node) = node.get("opacity") {
            match number(node).filter(|opacity| (0.0..=1.0).contains(opacity)) {
                Some(opacity) => scan.opacity = opacity,
                None => {
                    self.warn(node, "the scan's opacity is unusable", "Give a number from 0 to 1.")
                }
            }
        }
        if let Some(node) = node.get("fit") {
            self.check_keys(node, "the scan's fit", &["origin", "across", "down"]);
            scan.fit = fit(node);
            if scan.fit.is_none() {
                let help = "Fit it again in the editor, or write it like \
                            fit: {origin: [50, 40], across: [30, 0], down: [0, 30]}.";
                self.warn(node, "the scan's fit is unusable", help);
            }
        }
        if let Some(node) = node.get("board") {
            match node.value().as_bool() {
                Some(true) if scan.fit.is_none() => {
                    let help = "Fit it to the grid with the editor's Scan tool.";
                    self.warn(node, "the scan cannot be the board until it has a fit", help);
                }
                Some(_) => {}
                None => self.warn(node, "the scan's board is unusable", "Give true or false."),
            }
            scan.is_board = node.value() == true;
        }
        Some(scan)
    }
}
