//! The parts of the inspection that are worth telling someone.

use super::{Edge, FlawSet, Inspection, MemberInspection, MemberOnScreen};
use crate::base::language::Text;
use crate::scene::{Fit, Flaw};
use crate::world::{DistanceTerm, Stage};

/// A member who is hidden by less than this, such as a toe behind a step, is not worth a mention.
const NOTICEABLE_SHARE: f64 = 0.03;

/// One thing that is, or comes near being, wrong with a photo. Distances are in cm, and shares are of a silhouette.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// A flaw that has no details.
    Plain(Flaw),
    CameraClamped {
        to: DistanceTerm,
        asked_for: f64,
    },
    ExactFitOutsideLimits {
        distance: f64,
    },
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
    UnderUi {
        area: Text,
        share: f64,
    },
    /// The height is a share of the picture's shorter side.
    Small {
        height: f64,
    },
    /// A flaw that first shows this long after the photo begins.
    Later {
        flaw: Flaw,
        secs: f64,
    },
}

impl Finding {
    /// Whether it tells of one of these flaws. If not, it is within the team's limits, or accepted.
    pub fn is_among(&self, flaws: FlawSet) -> bool {
        self.flaw().is_some_and(|flaw| flaws.contains(flaw))
    }

    fn flaw(&self) -> Option<Flaw> {
        Some(match self {
            Self::CameraClamped { .. } | Self::ExactFitOutsideLimits { .. } => return None,
            Self::HiddenByTeammates { .. } | Self::HiddenByLevel { .. } => Flaw::Hidden,
            Self::CrossesNearPlane | Self::Cropped { .. } => Flaw::Cropped,
            Self::UnderUi { .. } => Flaw::UnderUi,
            Self::Small { .. } => Flaw::Small,
            Self::Plain(flaw) | Self::Later { flaw, .. } => *flaw,
        })
    }
}

impl Inspection {
    pub fn camera_findings(&self, stage: &Stage) -> Vec<Finding> {
        let shot = &stage.shot;
        let mut findings = Vec::new();
        if self.camera_in_level {
            findings.push(Finding::Plain(Flaw::CameraInLevel));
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

impl MemberInspection {
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if !self.grounded {
            findings.push(Finding::Plain(Flaw::Ungrounded));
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
        }
        // Being cropped says it all, unless the team accepts that.
        if self.is_outside_safe_area()
            && (!self.is_cropped() || self.counted_flaws.telling().contains(Flaw::OutsideSafeArea))
        {
            findings.push(Finding::Plain(Flaw::OutsideSafeArea));
        }
        for (area, share) in &self.under_ui {
            findings.push(Finding::UnderUi { area: area.clone(), share: *share });
        }
        // A badge that covers them is none of the named areas.
        if self.under_ui.is_empty() && self.flaws.contains(Flaw::UnderUi) {
            findings.push(Finding::Plain(Flaw::UnderUi));
        }
        // A strict limit can be passed by shares that are too slight to be told of.
        let is_hidden = |finding: &Finding| finding.flaw() == Some(Flaw::Hidden);
        if self.flaws.contains(Flaw::Hidden) && !self.hidden.findings().iter().any(is_hidden) {
            findings.push(Finding::Plain(Flaw::Hidden));
        }
        let plain = [
            Flaw::FaceHidden,
            Flaw::FaceUnderUi,
            Flaw::TurnedAway,
            Flaw::Clipping,
            Flaw::Footing,
            Flaw::Uneven,
            Flaw::Badge,
        ];
        findings
            .extend(plain.into_iter().filter(|&it| self.flaws.contains(it)).map(Finding::Plain));
        if let Some(height) = self.height
            && self.flaws.contains(Flaw::Small)
        {
            findings.push(Finding::Small { height });
        }
        findings.extend(self.later_flaws.iter().map(|&(flaw, secs)| Finding::Later { flaw, secs }));
        findings
    }
}
