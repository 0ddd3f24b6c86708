//! What to type on the command line to read a hit log that does not load as it is.

use std::path::Path;

use crate::base::language::text;
use crate::base::problem::Problem;
use crate::base::progress::Progress;
use crate::formats::hit_log::{LogColumn, LogMapping, LogSample};
use crate::wording::describe_hit_count;

/// Adds the `--set` options that have been seen to mend `problem`, or else what the columns hold.
pub fn with_advice(problem: Problem, path: &Path, mapping: &LogMapping) -> Problem {
    let Ok(sample) = LogSample::open(path, mapping) else { return problem };
    let why = problem.message.clone();
    let message = match sample.tried_guess(path, mapping, &Progress::default()) {
        Some(guess) => text!(
            "{why}. These options give {hits} over {secs:.1} s. Try {options}",
            why,
            hits = describe_hit_count(guess.hit_count),
            secs = guess.secs,
            options = options_between(mapping, &guess.mapping)
        ),
        None if sample.lacks_columns(mapping) && !sample.rows.is_empty() => text!(
            "{why}. No choice of columns reads like a fight. They hold {columns}. Set hits.columns.time and hits.columns.amount, or split each line with hits.pattern",
            why,
            columns = sample.describe_columns()
        ),
        None => return problem,
    };
    Problem { message, ..problem }
}

fn options_between(own: &LogMapping, guess: &LogMapping) -> String {
    let mut assignments = Vec::new();
    for &column in LogColumn::ALL.iter().filter(|&&it| guess.column(it) != own.column(it)) {
        let name = guess.column(column).unwrap_or_default();
        assignments.push(format!("columns.{}={}", column.key(), typed_name(name)));
    }
    if guess.time_format != own.time_format {
        assignments
            .push(format!("time_format={}", guess.time_format.as_deref().unwrap_or_default()));
    }
    if let Some(unit) = guess.time_unit.filter(|_| guess.time_unit != own.time_unit) {
        assignments.push(format!("time_unit={}", unit.key()));
    }
    if guess.amount_form != own.amount_form {
        assignments.push(format!("amount_form={}", guess.amount_form.key()));
    }
    if guess.skips_bad_rows && !own.skips_bad_rows {
        assignments.push("skip_bad_rows=true".into());
    }
    if let Some(filter) = guess.filters.first().filter(|_| guess.filters != own.filters) {
        assignments.push(format!("keep.0.column={}", typed_name(&filter.column)));
        assignments.push(format!("keep.0.values={}", filter.values.join(",")));
    }
    let option = |assignment: &String| {
        if assignment.chars().all(|letter| is_safe_in_a_shell(letter) || "=,".contains(letter)) {
            format!("--set hits.{assignment}")
        } else {
            // The values come from the log, so none of them may end the quotes.
            format!("--set 'hits.{}'", assignment.replace('\'', r"'\''"))
        }
    };
    assignments.iter().map(option).collect::<Vec<_>>().join(" ")
}

/// A column is found by its letters and digits, so whatever a shell would act on can be left out.
fn typed_name(name: &str) -> String {
    name.chars().filter(|&letter| is_safe_in_a_shell(letter)).collect()
}

fn is_safe_in_a_shell(letter: char) -> bool {
    letter.is_alphanumeric() || "._-".contains(letter)
}
