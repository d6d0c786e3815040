//! The path of a message, from its text through a room to the replay. `docs/netcode.md` has the command.
#![no_main]

libfuzzer_sys::fuzz_target!(|script: &str| stackfeud_room::run_script(script));
