//! What is selected. Panels read it, and change it by commands.

use crate::project::Project;
use crate::scene::{Member, Scene};

#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub entry: Option<ListEntry>,
    /// An index into the scene's cues.
    pub cue: Option<usize>,
    pub role_id: Option<i64>,
}

/// An index into one of the scene's lists. An undo can leave it past the list's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ListEntry {
    Member(usize),
    BodyType(usize),
    CastRole(usize),
    EnemyType(usize),
}

impl Selection {
    /// The selected cue's index, if the scene still has it.
    pub fn cue_in(self, scene: &Scene) -> Option<usize> {
        self.cue.filter(|&index| index < scene.cues.len())
    }

    /// The stage's slots that hold the selected member, or members of the selected body type.
    pub fn slots(self, project: &Project) -> impl Iterator<Item = usize> {
        let is_selected = move |staged: &Member| match self.entry {
            Some(ListEntry::Member(index)) if project.trial_party().is_none() => {
                project.scene().members.get(index).is_some_and(|member| member.uid == staged.uid)
            }
            Some(ListEntry::BodyType(_)) => self.body_type_id(project) == Some(staged.body_type),
            Some(ListEntry::CastRole(index)) => {
                project.scene().cast.get(index).is_some_and(|role| role.role_id == staged.role_id)
            }
            _ => false,
        };
        let slots = project.preview().stage().slots.iter().enumerate();
        slots.filter(move |(_, slot)| is_selected(&slot.member)).map(|(index, _)| index)
    }

    /// The place in the cast of the selected role, or of the selected member's.
    pub fn cast_index(self, scene: &Scene) -> Option<usize> {
        match self.entry? {
            ListEntry::CastRole(index) => (index < scene.cast.len()).then_some(index),
            ListEntry::Member(index) => {
                let role_id = scene.members.get(index)?.role_id;
                scene.cast.iter().position(|role| role.role_id == role_id)
            }
            ListEntry::BodyType(_) | ListEntry::EnemyType(_) => None,
        }
    }

    /// The id of the selected body type, or of the selected member's.
    pub fn body_type_id(self, project: &Project) -> Option<i64> {
        let loaded = &project.preview().scene;
        let body_type = match self.entry? {
            ListEntry::Member(index) => {
                loaded.body_type(project.scene().members.get(index)?.body_type)
            }
            ListEntry::BodyType(index) => loaded.body_types.get(index),
            ListEntry::CastRole(_) | ListEntry::EnemyType(_) => None,
        };
        Some(body_type?.id)
    }
}

impl ListEntry {
    /// Whoever stands in a slot. A trial party's members are not the scene's, so it is their role or their body type.
    pub fn of_slot(project: &Project, slot: usize) -> Option<Self> {
        let preview = project.preview();
        let staged = &preview.stage().slots[slot].member;
        let in_cast = preview.scene.cast.iter().position(|role| role.role_id == staged.role_id);
        if project.trial_party().is_some() {
            let body_type =
                preview.scene.body_types.iter().position(|it| it.id == staged.body_type);
            in_cast.map(Self::CastRole).or(body_type.map(Self::BodyType))
        } else {
            let mut members = project.scene().members.iter();
            members.position(|member| member.uid == staged.uid).map(Self::Member)
        }
    }
}
