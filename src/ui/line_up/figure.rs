//! The editor of a character's model: its pose with a preview, its other clips, and its hidden nodes.

use egui::{Align2, Checkbox, ScrollArea, Sense, TextEdit, Ui, vec2};
use glam::{DVec2, DVec3};

use crate::base::language::{text, tr};
use crate::base::rotation::Rotation;
use crate::base::user_text::excerpt;
use crate::frame::{Acting, Layers};
use crate::project::casting::figure_for;
use crate::scene::{
    FigureSettings, FormationSettings, LooseText, Member, Section, Setting, SettingType, Value,
};
use crate::ui::context::PanelContext;
use crate::ui::widgets::{named, note, theme};
use crate::world::{Action, Body, ClipTime, Figure, Ground, Pose, Site, Stage, View};

const PREVIEW_SIZE: egui::Vec2 = vec2(130.0, 180.0);
const NODE_LIST_HEIGHT: f32 = 200.0;

pub struct FigureEditor<'a> {
    pub own: &'a mut FigureSettings,
    pub baseline: &'a FigureSettings,
    /// With what a role takes from its body type.
    pub shown: FigureSettings,
    pub body: &'a Body,
    /// Only the poses with this in their names are listed.
    pub pose_filter: &'a mut String,
}

impl FigureEditor<'_> {
    pub fn show(mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        let Self { baseline, body, .. } = self;
        let old_model = self.own.model.clone();
        widgets.form_against(ui, self.own, baseline).rows(&["model"]);
        if self.own.model != old_model {
            // Another model has other clips and other nodes.
            let fresh = self.own.model.as_deref().map(|model| figure_for(model, Vec::new()));
            *self.own = fresh.unwrap_or_default();
            return;
        }
        widgets.form_against(ui, self.own, baseline).rows(&["flying"]);
        let Some(figure) = body.figure().filter(|_| self.shown.model.is_some()) else { return };
        let posed = text!(
            "As posed, the model is {height:.1} cm tall. The radius spaces the row.",
            height = body.height
        );
        note(ui, posed);
        ui.horizontal_top(|ui| self.show_poses(ui, context, figure));

        let pose_secs = figure.secs_of(Action::Photo).unwrap_or(0.0);
        let mut form = widgets.form_against(ui, self.own, baseline);
        if pose_secs > 0.0 {
            form.row_up_to("pose_time", pose_secs);
        }
        form.rows(&["scale", "model_faces"]).row_or("face", body.face.round());
        widgets.group(ui, text!("Parts of the model"), false, |ui| {
            self.show_nodes(ui, figure);
            widgets.form_against(ui, self.own, baseline).rows(&["hide"]);
        });
        let mut options = vec![(Value::Unset, tr!(ui, "None").to_owned())];
        options.extend(figure.clips.iter().map(|it| (it.name.to_value(), excerpt(&it.name))));
        widgets.group(ui, text!("Other clips"), false, |ui| {
            let mut form = widgets.form_against(ui, self.own, baseline);
            for key in ["close_up_clip", "run_clip", "attack_clip", "down_clip"] {
                form.list_row(key, options.clone(), self.shown.get(key));
            }
            form.rows(&["clip_files"]);
        });
        if !figure.clips.is_empty() {
            options[0].1 = tr!(ui, "The usual pose").into();
            widgets.group(ui, text!("Poses by standing"), false, |ui| {
                let mut form = widgets.form_against(ui, &mut self.own.poses, &baseline.poses);
                for Setting { key, .. } in self.shown.poses.settings() {
                    form.list_row(key, options.clone(), self.shown.poses.get(key));
                }
            });
        }
    }

    /// A list of the clips, beside a picture that plays the one under the pointer.
    fn show_poses(&mut self, ui: &mut Ui, context: &mut PanelContext, figure: &Figure) {
        let (picture, _) = ui.allocate_exact_size(PREVIEW_SIZE, Sense::hover());
        let hovered = ui.vertical(|ui| self.show_pose_list(ui, figure)).inner;
        let pose = hovered.unwrap_or(figure.playing(Action::Photo, 0.0));
        let (stage, view) = portrait(context, self.body);
        let acting = Acting::Clip(pose);
        let layers = Layers { names: false, fight: false, acting, ..Layers::PLAYER };
        context.pictures.paint_still(ui, picture, &stage, view, layers);
        if pose.clip.is_none() && !figure.clips.is_empty() {
            let (painter, text) = (ui.painter_at(picture), tr!(ui, "No pose yet"));
            theme::caption_in(&painter, picture, Align2::LEFT_BOTTOM, text, theme::CAUTION);
        }
    }

    /// Returns how far the clip under the pointer has played.
    fn show_pose_list(&mut self, ui: &mut Ui, figure: &Figure) -> Option<ClipTime> {
        if figure.clips.is_empty() {
            note(ui, text!("The file has no clips. Add files of clips under Other clips."));
            return None;
        }
        let field = TextEdit::singleline(self.pose_filter).hint_text(tr!(ui, "Find a pose"));
        named(ui.add(field.desired_width(ui.available_width())), tr!(ui, "Find a pose"));
        let wanted = self.pose_filter.to_lowercase();
        let chosen = figure.playing(Action::Photo, 0.0).clip;
        let mut clips: Vec<_> = figure.clips.iter().enumerate().collect();
        clips.retain(|(_, clip)| clip.name.to_lowercase().contains(&wanted));
        // The chosen one comes first, so that it need not be looked for.
        clips.sort_by_key(|&(index, _)| Some(index) != chosen);

        let mut hovered = None;
        let height = PREVIEW_SIZE.y - theme::ROW_HEIGHT - ui.spacing().item_spacing.y;
        let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
        area.auto_shrink(false).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, clip) in clips {
                let row = ui.selectable_label(chosen == Some(index), excerpt(&clip.name));
                if row.hovered() {
                    let secs = ui.input(|input| input.time) % clip.secs.max(f64::MIN_POSITIVE);
                    hovered = Some(ClipTime { clip: Some(index), secs });
                    ui.ctx().request_repaint();
                }
                if row.clicked() {
                    self.own.pose = Some(clip.name.clone());
                    self.own.pose_time = 0.0;
                }
            }
        });
        hovered
    }

    /// A box to tick for each mesh. One that a pattern hides can be shown only by changing the pattern.
    fn show_nodes(&mut self, ui: &mut Ui, figure: &Figure) {
        let mut nodes: Vec<_> = figure.file.mesh.parts.iter().map(|part| part.node).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let listed = &self.shown.hide;
        let area = ScrollArea::vertical().id_salt("nodes").max_height(NODE_LIST_HEIGHT);
        area.min_scrolled_height(NODE_LIST_HEIGHT).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            for node in nodes {
                let name = LooseText(figure.file.hierarchy.nodes[node].name.clone());
                let is_listed = listed.contains(&name);
                let is_by_pattern = figure.is_hidden[node] && !is_listed;
                let mut is_shown = !is_listed && !is_by_pattern;
                let switch = Checkbox::new(&mut is_shown, excerpt(&name.0));
                if ui.add_enabled(!is_by_pattern, switch).changed() {
                    self.own.hide = listed.iter().filter(|it| **it != name).cloned().collect();
                    self.own.hide.extend((!is_shown).then_some(name));
                }
            }
        });
    }
}

/// The body alone on a floor, and a view of it with room for a raised arm.
fn portrait(context: &PanelContext, body: &Body) -> (Stage, View) {
    const HALF_HEIGHT_PER_HEIGHT: f64 = 0.68;
    const VERTICAL_TANGENT: f64 = 0.25;
    let formation = FormationSettings { z_offset: 0.0, ..FormationSettings::default() };
    let floor = Ground::Plane { z: 0.0, slope: DVec2::ZERO };
    let site = Site::new(DVec3::ZERO, 0.0, &formation, floor, Default::default());
    let rig = context.preview.stage().rig.clone();
    let stage = Stage::of_party([(Member::default(), body.clone())], None, &formation, site, rig);
    let rotation = Rotation::new(-6.0, 195.0);
    let distance = body.height * HALF_HEIGHT_PER_HEIGHT / VERTICAL_TANGENT;
    let location = body.centre(stage.slots[0].feet) - rotation.axes().forward * distance;
    let tangents = DVec2::new((PREVIEW_SIZE.x / PREVIEW_SIZE.y).into(), 1.0) * VERTICAL_TANGENT;
    (stage, View { pose: Pose { location, rotation }, tangents })
}
