//! Routes as chains of neighbouring hexes.
//!
//! Invariant: a chain has at least two hexes, and each touches the next.

use crate::hex::{Hex, Hexside};

/// The chains that are left when a line of hexes is cut wherever it jumps.
pub(super) fn stretches(hexes: &[Hex]) -> Vec<Vec<Hex>> {
    cut(hexes, |a, b| a.distance(b) != 1)
}

fn cut(hexes: &[Hex], between: impl Fn(Hex, Hex) -> bool) -> Vec<Vec<Hex>> {
    let pieces = hexes.chunk_by(|a, b| !between(*a, *b));
    pieces.filter(|piece| piece.len() > 1).map(<[Hex]>::to_vec).collect()
}

fn crosses(hexside: Hexside, a: Hex, b: Hex) -> bool {
    hexside.hexes() == [a, b] || hexside.hexes() == [b, a]
}

/// Makes a route cross a hexside, or not.
pub(crate) fn set_route(chains: &mut Vec<Vec<Hex>>, hexside: Hexside, present: bool) {
    if present { connect(chains, hexside) } else { disconnect(chains, hexside) }
}

/// Takes a route across a hexside, lengthening or joining the chains that end beside it.
fn connect(chains: &mut Vec<Vec<Hex>>, hexside: Hexside) {
    if chains.iter().flat_map(|chain| chain.windows(2)).any(|w| crosses(hexside, w[0], w[1])) {
        return;
    }
    let ends_at = |chain: &Vec<Hex>, hex| chain.first() == Some(&hex) || chain.last() == Some(&hex);
    let [a, b] = hexside.hexes();
    let Some(index) = chains.iter().position(|chain| ends_at(chain, a) || ends_at(chain, b)) else {
        return chains.push(vec![a, b]);
    };
    let (near, far) = if ends_at(&chains[index], a) { (a, b) } else { (b, a) };
    let mut beyond = match (index + 1..chains.len()).find(|other| ends_at(&chains[*other], far)) {
        Some(other) => chains.remove(other),
        None => vec![far],
    };
    if beyond[0] != far {
        beyond.reverse();
    }
    let chain = &mut chains[index];
    if chain.last() == Some(&near) {
        chain.extend(beyond);
    } else {
        chain.splice(..0, beyond.into_iter().rev());
    }
}

/// Cuts a route at a hexside.
fn disconnect(chains: &mut Vec<Vec<Hex>>, hexside: Hexside) {
    *chains = chains.iter().flat_map(|chain| cut(chain, |a, b| crosses(hexside, a, b))).collect();
}
