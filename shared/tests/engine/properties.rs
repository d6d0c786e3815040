//! What holds for any input, under the rules of every mode, every versus preset and league.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use stackfeud_shared::rules::{Goal, Preset};
use stackfeud_shared::{Action, Board, Dealer, Event, Field, Garbage, Key, Log, Mode, Rules, Seat, Setup};

/// One tick's input.
#[derive(Clone, Debug)]
struct Input {
    actions: Vec<Action>,
    /// Lines and hole, offered before the actions.
    garbage: Option<(u16, u8)>,
}

/// A start, with rows that lack little so that random play clears some, and what is then played.
#[derive(Clone, Debug)]
struct Script {
    seed: u8,
    gaps: Vec<(usize, usize)>,
    inputs: Vec<Input>,
}

fn scripts(ticks: usize) -> impl Strategy<Value = Script> {
    let key = || prop::sample::select(&Key::ALL[..]);
    let action = prop_oneof![6 => key().prop_map(Action::Press), 2 => key().prop_map(Action::Repeat), 1 => Just(Action::Seen)];
    let actions = prop_oneof![30 => Just(vec![]), 20 => prop::collection::vec(action.clone(), 1..5), 1 => prop::collection::vec(action, 60..80)];
    let input = (actions, prop::option::weighted(0.01, (1..12_u16, 0..10_u8)))
        .prop_map(|(actions, garbage)| Input { actions, garbage });
    (
        any::<u8>(),
        prop::collection::vec((2..6_usize, 2..5_usize), 0..9),
        prop::collection::vec(input, 1..ticks),
    )
        .prop_map(|(seed, gaps, inputs)| Script { seed, gaps, inputs })
}

fn rule_sets() -> impl Iterator<Item = Rules> {
    let messy = Rules::league().with_extras(|extras| (extras.messiness, extras.no_half_turns) = (50, true));
    Mode::ALL
        .map(Mode::rules)
        .into_iter()
        .chain(Preset::ALL.map(Preset::versus))
        .chain([Rules::league(), messy.unwrap()])
}

impl Script {
    fn start(&self, rules: &Rules) -> (Board, Dealer) {
        let mut dealer = Dealer::new(rules, [self.seed; 32]);
        let rows = self.gaps.iter().map(|&(x, width)| format!("{:Z<10}", "Z".repeat(x) + &".".repeat(width)));
        let field = Field::from_rows(rules.height, rows).ok();
        (Board::new(rules, Setup { field, duel: true, ..dealer.setup(rules) }), dealer)
    }
}

impl Input {
    fn play(&self, rules: &Rules, board: &mut Board) -> Vec<Event> {
        if let Some((lines, hole)) = self.garbage.filter(|_| rules.versus.is_some()) {
            board.offer(Garbage { id: board.tick() + 1, from: Seat(1), ack: 0, lines, hole });
        }
        let mut events = Vec::new();
        board.step(rules, self.actions.iter().copied(), &mut events);
        events
    }
}

fn cells(board: &Board) -> u32 {
    board.field().stack().rows().iter().map(|row| row.count_ones()).sum()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn cells_are_conserved_and_the_piece_never_overlaps_the_stack(script in scripts(600)) {
        for rules in rule_sets() {
            let (mut board, mut dealer) = script.start(&rules);
            let at_first = cells(&board);
            for input in &script.inputs {
                input.play(&rules, &mut board);
                dealer.top_up(&rules, &mut board);
                if board.ending() == Some(stackfeud_shared::Ending::GarbageOut) {
                    break;
                }
                let stats = board.stats();
                let refilled = match rules.goal {
                    Goal::Dig { rows, at_once } => stats.dug.min((rows - at_once).into()),
                    _ => 0,
                };
                let added = 4 * stats.pieces + 9 * (stats.risen + refilled);
                prop_assert_eq!(cells(&board) + 10 * stats.lines, at_first + added);
                let painted = board.field().rows().concat().chars().filter(|&cell| cell != '.').count();
                prop_assert_eq!(painted as u32, cells(&board));
                prop_assert!(board.piece().is_none_or(|piece| board.field().stack().fits(piece)));
                prop_assert_eq!(board.piece().is_none(), board.ending().is_some());
            }
        }
    }

    #[test]
    fn no_pattern_of_input_keeps_a_piece_alive(mut script in scripts(12)) {
        // Each of 22 rows can take a second to fall and 16 lock delays; hold allows that twice.
        const LONGEST_LIFE: usize = 2 * 22 * (60 + 16 * 30);
        for input in &mut script.inputs {
            input.actions.retain(|action| action.key() != Some(Key::HardDrop));
        }
        for rules in rule_sets() {
            let (mut board, _) = script.start(&rules);
            let done = script.inputs.iter().cycle().take(LONGEST_LIFE).any(|input| {
                input.play(&rules, &mut board);
                board.stats().pieces > 0 || board.ending().is_some()
            });
            prop_assert!(done);
        }
    }

    #[test]
    fn a_log_gives_back_what_was_put_in(script in scripts(200)) {
        let ticks = (1..).zip(&script.inputs);
        let entries: Vec<_> = ticks.flat_map(|(tick, input)| input.actions.iter().map(move |&action| (tick, action))).collect();
        let mut log = Log::default();
        entries.iter().for_each(|&(tick, action)| log.push(tick, action));
        let read = Log::try_from(String::from(log.clone())).unwrap();
        prop_assert_eq!(read.iter().collect::<Vec<_>>(), entries);
        prop_assert_eq!(read, log);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_board_saved_and_restored_at_every_tick_plays_the_same_game(script in scripts(300)) {
        for rules in rule_sets() {
            let (mut board, mut dealer) = script.start(&rules);
            let mut restored = board.clone();
            for input in &script.inputs {
                restored = serde_json::from_str(&serde_json::to_string(&restored).unwrap()).unwrap();
                prop_assert_eq!(input.play(&rules, &mut restored), input.play(&rules, &mut board));
                restored.deal(&dealer.top_up(&rules, &mut board));
                prop_assert_eq!(restored.hash(), board.hash());
                prop_assert_eq!(&restored, &board);
            }
        }
    }
}
