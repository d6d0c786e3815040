//! Marks games that look machine-made, for a moderator to judge. Each bound is well past the best human play.

use serde::Serialize;
use serde_json::json;
use stackfeud_shared::replay::Replay;
use stackfeud_shared::time::{TICKS_PER_SECOND, millis};
use stackfeud_shared::{Action, Key, Log, Tick};

use crate::store::{About, GameId, GameRecord, NewReport, PlayerId, Store};

/// Pace and evenness are judged over so many pieces in a row, and the rate of keys over so many presses.
const PIECES: usize = 40;
const PRESSES: usize = 120;
const MAX_PIECES_PER_SECOND: f64 = 10.0;
const MAX_KEYS_PER_SECOND: f64 = 40.0;
/// The standard deviation of the time that a piece takes, as a percentage of its mean.
const MIN_VARIATION: f64 = 6.0;
/// The percentage of pieces whose presses all came within two ticks, among those that took three or more.
const MAX_INSTANT: f64 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Sign {
    PiecesPerSecond,
    KeysPerSecond,
    Variation,
    InstantPieces,
}

/// The most extreme stretch of a game by one sign.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Evidence {
    sign: Sign,
    value: f64,
    bound: f64,
    /// From 0.
    round: usize,
    /// Where the stretch begins in that round.
    from_ms: u32,
}

/// The people in a game that counts for a table or the ladder, each with their log of every round.
pub(super) struct Examination {
    game: GameId,
    players: Vec<(PlayerId, Vec<Log>)>,
}

impl Examination {
    pub(super) fn of(record: &GameRecord, replay: &Replay) -> Examination {
        let counted =
            record.players.iter().enumerate().filter(|(_, one)| !one.bot && (one.ranked || record.rated));
        let logs = |seat| {
            replay.rounds.iter().filter_map(move |round| Some(round.boards.get::<usize>(seat)?.log.clone()))
        };
        let players = counted.filter_map(|(seat, one)| Some((one.player.clone()?, logs(seat).collect())));
        Examination { game: record.id.clone(), players: players.collect() }
    }

    /// Call it once the game is saved.
    pub(super) async fn mark_suspects(self, store: &Store) {
        for (player, logs) in self.players {
            let evidence = tokio::task::spawn_blocking(move || examine(&logs)).await.unwrap_or_default();
            if evidence.is_empty() {
                continue;
            }
            let (game, evidence) = (Some(self.game.clone()), Some(json!(evidence)));
            let (about, reason) = (About::Score, String::new());
            let mark = NewReport { about, player, reporter: None, reason, game, line: None, evidence };
            if let Err(error) = store.file_report(&mark).await {
                tracing::warn!(%error, game = %self.game, "a game looks machine-made, and could not be marked");
            }
        }
    }
}

/// For each sign, the first round that shows it.
fn examine(rounds: &[Log]) -> Vec<Evidence> {
    let mut found: Vec<Evidence> = Vec::new();
    for (round, log) in rounds.iter().enumerate() {
        let (presses, pieces) = read(log);
        let drops = Vec::from_iter(pieces.iter().map(|piece| piece.dropped));
        let is_instant = |piece: &&Piece| piece.dropped - piece.begun <= 1;
        let steered = Vec::from_iter(pieces.into_iter().filter(|piece| piece.presses >= 3));
        let instant = steered.windows(PIECES).map(|stretch| {
            (100.0 * stretch.iter().filter(is_instant).count() as f64 / PIECES as f64, stretch[0].begun)
        });
        let variations = drops.windows(PIECES + 1).map(|stretch| (variation(stretch), stretch[0]));
        let above = |bound, worst: Option<(f64, Tick)>| (bound, worst.filter(|(value, _)| *value > bound));
        let least = variations.min_by(|one, other| one.0.total_cmp(&other.0));
        for (sign, (bound, worst)) in [
            (Sign::PiecesPerSecond, above(MAX_PIECES_PER_SECOND, highest(rates(&drops, PIECES)))),
            (Sign::KeysPerSecond, above(MAX_KEYS_PER_SECOND, highest(rates(&presses, PRESSES)))),
            (Sign::Variation, (MIN_VARIATION, least.filter(|(value, _)| *value < MIN_VARIATION))),
            (Sign::InstantPieces, above(MAX_INSTANT, highest(instant))),
        ] {
            if let Some((value, from)) = worst.filter(|_| found.iter().all(|known| known.sign != sign)) {
                let value = (value * 10.0).round() / 10.0;
                found.push(Evidence { sign, value, bound, round, from_ms: millis(from) });
            }
        }
    }
    found
}

