//! The rule sets that ship with the game: modern, the classic five, what versus adds to any of them, and league.

use serde::{Deserialize, Serialize};

use super::*;
use crate::Rotation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Modern,
    Classic,
    Arcade,
    Stages,
    Nudge,
    Pivot,
}

/// A row in this time is the fastest gravity, 20 rows a tick.
const FASTEST_US: u32 = 833;

const STAY_AT_ONE: Levels = Levels { first: 1, last: None, up: LevelUp::Never };

impl Preset {
    pub const ALL: [Preset; 6] =
        [Preset::Modern, Preset::Classic, Preset::Arcade, Preset::Stages, Preset::Nudge, Preset::Pivot];

    /// The rules for one player, with no goal.
    pub fn solo(self) -> Rules {
        Rules::plain(match self {
            Preset::Modern => modern(),
            Preset::Classic => classic(),
            Preset::Arcade => arcade(),
            Preset::Stages => stages(),
            Preset::Nudge => nudge(),
            Preset::Pivot => pivot(),
        })
    }

    pub fn versus(self) -> Rules {
        let sheet = match self {
            // 0.02 rows a tick.
            Preset::Modern => RuleSheet { gravity_us: vec![833_333], levels: STAY_AT_ONE, ..modern() },
            classic => classic.solo().sheet,
        };
        let versus = Versus {
            garbage_delay: 20,
            garbage_cap: 8,
            gravity_rise: Rise { after_s: 60, millionths_per_s: 2500 },
            attack_rise: Rise { after_s: 180, millionths_per_s: 8000 },
        };
        Rules::plain(RuleSheet { versus: Some(versus), pausable: false, ..sheet })
    }
}

impl Rules {
    /// The rules of a league match.
    pub fn league() -> Rules {
        Preset::Modern.versus().into_league()
    }

    /// With league's tables, its margin time, and no lock out.
    pub(crate) fn into_league(mut self) -> Rules {
        let sheet = &mut self.sheet;
        sheet.lock_out = LockOut::Never;
        sheet.score.clears.mini = [100, 200, 400, 800, 1600];
        let clears = ByClear { mini: sheet.attack.clears.plain, ..sheet.attack.clears };
        sheet.attack = AttackTable { clears, back_to_back: 1, combo: Vec::new(), perfect: 5 };
        if let Some(versus) = &mut sheet.versus {
            versus.gravity_rise = Rise { after_s: 120, millionths_per_s: 3500 };
        }
        self.extras.league = true;
        self
    }

    fn plain(sheet: RuleSheet) -> Rules {
        Rules { sheet, extras: Extras::default() }
    }

    pub(crate) fn marathon() -> Rules {
        let modern = modern();
        Rules::plain(RuleSheet {
            goal: Goal::Lines(150),
            levels: Levels { last: Some(15), ..modern.levels },
            ..modern
        })
    }

    /// Modern rules that stay at level 1 and cannot be paused, for the modes played against the clock.
    pub(crate) fn steady(goal: Goal) -> Rules {
        Rules::plain(RuleSheet {
            goal,
            gravity_us: vec![1_000_000],
            levels: STAY_AT_ONE,
            pausable: false,
            ..modern()
        })
    }
}

