//! Judging whether a million hits can be read, on three screens.

use std::time::Instant;

use curtaincall::internals::analysis::legibility::LegibilityRequest;
use curtaincall::internals::base::progress::Progress;
use curtaincall::internals::frame::Play;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::scene::Document;

use crate::MILLION;

pub fn print_table() {
    println!(
        "\n| Hits a second | Spread | Seconds to judge a million hits |\n| ---: | --- | ---: |"
    );
    for (rate, is_spread) in [(1_000, false), (1_000, true), (100_000, false), (100_000, true)] {
        let overrides = [
            "hits.play=stream".into(),
            format!("hits.rate={rate}"),
            format!("hits.duration={}", MILLION / rate),
            format!("popup.crowd.spread={is_spread}"),
        ];
        let project = Project::new(Document::open(None, &overrides).unwrap(), FileNeeds::Pictures);
        let preview = project.preview();
        let started = Instant::now();
        let sights = Play::of_stage(preview)
            .sights(&preview.scene.camera.screens, &Progress::default())
            .unwrap();
        let report = LegibilityRequest::new(&preview.scene, preview.combat().clone(), sights)
            .judge(&Progress::default())
            .unwrap();
        assert_eq!(report.hit_count, MILLION);
        println!("| {rate} | {is_spread} | {:.1} |", started.elapsed().as_secs_f64());
    }
}