/// The presses from one hard drop to the next, that one included.
struct Piece {
    begun: Tick,
    dropped: Tick,
    presses: usize,
}

/// A held key's repeats are not presses.
fn read(log: &Log) -> (Vec<Tick>, Vec<Piece>) {
    let (mut presses, mut pieces, mut first) = (Vec::new(), Vec::new(), 0);
    for (tick, action) in log.iter() {
        let Action::Press(key) = action else { continue };
        presses.push(tick);
        if key == Key::HardDrop {
            pieces.push(Piece { begun: presses[first], dropped: tick, presses: presses.len() - first });
            first = presses.len();
        }
    }
    (presses, pieces)
}

/// How many a second, over each stretch of `count` intervals, with the tick where it begins.
fn rates(ticks: &[Tick], count: usize) -> impl Iterator<Item = (f64, Tick)> {
    ticks.windows(count + 1).map(move |stretch| {
        let length = (stretch[count] - stretch[0]).max(1);
        (count as f64 * f64::from(TICKS_PER_SECOND) / f64::from(length), stretch[0])
    })
}

fn highest(stretches: impl Iterator<Item = (f64, Tick)>) -> Option<(f64, Tick)> {
    stretches.reduce(|best, next| if next.0 > best.0 { next } else { best })
}

fn variation(ticks: &[Tick]) -> f64 {
    let intervals = || ticks.windows(2).map(|pair| f64::from(pair[1] - pair[0]));
    let count = (ticks.len() - 1) as f64;
    let mean = intervals().sum::<f64>() / count;
    let variance = intervals().map(|interval| (interval - mean).powi(2)).sum::<f64>() / count;
    100.0 * variance.sqrt() / mean.max(1.0)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::ChaCha20Rng};

    use super::*;

    /// `pace` gives the ticks before each press of a piece, of which the last is its hard drop.
    fn play(pieces: usize, mut pace: impl FnMut() -> Vec<Tick>) -> Log {
        let (mut log, mut tick) = (Log::default(), 0);
        for gaps in (0..pieces).map(|_| pace()) {
            for (index, gap) in gaps.iter().enumerate() {
                tick += gap;
                log.push(
                    tick,
                    Action::Press(if index + 1 == gaps.len() { Key::HardDrop } else { Key::Left }),
                );
                (0..8).for_each(|_| log.push(tick, Action::Repeat(Key::Left)));
            }
        }
        log
    }

    fn signs(log: Log) -> Vec<Sign> {
        examine(&[log]).iter().map(|evidence| evidence.sign).collect()
    }

    #[test]
    fn uneven_play_is_left_alone_from_a_beginners_pace_to_six_pieces_a_second() {
        let mut rng = ChaCha20Rng::seed_from_u64(1);
        for slowest in [5, 10, 60] {
            let pace = || (0..rng.random_range(1..=5)).map(|_| rng.random_range(1..=slowest)).collect();
            assert_eq!(signs(play(2000, pace)), [], "{slowest}");
        }
        assert_eq!(signs(play(PIECES - 1, || vec![0, 0, 1])), [], "too short to judge");
    }

    #[test]
    fn each_kind_of_machine_shows_its_own_sign() {
        let mut rng = ChaCha20Rng::seed_from_u64(2);
        assert_eq!(signs(play(100, || vec![rng.random_range(1..=4), 2])), [Sign::PiecesPerSecond]);
        assert_eq!(signs(play(100, || vec![1; rng.random_range(6..=14)])), [Sign::KeysPerSecond]);
        assert_eq!(signs(play(100, || vec![rng.random_range(19..=21), 5, 5])), [Sign::Variation]);
        assert_eq!(signs(play(100, || vec![rng.random_range(20..=90), 0, 0])), [Sign::InstantPieces]);
    }

    #[test]
    fn the_evidence_says_how_much_and_where() {
        let mut rng = ChaCha20Rng::seed_from_u64(3);
        let mut gaps = (0..20).map(|_| 60).chain([2, 6].repeat(20)).chain(std::iter::repeat(200));
        let rounds = [play(50, || vec![rng.random_range(20..=90)]), play(70, || Vec::from_iter(gaps.next()))];
        let burst =
            Evidence { sign: Sign::PiecesPerSecond, value: 15.0, bound: 10.0, round: 1, from_ms: 20_000 };
        assert_eq!(examine(&rounds), [burst]);
    }
}
