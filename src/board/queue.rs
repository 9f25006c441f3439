//! A priority queue for searches, where many entries share each of a few costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How many costs have a line of their own at once.
const LINES: usize = 8;

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Line {
    cost: f64,
    first: u32,
    last: u32,
}

/// Gives the cheapest entry first, and of equal ones the earliest. Costs are never negative.
pub(crate) struct Queue {
    /// Each entry's item, and the entry after it in its line.
    entries: Vec<(u32, u32)>,
    /// The cheapest last.
    lines: Vec<Line>,
    /// The entries whose costs found no room among the lines. Such costs' bits sort as they do.
    others: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Queue {
    fn default() -> Queue {
        let (entries, lines) = (Vec::with_capacity(128), Vec::with_capacity(LINES));
        Queue { entries, lines, others: BinaryHeap::new() }
    }
}

impl Queue {
    #[inline]
    pub fn push(&mut self, cost: f64, item: u32) {
        let entry = self.entries.len() as u32;
        self.entries.push((item, END));
        let place = self.lines.iter().rposition(|line| line.cost >= cost);
        match place.map(|place| &mut self.lines[place]).filter(|line| line.cost == cost) {
            Some(line) => self.entries[std::mem::replace(&mut line.last, entry) as usize].1 = entry,
            None => self.open_line(place.map_or(0, |place| place + 1), cost, entry),
        }
    }

    fn open_line(&mut self, place: usize, cost: f64, entry: u32) {
        if self.lines.len() < LINES {
            self.lines.insert(place, Line { cost, first: entry, last: entry });
        } else {
            self.others.push(Reverse((cost.abs().to_bits(), entry)));
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        if let Some(&Reverse((bits, entry))) = self.others.peek()
            && self.lines.last().is_none_or(|line| f64::from_bits(bits) <= line.cost)
        {
            self.others.pop();
            return Some((f64::from_bits(bits), self.entries[entry as usize].0));
        }
        let line = self.lines.last_mut()?;
        let (cost, (item, next)) = (line.cost, self.entries[line.first as usize]);
        line.first = next;
        if next == END {
            self.lines.pop();
        }
        Some((cost, item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_come_out_as_a_stable_sort_would_have_them() {
        let cost = |item: u32| f64::from(item * 7919 % 23) / 3.0;
        let (mut queue, mut waiting) = (Queue::default(), Vec::new());
        for item in 0..500 {
            queue.push(cost(item), item);
            waiting.push(item);
            waiting.sort_by(|a, b| cost(*a).total_cmp(&cost(*b)));
            for _ in 0..if item == 499 { waiting.len() } else { (item % 3 == 2).into() } {
                let first = waiting.remove(0);
                assert_eq!(queue.pop(), Some((cost(first), first)));
            }
        }
        assert_eq!(queue.pop(), None);
    }
}
