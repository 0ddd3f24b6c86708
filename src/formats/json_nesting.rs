//! Counts the open brackets of JSON without parsing it.

#[derive(Default)]
pub struct JsonNesting {
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl JsonNesting {
    /// Takes a text's bytes in turn. Brackets inside strings do not count.
    #[inline]
    pub fn depth_after(&mut self, byte: u8, opening: &[u8], closing: &[u8]) -> usize {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'"' => self.is_in_string = !self.is_in_string,
            _ if self.is_in_string => self.is_escaped = byte == b'\\',
            _ if opening.contains(&byte) => self.depth += 1,
            _ if closing.contains(&byte) => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        self.depth
    }
}
