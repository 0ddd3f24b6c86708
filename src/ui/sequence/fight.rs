//! The Fight tab: buttons for the commands, switches for the faults, and the match's settings.

use egui::{Button, RichText, Ui, vec2};

use crate::base::language::{t, tr};
use crate::scene::{Cue, CueCommand, Fault, MatchSettings, Member, Section, Stat, Typed, Value};
use crate::sim::{Control, Life, Side};
use crate::ui::form::{Form, named, note, readout};
use crate::ui::{App, editors, theme};

const OUTAGE_SECS: f64 = 5.0;

/// A group with a row for each of a section's settings.
fn whole_group<T: Section + Default>(ui: &mut Ui, title: &str, open: bool, section: &mut T) {
    let keys: Vec<_> = section.settings().iter().map(|setting| setting.key).collect();
    theme::group(ui, title, open, |ui| _ = Form::new(ui, section, &T::default()).rows(&keys));
}

impl App {
    pub(super) fn fight_tab(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(|ui| {
            self.command_button(ui, t("Start"), CueCommand::ForceMatchStart);
            self.command_button(ui, t("Finish"), CueCommand::FinishMatch);
            self.command_button(ui, t("Disconnect"), CueCommand::Disconnect(OUTAGE_SECS));
            self.command_button(ui, t("Teleport"), CueCommand::Teleport(OUTAGE_SECS));
        });
        ui.separator();
        self.party_states(ui);
        ui.add_space(2.0);
        theme::group(ui, "Faults", true, |ui| self.fault_switches(ui, &Fault::ALL[..3]));
    }

    fn party_states(&mut self, ui: &mut Ui) {
        for who in 0..self.scene.members.len() {
            let (member, show) = (&self.scene.members[who], self.sequence.player.show.as_ref());
            let life = show
                .and_then(|show| show.sim.client.mirrors.get(who))
                .map_or(Life::Alive, |it| it.life);
            let state = match life {
                Life::Alive if who == self.scene.local_player() => {
                    RichText::new(t("watching")).weak()
                }
                Life::Alive => RichText::new(if member.bot { t("bot") } else { "" }).weak(),
                Life::Dead => RichText::new(life.name()).color(theme::BAD),
                _ => RichText::new(life.name()).color(theme::CAUTION),
            };
            let is_chosen = self.sequence.chosen_member == who;
            let button =
                Button::selectable(is_chosen, format!("{}  {}", member.uid, member.title()));
            let row = ui.add_sized(
                vec2(ui.available_width(), theme::ROW_HEIGHT),
                button.right_text(state).truncate(),
            );
            if named(row, &member.title()).clicked() {
                self.sequence.chosen_member = who;
            }
            if is_chosen {
                ui.indent(who, |ui| ui.horizontal_wrapped(|ui| self.member_buttons(ui, who)));
            }
        }
    }

    fn member_buttons(&mut self, ui: &mut Ui, who: usize) {
        let uid = self.scene.members[who].uid;
        self.command_button(ui, t("Down"), CueCommand::Down(uid));
        self.command_button(ui, t("Kill"), CueCommand::Kill(uid));
        let show = self.sequence.player.show.as_ref();
        let players = show.iter().flat_map(|show| &show.sim.server.players);
        let rescuer = players
            .zip(&self.scene.members)
            .find(|(player, member)| player.is_up() && member.uid != uid);
        let rescuer = rescuer.map_or(uid, |(_, member)| member.uid);
        self.command_button(ui, t("Rescue"), CueCommand::Rescue { rescuer, downed: uid });
        self.command_button(ui, t("Revive"), CueCommand::Revive { uid, far: false });
        self.command_button(ui, t("Revive far"), CueCommand::Revive { uid, far: true });
        self.command_button(ui, t("Walk off"), CueCommand::Walk(uid));
        self.command_button(ui, t("Fall"), CueCommand::Fall(uid));
        self.command_button(ui, t("Stray"), CueCommand::Stray(uid));
        if who != self.scene.local_player()
            && ui.button(t("Watch")).on_hover_text(t("Show this member's screen")).clicked()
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
            if ui.checkbox(&mut is_armed, fault.to_string()).changed() {
                self.scene.cues.retain(|cue| !arms_it(cue));
                self.scene.cues.extend(is_armed.then(|| Cue::new(0.0, &command)));
            }
        }
    }

    /// A row for a setting that holds a member's uid.
    pub(super) fn member_row(form: &mut Form, key: &str, members: &[Member], nobody: &str) {
        let uids = members.iter().map(|member| (member.uid.to_value(), member.title()));
        let options = [(Value::Unset, nobody.to_owned())].into_iter().chain(uids).collect();
        form.custom_row(form.setting(key), |ui, label, value| {
            editors::pick_one(ui, label, options, value)
        });
    }

    pub(super) fn fight_inspector(&mut self, ui: &mut Ui) {
        let scene = &mut self.scene;
        theme::group(ui, "Match", true, |ui| {
            let defaults = &MatchSettings::default();
            let mut form = Form::new(ui, &mut scene.game, defaults);
            Self::member_row(&mut form, "local_player", &scene.members, t("The first member"));
            form.rows(&["view", "enemies", "seed", "warmup", "round", "respawn", "respawn_delay"])
                .rows(&["occupied", "net_mode", "detail"]);
            for hidden in scene.enemy_types.iter().filter(|kind| kind.detail > scene.game.detail) {
                note(ui, &tr!("{} is not drawn at this detail level.", hidden.title()));
            }
        });
        whole_group(ui, "Link", true, &mut scene.link);
        whole_group(ui, "Death and revival", false, &mut scene.life);
        whole_group(ui, "Damage and waves", false, &mut scene.fight);
        whole_group(ui, "Arena", false, &mut scene.arena);
        theme::group(ui, "Chosen member", false, |ui| self.member_details(ui));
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
            t("So far"),
            tr!(
                "dealt {:.0}, took {:.0}, healed {:.0}",
                tally[Stat::Damage],
                tally[Stat::DamageTaken],
                tally[Stat::Healing]
            ),
        );
        for (side, name) in [(Side::Server, t("Server")), (Side::Client, t("Client"))] {
            let is_local = Control::of(show.setup(), who, side).is_local();
            readout(
                ui,
                name,
                if is_local { t("locally controlled") } else { t("not locally controlled") },
            );
        }
    }
}
