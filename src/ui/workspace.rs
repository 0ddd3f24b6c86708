//! The workspaces, their tabs, and what each tab puts in the viewport.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Workspace {
    LineUp,
    Popups,
    Sequence,
}

impl Workspace {
    pub const ALL: [Self; 3] = [Self::LineUp, Self::Popups, Self::Sequence];
}

/// What the viewport and the timeline show. The open tab decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The party, with the tools for framing it.
    LineUp,
    /// The hits of the fight, the log or the stream, as the player sees them.
    Popups,
    /// The recorded run.
    Fight,
    /// The recorded run, with the settlement's markers and camera path.
    Settlement,
    /// One role's member on the MVP's marker.
    Role,
}

impl Subject {
    pub fn has_timeline(self) -> bool {
        self != Self::LineUp
    }

    /// Whether a pinned state can be shown beside it.
    pub fn can_be_compared(self) -> bool {
        matches!(self, Self::LineUp | Self::Popups)
    }

    pub fn is_run(self) -> bool {
        matches!(self, Self::Fight | Self::Settlement)
    }
}

choice! {
    pub enum TabId {
        Party = "party", "Party";
        Compose = "compose", "Compose";
        Formation = "formation", "Formation";
        Dungeons = "dungeons", "Dungeons";
        Spots = "spots", "Spots";
        Inspection = "inspection", "Inspection";
        Sweep = "sweep", "Sweep";
        Hits = "hits", "Hits";
        Styles = "styles", "Styles";
        Presets = "presets", "Presets";
        Screen = "screen", "Screen";
        Readability = "readability", "Readability";
        Fight = "fight", "Fight";
        Settlement = "settlement", "Settlement";
        CloseUps = "close_ups", "Close-ups";
        Cues = "cues", "Cues";
        Roles = "roles", "Roles";
    }
}

impl TabId {
    pub fn subject(self) -> Subject {
        use TabId::*;
        match self {
            Party | Compose | Formation | Dungeons | Spots | Inspection | Sweep => Subject::LineUp,
            Hits | Styles | Presets | Screen | Readability => Subject::Popups,
            Fight | Cues => Subject::Fight,
            Settlement => Subject::Settlement,
            CloseUps | Roles => Subject::Role,
        }
    }

    pub fn workspace(self) -> Workspace {
        match self.subject() {
            Subject::LineUp => Workspace::LineUp,
            Subject::Popups => Workspace::Popups,
            Subject::Fight | Subject::Settlement | Subject::Role => Workspace::Sequence,
        }
    }

    /// Whether the workspace's footer shows under it.
    pub fn has_footer(self) -> bool {
        use TabId::*;
        matches!(self, Party | Spots | Inspection | Fight | Settlement | Cues)
    }

    /// Whether the groups that the workspace's tabs share show under its own.
    pub fn has_shared_inspector(self) -> bool {
        self != Self::Styles && self.workspace() != Workspace::Sequence
    }
}
