//! A cache of the two values that were last used.

/// Two is enough to show the current settings beside a pinned copy, without rebuilding either.
const CAPACITY: usize = 2;

pub struct RecentCache<K, V> {
    /// The most recently used is first.
    entries: Vec<(K, V)>,
}

impl<K: PartialEq + Clone, V> RecentCache<K, V> {
    pub fn new() -> Self {
        Self { entries: Vec::new() }
    }

    pub fn get_or_insert_with(&mut self, key: &K, make: impl FnOnce() -> V) -> &V {
        match self.entries.iter().position(|(cached_key, _)| cached_key == key) {
            Some(index) => self.entries[..=index].rotate_right(1),
            None => {
                self.entries.truncate(CAPACITY - 1);
                self.entries.insert(0, (key.clone(), make()));
            }
        }
        &self.entries[0].1
    }
}
