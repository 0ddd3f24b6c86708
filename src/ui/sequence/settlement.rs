//! The Settlement tab: jumping to a phase, what the sequence holds, and its settings.

use egui::{RichText, Ui};

use crate::base::language::{t, tr};
use crate::scene::{
    CueCommand, Fault, MAX_TITLES, Member, ResultsFrom, SettlementSettings, Stat, Title, Typed,
    Value,
};
use crate::sim::{Entity, Holds, Phase, Place, RunAtTime};
use crate::ui::form::{Form, icon_button, named, note, readout};
use crate::ui::{App, editors, theme};

impl App {
    pub(super) fn settlement_tab(&mut self, ui: &mut Ui) {
        let Some(recording) = self.sequence.player.recording() else {
            return;
        };
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 3.0;
            ui.weak(t("Go to"));
            for &phase in &Phase::ALL[..4] {
                let start = recording.start_of(phase);
                let button = ui.add_enabled(start.is_some(), egui::Button::new(phase.to_string()));
                let button = named(button, &tr!("Go to {phase}"))
                    .on_disabled_hover_text(t("This run has no such phase."));
                if let Some(start) = start.filter(|_| button.clicked()) {
                    (self.sequence.timeline.now, self.sequence.timeline.range) = (start, None);
                    self.sequence.lanes.show_only([recording.match_end, recording.end]);
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.weak(t("Press"));
            self.command_button(ui, t("Skip"), CueCommand::Skip(None));
            self.command_button(ui, t("Settle"), CueCommand::Settle);
            self.command_button(ui, t("Leave"), CueCommand::Leave);
        });
        theme::group(ui, "Faults", true, |ui| self.fault_switches(ui, &Fault::ALL[3..]));
        theme::group(ui, "What the sequence holds", true, |ui| {
            self.sequence.player.show.iter().for_each(|show| holdings(ui, show));
        });
    }

    pub(super) fn settlement_inspector(&mut self, ui: &mut Ui) {
        let defaults = &SettlementSettings::default();
        theme::group(ui, "Results", true, |ui| self.results_settings(ui, defaults));
        theme::group(ui, "Tween", self.scene.settlement.tween, |ui| {
            Form::new(ui, &mut self.scene.settlement, defaults).rows(&["tween", "tween_hold"]);
            self.tween_report(ui);
        });
        let settings = &mut self.scene.settlement;
        for (title, open, keys) in [
            (
                "Preparation",
                true,
                &["load_time", "dress_time", "dress_timeout", "prepare_timeout"][..],
            ),
            (
                "MVP screen",
                false,
                &["close_up", "button_delay", "skip_hold", "auto_settle", "debug"],
            ),
            ("Photo and panel", false, &["computed_camera", "panel_height", "leave_after"]),
            ("Start checks", false, &["staging", "spawn_point"]),
        ] {
            theme::group(ui, title, open, |ui| _ = Form::new(ui, settings, defaults).rows(keys));
        }
        theme::group(ui, "Titles", false, |ui| self.titles(ui));
        theme::group(ui, "Markers", false, |ui| self.marker_rows(ui));
    }

    fn results_settings(&mut self, ui: &mut Ui, defaults: &SettlementSettings) {
        let scene = &mut self.scene;
        let mut form = Form::new(ui, &mut scene.settlement, defaults);
        Self::member_row(&mut form, "mvp", &scene.members, t("The server's choice"));
        form.rows(&["results"]);
        match scene.settlement.results {
            ResultsFrom::Fight => {}
            ResultsFrom::HitLog => {
                Form::new(ui, &mut scene.hits, &crate::scene::HitSettings::default())
                    .rows(&["log"]);
                note(ui, t("A hit counts for the member whom its source or target names."));
            }
            ResultsFrom::Typed => {
                Form::new(ui, &mut scene.settlement, defaults).rows(&["typed_duration"]);
                note(ui, t("Damage, damage taken and healing:"));
                for member in &mut scene.members {
                    ui.weak(member.title());
                    ui.push_id(member.uid, |ui| {
                        _ = Form::new(ui, member, &Member::default()).rows(&["results"])
                    });
                }
            }
        }
        if self
            .sequence
            .player
            .show
            .as_ref()
            .is_some_and(|show| show.recording.results.mvp.is_none())
        {
            ui.colored_label(
                theme::CAUTION,
                t("There is no MVP: nobody holds a title with no statistic."),
            );
        }
    }

