//! Scripts read as text, for the checks before play and for the editor's help.
//!
//! Invariant: nothing here runs Lua, and any text will do, however wrong or unfinished.

// Only the editor shows help and offers names.
#![cfg_attr(not(feature = "editor"), allow(dead_code))]

pub(crate) mod lexer;

use lexer::{Kind, Token};

/// One script. Its tokens are named by their indices, and one past either end reads as nothing.
pub(crate) struct Source {
    pub name: String,
    /// With no byte order mark, and `\n` for each line's end.
    pub text: String,
    /// Without the comments.
    pub tokens: Vec<Token>,
}

impl Source {
    pub fn new(name: &str, stored: &str) -> Source {
        let text = stored.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let tokens = lexer::tokens(&text).filter(|token| token.kind != Kind::Comment).collect();
        Source { name: name.into(), text, tokens }
    }

    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.start..token.end])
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
        named.filter_map(|at| {
            Some((at, self.literal(at + 1 + usize::from(self.word(at + 1) == "("))?))
        })
    }
}
