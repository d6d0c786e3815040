//! Players, their names, and the tokens that identify them.

mod accounts;
mod emblems;
mod history;
mod moderation;
mod names;
mod notices;
mod outage;
mod profiles;
mod progress;
mod proxy_users;
mod removal;
mod sessions;
mod social;
mod stand_ins;
mod streaks;
mod teams;
mod visits;
mod watch;

use serde::Serialize;
use skillratings::glicko2::Glicko2Rating;
use sqlx::{AnyConnection, Row, any::AnyRow};
use stackfeud_shared::PlayerName;

pub(super) use self::outage::{RecentTokens, UnsavedGuests};
pub use self::{
    accounts::Credentials,
    history::{PastGame, PastResult},
    notices::{Notice, NoticeKind, NoticeReader},
    profiles::{Best, HeadToHead, Profile, RatingPoint},
};
pub(crate) use self::{
    history::{Bookmark, GameDetails},
    profiles::GoalBest,
    progress::{MAX_COLLECTIONS, Merged, ProgressChanges, ProgressEntry},
    streaks::Streak,
};
pub(crate) use self::{
    sessions::SessionId,
    social::{OptionsChange, Relation, Social},
    watch::SessionWatch,
};
use super::{
    PlayerId, Store, StoreError, Token,
    db::{observed, unreadable},
    ids::hash_token,
    now_ms,
    rankings::ratings,
};

#[derive(Clone, Debug, PartialEq, Serialize, schemars::JsonSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub id: PlayerId,
    #[cfg_attr(test, ts(type = "string"))]
    pub name: PlayerName,
    /// Is an account, with the sole use of the name.
    pub claimed: bool,
    pub bot: bool,
    pub banned: bool,
    pub rating: i32,
    pub provisional: bool,
    pub rated_games: u32,
    pub rated_wins: u32,
    pub created_at: i64,
}

impl Player {
    fn guest(name: PlayerName, bot: bool) -> Self {
        Self {
            id: PlayerId::random(),
            name,
            claimed: false,
            bot,
            banned: false,
            rating: ratings::shown(Glicko2Rating::new().rating),
            provisional: true,
            rated_games: 0,
            rated_wins: 0,
            created_at: now_ms(),
        }
    }

    /// From a whole row of `players`.
    fn from_row(row: &AnyRow) -> sqlx::Result<Self> {
        Ok(Self {
            id: PlayerId(row.try_get("id")?),
            name: PlayerName::new(&row.try_get::<String, _>("name")?).map_err(unreadable)?,
            claimed: row.try_get::<Option<String>, _>("password_hash")?.is_some(),
            bot: row.try_get::<i64, _>("bot")? != 0,
            banned: row.try_get::<i64, _>("banned")? != 0,
            rating: ratings::shown(row.try_get("rating")?),
            provisional: ratings::is_provisional(row.try_get("deviation")?),
            rated_games: row.try_get::<i64, _>("rated_games")? as u32,
            rated_wins: row.try_get::<i64, _>("rated_wins")? as u32,
            created_at: row.try_get("created_at")?,
        })
    }
}

impl Store {
    /// Makes a player without a password. If the database can be read but not written, as on a full disk,
    /// the guest is kept in memory until it can, so that play goes on.
    pub async fn create_guest(&self, name: &PlayerName, bot: bool) -> Result<(Player, Token), StoreError> {
        self.add_guest(name, bot, false).await
    }

    /// As `create_guest`. One who is `passing` has only opened the site, and is soon forgotten unless they stay.
    pub(crate) async fn add_guest(
        &self,
        name: &PlayerName,
        bot: bool,
        passing: bool,
    ) -> Result<(Player, Token), StoreError> {
        let (player, token) = (Player::guest(name.clone(), bot), Token::random());
        let token_hash = hash_token(token.as_str());
        let create = async {
            let mut tx = self.db.write().await?;
            self.reserve_name(&mut tx, name, &player.id).await?;
            insert_player(&mut tx, &player).await?;
            sessions::insert(&mut tx, &player.id, &token_hash).await?;
            if passing {
                social::add_options(&mut tx, &player.id, true).await?;
            }
            Ok(tx.commit().await?)
        };
        match observed("create_guest", create).await {
            Ok(()) => {
                self.recent_tokens.remember(token_hash, player.clone());
                Ok((player, token))
            }
            Err(error @ StoreError::Database(_)) => {
                if self.credentials_by_name(name).await?.is_some() {
                    return Err(StoreError::NameTaken);
                }
                match self.unsaved_guests.add(token_hash, player.clone()) {
                    None => return Err(error),
                    Some(1) => {
                        tracing::error!(%error, "cannot save new players; they wait in memory. Is the disk full?")
                    }
                    Some(_) => {}
                }
                Ok((player, token))
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// Writes the guests that `create_guest` could not.
    pub async fn save_waiting_guests(&self) -> Result<(), StoreError> {
        let waiting = self.unsaved_guests.all();
        if waiting.is_empty() {
            return Ok(());
        }
        observed("save_guests", async {
            let mut tx = self.db.write().await?;
            for (token_hash, player) in &waiting {
                insert_player(&mut tx, player).await?;
                sessions::insert(&mut tx, &player.id, token_hash).await?;
            }
            Ok(tx.commit().await?)
        })
        .await?;
        self.unsaved_guests.remove(&waiting);
        Ok(())
    }

    pub async fn player(&self, id: &PlayerId) -> Result<Player, StoreError> {
        observed("player", async { find_player(&mut *self.db.reader().acquire().await?, id).await }).await
    }

    /// Every change to a player, their results or their standings takes this lock first.
    pub(super) async fn lock_player(
        &self,
        tx: &mut AnyConnection,
        id: &PlayerId,
    ) -> Result<Player, StoreError> {
        self.db.lock(tx, id.as_str()).await?;
        find_player(tx, id).await
    }
}

async fn find_player(conn: &mut AnyConnection, id: &PlayerId) -> Result<Player, StoreError> {
    let row =
        sqlx::query("SELECT * FROM players WHERE id = $1").bind(id.as_str()).fetch_optional(conn).await?;
    Ok(Player::from_row(&row.ok_or(StoreError::NoSuchPlayer)?)?)
}

async fn insert_player(tx: &mut AnyConnection, guest: &Player) -> sqlx::Result<()> {
    let rating = Glicko2Rating::new();
    sqlx::query(
        "INSERT INTO players (id, name, folded_name, bot, banned, rating, deviation, volatility,
                              rated_games, rated_wins, created_at)
         VALUES ($1, $2, $3, $4, 0, $5, $6, $7, 0, 0, $8) ON CONFLICT DO NOTHING",
    )
    .bind(guest.id.as_str())
    .bind(guest.name.as_str())
    .bind(guest.name.folded())
    .bind(i64::from(guest.bot))
    .bind(rating.rating)
    .bind(rating.deviation)
    .bind(rating.volatility)
    .bind(guest.created_at)
    .execute(tx)
    .await
    .map(drop)
}
