//! The attack that is pointed at or being put together, with its chances.

use std::cmp::Reverse;
use std::sync::Arc;

use super::aim;
use super::table::{Asked, Table};
use crate::editor::canvas::View;
use crate::game::{Attack, Game, Odds, Proposal, Reading, Rejection};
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

/// Of the legal attacks that include this one, that with the fewest hexes and then the most units.
fn likeliest<'a>(proposals: &'a [Proposal], wanted: &Attack) -> Option<&'a Proposal> {
    let rank = |Proposal { attack, optional, .. }: &&Proposal| {
        (attack.hexes.len(), Reverse(attack.units.len() + optional.len()))
    };
    proposals.iter().filter(|proposal| aim::includes(proposal, wanted)).min_by_key(rank)
}

/// A script that fails is reported when the attack is picked, not while the pointer passes.
fn foresee(game: &Game, wanted: Attack, proposal: Option<Proposal>) -> Option<Arc<Foreseen>> {
    let mut attack = match &proposal {
        Some(proposal) if wanted.units.is_empty() => aim::fullest(game, proposal),
        _ => wanted.clone(),
    };
    attack.kind = wanted.kind.clone().or(proposal.and_then(|proposal| proposal.attack.kind));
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
    let mut picked = draft.attack.clone();
    let pointed =
        pointed.filter(|hex| !picked.hexes.contains(hex) && draft.targets().contains(hex));
    preview.is_passing = picked.hexes.is_empty();
    if pointed.is_some() && !preview.is_passing && draft.is_one_attack() {
        picked = Attack::default();
    }
    let is_whole = pointed.is_none() && !picked.units.is_empty();
    picked.hexes.extend(pointed);
    picked.units.extend(draft.unit);
    let wanted =
        Attack::new(picked.units, picked.hexes, preview.pointed_type.take().or(picked.kind));
    let shown = (in_hand && !wanted.hexes.is_empty()).then(|| {
        let proposal = likeliest(&draft.proposals, &wanted).filter(|_| !is_whole).cloned();
        let key = wanted.clone();
        preview.asked.get(table, wanted.clone(), move |game| foresee(game, key, proposal))?.clone()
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
