//! The game's camera, where a log's lines carry it.

use glam::DVec3;

use super::layout::ColumnNames;
use super::row::LogRow;
use super::spelling::decode_cell;
use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;
use crate::formats::spreadsheet::parse_number_with_clue;

/// Sights take memory for each moment, so they follow a camera only this far back from a log's end.
pub const LONGEST_CAMERA_SECS: f64 = 3.0 * 3600.0;

const FAR: f64 = 1e9;

/// Each with the least and the most that it can be.
const COLUMNS: [(&str, f64, f64); 8] = [
    ("camera_x", -FAR, FAR),
    ("camera_y", -FAR, FAR),
    ("camera_z", -FAR, FAR),
    ("camera_pitch", -FAR, FAR),
    ("camera_yaw", -FAR, FAR),
    ("camera_roll", -FAR, FAR),
    ("camera_fov", 0.01, 179.0),
    ("camera_aspect", 0.01, 100.0),
];

/// Which of a row's cells holds each of the camera's numbers.
pub type CameraCells = [Option<usize>; COLUMNS.len()];

pub fn find_camera_cells(names: &ColumnNames) -> CameraCells {
    COLUMNS.map(|(name, ..)| names.find(name))
}

/// In the order of the columns, with NaN for what no line has said yet.
#[derive(Clone, Copy, Debug)]
pub struct LoggedCamera([f64; COLUMNS.len()]);

impl LoggedCamera {
    pub fn location(&self) -> Option<DVec3> {
        Some(DVec3::from_slice(&self.0)).filter(|location| !location.is_nan())
    }

    /// Pitch, yaw and roll. Where the log gives only some, the others are 0.
    pub fn angles(&self) -> Option<DVec3> {
        let angles = DVec3::from_slice(&self.0[3..]);
        let is_missing = angles.is_nan_mask();
        (!is_missing.all()).then(|| DVec3::select(is_missing, DVec3::ZERO, angles))
    }

    /// The degrees across the game's own picture.
    pub fn fov(&self) -> Option<f64> {
        Some(self.0[6]).filter(|fov| !fov.is_nan())
    }

    /// That picture's width over its height.
    pub fn aspect(&self) -> Option<f64> {
        Some(self.0[7]).filter(|aspect| !aspect.is_nan())
    }
}

#[derive(Debug, Default)]
pub struct LoggedCameras {
    /// Each change of the camera, after the place in the file of the hit that brought it.
    changes: Vec<(u32, LoggedCamera)>,
    /// About the first cell that could not be used.
    pub warning: Option<Problem>,
}

impl LoggedCameras {
    /// A cell that is empty or bad keeps the number from before, so that it costs no hit.
    pub fn push(&mut self, file_index: u32, row: &LogRow, cells: &CameraCells) {
        let before = self.changes.last().map_or([f64::NAN; COLUMNS.len()], |(_, it)| it.0);
        let mut numbers = before;
        for ((number, &cell), (name, least, most)) in numbers.iter_mut().zip(cells).zip(COLUMNS) {
            if row.cell(cell).is_empty() {
                continue;
            }
            let cell = decode_cell(row.cell(cell));
            let read = cell.parse().ok().or_else(|| Some(parse_number_with_clue(&cell)?.0));
            match read.filter(|read| (least..=most).contains(read)) {
                Some(read) => *number = read,
                None if self.warning.is_some() => {}
                None => {
                    let message = text!(
                        "`{cell}` is not a number from {least} to {most}, so the camera keeps the one before",
                        cell = excerpt(&cell),
                        least,
                        most
                    );
                    self.warning = Some(Problem::new(message).in_field(name).at_line(row.line));
                }
            }
        }
        if numbers.map(f64::to_bits) != before.map(f64::to_bits) {
            self.changes.push((file_index, LoggedCamera(numbers)));
        }
    }

    pub fn count(&self) -> usize {
        self.changes.len()
    }

    /// The hits above the first camera are seen through that one.
    pub fn of_hit(&self, file_index: u32) -> Option<&LoggedCamera> {
        let later = self.changes.partition_point(|&(first_hit, _)| first_hit <= file_index);
        self.changes.get(later.saturating_sub(1)).map(|(_, camera)| camera)
    }
}
