//! What a host can set beyond a preset: more rules, handicaps, and a team-mate's relief.

use serde_json::{Value, json};
use stackfeud_shared::protocol::{AllSettings, AllSettingsChange, ErrorCode, Refusal};
use stackfeud_shared::rules::Preset;
use stackfeud_shared::{Action, Board, Dealer, Garbage, Handicaps, Mode, Relief, Rules, Seat};

use crate::game::Game;

fn changed(settings: AllSettings, change: Value) -> Result<AllSettings, Refusal> {
    settings.changed(AllSettingsChange::decode(&change.to_string())?)
}

fn settings(change: Value) -> AllSettings {
    changed(AllSettings::default(), change).unwrap()
}

fn game(change: Value, pieces: &str) -> Game {
    Game::new(settings(change).rules().unwrap(), pieces, &[])
}

fn handicapped(rules: Rules, change: impl FnOnce(&mut Handicaps)) -> Game {
    let mut handicaps = Handicaps::default();
    change(&mut handicaps);
    let mut setup = Dealer::new(&rules, [1; 32]).with_rows_to_dig(12).setup(&rules);
    setup.pieces = "O".repeat(100).try_into().unwrap();
    let mut game = Game::new(rules, "O", &[]);
    game.board = Board::handicapped(&game.rules, handicaps, setup);
    game
}

#[test]
fn left_alone_the_settings_give_each_preset_its_own_rules() {
    for preset in Preset::ALL {
        assert_eq!(settings(json!({ "preset": preset })).rules(), Ok(preset.versus()));
        assert_eq!(json!(preset.versus()).get("extras"), None);
    }
    assert_eq!(settings(json!({ "attack": "league" })).rules(), Ok(Rules::league()));
}

#[test]
fn league_brings_its_own_settings_and_leaving_it_takes_them_back() {
    let classic = settings(json!({ "preset": "classic", "messiness": 50, "first_to": 3 }));
    let league = changed(classic, json!({ "attack": "league" })).unwrap();
    assert_eq!((league.rules(), league.basic.first_to), (Ok(Rules::league()), 3));
    assert_eq!(changed(league, json!({ "attack": "modern" })).unwrap().rules(), Ok(Mode::Versus.rules()));
    assert_eq!(changed(league, json!({ "preset": "pivot" })).unwrap().rules(), Ok(Preset::Pivot.versus()));
}

#[test]
fn a_whole_set_of_settings_sent_to_any_room_gives_that_set() {
    let sets = [
        json!({}),
        json!({ "attack": "league", "gravity_after": 5, "hold": false, "previews": 2, "teams": 4, "seats": 9 }),
        json!({ "preset": "stages", "lock_delay": 20, "hold": true, "time_limit": 90, "winner_stays": true }),
    ];
    for wanted in sets.clone().map(settings) {
        for room in sets.clone().map(settings) {
            assert_eq!(changed(room, json!(wanted)), Ok(wanted));
        }
    }
}

#[test]
fn a_setting_that_makes_no_sense_is_refused_by_its_name() {
    for (name, values) in [
        ("teams", json!([1, 5, 300, -1, "two"])),
        ("team_cancel", json!(["yes"])),
        ("attack", json!(["ancient", 2])),
        ("gravity", json!([0, 9, 100_001, 1.5])),
        ("gravity_after", json!([3601])),
        ("gravity_rise", json!([100_001])),
        ("lock_delay", json!([301, -1])),
        ("hold", json!([0])),
        ("half_turns", json!(["off"])),
        ("messiness", json!([101, 1000])),
        ("time_limit", json!([9, 3601, u32::MAX])),
    ] {
        for value in values.as_array().unwrap() {
            let refusal = changed(AllSettings::default(), json!({ name: value })).unwrap_err();
            assert_eq!(refusal.code, ErrorCode::BadSettings);
            assert!(refusal.message.starts_with(&format!("{name}: ")), "{refusal}");
        }
    }
    for (name, both) in [
        ("teams: ", json!({ "teams": 3, "seats": 2 })),
        ("teams: ", json!({ "teams": 3, "winner_stays": true })),
        ("attack: ", json!({ "attack": "league", "preset": "classic" })),
    ] {
        assert!(changed(AllSettings::default(), both).unwrap_err().message.starts_with(name));
    }
}

#[test]
fn gravity_lock_delay_hold_and_half_turns_follow_their_settings() {
    assert_eq!(game(json!({ "gravity": 500 }), "O").ticks_until(|game| game.piece().bottom() == 9), 100);
    assert_eq!(game(json!({ "gravity": 100_000 }), "O").tick("").piece().bottom(), 0);
    assert_eq!(
        game(json!({ "gravity_after": 0, "gravity_rise": 100_000 }), "O").wait(119).piece().bottom(),
        11
    );
    assert_eq!(game(json!({ "lock_delay": 90 }), "O").tick("V").ticks_until_lock(), 89);
    assert_eq!(game(json!({ "hold": false }), "TO").tick("c").board.hold(), None);
    assert_eq!(
        game(json!({ "half_turns": false }), "T").tick("a").drawn_piece(),
        ["....T.....", "...TTT...."]
    );
}

