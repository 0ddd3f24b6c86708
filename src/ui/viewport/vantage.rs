//! How one place is looked at: in which view, and from where in the free camera.

use super::free_camera::FreeCamera;
use crate::base::choice::choice;
use crate::sim::RunAtTime;
use crate::ui::menu_command::MenuCommand;
use crate::ui::workspace::Subject;
use crate::world::Stage;

choice! {
    pub enum ViewMode {
        FreeCamera = "free_camera", "Free camera";
        Photo = "photo", "Photo";
        Wall = "wall", "Screen wall";
        Sizes = "sizes", "Every size";
        Swatches = "swatches", "Swatches";
        RoleCamera = "role_camera", "Through the role's camera";
        CloseUp = "close_up", "Through the close-up";
        PlayersScreen = "players_screen", "Player's screen";
    }
}

impl ViewMode {
    /// In the toolbar's order. The first stands in for any mode that the subject does not offer.
    pub fn offered_for(subject: Subject) -> &'static [Self] {
        match subject {
            Subject::LineUp => &[Self::FreeCamera, Self::Photo, Self::Wall, Self::Sizes],
            Subject::Popups => &[Self::PlayersScreen, Self::FreeCamera, Self::Swatches],
            Subject::Fight | Subject::Settlement => &[Self::PlayersScreen, Self::FreeCamera],
            Subject::Role => &[Self::FreeCamera, Self::RoleCamera, Self::CloseUp],
        }
    }

    pub fn toggled_by(self) -> Option<MenuCommand> {
        match self {
            Self::Photo | Self::CloseUp | Self::PlayersScreen => Some(MenuCommand::TogglePhoto),
            Self::Wall => Some(MenuCommand::ToggleWall),
            _ => None,
        }
    }
}

pub struct Vantage {
    pub mode: ViewMode,
    pub camera: FreeCamera,
}

impl Vantage {
    /// Switches between this mode and the free camera.
    pub fn toggle(&mut self, mode: ViewMode) {
        self.mode = if self.mode == mode { ViewMode::FreeCamera } else { mode };
    }

    /// Switches to the free camera, and returns it to be placed.
    pub fn enter_free_camera(&mut self) -> &mut FreeCamera {
        self.mode = ViewMode::FreeCamera;
        &mut self.camera
    }

    /// Frames one slot's member, or else the whole party.
    pub fn look_at_party(&mut self, stage: &Stage, slot: Option<usize>) {
        let camera = self.enter_free_camera();
        match slot.map(|slot| &stage.slots[slot]) {
            Some(slot) => camera.frame(slot.body.centre(slot.feet), slot.body.height),
            None => *camera = FreeCamera::overview(stage),
        }
    }

    /// Puts the free camera where it sees the settlement's stage, or behind and above the player.
    pub fn look_at_run(&mut self, subject: Subject, stage: &Stage, run: Option<&RunAtTime>) {
        let camera = self.enter_free_camera();
        if subject == Subject::Settlement {
            *camera = FreeCamera::overview(stage);
        } else if let Some(run) = run {
            camera.overlook(run.view(1.0).pose);
        }
    }
}
