//! The review page's layout. Whatever is spliced into `html!` is escaped, so a name stays text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::Review;
use super::changes::ChangedValue;
use super::pictures::{CaptionedPicture, FILM_FRAMES, FILM_SECS, ReviewPictures};
use crate::base::color::Color;
use crate::base::language::{Language, Text, Translator, text, tr};
use crate::export::scene_check::SceneCheck;
use crate::scene::{InGame, SettingType, ValueKind};
use crate::wording::{describe_flawed, describe_height, describe_legibility, describe_read};

const STYLE: &str = include_str!("../../../assets/review.css");

pub struct ReviewPage<'a> {
    pub review: &'a Review,
    /// Before, and after.
    pub checks: [&'a SceneCheck; 2],
    pub pictures: ReviewPictures,
    pub changes: Vec<ChangedValue>,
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
                    (self.verdict())
                    (self.faults())
                    (self.photos())
                    (self.worst_parties())
                    (self.popups())
                    (self.changed_values())
                    footer { (tr!(self, "These pictures are Curtain Call's preview, and not the game's own.")) }
                }
            }
        };
        page.into_string()
    }

    fn verdict(&self) -> Markup {
        let [_, after] = self.checks;
        let row = |title: &str, of: &dyn Fn(&SceneCheck) -> Option<Text>| {
            html! {
                @if of(after).is_some() {
                    tr { th { (title) } @for check in self.checks { td { (self.translate(of(check).unwrap_or_default())) } } }
                }
            }
        };
        let needing_code =
            self.changes.iter().filter(|it| it.setting.in_game == InGame::NeedsCode).count();
        html! {
            p.verdict.bad[!after.has_passed()] {
                @if !after.has_passed() { (tr!(self, "Not ready: a player would see something wrong.")) }
                @else if after.photo.is_some() && after.popups.is_some() { (tr!(self, "Ready: every check passes.")) }
                @else { (tr!(self, "This part passes. The rest was not checked.")) }
            }
            table.summary {
                tr { td {} th { (tr!(self, "Before")) } th { (tr!(self, "After")) } }
                (row(tr!(self, "Photo"), &|it| it.photo.as_ref().map(|photo| describe_flawed(&photo.total(), photo.parties()))))
                (row(tr!(self, "Size"), &|it| it.photo.as_ref().map(|photo| describe_height(photo.height()))))
                (row(tr!(self, "Popups"), &|it| it.popups.as_ref().map(describe_read)))
            }
            p.note {
                @if self.review.is_against_defaults { (tr!(self, "Before is this scene with the game's default settings.")) " " }
                (tr!(self, "Changed values: {count}, of which {needing_code} need code.", count = self.changes.len(), needing_code))
            }
        }
    }

    fn faults(&self) -> Markup {
        let faults = self.checks[1].faults();
        html! {
            @if !faults.is_empty() {
                h2 { (tr!(self, "What is still wrong")) }
                ul { @for fault in faults { li { (self.translate(fault)) } } }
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

    fn worst_parties(&self) -> Markup {
        html! {
            @if !self.pictures.worst.is_empty() {
                h2 { (tr!(self, "The worst parties now")) }
                .pair { @for (title, picture) in &self.pictures.worst { (self.figure(&self.translate(title), picture)) } }
            }
        }
    }

    fn popups(&self) -> Markup {
        let titles = [tr!(self, "Before"), tr!(self, "After")];
        html! {
            @if let Some(report) = &self.checks[1].popups {
                h2 { (tr!(self, "The numbers in motion")) }
                @if let Some((strips, size)) = &self.pictures.films {
                    .pair {
                        @for (strip, title) in strips.iter().zip(titles) {
                            figure {
                                .film style=(format!("aspect-ratio: {} / {}; --frames: {FILM_FRAMES}; --time: {FILM_SECS}s", size.x, size.y)) {
                                    img src=(strip) alt=(title);
                                }
                                figcaption { b { (title) } }
                            }
                        }
                    }
                }
                ul { @for line in describe_legibility(report) { li { (self.translate(line)) } } }
            }
        }
    }

    fn changed_values(&self) -> Markup {
        html! {
            h2 { (tr!(self, "Changed values")) }
            @if self.changes.is_empty() {
                p { (tr!(self, "Nothing has changed.")) }
            } @else {
                table.changes {
                    thead { tr { th { (tr!(self, "Setting")) } th { (tr!(self, "Before")) } th { (tr!(self, "After")) } th { (tr!(self, "In the game")) } } }
                    @for change in &self.changes { (self.changed_value(change)) }
                }
            }
        }
    }

    fn changed_value(&self, change: &ChangedValue) -> Markup {
        let setting = change.setting;
        html! {
            tr {
                td { (self.translate(Text::declared(setting.label))) br; code.note { (change.key) } }
                @for value in &change.values {
                    td {
                        @if let (ValueKind::Color, Ok(color)) = (setting.kind, Color::from_value(value)) {
                            span.swatch style=(format!("background: {color}")) {}
                        }
                        (self.translate(setting.describe(value)))
                    }
                }
                td {
                    @match setting.in_game {
                        InGame::Named(name) => { code { (name) } }
                        InGame::NeedsCode => { span.needs-code { (self.translate(text!("Needs code"))) } }
                        InGame::Mirrored | InGame::PreviewOnly => { span.note { (tr!(self, "The game's data")) } }
                    }
                }
            }
        }
    }
}
