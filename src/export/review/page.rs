//! The review page's layout. Whatever is spliced into `html!` is escaped, so a name stays text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Review;
use super::changes::ChangedGroup;
use super::changes_table;
use super::films::{FILM_FRAMES, FILM_SECS};
use super::pictures::{CaptionedPicture, ReviewPictures};
use crate::base::language::{Language, Text, Translator, tr};
use crate::checks::{PartStatus, PartVerdict, Verdict};
use crate::export::fingerprint::fingerprint;
use crate::scene::InGame;
use crate::wording::{describe_height, describe_legibility};

const STYLE: &str = include_str!("../../../assets/review.css");

pub struct ReviewPage<'a> {
    pub review: &'a Review,
    /// Before, and after.
    pub verdicts: [&'a Verdict; 2],
    pub pictures: ReviewPictures,
    pub changes: Vec<ChangedGroup>,
}

impl Translator for ReviewPage<'_> {
    fn language(&self) -> Language {
        self.review.language
    }
}

impl ReviewPage<'_> {
    pub fn html(&self) -> String {
        let title = tr!(self, "Review of {name}", name = self.review.name);
        let page = html! {
            (DOCTYPE)
            html lang=(if self.language() == Language::Chinese { "zh-Hans" } else { "en" }) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    h1 { (title) }
                    (self.origin())
                    (self.verdict())
                    (self.list(tr!(self, "What is still wrong"), self.verdicts[1].problems()))
                    (self.photos())
                    (self.parties())
                    (self.popups())
                    (self.close_ups())
                    (changes_table::html(self.language(), self.changes.iter().filter(|it| self.covers(it)).collect()))
                    (self.list(tr!(self, "What this rests on"), self.verdicts[1].rests_on()))
                    footer { (tr!(self, "These pictures are Curtain Call's preview, and not the game's own.")) }
                }
            }
        };
        page.into_string()
    }

    fn origin(&self) -> Markup {
        let date = jiff::Timestamp::now().strftime("%Y-%m-%d %H:%M UTC").to_string();
        let fingerprint = fingerprint(&self.review.after.scene);
        html! {
            p.note { (tr!(self, "{date}. The scene's fingerprint is {fingerprint}.", date, fingerprint)) }
            @if !self.review.note.trim().is_empty() { blockquote { (self.review.note.trim()) } }
        }
    }

    fn covers(&self, group: &ChangedGroup) -> bool {
        group.part.is_none_or(|part| self.verdicts[1].scope.includes(part))
    }

    fn verdict(&self) -> Markup {
        let [before, after] = self.verdicts;
        let cell = |PartVerdict { status, summary, .. }: &PartVerdict| {
            let is_bad = matches!(status, PartStatus::Failed | PartStatus::NotJudged);
            html! {
                td {
                    span.good[*status == PartStatus::Passed].bad[is_bad] { (self.translate(status)) }
                    @if let Some(summary) = summary { br; span.note { (self.translate(summary)) } }
                }
            }
        };
        let (skipped, covered): (Vec<_>, Vec<_>) =
            after.parts.iter().partition(|it| it.status == PartStatus::Skipped);
        let names = |parts: &[&PartVerdict]| Text::join(parts.iter().map(|it| it.part), ", ");
        let changed = || self.changes.iter().filter(|it| self.covers(it)).flat_map(|it| &it.values);
        let has_failed = after.parts.iter().any(|it| it.status == PartStatus::Failed);
        let needing_code = changed().filter(|it| it.in_game() == InGame::NeedsCode).count();
        html! {
            p.verdict.bad[!after.has_passed()] {
                @if has_failed { (tr!(self, "Not ready: a player would see something wrong.")) }
                @else if !after.has_passed() { (tr!(self, "Not ready: some of it could not be judged.")) }
                @else if skipped.is_empty() { (tr!(self, "Ready: every check passes.")) }
                @else { (tr!(self, "Ready: {parts}.", parts = names(&covered))) }
            }
            table.summary {
                tr { td {} th { (tr!(self, "Before")) } th { (tr!(self, "After")) } }
                @for (old, new) in before.parts.iter().zip(&after.parts).filter(|(_, new)| covered.contains(new)) {
                    tr { th { (self.translate(new.part)) } (cell(old)) (cell(new)) }
                }
                @if let [Some(old), Some(new)] = self.verdicts.map(|it| it.reports.photo.as_ref()) {
                    tr { th { (tr!(self, "Size")) } @for photo in [old, new] { td { (self.translate(describe_height(photo.height()))) } } }
                }
            }
            p.note {
                @if self.review.is_against_defaults { (tr!(self, "Before is this scene with the game's default settings.")) " " }
                (tr!(self, "Changed values: {count}, of which {needing_code} need code.", count = changed().count(), needing_code))
                @if !skipped.is_empty() {
                    " " (tr!(self, "This page does not cover: {parts}.", parts = names(&skipped)))
                    @if !self.changes.iter().all(|it| self.covers(it)) { " " (tr!(self, "Values have changed there too.")) }
                }
            }
        }
    }

    fn list(&self, title: &str, lines: Vec<Text>) -> Markup {
        html! {
            @if !lines.is_empty() {
                h2 { (title) }
                ul { @for line in lines { li { (self.translate(line)) } } }
            }
        }
    }

    fn figure(&self, title: &str, picture: &CaptionedPicture) -> Markup {
        html! {
            figure {
                img src=(picture.data_url) alt=(title);
                figcaption { b { (title) } " " span.bad[picture.is_flawed].good[!picture.is_flawed] { (self.translate(&picture.caption)) } }
            }
        }
    }

    fn photos(&self) -> Markup {
        html! {
            @if !self.pictures.photos.is_empty() {
                h2 { (tr!(self, "The photo, before and after")) }
                p.note { (tr!(self, "Blue is where the game's interface covers the picture. Whoever has a flaw is red.")) }
            }
            @for pair in &self.pictures.photos {
                section {
                    h3 { (self.translate(&pair.title)) }
                    .pair {
                        @if let Some(before) = &pair.before { (self.figure(tr!(self, "Before"), before)) }
                        (self.figure(tr!(self, "After"), &pair.after))
                    }
                }
            }
        }
    }

    fn parties(&self) -> Markup {
        let is_any_flawed = self.pictures.parties.iter().any(|(_, picture)| picture.is_flawed);
        let heading = match is_any_flawed {
            true => tr!(self, "The worst parties now"),
            false => tr!(self, "Typical parties now"),
        };
        html! {
            @if !self.pictures.parties.is_empty() {
                h2 { (heading) }
                .pair { @for (title, picture) in &self.pictures.parties { (self.figure(&self.translate(title), picture)) } }
            }
        }
    }

    fn popups(&self) -> Markup {
        let titles = [tr!(self, "Before"), tr!(self, "After")];
        html! {
            @if let Some(worst) = self.verdicts[1].reports.popups.as_ref().and_then(|it| it.worst()) {
                h2 { (tr!(self, "The numbers in motion")) }
                @if let Some((strips, size)) = &self.pictures.films {
                    .pair {
                        @for (strip, title) in strips.iter().zip(&titles[titles.len() - strips.len()..]) {
                            figure {
                                .film style=(format!("aspect-ratio: {} / {}; --frames: {FILM_FRAMES}; --time: {FILM_SECS}s", size.x, size.y)) {
                                    img src=(strip) alt=(title);
                                }
                                figcaption { b { (title) } }
                            }
                        }
                    }
                }
                p.note { (tr!(self, "A part of a 1080p screen, with the world held still.")) }
                ul { @for line in describe_legibility(&worst.legibility) { li { (self.translate(line)) } } }
                @if let Some(swatches) = &self.pictures.swatches {
                    h2 { (tr!(self, "Swatches")) }
                    img.board src=(swatches) alt=(tr!(self, "Swatches"));
                }
            }
        }
    }

    fn close_ups(&self) -> Markup {
        html! {
            @if !self.pictures.close_ups.is_empty() {
                h2 { (tr!(self, "Close-ups")) }
                .gallery { @for (title, picture) in &self.pictures.close_ups { (self.figure(&self.translate(title), picture)) } }
            }
        }
    }
}
