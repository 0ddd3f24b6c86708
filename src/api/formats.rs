//! Unreal's tables and curves.

use std::path::Path;

use serde_json::{Map, Value};

use super::Error;
use crate::base::output::OutputFile;
use crate::formats::unreal::{self, CurveAsset};

/// An Unreal DataTable, from editor CSV, editor JSON or FModel JSON.
///
/// ```
/// let table = curtaincall::Table::parse(b"---,Offset\nRow_1,\"(X=1.5,Y=0,Z=-2)\"")?;
/// let row = &table.rows()[0];
/// assert_eq!((row.name.as_str(), row.fields["Offset"]["X"].as_f64()), ("Row_1", Some(1.5)));
/// # Ok::<(), curtaincall::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table(unreal::Table);

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableRow {
    /// The row's name.
    pub name: String,
    /// By column: structs as objects, numbers as numbers, assets and text as strings.
    pub fields: Map<String, Value>,
}

impl Table {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        unreal::Table::open(path.as_ref()).map(Self).map_err(Error::new)
    }

    /// Reads a file's bytes, in UTF-8, UTF-16 or GBK.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        unreal::Table::parse(bytes).map(Self).map_err(Error::new)
    }

    /// In the file's order.
    pub fn rows(&self) -> Vec<TableRow> {
        self.0
            .rows
            .iter()
            .map(|row| TableRow { name: row.name(), fields: self.0.plain_fields(row) })
            .collect()
    }

    /// Writes editor CSV or editor JSON, by the extension. A failure leaves an old file whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        OutputFile::unprotected(path.as_ref())
            .and_then(|file| self.0.save(&file).map(drop))
            .map_err(Error::new)
    }
}

/// An Unreal curve of one or more channels, from CSV, editor JSON or FModel JSON.
///
/// ```
/// let curve = curtaincall::Curve::parse("0,0,10\n2,1,30")?;
/// assert_eq!(curve.sample(0.5), [0.25, 15.0]);
/// # Ok::<(), curtaincall::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Curve(CurveAsset);

impl Curve {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        CurveAsset::open(path.as_ref()).map(Self).map_err(Error::new)
    }

    /// Reads a file's text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        CurveAsset::parse(text).map(Self).map_err(Error::new)
    }

    /// Each channel's value at a time, as Unreal works it out.
    pub fn sample(&self, time: f64) -> Vec<f64> {
        self.0.channels.iter().map(|channel| channel.value_at(time)).collect()
    }
}
