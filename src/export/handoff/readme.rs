//! The hand-off's README: the verdict, and a line about each file that this export has.

use wildmatch::WildMatch;

use super::Handoff;
use crate::base::language::Text;
use crate::base::user_text::printable;
use crate::checks::Verdict;
use crate::export::fingerprint::fingerprint;

const TEMPLATE: &str = include_str!("../../../assets/handoff/README.txt");

/// `table_advice` has the lines about the camera table and the body table.
pub fn text(
    handoff: &Handoff,
    verdict: &Verdict,
    table_advice: &str,
    curve_tolerance: f64,
) -> String {
    let (opening, list) = TEMPLATE.split_once("{tables}").expect("the list of files starts there");
    let list = entries_of(handoff, list).replace("{tolerance}", &curve_tolerance.to_string());
    opening.replace("{verdict}", &describe(verdict, &handoff.faults)) + table_advice + &list
}

/// An entry starts with a pattern of names, and goes on in indented lines.
fn entries_of(handoff: &Handoff, list: &str) -> String {
    let mut is_there = true;
    let is_kept = |line: &&str| {
        if let Some(name) = line.split([' ', '\r', '\n']).next().filter(|name| !name.is_empty()) {
            let pattern =
                WildMatch::new(&name.strip_suffix('/').map_or(name.into(), |it| format!("{it}/*")));
            is_there = name == super::folder::LIST_NAME
                || handoff.files.iter().any(|(it, _)| pattern.matches(it));
        }
        is_there
    };
    list.split_inclusive('\n').filter(is_kept).collect()
}

fn describe(verdict: &Verdict, faults: &[Text]) -> String {
    let list = |lines: &[Text]| -> String {
        lines
            .iter()
            .map(|line| format!("\n  - {}", printable(&line.without_folders().english())))
            .collect()
    };
    let headline =
        if verdict.has_passed() { "PASSED" } else { "NOT PASSED, when this was exported" };
    let parts = Text::join(&verdict.parts, " ").english();
    let (problems, premises) = (list(&verdict.problems()), list(&verdict.rests_on()));
    let faults = if faults.is_empty() {
        String::new()
    } else {
        format!("\n\nWRONG IN THESE FILES:{}", list(faults))
    };
    let fingerprint = fingerprint(&verdict.scope.preview.scene);
    format!(
        "{headline}. {parts}{problems}\n\nThat rests on:{premises}{faults}\n\nThe scene's fingerprint, as on its review page: {fingerprint}"
    )
}
