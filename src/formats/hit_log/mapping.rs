//! How to read one game's logs: which column holds what, and which rows are hits.

use super::spelling::{decode_cell, plain_name, words_of};
use crate::base::choice::{Choice, choice};
use crate::formats::spreadsheet::DecimalMark;

choice! {
    /// What a log can say about a hit. The numeric ones come first, so that they can index an array
    /// of their own.
    pub enum LogColumn {
        Time = "time", "Time";
        Amount = "amount", "Amount";
        MaxHealth = "max_health", "Max health";
        X = "x", "X";
        Y = "y", "Y";
        Z = "z", "Z";
        Critical = "critical", "Critical";
        Kind = "kind", "Kind";
        Source = "source", "Source";
        Target = "target", "Target";
        TargetId = "target_id", "Target id";
    }
}

impl LogColumn {
    pub const COUNT: usize = Self::ALL.len();
    pub(super) const REQUIRED: [Self; 2] = [Self::Time, Self::Amount];
    pub(super) const AXES: [Self; 3] = [Self::X, Self::Y, Self::Z];
    pub(super) const NUMERIC: [Self; 6] =
        [Self::Time, Self::Amount, Self::MaxHealth, Self::X, Self::Y, Self::Z];

    /// The names besides its key that logs often give it, as [`plain_name`] writes them.
    pub(super) fn usual_names(self) -> &'static [&'static str] {
        match self {
            Self::Time => &[
                "timestamp",
                "timems",
                "timestampms",
                "times",
                "timesec",
                "timeseconds",
                "时间",
                "时间戳",
                "时间毫秒",
                "时间秒",
                "時間",
                "時間戳",
            ],
            Self::Amount => &["damage", "dmg", "伤害", "伤害值", "伤害量", "数值", "傷害", "數值"],
            Self::MaxHealth => &["最大生命", "最大生命值", "生命上限"],
            Self::Critical => &["crit", "iscrit", "iscritical", "暴击", "是否暴击", "暴擊"],
            Self::Kind => &["类型", "類型"],
            Self::Source => {
                &["attacker", "instigator", "攻击者", "发起者", "来源", "攻擊者", "來源"]
            }
            Self::Target => &["victim", "目标", "受击者", "受害者", "目標"],
            Self::TargetId => &["目标id", "目標id"],
            Self::X | Self::Y | Self::Z => &[],
        }
    }

    pub(super) fn is_required(self) -> bool {
        Self::REQUIRED.contains(&self)
    }
}

choice! {
    /// What times that are plain numbers count.
    pub enum TimeUnit {
        Seconds = "s", "Seconds";
        Milliseconds = "ms", "Milliseconds";
    }
}

impl TimeUnit {
    pub(super) fn per_second(self) -> f64 {
        match self {
            Self::Seconds => 1.0,
            Self::Milliseconds => 1e3,
        }
    }

    /// The unit that a column's name ends in, as `t_ms` and `Time (s)` do.
    pub(super) fn named_in(column_name: &str) -> Option<Self> {
        let plain = plain_name(column_name);
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| plain.ends_with(ending));
        if ends_in(&["ms", "msec", "msecs", "millis", "millisecond", "milliseconds", "毫秒"]) {
            return Some(Self::Milliseconds);
        }
        let last_word = words_of(column_name).pop().unwrap_or_default();
        let is_seconds = ["s", "sec", "secs", "seconds"].contains(&&*last_word)
            || (ends_in(&["秒"]) && !ends_in(&["微秒", "纳秒"]));
        is_seconds.then_some(Self::Seconds)
    }
}

choice! {
    /// How a log writes its amounts.
    #[derive(Default)]
    pub enum AmountForm {
        #[default]
        Plain = "plain", "Plain numbers";
        Hex = "hex", "Hexadecimal";
        Signed = "signed", "Minus is damage, plus is healing";
    }
}

/// Lets through the rows that have one of some values in a column.
#[derive(Clone, Debug, PartialEq)]
pub struct RowFilter {
    pub column: String,
    pub values: Vec<String>,
}

impl RowFilter {
    /// The value that stands for any cell that is not empty.
    pub const ANY: &str = "*";

    pub fn of_any_value(column: String) -> Self {
        Self { column, values: vec![Self::ANY.into()] }
    }

    /// [`Self::ANY`] is listed when nothing else is, and never beside another value.
    pub fn set_listed(&mut self, value: &str, is_listed: bool) {
        self.values
            .retain(|it| value != Self::ANY && it != Self::ANY && !it.eq_ignore_ascii_case(value));
        if is_listed {
            self.values.push(value.into());
        } else if self.values.is_empty() {
            self.values.push(Self::ANY.into());
        }
    }

    pub(super) fn keeps(&self, cell: &[u8]) -> bool {
        self.values.iter().any(|value| match value.trim() {
            Self::ANY => !cell.is_empty(),
            value if cell.is_ascii() => value.as_bytes().eq_ignore_ascii_case(cell),
            value => decode_cell(value.as_bytes()).eq_ignore_ascii_case(&decode_cell(cell)),
        })
    }
}

/// The default reads a log by the names of its columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogMapping {
    /// Which sheet of a workbook is read. With `None` it is the first.
    pub sheet: Option<String>,
    /// For each [`LogColumn`], a column's name or its number from 1. With `None` it is found by
    /// its own name or a usual one, and with an empty name it is not read.
    pub columns: [Option<String>; LogColumn::COUNT],
    /// A row is a hit only if every filter keeps it.
    pub filters: Vec<RowFilter>,
    /// A regular expression that splits each line into its named groups.
    pub pattern: Option<String>,
    /// How times are written, as `strptime` reads it.
    pub time_format: Option<String>,
    /// With `None`, the header or the times themselves tell it.
    pub time_unit: Option<TimeUnit>,
    pub amount_form: AmountForm,
    /// It settles numbers such as `4,970`. With `None`, the rest of the file does.
    pub decimal_mark: Option<DecimalMark>,
    pub skips_bad_rows: bool,
}

impl LogMapping {
    pub fn column(&self, column: LogColumn) -> Option<&str> {
        self.columns[column.index()].as_deref().map(str::trim)
    }

    pub fn set_column(&mut self, column: LogColumn, name: Option<String>) {
        self.columns[column.index()] = name;
    }
}
