//! The readout of what the settlement holds at the playhead, all of which it must give back.

use egui::Ui;

use crate::base::language::{Text, ToText, Translator, text, tr};
use crate::sim::{Entity, Holds, Place, RunAtTime};
use crate::ui::widgets::{readout, theme};

pub fn show(ui: &mut Ui, run: &RunAtTime) {
    let holds = &run.sim.client.settlement.holds;
    if *holds == Holds::default() {
        ui.colored_label(theme::GOOD, tr!(ui, "Nothing"));
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (name, held) in describe(holds, run) {
        let held = held.map(|held| ui.translate(held)).unwrap_or_default();
        if !held.is_empty() {
            readout(ui, &ui.translate(name), held);
        }
    }
}

/// Each kind of thing that can be held, with what is held of it.
fn describe(holds: &Holds, run: &RunAtTime) -> [(Text, Option<Text>); 8] {
    let name_of = |index: usize| run.setup().party[index].member.title();
    let hidden = holds.hidden.iter().map(|entity| match *entity {
        Entity::Member(index) => name_of(index),
        Entity::Summon(id) => text!("summon {id}", id),
        Entity::Wave(wave) => text!("the enemies of wave {wave}", wave),
    });
    let stand_ins = holds.stand_ins.iter().map(|stand_in| {
        let name = name_of(stand_in.who);
        match stand_in.place {
            _ if !stand_in.is_shown => text!("{name} (hidden)", name),
            Place::Marker(marker) => text!("{name} on marker {marker}", name, marker),
            Place::Slot => name,
        }
    });
    let timers = holds
        .timers
        .pending()
        .iter()
        .map(|(due, wait)| text!("{wait}: {secs:.1} s", wait, secs = (*due - run.now).secs()));
    let close_up = holds.sequence.map(|sequence| match sequence.started {
        Some(_) => text!("Started"),
        None => text!("Loaded"),
    });
    [
        (text!("Camera"), holds.camera.map(|claim| claim.name())),
        (text!("Waiting"), holds.pending.map(|step| step.label())),
        (text!("Close-up"), close_up),
        (text!("Timers"), Some(Text::join(timers, "\n"))),
        (text!("Stand-ins"), Some(Text::join(stand_ins, ", "))),
        (text!("Hidden"), Some(Text::join(hidden, ", "))),
        (text!("Listening"), holds.is_listening.then_some(text!("For new entities"))),
        (text!("Markers"), (holds.markers > 0).then(|| holds.markers.to_text())),
    ]
}
