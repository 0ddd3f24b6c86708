//! The settings of role cameras, and of the game's tables that cameras and bodies are linked to.

use std::path::PathBuf;

use glam::DVec3;

use super::{LinkKind, LooseText, label, section};
use crate::base::choice::choice;
use crate::formats::unreal::Curve;

pub const MAX_ROLES: usize = 256;
const TABLE_FILES: &[&str] = &["csv", "json", "xlsx"];

section! {
    /// A row of the camera table. In a scene it holds only what differs from the linked table.
    pub struct Role {
        /// The role that this camera is for.
        role_id: i64 = 0 => label("Role id").id();
        /// From the marker, along the world's axes.
        offset: Option<DVec3> = None => label("Offset").cm().parts(&["X", "Y", "Z"]).game("CameraOffset");
        /// In the world's axes too.
        rotation: Option<DVec3> = None
            => label("Rotation").unit("°").parts(&["Pitch", "Yaw", "Roll"]).game("CameraRotationOffset");
        /// How long the move to this camera takes.
        duration: Option<f64> = None => label("Tween time").unit("s").slider(0.1, 5.0).game("TweenDuration");
        /// The asset path of the curve that the move follows.
        curve: Option<String> = None => label("Curve asset").game("CameraPosCurve");
        /// The asset path of the close-up.
        sequence: Option<String> = None => label("Close-up asset").game("Seq2");
        /// How long into the close-up the Settle button shows.
        button_time: Option<f64> = None => label("Button time").unit("s").slider(0.0, 10.0).game("MvpShowButtonTime");
        /// In place of the curve file's X channel.
        curve_x: Option<Curve> = None => label("Curve X");
        /// In place of the curve file's Y channel.
        curve_y: Option<Curve> = None => label("Curve Y");
        /// In place of the curve file's Z channel.
        curve_z: Option<Curve> = None => label("Curve Z");
    }
}

section! {
    pub struct CameraTable: preview_only {
        /// The DataTable with a camera for each role.
        file: Option<PathBuf> = None => label("Camera table").parts(TABLE_FILES);
        /// The sheet to read, if the file is a workbook. Left out, it is the first.
        sheet: Option<LooseText> = None => label("Sheet");
        /// The folder, with those inside it, where curves are found by their asset names.
        curve_folder: Option<PathBuf> = None => label("Curve folder").links(LinkKind::CurveFolder);
    }
    tables {
        columns: CameraColumns;
    }
}

section! {
    pub struct CameraColumns: preview_only {
        /// The column that holds the role's id.
        role_id: String = "RoleId".into() => label("Role column");
        /// The column that holds the camera's offset.
        offset: String = "CameraOffset".into() => label("Offset column");
        /// The column that holds the camera's rotation.
        rotation: String = "CameraRotationOffset".into() => label("Rotation column");
        /// The column that holds the tween's duration.
        duration: String = "TweenDuration".into() => label("Time column");
        /// The column that holds the curve.
        curve: String = "CameraPosCurve".into() => label("Curve column");
        /// The column that holds the close-up.
        sequence: String = "Seq2".into() => label("Close-up column");
        /// The column that holds the button's delay.
        button_time: String = "MvpShowButtonTime".into() => label("Button column");
        /// The column that holds the role's name. Empty, it is the first whose own name ends in Name.
        name: String = String::new() => label("Name column");
    }
}

choice! {
    pub enum HeightIs {
        Full = "full", "Full height";
        Half = "half", "Half height";
    }
}

section! {
    pub struct BodyTable: preview_only {
        /// A DataTable of body types. The keys that a `[[body_type]]` names win over the row with its id.
        file: Option<PathBuf> = None => label("Body table").parts(TABLE_FILES);
        /// The sheet to read, if the file is a workbook. Left out, it is the first.
        sheet: Option<LooseText> = None => label("Sheet");
        /// Left out, they are half heights if the column's name says so, as `CapsuleHalfHeight` does.
        height_is: Option<HeightIs> = None => label("Its heights are");
    }
    tables {
        columns: BodyColumns;
    }
}

impl HeightIs {
    pub fn of_column(name: &str) -> Self {
        let says_half = ["half", "半高"].iter().any(|word| name.to_lowercase().contains(word));
        if says_half { Self::Half } else { Self::Full }
    }
}

impl BodyTable {
    /// What the table's height is multiplied by to give a body's whole height.
    pub fn height_factor(&self) -> f64 {
        match self.height_is.unwrap_or_else(|| HeightIs::of_column(&self.columns.height)) {
            HeightIs::Full => 1.0,
            HeightIs::Half => 2.0,
        }
    }
}

section! {
    pub struct BodyColumns: preview_only {
        /// The column that holds the id. With no such column, rows must be named by their ids.
        id: String = "BodyType".into() => label("Id column");
        /// The column that holds the radius.
        radius: String = "Radius".into() => label("Radius column");
        /// The column that holds the height. Empty, every type has the default height.
        height: String = "Height".into() => label("Height column");
        /// The column that holds the name. Empty, it is the first whose own name ends in Name, or else the row's name is used.
        name: String = String::new() => label("Name column");
    }
}
