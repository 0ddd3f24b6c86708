//! Plays a clip from another file on a model's own skeleton.
//!
//! Each joint takes the turn that its partner has made from rest, in the space of the whole figure, so the
//! two may have any axes. The model keeps its own bone lengths, and only the hips' travel is scaled to it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{DMat3, DMat4, DQuat, DVec3};

use super::humanoid::Humanoid;
use super::joint_names::without_layer;
use super::pairing;
use crate::base::language::{Text, text};
use crate::base::user_text::excerpt;
use crate::formats::gltf::{Clip, Hierarchy, Property, Track};

const KEYS_PER_SEC: f64 = 30.0;
/// A longer clip gets fewer keys a second.
const MAX_KEYS: usize = 9000;

/// What one of the model's joints follows.
#[derive(Clone, Copy)]
struct JointLink {
    source: usize,
    /// It brings the model's bone into line with the source's at rest, as from an A-pose to a T-pose.
    correction: DQuat,
    travel: Travel,
}

#[derive(Clone, Copy, PartialEq)]
enum Travel {
    /// It is a part of the body, and stays at the end of its bone.
    None,
    /// It goes wherever the source's hips go.
    Hips,
    /// It shifts within its parent as its partner does, like a sword that leaves a hand.
    InParent,
}

pub struct Retargeting<'a> {
    source: &'a Hierarchy,
    model: &'a Hierarchy,
    source_at_rest: Vec<DMat4>,
    model_at_rest: Vec<DMat4>,
    namesakes: Vec<Option<usize>>,
    /// By the model's node.
    links: Vec<Option<JointLink>>,
    /// Why they are not both humanoids.
    lack: Option<Text>,
    /// Some files rest lying down and stand up in their clips, so directions at rest and in a clip map differently.
    source_from_model_at_rest: DQuat,
    model_from_source: DQuat,
    /// The model's size against the source's.
    size_ratio: f64,
    /// Added to the hips' scaled place, so that at rest they are where the model has them.
    hips_offset: DVec3,
}

fn place_of(matrix: &DMat4) -> DVec3 {
    matrix.w_axis.truncate()
}

/// Its axes without their lengths. A mirrored joint stays mirrored.
fn axes_of(matrix: &DMat4) -> DMat3 {
    let [x, y, z] =
        [0, 1, 2].map(|axis| matrix.col(axis).truncate().normalize_or(DVec3::AXES[axis]));
    DMat3::from_cols(x, y, z)
}

fn turn_of(matrix: DMat3) -> DQuat {
    Some(DQuat::from_mat3(&matrix).normalize()).filter(|turn| turn.is_finite()).unwrap_or_default()
}

impl<'a> Retargeting<'a> {
    pub fn new(source: &'a Hierarchy, model: &'a Hierarchy) -> Self {
        let namesakes = pairing::namesakes(source, model);
        let [source_at_rest, model_at_rest] =
            [source, model].map(|it| it.pose(&[], 0.0).file_from_node);
        let by_name =
            |source| JointLink { source, correction: DQuat::IDENTITY, travel: Travel::InParent };
        let reaches = namesakes.iter().zip(&model_at_rest).filter_map(|(theirs, own)| {
            Some([place_of(own), place_of(&source_at_rest[(*theirs)?])])
        });
        let [own_reach, their_reach] =
            reaches.fold([0.0; 2], |sums, places| [0, 1].map(|it| sums[it] + places[it].length()));
        let mut retargeting = Self {
            source,
            model,
            links: namesakes.iter().map(|it| it.map(by_name)).collect(),
            namesakes,
            source_at_rest,
            model_at_rest,
            lack: None,
            source_from_model_at_rest: DQuat::IDENTITY,
            model_from_source: DQuat::IDENTITY,
            size_ratio: Some(own_reach / their_reach).filter(|it| it.is_normal()).unwrap_or(1.0),
            hips_offset: DVec3::ZERO,
        };
        match (Humanoid::of(source), Humanoid::of(model)) {
            (Ok(theirs), Ok(own)) => retargeting.link_bodies(&theirs, &own),
            (Err(part), _) => {
                retargeting.lack = Some(text!("no joint of this file is named like {part}", part))
            }
            (_, Err(part)) => {
                retargeting.lack = Some(text!("no joint of the model is named like {part}", part))
            }
        }
        retargeting
    }

