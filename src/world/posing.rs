//! A body through time: its poses for the photo, and the moments of each at which it is judged.
//!
//! A body counts its moments from the one at which its photo begins, which for a twin is not its clip's first.

use curtaincall_runtime::photo::{BEATS, OtherPose, Repertoire, Station};

use super::{Action, Body, Bounds, ClipTime, FigureShape, Model, PosedShape};
use crate::base::shared::Shared;

impl Body {
    /// Twins begin `twin_offset` of their clip apart.
    pub fn repertoire(&self, twin_offset: f64) -> Repertoire<Self> {
        let mut others = Vec::new();
        if let Some(model) = &self.model {
            let at_stations =
                model.at_stations.iter().map(|(station, shape)| (Some(*station), shape));
            for (station, shape) in [(None, &model.in_photo)].into_iter().chain(at_stations) {
                let beats = if station == Some(Station::Mvp) { 1 } else { BEATS };
                for beat in 0..beats {
                    let first_moment = shape.moment_at(f64::from(beat) * twin_offset * shape.secs);
                    if first_moment > 0 || (beat == 0 && station.is_some()) {
                        let body = self.striking(
                            station.map_or(Action::Photo, Action::At),
                            shape,
                            first_moment,
                        );
                        others.push(OtherPose { station, beat, body });
                    }
                }
            }
        }
        Repertoire { usual: self.clone(), others }
    }

    /// How far any of its poses gets from its feet, on the side where that is furthest.
    pub fn sideways_reach(&self) -> f64 {
        let reach = |Bounds { min, max }| max.y.max(-min.y);
        self.repertoire(0.0).iter().map(Self::swept_bounds).map(reach).fold(f64::MIN, f64::max)
    }

    /// The same body, with the shape that it has in its close-up. It keeps the size that it has in the photo.
    pub fn in_close_up(&self) -> Self {
        let Some(model) = &self.model else { return self.clone() };
        Self {
            height: self.height,
            bounds: self.bounds,
            ..self.striking(Action::CloseUp, &model.in_close_up, 0)
        }
    }

    fn striking(&self, action: Action, shape: &Shared<FigureShape>, first_moment: usize) -> Self {
        let model = self.model.as_ref().expect("only a model has shapes");
        let head_move =
            shape.head.zip(model.in_photo.head).map(|(to, from)| to.centre - from.centre);
        let bounds = shape.moments[first_moment].bounds.scaled(model.scale);
        Self {
            height: bounds.max.z,
            bounds: if self.has_own_bounds { self.bounds } else { bounds },
            face: self.face + head_move.unwrap_or_default() * model.scale,
            model: Some(Model { in_photo: shape.clone(), action, first_moment, ..model.clone() }),
            ..*self
        }
    }

    /// The pose that is drawn `secs` into an action.
    pub fn playing(&self, action: Action, secs: f64) -> ClipTime {
        match &self.model {
            Some(model) if action == Action::Photo => {
                model.figure.playing(model.action, secs + model.lead_secs())
            }
            Some(model) => model.figure.playing(action, secs),
            None => ClipTime::default(),
        }
    }

    /// A capsule has none, and stands still.
    pub fn moment_count(&self) -> usize {
        self.figure_shape().map_or(0, |shape| shape.moments.len())
    }

    #[inline]
    pub fn posed(&self, moment: usize) -> Option<&PosedShape> {
        let model = self.model.as_ref()?;
        let (passed, coming) = model.in_photo.moments.split_at(model.first_moment);
        coming.get(moment).or_else(|| passed.get(moment - coming.len()))
    }

    /// The index of the moment that it is at, this long into the photo.
    pub fn moment_at(&self, secs: f64) -> usize {
        let Some(model) = &self.model else { return 0 };
        let count = model.in_photo.moments.len();
        (model.in_photo.moment_at(secs + model.lead_secs()) + count - model.first_moment) % count
    }

    /// How long it takes to come round to its first moment again. It is 0 if it stands still.
    pub fn clip_secs(&self) -> f64 {
        self.figure_shape().filter(|shape| shape.moments.len() > 1).map_or(0.0, |shape| shape.secs)
    }

    /// When it next comes to each of the moments that it is not at `from` seconds into the photo, in order.
    pub fn moments_after(&self, from: f64) -> impl Iterator<Item = f64> {
        let waits = self
            .model
            .iter()
            .flat_map(move |model| model.in_photo.waits_from(from + model.lead_secs()));
        waits.map(move |wait| from + wait)
    }
}

impl Model {
    fn lead_secs(&self) -> f64 {
        self.in_photo.moments[self.first_moment].secs
    }
}

/// [`Body::moments_after`] for several bodies together.
pub fn later_moments<'a>(bodies: impl IntoIterator<Item = &'a Body>, from: f64) -> Vec<f64> {
    const SAME_TIME_SECS: f64 = 1e-7;
    let mut times: Vec<_> = bodies.into_iter().flat_map(|body| body.moments_after(from)).collect();
    times.sort_by(f64::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier < SAME_TIME_SECS);
    times
}
