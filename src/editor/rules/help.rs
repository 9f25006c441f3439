//! What the editor can say of a name in a script, and which names it can offer.
//!
//! Invariant: no name of the API is listed here. All come from LuaCATS comments and the scenario.

use std::collections::HashSet;
use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Align, FontId, Label, RichText, TextFormat, Ui};
use fuzzy_matcher::FuzzyMatcher;
use fuzzy_matcher::skim::SkimMatcherV2;

use super::{colors, files};
use crate::editor::theme;
use crate::editor::tool::Subject;
use crate::script::source::lexer::{KEYWORDS, Kind, is_name, is_word};
use crate::script::source::{Api, Entry, Named, Sort, Source, before};

#[derive(Clone, Copy)]
pub(super) struct Help<'a> {
    pub api: &'a Api,
    pub subject: Subject<'a>,
}

/// The names that could stand at the cursor, the likeliest first.
pub(super) struct Offer {
    /// The bytes that a name would take the place of.
    pub replaces: Range<usize>,
    /// The quote that the name stands in, if any.
    pub quote: Option<char>,
    pub entries: Vec<Entry>,
}

fn plain(name: &str, help: &str) -> Entry {
    Entry { name: name.into(), help: help.into(), ..Entry::default() }
}

impl Help<'_> {
    fn of_sort(&self, sort: Sort) -> Vec<Entry> {
        self.api.entries().filter(|entry| entry.sort == sort).cloned().collect()
    }

    /// The fields and functions of a type. Of two with one name, the better described is first.
    pub fn members(&self, ty: &str) -> Vec<Entry> {
        let classes = self.api.classes(ty);
        let fields = self.subject.catalog.fields.iter();
        let is_unit = classes.iter().any(|class| matches!(*class, "Unit" | "UnitFilter"));
        let declared = fields.filter(|_| is_unit).map(|field| {
            let stated = self.api.member("Unit", &field.name).cloned().unwrap_or_default();
            let help = if field.help.is_empty() { &field.title } else { &field.help };
            Entry { owner: "Unit".into(), name: field.name.clone(), help: help.clone(), ..stated }
        });
        let stated = self.api.entries().rev().filter(|entry| classes.contains(&&*entry.owner));
        let keys = Api::key_type(ty).map(|key| self.texts(key)).unwrap_or_default();
        declared
            .chain(stated.cloned())
            .chain(keys.into_iter().filter(|key| is_name(&key.name)))
            .collect()
    }

    /// The names that can stand in quotes where a value of a type is wanted.
    fn texts(&self, ty: &str) -> Vec<Entry> {
        if let Some(named) = Named::of(ty) {
            let all = named.all(self.subject.scenario, self.subject.catalog);
            return all.iter().map(|(name, help)| plain(name, help)).collect();
        }
        let of_class = |class: &str| match class {
            "EventName" => self.of_sort(Sort::Event),
            "ChartName" => self.of_sort(Sort::Chart),
            "PhaseName" => self.of_sort(Sort::Phase),
            "RuleName" => self.api.rules().rev().cloned().collect(),
            _ => Vec::from_iter(
                class.strip_prefix('"').map(|one| plain(one.trim_end_matches('"'), "")),
            ),
        };
        self.api.classes(ty).into_iter().flat_map(of_class).collect()
    }

    /// What is known of the name or the quoted text at a token.
    pub fn about(&self, source: &Source, at: usize) -> Option<Entry> {
        let (name, among) = match source.literal(at) {
            Some(text) => (text, self.texts(&self.api.wanted(source, at)?)),
            None if !source.is(at, Kind::Name) => return None,
            None if matches!(source.word(before(at)), "." | ":") => {
                (source.word(at), self.members(&self.api.type_at(source, before(at - 1))?))
            }
            None => {
                return self.api.entry_at(source, at).cloned().or_else(|| {
                    let ty = self.api.type_at(source, at)?;
                    let class = self.api.find(Sort::Type, ty.trim_end_matches('?'));
                    let name = source.word(at).into();
                    Some(Entry {
                        sort: Sort::Field,
                        name,
                        ty,
                        ..class.cloned().unwrap_or_default()
                    })
                });
            }
        };
        among.into_iter().find(|entry| entry.name == name)
    }

    /// Unless `asked`, names are offered only after a dot or a colon, and in quotes.
    pub fn offer(&self, source: &Source, cursor: usize, asked: bool) -> Option<Offer> {
        let text = source.text.get(..cursor)?;
        let comment = &source.comments[..source.comments.partition_point(|c| c.start < cursor)];
        if comment.last().is_some_and(|comment| cursor <= comment.end) {
            return None;
        }
        let rest = &source.text[cursor..];
        let end = cursor + rest.find(|c| !is_word(c)).unwrap_or(rest.len());
        let at = source.token_before(cursor);
        let is_in_quotes = source.tokens.get(at).is_some_and(|token| {
            let is_open = source.literal(at).is_none();
            token.kind == Kind::Text && cursor < token.end + usize::from(is_open)
        });
        let (start, quote, entries) = if is_in_quotes {
            let quote = source.word(at).chars().next().filter(|quote| *quote != '[')?;
            (source.tokens[at].start + 1, Some(quote), self.texts(&self.api.wanted(source, at)?))
        } else {
            let start = text.trim_end_matches(is_word).len();
            (start, None, self.words(source, source.token_before(start), asked)?)
        };
        let entries = ranked(entries, &text[start..]);
        // There is nothing to add to a name that is typed in full.
        let is_done =
            entries.first().is_none_or(|first| first.name == source.text[start..end] && !asked);
        (!is_done).then_some(Offer { replaces: start..end, quote, entries })
    }

    /// The names that follow `vars.` in any script, leaving out the one at this token.
    fn variables(&self, source: &Source, typed: usize) -> Vec<Entry> {
        let mut variables = Vec::new();
        for other in &self.api.sources {
            let is_variable = |at: &usize| {
                other.word(at - 2) == "vars"
                    && other.word(at - 1) == "."
                    && other.is(*at, Kind::Name)
            };
            let used = (2..other.tokens.len()).filter(is_variable);
            variables.extend(used.filter(|at| other.name != source.name || *at != typed).map(
                |at| {
                    let (file, line) = (other.name.clone(), other.line_of(at));
                    Entry { file, line, ..plain(other.word(at), "") }
                },
            ));
        }
        variables
    }

    /// The words that may follow a token.
    fn words(&self, source: &Source, last: usize, asked: bool) -> Option<Vec<Entry>> {
        if source.word(last) == "." && source.word(before(last)) == "vars" {
            return Some(self.variables(source, last + 1));
        } else if let sign @ ("." | ":") = source.word(last) {
            let mut members = self.members(&self.api.type_at(source, before(last))?);
            members.retain(|entry| (entry.sort == Sort::Method) == (sign == ":"));
            return Some(members);
        } else if !asked {
            return None;
        }
        let table = match source.word(last) {
            "{" => Some(last),
            "," => source.parent(last).filter(|open| source.word(*open) == "{"),
            _ => None,
        };
        let keys = table.and_then(|open| self.api.wanted(source, open)).map(|ty| self.members(&ty));
        keys.filter(|keys| !keys.is_empty()).or_else(|| {
            let entries = self.api.core().outline.entries.iter().chain(&source.outline.entries);
            let functions =
                entries.filter(|entry| entry.sort == Sort::Function && entry.owner.is_empty());
            let names = source.scopes.names_at(last + 1).chain(["rules"]).chain(KEYWORDS);
            Some(functions.cloned().chain(names.map(|name| plain(name, ""))).collect())
        })
    }
}

