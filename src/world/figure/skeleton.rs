//! What the names of a figure's joints tell: which is the head, which are feet, and where the front is.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DAffine3, DMat4, DVec3};

use super::joint_names::{HEAD, LEFT, RIGHT, SUFFIXES, words_of_node};
use super::posed_shape::Carriage;
use super::{ClipTime, Figure};

const FOOT: &[&str] = &["foot", "ankle"];
const TOE: &[&str] = &["toe", "toes", "ball"];

/// Nodes by what they are. A figure may have none of them.
pub(super) struct Skeleton {
    pub head: Option<usize>,
    feet: Vec<usize>,
    /// Each toe, after the foot that it hangs from.
    toes: Vec<[usize; 2]>,
    /// Each left joint, with its mirror image.
    pairs: Vec<[usize; 2]>,
}

impl Skeleton {
    pub fn of(figure: &Figure) -> Self {
        let hierarchy = &figure.file.hierarchy;
        let joints = &figure.file.rig.joints;
        let moving: BTreeSet<_> = joints.iter().flat_map(|it| hierarchy.lineage(it.node)).collect();
        let words: BTreeMap<_, _> =
            moving.into_iter().map(|node| (node, words_of_node(hierarchy, node))).collect();
        let is_among = |word: &String, kind: &[&str]| kind.contains(&word.as_str());
        let is = |node: usize, kind| words[&node].iter().any(|word| is_among(word, kind));
        let nodes = || words.keys().copied();

        // A mesh may be called Head too, but nothing hangs from it.
        let is_mesh = |node: usize| figure.file.mesh.parts.iter().any(|part| part.node == node);
        let last_word = |node: &usize| words[node].iter().rfind(|word| !is_among(word, SUFFIXES));
        let heads = nodes().filter(|node| last_word(node).is_some_and(|word| is_among(word, HEAD)));

        // An animator's handles are named after the feet too, but the mesh does not follow them.
        let is_handle = |node| is(node, &["ik", "control", "ctrl", "target"]);
        let feet: Vec<_> =
            nodes().filter(|&it| is(it, FOOT) && !is_handle(it) && !is_mesh(it)).collect();
        let on_foot =
            |toe: usize| Some([hierarchy.nodes[toe].parent.filter(|it| feet.contains(it))?, toe]);

        let on_side = |side| -> BTreeMap<Vec<&String>, usize> {
            let rest = |node| words[&node].iter().filter(|word| !is_among(word, side)).collect();
            nodes().filter(|&node| is(node, side)).map(|node| (rest(node), node)).collect()
        };
        let rights = on_side(RIGHT);
        let mirrored = |(name, left)| Some([left, *rights.get(&name)?]);
        Self {
            head: heads.min_by_key(|&node| (is_mesh(node), hierarchy.lineage(node).count())),
            toes: nodes().filter(|&node| is(node, TOE)).filter_map(on_foot).collect(),
            pairs: on_side(LEFT).into_iter().filter_map(mirrored).collect(),
            feet,
        }
    }

    /// The way that the figure faces in its file's own pose, if anything in the file shows it.
    pub fn front_at_rest(&self, figure: &Figure) -> Option<DVec3> {
        let declared =
            figure.file.front.map(|front| figure.body_from_file.transform_vector3(front));
        declared
            .map(DVec3::normalize)
            .or_else(|| self.front(&figure.body_from_nodes(ClipTime::default())))
    }

    /// How the figure carries itself at each of these times.
    pub fn carriages(&self, figure: &Figure, times: &[ClipTime]) -> Vec<Carriage> {
        let inverse_head = |at| {
            let head = figure.body_from_nodes(at)[self.head?];
            (head.determinant() != 0.0).then(|| head.inverse())
        };
        let [from_rest, from_first] = [ClipTime::default(), times[0]].map(inverse_head);
        let front = self.front_at_rest(figure).unwrap_or(DVec3::X);
        let carriage = |&at: &ClipTime| {
            let nodes = figure.body_from_nodes(at);
            let head_since =
                |from: Option<DMat4>| Some(DAffine3::from_mat4(nodes[self.head?] * from?));
            let by_head =
                head_since(from_rest).and_then(|it| it.transform_vector3(front).try_normalize());
            Carriage {
                head_motion: head_since(from_first).unwrap_or_default(),
                gaze: by_head.or_else(|| self.front(&nodes)).unwrap_or(front),
                ankle_z: self.feet.iter().map(|&foot| nodes[foot].w_axis.z).reduce(f64::max),
            }
        };
        times.iter().map(carriage).collect()
    }

    /// The way that the body faces in a pose.
    fn front(&self, body_from_node: &[DMat4]) -> Option<DVec3> {
        /// Joints that are nearer each other than this show no direction.
        const LEAST_STEP_CM: f64 = 1e-3;
        let place = |node: usize| body_from_node[node].w_axis.truncate();
        let way_along = |pairs: &[[usize; 2]]| {
            let total: DVec3 = pairs.iter().map(|&[from, to]| place(to) - place(from)).sum();
            total.try_normalize().filter(|_| total.length() > LEAST_STEP_CM)
        };
        // Some exporters leave the file's own pose lying down, and stand it up in every clip.
        let spine: Vec<_> = self
            .head
            .iter()
            .flat_map(|&head| self.feet.iter().map(move |&foot| [foot, head]))
            .collect();
        let up = way_along(&spine).filter(|up| up.z < 0.2).unwrap_or(DVec3::Z);

        // A toe that points nearly straight down, as in a high heel, says too little.
        let by_toes =
            way_along(&self.toes).map(|way| way.reject_from(up)).filter(|it| it.length() > 0.3);
        let by_sides = way_along(&self.pairs).and_then(|right| right.cross(up).try_normalize());
        match (by_sides, by_toes) {
            // A mirrored model has its sides swapped, and its toes are still in front.
            (Some(front), Some(toes)) if front.dot(toes) < 0.0 => Some(-front),
            _ => by_sides.or(by_toes.map(DVec3::normalize)),
        }
    }
}
