//! Unreal's filmic tone curve with its default settings, and the colour corrections around it.

use glam::{Mat3, Vec3};

const fn from_rows([x, y, z]: [[f32; 3]; 3]) -> Mat3 {
    Mat3::from_cols_array(&[x[0], y[0], z[0], x[1], y[1], z[1], x[2], y[2], z[2]])
}

// The curve works in the ACES AP1 primaries, and the corrections in the wider AP0.
const AP1_FROM_SRGB: Mat3 = from_rows([
    [0.613097, 0.339523, 0.047379],
    [0.070194, 0.916354, 0.013452],
    [0.020616, 0.109570, 0.869815],
]);
const AP0_FROM_AP1: Mat3 = from_rows([
    [0.695452, 0.140679, 0.163869],
    [0.044795, 0.859671, 0.095534],
    [-0.005526, 0.004025, 1.001501],
]);
const XYZ_FROM_AP1: Mat3 = from_rows([
    [0.662454, 0.134004, 0.156188],
    [0.272229, 0.674082, 0.053689],
    [-0.005575, 0.004061, 1.010339],
]);
/// The primaries toward which bright, strong colours are pushed.
const XYZ_FROM_WIDE: Mat3 = from_rows([
    [0.544169, 0.239593, 0.166694],
    [0.239466, 0.702153, 0.058381],
    [-0.002344, 0.036183, 1.055218],
]);
/// It keeps a bright blue from turning purple. It works in AP0.
const BLUE_CORRECTION: Mat3 = from_rows([
    [0.940437, -0.018307, 0.077870],
    [0.008379, 0.828660, 0.162961],
    [0.000547, -0.000883, 1.000336],
]);
const BLUE_CORRECTION_SHARE: f32 = 0.6;
const AP1_LUMINANCE: Vec3 = Vec3::new(0.272229, 0.674082, 0.053689);
const SATURATION_BEFORE: f32 = 0.96;
const SATURATION_AFTER: f32 = 0.93;

// The settings of a Post Process Volume's Film group. Its black clip is 0.
const SLOPE: f32 = 0.88;
const TOE: f32 = 0.55;
const SHOULDER: f32 = 0.26;
const WHITE_CLIP: f32 = 0.04;
const MIDDLE_GREY: f32 = 0.18;

/// From the scene's linear light to the screen's. Middle grey stays where it is.
pub fn filmic(linear: Vec3) -> Vec3 {
    let ap1_from_ap0 = AP0_FROM_AP1.inverse();
    let ap0 = AP0_FROM_AP1 * with_expanded_gamut(linear);
    let ap0 = with_calmer_reds(with_glow(corrected(ap0, BLUE_CORRECTION)));
    let curved =
        saturated((ap1_from_ap0 * ap0).max(Vec3::ZERO), SATURATION_BEFORE).map(film_response);
    let ap0 = AP0_FROM_AP1 * saturated(curved, SATURATION_AFTER).max(Vec3::ZERO);
    let ap1 = ap1_from_ap0 * corrected(ap0, BLUE_CORRECTION.inverse());
    (AP1_FROM_SRGB.inverse() * ap1).clamp(Vec3::ZERO, Vec3::ONE)
}

/// From sRGB to AP1. The brighter and the less grey a colour is, the further it moves out.
fn with_expanded_gamut(srgb: Vec3) -> Vec3 {
    let ap1 = AP1_FROM_SRGB * srgb;
    let luma = ap1.dot(AP1_LUMINANCE);
    if luma < f32::EPSILON {
        return ap1;
    }
    let rise = |squared: f32| 1.0 - (-4.0 * squared).exp2();
    let share = rise((ap1 / luma).distance_squared(Vec3::ONE)) * rise(luma * luma);
    ap1.lerp(XYZ_FROM_AP1.inverse() * (XYZ_FROM_WIDE * srgb), share)
}

fn corrected(ap0: Vec3, correction: Mat3) -> Vec3 {
    ap0.lerp(correction * ap0, BLUE_CORRECTION_SHARE)
}

/// ACES 1 lifts dark, strong colours a little, as film does.
fn with_glow(ap0: Vec3) -> Vec3 {
    const GAIN: f32 = 0.05;
    const MIDDLE: f32 = 0.08;
    const CHROMA_WEIGHT: f32 = 1.75;
    const HALF_GLOWING_SATURATION: f32 = 0.4;

    let chroma = (ap0.distance_squared(Vec3::new(ap0.y, ap0.z, ap0.x)) / 2.0).sqrt();
    let brightness = (ap0.element_sum() + CHROMA_WEIGHT * chroma) / 3.0;
    let darkness = (MIDDLE / brightness.max(f32::EPSILON) - 0.5).clamp(0.0, 1.0);
    let excess = (saturation_of(ap0) / HALF_GLOWING_SATURATION - 1.0).clamp(-1.0, 1.0);
    let strength = 0.5 + excess * (1.0 - excess.abs() / 2.0);
    ap0 * (1.0 + GAIN * strength * darkness)
}

/// ACES 1 pulls strong reds toward a dark pivot, because the curve would make them too bright.
fn with_calmer_reds(ap0: Vec3) -> Vec3 {
    const SCALE: f32 = 0.82;
    const PIVOT: f32 = 0.03;
    const WIDTH_DEGREES: f32 = 135.0;

    let [red, green, blue] = ap0.to_array();
    let hue = (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
    let redness = smoothstep(1.0 - 2.0 * hue.abs() / WIDTH_DEGREES).powi(2);
    ap0.with_x(red + redness * saturation_of(ap0) * (PIVOT - red) * (1.0 - SCALE))
}

/// The floor under the divisor keeps a colour that is all but black from counting as strong.
fn saturation_of(color: Vec3) -> f32 {
    let color = color.max(Vec3::ZERO);
    (color.max_element() - color.min_element()) / color.max_element().max(0.01)
}

fn saturated(ap1: Vec3, saturation: f32) -> Vec3 {
    Vec3::splat(ap1.dot(AP1_LUMINANCE)).lerp(ap1, saturation)
}

fn smoothstep(along: f32) -> f32 {
    let along = along.clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

/// Over the logarithm of the light, it is a straight line that bends into a toe and a shoulder.
fn film_response(light: f32) -> f32 {
    let toe_height = 1.0 - TOE;
    let shoulder_height = 1.0 + WHITE_CLIP - SHOULDER;
    let toe_start =
        MIDDLE_GREY.log10() - (MIDDLE_GREY / toe_height - 1.0).atanh() * toe_height / SLOPE;
    let line_zero = toe_start - toe_height / SLOPE;
    let shoulder_start = line_zero + SHOULDER / SLOPE;

    let exposure = light.max(f32::MIN_POSITIVE).log10();
    let line = SLOPE * (exposure - line_zero);
    let bend = |start: f32, height: f32| {
        SLOPE * (start - line_zero) + height * (SLOPE / height * (exposure - start)).tanh()
    };
    let toe = if exposure < toe_start { bend(toe_start, toe_height) } else { line };
    let shoulder =
        if exposure > shoulder_start { bend(shoulder_start, shoulder_height) } else { line };
    // With these settings the two overlap, and the one fades into the other.
    toe + (shoulder - toe) * smoothstep((exposure - shoulder_start) / (toe_start - shoulder_start))
}
