//! Spreads out the stack that the pointer rests on.
//!
//! Invariant: the top counter stays in its hex, and nothing opens or closes between a press and
//! the click or drag that it begins, so a press always gets the counter that was seen. Square and
//! round counters hide only their own sort, so each sort spreads by itself.

use egui::{Color32, Pos2, Rect, Shape, StrokeKind, Vec2, vec2};

use super::counters::{Laid, Stacks};
use super::{SHADOW, View, sprites};
use crate::draw::Scene;
use crate::draw::counter::{Face, HALF, is_round};
use crate::hex::Hex;

/// Seconds for which the pointer must rest, so that stacks don't open as it passes over them.
const REST: f64 = 0.25;
/// How far a resting pointer may wander, in points.
const TREMOR: f32 = 4.0;
/// The least width of a counter that is spread out, in points: enough to read its name.
const READABLE: f32 = 46.0;
/// Between counters, and round them.
pub const GAP: f32 = 7.0;

#[derive(Clone, Copy, Default)]
pub enum Fan {
    #[default]
    Closed,
    /// The pointer has been here, on a stack, since this time.
    Waiting(Pos2, f64),
    /// The counters of a hex are spread out: the round ones, or else the square ones.
    Open(Hex, bool),
    /// A click or drag ended here. Nothing opens until the pointer moves on.
    Spent(Pos2),
}

/// A stack, spread out.
pub struct Spread {
    pub hex: Hex,
    /// The card on which it lies.
    pub tray: Rect,
    pub counters: Vec<Laid>,
    pub shapes: Vec<Shape>,
}

impl Fan {
    /// Takes this frame's pointer, and gives the stack that is open.
    pub fn follow(&mut self, view: &View, scene: &Scene, stacks: &Stacks) -> Option<Spread> {
        let (response, ctx) = (&view.response, &view.response.ctx);
        let (now, is_down, is_released, is_adding) = ctx.input(|input| {
            let (pointer, keys) = (&input.pointer, input.modifiers);
            (input.time, pointer.any_down(), pointer.any_released(), keys.shift || keys.command)
        });
        let Some(at) = view.pointer() else {
            *self = Fan::Closed;
            return None;
        };
        let sort = |unit: usize| {
            scene.units.get(unit).and_then(|unit| Some((unit.at?, is_round(scene.catalog, unit))))
        };
        let pile = |hex: Hex, round: bool| -> Vec<usize> {
            let stack = stacks.at(hex).iter().copied();
            stack.filter(|unit| sort(*unit) == Some((hex, round))).collect()
        };
        // Two round counters lie clear of each other.
        let hides = |hex, round| pile(hex, round).len() > 1 + usize::from(round);
        let pointed = view.unit_at(at).and_then(sort).filter(|(hex, round)| hides(*hex, *round));
        *self = match (*self, pointed) {
            _ if response.dragged() && !response.drag_started() => Fan::Spent(at),
            (Fan::Open(hex, round), _) if hides(hex, round) => *self,
            _ if is_down || is_released => Fan::Spent(at),
            (Fan::Spent(from), _) if from.distance(at) < TREMOR => Fan::Spent(from),
            (_, None) => Fan::Closed,
            (Fan::Waiting(from, since), Some((hex, round))) if from.distance(at) < TREMOR => {
                if now - since < REST { *self } else { Fan::Open(hex, round) }
            }
            (_, Some(_)) => Fan::Waiting(at, now),
        };
        if let Fan::Waiting(_, since) = *self {
            ctx.request_repaint_after_secs((since + REST - now) as f32);
        }
        let Fan::Open(hex, round) = *self else { return None };
        let spread = Spread::new(view, scene, hex, &pile(hex, round));
        if !is_down && !is_released && !spread.tray.expand(GAP).contains(at) {
            *self = Fan::Closed;
            return self.follow(view, scene, stacks);
        }
        if is_released && !is_adding {
            *self = Fan::Spent(at);
            ctx.request_repaint();
        }
        Some(spread)
    }
}

impl Spread {
    /// As many of the stack as the view has room for, from the top down.
    fn new(view: &View, scene: &Scene, hex: Hex, stack: &[usize]) -> Spread {
        let width = (2.0 * HALF * view.radius()).max(READABLE).round();
        let (painter, room) = (&view.painter, view.response.rect.shrink(0.4 * width));
        let laid = view.laid(stack[stack.len() - 1]).filter(|laid| laid.is_round);
        let center = laid.map_or(view.center(hex), |laid| laid.card.center());
        let top = Rect::from_center_size(center, Vec2::splat(width));
        let square = |[y, x]: [i32; 2]| top.translate(vec2(x as f32, y as f32) * (width + GAP));
        // A row grows from the middle, leftwards first. Further rows go above.
        let reach = ((stack.len() as f32).sqrt().ceil() as i32).clamp(2, 40);
        let rows = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| [y, x]));
        let mut slots: Vec<_> =
            rows.filter(|at| *at != [0, 0] && room.contains(square(*at).center())).collect();
        slots.sort_by_key(|[y, x]| (x.abs() > (reach / 2).max(2), y.abs(), *y, x.abs(), *x));
        slots.truncate(stack.len() - 1);
        slots.sort();
        let below = &stack[stack.len() - 1 - slots.len()..];
        let squares = slots.into_iter().map(square).chain([top]);
        let lay = |(&index, card): (&usize, Rect)| {
            let unit = &scene.units[index];
            let bounds = Face::new(scene, unit).bounds(width / (2.0 * HALF));
            Laid::new(index, card, bounds, is_round(scene.catalog, unit))
        };
        let counters: Vec<_> = below.iter().zip(squares).map(lay).collect();

        let tray = counters.iter().fold(top, |tray, laid| tray | laid.bounds).expand(GAP);
        let mut shapes = vec![
            SHADOW.as_shape(tray, 6).into(),
            Shape::rect_filled(tray, 6, view.colors.paper),
            Shape::rect_stroke(tray, 6, (1.0, view.colors.faded_ink), StrokeKind::Inside),
        ];
        for Laid { unit, card: rect, .. } in &counters {
            shapes.push(sprites::counter(
                painter,
                scene,
                &scene.units[*unit],
                *rect,
                Color32::WHITE,
            ));
        }
        Spread { hex, tray, counters, shapes }
    }
}
