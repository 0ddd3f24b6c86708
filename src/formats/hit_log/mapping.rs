//! How to read one game's logs: which column holds what, and which rows are hits.

use super::spelling::{decode_cell, plain_name};
use crate::base::choice::{Choice, choice};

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
            Self::Time => &["timestamp", "时间", "时间戳", "時間", "時間戳"],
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
    #[derive(Default)]
    pub enum TimeUnit {
        #[default]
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

    /// Whether a column's name ends in "ms", as `t_ms` and `Time (ms)` do.
    pub(super) fn is_named_milliseconds(column_name: &str) -> bool {
        ["ms", "millis", "毫秒"].iter().any(|ending| plain_name(column_name).ends_with(ending))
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
    /// For each [`LogColumn`], a column's name or its number from 1. With `None` it is found by
    /// its own name or a usual one, and with an empty name it is not read.
    pub columns: [Option<String>; LogColumn::COUNT],
    /// A row is a hit only if every filter keeps it.
    pub filters: Vec<RowFilter>,
    pub time_unit: TimeUnit,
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
