//! Exporting a stretch of the run as a clip.

use std::path::PathBuf;

use egui::{Context, DragValue, Id, Ui};
use glam::UVec2;

use super::App;
use super::task::Task;
use crate::base::language::{Translator, text, tr};
use crate::base::time::Ticks;
use crate::export::clip::{ClipFormat, Filming, Viewpoint};
use crate::render::{Gpu, Renderer};
use crate::sim::RunAtTime;
use crate::ui::widgets::form::named;
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::theme;

pub struct Clips {
    is_open: bool,
    secs: [f64; 2],
    fps: u32,
    height: u32,
    format: ClipFormat,
    job: Option<Task<(u64, PathBuf)>>,
}

impl Default for Clips {
    fn default() -> Self {
        Self {
            is_open: false,
            secs: [0.0; 2],
            fps: 25,
            height: 540,
            format: ClipFormat::Gif,
            job: None,
        }
    }
}

impl Clips {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_filming(&self) -> bool {
        self.job.is_some()
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        self.job.take_if(|job| job.show(ui, tr!(ui, "Filming")));
    }

    fn size(&self, aspect: f64) -> UVec2 {
        UVec2::new(((f64::from(self.height) * aspect / 2.0).round() as u32 * 2).max(2), self.height)
    }

    fn form(&mut self, ui: &mut Ui, end: f64, aspect: f64) {
        ui.strong(tr!(ui, "Export a clip"));
        egui::Grid::new("clip").spacing([12.0, 6.0]).show(ui, |ui| {
            let [from, to] = &mut self.secs;
            ui.label(tr!(ui, "Time"));
            ui.horizontal(|ui| {
                named(
                    ui.add(DragValue::new(from).range(0.0..=*to).speed(0.05).suffix(tr!(ui, " s"))),
                    tr!(ui, "Clip from"),
                );
                ui.label("–");
                named(
                    ui.add(DragValue::new(to).range(*from..=end).speed(0.05).suffix(tr!(ui, " s"))),
                    tr!(ui, "Clip to"),
                );
            });
            ui.end_row();
            ui.label(tr!(ui, "Frames a second"));
            named(ui.add(DragValue::new(&mut self.fps).range(1..=120)), tr!(ui, "Clip rate"));
            ui.end_row();
            ui.label(tr!(ui, "Height"));
            ui.horizontal(|ui| {
                named(
                    ui.add(
                        DragValue::new(&mut self.height).range(16..=4320).suffix(tr!(ui, " px")),
                    ),
                    tr!(ui, "Clip height"),
                );
                let size = self.size(aspect);
                ui.weak(format!("{} × {}", size.x, size.y));
            });
            ui.end_row();
            ui.label(tr!(ui, "Format"));
            ui.horizontal(|ui| {
                ClipFormat::ALL
                    .iter()
                    .for_each(|&it| _ = ui.selectable_value(&mut self.format, it, ui.translate(it)))
            });
            ui.end_row();
        });
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.add(theme::main_button(tr!(ui, "Export…"))).clicked() {
                let extensions: &[&str] = [&["gif"], &["mp4"], &["png"]][self.format as usize];
                Question::save(
                    Id::unique("clip"),
                    tr!(ui, "Export a clip"),
                    extensions,
                    &format!("clip.{}", self.format.key()),
                )
                .ask(ui.ctx());
                self.is_open = false;
            }
            self.is_open &= !ui.button(tr!(ui, "Cancel")).clicked();
        });
    }
}

impl App {
    pub(super) fn can_film(&self) -> bool {
        self.shows_the_run() && self.clips.job.is_none() && self.sequence.player.is_ready()
    }

    pub(super) fn ask_for_a_clip(&mut self) {
        if let Some(show) = &self.sequence.player.show {
            let range = self.sequence.timeline.range.unwrap_or([Ticks(0), show.recording.end]);
            (self.clips.secs, self.clips.is_open) = (range.map(Ticks::secs), true);
        }
    }

    pub(super) fn poll_clips(&mut self, ctx: &Context) {
        if let Some((frames, path)) = Task::finish(&mut self.clips.job, ctx, &mut self.notices) {
            self.notices.tell(text!("{frames} frames are in {path}", frames, path = path));
        }
        let (aspect, clips) = (self.photo_screens().1.aspect(), &mut self.clips);
        let Some(recording) = self.sequence.player.recording() else {
            return;
        };
        if clips.is_open {
            let modal = egui::Modal::new(Id::unique("clip form"))
                .show(ctx, |ui| clips.form(ui, recording.end.secs(), aspect));
            clips.is_open &= !modal.should_close();
        }
        if let Some(path) = picker::answer(ctx, Id::unique("clip")) {
            let preview = self.preview.clone();
            let (range, fps, size) =
                (clips.secs.map(Ticks::from_secs), clips.fps, clips.size(aspect));
            let language = ctx.language();
            clips.job = Some(Task::start(move |progress| {
                let viewpoint =
                    Viewpoint::Run(RunAtTime::new(recording, &preview.scene, None).into());
                let mut take = Filming { language, ..Filming::new(preview, viewpoint, size) };
                let frames =
                    take.film(range, fps, &path, &mut Renderer::new(Gpu::headless()?), progress)?;
                Ok((frames, path))
            }));
            ctx.request_repaint();
        }
    }
}