fn modern() -> RuleSheet {
    RuleSheet {
        height: 40,
        visible: 20,
        randomizer: Randomizer::Bag,
        previews: 5,
        hold: true,
        ghost: true,
        rotation: Rotation::SrsPlus,
        spawn: Spawn { above_field: true, column: None, low_i: false },
        // The guideline curve: (0.8 - 0.007 n)^n seconds a row at level n + 1.
        gravity_us: curve(|n| 800 - 7 * n),
        levels: Levels { first: 1, last: None, up: LevelUp::Lines(10) },
        lock: Lock::delay(30),
        lock_out: LockOut::AboveField,
        soft_drop: SoftDrop { per_row: 1, locks: false },
        hard_drop: HardDrop::Lock { per_row: 2, bonus: 0 },
        spins: true,
        chains: true,
        linger: 0,
        score: ScoreTable {
            clears: ByClear {
                plain: [0, 100, 300, 500, 800],
                mini: [100, 200, 400, 0, 0],
                spin: [400, 800, 1200, 1600, 0],
            },
            back_to_back_percent: 50,
            combo: 50,
            perfect: [0, 800, 1200, 1800, 2000],
            perfect_back_to_back: 3200,
            times_level: true,
        },
        attack: AttackTable {
            clears: ByClear { plain: [0, 0, 1, 2, 4], mini: [0, 0, 1, 0, 0], spin: [0, 2, 4, 6, 0] },
            back_to_back: 1,
            combo: vec![0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            perfect: 10,
        },
        goal: Goal::Survive,
        pausable: true,
        versus: None,
    }
}

/// `pivot` is the plainest of the classic five; the others are written as what they change.
fn pivot() -> RuleSheet {
    RuleSheet {
        height: 20,
        randomizer: Randomizer::Uniform,
        previews: 1,
        hold: false,
        ghost: false,
        rotation: Rotation::Centre,
        spawn: Spawn { low_i: true, ..AT_THE_TOP },
        gravity_us: vec![1_000_000],
        levels: STAY_AT_ONE,
        lock: Lock::OnGravity,
        lock_out: LockOut::Never,
        soft_drop: SoftDrop { per_row: 0, locks: true },
        hard_drop: HardDrop::AsSoftDrop,
        spins: false,
        chains: false,
        score: lines_score([0, 100, 200, 300, 400]),
        ..modern()
    }
}

const AT_THE_TOP: Spawn = Spawn { above_field: false, column: None, low_i: false };

fn nudge() -> RuleSheet {
    RuleSheet {
        rotation: Rotation::Nudged,
        spawn: AT_THE_TOP,
        gravity_us: vec![500_000],
        hard_drop: HardDrop::Lock { per_row: 0, bonus: 0 },
        ..pivot()
    }
}

fn arcade() -> RuleSheet {
    RuleSheet {
        randomizer: Randomizer::BagThenNoRepeat,
        rotation: Rotation::Corner,
        spawn: Spawn { column: Some(3), ..AT_THE_TOP },
        gravity_us: vec![350_000],
        soft_drop: SoftDrop { per_row: 1, locks: true },
        hard_drop: HardDrop::Lock { per_row: 0, bonus: 30 },
        ..pivot()
    }
}

fn classic() -> RuleSheet {
    let first_ten = [800, 720, 630, 550, 470, 380, 300, 220, 130, 100];
    let millis = [&first_ten[..], &[80; 3], &[70; 3], &[50; 3], &[30; 10], &[20]].concat();
    RuleSheet {
        spawn: AT_THE_TOP,
        gravity_us: millis.into_iter().map(|ms| ms * 1000).collect(),
        levels: Levels { first: 0, last: None, up: LevelUp::Lines(10) },
        lock_out: LockOut::SpawnRow,
        soft_drop: SoftDrop { per_row: 1, locks: false },
        hard_drop: HardDrop::Fall { per_row: 2 },
        score: lines_score([0, 100, 300, 500, 800]),
        ..pivot()
    }
}

fn stages() -> RuleSheet {
    RuleSheet {
        height: 21,
        visible: 21,
        randomizer: Randomizer::NoRepeat,
        gravity_us: curve(|_| 850),
        levels: Levels { first: 0, last: None, up: LevelUp::Points(1000) },
        lock_out: LockOut::Row(19),
        soft_drop: SoftDrop { per_row: 0, locks: false },
        hard_drop: HardDrop::Fall { per_row: 0 },
        linger: 24,
        ..classic()
    }
}

fn lines_score(plain: [u16; 5]) -> ScoreTable {
    ScoreTable { clears: ByClear { plain, ..ByClear::default() }, ..ScoreTable::default() }
}

/// `(base(n) / 1000)^n` seconds a row for n = 0, 1, …, as far as the fastest gravity.
fn curve(base: impl Fn(u64) -> u64) -> Vec<u32> {
    let micros =
        |n| ((0..n).fold(1_000_000_000_000, |picos, _| picos * base(n) / 1000) + 500_000) / 1_000_000;
    (0..).map(|n| micros(n) as u32).take_while(|&us| us > FASTEST_US).chain([FASTEST_US]).collect()
}
