//! What mods and rule sets say of themselves, and where two of them disagree.

use std::rc::Rc;

use mlua::{Error, Lua, Result, Table};
use semver::{Version, VersionReq};

use super::convert::{check_keys, list_at, needed};
use super::load::{Rules, Scripts};
use super::shortcut::caller;
use crate::problem::{Problem, did_you_mean};

/// The name by which a script requires the program itself.
const PROGRAM: &str = "sandtable";

/// One call of `rules:about`.
pub(super) struct About {
    name: String,
    version: Version,
    requires: Vec<String>,
    /// The place in the order of loading of the rule set, mod or script that made it.
    entry: usize,
}

/// One value that a patch has set.
pub(super) struct Patched {
    /// Such as `terrain.forest.cost`.
    path: String,
    value: String,
    place: (Rc<str>, u32),
    entry: usize,
}

/// A version, whose last figures may be left out.
fn version(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|rest| format!("{text}{rest}").parse().ok())
}

impl Scripts {
    /// `rules:about`. It fails unless all that is required has been loaded.
    pub fn note_about(&self, lua: &Lua, about: &Table) -> Result<()> {
        check_keys(lua, about, "rules:about", &["name", "version", "requires"])?;
        let (name, text): (String, String) = (needed(about, "name")?, needed(about, "version")?);
        let version = version(&text).ok_or_else(|| {
            Error::runtime(format!("\"{text}\" is no version. Write it like \"1.2.0\"."))
        })?;
        let requires = match about.get::<Option<mlua::LuaString>>("requires") {
            Ok(one) => Vec::from_iter(one.map(|it| it.to_string_lossy())),
            Err(_) => list_at(about, "requires")?,
        };
        let requires = requires.iter().map(|it| self.required(&name, it).map_err(Error::runtime));
        let requires = requires.collect::<Result<_>>()?;
        let mut known = self.abouts.borrow_mut();
        if name == PROGRAM || known.iter().any(|other| other.name == name) {
            return Err(Error::runtime(format!(
                "something called \"{name}\" is loaded already. List it once, or give this another name."
            )));
        }
        known.push(About { name, version, requires, entry: self.entry.get() });
        Ok(())
    }

    /// The name in a requirement such as `weather >=1.2`, if that is met.
    fn required(&self, by: &str, requirement: &str) -> std::result::Result<String, String> {
        let text = requirement.trim();
        let (name, range) =
            text.find([' ', '<', '>', '=', '^', '~']).map_or((text, "*"), |at| text.split_at(at));
        let meant =
            || did_you_mean(name, &Vec::from_iter(self.abouts.borrow().iter().map(|it| &*it.name)));
        let range: VersionReq = range.parse().map_err(|_| {
            format!("\"{requirement}\" is no requirement. Write \"weather\", or \"weather >=1.2\".")
        })?;
        let loaded =
            self.abouts.borrow().iter().find(|it| it.name == name).map(|it| it.version.clone());
        match if name == PROGRAM { version(env!("CARGO_PKG_VERSION")) } else { loaded } {
            Some(found) if range.matches(&found) => Ok(name.into()),
            Some(found) => Err(format!(
                "{by} requires {name} {range}, and this is version {found}. Use a version that fits."
            )),
            None => {
                let mend =
                    format!("Name {name} under rules, or earlier under mods, or take {by} out.");
                Err(format!(
                    "{by} requires {name}, which is not loaded before it. {}",
                    meant().unwrap_or(mend)
                ))
            }
        }
    }

    pub fn note_patched(&self, lua: &Lua, path: String, value: String) {
        let patched = |place| Patched { path, value, place, entry: self.entry.get() };
        self.patched.borrow_mut().extend(caller(lua).map(patched));
    }
}

impl Rules {
    /// A warning for each value that a mod patches after another has, unless it requires that one.
    pub fn clashes(&self, mods: &[String]) -> Vec<Problem> {
        const MOST: usize = 50;
        // The standard scripts and the rule set come first.
        let name = |patched: &Patched| mods.get(patched.entry.checked_sub(2)?);
        let (all, abouts) =
            (self.sandbox.scripts.patched.borrow(), self.sandbox.scripts.abouts.borrow());
        let builds_on = |later: usize, earlier: usize| {
            let mut required =
                abouts.iter().filter(|it| it.entry == later).flat_map(|it| &it.requires);
            required.any(|name| abouts.iter().any(|it| it.name == *name && it.entry == earlier))
        };
        let mut by_path = indexmap::IndexMap::<&str, Vec<&Patched>>::new();
        all.iter().for_each(|patched| by_path.entry(&patched.path).or_default().push(patched));
        let mut warnings = Vec::new();
        for (path, patches) in &by_path {
            let by_mods = || patches.iter().filter_map(|it| Some((name(it)?, *it)));
            let Some((winner, last)) = by_mods().next_back() else { continue };
            let is_rival =
                |it: &Patched| it.entry != last.entry && !builds_on(last.entry, it.entry);
            let Some((loser, lost)) = by_mods().rfind(|(_, it)| is_rival(it)) else { continue };
            let mut cause = format!(
                "the mods {loser} and {winner} both patch {path}, and {winner} wins: it sets {} after \
                 {}:{} has set {}",
                last.value, lost.place.0, lost.place.1, lost.value
            );
            if let Some(own) = patches.last().filter(|it| it.entry > last.entry) {
                cause += &format!(", though the scenario's script then sets {}", own.value);
            }
            let help = "The later one under mods wins. Reorder them, or have it require the other.";
            let warning = Problem::warning(&*last.place.0, cause).at_line(last.place.1);
            warnings.push(warning.with_help(help));
        }
        warnings.truncate(MOST);
        warnings
    }
}
