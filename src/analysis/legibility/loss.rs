//! The ways in which a popup goes unread.

use crate::base::choice::choice;

choice! {
    /// Why a popup was not read. Where several hold, the first counts. `Brief` must stay the last.
    pub enum Loss {
        Culled = "culled", "Culled";
        Hidden = "hidden", "Behind something";
        Edge = "edge", "Off the edge";
        Ui = "ui", "Under the UI";
        Small = "small", "Too small";
        Overlap = "overlap", "Overlapped";
        Faint = "faint", "Too faint";
        Stray = "stray", "Away from its target";
        Brief = "brief", "Too brief";
    }
}
