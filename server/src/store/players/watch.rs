//! Finds out which of a server's connected players have been renamed, banned or signed out.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use super::{NoticeReader, Player, notices::LIFETIME_MS, sessions::SessionId};
use crate::store::{PlayerId, Store, StoreError, now_ms};

/// A notice only says whom to look at; what became of them is read from their session. So a notice may be acted
/// on twice, and where some may have been missed, it is enough to look at everyone.
pub(crate) struct SessionWatch {
    store: Store,
    reader: NoticeReader,
    read_at: i64,
    /// Not yet looked at, because the database failed.
    due: PlayersToCheck,
    /// Looked at last time, and looked at once more: a socket may have been greeted, and not yet been listed.
    again: PlayersToCheck,
}

#[derive(Default)]
struct PlayersToCheck {
    everyone: bool,
    players: HashSet<PlayerId>,
}

impl PlayersToCheck {
    fn is_nobody(&self) -> bool {
        !self.everyone && self.players.is_empty()
    }

    fn includes(&self, player: &PlayerId) -> bool {
        self.everyone || self.players.contains(player)
    }
}

impl SessionWatch {
    pub(crate) fn new(store: Store) -> Self {
        let reader = NoticeReader::new(store.clone());
        Self {
            store,
            reader,
            read_at: now_ms(),
            due: PlayersToCheck::default(),
            again: PlayersToCheck::default(),
        }
    }

    /// Those of the `connected` sessions that may have changed, each with its player, or with `None` if it has
    /// ended. After a failure the next call makes up for this one.
    pub(crate) async fn changes(
        &mut self,
        connected: impl FnOnce() -> Vec<(PlayerId, SessionId)>,
    ) -> Result<HashMap<SessionId, Option<Player>>, StoreError> {
        match self.reader.unread_rows().await {
            Ok(rows) => {
                let last_read = mem::replace(&mut self.read_at, now_ms());
                let some_expired = self.read_at - last_read > LIFETIME_MS / 2;
                self.due.everyone |= some_expired || rows.iter().any(|row| row.concerns_many());
                self.due.players.extend(rows.into_iter().map(|row| row.player));
            }
            Err(_) => self.due.everyone = true,
        }
        if self.due.is_nobody() && self.again.is_nobody() {
            return Ok(HashMap::new());
        }
        let sessions = connected()
            .into_iter()
            .filter(|(player, _)| self.due.includes(player) || self.again.includes(player));
        let players = self.store.players_of(sessions.map(|(_, session)| session).collect()).await?;
        self.again = mem::take(&mut self.due);
        Ok(players)
    }
}

#[cfg(test)]
mod tests {
    use stackfeud_shared::PlayerName;
    use tempfile::TempDir;

    use super::*;
    use crate::store::Location;

    struct Scene {
        store: Store,
        watch: SessionWatch,
        connected: Vec<(PlayerId, SessionId)>,
        _folder: TempDir,
    }

    impl Scene {
        async fn with_a_guest() -> (Scene, PlayerId) {
            let folder = TempDir::new().unwrap();
            let store = Store::open(&Location::in_folder(folder.path())).await.unwrap();
            let (guest, token) = store.create_guest(&PlayerName::new("Ada").unwrap(), false).await.unwrap();
            let connected = vec![(guest.id.clone(), SessionId::of(token.as_str()))];
            (Scene { watch: SessionWatch::new(store.clone()), store, connected, _folder: folder }, guest.id)
        }

        async fn execute(&self, statement: &'static str) {
            sqlx::query(statement).execute(self.store.db.writer()).await.unwrap();
        }

        /// For each change, whether the player is banned. `None` if the database failed.
        async fn bans(&mut self) -> Option<Vec<bool>> {
            let changes = self.watch.changes(|| self.connected.clone()).await.ok()?;
            Some(changes.into_values().map(|player| player.unwrap().banned).collect())
        }
    }

    #[tokio::test]
    async fn a_ban_is_not_lost_to_a_failed_read_of_the_player() {
        let (mut scene, guest) = Scene::with_a_guest().await;
        assert_eq!(scene.bans().await, Some(vec![]));
        scene.store.set_banned(&guest, true).await.unwrap();
        scene.execute("ALTER TABLE sessions RENAME TO away").await;
        for _ in 0..3 {
            assert_eq!(scene.bans().await, None);
        }
        scene.execute("ALTER TABLE away RENAME TO sessions").await;
        assert_eq!(scene.bans().await, Some(vec![true]));
    }

    #[tokio::test]
    async fn a_ban_is_found_though_its_notice_could_not_be_read_or_has_expired() {
        let (mut scene, guest) = Scene::with_a_guest().await;
        scene.store.set_banned(&guest, true).await.unwrap();
        scene.execute("DELETE FROM notices").await;
        scene.watch.read_at -= LIFETIME_MS;
        assert_eq!(scene.bans().await, Some(vec![true]));
        scene.bans().await;
        assert_eq!(scene.bans().await, Some(vec![]));

        scene.execute("ALTER TABLE notices RENAME TO away").await;
        assert_eq!(scene.bans().await, Some(vec![true]));
    }

    #[tokio::test]
    async fn a_socket_that_is_listed_just_after_its_notice_is_caught() {
        let (mut scene, guest) = Scene::with_a_guest().await;
        let greeted = mem::take(&mut scene.connected);
        scene.store.set_banned(&guest, true).await.unwrap();
        assert_eq!(scene.bans().await, Some(vec![]));
        scene.connected = greeted;
        assert_eq!(scene.bans().await, Some(vec![true]));
    }
}
