//! What every command that writes must leave unharmed.

use std::fs;

use crate::support::{Folder, assert_mentions};

/// Each takes the name of a file after it, and that name's extension.
const WRITERS: [(&str, &str); 10] = [
    ("render --size 64x36 -o", "png"),
    ("render --size 64x36 --to 0.1 -o", "gif"),
    ("render --size 64x36 --to 0.1 -o", "mp4"),
    ("render --swatches -o", "png"),
    ("check --only photo --sheet", "png"),
    ("check --only photo --csv", "csv"),
    ("cameras --role 1101 -o", "csv"),
    ("soak --seeds 20 --set life.catch_up=false -o", "toml"),
    ("table table.csv -o", "json"),
    ("curve curve.csv -o", "csv"),
];

fn with_inputs() -> Folder {
    let folder = Folder::new();
    folder.write("table.csv", "Name,Radius\n1,30\n");
    folder.write("curve.csv", "0,0\n1,1\n");
    folder
}

fn write_read_only(folder: &Folder, name: &str) {
    let path = folder.write(name, "old");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[test]
fn a_read_only_file_is_refused_by_every_writer() {
    let numbered = ("render --size 64x36 --to 0.1 -o out.png".into(), "out_0002.png".into());
    let plain =
        WRITERS.map(|(command, kind)| (format!("{command} out.{kind}"), format!("out.{kind}")));
    for (command, name) in plain.into_iter().chain([numbered]) {
        let folder = with_inputs();
        write_read_only(&folder, &name);
        assert_mentions(folder.run(&command).expect(2).stderr, &[&name, "read-only"]);
        assert_eq!(folder.names(), ["curve.csv", &name, "table.csv"]);
        assert_eq!(folder.read(&name), "old");
    }
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let others = ["format = 2\n[camera]\nfov = 50\n", "time,amount\n1,5\n", "Notes"];
    for (command, kind) in WRITERS {
        let (folder, name) = (with_inputs(), format!("out.{kind}"));
        for other in others.into_iter().skip(usize::from(kind == "toml")) {
            folder.write(&name, other);
            assert_mentions(
                folder.run(&format!("{command} {name}")).expect(2).stderr,
                &[&name, "would be lost"],
            );
            assert_eq!(folder.read(&name), other);
        }
        fs::remove_file(folder.path(&name)).unwrap();
        for _ in 0..2 {
            let ran = folder.run(&format!("{command} {name}"));
            assert!(ran.status < 2, "{command}: {}", ran.stderr);
        }
    }
}

#[test]
fn no_command_writes_over_what_it_reads() {
    let folder = with_inputs();
    folder.write("handoff/cameras.csv", "---,RoleId\nA,1\n");
    folder.write("hits.csv", "time,amount\n1,5\n");
    folder.write("dump.json", r#"[{"Type":"DataTable","Name":"T","Rows":{"1":{"Radius":30}}}]"#);
    folder.write("s.toml", "format = 1\nhits.log = 'hits.csv'\ncamera_table.file = 'handoff/cameras.csv'\n[[member]]\nuid = 1\n[[body_type]]\nid = 1\n");
    for (command, input) in [
        ("check s.toml --csv", "s.toml"),
        ("check s.toml --csv", "./handoff/../hits.csv"),
        ("check s.toml --set hits.log=table.csv --only photo --csv", "hits.csv"),
        ("soak s.toml -o", "s.toml"),
        ("cameras s.toml --role 1101 -o", "handoff/cameras.csv"),
        ("table dump.json -o", "dump.json"),
        ("curve curve.csv -o", "curve.csv"),
    ] {
        let before = folder.read(input);
        assert_mentions(
            folder.run(&format!("{command} {input}")).expect(2).stderr,
            &["being read"],
        );
        assert_eq!(folder.read(input), before);
    }
    folder.run("table table.csv -o table.csv").expect(0);
}

#[test]
fn a_second_export_removes_only_what_the_first_wrote_and_nobody_has_changed() {
    let folder = Folder::new();
    let export = |options: &str| folder.run(&format!("export -o out {options}")).expect(0).stderr;
    let by_hand = "--set formation.shape=custom --set formation.place.0.turn=10";
    let places = folder.path("out/framing/Places.csv");
    export(by_hand);
    assert!(places.exists());
    assert!(!export("").contains("also holds"));
    assert!(!places.exists());

    export(by_hand);
    fs::write(&places, "changed").unwrap();
    folder.write("out/curves/Theirs.csv", "0,0");
    assert_mentions(export(""), &["curves/Theirs.csv", "framing/Places.csv"]);
    assert!(places.exists() && folder.path("out/curves/Theirs.csv").exists());
}

#[test]
fn an_export_that_cannot_write_one_file_changes_none() {
    let folder = Folder::new();
    folder.run("export -o out").expect(0);
    let constants = folder.read("out/framing/constants.ini");
    write_read_only(&folder, "out/popups/look.toml");
    folder.run("export -o out --set camera.fov=33").expect(2);
    assert_eq!(folder.read("out/framing/constants.ini"), constants);
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use super::{WRITERS, fs, with_inputs};
    use crate::support::{Folder, Ran, assert_mentions};

    #[test]
    fn every_writer_writes_through_a_link() {
        for (command, kind) in WRITERS {
            let folder = with_inputs();
            let link = folder.path(&format!("link.{kind}"));
            symlink(folder.write("depot/real", ""), &link).unwrap();
            let ran = folder.run(&format!("{command} link.{kind}"));
            assert!(ran.status < 2 && link.is_symlink(), "{command}: {}", ran.stderr);
            assert_ne!(fs::read(folder.path("depot/real")).unwrap(), b"", "{command}");
        }
    }

    #[test]
    fn a_pipe_is_written_to() {
        let printed = Folder::new().run("check --only photo --csv /dev/stdout").expect(1).stdout;
        assert!(printed.lines().count() > 500, "{printed}");
    }

    /// It stands in for an ffmpeg that runs out of room, writes part of the file and reports success.
    #[test]
    fn half_an_mp4_never_replaces_a_whole_one() {
        let folder = Folder::new();
        let script = "#!/bin/sh\nfor last; do :; done\ncase $last in -*) echo ' V..... libx264 (codec h264)'; exit;; esac\n/bin/cat >/dev/null\nprintf '\\0\\0\\0\\10ftyp\\0\\0\\1\\0mdat' >\"$last\"\n";
        let ffmpeg = folder.write("bin/ffmpeg", script);
        fs::set_permissions(ffmpeg, fs::Permissions::from_mode(0o755)).unwrap();
        folder.write("a.mp4", "....ftyp");
        let mut render = folder.command("render --size 64x36 --to 0.1 -o a.mp4");
        let refusal = Ran::from(render.env("PATH", folder.path("bin"))).expect(2).stderr;
        assert_mentions(refusal, &["a.mp4", "disk"]);
        assert_eq!((folder.read("a.mp4").as_str(), folder.names().len()), ("....ftyp", 2));
    }

    #[test]
    fn a_clip_that_is_stopped_leaves_nothing() {
        for signal in ["TERM", "INT"] {
            let folder = Folder::new();
            let mut render = folder.command("render --size 640x360 --to 30 --fps 200 -o a.png");
            let mut filming = render.stderr(Stdio::null()).spawn().unwrap();
            while folder.names().is_empty() {
                assert!(filming.try_wait().unwrap().is_none());
                std::thread::sleep(Duration::from_millis(10));
            }
            let kill = format!("kill -s {signal} {}", filming.id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
            assert_eq!(filming.wait().unwrap().code(), Some(2));
            assert_eq!(folder.names(), [""; 0]);
        }
    }
}
