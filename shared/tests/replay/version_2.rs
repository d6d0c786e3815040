//! Files with teams, league rules or the later handicaps. Those in `v2/` were recorded by a room, and every later
//! release must verify them as they are.

use serde_json::{Value, json};
use stackfeud_shared::replay::{Mismatch, ReadError, Recording, Replay};
use stackfeud_shared::{Relief, Seat};

fn file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/replay/v2/{name}.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn fixture(name: &str) -> Recording {
    Recording::read(&file(name)).unwrap()
}

fn changed(name: &str, pointer: &str, value: Value) -> Result<(), Mismatch> {
    let mut file: Value = serde_json::from_slice(&file(name)).unwrap();
    *file.pointer_mut(pointer).unwrap_or_else(|| panic!("{name} has no {pointer}")) = value;
    Recording::read(file.to_string().as_bytes())?.verify()
}

#[test]
fn every_recorded_game_still_verifies_and_is_too_new_for_a_program_of_release_1() {
    for name in ["league", "teams", "timed"] {
        assert_eq!(
            (fixture(name).verify(), fixture(name).encode().into_bytes()),
            (Ok(()), file(name)),
            "{name}"
        );
        let refusal = Replay::read(&file(name)).unwrap_err();
        assert!(refusal == ReadError::Newer(2) && refusal.to_string().contains("up to version 1"));
    }
    let refusal = Recording::read(br#"{"format":"stackfeud-replay","version":9}"#).unwrap_err();
    assert!(refusal.to_string().contains("version 9, and this program reads up to version 2"), "{refusal}");
}

#[test]
fn a_file_of_version_1_is_a_recording_too_and_is_written_as_it_was() {
    let recording = Recording::read(crate::text("crowd").as_bytes()).unwrap();
    assert_eq!((recording.verify(), recording.encode()), (Ok(()), crate::text("crowd")));
}

#[test]
fn other_rules_teams_or_handicaps_than_were_played_under_are_found() {
    for (name, pointer, value) in [
        ("league", "/rules/extras", json!({ "most_attack_wins": true })),
        ("teams", "/rules/extras/messiness", json!(90)),
        ("teams", "/rules/extras/team_cancel", json!(false)),
        ("teams", "/lineup/teams", json!([0, 0, 1, 1])),
        ("teams", "/lineup/teams", json!([0, 1, 2, 3])),
        ("teams", "/lineup/teams", json!([0, 0, 0, 0])),
        ("teams", "/lineup/rounds/0/0/relief/0/lines", json!(40)),
        ("teams", "/lineup/rounds/0/0/relief/0/from", json!(1)),
        ("teams", "/lineup/rounds/0/0/relief/0/from", json!(0)),
        ("timed", "/rules/extras/most_attack_wins", json!(false)),
        ("timed", "/lineup/rounds/0/0/handicaps/rows", json!(3)),
        ("timed", "/lineup/rounds/1/1/handicaps/gravity", json!(99)),
        ("timed", "/lineup/rounds/0/1/handicaps/lock_delay", json!(21)),
        ("timed", "/lineup/rounds/0/1/handicaps/garbage", json!(71)),
    ] {
        let found = changed(name, pointer, value.clone());
        assert!(!matches!(found, Ok(()) | Err(Mismatch::Unfit(_))), "{name}, {pointer} = {value}: {found:?}");
    }
}

#[test]
fn a_team_mate_cannot_claim_a_place_of_their_own() {
    let mut recording = fixture("teams");
    let (seat, loser) =
        Seat::each(&mut recording.replay.players).find(|(_, player)| player.place == 2).unwrap();
    loser.place = 3;
    assert_eq!(recording.verify(), Err(Mismatch::Claim { seat, field: "place", claimed: 3, found: 2 }));
}

#[test]
fn relief_that_no_one_gave_is_found_even_if_it_was_never_seen() {
    let mut recording = fixture("teams");
    recording.lineup.rounds[0][0].relief.push_back(Relief::new(Seat(2), 500, u32::MAX));
    assert_eq!(recording.verify(), Err(Mismatch::Game { round: 1, seat: Seat(2) }));
}

#[test]
fn a_lineup_that_does_not_fit_its_replay_is_refused_without_being_run() {
    for (name, pointer, value, words) in [
        ("league", "/version", json!(1), "the version"),
        ("league", "/rules/extras", json!({}), "the version"),
        ("teams", "/rules/extras/messiness", json!(101), "messiness"),
        ("teams", "/lineup/teams", json!([0, 1]), "the seats with a team"),
        ("teams", "/lineup/teams/0", json!(4), "a team"),
        ("teams", "/lineup/rounds/0", json!([{}]), "the seats of a round"),
        ("teams", "/lineup/rounds/0/0/relief/0/from", json!(4), "a sender's seat"),
        ("timed", "/lineup/rounds", json!([[{}, {}]]), "the rounds of the lineup"),
        ("timed", "/lineup/rounds/0/0/handicaps/rows", json!(200), "rows"),
        ("timed", "/lineup/rounds/0/0/handicaps/attack", json!(100), "handicap of attack"),
    ] {
        let found = changed(name, pointer, value).unwrap_err();
        assert!(
            matches!(found, Mismatch::Unfit(_)) && found.to_string().contains(words),
            "{pointer}: {found}"
        );
    }
}
