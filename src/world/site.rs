//! The place where a party stands, whatever its formation: a base point, a facing and the ground.

use std::ops::{Deref, DerefMut};

use curtaincall_runtime::photo::{BasePoint, Formation, Trace};
use glam::DVec3;

use super::{Entrant, Footing, FramedParty, Ground, PhotoRig, Presentation};
use crate::scene::FormationSettings;

/// It reads as its base point.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    pub ground: Ground,
    pub presentation: Presentation,
    base: BasePoint,
}

/// Where someone on a marker has their feet, and the way that they face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StagedMarker {
    pub feet: DVec3,
    pub yaw: f64,
}

impl Site {
    /// The lift and the ground rays come from `settings`.
    pub fn new(
        origin: DVec3,
        yaw: f64,
        settings: &FormationSettings,
        ground: Ground,
        presentation: Presentation,
    ) -> Self {
        Self { ground, presentation, base: BasePoint::new(origin, yaw, &settings.into()) }
    }

    /// Only the spot's X and Y count.
    pub fn stand(&self, spot: DVec3) -> Footing {
        self.base.stand(spot, self.trace())
    }

    /// The bodies must have been outlined for this site's facing and the rig's axes.
    #[inline]
    pub fn line_up<'a>(
        &self,
        formation: &Formation,
        rig: &PhotoRig,
        ranked: &[Entrant<'a>],
    ) -> FramedParty<'a> {
        FramedParty::new(formation, &self.base, self.trace(), rig, ranked)
    }

    fn trace(&self) -> impl Trace {
        |start: DVec3, length: f64| Some(start.z - self.ground.cast(start, DVec3::NEG_Z, length)?)
    }
}

impl Deref for Site {
    type Target = BasePoint;

    #[inline]
    fn deref(&self) -> &BasePoint {
        &self.base
    }
}

impl DerefMut for Site {
    fn deref_mut(&mut self) -> &mut BasePoint {
        &mut self.base
    }
}
