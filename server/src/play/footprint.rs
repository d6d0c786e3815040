//! Hints that have the processor load memory before it is needed. They change nothing but the speed.
//!
//! A room has left the caches by the time its next input comes, and waiting for one line of it after another costs
//! more than the game does. Asked for all at once, they arrive while the kernel reads the socket.

const CACHE_LINE: usize = 64;
/// Parts beyond this many are left out.
const MOST_PARTS: usize = 20;

/// Where the parts of something were when it was last used.
#[derive(Default)]
pub(super) struct Footprint {
    parts: [Part; MOST_PARTS],
    count: usize,
}

#[derive(Clone, Copy, Default)]
struct Part {
    address: usize,
    bytes: usize,
}

impl Footprint {
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    /// What `value` points to is not included. An empty slice stands for the place where it starts.
    pub(super) fn add<T: ?Sized>(&mut self, value: &T) {
        if let Some(part) = self.parts.get_mut(self.count) {
            *part = Part::of(value);
            self.count += 1;
        }
    }

    pub(super) fn prefetch(&self) {
        self.parts[..self.count].iter().for_each(Part::prefetch);
    }
}

pub(super) fn prefetch<T>(value: &T) {
    Part::of(value).prefetch();
}

impl Part {
    fn of<T: ?Sized>(value: &T) -> Part {
        Part { address: std::ptr::from_ref(value).addr(), bytes: size_of_val(value).max(1) }
    }

    /// The part may have moved or gone: a hint never faults.
    fn prefetch(&self) {
        for line in (self.address / CACHE_LINE)..(self.address + self.bytes).div_ceil(CACHE_LINE) {
            branches::prefetch_read_data::<u8, 0>(std::ptr::without_provenance(line * CACHE_LINE));
        }
    }
}
