//! Scripts read as text, for the checks before play and for the editor's help.
//!
//! Invariant: nothing here runs Lua, and any text will do, however wrong or unfinished. What is
//! known of the API comes from LuaCATS comments alone: those of `scripts/types/sandtable.lua` and
//! those of the loaded scripts.

mod annotation;
mod api;
pub(crate) mod lexer;
mod names;
mod outline;
mod scopes;

use std::ops::Range;

pub(crate) use annotation::{Entry, Sort};
pub(crate) use api::Api;
use lexer::{Kind, Token};
pub(crate) use names::Named;
use outline::Outline;
use scopes::Scopes;

/// One script. Its tokens are named by their indices, and one past either end reads as nothing.
#[derive(Default)]
pub(crate) struct Source {
    pub name: String,
    /// With no byte order mark, and `\n` for each line's end.
    pub text: String,
    /// Without the comments.
    pub tokens: Vec<Token>,
    pub comments: Vec<Token>,
    pub outline: Outline,
    pub scopes: Scopes,
    line_starts: Vec<usize>,
    /// For each end of a bracket or block, the other.
    partners: Vec<Option<usize>>,
    /// The start of the bracket or block round each token.
    parents: Vec<Option<usize>>,
}

/// The token before this one, or else none at all.
pub(crate) fn before(at: usize) -> usize {
    at.checked_sub(1).unwrap_or(usize::MAX / 2)
}

fn closer_of(word: &str) -> Option<&'static str> {
    Some(match word {
        "(" => ")",
        "{" => "}",
        "[" => "]",
        "function" | "do" | "if" => "end",
        "repeat" => "until",
        _ => return None,
    })
}

impl Source {
    /// A script that knows its lines, and has no tokens.
    pub fn lines_of(name: &str, stored: &str) -> Source {
        let text = crate::files::unmarked(stored).replace("\r\n", "\n");
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let (name, line_starts) = (name.into(), line_starts.collect());
        Source { name, text, line_starts, ..Source::default() }
    }

    pub fn new(name: &str, stored: &str) -> Source {
        let mut source = Source::lines_of(name, stored);
        (source.comments, source.tokens) =
            lexer::tokens(&source.text).partition(|token| token.kind == Kind::Comment);
        (source.partners, source.parents) = source.nesting();
        source.scopes = Scopes::of(&source);
        source.outline = Outline::of(&source);
        source
    }

