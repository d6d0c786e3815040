//! Takes a finished match to the store, and the store's answers back to its room.

use std::sync::Arc;
use std::time::Duration;

use stackfeud_room::Finished;
use stackfeud_shared::protocol::{GameResult, Standing};
use stackfeud_shared::replay::Recording;
use stackfeud_shared::{Course, Mode};
use tokio::sync::mpsc;

use super::fixture::Reporter;
use super::handle::{RoomHandle, RoomRequest};
use super::machine_play::Examination;
use crate::store::{
    Calendar, GameId, GameRecord, Outcome, Particulars, Player, PlayerId, PlayerResult, Progress, Recorder,
    RoomId, Store, now_ms,
};
use crate::webhook::{News, Webhook};

/// After this the players get their result as not saved yet.
const STORE_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub(crate) struct Results {
    store: Store,
    recorder: Recorder,
    webhook: Webhook,
    on_rated: Arc<dyn Fn(&Player) + Send + Sync>,
}

impl Results {
    /// `on_rated` is given each player whose rating a match has changed.
    pub(crate) fn new(
        store: Store,
        recorder: Recorder,
        webhook: Webhook,
        on_rated: impl Fn(&Player) + Send + Sync + 'static,
    ) -> Results {
        Results { store, recorder, webhook, on_rated: Arc::new(on_rated) }
    }

    /// Returns at once. The game is with the recorder by then, so a stopping server waits for it.
    /// `winners` are for a named room's table, and a `reporter` for a tournament.
    pub(super) fn save(
        &self,
        room: RoomHandle,
        mut finished: Finished,
        winners: &[String],
        reporter: Option<Box<Reporter>>,
    ) {
        let course = finished.course();
        let record = record_of(&mut finished, self.store.calendar());
        let match_result =
            reporter.as_ref().and_then(|reporter| reporter.result(&finished, record.finished_at));
        let players = winners.iter().filter_map(|id| PlayerId::parse(id)).collect();
        let wins =
            Wins { room: RoomId::of(&room.code), game: record.id.clone(), at: record.finished_at, players };
        tracing::debug!(room = %room.code, game = %record.id, mode = %record.mode, "a game has ended");
        let rated =
            record.players.iter().filter_map(|entry| entry.player.clone()).filter(|_| record.rated).collect();
        let examination = Examination::of(&record, &finished.replay);
        // Teams are stored by their own numbers, so that a profile shows them as the lobby did.
        let sides =
            if finished.sides.has_mates() { finished.sides.teams() } else { finished.sides.by_seat() };
        let pieces = by_seat(&finished).iter().map(|standing| standing.stats.pieces).collect();
        let particulars = Particulars { course, sides: sides.to_vec(), pieces, match_result };
        let recording = Recording::new(finished.replay, finished.lineup);
        let progress = self.recorder.submit_in_full(record, particulars, move || recording.encode());
        let store = self.store.clone();
        let report = self.clone().report(room, course, finished.result, progress, rated, wins);
        tokio::spawn(async move {
            report.await;
            // Only now does the tournament look for the result.
            drop(reporter);
            examination.mark_suspects(&store).await;
        });
    }

    /// Returns at once. A dodge that cannot be written is forgiven.
    pub(super) fn note_dodge(&self, player: &str) {
        let (store, Some(player)) = (self.store.clone(), PlayerId::parse(player)) else { return };
        tokio::spawn(async move { store.note_dodge(&player, now_ms()).await });
    }

    async fn report(
        self,
        room: RoomHandle,
        course: Course,
        result: GameResult,
        mut progress: mpsc::Receiver<Progress>,
        rated: Vec<PlayerId>,
        wins: Wins,
    ) {
        let report = async |result: GameResult| room.send(RoomRequest::Stored(Box::new(result))).await;
        let mut news =
            tokio::time::timeout(STORE_PATIENCE, progress.recv()).await.unwrap_or(Some(Progress::Delayed));
        while let Some(Progress::Delayed) = news {
            report(result.clone()).await;
            news = progress.recv().await;
        }
        let Some(Progress::Saved(outcomes)) = news else { return report(result).await };
        wins.record(&self.store).await;
        let result = as_saved(result, &outcomes);
        if let Some(record) = new_record(course, &result) {
            self.webhook.post(&record);
        }
        report(result).await;
        for id in rated {
            if let Ok(player) = self.store.player(&id).await {
                (self.on_rated)(&player);
            }
        }
    }
}

/// What a match adds to a named room's table.
struct Wins {
    room: RoomId,
    game: GameId,
    at: i64,
    players: Vec<PlayerId>,
}

impl Wins {
    /// The game has just been saved, so a failure is rare. It is retried, without holding up the result.
    async fn record(self, store: &Store) {
        if self.players.is_empty() || self.try_recording(store).await {
            return;
        }
        let store = store.clone();
        tokio::spawn(async move {
            while !self.try_recording(&store).await {
                tokio::time::sleep(STORE_PATIENCE).await;
            }
        });
    }

    async fn try_recording(&self, store: &Store) -> bool {
        let recording = store.record_room_wins(&self.room, &self.game, &self.players, self.at);
        matches!(tokio::time::timeout(STORE_PATIENCE, recording).await, Ok(Ok(())))
    }
}

/// Without its replay, which is too large to encode on the room's thread.
fn record_of(finished: &mut Finished, calendar: &Calendar) -> GameRecord {
    let finished_at = now_ms();
    finished.replay.finished_at = finished_at as u64 / 1000;
    let entry = |standing: &Standing| PlayerResult {
        player: standing.identity.id.as_deref().and_then(PlayerId::parse),
        name: standing.identity.name.clone(),
        bot: standing.identity.bot,
        place: standing.place.into(),
        score: standing.stats.score,
        lines: standing.stats.lines,
        ms: standing.ms,
        ranked: finished.is_ranked(standing),
    };
    GameRecord {
        id: GameId::parse(&finished.result.replay).unwrap_or_else(GameId::random),
        mode: finished.result.mode,
        finished_at,
        daily: finished.daily.map(|time| calendar.day_of(time)),
        rated: finished.is_rated(),
        replay: String::new(),
        players: by_seat(finished).into_iter().map(entry).collect(),
    }
}

fn by_seat(finished: &Finished) -> Vec<&Standing> {
    let mut standings = Vec::from_iter(&finished.result.standings);
    standings.sort_by_key(|standing| standing.seat);
    standings
}

/// `outcomes` are by seat.
fn as_saved(mut result: GameResult, outcomes: &[Outcome]) -> GameResult {
    for standing in &mut result.standings {
        if let Some(outcome) = outcomes.get(standing.seat.index()) {
            (standing.rank, standing.personal_best, standing.rating_change) =
                (outcome.rank, outcome.personal_best, outcome.rating);
        }
    }
    GameResult { saved: true, ..result }
}

/// A daily game heads only its day's table, as the first of each day does.
fn new_record(course: Course, saved: &GameResult) -> Option<News> {
    let best = saved.standings.iter().find(|standing| standing.personal_best && standing.rank == Some(1))?;
    (saved.mode != Mode::Daily).then_some(News::Record {
        course,
        player: best.identity.id.clone()?,
        name: best.identity.name.clone(),
        score: best.stats.score,
        ms: best.ms,
        replay: saved.replay.clone(),
    })
}
