//! A cache of the values that were last used.

pub struct RecentCache<K, V, const CAPACITY: usize> {
    /// The most recently used is first.
    entries: Vec<(K, V)>,
}

impl<K, V, const CAPACITY: usize> Default for RecentCache<K, V, CAPACITY> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<K: PartialEq + Clone, V, const CAPACITY: usize> RecentCache<K, V, CAPACITY> {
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
