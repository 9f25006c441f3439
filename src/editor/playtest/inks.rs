//! The colours of a run's outcomes, in the theme and the palette that the designer has chosen.

use egui::{Color32, Context, Theme};

use crate::draw::picture::Ink;
use crate::editor::{canvas, theme};
use crate::playtest::Run;

pub fn plain(Ink([r, g, b, a]): Ink) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

/// Black or white, to be read on a colour.
pub fn contrast(color: Color32) -> Color32 {
    plain(Ink(color.to_srgba_unmultiplied()).contrast())
}

pub struct Inks {
    /// For a draw and then each side, its ink in the library's plots and its colour here.
    outcomes: Vec<(Ink, Color32)>,
    line: Color32,
}

impl Inks {
    pub fn of(ctx: &Context, run: &Run) -> Inks {
        let sides = &run.scenario().sides;
        let color = |side: Option<usize>| match (side, ctx.theme()) {
            (Some(side), _) if theme::is_color_blind(ctx) => {
                canvas::side_color(ctx, &run.subject.scene(), &sides[side])
            }
            (Some(_), Theme::Dark) => plain(run.ink(side).mix(Ink::WHITE, 0.22)),
            _ => plain(run.ink(side)),
        };
        let outcomes = [None].into_iter().chain((0..sides.len()).map(Some));
        let outcomes = outcomes.map(|side| (run.ink(side), color(side))).collect();
        Inks { outcomes, line: theme::of(ctx).ink }
    }

    /// With `None`, that of a draw.
    pub fn side(&self, side: Option<usize>) -> Color32 {
        self.outcomes.get(side.map_or(0, |side| side + 1)).map_or(self.line, |(_, color)| *color)
    }

    /// What an ink of one of the library's plots is here.
    pub fn color(&self, ink: Ink) -> Color32 {
        let is_it = |other: Ink| other.color() == ink.color();
        match self.outcomes.iter().find(|(other, _)| is_it(*other)) {
            Some((_, color)) => color.gamma_multiply_u8(ink.0[3]),
            None if is_it(Ink::SEPIA) => self.line,
            None => plain(ink),
        }
    }
}
