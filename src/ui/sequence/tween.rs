//! The tween's plot and its check, and the markers that it travels along.

use egui::{Align2, Color32, FontId, Sense, Ui, pos2, vec2};

use crate::analysis::framing::{FlawedStretch, check_tween};
use crate::base::language::{ToText, Translator, tr};
use crate::base::time::Ticks;
use crate::scene::{MAX_MEMBERS, Scene};
use crate::sim::{Phase, Tween};
use crate::ui::App;
use crate::ui::widgets::form::{Form, icon_button, named, note};
use crate::ui::widgets::theme;
use crate::world::Stage;

const AXIS_COLORS: [Color32; 3] = [
    Color32::from_rgb(0xff, 0x6b, 0x6b),
    Color32::from_rgb(0x7b, 0xd0, 0x8f),
    Color32::from_rgb(0x6c, 0xb4, 0xff),
];

/// Returns the start of a flaw that was clicked, in seconds.
pub fn flaw_list(ui: &mut Ui, flaws: &[FlawedStretch]) -> Option<f64> {
    const MOST_LISTED: usize = 12;
    if flaws.is_empty() {
        ui.colored_label(theme::GOOD, tr!(ui, "Fine on every listed screen."));
    }
    let clicked = flaws.iter().take(MOST_LISTED).filter(|flaw| {
        let text = egui::RichText::new(ui.translate(flaw.to_text())).color(theme::CAUTION);
        ui.add(egui::Label::new(text).sense(Sense::click()))
            .on_hover_text(tr!(ui, "Click to go there."))
            .clicked()
    });
    clicked.last().map(|flaw| flaw.secs[0])
}

/// Places the markers up to this one where they stand now, so that it can be moved alone.
pub fn place_markers(scene: &mut Scene, stage: &Stage, last: usize) {
    for index in scene.markers.len()..=last {
        let mut marker = scene.marker(index);
        if let Some(crate::world::StagedMarker { feet: lifted, .. }) = stage.markers.get(index) {
            marker.location.z = (lifted.z - scene.formation.z_offset).round();
        }
        scene.markers.push(marker);
    }
}

impl App {
    pub(super) fn tween_report(&mut self, ui: &mut Ui) {
        let Some(show) = &self.sequence.player.show else { return };
        let (order, start) =
            (show.recording.results.order(), show.recording.start_of(Phase::Tween));
        if order.is_empty() {
            return;
        }
        let tween = Tween::new(show.setup(), &order);
        let scrubbed = plot(ui, &tween, start.map(|start| (show.now - start).secs()));
        note(ui, tr!(ui, "The camera's X, Y and Z over time. The free camera shows its path."));
        let flaws =
            self.sequence.player.tween_flaws.get_or_init(|| check_tween(show.setup(), &order));
        if let Some((secs, start)) = flaw_list(ui, flaws).or(scrubbed).zip(start) {
            self.sequence.timeline.stop_at(start + Ticks::from_secs(secs));
        }
    }

    pub(super) fn marker_rows(&mut self, ui: &mut Ui) {
        let scene = &mut *self.scene;
        note(
            ui,
            tr!(
                ui,
                "One for each member, in results order. Drag them in the free camera, or place them here."
            ),
        );
        for (index, marker) in scene.markers.iter_mut().enumerate() {
            ui.weak(if index == 0 {
                tr!(ui, "Marker 0, the MVP's").into()
            } else {
                tr!(ui, "Marker {index}", index)
            });
            let baseline = marker.clone();
            ui.push_id(index, |ui| _ = Form::new(ui, marker, &baseline).rows(&["location", "yaw"]));
        }
        ui.horizontal(|ui| {
            let next = scene.markers.len();
            if ui
                .add_enabled(
                    next < MAX_MEMBERS,
                    egui::Button::new(tr!(ui, "Place the next marker")),
                )
                .clicked()
            {
                place_markers(scene, self.preview.stage(), next);
            }
            if next > 0 && icon_button(ui, "×", tr!(ui, "Remove the last marker")).clicked() {
                scene.markers.pop();
            }
        });
    }
}

/// A strip for each axis. Returns the time that the pointer is pressed on.
fn plot(ui: &mut Ui, tween: &Tween, playhead: Option<f64>) -> Option<f64> {
    const STRIP: f32 = 38.0;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 3.0 * STRIP), Sense::click_and_drag());
    let (painter, secs, pieces) = (ui.painter_at(rect), tween.secs(), rect.width().max(1.0) as u32);
    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    let path: Vec<_> = (0..=pieces)
        .map(|piece| tween.eye(secs * f64::from(piece) / f64::from(pieces)).pose.location)
        .collect();
    let bounds = crate::world::Bounds::around(path.iter().copied());
    for (axis, color) in AXIS_COLORS.into_iter().enumerate() {
        let (low, high, foot) =
            (bounds.min[axis], bounds.max[axis], rect.top() + STRIP * (axis + 1) as f32 - 3.0);
        let point = |(location, piece): (&glam::DVec3, u16)| {
            pos2(
                rect.left() + f32::from(piece),
                foot - ((location[axis] - low) / (high - low).max(1.0)) as f32 * (STRIP - 16.0),
            )
        };
        painter.line(path.iter().zip(0..).map(point).collect(), (1.5, color));
        let caption = format!("{}  {low:.0} … {high:.0}", ["X", "Y", "Z"][axis]);
        painter.text(
            pos2(rect.left() + 4.0, foot - STRIP + 3.0),
            Align2::LEFT_TOP,
            caption,
            FontId::proportional(10.0),
            color,
        );
    }
    if let Some(now) = playhead {
        painter.vline(
            rect.left() + rect.width() * (now / secs) as f32,
            rect.y_range(),
            (1.5, theme::ACCENT),
        );
    }
    let pointer = named(response, tr!(ui, "Tween plot")).interact_pointer_pos()?;
    Some(f64::from((rect.clamp(pointer).x - rect.left()) / rect.width()) * secs)
}
