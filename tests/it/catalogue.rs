//! The Chinese catalogue, and how texts are put into a language.

use std::collections::BTreeSet;

use curtaincall::internals::base::language::{CHINESE, Language, Text, ToText, Translator};
use curtaincall::internals::scene::{
    Child, Example, Preset, SYNTAX, Scene, Section, Setting, ValueKind,
};
use proc_macro2::{TokenStream, TokenTree};

use crate::architecture::sources;
use crate::support::{assert_mentions, parse};

/// The string literals in some code, in order, without those inside brackets.
fn literals(code: TokenStream) -> Vec<String> {
    let strings =
        code.into_iter().filter_map(|token| litrs::StringLit::parse(token.to_string()).ok());
    strings.map(|literal| literal.value().to_owned()).collect()
}

/// Gathers the text of each `text!` and `tr!`, and the labels of each `choice!`.
fn asked_in(code: TokenStream, asked: &mut BTreeSet<String>, written: &mut BTreeSet<String>) {
    written.extend(literals(code.clone()));
    let tokens: Vec<_> = code.into_iter().collect();
    for (place, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        let before: Vec<_> = tokens[place.saturating_sub(2)..place]
            .iter()
            .map(|token| match token {
                TokenTree::Group(_) => String::new(),
                other => other.to_string(),
            })
            .collect();
        match before.concat().as_str() {
            "text!" | "tr!" => asked.extend(literals(group.stream()).into_iter().take(1)),
            "choice!" => {
                if let Some(TokenTree::Group(variants)) = group.stream().into_iter().last() {
                    asked.extend(literals(variants.stream()).into_iter().skip(1).step_by(2));
                }
            }
            _ => {}
        }
        asked_in(group.stream(), asked, written);
    }
}

/// The declarations in a section and in all that it holds.
pub fn every_setting(section: &mut dyn Section) -> Vec<&'static Setting> {
    let mut settings: Vec<_> = section.settings().iter().collect();
    for (_, child) in section.children() {
        settings.extend(match child {
            Child::Table(mut table) => every_setting(&mut *table),
            Child::List { entries, .. } => every_setting(&mut *entries.blank()),
        });
    }
    settings
}

/// The words of a declaration that the window shows.
fn declared(setting: &Setting) -> impl Iterator<Item = String> {
    let (options, parts): (&[_], &[_]) = match setting.kind {
        ValueKind::Choice(options) | ValueKind::Choices(options) => (options, &[]),
        ValueKind::Vector | ValueKind::IntegerVector => (&[], setting.parts),
        _ => (&[], &[]),
    };
    let labels = options.iter().map(|&(_, label)| label).chain(parts.iter().copied());
    [setting.label, setting.help, setting.unit].into_iter().chain(labels).map(String::from)
}

/// The arguments of a template, each with its precision: `name` or `secs:.1`.
fn places(template: &str) -> BTreeSet<String> {
    let without_braces = template.replace("{{", "").replace("}}", "");
    let starts = without_braces.split('{').skip(1);
    starts.map(|rest| rest.split_once('}').expect(template).0.to_owned()).collect()
}

#[test]
fn the_catalogue_has_all_that_is_asked_of_it_and_nothing_else() {
    let mut asked = BTreeSet::new();
    let mut written = BTreeSet::new();
    for (_, code) in sources() {
        asked_in(code, &mut asked, &mut written);
    }
    assert!(asked.contains("Save"));
    assert!(asked.contains("Keep width (up to 5.2)"));
    asked.extend(every_setting(&mut Scene::default()).into_iter().flat_map(declared));
    asked.extend(SYNTAX.iter().map(|syntax| syntax.help.to_owned()));
    asked.extend(Example::RUNS.map(|example| example.name.to_owned()));
    asked.extend([Example::GROUP_PHOTO, Example::CAST].map(|example| example.name.to_owned()));
    asked.extend(
        Preset::ALL.iter().flat_map(|preset| [preset.name, preset.description()]).map(String::from),
    );

    asked.extend(Preset::ALL.iter().flat_map(|preset| preset.words).map(|&word| word.to_owned()));
    let has_words = |text: &&String| {
        let mut between_places = text.split(['{', '}']).step_by(2);
        between_places.any(|piece| piece.contains(|letter: char| letter.is_ascii_lowercase()))
    };
    let missing: Vec<_> =
        asked.iter().filter(has_words).filter(|text| !CHINESE.contains_key(*text)).collect();
    assert!(missing.is_empty(), "not translated: {missing:#?}");
    let unused: Vec<_> =
        CHINESE.keys().filter(|text| !written.contains(*text) && !asked.contains(*text)).collect();
    assert!(unused.is_empty(), "no longer used: {unused:#?}");
}

#[test]
fn a_translation_has_the_arguments_of_its_english_and_can_be_filled() {
    for (english, chinese) in CHINESE.iter() {
        let wanted = places(english);
        assert_eq!(places(chinese), wanted, "{english}");
        let name = |place: String| place.leak().split(':').next().unwrap();
        let arguments: Vec<_> =
            wanted.into_iter().map(|place| (name(place), 7.0.to_text())).collect();
        for language in [Language::English, Language::Chinese] {
            let filled = Text::template(english, arguments.clone()).in_language(language);
            assert!(
                arguments.iter().all(|(name, _)| !filled.contains(&format!("{{{name}"))),
                "{filled}"
            );
        }
    }
}

#[test]
fn users_text_is_neither_translated_nor_taken_for_a_template() {
    let arguments = vec![("from", "Save {to} likes".into()), ("to", "Save".into())];
    let text = Text::template("{from} likes {to}", arguments);
    assert_eq!(Language::Chinese.translate(text), "Save {to} likes 赞了 Save");
}

#[test]
fn one_problem_can_be_told_in_either_language() {
    let problem = parse("camera.fov = 500").err().unwrap();
    assert_mentions(&problem, &["test.toml, line 2: camera.fov", "a number from 1 to 170"]);
    assert_mentions(
        Language::Chinese.translate(problem),
        &["test.toml，第 2 行：camera.fov", "1 到 170 之间的数字"],
    );
}

#[test]
fn any_chinese_locale_chooses_chinese() {
    let chosen = ["zh-CN", "zh_TW.UTF-8", "en-GB", ""].map(Language::of_locale);
    assert_eq!(
        chosen,
        [Language::Chinese, Language::Chinese, Language::English, Language::English]
    );
}

#[test]
fn chinese_has_its_own_punctuation_and_none_of_a_librarys_english() {
    let is_chinese = |letter: char| ('一'..='龥').contains(&letter);
    for chinese in curtaincall::internals::base::language::CHINESE.values() {
        let letters: Vec<_> = chinese.chars().filter(|&it| it != ' ').collect();
        let is_mixed = |pair: &[char]| is_chinese(pair[0]) && "?!;:,)".contains(pair[1]);
        assert!(!letters.windows(2).any(is_mixed), "{chinese}");
    }
    let problem =
        crate::support::parse("[camera\n").unwrap_err().to_text().in_language(Language::Chinese);
    assert!(!problem.replace("[camera", "").contains("expected"), "{problem}");
}
