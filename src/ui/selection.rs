//! What is selected, and the party from a sweep that can stand in for the scene's own.

use egui::Ui;

use super::App;
use crate::base::language::tr;
use crate::scene::Member;
use crate::ui::widgets::theme;

/// A place in one of the scene's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Member(usize),
    BodyType(usize),
    EnemyType(usize),
}

/// Only shown, never saved, so that looking at a sweep's case loses nobody's party.
pub struct StagedParty {
    pub members: Vec<Member>,
    pub description: String,
}

impl App {
    pub(super) fn selected_slots(&self) -> impl Iterator<Item = usize> {
        let is_selected = |member: &Member| match self.selection {
            Some(Selection::Member(index)) => {
                self.staged.is_none()
                    && self.scene.members.get(index).is_some_and(|one| one.uid == member.uid)
            }
            Some(Selection::BodyType(index)) => self
                .preview
                .scene
                .body_types
                .get(index)
                .is_some_and(|one| one.id == member.body_type),
            _ => false,
        };
        let slots = self.preview.stage().slots.iter().enumerate();
        slots.filter(move |(_, slot)| is_selected(&slot.member)).map(|(index, _)| index)
    }

    /// The id of the selected body type, or of the selected member's.
    pub(super) fn selected_body_type(&self) -> Option<i64> {
        let scene = &self.preview.scene;
        match self.selection? {
            Selection::Member(index) => scene.body_type(self.scene.members.get(index)?.body_type),
            Selection::BodyType(index) => scene.body_types.get(index),
            Selection::EnemyType(_) => None,
        }
        .map(|body_type| body_type.id)
    }

    /// A staged party's members are not the scene's, so their body type is selected instead.
    pub(super) fn select_slot(&mut self, slot: Option<usize>) {
        let member = slot.map(|slot| &self.preview.stage().slots[slot].member);
        self.selection = member.and_then(|member| match self.staged {
            Some(_) => self
                .preview
                .scene
                .body_types
                .iter()
                .position(|one| one.id == member.body_type)
                .map(Selection::BodyType),
            None => self
                .scene
                .members
                .iter()
                .position(|one| one.uid == member.uid)
                .map(Selection::Member),
        });
    }

    pub(super) fn staged_party_banner(&mut self, ui: &mut Ui) {
        let Some(staged) = &self.staged else { return };
        let text =
            egui::RichText::new(tr!(ui, "From the sweep: {party}", party = staged.description))
                .color(theme::ACCENT);
        let buttons = |ui: &mut Ui| {
            let keep =
                ui.button(tr!(ui, "Keep")).on_hover_text(tr!(ui, "Make this the scene's party"));
            (keep.clicked(), ui.button(tr!(ui, "Back to my party")).clicked())
        };
        let banner = |ui: &mut Ui| {
            egui::Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(text), buttons).1
        };
        let (keep, back) = egui::Panel::top("staged").show(ui, banner).inner;
        if let Some(staged) = self.staged.take_if(|_| keep || back) {
            if keep {
                self.scene.members = staged.members;
            }
            ui.request_repaint();
        }
    }
}
