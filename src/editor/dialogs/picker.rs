//! The system's own file chooser.

use std::path::{Path, PathBuf};

/// Lets the user browse for a path. `None` means that they cancelled or that the system has no
/// chooser, so every dialog also takes a typed path.
pub trait FilePicker {
    /// An existing file.
    fn pick(&self, title: &str, start: &Path) -> Option<PathBuf>;
    /// A place to write.
    fn pick_new(&self, title: &str, start: &Path) -> Option<PathBuf>;
}

pub(in crate::editor) struct SystemPicker;

fn chooser(title: &str, start: &Path) -> rfd::FileDialog {
    let folder = start.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    rfd::FileDialog::new().set_title(title).set_directory(folder)
}

impl FilePicker for SystemPicker {
    fn pick(&self, title: &str, start: &Path) -> Option<PathBuf> {
        chooser(title, start).pick_file()
    }

    fn pick_new(&self, title: &str, start: &Path) -> Option<PathBuf> {
        let name = start.file_name().unwrap_or_default().to_string_lossy();
        chooser(title, start).set_file_name(name).save_file()
    }
}
