//! A release build embeds `static/`, so a file added there must cause a rebuild. Debug builds read it from disk.

fn main() {
    let release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if release { "../static" } else { "build.rs" });
}