    fn link_bodies(&mut self, theirs: &Humanoid, own: &Humanoid) {
        let stances = [theirs.stance(&self.source_at_rest), own.stance(&self.model_at_rest)];
        let standing = stances
            .map(|stance| if (stance * DVec3::Y).y > 0.5 { stance } else { DQuat::IDENTITY });
        self.source_from_model_at_rest = stances[0] * stances[1].inverse();
        self.model_from_source = standing[1] * standing[0].inverse();

        let [their_hips, own_hips] = [
            stances[0].inverse() * place_of(&self.source_at_rest[theirs.hips]),
            stances[1].inverse() * place_of(&self.model_at_rest[own.hips]),
        ];
        // A file may rest crouched, or with its origin anywhere, so only a leg of one joint goes by its height.
        let joints_in_leg = theirs.limbs[2].len().min(own.limbs[2].len()).min(3);
        let [their_legs, own_legs] =
            [(0, theirs, &self.source_at_rest), (1, own, &self.model_at_rest)].map(
                |(it, body, at_rest)| {
                    let place = |joint: usize| place_of(&at_rest[body.limbs[2][joint]]);
                    let bones = (1..joints_in_leg).map(|end| place(end).distance(place(end - 1)));
                    bones.reduce(|a, b| a + b).unwrap_or((stances[it].inverse() * place(0)).y)
                },
            );
        self.size_ratio = Some(own_legs / their_legs)
            .filter(|ratio| ratio.is_normal() && *ratio > 0.0)
            .unwrap_or(self.size_ratio);
        self.hips_offset = standing[1] * (own_hips - their_hips * self.size_ratio);

        // A character of several meshes has a copy of its skeleton for each, so parts are known by their names.
        let name_of = |node: usize| without_layer(&self.model.nodes[node].name);
        let parts: HashMap<_, _> = pairing::body_parts(theirs, own)
            .into_iter()
            .map(|[own, theirs]| (name_of(own), theirs))
            .collect();
        let mut corrections = HashMap::new();
        for (limb, (own, theirs)) in own.limbs.iter().zip(&theirs.limbs).enumerate() {
            for (own, theirs) in own.windows(2).zip(theirs.windows(2)).take(2) {
                let way = |at_rest: &[DMat4], bone: &[usize]| {
                    (place_of(&at_rest[bone[1]]) - place_of(&at_rest[bone[0]])).try_normalize()
                };
                let ways = way(&self.model_at_rest, own).zip(way(&self.source_at_rest, theirs));
                corrections.extend(ways.map(|(from, to)| {
                    (
                        name_of(own[0]),
                        DQuat::from_rotation_arc(
                            from,
                            self.source_from_model_at_rest.inverse() * to,
                        ),
                    )
                }));
            }
            // A hand goes with its arm, but a foot rests flat on the floor however its leg slants.
            corrections.extend(
                own.get(2).filter(|_| limb >= 2).map(|&foot| (name_of(foot), DQuat::IDENTITY)),
            );
        }
        let mut inherited = vec![DQuat::IDENTITY; self.links.len()];
        for &node in &self.model.order {
            let (name, parent) = (name_of(node), self.model.nodes[node].parent);
            let correction = corrections
                .get(name)
                .copied()
                .or(parent.map(|it| inherited[it]))
                .unwrap_or_default();
            inherited[node] = correction;
            let travel = if name == name_of(own.hips) { Travel::Hips } else { Travel::None };
            let by_name = self.links[node].map(|link| JointLink { correction, ..link });
            self.links[node] =
                parts.get(name).map(|&source| JointLink { source, correction, travel }).or(by_name);
            if travel == Travel::Hips {
                // The hips have the travel of all that is above them.
                self.model.lineage(node).skip(1).for_each(|above| self.links[above] = None);
            }
        }
    }

    /// The error says why the clip does not fit.
    pub fn carry(&self, clip: &Clip) -> Result<Clip, Text> {
        let moved: BTreeSet<_> = clip.tracks.iter().map(|track| track.node).collect();
        let named: BTreeSet<_> = self.namesakes.iter().flatten().copied().collect();
        let strangers: Vec<_> = moved.difference(&named).copied().collect();
        let at_rest = [&self.source_at_rest[..], &self.model_at_rest];
        let has_most = 2 * strangers.len() <= moved.len();
        let is_same = strangers.len() < moved.len()
            && (has_most || self.lack.is_some())
            && pairing::is_same_skeleton(
                [self.source, self.model],
                at_rest,
                &self.namesakes,
                &moved,
            );
        if let Some(lack) = self.lack.clone().filter(|_| moved.is_empty() || !has_most && !is_same)
        {
            return Err(text!(
                "the model lacks {count} of the {all} joints that it moves, such as \"{name}\", and {lack}; export it for the same skeleton",
                count = strangers.len(),
                all = moved.len(),
                lack,
                name = excerpt(strangers.first().map_or("", |&node| &self.source.nodes[node].name))
            ));
        }
        let mut copies: HashMap<usize, Vec<usize>> = HashMap::new();
        self.namesakes.iter().enumerate().for_each(|(own, theirs)| {
            theirs.iter().for_each(|&it| copies.entry(it).or_default().push(own))
        });
        let kept = clip
            .tracks
            .iter()
            .filter(|track| is_same || track.property == Property::MorphTargetWeights);
        let mut tracks: Vec<_> = kept
            .flat_map(|track| {
                copies.get(&track.node).into_iter().flatten().map(|&node| track.on(node))
            })
            .collect();
        if !is_same {
            tracks.extend(self.resampled(clip));
        }
        Ok(Clip { name: clip.name.clone(), secs: clip.secs, tracks })
    }

