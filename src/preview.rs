//! A scene with everything that follows from it.

use crate::assets::Assets;
use crate::popup::{Combat, Playback};
use crate::scene::Scene;
use crate::stage::{Shapes, Stage};

#[derive(Debug)]
pub struct Preview {
    pub scene: Scene,
    pub shapes: Shapes,
    pub stage: Stage,
    pub playback: Playback,
}

impl Preview {
    pub fn new(scene: Scene, assets: &Assets) -> Self {
        let shapes = assets.shapes(&scene);
        let stage = Stage::new(&scene, &shapes);
        let playback = Playback::new(Combat::new(&scene, &stage, assets.hit_log(&scene)));
        Self { scene, shapes, stage, playback }
    }
}
