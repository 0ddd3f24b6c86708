//! Turning commands into cues, from buttons, switches and the console.

use egui::Ui;

use crate::base::language::Translator;
use crate::base::time::Ticks;
use crate::scene::{Cue, CueClock, CueCommand, Fault, Scene};
use crate::sim::{MatchState, Recording, STEP};
use crate::ui::command::PanelCommand;
use crate::ui::context::PanelContext;

/// The time in the run from which a cue's own time counts.
pub fn clock_start(cue: &Cue, recording: &Recording) -> Ticks {
    match cue.after {
        CueClock::Start => Ticks(0),
        CueClock::MatchEnd => recording.match_end,
    }
}

/// The time in the run at which a cue fires.
pub fn time_of(cue: &Cue, recording: &Recording) -> Ticks {
    clock_start(cue, recording) + Ticks::from_secs(cue.at)
}

/// Adds a cue at the playhead, and plays on so that its effect is seen.
pub fn add_cue(context: &mut PanelContext, command: &CueCommand) {
    let Some(run) = context.run() else { return };
    // A cue after the match counts from its end, so that it keeps its place if the fight changes.
    let status = run.sim.server.status;
    let (after, start) = match status.state {
        MatchState::PostMatch => (CueClock::MatchEnd, status.since),
        _ => (CueClock::Start, Ticks(0)),
    };
    let whole_steps = (run.now - start).0 / STEP.0;
    let at = Ticks(whole_steps * STEP.0);
    context.outbox.send(PanelCommand::SelectCue(Some(context.scene.cues.len())));
    context.outbox.send(PanelCommand::Play);
    context.scene.cues.push(Cue { after, ..Cue::new(at.secs(), command) });
}

/// A button that adds a cue, with the same help as the console gives.
pub fn cue_button(ui: &mut Ui, context: &mut PanelContext, title: &str, command: CueCommand) {
    let help = format!("{command}\n{}", ui.language().look_up(command.syntax().help));
    if ui.button(title).on_hover_text(help).clicked() {
        add_cue(context, &command);
    }
}

/// Each switch stands for a cue that arms its fault from the start.
pub fn fault_switches(ui: &mut Ui, scene: &mut Scene, faults: &[Fault]) {
    for &fault in faults {
        let command = CueCommand::Fault(fault);
        let arms_it = |cue: &Cue| cue.command.parse().as_ref() == Ok(&command);
        let mut is_armed = scene.cues.iter().any(arms_it);
        if ui.checkbox(&mut is_armed, ui.translate(fault)).changed() {
            scene.cues.retain(|cue| !arms_it(cue));
            if is_armed {
                scene.cues.push(Cue::new(0.0, &command));
            }
        }
    }
}
