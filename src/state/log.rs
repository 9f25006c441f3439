//! What has happened in a game. Its text is put together only when it is read.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{PhaseRun, Value};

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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Happening {
    Note(Phrase),
    Roll { label: Rc<str>, dice: Rc<str>, faces: Vec<u32>, total: i64 },
}

impl Happening {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Happening::Note(phrase) => {
                let args = phrase.args.iter().map(|arg| size_of::<Value>() + arg.bytes());
                phrase.text.len() + args.sum::<usize>()
            }
            Happening::Roll { label, dice, faces, .. } => {
                label.len() + dice.len() + 4 * faces.len()
            }
        }
    }
}
