//! `Project`, without a window: editing, undo, linked files and what is derived.

use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::project::{FileNeeds, OutsideChange, Project};

use curtaincall::internals::scene::{CastRole, Conflict, Member, Scene};

use crate::support::{Folder, assert_mentions, party, project_of};

const LOG: &str = "time,amount\n0,10\n1,20\n";

fn hit_count(project: &Project) -> Option<usize> {
    project.preview().hit_log.as_ref().map(|log| log.rows.len())
}

/// Reads each wanted file as the window does, giving up on those that fail.
fn answer_requests(project: &mut Project) {
    while let Some(request) = project.wanted_file() {
        match request.load(&Progress::default()) {
            Ok(asset) => project.receive_file(&request.file, asset),
            Err(why) => project.give_up_file(&request.file, why),
        }
    }
}

#[test]
fn what_is_derived_follows_each_edit_and_each_undo() {
    let mut project = project_of(party(&[1, 2, 3]));
    let distance = |project: &Project| project.preview().stage().shot.distance;
    let before = distance(&project);

    project.edit(|scene| scene.camera.min_distance = 1500.0).unwrap();
    assert_eq!(distance(&project), 1500.0);
    project.undo();
    assert_eq!(distance(&project), before);
    project.redo();
    assert_eq!(distance(&project), 1500.0);
}

#[test]
fn an_edit_that_changes_nothing_derives_nothing_again() {
    let mut project = project_of(party(&[1]));
    let before = project.preview().clone();
    project.assign(&format!("camera.fov={}", before.scene.camera.fov)).unwrap();
    assert!(*project.preview() == before);
    assert!(!project.can_undo());
}

#[test]
fn the_edits_of_one_step_are_undone_together() {
    let mut project = project_of(party(&[1]));
    project.assign("camera.fov=40").unwrap();
    project.end_undo_step();
    project.assign("camera.fov=41").unwrap();
    project.assign("camera.fov=42").unwrap();
    project.end_undo_step();

    project.undo();
    assert_eq!(project.scene().camera.fov, 40.0);
    project.assign("camera.fov=50").unwrap();
    project.end_undo_step();
    assert!(!project.can_redo());
}

#[test]
fn an_edit_that_breaks_a_rule_is_refused_whole() {
    let mut project = project_of(party(&[1, 2]));
    let before = project.scene().clone();
    let refused = project.edit(|scene| {
        scene.camera.fov = 40.0;
        scene.members[1].uid = scene.members[0].uid;
    });
    assert_mentions(refused.unwrap_err(), &["uid"]);
    assert_eq!(*project.scene(), before);
}

#[test]
fn a_trial_party_is_previewed_but_is_no_edit() {
    let mut project = project_of(party(&[1, 2]));
    project.try_party(Some(party(&[6, 6, 6]).members));
    assert_eq!(project.preview().stage().slots.len(), 3);
    assert_eq!(project.scene().members.len(), 2);
    assert!(!project.can_undo());
    project.try_party(None);
    assert_eq!(project.preview().stage().slots.len(), 2);
}

#[test]
fn trying_a_party_changes_nothing_that_is_swept() {
    let mut scene = party(&[1, 2]);
    scene.members[1].role_id = 7;
    scene.cast.push(CastRole { role_id: 7, ..CastRole::default() });
    let mut project = project_of(scene);
    let before = project.preview().dungeons().to_vec();
    project.try_party(Some(party(&[6]).members));
    assert_eq!(project.preview().dungeons().to_vec(), before);
}

#[test]
fn a_new_link_to_a_bad_file_is_taken_back_and_leaves_no_step_of_undo() {
    let folder = Folder::new();
    let good = folder.write("good.csv", LOG);
    let bad = folder.write("bad.csv", "time,amount\nsoon,lots\n");
    let mut scene = party(&[1]);
    scene.hits.log = Some(good.clone());
    let mut project = project_of(scene);

    project.edit(|scene| scene.hits.log = Some(bad)).unwrap();
    project.end_undo_step();
    assert_eq!(hit_count(&project), Some(2), "the old log shows while the new one is read");
    answer_requests(&mut project);
    assert_eq!(project.scene().hits.log, Some(good));
    assert!(!project.can_undo());
}

#[test]
fn a_refused_backdrop_leaves_the_fight_playing() {
    let folder = Folder::new();
    let mut project = project_of(crate::support::demo());
    let before = project.scene().clone();
    let add_backdrop = |scene: &mut Scene| {
        scene.display.backdrop = Some(folder.write("shot.png", "no picture"));
        scene.stop_playing_the_fight();
    };
    project.edit(add_backdrop).unwrap();
    assert_ne!(project.scene().hits.play, before.hits.play);
    answer_requests(&mut project);
    assert_eq!(*project.scene(), before);
}

