//! A socket on loopback, with the test in the poller's place.

use std::net::TcpListener;
use std::time::Duration;

use mio::{Events, Interest, Token};

use super::*;

fn pair() -> (Socket, WebSocket<std::net::TcpStream>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    client.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let (served, _) = listener.accept().unwrap();
    served.set_nonblocking(true).unwrap();
    (
        Socket::new(TcpStream::from_std(served), Vec::new()),
        WebSocket::from_raw_socket(client, Role::Client, None),
    )
}

fn numbered(number: usize) -> Message {
    Message::text(format!("{number:8000}"))
}

/// Sends until the kernel takes no more, and gives the number of messages.
fn fill(socket: &Socket) -> usize {
    let is_full = |&number: &usize| {
        assert!(socket.send(numbered(number)).is_ok());
        socket.blockage().is_some()
    };
    (0..).find(is_full).unwrap() + 1
}

#[test]
fn a_backlog_goes_out_whole_and_in_order_once_the_reader_catches_up() {
    let (socket, mut client) = pair();
    let mut poll = mio::Poll::new().unwrap();
    socket.with_stream(|stream| poll.registry().register(stream, Token(0), Interest::WRITABLE)).unwrap();
    let taken = fill(&socket);
    let sent = taken + BACKLOG - 1;
    assert!((taken..sent).all(|number| socket.send(numbered(number)).is_ok()));

    let reader =
        std::thread::spawn(move || (0..sent).all(|number| client.read().unwrap() == numbered(number)));
    let mut events = Events::with_capacity(1);
    while socket.blockage().is_some() {
        poll.poll(&mut events, Some(Duration::from_secs(60))).unwrap();
        socket.note(events.iter().next().expect("the kernel reports room"));
    }
    assert!(reader.join().unwrap());
}

#[test]
fn one_message_more_than_the_backlog_holds_breaks_the_socket() {
    let (socket, _client) = pair();
    let visit = socket.begin_visit();
    fill(&socket);
    let queued = (0..2 * BACKLOG).take_while(|&number| socket.queue(visit, numbered(number)).is_ok()).count();
    assert_eq!(queued + 1, BACKLOG);
    assert!(matches!(socket.read(), Poll::Ready(Err(_))));
}

#[test]
fn a_room_that_has_been_left_for_another_is_not_heard() {
    let (socket, mut client) = pair();
    let (old, new) = (socket.begin_visit(), socket.begin_visit());
    assert!(socket.queue(old, "old".into()).is_ok() && socket.queue(new, "new".into()).is_ok());
    socket.flush();
    assert_eq!(client.read().unwrap(), Message::text("new"));
}
