//! Where a widget leaves what was wrong with its input, for the app to show. Widgets have no outbox.

use egui::{Context, Id};

use crate::base::problem::Problem;

pub fn report_problem(ctx: &Context, problem: Problem) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, Some(problem)));
}

/// Each problem is returned once.
pub fn take_problem(ctx: &Context) -> Option<Problem> {
    ctx.data_mut(|data| data.remove_temp::<Option<Problem>>(Id::NULL)).flatten()
}
