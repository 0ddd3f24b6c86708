//! Finds a humanoid's limbs, spine and fingers in any skeleton.
//!
//! Names tell only the limbs, the fingers and the head. The hips, the spine, the neck and the shoulders are
//! whatever lies between those, so it does not matter what they are called or how many there are.

use glam::{DMat3, DMat4, DQuat, DVec3};

use super::joint_names::{HEAD, LEFT, RIGHT, SUFFIXES, words_of_node};
use crate::base::language::{Text, text};
use crate::formats::gltf::Hierarchy;

/// For each joint of a limb, from the body outward, what its name may end in.
const ARM: &[&[&str]] =
    &[&["upperarm", "uparm", "arm"], &["lowerarm", "forearm", "elbow"], &["hand", "wrist"]];
/// Mixamo's "leg" is the shin, and others' is the thigh.
const LEG: &[&[&str]] = &[
    &["thigh", "upperleg", "upleg", "leg"],
    &["calf", "shin", "lowerleg", "knee", "leg"],
    &["foot", "ankle"],
    &["toe", "toes", "toebase", "ball"],
];
const FINGERS: [&[&str]; 5] =
    [&["thumb"], &["index"], &["middle", "mid"], &["ring"], &["pinky", "little"]];

/// Each list runs from the hips outward.
pub struct Humanoid {
    pub hips: usize,
    /// The spine, the neck with the head, and each shoulder. Skeletons differ in how many joints these have.
    pub trunk: [Vec<usize>; 4],
    /// The left and the right arm, and then the legs. A simple figure may lack a limb's later joints.
    pub limbs: [Vec<usize>; 4],
    /// Five for each hand, of which any may have no joints.
    pub fingers: Vec<Vec<usize>>,
}

struct NamedJoints<'a> {
    hierarchy: &'a Hierarchy,
    words: Vec<Vec<String>>,
    children: Vec<Vec<usize>>,
    /// What each name ends in, of all that a limb's or a head's may.
    endings: Vec<Option<&'static str>>,
}

impl Humanoid {
    /// The error says what it lacks.
    pub fn of(hierarchy: &Hierarchy) -> Result<Self, Text> {
        let joints = NamedJoints::new(hierarchy);
        let limb = |side, names, lack: Text| joints.limb(side, names).ok_or(lack);
        let limbs = [
            limb(LEFT, ARM, text!("a left arm"))?,
            limb(RIGHT, ARM, text!("a right arm"))?,
            limb(LEFT, LEG, text!("a left leg"))?,
            limb(RIGHT, LEG, text!("a right leg"))?,
        ];
        let starts = limbs.each_ref().map(|limb| limb[0]);
        let no_trunk = || text!("one trunk from which its limbs hang");
        let fork = joints.common_ancestor(&starts).ok_or_else(no_trunk)?;
        let collar = joints.common_ancestor(&starts[..2]).ok_or_else(no_trunk)?;
        // A 3ds Max Biped hangs its thighs from the spine, and its arms from the neck.
        let is_hips = |&node: &usize| joints.has_word(node, &["pelvis", "hips"]);
        let hips = hierarchy.lineage(fork).take(2).find(is_hips).unwrap_or(fork);
        let is_below_neck = |&node: &usize| node == hips || !joints.has_word(node, &["neck"]);
        let chest = hierarchy.lineage(collar).find(is_below_neck).unwrap_or(collar);
        let head = joints.head(chest);
        let shoulder =
            |arm: usize| joints.between(collar, hierarchy.nodes[arm].parent.unwrap_or(collar));
        let hands = limbs[..2].iter().map(|arm| arm.get(ARM.len() - 1).copied());
        Ok(Self {
            hips,
            trunk: [
                joints.between(hips, chest),
                joints.between(chest, head.unwrap_or(chest)),
                shoulder(starts[0]),
                shoulder(starts[1]),
            ],
            fingers: hands
                .flat_map(|hand| {
                    FINGERS.map(|names| hand.map_or(Vec::new(), |hand| joints.finger(hand, names)))
                })
                .collect(),
            limbs,
        })
    }

    /// How it stands in this pose, to the nearest quarter turn, against one that stands along +Y and faces +Z.
    pub fn stance(&self, file_from_node: &[DMat4]) -> DQuat {
        let [left_arm, right_arm, left_leg, right_leg] =
            self.limbs.each_ref().map(|limb| file_from_node[limb[0]].w_axis.truncate());
        let nearest_axis = |way: DVec3| {
            let axis = way.abs().max_position();
            DVec3::AXES[axis] * way[axis].signum()
        };
        let up = nearest_axis(left_arm + right_arm - left_leg - right_leg);
        let left =
            nearest_axis((left_arm + left_leg - right_arm - right_leg).reject_from_normalized(up));
        if left.dot(up) == 0.0 {
            DQuat::from_mat3(&DMat3::from_cols(left, up, left.cross(up)))
        } else {
            DQuat::IDENTITY
        }
    }
}

