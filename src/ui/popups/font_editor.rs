//! The editor of the shared font, and of one style's own.

use std::path::PathBuf;
use std::sync::LazyLock;

use egui::Ui;

use crate::base::language::{text, tr};
use crate::lettering::Fonts;
use crate::popup::NamedStyle;
use crate::scene::{Changes, LetteringSettings, LooseText, Section, SettingType, TierInScene};
use crate::ui::context::PanelContext;
use crate::ui::files::sheet_import;
use crate::ui::widgets::Question;

/// With no style, it is the shared font.
pub fn show(ui: &mut Ui, context: &mut PanelContext, style: Option<NamedStyle>) {
    static INSTALLED: LazyLock<Vec<String>> = LazyLock::new(|| Fonts::default().families());
    let (widgets, popup) = (context.widgets, &mut context.scene.popup);
    let shown = style.map_or_else(|| popup.font.clone(), |style| style.settled(popup).font);
    let (defaults, no_changes) =
        (LetteringSettings::default(), Changes::<LetteringSettings>::default());
    let (table, font, baseline): (_, &mut dyn Section, &dyn Section) = match style {
        None => ("popup.font".into(), &mut popup.font, &defaults),
        Some(NamedStyle::Tier(tier)) => (
            format!("popup.style.{}.font", tier.key()),
            &mut tier.parts_mut(popup).1.font,
            &no_changes,
        ),
        Some(NamedStyle::Rule(index)) => {
            (format!("popup.rule.{index}.font"), &mut popup.rules[index].font, &no_changes)
        }
    };

    let sheet_before = font.get("sheet");
    let mut form = widgets.form_against(ui, font, baseline).inheriting(&shown);
    // A family that this machine lacks is offered too, so that the list can show it.
    let absent = shown.family.iter().filter(|family| !INSTALLED.contains(family));
    form.optional_list_row(
        "family",
        text!("Built in"),
        absent.chain(&*INSTALLED).map(|family| (family.clone(), family.clone())),
    );
    form.rows(&["file"]);
    let faces = context.preview.art.lettering.font_choice(&shown).face_names();
    if faces.len() > 1 || shown.face.is_some() {
        form.optional_list_row(
            "face",
            text!("The usual"),
            faces.into_iter().map(|name| (LooseText(name.clone()), name)),
        );
    }
    if shown.family.is_some() || shown.file.is_some() {
        form.row_or("weight", shown.weight.unwrap_or(if shown.file.is_some() { 400 } else { 700 }));
    }
    form.rows(&["sheet"]).rows_if(shown.sheet.is_some(), &["tint"]);

    // A sheet is taken only once the artist has seen how it is cut.
    let mut offered =
        PathBuf::from_value(&font.get("sheet")).ok().filter(|_| font.get("sheet") != sheet_before);
    if offered.is_some() {
        font.set("sheet", &sheet_before).expect("it had that value");
    }
    ui.horizontal_wrapped(|ui| {
        let button = ui.button(tr!(ui, "A folder of digits…"));
        let question =
            Question::open(&table, tr!(ui, "Choose a folder with a PNG for each character"), &[]);
        offered = offered.take().or(widgets.choose_file(button.clicked(), question));
        if shown.sheet.is_some() && ui.button(tr!(ui, "See how it is cut…")).clicked() {
            offered.clone_from(&shown.sheet);
        }
    });
    offered.inspect(|path| sheet_import::offer(context, &table, path, &shown));
}
