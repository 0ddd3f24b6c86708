//! Digits as artists have them: sheets, BMFonts, folders of pictures and the faces of a font.

use std::path::Path;

use curtaincall::internals::base::color::Color;
use curtaincall::internals::formats::sheet::{BitmapFont, SheetFile};
use curtaincall::internals::scene::{Document, LooseText};
use image::{Rgba, RgbaImage, imageops};
use proptest::prelude::*;

use crate::looks::{drawn, painted_cells, pixels_of};
use crate::support::{Folder, assert_mentions, seeded};

const DIGITS: &str = "0123456789";

/// A block, 20 px tall, whose green tells which digit it stands for.
fn block(digit: u32, width: u32) -> RgbaImage {
    RgbaImage::from_pixel(width, 20, Rgba([255, 20 * digit as u8, 0, 255]))
}

/// Ten blocks of uneven widths, with uneven gaps, in rows of `across`.
pub fn uneven_sheet(across: u32) -> RgbaImage {
    let mut sheet = RgbaImage::new(300, 30 * 10_u32.div_ceil(across));
    let mut x = 0;
    for digit in 0..10 {
        x = if digit % across == 0 { 3 } else { x };
        let width = 6 + digit * 7 % 13;
        imageops::replace(
            &mut sheet,
            &block(digit, width),
            x.into(),
            (digit / across * 30 + 5).into(),
        );
        x += width + 4 + digit % 3 * 3;
    }
    sheet
}

/// Each cell's text, with the digits whose blocks it holds any of.
fn contents(file: &SheetFile, order: &str) -> String {
    let describe = |cell: &curtaincall::internals::formats::sheet::SheetCell| {
        let size = cell.max - cell.min;
        let part =
            imageops::crop_imm(&file.pages[cell.page], cell.min.x, cell.min.y, size.x, size.y)
                .to_image();
        let mut held: Vec<_> =
            part.pixels().filter(|it| it[3] > 0).map(|it| (it[1] / 20).to_string()).collect();
        held.dedup();
        format!("{}={}", cell.text, held.concat())
    };
    file.cells(order).unwrap().iter().map(describe).collect::<Vec<_>>().join(" ")
}

const EACH_ITS_OWN: &str = "0=0 1=1 2=2 3=3 4=4 5=5 6=6 7=7 8=8 9=9";

fn bitmap_font_as_text() -> String {
    let line = |digit| {
        format!(
            "char id={} x={} y=0 width=10 height=20 xoffset=1 yoffset=2 xadvance=12 page=0 chnl=15\r\n",
            48 + digit,
            digit * 10
        )
    };
    format!(
        "info face=\"My digits\" size=20\r\npage id=0 file=\"C:\\art\\page one.png\"\r\n{}",
        (0..10).map(line).collect::<String>()
    )
}

