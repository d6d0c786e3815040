//! A tournament as the API shows it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Serialize;
use stackfeud_shared::protocol::RoomCode;
use stackfeud_tournament::{
    EarlyEnd, Ending, EntrantId, Match, MatchId, Phase, Plan, Presence, Section, Source, Standing, Status,
    TieBreak,
};

use crate::store::{LiveMatch, LiveState, Organiser, StoredTournament, TournamentId};

/// Past this, a page lists only each entrant's next match and the latest results.
const MAX_MATCHES: usize = 2048;
const LATEST_RESULTS: usize = 200;
const UP_NEXT: usize = 6;

/// An entrant is named by their player's id, or as `bot-3` or `gone-7`.
#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Tournament"))]
#[schemars(rename = "Tournament")]
pub(crate) struct View {
    id: TournamentId,
    /// For `?after=`.
    pub(super) tag: String,
    /// Rises with each change that is stored.
    version: i64,
    state: Phase,
    #[serde(flatten)]
    plan: Plan,
    check_in_at: Option<i64>,
    started_at: Option<i64>,
    /// Of an arena.
    ends_at: Option<i64>,
    finished_at: Option<i64>,
    paused_until: Option<i64>,
    /// Why it ended early.
    ended: Option<EarlyEnd>,
    /// The name of the room whose weekly tournament it is.
    room: Option<String>,
    max_entrants: usize,
    organisers: Vec<Organiser>,
    tie_breaks: Vec<TieBreak>,
    /// The most important match that is being played.
    spotlight: Option<MatchId>,
    up_next: Vec<MatchId>,
    /// In order of seed.
    pub(crate) entrants: Vec<EntrantView>,
    pub(crate) matches: Vec<MatchView>,
    matches_total: usize,
    byes: Vec<Bye>,
    pub(crate) standings: Vec<StandingView>,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentEntrant"))]
#[schemars(rename = "TournamentEntrant")]
pub(crate) struct EntrantView {
    pub(crate) player: String,
    /// `null` for a deleted player.
    pub(crate) name: Option<String>,
    pub(crate) seed: usize,
    rating: Option<i32>,
    bot: bool,
    checked_in: bool,
    pub(crate) status: EntrantStatus,
    /// Their match that is under way, or their next.
    next: Option<MatchId>,
    /// A match that is due, and that theirs has to wait for.
    waits_for: Option<MatchId>,
}

#[derive(Clone, Copy, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentEntrantStatus"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentEntrantStatus")]
pub(crate) enum EntrantStatus {
    In,
    /// Of a knockout.
    Out,
    Withdrawn,
    Removed,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentMatch"))]
#[schemars(rename = "TournamentMatch")]
pub(crate) struct MatchView {
    pub(crate) id: MatchId,
    pub(crate) bracket: Section,
    pub(crate) round: u16,
    /// From 0, counting byes.
    slot: u32,
    pub(crate) players: [Option<String>; 2],
    sources: [Option<Source>; 2],
    winner_to: Option<MatchId>,
    loser_to: Option<MatchId>,
    state: MatchState,
    first_to: u8,
    featured: bool,
    held: bool,
    #[cfg_attr(test, ts(type = "string | null"))]
    code: Option<RoomCode>,
    deadline: Option<i64>,
    seats: Option<[Presence; 2]>,
    pub(crate) score: Option<[u8; 2]>,
    pub(crate) winner: Option<String>,
    pub(crate) ending: Option<Ending>,
    pub(crate) replay: Option<String>,
}

/// In the order in which they are up next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentMatchState"))]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "TournamentMatchState")]
pub(crate) enum MatchState {
    Called,
    Held,
    Waiting,
    Playing,
    Done,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentBye"))]
#[schemars(rename = "TournamentBye")]
pub(crate) struct Bye {
    round: u16,
    player: String,
}

#[derive(Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentStanding"))]
#[schemars(rename = "TournamentStanding")]
pub(crate) struct StandingView {
    pub(crate) player: String,
    pub(crate) name: Option<String>,
    /// `null` while they are still in a knockout, after the end if they have had no match, and if they are removed or banned.
    pub(crate) place: Option<u16>,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) losses: u32,
    pub(crate) points: f64,
    /// As the tournament's `tie_breaks` names them, without the seed.
    tie_breaks: Vec<f64>,
    streak: u32,
}

/// A tournament, with the runner's account of those matches that are still as the runner knew them.
struct Scene<'a> {
    stored: &'a StoredTournament,
    live: HashMap<MatchId, &'a LiveMatch>,
}

impl View {
    pub(crate) fn whole(id: &TournamentId, stored: &StoredTournament) -> View {
        Scene::of(stored).view(id, stored.tournament.bracket().matches.iter())
    }

