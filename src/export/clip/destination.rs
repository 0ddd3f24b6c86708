//! Where a clip goes, and in which format.

use std::path::{Path, PathBuf};

use crate::base::choice::choice;
use crate::base::language::text;
use crate::base::output::ProtectedFiles;
use crate::base::problem::Problem;
use crate::base::{files, output};

choice! {
    pub enum ClipFormat {
        Gif = "gif", "GIF";
        Mp4 = "mp4", "MP4";
        Png = "png", "PNG sequence";
    }
}

impl ClipFormat {
    /// The format that a file's extension asks for.
    pub fn of(path: &Path) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| files::has_extension(path, &[format.key()]))
    }
}

pub struct ClipDestination {
    pub path: PathBuf,
    pub protected: ProtectedFiles,
}

impl ClipDestination {
    /// The third frame of `walk.png` is `walk_0003.png`.
    pub(super) fn frame_path(&self, number: u64) -> PathBuf {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{number:04}.png"));
        self.path.with_file_name(name)
    }

    /// Tells of the pictures that go on from a clip's last frame, as a longer clip leaves them.
    /// They are not deleted, because nothing shows who wrote them.
    pub(super) fn frames_left_over(&self, frame_count: u64) -> Option<Problem> {
        let later = (frame_count + 1..).map(|number| self.frame_path(number));
        let last = later.take_while(|path| path.exists()).last()?;
        let advice = text!(
            "{first} to {last} were there before, and are not part of this clip; delete them if they are old frames",
            first = files::name_of(&self.frame_path(frame_count + 1)),
            last = files::name_of(&last)
        );
        let is_numbered = ClipFormat::of(&self.path) == Some(ClipFormat::Png);
        is_numbered.then(|| Problem::new(advice).in_file(&self.path))
    }
}

pub fn cannot_write(error: std::io::Error) -> Problem {
    Problem { file: None, ..output::cannot_write(Path::new(""), &error) }
}
