//! Something about the rules that a player stops checking once they have borne it out often enough.

#[derive(Clone, Copy, Default)]
pub(super) struct Proof {
    times: u32,
    is_belied: bool,
}

impl Proof {
    const ENOUGH: u32 = 8;

    pub fn note(&mut self, has_held: bool) {
        self.times = self.times.saturating_add(1);
        self.is_belied |= !has_held;
    }

    pub fn stands(self) -> bool {
        self.times >= Self::ENOUGH && !self.is_belied
    }

    pub fn is_belied(self) -> bool {
        self.is_belied
    }
}
