//! What became of the popups in play.

use crate::analysis::legibility::{LegibilityReport, PopupFault, ReadTally, ScreenLegibility};
use crate::base::language::{Text, grouped, text};

/// Rounded down, so that a share which fails never shows as the one that passes.
pub fn percent_read(tally: &ReadTally) -> u64 {
    (tally.read() * 100).checked_div(tally.popups).unwrap_or(100)
}

/// By its worst screen.
pub fn describe_read(report: &LegibilityReport) -> Text {
    let ScreenLegibility { total, hidden_on_purpose, .. } = report.worst();
    let read = match total.popups {
        0 if report.has_seen_nothing() => text!("No number is in the player's view"),
        0 => text!("There are no hits to read"),
        1 if total.read() == 1 => text!("The only number is read"),
        1 => text!("The only number is not read"),
        count => text!(
            "{percent}% of {count} numbers are read",
            percent = percent_read(total),
            count = grouped(count)
        ),
    };
    match *hidden_on_purpose {
        0 => read,
        count => text!("{read} (hits hidden on purpose: {count})", read, count = grouped(count)),
    }
}

/// A character that draws nothing is told of with its font.
pub fn describe_faults(report: &LegibilityReport) -> impl Iterator<Item = Text> {
    report.faults.iter().filter_map(|(fault, names)| {
        let styles = Text::join(names, ", ");
        Some(match fault {
            PopupFault::Flashing => text!(
                "Styles that flash over three times a second, which can cause seizures: {styles}. Calm their flash or opacity curves.",
                styles
            ),
            PopupFault::SameAsHeal => text!(
                "Damage that looks like healing: {styles}. Give heals another colour, a prefix or an icon.",
                styles
            ),
            PopupFault::CoversBoss => text!(
                "At {secs:.1} s, numbers have covered over half of the boss for half a second. Make them smaller, or merge them.",
                secs = report.screens.iter().filter_map(|it| it.boss_covered_at).min()?.secs()
            ),
            PopupFault::NoGlyph => return None,
        })
    })
}

pub fn describe_losses(tally: &ReadTally) -> Text {
    let losses = tally
        .losses()
        .into_iter()
        .map(|(loss, count)| text!("{loss}: {count}", loss, count = grouped(count)));
    Text::join(losses, ", ")
}

pub fn describe_cover(screen: &ScreenLegibility) -> Text {
    let of_screen = screen.most_of_screen * 100.0;
    match screen.most_of_boss.map(|share| share * 100.0) {
        Some(of_boss) => text!(
            "At their worst, numbers cover {of_screen:.0}% of the screen and {of_boss:.0}% of the boss.",
            of_screen,
            of_boss
        ),
        None => text!("At their worst, numbers cover {of_screen:.0}% of the screen.", of_screen),
    }
}

pub fn describe_small_styles(report: &LegibilityReport) -> impl Iterator<Item = Text> {
    report.small_styles().into_iter().map(|(index, name)| {
        text!(
            "The {name} style is {height:.0} px tall at 1080p and needs {needed}. Raise the text scale, or set a least size.",
            name, height = report.height_px(index).unwrap_or_default(), needed = report.least_height_px
        )
    })
}

/// All of a report, as sentences.
pub fn describe_legibility(report: &LegibilityReport) -> Vec<Text> {
    let worst = report.worst();
    if worst.total.popups == 0 {
        return vec![text!("{sentence}.", sentence = describe_read(report))];
    }
    let line = |name: Text, tally: &ReadTally| {
        let (percent, count) = (percent_read(tally), grouped(tally.popups));
        match tally.read() == tally.popups {
            true => text!("{name}: all {count} are read.", name, count),
            false => text!(
                "{name}: {percent}% of {count} are read. {losses}.",
                name,
                percent,
                count,
                losses = describe_losses(tally)
            ),
        }
    };
    let mut lines = vec![text!(
        "{read} in play, on the worst screen. {needed:.0}% must be.",
        read = describe_read(report),
        needed = report.least_read * 100.0
    )];
    lines.extend(
        report.screens.iter().map(|screen| line(screen.screen.to_string().into(), &screen.total)),
    );
    lines.extend(worst.styles.iter().map(|style| line(style.name.clone(), &style.tally)));
    lines.push(describe_cover(worst));
    lines.extend(describe_faults(report));
    lines
}
