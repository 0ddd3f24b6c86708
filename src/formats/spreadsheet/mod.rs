//! What all readers of CSV share. A spreadsheet writes its separator and its numbers according to
//! the user's region, and the file does not say which region that was.

mod number;
mod separator;
mod sheet_text;
mod workbook;

pub use number::{DecimalMark, MarkClue, parse_number, parse_number_with_clue, undo_decimal};
pub use separator::Separator;
pub use workbook::{Workbook, open_as_text};
