//! Unsaved work as plain data, to be kept apart from the scenario's own files.

use serde::{Deserialize, Serialize};

use super::{Document, Texts};
use crate::files::{Folder, Root};
use crate::problem::Problem;

#[derive(Serialize, Deserialize)]
pub(crate) struct Unsaved {
    pub title: String,
    /// False if the scenario is copied only for the sake of a game of it.
    pub is_modified: bool,
    root: Root,
    main: String,
    /// The files that have no folder, such as those of a saved game.
    held: Texts,
    /// What the stored files held, so that a later change by another program is still noticed.
    known: Texts,
    yaml: Texts,
    scripts: Texts,
}

impl Document {
    pub(crate) fn unsaved(&self) -> Result<Unsaved, Problem> {
        Ok(Unsaved {
            title: self.scenario().title.clone(),
            is_modified: self.is_modified(),
            root: match self.root() {
                Root::Disk(at) => {
                    Root::Disk(std::path::absolute(at).unwrap_or_else(|_| at.clone()))
                }
                Root::Pack(at) => {
                    Root::Pack(std::path::absolute(at).unwrap_or_else(|_| at.clone()))
                }
                root => root.clone(),
            },
            main: self.main_file().into(),
            held: self.stored.held.clone(),
            known: self.known.clone(),
            yaml: self.revised()?.source.all_texts(),
            scripts: self.draft.scripts.clone(),
        })
    }

    /// The document that [`Document::unsaved`] was taken from, with nothing to undo. If it had
    /// no changes, it is read from its files as they are now, as long as they still open.
    pub(crate) fn recover(work: Unsaved) -> Result<Document, Vec<Problem>> {
        let Unsaved { is_modified, root, main, held, known, yaml, scripts, .. } = work;
        let stored = Folder { root: root.clone(), held };
        if !is_modified && let Ok(document) = Document::read(stored.clone(), &main) {
            return Ok(document);
        }
        let mut document = Document::read(Folder { root, held: yaml }, &main)?;
        (document.stored, document.known) = (stored, known);
        document.draft.scripts = scripts;
        document.history.mark_unsaved();
        Ok(document)
    }
}
