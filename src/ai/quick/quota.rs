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
    /// What the rules said as the latest plan began, and whether one was ever cut short of that.
    stated: Option<usize>,
    was_misled: bool,
}

impl Quota {
    /// A new plan begins. If the last was never closed, the rules cut it short.
    pub fn open(&mut self, stated: Option<usize>) {
        self.was_misled |= self.is_cut_short && self.stated.is_some_and(|it| self.made < it);
        self.stated = stated.filter(|_| !self.was_misled);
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

    /// The most moves that a plan may make, if it is stated or has twice been the same.
    pub fn limit(&self) -> Option<usize> {
        self.stated.or(self.cuts[1].filter(|_| self.cuts[0] == self.cuts[1]))
    }

    /// Whether a plan that has `made` some moves may likely go on to a `total`, if that can be told.
    pub fn allows(&self, made: usize, total: usize) -> Option<bool> {
        match self.cuts {
            _ if let Some(stated) = self.stated => Some(total <= stated),
            [Some(first), Some(last)] if first == last && made < last => Some(total <= last),
            [Some(first), Some(last)] => (total <= first.min(last)).then_some(true),
            // With no limit met so far, one is unlikely to lie just beyond what has been done.
            [_, None] => (total <= 2 * self.most).then_some(true),
            _ => None,
        }
    }
}
