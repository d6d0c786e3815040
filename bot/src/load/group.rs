//! The connections that arrive, play and leave together: one room's, or a batch of idle visitors.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{ClientMessage, RoomCode, SettingsChange};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::client::{Client, Cue};
use super::{Load, Role, Run};
use crate::{LinkError, Place};

const VISITORS_IN_A_GROUP: usize = 10;

pub(super) struct Group {
    number: u64,
    players: usize,
    spectators: usize,
    visitors: usize,
}

impl Group {
    /// Players left over after filling the rooms share a smaller one; a single one joins the last room's queue.
    pub(super) fn plan(load: &Load) -> impl Iterator<Item = Group> + use<> {
        let per_room = if load.room.is_some() { load.players } else { load.seats.into() };
        let mut rooms = batches(load.players, per_room);
        if let [.., last_full, 1] = &mut rooms[..] {
            *last_full += 1;
            rooms.pop();
        } else if rooms.is_empty() && load.spectators > 0 {
            rooms.push(0);
        }
        let mut spectators = load.spectators;
        let rooms = rooms.into_iter().map(move |players| (players, std::mem::take(&mut spectators), 0));
        let visitors =
            batches(load.visitors, VISITORS_IN_A_GROUP).into_iter().map(|visitors| (0, 0, visitors));
        let groups = rooms.chain(visitors).zip(0..);
        groups.map(|((players, spectators, visitors), number)| Group {
            number,
            players,
            spectators,
            visitors,
        })
    }

    pub(super) fn size(&self) -> usize {
        self.players + self.spectators + self.visitors
    }

    /// Stays until the run stops. With a limit on the stay, it leaves and comes back as new players.
    pub(super) async fn live(self, run: Arc<Run>, failed: mpsc::Sender<LinkError>) {
        let mut rng = ChaCha8Rng::seed_from_u64(self.number);
        while !*run.stopping.borrow() {
            let cue = watch::Sender::new(Cue::Gather);
            let mut clients = JoinSet::new();
            let stay = run.load.stay.map(|stay| stay.mul_f64(rng.random_range(0.5..1.5)));
            let visit = async {
                match self.gather(&run, &cue, &mut clients, &mut rng).await {
                    Ok(()) => _ = cue.send_replace(Cue::Play),
                    Err(error) => {
                        run.tallies().fault(error.to_string());
                        let _ = failed.try_send(error);
                    }
                }
                sleep(stay.unwrap_or(Duration::MAX)).await;
            };
            // Some players say goodbye, and some just vanish.
            let parting = tokio::select! {
                () = visit => if rng.random() { Cue::Leave } else { Cue::Vanish },
                () = run.stopped() => Cue::Leave,
            };
            cue.send_replace(parting);
            clients.join_all().await;
        }
    }

    async fn gather(
        &self,
        run: &Arc<Run>,
        cue: &watch::Sender<Cue>,
        clients: &mut JoinSet<()>,
        rng: &mut ChaCha8Rng,
    ) -> Result<(), LinkError> {
        let mut room = run.load.room.clone().filter(|_| self.visitors == 0);
        let roles = [
            (Role::Player, self.players),
            (Role::Spectator, self.spectators),
            (Role::Visitor, self.visitors),
        ];
        for role in roles.into_iter().flat_map(|(role, count)| std::iter::repeat_n(role, count)) {
            let mut client = Client::connect(run.clone(), role, room.as_ref(), rng.random()).await?;
            if role != Role::Visitor {
                room = Some(client.enter(request(role, room.as_ref(), run.load.seats)).await?);
            }
            clients.spawn(client.live(cue.subscribe()));
        }
        Ok(())
    }
}

fn request(role: Role, room: Option<&RoomCode>, seats: u8) -> ClientMessage {
    match room {
        Some(code) => {
            ClientMessage::JoinRoom { code: code.to_string(), seat_token: None, watch: role != Role::Player }
        }
        None => Place::New(Mode::Versus)
            .request(SettingsChange { seats: Some(seats), ..SettingsChange::default() }),
    }
}

fn batches(total: usize, size: usize) -> Vec<usize> {
    (0..total).step_by(size.max(1)).map(|done| size.max(1).min(total - done)).collect()
}
