//! `stackfeud verify`: runs a replay again, with no server, and prints its result.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::Args;
use stackfeud_shared::replay::{MAX_BYTES, Replay};

#[derive(Args)]
pub(super) struct Verify {
    /// The replay file, or - for standard input
    file: PathBuf,
}

impl Verify {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let name = self.file.display();
        let bytes = read(&self.file).with_context(|| format!("cannot read {name}"))?;
        let replay =
            Replay::read(&bytes).map_err(|error| anyhow!("{name}: {}", printable(&error.to_string())))?;
        replay.verify().with_context(|| format!("{name} does not hold"))?;
        match io::stdout().write_all(report(&replay).as_bytes()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }
}

/// Stops one byte past the limit, which is enough to be refused.
fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn report(replay: &Replay) -> String {
    let mut report = match replay.rounds.len() {
        1 => format!("The replay holds: {}.\n", replay.mode),
        rounds => format!("The replay holds: {}, {rounds} rounds.\n", replay.mode),
    };
    if !replay.follows_its_mode() {
        report += &format!("Note: it was played under other rules than this release's {}.\n", replay.mode);
    }
    report += "\nplace      score  lines        time  name\n";
    let mut players: Vec<_> = replay.players.iter().collect();
    players.sort_by_key(|player| player.place);
    for player in players {
        let time = format!("{}:{:02}.{:03}", player.ms / 60_000, player.ms / 1000 % 60, player.ms % 1000);
        let name = if player.name.is_empty() { "(deleted player)".into() } else { printable(&player.name) };
        let label = if player.bot { " (bot)" } else { "" };
        report += &format!(
            "{:>5} {:>10} {:>6} {time:>11}  {name}{label}\n",
            player.place, player.score, player.lines
        );
    }
    report
}

/// Text from the file, with nothing in it that could steer a terminal or reorder the line.
fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
        "\u{fffd}",
    )
}
