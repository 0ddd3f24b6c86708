//! A scene with everything that follows from it.

use crate::assets::{Art, Assets};
use crate::popup::{Combat, Playback};
use crate::run::Setup;
use crate::scene::Scene;
use crate::stage::{Shapes, Stage};
use crate::tables::Tables;
use crate::time::Ticks;

#[derive(Debug)]
pub struct Preview {
    pub scene: Scene,
    pub shapes: Shapes,
    pub art: Art,
    pub tables: Tables,
    pub stage: Stage,
    pub playback: Playback,
}

impl Preview {
    /// `scene` has been through [`Assets::complete`].
    pub fn new(scene: Scene, assets: &Assets) -> Self {
        Self::after(None, scene, assets)
    }

    pub fn setup(&self) -> Setup {
        Setup::new(&self.scene, &self.shapes)
    }

    /// Like [`Self::new`], but spares work that `earlier` has done already.
    pub fn after(earlier: Option<&Self>, scene: Scene, assets: &Assets) -> Self {
        let shapes = assets.shapes(&scene);
        let stage = Stage::new(&scene, &shapes);
        let earlier = earlier.map(|earlier| &earlier.playback.combat);
        let combat = Combat::new(&scene, &stage, assets.hit_log(&scene), earlier);
        let playback = Playback::new(combat, Ticks::from_secs(scene.popup.motion.lifetime));
        Self {
            art: assets.art(&scene),
            tables: assets.tables(&scene),
            scene,
            shapes,
            stage,
            playback,
        }
    }
}
