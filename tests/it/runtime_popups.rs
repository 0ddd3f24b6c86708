//! The popups as a game runs them, from the hand-off's data.

use std::process::Command;

use curtaincall::internals::base::language::Language;
use curtaincall::internals::base::shared::Shared;
use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::export::handoff::Handoff;
use curtaincall::internals::formats::hit_log::HitKind;
use curtaincall::internals::popup::{
    LivePopups, NamedStyle, Playback, Popup, Sight, Style, compile,
};
use curtaincall::internals::project::Preview;
use curtaincall::internals::scene::{Preset, Scene};
use curtaincall_runtime::popups::{
    Camera, GameHit, Looks, PopupData, PopupError, PopupFiles, Popups,
};
use curtaincall_runtime::{Pose, View};
use glam::{DVec3, dvec2, dvec3, uvec2};
use proptest::prelude::*;

use crate::support::{
    Folder, assert_mentions, demo, in_project, parse, preset, preview_of, seeded,
};

pub struct ExportedData {
    popups: String,
    glyphs: String,
}

impl ExportedData {
    fn of(preview: &Shared<Preview>) -> Self {
        let files = Handoff::of_data(preview).unwrap().files;
        let text = |name: &str| {
            String::from_utf8(files.iter().find(|it| it.0 == name).unwrap().1.clone()).unwrap()
        };
        Self { popups: text("data/popups.json"), glyphs: text("data/glyphs.json") }
    }

    pub fn of_text(text: &str) -> Self {
        Self::of(&preview_of(parse(text).unwrap().scene))
    }

    fn files(&self) -> PopupFiles<'_> {
        PopupFiles { popups: self.popups.as_bytes(), glyphs: self.glyphs.as_bytes() }
    }

    pub fn game(&self) -> Popups {
        Popups::new(self.files(), 4096).unwrap()
    }
}

fn camera_at(location: DVec3) -> Camera<'static> {
    Camera {
        pose: Pose { location, rotation: DVec3::ZERO.into() },
        fov: 90.0,
        size_px: uvec2(1920, 1080),
        hud: Some(&[]),
    }
}

pub fn camera() -> Camera<'static> {
    camera_at(DVec3::ZERO)
}

pub fn hit_of(amount: f64) -> GameHit {
    GameHit {
        amount,
        max_health: 1000.0,
        target: 1,
        place: [900.0, 0.0, 0.0],
        ..GameHit::default()
    }
}

pub fn popups_in(live: &LivePopups) -> impl Iterator<Item = &Popup> {
    live.serials().map(|serial| live.get(serial))
}

pub fn texts(game: &Popups) -> Vec<String> {
    popups_in(game.live()).map(|popup| game.looks().text(popup)).collect()
}

/// Pushes the hits, and ticks at `now`.
pub fn play(game: &mut Popups, now: f64, hits: &[GameHit]) -> Result<(), PopupError> {
    hits.iter().try_for_each(|hit| game.sender().push(&GameHit { time: now, ..*hit }))?;
    game.tick(now, &camera())
}

fn busy_elemental() -> Scene {
    let mut scene = Scene { popup: preset("Elemental"), ..demo() };
    (scene.popup.crowd.spread, scene.popup.crowd.merge_window) = (true, 0.3);
    scene
}

/// A hit of the scene's stream, as a game would tell of it.
fn as_in_game(preview: &Preview, game: &Popups, number: usize) -> GameHit {
    let combat = preview.combat();
    let hit = combat.hits.hit(number);
    let flag = |is_set: bool, flag| if is_set { flag } else { 0 };
    let mut told = GameHit {
        time: combat.hits.time(number).secs(),
        target: u64::from(hit.entity) + 1,
        source: u64::from(combat.hits.source(number).unwrap()) + 1,
        amount: hit.amount,
        max_health: combat.max_health(&hit),
        place: combat.place_of(&hit).into(),
        enemy_type: preview.scene.enemy_types
            [preview.stage().enemies[hit.entity as usize].type_index]
            .id,
        radius: combat.target_of(&hit).0.x,
        half_height: combat.target_of(&hit).0.y,
        flags: GameHit::FROM_PARTY
            | flag(hit.is_own, GameHit::OWN)
            | flag(hit.kind == HitKind::Critical, GameHit::CRITICAL)
            | flag(hit.kind == HitKind::Heal, GameHit::HEAL),
        ..GameHit::default()
    };
    for (tag, made_up) in told.tags.iter_mut().zip(&preview.scene.popup.tags) {
        let column = combat.columns().find(&made_up.column).unwrap();
        *tag = game.sender().tag(&made_up.column, column.values[(column.code_of)(number)]).unwrap();
    }
    told
}

