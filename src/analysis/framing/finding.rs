//! The parts of the verdicts that are worth telling someone.

use super::{Edge, MemberOnScreen, MemberVerdict, Verdicts};
use crate::base::language::Text;
use crate::scene::Fit;
use crate::world::{DistanceTerm, Stage};

/// A member who is hidden by less than this, such as a toe behind a step, is not worth a mention.
const NOTICEABLE_SHARE: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Caution,
    Bad,
}

/// One thing that is wrong with a photo. Distances are in cm, and shares are of a silhouette.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    CameraInLevel,
    CameraClamped {
        to: DistanceTerm,
        asked_for: f64,
    },
    ExactFitOutsideLimits {
        distance: f64,
    },
    Ungrounded,
    HiddenByTeammates {
        share: f64,
    },
    HiddenByLevel {
        share: f64,
    },
    CrossesNearPlane,
    /// Each edge comes with the pixels that are lost past it.
    Cropped {
        edges: Vec<(Edge, f64)>,
    },
    OutsideSafeArea,
    UnderUi {
        area: Text,
        share: f64,
    },
}

impl Finding {
    pub fn severity(&self) -> Severity {
        match self {
            Self::CameraInLevel
            | Self::Ungrounded
            | Self::CrossesNearPlane
            | Self::Cropped { .. } => Severity::Bad,
            Self::CameraClamped { .. }
            | Self::ExactFitOutsideLimits { .. }
            | Self::HiddenByTeammates { .. }
            | Self::HiddenByLevel { .. }
            | Self::OutsideSafeArea
            | Self::UnderUi { .. } => Severity::Caution,
        }
    }
}

impl Verdicts {
    pub fn camera_findings(&self, stage: &Stage) -> Vec<Finding> {
        let shot = &stage.shot;
        let mut findings = Vec::new();
        if self.camera_in_level {
            findings.push(Finding::CameraInLevel);
        }
        if shot.is_clamped() {
            let asked_for = shot.for_width.max(shot.for_height);
            findings.push(Finding::CameraClamped { to: shot.set_by, asked_for });
        }
        if stage.camera.fit == Fit::Exact && self.camera_outside_limits {
            findings.push(Finding::ExactFitOutsideLimits { distance: shot.distance });
        }
        findings
    }
}

impl MemberVerdict {
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if !self.grounded {
            findings.push(Finding::Ungrounded);
        }
        if self.hidden_by_teammates >= NOTICEABLE_SHARE {
            findings.push(Finding::HiddenByTeammates { share: self.hidden_by_teammates });
        }
        if self.hidden_by_level >= NOTICEABLE_SHARE {
            findings.push(Finding::HiddenByLevel { share: self.hidden_by_level });
        }
        findings
    }
}

impl MemberOnScreen {
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.span.is_none() {
            findings.push(Finding::CrossesNearPlane);
        } else if self.is_cropped() {
            findings.push(Finding::Cropped { edges: self.cropped.clone() });
        } else if self.outside_safe_area {
            findings.push(Finding::OutsideSafeArea);
        }
        for (area, share) in &self.under_ui {
            findings.push(Finding::UnderUi { area: area.clone(), share: *share });
        }
        findings
    }
}
