//! What has happened in a game. Its text is put together only when it is read.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PhaseRun, UnitId, Value};

/// Text with `{}` where each argument goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Phrase {
    pub text: Rc<str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<Value>,
}

impl Phrase {
    pub fn new(text: &str, args: impl Into<Vec<Value>>) -> Phrase {
        Phrase { text: text.into(), args: args.into() }
    }

    /// This and then another, with each argument still in its own place.
    pub fn followed_by(&self, more: &Phrase) -> Phrase {
        let (mut text, mut args) = (self.text.to_string(), self.args.clone());
        let gaps = text.matches("{}").count();
        text += &" {}".repeat(args.len().saturating_sub(gaps));
        args.resize(gaps.max(args.len()), Value::Text("{}".into()));
        Phrase::new(&format!("{text} {}", more.text), [&args[..], &more.args].concat())
    }

    pub fn bytes(&self) -> usize {
        let args = self.args.iter().map(|arg| size_of::<Value>() + arg.bytes());
        self.text.len() + args.sum::<usize>()
    }

    /// The text with its gaps filled. A gap with no argument stays, and spare arguments follow.
    pub fn fill(&self, spell: impl Fn(&Value) -> String) -> String {
        let mut parts = self.text.splitn(self.args.len() + 1, "{}");
        let mut filled = String::from(parts.next().unwrap_or_default());
        for arg in &self.args {
            let after = parts.next();
            filled += if after.is_some() { "" } else { " " };
            filled += &spell(arg);
            filled += after.unwrap_or_default();
        }
        filled
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub turn: u32,
    pub phase: Option<PhaseRun>,
    pub what: Happening,
    /// Who may read it before the game is over, if not all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seen_by: Option<Audience>,
}

/// A bit for each of some sides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Audience(u16);

impl Audience {
    pub const ALL: Audience = Audience(u16::MAX);

    pub fn of(sides: impl IntoIterator<Item = usize>) -> Audience {
        Audience(sides.into_iter().fold(0, |all, side| all | 1 << side))
    }

    pub fn without(self, side: usize) -> Audience {
        Audience(self.0 & !(1 << side))
    }

    pub fn has(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Happening {
    Note(Phrase),
    Roll {
        label: Rc<str>,
        dice: Rc<str>,
        faces: Vec<u32>,
        /// With the modifiers.
        total: i64,
        #[serde(default)]
        working: Box<Working>,
    },
}

/// What went into a roll besides its dice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Working {
    pub modifiers: Vec<(Rc<str>, i32)>,
    pub details: Vec<Phrase>,
    /// What the total had to be, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs: Option<Rc<str>>,
    /// The script and line that rolled.
    pub source: Option<(Rc<str>, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Arc<MarkedCell>>,
}

/// Where on an aid a roll landed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MarkedCell {
    pub aid: String,
    /// What the roll depended on.
    pub assessment: serde_json::Map<String, serde_json::Value>,
    /// The names of the row and the columns.
    pub row: String,
    pub columns: Vec<String>,
    /// What the cell comes to, such as a loss.
    pub numbers: Vec<(String, f64)>,
}

impl MarkedCell {
    pub(super) fn bytes(&self) -> usize {
        size_of::<MarkedCell>() + serde_json::to_vec(self).map_or(0, |text| 4 * text.len())
    }
}

impl Happening {
    pub(super) fn phrases(&self) -> &[Phrase] {
        match self {
            Happening::Note(phrase) => std::slice::from_ref(phrase),
            Happening::Roll { working, .. } => &working.details,
        }
    }

    /// The units that its words name.
    pub(super) fn units(&self) -> impl Iterator<Item = UnitId> {
        let args = self.phrases().iter().flat_map(|phrase| &phrase.args);
        let items = args.flat_map(|arg| {
            if let Value::List(items) = arg { &items[..] } else { std::slice::from_ref(arg) }
        });
        items.filter_map(|item| if let Value::Unit(unit) = item { Some(*unit) } else { None })
    }

    pub(super) fn bytes(&self) -> usize {
        let words: usize = self.phrases().iter().map(Phrase::bytes).sum();
        let Happening::Roll { label, dice, faces, working, .. } = self else { return words };
        let modifiers: usize = working.modifiers.iter().map(|(name, _)| 32 + name.len()).sum();
        let fixed = size_of::<Working>() + size_of_val(&working.details[..]);
        let needs = working.needs.as_deref().map_or(0, str::len);
        words + modifiers + needs + fixed + label.len() + dice.len() + 4 * faces.len()
    }
}
