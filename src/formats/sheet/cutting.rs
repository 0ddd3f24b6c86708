//! Finds the characters in one picture, by the gaps between them or else as equal cells.

use std::ops::Range;

use glam::uvec2;
use image::RgbaImage;

use super::{BODY_ALPHA, SheetCell};
use crate::base::language::{Text, text};

/// A shape with less ink than this share of the tallest row's square is a stray speck.
const SPECK_SHARE: f64 = 0.003;
/// The parts of one character, as in 亿, lie at most this share of the least gap between characters apart.
const INNER_GAP_SHARE: f64 = 0.6;
/// Characters that merely touch leave less than this share of an ordinary column's ink on their border.
const TOUCHING_SHARE: f64 = 0.35;

/// A band of the picture with ink in it.
struct InkRow {
    /// It reaches halfway to the next row.
    rows: Range<u32>,
    /// How many pixels of body each column has.
    ink: Vec<u32>,
    shapes: Vec<Range<u32>>,
}

pub fn cut(picture: &RgbaImage, order: &str) -> Result<Vec<SheetCell>, Text> {
    let rows = rows_of(picture);
    let named: Vec<_> = order.chars().filter(|it| !it.is_whitespace()).collect();
    let found: usize = rows.iter().map(|row| row.shapes.len()).sum();
    // In equal cells, a space stands for one that is not used.
    let all: Vec<_> = order.chars().collect();
    let equal = equal_cells(&rows, all.len(), picture.width());
    let on_borders = share_of_ink_on_borders(&rows, &equal);

    let by_gaps = || {
        joined_into(&rows, named.len()).map(|shapes| {
            (shapes.iter().map(|it| to_the_middles(it, picture.width())).collect(), &named)
        })
    };
    let has_clear_borders = on_borders == 0.0 && rows.len() == 1 && found <= 2 * all.len();
    let are_touching = found < named.len()
        && (on_borders < TOUCHING_SHARE || 2 * found <= named.len() && !has_even_gaps(&rows));
    let columns = match () {
        _ if named.is_empty() => None,
        _ if found != named.len()
            && (has_clear_borders || are_touching)
            && are_all_inked(&rows, &equal, &all) =>
        {
            Some((equal, &all))
        }
        _ => by_gaps(),
    };
    let Some((columns, characters)) = columns else {
        return Err(text!(
            "has {found} characters with clear gaps between them, and its order names {named}; name them all, row by row, or leave more room between them",
            found,
            named = named.len()
        ));
    };

    let mut characters = characters.iter();
    let mut cells = Vec::new();
    for (row, columns) in rows.iter().zip(columns) {
        let cell = |(columns, character): (Range<u32>, &char)| SheetCell {
            text: character.to_string(),
            page: 0,
            min: uvec2(columns.start, row.rows.start),
            max: uvec2(columns.end, row.rows.end),
            top: 0,
            spacing: None,
        };
        let own: Vec<_> = columns
            .into_iter()
            .zip(&mut characters)
            .map(cell)
            .filter(|it| !it.text.trim().is_empty())
            .collect();
        let top = row.rows.start as i32 - baseline_of(&own, picture) as i32;
        cells.extend(own.into_iter().map(|cell| SheetCell { top, ..cell }));
    }
    Ok(cells)
}

fn is_body(picture: &RgbaImage, x: u32, y: u32) -> bool {
    picture[(x, y)][3] >= BODY_ALPHA
}

/// The stretches of a list that are not zero.
fn runs_in(counts: &[u32]) -> Vec<Range<u32>> {
    let mut start = 0;
    let runs = counts.chunk_by(|a, b| (*a > 0) == (*b > 0)).filter_map(|run| {
        start += run.len() as u32;
        (run[0] > 0).then(|| start - run.len() as u32..start)
    });
    runs.collect()
}

/// The same stretches, each widened to halfway to its neighbours, so that it keeps its glow.
fn to_the_middles(runs: &[Range<u32>], end: u32) -> Vec<Range<u32>> {
    let inner = runs.windows(2).map(|pair| pair[0].end.midpoint(pair[1].start));
    let borders: Vec<_> = [0].into_iter().chain(inner).chain([end]).collect();
    borders.windows(2).take(runs.len()).map(|pair| pair[0]..pair[1]).collect()
}

