//! Which account belongs to each user that the site's proxy names.

use sqlx::AnyConnection;
use stackfeud_shared::PlayerName;

use super::{Player, SessionId, insert_player, names::numbered, sessions};
use crate::store::{PlayerId, Store, StoreError, db::observed};

/// Makes the player an account, and is the hash of no password.
const NO_PASSWORD: &str = "!";

impl Store {
    /// Opens the user's session. A new user gets an account called `name`, with a number after it if an account
    /// has that name already.
    pub(crate) async fn sign_in_by_proxy(&self, user: &str, name: &PlayerName) -> Result<Player, StoreError> {
        observed("sign_in_by_proxy", async {
            let mut tx = self.db.write().await?;
            // A first visit sends several requests at once.
            self.db.lock(&mut tx, &format!("proxy user {user}")).await?;
            let known = sqlx::query_scalar("SELECT player_id FROM proxy_users WHERE name = $1").bind(user);
            let (player, more_guests) = match known.fetch_optional(&mut *tx).await? {
                Some(id) => (self.lock_player(&mut tx, &PlayerId(id)).await?, false),
                None => {
                    let player = self.insert_proxy_account(&mut tx, user, name).await?;
                    let more_guests = self.displace_first_guests(&mut tx, &player.name).await?;
                    (player, more_guests)
                }
            };
            sessions::insert(&mut tx, &player.id, &SessionId::of_proxy_user(user).0).await?;
            tx.commit().await?;
            if more_guests {
                self.displace_other_guests_later(&player.name);
            }
            Ok(player)
        })
        .await
    }

    async fn insert_proxy_account(
        &self,
        tx: &mut AnyConnection,
        user: &str,
        name: &PlayerName,
    ) -> Result<Player, StoreError> {
        let mut player = Player { claimed: true, ..Player::guest(name.clone(), false) };
        while let Err(error) = self.reserve_name(tx, &player.name, &player.id).await {
            match error {
                StoreError::NameTaken => player.name = numbered(name.as_str())?,
                error => return Err(error),
            }
        }
        insert_player(tx, &player).await?;
        for (statement, value) in [
            ("UPDATE players SET password_hash = $1 WHERE id = $2", NO_PASSWORD),
            ("INSERT INTO proxy_users (name, player_id) VALUES ($1, $2)", user),
        ] {
            sqlx::query(statement).bind(value).bind(player.id.as_str()).execute(&mut *tx).await?;
        }
        Ok(player)
    }
}

/// Makes `to`, a guest of the same name, the account of the user who has `from`.
pub(super) async fn hand_over(tx: &mut AnyConnection, from: &PlayerId, to: &PlayerId) -> sqlx::Result<()> {
    // In this order, since only one player can have claimed a name.
    for (id, hash) in [(from, None), (to, Some(NO_PASSWORD.to_owned()))] {
        let claim = sqlx::query("UPDATE players SET password_hash = $1 WHERE id = $2");
        claim.bind(hash).bind(id.as_str()).execute(&mut *tx).await?;
    }
    let user = sqlx::query("UPDATE proxy_users SET player_id = $2 WHERE player_id = $1");
    user.bind(from.as_str()).bind(to.as_str()).execute(tx).await.map(drop)
}
