//! A DataTable to and from a file's bytes, keeping the encoding that the file has.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::{Format, Table, csv, json, typing};
use crate::base::files;
use crate::base::language::text;
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::{Problem, Result};
use crate::formats::spreadsheet::Workbook;
use crate::formats::unreal::MAX_SIZE_MB;
use crate::formats::unreal::json::looks_like_json;

impl Table {
    /// Almost any CSV reads as a table, so it must also start as Unreal's own do.
    pub const FILE: FileKind = FileKind {
        name: text!("a DataTable"),
        extensions: &[],
        recognises: |path| {
            FileKind::text_starts(path, |text| {
                ["---", "name", "[", "{"].iter().any(|it| text.starts_with(it))
            }) && Self::open(path).is_ok()
        },
    };

    pub fn open(path: &Path) -> Result<Self> {
        Self::open_sheet(path, None)
    }

    /// If the file is a workbook, this sheet is read, or with `None` the first.
    pub fn open_sheet(path: &Path, sheet: Option<&str>) -> Result<Self> {
        let bytes = files::read_limited(path, MAX_SIZE_MB, text!("a table"))?;
        Self::parse_sheet(&bytes, sheet).map_err(|problem| problem.in_file(path))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        Self::parse_sheet(bytes, None)
    }

    fn parse_sheet(bytes: &[u8], sheet: Option<&str>) -> Result<Self> {
        if !Workbook::starts(bytes) {
            return Self::parse_text(bytes);
        }
        let mut workbook = Workbook::parse(bytes)?;
        let csv = workbook.csv(sheet, &Default::default())?;
        if csv.len() as u64 > MAX_SIZE_MB << 20 {
            return Err(files::too_large(MAX_SIZE_MB, text!("a table")));
        }
        Ok(Self {
            sheet: sheet.map(String::from),
            sheets: workbook.sheets(),
            ..Self::parse_text(&csv)?
        })
    }

    fn parse_text(bytes: &[u8]) -> Result<Self> {
        let (text, encoding, is_malformed) = encoding_of_table(bytes).decode(bytes);
        if is_malformed || text.contains('\0') {
            return Err(Problem::new(text!(
                "is not text that can be read whole; save it as CSV UTF-8, or export it from Unreal again"
            )));
        }
        let mut table = if looks_like_json(&text) { json::read(&text)? } else { csv::read(&text)? };
        typing::assign_values(&mut table)?;
        if [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
            table.encoding = encoding;
            table.has_byte_order_mark = Encoding::for_bom(bytes).is_some();
        } else {
            table.warnings.push(Problem::new(text!(
                "was read as {encoding}, which Unreal cannot import; it is written as UTF-8",
                encoding = encoding.name()
            )));
        }
        table.check_names();
        Ok(table)
    }

    /// Writes the editor's CSV or the editor's JSON, by the path's extension, and returns any warnings.
    pub fn save(&self, file: &OutputFile) -> Result<Vec<Problem>> {
        let path = file.path();
        let format = if files::has_extension(path, &["csv"]) {
            Format::Csv
        } else if files::has_extension(path, &["json"]) {
            Format::EditorJson
        } else {
            return Err(Problem::new(text!("end the name in .csv or .json")).in_file(path));
        };
        let bytes = self.to_bytes(format).map_err(|problem| problem.in_file(path))?;
        file.write(&bytes)?;
        Ok(self.conversion_warnings(format).into_iter().map(|it| it.in_file(path)).collect())
    }

    /// Unreal cannot import FModel's form, so writing such a table back would only lose the dump.
    /// A workbook would lose its other sheets and its formulas.
    pub fn can_be_written_back(&self) -> bool {
        self.format != Format::FModel && self.sheets.is_empty()
    }

    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        let mut text = if format == Format::Csv { csv::write(self) } else { json::write(self)? };
        if self.needs_byte_order_mark(format, &text) {
            text.insert(0, '\u{feff}');
        }
        // `encoding_rs` decodes UTF-16, but does not encode it.
        Ok(if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        })
    }

    /// A file keeps its byte-order mark, or its lack of one. A new or converted one gets a mark if
    /// a reader would otherwise guess its encoding wrong.
    fn needs_byte_order_mark(&self, format: Format, text: &str) -> bool {
        let has_csv_header =
            !self.header.ending.is_empty() || self.header.name_cell.raw_csv.is_some();
        let is_from_file = self.format != Format::Csv || has_csv_header;
        if is_from_file && format == self.format {
            return self.has_byte_order_mark;
        }
        self.encoding != UTF_8 || (format == Format::Csv && !text.is_ascii())
    }
}

/// A table may come from a Japanese Excel, and is written back, so its text must be read right.
/// Shift-JIS is also valid GBK, which a hint toward Chinese would always prefer.
fn encoding_of_table(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let is_japanese = detector.guess(None, Utf8Detection::Allow) == SHIFT_JIS;
    detector.guess((!is_japanese).then_some(b"cn"), Utf8Detection::Allow)
}