    fn nesting(&self) -> (Vec<Option<usize>>, Vec<Option<usize>>) {
        /// How many brackets that were left open a closing one may pass over.
        const UNFINISHED: usize = 8;
        let (mut partners, mut parents) = (vec![None; self.tokens.len()], Vec::new());
        let mut open: Vec<usize> = Vec::new();
        for at in 0..self.tokens.len() {
            let word = self.word(at);
            if matches!(word, ")" | "}" | "]" | "end" | "until") {
                let mut latest = open.iter().enumerate().rev().take(UNFINISHED);
                if let Some((depth, &start)) =
                    latest.find(|(_, start)| closer_of(self.word(**start)) == Some(word))
                {
                    (partners[start], partners[at]) = (Some(at), Some(start));
                    open.truncate(depth);
                }
            }
            parents.push(open.last().copied());
            open.extend(closer_of(word).map(|_| at));
        }
        (partners, parents)
    }

    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.start..token.end])
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == kind)
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        *self.partners.get(at)?
    }

    pub fn parent(&self, at: usize) -> Option<usize> {
        *self.parents.get(at)?
    }

    /// The last token that starts before a byte.
    pub fn token_before(&self, byte: usize) -> usize {
        before(self.tokens.partition_point(|token| token.start < byte))
    }

    /// The line of a byte, counted from 1.
    pub fn line_at(&self, byte: usize) -> u32 {
        self.line_starts.partition_point(|start| *start <= byte) as u32
    }

    pub fn line_of(&self, token: usize) -> u32 {
        self.line_at(self.tokens[token].start)
    }

    /// The bytes of a line without its end. The last line stands for any after it.
    pub fn line(&self, line: u32) -> Range<usize> {
        let index = (line as usize).clamp(1, self.line_starts.len()) - 1;
        let end = self.line_starts.get(index + 1).map_or(self.text.len(), |next| next - 1);
        self.line_starts[index]..end
    }

    /// What a string in quotes says, unless it has escapes.
    pub fn literal(&self, at: usize) -> Option<&str> {
        let word = self.word(at);
        let inside = |quote: char| word.strip_prefix(quote)?.strip_suffix(quote);
        inside('"').or_else(|| inside('\'')).filter(|text| !text.contains('\\'))
    }

    /// The calls of a function or method of this name whose first argument is text: the token of
    /// the name, and the text.
    pub fn calls_with_text(&self, name: &str) -> impl Iterator<Item = (usize, &str)> {
        let named = (0..self.tokens.len()).filter(move |at| self.word(*at) == name);
        let first = |at: usize| self.literal(at + 1 + usize::from(self.word(at + 1) == "("));
        named.filter_map(move |at| Some((at, first(at)?)))
    }

    /// The tokens directly within a bracket.
    fn children(&self, open: usize) -> impl Iterator<Item = usize> {
        let end = self.partner(open).unwrap_or(self.tokens.len());
        let next = |at: &usize| Some(self.partner(*at).unwrap_or(0).max(*at) + 1);
        std::iter::successors(Some(open + 1), next).take_while(move |at| *at < end)
    }

    /// The first token of each of the items that commas part within a bracket.
    pub fn items(&self, open: usize) -> impl Iterator<Item = usize> {
        let starts = move |at: &usize| *at == open + 1 || matches!(self.word(at - 1), "," | ";");
        self.children(open).filter(starts)
    }

    /// How many commas within a bracket come before a token.
    pub fn position_in(&self, open: usize, token: usize) -> usize {
        /// More than any call has, so that a bracket left open costs little.
        const LOOKED_AT: usize = 500;
        let earlier = self.children(open).take(LOOKED_AT).take_while(|at| *at < token);
        earlier.filter(|at| self.word(*at) == ",").count()
    }

    /// The tokens of the parameters of the function that starts here.
    pub fn parameters(&self, function: usize) -> impl Iterator<Item = usize> {
        let is_named = |at: &usize| self.is(*at, Kind::Name) || matches!(self.word(*at), "." | ":");
        let open = (function + 1..).find(|at| !is_named(at)).filter(|at| self.word(*at) == "(");
        let is_listed =
            |at: &usize| self.is(*at, Kind::Name) || matches!(self.word(*at), "," | "...");
        let listed = open.into_iter().flat_map(move |open| (open + 1..).take_while(is_listed));
        listed.filter(|at| self.word(*at) != ",")
    }

    /// The last token of the run of fields, calls and indices that starts with a name.
    fn chain_end(&self, start: usize) -> Option<usize> {
        let mut end = self.is(start, Kind::Name).then_some(start)?;
        loop {
            end = match self.word(end + 1) {
                "." | ":" if self.is(end + 2, Kind::Name) => end + 2,
                "(" | "[" | "{" => self.partner(end + 1)?,
                _ if self.is(end + 1, Kind::Text) => end + 1,
                _ => return Some(end),
            }
        }
    }

    /// The first token of the run of fields, calls and indices that ends here.
    pub fn chain_start(&self, mut at: usize) -> usize {
        loop {
            at = match (self.word(at), self.partner(at)) {
                (")" | "]" | "}", Some(open)) => before(open),
                _ if matches!(self.word(before(at)), "." | ":") => before(at - 1),
                _ => return at,
            }
        }
    }

    /// Whether a token joins two values into one.
    fn is_operator(&self, at: usize) -> bool {
        match self.word(at) {
            "and" | "or" => true,
            "," | ";" | ")" | "}" | "]" => false,
            _ => self.is(at, Kind::Sign),
        }
    }
}
