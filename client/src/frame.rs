//! What the page paints. It needs no rule to do so.

use serde::Serialize;
use stackfeud_shared::protocol::BoardView;
use stackfeud_shared::rules::Goal;
use stackfeud_shared::time::{TICKS_PER_SECOND, millis};
use stackfeud_shared::{Board, Ending, Kind, Pieces, Rules, Seat, Tick};

use crate::{Effect, PieceFrame};

/// A stack, with its pending garbage, this near the top is in danger.
const DANGER_ROWS: u32 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Idle,
    Countdown,
    /// The round is under way, though one's own board may have ended.
    Playing,
    Paused,
    Over,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Frame {
    pub phase: Phase,
    pub countdown_ms: u32,
    /// One's own. A spectator has none.
    pub seat: Option<Seat>,
    /// Where one's next attack will go.
    pub target: Option<Seat>,
    pub ping_ms: Option<u32>,
    /// Only those that changed since the last frame.
    pub boards: Vec<BoardFrame>,
    pub events: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct BoardFrame {
    pub seat: Seat,
    /// Bottom first, as far as the stack goes. Neighbours with one character belong to one piece.
    pub rows: Vec<String>,
    pub visible: u8,
    pub piece: Option<PieceFrame>,
    pub ghost: Option<[(i8, i8); 4]>,
    pub hold: Option<Kind>,
    pub hold_used: bool,
    pub next: Pieces,
    /// Lines of garbage that can rise now, and lines that cannot yet.
    pub ripe: u32,
    pub ripening: u32,
    pub danger: bool,
    pub ending: Option<Ending>,
    pub figures: Figures,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Figures {
    pub score: u32,
    pub lines: u32,
    pub level: u32,
    pub ms: u32,
    pub pieces: u32,
    pub attack: u32,
    /// Pieces a second.
    pub pps: f64,
    /// Attack a minute.
    pub apm: f64,
    /// Attack and garbage cleared, in a hundred seconds.
    pub vs: f64,
    /// Keys a piece.
    pub kpp: f64,
    pub faults: u32,
    pub goal: Option<GoalLeft>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum GoalLeft {
    Lines { left: u32, total: u32 },
    Ms { left: u32, total: u32 },
    Dig { left: u32, total: u32 },
}

impl BoardFrame {
    pub(crate) fn of_board(seat: Seat, rules: &Rules, board: &Board) -> BoardFrame {
        BoardFrame::of_view(seat, rules, &BoardView::of(rules, board), board.tick(), board.ending())
    }

    pub(crate) fn of_view(
        seat: Seat,
        rules: &Rules,
        view: &BoardView,
        tick: Tick,
        ending: Option<Ending>,
    ) -> BoardFrame {
        let stack = view.field.stack();
        let piece = view.piece.filter(|&piece| ending.is_none() && stack.fits(piece));
        BoardFrame {
            seat,
            rows: view.field.rows(),
            visible: rules.visible,
            piece: piece.map(PieceFrame::from),
            ghost: piece.filter(|_| rules.ghost).map(|piece| stack.dropped(piece).cells()),
            hold: view.hold,
            hold_used: view.hold_used,
            next: view.next.clone(),
            ripe: view.ripe,
            ripening: view.pending.saturating_sub(view.ripe),
            danger: ending.is_none()
                && stack.height() as u32 + view.pending + DANGER_ROWS > rules.visible.into(),
            ending,
            figures: Figures::new(rules, view, tick),
        }
    }
}

impl Figures {
    fn new(rules: &Rules, view: &BoardView, tick: Tick) -> Figures {
        let stats = &view.stats;
        let per = |count: u32, base: u32| if base == 0 { 0.0 } else { f64::from(count) / f64::from(base) };
        let per_second = |count| per(count, tick) * f64::from(TICKS_PER_SECOND);
        Figures {
            score: stats.score,
            lines: stats.lines,
            level: view.level,
            ms: millis(tick),
            pieces: stats.pieces,
            attack: stats.attack,
            pps: per_second(stats.pieces),
            apm: per_second(stats.attack) * 60.0,
            vs: per_second(stats.attack.saturating_add(stats.dug)) * 100.0,
            kpp: per(stats.keys, stats.pieces),
            faults: stats.faults,
            goal: match rules.goal {
                Goal::Survive => None,
                Goal::Lines(total) => {
                    Some(GoalLeft::Lines { left: total.saturating_sub(stats.lines), total })
                }
                Goal::Ticks(total) => {
                    Some(GoalLeft::Ms { left: millis(total.saturating_sub(tick)), total: millis(total) })
                }
                Goal::Dig { rows, .. } => Some(GoalLeft::Dig {
                    left: u32::from(rows).saturating_sub(stats.dug),
                    total: rows.into(),
                }),
            },
        }
    }
}
