use proptest::prelude::*;
use stackfeud_shared::rules::Preset;
use stackfeud_shared::{Action, Board, Event, Field, Key, Setup};

use super::*;

fn field(rules: &Rules, top_first: &[&str]) -> Field {
    Field::from_rows(rules.height, top_first.iter().rev()).unwrap()
}

fn from_spawn(rules: &Rules, field: &Field, kind: Kind) -> Vec<Placement> {
    placements(rules, field.stack(), spawned(rules, field.stack(), kind).unwrap())
}

/// Presses the route's keys on a real board, and reports what locked.
fn played(rules: &Rules, field: Field, target: Placement) -> Placement {
    let pieces = [target.piece.kind].into_iter().collect();
    let mut board = Board::new(rules, Setup { pieces, field: Some(field), ..Setup::default() });
    let keys = route(rules, field.stack(), board.piece().unwrap(), target).expect("a route");
    assert!(follows(rules, field.stack(), board.piece().unwrap(), &keys, target));
    let mut events = Vec::new();
    for key in keys.into_iter().chain([Key::SonicDrop, Key::HardDrop]) {
        assert!(board.apply(rules, Action::Press(key), &mut events));
    }
    while board.stats().pieces == 0 {
        board.close_tick(rules, &mut events);
    }
    let mut locked = target;
    locked.spin = Spin::None;
    for event in events {
        match event {
            Event::Locked { piece, .. } => locked.piece = piece,
            Event::Cleared { clear, .. } => locked.spin = clear.spin,
            _ => {}
        }
    }
    locked
}

#[test]
fn an_empty_field_has_a_placement_for_each_column_and_shape() {
    for preset in Preset::ALL {
        let rules = preset.solo();
        let empty = field(&rules, &[]);
        let counts = Kind::ALL.map(|kind| {
            from_spawn(&rules, &empty, kind).iter().filter(|placement| placement.spin == Spin::None).count()
        });
        assert_eq!(counts, [17, 9, 34, 34, 34, 17, 17], "{preset:?}");
        assert_eq!(Kind::ALL.map(|kind| drops(empty.stack(), kind).count()), counts);
    }
}

#[test]
fn a_t_spin_triple_is_found_and_played() {
    let rules = Preset::Modern.solo();
    #[rustfmt::skip]
    let slot = field(&rules, &[
        "XX........",
        "X.........",
        "X.XXXXXXXX",
        "X..XXXXXXX",
        "X.XXXXXXXX",
    ]);
    let triple =
        from_spawn(&rules, &slot, Kind::T).into_iter().find(|found| found.piece.bottom() == 0).unwrap();
    assert_eq!(triple.spin, Spin::Full);
    assert_eq!(played(&rules, slot, triple), triple);
}

#[test]
fn a_sealed_cave_has_no_route() {
    let rules = Preset::Modern.solo();
    let cave = field(&rules, &["XXXXXXXXX.", "..XXXXXXXX", "..XXXXXXXX"]);
    let inside = Piece { kind: Kind::O, orientation: Orientation::North, x: 0, y: 0 };
    let start = spawned(&rules, cave.stack(), Kind::O).unwrap();
    assert_eq!(route(&rules, cave.stack(), start, Placement { piece: inside, spin: Spin::None }), None);
}

fn ragged_field() -> impl Strategy<Value = (Rules, Field, Kind)> {
    let rows = prop::collection::vec((0..1023u16, 0..1024u16), 0..9);
    (0..Preset::ALL.len(), rows, 0..7usize).prop_map(|(preset, rows, kind)| {
        let rules = Preset::ALL[preset].solo();
        let text =
            |row: u16| (0..WIDTH).map(|x| if row >> x & 1 == 1 { 'X' } else { '.' }).collect::<String>();
        let field = Field::from_rows(rules.height, rows.iter().map(|(a, b)| text(a & b))).unwrap();
        (rules, field, Kind::ALL[kind])
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn skipping_the_open_air_loses_no_placement((rules, field, kind) in ragged_field()) {
        let whole = explore(&rules, field.stack(), spawned(&rules, field.stack(), kind).unwrap());
        let outline = |found: Vec<Placement>| found.iter().map(|one| (one.footprint(), one.spin)).collect::<Vec<_>>();
        prop_assert_eq!(outline(from_spawn(&rules, &field, kind)), outline(whole));
    }

    #[test]
    fn the_engine_locks_every_placement_where_its_route_leads((rules, field, kind) in ragged_field()) {
        for target in from_spawn(&rules, &field, kind) {
            let locked = played(&rules, field, target);
            prop_assert!(locked.is_like(target), "{locked:?} is not {target:?}");
        }
    }
}
