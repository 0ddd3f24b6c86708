//! The ways in which a popup goes unread.

use crate::base::choice::choice;

choice! {
    /// Why a popup was not read. Where several hold, the first counts.
    pub enum Loss {
        Edge = "edge", "Off the edge";
        Ui = "ui", "Under the UI";
        Small = "small", "Too small";
        Overlap = "overlap", "Overlapped";
        Brief = "brief", "Too brief";
    }
}
