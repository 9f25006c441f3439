//! What the editor remembers between runs: its look, and the files last opened.
//!
//! Invariant: none of it is work, so a file that can't be read or written is no error.

use std::path::{Path, PathBuf};

use egui::{Context, ThemePreference};
use serde::{Deserialize, Serialize};

use super::theme;
use crate::files::{Root, read_text, write_atomically};
use crate::scenario::Document;

const FILE: &str = "preferences.json";
const MOST_RECENT: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Recent {
    pub title: String,
    /// The scenario's main file.
    pub path: PathBuf,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Preferences {
    pub theme: Theme,
    pub color_blind: bool,
    /// Whether the balance meter is switched off.
    pub hides_meter: bool,
    /// The latest first.
    pub recent: Vec<Recent>,
    /// Where they are kept, if anywhere.
    #[serde(skip)]
    home: Option<PathBuf>,
}

impl Recent {
    /// Its folder, as people would write it.
    pub fn place(&self) -> String {
        let is_usual = self.path.ends_with("scenario.yaml");
        let path = self.path.parent().filter(|_| is_usual).unwrap_or(&self.path);
        let inside = std::env::home_dir().and_then(|home| path.strip_prefix(home).ok());
        inside.map_or(path.into(), |rest| Path::new("~").join(rest)).display().to_string()
    }
}

impl Preferences {
    pub fn load(home: &Path) -> Preferences {
        let stored = read_text(&home.join(FILE)).ok();
        let stored = stored.and_then(|text| serde_json::from_str(&text).ok());
        Preferences { home: Some(home.into()), ..stored.unwrap_or_default() }
    }

    /// Changes them and stores them, on top of what any other window has stored.
    pub fn change(&mut self, change: impl FnOnce(&mut Preferences)) {
        if let Some(home) = &self.home {
            self.recent = Preferences::load(home).recent;
        }
        change(self);
        if let (Some(home), Ok(text)) = (&self.home, serde_json::to_vec_pretty(self)) {
            let _ = std::fs::create_dir_all(home);
            let _ = write_atomically(&home.join(FILE), &text);
        }
    }

    /// Puts a scenario at the top of the recent ones, if it is on disk.
    pub fn note(&mut self, document: &Document) {
        let Root::Disk(folder) = document.root() else { return };
        let Ok(path) = std::path::absolute(folder.join(document.main_file())) else { return };
        let latest = Recent { title: document.scenario().title.clone(), path };
        self.change(|preferences| {
            preferences.recent.retain(|recent| recent.path != latest.path);
            preferences.recent.insert(0, latest);
            preferences.recent.truncate(MOST_RECENT);
        });
    }

    pub fn apply(&self, ctx: &Context) {
        theme::set_color_blind(ctx, self.color_blind);
        ctx.set_theme(match self.theme {
            Theme::System => ThemePreference::System,
            Theme::Light => ThemePreference::Light,
            Theme::Dark => ThemePreference::Dark,
        });
    }
}
