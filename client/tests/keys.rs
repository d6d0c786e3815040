//! Key repeat, from timestamped key events to the board.

use stackfeud_client::{Handling, Session};
use stackfeud_shared::Key::{self, *};
use stackfeud_shared::protocol::{ServerMessage, Snapshot, Start};
use stackfeud_shared::{Board, Kind, Mode, Orientation, Piece, Seat, Setup};

const INSTANT: Handling = Handling {
    das_ms: 83.0,
    arr_ms: 0.0,
    soft_drop_rate: 0.0,
    das_cut_ms: 0.0,
    drop_guard_ms: 120.0,
    spawn_keys: false,
};

/// A game of T pieces without end, whose countdown began at time 0. A T spawns with its left cell in column 3.
fn counting_down(countdown_ms: u32, mode: Mode, handling: Handling) -> Session {
    let rules = mode.rules();
    let board =
        Board::new(&rules, Setup { pieces: [Kind::T; 200].into_iter().collect(), ..Setup::default() });
    let start = Start {
        countdown_ms,
        tick: 0,
        paused: false,
        mode,
        rules,
        round: 1,
        seats: Vec::new(),
        seat: Some(Seat(0)),
    };
    let mut session = Session::new();
    session.set_handling(handling);
    for message in [
        ServerMessage::Start(Box::new(start)),
        ServerMessage::Snapshot(Box::new(Snapshot { epoch: 1, board })),
    ] {
        session.receive(&message.encode(), 0.0).unwrap();
    }
    session
}

fn game(mode: Mode, handling: Handling) -> Session {
    counting_down(0, mode, handling)
}

fn board(game: &Session) -> &Board {
    game.board().unwrap()
}

fn hold(game: &mut Session, key: Key, from: f64, until: f64) {
    game.press(key, from);
    game.release(key, until);
}

fn piece(game: &Session) -> Piece {
    board(game).piece().unwrap()
}

#[test]
fn a_hold_shorter_than_das_moves_one_cell_and_a_longer_one_reaches_the_wall() {
    for start in [1.0, 9.0, 16.0] {
        for (held_for, column) in [(80.0, 2), (86.0, 0)] {
            let mut game = game(Mode::Sprint, INSTANT);
            hold(&mut game, Left, start, start + held_for);
            assert_eq!(piece(&game).left(), column);
        }
    }
}

#[test]
fn repeats_come_at_das_and_then_every_arr() {
    let mut game = game(Mode::Sprint, Handling::default());
    game.press(Right, 0.0);
    for (at, column) in [(166.0, 4), (167.0, 5), (199.0, 5), (200.0, 6), (233.0, 7), (500.0, 7)] {
        game.advance(at);
        assert_eq!(piece(&game).left(), column, "at {at} ms");
    }
}

#[test]
fn a_tap_against_a_held_direction_moves_one_cell_and_the_piece_returns() {
    for handling in [INSTANT, Handling::default()] {
        let mut game = game(Mode::Sprint, handling);
        game.press(Right, 0.0);
        game.press(Left, 400.0);
        game.advance(450.0);
        assert_eq!(piece(&game).right(), 8);
        game.release(Left, 460.0);
        game.advance(461.0);
        assert_eq!(piece(&game).right(), 9);
    }
}

#[test]
fn keys_within_one_tick_keep_their_order_across_a_lock() {
    let mut game = game(Mode::Sprint, INSTANT);
    for (key, at) in [(RotateCw, 1.0), (HardDrop, 3.0), (Left, 5.0)] {
        game.press(key, at);
    }
    assert_eq!(board(&game).field().rows(), ["....T.....", "....TT....", "....T....."]);
    assert_eq!((piece(&game).left(), piece(&game).orientation), (2, Orientation::North));
}

#[test]
fn a_tap_of_instant_soft_drop_inside_one_frame_reaches_the_floor_without_locking() {
    let mut game = game(Mode::Sprint, INSTANT);
    hold(&mut game, SoftDrop, 5.0, 8.0);
    game.advance(100.0);
    assert_eq!((piece(&game).bottom(), board(&game).stats().pieces), (0, 0));
}

#[test]
fn soft_drop_falls_at_its_rate() {
    let mut game = game(Mode::Sprint, Handling { soft_drop_rate: 20.0, ..INSTANT });
    hold(&mut game, SoftDrop, 0.0, 499.0);
    assert_eq!((piece(&game).bottom(), board(&game).stats().score), (9, 10));
}

#[test]
fn a_bouncing_switch_locks_one_piece_and_two_real_drops_lock_two() {
    for (second, pieces) in [(30.0, 1), (70.0, 2)] {
        let mut game = game(Mode::Sprint, Handling::default());
        hold(&mut game, HardDrop, 0.0, 15.0);
        hold(&mut game, HardDrop, second, 200.0);
        assert_eq!(board(&game).stats().pieces, pieces);
    }
}

#[test]
fn a_hard_drop_just_after_an_automatic_lock_is_ignored_unless_the_guard_is_off() {
    for (drop_guard_ms, at, pieces) in [(120.0, 560.0, 1), (120.0, 640.0, 2), (0.0, 560.0, 2)] {
        let mut game = game(Mode::Sprint, Handling { drop_guard_ms, ..INSTANT });
        hold(&mut game, SoftDrop, 0.0, 5.0);
        hold(&mut game, HardDrop, at, at + 50.0);
        assert_eq!(board(&game).stats().pieces, pieces);
    }
}

