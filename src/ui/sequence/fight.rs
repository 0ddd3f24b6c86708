//! The Fight tab: buttons for the commands, switches for the faults, and the match's settings.

use egui::{Button, RichText, Ui, vec2};

use crate::base::language::{Text, Translator, text, tr};
use crate::scene::{Cue, CueCommand, Fault, MatchSettings, Member, Section, Stat, Typed, Value};
use crate::sim::{Control, Life, Side};
use crate::ui::App;
use crate::ui::widgets::form::{Form, named, note, readout};
use crate::ui::widgets::{editors, theme};

const OUTAGE_SECS: f64 = 5.0;

/// A group with a row for each of a section's settings.
fn whole_group<T: Section + Default>(
    ui: &mut Ui,
    title: &'static str,
    open: bool,
    section: &mut T,
) {
    let keys: Vec<_> = section.settings().iter().map(|setting| setting.key).collect();
    theme::group(ui, Text::declared(title), open, |ui| {
        _ = Form::new(ui, section, &T::default()).rows(&keys)
    });
}

impl App {
    pub(super) fn fight_tab(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(|ui| {
            self.command_button(ui, tr!(ui, "Start"), CueCommand::ForceMatchStart);
            self.command_button(ui, tr!(ui, "Finish"), CueCommand::FinishMatch);
            self.command_button(ui, tr!(ui, "Disconnect"), CueCommand::Disconnect(OUTAGE_SECS));
            self.command_button(ui, tr!(ui, "Teleport"), CueCommand::Teleport(OUTAGE_SECS));
        });
        ui.separator();
        self.party_states(ui);
        ui.add_space(2.0);
        theme::group(ui, text!("Faults"), true, |ui| self.fault_switches(ui, &Fault::ALL[..3]));
    }

    fn party_states(&mut self, ui: &mut Ui) {
        for who in 0..self.scene.members.len() {
            let (member, show) = (&self.scene.members[who], self.sequence.player.show.as_ref());
            let life = show
                .and_then(|show| show.sim.client.mirrors.get(who))
                .map_or(Life::Alive, |it| it.life);
            let state = match life {
                Life::Alive if who == self.scene.local_player() => {
                    RichText::new(tr!(ui, "watching")).weak()
                }
                Life::Alive => RichText::new(if member.bot { tr!(ui, "bot") } else { "" }).weak(),
                Life::Dead => RichText::new(ui.translate(life.name())).color(theme::BAD),
                _ => RichText::new(ui.translate(life.name())).color(theme::CAUTION),
            };
            let is_chosen = self.sequence.chosen_member == who;
            let button = Button::selectable(
                is_chosen,
                format!("{}  {}", member.uid, ui.translate(member.title())),
            );
            let row = ui.add_sized(
                vec2(ui.available_width(), theme::ROW_HEIGHT),
                button.right_text(state).truncate(),
            );
            if named(row, &ui.translate(member.title())).clicked() {
                self.sequence.chosen_member = who;
            }
            if is_chosen {
                ui.indent(who, |ui| ui.horizontal_wrapped(|ui| self.member_buttons(ui, who)));
            }
        }
    }

    fn member_buttons(&mut self, ui: &mut Ui, who: usize) {
        let uid = self.scene.members[who].uid;
        self.command_button(ui, tr!(ui, "Down"), CueCommand::Down(uid));
        self.command_button(ui, tr!(ui, "Kill"), CueCommand::Kill(uid));
        let show = self.sequence.player.show.as_ref();
        let players = show.iter().flat_map(|show| &show.sim.server.players);
        let rescuer = players
            .zip(&self.scene.members)
            .find(|(player, member)| player.is_up() && member.uid != uid);
        let rescuer = rescuer.map_or(uid, |(_, member)| member.uid);
        self.command_button(ui, tr!(ui, "Rescue"), CueCommand::Rescue { rescuer, downed: uid });
        self.command_button(ui, tr!(ui, "Revive"), CueCommand::Revive { uid, far: false });
        self.command_button(ui, tr!(ui, "Revive far"), CueCommand::Revive { uid, far: true });
        self.command_button(ui, tr!(ui, "Walk off"), CueCommand::Walk(uid));
        self.command_button(ui, tr!(ui, "Fall"), CueCommand::Fall(uid));
        self.command_button(ui, tr!(ui, "Stray"), CueCommand::Stray(uid));
        if who != self.scene.local_player()
            && ui
                .button(tr!(ui, "Watch"))
                .on_hover_text(tr!(ui, "Show this member's screen"))
                .clicked()
        {
            self.scene.game.local_player = Some(uid);
        }
    }

