//! What earlier plans have shown of how many moves the rules allow in a row. It spares the player
//! from rehearsing each assault to see whether there is time to finish it.

#[derive(Default)]
pub(super) struct Quota {
    /// The moves of the latest plan, and whether it still had errands after the last of them.
    made: usize,
    is_cut_short: bool,
    /// The most that any plan has made, and those of the last two that were cut short.
    most: usize,
    cuts: [Option<usize>; 2],
}

impl Quota {
    /// A new plan begins. If the last was never closed, the rules cut it short.
    pub fn open(&mut self) {
        self.most = self.most.max(self.made);
        if std::mem::take(&mut self.is_cut_short) {
            self.cuts = [self.cuts[1], Some(self.made)];
        } else if self.cuts[1].is_some_and(|cut| self.made > cut) {
            self.cuts = [None; 2];
        }
        self.made = 0;
    }

    pub fn note_moves(&mut self, made: usize) {
        (self.made, self.is_cut_short) = (made, true);
    }

    /// The plan has ended by the player's own choice.
    pub fn close(&mut self) {
        self.is_cut_short = false;
    }

    /// The most moves that a plan may make, once the limit has twice been the same.
    pub fn limit(&self) -> Option<usize> {
        self.cuts[1].filter(|_| self.cuts[0] == self.cuts[1])
    }

    /// Whether a plan that has `made` some moves may likely go on to a `total`, if that can be told.
    pub fn allows(&self, made: usize, total: usize) -> Option<bool> {
        match self.cuts {
            [Some(first), Some(last)] if first == last && made < last => Some(total <= last),
            [Some(first), Some(last)] => (total <= first.min(last)).then_some(true),
            [_, None] => (total <= self.most).then_some(true),
            _ => None,
        }
    }
}
