//! `config/` and `assets/` are built into the binary, so a change to either must rebuild it.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=config");
    println!("cargo::rerun-if-changed=assets");
    // A build with no window holds no assets, and `check` still needs their names.
    let mut names = Vec::new();
    list(Path::new("assets"), "", &mut names)?;
    names.sort();
    println!("cargo::rustc-env=BUILT_IN_ASSETS={}", names.join(":"));
    Ok(())
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{name}/"), names)?;
        } else {
            names.push(name);
        }
    }
    Ok(())
}
