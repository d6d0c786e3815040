//! Another player's board: diffs arrive unevenly, and their moves are played out at the pace they were made.

use std::collections::VecDeque;

use stackfeud_shared::protocol::{BoardDiff, BoardView, Well};
use stackfeud_shared::time::TICKS_PER_SECOND;
use stackfeud_shared::{Ending, Piece, Rules, Seat, Tick};

use crate::clock::Clock;
use crate::playout::Playout;
use crate::{BoardFrame, EffectKind};

const TENTH: Tick = TICKS_PER_SECOND / 10;

enum Change {
    Move(Piece),
    State(Box<BoardDiff>),
    End(Ending),
}

pub(crate) struct Mirror {
    view: BoardView,
    ending: Option<Ending>,
    /// The hard clears in a row that are on show. The diff that opens a stream says how many, and clears do after it.
    pub(crate) hard_clears: u16,
    /// In order, each with the board tick at which to show it.
    waiting: VecDeque<(Tick, Change)>,
    lag: Tick,
    playout: Playout,
    /// The board tick on show, and the latest that any change has named.
    shown: Tick,
    latest: Tick,
    changed: bool,
}

impl Mirror {
    pub(crate) fn new(rules: &Rules) -> Mirror {
        Mirror {
            view: BoardView::empty(rules),
            ending: None,
            hard_clears: 0,
            waiting: VecDeque::new(),
            lag: 0,
            playout: Playout::default(),
            shown: 0,
            latest: 0,
            changed: true,
        }
    }

    pub(crate) fn view(&self) -> &BoardView {
        &self.view
    }

    /// The board tick on show.
    pub(crate) fn tick(&self) -> Tick {
        self.shown
    }

    pub(crate) fn receive(&mut self, mut diff: BoardDiff, clock: &Clock, now: f64) {
        self.lag = diff.lag.unwrap_or(self.lag);
        if diff.reset {
            self.hard_clears = 0;
            self.waiting.retain(|(_, change)| matches!(change, Change::End(_)));
            return self.waiting.push_front((0, Change::State(Box::new(diff))));
        }
        let moves = std::mem::take(&mut diff.moves);
        if let Some(first) = moves.first() {
            self.playout.observe(now - clock.time_of(first.0), now);
        }
        let at = diff.at.or(moves.last().map(|last| last.0)).unwrap_or(0);
        self.latest = moves.last().map_or(at, |last| last.0.max(at)).max(self.latest);
        let (before, after) = moves.split_at(moves.partition_point(|step| step.0 < at));
        self.waiting.extend(before.iter().map(|step| (step.0, Change::Move(step.piece()))));
        self.waiting.push_back((at, Change::State(Box::new(diff))));
        self.waiting.extend(after.iter().map(|step| (step.0, Change::Move(step.piece()))));
    }

    /// A summary is shown at once. It means that full detail has stopped, so what remains of that is dropped.
    pub(crate) fn receive_well(&mut self, well: &Well) {
        self.waiting.retain(|(_, change)| matches!(change, Change::End(_)));
        (self.view.piece, self.hard_clears) = (None, 0);
        self.changed = true;
        // The server writes only rows that fit; a row that did not would just stay as it was.
        let _ = self.view.apply_well(well);
    }

    pub(crate) fn end(&mut self, ending: Ending) {
        self.waiting.push_back((0, Change::End(ending)));
    }

    /// Shows what is due at the time `now`, or all that is left if the room's clock has stopped.
    pub(crate) fn play(
        &mut self,
        rules: &Rules,
        clock: Option<&Clock>,
        quick: bool,
        now: f64,
        mut effect: impl FnMut(EffectKind),
    ) {
        if self.ending.is_none() {
            let due = clock.map_or(self.latest, |clock| {
                clock.tick_at(now - self.playout.delay_ms(self.lag, quick, now))
            });
            // The clock beside a board in full detail runs on, in tenths of a second, while its piece is still.
            self.changed |= self.view.piece.is_some() && due / TENTH > self.shown / TENTH;
            self.shown = self.shown.max(due);
        }
        while let Some((_, change)) =
            self.waiting.pop_front_if(|(at, _)| *at <= self.shown || self.ending.is_some())
        {
            self.changed = true;
            match change {
                Change::Move(piece) => self.view.piece = Some(piece),
                Change::State(diff) => {
                    let _ = self.view.apply(rules, &diff);
                    if let Some(last) =
                        diff.clears.iter().map(|report| report.clear).rfind(|clear| clear.lines > 0)
                    {
                        self.hard_clears =
                            if rules.is_hard(&last) { last.back_to_back.saturating_add(1) } else { 0 };
                    }
                    diff.clears.into_iter().map(EffectKind::Cleared).for_each(&mut effect);
                    for (to, lines) in diff.attacks {
                        effect(EffectKind::Attacked { to: Some(to), lines });
                    }
                }
                Change::End(ending) => {
                    self.ending = Some(ending);
                    effect(EffectKind::Ended { ending });
                }
            }
        }
    }

    pub(crate) fn take_frame(&mut self, seat: Seat, rules: &Rules) -> Option<BoardFrame> {
        std::mem::take(&mut self.changed)
            .then(|| BoardFrame::of_view(seat, rules, &self.view, self.shown, self.ending))
    }
}
