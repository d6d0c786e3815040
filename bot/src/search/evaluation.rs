//! How a stack and a clear are scored. The weights have no unit; only their ratios matter.

use super::shape::Shape;

/// Each field weighs the feature of the same name in [`Shape`], unless it says otherwise.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    peak: i32,
    holes: i32,
    nooks: i32,
    spoilt_rows: i32,
    cover: i32,
    breaks: i32,
    steps: i32,
    cliffs: i32,
    well: i32,
    pub(super) t_slot: [i32; 3],
    /// For the square of the rows by which the stack is over half the field.
    danger: i32,
    /// For each line sent.
    pub(super) attack: i32,
    /// For a clear that is neither a quad nor a full spin.
    pub(super) burn: i32,
    /// For a T placed without a spin that clears.
    pub(super) wasted_t: i32,
    /// For a chain that the next quad or spin would extend.
    pub(super) back_to_back: i32,
}

impl Evaluation {
    /// Keeps the stack low and whole, and clears whatever it can.
    pub(crate) const TIDY: Evaluation = Evaluation {
        peak: -10,
        holes: -120,
        nooks: -100,
        spoilt_rows: -160,
        cover: -12,
        breaks: -22,
        steps: -14,
        cliffs: -4,
        well: 0,
        t_slot: [0; 3],
        danger: -10,
        attack: 30,
        burn: 0,
        wasted_t: 0,
        back_to_back: 0,
    };

    /// Stacks beside a well, and waits for the I.
    pub(crate) const QUADS: Evaluation =
        Evaluation { well: 40, attack: 90, burn: -90, back_to_back: 60, ..Evaluation::TIDY };

    /// Builds T-spins as well, and guards its back-to-back chain.
    pub(crate) const SPINS: Evaluation = Evaluation {
        peak: -20,
        nooks: -30,
        spoilt_rows: -90,
        breaks: -10,
        well: 35,
        t_slot: [60, 170, 280],
        attack: 110,
        burn: -130,
        wasted_t: -110,
        back_to_back: 110,
        ..Evaluation::QUADS
    };

    /// For a race to a number of lines: any height that is safe will do, and so will any clear.
    pub(super) const RACE: Evaluation = Evaluation { peak: -8, attack: 0, ..Evaluation::TIDY };

    /// For clearing garbage: what lies on its holes is in the way.
    pub(super) const DIG: Evaluation = Evaluation { attack: 0, ..Evaluation::TIDY };

    /// With no hold and no bag, the piece that a plan needs may never come. So it stays low and clears sooner.
    pub(super) fn without_hold(&self) -> Evaluation {
        Evaluation {
            well: self.well / 2,
            burn: self.burn / 4,
            attack: self.attack,
            danger: -25,
            ..Evaluation::TIDY
        }
    }

    pub(super) fn of(&self, shape: &Shape) -> i32 {
        self.peak * shape.peak
            + self.holes * shape.holes
            + self.nooks * shape.nooks
            + self.spoilt_rows * shape.spoilt_rows
            + self.cover * shape.cover
            + self.breaks * shape.breaks
            + self.steps * shape.steps
            + self.cliffs * shape.cliffs
            + self.well * shape.well.min(6)
            + shape.t_slot.map_or(0, |lines| self.t_slot[lines])
    }

    /// For a stack of `height` in a field with `room` rows to play in.
    pub(super) fn danger(&self, height: i32, room: i32) -> i32 {
        self.danger * (height - room / 2).clamp(0, 100).pow(2)
    }
}
