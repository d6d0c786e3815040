//! The script in the manual, run as it is printed there, and as it was printed for release 1.

use tokio::process::Command;

use crate::harness::{Finished, TestServer};
use crate::{host, lose_after};

#[tokio::test]
#[ignore = "needs Node.js"]
async fn the_script_in_the_manual_plays_a_match() {
    let manual = include_str!("../../../docs/bots.md");
    let script = manual.split("```js").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    plays_a_match(script).await;
}

/// That file stands for the scripts that people have written. When this fails, mend the server, never the file.
#[tokio::test]
#[ignore = "needs Node.js"]
async fn a_script_written_for_release_1_plays_a_match() {
    plays_a_match(include_str!("release-1-script.txt")).await;
}

async fn plays_a_match(script: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bot.mjs"), script).unwrap();

    let server = TestServer::start(&[]).await;
    let (mut ada, code) = host(&server, 2).await;
    let mut node = Command::new("node");
    node.args(["--experimental-websocket", "bot.mjs", &server.ws_url(), &code]);
    // Dropped in the middle, this many pieces would have ended its game.
    let (script, winner) = tokio::join!(
        Finished::of(node.current_dir(&folder).kill_on_drop(true)),
        lose_after(&mut ada, "pieces", 16)
    );
    assert_eq!(winner["bot"], true);
    assert_eq!(script.succeeded(), "1. Script\n2. Ada\n");
}
