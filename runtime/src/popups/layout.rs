//! The room that a popup's parts take. `letters.wgsl` lays them out in the same way.
//!
//! Lengths are in digit heights from the middle of the main line, with y up.

use glam::{Vec2, vec2};

use super::number::MINUS;
use super::{GlyphAnimation, GlyphId, Looks, PlatePlace, Popup, ScreenBox, SlotRole};

/// However tight the letter spacing is, this share of each glyph's room stays its own.
const LEAST_OF_ADVANCE: f32 = 0.5;

// Past any of these, moving glyphs no longer read as one number.
const MOST_TURN_RADIANS: f32 = 0.9;
const MOST_WIDTH_PER_HEIGHT: f32 = 2.5;
const MOST_STEP_UP: f32 = 0.8;
const MOST_GAP: f32 = 1.0;

/// It holds for as long as a popup says the same, so it is worth keeping from one moment to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// Of the main line.
    pub width: f32,
    /// Around that line, and the plate and the label too.
    pub whole: ScreenBox,
    /// The share of the main line that its own label lies over.
    pub under_label: f32,
    glyph_count: u8,
}

/// The main line's glyphs at one moment.
#[derive(Clone, Copy)]
pub(super) struct PosedLine {
    pub bounds: ScreenBox,
    pub least_height: f32,
    /// The most by which their motion takes one over the next, in digit heights.
    pub overlap: f32,
    pub is_in_order: bool,
}

/// A line of glyphs while it is measured.
#[derive(Clone, Copy, Default)]
struct Line {
    pen: f32,
    width: f32,
    height: f32,
    glyph_count: u8,
}

impl Line {
    fn add(&mut self, advance: f32, tracking: f32, size: f32) {
        self.width = self.pen + advance * size;
        self.pen += (advance + tracking).max(advance * LEAST_OF_ADVANCE) * size;
        self.height = self.height.max(size);
        self.glyph_count = self.glyph_count.saturating_add(1);
    }
}

impl Looks {
    /// `advances` has each glyph's.
    pub fn extent_by(&self, popup: &Popup, advances: &[f32]) -> Extent {
        let look = self.look(popup);
        let (parts, tracking) = (&look.appearance.parts, look.animation.tracking);
        let [mut main, mut label] = [Line::default(); 2];
        let mut plate_aspect = None;
        for slot in self.phrases.get(self.phrase(popup)) {
            let mut add = |code: u8, size: f32| {
                let advance = advances[usize::from(slot.glyph + GlyphId::from(code))];
                if slot.is_label() {
                    label.add(advance, tracking, parts.label_size)
                } else {
                    main.add(advance, tracking, size)
                }
            };
            match slot.role() {
                SlotRole::Plate => plate_aspect = Some(advances[usize::from(slot.glyph)]),
                SlotRole::Icon => add(0, parts.icon_size),
                SlotRole::Word => add(0, parts.word_size),
                SlotRole::Hits => {
                    itoa::Buffer::new()
                        .format(popup.hit_count())
                        .bytes()
                        .for_each(|digit| add(digit - b'0', parts.word_size));
                }
                SlotRole::Amount => {
                    let mut first_digit = 0;
                    self.for_each_code(popup, |place, code| {
                        first_digit += usize::from(code == MINUS);
                        add(code, if place == first_digit { parts.first_digit } else { 1.0 });
                    });
                }
            }
        }

        let width = main.width;
        let mut whole = ScreenBox {
            min: vec2(-width / 2.0, -0.5),
            max: vec2(width / 2.0, main.height.max(1.0) - 0.5),
        };
        let mut under_label = 0.0;
        if label.glyph_count > 0 {
            let label =
                ScreenBox::around(parts.label_offset.into(), vec2(label.width, label.height) / 2.0);
            let shared = (whole.max.min(label.max) - whole.min.max(label.min)).max(Vec2::ZERO);
            under_label = shared.element_product() / whole.size().element_product().max(1e-6);
            whole = whole.union(label);
        }
        if let Some(aspect) = plate_aspect.filter(|&aspect| aspect > 0.0) {
            let (middle_x, plate_width) = match parts.plate_place {
                PlatePlace::Middle => (0.0, aspect * parts.plate_size),
                PlatePlace::Start => (-width / 2.0, aspect * parts.plate_size),
                PlatePlace::Across => (0.0, width + parts.plate_size - 1.0),
            };
            let middle = Vec2::from(parts.plate_offset) + Vec2::X * middle_x;
            whole =
                whole.union(ScreenBox::around(middle, vec2(plate_width, parts.plate_size) / 2.0));
        }
        Extent { width, whole, under_label, glyph_count: main.glyph_count }
    }
}

impl Extent {
    /// It takes the glyphs to be equally wide.
    #[inline]
    pub(super) fn posed(&self, animation: Option<&GlyphAnimation>, life: f32) -> PosedLine {
        let still = ScreenBox::around(Vec2::ZERO, vec2(self.width, 1.0) / 2.0);
        let Some(animation) = animation.filter(|_| self.glyph_count > 0) else {
            return PosedLine { bounds: still, least_height: 1.0, overlap: 0.0, is_in_order: true };
        };
        let cell = vec2(self.width / f32::from(self.glyph_count), 1.0);
        let mut line = PosedLine {
            bounds: ScreenBox::NONE,
            least_height: f32::MAX,
            overlap: 0.0,
            is_in_order: true,
        };
        let mut previous: Option<(ScreenBox, f32)> = None;
        for place in 0..self.glyph_count {
            let pose = animation.pose(place, self.glyph_count, life);
            let middle = vec2(still.min.x + (f32::from(place) + 0.5) * cell.x, 0.0) + pose.offset;
            let own = ScreenBox::around(middle, cell * pose.stretch / 2.0);
            // This is how far its turn takes the middle of its upper half to one side.
            let lean = pose.turn.sin() * pose.stretch.y / 4.0;
            if let Some((earlier, earlier_lean)) = previous.replace((own, lean)) {
                let step = middle - earlier.centre();
                let touching = own.size().x.midpoint(earlier.size().x);
                line.overlap = line.overlap.max(touching + (lean - earlier_lean).abs() - step.x);
                line.is_in_order &= (touching * LEAST_OF_ADVANCE..=touching + MOST_GAP)
                    .contains(&step.x)
                    && step.y.abs() <= MOST_STEP_UP;
            }
            line.is_in_order &= pose.turn.cos() >= MOST_TURN_RADIANS.cos()
                && pose.stretch.max_element() <= MOST_WIDTH_PER_HEIGHT * pose.stretch.min_element();
            line.least_height = line.least_height.min(pose.stretch.y);
            line.bounds = line.bounds.union(own);
        }
        line
    }
}
