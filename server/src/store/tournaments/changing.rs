//! Making and changing a tournament. Whatever one request or one game leads to is written in one transaction.

use std::sync::Arc;

use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe};
use stackfeud_tournament::{Attempt, Change, EntrantId, Phase, Plan, Played, Status, Tournament};

use super::error::TournamentError;
use super::people::{Organiser, TournamentPeople};
use super::reading::{LiveMatch, StoredTournament, off_thread};
use crate::store::{
    PlayerId, Store, StoreError, TournamentId,
    db::{observed, unreadable},
    now_ms,
};

/// Unfinished tournaments that one player can be entered in.
const MAX_ENTRIES: u32 = 50;

/// A tournament while it is being changed. Entrants are added to `tournament` and `people` alike.
pub(crate) struct Draft {
    pub(crate) tournament: Tournament,
    pub(crate) people: TournamentPeople,
    pub(crate) live: Vec<LiveMatch>,
    pub(crate) runner: Option<String>,
    /// Of the room whose weekly tournament it is.
    pub(crate) room_owner: Option<PlayerId>,
    pub(crate) now: i64,
    /// Set it to delete the tournament.
    pub(crate) delete: bool,
}

/// What a game means for a tournament.
#[derive(Clone)]
pub(crate) struct MatchResult {
    pub(crate) tournament: TournamentId,
    pub(crate) attempt: Attempt,
    pub(crate) played: Played,
}

/// What an action gave, and the tournament after it.
type Acted<T> = Result<(T, StoredTournament), TournamentError>;

impl Draft {
    /// Does what the clock asks for.
    pub(crate) fn pass_time(&mut self) {
        self.tournament.pass_time(|entrant| self.people.get(entrant).rating, rand::random(), self.now);
    }

    /// First of all, it removes those who have been deleted or banned.
    fn of(stored: &StoredTournament) -> Draft {
        let (mut tournament, now) = (Tournament::clone(&stored.tournament), now_ms());
        for entrant in stored.people.numbers().filter(|&entrant| stored.people.get(entrant).is_gone()) {
            // A finished tournament refuses, and stays as it ended.
            let _ = tournament.remove(entrant, now);
        }
        let StoredTournament { people, live, runner, room_owner, .. } = stored.clone();
        Draft { tournament, people, live, runner, room_owner, now, delete: false }
    }
}

impl Store {
    /// `most` is how many unfinished ones the organiser may have.
    pub(crate) async fn create_tournament(
        &self,
        plan: Plan,
        organiser: &PlayerId,
        most: u32,
    ) -> Result<TournamentId, TournamentError> {
        self.save_waiting_guests().await?;
        let create = async {
            let mut tx = self.db.write().await?;
            self.lock_player(&mut tx, organiser).await?;
            if count_organised(&mut tx, organiser).await? >= most {
                return Ok(Err(TournamentError::TooMany("organise", most)));
            }
            let id = insert_tournament(&mut tx, plan, organiser).await?;
            tx.commit().await?;
            Ok(Ok(id))
        };
        observed("create_tournament", create).await?
    }

