//! Writes a curve as a file for Unreal.

use std::path::Path;

use crate::base::language::text;
use crate::base::output::{FileKind, OutputFile, ProtectedFiles};
use crate::base::problem::Result;
use crate::formats::unreal::CurveAsset;

/// One with a heading is not taken for a curve, because a short hit log reads as one too.
const CURVE_FILE: FileKind = FileKind {
    name: text!("a curve"),
    extensions: &["csv"],
    recognises: |path| {
        FileKind::text_starts(path, |text| {
            text.starts_with(|it: char| it == '-' || it.is_ascii_digit())
        }) && CurveAsset::open(path).is_ok()
    },
};

/// Returns how many linear keys it was baked into.
pub fn write(
    curve: &CurveAsset,
    tolerance: f64,
    path: &Path,
    protected: &ProtectedFiles,
) -> Result<usize> {
    let file = OutputFile::new(path, CURVE_FILE, protected)?;
    let baked = curve.bake(tolerance)?;
    file.write(baked.as_bytes())?;
    Ok(baked.lines().count())
}
