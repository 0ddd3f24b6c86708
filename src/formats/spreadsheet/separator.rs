//! Guesses which character separates the cells of a CSV file.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Separator {
    Comma = b',',
    Semicolon = b';',
    Tab = b'\t',
    Pipe = b'|',
}

impl Separator {
    /// Each list has the likeliest first.
    const OF_SPREADSHEETS: [Self; 3] = [Self::Comma, Self::Semicolon, Self::Tab];
    pub const OF_LOGS: [Self; 4] = [Self::Comma, Self::Semicolon, Self::Tab, Self::Pipe];

    /// Splits the lines with each separator, and takes the one whose cells score highest in all.
    ///
    /// Counting the characters would not do, because names and numbers may hold them too. So each
    /// format says, through `score`, how much a line's cells look like what it expects. A tie goes
    /// to the comma, and then to the semicolon.
    pub fn guess(lines: &[&str], score: impl Fn(&[String]) -> usize) -> Self {
        Self::guess_among(&Self::OF_SPREADSHEETS, lines, score)
    }

    /// The same among other separators. A tie goes to the earlier.
    pub fn guess_among(
        separators: &[Self],
        lines: &[&str],
        score: impl Fn(&[String]) -> usize,
    ) -> Self {
        let total = |separator: &Self| -> usize {
            lines.iter().map(|line| score(&separator.split(line))).sum()
        };
        // Of equal totals, `max_by_key` takes the last.
        separators.iter().copied().rev().max_by_key(total).unwrap_or(Self::Comma)
    }

    pub fn byte(self) -> u8 {
        self as u8
    }

    pub fn char(self) -> char {
        self.byte().into()
    }

    /// The cells of one line, without their quotes.
    pub fn split(self, line: &str) -> Vec<String> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.byte())
            .has_headers(false)
            .from_reader(line.as_bytes());
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        record.iter().map(String::from).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Separator::{self, Comma, Semicolon, Tab};

    #[test]
    fn the_best_score_wins_over_the_most_frequent_character() {
        let count_known = |cells: &[String]| {
            cells.iter().filter(|cell| ["time", "amount"].contains(&cell.trim())).count()
        };
        for (line, expected) in [
            ("time,amount", Comma),
            ("\"time\";\"amount\"", Semicolon),
            ("time;amount;place (x, y, z, w)", Semicolon),
            ("time,amount,tags (a;b;c;d)", Comma),
            ("time\tamount\tx, y, z, w; in cm", Tab),
            ("time,\t\tamount", Comma),
        ] {
            assert_eq!(Separator::guess(&[line], count_known), expected, "{line:?}");
        }
    }

    #[test]
    fn a_tie_goes_to_the_comma_and_then_to_the_semicolon() {
        for (line, expected) in [("", Comma), ("a;b,c\td", Comma), ("a\tb;c", Semicolon)] {
            assert_eq!(Separator::guess(&[line], <[String]>::len), expected, "{line:?}");
        }
    }
}