    /// Stores what `act` does to the tournament, unless it fails. Nobody else changes it meanwhile.
    pub(crate) async fn change_tournament<T: Send + 'static>(
        &self,
        id: &TournamentId,
        act: impl FnOnce(&mut Draft) -> Result<T, TournamentError> + Send + 'static,
    ) -> Acted<T> {
        self.save_waiting_guests().await?;
        let change = async {
            let mut tx = self.db.write().await?;
            let acted = self.change_within(&mut tx, id, act).await?;
            if acted.is_ok() {
                tx.commit().await?;
            }
            Ok(acted)
        };
        observed("change_tournament", change).await?
    }

    /// For the transaction that records the game. A result that comes too late leaves the tournament as it is.
    pub(in crate::store) async fn record_match(
        &self,
        tx: &mut AnyConnection,
        result: &MatchResult,
    ) -> Result<(), StoreError> {
        let MatchResult { tournament: id, attempt, played } = result.clone();
        self.db.lock(tx, id.as_str()).await?;
        // A whole round can end at once, so this does without the entrants' rows.
        let Some((version, before)) = self.read_sum(tx, &id).await? else { return Ok(()) };
        let copy = Arc::clone(&before);
        let counted = off_thread(move || {
            let mut after = Arc::unwrap_or_clone(copy);
            after.report(attempt, &played, now_ms()).then_some(after)
        });
        if let Some(mut after) = counted.await? {
            write_step(tx, &id, version + 1, &before, &mut after).await?;
            let keep = sqlx::query("INSERT INTO tournament_games VALUES ($1)");
            keep.bind(&result.played.replay).execute(tx).await?;
        }
        Ok(())
    }

    /// After a refusal, nothing has been written.
    pub(super) async fn change_within<T: Send + 'static>(
        &self,
        tx: &mut AnyConnection,
        id: &TournamentId,
        act: impl FnOnce(&mut Draft) -> Result<T, TournamentError> + Send + 'static,
    ) -> Result<Acted<T>, StoreError> {
        self.db.lock(tx, id.as_str()).await?;
        let Some(before) = self.read_tournament(tx, id, self.tournaments.get(id)).await? else {
            return Ok(Err(TournamentError::NotFound));
        };
        let (outcome, mut draft, before) = off_thread(move || {
            let mut draft = Draft::of(&before);
            (act(&mut draft), draft, before)
        })
        .await?;
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if draft.delete {
            sqlx::query("DELETE FROM tournaments WHERE id = $1").bind(id.as_str()).execute(tx).await?;
            return Ok(Ok((outcome, before)));
        }
        for newcomer in
            draft.people.entrants[before.people.entrants.len()..].iter().filter_map(|new| new.player.as_ref())
        {
            if count_unfinished(tx, "tournament_entrants", "entered = 1", newcomer).await? >= MAX_ENTRIES {
                return Ok(Err(TournamentError::TooMany("be entered in", MAX_ENTRIES)));
            }
        }
        write_people(tx, id, &before.people, &draft.people).await?;
        let mut after = StoredTournament { people: draft.people, ..before };
        if write_step(tx, id, after.version + 1, &after.tournament, &mut draft.tournament).await? {
            after.version += 1;
            after.tournament = Arc::new(draft.tournament);
        }
        Ok(Ok((outcome, after)))
    }
}

pub(super) async fn insert_tournament(
    tx: &mut AnyConnection,
    plan: Plan,
    organiser: &PlayerId,
) -> sqlx::Result<TournamentId> {
    let (id, mut tournament) = (TournamentId::random(), Tournament::new(plan));
    sqlx::query(
        "INSERT INTO tournaments (id, version, name, format, state, public, entrants, created_at, live, live_version)
         VALUES ($1, 0, '', '', '', 0, 0, $2, '[]', 0)",
    )
    .bind(id.as_str())
    .bind(now_ms())
    .execute(&mut *tx)
    .await?;
    write_changes(tx, &id, 1, &tournament.take_changes(), &tournament).await?;
    add_organiser(tx, &id, organiser).await?;
    Ok(id)
}

/// The unfinished ones that belong to no room.
pub(super) async fn count_organised(tx: &mut AnyConnection, organiser: &PlayerId) -> sqlx::Result<u32> {
    count_unfinished(tx, "tournament_organisers", "room_id IS NULL", organiser).await
}

async fn count_unfinished(
    tx: &mut AnyConnection,
    table: &str,
    condition: &str,
    player: &PlayerId,
) -> sqlx::Result<u32> {
    let count = sqlx::query_scalar(AssertSqlSafe(format!(
        "SELECT COUNT(*) FROM {table} JOIN tournaments ON id = tournament_id
         WHERE player_id = $1 AND finished_at IS NULL AND {condition}"
    )));
    count.bind(player.as_str()).fetch_one(tx).await.map(|count: i64| count as u32)
}

/// Stores what has been done to `after` as that `version`. Returns whether anything had been.
async fn write_step(
    tx: &mut AnyConnection,
    id: &TournamentId,
    version: i64,
    before: &Tournament,
    after: &mut Tournament,
) -> sqlx::Result<bool> {
    let changes = after.take_changes();
    if changes.is_empty() {
        return Ok(false);
    }
    if [before.phase(), after.phase()].contains(&Phase::Finished) {
        write_places(tx, id, &after.placings()).await?;
    }
    write_changes(tx, id, version, &changes, after).await.map(|()| true)
}

