//! What a hit log has that the scene does not.

use crate::base::language::{Text, grouped, text};
use crate::base::problem::Problem;
use crate::base::user_text::excerpt;
use crate::popup::UnknownName;
use crate::scene::Scene;

/// One warning for each of the first few names, and one for the rest.
pub fn warn_of_unknown_names(unknown: &[UnknownName], scene: &Scene) -> Vec<Problem> {
    const MOST_NAMED: usize = 20;
    let mut messages: Vec<_> =
        unknown.iter().take(MOST_NAMED).map(|it| describe(it, scene)).collect();
    if unknown.len() > MOST_NAMED {
        messages.push(text!("more names than these are not in the scene"));
    }
    let in_log = |message| match &scene.hits.log {
        Some(path) => Problem::new(message).in_file(path),
        None => Problem::new(message),
    };
    messages.into_iter().map(in_log).collect()
}

fn describe(unknown: &UnknownName, scene: &Scene) -> Text {
    let name = excerpt(&unknown.example);
    let name = if unknown.pattern == unknown.example {
        text!("\"{name}\"", name)
    } else {
        text!("\"{name}\" and others like it", name)
    };
    let lack = match scene.nearest_name(&unknown.example) {
        Some(nearest) => {
            text!(
                "the scene has no {name}; the nearest is \"{nearest}\"",
                name,
                nearest = excerpt(nearest)
            )
        }
        None => text!("the scene has no {name}", name),
    };
    let enemy =
        unknown.stand_in.map_or(text!("a default enemy"), |place| scene.enemy_types[place].title());
    text!(
        "{lack}. Until the Hits tab or a hits.alias says who that is, it stands for {enemy}",
        lack,
        enemy
    )
}

/// Such as "1 hit" or "2,400 hits".
pub fn describe_hit_count(count: usize) -> Text {
    match count {
        1 => text!("1 hit"),
        _ => text!("{count} hits", count = grouped(count as u64)),
    }
}
