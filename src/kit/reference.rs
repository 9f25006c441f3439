//! The Lua API's reference, made from its LuaCATS declarations.

use super::TYPES;
use crate::files::{Folder, SHIPPED};
use crate::script::source::{Entry, Sort, Source};

const HEAD: &str = "# Lua reference

Every function, field and type that scripts and rule tests can use. [The Lua API](lua-api.md) explains
them. `sandtable reference` prints this page from the LuaCATS declarations in `scripts/types` and
`scripts/std`, so change those and not the page.
";

fn source(name: &str) -> Source {
    Source::new(name, &Folder::default().read(name).expect("it is embedded"))
}

/// The whole API as a page of Markdown.
pub fn reference() -> String {
    let mut page = String::from(HEAD);
    for name in TYPES {
        add_declarations(&mut page, &source(&format!("{SHIPPED}{name}")));
    }
    page += "\n## The standard rules\n\nEvery rule set has these, and may wrap them.\n\n";
    for name in Folder::default().scripts_in(&format!("{SHIPPED}std")) {
        let source = source(&name);
        let is_rule = |it: &&Entry| it.owner == "Rules" && it.sort == Sort::Function;
        source.outline.entries.iter().filter(is_rule).for_each(|it| page += &item(it));
    }
    page
}

fn item(entry: &Entry) -> String {
    let told = entry.params.iter().filter(|param| !param.help.is_empty());
    let told: String = told.map(|param| format!(" `{}`: {}", param.name, param.help)).collect();
    let line = format!("- `{}` {}{told}", entry.signature(), entry.help.replace('\n', " "));
    line.trim_end().to_owned() + "\n"
}

/// Each section of a file, with its functions, and then its types with their members.
fn add_declarations(page: &mut String, source: &Source) {
    let (entries, lines) = (&source.outline.entries, Vec::from_iter(source.text.lines()));
    let heading = |(line, number): (&&str, u32)| {
        Some((line.strip_prefix("-- ")?.split_once(" ---")?.0.to_owned(), number))
    };
    let sections: Vec<(String, u32)> = lines.iter().zip(1..).filter_map(heading).collect();
    for (place, (title, first)) in sections.iter().enumerate() {
        let end = sections.get(place + 1).map_or(u32::MAX, |next| next.1);
        let within = || entries.iter().filter(|entry| (*first..end).contains(&entry.line));
        *page += &format!("\n## {title}\n");
        let free = within().filter(|it| it.sort == Sort::Function && it.owner.is_empty());
        add_list(page, free.map(item));
        let is_plain = |it: &&Entry| {
            let next = lines.get(it.line as usize).copied().unwrap_or_default();
            lines[it.line as usize - 1].contains("@alias") && !next.starts_with("---|")
        };
        let types = || within().filter(|entry| entry.sort == Sort::Type);
        add_list(page, types().filter(is_plain).map(item));
        for class in types().filter(|it| !is_plain(it)) {
            *page += &format!("\n### {}\n", class.name);
            let parent =
                (!class.ty.is_empty()).then(|| format!("It has all that `{}` has. ", class.ty));
            let help = parent.unwrap_or_default() + &class.help.replace('\n', " ");
            add_list(page, (!help.is_empty()).then(|| help.trim_end().to_owned() + "\n"));
            let choices =
                lines[class.line as usize..].iter().map_while(|it| it.strip_prefix("---| "));
            let choices = choices.filter_map(|choice| choice.split_once(" # "));
            let choices = choices.map(|(value, help)| format!("- `{value}` {help}\n"));
            add_list(
                page,
                choices.chain(entries.iter().filter(|it| it.owner == class.name).map(item)),
            );
        }
    }
}

fn add_list(page: &mut String, items: impl IntoIterator<Item = String>) {
    let list: String = items.into_iter().collect();
    if !list.is_empty() {
        *page += &format!("\n{list}");
    }
}
