//! The order of the modules, as `docs/architecture.md` gives it.

use std::path::Path;

fn text_under(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("tests.rs") => String::new(),
        Err(_) => std::fs::read_to_string(path).unwrap_or_default(),
    }
}

#[test]
fn each_module_uses_only_those_above_it() {
    let page = include_str!("../../docs/architecture.md");
    let table = page.split("\n## ").find(|section| section.starts_with("Modules")).unwrap();
    let modules =
        Vec::from_iter(table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()));
    let declared = include_str!("../../src/lib.rs").lines();
    assert!(
        declared
            .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
            .eq(modules.iter().copied())
    );
    for (place, module) in modules.iter().enumerate() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
        let text = text_under(&path) + &text_under(&path.with_extension("rs"));
        let code =
            String::from_iter(text.lines().filter(|line| !line.trim_start().starts_with("//")));
        let below = modules[place + 1..].iter().map(|other| format!("crate::{other}"));
        let kept_apart =
            [("mlua", "script"), ("egui", "editor")].into_iter().filter(|it| it.1 != *module);
        for name in below.chain(kept_apart.map(|it| it.0.into())) {
            assert!(
                !code.contains(&format!("{name}::")) && !code.contains(&format!("{name};")),
                "{module} uses {name}"
            );
        }
    }
}
