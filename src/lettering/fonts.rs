//! Shaping text in a chosen face or the built-in one, with the system's fonts for what it lacks.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use cosmic_text::{
    Attrs, Buffer, Family, FontSystem, LayoutGlyph, Metrics, Shaping, SwashCache, Weight, fontdb,
};

use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::shared::Shared;

const LINE_HEIGHT_EMS: f32 = 1.3;
/// Picks the regional forms of Han characters.
const LOCALE: &str = "zh-CN";
/// A warning names no more characters than this.
const MAX_LISTED_CHARACTERS: usize = 12;
/// Every font draws a character that it lacks with this glyph, which is usually a box.
const MISSING_GLYPH_ID: u16 = 0;

/// One of the faces that [`Fonts`] holds.
#[derive(Clone)]
pub struct FontFace(fontdb::FaceInfo);

impl FontFace {
    /// The characters of shaped text that came from some other face.
    pub fn lacks(&self, text: &Buffer) -> impl Iterator<Item = char> {
        characters_where(text, |glyph| glyph.font_id != self.0.id)
    }
}

/// The built-in font, the system's fonts, and at most one that has been chosen.
pub struct Fonts {
    pub system: FontSystem,
    pub rasters: SwashCache,
    built_in: FontFace,
    chosen: Option<fontdb::ID>,
    chosen_count: u64,
}

/// Looking through the system's fonts takes a while, so it is done once.
static INSTALLED: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut faces = fontdb::Database::new();
    // This is first, so that it wins over an installed copy and numbers look alike everywhere.
    faces.load_font_source(fontdb::Source::Binary(Arc::new(ttf_noto_sans::BOLD)));
    add_installed_fonts(&mut faces);
    faces
});

/// The font that an artist has asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FontChoice {
    pub file: Option<Shared<Vec<u8>>>,
    pub family: Option<String>,
    pub face: Option<String>,
    pub weight: Option<u16>,
}

impl FontChoice {
    /// Those of its file, or else of its family.
    fn faces(&self) -> Vec<fontdb::FaceInfo> {
        let Some(file) = &self.file else {
            let is_of_family = |face: &&fontdb::FaceInfo| {
                face.families.iter().any(|(name, _)| Some(name) == self.family.as_ref())
            };
            return INSTALLED.faces().filter(is_of_family).cloned().collect();
        };
        let mut parsed = fontdb::Database::new();
        parsed.load_font_source(fontdb::Source::Binary(file.to_arc()));
        parsed.faces().cloned().collect()
    }

    /// What `face` can be.
    pub fn face_names(&self) -> Vec<String> {
        let names: indexmap::IndexSet<_> =
            self.faces().into_iter().map(|face| face.post_script_name).collect();
        names.into_iter().collect()
    }

    /// Unless more is asked for, that is a file's first face, and a family's upright one that is nearest to bold.
    fn best_face(&self) -> Option<fontdb::FaceInfo> {
        let faces = self.faces();
        if let Some(asked) = &self.face {
            let has_name = |face: &&fontdb::FaceInfo| {
                face.families
                    .iter()
                    .map(|(name, _)| name)
                    .chain([&face.post_script_name])
                    .any(|name| name.eq_ignore_ascii_case(asked.trim()))
            };
            let by_number = || faces.get(asked.trim().parse::<usize>().ok()?.checked_sub(1)?);
            return faces.iter().find(has_name).or_else(by_number).cloned();
        }
        let family = match (&self.file, self.weight) {
            (Some(_), None) => return faces.into_iter().next(),
            (Some(_), _) => faces.first()?.families.first()?.0.clone(),
            (None, _) => self.family.clone()?,
        };
        let mut offered = fontdb::Database::new();
        faces.into_iter().for_each(|face| _ = offered.push_face_info(face));
        let weight = self.weight.map_or(Weight::BOLD, Weight);
        offered
            .face(offered.query(&fontdb::Query {
                families: &[Family::Name(&family)],
                weight,
                ..Default::default()
            })?)
            .cloned()
    }
}

impl Default for Fonts {
    fn default() -> Self {
        let faces = INSTALLED.clone();
        let built_in = FontFace(faces.faces().next().expect("the built-in font is a font").clone());
        let system = FontSystem::new_with_locale_and_db(LOCALE.into(), faces);
        Self { system, rasters: SwashCache::new(), built_in, chosen: None, chosen_count: 0 }
    }
}

#[cfg(not(windows))]
fn add_installed_fonts(faces: &mut fontdb::Database) {
    faces.load_system_fonts();
}

/// Windows is asked for its list, since an installed font need not lie in its Fonts folder.
#[cfg(windows)]
fn add_installed_fonts(faces: &mut fontdb::Database) {
    let mut installed = fontique::Collection::default();
    let names: Vec<_> = installed.family_names().map(str::to_owned).collect();
    let mut files = BTreeSet::new();
    for family in names.iter().filter_map(|name| installed.family_by_name(name)) {
        for font in family.fonts() {
            if let fontique::SourceKind::Path(file) = font.source().kind() {
                files.insert(file.clone());
            }
        }
    }
    for file in files {
        if let Err(error) = faces.load_font_file(&file) {
            log::warn!("passing over the font {}: {error}", file.display());
        }
    }
}

