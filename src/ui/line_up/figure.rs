//! The editor of a character's model: its pose with a preview, its other clips, and its hidden nodes.

use egui::{Align2, ScrollArea, Sense, TextEdit, Ui, vec2};
use glam::{DVec2, DVec3};

use crate::base::language::{text, tr};
use crate::base::rotation::Rotation;
use crate::base::user_text::excerpt;
use crate::frame::{Acting, Layers};
use crate::project::casting::figure_for;
use crate::scene::{
    FigureSettings, FormationSettings, LooseText, Member, Section, SettingType, Value,
};
use crate::ui::context::PanelContext;
use crate::ui::pictures::PictureContent;
use crate::ui::widgets::{WidgetContext, named, note, theme};
use crate::world::{Action, Body, ClipTime, Figure, Ground, Pose, Site, Stage, View};

const PREVIEW_SIZE: egui::Vec2 = vec2(130.0, 180.0);
const NODE_LIST_HEIGHT: f32 = 200.0;

/// What is known of the figure that is being edited.
pub struct FigureView<'a> {
    pub baseline: &'a FigureSettings,
    /// With what a role takes from its body type.
    pub shown: FigureSettings,
    pub body: Body,
    /// Only the poses with this in their names are listed.
    pub pose_filter: &'a mut String,
}

pub fn show(
    ui: &mut Ui,
    context: &mut PanelContext,
    own: &mut FigureSettings,
    mut view: FigureView,
) {
    let widgets = context.widgets;
    let (baseline, body) = (view.baseline, view.body.clone());
    let old_model = own.model.clone();
    widgets.form_against(ui, own, baseline).rows(&["model"]);
    if own.model != old_model {
        // Another model has other clips and other nodes.
        *own = own.model.as_deref().map(|model| figure_for(model, Vec::new())).unwrap_or_default();
        return;
    }
    let Some(figure) = body.figure().filter(|_| view.shown.model.is_some()) else { return };
    note(
        ui,
        text!(
            "As posed, the model is {height:.1} cm tall. The radius spaces the row.",
            height = body.height
        ),
    );
    ui.horizontal_top(|ui| show_poses(ui, context, own, &mut view, figure));

    let pose_secs = figure.secs_of(Action::Photo).unwrap_or(0.0);
    let mut form = widgets.form_against(ui, own, baseline);
    if pose_secs > 0.0 {
        form.row_sliding("pose_time", (0.0, pose_secs), Value::Unset);
    }
    form.rows(&["scale", "model_faces"]).row_or("face", body.face.round().to_value());
    widgets.group(ui, text!("Parts of the model"), false, |ui| {
        show_nodes(ui, widgets, own, &view, figure)
    });
    widgets.group(ui, text!("Other clips"), false, |ui| {
        show_other_clips(ui, widgets, own, &view, figure)
    });
}

/// A list of the clips, beside a picture that plays the one under the pointer.
fn show_poses(
    ui: &mut Ui,
    context: &mut PanelContext,
    own: &mut FigureSettings,
    view: &mut FigureView,
    figure: &Figure,
) {
    let (picture, _) = ui.allocate_exact_size(PREVIEW_SIZE, Sense::hover());
    let mut pose = figure.playing(Action::Photo, 0.0);
    let chosen = pose.clip;
    ui.vertical(|ui| {
        if figure.clips.is_empty() {
            return note(ui, text!("The file has no clips. Add files of clips under Other clips."));
        }
        let field = TextEdit::singleline(view.pose_filter).hint_text(tr!(ui, "Find a pose"));
        named(ui.add(field.desired_width(ui.available_width())), tr!(ui, "Find a pose"));
        let wanted = view.pose_filter.to_lowercase();

        let height = PREVIEW_SIZE.y - theme::ROW_HEIGHT - ui.spacing().item_spacing.y;
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.spacing_mut().item_spacing.y = 0.0;
                // The chosen one comes first, so that it need not be looked for.
                let in_order = chosen
                    .into_iter()
                    .chain((0..figure.clips.len()).filter(|&it| Some(it) != chosen));
                for index in
                    in_order.filter(|&it| figure.clips[it].name.to_lowercase().contains(&wanted))
                {
                    let clip = &figure.clips[index];
                    let row = ui.selectable_label(chosen == Some(index), excerpt(&clip.name));
                    if row.hovered() {
                        pose = ClipTime {
                            clip: Some(index),
                            secs: ui.input(|it| it.time) % clip.secs.max(f64::MIN_POSITIVE),
                        };
                        ui.ctx().request_repaint();
                    }
                    if row.clicked() {
                        own.pose = Some(clip.name.clone());
                        own.pose_time = 0.0;
                    }
                }
            });
    });
    let (stage, camera) = portrait(context, &view.body);
    let layers = Layers { names: false, fight: false, acting: Acting::Clip(pose), ..Layers::PHOTO };
    let painter = ui.painter_at(picture);
    context.pictures.paint(&painter, picture, PictureContent::Staged(stage.into(), camera), layers);
    if pose.clip.is_none() && !figure.clips.is_empty() {
        theme::caption(
            &painter,
            picture.left_bottom(),
            Align2::LEFT_BOTTOM,
            tr!(ui, "No pose yet"),
            theme::CAUTION,
        );
    }
}

