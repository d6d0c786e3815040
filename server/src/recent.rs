//! A cache of what has been used lately.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::lock::lock;

const MAX_ENTRIES: usize = 1024;
const KEPT_FOR: Duration = Duration::from_mins(10);

pub(crate) struct Recent<K, V>(Mutex<HashMap<K, (V, Instant)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Recent<K, V> {
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        lock(&self.0).get_mut(key).map(|(value, used)| {
            *used = Instant::now();
            value.clone()
        })
    }

    /// Keeps what `choose` makes of the present value, and gives that. A new key pushes out those that are stale.
    pub(crate) fn update(&self, key: &K, choose: impl FnOnce(Option<V>) -> V) -> V {
        let mut entries = lock(&self.0);
        let old = entries.remove(key).map(|(value, _)| value);
        if old.is_none() {
            let oldest =
                entries.values().map(|(_, used)| *used).min().filter(|_| entries.len() >= MAX_ENTRIES);
            entries.retain(|_, (_, used)| used.elapsed() < KEPT_FOR && Some(*used) != oldest);
        }
        let value = choose(old);
        entries.insert(key.clone(), (value.clone(), Instant::now()));
        value
    }

    pub(crate) fn remove(&self, key: &K) {
        lock(&self.0).remove(key);
    }
}
