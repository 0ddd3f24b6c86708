//! Texts that a log repeats, each kept once.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::base::files;

/// How many texts that are not ASCII are enough to guess their encoding from.
const ENCODING_SAMPLE_TEXTS: usize = 1000;

/// The index of each text. The empty one has 0.
pub struct InternedTexts(HashMap<Vec<u8>, u32, RandomState>);

impl Default for InternedTexts {
    fn default() -> Self {
        Self([(Vec::new(), 0)].into_iter().collect())
    }
}

impl InternedTexts {
    pub fn index_of(&mut self, text: &[u8]) -> u32 {
        // This spares a log with no names two hashes for each row.
        if text.is_empty() {
            return 0;
        }
        if let Some(&index) = self.0.get(text) {
            return index;
        }
        let index = self.0.len() as u32;
        self.0.insert(text.into(), index);
        index
    }

    /// In the order of their indices. They stay bytes until here, because a long log may start in
    /// ASCII and show its encoding only later.
    pub fn into_strings(self) -> Vec<String> {
        let mut texts = vec![Vec::new(); self.0.len()];
        for (text, index) in self.0 {
            texts[index as usize] = text;
        }
        let not_ascii = texts.iter().filter(|text| !text.is_ascii());
        let sample: Vec<_> = not_ascii.take(ENCODING_SAMPLE_TEXTS).cloned().collect();
        let encoding = files::guess_encoding(&sample.join(&b' '));
        texts.iter().map(|text| encoding.decode(text).0.trim().to_owned()).collect()
    }
}
