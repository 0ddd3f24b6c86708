//! Which joint of another file's skeleton each joint of a model follows.

use std::collections::{BTreeSet, HashMap};

use glam::DMat4;

use super::humanoid::Humanoid;
use super::joint_names::without_prefix;
use crate::formats::gltf::Hierarchy;

/// For each of the model's nodes, the source's node of the same name, whatever its prefix.
pub fn namesakes(source: &Hierarchy, model: &Hierarchy) -> Vec<Option<usize>> {
    // Of a joint inside a node of its own name, the inner one is meant. It comes later, and so wins.
    let by = |name_of: fn(&str) -> String| -> HashMap<_, _> {
        source.order.iter().map(|&node| (name_of(&source.nodes[node].name), node)).collect()
    };
    let (exact, plain) = (by(|name| name.into()), by(without_prefix));
    let mut namesakes: Vec<_> = model
        .nodes
        .iter()
        .map(|it| exact.get(&it.name).or_else(|| plain.get(&without_prefix(&it.name))).copied())
        .collect();
    let mut paired_above = vec![None; model.nodes.len()];
    for &node in &model.order {
        let above: Option<usize> = model.nodes[node].parent.and_then(|parent| paired_above[parent]);
        paired_above[node] = namesakes[node].map(|_| node).or(above);
        if let Some(outer) =
            above.filter(|&outer| namesakes[node].is_some() && namesakes[outer] == namesakes[node])
        {
            namesakes[outer] = None;
        }
    }
    namesakes
}

/// Each of the model's joints that is a part of a body, with the same part of the source.
pub fn body_parts(source: &Humanoid, model: &Humanoid) -> Vec<[usize; 2]> {
    let mut pairs = vec![[model.hips, source.hips]];
    for (own, theirs) in
        model.trunk.iter().zip(&source.trunk).filter(|(_, theirs)| !theirs.is_empty())
    {
        // The last joints go together, and the rest are spread evenly before them.
        pairs.extend(own.iter().zip(1..).map(|(&joint, count)| {
            [joint, theirs[(count * theirs.len()).div_ceil(own.len()) - 1]]
        }));
    }
    let chains =
        model.limbs.iter().zip(&source.limbs).chain(model.fingers.iter().zip(&source.fingers));
    pairs.extend(
        chains
            .flat_map(|(own, theirs)| own.iter().zip(theirs).map(|(&own, &theirs)| [own, theirs])),
    );
    pairs
}

/// Whether the `moved` joints have the same places and axes in both, so that their keys can be taken as they are.
pub fn is_same_skeleton(
    [source, model]: [&Hierarchy; 2],
    at_rest: [&[DMat4]; 2],
    namesakes: &[Option<usize>],
    moved: &BTreeSet<usize>,
) -> bool {
    const TOLERANCE: f64 = 2e-3;
    let matters: BTreeSet<_> = moved.iter().flat_map(|&node| source.lineage(node)).collect();
    let pairs = || {
        namesakes.iter().enumerate().filter_map(|(own, theirs)| {
            Some((&model.nodes[own], &source.nodes[theirs.filter(|it| matters.contains(it))?]))
        })
    };
    let placed_alike = pairs().all(|(own, theirs)| {
        let [of_theirs, of_own] = [(at_rest[0], theirs.parent), (at_rest[1], own.parent)]
            .map(|(matrices, parent)| parent.map_or(DMat4::IDENTITY, |it| matrices[it]));
        let hang_alike = own
            .parent
            .and_then(|it| namesakes[it])
            .map_or_else(|| of_own.abs_diff_eq(of_theirs, 1e-4), |it| Some(it) == theirs.parent);
        let (own, theirs) = (own.at_rest, theirs.at_rest);
        hang_alike
            && own.translation.distance(theirs.translation)
                <= TOLERANCE * own.translation.length() + 1e-6
    });
    let turned_alike = pairs().all(|(own, theirs)| {
        own.at_rest.rotation.normalize().angle_between(theirs.at_rest.rotation.normalize())
            < 10.0 * TOLERANCE
    });
    // A clip's file may rest in its first frame. Joints that lie off their parents' axes then show that the axes agree.
    let off_axis = pairs().filter(|(own, _)| {
        own.at_rest.translation.abs().max_element() < 0.95 * own.at_rest.translation.length()
    });
    placed_alike && (turned_alike || off_axis.count() >= 3)
}
