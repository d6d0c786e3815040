//! What moderators have laid down and done, and what they are given to look at.

mod addresses;
mod chat;
mod gatherings;
mod invitations;
mod log;
mod moderators;
mod orders;
mod reports;
mod rolls;
mod terms;

use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, Row, any::AnyRow};

pub(crate) use self::{
    addresses::AddressFacts,
    chat::{ChatFilter, SpokenLine},
    gatherings::Gatherings,
    invitations::{Invitation, Purpose},
    log::{LogEntry, NewLogEntry},
    orders::OrderReader,
    reports::{About, NewReport, Report, ReportFilter},
    terms::{Restraint, StoredTerms},
};
use super::{PlayerId, Store, StoreError, calendar::MS_PER_DAY, db::observed};

const REPORT_DAYS: i64 = 90;
const LOG_DAYS: i64 = 365;
const ADDRESS_DAYS: i64 = 7;

/// A player as a moderator's lists show them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct NamedPlayer {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
}

impl NamedPlayer {
    /// From the columns `<role>_id` and `<role>_name`. `None` for nobody, and for a deleted player.
    fn in_row(row: &AnyRow, role: &str) -> sqlx::Result<Option<Self>> {
        let column = |part| row.try_get::<Option<String>, _>(format!("{role}_{part}").as_str());
        Ok(column("id")?.zip(column("name")?).map(|(id, name)| Self { id: PlayerId(id), name }))
    }
}

impl Store {
    /// In the order of their names. A few hundred at most.
    pub(crate) async fn names_of(&self, players: &[PlayerId]) -> Result<Vec<NamedPlayer>, StoreError> {
        let ids = String::from_iter((1..=players.len()).map(|number| format!(", ${number}")));
        let names = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT id, name FROM players WHERE id IN (''{ids}) ORDER BY folded_name, id"
        )));
        let names = players.iter().fold(names, |names, id| names.bind(id.as_str())).persistent(false);
        let rows: Vec<(String, String)> =
            observed("names_of", async { Ok(names.fetch_all(self.db.reader()).await?) }).await?;
        Ok(rows.into_iter().map(|(id, name)| NamedPlayer { id: PlayerId(id), name }).collect())
    }

    /// Removes whatever has reached the end of its stated life.
    pub(super) async fn sweep_moderation(&self, now: i64) -> Result<(), StoreError> {
        self.expire_chat_log(now).await?;
        for (statement, days) in [
            ("DELETE FROM reports WHERE filed_at < $1", REPORT_DAYS),
            ("DELETE FROM moderation_log WHERE done_at < $1", LOG_DAYS),
            ("DELETE FROM addresses WHERE seen_at < $1", ADDRESS_DAYS),
            ("DELETE FROM address_bans WHERE ends_at < $1", 0),
            ("DELETE FROM invitations WHERE ends_at < $1", 0),
            ("DELETE FROM moderation_orders WHERE posted_at < $1", 1),
            ("DELETE FROM restraints WHERE muted_until < $1 AND name_locked = 0", 0),
            // The names of guests whom the sweep has removed.
            (
                "UPDATE moderation_log SET detail = '{}', undo = NULL
                 WHERE player_id IS NULL AND action = 'rename' AND detail <> '{}' AND done_at < $1",
                0,
            ),
        ] {
            let sweep = sqlx::query(statement).bind(now - days * MS_PER_DAY).execute(self.db.writer());
            observed("sweep", async { Ok(sweep.await?) }).await?;
        }
        Ok(())
    }
}