    pub(super) fn abridged(id: &TournamentId, stored: &StoredTournament) -> View {
        let bracket = stored.tournament.bracket();
        if bracket.matches.len() <= MAX_MATCHES {
            return View::whole(id, stored);
        }
        let next = stored.tournament.seeds().iter().filter_map(|seed| bracket.next_of(seed.entrant));
        let latest = bracket.matches.iter().rev().filter(|game| game.outcome.is_some()).take(LATEST_RESULTS);
        let shown: HashSet<_> = next.chain(latest).map(|game| game.id).collect();
        Scene::of(stored).view(id, bracket.matches.iter().filter(|game| shown.contains(&game.id)))
    }

    pub(crate) fn matches_of(stored: &StoredTournament, entrant: EntrantId) -> Vec<MatchView> {
        let (scene, matches) = (Scene::of(stored), stored.tournament.bracket().matches.iter());
        matches.filter(|game| game.players.contains(&Some(entrant))).map(|game| scene.game(game)).collect()
    }
}

impl Scene<'_> {
    fn of(stored: &StoredTournament) -> Scene<'_> {
        let due: HashSet<_> = stored.tournament.due().map(|(attempt, _)| attempt).collect();
        let live = stored.live.iter().filter(|live| due.contains(&live.attempt));
        Scene { stored, live: live.map(|live| (live.attempt.id, live)).collect() }
    }

    fn view<'a>(&self, id: &TournamentId, matches: impl Iterator<Item = &'a Match>) -> View {
        let StoredTournament { version, tournament, people, room, .. } = self.stored;
        let (plan, bracket) = (tournament.plan(), tournament.bracket());
        let mut shown_plan = plan.clone();
        shown_plan.rounds = tournament.rounds();
        let matches: Vec<_> = matches.map(|game| self.game(game)).collect();
        let mut up_next: Vec<_> = (matches.iter())
            .filter(|game| game.state < MatchState::Playing && game.players.iter().all(Option::is_some))
            .filter(|_| tournament.phase() == Phase::Running)
            .collect();
        up_next.sort_by_key(|game| (game.state, !game.featured));
        let mut field = tournament.field(|entrant| people.get(entrant).rating);
        field.retain(|seed| tournament.started_at().is_some() || !people.get(seed.entrant).is_gone());
        let mut standings = Vec::from_iter(&bracket.standings);
        standings.sort_by_key(|standing| people.get(standing.entrant).banned);
        View {
            id: id.clone(),
            tag: String::new(),
            version: *version,
            state: tournament.phase(),
            plan: shown_plan,
            check_in_at: plan.check_in_at(),
            started_at: tournament.started_at(),
            ends_at: tournament.ends_at(),
            finished_at: tournament.finished_at(),
            paused_until: tournament.paused_until(),
            ended: tournament.early_end(),
            room: room.clone(),
            max_entrants: plan.format.max_entrants(),
            organisers: people.organisers.clone(),
            tie_breaks: TieBreak::of(plan.format).to_vec(),
            spotlight: self.spotlight(),
            up_next: up_next.into_iter().take(UP_NEXT).map(|game| game.id).collect(),
            entrants: (1..).zip(field).map(|(seed, seeded)| self.entrant(seeded.entrant, seed)).collect(),
            matches,
            matches_total: bracket.matches.len(),
            byes: bracket
                .byes
                .iter()
                .map(|&(round, entrant)| Bye { round, player: people.key(entrant) })
                .collect(),
            standings: standings.into_iter().map(|standing| self.standing(standing)).collect(),
        }
    }

    /// A featured match, or else the latest stage of a knockout, or else that of the best placed.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn spotlight(&self) -> Option<MatchId> {
        let tournament = &self.stored.tournament;
        let ranks: HashMap<_, _> =
            tournament.bracket().standings.iter().map(|standing| standing.entrant).zip(0..).collect();
        let importance = |game: &&Match| {
            let stage = match game.id.section {
                Section::Winners => game.id.round * 2,
                Section::Losers => game.id.round + 1,
                Section::Final | Section::Reset | Section::Rounds | Section::Arena => 0,
                _ => 0,
            };
            let rank: i32 = game.players.iter().flatten().filter_map(|player| ranks.get(player)).sum();
            (tournament.marks(game.id).featured, stage, -rank)
        };
        let due = tournament.due().map(|(_, game)| game);
        due.filter(|game| self.state(game) == MatchState::Playing).max_by_key(importance).map(|game| game.id)
    }

    fn state(&self, game: &Match) -> MatchState {
        match self.live.get(&game.id).map(|live| live.state) {
            Some(LiveState::Held) => MatchState::Held,
            Some(LiveState::Called) => MatchState::Called,
            Some(LiveState::Playing) => MatchState::Playing,
            None if game.outcome.is_some() => MatchState::Done,
            None => MatchState::Waiting,
        }
    }

    fn game(&self, game: &Match) -> MatchView {
        let StoredTournament { tournament, people, .. } = self.stored;
        let (marks, live, outcome) =
            (tournament.marks(game.id), self.live.get(&game.id), game.outcome.as_ref());
        let state = self.state(game);
        let live_score = live.filter(|_| state == MatchState::Playing).map(|live| live.score);
        MatchView {
            id: game.id,
            bracket: game.id.section,
            round: game.id.round,
            slot: game.id.slot,
            players: game.players.map(|player| Some(people.key(player?))),
            sources: game.sources,
            winner_to: game.winner_to,
            loser_to: game.loser_to,
            state,
            first_to: tournament.settings_of(game).basic.first_to,
            featured: marks.featured,
            held: marks.held,
            code: live.and_then(|live| live.code.clone()),
            deadline: live.and_then(|live| live.deadline).map(|deadline| deadline.max(marks.extended_until)),
            seats: live.filter(|_| state != MatchState::Held).map(|live| live.seats),
            score: outcome.map_or(live_score, |outcome| outcome.score),
            winner: outcome.and_then(|outcome| Some(people.key(outcome.winner?))),
            ending: outcome.map(|outcome| outcome.ending),
            replay: outcome.and_then(|outcome| outcome.replay.as_ref().map(Arc::to_string)),
        }
    }

    /// The last arm is there only because `Status` may grow. The lint fails the build if it ever covers a variant.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn entrant(&self, entrant: EntrantId, seed: usize) -> EntrantView {
        let StoredTournament { tournament, people, .. } = self.stored;
        let (bracket, competitor) = (tournament.bracket(), people.get(entrant));
        let entry = tournament.entrants()[entrant.index()];
        let is_out = |standing: &Standing| standing.entrant == entrant && standing.place > Some(1);
        let is_running = tournament.phase() == Phase::Running;
        EntrantView {
            player: people.key(entrant),
            name: competitor.name.clone(),
            seed,
            rating: competitor.rated.then_some(competitor.rating),
            bot: competitor.bot,
            checked_in: entry.checked_in,
            status: match entry.status {
                Status::Removed => EntrantStatus::Removed,
                Status::Withdrawn => EntrantStatus::Withdrawn,
                Status::Entered
                    if tournament.plan().format.is_knockout() && bracket.standings.iter().any(is_out) =>
                {
                    EntrantStatus::Out
                }
                Status::Entered => EntrantStatus::In,
                _ => EntrantStatus::Out,
            },
            next: bracket.next_of(entrant).filter(|_| is_running).map(|game| game.id),
            waits_for: bracket.holding_up(entrant).filter(|_| is_running).map(|game| game.id),
        }
    }

    fn standing(&self, standing: &Standing) -> StandingView {
        let Standing { entrant, place, wins, draws, losses, points, tie_breaks, streak, .. } =
            standing.clone();
        let (player, name) = (self.stored.people.key(entrant), self.stored.people.get(entrant).name.clone());
        let had_no_match = self.stored.tournament.phase() == Phase::Finished && wins + draws + losses == 0;
        let place = place.filter(|_| !had_no_match && !self.stored.people.get(entrant).banned);
        StandingView { player, name, place, wins, draws, losses, points, tie_breaks, streak }
    }
}
