//! The row for a setting that holds a member's uid.

use crate::base::language::Translator;
use crate::scene::{Member, SettingType, Value};
use crate::ui::widgets::editors;
use crate::ui::widgets::form::Form;

/// `when_unset` says who is meant while the setting is left out.
pub fn member_row(form: &mut Form, key: &str, members: &[Member], when_unset: &str) {
    form.custom_row(form.setting(key), |ui, label, value| {
        let mut options = vec![(Value::Unset, when_unset.to_owned())];
        for member in members {
            options.push((member.uid.to_value(), ui.translate(member.title())));
        }
        editors::pick_one(ui, label, options, value)
    });
}
