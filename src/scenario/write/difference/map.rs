//! How a variant's map differs from its base's: hex by hex or, on another grid, as a whole.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;

use super::records::{change, records};
use super::{
    Difference, Manner, get, kept, names, nothing, null, ordered, table, unordered, value, verbs,
};
use crate::hex::{Grid, Hex, Hexside, Regrid};
use crate::scenario::variant::{LABELS, PLAIN, REPLACE};
use crate::scenario::write::emit::{Of, Out};
use crate::scenario::write::layout;
use crate::scenario::{DEFAULT, Map, set_route};

type Groups = IndexMap<String, Vec<Hex>>;

impl Difference<'_> {
    pub(super) fn map(&self, how: Manner) -> Out {
        let (old, new) = (&self.base.scenario().map, &self.target.map);
        if how.replaces() || !grows_into(&old.grid, &new.grid) {
            return Out::Table(table([(REPLACE, layout::painted_map(new))]));
        }
        let part = |key: &str| [&self.old, &self.new].map(|all| get(get(all, "map")?, key));
        let grid = &new.grid;
        let hexes = |hexes: &[Hex]| layout::hexes(grid, Of::Hexes, hexes);
        let groups = |key: &str, old: &Groups, new: &Groups| {
            let group = |name: &String| match (old.get(name), new.get(name)) {
                (_, None) => null(),
                (Some(old), Some(new)) if old == new => nothing(),
                (old, Some(new)) => {
                    let change = ordered(old.map_or(&[][..], Vec::as_slice), new);
                    let is_listed = match how.within(key).within(name) {
                        Manner::Like(Some(node)) => !node.is_map(),
                        _ => change[0].len() + change[1].len() >= new.len(),
                    };
                    match is_listed || old.is_none() {
                        true => kept(hexes(new)),
                        false => {
                            Out::Table(verbs(change, new, how.within(key).within(name), hexes))
                        }
                    }
                }
            };
            Out::Table(
                names(old, new).into_iter().map(|name| (name.clone(), group(name))).collect(),
            )
        };
        let off_map = [old, new].map(|map| layout::in_columns(grid, &map.off_map));
        let off_map =
            verbs(unordered(&off_map[0], &off_map[1]), &off_map[1], how.within("off_map"), hexes);
        let [old_labels, labels] = part("labels");
        let changed = |key: &str| match part(key) {
            [Some(old), Some(new)] => change(old, new, &PLAIN),
            [old, new] => value(old, new),
        };
        Out::Table(table([
            ("grid", changed("grid")),
            ("terrain", terrain(old, new)),
            ("fields", fields(old, new)),
            ("hexsides", hexsides(old, new, how.within("hexsides"))),
            ("routes", routes(old, new, how.within("routes"))),
            ("places", groups("places", &old.places, &new.places)),
            ("areas", groups("areas", &old.areas, &new.areas)),
            ("off_map", Out::Table(off_map)),
            ("labels", records(old_labels, labels, how.within("labels"), &LABELS)),
            ("scan", changed("scan")),
        ]))
    }
}

/// Whether every hex of one grid is in the other, in the same spot and with the same label.
fn grows_into(old: &Grid, new: &Grid) -> bool {
    let (columns, rows) = (new.columns.max(old.columns), new.rows.max(old.rows));
    *new == Grid { columns, rows, ..old.clone() }
        && Regrid { from: old.clone(), to: new.clone(), shift: [0, 0] }.relabelled().is_none()
}

fn terrain(old: &Map, new: &Map) -> Out {
    let is_same = old.default_terrain == new.default_terrain;
    let unpainted = |hex: &Hex| old.terrain.get(hex).unwrap_or(&new.default_terrain);
    let listed: BTreeSet<&Hex> = old.terrain.keys().chain(new.terrain.keys()).collect();
    let mut lists: BTreeMap<&str, Vec<&Hex>> = BTreeMap::new();
    for hex in listed.into_iter().filter(|hex| unpainted(hex) != new.terrain_at(**hex)) {
        lists.entry(new.terrain_at(*hex)).or_default().push(hex);
    }
    let default = if is_same { nothing() } else { Out::Text(new.default_terrain.clone()) };
    let lists = lists.into_iter().map(|(name, hexes)| {
        let hexes = layout::in_columns(&new.grid, hexes);
        (name.to_owned(), layout::hexes(&new.grid, Of::Hexes, &hexes))
    });
    Out::Table([("default".to_owned(), default)].into_iter().chain(lists).collect())
}

fn fields(old: &Map, new: &Map) -> Out {
    let list = |(value, hexes): (Option<&str>, BTreeSet<Hex>)| {
        let hexes = layout::in_columns(&new.grid, &hexes);
        (value.unwrap_or(DEFAULT).to_owned(), layout::hexes(&new.grid, Of::Hexes, &hexes))
    };
    let field = |(name, values): (&str, BTreeMap<_, _>)| {
        (name.to_owned(), Out::Table(values.into_iter().map(list).collect()))
    };
    Out::Table(old.fields_to(new).into_iter().map(field).collect())
}

fn hexsides(old: &Map, new: &Map, how: Manner) -> Out {
    let list = |sides: &[Hexside]| {
        Out::List(Of::Hexsides, sides.iter().map(|it| layout::hexside(&new.grid, *it)).collect())
    };
    let feature = |name: &String| {
        let [old, new] = [old, new].map(|map| map.hexsides.get(name).map_or(&[][..], |it| it));
        (name.clone(), Out::Table(verbs(unordered(old, new), new, how.within(name), list)))
    };
    Out::Table(names(&old.hexsides, &new.hexsides).into_iter().map(feature).collect())
}

/// The hexsides that some chains cross, in order.
pub(in crate::scenario::write) fn steps(chains: &[Vec<Hex>]) -> Vec<Hexside> {
    let pairs = chains.iter().flat_map(|chain| chain.windows(2));
    pairs.filter_map(|pair| Some(Hexside::new(pair[0], pair[1])?.undirected())).collect()
}

fn routes(old: &Map, new: &Map, how: Manner) -> Out {
    let list = |chains: &[Vec<Hex>]| {
        Out::List(
            Of::Chains,
            chains.iter().map(|c| layout::hexes(&new.grid, Of::Steps, c)).collect(),
        )
    };
    let joined = |steps: Vec<Hexside>| {
        let mut chains = Vec::new();
        steps.into_iter().for_each(|step| set_route(&mut chains, step, true));
        chains
    };
    let route = |name: &String| {
        let [old, new] = [old, new].map(|map| map.routes.get(name).map_or(&[][..], |it| it));
        let change = unordered(&steps(old), &steps(new)).map(joined);
        (name.clone(), Out::Table(verbs(change, new, how.within(name), list)))
    };
    Out::Table(names(&old.routes, &new.routes).into_iter().map(route).collect())
}