#[test]
fn das_carries_over_to_the_next_piece_after_the_cut() {
    for (das_cut_ms, columns) in [(0.0, [0, 0]), (40.0, [3, 0])] {
        let mut game = game(Mode::Sprint, Handling { das_cut_ms, ..INSTANT });
        game.press(Left, 0.0);
        game.press(HardDrop, 200.0);
        let seen = [239.0, 241.0].map(|at| {
            game.advance(at);
            piece(&game).left()
        });
        assert_eq!((seen, board(&game).stats().keys, board(&game).stats().faults), (columns, 2, 0));
    }
}

#[test]
fn held_turn_and_hold_keys_act_on_a_new_piece_only_if_that_is_set() {
    for (spawn_keys, expected) in [(true, (Orientation::East, true)), (false, (Orientation::North, false))] {
        let mut game = game(Mode::Sprint, Handling { spawn_keys, ..INSTANT });
        for (key, at) in [(Hold, 0.0), (RotateCw, 10.0), (HardDrop, 100.0)] {
            game.press(key, at);
        }
        assert_eq!((piece(&game).orientation, board(&game).hold_used()), expected);
    }
}

#[test]
fn losing_focus_releases_every_key() {
    let mut game = game(Mode::Sprint, INSTANT);
    game.press(Left, 0.0);
    game.release_all(200.0);
    hold(&mut game, HardDrop, 300.0, 600.0);
    assert_eq!(piece(&game).left(), 3);
}

#[test]
fn where_space_is_as_down_it_repeats_as_down_does() {
    let [with_space, with_down] = [HardDrop, SoftDrop].map(|key| {
        let mut game = game(Mode::Pivot, Handling::default());
        hold(&mut game, key, 0.0, 900.0);
        board(&game).hash()
    });
    assert_eq!(with_space, with_down);
}

#[test]
fn a_direction_charges_and_a_turn_waits_in_the_countdown() {
    let mut game = counting_down(3000, Mode::Sprint, INSTANT);
    for key in [Left, RotateCw, HardDrop] {
        game.press(key, 2000.0);
    }
    game.advance(2999.0);
    assert_eq!(piece(&game).left(), 3);
    game.advance(3001.0);
    let (board, piece) = (board(&game), piece(&game));
    assert_eq!((piece.left(), piece.orientation, board.stats().pieces), (0, Orientation::East, 0));
}

#[test]
fn one_key_script_gives_one_state_at_any_frame_rate() {
    let keys = [Left, RotateCw, SoftDrop, Right, HardDrop, Hold, Right, Rotate180, Left];
    let mut script: Vec<_> = (0..60)
        .flat_map(|n| {
            let (key, down) = (keys[n % keys.len()], n as f64 * 97.3);
            [(down, key, true), (down + 20.0 + (n * 37 % 170) as f64, key, false)]
        })
        .collect();
    script.sort_by(|a, b| a.0.total_cmp(&b.0));

    for handling in [
        INSTANT,
        Handling::default(),
        Handling { arr_ms: 7.0, das_cut_ms: 20.0, spawn_keys: true, ..INSTANT },
    ] {
        let states = [30.0, 60.0, 144.0, 240.0].map(|rate| {
            let mut game = game(Mode::Marathon, handling);
            let mut events = script.iter().peekable();
            for now in (0..=(7.0 * rate) as u32).map(|frame| f64::from(frame) * 1000.0 / rate) {
                while let Some(&(at, key, down)) = events.next_if(|event| event.0 <= now) {
                    if down { game.press(key, at) } else { game.release(key, at) }
                }
                game.frame(now);
            }
            assert!(board(&game).stats().pieces >= 6);
            board(&game).clone()
        });
        assert!(states.iter().all(|state| *state == states[0]), "{handling:?}");
    }
}

#[test]
fn a_caller_without_frames_is_told_when_each_batch_is_due() {
    let mut game = game(Mode::Marathon, INSTANT);
    for batch in 1..=20 {
        let due = game.next_batch_at().unwrap();
        assert!((due - f64::from(batch) * 100.0).abs() < 0.001, "batch {batch} at {due}");
        game.advance(due - 1.0);
        assert_eq!(game.poll_outgoing(), None);
        game.advance(due);
        assert!(game.poll_outgoing().unwrap().contains(&format!(r#""through":{}"#, batch * 6)));
    }
}

#[test]
fn pings_are_rarer_in_play_and_leave_with_a_batch() {
    let pings = |mut session: Session| {
        session.receive(r#"{"type":"welcome"}"#, 0.0).unwrap();
        let mut pings = Vec::new();
        for now in (0..11_000).step_by(30) {
            session.advance(now.into());
            let sent: Vec<_> = std::iter::from_fn(|| session.poll_outgoing()).collect();
            if sent.iter().any(|text| text.contains("ping")) {
                pings.push((now / 1000, sent[0].contains("input")));
            }
        }
        pings
    };
    assert_eq!(pings(Session::new()), [0, 2, 4, 6, 8, 10].map(|second| (second, false)));
    assert_eq!(pings(game(Mode::Marathon, INSTANT)), [0, 5, 10].map(|second| (second, true)));
}