/// A face as its file holds it, for text that is shaped elsewhere.
pub struct FaceFile {
    pub name: String,
    pub index_in_file: u32,
    font: Arc<cosmic_text::Font>,
}

impl AsRef<[u8]> for FaceFile {
    fn as_ref(&self) -> &[u8] {
        self.font.data()
    }
}

impl Fonts {
    /// The face of regular weight that has the first character of `text`, if any has.
    pub fn face_for(&mut self, text: &str) -> Option<FaceFile> {
        let regular =
            FontFace(fontdb::FaceInfo { weight: Weight::NORMAL, ..self.built_in.0.clone() });
        let shaped = self.shape_in(&regular, text, 16.0);
        let glyph = shaped
            .layout_runs()
            .next()?
            .glyphs
            .first()
            .filter(|glyph| glyph.glyph_id != MISSING_GLYPH_ID)?;
        let font = self.system.get_font(glyph.font_id, glyph.font_weight)?;
        let face = self.system.db().face(glyph.font_id)?;
        Some(FaceFile { name: face.post_script_name.clone(), index_in_file: face.index, font })
    }

    pub fn built_in(&self) -> FontFace {
        self.built_in.clone()
    }

    /// The names of the installed families, sorted.
    pub fn families(&self) -> Vec<String> {
        let families = self.system.db().faces().filter_map(|face| face.families.first());
        let names: BTreeSet<_> = families.map(|(name, _)| name.clone()).collect();
        names.into_iter().collect()
    }

    /// Adds the chosen face, in place of the last.
    pub(super) fn load(&mut self, choice: &FontChoice) -> Option<FontFace> {
        let mut face = choice.best_face()?;
        // A variable font is drawn at the weight that its face is listed with.
        face.weight = choice.weight.map_or(face.weight, Weight);
        // It gets a name of its own, so that an installed font of the same name cannot stand in.
        self.chosen_count += 1;
        let unique_name = format!("chosen {}", self.chosen_count);
        face.families = vec![(unique_name, fontdb::Language::English_UnitedStates)];

        let faces = self.system.db_mut();
        if let Some(earlier) = self.chosen {
            faces.remove_face(earlier);
        }
        face.id = faces.push_face_info(face.clone());
        self.chosen = Some(face.id);
        Some(FontFace(face))
    }

    /// Shapes one line of text in the built-in face.
    pub fn shape(&mut self, text: &str, em_px: f32) -> Buffer {
        self.shape_in(&self.built_in(), text, em_px)
    }

    pub(super) fn shape_in(&mut self, FontFace(face): &FontFace, text: &str, em_px: f32) -> Buffer {
        let family =
            face.families.first().map_or(Family::SansSerif, |(name, _)| Family::Name(name));
        let attributes =
            Attrs::new().family(family).weight(face.weight).style(face.style).stretch(face.stretch);
        let mut buffer =
            Buffer::new(&mut self.system, Metrics::new(em_px, em_px * LINE_HEIGHT_EMS));
        buffer.set_text(text, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);
        buffer
    }
}

/// The width of shaped text, in pixels.
pub fn width_of(text: &Buffer) -> f32 {
    text.layout_runs().map(|run| run.line_w).fold(0.0, f32::max)
}

/// The characters of shaped text that no font has.
pub fn missing_from(text: &Buffer) -> impl Iterator<Item = char> {
    characters_where(text, |glyph| glyph.glyph_id == MISSING_GLYPH_ID)
}

fn characters_where(
    text: &Buffer,
    is_wanted: impl Fn(&LayoutGlyph) -> bool + Copy,
) -> impl Iterator<Item = char> {
    text.layout_runs().flat_map(move |run| {
        run.glyphs
            .iter()
            .filter(move |glyph| is_wanted(glyph))
            .flat_map(move |glyph| run.text[glyph.start..glyph.end].chars())
    })
}

/// The warning that no font has these characters, if there are any.
pub fn no_font_has(characters: impl IntoIterator<Item = char>) -> Option<Problem> {
    let list = describe_characters(characters)?;
    Some(Problem::new(text!(
        "no font has {list}; install one that does, such as Noto Sans CJK",
        list
    )))
}

/// Lists characters with their code points, since they may themselves show as boxes.
pub fn describe_characters(characters: impl IntoIterator<Item = char>) -> Option<String> {
    let distinct: BTreeSet<_> = characters.into_iter().collect();
    if distinct.is_empty() {
        return None;
    }
    let describe = |character: char| format!("{character} (U+{:04X})", u32::from(character));
    let names: Vec<_> = distinct.into_iter().take(MAX_LISTED_CHARACTERS).map(describe).collect();
    Some(names.join(", "))
}
