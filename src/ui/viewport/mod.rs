//! The middle of the window. It is one panel, with a file for each of its views.
//!
//! A pass calls [`Viewport::take_input`] and then [`Viewport::paint`]. The project takes the edits
//! in between, so a dragged party is drawn where the pointer is.

mod compare;
mod enemy_handles;
mod free_camera;
mod free_view;
mod guides;
mod handles;
mod lens;
pub mod level_parts;
mod marker_overlay;
mod photo_view;
mod player_view;

mod role_view;
mod run_view;
mod screenshot;
mod spot_overlay;
mod swatches_view;
mod toolbar;
mod wall_layout;

use compare::Compare;
use egui::{Rect, Ui};
use free_camera::FreeCamera;
use glam::DVec3;
pub use guides::paint_ui_rects;
use level_parts::LevelPartList;
use screenshot::Screenshot;

use super::context::PanelContext;
use super::workspace::Subject;
use crate::analysis::framing::SpotMap;
use crate::base::language::Text;
use crate::base::shared::Shared;
use crate::formats::gltf::ModelFile;
use crate::frame::{Acting, Layers};
use crate::popup::Playback;
use crate::project::Preview;
use crate::scene::Screen;
use crate::sim::RunAtTime;
use crate::world::{Bounds, Pose, Stage};

/// In less room than this, no picture is drawn.
const MIN_SIDE: f32 = 48.0;
/// A move of the party this far would leave the free camera looking at nothing.
const LOST_FROM_VIEW_CM: f64 = 3000.0;

/// What other panels can ask of the viewport.
pub enum ViewportCommand {
    /// Goes with [`super::PanelCommand::TryParty`].
    ShowTrialParty {
        description: Text,
        worst_screen: Screen,
    },
    ToggleDrawingUiRect,
    /// Makes clicks in the free view add the level's nodes to a list, or ends that.
    PickLevelParts(Option<LevelPartList>),
    /// Shows the party this many seconds into their pose's clip.
    ShowPoseAfter(f64),
    /// Shows or hides the outlines by which enemies are dragged on the player's screen.
    TogglePlacingEnemies,
    /// Shows the player's screen, with the popups that are never read outlined for as long as it is paused.
    OutlineLostPopups(Screen),
    /// Lays a map of spots on the floor, or takes it away.
    ShowSpots(Option<Shared<SpotMap>>),
    /// Puts the free camera above this part of the world.
    LookDownOn(Bounds),
    /// The free camera also moves to the role's pose, to be flown on from there.
    LookThroughRole(Pose),
    LookThroughCloseUp,
    FlyFrom(Pose),
}

