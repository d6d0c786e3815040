//! A text's letters, with what the word list asks about stretches of them worked out once. Each answer then takes
//! constant time, so a check is linear in the length of the text.

use std::ops::Range;

use super::letters::{Gap, Letter, letters};

pub(super) struct Text {
    pub(super) letters: Vec<Letter>,
    /// For each way to read it, how often each letter comes in a row from there on. A seam may begin a word, as in
    /// `BigGame`, or not, as in `toOoOad`.
    pub(super) readings: Vec<Vec<usize>>,
    /// How many of the letters before each place have each kind of gap.
    gaps_before: Vec<[usize; Gap::KINDS]>,
}

impl Text {
    pub(super) fn new(text: &str) -> Text {
        let letters = letters(text);
        let mut readings = vec![runs(&letters, &[Gap::None]), runs(&letters, &[Gap::None, Gap::Seam])];
        readings.dedup();
        let mut gaps_before = vec![[0; Gap::KINDS]];
        for (at, letter) in letters.iter().enumerate() {
            gaps_before.push(gaps_before[at]);
            gaps_before[at + 1][letter.gap as usize] += 1;
        }
        Text { letters, readings, gaps_before }
    }

    /// Between two of these letters.
    pub(super) fn has_gap(&self, within: &Range<usize>, gap: Gap) -> bool {
        self.gaps_before[within.end][gap as usize] > self.gaps_before[within.start + 1][gap as usize]
    }
}

/// A run goes on over the gaps that are `joining`, and over any between letters that are spelt out one by one.
fn runs(letters: &[Letter], joining: &[Gap]) -> Vec<usize> {
    let is_apart = |at: usize| letters.get(at).is_none_or(|letter| letter.gap != Gap::None);
    let mut runs = vec![1; letters.len()];
    for next in (1..letters.len()).rev() {
        let is_joined = joining.contains(&letters[next].gap) || (next - 1..=next + 1).all(is_apart);
        if is_joined && letters[next - 1].plain == letters[next].plain {
            runs[next - 1] += runs[next];
        }
    }
    runs
}
