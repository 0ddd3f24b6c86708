//! The scene's settings and bodies, in the terms of the runtime's formations and fits.

use curtaincall_runtime::photo::{
    self, ArcBend, BadgeAnchor, BadgeLayout, CameraMove, FitMethod, Formation, HandPlace,
    KeptAngle, Layout, Lens, Middle, Physique, SafeArea,
};
use glam::DVec3;

use super::{Body, Bounds};
use crate::scene::{
    ArcWraps, AxisRule, BadgeAt, BadgeSettings, CameraSettings, CustomPlace, Fit, FormationOrder,
    FormationSettings, FormationShape,
};

pub type OutlinedBody = photo::OutlinedBody<Body>;
pub type Entrant<'a> = photo::Entrant<'a, Body>;
pub type PlacedBody<'a> = photo::PlacedBody<'a, Body>;
pub type FramedParty<'a> = photo::FramedParty<'a, Body>;

impl Physique for Body {
    #[inline]
    fn radius(&self) -> f64 {
        self.radius
    }

    #[inline]
    fn height(&self) -> f64 {
        self.height
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    fn has_own_bounds(&self) -> bool {
        self.has_own_bounds
    }

    #[inline]
    fn hull_at(&self, moment: usize) -> Option<&[DVec3]> {
        Some(&self.posed(moment)?.hull)
    }

    #[inline]
    fn scale(&self) -> f64 {
        Body::scale(self)
    }
}

impl From<&FormationSettings> for Formation {
    fn from(settings: &FormationSettings) -> Self {
        let place = |place: &CustomPlace| HandPlace {
            party_size: place.party_size as usize,
            slot: place.slot as usize,
            at: place.at.into(),
            up: place.up,
            turn: place.turn,
        };
        Self {
            shape: match settings.shape {
                FormationShape::Row => Layout::Row,
                FormationShape::V => Layout::V,
                FormationShape::Arc => Layout::Arc,
                FormationShape::TwoRows => Layout::TwoRows,
                FormationShape::Custom => Layout::Custom,
            },
            order: settings.order.into(),
            mvp_step: settings.mvp_step,
            turn_in: settings.turn_in,
            v_depth: settings.v_depth,
            arc_radius: settings.arc_radius,
            arc_wraps: match settings.arc_wraps {
                ArcWraps::Toward => ArcBend::Toward,
                ArcWraps::Away => ArcBend::Away,
            },
            two_rows_from: settings.two_rows_from as usize,
            row_opening: settings.row_opening,
            row_depth: settings.row_depth,
            rise: settings.rise,
            mvp_rise: settings.mvp_rise,
            carry_over: settings.carry_over,
            space: settings.space,
            z_offset: settings.z_offset,
            trace_up: settings.trace_up,
            trace_down: settings.trace_down,
            places: settings.places.iter().map(place).collect(),
        }
    }
}

impl From<FormationOrder> for Middle {
    fn from(order: FormationOrder) -> Self {
        match order {
            FormationOrder::Size => Self::Size,
            FormationOrder::MvpFirst => Self::MvpFirst,
        }
    }
}

impl From<&CameraSettings> for Lens {
    fn from(settings: &CameraSettings) -> Self {
        Self {
            fit: settings.fit.into(),
            frame: settings.frame,
            fov: settings.fov,
            aspect: settings.aspect.aspect(),
            axis: settings.axis.into(),
            min_distance: settings.min_distance,
            max_distance: settings.max_distance,
            margin: settings.margin,
            headroom: settings.headroom,
            aim_height: settings.aim_height,
            pitch: settings.pitch,
            yaw: settings.yaw,
            roll: settings.roll,
            height: settings.height,
            movement: CameraMove {
                push: settings.push,
                drift: settings.drift,
                move_time: settings.move_time,
            },
            safe: settings.safe,
            screens: settings.screens.iter().map(|screen| screen.aspect()).collect(),
            safe_areas: settings
                .safe_areas
                .iter()
                .map(|it| SafeArea { screen: it.screen.aspect(), edges: it.edges })
                .collect(),
        }
    }
}

impl From<&BadgeSettings> for BadgeLayout {
    fn from(settings: &BadgeSettings) -> Self {
        let at = match settings.at {
            BadgeAt::Head => BadgeAnchor::Head,
            BadgeAt::Feet => BadgeAnchor::Feet,
            BadgeAt::Bottom => BadgeAnchor::Bottom,
        };
        Self { at, size: settings.size.into(), gap: settings.gap }
    }
}

impl From<Fit> for FitMethod {
    fn from(fit: Fit) -> Self {
        match fit {
            Fit::Game => Self::Game,
            Fit::Exact => Self::Exact,
            Fit::Adaptive => Self::Adaptive,
        }
    }
}

impl From<AxisRule> for KeptAngle {
    fn from(rule: AxisRule) -> Self {
        match rule {
            AxisRule::MaintainX => Self::MaintainX,
            AxisRule::MaintainY => Self::MaintainY,
            AxisRule::Major => Self::MajorAxis,
            AxisRule::LegacyY => Self::LegacyY,
            AxisRule::Constrained => Self::Constrained,
        }
    }
}