/// The body alone on a floor, and a view of it with room for a raised arm.
fn portrait(context: &PanelContext, body: &Body) -> (Stage, View) {
    const HALF_HEIGHT_PER_HEIGHT: f64 = 0.68;
    const VERTICAL_TANGENT: f64 = 0.25;
    let formation = FormationSettings { z_offset: 0.0, ..FormationSettings::default() };
    let site = Site::new(
        DVec3::ZERO,
        0.0,
        &formation,
        Ground::Plane { z: 0.0, slope: DVec2::ZERO },
        Default::default(),
    );
    let stage = Stage::of_party(
        [(Member::default(), body.clone())],
        &formation,
        site,
        context.preview.stage().rig.clone(),
    );
    let rotation = Rotation::new(-6.0, 195.0);
    let distance = body.height * HALF_HEIGHT_PER_HEIGHT / VERTICAL_TANGENT;
    let location = body.centre(stage.slots[0].feet) - rotation.axes().forward * distance;
    let tangents = DVec2::new((PREVIEW_SIZE.x / PREVIEW_SIZE.y).into(), 1.0) * VERTICAL_TANGENT;
    (stage, View { pose: Pose { location, rotation }, tangents })
}

/// A box to tick for each mesh. One that a pattern hides can be shown only by changing the pattern.
fn show_nodes(
    ui: &mut Ui,
    widgets: WidgetContext,
    own: &mut FigureSettings,
    view: &FigureView,
    figure: &Figure,
) {
    let mut nodes: Vec<_> = figure.file.mesh.parts.iter().map(|part| part.node).collect();
    nodes.sort_unstable();
    nodes.dedup();
    ScrollArea::vertical()
        .id_salt("nodes")
        .min_scrolled_height(NODE_LIST_HEIGHT)
        .max_height(NODE_LIST_HEIGHT)
        .show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            for node in nodes {
                let name = LooseText(figure.file.hierarchy.nodes[node].name.clone());
                let is_listed = view.shown.hide.contains(&name);
                let is_by_pattern = figure.is_hidden[node] && !is_listed;
                let mut is_shown = !is_listed && !is_by_pattern;
                if ui
                    .add_enabled(
                        !is_by_pattern,
                        egui::Checkbox::new(&mut is_shown, excerpt(&name.0)),
                    )
                    .changed()
                {
                    own.hide = view.shown.hide.iter().filter(|it| **it != name).cloned().collect();
                    own.hide.extend((!is_shown).then_some(name));
                }
            }
        });
    widgets.form_against(ui, own, view.baseline).rows(&["hide"]);
}

fn show_other_clips(
    ui: &mut Ui,
    widgets: WidgetContext,
    own: &mut FigureSettings,
    view: &FigureView,
    figure: &Figure,
) {
    let mut options = vec![(Value::Unset, tr!(ui, "None").to_owned())];
    options.extend(figure.clips.iter().map(|clip| (clip.name.to_value(), excerpt(&clip.name))));
    let mut form = widgets.form_against(ui, own, view.baseline);
    for key in ["close_up_clip", "run_clip", "attack_clip", "down_clip"] {
        form.list_row(key, options.clone(), view.shown.get(key));
    }
    form.rows(&["clip_files"]);
}