/// Those that fit what is typed, each name once: the very name, then those that start so.
pub(super) fn ranked(entries: Vec<Entry>, typed: &str) -> Vec<Entry> {
    let (matcher, lower) = (SkimMatcherV2::default().ignore_case(), typed.to_lowercase());
    let mut seen = HashSet::new();
    let scored =
        entries.into_iter().filter(|entry| seen.insert(entry.name.clone())).filter_map(|entry| {
            let name = entry.name.to_lowercase();
            let score = if name.starts_with(&lower) {
                i64::MAX
            } else {
                matcher.fuzzy_match(&name, &lower)?
            };
            Some(((entry.name != typed, -score, name), entry))
        });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by(|a, b| a.0.cmp(&b.0));
    scored.into_iter().map(|(_, entry)| entry).collect()
}

/// An entry's signature and help, and where it comes from.
pub(super) fn card(ui: &mut Ui, entry: &Entry) {
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.add(Label::new(colors::short(ui, &entry.signature())).wrap());
    let told = entry.params.iter().filter(|param| !param.help.is_empty());
    let lines = told.map(|param| format!("`{}`: {}", param.name, param.help));
    for line in [entry.help.clone()].into_iter().chain(lines).filter(|line| !line.is_empty()) {
        ui.add(Label::new(prose(ui, &line)).wrap());
    }
    if !entry.file.is_empty() {
        let place = format!("{}, line {}", files::title(&entry.file), entry.line);
        ui.label(RichText::new(place).small().weak());
    }
}

