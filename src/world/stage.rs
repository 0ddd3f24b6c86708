//! One party laid out for its photo, with the enemies and the markers around it.

use glam::DVec3;

use super::{
    Body, Bounds, FramedParty, LoadedScene, OutlinedBody, PhotoRig, Shot, Site, Span, StagedEnemy,
    View, enemies, ranked, screen_tangents,
};
use crate::base::rotation::{Axes, Rotation};
use crate::scene::{CameraSettings, Fit, FormationSettings, Member};

/// A member in their slot.
#[derive(Clone, Debug, PartialEq)]
pub struct StagedMember {
    pub member: Member,
    pub body: Body,
    pub feet: DVec3,
    /// The way that they face, in degrees and as axes.
    pub yaw: f64,
    pub facing: Axes,
    /// Whether their ground ray hit anything.
    pub grounded: bool,
    /// As the photo camera sees them, unless they cross its near plane.
    pub span: Option<Span>,
}

impl StagedMember {
    /// How far along a ray their body is, in lengths of `direction`.
    pub fn cast(&self, start: DVec3, direction: DVec3) -> Option<f64> {
        self.body.cast(&self.facing, start - self.feet, direction)
    }
}

/// Where someone on a marker has their feet, and the way that they face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StagedMarker {
    pub feet: DVec3,
    pub yaw: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub site: Site,
    pub camera: CameraSettings,
    /// In slot order.
    pub slots: Vec<StagedMember>,
    /// The box around the party.
    pub bounds: Bounds,
    /// The photo camera, by the fit that the scene chose.
    pub shot: Shot,
    /// The photo camera by the fit that the scene did not choose, to compare with.
    other_shot: Shot,
    pub enemies: Vec<StagedEnemy>,
    /// There is one for each member, and the MVP's comes first.
    pub markers: Vec<StagedMarker>,
}

impl Stage {
    pub fn new(scene: &LoadedScene) -> Self {
        let site = scene.site();
        Self {
            enemies: enemies::place(scene, &site),
            markers: markers(scene, &site),
            ..Self::of_party(
                &scene.members,
                |member| scene.body(member.body_type),
                &scene.formation,
                site,
                &scene.camera,
            )
        }
    }

    /// A stage with nothing but a party on it.
    pub fn of_party(
        members: &[Member],
        body_of: impl Fn(&Member) -> Body,
        formation: &FormationSettings,
        site: Site,
        camera: &CameraSettings,
    ) -> Self {
        let rig = PhotoRig::new(camera, site.yaw);
        let members = ranked(members);
        let outline = |member: &&Member| OutlinedBody::new(body_of(member), &site.axes, &rig.axes);
        let bodies: Vec<_> = members.iter().map(outline).collect();
        let framed =
            FramedParty::new(formation, &site, &rig.axes, &bodies.iter().collect::<Vec<_>>());

        let shot = rig.fit(&framed);
        let other_shot = match camera.fit {
            Fit::Game => rig.exact_fit(&framed),
            Fit::Exact => rig.game_fit(&framed),
        };
        let seen = framed.bodies.iter().zip(framed.spans(shot.pose.location));
        let slots = seen.map(|(placed, span)| StagedMember {
            member: members[placed.rank].clone(),
            body: bodies[placed.rank].body.clone(),
            feet: placed.footing.feet,
            yaw: placed.yaw,
            facing: Rotation::new(0.0, placed.yaw).axes(),
            grounded: placed.footing.grounded,
            span,
        });
        Self {
            slots: slots.collect(),
            bounds: framed.bounds,
            camera: rig.camera,
            site,
            shot,
            other_shot,
            enemies: Vec::new(),
            markers: Vec::new(),
        }
    }

    /// This stage with one member alone, on the MVP's marker.
    pub fn solo(&self, member: &Member, body: Body) -> Self {
        let StagedMarker { feet, yaw } = self.markers[0];
        let facing = Rotation::new(0.0, yaw).axes();
        let alone = StagedMember {
            member: member.clone(),
            body,
            feet,
            yaw,
            facing,
            grounded: true,
            span: None,
        };
        Self { slots: vec![alone], ..self.clone() }
    }

    pub fn shot_by(&self, fit: Fit) -> &Shot {
        if fit == self.camera.fit { &self.shot } else { &self.other_shot }
    }

    /// The first member along a ray: their slot, and their distance in lengths of `direction`.
    pub fn pick(&self, start: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let slots = self.slots.iter().enumerate();
        let hits = slots.filter_map(|(index, slot)| Some((index, slot.cast(start, direction)?)));
        hits.min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    /// What the photo camera shows on a screen of this aspect.
    pub fn photo_view(&self, screen_aspect: f64) -> View {
        View { pose: self.shot.pose, tangents: screen_tangents(&self.camera, screen_aspect) }
    }
}

fn markers(scene: &LoadedScene, site: &Site) -> Vec<StagedMarker> {
    // The MVP's marker is at the spawn point until it is moved, and so always counts as placed.
    let placed = scene.markers.len().max(1);
    let marker = |index| {
        let lifted = scene.lifted_marker(index);
        // One that nobody has placed finds the ground, as a member of the line-up would.
        let feet = if index < placed { lifted } else { site.stand(lifted).feet };
        StagedMarker { feet, yaw: scene.marker(index).yaw }
    };
    (0..placed.max(scene.members.len())).map(marker).collect()
}
