//! Seats an outside engine that speaks the Tetris Bot Protocol. It picks placements; the keys are found here.

mod messages;
mod process;
mod translate;

use std::time::Duration;

use stackfeud_shared::{PlayerName, Rules};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use crate::advice::{Answer, Questions};
use crate::terminal::printable;
use crate::{Position, Question};
use messages::{FromEngine, Move, Randomizer, ToEngine};
use process::Process;

const START_PATIENCE: Duration = Duration::from_secs(30);
const MOVE_PATIENCE: Duration = Duration::from_secs(5);
/// An engine that has only just started searching may have nothing to suggest yet.
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(15);
/// An engine that has had nothing to suggest for this long sees no way to survive, and forfeits the round.
const FORFEIT_AFTER: Duration = Duration::from_secs(2);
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
    /// What the engine was last told in `rules`.
    randomizer: Randomizer,
    /// The engine has given up the round that is being played.
    forfeited: bool,
}

impl Bridge {
    pub(crate) async fn launch(command: &str, pieces_per_second: f64) -> Result<Bridge, EngineError> {
        let thinking = Duration::from_secs_f64((0.25 / pieces_per_second).min(0.25));
        let mut bridge = Bridge {
            process: Process::spawn(command)?,
            name: String::new(),
            thinking,
            last: None,
            randomizer: Randomizer::SevenBag,
            forfeited: false,
        };
        let info =
            bridge.expect(|message| if let FromEngine::Info { name } = message { Some(name) } else { None });
        bridge.name = within(START_PATIENCE, "`info`", info).await?;
        // The room's rules are not known yet. These are the usual ones, and are corrected if need be.
        within(START_PATIENCE, "`ready`", bridge.agree_on_rules()).await?;
        Ok(bridge)
    }

    async fn agree_on_rules(&mut self) -> Result<(), EngineError> {
        self.process.send(&ToEngine::Rules { randomizer: self.randomizer }).await?;
        self.expect(|message| matches!(message, FromEngine::Ready).then_some(())).await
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
            } else {
                self.forfeited = false;
                within(MOVE_PATIENCE, "sign of life", self.stop()).await?;
            }
        }
    }

    pub(crate) async fn quit(self) {
        self.process.quit().await;
    }

    async fn stop(&mut self) -> Result<(), EngineError> {
        if self.last.take().is_some() { self.process.send(&ToEngine::Stop).await } else { Ok(()) }
    }

    async fn follow(&mut self, rules: &Rules) -> Result<(), EngineError> {
        if self.randomizer != Randomizer::of(rules) {
            self.randomizer = Randomizer::of(rules);
            self.stop().await?;
            self.agree_on_rules().await?;
        }
        Ok(())
    }

    async fn answer(&mut self, question: Question, later: &Questions) -> Result<Answer, EngineError> {
        let Question { number, rules, position } = question;
        if self.forfeited {
            return Ok(Answer {
                question: number,
                advice: translate::dropped(&rules, &position),
                remark: None,
            });
        }
        self.follow(&rules).await?;
        for message in translate::catch_up(&rules, self.last.as_ref(), &position) {
            self.process.send(&message).await?;
        }
        sleep(self.thinking).await;
        let Some(suggested) = self.suggestions(later).await? else {
            (self.last, self.forfeited) = (None, true);
            self.process.send(&ToEngine::Stop).await?;
            let remark = Some("The engine has no move, and forfeits the round".to_owned());
            return Ok(Answer { question: number, advice: translate::dropped(&rules, &position), remark });
        };
        let advice = translate::playable(&rules, &position, &suggested);
        if advice.is_err() {
            self.process.send(&ToEngine::Stop).await?;
        }
        let advice = advice?;
        let remark = suggested.first().filter(|_| advice.is_empty()).map(|best| {
            format!("The engine's {} needs plain SRS kicks, so the piece goes elsewhere", best.location)
        });
        self.last = Some((position, suggested));
        Ok(Answer { question: number, advice, remark })
    }

    /// At least one, unless the game has moved on meanwhile. `None` if the engine forfeits.
    async fn suggestions(&mut self, later: &Questions) -> Result<Option<Vec<Move>>, EngineError> {
        let asked_at = Instant::now();
        while asked_at.elapsed() < FORFEIT_AFTER {
            self.process.send(&ToEngine::Suggest).await?;
            let moves =
                |message| if let FromEngine::Suggestion { moves } = message { Some(moves) } else { None };
            let mut moves = self.expect(moves).await?;
            if !moves.is_empty() || later.has_changed().unwrap_or(true) {
                moves.truncate(MAX_SUGGESTIONS);
                return Ok(Some(moves));
            }
            sleep(ASK_AGAIN_AFTER).await;
        }
        Ok(None)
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
