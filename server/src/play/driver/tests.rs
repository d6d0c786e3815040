//! The room's task, with channels in place of sockets.

use stackfeud_shared::protocol::{Identity, RoomSettings};
use tempfile::TempDir;
use tokio::time::Instant;
use tungstenite::Utf8Bytes;

use super::*;
use crate::access::ServerPassword;
use crate::play::Limits;
use crate::play::room::{Arrival, ConnectionId};
use crate::play::socket::BACKLOG;
use crate::store::{Location, Recorder, Store};

async fn arena(data: &TempDir) -> Arc<Arena> {
    let store = Store::open(&Location::in_folder(data.path())).await.unwrap();
    let recorder = Recorder::new(store.clone());
    let rates = Arc::new(crate::limits::Rates::new(&Limits::default(), std::num::NonZero::<u32>::MIN));
    Arena::new(
        store,
        recorder,
        ServerPassword::new(None, Arc::clone(&rates)),
        (Limits::default(), rates),
        Default::default(),
        None,
        String::new(),
    )
    .unwrap()
}

async fn join(arena: &Arena, room: &RoomHandle) -> (ConnectionId, mpsc::Receiver<Utf8Bytes>, Dismissal) {
    let id = arena.new_connection_id();
    let identity = Identity { id: Some(format!("p{}", id.0)), name: "Ada".into(), ..Identity::default() };
    let arrival = Arrival { id, identity, predicts: false, seat_token: None, watch: false };
    let (sender, texts) = mpsc::channel(BACKLOG);
    (id, texts, room.join(arrival, Route::Channel(sender)).await.unwrap())
}

async fn hear(texts: &mut mpsc::Receiver<Utf8Bytes>, wanted: &str) {
    while !texts.recv().await.unwrap().contains(wanted) {}
}

#[tokio::test]
async fn a_panic_in_anyones_turn_ends_one_room_tells_its_players_and_frees_its_code() {
    let data = TempDir::new().unwrap();
    let arena = arena(&data).await;
    let open = || arena.open_room(Purpose::Solo(Mode::Marathon), None).unwrap();
    let other = open();
    let (bystander, mut deliveries, _) = join(&arena, &other).await;

    for in_its_own_task in [true, false] {
        let doomed = open();
        let (_, _texts, dismissal) = join(&arena, &doomed).await;
        let fault = Request::Run(|| panic!("a fault made by the test"));
        match in_its_own_task {
            true => doomed.send(fault).await,
            false => {
                doomed.shared.upgrade().unwrap().borrow_if_free(|driver| driver.take_turn(Some(fault), None))
            }
        }
        assert_eq!(dismissal.await.unwrap().unwrap().code, ErrorCode::Internal);
        assert!(arena.find_room(doomed.code.as_str(), [127, 0, 0, 1].into()).await.is_err());
    }

    other.send(Request::Message(bystander, ClientMessage::Ready)).await;
    hear(&mut deliveries, "countdown_ms").await;
}

#[tokio::test]
async fn a_reader_that_stops_is_dropped_and_its_room_keeps_every_tick() {
    let data = TempDir::new().unwrap();
    let arena = arena(&data).await;
    tokio::time::pause();
    let room = arena.open_room(Purpose::Versus(RoomSettings::default()), None).unwrap();
    let ((first, mut reader, _), (second, mut other_reader, _)) =
        (join(&arena, &room).await, join(&arena, &room).await);
    let (_, stopped, _) = join(&arena, &room).await;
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
    assert_eq!(stopped.len(), BACKLOG);
}

#[tokio::test]
async fn a_free_room_serves_a_message_at_once_but_lets_none_overtake() {
    let data = TempDir::new().unwrap();
    let arena = arena(&data).await;
    let room = arena.open_room(Purpose::Versus(RoomSettings::default()), None).unwrap();
    let (id, mut texts, _) = join(&arena, &room).await;
    let chat = |text: &str| ClientMessage::Chat { text: text.into() };
    hear(&mut texts, "room").await;

    assert_eq!(room.shortcut(id).serve_if_free(chat("first"), None), None);
    assert!(texts.try_recv().unwrap().contains("first"));

    room.send(Request::Message(id, chat("second"))).await;
    assert_eq!(room.shortcut(id).serve_if_free(chat("third"), None), Some(chat("third")));
    hear(&mut texts, "second").await;
    assert_eq!(room.shortcut(id).serve_if_free(chat("third"), None), None);
}
