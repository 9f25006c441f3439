//! Rebuilds when an embedded script, map or scenario changes, which `include_dir` doesn't track.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=maps");
    println!("cargo::rerun-if-changed=scenarios");
}
