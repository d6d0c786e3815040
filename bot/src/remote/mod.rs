//! One bot as a guest of any server, over `ws` or `wss`.

mod address;
mod entry;
mod link;
mod progress;

use stackfeud_shared::Mode;
use stackfeud_shared::protocol::{
    ClientMessage, ErrorCode, RoomCode, RoomView, ServerMessage, SettingsChange,
};
use tokio::sync::{mpsc, watch};

pub use address::{Address, BadAddress};
use entry::{Entry, may_pass};
pub use link::LinkError;
pub(crate) use link::{Link, Traffic};
use progress::Progress;

use crate::advice::{Answer, Questions};
use crate::tbp::{Bridge, EngineError};
use crate::{Level, Question, Search};

/// Where a bot goes, and how it plays there.
#[derive(Clone, Debug)]
pub struct Visit {
    pub address: Address,
    pub place: Place,
    pub level: Level,
    /// In place of the level's own pace.
    pub pieces_per_second: Option<f64>,
    /// The command line of a Tetris Bot Protocol engine, to choose placements in place of the level's search.
    pub engine: Option<String>,
    pub name: Option<String>,
    pub password: Option<String>,
    /// Leave after this many results. A solo game is played once.
    pub matches: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Place {
    Room(RoomCode),
    /// A room of its own.
    New(Mode),
}

#[derive(Debug, thiserror::Error)]
pub enum VisitError {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Visit {
    /// Plays, and reports on standard output, until it has had its matches or `stop` completes. In a versus room
    /// it comes back after a broken connection or a restart of the server.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), VisitError> {
        let mut stop = std::pin::pin!(stop);
        let (mut bridge, mut entry, (mut link, room)) = tokio::select! {
            arrived = self.arrive() => arrived?,
            () = &mut stop => return Ok(()),
        };
        let (ask, questions) = watch::channel(None);
        let (answer, answers) = mpsc::channel(1);
        let think = async {
            match &mut bridge {
                Some(bridge) => bridge.serve(questions, answer).await,
                None => {
                    search(self.level.search(), questions, answer).await;
                    Ok(())
                }
            }
        };
        let outcome = tokio::select! {
            // Ctrl-C reaches the engine too, and its death is then no news.
            biased;
            () = stop => Ok(()),
            played = self.stay(&mut entry, &mut link, room, ask, answers) => played.map_err(VisitError::from),
            Err(error) = think => Err(error.into()),
        };
        link.leave().await;
        if let Some(bridge) = bridge {
            bridge.quit().await;
        }
        outcome
    }

    /// The engine starts first, so that one which cannot never takes a seat.
    async fn arrive(&self) -> Result<(Option<Bridge>, Entry, (Link, RoomView)), VisitError> {
        let mut manner = if self.engine.is_some() { Level::TOP.manner() } else { self.level.manner() };
        manner = manner.paced(self.pieces_per_second.unwrap_or(self.level.manner().pieces_per_second));
        let bridge = match &self.engine {
            Some(command) => Some(Bridge::launch(command, manner.pieces_per_second).await?),
            None => None,
        };
        let name = self.name.clone().or(bridge.as_ref().and_then(Bridge::name));
        let name = name.unwrap_or_else(|| format!("Bot level {}", self.level));
        let (address, password) = (self.address.clone(), self.password.clone());
        let first = self.place.request(SettingsChange::default());
        let mut entry = Entry { address, name, password, manner, first, token: None };
        match entry.enter().await {
            Ok(entered) => Ok((bridge, entry, entered)),
            Err(error) => {
                if let Some(bridge) = bridge {
                    bridge.quit().await;
                }
                Err(error.into())
            }
        }
    }

    async fn stay(
        &self,
        entry: &mut Entry,
        link: &mut Link,
        mut room: RoomView,
        ask: watch::Sender<Option<Question>>,
        mut answers: mpsc::Receiver<Answer>,
    ) -> Result<(), LinkError> {
        let mut matches_left = if room.mode == Mode::Versus { self.matches } else { Some(1) };
        loop {
            let mut progress = Progress::new(&self.address, &room);
            match Self::play(link, &room, &mut matches_left, &mut progress, &ask, &mut answers).await {
                Err(error) if room.mode == Mode::Versus && may_pass(&error) => {
                    progress.say(&format!("Reconnecting, because {error}"));
                }
                outcome => return outcome,
            }
            ask.send_replace(None);
            (*link, room) = entry.reenter(&room).await?;
            // The new connection numbers its questions afresh.
            while answers.try_recv().is_ok() {}
        }
    }

    /// On one connection.
    async fn play(
        link: &mut Link,
        room: &RoomView,
        matches_left: &mut Option<u32>,
        progress: &mut Progress,
        ask: &watch::Sender<Option<Question>>,
        answers: &mut mpsc::Receiver<Answer>,
    ) -> Result<(), LinkError> {
        let mut has_played = false;
        loop {
            link.flush().await?;
            if let Some(question) = link.player.poll_question() {
                ask.send_replace(Some(question));
            } else if link.player.live_board().is_none() {
                ask.send_if_modified(|open| open.take().is_some());
            }
            progress.show(link.player.live_board());
            let message = tokio::select! {
                message = link.next() => message?,
                Some(answer) = answers.recv() => {
                    answer.remark.inspect(|remark| progress.say(remark));
                    link.advise(answer.question, answer.advice);
                    None
                }
            };
            let Some(message) = message else { continue };
            progress.report(&message);
            match message {
                ServerMessage::Start(_) => has_played = true,
                // The server repeats the latest result to whoever comes back.
                ServerMessage::Result(result)
                    if has_played && result.standings.iter().any(|one| one.member == room.you) =>
                {
                    *matches_left = matches_left.map(|left| left.saturating_sub(1));
                    if *matches_left == Some(0) {
                        return Ok(());
                    }
                }
                ServerMessage::Left { reason } => {
                    return Err(reason.map_or(LinkError::Closed, LinkError::Refused));
                }
                // It keeps its seat until the server has gone, so that the seat is there afterwards.
                ServerMessage::Draining { .. } if room.mode == Mode::Versus => link.player.set_willing(false),
                ServerMessage::Error(refusal)
                    if refusal.code == ErrorCode::ShuttingDown && room.mode != Mode::Versus =>
                {
                    return Err(LinkError::Refused(refusal));
                }
                _ => {}
            }
        }
    }
}

impl Place {
    /// `settings` are for a new room.
    pub(crate) fn request(&self, settings: SettingsChange) -> ClientMessage {
        match self {
            Place::Room(code) => {
                ClientMessage::JoinRoom { code: code.to_string(), seat_token: None, watch: false }
            }
            Place::New(mode) => ClientMessage::CreateRoom { mode: *mode, key: None, settings },
        }
    }
}

/// Answers with the built-in search, off the thread that keeps the socket and the pace.
async fn search(search: Search, mut questions: Questions, answers: mpsc::Sender<Answer>) {
    while questions.changed().await.is_ok() {
        let Some(Question { number, rules, position }) = questions.borrow_and_update().clone() else {
            continue;
        };
        let advice =
            tokio::task::spawn_blocking(move || search.run(&rules, &position)).await.unwrap_or_default();
        let _ = answers.send(Answer { question: number, advice, remark: None }).await;
    }
}
