//! AngelCode's BMFont, as text, XML or binary. Its kerning pairs are not read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage};
use regex::Regex;

use super::{SheetCell, SheetFile, read_pages};
use crate::base::files;
use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;

const MAX_SIZE_MB: u64 = 16;
const MAX_PAGES: usize = 64;
/// A character's numbers, in the order that the binary form has them.
const FIELDS: [&str; 10] =
    ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"];
const ALL_CHANNELS: i32 = 15;

#[derive(Debug, Default)]
pub struct BitmapFont {
    /// By the page's id.
    page_files: Vec<(i32, String)>,
    /// Each with the line that it is on, unless the file is binary.
    characters: Vec<([i32; FIELDS.len()], Option<u64>)>,
}

impl BitmapFont {
    pub fn open(path: &Path) -> Result<Self> {
        Self::parse(&files::read_limited(path, MAX_SIZE_MB, text!("a BMFont"))?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let font = match bytes.strip_prefix(b"BMF") {
            Some(rest) => Self::of_binary(rest).ok_or_else(|| {
                Problem::new(text!(
                    "is cut short, or is an old binary BMFont; export it again as text"
                ))
            })?,
            None => Self::of_text(&files::decode(bytes))?,
        };
        if font.characters.is_empty() || !(1..=MAX_PAGES).contains(&font.page_files.len()) {
            return Err(Problem::new(text!(
                "is not a BMFont with characters on 1 to {limit} pages; export it again as text, XML or binary",
                limit = MAX_PAGES
            )));
        }
        Ok(font)
    }

    /// The text form and the XML have the same tags, with the same `key=value` pairs.
    fn of_text(text: &str) -> Result<Self> {
        static TAG: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r#"(?:<|(?m:^)[ \t]*)(page|char)((?:\s+\w+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*))+)"#,
            )
            .expect("it is a pattern")
        });
        static PAIR: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))"#).expect("it is a pattern")
        });

        let mut font = Self::default();
        let (mut line, mut counted) = (1, 0);
        for tag in TAG.captures_iter(text) {
            let (start, (_, [name, pairs])) = (tag.get_match().start(), tag.extract());
            line +=
                text[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u64;
            let values: HashMap<_, _> =
                PAIR.captures_iter(pairs).map(|pair| pair.extract().1.into()).collect();
            let number = |key: &str| match (values.get(key), key) {
                (None, "page") => Ok(0),
                (None, "chnl") => Ok(ALL_CHANNELS),
                (written, _) => {
                    let written = written.copied().unwrap_or_default();
                    let number = written
                        .parse::<f64>()
                        .ok()
                        .filter(|it| it.abs() < 2e6)
                        .map(|it| it.round() as i32);
                    let advice = || {
                        text!(
                            "\"{written}\" is not a number that can be used; export the font again",
                            written = excerpt(written)
                        )
                    };
                    number.ok_or_else(|| Problem::new(advice()).in_field(key).at_line(line))
                }
            };
            if name == "page" {
                font.page_files.push((
                    number("id")?,
                    values.get("file").copied().unwrap_or_default().replace("&amp;", "&"),
                ));
            } else {
                let numbers: Vec<_> = FIELDS.into_iter().map(number).collect::<Result<_>>()?;
                font.characters.push((numbers.try_into().expect("each field has one"), Some(line)));
            }
        }
        Ok(font)
    }

    /// After the version come blocks, each with its kind and its length.
    fn of_binary(bytes: &[u8]) -> Option<Self> {
        const VERSION: u8 = 3;
        const PAGES: u8 = 3;
        const CHARACTERS: u8 = 4;
        let mut font = Self::default();
        let mut rest = bytes.strip_prefix(&[VERSION])?;
        while let Some((&kind, after)) = rest.split_first() {
            let (length, after) = after.split_first_chunk()?;
            let block;
            (block, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            if kind == PAGES {
                let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
                font.page_files = (0..).zip(names.take(MAX_PAGES + 1).map(files::decode)).collect();
            } else if kind == CHARACTERS {
                let read = |entry: &[u8; 20]| {
                    let short = |index: usize| {
                        i16::from_le_bytes([entry[2 * index + 2], entry[2 * index + 3]]).into()
                    };
                    let numbers = std::array::from_fn(|field| match field {
                        0 => i32::from_le_bytes([entry[0], entry[1], entry[2], entry[3]]),
                        1..=7 => short(field),
                        _ => entry[field + 10].into(),
                    });
                    (numbers, None)
                };
                font.characters = block.as_chunks().0.iter().map(read).collect();
            }
        }
        Some(font)
    }

    pub(super) fn page_paths(&self, own_path: &Path) -> Vec<PathBuf> {
        let beside = |name: &String| {
            // Some tools write the whole path that the picture had on the artist's machine.
            let name = name.replace('\\', "/");
            let as_named = own_path.with_file_name(&name);
            if as_named.exists() {
                as_named
            } else {
                own_path.with_file_name(files::name_of(name.as_ref()))
            }
        };
        self.page_files.iter().map(|(_, name)| beside(name)).collect()
    }

    pub(super) fn with_pages(self, own_path: &Path) -> Result<SheetFile> {
        let mut pages = read_pages(&self.page_paths(own_path))?;
        let mut of_channels = HashMap::new();
        let mut cells = Vec::new();
        for &([id, x, y, width, height, left, top, advance, page, channels], line) in
            &self.characters
        {
            // A font may have a stand-in for all that it lacks, which is no character.
            let Some(character) = u32::try_from(id).ok().and_then(char::from_u32) else { continue };
            let refusal =
                |why: Text| Problem::new(why).in_field(format!("char {id}")).at_line(line);
            let page = self.page_files.iter().position(|(id, _)| *id == page);
            let page = page.ok_or_else(|| {
                refusal(text!("is on a page that the font does not list; export it again"))
            })?;
            let (min, max) =
                (uvec2(x as u32, y as u32), uvec2((x + width) as u32, (y + height) as u32));
            if x.min(y).min(width).min(height) < 0
                || max.cmpgt(UVec2::from(pages[page].dimensions())).any()
            {
                return Err(refusal(text!(
                    "lies outside its picture, which may have been resized; export both again"
                )));
            }
            let page =
                *of_channels.entry((page, channel_of(channels))).or_insert_with(
                    || match as_shapes(&pages[page], channel_of(channels)) {
                        Some(shapes) => {
                            pages.push(shapes);
                            pages.len() - 1
                        }
                        None => page,
                    },
                );
            cells.push(SheetCell {
                text: character.to_string(),
                page,
                min,
                max,
                top,
                spacing: Some([left, advance]),
            });
        }
        Ok(SheetFile { pages, cells: Some(cells) })
    }
}

/// The index in RGBA of the one channel that a character is packed into, if it is.
fn channel_of(bits: i32) -> Option<usize> {
    [4, 2, 1, 8].iter().position(|&only| only == bits)
}

/// White characters, for a page that has them in one channel, or in white on black. Any other is used as it is.
fn as_shapes(page: &RgbaImage, channel: Option<usize>) -> Option<RgbaImage> {
    let channel =
        channel.or_else(|| page.pixels().all(|pixel| pixel[3] == u8::MAX).then_some(1))?;
    Some(RgbaImage::from_fn(page.width(), page.height(), |x, y| {
        Rgba([255, 255, 255, page[(x, y)][channel]])
    }))
}
