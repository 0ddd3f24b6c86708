//! The hits' histogram, with the two thresholds as lines to drag.

use egui::{Align2, Color32, CursorIcon, FontId, Rect, Sense, Ui, pos2, vec2};

use super::editors::short_number;
use super::form::{named, note};
use super::theme;
use crate::analysis::hit_statistics::HitStatistics;
use crate::base::language::{Translator, tr};
use crate::popup::{EntitySettings, Style};
use crate::scene::{PopupOverrides, PopupSettings};

const BINS: usize = 48;

/// Logarithmic, because hits differ by factors.
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    fn around(measures: &[f32]) -> Self {
        let logs = measures
            .iter()
            .filter(|measure| measure.is_normal() && **measure > 0.0)
            .map(|&measure| f64::from(measure).log10());
        let [low, high] = logs
            .map(|log| [log; 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .unwrap_or_default();
        Self { low: low - 0.15, high: high + 0.15 }
    }

    fn share(&self, measure: f64) -> f32 {
        ((measure.max(f64::MIN_POSITIVE).log10() - self.low) / (self.high - self.low))
            .clamp(0.0, 1.0) as f32
    }

    /// To three digits.
    fn measure(&self, share: f32) -> f64 {
        let measure =
            10f64.powf(self.low + (self.high - self.low) * f64::from(share.clamp(0.0, 1.0)));
        format!("{measure:.2e}").parse().unwrap_or(measure).min(1e30)
    }
}

pub fn show(ui: &mut Ui, evidence: &HitStatistics, settings: &mut PopupSettings) {
    if evidence.measures.is_empty() {
        return note(ui, tr!(ui, "There are no ordinary hits to chart."));
    }
    let scale = Scale::around(&evidence.measures);
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), 140.0), Sense::hover());
    let plot = Rect::from_min_max(frame.min + vec2(8.0, 32.0), frame.max - vec2(8.0, 16.0));
    ui.painter().rect_filled(frame, 3.0, ui.visuals().extreme_bg_color);
    bars(ui, plot, &scale, evidence, settings);

    let font = FontId::proportional(11.0);
    for (share, anchor) in [(0.0, Align2::LEFT_TOP), (1.0, Align2::RIGHT_TOP)] {
        ui.painter().text(
            plot.lerp_inside(vec2(share, 1.0)),
            anchor,
            short_number(scale.measure(share)),
            font.clone(),
            theme::FAINT,
        );
    }
    let lines = [
        (tr!(ui, "White threshold"), &mut settings.white_below, 16.0),
        (tr!(ui, "Orange threshold"), &mut settings.orange_above, 2.0),
    ];
    for (name, threshold, top) in lines {
        let x = plot.left() + plot.width() * scale.share(*threshold);
        let grip = Rect::from_x_y_ranges(x - 6.0..=x + 6.0, frame.top() + top..=plot.bottom());
        let response = named(ui.interact(grip, ui.scope_id().with(name), Sense::drag()), name);
        if let Some(pointer) =
            response.interact_pointer_pos().filter(|_| response.drag_delta().x != 0.0)
        {
            *threshold = scale.measure((pointer.x - plot.left()) / plot.width());
        }
        let color = if response.hovered() || response.dragged() {
            theme::ACCENT
        } else {
            Color32::from_rgb(0x6c, 0xc4, 0xff)
        };
        response.on_hover_cursor(CursorIcon::ResizeHorizontal);
        ui.painter().vline(x, grip.y_range(), (2.0, color));
        let (side, anchor) =
            if x < plot.center().x { (4.0, Align2::LEFT_TOP) } else { (-4.0, Align2::RIGHT_TOP) };
        ui.painter().text(
            pos2(x + side, grip.top()),
            anchor,
            short_number(*threshold),
            font.clone(),
            color,
        );
    }
    note(ui, tr!(ui, "Drag the two lines. Critical hits and heals are not charted."));
}

fn bars(ui: &Ui, plot: Rect, scale: &Scale, evidence: &HitStatistics, settings: &PopupSettings) {
    let mut counts = [0.0_f32; BINS];
    for &measure in &evidence.measures {
        counts[((scale.share(measure.into()) * BINS as f32) as usize).min(BINS - 1)] += 1.0;
    }
    let (most, tiers) = (
        counts.into_iter().fold(1.0, f32::max),
        EntitySettings::new(settings, &PopupOverrides::default()),
    );
    for (bin, count) in counts.into_iter().enumerate().filter(|&(_, count)| count > 0.0) {
        let [left, right] = [bin, bin + 1].map(|edge| edge as f32 / BINS as f32);
        let bar = Rect::from_min_max(
            plot.lerp_inside(vec2(left, 0.98 - 0.98 * count / most)),
            plot.lerp_inside(vec2(right, 1.0)),
        );
        let tier = tiers.tier(scale.measure(left.midpoint(right)) as f32);
        ui.painter().rect_filled(
            bar.shrink2(vec2(0.5, 0.0)),
            0.0,
            theme::color32(tier.color(settings)),
        );
    }
}

pub fn shares(ui: &mut Ui, evidence: &HitStatistics, settings: &PopupSettings) {
    ui.horizontal_wrapped(|ui| {
        for style in Style::ALL {
            let text =
                format!("{} {:.0}%", ui.translate(style.name()), evidence.share(style) * 100.0);
            ui.add(
                egui::Label::new(
                    egui::RichText::new(text).color(theme::color32(style.color(settings))),
                )
                .extend(),
            );
        }
    });
    for warning in evidence.warnings() {
        ui.colored_label(theme::CAUTION, ui.translate(warning));
    }
}
