//! What is read, and what is refused with which error.

use serde_json::{Value, json};
use stackfeud_shared::replay::{MAX_BYTES, ReadError, Replay};

use crate::{fixture, text};

fn read_changed(name: &str, pointer: &str, value: Value) -> Result<Replay, ReadError> {
    let mut file: Value = serde_json::from_str(&text(name)).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    Replay::read(file.to_string().as_bytes())
}

#[test]
fn a_file_reads_the_same_after_any_editor() {
    let mut replay = fixture("versus");
    replay.players[0].name = "김민준 🎲".into();
    let compact = replay.encode();
    let mut sorted_with_a_new_field = json!(replay);
    sorted_with_a_new_field["comment"] = "a fine game".into();
    let indented = serde_json::to_string_pretty(&sorted_with_a_new_field).unwrap().replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for (form, bytes) in [
        ("indented", indented.clone().into_bytes()),
        ("byte-order mark", format!("\u{feff}{compact}\n").into_bytes()),
        ("padded", format!("\n{compact}\r\n\u{1a}\0").into_bytes()),
        ("escaped", compact.replace('김', "\\uae40").into_bytes()),
        ("UTF-16 LE", utf16(&format!("\u{feff}{indented}"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&format!("\u{feff}{compact}"), u16::to_be_bytes)),
        ("UTF-16 LE, unmarked", utf16(&compact, u16::to_le_bytes)),
        ("UTF-16 BE, unmarked", utf16(&compact, u16::to_be_bytes)),
    ] {
        assert_eq!(Replay::read(&bytes).as_ref(), Ok(&replay), "{form}");
    }
}

#[test]
fn a_name_in_a_legacy_encoding_is_marked_and_the_game_still_verifies() {
    let mut replay = fixture("sprint");
    replay.players[0].name = "Zoë".into();
    let latin1: Vec<u8> = replay.encode().chars().map(|c| c as u8).collect();
    let read = Replay::read(&latin1).unwrap();
    assert_eq!((read.players[0].name.as_str(), read.verify()), ("Zo\u{fffd}", Ok(())));
}

#[test]
fn a_file_cut_anywhere_is_called_cut_off() {
    let mut replay = fixture("dig");
    replay.players[0].name = "さくら".into();
    let file = replay.encode().into_bytes();
    for length in r#"{"format":""#.len()..file.len() {
        assert_eq!(Replay::read(&file[..length]), Err(ReadError::CutOff), "{length} bytes");
    }
}

#[test]
fn other_files_are_called_no_replay() {
    for file in [
        &b""[..],
        b"[1, 2",
        b"<!doctype html>",
        b"\x89PNG\r\n\x1a\n\0\0",
        br#"{"code":"no_such_replay"}"#,
        br#"{"format":"chess","version":7}"#,
        br#"A replay has the format "stackfeud-replay"."#,
    ] {
        assert_eq!(Replay::read(file), Err(ReadError::NotAReplay), "{}", String::from_utf8_lossy(file));
    }
}

#[test]
fn a_newer_version_is_called_so_whatever_its_shape() {
    let file = br#"{"games":[],"version":2,"format":"stackfeud-replay"}"#;
    assert_eq!(Replay::read(file), Err(ReadError::Newer(2)));
}

#[test]
fn damage_is_described() {
    for (pointer, value, words) in [
        ("/rounds/0/boards/0/log", json!("12l?"), "character 4"),
        ("/rounds/0/pieces", json!("TIX"), "IOTJLSZ"),
        ("/rules/previews", json!(500), "previews"),
        ("/players/0", json!({"name": "Ada"}), "missing field"),
    ] {
        let error = read_changed("sprint", pointer, value).unwrap_err();
        assert!(matches!(&error, ReadError::Damaged(detail) if detail.contains(words)), "{error}");
    }
}

#[test]
fn a_huge_value_in_any_place_gives_a_short_error() {
    fn places(value: &Value, at: String) -> Vec<String> {
        let inner = match value {
            Value::Object(fields) => {
                fields.iter().flat_map(|(key, inner)| places(inner, format!("{at}/{key}"))).collect()
            }
            Value::Array(items) => {
                items.first().map(|first| places(first, format!("{at}/0"))).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        [vec![at], inner].concat()
    }
    let huge = json!("가".repeat(5000));
    for pointer in places(&json!(fixture("versus")), String::new()) {
        if let Err(error) = read_changed("versus", &pointer, huge.clone()) {
            assert!(error.to_string().len() < 400, "{pointer}");
        }
    }
    let error = read_changed("versus", "/mode", huge).unwrap_err().to_string();
    assert!(
        error.contains("가…가") && error.contains("marathon") && error.contains("line 1 column"),
        "{error}"
    );
}

#[test]
fn text_around_a_replay_is_pointed_out() {
    let error = Replay::read(format!("```json\n{}\n```", text("sprint")).as_bytes()).unwrap_err();
    assert!(matches!(&error, ReadError::Damaged(detail) if detail.contains("line 1 column 1")), "{error}");
}

#[test]
fn a_file_past_a_limit_is_refused_without_being_run() {
    assert_eq!(Replay::read(&vec![b' '; MAX_BYTES + 1]), Err(ReadError::TooLarge));
    let round = json!(fixture("crowd").rounds[0]);
    let mut longest = round.clone();
    longest["boards"].as_array_mut().unwrap().iter_mut().for_each(|board| board["ticks"] = 648_000.into());
    for (pointer, value, limit) in [
        ("/rounds/0/boards/0/ticks", json!(648_001), "the ticks of a board"),
        ("/rounds", json!(vec![longest; 99]), "the ticks of all boards"),
        ("/rounds", json!(vec![round; 100]), "the number of rounds"),
        ("/rounds", json!([]), "the number of rounds"),
        ("/players", json!([]), "the number of players"),
        ("/rounds/0/boards", json!([]), "the boards of a round"),
        ("/rounds/0/boards/0/log", json!("l".repeat((1 << 20) + 1)), "the bytes of a log"),
        ("/rounds/0/boards/1/garbage/0/from", json!(99), "a sender's seat"),
        ("/rounds/0/boards/1/garbage/0/hole", json!(10), "a hole's column"),
    ] {
        let error = read_changed("crowd", pointer, value).unwrap_err();
        assert!(matches!(error, ReadError::PastLimit { what, .. } if what == limit), "{pointer}: {error}");
    }
}
