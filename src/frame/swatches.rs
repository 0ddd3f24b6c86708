//! Still samples of every popup style, at the size that players see them.

use curtaincall_runtime::popups::PopupData;
use glam::{DVec2, UVec2, Vec2, dvec2, vec2};

use super::hud::HudText;
use super::samples::{DEPTH_CM, SampleBackground, view_ahead};
use super::{Backdrop, Layers, Play, SamplePicture, Scenery, Seat, colors};
use crate::analysis::legibility::LegibilityReport;
use crate::analysis::readability::Background;
use crate::base::language::{Language, Text, Translator, text};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::lettering::LetteringFiles;
use crate::popup::{
    HEIGHT_PER_SCALE, LivePopups, Looks, NamedStyle, Popup, REFERENCE_HEIGHT_PX, hold_still,
};
use crate::project::Preview;
use crate::scene::{DisplaySettings, PopupSettings, SizeMode, SizeSettings};
use crate::world::View;

/// Popups are judged as they would be on this screen.
const REFERENCE_SCREEN_PX: Vec2 = vec2(1920.0, REFERENCE_HEIGHT_PX as f32);
const REFERENCE_ASPECT: f64 = REFERENCE_SCREEN_PX.x as f64 / REFERENCE_HEIGHT_PX;
const LABEL_PX: f32 = 12.0;

#[derive(Clone, Debug, PartialEq)]
pub struct StyleSample {
    pub name: Text,
    pub popup: Popup,
    /// At 1080p, on the player's screen.
    pub height_px: f64,
    /// What its settings alone say, in no real unit.
    pub nominal_height: f64,
}

/// It owns all that the samples are drawn from, so that it can be sent to another thread.
#[derive(Clone, Debug)]
pub struct Swatches {
    /// In the order of [`NamedStyle::all`].
    pub samples: Vec<StyleSample>,
    /// The scene's, changed so that popups stand still and take their size from the sample.
    pub looks: Shared<Looks>,
    bare_looks: Shared<Looks>,
    pub display: DisplaySettings,
    /// What the player has behind the popups, and the view of it on the reference screen.
    scene: SampleBackground,
    view: View,
}

/// Equal swatches make the same pictures.
impl PartialEq for Swatches {
    fn eq(&self, other: &Self) -> bool {
        (&self.samples, &self.looks.settings, self.looks.glyphs())
            == (&other.samples, &other.looks.settings, other.looks.glyphs())
            && (&self.display, &self.scene, self.view) == (&other.display, &other.scene, other.view)
    }
}

impl Swatches {
    /// Over the player's view of `play` at a lively time, and as tall as `report` found them there.
    pub fn new(play: &mut Play, report: &LegibilityReport) -> Self {
        play.go_to(play.playback.lively_time());
        let view = play.view(REFERENCE_ASPECT);
        let layers = Layers { hud: false, ..Layers::PLAYER };
        let frame = play.frame(Seat::Player, view, REFERENCE_SCREEN_PX.as_uvec2(), &layers);
        let scene = match frame.backdrop {
            Some(picture @ Backdrop::Footage { .. }) => SampleBackground::Flat(picture),
            _ => SampleBackground::World(Scenery { lines: Vec::new(), ..frame.world }.into()),
        };
        let mut swatches = Self { scene, view, ..Self::unmeasured(&play.preview) };
        swatches.take_heights(|index, _| report.height_px(index));
        swatches
    }

    /// Until they are measured, the samples are in proportion but have no true size.
    pub fn unmeasured(preview: &Preview) -> Self {
        let of_look = Self::of_look(&preview.scene.popup, &preview.art.lettering);
        Self { display: preview.scene.display.clone(), ..of_look }
    }

    /// The same samples at about the size that they would have where the other's were measured.
    pub fn measured_like(mut self, other: &Self) -> Self {
        self.take_heights(|index, own| {
            other.samples.get(index).map(|it| it.height_px * own.nominal_height / it.nominal_height)
        });
        self.in_scene_of(other)
    }

    /// A style that was not measured keeps its proportion to the first that was.
    fn take_heights(&mut self, height_px: impl Fn(usize, &StyleSample) -> Option<f64>) {
        let scale_of = |(index, sample): (usize, &StyleSample)| {
            Some(height_px(index, sample)? / sample.nominal_height)
        };
        let scale = self.samples.iter().enumerate().find_map(scale_of).unwrap_or(1.0);
        for (index, sample) in self.samples.iter_mut().enumerate() {
            sample.height_px =
                height_px(index, sample).unwrap_or(sample.nominal_height * scale).max(1.0);
        }
    }

