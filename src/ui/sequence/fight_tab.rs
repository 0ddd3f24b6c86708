//! The Fight tab: buttons for the commands, switches for the faults, and the match's settings.

use egui::{RichText, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::scene::{CueCommand, Fault, Scene, Stat};
use crate::sim::{Control, Life, RunAtTime, Side};
use crate::ui::common::cues::{cue_button, fault_switches};
use crate::ui::common::entry_list::ListRow;
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::{WidgetContext, note, readout, theme};

/// How long the Disconnect and Teleport buttons last.
const OUTAGE_SECS: f64 = 5.0;
/// The Settlement tab offers the others.
pub const FIGHT_FAULTS: [Fault; 3] =
    [Fault::StreamingNeverEnds, Fault::DeathAnimationFails, Fault::DeathAnimationEndLost];

#[derive(Default)]
pub struct FightTab {
    /// The index of the member whom the buttons act on.
    chosen_member: usize,
}

impl TabPanel for FightTab {
    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(|ui| {
            cue_button(ui, context, tr!(ui, "Start"), CueCommand::ForceMatchStart);
            cue_button(ui, context, tr!(ui, "Finish"), CueCommand::FinishMatch);
            if context.preferences.shows_programmer_tools {
                cue_button(ui, context, tr!(ui, "Disconnect"), CueCommand::Disconnect(OUTAGE_SECS));
                cue_button(ui, context, tr!(ui, "Teleport"), CueCommand::Teleport(OUTAGE_SECS));
            }
        });
        ui.separator();
        for index in 0..context.scene.members.len() {
            self.show_member(ui, context, index);
        }
        ui.add_space(2.0);
        if context.preferences.shows_programmer_tools {
            context.widgets.group(ui, text!("Faults"), true, |ui| {
                fault_switches(ui, context.scene, &FIGHT_FAULTS)
            });
        }
    }

    fn show_inspector(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let widgets = context.widgets;
        let run = context.run();
        let scene = &mut *context.scene;
        widgets.group(ui, text!("Match"), true, |ui| show_match_settings(ui, widgets, scene));
        if context.preferences.shows_programmer_tools {
            widgets
                .group(ui, text!("Link"), true, |ui| widgets.form(ui, &mut scene.link).all_rows());
        }
        widgets.group(ui, text!("Death and revival"), false, |ui| {
            widgets.form(ui, &mut scene.life).all_rows()
        });
        widgets.group(ui, text!("Damage and waves"), false, |ui| {
            widgets.form(ui, &mut scene.fight).all_rows()
        });
        let arena = &mut context.dungeon().arena;
        widgets.group(ui, text!("Arena"), false, |ui| widgets.form(ui, arena).all_rows());
        let scene = &mut *context.scene;
        widgets.group(ui, text!("Chosen member"), false, |ui| {
            let Some(member) = scene.members.get_mut(self.chosen_member) else { return };
            let recorded_outfit = member.outfit_color();
            widgets
                .form(ui, member)
                .rows(&["job", "bot", "max_health", "joined"])
                .row_or("live_outfit", recorded_outfit);
            if let Some(run) = run {
                show_member_in_run(ui, run, self.chosen_member);
            }
        });
    }
}

impl FightTab {
    fn show_member(&mut self, ui: &mut Ui, context: &mut PanelContext, index: usize) {
        let member = &context.scene.members[index];
        let mirror = context.run().and_then(|run| run.sim.client.mirrors.get(index));
        let life = mirror.map_or(Life::Alive, |mirror| mirror.life);
        let (state, color) = match life {
            Life::Alive if index == context.scene.local_player() => {
                (text!("watching"), theme::FAINT)
            }
            Life::Alive if member.bot => (text!("bot"), theme::FAINT),
            Life::Alive => (Text::default(), theme::FAINT),
            Life::Dead => (life.label(), theme::BAD),
            _ => (life.label(), theme::CAUTION),
        };
        let name = ui.translate(member.title());
        let state = RichText::new(ui.translate(state)).color(color);
        let row = ListRow::new(format!("{}  {name}", member.uid), state);
        let is_chosen = self.chosen_member == index;
        if row.show(ui, &name, ui.available_width(), is_chosen).clicked() {
            self.chosen_member = index;
        }
        if is_chosen {
            ui.indent(index, |ui| {
                ui.horizontal_wrapped(|ui| show_member_buttons(ui, context, index))
            });
        }
    }
}

fn show_member_buttons(ui: &mut Ui, context: &mut PanelContext, index: usize) {
    let uid = context.scene.members[index].uid;
    let players = context.run().into_iter().flat_map(|run| &run.sim.server.players);
    let rescuer = players
        .zip(&context.scene.members)
        .find(|(player, member)| player.is_up() && member.uid != uid)
        .map_or(uid, |(_, member)| member.uid);
    for (title, command) in [
        (tr!(ui, "Down"), CueCommand::Down(uid)),
        (tr!(ui, "Kill"), CueCommand::Kill(uid)),
        (tr!(ui, "Rescue"), CueCommand::Rescue { rescuer, downed: uid }),
        (tr!(ui, "Revive"), CueCommand::Revive { uid, far: false }),
        (tr!(ui, "Revive far"), CueCommand::Revive { uid, far: true }),
        (tr!(ui, "Walk off"), CueCommand::Walk(uid)),
        (tr!(ui, "Fall"), CueCommand::Fall(uid)),
        (tr!(ui, "Stray"), CueCommand::Stray(uid)),
    ] {
        cue_button(ui, context, title, command);
    }
    if index != context.scene.local_player()
        && ui.button(tr!(ui, "Watch")).on_hover_text(tr!(ui, "Show this member's screen")).clicked()
    {
        context.scene.game.local_player = Some(uid);
    }
}

fn show_match_settings(ui: &mut Ui, widgets: WidgetContext, scene: &mut Scene) {
    let mut form = widgets.form(ui, &mut scene.game);
    let members = scene.members.iter().map(|member| (member.uid, member.title()));
    form.optional_list_row("local_player", text!("The first member"), members);
    form.rows(&["view", "enemies", "seed", "warmup", "round", "respawn", "respawn_delay"]);
    form.rows(&["occupied", "net_mode", "detail"]);
    for hidden in scene.enemy_types.iter().filter(|enemy| enemy.detail > scene.game.detail) {
        note(ui, text!("{name} is not drawn at this detail level.", name = hidden.title()));
    }
}

fn show_member_in_run(ui: &mut Ui, run: &RunAtTime, index: usize) {
    let Some(player) = run.sim.server.players.get(index) else { return };
    let tally = tr!(
        ui,
        "dealt {damage:.0}, took {taken:.0}, healed {healing:.0}",
        damage = player.tally[Stat::Damage],
        taken = player.tally[Stat::DamageTaken],
        healing = player.tally[Stat::Healing]
    );
    readout(ui, tr!(ui, "So far"), tally);
    for (side, name) in [(Side::Server, tr!(ui, "Server")), (Side::Client, tr!(ui, "Client"))] {
        let control = match Control::of(run.setup(), index, side).is_local() {
            true => tr!(ui, "locally controlled"),
            false => tr!(ui, "not locally controlled"),
        };
        readout(ui, name, control);
    }
}
