//! Any sequence of joins, leaves, role changes, settings and input.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fuzzing::run_script;

fn line() -> impl Strategy<Value = String> {
    prop_oneof![
        6 => "[jjpppwd][0-4]",
        4 => "t0(1|2|5|31|160)",
        2 => "s[01]",
        8 => r#"m[0-4]\{"type":"ready"\}"#,
        4 => r#"m[0-4]\{"type":"(unready|sit|stand|start|leave_room|pause|resume|restart|quick_match)"\}"#,
        3 => r#"m[0-2]\{"type":"(kick|make_host|mute|handicap|add_bot|set_bot_level)","member":[0-7],"muted":true,"percent":[1-5]?50,"level":[0-6]\}"#,
        3 => r#"m[0-2]\{"type":"configure",("(seats|first_to|win_by|previews|garbage_cap)":[0-7]|"(winner_stays|auto_handicap|public|strict_lag)":(true|false)|"preset":"(stages|pivot|modern)")\}"#,
        3 => r#"m[0-2]\{"type":"configure",("(teams|lock_delay)":[0-5]|"(messiness|time_limit|gravity|seats)":[0-4]0|"(team_cancel|hold|half_turns)":(true|false)|"attack":"(league|modern)")\}"#,
        3 => r#"m[0-2]\{"type":"(set_team|shuffle_teams|balance_teams|set_handicaps|use_suggested_handicaps)","member":[1-5],"team":[0-3],"(rows|gravity|garbage|lock_delay)":1[0-3]\}"#,
        2 => r#"m[0-4]\{"type":"(focus|target|chat|pause)","seat":[0-9],"rule":"(payback|nearest_top)","text":"\PC{0,3}","tick":(\$T|0|4294967295)\}"#,
        5 => r#"m[0-4]\{"type":"keys","keys":\[("(left|right|hold|rotate_180|soft_drop|hard_drop|hard_drop|hard_drop)",){0,40}"sonic_drop"\]\}"#,
        5 => r#"m[0-4]\{"type":"input","epoch":\$E,"through":(\$T|\$T|\$T|\$T0|4294967295),"log":"(\$T|[0-9]{1,3})([lrdshcafoLRHg]{1,3}|1h){0,20}"(,"hashes":\[\[\$T,1\]\])?\}"#,
        1 => r"m[0-4]\PC{0,20}",
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_room_never_panics_keeps_every_role_and_can_always_start_again(
        kind in "versus|versus|versus|rated|marathon|stages",
        lines in prop::collection::vec(line(), 0..150),
    ) {
        run_script(&format!("{kind}\n{}", lines.join("\n")));
    }
}