    /// The same with no scene at all.
    pub fn of_look(settings: &PopupSettings, files: &LetteringFiles) -> Self {
        let sample = |style: NamedStyle| {
            let height_px = settings.text_scale
                * f64::from(HEIGHT_PER_SCALE)
                * style.settled(settings).style.size;
            StyleSample {
                name: style.name(settings),
                popup: style.sample(settings),
                height_px,
                nominal_height: height_px,
            }
        };
        let still = PopupSettings {
            size: SizeSettings { mode: SizeMode::Screen, ..SizeSettings::default() },
            ..PopupSettings::default().with_look_of(settings)
        };
        Self {
            samples: NamedStyle::all(settings).into_iter().map(sample).collect(),
            looks: Shared::new(Looks::of_samples(&still, files, hold_still)),
            bare_looks: Shared::new(Looks::of_samples(&still, files, |data| {
                hold_still(data);
                keep_to_the_main_line(data);
            })),
            display: DisplaySettings::default(),
            scene: SampleBackground::Flat(Backdrop::Plain(colors::SAMPLE_BACKGROUND)),
            view: view_ahead(DVec2::ONE),
        }
    }

    /// Contrast is measured on the main line's digits and words. An icon has colours of its own.
    pub fn bare(&self) -> Self {
        Self { looks: self.bare_looks.clone(), ..self.clone() }
    }

    /// The same samples over the other's backdrop or world.
    pub fn in_scene_of(&self, other: &Self) -> Self {
        Self { scene: other.scene.clone(), view: other.view, ..self.clone() }
    }

    /// The samples take the rows in turn, and each is repeated along its row as often as it fits.
    pub fn grid(
        &self,
        samples: &[StyleSample],
        size: UVec2,
        most_cells: UVec2,
        background: Background,
    ) -> SamplePicture {
        let widest_px = samples.iter().map(|sample| self.room_px(sample).x).fold(1.0, f32::max);
        let cells = most_cells.with_x(((size.x as f32 / widest_px) as u32).clamp(1, most_cells.x));
        let sample_in = |index: u32| {
            let cell = UVec2::new(index % cells.x, index / cells.x);
            (
                &samples[cell.y as usize % samples.len()],
                (cell.as_vec2() + 0.5) / cells.as_vec2() * size.as_vec2(),
            )
        };
        self.picture((0..cells.element_product()).map(sample_in), 1.0, size, background)
    }

    /// Every sample once, shrunk only if they would not fit. With a language, each is labelled with
    /// its name and its true height.
    pub fn strip(
        &self,
        size: UVec2,
        background: Background,
        language: Option<Language>,
    ) -> SamplePicture {
        const SHRINKING: f32 = 0.93;
        const MOST_TRIES: usize = 200;
        let label = |sample: &StyleSample| {
            let text =
                text!("{name}, {height:.0} px", name = sample.name, height = sample.height_px);
            language.map_or(String::new(), |language| language.translate(text))
        };
        let labels: Vec<_> = self.samples.iter().map(label).collect();
        let cells_at = |scale: f32| -> Vec<Vec2> {
            let cell = |(sample, label): (&StyleSample, &String)| {
                let label_px = label_room_px(label) * scale.sqrt();
                let room_px = self.room_px(sample) * scale;
                vec2(room_px.x.max(label_px.x), room_px.y + label_px.y)
            };
            self.samples.iter().zip(&labels).map(cell).collect()
        };
        let mut scales =
            std::iter::successors(Some(1.0), |scale| Some(scale * SHRINKING)).take(MOST_TRIES);
        let fitted =
            scales.find_map(|scale| Some((scale, flow(&cells_at(scale), size.as_vec2())?)));
        let (scale, feet) = fitted.unwrap_or_default();

        let label_height_px = label_room_px(&labels[0]).y * scale.sqrt();
        let middles = self.samples.iter().zip(&feet).map(|(sample, foot)| {
            (sample, foot - Vec2::Y * (label_height_px + self.room_px(sample).y * scale / 2.0))
        });
        let color =
            if background == Background::Bright { colors::DARK_BACKGROUND } else { colors::LABEL };
        let size_px = (LABEL_PX * scale.sqrt()).round().max(1.0);
        let under = |(text, foot): (String, &Vec2)| HudText {
            text,
            at: foot - Vec2::Y * label_height_px * 0.6,
            align: 0.5,
            size: size_px,
            widest: size.x as f32,
            color,
        };
        let picture = self.picture(middles, scale, size, background);
        SamplePicture {
            labels: labels
                .into_iter()
                .zip(&feet)
                .filter(|_| language.is_some())
                .map(under)
                .collect(),
            ..picture
        }
    }

