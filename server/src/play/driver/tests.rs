//! The room's task, with channels in place of sockets.

use stackfeud_shared::protocol::{Identity, RoomSettings};
use tempfile::TempDir;

use super::*;
use crate::access::ServerPassword;
use crate::play::Limits;
use crate::play::room::Arrival;
use crate::store::{Location, Recorder, Store};

async fn arena(data: &TempDir) -> Arc<Arena> {
    let store = Store::open(&Location::in_folder(data.path())).await.unwrap();
    let recorder = Recorder::new(store.clone());
    Arena::new(
        store,
        recorder,
        ServerPassword::new(None),
        Limits::default(),
        Default::default(),
        None,
        String::new(),
    )
}

async fn join(arena: &Arena, room: &RoomHandle) -> (ConnectionId, mpsc::Receiver<Delivery>) {
    let id = arena.new_connection_id();
    let identity = Identity { id: Some(format!("p{}", id.0)), name: "Ada".into(), ..Identity::default() };
    (id, room.join(Arrival { id, identity, predicts: false, seat_token: None, watch: false }).await.unwrap())
}

async fn hear(deliveries: &mut mpsc::Receiver<Delivery>, wanted: &str) {
    while !matches!(deliveries.recv().await.unwrap(), Delivery::Text(text) if text.contains(wanted)) {}
}

#[tokio::test]
async fn a_panic_ends_one_room_tells_its_players_and_frees_its_code() {
    let data = TempDir::new().unwrap();
    let arena = arena(&data).await;
    let [doomed, other] = [(); 2].map(|()| arena.open_room(Purpose::Solo(Mode::Marathon), None).unwrap());
    let ((_, mut victim), (bystander, mut deliveries)) =
        (join(&arena, &doomed).await, join(&arena, &other).await);

    doomed.send(Request::Run(|| panic!("a fault made by the test"))).await;
    hear(&mut victim, "room").await;
    assert!(
        matches!(victim.recv().await, Some(Delivery::Dismissed(Some(reason))) if reason.code == ErrorCode::Internal)
    );
    assert!(victim.recv().await.is_none());
    assert!(arena.find_room(doomed.code.as_str(), [127, 0, 0, 1].into()).await.is_err());

    other.send(Request::Message(bystander, ClientMessage::Ready)).await;
    hear(&mut deliveries, "countdown_ms").await;
}

#[tokio::test]
async fn a_reader_that_stops_is_dropped_and_its_room_keeps_every_tick() {
    let data = TempDir::new().unwrap();
    let arena = arena(&data).await;
    tokio::time::pause();
    let room = arena.open_room(Purpose::Versus(RoomSettings::default()), None).unwrap();
    let ((first, mut reader), (second, mut other_reader)) =
        (join(&arena, &room).await, join(&arena, &room).await);
    let (_, stopped) = join(&arena, &room).await;
    for id in [first, second] {
        room.send(Request::Message(id, ClientMessage::Ready)).await;
    }
    hear(&mut reader, r#""tick":1,"#).await;

    let began = Instant::now();
    let mut tick = 1;
    while !stopped.is_closed() {
        room.send(Request::Message(
            first,
            ClientMessage::Keys { keys: vec![stackfeud_shared::Key::RotateCw] },
        ))
        .await;
        tick += 6;
        hear(&mut reader, &format!(r#""tick":{tick},"#)).await;
        while other_reader.try_recv().is_ok() {}
        assert!(began.elapsed().as_millis().abs_diff((tick - 1) * 1000 / 60) <= 2);
    }
    assert_eq!(stopped.len(), handle::OUTBOX);
}
