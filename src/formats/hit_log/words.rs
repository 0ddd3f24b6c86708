//! The words that a log may have in place of an amount.

/// The most spellings that one log may have, since each is a glyph of its own.
pub const MAX_WORDS: usize = 24;

const WORDS: [&[&str]; 7] = [
    &["miss", "missed", "未命中", "丢失", "丟失"],
    &["dodge", "dodged", "闪避", "躲闪", "閃避", "躲閃"],
    &["parry", "parried", "招架"],
    &["block", "blocked", "格挡", "格擋"],
    &["immune", "免疫"],
    &["resist", "resisted", "抵抗"],
    &["absorb", "absorbed", "吸收"],
];

pub fn is_word(cell: &str) -> bool {
    WORDS.iter().copied().flatten().any(|word| word.eq_ignore_ascii_case(cell))
}
