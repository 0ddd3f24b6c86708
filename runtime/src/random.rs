//! Random numbers without a generator's state, so that any of them can be had in any order.

/// The step between SplitMix64's states: 2^64 divided by the golden ratio.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A number in 0..1 that depends only on the arguments. `index` says which thing it is drawn for,
/// and `channel` tells apart the numbers that one thing needs.
#[inline]
pub fn random(seed: i64, index: usize, channel: u8) -> f64 {
    let counter = ((index as u64) << u8::BITS | u64::from(channel)) + 1;
    let bits = mix(mix(seed as u64).wrapping_add(counter.wrapping_mul(GOLDEN_GAMMA)));
    (bits >> (u64::BITS - f64::MANTISSA_DIGITS)) as f64 / (1u64 << f64::MANTISSA_DIGITS) as f64
}

/// SplitMix64's mixing steps.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