    /// A switch stands for a cue that arms its fault from the start.
    pub(super) fn fault_switches(&mut self, ui: &mut Ui, faults: &[Fault]) {
        for &fault in faults {
            let command = CueCommand::Fault(fault);
            let arms_it = |cue: &Cue| cue.command.parse().as_ref() == Ok(&command);
            let mut is_armed = self.scene.cues.iter().any(arms_it);
            if ui.checkbox(&mut is_armed, ui.translate(fault)).changed() {
                self.scene.cues.retain(|cue| !arms_it(cue));
                self.scene.cues.extend(is_armed.then(|| Cue::new(0.0, &command)));
            }
        }
    }

    /// A row for a setting that holds a member's uid.
    pub(super) fn member_row(form: &mut Form, key: &str, members: &[Member], nobody: &str) {
        form.custom_row(form.setting(key), |ui, label, value| {
            let uids =
                members.iter().map(|member| (member.uid.to_value(), ui.translate(member.title())));
            let options = [(Value::Unset, nobody.to_owned())].into_iter().chain(uids).collect();
            editors::pick_one(ui, label, options, value)
        });
    }

    pub(super) fn fight_inspector(&mut self, ui: &mut Ui) {
        let language = ui.language();
        let scene = &mut *self.scene;
        theme::group(ui, text!("Match"), true, |ui| {
            let defaults = &MatchSettings::default();
            let mut form = Form::new(ui, &mut scene.game, defaults);
            Self::member_row(
                &mut form,
                "local_player",
                &scene.members,
                tr!(language, "The first member"),
            );
            form.rows(&["view", "enemies", "seed", "warmup", "round", "respawn", "respawn_delay"])
                .rows(&["occupied", "net_mode", "detail"]);
            for hidden in scene.enemy_types.iter().filter(|kind| kind.detail > scene.game.detail) {
                note(
                    ui,
                    &tr!(
                        language,
                        "{name} is not drawn at this detail level.",
                        name = hidden.title()
                    ),
                );
            }
        });
        whole_group(ui, tr!(language, "Link"), true, &mut scene.link);
        whole_group(ui, tr!(language, "Death and revival"), false, &mut scene.life);
        whole_group(ui, tr!(language, "Damage and waves"), false, &mut scene.fight);
        whole_group(ui, tr!(language, "Arena"), false, &mut scene.arena);
        theme::group(ui, text!("Chosen member"), false, |ui| self.member_details(ui));
    }

    fn member_details(&mut self, ui: &mut Ui) {
        let who = self.sequence.chosen_member;
        let Some(member) = self.scene.members.get_mut(who) else { return };
        let recorded = member.outfit_color().to_value();
        Form::new(ui, member, &Member::default())
            .rows(&["job", "bot", "max_health", "joined"])
            .row_or("live_outfit", recorded);
        let Some(show) = &self.sequence.player.show else { return };
        let Some(player) = show.sim.server.players.get(who) else { return };
        let tally = player.tally;
        readout(
            ui,
            tr!(ui, "So far"),
            tr!(
                ui,
                "dealt {damage:.0}, took {taken:.0}, healed {healing:.0}",
                damage = tally[Stat::Damage],
                taken = tally[Stat::DamageTaken],
                healing = tally[Stat::Healing]
            ),
        );
        for (side, name) in [(Side::Server, tr!(ui, "Server")), (Side::Client, tr!(ui, "Client"))] {
            let is_local = Control::of(show.setup(), who, side).is_local();
            readout(
                ui,
                name,
                if is_local {
                    tr!(ui, "locally controlled")
                } else {
                    tr!(ui, "not locally controlled")
                },
            );
        }
    }
}
