//! Exporting the player's screen or the photo as a picture or a clip, with the pinned look if that shows.

use std::path::PathBuf;

use egui::{Context, DragValue, Grid, Ui};
use glam::UVec2;

use super::export_task::ExportTask;
use crate::base::language::{Translator, text, tr};
use crate::base::time::Ticks;
use crate::export::clip::{ClipDestination, ClipFormat, Filming, Viewpoint};
use crate::frame::Play;
use crate::render::{Gpu, Renderer};
use crate::ui::context::PanelContext;
use crate::ui::dialog::DialogState;
use crate::ui::tool::ComparedSide;
use crate::ui::widgets::{Question, named, theme};
use crate::ui::workspace::Subject;

const FILE_QUESTION: &str = "export a clip";

const CLIP_HEIGHT_PX: u32 = 540;
const PICTURE_HEIGHT_PX: u32 = 1080;

pub struct ClipExport {
    pub is_open: bool,
    /// All that there is to film, and the part that is chosen.
    whole_secs: [f64; 2],
    range_secs: [f64; 2],
    fps: u32,
    height_px: u32,
    /// Left out, it follows from the screen's shape.
    width_px: Option<u32>,
    /// With none, it is one picture of the playhead's moment.
    format: Option<ClipFormat>,
    pub task: ExportTask,
}

impl Default for ClipExport {
    fn default() -> Self {
        Self {
            is_open: false,
            whole_secs: [0.0; 2],
            range_secs: [0.0; 2],
            fps: 25,
            height_px: CLIP_HEIGHT_PX,
            width_px: None,
            format: Some(ClipFormat::Gif),
            task: ExportTask::default(),
        }
    }
}

impl ClipExport {
    /// The format and the size stay as they last were, unless it was a clip and is now a picture, or the other way.
    pub fn open(&mut self, format: Option<ClipFormat>, whole: [Ticks; 2], range: [Ticks; 2]) {
        if format.is_some() != self.format.is_some() {
            self.format = format;
            self.height_px = if format.is_some() { CLIP_HEIGHT_PX } else { PICTURE_HEIGHT_PX };
            self.width_px = None;
        }
        self.whole_secs = whole.map(Ticks::secs);
        self.range_secs = range.map(Ticks::secs);
        self.is_open = true;
    }

    pub fn show(&mut self, ctx: &Context, context: &PanelContext) {
        self.task.poll(ctx, context.outbox);
        if self.is_open {
            let state = DialogState::of_modal(ctx, "clip form", |ui| self.show_form(ui, context));
            self.is_open = state == DialogState::Open;
        }
        if let Some(path) = context.widgets.chosen_file(FILE_QUESTION) {
            self.start(ctx, context, path);
        }
    }

    fn start(&mut self, ctx: &Context, context: &PanelContext, path: PathBuf) {
        let preview = context.preview.clone();
        let is_of_popups = context.subject == Subject::Popups;
        let run = if is_of_popups {
            context.derived.played_fight()
        } else {
            context.run().filter(|_| context.subject.is_run())
        };
        let recording = run.map(|run| run.recording.clone());
        let side = context.viewport.compared_side;
        let pinned = context
            .viewport
            .pinned
            .clone()
            .filter(|_| side != ComparedSide::B && !context.subject.is_run());
        let names = (side == ComparedSide::Both).then(|| ComparedSide::names(ctx));
        let size = self.size_px(context.viewport.screen.aspect());
        let destination = ClipDestination { path, protected: context.project.files_read() };
        let clip = self.format.map(|_| (self.range_secs.map(Ticks::from_secs), self.fps));
        let now = context.playhead.now;
        let (language, photo) = (ctx.language(), context.viewport.photo);
        self.task.start(context.outbox, move |progress| {
            let is_of_play = is_of_popups || recording.is_some();
            let viewpoint = if is_of_play { Viewpoint::Player } else { Viewpoint::Photo };
            let play = recording
                .map_or_else(|| Play::of_stage(&preview), |it| Play::of_run(&preview, it, None));
            let mut filming = Filming::new(play, viewpoint, size);
            filming.language = language;
            (filming.shows_names, filming.shows_ui) = (photo.names, photo.hud);
            if viewpoint == Viewpoint::Photo {
                filming.pose_secs =
                    clip.map_or(photo.acting.photo_secs(), |([from, _], _)| from.secs());
            }
            pinned.inspect(|pinned| filming.compare_with(pinned, names.as_ref()));
            let mut renderer = Renderer::new(Gpu::headless()?);
            let path = &destination.path;
            let Some((range, fps)) = clip else {
                filming.photograph(now, &destination, &mut renderer)?;
                return Ok((text!("The picture is in {path}", path), Vec::new()));
            };
            let clip = filming.film(range, fps, &destination, &mut renderer, progress)?;
            let news = match clip.frame_count {
                1 => text!("1 frame is in {path}", path),
                frames => text!("{frames} frames are in {path}", frames, path),
            };
            Ok((news, Vec::from_iter(clip.warning)))
        });
    }

