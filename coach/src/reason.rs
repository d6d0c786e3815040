//! Why one placement is better than another, in a player's terms.

use std::fmt;

use serde::Serialize;
use stackfeud_bot::appraisal::{Aim, Prospect};
use stackfeud_shared::{Clear, Kind, Rules, Spin};

use crate::decision::Decision;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    ToppedOut,
    SlowerFinish,
    MissedPerfectClear,
    MissedTSpinTriple,
    MissedTSpinDouble,
    MissedTSpinSingle,
    MissedQuad,
    BlockedTSlot,
    BlockedWell,
    CoveredHole,
    BrokeBackToBack,
    MissedDig,
    MissedCancel,
    BuriedHole,
    StackedTooHigh,
    NoWayToPerfectClear,
    NoWayToTSpin,
    NoWayToQuad,
    SpentT,
    SmallClear,
    RoughSurface,
    WorseFit,
}

impl Reason {
    /// The first that is true of `played` and not of `better`, the plainest to see first.
    pub(crate) fn between(
        rules: &Rules,
        decision: &Decision,
        played: &Prospect,
        better: &Prospect,
    ) -> Reason {
        use Reason::*;
        let (before, after, instead) = (decision.appraisal.features(), played.leaves, better.leaves);
        let attacks = decision.aim == Aim::Attack;
        let is_burn = |one: &Prospect| one.clear.lines > 0 && !rules.is_hard(&one.clear);
        let missed = |feat: fn(&Clear) -> bool| attacks && feat(&better.clear) && !feat(&played.clear);
        let reaches = |one: &Prospect, feat: fn(&Clear) -> bool| {
            feat(&one.clear) || one.leads_to.as_ref().is_some_and(feat)
        };
        let no_way_to = |feat: fn(&Clear) -> bool| attacks && reaches(better, feat) && !reaches(played, feat);
        let plain_t =
            |one: &Prospect| one.placement.piece.kind == Kind::T && one.placement.spin != Spin::Full;
        let cleared_less = played.clear.lines < better.clear.lines;
        let is_high = after.height + decision.pending as i32 > i32::from(rules.visible) * 3 / 5;

        let reasons = [
            (ToppedOut, !played.survives),
            (MissedPerfectClear, missed(|clear| clear.perfect)),
            (MissedTSpinTriple, missed(|clear| t_spin_lines(clear) >= 3)),
            (MissedTSpinDouble, missed(|clear| t_spin_lines(clear) >= 2)),
            (MissedTSpinSingle, missed(|clear| t_spin_lines(clear) >= 1)),
            (MissedQuad, missed(|clear| clear.lines >= 4) && !rules.is_hard(&played.clear)),
            (
                BlockedTSlot,
                attacks
                    && before.t_slot == 2
                    && instead.t_slot == 2
                    && after.t_slot < 2
                    && played.clear.spin != Spin::Full,
            ),
            (
                BlockedWell,
                before.well >= 2 && after.well == 0 && played.clear.lines == 0 && after.holes > before.holes,
            ),
            (CoveredHole, after.holes > before.holes.max(instead.holes)),
            (
                SlowerFinish,
                better.finishes_in.is_some_and(|pieces| played.finishes_in.is_none_or(|own| own > pieces)),
            ),
            (BrokeBackToBack, attacks && decision.back_to_back && is_burn(played) && !is_burn(better)),
            (
                MissedCancel,
                decision.pending > 0
                    && played.clear.lines == 0
                    && rules.attack_of(&better.clear, Default::default(), false) > 0,
            ),
            (MissedDig, played.dug < better.dug),
            (BuriedHole, after.cover > before.cover.max(instead.cover)),
            (StackedTooHigh, is_high && (after.height > instead.height.max(before.height) || cleared_less)),
            (NoWayToPerfectClear, no_way_to(|clear| clear.perfect)),
            (SpentT, plain_t(played) && !plain_t(better) && no_way_to(|clear| t_spin_lines(clear) >= 1)),
            (SmallClear, attacks && is_burn(played) && !is_burn(better)),
            (RoughSurface, after.roughness >= instead.roughness + 4),
            (NoWayToTSpin, no_way_to(|clear| t_spin_lines(clear) >= 1)),
            (NoWayToQuad, no_way_to(|clear| clear.lines >= 4)),
            (RoughSurface, after.roughness >= instead.roughness + 2),
        ];
        reasons.into_iter().find(|&(_, holds)| holds).map_or(WorseFit, |(reason, _)| reason)
    }
}

fn t_spin_lines(clear: &Clear) -> u8 {
    if clear.spin == Spin::Full { clear.lines } else { 0 }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Reason::ToppedOut => "left no way to survive",
            Reason::SlowerFinish => "missed a faster finish",
            Reason::MissedPerfectClear => "missed a perfect clear",
            Reason::MissedTSpinTriple => "missed a T-spin triple",
            Reason::MissedTSpinDouble => "missed a T-spin double",
            Reason::MissedTSpinSingle => "missed a T-spin single",
            Reason::MissedQuad => "missed a quad",
            Reason::BlockedTSlot => "blocked a T-spin slot",
            Reason::BlockedWell => "blocked the well",
            Reason::CoveredHole => "covered a hole",
            Reason::BrokeBackToBack => "broke back-to-back",
            Reason::MissedDig => "missed a row of garbage",
            Reason::MissedCancel => "let garbage rise",
            Reason::BuriedHole => "buried a hole deeper",
            Reason::StackedTooHigh => "stacked too high",
            Reason::NoWayToPerfectClear => "passed up a way to a perfect clear",
            Reason::NoWayToTSpin => "passed up a T-spin set-up",
            Reason::NoWayToQuad => "passed up a way to a quad",
            Reason::SpentT => "spent the T without a spin",
            Reason::SmallClear => "spent rows on a small clear",
            Reason::RoughSurface => "left a rough surface",
            Reason::WorseFit => "left less room for the next pieces",
        })
    }
}
