//! `sandtable import`.

use std::path::PathBuf;

use serde_json::json;

use super::output::{Failure, Result, note, print};
use super::{check, input, words};
use crate::exchange::{Choices, Incoming, Preview};
use crate::files::{Folder, MAIN_FILE, Root, shipped_scenarios};
use crate::problem::Problem;
use crate::words::some_of;

#[derive(clap::Args)]
pub struct Args {
    /// A roster (.csv, .tsv, .xlsx, .ods) or a Tiled map (.tmx, .tmj)
    file: PathBuf,
    /// A scenario, or the folder to make a new one in
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// What a heading, a side, a kind or a tile stands for. With no TO, a column is left out
    #[arg(long = "mapping", value_name = "FROM=TO", value_parser = pair)]
    names: Vec<(String, String)>,
    /// Take only this worksheet or tile layer
    #[arg(long, visible_alias = "layer", value_name = "NAME")]
    sheet: Option<String>,
    /// Add a roster's unknown columns, kinds and sides to the scenario, as a new one always does
    #[arg(long)]
    declare: bool,
    /// Remove the units that the roster lacks
    #[arg(long)]
    remove_missing: bool,
    /// Move units to the roster's hexes, or off hexes that the map lacks
    #[arg(long)]
    move_units: bool,
    /// The shipped rule set of a new scenario [default: blue-and-gray]
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

fn pair(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (from, to) = text.rsplit_once('=').ok_or("write it like Combat=strength")?;
    Ok((from.trim().into(), to.trim().into()))
}

pub fn run(args: Args, json: bool) -> Result {
    let Args { file, into, names, sheet, declare, remove_missing, move_units, rules, dry_run } =
        args;
    let (incoming, shown) = (Incoming::read(&file)?, into.display());
    let is_new = !into.is_file() && !into.join(MAIN_FILE).exists();
    if !into.exists() && shipped_scenarios().iter().any(|name| into.as_os_str() == *name) {
        let mend = format!("Copy it first: sandtable new DIR --from {shown}");
        return Err(Failure::new(format!(
            "{shown} is a shipped scenario, which cannot be changed. {mend}"
        )));
    }
    let names = names.into_iter().collect();
    let choices =
        Choices { names, part: sheet, declare: declare || is_new, remove_missing, move_units };
    let (mut document, folder) = match is_new {
        true => {
            let made = incoming.new_scenario(&crate::kit::title(&into), rules.as_deref(), &choices);
            (
                made.map_err(|problems| Failure::of(&problems, &Folder::default()))?,
                Folder::default(),
            )
        }
        false => input::scenario(&into)?,
    };
    if let Root::Pack(_) = document.root() {
        let mend = format!("Unpack it first: sandtable new DIR --from {}", words::argument(&into));
        return Err(Failure::new(format!("{shown} is a pack, which cannot be changed. {mend}")));
    } else if rules.is_some_and(|rules| rules != document.scenario().rules) {
        return Err(Failure::new(format!("{shown} has other rules already. Leave out --rules.")));
    }
    let preview = incoming.preview(&document, &choices);
    // The imported file is named as it was given, and not as one of the scenario's.
    let (given, bare) = (file.display().to_string(), Folder::default());
    let home = |problem: &Problem| if problem.file == given { &bare } else { &folder };
    if preview.problems.is_empty() && !dry_run {
        preview.apply(&mut document);
        if is_new {
            document.save_as(&into).and_then(|()| crate::kit::write(&document, &into))?;
        } else {
            document.save()?;
        }
    }
    if json {
        let Preview { matches, added, changed, missing, notes, problems, .. } = &preview;
        let problems: Vec<_> = problems.iter().map(|it| check::to_json(it, home(it))).collect();
        print(
            json!({ "matches": matches, "new": added, "changed": changed, "missing": missing, "notes": notes, "problems": problems }),
        )?;
    } else if preview.problems.is_empty() {
        print(told(&preview).join("\n"))?;
    }
    if !preview.problems.is_empty() {
        let mut each: Vec<String> = preview.problems.iter().map(|it| it.render(home(it))).collect();
        each.push(
            "Nothing was changed. See sandtable import --help for --mapping and the like.".into(),
        );
        return Err(Failure(each.join("\n\n")));
    }
    note(if dry_run { "Nothing was changed.".into() } else { format!("Imported into {shown}.") });
    Ok(())
}

fn told(preview: &Preview) -> Vec<String> {
    let rows = preview
        .matches
        .iter()
        .filter(|it| it.to.as_ref().is_some_and(|to| *to != it.from || it.is_new));
    let rows = rows.map(|it| {
        let (to, mark) =
            (it.to.as_deref().unwrap_or_default(), if it.is_new { " (new)" } else { "" });
        vec![format!("{:?}", it.sort).to_lowercase(), it.from.clone(), format!("→ {to}{mark}")]
    });
    let mut lines = vec![preview.summary.clone()];
    lines.extend(words::table(&rows.collect::<Vec<_>>()));
    lines.extend((!preview.added.is_empty()).then(|| format!("New: {}", some_of(&preview.added))));
    lines.extend(
        preview
            .changed
            .iter()
            .map(|(id, changes)| format!("Changed: {id}: {}", changes.join(", "))),
    );
    lines.extend(
        (!preview.missing.is_empty()).then(|| format!("Missing: {}", preview.missing.join(", "))),
    );
    lines.extend(preview.notes.iter().cloned());
    lines
}
