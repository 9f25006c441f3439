//! The patch that takes a file from one scenario to another.
//!
//! Invariant: whatever in the file was not read into the scenario, such as an unknown key or a
//! hex off the map, gets no patch, and so stays.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use indexmap::IndexMap;

use super::difference::null;
use super::emit::{Of, Out};
use super::layout;
use super::patch::{Fate, Patch};
use crate::hex::{Grid, Hex};
use crate::scenario::history::Draft;
use crate::scenario::read::{chains, effects_named, parse_run};
use crate::scenario::source::Parsed;
use crate::scenario::yaml::Node;
use crate::scenario::{DEFAULT, Map, Painted, routes};

/// A patch for each file of the source.
pub(super) fn files(original: &Parsed, draft: &Draft) -> Vec<Patch> {
    let Parsed { source, scenario, .. } = original;
    let diff = Diff { grid: &scenario.map.grid };
    let (old, new) = (layout::scenario(scenario), layout::scenario(&draft.scenario));
    let mut keys = diff.keys(&source.main().root, &old, &new, &["map", "units"]);
    let mut patches = vec![Patch::Keep; source.files.len()];
    for key in ["map", "units"] {
        let node = source.part(key);
        let [old, new] = [&old, &new].map(|all| value_of(all, key).expect("it is always laid out"));
        let patch = match (node, old, new) {
            (Some(node), Out::List(_, old), Out::List(_, new)) if !node.is_null() => {
                let groups = diff.groups(Of::Records, node.items(), old);
                match diff.items(Of::Records, node.items(), &groups, new, &draft.origins) {
                    Patch::Remove => Patch::Set(Out::Raw("[]".into())),
                    patch => patch,
                }
            }
            (Some(node), Out::Table(_), _) => {
                let mut keys = diff.keys(node, old, new, &["terrain", "fields", "off_map"]);
                let terrain = diff.terrain(node.get("terrain"), &scenario.map, &draft.scenario.map);
                set(&mut keys, "terrain", terrain);
                let fields = diff.fields(node.get("fields"), &scenario.map, &draft.scenario.map);
                set(&mut keys, "fields", fields);
                let off_map = diff.off_map(node.get("off_map"), &scenario.map, &draft.scenario.map);
                set(&mut keys, "off_map", off_map);
                Patch::keys(keys)
            }
            _ => diff.value(None, Some(old), Some(new)),
        };
        let file = source.file_of(key);
        match source.position(&file.name).unwrap_or(0) {
            0 => set(&mut keys, key, patch),
            index if file.root.entry(key).is_none() => patches[index] = patch,
            index => match &mut patches[index] {
                Patch::Keys(keys) => keys.push((key.into(), patch)),
                other => *other = Patch::keys(vec![(key.into(), patch)]),
            },
        }
    }
    patches[0] = Patch::keys(keys);
    patches
}

/// The patch for a map's `grid`.
pub(super) fn grid(node: &Node, old: &Grid, new: &Grid) -> Patch {
    let [before, after] = [old, new].map(|grid| layout::grid(grid, true));
    Diff { grid: old }.value(Some(node), Some(&before), Some(&after))
}

/// The patches for the keys of a map that read as `old`, and is to read as `new`.
pub(super) fn keys(grid: &Grid, node: &Node, old: &Out, new: &Out) -> Vec<(String, Patch)> {
    Diff { grid }.keys(node, old, new, &[])
}

pub(super) fn value_of<'a>(map: &'a Out, key: &str) -> Option<&'a Out> {
    map.entries()?.iter().find(|(name, _)| name == key).map(|(_, out)| out)
}

fn set(keys: &mut [(String, Patch)], key: &str, patch: Patch) {
    if let Some((_, slot)) = keys.iter_mut().find(|(name, _)| name == key) {
        *slot = patch;
    }
}

struct Diff<'a> {
    grid: &'a Grid,
}

