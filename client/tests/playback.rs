//! Watching recorded games: seeking, speed, the timeline, and playing on from a moment.

use stackfeud_client::{BoardFrame, EffectKind, Phase, Playback, Practice};
use stackfeud_shared::{Board, Ending, Seat};

fn open(name: &str) -> Playback {
    let version = if ["league", "teams", "timed"].contains(&name) { 2 } else { 1 };
    let path = format!("{}/../shared/tests/replay/v{version}/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Playback::open(&std::fs::read(path).unwrap()).unwrap()
}

fn boards(playback: &Playback) -> Vec<Board> {
    (0..).map_while(|seat| playback.board(Seat(seat)).cloned()).collect()
}

/// Plays from `ms` to the end at 60 frames a second, and gives what a page would then show.
fn watch(playback: &mut Playback, mut ms: f64, speed: f64) -> Vec<BoardFrame> {
    let mut shown = std::collections::BTreeMap::new();
    loop {
        let frame = playback.frame(ms);
        shown.extend(frame.boards.into_iter().map(|board| (board.seat, board)));
        if frame.phase == Phase::Over {
            return shown.into_values().collect();
        }
        ms += speed * 1000.0 / 60.0;
    }
}

#[test]
fn watched_twice_after_seeking_and_at_any_speed_a_game_ends_in_one_state() {
    for name in ["sprint", "stages", "versus", "crowd", "teams", "timed"] {
        let mut playback = open(name);
        let (shown, state) = (watch(&mut playback, 0.0, 1.0), boards(&playback));
        for (from, speed) in [(0.0, 1.0), (0.0, 10.0), (1234.0, 0.25), (8000.0, 10.0)] {
            playback.frame(1e9);
            playback.frame(0.0);
            let again = watch(&mut playback, from, speed);
            assert!(again == shown && boards(&playback) == state, "{name} from {from} at {speed}×");
        }
    }
}

#[test]
fn the_rounds_add_up_to_the_result() {
    let mut playback = open("versus");
    let summary = playback.summary();
    let mut scores = [0, 0];
    for (index, round) in summary.rounds.iter().enumerate() {
        playback.select_round(index);
        for board in playback.frame(round.ms.into()).boards {
            scores[board.seat.index()] += board.figures.score;
            assert_eq!(board.ending.is_none(), round.places[board.seat.index()] == 1);
        }
    }
    assert!(summary.rounds.len() > 1 && summary.players.iter().all(|player| player.bot));
    assert_eq!(scores, [0, 1].map(|seat| summary.players[seat].score));
}

#[test]
fn a_jump_in_either_direction_gives_the_boards_that_playing_gives() {
    let (mut played, mut jumped) = (open("crowd"), open("crowd"));
    for ms in (0..=played.summary().rounds[0].ms + 500).step_by(233) {
        played.frame(ms.into());
        jumped.frame(if ms % 2 == 0 { 1e9 } else { 0.0 });
        jumped.frame(ms.into());
        assert_eq!(boards(&jumped), boards(&played), "{ms} ms");
    }
    assert_eq!(boards(&played)[0].ending(), Some(Ending::Forfeit));
}

#[test]
fn playing_shows_each_effect_once_and_a_jump_shows_none() {
    let mut playback = open("sprint");
    let frames = (0..=playback.summary().rounds[0].ms + 500).step_by(100).map(|ms| playback.frame(ms.into()));
    let locks = frames
        .flat_map(|frame| frame.events)
        .filter(|effect| matches!(effect.kind, EffectKind::Locked { .. }));
    assert_eq!(locks.count(), playback.placements(Seat(0)).len());
    assert_eq!((playback.frame(5000.0).events, playback.frame(15_000.0).events), (vec![], vec![]));
    assert_eq!(playback.frame(15_001.0).boards, []);
}

#[test]
fn each_placement_is_the_first_moment_of_its_piece_and_agrees_with_the_figures() {
    let mut playback = open("ultra");
    let (mut attack, mut faults) = (0, 0);
    let placements = playback.placements(Seat(0)).to_vec();
    for (pieces, placement) in (1..).zip(&placements) {
        playback.frame(f64::from(placement.ms) - 0.5);
        assert_eq!(boards(&playback)[0].stats().pieces, pieces - 1);
        let BoardFrame { figures, rows, .. } = playback.frame(placement.ms.into()).boards.remove(0);
        attack += u32::from(placement.attack);
        faults += u32::from(placement.finesse_fault);
        assert_eq!((figures.pieces, figures.attack, figures.faults), (pieces, attack, faults));
        assert_eq!(rows.len(), usize::from(placement.height));
    }
    assert!(attack > 0 && faults > 0);
}

#[test]
fn playing_from_piece_forty_has_that_board_hold_and_queue() {
    let mut playback = open("sprint");
    let ms = playback.placements(Seat(0))[39].ms;
    let watched = playback.frame(ms.into()).boards.remove(0);
    let mut practice = Practice::new(1, 0.0);
    practice.load(&playback.position(Seat(0)).unwrap(), 1, 0.0).unwrap();
    let played = practice.frame(0.0).boards.remove(0);
    assert!(watched.hold.is_some() && !watched.rows.is_empty());
    assert_eq!(
        (played.rows, played.piece, played.hold, played.next),
        (watched.rows, watched.piece, watched.hold, watched.next)
    );
    assert_eq!(Some(practice.position()), playback.position_on_screen(Seat(0)));
}

#[test]
fn the_home_page_has_a_replay_that_holds() {
    let demo = Playback::open(include_bytes!("../../static/demo.json")).unwrap();
    assert_eq!(demo.verify(), Ok(()));
}

#[test]
fn a_sprint_relabelled_as_another_mode_holds_but_does_not_follow_that_mode() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/tests/replay/v1/sprint.json");
    let file = std::fs::read_to_string(path).unwrap();
    for (mode, follows) in [("sprint", true), ("marathon", false), ("versus", false)] {
        let relabelled = file.replace(r#""mode":"sprint""#, &format!(r#""mode":"{mode}""#));
        let playback = Playback::open(relabelled.as_bytes()).unwrap();
        assert_eq!((playback.verify(), playback.follows_its_mode()), (Ok(()), follows), "{mode}");
    }
    assert!(open("versus").follows_its_mode());
}

#[test]
fn a_replay_shows_its_teams_handicaps_and_chains() {
    let teams = open("teams");
    let places: Vec<_> = teams.summary().players.iter().map(|player| player.place).collect();
    assert_eq!((teams.terms().teams, &teams.summary().rounds[0].places), (vec![0, 1, 0, 1], &places));

    let mut timed = open("timed");
    assert!(timed.summary().rounds.iter().all(|round| round.places[0] != round.places[1]));
    assert_eq!(usize::from(timed.terms().handicaps[0][0].rows), timed.frame(0.0).boards[0].rows.len());

    let mut league = open("league");
    let has_chain = |second| {
        league.frame(f64::from(second) * 1000.0);
        !league.pressure().charges.is_empty()
    };
    assert!((0..60).any(has_chain) && league.terms().league);
}
