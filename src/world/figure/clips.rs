//! Which clip a figure plays for each thing that it does.

use curtaincall_runtime::photo::Station;

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};
use crate::base::shared::Shared;
use crate::base::user_text::{excerpt, nearest, with_nearest};
use crate::formats::gltf::Clip;
use crate::scene::FigureSettings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Photo,
    CloseUp,
    /// Standing about in the fight.
    Idle,
    Run,
    Attack,
    Fall,
    /// In the photo, in place of the usual pose.
    At(Station),
}

impl Action {
    pub const COUNT: usize = 6 + Station::ALL.len();

    pub(super) fn index(self) -> usize {
        match self {
            Self::Photo => 0,
            Self::CloseUp => 1,
            Self::Idle => 2,
            Self::Run => 3,
            Self::Attack => 4,
            Self::Fall => 5,
            Self::At(station) => 6 + station as usize,
        }
    }
}

/// A moment of one of a figure's clips. With no clip, it is the file's own pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClipTime {
    pub clip: Option<usize>,
    pub secs: f64,
}

/// The plainest of the names that speak of standing idle.
pub fn idle_among<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let is_idle =
        |name: &&str| ["idle", "待机"].iter().any(|word| name.to_lowercase().contains(word));
    names.into_iter().filter(is_idle).min_by_key(|name| name.len())
}

/// By [`Action`], an index into the clips.
pub fn find_actions(
    clips: &[Shared<Clip>],
    settings: &FigureSettings,
    warnings: &mut Vec<Problem>,
) -> Result<[Option<usize>; Action::COUNT]> {
    let names: Vec<_> = clips.iter().map(|clip| clip.name.as_str()).collect();
    let find = |name: Option<&str>, key: &str| match name.map(str::trim) {
        None | Some("") => Ok(None),
        Some(name) => {
            index_of(name, &names).map(Some).map_err(|why| Problem::new(why).in_field(key))
        }
    };
    let photo = find(settings.pose.as_deref(), "pose")?;
    if photo.is_none() && !names.is_empty() {
        let advice = text!(
            "is not set, so the model stands as its file has it; its clips are {names}",
            names = listed(&names)
        );
        warnings.push(Problem::new(advice).in_field("pose"));
    }
    Ok([
        photo,
        find(settings.close_up_clip.as_deref(), "close_up_clip")?,
        find(idle_among(names.iter().copied()).filter(|_| photo.is_some()), "pose")?,
        find(settings.run_clip.as_deref(), "run_clip")?,
        find(settings.attack_clip.as_deref(), "attack_clip")?,
        find(settings.down_clip.as_deref(), "down_clip")?,
        find(settings.poses.mvp.as_deref(), "poses.mvp")?,
        find(settings.poses.front.as_deref(), "poses.front")?,
        find(settings.poses.back.as_deref(), "poses.back")?,
        find(settings.poses.end.as_deref(), "poses.end")?,
        find(settings.poses.twin.as_deref(), "poses.twin")?,
    ])
}

fn index_of(name: &str, names: &[&str]) -> Result<usize, Text> {
    let exact = names.iter().position(|other| *other == name);
    let found = exact.or_else(|| names.iter().position(|other| other.eq_ignore_ascii_case(name)));
    found.ok_or_else(|| {
        let lack = text!("there is no clip \"{name}\"", name = excerpt(name));
        if names.is_empty() {
            return text!(
                "{lack}; export the model with its animations, or add their files to clip_files",
                lack
            );
        }
        with_nearest(lack, nearest(name, names.iter().copied()))
    })
}

/// The idle comes first, as a long list is cut short.
fn listed(names: &[&str]) -> Text {
    const MOST_LISTED: usize = 100;
    let idle = idle_among(names.iter().copied());
    let in_order = idle.into_iter().chain(names.iter().copied().filter(|&name| Some(name) != idle));
    let more = (names.len() > MOST_LISTED).then(|| "…".to_owned());
    Text::join(in_order.take(MOST_LISTED).map(excerpt).chain(more), ", ")
}
