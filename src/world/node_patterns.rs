//! Choosing a model's nodes by their names.

use wildmatch::WildMatch;

use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::user_text::{excerpt, nearest, with_nearest};
use crate::formats::gltf::Hierarchy;
use crate::scene::LooseText;

/// For each node, whether a pattern names it or a node above it. One that names nothing gets a
/// warning, as the setting `key`.
pub fn matching_nodes(
    hierarchy: &Hierarchy,
    patterns: &[LooseText],
    key: &str,
    warnings: &mut Vec<Problem>,
) -> Vec<bool> {
    let names = || hierarchy.nodes.iter().map(|node| node.name.as_str());
    let mut is_named = vec![false; hierarchy.nodes.len()];
    for pattern in patterns.iter().map(|it| it.0.trim()).filter(|it| !it.is_empty()) {
        let matcher = WildMatch::new_case_insensitive(pattern);
        let mut names_any = false;
        for (flag, _) in is_named.iter_mut().zip(names()).filter(|(_, name)| matcher.matches(name))
        {
            *flag = true;
            names_any = true;
        }
        if !names_any {
            let lack = text!("has no node \"{name}\"", name = excerpt(pattern));
            let message = with_nearest(lack, nearest(pattern, names()));
            warnings.push(Problem::new(message).in_field(key));
        }
    }
    hierarchy.with_descendants(|node| is_named[node])
}
