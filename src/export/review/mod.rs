//! The review page: one HTML file from which a lead can approve what was tuned.
//!
//! It has no script and links to nothing, so it opens anywhere. The other files here gather what it
//! shows, and `page.rs` lays that out.

mod changes;
mod changes_table;
mod films;
mod page;
mod pictures;
mod scenes;

pub use scenes::Review;

use crate::base::language::text;
use crate::base::output::{FileKind, OutputFile};
use crate::base::problem::{Problem, Result};
use crate::base::progress::Progress;
use crate::checks::Verdict;
use crate::render::Renderer;

impl Review {
    pub const FILE: FileKind = FileKind {
        name: text!("a web page"),
        extensions: &["html", "htm"],
        recognises: |path| FileKind::text_starts(path, |text| text.starts_with("<!doctype html")),
    };

    /// `verdict` is of the scene as it is now, and the page covers the parts that it does. Returns any warnings.
    pub fn write(
        &self,
        verdict: &Verdict,
        file: &OutputFile,
        kept_renderer: &mut Option<Renderer>,
        progress: &Progress,
    ) -> Result<Vec<Problem>> {
        let scope_before = verdict.scope.only(&self.before);
        let verdicts = [
            &Verdict::judge_after(
                std::slice::from_ref(verdict),
                scope_before,
                kept_renderer,
                progress,
            )?,
            verdict,
        ];
        let (pictures, warnings) = match Renderer::kept_in(kept_renderer) {
            Ok(renderer) => {
                let pictures = pictures::draw(self, &verdict.reports, renderer, progress)?;
                (pictures, renderer.take_warnings())
            }
            Err(problem) => {
                let warning = Problem::new(text!("there are no pictures ({problem})", problem));
                (Default::default(), vec![warning])
            }
        };
        let changes = changes::between(&self.before, &self.after);
        let page = page::ReviewPage { review: self, verdicts, pictures, changes };
        file.write(page.html().as_bytes())?;
        Ok(warnings)
    }
}
