//! Exporting a stretch of the run as a clip.

use std::path::PathBuf;

use egui::{Context, DragValue, Grid, Id, Modal, Ui};
use glam::UVec2;

use crate::base::language::{Translator, text, tr};
use crate::base::time::Ticks;
use crate::export::clip::{ClipDestination, ClipFormat, FilmedClip, Filming, Viewpoint};
use crate::render::{Gpu, Renderer};
use crate::sim::RunAtTime;
use crate::ui::background::Task;
use crate::ui::context::PanelContext;
use crate::ui::widgets::form::named;
use crate::ui::widgets::picker::{self, Question};
use crate::ui::widgets::theme;

const FILE_QUESTION: &str = "export a clip";

pub struct ClipExport {
    is_open: bool,
    range_secs: [f64; 2],
    fps: u32,
    height_px: u32,
    format: ClipFormat,
    /// It ends with the news to tell.
    task: Option<Task<(FilmedClip, PathBuf)>>,
}

impl Default for ClipExport {
    fn default() -> Self {
        Self {
            is_open: false,
            range_secs: [0.0; 2],
            fps: 25,
            height_px: 540,
            format: ClipFormat::Gif,
            task: None,
        }
    }
}

impl ClipExport {
    pub fn open(&mut self, range: [Ticks; 2]) {
        self.range_secs = range.map(Ticks::secs);
        self.is_open = true;
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    pub fn cancel(&mut self) {
        self.task = None;
    }

    pub fn show_progress(&mut self, ui: &mut Ui) {
        self.task.take_if(|task| task.show_progress(ui, tr!(ui, "Filming")));
    }

    pub fn show(&mut self, ctx: &Context, context: &mut PanelContext) {
        if let Some(result) = Task::take_finished(&mut self.task, ctx)
            && let Some((clip, path)) = context.outbox.report(result)
        {
            context.outbox.tell(text!(
                "{frames} frames are in {path}",
                frames = clip.frame_count,
                path
            ));
            clip.warning.into_iter().for_each(|warning| context.outbox.warn(warning));
        }
        let Some(run) = context.run() else { return };
        if self.is_open {
            let aspect = context.viewport.screen.aspect();
            let modal = Modal::new(Id::unique("clip form"))
                .show(ctx, |ui| self.show_form(ui, run.recording.end.secs(), aspect));
            self.is_open &= !modal.should_close();
        }
        if let Some(path) = picker::answer(ctx, Id::unique(FILE_QUESTION)) {
            self.start(ctx, context, run, path);
        }
    }

    fn start(&mut self, ctx: &Context, context: &PanelContext, run: &RunAtTime, path: PathBuf) {
        let preview = context.preview.clone();
        let recording = run.recording.clone();
        let range = self.range_secs.map(Ticks::from_secs);
        let size = self.size_px(context.viewport.screen.aspect());
        let destination = ClipDestination { path, protected: context.project.files_read() };
        let fps = self.fps;
        let language = ctx.language();
        self.task = Some(Task::start(move |progress| {
            let viewpoint = Viewpoint::Run(RunAtTime::new(recording, &preview.scene, None).into());
            let mut filming = Filming { language, ..Filming::new(preview, viewpoint, size) };
            let mut renderer = Renderer::new(Gpu::headless()?);
            Ok((filming.film(range, fps, &destination, &mut renderer, progress)?, destination.path))
        }));
        ctx.request_repaint();
    }

    /// The width is even, as video encoders require.
    fn size_px(&self, aspect: f64) -> UVec2 {
        let half_width = (f64::from(self.height_px) * aspect / 2.0).round() as u32;
        UVec2::new(half_width.max(1) * 2, self.height_px)
    }

    fn show_form(&mut self, ui: &mut Ui, end_secs: f64, aspect: f64) {
        ui.strong(tr!(ui, "Export a clip"));
        Grid::new("clip").spacing([12.0, 6.0]).show(ui, |ui| self.show_rows(ui, end_secs, aspect));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            if ui.add(theme::main_button(tr!(ui, "Export…"))).clicked() {
                let extensions: &[&str] = match self.format {
                    ClipFormat::Gif => &["gif"],
                    ClipFormat::Mp4 => &["mp4"],
                    ClipFormat::Png => &["png"],
                };
                let name = format!("clip.{}", self.format.key());
                let title = tr!(ui, "Export a clip");
                Question::save(Id::unique(FILE_QUESTION), title, extensions, &name).ask(ui.ctx());
                self.is_open = false;
            }
            if ui.button(tr!(ui, "Cancel")).clicked() {
                self.is_open = false;
            }
        });
    }

    fn show_rows(&mut self, ui: &mut Ui, end_secs: f64, aspect: f64) {
        ui.label(tr!(ui, "Time"));
        ui.horizontal(|ui| {
            let [from, to] = &mut self.range_secs;
            let field = DragValue::new(from).range(0.0..=*to).speed(0.05).suffix(tr!(ui, " s"));
            named(ui.add(field), tr!(ui, "Clip from"));
            ui.label("–");
            let field =
                DragValue::new(to).range(*from..=end_secs).speed(0.05).suffix(tr!(ui, " s"));
            named(ui.add(field), tr!(ui, "Clip to"));
        });
        ui.end_row();

        ui.label(tr!(ui, "Frames a second"));
        named(ui.add(DragValue::new(&mut self.fps).range(1..=120)), tr!(ui, "Clip rate"));
        ui.end_row();

        ui.label(tr!(ui, "Height"));
        ui.horizontal(|ui| {
            let field = DragValue::new(&mut self.height_px).range(16..=4320).suffix(tr!(ui, " px"));
            named(ui.add(field), tr!(ui, "Clip height"));
            let size = self.size_px(aspect);
            ui.weak(format!("{} × {}", size.x, size.y));
        });
        ui.end_row();

        ui.label(tr!(ui, "Format"));
        ui.horizontal(|ui| {
            for &format in ClipFormat::ALL {
                ui.selectable_value(&mut self.format, format, ui.translate(format));
            }
        });
        ui.end_row();
    }
}
