//! What a visiting bot tells its user: a line for each event, and live figures.

use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use stackfeud_shared::protocol::{GameResult, MemberId, RoomView, ServerMessage};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Board, Mode, Tick};

use super::Address;
use crate::terminal::printable;

/// Without a terminal to redraw, the figures get a line this often.
const LINE_EVERY: Tick = 10 * TICKS_PER_SECOND;

pub(super) struct Progress {
    spinner: ProgressBar,
    address: Address,
    member: MemberId,
    shown_pieces: Option<u32>,
    next_line: Tick,
}

impl Progress {
    pub(super) fn new(address: &Address, room: &RoomView) -> Progress {
        let spinner = ProgressBar::new_spinner().with_style(ProgressStyle::default_spinner());
        spinner.enable_steady_tick(Duration::from_millis(150));
        spinner.set_message("waiting for a round");
        let progress = Progress {
            spinner,
            address: address.clone(),
            member: room.you,
            shown_pieces: None,
            next_line: 0,
        };
        if room.mode == Mode::Versus {
            progress.say(&format!("In room {}: {}", room.code, address.page(&format!("r/{}", room.code))));
            if room.players.iter().all(|player| player.member != room.you) {
                progress.say("No seat is free; waiting for one");
            }
        }
        progress
    }

    pub(super) fn say(&self, line: &str) {
        // A closed pipe is no reason to stop playing.
        let _ = self.spinner.suspend(|| writeln!(std::io::stdout(), "{}", printable(line)));
    }

    pub(super) fn show(&mut self, board: Option<&Board>) {
        let pieces = board.map(|board| board.stats().pieces);
        if std::mem::replace(&mut self.shown_pieces, pieces) == pieces {
            return;
        }
        let Some(board) = board else { return self.spinner.set_message("waiting for a round") };
        let (stats, seconds) = (board.stats(), board.tick() / TICKS_PER_SECOND);
        let pace = f64::from(stats.pieces * TICKS_PER_SECOND) / f64::from(board.tick().max(1));
        let figures = format!(
            "{}:{:02}  {} pieces ({pace:.1} a second), {} lines, {} attack, score {}",
            seconds / 60,
            seconds % 60,
            stats.pieces,
            stats.lines,
            stats.attack,
            stats.score
        );
        if self.spinner.is_hidden() && board.tick() >= self.next_line {
            self.next_line = board.tick() + LINE_EVERY;
            self.say(&figures);
        }
        self.spinner.set_message(figures);
    }

    pub(super) fn report(&mut self, message: &ServerMessage) {
        match message {
            ServerMessage::Start(start) if start.seat.is_some() => {
                self.next_line = start.tick + LINE_EVERY;
                let others: Vec<_> = start.seats.iter().filter(|seat| seat.member != self.member).collect();
                self.say(&match others[..] {
                    [] => format!("Playing {}", start.mode),
                    [other] => format!("Round {} against {}", start.round, other.name),
                    _ => format!("Round {} against {} others", start.round, others.len()),
                });
            }
            ServerMessage::Result(result) => self.result(result),
            ServerMessage::Error(refusal) => self.say(&format!("The server said: {refusal}")),
            ServerMessage::Draining { .. } => self.say("The server is stopping"),
            _ => {}
        }
    }

    fn result(&self, result: &GameResult) {
        let Some(own) = result.standings.iter().find(|standing| standing.member == self.member) else {
            return;
        };
        let mut line = match result.standings.len() {
            1 => "Game over".to_owned(),
            players => format!("Place {} of {players}", own.place),
        };
        let stats = own.stats;
        line += &format!(
            ": {} pieces, {} lines, {} attack, score {}",
            stats.pieces, stats.lines, stats.attack, stats.score
        );
        if result.saved {
            line += &format!(". Replay: {}", self.address.page(&format!("replay/{}", result.replay)));
        }
        self.say(&line);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
