//! One party laid out for its photo, with the enemies and the markers around it.

use curtaincall_runtime::photo::{Formation, arrange};
use glam::DVec3;

use super::tables::roles::Roles;
use super::{
    Body, Bounds, Entrant, Footing, FramedParty, LoadedScene, OutlinedBody, PhotoRig, PlacedBody,
    Position, Shot, Site, StagedEnemy, StagedMarker, View, enemies, screen_tangents,
};
use crate::base::choice::Choice;
use crate::base::rotation::{Axes, Rotation};
use crate::scene::{CameraSettings, Fit, FormationSettings, Member};

/// A member in their slot.
#[derive(Clone, Debug, PartialEq)]
pub struct StagedMember {
    pub member: Member,
    /// It is in the pose that they strike here.
    pub body: Body,
    pub feet: DVec3,
    /// The way that they face, in degrees and as axes.
    pub yaw: f64,
    pub facing: Axes,
    /// Whether their ground ray hit anything.
    pub grounded: bool,
    /// The height of what they stand on.
    pub riser: f64,
}

impl StagedMember {
    pub fn footing(&self) -> Footing {
        Footing { feet: self.feet, grounded: self.grounded, riser: self.riser }
    }

    /// How far along a ray their body is, in lengths of `direction`.
    pub fn cast(&self, start: DVec3, direction: DVec3) -> Option<f64> {
        self.body.cast(0, &self.facing, start - self.feet, direction, f64::MAX)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub site: Site,
    pub camera: CameraSettings,
    pub rig: PhotoRig,
    /// In slot order.
    pub slots: Vec<StagedMember>,
    /// The MVP's slot. Where nobody says who that is, it is the first by rank.
    pub mvp_slot: usize,
    /// Where the formation put each slot.
    pub positions: Vec<Position>,
    /// The box around the party.
    pub bounds: Bounds,
    /// The photo camera by the fit that the scene chose, on the first listed screen.
    pub shot: Shot,
    /// The same by each of [`Fit::ALL`], to compare with.
    shots_by_fit: Vec<Shot>,
    pub enemies: Vec<StagedEnemy>,
    /// There is one for each member, and the MVP's comes first.
    pub markers: Vec<StagedMarker>,
}

impl Stage {
    pub fn new(scene: &LoadedScene) -> Self {
        Self::with_mvp(scene, scene.assumed_mvp())
    }

    pub fn with_mvp(scene: &LoadedScene, mvp_uid: Option<i64>) -> Self {
        let site = scene.site();
        let mvp = scene.members.iter().find(|member| Some(member.uid) == mvp_uid);
        let fallback = mvp.filter(|_| !scene.settlement.computed_camera).and_then(|mvp| {
            scene.fallback_camera(mvp.role_id, &scene.body_of(mvp), &Roles::of(scene))
        });
        let rig = PhotoRig::new(&scene.camera, scene.settlement.panel_height, site.yaw)
            .fixed_at(fallback);
        let party = scene.ranked_party(&scene.formation, mvp_uid);
        let (enemies, markers) = (enemies::place(scene, &site), markers(scene, &site));
        Self { enemies, markers, ..Self::of_party(party, mvp_uid, &scene.formation, site, rig) }
    }

    /// A stage with nothing but a party on it. The members come by rank.
    pub fn of_party(
        ranked: impl IntoIterator<Item = (Member, Body)>,
        mvp_uid: Option<i64>,
        formation: &FormationSettings,
        site: Site,
        rig: PhotoRig,
    ) -> Self {
        let outline = |body: &Body| OutlinedBody::new(body.clone(), &site.axes, &rig.axes);
        let with_poses = |(member, body): (Member, Body)| {
            (member, body.repertoire(formation.twin_offset).map(outline))
        };
        let (members, poses): (Vec<_>, Vec<_>) = ranked.into_iter().map(with_poses).unzip();
        let mvp_rank = members.iter().position(|member| Some(member.uid) == mvp_uid).unwrap_or(0);
        let entrant = |(rank, poses)| {
            let member: &Member = &members[rank];
            Entrant { poses, role: member.role_id, is_mvp: rank == mvp_rank }
        };
        let formation = Formation::from(formation);
        let framed = site.line_up(
            &formation,
            &rig,
            &poses.iter().enumerate().map(entrant).collect::<Vec<_>>(),
        );
        let slots = framed.bodies.iter().map(|placed| StagedMember {
            member: members[placed.rank].clone(),
            body: placed.body().clone(),
            feet: placed.footing.feet,
            yaw: placed.yaw,
            facing: *placed.facing(),
            grounded: placed.footing.grounded,
            riser: placed.footing.riser,
        });
        let bodies: Vec<_> = poses.iter().map(|it| &it.usual.body).collect();
        Self {
            slots: slots.collect(),
            mvp_slot: framed.bodies.iter().position(|placed| placed.rank == mvp_rank).unwrap_or(0),
            positions: arrange(&formation, &bodies).into_vec(),
            bounds: framed.bounds,
            shot: rig.fit(&framed, &rig.screens[0]),
            shots_by_fit: Fit::ALL
                .iter()
                .map(|&fit| rig.fit_by(fit.into(), &framed, &rig.screens[0]))
                .collect(),
            camera: rig.camera.clone(),
            rig,
            site,
            enemies: Vec::new(),
            markers: Vec::new(),
        }
    }

