//! The interface, driven by its labels.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use curtaincall::internals::popup::Style;
use curtaincall::internals::project::{FileNeeds, Preview, Project};
use curtaincall::internals::scene::{PlayedHits, Scene};
use curtaincall::internals::sim::RunAtTime;
use curtaincall::internals::ui::{App, Subject, UserState, install_theme};
use egui::accesskit::Role;
use egui::{Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::popups::alive;
use crate::support::{Folder, assert_mentions};

pub struct User(pub Harness<'static, App>);

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl User {
    pub fn opens(scene: Option<&Path>) -> Self {
        Self::with_user_state(scene, UserState::default())
    }

    pub fn opens_as_programmer(scene: Option<&Path>) -> Self {
        let mut user_state = UserState::default();
        user_state.preferences.shows_programmer_tools = true;
        Self::with_user_state(scene, user_state)
    }

    pub fn with_user_state(scene: Option<&Path>, user_state: UserState) -> Self {
        let mut app =
            App::new(Project::open(scene, &[], FileNeeds::Everything).unwrap(), user_state);
        app.clock(Subject::LineUp).playing = false;
        app.user_state.picker.system_has_dialog = false;
        // Tall enough that nothing needs scrolling to.
        let builder =
            Harness::builder().with_size(vec2(1400.0, 2000.0)).with_context_setup(install_theme);
        let mut user = Self(builder.build_ui_state(|ui, app: &mut App| app.ui(ui), app));
        user.settle();
        user
    }

    pub fn app(&self) -> &App {
        self.0.state()
    }

    /// The settings as a save would write them.
    pub fn scene(&self) -> &Scene {
        self.app().project.scene()
    }

    pub fn preview(&self) -> &Preview {
        self.app().project.preview()
    }

    pub fn run(&self) -> &RunAtTime {
        self.app().derived().run.at_playhead().unwrap()
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.app().project.has_unsaved_changes()
    }

    /// Sets up a test without going through the panels.
    pub fn edits(&mut self, edit: impl FnOnce(&mut Scene)) {
        self.0.state_mut().project.edit(edit).unwrap();
    }

    pub fn pauses_the_run(&mut self) {
        self.0.state_mut().clock(Subject::Fight).playing = false;
    }

    pub fn settle(&mut self) {
        self.0.run_steps(4);
    }

    pub fn clicks(&mut self, label: &str) {
        self.0.get_all_by_label(label).next().unwrap().click();
        self.settle();
    }

    pub fn presses(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn types(&mut self, role: Role, label: &str, text: &str) {
        self.0.get_by_role_and_label(role, label).focus();
        self.settle();
        self.presses(Modifiers::COMMAND, Key::A);
        self.0.event(egui::Event::Text(text.into()));
        self.settle();
        self.presses(Modifiers::NONE, Key::Enter);
    }

    pub fn sets(&mut self, label: &str, number: &str) {
        self.types(Role::SpinButton, label, number);
    }

    pub fn picks_file(&mut self, path: &Path) {
        self.types(Role::TextInput, "Path", path.to_str().unwrap());
    }

    pub fn drops(&mut self, path: PathBuf) {
        self.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        self.settle();
    }

    pub fn clicks_at(&mut self, place: Pos2) {
        self.0.hover_at(place);
        self.settle();
        self.0.drag_at(place);
        self.0.drop_at(place);
        self.settle();
    }

    pub fn drags(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.0.drag_at(from);
        for share in [0.3, 0.6, 1.0] {
            self.settle();
            self.0.hover_at(from.lerp(to, share));
        }
        self.settle();
        self.0.drop_at(to);
        self.settle();
    }

    pub fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// For what another thread brings.
    #[track_caller]
    pub fn waits_until(&mut self, done: impl Fn(&Self) -> bool) {
        let gives_up = Instant::now() + Duration::from_secs(120);
        while !done(self) {
            assert!(Instant::now() < gives_up, "it never happened");
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
        self.settle();
    }
}

#[test]
fn a_radius_changes_the_line_up() {
    let mut user = User::opens(None);
    user.clicks("Giant");
    user.sets("Radius", "120");
    let giant = &user.preview().stage().slots[0];
    assert_eq!((giant.body.radius, giant.feet.x), (120.0, -120.0));
    assert!(user.sees("Reset Radius"));
}

#[test]
fn the_fov_changes_the_readout_and_the_focal_length_changes_the_fov() {
    let mut user = User::opens(None);
    assert!(user.sees("822.7 cm"));
    assert!(user.sees("835.2 cm (+12.5)"));
    user.sets("FOV", "90");
    assert!(user.sees("475.0 cm"));
    user.sets("Focal length", "50");
    assert_eq!(user.scene().camera.fov, 39.5978);
    user.clicks("Reset FOV");
    assert!(user.sees("822.7 cm"));
    assert!(!user.has_unsaved_changes());
}

#[test]
fn a_threshold_and_a_hex_colour_change_the_popups() {
    let mut user = User::opens(None);
    let white = |user: &User| {
        alive(user.app().derived().hit_playback()).iter().any(|popup| popup.style == Style::White)
    };
    user.edits(|scene| scene.hits.play = Some(PlayedHits::Stream));
    user.clicks("Popups");
    assert!(white(&user));
    user.sets("White below", "0");
    assert!(!white(&user));
    user.types(Role::TextInput, "Yellow", "00CCff");
    assert_eq!(
        user.app().frames()[0].popups.unwrap().looks.settings.colors.yellow.0,
        [0x00, 0xcc, 0xff]
    );
}

#[test]
fn a_slider_changes_the_picture_in_the_same_pass() {
    let mut user = User::opens(None);
    let photo_tangent = |user: &User| user.app().frames()[1].world.view.tangents.x;
    let before = photo_tangent(&user);
    user.0.get_by_role_and_label(Role::Slider, "FOV").set_value_accesskit(90.0);
    user.0.step();
    assert!(before < 0.6);
    assert!((photo_tangent(&user) - 1.0).abs() < 1e-9);
}

#[test]
fn one_drag_is_one_step_of_undo() {
    let mut user = User::opens(None);
    user.clicks("Formation");
    let slider = user.0.get_by_role_and_label(Role::Slider, "Spacing").rect();
    user.drags(slider.center(), slider.right_center());
    assert_eq!(user.scene().formation.space, 200.0);
    user.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.scene().formation.space, 20.0);
    user.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.scene().formation.space, 200.0);
}

#[test]
fn a_minimum_takes_its_maximum_along() {
    let mut user = User::opens(None);
    user.sets("Min distance", "3000");
    assert_eq!(user.scene().camera.max_distance, 3000.0);
}

#[test]
fn members_are_removed_added_and_renamed() {
    let mut user = User::opens(None);
    user.clicks("Add member");
    assert_eq!(user.scene().members.len(), 8, "the party is full");
    user.clicks("Remove Borin");
    user.clicks("Add member");
    user.types(Role::TextInput, "Name", "阿布 p");
    let names: Vec<_> =
        user.app().frames()[0].labels.iter().map(|label| label.text.clone()).collect();
    assert_eq!(names.len(), 8);
    assert!(names.contains(&"阿布 p".into()));
    assert!(!names.contains(&"Borin".into()));
}

#[test]
fn one_key_shows_the_photo_at_full_size() {
    let mut user = User::opens(None);
    let inset = user.app().frames()[1].size;
    user.presses(Modifiers::NONE, Key::P);
    let frames = user.app().frames();
    assert_eq!(frames.len(), 1);
    assert!(frames[0].size.x > 2 * inset.x);
    assert_eq!(frames[0].world.view.pose, user.preview().stage().shot.pose);
}

#[test]
fn unsaved_work_is_asked_about_and_saved() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.sets("Pitch", "-7");
    user.presses(Modifiers::COMMAND, Key::Q);
    user.clicks("Cancel");
    assert!(!user.app().has_quit);
    assert!(user.app().title().starts_with("Demo*"));
    user.presses(Modifiers::COMMAND, Key::Q);
    user.clicks("Save");
    user.picks_file(&folder.path("mine"));
    assert_mentions(folder.read("mine.toml"), &["pitch = -7.0"]);
    assert!(user.app().has_quit);
}

#[test]
fn a_broken_file_is_reported_and_changes_nothing() {
    let folder = Folder::new();
    let mut user = User::opens(None);
    user.presses(Modifiers::COMMAND, Key::O);
    user.picks_file(&folder.write("bad.toml", "format = 1\n[camera]\nfov = 0\n"));
    assert!(user.sees("bad.toml, line 3: camera.fov"));

    user.clicks("Popups");
    user.clicks("Choose Hit log");
    user.picks_file(&folder.write("bad.csv", "time,amount\n1,x\n"));
    user.waits_until(|user| user.sees("line 2: column 2 (amount)"));
    user.clicks("Cancel");
    assert!(!user.has_unsaved_changes());

    user.clicks("Choose Hit log");
    user.picks_file(&folder.write("good.csv", "time,amount\n100,77\n"));
    user.waits_until(|user| user.app().derived().hit_playback().combat.hits.count() == 1);
    assert_eq!(alive(user.app().derived().hit_playback())[0].value, 77.0);
}
