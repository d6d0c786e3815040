//! Practice: undo, gravity, and starting from a position.

use stackfeud_client::{BoardFrame, Handling, Position, Practice};
use stackfeud_shared::{Ending, Key, Kind, Pieces};

struct Player {
    practice: Practice,
    now: f64,
}

impl Player {
    fn new() -> Player {
        Player { practice: Practice::new(1, 0.0), now: 0.0 }
    }

    fn at(rows: &[&str], queue: &str) -> Player {
        let mut player = Player::new();
        let rows = rows.iter().rev().map(|row| row.to_string()).collect();
        let position =
            Position { rows, hold: Some(Kind::S), queue: Pieces::try_from(queue.to_string()).unwrap() };
        player.practice.load(&position, 1, 0.0).unwrap();
        player
    }

    fn tap(&mut self, key: Key) -> BoardFrame {
        self.practice.press(key, self.now);
        self.practice.release(key, self.now);
        self.watch(200)
    }

    fn watch(&mut self, ms: u32) -> BoardFrame {
        for _ in 0..ms / 10 {
            self.now += 10.0;
            self.practice.advance(self.now);
        }
        self.practice.frame(self.now).boards.remove(0)
    }

    fn undo(&mut self) -> BoardFrame {
        self.practice.undo(self.now);
        self.watch(0)
    }
}

#[test]
fn undo_takes_back_each_lock_and_the_same_pieces_follow() {
    let mut player = Player::new();
    let mut positions = Vec::new();
    for _ in 0..9 {
        positions.push(player.practice.position());
        player.tap(Key::HardDrop);
    }
    for position in positions.iter().rev() {
        player.undo();
        assert_eq!(&player.practice.position(), position);
    }
    assert_eq!(player.undo().figures.pieces, 0);
    player.tap(Key::Hold);
    player.undo();
    for position in &positions {
        assert_eq!(&player.practice.position(), position);
        player.tap(Key::HardDrop);
        player.watch(200);
    }
}

#[test]
fn undo_gives_back_the_lines_and_the_combo() {
    let mut player = Player::at(&["G.........", "GGG....GGG", "GGG....GGG"], "II");
    let first = player.tap(Key::HardDrop);
    let second = player.tap(Key::HardDrop);
    let undone = player.undo();
    assert_eq!((undone.rows, undone.figures.score), (first.rows, first.figures.score));
    assert_eq!(player.tap(Key::HardDrop).figures.score, second.figures.score);
}

#[test]
fn an_undone_piece_is_at_its_spawn_though_a_held_key_had_moved_it() {
    let mut player = Player::at(&[], "OOO");
    player.practice.set_handling(Handling { arr_ms: 0.0, ..Handling::default() });
    let spawn = player.watch(0).piece;
    player.practice.press(Key::Left, player.now);
    player.watch(300);
    player.tap(Key::HardDrop);
    player.tap(Key::HardDrop);
    player.practice.release(Key::Left, player.now);
    assert_eq!(player.undo().piece, spawn);
}

#[test]
fn a_top_out_can_be_undone() {
    let mut player = Player::at(&["....GG...."; 19], "OO");
    assert_eq!(player.tap(Key::HardDrop).ending, Some(Ending::BlockOut));
    assert_eq!(player.undo().ending, None);
    player.tap(Key::Left);
    assert_eq!(player.tap(Key::HardDrop).figures.pieces, 1);
}

#[test]
fn without_gravity_only_a_hard_drop_locks() {
    let mut player = Player::new();
    player.practice.set_gravity(false, 0.0);
    let spawn = player.watch(0).piece;
    assert_eq!(player.watch(30_000).piece, spawn);
    player.tap(Key::SonicDrop);
    assert_eq!(player.watch(30_000).figures.pieces, 0);
    player.practice.set_gravity(true, player.now);
    assert_eq!(player.watch(600).figures.pieces, 1);
}

#[test]
fn a_position_stands_still_until_the_first_key_and_bags_follow_its_queue() {
    let mut player = Player::at(&["GGGGGGGGG."], "TT");
    let start = player.watch(0);
    assert_eq!((start.hold, start.next.0.len(), start.next.0[0]), (Some(Kind::S), 5, Kind::T));
    assert_eq!(player.watch(30_000), start);
    player.tap(Key::Left);
    assert_eq!(player.watch(30_000).figures.pieces, 1);
    player.practice.restart(1, player.now);
    assert_eq!(player.watch(0), start);
}

