//! Whose each hit is, where the game has worked that out itself.

use curtaincall_runtime::popups::Side;

use super::other_columns::OtherColumn;
use super::spelling::plain_name;

#[derive(Debug)]
pub struct LoggedSides {
    pub column: OtherColumn,
    /// What each of the column's values means.
    pub meanings: Vec<Option<Side>>,
}

impl LoggedSides {
    /// A column named `side` stays among the others if it holds something else, such as a faction.
    pub fn take_from(columns: &mut Vec<OtherColumn>) -> Option<Self> {
        let index = columns.iter().position(|column| plain_name(&column.name) == "side")?;
        let meaning = |value: &String| match &*value.to_lowercase() {
            "own" => Some(Side::Own),
            "teammate" => Some(Side::Teammate),
            "incoming" => Some(Side::Incoming),
            _ => None,
        };
        let meanings: Vec<_> = columns[index].values.iter().map(meaning).collect();
        meanings
            .iter()
            .any(Option::is_some)
            .then(|| Self { column: columns.remove(index), meanings })
    }
}
