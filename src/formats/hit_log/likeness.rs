//! Whether a column's numbers behave as a fight's times do, or as its amounts do.

use super::time_units::PlainTimes;

/// Hits that are usually further apart than this are no fight.
const LONGEST_USUAL_STEP_SECS: f64 = 120.0;
/// Fewer numbers than this show no habit.
pub const FEWEST_TO_JUDGE: usize = 10;

fn steps_of(numbers: &[f64]) -> Vec<f64> {
    numbers.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step != 0.0).collect()
}

fn sorted(mut numbers: Vec<f64>) -> Vec<f64> {
    numbers.sort_by(f64::total_cmp);
    numbers
}

fn count_different(numbers: &[f64]) -> usize {
    sorted(numbers.to_vec()).chunk_by(|a, b| a == b).count()
}

fn is_flag(numbers: &[f64]) -> bool {
    numbers.iter().all(|&number| number == 0.0 || number == 1.0)
}

/// What the reader would take these plain times to count.
pub fn unit_of(header: &str, times: &[f64]) -> PlainTimes {
    PlainTimes::of(header, sorted(times.to_vec()).into_iter())
}

/// Whether times run forward at the pace of a fight. A few may be out of order.
pub fn runs_like_a_fight(secs: &[f64]) -> bool {
    let steps = sorted(steps_of(secs));
    let Some(usual_step) = steps.get(steps.len().saturating_sub(1) / 2) else {
        return (1..FEWEST_TO_JUDGE).contains(&secs.len());
    };
    let forward = steps.iter().filter(|&&step| step > 0.0).count();
    10 * forward >= 8 * steps.len()
        && *usual_step <= LONGEST_USUAL_STEP_SECS
        && (secs.len() < FEWEST_TO_JUDGE || count_different(secs) > 2)
}

/// Whether numbers that no name vouches for are a clock's, and not a count of rows or an id.
pub fn is_clock(numbers: &[f64]) -> bool {
    const FIRST_UNIX_SECS: f64 = 1e9;
    let steps = steps_of(numbers);
    let has_fractions = numbers.iter().any(|number| number.fract() != 0.0);
    let is_uneven = steps.len() >= FEWEST_TO_JUDGE && count_different(&steps) > steps.len() / 4;
    let is_unix = numbers.iter().all(|&number| number >= FIRST_UNIX_SECS);
    !steps.is_empty() && (has_fractions || is_uneven || is_unix)
}

/// Whether numbers could be amounts. A flag, a running total and a place are not.
pub fn could_be_amounts(numbers: &[f64]) -> bool {
    let is_varied = || count_different(numbers) > 1 && !is_flag(numbers) && !drifts(numbers);
    numbers.len() < FEWEST_TO_JUDGE || is_varied()
}

/// Whether numbers that no name vouches for vary as amounts do. Ids repeat, or lie close together.
pub fn vary_like_amounts(numbers: &[f64]) -> bool {
    let ordered = sorted(numbers.to_vec());
    let (Some(&least), Some(&most)) = (ordered.first(), ordered.last()) else { return false };
    let most_repeats = if numbers.len() < FEWEST_TO_JUDGE { 2 } else { 4 };
    least >= 0.0
        && most > 1.2 * least
        && !is_flag(numbers)
        && most_repeats * count_different(numbers) > numbers.len()
        && could_be_amounts(numbers)
}

/// Whether each number lies near the one before, compared with how far they range.
fn drifts(numbers: &[f64]) -> bool {
    let count = numbers.len() as f64;
    let mean = numbers.iter().sum::<f64>() / count;
    let spread: f64 = numbers.iter().map(|number| (number - mean).abs()).sum();
    let travel: f64 = steps_of(numbers).iter().map(|step| step.abs()).sum();
    travel < 0.4 * spread
}
