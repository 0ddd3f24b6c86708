//! Every flaw of the photo, over every party and dungeon.

use super::{Error, Scene};
use crate::analysis::framing::DungeonSweep;
use crate::base::language::Text;
use crate::scene::{CheckPart, Flaw};

/// What `curtaincall check --only photo` finds. A party counts once for each dungeon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhotoCheck {
    /// The verdict on the photo alone.
    pub passed: bool,
    /// How many parties there are.
    pub parties: u64,
    /// It is less than `parties` only if they were sampled. The other counts are of these.
    pub judged: u64,
    /// How many have a flaw that the scene does not accept.
    pub flawed: u64,
    /// The characters' mean height, as a share of the picture's shorter side.
    pub height: f64,
    /// Each flaw's name, and how many parties have it.
    pub flaws: Vec<(&'static str, u64)>,
    /// In the scene's order.
    pub dungeons: Vec<DungeonCheck>,
}

/// Every party in one dungeon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DungeonCheck {
    /// It is `None` in a scene that lists no dungeons.
    pub name: Option<String>,
    /// How many parties there are.
    pub parties: u64,
    /// How many of them were judged.
    pub judged: u64,
    /// How many of those are flawed.
    pub flawed: u64,
}

impl Scene {
    /// Judges every party in every dungeon, on all cores. It fails if a dungeon's level cannot be read.
    ///
    /// ```
    /// let mut scene = curtaincall::Scene::demo();
    /// assert!(!scene.check_photo()?.passed);
    /// scene.set("camera.fit", "adaptive")?;
    /// assert!(scene.check_photo()?.passed);
    /// # Ok::<(), curtaincall::Error>(())
    /// ```
    pub fn check_photo(&self) -> Result<PhotoCheck, Error> {
        let verdict = self.judge(&[CheckPart::Photo])?;
        let report = verdict.reports.photo.as_ref().expect("the photo was asked for");
        let total = report.total();
        let dungeon = |DungeonSweep { inputs, sweep }: &DungeonSweep| DungeonCheck {
            name: inputs.dungeon_title.as_ref().map(Text::english),
            parties: sweep.parties,
            judged: sweep.total.judged,
            flawed: sweep.flawed(),
        };
        let count = |&flaw: &Flaw| (flaw.key(), total.with(flaw).parties);
        Ok(PhotoCheck {
            passed: verdict.has_passed(),
            parties: report.parties(),
            judged: total.judged,
            flawed: report.flawed(),
            height: report.height(),
            flaws: Flaw::ALL.iter().map(count).collect(),
            dungeons: report.dungeons.iter().map(dungeon).collect(),
        })
    }
}
