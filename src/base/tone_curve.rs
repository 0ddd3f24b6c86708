//! Unreal's filmic tone curve with its default settings, less its small corrections of reds and blues.

use glam::{Mat3, Vec3};

/// The curve works in the ACES AP1 primaries. The rows are written here as columns.
const AP1_FROM_SRGB_TRANSPOSED: Mat3 = Mat3::from_cols_array_2d(&[
    [0.613097, 0.339523, 0.047379],
    [0.070194, 0.916354, 0.013452],
    [0.020616, 0.109570, 0.869815],
]);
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
    let ap1_from_srgb = AP1_FROM_SRGB_TRANSPOSED.transpose();
    let curved = saturated(ap1_from_srgb * linear, SATURATION_BEFORE).map(film_response);
    (ap1_from_srgb.inverse() * saturated(curved, SATURATION_AFTER)).clamp(Vec3::ZERO, Vec3::ONE)
}

fn saturated(ap1: Vec3, saturation: f32) -> Vec3 {
    Vec3::splat(ap1.dot(AP1_LUMINANCE)).lerp(ap1, saturation)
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
    let along = ((exposure - shoulder_start) / (toe_start - shoulder_start)).clamp(0.0, 1.0);
    toe + (shoulder - toe) * along * along * (3.0 - 2.0 * along)
}
