//! Players, their names, and the tokens that identify them.

mod accounts;
mod moderation;
mod notices;
mod outage;
mod profiles;
mod visits;

use serde::Serialize;
use skillratings::glicko2::Glicko2Rating;
use sqlx::{AnyConnection, Row, any::AnyRow};
use stackfeud_shared::PlayerName;

pub(super) use self::outage::{RecentTokens, UnsavedGuests};
pub use self::{
    accounts::Credentials,
    notices::{Notice, NoticeKind, NoticeReader},
    profiles::{Best, HeadToHead, PastGame, PastResult, Profile, RatingPoint},
};
use super::{
    PlayerId, Store, StoreError, Token,
    db::{observed, unreadable},
    ids::hash_token,
    now_ms,
    rankings::ratings,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: PlayerName,
    /// Has a password, and with it the sole use of the name.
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
        let (player, token) = (Player::guest(name.clone(), bot), Token::random());
        let token_hash = hash_token(token.as_str());
        let create = async {
            let mut tx = self.db.write().await?;
            self.reserve_name(&mut tx, name, &player.id).await?;
            insert_player(&mut tx, &player).await?;
            insert_session(&mut tx, &player.id, &token_hash).await?;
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
                insert_session(&mut tx, &player.id, token_hash).await?;
            }
            Ok(tx.commit().await?)
        })
        .await?;
        self.unsaved_guests.remove(&waiting);
        Ok(())
    }

    /// The player that a token belongs to, banned or not.
    pub async fn authenticate(&self, token: &str) -> Result<Option<Player>, StoreError> {
        let token_hash = hash_token(token);
        if let Some(guest) = self.unsaved_guests.get(&token_hash) {
            return Ok(Some(guest));
        }
        let found = observed("authenticate", async {
            let row = sqlx::query(
                "SELECT p.* FROM sessions s JOIN players p ON p.id = s.player_id WHERE s.token_hash = $1",
            )
            .bind(&token_hash)
            .fetch_optional(self.db.reader())
            .await?;
            match row {
                Some(row) if self.note_visit(&row).await? => Ok(Some(Player::from_row(&row)?)),
                _ => Ok(None),
            }
        })
        .await;
        match &found {
            Ok(Some(player)) => self.recent_tokens.remember(token_hash, player.clone()),
            Ok(None) => self.recent_tokens.forget(&token_hash),
            Err(_) => return self.recent_tokens.get(&token_hash).map_or(found, |player| Ok(Some(player))),
        }
        found
    }

    pub async fn player(&self, id: &PlayerId) -> Result<Player, StoreError> {
        observed("player", async { find_player(&mut *self.db.reader().acquire().await?, id).await }).await
    }

    /// Refuses a name that someone else has claimed. An account's claim moves to its new name.
    pub async fn rename(&self, id: &PlayerId, name: &PlayerName) -> Result<Player, StoreError> {
        self.save_waiting_guests().await?;
        observed("rename", async {
            let mut tx = self.db.write().await?;
            let player = self.lock_player(&mut tx, id).await?;
            self.reserve_name(&mut tx, name, id).await?;
            set_name(&mut tx, id, name).await?;
            if player.claimed {
                self.displace_guests(&mut tx, name).await?;
            }
            tx.commit().await?;
            Ok(Player { name: name.clone(), ..player })
        })
        .await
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

    /// Checks that nobody but `user` has claimed `name`, and keeps it so until the transaction ends.
    async fn reserve_name(
        &self,
        tx: &mut AnyConnection,
        name: &PlayerName,
        user: &PlayerId,
    ) -> Result<(), StoreError> {
        self.db.lock(tx, &format!("name {}", name.folded())).await?;
        let owner = sqlx::query(
            "SELECT id FROM players WHERE folded_name = $1 AND password_hash IS NOT NULL AND id <> $2",
        )
        .bind(name.folded())
        .bind(user.as_str())
        .fetch_optional(tx)
        .await?;
        if owner.is_some() { Err(StoreError::NameTaken) } else { Ok(()) }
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

async fn insert_session(tx: &mut AnyConnection, id: &PlayerId, token_hash: &str) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO sessions (token_hash, player_id, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
    )
    .bind(token_hash)
    .bind(id.as_str())
    .bind(now_ms())
    .execute(tx)
    .await
    .map(drop)
}

/// Also tells every running server, so that rooms show the new name.
async fn set_name(tx: &mut AnyConnection, id: &PlayerId, name: &PlayerName) -> sqlx::Result<()> {
    sqlx::query("UPDATE players SET name = $1, folded_name = $2 WHERE id = $3")
        .bind(name.as_str())
        .bind(name.folded())
        .bind(id.as_str())
        .execute(&mut *tx)
        .await?;
    notices::post(tx, id, NoticeKind::Changed).await
}
