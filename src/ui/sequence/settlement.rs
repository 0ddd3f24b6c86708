//! The Settlement tab: jumping to a phase, what the sequence holds, and its settings.

use egui::{RichText, Ui};

use crate::base::language::{Text, Translator, text, tr};
use crate::scene::{
    CueCommand, Fault, MAX_TITLES, Member, ResultsFrom, SettlementSettings, Stat, Title, Typed,
    Value,
};
use crate::sim::{Entity, Holds, Phase, Place, RunAtTime};
use crate::ui::App;
use crate::ui::widgets::form::{Form, icon_button, named, note, readout};
use crate::ui::widgets::{editors, theme};

impl App {
    pub(super) fn settlement_tab(&mut self, ui: &mut Ui) {
        let Some(recording) = self.sequence.player.recording() else {
            return;
        };
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 3.0;
            ui.weak(tr!(ui, "Go to"));
            for &phase in &Phase::ALL[..4] {
                let start = recording.start_of(phase);
                let button =
                    ui.add_enabled(start.is_some(), egui::Button::new(ui.translate(phase)));
                let button = named(button, &tr!(ui, "Go to {phase}", phase))
                    .on_disabled_hover_text(tr!(ui, "This run has no such phase."));
                if let Some(start) = start.filter(|_| button.clicked()) {
                    (self.sequence.timeline.now, self.sequence.timeline.range) = (start, None);
                    self.sequence.lanes.show_only([recording.match_end, recording.end]);
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.weak(tr!(ui, "Press"));
            self.command_button(ui, tr!(ui, "Skip"), CueCommand::Skip(None));
            self.command_button(ui, tr!(ui, "Settle"), CueCommand::Settle);
            self.command_button(ui, tr!(ui, "Leave"), CueCommand::Leave);
        });
        theme::group(ui, text!("Faults"), true, |ui| self.fault_switches(ui, &Fault::ALL[3..]));
        theme::group(ui, text!("What the sequence holds"), true, |ui| {
            self.sequence.player.show.iter().for_each(|show| holdings(ui, show));
        });
    }

    pub(super) fn settlement_inspector(&mut self, ui: &mut Ui) {
        let defaults = &SettlementSettings::default();
        theme::group(ui, text!("Results"), true, |ui| self.results_settings(ui, defaults));
        theme::group(ui, text!("Tween"), self.scene.settlement.tween, |ui| {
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
            theme::group(ui, Text::declared(title), open, |ui| {
                _ = Form::new(ui, settings, defaults).rows(keys)
            });
        }
        theme::group(ui, text!("Titles"), false, |ui| self.titles(ui));
        theme::group(ui, text!("Markers"), false, |ui| self.marker_rows(ui));
    }

    fn results_settings(&mut self, ui: &mut Ui, defaults: &SettlementSettings) {
        let language = ui.language();
        let scene = &mut *self.scene;
        let mut form = Form::new(ui, &mut scene.settlement, defaults);
        Self::member_row(&mut form, "mvp", &scene.members, tr!(language, "The server's choice"));
        form.rows(&["results"]);
        match scene.settlement.results {
            ResultsFrom::Fight => {}
            ResultsFrom::HitLog => {
                Form::new(ui, &mut scene.hits, &crate::scene::HitSettings::default())
                    .rows(&["log"]);
                note(
                    ui,
                    tr!(language, "A hit counts for the member whom its source or target names."),
                );
            }
            ResultsFrom::Typed => {
                Form::new(ui, &mut scene.settlement, defaults).rows(&["typed_duration"]);
                note(ui, tr!(language, "Damage, damage taken and healing:"));
                for member in &mut scene.members {
                    ui.weak(language.translate(member.title()));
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
                tr!(language, "There is no MVP: nobody holds a title with no statistic."),
            );
        }
    }

    fn titles(&mut self, ui: &mut Ui) {
        let editable = |title: crate::scene::TitleInUse| Title {
            name: ui.translate(title.name),
            stat: title.stat,
            level: title.level,
        };
        let before: Vec<_> = if self.scene.titles.is_empty() {
            self.scene.titles_in_use().into_iter().map(editable).collect()
        } else {
            self.scene.titles.clone()
        };
        let mut place = 0;
        let mut titles = before.clone();
        titles.retain_mut(|title| {
            place += 1;
            let rows = |ui: &mut Ui| {
                let remove = |ui: &mut Ui| {
                    before.len() > 1
                        && icon_button(
                            ui,
                            "×",
                            &tr!(ui, "Remove {title}", title = title.shown_name()),
                        )
                        .clicked()
                };
                let is_removed = egui::Sides::new()
                    .show(ui, |ui| ui.weak(ui.translate(title.shown_name())), remove)
                    .1;
                let stats = Stat::ALL.iter().map(|stat| (stat.to_value(), ui.translate(stat)));
                let options = [(Value::Unset, tr!(ui, "Nothing: the MVP").to_owned())]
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
        if ui
            .add_enabled(titles.len() < MAX_TITLES, egui::Button::new(tr!(ui, "Add a title")))
            .clicked()
        {
            titles.push(Title {
                name: tr!(ui, "Runner-up").into(),
                stat: Some(Stat::Damage),
                level: 2,
            });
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
        ui.label(RichText::new(tr!(ui, "Nothing")).color(theme::GOOD));
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let name = |who: usize| setup.party[who].member.title();
    let hidden = holds.hidden.iter().map(|entity| match *entity {
        Entity::Member(who) => ui.translate(name(who)),
        Entity::Summon(id) => tr!(ui, "summon {id}", id),
        Entity::Wave(wave) => tr!(ui, "the enemies of wave {wave}", wave),
    });
    let stand_ins =
        holds.stand_ins.iter().map(|stand_in| match (stand_in.is_shown, stand_in.place) {
            (false, _) => tr!(ui, "{name} (hidden)", name = name(stand_in.who)),
            (_, Place::Marker(marker)) => {
                tr!(ui, "{name} on marker {marker}", name = name(stand_in.who), marker)
            }
            (_, Place::Slot) => ui.translate(name(stand_in.who)),
        });
    let timers = holds.timers.pending().iter().map(|(at, wait)| {
        tr!(ui, "{wait}: {secs:.1} s", wait = wait.name(), secs = (*at - show.now).secs())
    });
    let sequence = holds
        .sequence
        .map(|it| if it.started.is_some() { tr!(ui, "Started") } else { tr!(ui, "Loaded") });
    for (title, text) in [
        (
            tr!(ui, "Camera"),
            holds.camera.map(|claim| ui.translate(claim.name())).unwrap_or_default(),
        ),
        (
            tr!(ui, "Waiting"),
            holds.pending.map(|step| ui.translate(step.name())).unwrap_or_default(),
        ),
        (tr!(ui, "Close-up"), sequence.unwrap_or_default().to_owned()),
        (tr!(ui, "Timers"), timers.collect::<Vec<_>>().join("\n")),
        (tr!(ui, "Stand-ins"), stand_ins.collect::<Vec<_>>().join(", ")),
        (tr!(ui, "Hidden"), hidden.collect::<Vec<_>>().join(", ")),
        (
            tr!(ui, "Listening"),
            if holds.is_listening { tr!(ui, "For new entities").into() } else { String::new() },
        ),
        (
            tr!(ui, "Markers"),
            if holds.markers > 0 { holds.markers.to_string() } else { String::new() },
        ),
    ] {
        if !text.is_empty() {
            readout(ui, title, text);
        }
    }
}
