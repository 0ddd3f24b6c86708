//! A folder with a picture for each character, which its file's name tells.

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::{SheetCell, SheetFile, read_pages};
use crate::base::files::{self, has_extension};
use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

const MAX_PICTURES: usize = 256;

/// What people call the marks, some of which no file's name can hold.
const MARK_NAMES: [(&str, &[&str]); 8] = [
    (",", &["comma", "逗号"]),
    (".", &["dot", "point", "period", "decimal", "点"]),
    ("-", &["minus", "dash", "hyphen", "减号"]),
    ("+", &["plus", "加号"]),
    ("!", &["exclamation", "bang", "感叹号"]),
    ("%", &["percent"]),
    ("万", &["wan"]),
    ("亿", &["yi"]),
];

pub fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(|error| files::cannot_read(folder, &error))?;
    // macOS leaves a hidden file beside each one that it copies.
    let is_picture =
        |path: &PathBuf| has_extension(path, &["png"]) && !files::name_of(path).starts_with("._");
    let mut paths: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(is_picture)
        .take(MAX_PICTURES + 1)
        .collect();
    if !(1..=MAX_PICTURES).contains(&paths.len()) {
        return Err(Problem::new(text!(
            "must have from 1 to {limit} PNG files, one for each character, named like 0.png or gold_7.png",
            limit = MAX_PICTURES
        )));
    }
    paths.sort();
    Ok(paths)
}

pub fn read(folder: &Path) -> Result<SheetFile> {
    let paths = pictures_in(folder)?;
    let texts: Vec<_> = paths
        .iter()
        .map(|path| text_of(&path.file_stem().unwrap_or_default().to_string_lossy()))
        .collect();
    for (index, text) in texts.iter().enumerate() {
        if let Some(earlier) = texts[..index].iter().position(|other| other == text) {
            return Err(Problem::new(text!(
                "{first} and {second} are both \"{text}\"; give each set of digits a folder of its own",
                first = files::name_of(&paths[earlier]),
                second = files::name_of(&paths[index]),
                text = excerpt(text)
            )));
        }
    }
    let Some(digit) = texts.iter().position(|text| matches!(text.as_bytes(), [b'0'..=b'9'])) else {
        return Err(Problem::new(text!(
            "has no picture of a digit; name them like 0.png or gold_7.png"
        )));
    };

    let pages = read_pages(&paths)?;
    let digit_height = pages[digit].height() as i32;
    let cell = |(page, text): (usize, String)| {
        let max = UVec2::from(pages[page].dimensions());
        // Pictures that were trimmed to their ink stand on one line, but for the signs, which float.
        let height = max.y as i32;
        let top =
            if ["+", "-"].contains(&&*text) { -height.midpoint(digit_height) } else { -height };
        SheetCell { text, page, min: UVec2::ZERO, max, top, spacing: None }
    };
    Ok(SheetFile { cells: Some(texts.into_iter().enumerate().map(cell).collect()), pages })
}

/// It is the name's last word, so `T_Crit_07` is a 7 and `gold_miss` is the word.
fn text_of(stem: &str) -> String {
    let name = stem.split_once('@').map_or(stem, |(name, _scale)| name);
    let last = name.rsplit(['_', ' ', '-', '.']).next().filter(|word| !word.is_empty());
    let last = last.or_else(|| name.get(name.len().checked_sub(1)?..)).unwrap_or(name);
    let number = last
        .trim_start_matches(|it: char| !it.is_ascii_digit())
        .parse::<u8>()
        .ok()
        .filter(|&it| it < 10);
    let mark =
        MARK_NAMES.iter().find(|(_, names)| names.iter().any(|it| it.eq_ignore_ascii_case(last)));
    number
        .map(|digit| digit.to_string())
        .unwrap_or_else(|| mark.map_or(last, |(mark, _)| mark).into())
}
