//! Times four-line questions, and counts their answers. Each field is a few pieces dropped at random.

use std::time::Instant;

use stackfeud_bot::moves::{placements, spawned};
use stackfeud_puzzle::Answer;
use stackfeud_puzzle::perfect::Question;
use stackfeud_shared::{Dealer, Kind, Mode, Stack};

const QUESTIONS: u8 = 200;

fn main() {
    let rules = Mode::Practice.rules();
    println!("placed  found  impossible  unknown  median ms  slowest ms");
    for placed in 0..5 {
        let (mut answers, mut times) = ([0; 3], Vec::new());
        for seed in 0..QUESTIONS {
            let mut dealer = Dealer::new(&rules, [seed; 32]);
            let pieces: Vec<Kind> = dealer.setup(&rules).pieces.0.into();
            let mut stack = Stack::new(rules.height);
            for &kind in &pieces[..placed] {
                let mut low =
                    spawned(&rules, &stack, kind).map_or(Vec::new(), |at| placements(&rules, &stack, at));
                low.retain(|placement| placement.piece.top() < 4);
                let choice = usize::from(dealer.hole()) * 10 + usize::from(dealer.hole());
                stack.place(low[choice % low.len()].piece);
            }
            let start = Instant::now();
            answers[match Question::new(stack, None, &pieces[placed..]).solve(&rules, 4) {
                Answer::Found(_) => 0,
                Answer::Impossible => 1,
                Answer::Unknown => 2,
            }] += 1;
            times.push(start.elapsed().as_secs_f64() * 1000.0);
        }
        times.sort_by(f64::total_cmp);
        let ([found, impossible, unknown], median) = (answers, times[times.len() / 2]);
        let slowest = times[times.len() - 1];
        println!("{placed:6} {found:6} {impossible:11} {unknown:8} {median:10.1} {slowest:11.1}");
    }
}
