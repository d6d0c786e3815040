//! How late, and how evenly, other players' moves are shown. With `--nocapture` it prints the figures in
//! `docs/netcode.md`.

use std::time::Duration;

use serde_json::json;
use stackfeud_client::Phase;
use stackfeud_shared::Seat;

use super::auto_player::AutoPlayer;
use super::network::Network;
use super::world::{Who, World, ms, secs};
use crate::Cadence;

const LAN: Network = Network { round_trip_ms: 4, jitter_ms: 2, stall_ms: 0, stall_every_ms: 0, drift: 0.0 };

/// Follows the moves of the first player to the screen of a viewer.
#[derive(Default)]
struct Moves {
    made: usize,
    /// Of each move that was shown, in order: from its key press to the viewer's frame.
    delays: Vec<Duration>,
}

impl Moves {
    /// `meanwhile` is called after every event.
    fn follow(
        world: &mut World,
        viewer: Who,
        span: Duration,
        mut meanwhile: impl FnMut(&mut World),
    ) -> Moves {
        let (mut made, mut delays) = (Vec::new(), Vec::new());
        let (mut last_made, mut last_shown) = (None, None);
        let ended = world.run_watching(span, |world| {
            meanwhile(world);
            let own = (world[0].board().stats().pieces, world[0].board().piece());
            if last_made.replace(own).is_some_and(|last| last != own) {
                made.push((own, world.now));
            }
            // What arrives between two frames is not seen before the next.
            let view = world[viewer].session().view(Seat(0)).unwrap();
            let shown = (view.stats.pieces, view.piece);
            if world[viewer].is_at_frame(world.now)
                && last_shown.replace(shown) != Some(shown)
                && let Some((_, at)) = made.iter().rev().find(|(state, _)| *state == shown)
            {
                delays.push(world.now - *at);
            }
            world[viewer].session().phase() != Phase::Playing
        });
        assert!(!ended && made.len() > 200, "too few moves to judge by");
        Moves { made: made.len(), delays }
    }

    fn assert_smooth_and_within(mut self, limit: Duration, case: &str) {
        self.delays.sort();
        let (shown, most) = (self.delays.len(), self.delays[self.delays.len() - 1]);
        let (least, usual) = (self.delays[shown / 50], self.delays[shown * 49 / 50]);
        println!(
            "{case}: {shown} of {} moves shown, {least:.0?} to {usual:.0?} behind, at most {most:.0?}",
            self.made
        );
        assert!(most <= limit, "{case}: {most:?} behind");
        // Shown as they arrive, moves would differ in delay by the whole of the jitter, and many would be skipped.
        assert!(usual - least <= ms(70) && shown * 100 >= self.made * 80, "{case}: uneven");
    }
}

/// A fast player, and an opponent who keeps the match going.
fn duel(network: Network, seed: u64) -> World {
    let players = [seed, seed + 1].map(|seed| Some(AutoPlayer::fast_with_late_slides(seed)));
    let mut world = World::duel([network; 2], players, seed);
    world.await_play();
    world
}

#[test]
fn on_a_lan_a_move_is_shown_within_100_ms_to_an_opponent_and_a_spectator() {
    for viewer in [1, 2] {
        let mut world = duel(LAN, 3);
        world.add_client(LAN, None);
        world.run(ms(100));
        Moves::follow(&mut world, viewer, secs(20), |_| {}).assert_smooth_and_within(ms(100), "LAN");
    }
}

#[test]
fn at_200_ms_with_jitter_a_move_is_shown_within_330_ms() {
    for seed in [3, 5, 7] {
        let mut world = duel(Network::rough(200, 0), seed);
        world.run(ms(300));
        Moves::follow(&mut world, 1, secs(20), |_| {}).assert_smooth_and_within(ms(330), "200 ms");
    }
}

#[test]
fn among_four_and_in_a_crowd_the_watched_board_is_as_quick() {
    for seats in [4, 8] {
        let mut world = World::versus(json!({ "seats": seats }), 3);
        for _ in 0..seats {
            world.add_client(LAN, Some(AutoPlayer::steady(15)));
        }
        world.start();
        world.say(1, json!({ "type": "focus", "seat": 0 }));
        world.await_play();
        world.run(ms(100));
        Moves::follow(&mut world, 1, secs(15), |_| {})
            .assert_smooth_and_within(ms(100), &format!("{seats} seats"));
    }
}

#[test]
fn on_a_busy_server_a_move_is_shown_within_300_ms_plus_the_network() {
    for (network, limit) in [(LAN, 300), (Network::rough(200, 0), 300 + 200)] {
        let players = [3, 4].map(|seed| Some(AutoPlayer::fast_with_late_slides(seed)));
        let mut world = World::duel([network; 2], players, 3).batched();
        world.run(secs(8));
        Moves::follow(&mut world, 1, secs(20), |_| {}).assert_smooth_and_within(ms(limit), "batched");
    }
}

#[test]
fn a_change_of_cadence_eases_the_delay_and_never_jumps() {
    for (network, most) in [(LAN, 100), (Network::rough(200, 0), 330)] {
        let mut world = duel(network, 3);
        world.run(secs(2));
        let began = world.now;
        let switch = |world: &mut World| {
            let busy = (secs(2)..secs(9)).contains(&(world.now - began));
            world.room.set_cadence(if busy { Cadence::Batched } else { Cadence::Quick });
        };
        let Moves { made, delays } = Moves::follow(&mut world, 1, secs(20), switch);
        // One move's delay differs from the next by a frame at each end, and by the easing in between.
        let jump = delays.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
        assert!(jump <= ms(85) && delays.len() * 100 >= made * 80, "a jump of {jump:?}");
        assert!(*delays.iter().max().unwrap() >= ms(most + 60) && *delays.last().unwrap() <= ms(most));
        assert_eq!(world.corrections, 0);
    }
}

#[test]
fn a_server_that_becomes_busy_is_soon_down_to_the_batched_traffic() {
    let mut world = World::duel([LAN; 2], [29, 30].map(|pace| Some(AutoPlayer::steady(pace))), 8);
    let mut messages_a_second = |cadence| {
        world.room.set_cadence(cadence);
        world.run(secs(4));
        let before = (world[0].sent, world[0].heard.len());
        world.run(secs(10));
        [world[0].sent - before.0, world[0].heard.len() - before.1].map(|count| count / 10)
    };
    let (quick, batched) = (messages_a_second(Cadence::Quick), messages_a_second(Cadence::Batched));
    assert!(batched[0] <= 11 && batched[1] < 7, "{batched:?}");
    assert!(quick[0] > batched[0] && quick[1] > batched[1], "{quick:?}");
}