impl Diff<'_> {
    /// The patch for a `node` that read as `old`, and is to read as `new`.
    fn value(&self, node: Option<&Node>, old: Option<&Out>, new: Option<&Out>) -> Patch {
        let node = node.filter(|node| !node.is_null());
        match (node, old, new) {
            _ if old == new => Patch::Keep,
            // In a variant, `null` says something.
            (None, Some(old), _) if *old == null() && new.is_none_or(Out::is_empty) => {
                Patch::Remove
            }
            (Some(node), Some(Out::List(of @ (Of::Hexsides | Of::Chains), old)), None) => {
                self.list(*of, node, old, &[])
            }
            (Some(node), _, Some(Out::List(of, new))) => match old {
                Some(Out::List(_, old)) => self.list(*of, node, old, new),
                Some(Out::Record(_) | Out::Table(_)) if node.is_map() => {
                    Patch::Set(Out::List(*of, layout::finish_items(self.grid, *of, new)))
                }
                _ => self.list(*of, node, &[], new),
            },
            (Some(node), Some(old), Some(new)) if node.is_map() && new.entries().is_some() => {
                let keys = self.keys(node, old, new, &[]);
                let removed = keys.iter().filter(|(_, patch)| *patch == Patch::Remove).count();
                let emptied = new.is_empty() && removed == node.entries().len();
                if emptied { Patch::Remove } else { Patch::keys(keys) }
            }
            (_, _, Some(new)) if !new.is_empty() => Patch::Set(layout::finish(self.grid, new)),
            (None, ..) => Patch::Keep,
            _ => Patch::Remove,
        }
    }

    /// The patches for a map's keys. Those in `later` are left for the caller.
    fn keys(&self, node: &Node, old: &Out, new: &Out, later: &[&str]) -> Vec<(String, Patch)> {
        let nodes: HashMap<_, _> =
            node.entries().into_iter().map(|e| (e.name(), &e.value)).collect();
        let mut pairs: IndexMap<&str, [Option<&Out>; 2]> = IndexMap::new();
        for (side, map) in [new, old].into_iter().enumerate() {
            for (key, out) in map.entries().unwrap_or_default() {
                pairs.entry(key).or_default()[side] = Some(out);
            }
        }
        let patch = |(key, [new, old]): (&str, [Option<&Out>; 2])| match later.contains(&key) {
            true => (key.to_owned(), Patch::Keep),
            false => (key.to_owned(), self.value(nodes.get(key).copied(), old, new)),
        };
        pairs.into_iter().map(patch).collect()
    }

    fn list(&self, of: Of, node: &Node, old: &[Out], new: &[Out]) -> Patch {
        let items = if of == Of::Chains { chains(node) } else { node.items() };
        let groups = self.groups(of, items, old);
        let old: Vec<&Out> = groups.iter().flatten().collect();
        match self.items(of, items, &groups, new, &align(of, &old, new)) {
            // A route that was one plain list of labels becomes a list of chains.
            Patch::Items(front, fates) if !std::ptr::eq(items, node.items()) => {
                Patch::Set(Patch::apply_to_items(&front, &fates, items))
            }
            patch => patch,
        }
    }

    fn run(&self, item: &Node) -> Vec<Hex> {
        item.text().and_then(|text| parse_run(self.grid, text).ok()).unwrap_or_default()
    }

    /// What each item of a list reads as: nothing if it is bad, and many values if it is a run.
    fn groups(&self, of: Of, items: &[Node], old: &[Out]) -> Vec<Vec<Out>> {
        let grid = self.grid;
        let mut records = old.iter().cloned();
        let group = |item: &Node| match of {
            Of::Names => item.text().map(|name| Out::Text(name.into())).into_iter().collect(),
            Of::Hexes | Of::Steps => {
                self.run(item).iter().map(|at| layout::hex(grid, *at)).collect()
            }
            Of::Hexsides => {
                let hexside = item.text().and_then(|text| grid.parse_hexside(text).ok());
                hexside.map(|hexside| layout::hexside(grid, hexside)).into_iter().collect()
            }
            Of::Chains => {
                let hexes: Vec<Hex> = item.items().iter().flat_map(|item| self.run(item)).collect();
                routes::stretches(&hexes)
                    .iter()
                    .map(|c| layout::hexes(grid, Of::Steps, c))
                    .collect()
            }
            Of::Records if item.is_map() => records.next().into_iter().collect(),
            Of::Effects if effects_named(item).len() == 1 => records.next().into_iter().collect(),
            Of::Records | Of::Effects => Vec::new(),
        };
        items.iter().map(group).collect()
    }

    /// `origins` gives, in rising order, the position in all of `groups` that each value comes from.
    fn items(
        &self,
        of: Of,
        items: &[Node],
        groups: &[Vec<Out>],
        new: &[Out],
        origins: &[Option<usize>],
    ) -> Patch {
        let owners: Vec<usize> = (groups.iter().enumerate())
            .flat_map(|(index, group)| std::iter::repeat_n(index, group.len()))
            .collect();
        // The stretch of new values that each item is to stand for.
        let mut shares = vec![0..0; items.len()];
        for (position, origin) in origins.iter().enumerate() {
            let Some(origin) = origin else { continue };
            let share = &mut shares[owners[*origin]];
            *share = if share.end == 0 { position } else { share.start }..position + 1;
        }
        let finish = |values: &[Out]| layout::finish_items(self.grid, of, values);
        let mut fates = Vec::with_capacity(items.len());
        let mut next = new.len();
        for ((item, group), share) in items.iter().zip(groups).zip(shares).rev() {
            let mut fate: Fate = match (&group[..], &new[share.clone()]) {
                (old, new) if old == new => Patch::Keep.into(),
                (_, []) => Patch::Remove.into(),
                ([old], [new]) => match self.value(Some(item), Some(old), Some(new)) {
                    Patch::Remove => Patch::Set(Out::Raw("{}".into())).into(),
                    patch => patch.into(),
                },
                (_, values) => {
                    let mut beside = finish(values);
                    Fate { patch: Patch::Set(beside.remove(0)), beside, after: Vec::new() }
                }
            };
            if share.end > 0 {
                fate.after = finish(&new[share.end..next]);
                next = share.start;
            }
            fates.push(fate);
        }
        fates.reverse();
        Patch::list(finish(&new[..next]), fates)
    }

    /// Keeps the list's own order, and adds to its end.
    fn off_map(&self, node: Option<&Node>, old: &Map, new: &Map) -> Patch {
        if old.off_map == new.off_map {
            return Patch::Keep;
        }
        let listed = node.into_iter().flat_map(Node::items).flat_map(|item| self.run(item));
        let mut hexes: Vec<Hex> = listed.filter(|hex| new.off_map.contains(hex)).collect();
        hexes.extend(layout::in_columns(self.grid, new.off_map.difference(&old.off_map)));
        self.value(node, None, Some(&layout::hexes(self.grid, Of::Hexes, &hexes)))
    }

    fn terrain(&self, node: Option<&Node>, old: &Map, new: &Map) -> Patch {
        let lists = self.repainted(node, [&old.terrain, &new.terrain], |key| key != DEFAULT);
        table(node, [(DEFAULT.to_owned(), Patch::Keep)].into_iter().chain(lists).collect())
    }

    fn fields(&self, node: Option<&Node>, old: &Map, new: &Map) -> Patch {
        let none = Painted::new();
        let field = |name: &str| {
            let node = node.and_then(|node| node.get(name));
            let painted = [old, new].map(|map| map.fields.get(name).unwrap_or(&none));
            (name.to_owned(), table(node, self.repainted(node, painted, |_| true)))
        };
        table(node, old.fields_to(new).into_keys().map(field).collect())
    }

    /// Takes each repainted hex out of every list, and adds it to the end of its new one.
    fn repainted(
        &self,
        node: Option<&Node>,
        [old, new]: [&Painted; 2],
        is_list: fn(&str) -> bool,
    ) -> Vec<(String, Patch)> {
        let grid = self.grid;
        let painted = old.keys().chain(new.keys()).copied();
        let changed: BTreeSet<Hex> = painted.filter(|at| old.get(at) != new.get(at)).collect();
        let entries = node.filter(|_| !changed.is_empty()).map(Node::entries).unwrap_or_default();
        let mut lists: IndexMap<&str, (Option<&Node>, Vec<Hex>)> = IndexMap::new();
        for entry in entries.iter().filter(|it| is_list(it.name()) && !it.name().starts_with("x-"))
        {
            let hexes = entry.value.items().iter().flat_map(|item| self.run(item));
            let kept = hexes.filter(|hex| !changed.contains(hex)).collect();
            lists.insert(entry.name(), (Some(&entry.value), kept));
        }
        let mut added: Vec<_> = changed.iter().filter_map(|at| Some((*at, new.get(at)?))).collect();
        added.sort_by_key(|(hex, _)| grid.offset(*hex));
        for (hex, name) in added {
            lists.entry(name).or_default().1.push(hex);
        }
        let patch = |(name, (node, hexes)): (&str, (_, Vec<Hex>))| {
            (name.to_owned(), self.value(node, None, Some(&layout::hexes(grid, Of::Hexes, &hexes))))
        };
        lists.into_iter().map(patch).collect()
    }
}

