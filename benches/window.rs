//! What a user waits for: the first frame, and the picture after a slider moves. It needs no display.
//!
//! `cargo bench --bench window -- 20` goes on to loop the demo for 20 minutes, and prints its memory.

mod measure;

use std::time::{Duration, Instant};

use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::render::{Gpu, Renderer, Target};
use curtaincall::internals::scene::Scene;
use curtaincall::internals::ui::{App, MenuCommand, Subject, UserState, Workspace, install_theme};
use measure::{figure, memory};

/// How many times each slider is moved.
const CHANGES: usize = 21;

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    println!("| {name} | {} |", figure(started.elapsed().as_secs_f64() * 1e3));
    result
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

/// The interface and its pictures, with no display.
struct Window {
    app: App,
    ctx: egui::Context,
    renderer: Renderer,
    targets: Vec<Target>,
}

impl Window {
    fn interface(&mut self) {
        let screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)));
        let mut output = self
            .ctx
            .run_ui(egui::RawInput { screen_rect, ..Default::default() }, |ui| self.app.ui(ui));
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point);
    }

    fn pictures(&mut self) {
        for (index, frame) in self.app.frames().iter().enumerate() {
            if self.targets.get(index).is_none_or(|target| target.size != frame.size) {
                self.targets.truncate(index);
                self.targets.push(Target::new(&self.renderer.gpu, frame.size).unwrap());
            }
            self.renderer.draw(frame, &mut self.targets[index]).unwrap();
        }
    }

    /// Medians of the time to the new frame as data, and to the finished one.
    fn slide(&mut self, name: &str, workspace: Workspace, change: impl Fn(&mut Scene)) {
        self.app.run(&self.ctx, MenuCommand::Enter(workspace));
        let mut until_data = Vec::new();
        let mut until_drawn = Vec::new();
        for _ in 0..CHANGES {
            let started = Instant::now();
            self.app.project.edit(&change).unwrap();
            self.interface();
            until_data.push(started.elapsed());
            self.pictures();
            self.renderer.gpu.wait().unwrap();
            until_drawn.push(started.elapsed());
        }
        let [ours, whole] = [until_data, until_drawn].map(median_ms);
        println!("| {name} | {} | {} |", figure(ours), figure(whole));
    }

    /// Each pass of the interface is a sixtieth of a second of the run, however long it takes.
    fn loop_the_run(&mut self, minutes: u64) {
        println!(
            "\n| Minute | Frames so far | Resident | Less mapped files |\n| ---: | ---: | ---: | ---: |"
        );
        self.app.clock(Subject::Fight).playing = true;
        let started = Instant::now();
        let mut frames = 0;
        for minute in 1..=minutes {
            while started.elapsed().as_secs() < minute * 60 {
                self.interface();
                self.pictures();
                self.renderer.gpu.wait().unwrap();
                frames += 1;
            }
            println!("| {minute} | {frames} | {} | {} |", memory("VmRSS"), memory("RssAnon"));
        }
    }
}

fn main() {
    println!("| Toward the first frame | Milliseconds |\n| --- | ---: |");
    let app = timed("Open the demo", || {
        App::new(Project::open(None, &[], FileNeeds::Everything).unwrap(), UserState::default())
    });
    let gpu = timed("Start the driver", || Gpu::headless().unwrap());
    let renderer = timed("Find fonts and build pipelines", || Renderer::new(gpu));
    let mut window = Window { app, ctx: egui::Context::default(), renderer, targets: Vec::new() };
    timed("Lay out the interface", || {
        install_theme(&window.ctx);
        window.interface();
    });
    timed("Draw the pictures", || {
        window.pictures();
        window.renderer.gpu.wait().unwrap();
    });

    println!("\n{}", window.renderer.gpu.description());
    window.app.clock(Subject::LineUp).playing = false;
    window.app.clock(Subject::Fight).stop_at(Ticks::from_secs(14.0));
    println!("\n| Slider | Our part, ms | Until drawn, ms |\n| --- | ---: | ---: |");
    window.slide("FOV", Workspace::LineUp, |scene| scene.camera.fov += 0.1);
    window.slide("Text scale", Workspace::Popups, |scene| scene.popup.text_scale += 1.0);
    window.slide("Link delay, which replays the run", Workspace::Sequence, |scene| {
        scene.link.delay += 0.001
    });
    if let Some(minutes) = std::env::args().find_map(|argument| argument.parse().ok()) {
        window.loop_the_run(minutes);
    }
}
