//! What is said of a health that a log does not give.

use crate::analysis::assumed_health::{AssumedHealth, HealthSource};
use crate::base::language::{Text, ToText, text};
use crate::base::problem::Problem;

impl ToText for AssumedHealth {
    fn to_text(&self) -> Text {
        // A few hits must not read as none.
        let (percent, health) = ((100.0 * self.share).round().max(1.0), self.health);
        match self.source {
            HealthSource::Scene => text!(
                "The log gives no health for {percent}% of the ordinary hits, so their tiers rest on their targets' health in the scene.",
                percent
            ),
            HealthSource::Given => text!(
                "The log gives no health for {percent}% of the ordinary hits, so their tiers rest on the {health} that you gave.",
                percent,
                health
            ),
            HealthSource::MadeUp => text!(
                "Neither the log nor the scene gives a health for {percent}% of the ordinary hits, so their tiers rest on a made-up one, typically {health}.",
                percent,
                health
            ),
        }
    }
}

/// For the command line, where the ways out are keys.
pub fn warn_of_made_up_health(assumed: AssumedHealth) -> Problem {
    let [white_below, orange_above] = assumed.raw_thresholds;
    Problem::new(text!(
        "{trouble} Set hits.target_health, or split the log's amounts in thirds with --set popup.basis=raw --set popup.white_below={white_below} --set popup.orange_above={orange_above}",
        trouble = assumed.to_text(),
        white_below,
        orange_above
    ))
}
