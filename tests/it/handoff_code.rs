//! The hand-off's code compiles, and agrees with Curtain Call.

use std::process::Command;

use crate::handoff::{AWKWARD_NAME, export, small_scene};
use crate::support::{Folder, Ran, assert_mentions, in_project};

const CPP: &str =
    "c++ -std=c++17 -ffp-contract=off -Wall -Wextra -Wpedantic -Werror self_test.cpp -o self_test";
const TYPESCRIPT: &str =
    "tsc --strict --target es2020 --module commonjs --outDir built self_test.ts";

/// Each stage of the material, as a Custom node calls it.
const MATERIAL: &str = r#"
#include "popups.ush"
Texture2D Field, Paint;
SamplerState Linear;
float4 Vertex(float2 Uv : A, float4 Which : B, float4 Layout : C, float4 Sizing : D, float4 Chance : E, float3 At : F) : SV_Position
{
    return float4(CurtainCallOffset(Uv, Which, Layout, Sizing, Chance, 1.0, At, float3(0, 1, 0), float3(0, 0, 1), float3(1, 0, 0), float2(1, 1)), 1);
}
float4 Pixel(float2 Uv : A, float4 Which : B) : SV_Target
{
    return CurtainCallColor(Uv, Which, 1.0, Field, Linear, Paint, Linear);
}
"#;

fn run_in_code(folder: &Folder, line: &str) -> Ran {
    let code = folder.path("out/code");
    let mut words = line.split_whitespace();
    let program = words.next().unwrap();
    let program = program.strip_prefix("./").map_or(program.into(), |own| code.join(own));
    let ran = Ran::from(Command::new(program).args(words).current_dir(code));
    Ran { stderr: ran.stderr + &ran.stdout, ..ran }
}

/// Returns the folder, with its self-tests built.
#[track_caller]
fn assert_code_agrees(folder: Folder, scene: &str) -> Folder {
    export(&folder, scene);
    folder.write("out/code/material.hlsl", MATERIAL);
    for stage in ["vert -e Vertex", "frag -e Pixel"] {
        run_in_code(
            &folder,
            &format!("glslangValidator -D -V --auto-map-bindings -S {stage} material.hlsl"),
        )
        .expect(0);
    }
    for build in [CPP, TYPESCRIPT] {
        run_in_code(&folder, build).expect(0);
    }
    assert_mentions(
        run_in_code(&folder, "./self_test").expect(0).stdout,
        &["1000 parties agree", "1000 hits agree"],
    );
    assert_mentions(
        run_in_code(&folder, "node built/self_test.js").expect(0).stdout,
        &["1000 parties agree"],
    );
    folder
}

#[test]
fn the_games_own_settings_agree_and_a_wrong_answer_is_noticed() {
    let folder =
        assert_code_agrees(Folder::new(), &small_scene("enemy_type = [{ id = 1, name = 'Ogre' }]"));
    let change = |file: &str, from: &str, to: &str| {
        folder.write(file, folder.read(file).replacen(from, to, 1))
    };
    change("out/code/built/photo_values.js", "\"space\": 20.0", "\"space\": 20.1");
    assert_mentions(
        run_in_code(&folder, "node built/self_test.js").expect(1).stderr,
        &["should be"],
    );
    change("out/code/popup_answers.txt", "0.8 0.45", "0.8 0.4501");
    assert_mentions(run_in_code(&folder, "./self_test").expect(1).stderr, &["its box is"]);
}

#[test]
fn a_v_of_models_and_spread_elemental_popups_agree() {
    let folder = Folder::new();
    folder.write("hero.glb", crate::adventurer::adventurer(6).to_glb());
    let preset = std::fs::read_to_string(in_project("assets/presets/elemental.toml")).unwrap();
    let scene = small_scene(
        "formation = { shape = 'v', order = 'mvp_first', mvp_step = 60, turn_in = 0.7 }
         camera = { fit = 'adaptive', pitch = -12, axis = 'major_axis' }
         cast = [{ role_id = 7, model = 'hero.glb', pose = 'Cheer' }]",
    );
    let look = preset.replace("format = 1", "") + "\n[popup.crowd]\nspread = true";
    assert_code_agrees(folder, &(scene + &look));
}

#[test]
fn an_arc_and_merged_popups_with_awkward_names_agree() {
    let name = serde_json::Value::from(AWKWARD_NAME);
    let folder = Folder::new();
    image::RgbaImage::from_fn(8, 8, |x, _| [if x > 2 { 255 } else { 0 }; 4].into())
        .save(folder.path("icon.png"))
        .unwrap();
    let scene = small_scene(&format!(
        "formation = {{ shape = 'arc', arc_radius = 300, arc_wraps = 'away', turn_in = 0.4 }}
         camera = {{ fit = 'adaptive', axis = 'constrained', frame = [0.05, 0.2, 0.7, 0.8] }}
         dungeon = [{{ name = {name} }}]
         enemy_type = [{{ id = 1, name = {name}, popup = {{ cap = 2, area = [80, 40], offset = [5, 9] }} }}, {{ id = 2, name = 'Rat', popup.enable = false }}]
         [popup]
         number = 'wan'
         cull_distance = 1700
         size = {{ by_value = 0.2, min_px = 20, max_px = 60 }}
         crowd = {{ merge_window = 0.4, merge_targets = true, spread = true, keep_on_screen = true, hide_zero = true }}
         style.critical.icon = 'icon.png'
         style.heal = {{ prefix = '+\"*/', motion.gravity = 300 }}
         rule = [
             {{ name = {name}, when = {{ 'My Column' = [{name}, 'x'] }}, text = '{{my column}} {{Amount}}!', size = 1.2 }},
             {{ when = {{ kind = 'Miss' }}, text = '({{amount}})', motion.lifetime = 0.5 }},
             {{ when = {{ side = 'incoming', critical = false }}, letter_spacing = 0.2, font.family = 'Noto Sans' }},
             {{ when = {{ target = 'Boss', tier = ['white', 'orange'] }}, text = 'Ouch', icon = 'icon.png' }},
         ]"
    ));
    let folder = assert_code_agrees(folder, &scene);
    assert!(!folder.read("out/framing/constants.ini").contains("#error"));
}

#[test]
fn two_rows_and_stacked_popups_agree() {
    assert_code_agrees(
        Folder::new(),
        &small_scene(
            "formation = { shape = 'two_rows', two_rows_from = 3 }
             camera = { fit = 'exact', axis = 'maintain_y', pitch = 6 }
             popup = { number = 'short', shorten_from = 1e4, basis = 'raw', white_below = 100, orange_above = 1e5, size.mode = 'screen', crowd = { stack = true, merge_window = 0.1, avoid_ui = true } }",
        ),
    );
}

#[test]
fn places_by_hand_and_filtered_popups_agree() {
    assert_code_agrees(
        Folder::new(),
        &small_scene(
            "formation = { shape = 'custom', place = [{ party_size = 3, slot = 1, at = [40, 90], turn = 25 }] }
             camera = { margin = 2, headroom = 30, aim_height = -20, pitch = -8, min_distance = 500, max_distance = 1100 }
             popup = { number = 'grouped', crowd = { own_only = true, cap = 3 } }",
        ),
    );
}