impl<'a> NamedJoints<'a> {
    fn new(hierarchy: &'a Hierarchy) -> Self {
        let words: Vec<_> =
            (0..hierarchy.nodes.len()).map(|node| words_of_node(hierarchy, node)).collect();
        let mut children = vec![Vec::new(); words.len()];
        hierarchy.nodes.iter().enumerate().for_each(|(node, it)| {
            it.parent.into_iter().for_each(|parent| children[parent].push(node))
        });
        let ending_of = |words: &Vec<String>| {
            let is_telling =
                |word: &&str| ![LEFT, RIGHT, SUFFIXES].iter().any(|kind| kind.contains(word));
            let telling: Vec<_> = words.iter().map(String::as_str).filter(is_telling).collect();
            let known = |count| {
                let ending = telling[telling.len().checked_sub(count)?..].concat();
                ARM.iter()
                    .chain(LEG)
                    .chain([&HEAD])
                    .copied()
                    .flatten()
                    .copied()
                    .find(|name| *name == ending)
            };
            known(2).or_else(|| known(1))
        };
        Self { hierarchy, endings: words.iter().map(ending_of).collect(), words, children }
    }

    fn ends_in(&self, node: usize, names: &[&str]) -> bool {
        self.endings[node].is_some_and(|ending| names.contains(&ending))
    }

    fn has_word(&self, node: usize, names: &[&str]) -> bool {
        self.words[node].iter().any(|word| names.contains(&word.as_str()))
    }

    /// Its descendants, the nearest first. No limb has its next joint further off than this looks.
    fn below(&self, node: usize) -> impl Iterator<Item = usize> {
        const GENERATIONS: usize = 6;
        let next = |nodes: &Vec<usize>| {
            Some(nodes.iter().flat_map(|&it| &self.children[it]).copied().collect())
        };
        std::iter::successors(Some(self.children[node].clone()), next).take(GENERATIONS).flatten()
    }

    /// The longest, since meshes and an animator's handles are named after limbs too.
    fn limb(&self, side: &[&str], names: &[&[&str]]) -> Option<Vec<usize>> {
        const MOST_TRIED: usize = 64;
        let from = |start: usize| {
            let mut limb = vec![start];
            while let Some(next) = names.get(limb.len()).and_then(|names| {
                self.below(limb[limb.len() - 1]).find(|&it| self.ends_in(it, names))
            }) {
                // Of a wrist and the hand on it, the hand has both their turns.
                let hand = self.children[next].iter().find(|&&it| {
                    self.endings[next] == Some("wrist") && self.ends_in(it, &["hand"])
                });
                limb.push(*hand.unwrap_or(&next));
            }
            limb
        };
        let starts = self
            .hierarchy
            .order
            .iter()
            .copied()
            .filter(|&it| self.has_word(it, side) && self.ends_in(it, names[0]));
        starts.take(MOST_TRIED).map(from).min_by_key(|limb| std::cmp::Reverse(limb.len()))
    }

    /// Rigify names no head, which is the last joint of its spine.
    fn head(&self, chest: usize) -> Option<usize> {
        let last_of_spine = || self.below(chest).filter(|&it| self.has_word(it, &["spine"])).last();
        self.below(chest).find(|&it| self.ends_in(it, HEAD)).or_else(last_of_spine)
    }

    fn finger(&self, hand: usize, names: &[&str]) -> Vec<usize> {
        let is_own = |&node: &usize| {
            self.has_word(node, names)
                && (names[0] == "thumb" || !self.has_word(node, &["metacarpal"]))
        };
        std::iter::successors(self.below(hand).find(is_own), |&joint| {
            self.children[joint].iter().copied().find(is_own)
        })
        .take(3)
        .collect()
    }

    fn common_ancestor(&self, nodes: &[usize]) -> Option<usize> {
        let is_above_all = |&candidate: &usize| {
            nodes.iter().all(|&node| self.hierarchy.lineage(node).skip(1).any(|it| it == candidate))
        };
        self.hierarchy.lineage(nodes[0]).take(64).find(is_above_all)
    }

    /// From just below `first` down to `last`.
    fn between(&self, first: usize, last: usize) -> Vec<usize> {
        let mut nodes: Vec<_> =
            self.hierarchy.lineage(last).take_while(|&it| it != first).collect();
        nodes.reverse();
        nodes
    }
}
