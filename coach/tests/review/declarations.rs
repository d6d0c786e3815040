//! The committed TypeScript declarations of a report match the Rust types. With `STACKFEUD_REGENERATE` set, the
//! test rewrites them.

use std::fs;

use stackfeud_coach::{Attempt, Fault, Move, Opener, Reason, Report, Scene, Spot, Stroke, Verdict};
use ts_rs::{Config, TS};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../static/js/types/review.d.ts");
const COMMAND: &str = "STACKFEUD_REGENERATE=1 cargo test -p stackfeud-coach declarations";

fn declaration<T: TS>() -> String {
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::new().with_large_int("number")))
}

#[test]
fn the_declarations_match_the_report() {
    let parts = [
        format!("// Generated from the Rust types by `{COMMAND}`.\n"),
        String::from("import type { Kind, Position, Spin } from \"./engine.js\";\n"),
        declaration::<Attempt>(),
        declaration::<Fault>(),
        declaration::<Move>(),
        declaration::<Opener>(),
        declaration::<Reason>(),
        declaration::<Report>(),
        declaration::<Scene>(),
        declaration::<Spot>(),
        declaration::<Stroke>(),
        declaration::<Verdict>(),
    ];
    let text = parts.join("\n");
    if std::env::var_os("STACKFEUD_REGENERATE").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    let committed = fs::read_to_string(FILE).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == text, "static/js/types/review.d.ts is stale: run `{COMMAND}` and commit the result");
}
