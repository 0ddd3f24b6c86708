//! Each command of the program, on small and large inputs.
//!
//! Give it `CAST_MODEL`, a file with a clip named Cheer, and `CAST_HIDE` to measure a character of your own.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::measure::figure;
use crate::sets::adventurer::adventurer;

const DEMO: &str = include_str!("../../assets/demo.toml");
const MASS_BATTLE: &str = include_str!("../../assets/examples/mass-battle.toml");

/// A command is repeated up to three times, until it has had this long.
const SECS_FOR_EACH: f64 = 4.0;

const COMMANDS: &[&str] = &[
    "solve",
    "lint",
    "cameras",
    "results",
    "timeline",
    "popups",
    "schema",
    "table table.csv",
    "curve curve.csv --at 0.5",
    "soak --seeds 1000",
    "render -o a.png",
    "render -o a.gif --from 10 --to 12 --size 640x360",
    "check --only photo",
    "check",
    "check --set match.warmup=86400",
    "check --suggest",
    "check --html a.html",
    "export -o demo",
    "check battle.toml",
    "check six.toml --only photo",
    "check six.toml --only photo --set camera.fit=adaptive",
    "check six.toml --only photo --set camera.fit=adaptive --set camera.push=0.15",
    "check six.toml --only photo --suggest",
    "export six.toml -o six",
    "check sixty.toml --only photo",
];

/// The demo's level and body types, with this many roles that grow from 0.6 to 0.93 of the model's size.
fn cast_scene(roles: usize, model: &Path, hide: &str) -> String {
    let role = |index: usize| {
        let scale = 0.6 + 0.33 * index as f64 / (roles - 1) as f64;
        let (model, hide) = (model.display().to_string(), hide.split(',').collect::<Vec<_>>());
        let body_type = 1 + 6 * index / roles;
        format!(
            "[[cast]]\nrole_id = {index}\nbody_type = {body_type}\nmodel = {model:?}\npose = 'Cheer'\nscale = {scale}\nhide = {hide:?}\n"
        )
    };
    let member = |index| format!("[[member]]\nuid = {}\nrole_id = {index}\n", index + 1);
    let before_members = DEMO.split("[[member]]").next().unwrap();
    before_members.to_owned() + &(0..roles).map(role).chain((0..6).map(member)).collect::<String>()
}

fn write_inputs(folder: &Path) {
    let write = |name: &str, contents: &[u8]| std::fs::write(folder.join(name), contents).unwrap();
    write("model.glb", &adventurer(16).to_glb());
    let model = std::env::var_os("CAST_MODEL").map_or(folder.join("model.glb"), Into::into);
    let hide = std::env::var("CAST_HIDE").unwrap_or("Staff,Hat".into());
    write("six.toml", cast_scene(6, &model, &hide).as_bytes());
    write("sixty.toml", cast_scene(60, &model, &hide).as_bytes());
    write("battle.toml", MASS_BATTLE.as_bytes());
    let rows: String =
        (0..10_000).map(|row| format!("Row_{row},{row},\"(X=1,Y=2,Z={row})\"\n")).collect();
    write("table.csv", format!("---,RoleId,Offset\n{rows}").as_bytes());
    write(
        "curve.csv",
        (0..10_000).map(|key| format!("{key},{}\n", key % 7)).collect::<String>().as_bytes(),
    );
}

/// The processor time of all the programs that this one has waited for. Only Linux tells it.
fn children_secs() -> Option<f64> {
    const TICKS_PER_SEC: f64 = 100.0;
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(13).take(2);
    user_and_system.map(|ticks| Some(ticks.parse::<f64>().ok()? / TICKS_PER_SEC)).sum()
}

/// The seconds on the clock, and those of the processor.
fn time(arguments: &str, folder: &Path) -> [f64; 2] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_curtaincall"));
    command.args(arguments.split(' ')).current_dir(folder).stdout(Stdio::null());
    let (started, used_before) = (Instant::now(), children_secs());
    let ran = command.output().unwrap();
    assert!(matches!(ran.status.code(), Some(0 | 1)), "{}", String::from_utf8_lossy(&ran.stderr));
    [
        started.elapsed().as_secs_f64(),
        children_secs().zip(used_before).map_or(f64::NAN, |(now, before)| now - before),
    ]
}

pub fn print_table() {
    let folder = tempfile::tempdir().unwrap();
    write_inputs(folder.path());
    println!("| Command | Seconds | Processor seconds |\n| --- | ---: | ---: |");
    for arguments in COMMANDS {
        let started = Instant::now();
        let repeats = (0..3).take_while(|_| started.elapsed().as_secs_f64() < SECS_FOR_EACH);
        let mut times: Vec<_> = repeats.map(|_| time(arguments, folder.path())).collect();
        times.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let [clock, processor] = times[(times.len() - 1) / 2];
        println!("| `{arguments}` | {} | {processor:.2} |", figure(clock));
    }
}
