//! One connection of a load run: the real player and client, with a search that costs next to nothing.

use std::sync::Arc;

use stackfeud_shared::protocol::{ClientMessage, RoomCode, ServerMessage};
use stackfeud_shared::{Board, Stats, Tick};
use tokio::sync::watch;

use super::{Role, Run, Tally};
use crate::remote::{Link, Traffic};
use crate::search::Evaluation;
use crate::{LinkError, Manner, Player, Search};

const SEARCH: Search = Search { evaluation: &Evaluation::QUADS, ..Search::GLANCE };
/// The slips end a duel in about two minutes, so that a short run has its share of saving and rematches.
const MANNER: Manner = Manner { pieces_per_second: 2.0, slips: 0.01, keys_per_piece: 7.5 };

/// What the group wants of its members.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cue {
    /// Others are still arriving, so no one readies.
    Gather,
    Play,
    Leave,
    Vanish,
}

pub(super) struct Client {
    run: Arc<Run>,
    role: Role,
    link: Link,
    /// What has been counted of the link's and the player's running totals.
    presses: u64,
    corrections: u32,
    board: Option<(Tick, Stats)>,
}

impl Client {
    pub(super) async fn connect(
        run: Arc<Run>,
        role: Role,
        room: Option<&RoomCode>,
        seed: u64,
    ) -> Result<Client, LinkError> {
        let mut player = Player::new(MANNER, seed);
        player.set_willing(false);
        let link = Link::open(&run.load.address, room, None, run.load.password.clone(), player).await?;
        Ok(Client { run, role, link, presses: 0, corrections: 0, board: None })
    }

    pub(super) async fn enter(&mut self, request: ClientMessage) -> Result<RoomCode, LinkError> {
        Ok(self.link.enter(request).await?.code)
    }

    pub(super) async fn live(mut self, mut cue: watch::Receiver<Cue>) {
        let connection = self.run.enrol(self.role);
        let parting = loop {
            let current = *cue.borrow_and_update();
            if matches!(current, Cue::Leave | Cue::Vanish) {
                break current;
            }
            self.link.player.set_willing(current == Cue::Play);
            tokio::select! {
                Err(error) = self.play(connection) => {
                    self.run.tallies().fault(error.to_string());
                    break Cue::Vanish;
                }
                changed = cue.changed() => if changed.is_err() { break Cue::Vanish },
            }
        };
        self.run.tallies().close(connection);
        if parting == Cue::Leave {
            self.link.leave().await;
        }
    }

    async fn play(&mut self, connection: usize) -> Result<std::convert::Infallible, LinkError> {
        loop {
            if let Some(question) = self.link.player.poll_question() {
                self.link.advise(question.number, SEARCH.run(&question.rules, &question.position));
            }
            self.link.flush().await?;
            let message = self.link.next().await?;
            let mut tally = self.take_tally();
            match message {
                Some(ServerMessage::Result(result)) if self.role == Role::Player => {
                    (tally.results, tally.saved) = (1, result.saved.into());
                }
                Some(ServerMessage::Saved(_)) if self.role == Role::Player => tally.saved = 1,
                Some(ServerMessage::Pong { .. }) if self.role == Role::Player => {
                    if let Some(sent) = self.link.pinged.take() {
                        self.run.tallies().pings.add(sent.elapsed());
                    }
                }
                Some(ServerMessage::Garbage(garbage)) => tally.garbage = garbage.lines.into(),
                Some(ServerMessage::Error(refusal)) => {
                    self.run.tallies().fault(LinkError::Refused(refusal).to_string())
                }
                Some(ServerMessage::Left { reason }) => {
                    return Err(reason.map_or(LinkError::Closed, LinkError::Refused));
                }
                _ => {}
            }
            self.run.count(connection, tally);
        }
    }

    /// What has happened since the last call.
    fn take_tally(&mut self) -> Tally {
        let Traffic { messages_up, messages_down, bytes_up, bytes_down } =
            std::mem::take(&mut self.link.traffic);
        let player = &self.link.player;
        let board = player.live_board().map(|board: &Board| (board.tick(), *board.stats()));
        let (ticks, locks) = match (std::mem::replace(&mut self.board, board), board) {
            (Some(old), Some(new)) => {
                (new.0.saturating_sub(old.0), new.1.pieces.saturating_sub(old.1.pieces))
            }
            _ => (0, 0),
        };
        Tally {
            messages_up,
            messages_down,
            bytes_up,
            bytes_down,
            ticks: ticks.into(),
            locks: locks.into(),
            actions: player.presses() - std::mem::replace(&mut self.presses, player.presses()),
            corrections: (player.corrections()
                - std::mem::replace(&mut self.corrections, player.corrections()))
            .into(),
            ..Tally::default()
        }
    }
}
