//! Relaying a duel's boards two batches at a time costs their viewers nothing.

use std::collections::BTreeSet;
use std::time::Duration;

use stackfeud_shared::{Key, Seat};

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{World, ms, secs};

fn duel(networks: [Network; 2], paces: [Option<u32>; 2]) -> World {
    let mut world = World::duel(networks, paces.map(|pace| pace.map(AutoPlayer::steady)), 11).batched();
    world.await_play();
    world.run(secs(1));
    world
}

#[test]
fn a_move_is_shown_on_time_even_if_the_batch_after_it_never_comes() {
    for offset in 0..12 {
        let mut world = duel([Network::default(); 2], [None, None]);
        world.run(ms(17 * offset));
        let (now, made) = (world[0].clock(world.now), world.now);
        world[0].session.as_mut().unwrap().tap(Key::Left, now);
        let column = world[0].board().piece().unwrap().x;
        world.run_until(ms(150), |world| world.board(0).piece().unwrap().x == column);
        world[0].mute = true;
        world
            .run_until(secs(2), |world| world[1].session().view(Seat(0)).unwrap().piece.unwrap().x == column);
        assert!(world.now - made <= ms(300), "{:?} behind", world.now - made);
    }
}

#[test]
fn every_lock_of_a_player_at_ten_pieces_a_second_is_shown() {
    let mut world = duel([Network::delay(40); 2], [Some(6), Some(7)]);
    let mut shown = BTreeSet::new();
    world.run_watching(secs(6), |world| {
        shown.insert(world[1].session().view(Seat(0)).unwrap().stats.pieces);
        false
    });
    assert!(shown.len() > 45);
    assert_eq!(shown.len() as u32, shown.last().unwrap() - shown.first().unwrap() + 1);
}

#[test]
fn everyone_hears_a_diff_twice_a_second_whoever_is_idle() {
    for paces in [[None, None], [Some(60), None], [Some(60), Some(61)]] {
        let mut world = duel([Network::default(); 2], paces);
        world.add_client(Network::default(), None);
        world.run(secs(15));
        for peer in &world.peers {
            let diffs = peer.all("diff").into_iter().map(|diff| serde_json::to_value(diff).unwrap());
            let ticks: Vec<_> = diffs.map(|diff| diff["tick"].as_u64().unwrap()).collect();
            assert!(ticks.len() >= 30 && ticks.windows(2).all(|pair| pair[1] - pair[0] <= 30), "{ticks:?}");
        }
    }
}

#[test]
fn diffs_sent_in_mid_tick_keep_a_clients_clock_exact() {
    let players = [20, 21].map(|pace| Some(AutoPlayer::steady(pace)));
    let mut world = World::duel([Network::delay(7), Network::default()], players, 11).batched();
    world.run_until(secs(5), |world| world[1].heard.iter().any(|text| text.contains(r#""tick":1,"#)));
    let first_tick = world.now;
    // Long enough for the clock to forget the start, which came on a tick.
    world.run(secs(8));
    assert!(world[1].heard.iter().filter(|text| text.contains(r#""ms":"#)).count() > 20);
    world[1].frame = Duration::from_micros(250);
    for _ in 0..10 {
        let tick = world[1].board().tick() + 3;
        world.run_until(secs(1), |world| world[1].board().tick() == tick);
        let error = world.now.abs_diff(first_tick + secs(u64::from(tick) - 1) / 60);
        assert!(error <= ms(2), "{error:?} off");
    }
}

#[test]
fn six_pieces_a_second_with_a_second_of_lag_never_eat_into_the_previews() {
    let mut world = duel([Network::delay(420), Network::default()], [Some(10), None]);
    let mut fewest = usize::MAX;
    world.run_watching(secs(8), |world| {
        fewest = fewest.min(world[0].board().queue().len());
        false
    });
    assert!(world[0].board().stats().pieces > 40 && fewest >= 5, "{fewest} queued");
}