    /// With its outline, and with whatever its tilt adds.
    fn room_px(&self, sample: &StyleSample) -> Vec2 {
        const MARGIN: Vec2 = vec2(0.9, 0.7);
        // The text is in the middle of its room, so parts that stick out need as much on the other side.
        let whole = self.looks.extent(&sample.popup).whole;
        let size = 2.0 * whole.max.max(-whole.min);
        let tilt = self.looks.look(&sample.popup).appearance.tilt.to_radians().sin().abs() as f32;
        (size + Vec2::Y * size.x * tilt + MARGIN) * sample.height_px as f32
    }

    /// Each sample comes with the pixel of its middle.
    fn picture<'a>(
        &self,
        samples: impl Iterator<Item = (&'a StyleSample, Vec2)>,
        scale: f32,
        size: UVec2,
        background: Background,
    ) -> SamplePicture {
        // It shows the middle of the player's 1080p screen, pixel for pixel.
        let view = View {
            tangents: size.as_dvec2() * self.view.tangents.y / REFERENCE_HEIGHT_PX,
            ..self.view
        };
        let mut live = LivePopups::default();
        for (sample, middle_px) in samples {
            // The renderer scales a popup by the picture's height, which is divided out here.
            let height_px = (sample.height_px * REFERENCE_HEIGHT_PX) as f32 * scale / size.y as f32;
            let ndc = (middle_px.as_dvec2() / size.as_dvec2() - 0.5) * dvec2(2.0, -2.0);
            let location = view.pose.location + view.direction(ndc) * DEPTH_CM;
            live.push(Popup { location, text_scale: height_px / HEIGHT_PER_SCALE, ..sample.popup });
        }
        SamplePicture {
            looks: self.looks.clone(),
            live,
            now: Ticks(0),
            view,
            size,
            labels: Vec::new(),
            background: self.background(background, size),
            display: self.display.clone(),
        }
    }

    fn background(&self, background: Background, size: UVec2) -> SampleBackground {
        let plain = |color| SampleBackground::Flat(Backdrop::Plain(color));
        match (background, &self.scene) {
            (Background::Dark, _) => plain(colors::DARK_BACKGROUND),
            (Background::Bright, _) => plain(colors::BRIGHT_BACKGROUND),
            (
                Background::Scene,
                SampleBackground::Flat(Backdrop::Footage { footage, frame, span }),
            ) => {
                // The backdrop keeps the size that it has on the reference screen.
                let span = span * size.as_vec2() / REFERENCE_SCREEN_PX;
                SampleBackground::Flat(Backdrop::Footage {
                    footage: footage.clone(),
                    frame: *frame,
                    span,
                })
            }
            (Background::Scene, other) => other.clone(),
        }
    }
}

/// A plate stays, as what is behind the digits, but is kept out of the next row of samples.
fn keep_to_the_main_line(data: &mut PopupData) {
    const MOST_PLATE_SIZE: f32 = 1.7;
    data.base.parts.label.clear();
    data.base.parts.plate_size = data.base.parts.plate_size.min(MOST_PLATE_SIZE);
    let rules = data.rules.iter_mut().map(|rule| &mut rule.changes);
    for changes in data.tiers.values_mut().chain(rules) {
        (changes.icon, changes.parts.label) = (None, None);
        changes.parts.plate_size = changes.parts.plate_size.map(|size| size.min(MOST_PLATE_SIZE));
    }
}

fn label_room_px(label: &str) -> Vec2 {
    // A Chinese character takes three bytes and twice a letter's width, so this errs on the wide side.
    let ems = vec2(0.6 * label.len() as f32 + 1.0, 1.6);
    if label.is_empty() { Vec2::ZERO } else { ems * LABEL_PX }
}

/// Lays boxes out like centred lines of words. Returns the middle of each one's foot, if they all fit.
fn flow(cells: &[Vec2], room: Vec2) -> Option<Vec<Vec2>> {
    let mut lines = vec![(Vec::new(), Vec2::ZERO)];
    for &cell in cells {
        if lines.last()?.1.x + cell.x > room.x {
            lines.push(Default::default());
        }
        let (line, size) = lines.last_mut()?;
        line.push(cell);
        *size = vec2(size.x + cell.x, size.y.max(cell.y));
    }
    let spare_height = room.y - lines.iter().map(|(_, size)| size.y).sum::<f32>();
    if spare_height < 0.0 || lines.iter().any(|(_, size)| size.x > room.x) {
        return None;
    }
    let mut feet = Vec::new();
    let mut pen = Vec2::ZERO;
    for (line, size) in &lines {
        let gap = vec2(
            (room.x - size.x) / (line.len() + 1) as f32,
            spare_height / (lines.len() + 1) as f32,
        );
        pen = vec2(0.0, pen.y + gap.y + size.y);
        for cell in line {
            pen.x += gap.x + cell.x;
            feet.push(pen - Vec2::X * cell.x / 2.0);
        }
    }
    Some(feet)
}