#[test]
fn a_game_has_the_previewers_popups_in_every_frame_with_every_preset() {
    for (index, preset) in Preset::ALL.iter().enumerate() {
        let mut scene = Scene { popup: preset.look(Language::English), ..demo() };
        scene.hits.rate = 80.0;
        let crowd = &mut scene.popup.crowd;
        (crowd.spread, crowd.stack, crowd.merge_targets) =
            (index % 3 != 1, index % 3 == 1, index == 2);
        (crowd.merge_window, crowd.cap) = (0.3 * (index % 2) as f64, index as i64 % 4);
        let preview = preview_of(scene);
        let mut game = ExportedData::of(&preview).game();
        let pose = preview.player_camera().view(&preview.scene.camera, 16.0 / 9.0).pose;
        let view = View { pose, tangents: dvec2(1.0, 9.0 / 16.0) * 45_f64.to_radians().tan() };
        let mut playback =
            Playback::new(preview.combat().clone(), Some(Shared::new(Sight::through(view))));

        let seen = |live: &LivePopups, looks: &Looks| -> Vec<_> {
            let describe = |popup: &Popup| {
                (Popup { class: 0, ..*popup }, looks.text(popup), looks.look(popup).rules)
            };
            popups_in(live).map(describe).collect()
        };
        let mut pushed = 0;
        for frame in 0..120 {
            let now = Ticks(frame * 25_000);
            let due = preview.combat().hits.count_until(now);
            (pushed..due).for_each(|number| {
                game.sender().push(&as_in_game(&preview, &game, number)).unwrap()
            });
            pushed = due;
            game.tick(now.secs(), &Camera { pose, ..camera() }).unwrap();
            playback.go_to(now);
            let in_game = seen(game.live(), game.looks());
            assert_eq!(
                in_game,
                seen(playback.live(), &playback.combat.looks),
                "{}, frame {frame}",
                preset.name
            );
        }
        assert!(game.live().serials().len() > 10);
    }
}

#[test]
fn forms_show_what_the_runtime_draws() {
    for settings in Preset::ALL.map(|preset| preset.look(Language::English)) {
        let (data, _) = compile(&settings, None);
        for style in NamedStyle::all(&settings) {
            let rules = if let NamedStyle::Rule(index) = style { 1 << index } else { 0 };
            let (shown, drawn) =
                (style.settled(&settings), data.appearance(style.tier(&settings), rules));
            assert_eq!(
                (
                    shown.color.0,
                    shown.style.gradient_to.map(|it| it.0),
                    shown.style.size,
                    shown.motion.rise,
                    shown.font.family
                ),
                (
                    drawn.color.0,
                    drawn.gradient_to.map(|it| it.0),
                    drawn.size,
                    drawn.rise,
                    drawn.family
                )
            );
        }
    }
}

#[test]
fn the_order_in_which_threads_push_decides_nothing() {
    let data = ExportedData::of(&preview_of(busy_elemental()));
    let hits: Vec<_> =
        (0..2000).map(|it| GameHit { target: it % 300 + 1, ..hit_of(it as f64) }).collect();
    let (mut alone, mut together) = (data.game(), data.game());
    play(&mut alone, 0.0, &hits).unwrap();
    std::thread::scope(|threads| {
        for share in hits.rchunks(250) {
            threads.spawn(|| share.iter().for_each(|hit| together.sender().push(hit).unwrap()));
        }
    });
    play(&mut together, 0.0, &[]).unwrap();
    assert_eq!(alone.live().serials().len(), 300);
    assert!(popups_in(alone.live()).eq(popups_in(together.live())));
}