/// The patch for a map with these patches to its keys. It is made if there is none, and goes with
/// its last key.
fn table(node: Option<&Node>, keys: Vec<(String, Patch)>) -> Patch {
    let count = |wanted: fn(&Patch) -> bool| keys.iter().filter(|(_, it)| wanted(it)).count();
    let (removed, changed) = (count(|it| *it == Patch::Remove), count(|it| *it != Patch::Keep));
    match node.filter(|node| node.is_map()) {
        _ if changed == 0 => Patch::Keep,
        Some(node) if removed == changed && removed == node.entries().len() => Patch::Remove,
        Some(_) => Patch::keys(keys),
        None => {
            let new = keys.into_iter().filter_map(|(key, patch)| match patch {
                Patch::Set(out) => Some((key, out)),
                _ => None,
            });
            Patch::Set(Out::Table(new.collect()))
        }
    }
}

/// For each new value, the old one that it stands in for: an equal one where the order allows,
/// or else a like one in the same gap.
fn align(of: Of, old: &[&Out], new: &[Out]) -> Vec<Option<usize>> {
    let mut positions: HashMap<&Out, VecDeque<usize>> = HashMap::new();
    for (position, value) in old.iter().enumerate() {
        positions.entry(value).or_default().push_back(position);
    }
    let equal: Vec<_> = new.iter().map(|value| positions.get_mut(value)?.pop_front()).collect();
    let mut origins = longest_rising(&equal);
    let taken: HashSet<usize> = origins.iter().flatten().copied().collect();
    let mut next = 0;
    for (origin, value) in origins.iter_mut().zip(new) {
        if origin.is_none() && matches!(of, Of::Chains | Of::Records | Of::Effects) {
            let mut gap = (next..old.len()).take_while(|position| !taken.contains(position));
            *origin = gap.find(|position| are_alike(of, old[*position], value));
        }
        next = origin.map_or(next, |position| position + 1);
    }
    origins
}

