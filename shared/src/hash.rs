//! A 32-bit hash in the manner of FNV-1a. It finds divergence and damage; it is no defence against forgery.
//!
//! Replays store these values, so they must not depend on the platform or on `std::hash`.

pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub(crate) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub(crate) fn add(&mut self, word: impl Into<u64>) {
        // Multiplication only carries upward; the rotation brings high bits back into play.
        self.0 = (self.0 ^ word.into()).wrapping_mul(0x0100_0000_01b3).rotate_left(29);
    }

    pub(crate) fn add_all<T: Into<u64>>(&mut self, words: impl IntoIterator<Item = T>) {
        words.into_iter().for_each(|word| self.add(word));
    }

    pub(crate) fn finish(&self) -> u32 {
        (self.0 ^ (self.0 >> 32)) as u32
    }
}
