//! What to type on the command line to read a hit log that does not load as it is.

use std::path::Path;

use crate::base::language::text;
use crate::base::problem::Problem;
use crate::formats::hit_log::{LogColumn, LogMapping, LogSample};

/// Adds the `--set` options that would probably mend `problem`, if there are any.
pub fn with_advice(problem: Problem, path: &Path, mapping: &LogMapping) -> Problem {
    let Ok(sample) = LogSample::open(path, mapping) else { return problem };
    let guess = sample.guess(mapping);
    let read = sample.columns_read(&guess);
    let mut assignments = Vec::new();
    for (index, &column) in LogColumn::ALL.iter().enumerate() {
        let name = match read[index] {
            None if [LogColumn::Time, LogColumn::Amount].contains(&column) => "NAME".into(),
            Some(cell) if guess.column(column) != mapping.column(column) => {
                typed_name(&sample.columns[cell])
            }
            _ => continue,
        };
        assignments.push(format!("hits.columns.{}={name}", column.key()));
    }
    if guess.time_unit != mapping.time_unit {
        assignments.push(format!("hits.time_unit={}", guess.time_unit.key()));
    }
    if let ([], [filter]) = (&mapping.filters[..], &guess.filters[..])
        && filter.values.iter().all(|value| value.chars().all(is_safe_in_a_shell))
    {
        assignments.push(format!("hits.keep.0.column={}", typed_name(&filter.column)));
        assignments.push(format!("hits.keep.0.values={}", filter.values.join(",")));
    }
    if assignments.is_empty() {
        return problem;
    }
    let options: Vec<_> = assignments.iter().map(|it| format!("--set {it}")).collect();
    let message = text!("{why}. Try {options}", why = problem.message, options = options.join(" "));
    Problem { message, ..problem }
}

/// A column is found by its letters and digits, so whatever a shell would act on can be left out.
fn typed_name(name: &str) -> String {
    name.chars().filter(|&letter| is_safe_in_a_shell(letter)).collect()
}

fn is_safe_in_a_shell(letter: char) -> bool {
    letter.is_alphanumeric() || "._-".contains(letter)
}