#[test]
fn a_file_that_is_read_again_keeps_its_last_good_contents() {
    let folder = Folder::new();
    let mut scene = party(&[1]);
    scene.hits.log = Some(folder.write("hits.csv", LOG));
    let mut project = project_of(scene);

    for (contents, hits) in [("time,amount\nsoon,lots\n", 2), ("time,amount\n0,5\n", 1)] {
        folder.write("hits.csv", contents);
        project.reload_files(|_| true);
        answer_requests(&mut project);
        assert_eq!(hit_count(&project), Some(hits));
    }
}

#[test]
fn only_the_files_that_the_work_needs_are_read() {
    let folder = Folder::new();
    let path = folder.write("scene.toml", "format = 1\nhits.log = 'gone.csv'");
    let load = |needs| {
        let mut project = Project::open(Some(&path), &[], needs).unwrap();
        project.load_files(|file| file.load(&Progress::default()))
    };
    assert_eq!(load(FileNeeds::Geometry), Ok(()));
    assert_mentions(load(FileNeeds::Pictures).unwrap_err(), &["gone.csv", "no such file"]);
}

#[test]
fn taking_a_change_from_outside_can_be_undone() {
    let folder = Folder::new();
    let path = folder.write("scene.toml", "format = 1\ncamera.fov = 40");
    let mut project = Project::open(Some(&path), &[], FileNeeds::Geometry).unwrap();
    assert!(project.look_for_outside_change().is_none());
    project.assign("camera.fov=45").unwrap();

    folder.write("scene.toml", "format = 1\ncamera.fov = 50");
    assert!(matches!(project.look_for_outside_change(), Some(OutsideChange::Newer(_))));
    project.take_outside_change();
    assert_eq!(project.scene().camera.fov, 50.0);
    assert!(!project.has_unsaved_changes());
    project.undo();
    assert_eq!(project.scene().camera.fov, 45.0);
    assert!(project.has_unsaved_changes());
}

/// The scene after `mine` and the file's change from `base` to `theirs` are merged, and the keys asked about.
fn merged(base: &str, theirs: &str, mine: impl FnOnce(&mut Scene)) -> (Scene, Vec<String>) {
    let folder = Folder::new();
    let path = folder.write("scene.toml", format!("format = 2\n{base}"));
    let mut project = Project::open(Some(&path), &[], FileNeeds::Geometry).unwrap();
    project.edit(mine).unwrap();
    folder.write("scene.toml", format!("format = 2\n{theirs}"));
    project.look_for_outside_change();
    let told = |it: Conflict| format!("{} {} {}", it.key, it.mine.english(), it.theirs.english());
    let asked = project.conflicts().into_iter().map(told).collect();
    project.merge_outside_change(|_| true).unwrap();
    project.save(&path).unwrap();
    (Project::open(Some(&path), &[], FileNeeds::Geometry).unwrap().scene().clone(), asked)
}

#[test]
fn two_peoples_changes_are_merged_by_key() {
    let (scene, asked) =
        merged("", "camera.fov = 50\nformation.space = 7\nformation.yaw = 3", |scene| {
            scene.camera.fov = 45.0;
            scene.unlisted_dungeon.spot.yaw = 3.0;
            scene.popup.text_scale = 200.0;
        });
    assert_eq!(asked, ["camera.fov 45° 50°"]);
    assert_eq!(
        (scene.camera.fov, scene.formation.space, scene.popup.text_scale),
        (45.0, 7.0, 200.0)
    );
}

#[test]
fn entries_of_a_list_are_merged_by_who_they_are_and_not_where_they_stand() {
    let base = "member = [{ uid = 1 }, { uid = 2 }, { uid = 3 }]";
    let theirs = "member = [{ uid = 2, name = 'Mei' }, { uid = 3, bot = true }, { uid = 4 }]";
    let (scene, asked) = merged(base, theirs, |scene| {
        scene.members[1].role_id = 9;
        scene.members[2] = Member { uid: 5, name: "New".into(), role_id: 1, ..Member::default() };
    });
    assert_eq!(asked, ["member.2 Removed Changed"]);
    let members = scene.members.iter().map(|it| (it.uid, it.name.as_str(), it.role_id));
    assert_eq!(members.collect::<Vec<_>>(), [(2, "Mei", 9), (4, "", 0), (5, "New", 1)]);
}