    fn titles(&mut self, ui: &mut Ui) {
        let (before, mut place) = (self.scene.titles_in_use(), 0);
        let mut titles = before.clone();
        titles.retain_mut(|title| {
            place += 1;
            let rows = |ui: &mut Ui| {
                let remove = |ui: &mut Ui| {
                    before.len() > 1
                        && icon_button(ui, "×", &tr!("Remove {}", title.shown_name())).clicked()
                };
                let is_removed =
                    egui::Sides::new().show(ui, |ui| ui.weak(title.shown_name()), remove).1;
                let stats = Stat::ALL.iter().map(|stat| (stat.to_value(), stat.to_string()));
                let options = [(Value::Unset, t("Nothing: the MVP").to_owned())]
                    .into_iter()
                    .chain(stats)
                    .collect();
                let baseline = title.clone();
                let mut form = Form::new(ui, title, &baseline);
                let stat = form.rows(&["name"]).setting("stat");
                form.custom_row(stat, |ui, label, value| {
                    editors::pick_one(ui, label, options, value)
                })
                .rows(&["level"]);
                !is_removed
            };
            ui.push_id(place, rows).inner
        });
        if ui.add_enabled(titles.len() < MAX_TITLES, egui::Button::new(t("Add a title"))).clicked()
        {
            titles.push(Title { name: t("Runner-up").into(), stat: Some(Stat::Damage), level: 2 });
        }
        if titles != before {
            self.scene.titles = titles;
        }
    }
}

fn holdings(ui: &mut Ui, show: &RunAtTime) {
    let (client, setup) = (&show.sim.client, show.setup());
    let holds = &client.settlement.holds;
    if *holds == Holds::default() {
        ui.label(RichText::new(t("Nothing")).color(theme::GOOD));
        return;
    }
    let name = |who: usize| setup.party[who].member.title();
    let hidden = holds.hidden.iter().map(|entity| match *entity {
        Entity::Member(who) => name(who),
        Entity::Summon(id) => tr!("summon {id}"),
        Entity::Wave(wave) => tr!("the enemies of wave {wave}"),
    });
    let stand_ins =
        holds.stand_ins.iter().map(|stand_in| match (stand_in.is_shown, stand_in.place) {
            (false, _) => tr!("{} (hidden)", name(stand_in.who)),
            (_, Place::Marker(marker)) => tr!("{} on marker {marker}", name(stand_in.who)),
            (_, Place::Slot) => name(stand_in.who),
        });
    let timers = holds
        .timers
        .pending()
        .iter()
        .map(|(at, wait)| tr!("{}: {:.1} s", wait.name(), (*at - show.now).secs()));
    let sequence =
        holds.sequence.map(|it| if it.started.is_some() { t("Started") } else { t("Loaded") });
    ui.spacing_mut().item_spacing.y = 0.0;
    for (title, text) in [
        (t("Camera"), holds.camera.map(|claim| claim.name()).unwrap_or_default().to_owned()),
        (t("Waiting"), holds.pending.map(|step| step.name()).unwrap_or_default().to_owned()),
        (t("Close-up"), sequence.unwrap_or_default().to_owned()),
        (t("Timers"), timers.collect::<Vec<_>>().join("\n")),
        (t("Stand-ins"), stand_ins.collect::<Vec<_>>().join(", ")),
        (t("Hidden"), hidden.collect::<Vec<_>>().join(", ")),
        (
            t("Listening"),
            if holds.is_listening { t("For new entities").into() } else { String::new() },
        ),
        (t("Markers"), if holds.markers > 0 { holds.markers.to_string() } else { String::new() }),
    ] {
        if !text.is_empty() {
            readout(ui, title, text);
        }
    }
}
