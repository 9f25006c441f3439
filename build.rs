//! Rebuilds when an embedded script, map or scenario changes, which `include_dir` doesn't track, and
//! gives the engine a fingerprint, by which `merge` tells that shards were played by the same code.

use std::path::Path;

/// The modules that have a say in how a game goes or is counted.
const ENGINE: [&str; 9] =
    ["ai", "board", "catalog", "game", "hex", "playtest", "scenario", "script", "state"];

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=maps");
    println!("cargo::rerun-if-changed=scenarios");
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for module in ENGINE {
        println!("cargo::rerun-if-changed=src/{module}");
        hash = digest(&Path::new("src").join(module), hash);
    }
    println!("cargo::rustc-env=SANDTABLE_FINGERPRINT={hash:016x}");
}

/// Adds the source at a path to an FNV-1a hash, the same whatever its lines end in.
fn digest(path: &Path, hash: u64) -> u64 {
    if let Ok(entries) = path.read_dir() {
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.sort();
        return paths.iter().fold(hash, |hash, path| digest(path, hash));
    }
    let is_source = path.extension().is_some_and(|it| it == "rs" || it == "lua");
    let bytes = std::fs::read(path).ok().filter(|_| is_source).unwrap_or_default();
    let bytes = bytes.into_iter().filter(|byte| *byte != b'\r');
    bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}