fn are_alike(of: Of, old: &Out, new: &Out) -> bool {
    match (old, new) {
        (Out::List(_, old), Out::List(_, new)) => {
            let ends = [old.first_chunk::<2>(), old.last_chunk()];
            new.array_windows().any(|step| ends.contains(&Some(step)))
        }
        _ => {
            let [old, new] = [old, new].map(|out| out.entries()?.first().map(|(key, _)| key));
            of == Of::Records || old == new
        }
    }
}

/// Keeps as many of the numbers as can be kept in rising order.
pub(in crate::scenario) fn longest_rising(numbers: &[Option<usize>]) -> Vec<Option<usize>> {
    // `tails[n]` is where the rising chain of length n + 1 with the lowest last number ends.
    let mut tails: Vec<usize> = Vec::new();
    let mut before = vec![None; numbers.len()];
    for (index, number) in numbers.iter().enumerate().filter(|(_, number)| number.is_some()) {
        let length = tails.partition_point(|tail| numbers[*tail] < *number);
        before[index] = length.checked_sub(1).map(|shorter| tails[shorter]);
        match tails.get_mut(length) {
            Some(tail) => *tail = index,
            None => tails.push(index),
        }
    }
    let mut kept = vec![None; numbers.len()];
    for index in std::iter::successors(tails.last().copied(), |index| before[*index]) {
        kept[index] = numbers[index];
    }
    kept
}
