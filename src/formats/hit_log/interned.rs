//! Texts that a log repeats, each kept once.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

/// The empty text has the index 0.
pub struct InternedTexts(IndexSet<Vec<u8>, RandomState>);

impl Default for InternedTexts {
    fn default() -> Self {
        Self([Vec::new()].into_iter().collect())
    }
}

impl InternedTexts {
    pub fn index_of(&mut self, text: &[u8]) -> u32 {
        // This spares a log with no names two hashes for each row.
        if text.is_empty() {
            return 0;
        }
        self.0.get_index_of(text).unwrap_or_else(|| self.0.insert_full(text.into()).0) as u32
    }

    /// In the order of their indices.
    pub fn into_strings(self) -> Vec<String> {
        self.0.iter().map(|text| String::from_utf8_lossy(text).trim().to_owned()).collect()
    }
}