fn rows_of(picture: &RgbaImage) -> Vec<InkRow> {
    let (width, height) = picture.dimensions();
    let in_lines: Vec<_> = (0..height)
        .map(|y| (0..width).filter(|&x| is_body(picture, x, y)).count() as u32)
        .collect();
    let mut bands = runs_in(&in_lines);
    let tallest = bands.iter().map(|band| band.end - band.start).max().unwrap_or(0);
    let is_shape = |counts: &[u32], run: &Range<u32>| {
        f64::from(counts[run.start as usize..run.end as usize].iter().sum::<u32>())
            >= SPECK_SHARE * f64::from(tallest).powi(2)
    };
    bands.retain(|band| is_shape(&in_lines, band));
    let row = |rows: Range<u32>| {
        let mut ink = vec![0; width as usize];
        for y in rows.clone() {
            ink.iter_mut()
                .zip(0..)
                .for_each(|(count, x)| *count += u32::from(is_body(picture, x, y)));
        }
        let shapes = runs_in(&ink).into_iter().filter(|run| is_shape(&ink, run)).collect();
        InkRow { rows, ink, shapes }
    };
    to_the_middles(&bands, height).into_iter().map(row).collect()
}

fn gaps_in(rows: &[InkRow]) -> impl Iterator<Item = u32> {
    rows.iter().flat_map(|row| row.shapes.windows(2).map(|pair| pair[1].start - pair[0].end))
}

/// Whether every shape is about as wide as one character, so that none is several that touch.
fn has_even_gaps(rows: &[InkRow]) -> bool {
    rows.iter().all(|row| row.shapes.iter().all(|shape| shape.len() < 3 * row.rows.len() / 2))
}

/// Each row's shapes, with the nearest joined until there are `count`, if it is plain which those are.
fn joined_into(rows: &[InkRow], count: usize) -> Option<Vec<Vec<Range<u32>>>> {
    let mut gaps: Vec<_> = gaps_in(rows).collect();
    gaps.sort_unstable();
    let joins = rows.iter().map(|row| row.shapes.len()).sum::<usize>().checked_sub(count)?;
    let widest_inner = match joins.checked_sub(1) {
        None => 0,
        Some(last) => Some(*gaps.get(last)?).filter(|&gap| {
            gaps.get(joins).is_some_and(|&next| f64::from(gap) <= INNER_GAP_SHARE * f64::from(next))
        })?,
    };
    let joined = |row: &InkRow| {
        let characters = row.shapes.chunk_by(|left, right| right.start - left.end <= widest_inner);
        characters.map(|parts| parts[0].start..parts[parts.len() - 1].end).collect()
    };
    Some(rows.iter().map(joined).collect())
}

fn equal_cells(rows: &[InkRow], count: usize, width: u32) -> Vec<Vec<Range<u32>>> {
    let across = count.div_ceil(rows.len().max(1)) as u32;
    vec![
        (0..across).map(|cell| cell * width / across..(cell + 1) * width / across).collect();
        rows.len()
    ]
}

/// Whether each cell that stands for a character has something in it.
fn are_all_inked(rows: &[InkRow], cells: &[Vec<Range<u32>>], characters: &[char]) -> bool {
    let inks = rows.iter().zip(cells).flat_map(|(row, cells)| {
        cells.iter().map(|cell| &row.ink[cell.start as usize..cell.end as usize])
    });
    inks.zip(characters)
        .all(|(ink, character)| character.is_whitespace() || ink.iter().any(|&count| count > 0))
}

/// Against the ink of an ordinary column of the characters.
fn share_of_ink_on_borders(rows: &[InkRow], cells: &[Vec<Range<u32>>]) -> f64 {
    let mean = |counts: Vec<u32>| {
        counts.iter().map(|&it| f64::from(it)).sum::<f64>() / counts.len().max(1) as f64
    };
    let on_borders = rows.iter().zip(cells).flat_map(|(row, cells)| {
        let inner = cells.iter().map(|cell| cell.start as usize).filter(|&x| x > 0);
        inner.map(|x| row.ink[x - 1].min(row.ink[x]))
    });
    let inked = rows.iter().flat_map(|row| &row.ink).copied().filter(|&count| count > 0);
    mean(on_borders.collect()) / mean(inked.collect()).max(1.0)
}

/// The row just below the feet of these cells' digits, or else of others that stand on the line, or else of anything.
fn baseline_of(cells: &[SheetCell], picture: &RgbaImage) -> u32 {
    let foot_of = |SheetCell { min, max, .. }: &SheetCell| {
        (min.y..max.y).rfind(|&y| (min.x..max.x).any(|x| is_body(picture, x, y)))
    };
    let kinds: [fn(char) -> bool; 3] =
        [|it| it.is_ascii_digit(), |it| it.is_uppercase() || ".!?%".contains(it), |_| true];
    let lowest = |is_kind| {
        cells.iter().filter(|cell| cell.text.starts_with(is_kind)).filter_map(foot_of).max()
    };
    kinds.into_iter().find_map(lowest).map_or(0, |foot| foot + 1)
}
