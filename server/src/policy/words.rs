//! The host's word list. It sees through case, width, accents, spacing and look-alike letters. In a script that is
//! written with spaces it finds whole words only, and in any other it finds them anywhere.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::letters::{Gap, Letter, Spacing, letters, look};
use super::text::Text;

const MAX_ENTRIES: usize = 2000;
const MAX_ENTRY_CHARS: usize = 60;

#[derive(Default)]
pub(crate) struct WordList {
    entries: Vec<Entry>,
    /// Indices of `entries`, by each way that their first letter can be written.
    by_initial: HashMap<char, Vec<usize>>,
}

struct Entry {
    letters: Vec<Listed>,
    /// Written with `!`: what lies within it is not refused.
    is_innocent: bool,
    /// Written with `*` at that end: it may be part of a longer word.
    open_start: bool,
    open_end: bool,
}

struct Listed {
    plain: char,
    /// In lower and in upper case.
    looks: [char; 2],
    spacing: Spacing,
}

/// The entries among some lines, without blank lines and `#` comments. Fails on one that could never match.
pub(crate) fn read_entries<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<String>, String> {
    let entries = lines.map(|line| line.trim_start_matches('\u{feff}').trim());
    let entries = Vec::from_iter(entries.filter(|line| !line.is_empty() && !line.starts_with('#')));
    if entries.len() > MAX_ENTRIES {
        return Err(format!("a word list has at most {MAX_ENTRIES} entries"));
    }
    let check = |entry: &str| {
        if entry.chars().count() > MAX_ENTRY_CHARS {
            Err(format!("{entry:?} is longer than {MAX_ENTRY_CHARS} characters"))
        } else if Entry::read(entry).is_none() || entry.contains(char::is_control) {
            Err(format!("{entry:?} is not a word"))
        } else {
            Ok(entry.to_owned())
        }
    };
    entries.into_iter().map(check).collect()
}

impl WordList {
    pub(crate) fn new<'a>(entries: impl Iterator<Item = &'a String>) -> WordList {
        let entries = Vec::from_iter(entries.filter_map(|entry| Entry::read(entry)));
        let mut by_initial = HashMap::<_, Vec<_>>::new();
        for (index, Entry { letters, .. }) in entries.iter().enumerate() {
            let Listed { plain, looks: [lower, upper], .. } = letters[0];
            for initial in [plain, lower, upper] {
                let indices = by_initial.entry(initial).or_default();
                if indices.last() != Some(&index) {
                    indices.push(index);
                }
            }
        }
        WordList { entries, by_initial }
    }

    pub(crate) fn refuses(&self, text: &str) -> bool {
        if self.entries.is_empty() {
            return false;
        }
        let text = Text::new(text);
        // The furthest end of an innocent word that has begun.
        let mut excused_to = 0;
        for (start, first) in text.letters.iter().enumerate() {
            let mut listed_to = 0;
            let initials = [Some(first.plain), Some(first.look).filter(|&look| look != first.plain)];
            for &index in
                initials.iter().flatten().filter_map(|initial| self.by_initial.get(initial)).flatten()
            {
                let entry = &self.entries[index];
                let end = text.readings.iter().filter_map(|runs| entry.end_from(start, &text, runs)).max();
                let furthest = if entry.is_innocent { &mut excused_to } else { &mut listed_to };
                *furthest = end.unwrap_or(0).max(*furthest);
            }
            if listed_to > excused_to {
                return true;
            }
        }
        false
    }
}

impl Entry {
    fn read(line: &str) -> Option<Entry> {
        let word = line.trim_start_matches('!');
        let listed = |Letter { plain, spacing, .. }| {
            let upper = plain.to_uppercase().next().unwrap_or(plain);
            Listed { plain, looks: [look(plain), look(upper)], spacing }
        };
        let letters = Vec::from_iter(letters(word).into_iter().map(listed));
        (!letters.is_empty()).then(|| Entry {
            letters,
            is_innocent: word != line,
            open_start: word.starts_with('*'),
            open_end: word.ends_with('*'),
        })
    }

    /// Where it ends, if it begins at `start` when the text is read with these `runs`.
    fn end_from(&self, start: usize, whole: &Text, runs: &[usize]) -> Option<usize> {
        let (text, mut end) = (&whole.letters, start);
        for (index, listed) in self.letters.iter().enumerate() {
            if !listed.is_written_at(text, end) {
                return None;
            }
            // A letter that comes three times or more is drawn out. Twice, it makes another word: god and good.
            let run = runs[end];
            let still_needed = self.letters[index + 1..].iter().take_while(|next| next.plain == listed.plain);
            end += if run >= 3 { run.saturating_sub(still_needed.count()).max(1) } else { 1 };
        }

        let has_gap = |gap| whole.has_gap(&(start..end), gap);
        let is_split = has_gap(Gap::Space);
        let is_contraction = has_gap(Gap::Apostrophe) && has_gap(Gap::None);
        let needs_edge = |listed: &Listed| match listed.spacing {
            Spacing::Words => true,
            Spacing::Phrases => is_split,
            Spacing::None => false,
        };
        // A word follows the apostrophe in "l'étron". What follows it in "it's hit" belongs to the word before.
        let follows_elision = text[start].gap == Gap::Apostrophe && !is_split;
        let starts_word = matches!(text[start].gap, Gap::Space | Gap::Seam) || follows_elision;
        let ends_word = text.get(end).is_none_or(|next| next.gap != Gap::None);
        let is_whole = (starts_word || self.open_start || !needs_edge(self.letters.first()?))
            && (ends_word || self.open_end || !needs_edge(self.letters.last()?));
        (is_whole && !is_contraction).then_some(end)
    }
}

impl Listed {
    fn is_written_at(&self, text: &[Letter], at: usize) -> bool {
        let Some(letter) = text.get(at) else { return false };
        if letter.plain == self.plain {
            return true;
        }
        // A capital I looks like a small l, but "FAIL" is not "fall". It passes for one only where its case stands out.
        let stands_out = || {
            let before = at.checked_sub(1).filter(|_| letter.gap != Gap::Space).map(|before| &text[before]);
            let after = text.get(at + 1).filter(|after| after.gap != Gap::Space);
            before.into_iter().chain(after).all(|neighbour| neighbour.is_upper != letter.is_upper)
        };
        let are_both_ascii = letter.plain.is_ascii_alphabetic() && self.plain.is_ascii_alphabetic();
        self.looks.contains(&letter.look) && (!are_both_ascii || stands_out())
    }
}
