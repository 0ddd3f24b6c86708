//! All that a panel is given.

use super::background::{Derived, Task};
use super::command::Outbox;
use super::files::game_updater::GameUpdater;
use super::menu_command::MenuCommand;
use super::pictures::Pictures;
use super::selection::Selection;
use super::tool::{ComparedSide, Tool};
use super::user_state::{Preferences, UserState};
use super::widgets::{Clock, WidgetContext};
use super::workspace::{Subject, TabId};
use crate::base::shared::Shared;
use crate::project::{LinkedFile, LoadedAsset, Preview, Project};
use crate::scene::{Dungeon, Role, Scene, Screen};
use crate::sim::RunAtTime;
use crate::world::{Pose, View};

/// A panel can change the drafts of the scene and the preferences, the outbox, and the list of pictures.
pub struct PanelContext<'a> {
    /// The settings to edit. The project takes the changes afterwards, unless they break a rule.
    pub scene: &'a mut Scene,
    pub preferences: &'a mut Preferences,
    pub outbox: &'a Outbox,
    /// The part that forms and other widgets are given.
    pub widgets: WidgetContext<'a>,
    pub pictures: &'a mut Pictures,

    pub project: &'a Project,
    /// What follows from the project as it was before this draft.
    pub preview: &'a Shared<Preview>,
    pub derived: &'a Derived,
    pub user_state: &'a UserState,
    pub selection: Selection,
    pub open_tab: TabId,
    /// That of the open tab.
    pub subject: Subject,
    /// A copy of the clock of the timeline that is on show.
    pub playhead: Clock,
    pub viewport: ViewportSummary,
    pub file_being_read: Option<(&'a LinkedFile, &'a Task<LoadedAsset>)>,
    /// It is there while the game is kept up to date.
    pub game_updater: Option<&'a GameUpdater>,
    /// The menu commands that are greyed out.
    pub unavailable: Vec<MenuCommand>,
}

impl<'a> PanelContext<'a> {
    pub fn can_run(&self, command: MenuCommand) -> bool {
        !self.unavailable.contains(&command)
    }

    /// The draft's dungeon that is on show, or its last if this draft has removed that one.
    pub fn dungeon(&mut self) -> &mut Dungeon {
        let dungeons = self.scene.dungeons_mut();
        &mut dungeons[self.preview.scene.dungeon_index.min(dungeons.len() - 1)]
    }

    /// The recorded run at its playhead, if there is one yet.
    pub fn run(&self) -> Option<&'a RunAtTime> {
        self.derived.run.at_playhead()
    }

    /// What the player sees the played hits through.
    pub fn players_view(&self, screen: Screen) -> Option<View> {
        self.derived.can_show_hits().then(|| self.derived.played().view(screen.aspect()))
    }

    /// The selected role or else the first, with the draft's edits.
    pub fn selected_role(&self) -> Option<Role> {
        let roles = self.preview.roles();
        let ids = roles.ids(self.scene);
        let selected = self.selection.role_id.filter(|id| ids.contains(id));
        Some(roles.current(self.scene, selected.or(ids.first().copied())?))
    }
}

/// What other panels can read of the viewport.
#[derive(Clone)]
pub struct ViewportSummary {
    /// The screen that the photo and the run are shown on.
    pub screen: Screen,
    pub free_camera: Pose,
    /// How the photo is shown.
    pub photo: crate::frame::Layers,
    pub tool: Tool,
    pub pinned: Option<Shared<Preview>>,
    pub compared_side: ComparedSide,
}
