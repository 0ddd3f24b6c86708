//! Whom a log's names are taken for.

use curtaincall::internals::scene::{Combatant, Scene};

use crate::popups::{all_popups, playback};
use crate::support::{Folder, assert_mentions, demo, stage_of};

fn merging() -> Scene {
    let mut scene = demo();
    scene.popup.crowd.merge_window = 0.5;
    scene
}

fn values(scene: &Scene, log: &str) -> Vec<f32> {
    all_popups(scene, log).iter().map(|(popup, _)| popup.value).collect()
}

#[test]
fn an_unknown_target_is_an_enemy_and_never_a_member() {
    let scene = demo();
    let stage = stage_of(&scene);
    for (popup, _) in all_popups(&scene, "time,amount,target\n0,5,BP_Dragon_C_0\n1,5,Ariaa") {
        let ground_distance =
            |feet: glam::DVec3| feet.truncate().distance(popup.location.truncate());
        assert!(stage.enemies.iter().any(|enemy| ground_distance(enemy.feet) < 1.0));
    }
}

#[test]
fn each_unknown_name_gets_one_warning_with_the_nearest_name() {
    let folder = Folder::new();
    folder.write(
        "a.csv",
        "time,amount,source,target\n0,5,Ariaa,BP_Ogre_C_0\n1,5,Ariaa,BP_Ogre_C_1\n",
    );
    let warnings = folder.run("popups --hits a.csv").expect(0).stderr;
    assert_eq!(warnings.matches("the scene has no").count(), 2, "{warnings}");
    assert_mentions(
        warnings,
        &["\"Ariaa\"; the nearest is \"Aria\"", "\"BP_Ogre_C_0\" and others like it"],
    );
}

#[test]
fn an_alias_says_who_is_meant() {
    let mut scene = demo();
    scene.hits.aliases.push(scene.alias_for("bp_hero_*".into(), Combatant::Member(2)));
    let log = format!("time,amount,target\n0,5,BP_Hero_C_7\n9,5,{}", scene.members[2].uid);
    let popups = all_popups(&scene, &log);
    assert_eq!(popups[0].0.location, popups[1].0.location);
    assert_eq!(playback(&scene, &log).combat.hits.unknown_names(), []);
}

#[test]
fn enemies_of_one_name_are_told_apart_by_id_or_by_place() {
    let by_place =
        "time,amount,target,x,y,z\n0,1,Ogre,0,0,0\n0.1,2,Ogre,800,0,0\n0.2,4,Ogre,90,0,0";
    assert_eq!(values(&merging(), by_place), [5.0, 2.0]);
    let by_id = "time,amount,target,target_id,x\n0,1,Ogre,a,0\n0.1,2,Ogre,b,0\n0.2,4,Ogre,a,900";
    assert_eq!(values(&merging(), by_id), [5.0, 2.0]);
}

#[test]
fn a_member_is_never_split_and_a_word_never_merges() {
    let mut scene = merging();
    scene.popup.party.enable = Some(true);
    let log = "time,amount,target,x\n0,1,Aria,0\n0.1,Miss,Aria,0\n0.2,4,Aria,900";
    assert_eq!(values(&scene, log), [5.0, 0.0]);
}
