//! The committed WebAssembly modules and TypeScript declarations match the sources.
//! `scripts/build-wasm` runs these tests with `STACKFEUD_REGENERATE` set, which rewrites what they compare with.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use stackfeud_shared::protocol::{AllSettings, AllSettingsChange, ClientMessage, RoomListing, ServerMessage};
use ts_rs::{Config, TS, TypeVisitor};

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n")
}

fn assert_current(file: &str, expected: &str) {
    let path = root().join(file);
    if std::env::var_os("STACKFEUD_REGENERATE").is_some() {
        fs::write(&path, expected).unwrap();
    }
    assert!(read(&path) == expected, "{file} is stale: run scripts/build-wasm and commit the result");
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(&path) else { return vec![path] };
    let mut entries: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
        .into_iter()
        .filter(|path| path.is_dir() || path.extension() == Some("rs".as_ref()))
        .flat_map(files_under)
        .collect()
}

/// A crate's folder stands for its manifest and its `src`.
fn source_files(source: &str) -> Vec<PathBuf> {
    let path = root().join(source);
    assert!(path.exists(), "scripts/wasm-modules.txt names {source}, which does not exist");
    let manifest = path.join("Cargo.toml");
    if manifest.exists() {
        [vec![manifest], files_under(path.join("src"))].concat()
    } else {
        files_under(path)
    }
}

fn fingerprint(sources: &[&str]) -> u64 {
    let files = sources.iter().flat_map(|source| source_files(source));
    files
        .flat_map(|file| read(&file).into_bytes())
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

#[test]
fn each_module_was_built_from_these_sources() {
    // The script names the modules that it has just built, so that no other is marked as current.
    let built = std::env::var("STACKFEUD_MODULES").ok();
    let table = read(&root().join("scripts/wasm-modules.txt"));
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with(char::is_alphabetic)).collect();
    assert!(!rows.is_empty(), "scripts/wasm-modules.txt lists no module");
    for row in rows {
        let columns: Vec<_> = row.split_whitespace().collect();
        let [name, _package, _feature, _profile, sources @ ..] = columns.as_slice() else {
            panic!("a row of scripts/wasm-modules.txt is too short: {row}");
        };
        if built.as_ref().is_none_or(|built| built.split_whitespace().any(|module| module == *name)) {
            assert_current(
                &format!("static/pkg/{name}.fingerprint"),
                &format!("{:016x}\n", fingerprint(sources)),
            );
        }
    }
}

#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
            if self.0.insert(T::ident(&config), declaration).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}

#[test]
fn the_declarations_match_the_rust_types() {
    let mut declarations = Declarations::default();
    declarations.visit::<AllSettings>();
    declarations.visit::<AllSettingsChange>();
    declarations.visit::<ClientMessage>();
    declarations.visit::<ServerMessage>();
    declarations.visit::<RoomListing>();
    declarations.visit::<stackfeud_client::Frame>();
    declarations.visit::<stackfeud_client::Handling>();
    declarations.visit::<stackfeud_client::Placement>();
    declarations.visit::<stackfeud_client::Position>();
    declarations.visit::<stackfeud_client::Pressure>();
    declarations.visit::<stackfeud_client::ReplayTerms>();
    declarations.visit::<stackfeud_client::Summary>();
    declarations.visit::<stackfeud_shared::Relief>();
    let body: Vec<_> = declarations.0.into_values().collect();
    let text = format!("// Generated from the Rust types by scripts/build-wasm.\n\n{}", body.join("\n"));
    assert_current("static/js/types/engine.d.ts", &text);
}
