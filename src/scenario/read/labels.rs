//! Reading the text printed on a map.

use super::Reader;
use crate::scenario::yaml::Node;
use crate::scenario::{Label, LabelStyle};

const LONGEST: usize = 1000;

/// The most letters that a map may have to draw.
const MAX_LETTERING: usize = 200_000;

impl Reader<'_> {
    pub(super) fn check_lettering(&mut self, node: &Node) {
        let (map, names) = (&self.map, self.map.places.keys().chain(self.map.areas.keys()));
        let texts = names.chain(map.labels.iter().map(|label| &label.text));
        if texts.map(|text| text.chars().count()).sum::<usize>() > MAX_LETTERING {
            let cause =
                format!("the map's labels and names are over the limit of {MAX_LETTERING} letters");
            self.error(node, cause, "Remove some, or shorten them.");
        }
    }

    pub(super) fn text_label(&mut self, node: &Node) -> Label {
        self.check_keys(node, "a label", &["text", "at", "offset", "size", "angle", "style"]);
        let text = self.required_text(node, "the label", "text", "Long Lake");
        if text.chars().count() > LONGEST {
            let cause = format!("the label is over the limit of {LONGEST} letters");
            self.error(node, cause, "Shorten it, or put the text in the briefing.");
        }
        let corner = self.map.grid.hex(0, 0);
        let example = format!("\"{}\"", self.map.grid.label(corner));
        let at = self.require(node, "the label", "at", &example).and_then(|at| self.hex(at));
        let plain = Label::new(&text, at.unwrap_or(corner));
        let styles = [
            ("plain", LabelStyle::Plain),
            ("water", LabelStyle::Water),
            ("title", LabelStyle::Title),
        ];
        Label {
            offset: node.get("offset").and_then(|n| self.offset(n)).unwrap_or(plain.offset),
            size: node.get("size").and_then(|n| self.size(n)).unwrap_or(plain.size),
            angle: node.get("angle").and_then(|n| self.number(n, "angle")).unwrap_or(plain.angle),
            style: self.choice(node, "style", &styles).unwrap_or(plain.style),
            ..plain
        }
    }

    fn offset(&mut self, node: &Node) -> Option<[f64; 2]> {
        let [x, y] = node.items() else {
            let help = "Give hex radii to the right and down, like offset: [0.5, -1].";
            self.error(node, "an offset must be two numbers", help);
            return None;
        };
        Some([self.number(x, "an offset")?, self.number(y, "an offset")?])
    }

    fn size(&mut self, node: &Node) -> Option<f64> {
        let size = self.number(node, "size")?;
        let wanted = || format!("a number from {} to {}", Label::SIZES.start(), Label::SIZES.end());
        if Label::SIZES.contains(&size) { Some(size) } else { self.wrong(node, "size", &wanted()) }
    }
}
