//! Shows how a sheet of digits is cut, before the scene takes it.

use std::path::{Path, PathBuf};

use egui::{
    Button, Color32, ColorImage, Context, Image, ScrollArea, TextureHandle, TextureOptions, Ui,
    Vec2,
};
use image::imageops;

use crate::base::files;
use crate::base::language::{Text, text, tr};
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::user_text::excerpt;
use crate::formats::sheet::SheetFile;
use crate::lettering::PaintedSheet;
use crate::scene::{LetteringSettings, Section};
use crate::ui::context::PanelContext;
use crate::ui::dialog::{Dialog, DialogState};
use crate::ui::widgets::{caution, note, theme};

const WIDTH: f32 = 620.0;
const TILE: Vec2 = Vec2::new(54.0, 60.0);
const TILES_ACROSS: usize = 10;
/// A whole font would be no use to look through.
const MOST_SHOWN: usize = 100;
const TILE_GROUND: Color32 = Color32::from_rgb(74, 82, 98);

pub struct SheetImport {
    /// The key of the font that is to take it.
    table: String,
    path: PathBuf,
    file: SheetFile,
    font: LetteringSettings,
    /// By the order of the characters.
    cut: Memo<String, Result<ShownCut, Text>>,
}

struct ShownCut {
    tiles: Vec<(String, TextureHandle)>,
    has_colors: bool,
    lacking_digits: String,
}

impl SheetImport {
    /// `font` is what that table comes to now.
    pub fn new(table: &str, path: &Path, font: &LetteringSettings) -> Result<Self> {
        let file = SheetFile::read(path).map_err(|problem| problem.in_file(path))?;
        Ok(Self {
            table: table.into(),
            path: path.into(),
            file,
            font: font.clone(),
            cut: Memo::default(),
        })
    }

    /// Returns whether the user is done.
    fn show_contents(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        ui.set_width(WIDTH);
        ui.strong(tr!(ui, "Is {file} cut right?", file = files::name_of(&self.path)));
        context
            .widgets
            .unmarked_form(ui, &mut self.font)
            .rows_if(!self.file.names_its_characters(), &["sheet_characters"]);
        ui.add_space(6.0);
        let cut = &*self
            .cut
            .get(&self.font.sheet_characters, |order| ShownCut::new(ui.ctx(), &self.file, order));
        match cut {
            Ok(cut) => {
                cut.show(ui);
                context
                    .widgets
                    .unmarked_form(ui, &mut self.font)
                    .rows_if(cut.has_colors, &["tint"]);
                let is_kept = cut.has_colors && !self.font.tint;
                note(
                    ui,
                    if is_kept {
                        text!("It keeps its own colours.")
                    } else {
                        text!("Each style's fill tints it.")
                    },
                );
            }
            Err(why) => _ = ui.colored_label(theme::BAD, tr!(ui, "It {why}.", why)),
        }
        let can_be_taken = cut.is_ok();
        ui.add_space(6.0);
        let buttons = ui.horizontal(|ui| {
            let is_taken = ui
                .add_enabled(can_be_taken, theme::main_button(tr!(ui, "Use this sheet")))
                .clicked();
            if is_taken {
                self.font.sheet = Some(self.path.clone());
                for key in ["sheet", "sheet_characters", "tint"] {
                    context.outbox.report(
                        context.scene.set_at(&format!("{}.{key}", self.table), &self.font.get(key)),
                    );
                }
            }
            ui.add(Button::new(tr!(ui, "Cancel"))).clicked() || is_taken
        });
        buttons.inner
    }
}

impl Dialog for SheetImport {
    fn show(&mut self, ctx: &Context, context: &mut PanelContext) -> DialogState {
        DialogState::of_modal(ctx, "sheet", |ui| self.show_contents(ui, context))
    }
}

impl ShownCut {
    fn new(ctx: &Context, file: &SheetFile, order: &str) -> Result<Self, Text> {
        const MOST_PX: f32 = 128.0;
        let sheet = PaintedSheet::new(file, order)?;
        let mut cells: Vec<_> = sheet.cells.iter().collect();
        if file.names_its_characters() {
            cells.sort_by_key(|cell| {
                (!cell.text.starts_with(|it: char| it.is_ascii_digit()), &cell.text)
            });
        }
        let painted: Vec<_> = cells
            .into_iter()
            .filter_map(|cell| Some((&cell.text, sheet.painted(cell)?.picture)))
            .take(MOST_SHOWN)
            .collect();
        let tallest = painted.iter().map(|(_, picture)| picture.height()).max().unwrap_or(1);
        let tile = |(text, picture): &(&String, image::RgbaImage)| {
            let scale = (MOST_PX / tallest as f32).min(MOST_PX / picture.width() as f32);
            let [width, height] = [picture.width(), picture.height()]
                .map(|side| ((side as f32 * scale) as u32).max(1));
            let small = imageops::resize(picture, width, height, imageops::FilterType::Triangle);
            let pixels =
                ColorImage::from_rgba_unmultiplied([width as usize, height as usize], &small);
            (excerpt(text), ctx.load_texture("cut", pixels, TextureOptions::LINEAR))
        };
        Ok(Self {
            tiles: painted.iter().map(tile).collect(),
            has_colors: sheet.has_colors,
            lacking_digits: sheet.lacking_digits().collect(),
        })
    }

    fn show(&self, ui: &mut Ui) {
        /// From a tile's picture to the points that it is shown in.
        const SCALE: f32 = 0.39;
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for row in self.tiles.chunks(TILES_ACROSS) {
                ui.horizontal_top(|ui| {
                    for (text, texture) in row {
                        ui.allocate_ui_with_layout(
                            TILE,
                            egui::Layout::top_down(egui::Align::Center),
                            |ui| {
                                let (rect, _) = ui.allocate_exact_size(TILE, egui::Sense::hover());
                                ui.painter().rect_filled(rect, 3.0, TILE_GROUND);
                                Image::new(texture).paint_at(
                                    ui,
                                    egui::Rect::from_center_size(
                                        rect.center(),
                                        texture.resolution_vec2() * SCALE,
                                    ),
                                );
                                ui.add(egui::Label::new(text).truncate());
                            },
                        );
                    }
                });
            }
        });
        if !self.lacking_digits.is_empty() {
            caution(ui, text!("The font stands in for {digits}.", digits = self.lacking_digits));
        }
    }
}

/// Opens the dialog, or says why the file cannot be read.
pub fn offer(context: &PanelContext, table: &str, path: &Path, font: &LetteringSettings) {
    if let Some(import) = context.outbox.report(SheetImport::new(table, path, font)) {
        context.outbox.send(crate::ui::command::PanelCommand::OpenDialog(Box::new(import)));
    }
}
