//! Replay files. Those in `v1/` were recorded by a server of release 0.1.0, and every later release must
//! verify them as they are: when one fails, mend the engine, never the file.

mod goals;
mod reading;
mod verifying;
mod version_2;

use std::fs;

use stackfeud_shared::Mode;
use stackfeud_shared::replay::Replay;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replay/v1");

fn text(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}.json")).unwrap()
}

fn fixture(name: &str) -> Replay {
    Replay::read(text(name).as_bytes()).unwrap()
}

#[test]
fn every_recorded_game_still_verifies() {
    let mut modes = vec![Mode::Practice];
    for entry in fs::read_dir(FOLDER).unwrap() {
        let path = entry.unwrap().path();
        let replay = Replay::read(&fs::read(&path).unwrap()).unwrap();
        assert_eq!(replay.verify(), Ok(()), "{}", path.display());
        modes.push(replay.mode);
    }
    assert!(Mode::ALL.iter().all(|mode| modes.contains(mode)), "every mode but practice needs a recording");
}

#[test]
fn two_minutes_of_play_take_under_ten_kilobytes_before_compression() {
    assert_eq!(fixture("ultra").players[0].ms, 120_000);
    assert!(fixture("ultra").encode().len() < 10_000);
}
