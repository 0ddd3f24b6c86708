//! What a verdict takes for granted, so that nobody trusts a pass further than it goes.

use super::Verdict;
use crate::base::language::{Text, ToText, text};
use crate::base::user_text::excerpt;
use crate::scene::{CheckPart, CheckSettings, Scene, Section, Setting, ShownIn, ValueKind};

impl Verdict {
    pub fn rests_on(&self) -> Vec<Text> {
        let own = self.own_premises();
        let mut premises = own.clone();
        premises.extend(
            self.scope
                .only_variant
                .iter()
                .map(|name| text!("Only one variant: {name}.", name = excerpt(name))),
        );
        for other in self.others() {
            let differing =
                other.own_premises().into_iter().filter(|premise| !own.contains(premise));
            let premise = Text::join(
                [text!("{variant} is judged too.", variant = other.variant_title())]
                    .into_iter()
                    .chain(differing),
                " ",
            );
            premises.push(premise);
        }
        premises
    }

    fn own_premises(&self) -> Vec<Text> {
        let scene = &self.scope.preview.scene;
        let screens = Text::join(&scene.camera.screens, ", ");
        let mut premises = vec![text!(
            "Axis rule: {rule}. Screens: {screens}.",
            rule = scene.camera.axis,
            screens
        )];
        if let Some(title) = self.scope.only_dungeon.and_then(|index| scene.dungeon_title(index)) {
            premises.push(text!("Only one dungeon: {title}.", title));
        }
        if let Some(photo) =
            self.reports.photo.as_ref().filter(|_| self.scope.includes(CheckPart::Photo))
        {
            let [smallest, largest] = scene.check.party_size;
            premises.push(match photo.total().judged < photo.parties() {
                true => {
                    text!("A sample of the parties of {smallest} to {largest}.", smallest, largest)
                }
                false => text!("Every party of {smallest} to {largest}.", smallest, largest),
            });
            if !scene.check.ignore.is_empty() {
                premises.push(text!(
                    "Accepted flaws: {flaws}.",
                    flaws = Text::join(&scene.check.ignore, ", ")
                ));
            }
            if !scene.settlement.computed_camera {
                premises.push(text!("The photo is taken with the MVP's own camera."));
            }
        }
        premises.extend(changed_limits(&scene.check).into_iter().chain(hidden_meshes(scene)));
        if self.scope.includes(CheckPart::Popups) {
            premises.push(text!(
                "Hits: {hits}. Platform: {platform}.",
                hits = scene.played_hits(),
                platform = scene.display.platform
            ));
            premises.extend(self.scope.preview.assumed_health().map(|it| it.to_text()));
            premises.push(self.hud());
            premises.push(text!("What is behind the numbers is sampled, at up to twelve times."));
        }
        premises.push(text!("Taste is not judged, such as the choice of a pose or a light."));
        premises
    }

    fn hud(&self) -> Text {
        let scene = &self.scope.preview.scene;
        match (scene.shows_own_hud(), scene.ui_shown_in(ShownIn::Fight).is_empty()) {
            (true, true) => text!("The HUD is Curtain Call's stand-in, and not the game's."),
            (true, false) => {
                text!("The HUD is Curtain Call's stand-in, with the game's rectangles.")
            }
            (false, false) => text!("The HUD is the game's rectangles."),
            (false, true) => text!("No HUD covers the numbers."),
        }
    }
}

/// A limit can be loosened until anything passes.
fn changed_limits(check: &CheckSettings) -> Option<Text> {
    let is_changed = |it: &&Setting| {
        it.kind == ValueKind::Number && check.get(it.key) != CheckSettings::default().get(it.key)
    };
    let describe =
        |it: &Setting| Text::join([Text::declared(it.label), it.describe(&check.get(it.key))], " ");
    let limits: Vec<_> = check.settings().iter().filter(is_changed).map(describe).collect();
    (!limits.is_empty())
        .then(|| text!("Your own limits: {limits}.", limits = Text::join(&limits, ", ")))
}

fn hidden_meshes(scene: &Scene) -> Option<Text> {
    let of_levels = scene.dungeons().iter().flat_map(|dungeon| dungeon.ground.hide.clone());
    let hidden = scene.figures().flat_map(|figure| figure.hide).chain(of_levels);
    let names: indexmap::IndexSet<_> = hidden.map(|name| excerpt(&name.0)).collect();
    (!names.is_empty()).then(|| text!("Hidden meshes: {names}.", names = Text::join(&names, ", ")))
}