#[test]
fn time_away_from_the_page_does_not_count() {
    let mut player = Player::new();
    let before = player.watch(100);
    player.now += 600_000.0;
    assert_eq!(player.watch(0), before);
}

#[test]
fn a_position_that_is_no_field_is_refused_and_the_game_goes_on() {
    let mut player = Player::at(&["GGGGGGGGG."], "T");
    let before = player.practice.position();
    for rows in [vec!["GGGGGGGGGGG".to_string()], vec!["?".to_string()], vec!["G".to_string(); 41]] {
        assert!(player.practice.load(&Position { rows, ..Position::default() }, 1, 0.0).is_err());
    }
    assert_eq!(player.practice.position(), before);
}

#[test]
fn with_instant_keys_down_and_left_the_piece_falls_into_a_gap_on_its_way() {
    for keys in [[Key::SoftDrop, Key::Left], [Key::Left, Key::SoftDrop]] {
        let mut player = Player::at(&["G..GGGGGG.", "G..GGGGGG."], "OO");
        player.practice.set_handling(Handling { arr_ms: 0.0, soft_drop_rate: 0.0, ..Handling::default() });
        for key in keys {
            player.practice.press(key, player.now);
        }
        player.watch(200);
        assert_eq!(player.tap(Key::HardDrop).rows, ["GOOGGGGGG.", "GOOGGGGGG."], "{keys:?}");
    }
}

#[test]
fn a_position_has_all_that_is_left_of_a_long_queue() {
    let mut player = Player::at(&[], "IIIIOOOOTTTTSZ");
    let queue = |player: &Player| String::from(player.practice.whole_position().queue);
    assert_eq!(queue(&player), "IIIIOOOOTTTTSZ");
    player.tap(Key::HardDrop);
    player.tap(Key::Hold);
    assert_eq!(queue(&player), "SIIOOOOTTTTSZ");
    let position = player.practice.whole_position();
    assert_eq!(Position::from_fumen(&position.to_fumen().unwrap()).unwrap().queue, position.queue);
    // Of random pieces it tells only those on the screen.
    assert_eq!(queue(&Player::at(&[], "T")).len(), 6);
}

#[test]
fn one_undo_takes_back_any_number_of_restarts_and_the_same_pieces_follow() {
    let play = |restarts: u32| {
        let mut player = Player::at(&["GGGGGGGGG."], "T");
        player.tap(Key::HardDrop);
        for seed in 0..restarts {
            player.practice.restart(100 + seed, player.now);
            assert_eq!(player.watch(0).rows, ["GGGGGGGGG."]);
        }
        if restarts > 0 {
            player.undo();
        }
        // Past the pieces that the board had been dealt before the restart.
        let seen = (0..9).map(|_| player.tap(Key::HardDrop)).map(|board| (board.next, board.figures.score));
        seen.collect::<Vec<_>>()
    };
    assert_eq!(play(1), play(0));
    assert_eq!(play(3), play(0));
}

#[test]
fn undoing_a_load_brings_back_the_position_before_it_and_its_start() {
    let mut player = Player::at(&["GGGGGGGGG."], "TJ");
    let (start, before) = (player.practice.start().clone(), player.practice.whole_position());
    player.practice.load(&Position::default(), 2, player.now).unwrap();
    player.undo();
    assert_eq!((player.practice.start(), player.practice.whole_position()), (&start, before.clone()));
    player.undo();
    assert_eq!(player.practice.whole_position(), before);
}

#[test]
fn a_game_resumed_from_its_steps_undoes_and_restarts_as_before() {
    let mut played = Player::at(&["GGGGGGGGG."], "IIIIOOOOTTTTSZ");
    played.tap(Key::HardDrop);
    played.practice.restart(1, played.now);
    for key in [Key::HardDrop, Key::Hold, Key::HardDrop, Key::HardDrop] {
        played.tap(key);
    }
    let steps = played.practice.steps();
    assert_eq!((steps.len(), steps.last()), (4, Some(&played.practice.whole_position())));

    let mut resumed = Player::new();
    resumed.practice.load(played.practice.start(), 7, 0.0).unwrap();
    for step in &steps[1..] {
        resumed.practice.resume(step, 7, 0.0).unwrap();
    }
    assert_eq!(resumed.practice.steps(), steps);
    resumed.practice.restart(7, 0.0);
    assert_eq!(resumed.practice.whole_position(), steps[0]);
    for step in steps.iter().rev() {
        resumed.undo();
        assert_eq!(&resumed.practice.whole_position(), step);
    }
}