/// What other panels can read of the viewport.
#[derive(Clone)]
pub struct ViewportSummary {
    /// The screen that the photo and the run are shown on.
    pub screen: Screen,
    pub free_camera: Pose,
    pub is_drawing_ui_rect: bool,
    pub is_placing_enemies: bool,
    pub picked_part_list: Option<LevelPartList>,
    /// The pinned state if any of it shows, and its share of the picture's width.
    pub compared: Option<(Shared<Preview>, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ViewMode {
    FreeCamera,
    Photo,
    Wall,
    Swatches,
    RoleCamera,
    CloseUp,
    PlayersScreen,
}

impl ViewMode {
    /// In the toolbar's order. The first stands in for any mode that the subject does not offer.
    fn offered_for(context: &PanelContext) -> &'static [Self] {
        match context.subject {
            Subject::LineUp => &[Self::FreeCamera, Self::Photo, Self::Wall],
            Subject::Popups if context.derived.plays_fight() => {
                &[Self::PlayersScreen, Self::FreeCamera, Self::Swatches]
            }
            Subject::Popups => {
                &[Self::PlayersScreen, Self::FreeCamera, Self::Photo, Self::Wall, Self::Swatches]
            }
            Subject::Fight | Subject::Settlement => &[Self::PlayersScreen, Self::FreeCamera],
            Subject::Role => &[Self::FreeCamera, Self::RoleCamera, Self::CloseUp],
        }
    }
}

/// How one place is looked at.
struct Vantage {
    mode: ViewMode,
    camera: FreeCamera,
}

impl Vantage {
    fn toggle(&mut self, mode: ViewMode) {
        self.mode = if self.mode == mode { ViewMode::FreeCamera } else { mode };
    }
}

pub struct Viewport {
    /// The photo, the hits and the run happen in different places, so each keeps its own mode and camera.
    on_party: Vantage,
    on_hits: Vantage,
    on_run: Vantage,
    /// It counts only while the scene still has it.
    chosen_screen: Option<Screen>,
    layers: Layers,
    shows_fight_in_line_up: bool,
    guides: guides::Guides,
    compare: Option<Compare>,
    trial_party_description: Text,
    /// Whether the next drag on a screen draws a rectangle of the game's interface.
    is_drawing_ui_rect: bool,
    picked_part_list: Option<LevelPartList>,
    /// Whether the party goes on playing its pose.
    plays_pose: bool,
    handles: handles::Handles,
    /// Where the party was in the last pass.
    party_centre: DVec3,
    shown_dungeon: usize,
    level_file: Option<Shared<ModelFile>>,
    screenshot: Option<Screenshot>,
    player_view: player_view::PlayerView,
    /// The spot finder's, while its tab is open.
    spot_map: Option<Shared<SpotMap>>,
}

impl Viewport {
    pub fn new(stage: &Stage) -> Self {
        Self {
            on_party: Vantage { mode: ViewMode::FreeCamera, camera: FreeCamera::overview(stage) },
            on_run: Vantage { mode: ViewMode::PlayersScreen, camera: FreeCamera::overview(stage) },
            on_hits: Vantage { mode: ViewMode::PlayersScreen, camera: FreeCamera::overview(stage) },
            chosen_screen: None,
            layers: Layers::OVERVIEW,
            guides: guides::Guides::default(),
            compare: None,
            trial_party_description: Text::default(),
            is_drawing_ui_rect: false,
            picked_part_list: None,
            plays_pose: false,
            handles: handles::Handles::default(),
            party_centre: stage.bounds.centre(),
            shown_dungeon: 0,
            level_file: stage.site.ground.level_file(),
            screenshot: None,
            player_view: player_view::PlayerView::default(),
            spot_map: None,
            shows_fight_in_line_up: false,
        }
    }

    /// Shows the toolbar, and lets the party be dragged. Returns the room that is left for pictures.
    pub fn take_input(&mut self, ui: &mut Ui, context: &mut PanelContext) -> Rect {
        self.follow_party(context);
        if context.subject != Subject::LineUp
            || ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            self.picked_part_list = None;
        }
        self.follow_screenshot(ui.ctx(), context.preview);
        let mode = &mut self.vantage(context.subject).mode;
        let offered = ViewMode::offered_for(context);
        if !offered.contains(mode) {
            *mode = offered[0];
        }
        self.show_toolbar(ui, context);
        self.show_trial_party_banner(ui, context);

        let room = ui.available_rect_before_wrap();
        if room.size().min_elem() >= MIN_SIDE
            && self.vantage(context.subject).mode == ViewMode::FreeCamera
        {
            self.take_free_view_input(ui, context, room);
        }
        room
    }

    pub fn paint(&mut self, ui: &mut Ui, context: &mut PanelContext, room: Rect) {
        if room.size().min_elem() < MIN_SIDE {
            return;
        }
        match (context.subject, self.vantage(context.subject).mode) {
            (Subject::Fight | Subject::Settlement, _) => self.show_run(ui, context, room),
            (Subject::Role, _) => self.show_role(ui, context, room),
            (_, ViewMode::PlayersScreen) => self.show_player_view(ui, context, room),
            (_, ViewMode::FreeCamera) if context.derived.plays_fight() => {
                self.show_free_fight(ui, context, room)
            }
            (_, ViewMode::Photo) => self.show_photo(ui, context, room),
            (_, ViewMode::Wall) => self.show_wall(ui, context, room),
            (_, ViewMode::Swatches) => self.show_swatches(ui, context, room),
            _ => self.show_free_view(ui, context, room),
        }
    }

