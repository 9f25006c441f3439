//! The names of a scenario's files, which mean the same on every system.

use std::path::{Component, Path};

use super::SHIPPED;

/// A title as a name for a file or an id: "Mill Creek" gives `mill-creek`.
pub(crate) fn slug(title: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

/// The end of a file's name in lower case, without its dot. It is empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The part of a file's name up to and including its last `/`.
pub(crate) fn folder_of(name: &str) -> &str {
    &name[..name.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The name of what is called `name` in the folder `within`, with no needless `.` or `..`.
pub(crate) fn join(within: &str, name: &str) -> String {
    let is_rooted = name.starts_with(['/', '<']) || name.get(1..2) == Some(":");
    if within.is_empty() && !name.starts_with('.') || is_rooted {
        return name.into();
    }
    let mut parts = Vec::from_iter(within.starts_with('/').then_some(""));
    for part in within.split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| !matches!(*last, ".." | "")) => {
                parts.truncate(parts.len() - 1)
            }

            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a file's name points outside the scenario's folder, on any system.
pub(crate) fn leaves_folder(name: &str) -> bool {
    let inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    name.get(1..2) == Some(":") || !Path::new(&name.replace('\\', "/")).components().all(inside)
}

/// What the folder `within` calls a file: the reverse of [`join`], where names alone can tell it.
pub(crate) fn relative(within: &str, name: &str) -> Option<String> {
    match name.strip_prefix(within) {
        Some(inside) => Some(inside.into()),
        None if name.starts_with(SHIPPED) => Some(name.into()),
        None if within.starts_with(SHIPPED) => None,
        None => {
            let path = pathdiff::diff_paths(name, within)?;
            Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        }
    }
}

/// The files that the name of a rule set or mod may mean, the likelier first.
pub(crate) fn script_files(name: &str) -> [String; 2] {
    let path = name.trim_start_matches("./").trim_end_matches('/');
    [format!("{path}/init.lua"), format!("{}.lua", path.strip_suffix(".lua").unwrap_or(path))]
}

/// The files that the name of a map may mean. A designer's own come first, so that no later
/// shipped name can take their place.
pub(crate) fn map_files(name: &str) -> [String; 3] {
    [name.into(), format!("{name}.yaml"), format!("{SHIPPED}maps/{name}.yaml")]
}

/// The file that `require(name)` means in `file`, unless the name would lead out of its folder.
pub(crate) fn required_file(file: &str, name: &str) -> Option<String> {
    let parts: Vec<&str> = name.strip_suffix(".lua").unwrap_or(name).split(['.', '/']).collect();
    let folder = if matches!(parts[..], ["std", _]) { SHIPPED } else { folder_of(file) };
    let is_sound = parts.iter().all(|part| !part.is_empty() && !part.contains(['\\', ':']));
    is_sound.then(|| format!("{folder}{}.lua", parts.join("/")))
}
