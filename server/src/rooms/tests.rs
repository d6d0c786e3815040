//! A room's task, reached through its channel with no socket.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use stackfeud_room::{Arrival, Command, ConnectionId, RoomKind};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{ErrorCode, Identity};
use tempfile::TempDir;
use tokio::time::Instant;

use super::handle::{INBOX, RoomRequest};
use super::outbox::BACKLOG;
use super::*;
use crate::limits::{Limits, Network, Rates};
use crate::store::{Location, Recorder, RoomId, Store};
use crate::webhook::Webhook;

async fn rooms(data: &TempDir) -> Rooms {
    rooms_on(Store::open(&Location::in_folder(data.path())).await.unwrap())
}

fn rooms_on(store: Store) -> Rooms {
    let results = Results::new(store.clone(), Recorder::new(store.clone()), Webhook::default(), |_| {});
    let rates = Arc::new(Rates::new(&Limits::default(), NonZeroU32::MIN));
    Rooms::new(&Limits::default(), rates, store, results, Default::default(), None)
}

fn versus(rooms: &Rooms) -> RoomHandle {
    rooms.open(&RoomKind::versus(Default::default()), None).unwrap()
}

async fn join(room: &RoomHandle, player: &str) -> (ConnectionId, Deliveries) {
    let identity = Identity { id: Some(player.into()), name: player.into(), ..Identity::default() };
    let id = new_connection_id();
    (id, room.join(Arrival::new(id, identity)).await.unwrap())
}

fn command(text: &str) -> Command {
    Command::decode(text).unwrap()
}

/// Reads on to the first text that has `wanted` in it.
async fn hear(deliveries: &mut Deliveries, wanted: &str) -> String {
    loop {
        match deliveries.recv().await.unwrap() {
            Delivery::Text(text) if text.contains(wanted) => return text.to_string(),
            Delivery::Text(_) => {}
            Delivery::Dismissed(reason) => panic!("dismissed: {reason:?}"),
        }
    }
}