fn bitmap_font_as_binary() -> Vec<u8> {
    let character = |digit: u16| [48 + digit, 0, digit * 10, 0, 10, 20, 1, 2, 12, 15 << 8];
    let characters: Vec<_> = (0..10).flat_map(character).flat_map(u16::to_le_bytes).collect();
    let part =
        |kind: u8, bytes: &[u8]| [&[kind], &(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
    [b"BMF\x03".to_vec(), part(1, &[0; 15]), part(3, b"page one.png\0"), part(4, &characters)]
        .concat()
}

fn folder_with_packed_page() -> Folder {
    let (folder, mut page) = (Folder::new(), RgbaImage::new(100, 24));
    (0..10)
        .for_each(|digit| imageops::replace(&mut page, &block(digit, 10), (digit * 10).into(), 0));
    page.save(folder.path("page one.png")).unwrap();
    folder
}

#[test]
fn a_sheet_is_cut_by_its_gaps_in_a_row_or_a_grid() {
    for across in [10, 5, 4, 1] {
        assert_eq!(
            contents(&SheetFile::of_picture(uneven_sheet(across)), DIGITS),
            EACH_ITS_OWN,
            "{across} across"
        );
    }
}

#[test]
fn a_sheet_with_other_characters_than_its_order_names_is_refused_with_both_counts() {
    let refusal = SheetFile::of_picture(uneven_sheet(5)).cells("0123456789+-,").unwrap_err();
    assert_mentions(refusal.english(), &["has 10 characters", "names 13"]);
}

#[test]
fn a_bitmap_font_reads_the_same_as_text_xml_and_binary() {
    let folder = folder_with_packed_page();
    let quoted = regex::Regex::new(r"=(\d+)")
        .unwrap()
        .replace_all(&bitmap_font_as_text(), "=\"$1\"")
        .into_owned();
    let xml = format!(
        "<?xml version='1.0'?><font>{}</font>",
        quoted.lines().map(|it| format!("<{it}/>")).collect::<String>()
    );
    for bytes in [bitmap_font_as_text().into_bytes(), xml.into_bytes(), bitmap_font_as_binary()] {
        let file = SheetFile::read(&folder.write("digits.fnt", bytes)).unwrap();
        assert_eq!(contents(&file, ""), EACH_ITS_OWN);
        assert!(
            file.cells("").unwrap().iter().all(|it| (it.top, it.spacing) == (2, Some([1, 12])))
        );
    }
}

#[test]
fn a_bitmap_font_that_cannot_be_used_names_the_cause() {
    let folder = folder_with_packed_page();
    for (from, to, words) in [
        ("x=90", "x=95", &["line 12", "char 57", "outside its picture"][..]),
        ("x=10", "x=ten", &["line 4", "\"ten\""]),
        ("page one", "page two", &["page two.png"]),
        ("page id=0", "page id=1", &["page that the font does not list"]),
        ("char ", "", &["not a BMFont"]),
    ] {
        let path = folder.write("digits.fnt", bitmap_font_as_text().replace(from, to));
        assert_mentions(SheetFile::read(&path).unwrap_err(), words);
    }
    assert_mentions(BitmapFont::parse(&bitmap_font_as_binary()[..70]).unwrap_err(), &["cut short"]);
}

#[test]
fn a_damaged_bitmap_font_is_refused_or_has_cells_inside_its_pictures() {
    let folder = folder_with_packed_page();
    proptest!(seeded(200), |(is_binary: bool, place: prop::sample::Index, byte: u8)| {
        let mut bytes = if is_binary { bitmap_font_as_binary() } else { bitmap_font_as_text().into_bytes() };
        *place.get_mut(&mut bytes) = byte;
        if let Ok(file) = SheetFile::read(&folder.write("digits.fnt", bytes)) {
            for cell in file.cells("").unwrap() {
                prop_assert!(cell.min.cmple(cell.max).all() && cell.max.cmple(file.pages[cell.page].dimensions().into()).all());
            }
        }
    });
}

#[test]
fn a_folders_pictures_are_told_by_the_ends_of_their_names() {
    let folder = Folder::new();
    for (digit, name) in
        ["0", "T_Crit_01", "gold-2@2x", "num3", "gold_comma", "gold_Miss"].into_iter().enumerate()
    {
        block(digit as u32, 10).save(folder.path(&format!("{name}.png"))).unwrap();
    }
    folder.write("._0.png", "macOS leaves these");
    assert_eq!(
        contents(&SheetFile::read(&folder.path("")).unwrap(), ""),
        "0=0 1=1 2=2 Miss=5 ,=4 3=3"
    );
    block(0, 10).save(folder.path("red_0.png")).unwrap();
    assert_mentions(SheetFile::read(&folder.path("")).unwrap_err(), &["0.png and red_0.png"]);
}

#[test]
fn coloured_art_is_tinted_only_when_asked_and_white_art_always() {
    let folder = Folder::new();
    let mut sheet = painted_cells(10);
    sheet.save(folder.path("green.png")).unwrap();
    sheet.pixels_mut().for_each(|pixel| pixel.0[..3].fill(255));
    sheet.save(folder.path("white.png")).unwrap();
    let count = |name, tint, color| {
        let picture = drawn("7,,", |scene| {
            scene.popup.colors.white = Color::hex(0xff0000);
            (scene.popup.font.sheet, scene.popup.font.tint) = (Some(folder.path(name)), tint);
        });
        pixels_of(&picture, color)
    };
    assert!(count("green.png", false, 0x00ff00) > 1500);
    assert_eq!(count("green.png", true, 0x00ff00), 0);
    assert!(count("white.png", false, 0xff0000) > 1500);
}

#[test]
fn a_sheet_of_the_first_format_stays_tinted() {
    let is_tinted = |format| {
        let text = format!("format = {format}\npopup.font.sheet = 'digits.png'");
        Document::parse(&text, Some(Path::new("a.toml")), &[]).unwrap().scene.popup.font.tint
    };
    assert_eq!([1, 2].map(is_tinted), [true, false]);
}

/// A TrueType collection: its heading, and then each font with its tables' offsets moved along.
fn collection_of(fonts: [&[u8]; 2]) -> Vec<u8> {
    let starts = [20, 20 + fonts[0].len().next_multiple_of(4)];
    let mut bytes = [*b"ttcf", [0, 1, 0, 0], 2_u32.to_be_bytes()].concat();
    bytes.extend(starts.iter().flat_map(|&start| (start as u32).to_be_bytes()));
    for (font, start) in fonts.into_iter().zip(starts) {
        bytes.resize(start, 0);
        bytes.extend(font);
        for table in 0..usize::from(font[5]) {
            let offset = bytes[start + 20 + 16 * table..].first_chunk_mut().unwrap();
            *offset = (u32::from_be_bytes(*offset) + start as u32).to_be_bytes();
        }
    }
    bytes
}

#[test]
fn any_face_of_a_collection_is_drawn() {
    let folder = Folder::new();
    let file =
        folder.write("both.ttc", collection_of([ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD]));
    let with = |face: Option<&str>| {
        drawn("8,,", |scene| {
            (scene.popup.font.file, scene.popup.font.face) =
                (Some(file.clone()), face.map(|it| LooseText(it.into())));
        })
    };
    let ink = |face| pixels_of(&with(face), 0xffffff);
    assert!(ink(None) * 10 < ink(Some("Bold")) * 8, "{} and {}", ink(None), ink(Some("Bold")));
}
