//! Points, tie-breaks and places.

use serde::Serialize;

use crate::matches::{EntrantId, Match, Outcome};
use crate::record::{Format, Record};

/// What a win adds to the opponent's rating, and a loss takes from it, in a performance rating.
const PERFORMANCE_MARGIN: f64 = 500.0;
/// In an arena, games score double after this many wins in a row.
const STREAK_THAT_DOUBLES: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    pub entrant: EntrantId,
    /// From 1. In a knockout, `None` while they are still in. Also for one who has been removed.
    pub place: Option<u16>,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// A win is 1 and a draw ½. In an arena they are 2 and 1, doubled on a streak.
    pub points: f64,
    /// In the order of [`TieBreak::of`], without the seed. Higher is better.
    pub tie_breaks: Vec<f64>,
    /// Wins in a row, up to now.
    pub streak: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "TournamentTieBreak"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentTieBreak")]
#[non_exhaustive]
pub enum TieBreak {
    /// Points against those with the same points.
    HeadToHead,
    /// Rounds won less rounds lost. A match that was not played counts as one round.
    RoundDifference,
    /// The sum of the opponents' points.
    Buchholz,
    /// The points of beaten opponents, and half of those of drawn ones.
    SonnebornBerger,
    /// The opponents' mean rating, counting 500 more for a win and 500 less for a loss.
    Performance,
    Seed,
}

impl TieBreak {
    /// What orders equal points, in the order in which it is asked.
    pub fn of(format: Format) -> &'static [TieBreak] {
        match format {
            Format::Single | Format::Double => &[],
            Format::RoundRobin => &[TieBreak::HeadToHead, TieBreak::RoundDifference, TieBreak::Seed],
            Format::Swiss => &[TieBreak::Buchholz, TieBreak::SonnebornBerger, TieBreak::Seed],
            Format::Arena => &[TieBreak::Performance, TieBreak::Seed],
        }
    }
}

/// One decided match, as one of its players had it.
#[derive(Clone, Copy)]
struct Game {
    opponent: EntrantId,
    /// 1, ½ or 0.
    share: f64,
    round_difference: f64,
}

impl Game {
    fn of(outcome: &Outcome, side: usize) -> Game {
        let (won, lost) = [side, 1 - side].map(|side| outcome.winner == Some(outcome.players[side])).into();
        let rounds = outcome.score.map_or([won.into(), lost.into()], |score| [score[side], score[1 - side]]);
        Game {
            opponent: outcome.players[1 - side],
            share: if outcome.is_draw() { 0.5 } else { f64::from(u8::from(won)) },
            round_difference: f64::from(rounds[0]) - f64::from(rounds[1]),
        }
    }
}

/// In order of seed, and without places.
pub(crate) fn tally(format: Format, record: &Record, matches: &[Match]) -> Vec<Standing> {
    let mut games = record.by_entrant(Vec::new());
    for outcome in matches.iter().filter_map(|game| game.outcome.as_ref()) {
        (0..2).for_each(|side| games[outcome.players[side].index()].push(Game::of(outcome, side)));
    }
    let (mut points, mut ratings) = (record.by_entrant(0.0), record.by_entrant(0.0));
    let mut standings = Vec::new();
    for seed in &record.seeds {
        let byes = record.byes.iter().filter(|bye| bye.1 == seed.entrant).count() as u32;
        let standing = count(format, seed.entrant, &games[seed.entrant.index()], byes);
        (points[seed.entrant.index()], ratings[seed.entrant.index()]) = (standing.points, seed.rating.into());
        standings.push(standing);
    }
    for standing in &mut standings {
        let (games, own_points) = (&games[standing.entrant.index()], standing.points);
        let sum = |term: &dyn Fn(&Game) -> f64| games.iter().fold(0.0, |sum, game| sum + term(game));
        let theirs = |game: &Game| points[game.opponent.index()];
        let performance =
            |game: &Game| ratings[game.opponent.index()] + (game.share * 2.0 - 1.0) * PERFORMANCE_MARGIN;
        let value = |tie_break: &TieBreak| match tie_break {
            TieBreak::HeadToHead => {
                Some(sum(&|game| if theirs(game) == own_points { game.share } else { 0.0 }))
            }
            TieBreak::RoundDifference => Some(sum(&|game| game.round_difference)),
            TieBreak::Buchholz => Some(sum(&theirs)),
            TieBreak::SonnebornBerger => Some(sum(&|game| theirs(game) * game.share)),
            TieBreak::Performance => Some((sum(&performance) / games.len().max(1) as f64).round()),
            TieBreak::Seed => None,
        };
        standing.tie_breaks = TieBreak::of(format).iter().filter_map(value).collect();
    }
    standings
}

/// A Swiss bye scores as a win.
fn count(format: Format, entrant: EntrantId, games: &[Game], byes: u32) -> Standing {
    let (mut points, mut streak) = (f64::from(byes), 0);
    for game in games {
        let factor = match format {
            Format::Arena if streak >= STREAK_THAT_DOUBLES => 4.0,
            Format::Arena => 2.0,
            _ => 1.0,
        };
        points += game.share * factor;
        streak = if game.share == 1.0 { streak + 1 } else { 0 };
    }
    let with = |share| games.iter().filter(|game| game.share == share).count() as u32;
    let (wins, draws, losses) = (with(1.0) + byes, with(0.5), with(0.0));
    Standing { entrant, place: None, wins, draws, losses, points, tie_breaks: Vec::new(), streak }
}

/// Orders a tally by points and tie-breaks. The sort is stable, so the seed has the last word.
pub(crate) fn rank(standings: &mut [Standing]) {
    standings.sort_by(|one, other| {
        let order = (other.points, &other.tie_breaks).partial_cmp(&(one.points, &one.tie_breaks));
        order.unwrap_or(std::cmp::Ordering::Equal)
    });
    (1..).zip(standings).for_each(|(place, standing)| standing.place = Some(place));
}
