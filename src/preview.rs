//! A scene with everything that follows from it.

use crate::assets::Assets;
use crate::popup::{Combat, Playback};
use crate::scene::Scene;
use crate::stage::Stage;

#[derive(Debug)]
pub struct Preview {
    pub scene: Scene,
    pub stage: Stage,
    pub playback: Playback,
}

impl Preview {
    pub fn new(scene: Scene, assets: &Assets) -> Self {
        let stage = Stage::new(&scene);
        let playback = Playback::new(Combat::new(&scene, &stage, assets.hit_log(&scene)));
        Self { scene, stage, playback }
    }
}