#[test]
fn a_steady_frame_allocates_nothing_and_uploads_only_what_is_new() {
    let mut game = ExportedData::of(&preview_of(busy_elemental())).game();
    let frame = |game: &mut Popups, number: u64| {
        // No target is ever hit again, as in a long run.
        let hits: [_; 20] = std::array::from_fn(|it| GameHit {
            target: number * 20 + it as u64 + 1,
            ..hit_of(500.0)
        });
        play(game, number as f64 / 60.0, &hits).unwrap();
        let written: usize =
            game.draw().changed.iter().map(|patch| patch.columns * patch.rows).sum();
        assert_eq!(written, hits.len());
    };
    (0..1200).for_each(|number| frame(&mut game, number));
    let counted =
        allocation_counter::measure(|| (1200..1800).for_each(|number| frame(&mut game, number)));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_day_of_play_and_a_far_place_lose_no_precision() {
    let data = ExportedData::of_text("");
    let drawn = |start: f64, eye: DVec3| {
        let mut game = data.game();
        let place = (eye + dvec3(900.25, 10.5, 0.125)).into();
        game.sender().push(&GameHit { time: start + 0.001, place, ..hit_of(5.0) }).unwrap();
        game.tick(start + 0.25, &camera_at(eye)).unwrap();
        let draw = game.draw();
        let words: &[u32] = bytemuck::cast_slice(draw.records);
        let origin = glam::Vec3::from_slice(bytemuck::cast_slice(&words[..3]));
        (
            draw.frame.clip_from_focus * origin.extend(1.0),
            draw.frame.now_ticks.wrapping_sub(words[3]),
        )
    };
    assert_eq!(drawn(0.0, DVec3::ZERO).1, 249_000);
    assert_eq!(drawn(30.0 * 86_400.0, DVec3::splat(1e9)), drawn(0.0, DVec3::ZERO));
}

#[test]
fn live_popups_are_capped_and_cleared() {
    let mut game = Popups::new(ExportedData::of_text("").files(), 2).unwrap();
    play(&mut game, 0.0, &[1.0, 2.0, 3.0].map(hit_of)).unwrap();
    assert_eq!(texts(&game), ["2", "3"]);
    game.sender().push(&hit_of(4.0)).unwrap();
    game.clear();
    play(&mut game, 0.1, &[]).unwrap();
    assert_eq!((texts(&game).len(), game.draw().quad_count), (0, 0));
}

#[test]
fn a_declared_word_shows_and_a_missing_one_is_an_error_that_keeps_the_amount() {
    let mut game = ExportedData::of_text("").game();
    let saying = |game: &Popups, word| {
        let mut hit = hit_of(7.0);
        hit.tags[0] = game.sender().tag("Kind", word).unwrap();
        [hit]
    };
    let (dodge, evade) = (saying(&game, "dodge"), saying(&game, "Evade"));
    play(&mut game, 0.0, &dodge).unwrap();
    assert_mentions(play(&mut game, 0.1, &evade).unwrap_err(), &["Evade", "popup.words"]);
    assert_eq!(texts(&game)[0], "Dodge");
    assert!(game.looks().spelling(game.live().get(1)).has_number);

    game.reload(ExportedData::of_text("popup.words = ['Dodge', 'Evade']").files()).unwrap();
    play(&mut game, 0.2, &evade).unwrap();
    assert_eq!(texts(&game), ["Dodge", "Evade", "Evade"]);
}

#[test]
fn the_atlas_has_all_that_rules_can_say_of_declared_hits() {
    let data = ExportedData::of_text(
        "[[popup.rule]]\nwhen = { skill = ['Slash', 'Stab'] }\ntext = '{skill} {amount}'\n\
         [[popup.rule]]\nwhen = { side = 'incoming' }\nprefix = '-'\n\
         [[popup.rule]]\nwhen = { kind = 'heal' }\nprefix = '+'",
    );
    let mut game = data.game();
    let mut stab = GameHit { source: 9, flags: GameHit::ON_PARTY, ..hit_of(1.0) };
    stab.tags[3] = game.sender().tag("skill", "Stab").unwrap();
    play(&mut game, 0.0, &[stab, GameHit { source: 10, flags: GameHit::HEAL, ..hit_of(2.0) }])
        .unwrap();
    assert_eq!(texts(&game), ["Stab -1", "+2"]);
}

#[test]
fn the_games_own_buffer_is_enough() {
    let mut game = ExportedData::of_text("popup.crowd.merge_window = 0.5").game();
    for (place, packed) in [
        (900.0, [40.0, 2.0, 250.0, 44.0]),
        (905.0, [2.0, 0.0, 250.0, 44.0]),
        (2000.0, [9.0, 4.0, 300.0, 0.0]),
    ] {
        game.sender().push_packed([place, 0.0, 0.0], packed, 0).unwrap();
    }
    play(&mut game, 0.0, &[]).unwrap();
    let popups: Vec<_> =
        popups_in(game.live()).map(|it| (it.value, it.style, it.text_scale, it.lift)).collect();
    assert_eq!(popups, [(42.0, Style::Orange, 250.0, 44.0), (9.0, Style::Heal, 300.0, 0.0)]);
    assert_mentions(
        game.sender().push_packed([0.0; 3], [1.0, 7.0, 1.0, 0.0], 0).unwrap_err(),
        &["style from 0 to 4"],
    );
}

#[test]
fn bad_input_is_an_error_and_the_old_data_stays() {
    let data = ExportedData::of_text("");
    let mut game = data.game();
    assert_mentions(play(&mut game, 0.0, &[hit_of(f64::NAN)]).unwrap_err(), &["amount"]);
    assert!(game.tick(0.0, &Camera { fov: 0.0, ..camera() }).is_err());
    for (from, to, words) in [
        ("\"version\": 2", "\"version\": 99", &["version 99", "build the runtime"][..]),
        ("\"#ffd84a\"", "\"gold\"", &["popups.json", "like #ffd84a", "line"]),
        ("\"lifetime\": 1.0", "\"lifetime\": 0", &["lifetime is 0"]),
        ("\"rise\"", "<<<<<<< ours", &["popups.json", "line"]),
    ] {
        let popups = data.popups.replacen(from, to, 1);
        assert_mentions(
            game.reload(PopupFiles { popups: popups.as_bytes(), ..data.files() }).unwrap_err(),
            words,
        );
    }
    play(&mut game, 0.0, &[hit_of(5.0)]).unwrap();
    assert_eq!(texts(&game), ["5"]);
}

#[test]
fn no_number_in_the_data_can_crash_a_game() {
    let data = ExportedData::of(&preview_of(busy_elemental()));
    let numbers = regex::Regex::new(r": -?[0-9.]+").unwrap();
    let odd = prop::sample::select(vec!["0", "-1", "255", "65535", "1e-300", "1e38", "-1e300"]);
    proptest!(seeded(300), |(is_of_atlas: bool, which: prop::sample::Index, odd in odd)| {
        let mut changed = [data.popups.clone(), data.glyphs.clone()];
        let text = &mut changed[usize::from(is_of_atlas)];
        let places: Vec<_> = numbers.find_iter(text).map(|it| it.range()).collect();
        text.replace_range(which.get(&places).clone(), &format!(": {odd}"));
        let [popups, glyphs] = changed.each_ref().map(String::as_bytes);
        if let Ok(mut game) = Popups::new(PopupFiles { popups, glyphs }, 64) {
            for now in [0.0, 0.1, 0.5] {
                _ = play(&mut game, now, &[1.0, 500.0, 1e30].map(hit_of));
            }
            prop_assert!(game.draw().frame.live_count <= 9);
        }
    });
}

#[test]
fn two_peoples_neighbouring_edits_merge_and_show_in_a_running_game() {
    let (yellow, outline) =
        ("popup.colors.yellow = '#102030'\n", "popup.style.yellow.outline = 0.2\n");
    let [base, ours, theirs, both] =
        ["", yellow, outline, &format!("{yellow}{outline}")].map(ExportedData::of_text);
    assert_eq!(base.glyphs, both.glyphs);
    let folder = Folder::new();
    let paths = [("ours", &ours), ("base", &base), ("theirs", &theirs)]
        .map(|(name, it)| folder.write(name, &it.popups));
    assert!(Command::new("git").arg("merge-file").args(paths).status().unwrap().success());
    assert_eq!(folder.read("ours"), both.popups);

    let mut game = base.game();
    play(&mut game, 0.0, &[hit_of(500.0)]).unwrap();
    let revision = game.draw().revision;
    game.reload(both.files()).unwrap();
    play(&mut game, 0.1, &[]).unwrap();
    assert_eq!(game.looks().look(game.live().get(0)).appearance.color.0, [0x10, 0x20, 0x30]);
    assert_ne!(game.draw().revision, revision);
}

#[test]
fn the_huds_boxes_are_exported() {
    let mut scene = demo();
    scene.display.hud = true;
    let huds =
        PopupData::read(ExportedData::of(&preview_of(scene)).popups.as_bytes()).unwrap().huds;
    let is_at_top_middle =
        |&[left, top, right, _]: &[f32; 4]| left < 0.5 && right > 0.5 && top < 0.1;
    assert!(
        huds.len() > 1 && huds.iter().all(|hud| hud.boxes.iter().any(is_at_top_middle)),
        "{huds:?}"
    );
}

#[test]
fn data_of_version_1_still_plays() {
    let read =
        |name| std::fs::read_to_string(in_project("tests/fixtures/data-1").join(name)).unwrap();
    let mut game = ExportedData { popups: read("popups.json"), glyphs: read("glyphs.json") }.game();
    let mut hit = hit_of(1234.0);
    hit.tags[..2].copy_from_slice(
        &[("element", "fire"), ("effect", "Melt")]
            .map(|(column, it)| game.sender().tag(column, it).unwrap()),
    );
    play(&mut game, 0.0, &[hit]).unwrap();
    assert_eq!(texts(&game), ["Melt 1234"]);
    assert_eq!(game.looks().look(game.live().get(0)).rule_indices().collect::<Vec<_>>(), [0, 5]);
}

#[test]
fn the_library_follows_the_rules() {
    let text = "format = 2\n[[popup.rule]]\nwhen = { kind = 'heal' }\ncolor = '#010203'\ntext = 'Mend {amount}'";
    let popup = curtaincall::Scene::parse(text)
        .unwrap()
        .popup(5.0, 10.0, curtaincall::HitKind::Heal)
        .unwrap();
    assert_eq!((&*popup.text, popup.color), ("Mend 5", [1, 2, 3]));
}