    /// The pinned state, with the playback of its hits.
    pub fn pinned(&self) -> Option<(&Shared<Preview>, &Playback)> {
        self.compare.as_ref().map(|compare| (&compare.pinned, &compare.playback))
    }

    /// Whether the enemies and the popups show. The game hides them for the photo, and so does the
    /// line-up, unless it is asked.
    pub fn shows_fight(&self, subject: Subject) -> bool {
        if subject == Subject::LineUp { self.shows_fight_in_line_up } else { self.layers.fight }
    }

    pub fn summary(&self, preview: &Preview) -> ViewportSummary {
        ViewportSummary {
            screen: self.screen(preview),
            free_camera: self.on_party.camera.pose(),
            is_drawing_ui_rect: self.is_drawing_ui_rect,
            is_placing_enemies: self.player_view.is_placing_enemies,
            picked_part_list: self.picked_part_list,
            compared: self.compare.as_ref().and_then(Compare::shown_part),
        }
    }

    pub fn run(&mut self, subject: Subject, command: ViewportCommand) {
        let Vantage { mode, camera } = &mut self.on_party;
        match command {
            ViewportCommand::ShowTrialParty { description, worst_screen } => {
                self.trial_party_description = description;
                if *mode == ViewMode::Photo {
                    self.chosen_screen = Some(worst_screen);
                } else {
                    *mode = ViewMode::Wall;
                }
            }
            ViewportCommand::ToggleDrawingUiRect => {
                self.is_drawing_ui_rect = !self.is_drawing_ui_rect;
                if subject == Subject::Popups {
                    self.on_hits.mode = ViewMode::PlayersScreen;
                } else if *mode == ViewMode::FreeCamera {
                    *mode = ViewMode::Photo;
                }
            }
            ViewportCommand::TogglePlacingEnemies => {
                self.player_view.is_placing_enemies ^= true;
                self.on_hits.mode = ViewMode::PlayersScreen;
            }
            ViewportCommand::OutlineLostPopups(screen) => {
                self.player_view.outlines_lost = true;
                self.on_hits.mode = ViewMode::PlayersScreen;
                self.chosen_screen = Some(screen);
            }
            ViewportCommand::PickLevelParts(part_list) => {
                self.picked_part_list = part_list;
                *mode = ViewMode::FreeCamera;
            }
            ViewportCommand::ShowPoseAfter(secs) => {
                self.layers.acting = Acting::Photo(secs);
                self.plays_pose = false;
            }
            ViewportCommand::ShowSpots(map) => self.spot_map = map,
            ViewportCommand::LookDownOn(bounds) => {
                *mode = ViewMode::FreeCamera;
                camera.look_down_on(bounds);
            }
            ViewportCommand::LookThroughRole(pose) => {
                *mode = ViewMode::RoleCamera;
                camera.take_pose(pose);
            }
            ViewportCommand::LookThroughCloseUp => *mode = ViewMode::CloseUp,
            ViewportCommand::FlyFrom(pose) => {
                *mode = ViewMode::FreeCamera;
                camera.take_pose(pose);
            }
        }
    }

    /// Switches between the free camera and what the player sees.
    pub fn toggle_full_size(&mut self, subject: Subject) {
        let mode = if matches!(subject, Subject::LineUp | Subject::Role) {
            ViewMode::Photo
        } else {
            ViewMode::PlayersScreen
        };
        self.vantage(subject).toggle(mode);
    }

    pub fn toggle_wall(&mut self, subject: Subject) {
        self.vantage(subject).toggle(ViewMode::Wall);
    }

