//! Each variant's own `data`, whole, so that a game only has to choose the folder that it loads.

use curtaincall_runtime::data;
use serde_json::{Map, json};

use super::{Handoff, safe_file_name};
use crate::base::language::ToText;
use crate::base::problem::{Problem, Result};
use crate::project::Preview;

pub fn add_to(handoff: &mut Handoff, preview: &Preview) -> Result<()> {
    let mut folders = Map::new();
    for (variant, (index, title)) in
        preview.variants.iter().filter_map(|it| Some((it, it.variant.as_ref()?)))
    {
        let mut folder = format!("variant_{}", safe_file_name(&title.english()));
        // Two names may differ only in what no file's name can hold.
        while folders
            .values()
            .any(|taken| taken.as_str().map(str::to_lowercase) == Some(folder.to_lowercase()))
        {
            folder += &format!("_{}", index + 1);
        }
        let own = Handoff::of_data(variant)?;
        for (name, contents) in own.files {
            handoff.add(name.replacen('/', &format!("/{folder}/"), 1), contents);
        }
        handoff.faults.extend(
            own.faults.into_iter().map(|fault| Problem::new(fault).in_source(title).to_text()),
        );
        folders.insert(title.english(), folder.into());
    }
    if !folders.is_empty() {
        handoff.add("data/variants.json", data::write(&json!({ "folders": folders })));
    }
    Ok(())
}
