use std::{collections::HashSet, sync::Mutex, time::Duration};

use futures_util::future::join_all;
use stackfeud::store::{Node, PlayerId, Seeker, TicketId};
use stackfeud_shared::protocol::RoomCode;

use crate::{Db, harness};

on_both_databases!(
    a_name_belongs_to_one_living_node,
    nodes_that_pair_at_once_pair_nobody_twice,
    a_ticket_is_replaced_from_another_node_but_not_by_itself,
);

async fn node(db: &Db, name: &str) -> Node {
    let node = Node::new(name.parse().unwrap());
    assert!(db.heartbeat(&node, &[]).await.unwrap());
    node
}

fn seeker() -> Seeker {
    Seeker { ticket: TicketId::random(), player: PlayerId::random(), rating: 1500, waited: Duration::ZERO }
}

/// Sets when the nodes were last heard from, so that the test does not depend on how fast it runs.
async fn set_seen_at(db: &Db, time: &str) {
    harness::execute(&db.location, &format!("UPDATE nodes SET seen_at = {time}")).await;
}

const FAR_FUTURE: &str = "9000000000000";

async fn a_name_belongs_to_one_living_node(db: &Db) {
    let (first, second) = (node(db, "A").await, Node::new("a".parse().unwrap()));
    db.exchange_tickets(&first, &[], &[seeker()]).await.unwrap();
    set_seen_at(db, FAR_FUTURE).await;
    assert!(!db.heartbeat(&second, &[]).await.unwrap());
    db.retire(&second).await.unwrap();
    assert!(db.is_node_alive("A").await.unwrap());

    set_seen_at(db, "0").await;
    assert!(!db.is_node_alive("A").await.unwrap());
    let mut waiting = None;
    db.pair_tickets(|seekers| {
        waiting = Some(seekers.len());
        Vec::new()
    })
    .await
    .unwrap();
    assert_eq!(waiting, Some(0));
    assert!(db.heartbeat(&second, &[]).await.unwrap());
    assert!(db.exchange_tickets(&second, &[], &[]).await.unwrap().is_empty());
}

async fn nodes_that_pair_at_once_pair_nobody_twice(db: &Db) {
    let node = node(db, "A").await;
    set_seen_at(db, FAR_FUTURE).await;
    db.exchange_tickets(&node, &[], &(0..40).map(|_| seeker()).collect::<Vec<_>>()).await.unwrap();

    let paired = Mutex::new(HashSet::new());
    let first_two = |seekers: &[Seeker]| {
        let [first, second, ..] = seekers else { return Vec::new() };
        let mut paired = paired.lock().unwrap();
        assert!(paired.insert(first.player.clone()) && paired.insert(second.player.clone()));
        vec![([0, 1], RoomCode::random(&node.name, &mut rand::rng()))]
    };
    for _ in 0..1000 {
        if paired.lock().unwrap().len() < 40 {
            join_all((0..6).map(|_| db.pair_tickets(first_two))).await.into_iter().for_each(Result::unwrap);
        }
    }
    let rooms = db.exchange_tickets(&node, &[], &[]).await.unwrap();
    assert_eq!(rooms.into_values().map(Option::unwrap).collect::<HashSet<_>>().len(), 20);
}

async fn a_ticket_is_replaced_from_another_node_but_not_by_itself(db: &Db) {
    let (a, b, seekers) = (node(db, "A").await, node(db, "B").await, [seeker(), seeker()]);
    set_seen_at(db, FAR_FUTURE).await;
    let room = RoomCode::random(&a.name, &mut rand::rng());
    db.exchange_tickets(&a, &[], &seekers).await.unwrap();
    db.pair_tickets(|_| vec![([0, 1], room.clone())]).await.unwrap();
    assert_eq!(db.exchange_tickets(&a, &[], &seekers).await.unwrap()[&seekers[0].ticket], Some(room));

    let other_tab = [Seeker { ticket: TicketId::random(), ..seekers[0].clone() }];
    assert_eq!(db.exchange_tickets(&b, &[], &other_tab).await.unwrap()[&other_tab[0].ticket], None);
    assert!(db.exchange_tickets(&a, &[seekers[1].ticket.clone()], &[]).await.unwrap().is_empty());
}
