//! The attack that is pointed at or being put together, with its chances.

use std::sync::Arc;

use super::table::{Asked, Table};
use crate::editor::canvas::View;
use crate::game::{Answer, Attack, Game, Odds, Proposal, Reading, Rejection};
use crate::hex::Hex;
use crate::problem::Problem;

/// What the rules say of an attack before it is made.
pub struct Foreseen {
    /// What was picked and pointed at.
    wanted: Attack,
    /// That, with the likeliest attackers if it has none.
    pub attack: Attack,
    pub odds: Odds,
    pub reading: Result<Option<Reading>, Problem>,
}

#[derive(Default)]
pub struct Preview {
    asked: Asked<Attack, Option<Arc<Foreseen>>>,
    pub shown: Option<Arc<Foreseen>>,
    /// Whether it is of a hex that is only pointed at.
    pub is_passing: bool,
    /// The type of attack whose button the pointer is on.
    pub pointed_type: Option<String>,
}

/// Gives an attack the hexes, units and type that it lacks, from the legal one with the most units.
fn completed(game: &Game, wanted: &Attack) -> Option<Attack> {
    let proposals = game.proposals().ok()?;
    let fits = |Proposal { attack, optional, .. }: &&Proposal| {
        wanted.hexes.iter().all(|hex| attack.hexes.contains(hex))
            && wanted
                .units
                .iter()
                .all(|unit| attack.units.contains(unit) || optional.contains(unit))
    };
    let rank = |Proposal { attack, optional, .. }: &&Proposal| {
        (attack.hexes.len(), std::cmp::Reverse(attack.units.len() + optional.len()))
    };
    let Some(Proposal { attack, optional, .. }) = proposals.iter().filter(fits).min_by_key(rank)
    else {
        return Some(wanted.clone()).filter(|wanted| !wanted.units.is_empty());
    };
    let kind = wanted.kind.clone().or(attack.kind.clone());
    if !wanted.units.is_empty() {
        return Some(Attack { kind, ..wanted.clone() });
    }
    let all =
        Attack::new([&attack.units[..], optional].concat(), attack.hexes.clone(), kind.clone());
    let is_legal = game.allows(&Answer::Attack(all.clone())).ok()?;
    Some(if is_legal { all } else { Attack { kind, ..attack.clone() } })
}

/// A script that fails is reported when the attack is picked, not while the pointer passes.
fn foresee(game: &Game, wanted: Attack, is_picked: bool) -> Option<Arc<Foreseen>> {
    let attack = if is_picked { wanted.clone() } else { completed(game, &wanted)? };
    let odds = game.preview(&attack).ok()?;
    let reading = game.read_attack(&attack).or_else(|rejection| match rejection {
        Rejection::Refused(_) => Ok(None),
        Rejection::Failed(problem) => Err(problem),
    });
    Some(Arc::new(Foreseen { wanted, attack, odds, reading }))
}

/// Shows on the map who would make an attack that has not been picked in full.
pub fn draw(view: &View, table: &Table) {
    let Some(Foreseen { attack, .. }) = table.preview.shown.as_deref() else { return };
    let picked = &table.draft.attack;
    for unit in &attack.units {
        let is_new = |hex: &&Hex| !(picked.units.contains(unit) && picked.hexes.contains(hex));
        for (from, hex) in attack
            .hexes
            .iter()
            .filter(is_new)
            .filter_map(|hex| table.unit(*unit).at.zip(Some(*hex)))
        {
            view.arrow(&[from, hex], view.colors.hostile.gamma_multiply(0.6));
        }
    }
}

/// Keeps the preview up with the draft and the hex under the pointer.
pub fn follow(ctx: &egui::Context, table: &mut Table, pointed: Option<Hex>, in_hand: bool) {
    let mut preview = std::mem::take(&mut table.preview);
    let draft = &table.draft;
    let Attack { mut units, mut hexes, kind } = draft.attack.clone();
    let is_target = |hex: &Hex| !hexes.contains(hex) && draft.candidates().hexes.contains(hex);
    let pointed = pointed.filter(is_target);
    let is_picked = pointed.is_none() && !units.is_empty();
    preview.is_passing = hexes.is_empty();
    hexes.extend(pointed);
    units.extend(draft.unit);
    let wanted = Attack::new(units, hexes, preview.pointed_type.take().or(kind));
    let shown = (in_hand && !wanted.hexes.is_empty()).then(|| {
        let key = wanted.clone();
        preview.asked.get(table, wanted.clone(), move |game| foresee(game, key, is_picked))?.clone()
    });
    // Until the answer comes, the last one stands in if it is about the same place.
    let is_near = |it: &Arc<Foreseen>| it.wanted.hexes.iter().any(|hex| wanted.hexes.contains(hex));
    let shown = shown.flatten().filter(is_near);
    if shown.as_ref().map(Arc::as_ptr) != preview.shown.as_ref().map(Arc::as_ptr) {
        ctx.request_repaint();
    }
    preview.shown = shown;
    table.preview = preview;
}
