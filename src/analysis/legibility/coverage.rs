//! Which pixels of a picture some boxes cover, at one bit each.

use glam::{IVec2, Vec2};

use crate::popup::ScreenBox;

const WORD_BITS: i32 = u64::BITS as i32;
/// No real screen is wider than this at a height of 1080.
const MAX_WIDTH_PX: i32 = 16_384;

pub struct Coverage {
    /// Column by column of words, so that a box's rows lie side by side in memory.
    words: Vec<u64>,
    size_px: IVec2,
    /// Around all that has been covered.
    touched: ScreenBox,
}

impl Coverage {
    pub fn new(size_px: Vec2) -> Self {
        let size_px = size_px.ceil().as_ivec2().clamp(IVec2::ONE, IVec2::splat(MAX_WIDTH_PX));
        let columns = (size_px.x + WORD_BITS - 1) / WORD_BITS;
        Self { words: vec![0; (columns * size_px.y) as usize], size_px, touched: ScreenBox::NONE }
    }

    pub fn clear(&mut self) {
        self.visit(self.touched, |words, _| words.fill(0));
        self.touched = ScreenBox::NONE;
    }

    pub fn cover(&mut self, area: ScreenBox) {
        self.touched = self.touched.union(area);
        self.visit(area, |words, bits| words.iter_mut().for_each(|word| *word |= bits));
    }

    /// How much of a box is covered, from 0 to 1. What lies off the picture is not.
    pub fn share_of(&mut self, area: ScreenBox) -> f32 {
        if !area.meets(self.touched) {
            return 0.0;
        }
        let mut covered = 0;
        self.visit(area, |words, bits| {
            covered += words.iter().map(|word| (word & bits).count_ones()).sum::<u32>()
        });
        covered as f32 / (area.max.round() - area.min.round()).element_product().max(1.0)
    }

    pub fn share_of_picture(&mut self) -> f32 {
        let touched = self.touched;
        let area = (touched.max.round() - touched.min.round()).element_product();
        if touched == ScreenBox::NONE {
            0.0
        } else {
            self.share_of(touched) * area / self.size_px.element_product() as f32
        }
    }

    /// Visits each column of words that a box reaches into, with the box's bits in them.
    fn visit(&mut self, area: ScreenBox, mut visit: impl FnMut(&mut [u64], u64)) {
        // Adding a half and cutting rounds as well, and is far quicker.
        let [min, max] = [area.min, area.max]
            .map(|corner| (corner + 0.5).as_ivec2().clamp(IVec2::ZERO, self.size_px));
        if !min.cmplt(max).all() {
            return;
        }
        for column in min.x / WORD_BITS..=(max.x - 1) / WORD_BITS {
            let left = column * WORD_BITS;
            let bits = (u64::MAX << (min.x - left).max(0))
                & (u64::MAX >> (left + WORD_BITS - max.x).max(0));
            let top = (column * self.size_px.y) as usize;
            visit(&mut self.words[top + min.y as usize..top + max.y as usize], bits);
        }
    }
}
