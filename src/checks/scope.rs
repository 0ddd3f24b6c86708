//! What a verdict is of.

use crate::analysis::framing::SweepInputs;
use crate::base::language::{Text, ToText, text};
use crate::base::problem::Problem;
use crate::base::shared::Shared;
use crate::project::Preview;
use crate::scene::CheckPart;

#[derive(Clone, Debug, PartialEq)]
pub struct Scope {
    pub preview: Shared<Preview>,
    /// The others are skipped.
    pub parts: Vec<CheckPart>,
    /// With one, the other dungeons are left out.
    pub only_dungeon: Option<usize>,
    /// The scene's other variants, and the scene itself if `preview` is a variant.
    pub others: Vec<Shared<Preview>>,
    /// The name of the variant that stands in for the scene, if the rest were left out.
    pub only_variant: Option<String>,
}

impl Scope {
    /// All that the scene is for, whichever party, dungeon and variant are on show.
    pub fn of(preview: &Shared<Preview>) -> Self {
        let preview = Preview::own(preview).clone();
        Self {
            parts: preview.scene.check.parts.clone(),
            others: preview.variants.clone(),
            preview,
            only_dungeon: None,
            only_variant: None,
        }
    }

    /// It comes to the same verdict, but the reports are on the variant that is on show.
    pub fn of_shown(preview: &Shared<Preview>) -> Self {
        let (whole, shown) = (Self::of(preview), Preview::own_in_variant(preview));
        let others = [&whole.preview]
            .into_iter()
            .chain(&whole.others)
            .filter(|it| *it != shown)
            .cloned()
            .collect();
        Self { preview: shown.clone(), others, ..whole }
    }

    /// The same parts and dungeons, of one variant alone.
    pub fn only(&self, preview: &Shared<Preview>) -> Self {
        Self { preview: preview.clone(), others: Vec::new(), ..self.clone() }
    }

    pub fn includes(&self, part: CheckPart) -> bool {
        self.parts.contains(&part)
    }

    fn dungeon_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.preview.levels.len())
            .filter(|&index| self.only_dungeon.is_none_or(|it| it == index))
    }

    /// The scene in each dungeon whose level can be used.
    pub(super) fn dungeons(&self) -> impl Iterator<Item = Shared<Preview>> {
        self.dungeon_indices().filter_map(|index| Preview::in_dungeon(&self.preview, index).ok())
    }

    /// What to sweep in those.
    pub fn sweep_inputs(&self) -> Vec<SweepInputs> {
        self.dungeon_indices()
            .filter_map(|index| self.preview.dungeons()[index].clone().ok())
            .collect()
    }

    /// Why each of the other dungeons cannot be used.
    pub fn unusable_levels(&self) -> impl Iterator<Item = Problem> {
        self.dungeon_indices().filter_map(|index| self.preview.levels[index].clone().err())
    }

    /// What keeps a part from being judged, as far as that is known without trying.
    pub(super) fn lacks(&self, part: CheckPart) -> Vec<Text> {
        let scene = &self.preview.scene;
        let files = self.preview.unread_files.iter().filter(|(file, _)| file.bears_on(part, scene));
        let mut problems: Vec<_> = self.unusable_levels().collect();
        problems.extend(files.map(|(_, why)| why.clone()).chain(scene.table_bodies().err()));

        let settlement = &scene.settlement;
        for (key, is_on) in
            [("staging", settlement.staging), ("spawn_point", settlement.spawn_point)]
        {
            if !is_on && part != CheckPart::Popups {
                let why = text!("is off, so the game shows neither a close-up nor a photo");
                problems.push(Problem::new(why).in_field(format!("settlement.{key}")));
            }
        }
        problems.iter().map(Problem::to_text).collect()
    }
}