#[test]
fn messiness_is_the_chance_that_the_hole_moves_and_any_other_column_may_get_it() {
    for percent in [0, 10, 50, 100] {
        let (mut moved, mut columns) = (0, [0; 10]);
        for trial in 0..1000_u32 {
            let mut game = game(json!({ "messiness": percent }), "O");
            game.board.offer(Garbage {
                id: 1 + trial / 10,
                from: Seat(1),
                ack: 0,
                lines: 8,
                hole: trial as u8 % 10,
            });
            game.board.apply(&game.rules, Action::Seen, &mut Vec::new());
            let rows = game.wait(20).tick("!").rows();
            let holes: Vec<_> = rows[2..].iter().map(|row| row.find('.').unwrap()).collect();
            for pair in holes.windows(2).filter(|pair| pair[0] != pair[1]) {
                moved += 1;
                columns[(pair[1] + 10 - pair[0]) % 10] += 1;
            }
        }
        assert!(
            u32::abs_diff(moved, 70 * percent) <= 200.min(70 * percent),
            "{moved} of 7,000 at {percent}%"
        );
        assert!(columns[1..].iter().all(|&count| count >= moved / 18), "{columns:?}");
    }
}

#[test]
fn a_handicap_slows_gravity_and_lengthens_the_lock_delay_under_every_preset() {
    for rules in Preset::ALL.map(Preset::versus) {
        let ten_rows = |percent| {
            let mut game = handicapped(rules.clone(), |handicaps| handicaps.gravity = percent);
            let top = game.piece().bottom();
            game.ticks_until(|game| game.piece().bottom() == top - 10)
        };
        assert!(ten_rows(25).abs_diff(4 * ten_rows(100)) < 4);
        let rest = |ticks| {
            handicapped(rules.clone(), |handicaps| handicaps.lock_delay = ticks).tick("V").ticks_until_lock()
        };
        assert_eq!(rest(45), rest(0) + 45);
    }
}

#[test]
fn a_handicap_lets_a_share_of_garbage_through_and_carries_fractions_over() {
    let mut game = handicapped(Mode::Versus.rules(), |handicaps| handicaps.garbage = 40);
    let pending: Vec<_> = (0..5).map(|_| game.receive(1, 0).board.pending()).collect();
    assert_eq!((pending, game.board.stats().cancelled), (vec![0, 0, 1, 1, 2], 3));
}

#[test]
fn a_handicap_starts_a_board_with_rows_whose_holes_do_not_line_up() {
    let rows = handicapped(Mode::Versus.rules(), |handicaps| handicaps.rows = 5).rows();
    assert!(rows.len() == 5 && rows.iter().all(|row| row.matches('G').count() == 9), "{rows:?}");
    assert!(rows.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn auto_handicap_stays_in_range_and_an_even_score_undoes_a_short_run() {
    let steps: [fn(Handicaps) -> Handicaps; 2] = [Handicaps::after_win, Handicaps::after_loss];
    for (there, back) in [(steps[0], steps[1]), (steps[1], steps[0])] {
        let run =
            |step: fn(Handicaps) -> Handicaps, from, rounds: u32| (0..rounds).fold(from, |now, _| step(now));
        assert!(!run(there, Handicaps::default(), 2).goes_beyond_attack());
        assert!(run(there, Handicaps::default(), 5).goes_beyond_attack());
        assert!(run(back, run(there, Handicaps::default(), 5), 5).is_even());
        assert!((0..100).all(|rounds| run(there, Handicaps::default(), rounds).check().is_ok()));
    }
}

#[test]
fn relief_is_seen_in_its_turn_cancels_the_oldest_garbage_and_passes_on_what_it_cannot_use() {
    let mut game = game(json!({}), "O");
    game.receive(2, 0);
    game.board.offer(Garbage { id: 2, from: Seat(1), ack: 0, lines: 1, hole: 0 });
    game.board.offer_relief(Relief::new(Seat(2), 5, 2));
    game.board.offer(Garbage { id: 3, from: Seat(1), ack: 0, lines: 4, hole: 0 });
    let mut meter = Vec::new();
    while game.board.apply(&game.rules, Action::Seen, &mut game.events) {
        meter.push(game.board.pending());
    }
    assert_eq!((meter, game.sent()), (vec![3, 0, 4], vec![2]));
    assert_eq!((game.board.stats().attack, game.board.stats().cancelled), (0, 6));
}
