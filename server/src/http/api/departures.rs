//! Deleting oneself and merging a guest, and telling every node what has passed to another player.
//! With thousands of replays to rewrite either takes a while, so each goes on if the caller leaves.

use crate::{
    http::site::Site,
    store::{PlayerId, StoreError},
};

pub(super) async fn delete(site: Site, player: PlayerId) -> Result<(), StoreError> {
    let deletion = tokio::spawn(async move {
        if site.store.delete_oneself(&player).await? {
            site.moderation.reload_everywhere().await;
        }
        Ok(())
    });
    deletion.await.expect("deleting a player does not panic")
}

pub(super) async fn merge(site: Site, guest: PlayerId, account: PlayerId) -> Result<(), StoreError> {
    let merger = tokio::spawn(async move {
        site.store.keep_better_entries(&guest, &account).await?;
        // It can fail after the account has been given everything.
        let merged = site.store.merge_guest(&guest, &account).await;
        site.people.note_merge(guest, account);
        site.moderation.reload_everywhere().await;
        merged
    });
    merger.await.expect("merging a guest does not panic")
}
