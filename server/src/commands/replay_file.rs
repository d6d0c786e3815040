//! What the commands that take a replay file have in common.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow};
use stackfeud_shared::replay::{MAX_BYTES, Recording};

/// Reads a file, or standard input for `-`, and checks that it gives the result that it claims.
pub(super) fn open(path: &Path) -> anyhow::Result<Recording> {
    let name = path.display();
    let bytes = read(path).with_context(|| format!("cannot read {name}"))?;
    let recording =
        Recording::read(&bytes).map_err(|error| anyhow!("{name}: {}", printable(&error.to_string())))?;
    recording.verify().with_context(|| format!("{name} does not hold"))?;
    Ok(recording)
}

/// Stops one byte past the limit, which is enough to be refused.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A reader that stops early, such as `head`, is no failure.
pub(super) fn print(text: &str) -> anyhow::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Text from the file, with nothing in it that could steer a terminal or reorder the line.
pub(super) fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        "\u{fffd}",
    )
}
