//! Playing a scripted run, and asking what happened in it.

use std::sync::Arc;

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::frame::{Frame, Hud, Layers, Play, Seat};
use curtaincall::internals::project::Preview;
use curtaincall::internals::scene::{Cue, Document, Scene};
use curtaincall::internals::sim::{Recording, RunAtTime, Simulation};
use glam::UVec2;
use serde_json::Value;

pub const SIZE: UVec2 = UVec2::new(640, 360);

/// A recorded run, with the preview that its pictures need.
pub struct Run {
    pub preview: Shared<Preview>,
    pub show: RunAtTime,
    /// The same run with its popups. Only [`Self::frame`] moves it.
    pub play: Play,
}

/// Three members and no enemies, in a round of 100 s that starts at once.
///
/// `settings` are as for `--set`, separated by spaces. `cues` are like "1 Down 2; 5 Revive 2".
pub fn scene(settings: &str, cues: &str) -> Scene {
    let text = "format = 1\nmatch = { warmup = 0, round = 100 }\nmember = [
        { uid = 1, name = 'Ann', role_id = 11 },
        { uid = 2, name = 'Bo', role_id = 12 },
        { uid = 3, name = 'Cy', role_id = 13 },
    ]";
    let settings: Vec<_> = settings.split_whitespace().map(String::from).collect();
    let mut scene = Document::parse(text, None, &settings).unwrap().scene;
    for (at, command) in cues.split(';').filter_map(|cue| cue.trim().split_once(' ')) {
        scene.cues.push(Cue::new(at.parse().unwrap(), &scene.command(command).unwrap()));
    }
    scene
}

pub fn play(settings: &str, cues: &str) -> Run {
    Run::of(scene(settings, cues))
}

impl Run {
    pub fn of(scene: Scene) -> Self {
        let preview = crate::support::preview_of(scene);
        let recording = Recording::new(preview.run_setup().clone(), &Progress::default()).unwrap();
        let recording = Arc::new(recording);
        Self {
            show: RunAtTime::new(recording.clone()),
            play: Play::of_run(&preview, recording, None),
            preview,
        }
    }

    /// Seeks to a time, and gives the state there.
    pub fn at(&mut self, secs: f64) -> &Simulation {
        self.show.go_to(Ticks::from_secs(secs));
        &self.show.sim
    }

    /// The events whose JSON matches a filter like "life_state uid=2 side=server".
    pub fn events(&self, filter: &str) -> Vec<Value> {
        let mut words = filter.split(' ');
        let wanted = [("event", words.next().unwrap())].into_iter();
        let wanted: Vec<_> =
            wanted.chain(words.map(|word| word.split_once('=').unwrap())).collect();
        let all =
            self.show.recording.events.iter().map(|event| serde_json::to_value(event).unwrap());
        all.filter(|event| wanted.iter().all(|(key, value)| unquoted(&event[key]) == *value))
            .collect()
    }

    /// The time and one field of each event that matches a filter, like "1 collapsing, 2.5 downed".
    pub fn story(&self, filter: &str, field: &str) -> String {
        let told =
            |event: &Value| format!("{} {}", event["t"].as_f64().unwrap(), unquoted(&event[field]));
        self.events(filter).iter().map(told).collect::<Vec<_>>().join(", ")
    }

    /// The times of the events that match a filter.
    pub fn times(&self, filter: &str) -> Vec<f64> {
        self.events(filter).iter().map(|event| event["t"].as_f64().unwrap()).collect()
    }

    /// The states that one side gave a member, as a story.
    pub fn life(&self, uid: i64, side: &str) -> String {
        self.story(&format!("life_state uid={uid} side={side}"), "state")
    }

    /// The player's picture at a time.
    pub fn frame(&mut self, secs: f64) -> Frame<'_> {
        self.at(secs);
        self.play.go_to(Ticks::from_secs(secs));
        self.play.frame(Seat::Player, self.show.view(16.0 / 9.0), SIZE, &Layers::PLAYER)
    }

    /// All the text on the player's screen.
    pub fn screen(&mut self, secs: f64) -> String {
        let Hud { texts, .. } = self.frame(secs).hud;
        texts.into_iter().map(|text| text.text + " | ").collect()
    }
}

fn unquoted(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
