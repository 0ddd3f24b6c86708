//! The curve that eases the tween toward a role's camera.

use crate::base::language::text;
use crate::base::problem::{Problem, Result};
use crate::base::user_text::excerpt;
use crate::formats::unreal::{Curve, CurveAsset, CurveFolder};
use crate::scene::Role;
use crate::world::tables::Tables;

/// How a role with no curve moves.
pub fn even_channel() -> Curve {
    Curve::through(&[(0.0, 0.0), (1.0, 1.0)])
}

/// A role's curve, with a channel for each axis and the scene's edits in it. It is `None` for a
/// role that has no curve, and so moves evenly.
pub fn curve(role: &Role, tables: &Tables) -> Result<Option<CurveAsset>> {
    let edits = [&role.curve_x, &role.curve_y, &role.curve_z];
    let name = role.curve.as_deref().and_then(CurveFolder::name_in);
    let linked = name.and_then(|name| tables.curves.as_ref()?.get(name));
    let channels = match (linked, name) {
        (Some(asset), _) => asset.clone()?.channels,
        _ if edits.iter().any(|edit| edit.is_some()) => vec![even_channel()],
        (None, None) => return Ok(None),
        (None, Some(name)) => {
            return Err(Problem::new(text!(
                "its curve {name} is missing; export it as JSON or CSV into the curve folder",
                name = excerpt(name)
            )));
        }
    };
    let channel = |axis: usize| {
        // A float curve has one channel, which serves all three axes.
        let index = if channels.len() == 1 { 0 } else { axis };
        let linked = channels.get(index).cloned().unwrap_or_default();
        Curve { keys: edits[axis].as_ref().unwrap_or(&linked).keys.clone(), ..linked }
    };
    Ok(Some(CurveAsset { channels: (0..edits.len()).map(channel).collect() }))
}
