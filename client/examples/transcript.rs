//! Plays seeded key events in every mode, and prints each call with what the native client then sent: its log
//! and its state hashes. `scripts/wasm-parity.mjs` makes the same calls on the committed WebAssembly module.

use serde_json::{Value, json};
use stackfeud_client::Session;
use stackfeud_shared::protocol::{Diff, ServerMessage, Snapshot, Start};
use stackfeud_shared::{Board, Dealer, Garbage, Key, Mode, Seat, Setup};

struct Transcript {
    session: Session,
    now: f64,
}

impl Transcript {
    fn receive(&mut self, message: ServerMessage) {
        let text = message.encode();
        self.session.receive(&text, self.now).expect("the message is the protocol's own");
        self.print("receive", json!(text));
    }

    fn tap(&mut self, key: Key, held_ms: f64) {
        self.session.press(key, self.now);
        self.print("press", json!(key));
        self.now += held_ms;
        self.session.release(key, self.now);
        self.print("release", json!(key));
    }

    fn print(&mut self, call: &str, argument: Value) {
        self.session.advance(self.now);
        let sent: Vec<_> = std::iter::from_fn(|| self.session.poll_outgoing()).collect();
        println!("{}", json!({ "call": call, "argument": argument, "at": self.now, "sent": sent }));
    }
}

fn main() {
    let mut transcript = Transcript { session: Session::new(), now: 0.0 };
    for (mode, seed) in Mode::ALL.into_iter().flat_map(|mode| (0..8).map(move |seed| (mode, seed))) {
        let rules = mode.rules();
        let mut dealer = Dealer::new(&rules, [seed; 32]);
        let board = Board::new(&rules, Setup { duel: true, ..dealer.setup(&rules) });
        let (seats, seat) = (Vec::new(), Some(Seat(0)));
        let start = Start {
            countdown_ms: 0,
            tick: 0,
            paused: false,
            mode,
            rules: rules.clone(),
            round: 1,
            seats,
            seat,
        };
        transcript.receive(ServerMessage::Start(Box::new(start)));
        transcript.receive(ServerMessage::Snapshot(Box::new(Snapshot { epoch: 1, board })));

        for id in 1..=400 {
            let Some(board) = transcript.session.board().filter(|board| board.ending().is_none()) else {
                break;
            };
            let deal = dealer.owed(&rules, board);
            transcript.receive(ServerMessage::Diff(Diff { deal, ..Diff::default() }));
            // The dealer's holes serve as dice.
            let [key, held] = [dealer.hole(), dealer.hole()];
            match Key::ALL.get(usize::from(key)) {
                Some(&key) => transcript.tap(key, 7.25 + 31.5 * f64::from(held)),
                None => transcript.receive(ServerMessage::Garbage(Garbage {
                    id,
                    from: Seat(1),
                    ack: 0,
                    lines: 1,
                    hole: held,
                })),
            }
        }
    }
}
