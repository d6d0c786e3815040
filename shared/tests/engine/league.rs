//! League rules: all-spins, multiplying combos, surge, the opener and margin time.

use stackfeud_shared::{Chain, Ending, Event, Mode, Rules, Spin};

use crate::game::{Game, I_DOWN_THE_LEFT, fast_forward, well};

const QUAD: (u8, Spin) = (4, Spin::None);
const SINGLE: (u8, Spin) = (1, Spin::None);
const NOTHING: (u8, Spin) = (0, Spin::None);

/// A well whose rows are not garbage.
const BUILT_WELL: [&str; 5] = [".........Z", ".ZZZZZZZZZ", ".ZZZZZZZZZ", ".ZZZZZZZZZ", ".ZZZZZZZZZ"];
const ONE_LINE: [&str; 2] = ["Z.........", "ZZZ....ZZZ"];

fn attacks(locks: &[(u8, Spin)]) -> Vec<u16> {
    let (rules, mut chain) = (Rules::league(), Chain::default());
    let attack = |&(lines, spin): &(u8, Spin)| {
        let before = chain;
        rules.attack_of(&rules.count_lock(&mut chain, lines, spin, false), before, false)
    };
    locks.iter().map(attack).collect()
}

/// A game with an I in play, after so many pieces, hard clears in a row and seconds.
fn game(rows: &[&str], pieces: u32, hard_clears: u16, second: u32) -> Game {
    let rules = Rules::league().with(|rules| rules.gravity_us.clear()).unwrap();
    fast_forward(Game::new(rules, "I", rows), |state| {
        state["stats"]["pieces"] = pieces.into();
        state["chain"]["difficult"] = hard_clears.into();
        state["tick"] = (second * 60).into();
    })
}

fn quad(game: &mut Game) -> &mut Game {
    game.tick(I_DOWN_THE_LEFT).tick("!")
}

#[test]
fn a_stuck_piece_of_any_kind_is_a_mini_under_league_rules_only() {
    for (rules, spin, chain) in [(Rules::league(), Spin::Mini, 1), (Mode::Versus.rules(), Spin::None, 0)] {
        #[rustfmt::skip]
        let mut game = Game::new(rules, "S", &[
            "......Z...",
            "ZZZZ..ZZZZ",
            "ZZZ..ZZZZZ",
        ]);
        game.play("z>V z !");
        assert!(game.events.contains(&Event::Turned { spin }));
        assert_eq!(
            (game.board.stats().lines, game.board.chain().difficult, game.sent()),
            (2, chain, vec![1])
        );
    }
}

#[test]
fn a_combo_multiplies_a_clear_and_gives_singles_a_little() {
    assert_eq!(attacks(&[(3, Spin::None); 5]), [2, 2, 3, 3, 4]);
    assert_eq!(attacks(&[QUAD, QUAD, (2, Spin::Full)]), [4, 6, 7]);
    let singles = attacks(&[SINGLE; 45]);
    let first_worth = |lines| singles.iter().position(|&sent| sent == lines);
    assert_eq!([1, 2, 3, 4].map(first_worth), [2, 6, 16, 43].map(Some));
}

#[test]
fn a_chain_outlasts_locks_that_clear_nothing_and_is_charged_from_its_fifth_clear() {
    for (quads, surge) in [(4, 0), (5, 4), (9, 8)] {
        let locks = [[QUAD, NOTHING].repeat(quads), vec![SINGLE, NOTHING, QUAD]].concat();
        assert_eq!(attacks(&locks)[2 * quads - 2..], [5, 0, surge, 0, 4]);
    }
}

#[test]
fn a_surge_leaves_in_three_packets_and_cancels_first() {
    assert_eq!(game(&ONE_LINE, 20, 5, 0).tick("!").sent(), [1, 1, 2]);
    assert_eq!(game(&ONE_LINE, 20, 6, 0).tick("!").sent(), [2, 2, 1]);
    assert_eq!(game(&ONE_LINE, 20, 6, 0).receive(3, 0).tick("!").sent(), [1, 1]);
}

#[test]
fn a_perfect_clear_is_hard_and_sends_its_bonus_apart() {
    let mut game = game(&ONE_LINE[1..], 20, 5, 0);
    assert_eq!((game.tick("!").sent(), game.board.chain().difficult), (vec![1, 5], 6));
}

#[test]
fn a_quad_that_digs_sends_one_more() {
    assert_eq!(quad(&mut game(&BUILT_WELL, 20, 0, 0)).sent(), [4]);
    assert_eq!(quad(&mut game(&well(4), 20, 0, 0)).sent(), [5]);
}

#[test]
fn the_first_fourteen_pieces_cancel_double_and_never_send_the_extra() {
    for (pieces, pending, sent, left) in
        [(13, 6, vec![], 0), (13, 3, vec![1], 0), (13, 9, vec![], 1), (14, 6, vec![], 2)]
    {
        let mut game = game(&BUILT_WELL, pieces, 0, 0);
        assert_eq!((quad(game.receive(pending, 0)).sent(), game.board.pending()), (sent.clone(), left));
        let gone = game.board.stats().cancelled + left + u32::from(sent.iter().sum::<u16>());
        assert_eq!(gone, 4 + u32::from(pending), "every line is accounted for");
    }
}

#[test]
fn an_opener_that_has_sent_more_than_is_pending_cancels_as_usual() {
    let rows = [&BUILT_WELL[..], &BUILT_WELL[1..], &BUILT_WELL[1..]].concat();
    let mut game = game(&rows, 0, 0, 0);
    quad(quad(&mut game));
    // The third quad is worth 7, against 9 lines pending and 10 sent.
    assert_eq!((quad(game.receive(9, 0)).sent(), game.board.pending()), (vec![4, 6], 2));
}

#[test]
fn margin_time_raises_attack_and_surge_and_rounds_each_down() {
    for (second, sent) in [(180, 4), (211, 4), (212, 5), (305, 8)] {
        assert_eq!(quad(&mut game(&BUILT_WELL, 20, 0, second)).sent(), [sent], "{second} s");
    }
    assert_eq!(game(&ONE_LINE, 20, 5, 305).tick("!").sent(), [3, 3, 2]);
}

#[test]
fn gravity_rises_after_two_minutes_and_a_high_lock_ends_nothing() {
    for (second, rows) in [(119, 1), (160, 9)] {
        let mut game =
            fast_forward(Game::new(Rules::league(), "O", &[]), |state| state["tick"] = (second * 60).into());
        assert_eq!(19 - game.wait(59).piece().bottom(), rows, "{second} s");
    }
    for (rules, ending) in [(Rules::league(), None), (Mode::Versus.rules(), Some(Ending::LockOut))] {
        assert_eq!(Game::new(rules, "O", &["ZZZZZZZZZ."; 20]).tick("<<<<!").board.ending(), ending);
    }
}
