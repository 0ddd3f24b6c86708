//! Every value that the game needs, as JSON and as an ini file. Both follow from the settings' declarations.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Map;

use super::{Handoff, safe_file_name};
use crate::base::files;
use crate::base::language::text;
use crate::base::problem::Result;
use crate::formats::sheet::SheetFile;
use crate::formats::unreal::quote;
use crate::scene::{InGame, LinkKind, ListedValue, Scene, Screen, SettingType, Value, ValueKind};

/// The tables of settings that are constants of the photo and the run.
const INI_TABLES: [&str; 5] = ["formation", "camera", "settlement", "match", "life"];
const INI_HEADING: &str = "\
; Rename the first section after the game's settings class: [/Script/MODULE.CLASS].
[/Script/Game.SettlementSettings]
";
const MAX_COPIED_MB: u64 = 256;

/// The name in the hand-off of each font and picture that the settings link to.
#[derive(Default)]
struct CopiedFiles(BTreeMap<PathBuf, String>);

impl CopiedFiles {
    fn name_of(&self, path: &Path) -> &str {
        self.0.get(path).map_or("", String::as_str)
    }

    fn to_json(&self, value: &Value) -> serde_json::Value {
        if let Value::Path(path) = value { self.name_of(path).into() } else { value.to_json() }
    }

    fn copy(&mut self, path: &Path, folder: &str, handoff: &mut Handoff) -> Result<()> {
        if self.0.contains_key(path) {
            return Ok(());
        }
        let [stem, extension] = [path.file_stem(), path.extension()]
            .map(|part| safe_file_name(&part.unwrap_or_default().to_string_lossy()));
        // The number keeps apart two files of one name.
        let numbered = format!("{folder}/{}_{stem}", self.0.len() + 1);
        // A BMFont finds its pictures by their names, and a folder's names say what is in them.
        let beside = SheetFile::files_beside(path);
        let within = |file: &Path| format!("{numbered}/{}", files::name_of(file));
        let name = match () {
            _ if path.is_dir() => numbered.clone(),
            _ if beside.is_empty() => format!("{numbered}.{extension}"),
            _ => within(path),
        };
        let own = (!path.is_dir()).then(|| (name.clone(), path));
        for (name, file) in beside.iter().map(|file| (within(file), file.as_path())).chain(own) {
            handoff.add(name, files::read_limited(file, MAX_COPIED_MB, text!("a font"))?);
        }
        self.0.insert(path.into(), name);
        Ok(())
    }
}

pub fn add_to(handoff: &mut Handoff, scene: &Scene) -> Result<()> {
    let values = scene.values_for_the_game();
    let mut copied = CopiedFiles::default();
    for listed in &values {
        if let Value::Path(path) = &listed.value {
            let is_of_interface = listed.setting.link == Some(LinkKind::Overlay);
            copied.copy(path, if is_of_interface { "interface" } else { "lettering" }, handoff)?;
        }
    }
    let by_key: Map<_, _> =
        values.iter().map(|it| (it.key.clone(), copied.to_json(&it.value))).collect();
    handoff.add("values.json", format!("{:#}\n", serde_json::Value::from(by_key)));
    handoff.add("framing/constants.ini", ini(&values));
    Ok(())
}

fn ini(values: &[ListedValue]) -> String {
    let mut named = String::from(INI_HEADING);
    let mut others = String::new();
    for table in INI_TABLES {
        others += &format!("\n[CurtainCall.{table}]\n");
        for listed in values.iter().filter(|it| it.key == format!("{table}.{}", it.setting.key)) {
            let ListedValue { setting, .. } = listed;
            let value = ini_value(listed);
            if let InGame::Named(name) = setting.in_game {
                named += &format!("{name}={value}\n");
            } else {
                let mark = if setting.in_game == InGame::NeedsCode { " Needs code." } else { "" };
                others += &format!("; {}{mark}\n{}={value}\n", setting.help, setting.key);
            }
        }
    }
    named + &others
}

fn ini_value(ListedValue { setting, value, .. }: &ListedValue) -> String {
    match (setting.kind, value) {
        (ValueKind::Screen, _) => Screen::from_value(value)
            .map(|screen| format!("{:.6}", screen.aspect()))
            .unwrap_or_default(),
        (ValueKind::Text | ValueKind::List, _) => quote(&value.to_string()),
        _ => value.to_string(),
    }
}