/// The cursor's place, and the signature of the call that it is in.
pub(super) fn footer(ui: &mut Ui, source: &Source, cursor: usize, help: Help) {
    let line = source.line_at(cursor);
    let column = source.text[source.line(line).start..cursor].chars().count() + 1;
    let place = RichText::new(format!("Line {line}, column {column}")).size(12.0).weak();
    let signature = |ui: &mut Ui| {
        let last = source.token_before(cursor);
        let within = if source.word(last) == "(" { Some(last) } else { source.parent(last) };
        let open = within.filter(|open| source.word(*open) == "(")?;
        let called = help.api.entry_at(source, before(open))?;
        let mut job = colors::short(ui, &called.signature());
        let current = called.param(source.position_in(open, last + 1));
        let about = current.map(|param| format!("{}: {}", param.name, param.help));
        let about = about
            .filter(|about| !about.ends_with(": "))
            .unwrap_or_else(|| called.help.replace(['`'], ""));
        let format = TextFormat::simple(FontId::proportional(12.0), theme::of(ui).faded_ink);
        job.append(
            about.lines().next().unwrap_or_default(),
            12.0,
            TextFormat { valign: Align::Center, ..format },
        );
        Some(ui.add(Label::new(job).truncate()))
    };
    egui::Sides::new().shrink_left().height(18.0).show(ui, signature, |ui| ui.label(place));
}

/// Text in which backticks stand round code.
fn prose(ui: &Ui, text: &str) -> LayoutJob {
    let fonts = [FontId::proportional(13.0), FontId::monospace(12.0)];
    let mut job = LayoutJob::default();
    for (part, font) in text.split('`').zip(fonts.iter().cycle()) {
        let format = TextFormat::simple(font.clone(), theme::of(ui).ink);
        job.append(part, 0.0, TextFormat { valign: Align::Center, ..format });
    }
    job
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::super::draft::Draft;
    use super::*;
    use crate::scenario::Document;

    /// Pieces of Lua and of its comments, between bars.
    const PIECES: &str = "g|g:|g.|:|.|rules|unit|units|vars|on|wrap|(|)|{|}|[|]|[[|]]|\"|'|\\|,|=|==|..|\
        ...|é|→| |  |\t|\n|\n|--|---@param |---@field |---@class |---@alias |fun(|table<|>|?|'enter'|\
        function |local |for | in |ipairs|do |if |then |else|end|side|1";

    #[test]
    fn no_text_and_no_cursor_upsets_the_help_or_the_keys() {
        let document = Document::open("mill-creek".as_ref()).unwrap();
        let catalog = crate::game::declared(&document).unwrap();
        let subject = Subject { scenario: document.scenario(), catalog: &catalog };
        let pieces: Vec<&str> = PIECES.split('|').collect();
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..400 {
            let text: String = (0..24).map(|_| pieces[rng.random_range(..pieces.len())]).collect();
            let api = Api::new([Source::new("a.lua", &text).into()]);
            let (help, source) = (Help { api: &api, subject }, &api.sources[1]);
            let places: Vec<usize> =
                (0..=text.len()).filter(|at| text.is_char_boundary(*at)).collect();
            for &cursor in &places {
                help.about(source, source.token_before(cursor));
                if let Some(Offer { replaces, .. }) = help.offer(source, cursor, cursor % 8 == 0) {
                    assert!(
                        replaces.start <= cursor && text.get(cursor..replaces.end).is_some(),
                        "{text}"
                    );
                }
                let end = cursor.max(places[rng.random_range(..places.len())]);
                let keys = [
                    Draft::indent,
                    Draft::outdent,
                    Draft::toggle_comment,
                    Draft::new_line,
                    Draft::align_closer,
                    Draft::home,
                ];
                for key in keys {
                    let mut draft = Draft { text: text.clone(), selection: cursor..end };
                    key(&mut draft);
                    assert!(draft.text.get(draft.selection).is_some(), "{text}");
                }
            }
        }
    }
}
