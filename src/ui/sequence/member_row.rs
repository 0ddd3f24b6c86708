//! The row for a setting that holds a member's uid.

use crate::base::language::Text;
use crate::scene::{Member, SettingType};
use crate::ui::widgets::Form;

/// `when_unset` says who is meant while the setting is left out.
pub fn member_row(form: &mut Form, key: &str, members: &[Member], when_unset: Text) {
    let options = members.iter().map(|member| (member.uid.to_value(), member.title()));
    form.optional_list_row(key, when_unset, options);
}