#[tokio::test]
async fn a_panic_ends_one_room_tells_its_players_and_frees_its_code() {
    let data = TempDir::new().unwrap();
    let rooms = rooms(&data).await;
    let open = |player: &str| rooms.open(&RoomKind::solo(Mode::Marathon, player.into()), None).unwrap();
    let (other, doomed) = (open("ada"), open("bo"));
    let ((bystander, mut deliveries), (_, mut last_words)) =
        (join(&other, "ada").await, join(&doomed, "bo").await);

    hear(&mut last_words, "room").await;
    doomed.send(RoomRequest::Run(|| panic!("a fault made by the test"))).await;
    let Some(Delivery::Dismissed(Some(reason))) = last_words.recv().await else { panic!("no reason came") };
    assert_eq!(reason.code, ErrorCode::Internal);
    assert!(rooms.find(doomed.code.as_str(), Network::of([127, 0, 0, 1].into())).await.is_err());

    other.command(bystander, command(r#"{"type":"ready"}"#)).await;
    hear(&mut deliveries, "countdown_ms").await;
}

#[tokio::test]
async fn a_reader_that_stops_is_dropped_with_its_backlog_whole_and_its_room_keeps_every_tick() {
    let data = TempDir::new().unwrap();
    let rooms = rooms(&data).await;
    tokio::time::pause();
    let room = versus(&rooms);
    let ((first, mut reader), (second, mut other_reader)) =
        (join(&room, "ada").await, join(&room, "bo").await);
    let (_, mut stopped) = join(&room, "cy").await;
    for id in [first, second] {
        room.command(id, command(r#"{"type":"ready"}"#)).await;
    }
    hear(&mut reader, r#""tick":1,"#).await;

    let began = Instant::now();
    let mut tick = 1;
    while !stopped.is_closed() {
        room.command(first, command(r#"{"type":"keys","keys":["rotate_cw"]}"#)).await;
        tick += 1;
        hear(&mut reader, &format!(r#""tick":{tick},"#)).await;
        while other_reader.try_recv().is_ok() {}
        assert!(began.elapsed().as_millis().abs_diff((tick - 1) * 1000 / 60) <= 2);
    }
    assert_eq!(stopped.len(), BACKLOG);
    for tick in 1..tick - 20 {
        assert!(hear(&mut stopped, r#""type":"diff""#).await.contains(&format!(r#""tick":{tick},"#)));
    }
}

#[tokio::test]
async fn a_full_inbox_makes_its_sender_wait_and_loses_nothing() {
    let data = TempDir::new().unwrap();
    let rooms = rooms(&data).await;
    let room = versus(&rooms);
    let (id, mut deliveries) = join(&room, "ada").await;

    // Nothing here yields, so the room's task cannot run meanwhile.
    let send =
        || tokio::task::unconstrained(room.command(id, command(r#"{"type":"resume"}"#))).now_or_never();
    assert_eq!(std::iter::from_fn(send).take(2 * INBOX).count(), INBOX);
    room.command(id, command(r#"{"type":"chat","text":"behind them all"}"#)).await;
    hear(&mut deliveries, "behind them all").await;
}

#[tokio::test]
async fn a_crowd_in_one_room_batches_every_room_until_it_has_gone() {
    let data = TempDir::new().unwrap();
    let rooms = rooms(&data).await;
    tokio::time::pause();
    let (quiet, crowded) = (versus(&rooms), versus(&rooms));
    let mut players = Vec::new();
    for (room, name) in [(&quiet, "ada"), (&quiet, "bo"), (&crowded, "cy"), (&crowded, "di")] {
        let (id, deliveries) = join(room, name).await;
        room.command(id, command(r#"{"type":"ready"}"#)).await;
        players.push(deliveries);
    }
    let mut is_quick = async || {
        while players[0].try_recv().is_ok() {}
        hear(&mut players[0], r#""type":"diff""#).await.contains(r#""quick":true"#)
    };
    assert!(is_quick().await);

    let mut crowd = Vec::new();
    for number in 0..250 {
        crowd.push(join(&crowded, &format!("fan{number}")).await);
    }
    assert!(!is_quick().await);
    for (id, _) in crowd {
        crowded.command(id, Command::LEAVE).await;
    }
    assert!(is_quick().await);
}

#[tokio::test]
async fn a_restored_room_has_no_task_outlasts_a_short_visit_and_lapses_by_itself() {
    let data = TempDir::new().unwrap();
    let old = rooms(&data).await;
    let room = versus(&old);
    let _deliveries = join(&room, "ada").await;
    old.write_down().await.unwrap();

    let store = old.named.store.clone();
    let (new, id) = (Arc::new(rooms_on(store.clone())), RoomId::of(&room.code));
    new.resume(KEPT_FOR).await.unwrap();
    let find = async || new.find(room.code.as_str(), Network::of([127, 0, 0, 1].into())).await;
    for _ in 0..2 {
        assert!(new.named.registry.all().is_empty());
        let (ada, mut deliveries) = join(&find().await.unwrap(), "ada").await;
        hear(&mut deliveries, r#""host":true"#).await;
        find().await.unwrap().command(ada, Command::LEAVE).await;
        while deliveries.recv().await.is_some() {}
        new.write_down().await.unwrap();
    }

    let moment = Duration::from_millis(100);
    new.resume(moment).await.unwrap();
    let swept = async {
        while store.count_kept_rooms().await > 0 {
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        () = Arc::clone(&new).keep(moment) => {}
        swept = tokio::time::timeout(Duration::from_mins(1), swept) => swept.unwrap(),
    }
    assert!(store.kept_room(&id).await.unwrap().is_none() && find().await.is_err());
}

#[tokio::test]
async fn a_restored_room_that_is_closed_stays_closed_whether_or_not_anyone_was_back() {
    let data = TempDir::new().unwrap();
    let old = rooms(&data).await;
    let (visited, waiting) = (versus(&old), versus(&old));
    let _deliveries = (join(&visited, "ada").await, join(&waiting, "bo").await);
    old.write_down().await.unwrap();

    let new = rooms_on(old.named.store.clone());
    new.resume(KEPT_FOR).await.unwrap();
    let find =
        async |room: &RoomHandle| new.find(room.code.as_str(), Network::of([127, 0, 0, 1].into())).await;
    let (_, mut deliveries) = join(&find(&visited).await.unwrap(), "ada").await;
    for room in [&visited, &waiting] {
        new.close(&room.code, ErrorCode::RoomClosed.because("Closed.")).await;
    }
    while deliveries.recv().await.is_some() {}
    assert!(find(&visited).await.is_err() && find(&waiting).await.is_err());
    new.write_down().await.unwrap();
    assert_eq!(new.named.store.count_kept_rooms().await, 0);
}
