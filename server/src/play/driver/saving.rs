//! Takes a finished match to the store, and the store's answers back to its room.

use std::sync::Arc;
use std::time::Duration;

use stackfeud_shared::protocol::{GameResult, Standing};
use stackfeud_shared::{Ending, Ranking};

use super::{Request, RoomHandle};
use crate::play::Arena;
use crate::play::room::Finished;
use crate::store::{GameId, GameRecord, Outcome, PlayerId, PlayerResult, Progress, now_ms};

/// After this the players get their result as not saved yet.
const STORE_PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn save(arena: &Arc<Arena>, room: RoomHandle, finished: Finished) {
    let Finished { result, mut replay, rated, daily } = finished;
    let finished_at = now_ms();
    replay.finished_at = finished_at as u64 / 1000;
    let players = by_seat(&result);
    let rated_players: Vec<_> =
        players.iter().filter_map(|entry| entry.player.clone()).filter(|_| rated).collect();
    let id = GameId::parse(&result.replay).unwrap_or_else(GameId::random);
    tracing::debug!(room = %room.code, game = %id, mode = %result.mode, "a game has ended");
    let record =
        GameRecord { id, mode: result.mode, finished_at, daily, rated, replay: replay.encode(), players };
    let mut progress = arena.recorder.submit(record);

    let arena = Arc::clone(arena);
    tokio::spawn(async move {
        let report = async |outcomes: Option<Vec<Outcome>>| {
            room.send(Request::Stored(Box::new(result.clone()), outcomes)).await
        };
        let mut news =
            tokio::time::timeout(STORE_PATIENCE, progress.recv()).await.unwrap_or(Some(Progress::Delayed));
        while let Some(Progress::Delayed) = news {
            report(None).await;
            news = progress.recv().await;
        }
        let Some(Progress::Saved(outcomes)) = news else { return report(None).await };
        report(Some(outcomes)).await;
        for id in rated_players {
            if let Ok(player) = arena.store.player(&id).await {
                arena.refresh(&player);
            }
        }
    });
}

fn by_seat(result: &GameResult) -> Vec<PlayerResult> {
    let mut standings: Vec<&Standing> = result.standings.iter().collect();
    standings.sort_by_key(|standing| standing.seat);
    let entry = |standing: &Standing| PlayerResult {
        player: standing.identity.id.as_deref().and_then(PlayerId::parse),
        name: standing.identity.name.clone(),
        bot: standing.identity.bot,
        place: standing.place.into(),
        score: standing.stats.score,
        lines: standing.stats.lines,
        ms: standing.ms,
        ranked: !standing.identity.bot
            && match result.mode.ranking() {
                Some(Ranking::Score) => true,
                Some(Ranking::Time) => standing.ending == Some(Ending::Finished),
                None => false,
            },
    };
    standings.into_iter().map(entry).collect()
}