async fn write_changes(
    tx: &mut AnyConnection,
    id: &TournamentId,
    version: i64,
    changes: &[Change],
    tournament: &Tournament,
) -> sqlx::Result<()> {
    sqlx::query("INSERT INTO tournament_changes VALUES ($1, $2, $3, $4)")
        .bind(id.as_str())
        .bind(version)
        .bind(now_ms())
        .bind(serde_json::to_string(changes).map_err(unreadable)?)
        .execute(&mut *tx)
        .await?;
    for change in changes {
        if let Change::Became(entrant, status) = change {
            sqlx::query(
                "UPDATE tournament_entrants SET entered = $3 WHERE tournament_id = $1 AND number = $2",
            )
            .bind(id.as_str())
            .bind(i64::from(entrant.0))
            .bind(i64::from(*status == Status::Entered))
            .execute(&mut *tx)
            .await?;
        }
    }
    let (plan, phase) = (tournament.plan(), tournament.phase());
    let without_runner = if phase == Phase::Running { "" } else { ", runner = NULL, live = '[]'" };
    sqlx::query(AssertSqlSafe(format!(
        "UPDATE tournaments SET version = $2, name = $3, format = $4, state = $5, public = $6, entrants = $7,
            starts_at = $8, started_at = $9, finished_at = $10, wake_at = $11 {without_runner} WHERE id = $1"
    )))
    .bind(id.as_str())
    .bind(version)
    .bind(&plan.name)
    .bind(word(plan.format)?)
    .bind(word(phase)?)
    .bind(i64::from(plan.public))
    .bind(tournament.field_size() as i64)
    .bind(plan.starts_at)
    .bind(tournament.started_at())
    .bind(tournament.finished_at())
    .bind(if phase == Phase::Running { Some(0) } else { tournament.next_deadline() })
    .execute(tx)
    .await
    .map(drop)
}

async fn write_people(
    tx: &mut AnyConnection,
    id: &TournamentId,
    before: &TournamentPeople,
    after: &TournamentPeople,
) -> sqlx::Result<()> {
    for (number, entrant) in after.entrants.iter().enumerate().skip(before.entrants.len()) {
        sqlx::query("INSERT INTO tournament_entrants VALUES ($1, $2, $3, $4, 1, NULL)")
            .bind(id.as_str())
            .bind(number as i64)
            .bind(entrant.player.as_ref().map(PlayerId::to_string))
            .bind(entrant.bot_level.map(i64::from))
            .execute(&mut *tx)
            .await?;
    }
    for Organiser { player, .. } in after.organisers.iter().filter(|new| !before.is_organiser(&new.player)) {
        add_organiser(tx, id, player).await?;
    }
    for Organiser { player, .. } in before.organisers.iter().filter(|old| !after.is_organiser(&old.player)) {
        let delete =
            sqlx::query("DELETE FROM tournament_organisers WHERE tournament_id = $1 AND player_id = $2");
        delete.bind(id.as_str()).bind(player.as_str()).execute(&mut *tx).await?;
    }
    Ok(())
}

async fn add_organiser(tx: &mut AnyConnection, id: &TournamentId, player: &PlayerId) -> sqlx::Result<()> {
    let insert = sqlx::query("INSERT INTO tournament_organisers VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
    insert.bind(id.as_str()).bind(player.as_str()).bind(now_ms()).execute(tx).await.map(drop)
}

async fn write_places(
    tx: &mut AnyConnection,
    id: &TournamentId,
    places: &[(EntrantId, u16)],
) -> sqlx::Result<()> {
    let cases: String =
        places.iter().map(|(entrant, place)| format!("WHEN {} THEN {place} ", entrant.0)).collect();
    let place = if places.is_empty() { "NULL".to_owned() } else { format!("CASE number {cases}END") };
    let update = format!("UPDATE tournament_entrants SET place = {place} WHERE tournament_id = $1");
    sqlx::query(AssertSqlSafe(update)).bind(id.as_str()).execute(tx).await.map(drop)
}

/// An enum's name in JSON.
fn word(value: impl Serialize) -> sqlx::Result<String> {
    serde_json::to_value(value).and_then(serde_json::from_value).map_err(unreadable)
}
