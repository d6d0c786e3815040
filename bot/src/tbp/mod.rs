//! Seats an outside engine that speaks the Tetris Bot Protocol. It picks placements; the keys are found here.

mod messages;
mod process;
mod translate;

use std::time::Duration;

use stackfeud_shared::PlayerName;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use crate::remote::{Answer, Questions, printable};
use crate::{Position, Question};
use messages::{FromEngine, Move, ToEngine};
use process::Process;

const START_PATIENCE: Duration = Duration::from_secs(30);
const MOVE_PATIENCE: Duration = Duration::from_secs(5);
/// An engine that has only just started searching may have nothing to suggest yet.
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(15);
/// Suggestions beyond these are not looked at.
const MAX_SUGGESTIONS: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("cannot start the engine `{command}`: {reason}")]
    Launch { command: String, reason: String },
    #[error("the engine stopped ({0})")]
    Died(String),
    #[error("the engine sent no {awaited} within {} s", .patience.as_secs())]
    Hung { awaited: &'static str, patience: Duration },
    #[error("the engine reported an error: {0}")]
    Refused(String),
    #[error("the engine sent a message that is not Tetris Bot Protocol: {0}")]
    Unreadable(String),
    #[error("the engine suggested an impossible move, {suggestion}: {why}")]
    Impossible { suggestion: String, why: &'static str },
}

pub(crate) struct Bridge {
    process: Process,
    name: String,
    /// How long the engine may search before it is asked.
    thinking: Duration,
    /// While the engine is searching: the last position that it was asked about, and its suggestions.
    last: Option<(Position, Vec<Move>)>,
}

impl Bridge {
    pub(crate) async fn launch(command: &str, pieces_per_second: f64) -> Result<Bridge, EngineError> {
        let thinking = Duration::from_secs_f64((0.25 / pieces_per_second).min(0.25));
        let mut bridge =
            Bridge { process: Process::spawn(command)?, name: String::new(), thinking, last: None };
        let info =
            bridge.expect(|message| if let FromEngine::Info { name } = message { Some(name) } else { None });
        bridge.name = within(START_PATIENCE, "`info`", info).await?;
        bridge.process.send(&ToEngine::Rules).await?;
        let ready = bridge.expect(|message| matches!(message, FromEngine::Ready).then_some(()));
        within(START_PATIENCE, "`ready`", ready).await?;
        Ok(bridge)
    }

    /// As much of the engine's name as a player's can hold.
    pub(crate) fn name(&self) -> Option<String> {
        let short: String = self.name.chars().take(20).collect();
        PlayerName::new(&short).ok().map(|name| name.to_string())
    }

    /// Answers questions for as long as they come, or until the engine fails.
    pub(crate) async fn serve(
        &mut self,
        mut questions: Questions,
        answers: mpsc::Sender<Answer>,
    ) -> Result<(), EngineError> {
        loop {
            tokio::select! {
                changed = questions.changed() => if changed.is_err() { return Ok(()) },
                // Listening meanwhile finds an engine that dies in the lobby.
                Err(error) = self.expect(|_| None::<()>) => return Err(error),
            }
            let question = questions.borrow_and_update().clone();
            if let Some(question) = question {
                let answer = within(MOVE_PATIENCE, "move", self.answer(question, &questions)).await?;
                let _ = answers.send(answer).await;
            } else if self.last.take().is_some() {
                within(MOVE_PATIENCE, "sign of life", self.process.send(&ToEngine::Stop)).await?;
            }
        }
    }

    pub(crate) async fn quit(self) {
        self.process.quit().await;
    }

    async fn answer(&mut self, question: Question, later: &Questions) -> Result<Answer, EngineError> {
        let Question { number, rules, position } = question;
        for message in translate::catch_up(self.last.as_ref(), &position) {
            self.process.send(&message).await?;
        }
        sleep(self.thinking).await;
        let suggested = self.suggestions(later).await?;
        let advice = translate::playable(&rules, &position, &suggested)?;
        let remark = suggested.first().filter(|_| advice.is_empty()).map(|best| {
            format!("The engine's {} needs plain SRS kicks, so the piece goes elsewhere", best.location)
        });
        self.last = Some((position, suggested));
        Ok(Answer { question: number, advice, remark })
    }

    /// At least one, unless the game has moved on meanwhile.
    async fn suggestions(&mut self, later: &Questions) -> Result<Vec<Move>, EngineError> {
        loop {
            self.process.send(&ToEngine::Suggest).await?;
            let moves =
                |message| if let FromEngine::Suggestion { moves } = message { Some(moves) } else { None };
            let mut moves = self.expect(moves).await?;
            if !moves.is_empty() || later.has_changed().unwrap_or(true) {
                moves.truncate(MAX_SUGGESTIONS);
                return Ok(moves);
            }
            sleep(ASK_AGAIN_AFTER).await;
        }
    }

    /// Reads on until `wanted` accepts a message.
    async fn expect<T>(&mut self, wanted: impl Fn(FromEngine) -> Option<T>) -> Result<T, EngineError> {
        loop {
            match self.process.receive().await? {
                FromEngine::Error { reason } => return Err(EngineError::Refused(printable(&reason))),
                message => {
                    if let Some(value) = wanted(message) {
                        return Ok(value);
                    }
                }
            }
        }
    }
}

async fn within<T>(
    patience: Duration,
    awaited: &'static str,
    work: impl Future<Output = Result<T, EngineError>>,
) -> Result<T, EngineError> {
    timeout(patience, work).await.map_err(|_| EngineError::Hung { awaited, patience })?
}

#[cfg(test)]
mod tests;