    /// Lends out the party in the form that the fits and the checks work on.
    pub fn with_framed<R>(&self, use_it: impl FnOnce(&FramedParty) -> R) -> R {
        let outline = |slot: &StagedMember| {
            OutlinedBody::new(slot.body.clone(), &slot.facing, &self.rig.axes)
        };
        let outlined: Vec<_> = self.slots.iter().map(outline).collect();
        let bodies = self.slots.iter().enumerate().map(|(index, slot)| {
            PlacedBody::new(index, &outlined[index], slot.footing(), slot.yaw)
        });
        use_it(&FramedParty::of_bodies(bodies.collect(), self.site.origin, &self.rig.axes))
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
            riser: 0.0,
        };
        Self { slots: vec![alone], mvp_slot: 0, ..self.clone() }
    }

    /// How long it takes for the camera to arrive, and then for every clip to play once. It is 0 if nothing moves.
    pub fn photo_secs(&self) -> f64 {
        self.shot.approach.secs
            + self.slots.iter().map(|slot| slot.body.clip_secs()).fold(0.0, f64::max)
    }

    /// From now on its camera starts where it would come to rest.
    pub fn hold_camera_still(&mut self) {
        if self.rig.move_secs() > 0.0 {
            (self.camera.push, self.camera.drift, self.shot.approach) =
                (0.0, 0.0, Default::default());
            self.rig = PhotoRig::new(&self.camera, self.rig.panel_height, self.site.yaw);
        }
    }

    pub fn shot_by(&self, fit: Fit) -> &Shot {
        &self.shots_by_fit[fit.index()]
    }

    /// The photo camera on any screen, listed or not. Only the adaptive fit's depends on it.
    pub fn shot_on(&self, screen_aspect: f64) -> Shot {
        match self.camera.fit {
            Fit::Game | Fit::Exact => self.shot,
            Fit::Adaptive => {
                self.with_framed(|framed| self.rig.fit(framed, &self.rig.optics(screen_aspect)))
            }
        }
    }

    /// The first member along a ray: their slot, and their distance in lengths of `direction`.
    pub fn pick(&self, start: DVec3, direction: DVec3) -> Option<(usize, f64)> {
        let slots = self.slots.iter().enumerate();
        let hits = slots.filter_map(|(index, slot)| Some((index, slot.cast(start, direction)?)));
        hits.min_by(|(_, a), (_, b)| a.total_cmp(b))
    }

    /// What the photo camera shows on a screen of this aspect, as the photo begins.
    pub fn photo_view(&self, screen_aspect: f64) -> View {
        self.photo_view_at(screen_aspect, 0.0)
    }

    pub fn photo_view_at(&self, screen_aspect: f64, secs: f64) -> View {
        View {
            pose: self.shot_on(screen_aspect).pose_at(secs),
            tangents: screen_tangents(&self.camera, screen_aspect),
        }
    }
}

fn markers(scene: &LoadedScene, site: &Site) -> Vec<StagedMarker> {
    // The MVP's marker is at the spawn point until it is moved, and so always counts as placed.
    let placed = scene.dungeon().markers.len().max(1);
    let marker = |index| {
        let marker = scene.marker(index);
        // One that nobody has placed finds the ground, as a member of the line-up would.
        if index < placed {
            marker
        } else {
            StagedMarker { feet: site.stand(marker.feet).feet, ..marker }
        }
    };
    (0..placed.max(scene.members.len())).map(marker).collect()
}
