//! Numbers as spreadsheets write them, where a comma or a point may be the decimal mark.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    fn byte(self) -> u8 {
        b".,"[self as usize]
    }

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What a cell says about the decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Neutral,
    DecimalIs(Mark),
    /// This mark is either the decimal mark or separates thousands.
    Doubtful(Mark),
}

pub fn parse(cell: &str) -> Option<(f64, Reading)> {
    // Nearly every cell is plain, and this path allocates nothing.
    if let Ok(number) = cell.parse::<f64>() {
        let reading = match cell.split_once('.') {
            None => Reading::Neutral,
            Some((whole, fraction)) if could_be_thousands(whole, fraction) => {
                Reading::Doubtful(Mark::Point)
            }
            Some(_) => Reading::DecimalIs(Mark::Point),
        };
        return number.is_finite().then_some((number, reading));
    }
    let cell = cell.replace('−', "-");
    let decimal_as = |mark: Mark| {
        let (whole, fraction) = cell.split_once(char::from(mark.byte())).unwrap_or((&cell, ""));
        let number = format!("{}.{fraction}", ungroup(whole, mark.other())?).parse::<f64>();
        number.ok()
    };
    match Mark::BOTH.map(decimal_as) {
        [Some(a), Some(b)] if a == b => Some((a, Reading::Neutral)),
        [Some(_), Some(decimal)] => Some((decimal, Reading::Doubtful(Mark::Comma))),
        [Some(number), None] => Some((number, Reading::DecimalIs(Mark::Point))),
        [None, Some(number)] => Some((number, Reading::DecimalIs(Mark::Comma))),
        [None, None] => None,
    }
}

/// For a file whose cells are read one by one, where the delimiter alone settles a doubt.
pub fn spreadsheet_number(cell: &str, delimiter: u8) -> Option<f64> {
    Some(match parse(cell)? {
        (number, Reading::Doubtful(Mark::Comma)) if delimiter == b',' => (number * 1e3).round(),
        (number, _) => number,
    })
}

fn could_be_thousands(first: &str, group: &str) -> bool {
    let first = first.trim_start_matches(['-', '+']);
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && group.len() == 3
        && digits(first)
        && digits(group)
}

/// The digits of a whole number, if its separators all stand between thousands.
fn ungroup(whole: &str, mark: Mark) -> Option<String> {
    let separators = [char::from(mark.byte()), ' ', '\'', '’', '\u{a0}', '\u{202f}'];
    let mut groups = whole.split(separators);
    let first = groups.next()?;
    groups.all(|group| could_be_thousands(first, group)).then(|| whole.replace(separators, ""))
}