    fn resampled(&self, clip: &Clip) -> Vec<Track> {
        let times = times_of_keys(clip);
        let mut turns = vec![Vec::new(); self.links.len()];
        let (mut places, mut scales) =
            (vec![Vec::new(); self.links.len()], vec![Vec::new(); self.links.len()]);
        let mut from_rest = vec![DQuat::IDENTITY; self.links.len()];
        for &secs in times.iter() {
            let posed = self.source.pose(&clip.tracks, secs.into()).file_from_node;
            for &index in &self.model.order {
                let node = &self.model.nodes[index];
                let above = node.parent.map_or(DQuat::IDENTITY, |it| from_rest[it]);
                from_rest[index] = above;
                let Some(link) = self.links[index] else { continue };
                let theirs = turn_of(
                    axes_of(&posed[link.source])
                        * axes_of(&self.source_at_rest[link.source]).transpose(),
                );
                from_rest[index] = self.model_from_source
                    * theirs
                    * self.source_from_model_at_rest
                    * link.correction;
                let parent = node.parent.map_or(DMat4::IDENTITY, |it| self.model_at_rest[it]);
                let in_parent = axes_of(&parent).transpose()
                    * DMat3::from_quat(above.inverse() * from_rest[index])
                    * axes_of(&parent);
                turns[index]
                    .push((turn_of(in_parent) * node.at_rest.rotation).as_quat().to_array());
                let (shift, growth) = self.shift_and_growth(link.source, &posed);
                let place = match link.travel {
                    Travel::None => node.at_rest.translation,
                    Travel::Hips => parent.inverse().transform_point3(
                        self.model_from_source * place_of(&posed[link.source]) * self.size_ratio
                            + self.hips_offset,
                    ),
                    Travel::InParent => {
                        node.at_rest.translation
                            + parent.inverse().transform_vector3(
                                self.source_from_model_at_rest.inverse() * shift * self.size_ratio,
                            )
                    }
                };
                places[index].push(
                    if place.is_finite() { place } else { node.at_rest.translation }
                        .as_vec3()
                        .to_array(),
                );
                scales[index].push((node.at_rest.scale * growth).as_vec3().to_array());
            }
        }
        let mut tracks = Vec::new();
        for (index, node) in
            self.model.nodes.iter().enumerate().filter(|&(index, _)| self.links[index].is_some())
        {
            tracks.push(Track::linear(index, Property::Rotation, times.clone(), &turns[index]));
            for (property, keys, at_rest) in [
                (Property::Translation, &places[index], node.at_rest.translation),
                (Property::Scale, &scales[index], node.at_rest.scale),
            ] {
                let changes =
                    keys.iter().any(|&key| !at_rest.as_vec3().abs_diff_eq(key.into(), 1e-5));
                tracks.extend(changes.then(|| Track::linear(index, property, times.clone(), keys)));
            }
        }
        tracks
    }

    /// How far one of the source's joints has moved within its parent, in the axes of the resting figure, and how many times it has grown.
    fn shift_and_growth(&self, node: usize, posed: &[DMat4]) -> (DVec3, f64) {
        let parent_in = |matrices: &[DMat4]| {
            self.source.nodes[node].parent.map_or(DMat4::IDENTITY, |it| matrices[it])
        };
        let as_if_parent_rested =
            parent_in(&self.source_at_rest) * parent_in(posed).inverse() * posed[node];
        let at_rest = &self.source_at_rest[node];
        let growth = (as_if_parent_rested.determinant() / at_rest.determinant()).abs().cbrt();
        if growth.is_finite() {
            (place_of(&as_if_parent_rested) - place_of(at_rest), growth)
        } else {
            (DVec3::ZERO, 1.0)
        }
    }
}

/// Steady ones, and the clip's own unless those are too many.
fn times_of_keys(clip: &Clip) -> Arc<[f32]> {
    let steps = ((clip.secs * KEYS_PER_SEC).round() as usize).clamp(1, MAX_KEYS);
    let steady = (0..=steps).map(|step| (clip.secs * step as f64 / steps as f64) as f32);
    let own: BTreeSet<_> = clip
        .tracks
        .iter()
        .flat_map(|track| track.times.iter().map(|time| time.to_bits()))
        .collect();
    let mut times: Vec<_> = steady
        .chain(own.iter().filter(|_| own.len() <= MAX_KEYS).map(|&bits| f32::from_bits(bits)))
        .collect();
    times.sort_by(f32::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier < 1e-4);
    times.into()
}