    /// Unless it is given, the width is even, as video players like it.
    fn size_px(&self, aspect: f64) -> UVec2 {
        let half_width = (f64::from(self.height_px) * aspect / 2.0).round() as u32;
        UVec2::new(self.width_px.unwrap_or(half_width.max(1) * 2), self.height_px)
    }

    /// Returns whether the user is done.
    fn show_form(&mut self, ui: &mut Ui, context: &PanelContext) -> bool {
        let aspect = context.viewport.screen.aspect();
        let title = if self.format.is_some() {
            tr!(ui, "Export a clip")
        } else {
            tr!(ui, "Save a picture")
        };
        ui.strong(title);
        Grid::new("clip").spacing([12.0, 6.0]).show(ui, |ui| self.show_rows(ui, aspect));
        ui.add_space(8.0);
        let buttons = ui.horizontal(|ui| {
            let is_asked = ui.add(theme::main_button(tr!(ui, "Export…"))).clicked();
            if is_asked {
                let (extensions, name): (&[&str], _) = match self.format {
                    None => (&["png"], "picture.png"),
                    Some(ClipFormat::Gif) => (&["gif"], "clip.gif"),
                    Some(ClipFormat::Mp4) => (&["mp4"], "clip.mp4"),
                    Some(ClipFormat::Png) => (&["png"], "clip.png"),
                };
                context.widgets.ask_for_file(Question::save(
                    FILE_QUESTION,
                    title,
                    extensions,
                    name,
                ));
            }
            ui.button(tr!(ui, "Cancel")).clicked() || is_asked
        });
        buttons.inner
    }

    fn show_rows(&mut self, ui: &mut Ui, aspect: f64) {
        const SIDES_PX: std::ops::RangeInclusive<u32> = 16..=16_384;
        if self.format.is_some() {
            ui.label(tr!(ui, "Format"));
            ui.horizontal(|ui| {
                for &format in ClipFormat::ALL {
                    ui.selectable_value(&mut self.format, Some(format), ui.translate(format));
                }
            });
            ui.end_row();
        }

        ui.label(tr!(ui, "Size"));
        ui.horizontal(|ui| {
            let mut width_px = self.size_px(aspect).x;
            let field =
                DragValue::new(&mut width_px).range(SIDES_PX).clamp_existing_to_range(false);
            if named(ui.add(field), tr!(ui, "Clip width")).changed() {
                self.width_px = Some(width_px);
            }
            ui.label("×");
            let field = DragValue::new(&mut self.height_px).range(SIDES_PX).suffix(tr!(ui, " px"));
            named(ui.add(field), tr!(ui, "Clip height"));
            if self.width_px.is_some() && ui.button(tr!(ui, "The screen's shape")).clicked() {
                self.width_px = None;
            }
        });
        ui.end_row();
        if self.format.is_some() {
            self.show_clip_rows(ui);
        }
    }

    fn show_clip_rows(&mut self, ui: &mut Ui) {
        ui.label(tr!(ui, "Time"));
        ui.horizontal(|ui| {
            let [start, end] = self.whole_secs;
            let [from, to] = &mut self.range_secs;
            let field = DragValue::new(from).range(start..=*to).speed(0.05).suffix(tr!(ui, " s"));
            named(ui.add(field), tr!(ui, "Clip from"));
            ui.label("–");
            let field = DragValue::new(to).range(*from..=end).speed(0.05).suffix(tr!(ui, " s"));
            named(ui.add(field), tr!(ui, "Clip to"));
        });
        ui.end_row();

        ui.label(tr!(ui, "Frames a second"));
        named(ui.add(DragValue::new(&mut self.fps).range(1..=120)), tr!(ui, "Clip rate"));
        ui.end_row();
    }
}
