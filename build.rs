//! `config/` and `assets/` are built into the binary, so a change to either must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=config");
    if std::env::var_os("CARGO_FEATURE_GAME").is_some() {
        println!("cargo::rerun-if-changed=assets");
    }
}