    /// Frames one slot's member, or else the whole party.
    pub fn look_at_party(&mut self, subject: Subject, stage: &Stage, slot: Option<usize>) {
        let Vantage { mode, camera } = self.vantage(subject);
        *mode = ViewMode::FreeCamera;
        match slot.map(|slot| &stage.slots[slot]) {
            Some(slot) => camera.frame(slot.body.centre(slot.feet), slot.body.height),
            None => *camera = FreeCamera::overview(stage),
        }
    }

    /// Puts the free camera where it sees the settlement's stage, or behind and above the player.
    pub fn look_at_run(&mut self, subject: Subject, stage: &Stage, run: Option<&RunAtTime>) {
        let Vantage { mode, camera } = self.vantage(subject);
        *mode = ViewMode::FreeCamera;
        if subject == Subject::Settlement {
            *camera = FreeCamera::overview(stage);
        } else if let Some(run) = run {
            camera.overlook(run.view(1.0).pose);
        }
    }

    pub fn is_dragging_party(&self) -> bool {
        self.handles.is_held()
    }

    pub fn pin(&mut self, preview: &Shared<Preview>) {
        self.compare = Some(Compare::new(preview.clone()));
    }

    pub fn has_pinned_state(&self) -> bool {
        self.compare.is_some()
    }

    pub fn flip(&mut self) {
        if let Some(compare) = &mut self.compare {
            compare.flip();
        }
    }

    /// Keeps the pinned popups up with the current ones.
    pub fn play_pinned(&mut self, subject: Subject, current: &Playback) {
        if let Some(compare) = &mut self.compare {
            compare.follow(subject, current);
        }
    }

    fn vantage(&mut self, subject: Subject) -> &mut Vantage {
        match subject {
            Subject::LineUp | Subject::Role => &mut self.on_party,
            Subject::Popups => &mut self.on_hits,
            Subject::Fight | Subject::Settlement => &mut self.on_run,
        }
    }

    /// The scene's screens, and the screenshot's own.
    fn screens(&self, preview: &Preview) -> Vec<Screen> {
        let mut screens = preview.stage().camera.screens.clone();
        if let Some(screenshot) = &self.screenshot
            && !screens.contains(&screenshot.screen())
        {
            screens.push(screenshot.screen());
        }
        screens
    }

    pub fn screen(&self, preview: &Preview) -> Screen {
        let screens = self.screens(preview);
        self.chosen_screen.filter(|screen| screens.contains(screen)).unwrap_or(screens[0])
    }

    fn switch_to_photo_on(&mut self, subject: Subject, screen: Screen) {
        self.vantage(subject).mode = ViewMode::Photo;
        self.chosen_screen = Some(screen);
    }

    /// The free camera goes after a party that has jumped out of sight, or into a new level.
    fn follow_party(&mut self, context: &PanelContext) {
        let stage = context.preview.stage();
        let was_at = std::mem::replace(&mut self.party_centre, stage.bounds.centre());
        let was_in = std::mem::replace(&mut self.shown_dungeon, context.preview.shown_dungeon);
        let is_being_placed = self.is_dragging_party() || self.spot_map.is_some();
        let has_jumped = self.party_centre.distance(was_at) > LOST_FROM_VIEW_CM && !is_being_placed;
        let old_level = std::mem::replace(&mut self.level_file, stage.site.ground.level_file());
        let has_new_level = self.level_file.is_some() && self.level_file != old_level;
        if has_jumped || has_new_level || was_in != self.shown_dungeon {
            self.vantage(context.subject).camera = FreeCamera::overview(stage);
        }
    }

    /// A newly linked screenshot is shown at once.
    fn follow_screenshot(&mut self, ctx: &egui::Context, preview: &Preview) {
        if preview.screenshot.as_ref() == self.screenshot.as_ref().map(Screenshot::picture) {
            return;
        }
        self.screenshot = preview.screenshot.clone().map(|picture| Screenshot::new(ctx, picture));
        if let Some(screenshot) = &self.screenshot {
            self.switch_to_photo_on(Subject::LineUp, screenshot.screen());
        }
    }
}
