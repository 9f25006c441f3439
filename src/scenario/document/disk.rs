//! What other programs have done to an open scenario's files.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Document, Theirs, store};
use crate::files::Root;
use crate::problem::Problem;

impl Document {
    /// Takes up the scripts that another program has changed, unless they are edited here too.
    /// Gives the changed files that remain, which only reading the scenario again can take up.
    pub(crate) fn look_at_disk(&mut self) -> Vec<String> {
        let yaml = self.original.source.all_files().into_iter().map(|file| &file.name);
        let yaml: Vec<&String> = yaml.chain(self.map_copy.iter().map(|copy| &copy.file)).collect();
        let mut names: BTreeSet<String> = self.known.keys().cloned().collect();
        names.extend(store::scripts(&self.draft.scenario, &self.stored).into_keys());
        let mut changed = Vec::new();
        for name in names {
            let stored = self.stored.read(&name).ok();
            if stored.as_ref() == self.known.get(&name) {
                continue;
            }
            let edited = self.draft.scripts.get(&name);
            if yaml.contains(&&name) || edited.is_some_and(|text| Some(text) != stored.as_ref()) {
                changed.push(name);
                continue;
            }
            match stored {
                Some(text) => self.known.insert(name, text),
                None => self.known.remove(&name),
            };
            self.history.revise(&[]);
        }
        changed
    }

    /// [`Document::save`], over whatever another program has written.
    pub(crate) fn overwrite(&mut self) -> Result<(), Problem> {
        self.save_over(Theirs::Replaced)
    }

    /// The folders that hold the files read so far.
    pub(crate) fn folders_on_disk(&self) -> BTreeSet<PathBuf> {
        let Root::Disk(root) = self.root() else { return BTreeSet::new() };
        self.known.keys().filter_map(|name| Some(root.join(name).parent()?.into())).collect()
    }
}
