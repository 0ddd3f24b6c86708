//! Excel's `.xlsx` workbooks. A sheet is turned into CSV, so no other reader needs to know of them.

use std::io::{BufRead, Cursor, Read};
use std::path::Path;

use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::sheet_text::SheetText;
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::base::user_text::{excerpt, excerpts};

const MAX_SIZE_MB: u64 = 64;
const MAX_UNPACKED_MB: u64 = 1024;
const MOST_NAMES_LISTED: usize = 12;

pub struct Workbook<'a>(Xlsx<Cursor<&'a [u8]>>);

impl<'a> Workbook<'a> {
    /// A workbook is a ZIP archive, whatever its name ends in.
    pub fn starts(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04")
    }

    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut unpacked = 0_u64;
        for index in 0..archive.len() {
            unpacked =
                unpacked.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
        }
        if unpacked > MAX_UNPACKED_MB << 20 {
            return Err(Problem::new(text!(
                "unpacks to more than {limit} MB, the limit for a workbook; save the sheet as CSV UTF-8",
                limit = MAX_UNPACKED_MB
            )));
        }
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    /// The sheets of the workbook in this file. Any other file has none.
    pub fn sheets_in(path: &Path) -> Result<Vec<String>> {
        let Some(bytes) = bytes_if_workbook(&mut files::open(path)?, path)? else {
            return Ok(Vec::new());
        };
        Ok(Workbook::parse(&bytes).map_err(|problem| problem.in_file(path))?.sheets())
    }

    /// The names of the sheets that hold cells. Hidden ones come last, since nobody sees them as the first.
    pub fn sheets(&self) -> Vec<String> {
        let mut sheets: Vec<_> =
            self.0.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet).collect();
        sheets.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        sheets.into_iter().map(|sheet| sheet.name.clone()).collect()
    }

    /// The sheet with this name in any case, or with no name the first, as UTF-8 with a mark.
    pub fn csv(&mut self, sheet: Option<&str>, progress: &Progress) -> Result<Vec<u8>> {
        let name = self.find(sheet.unwrap_or("").trim())?;
        let place = text!("sheet {name}", name = excerpt(&name));
        self.read(&name, progress).map_err(|problem| problem.in_field(place))
    }

    fn find(&self, wanted: &str) -> Result<String> {
        let sheets = self.sheets();
        let is_wanted = |name: &&String| {
            wanted.is_empty() || name.trim().to_lowercase() == wanted.to_lowercase()
        };
        sheets.iter().find(is_wanted).cloned().ok_or_else(|| {
            Problem::new(if sheets.is_empty() {
                text!("has no sheet of cells; save it as an Excel workbook, or as CSV UTF-8")
            } else {
                text!(
                    "has no sheet \"{name}\"; choose one of {names}",
                    name = excerpt(wanted),
                    names = excerpts(&sheets, MOST_NAMES_LISTED)
                )
            })
        })
    }

    /// The cells are taken one by one, because a grid would be as large as the farthest stray cell.
    fn read(&mut self, name: &str, progress: &Progress) -> Result<Vec<u8>> {
        let mut cells = self.0.worksheet_cells_reader(name).map_err(damaged)?;
        let mut text = SheetText::default();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            progress.advance(0)?;
            text.push(cell.get_position(), cell.get_value())?;
        }
        text.finish()
    }
}

/// A file to stream, with its length in bytes. A workbook gives one of its sheets as CSV.
pub fn open_as_text(
    path: &Path,
    sheet: Option<&str>,
    progress: &Progress,
) -> Result<(Box<dyn Read>, u64)> {
    let mut file = files::open(path)?;
    let Some(bytes) = bytes_if_workbook(&mut file, path)? else {
        let length = file.get_ref().metadata().map_or(0, |metadata| metadata.len());
        return Ok((Box::new(file), length));
    };
    let csv = Workbook::parse(&bytes).and_then(|mut workbook| workbook.csv(sheet, progress));
    let csv = csv.map_err(|problem| problem.in_file(path))?;
    let length = csv.len() as u64;
    Ok((Box::new(Cursor::new(csv)), length))
}

/// Nothing is taken from any other file.
fn bytes_if_workbook(file: &mut impl BufRead, path: &Path) -> Result<Option<Vec<u8>>> {
    let is_workbook = file.fill_buf().is_ok_and(Workbook::starts);
    is_workbook.then(|| files::read_rest(file, path, MAX_SIZE_MB, text!("a workbook"))).transpose()
}

pub(super) fn damaged(error: impl std::fmt::Display) -> Problem {
    Problem::new(text!(
        "is not a whole .xlsx workbook ({error}); save it again, or unpack it if it is an archive",
        error = Text::foreign(error)
    ))
}
