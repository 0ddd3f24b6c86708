//! The Compose tab: compositions to start from, each with your own party and how many parties it leaves flawed.

use egui::{Context, Ui};

use crate::analysis::framing::{Composed, Composition, PhotoReport, SweepInputs};
use crate::base::language::{Translator, text, tr};
use crate::base::memo::Memo;
use crate::base::problem::Result;
use crate::base::progress::Progress;
use crate::base::shared::Shared;
use crate::project::Preview;
use crate::ui::background::KeyedTask;
use crate::ui::command::ViewportCommand;
use crate::ui::common::thumbnail::{self, Thumbnail, ThumbnailCard};
use crate::ui::context::PanelContext;
use crate::ui::tabs::TabPanel;
use crate::ui::widgets::note;
use crate::ui::workspace::TabId;

/// Each is judged on at most this many parties over all dungeons, so that the counts come soon.
const PARTIES_JUDGED: usize = 10_000;

type Judged = Shared<(Composed, PhotoReport)>;
type ThumbnailInputs = (Shared<Preview>, Vec<Option<Judged>>);

#[derive(Default)]
pub struct ComposeTab {
    /// One for each of [`Composition::ALL`]. They are worked out in turn, so the first shows early.
    judged: [KeyedTask<Vec<SweepInputs>, Judged>; Composition::ALL.len()],
    /// Which of them have yet to start. One that fails is not tried again.
    are_waiting: [bool; Composition::ALL.len()],
    shown: Memo<ThumbnailInputs, Vec<(Composed, Thumbnail)>>,
}

impl TabPanel for ComposeTab {
    fn update(&mut self, _: &Context, context: &mut PanelContext) {
        // While it is hidden, nothing is counted.
        if context.open_tab != TabId::Compose {
            self.judged.iter_mut().for_each(|task| _ = task.follow(None));
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        self.follow_scene(ui.ctx(), context);
        let judged: Vec<_> = self.judged.iter().map(|task| task.current().cloned()).collect();
        let shown =
            &*self.shown.get(&(context.preview.clone(), judged.clone()), |(preview, judged)| {
                let inputs = SweepInputs::new(&preview.scene);
                let show = |(composition, judged): (&Composition, &Option<Judged>)| {
                    let composed = judged
                        .as_ref()
                        .map_or_else(|| composition.sketch(&inputs), |it| it.0.clone());
                    let stage = composed.applied_to(&inputs).stage_party_of(&preview.scene);
                    (composed, Thumbnail::plain(stage))
                };
                Composition::ALL.iter().zip(judged).map(show).collect()
            });

        let scene = &*context.scene;
        let card = |index: usize| {
            let (Composed { formation, camera }, picture) = &shown[index];
            let is_selected = (formation, camera) == (&scene.formation, &scene.camera);
            let report = judged[index].as_ref().map(|it| &it.1);
            ThumbnailCard::judged(
                ui,
                picture,
                ui.translate(Composition::ALL[index]),
                report,
                is_selected,
            )
        };
        let cards = (0..shown.len()).map(card).collect();
        if let Some(index) = thumbnail::show_grid(ui, context, cards) {
            let Composed { formation, camera } = shown[index].0.clone();
            (context.scene.formation, context.scene.camera) = (formation, camera);
            context.scene.settlement.computed_camera = true;
            context.outbox.send(ViewportCommand::ShowPhoto);
        }
        if self.judged.iter().any(|task| task.running().is_some()) {
            ui.horizontal(|ui| {
                (ui.spinner(), ui.weak(tr!(ui, "Fitting them to your cast and your level")))
            });
        }
        note(
            ui,
            text!(
                "Each sets the formation and the photo camera, which you can then change. One undo takes it back."
            ),
        );
    }
}

impl ComposeTab {
    fn follow_scene(&mut self, ctx: &Context, context: &PanelContext) {
        // All start from the same settings, so that choosing one does not count them again.
        let plain = |inputs: &SweepInputs| Composition::HeroWedge.sketch(inputs).applied_to(inputs);
        let dungeons = context
            .derived
            .checks
            .sweep
            .inputs()
            .map(|all| all.iter().map(plain).collect::<Vec<_>>());
        let mut is_its_turn = true;
        let tasks = self.judged.iter_mut().zip(&mut self.are_waiting);
        for ((task, is_waiting), &composition) in tasks.zip(Composition::ALL) {
            *is_waiting |= task.follow(dungeons.as_ref());
            if is_its_turn && std::mem::take(is_waiting) && task.current().is_none() {
                task.start(move |dungeons, progress| judge(composition, &dungeons, progress));
            }
            context.outbox.report(task.poll(ctx));
            is_its_turn &= task.running().is_none();
        }
    }
}

fn judge(
    composition: Composition,
    dungeons: &[SweepInputs],
    progress: &Progress,
) -> Result<Judged> {
    let composed = composition.adjusted(dungeons, progress)?;
    let sampled =
        |inputs| composed.applied_to(inputs).sampling_at_most(PARTIES_JUDGED / dungeons.len());
    let report = PhotoReport::new(&dungeons.iter().map(sampled).collect::<Vec<_>>(), 0, progress)?;
    Ok(Shared::new((composed, report)))
}
