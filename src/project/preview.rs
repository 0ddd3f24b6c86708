//! A scene with everything that follows from it.

use crate::base::time::Ticks;
use crate::popup::{Combat, Hits, Playback};
use crate::project::{Art, Assets};
use crate::scene::Scene;
use crate::sim::RunSetup;
use crate::world::tables::Tables;
use crate::world::{Body, LoadedGeometry, Stage};

#[derive(Debug)]
pub struct Preview {
    pub scene: Scene,
    pub shapes: LoadedGeometry,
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

    pub fn setup(&self) -> RunSetup {
        let log = if let Hits::Log { log, .. } = &self.playback.combat.hits {
            Some(&**log)
        } else {
            None
        };
        RunSetup::new(&self.scene, &self.shapes, &self.tables, log)
    }

    /// That of the role's first member, or else the default body.
    pub fn body_of_role(&self, role_id: i64) -> Body {
        let member = self.scene.members.iter().find(|member| member.role_id == role_id);
        Body::with_id(&self.scene, &self.shapes, member.map_or(0, |member| member.body_type))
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
