//! What a panel can ask for, besides editing the scene and the preferences.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use super::dialog::Dialog;
use super::files::review_dialog::ReviewChoices;
use super::menu_command::MenuCommand;
use super::selection::ListEntry;
use super::shell::notices::NoticeLevel;
use super::tool::Tool;
use super::widgets::WidgetCommand;
use super::workspace::TabId;
use crate::analysis::framing::SpotMap;
use crate::base::language::Text;
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::base::time::Ticks;
use crate::project::LinkedFile;
use crate::scene::{Example, Member, Screen};
use crate::world::{Bounds, Pose};

/// It is carried out in the same pass, after the sender's edits have been committed.
pub enum PanelCommand {
    Menu(MenuCommand),
    Viewport(ViewportCommand),
    Widget(WidgetCommand),
    Notify(NoticeLevel, Problem),
    /// An export that starts outdates the failure of the last.
    ForgetOutdatedNotices,
    OpenTab(TabId),
    OpenDialog(Box<dyn Dialog>),

    SelectEntry(Option<ListEntry>),
    SelectCue(Option<usize>),
    SelectRole(i64),
    /// Takes an index into the scene's dungeons.
    ShowDungeon(usize),
    /// The same for its variants. `None` is the scene itself.
    ShowVariant(Option<usize>),
    /// Previews another party, or with `None` the scene's own again.
    TryParty(Option<Vec<Member>>),

    /// Pauses the timeline that is on show at this time.
    StopAt(Ticks),
    Play,
    /// Moves the run's playhead to `start`, and zooms its timeline to `shown`.
    GoToPhase {
        start: Ticks,
        shown: [Ticks; 2],
    },

    StartSweep,
    CancelSweep,
    StartRecording,
    CancelRecording,
    CancelExports,
    /// It holds for the review whose file is chosen next.
    PlanReview(ReviewChoices),
    RememberHandoffFolder(PathBuf),
    /// From now on, each edit replaces the data in this hand-off.
    UpdateGameIn(PathBuf),
    GiveUpFile(LinkedFile),
    ReloadTables,

    /// Saves the scene, unless its file was changed outside.
    SaveTo(PathBuf),
    /// Saves the scene whatever the file holds.
    SaveOver(PathBuf),
    /// Drops the unsaved edits for the file that was changed outside.
    TakeOutsideChange,
    /// Keeps both. Of the keys that both have changed, the file's value wins for these.
    MergeOutsideChange(BTreeSet<String>),
    /// Leaves the scene once nothing would be lost, or the user has agreed to lose it.
    AskToClose(PendingClose),
    /// Leaves the scene without asking.
    Close(PendingClose),
    DiscardOrphan,
    PostponeOrphan,
}

/// What other panels can ask of the viewport.
pub enum ViewportCommand {
    /// Goes with [`PanelCommand::TryParty`].
    ShowTrialParty {
        description: Text,
        /// With none, the view stays as it is.
        worst_screen: Option<Screen>,
    },
    /// Takes up a tool, or puts it down if it is in hand.
    ToggleTool(Tool),
    ShowPhoto,
    /// Shows the party this many seconds into their pose's clip.
    ShowPoseAfter(f64),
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

/// What the open scene is left for.
#[derive(Clone, Debug, PartialEq)]
pub enum PendingClose {
    Open(PathBuf),
    Example(Example),
    /// The work that a crash left behind.
    Recover,
    Quit,
}

impl From<MenuCommand> for PanelCommand {
    fn from(command: MenuCommand) -> Self {
        Self::Menu(command)
    }
}

impl From<ViewportCommand> for PanelCommand {
    fn from(command: ViewportCommand) -> Self {
        Self::Viewport(command)
    }
}

/// The commands that panels have sent, in order.
#[derive(Default)]
pub struct Outbox(RefCell<Vec<PanelCommand>>);

impl Outbox {
    pub fn send(&self, command: impl Into<PanelCommand>) {
        self.0.borrow_mut().push(command.into());
    }

    pub fn tell(&self, news: Text) {
        self.send(PanelCommand::Notify(NoticeLevel::News, Problem::new(news)));
    }

    pub fn warn(&self, problem: Problem) {
        self.send(PanelCommand::Notify(NoticeLevel::Warning, problem));
    }

    pub fn warn_of_all(&self, problems: Vec<Problem>) {
        problems.into_iter().for_each(|problem| self.warn(problem));
    }

    pub fn error(&self, problem: Problem) {
        self.send(PanelCommand::Notify(NoticeLevel::Error, problem));
    }

    /// Returns the value, or shows the error.
    pub fn report<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|problem| self.error(problem)).ok()
    }

    pub fn into_commands(self) -> Vec<PanelCommand> {
        self.0.into_inner()
    }
}
