//! The window's first frame, and its picture while something moves and after it rests. It needs no display.

use std::time::{Duration, Instant};

use curtaincall::internals::base::time::Ticks;
use curtaincall::internals::project::{FileNeeds, Project};
use curtaincall::internals::render::{Gpu, LivePictures, Renderer};
use curtaincall::internals::scene::{GroundKind, Scene};
use curtaincall::internals::ui::{App, MenuCommand, Subject, UserState, Workspace, install_theme};
use egui::{Event, Modifiers, PointerButton, Pos2, pos2, vec2};

use crate::measure::{figure, memory};
use crate::sets::{adventurer, demo_with, dress, write_level};

/// Each row is the median of this many gestures, each of this many frames.
const GESTURES: usize = 5;
const FRAMES_PER_GESTURE: usize = 8;
const IN_THE_VIEWPORT: Pos2 = pos2(1300.0, 200.0);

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
    pictures: LivePictures,
    events: Vec<Event>,
}

impl Window {
    fn interface(&mut self) {
        let screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)));
        let mut output = self.ctx.run_ui(
            egui::RawInput {
                screen_rect,
                events: std::mem::take(&mut self.events),
                ..Default::default()
            },
            |ui| self.app.ui(ui),
        );
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point);
    }

    fn draw(&mut self) {
        self.pictures.draw(&mut self.renderer, &self.app.frames()).unwrap();
        self.renderer.gpu.wait().unwrap();
    }

    /// Medians of the time to a frame as data, to that frame drawn, and to the sharp one after the gesture.
    fn measure(&mut self, name: &str, mut step: impl FnMut(&mut Self)) {
        let [mut until_data, mut until_drawn, mut sharpening] = [const { Vec::new() }; 3];
        for _ in 0..GESTURES {
            for _ in 0..FRAMES_PER_GESTURE {
                let started = Instant::now();
                step(self);
                self.interface();
                until_data.push(started.elapsed());
                self.draw();
                until_drawn.push(started.elapsed());
            }
            let started = Instant::now();
            self.interface();
            self.pictures.sharpen(&mut self.renderer, &self.app.frames()).unwrap();
            self.renderer.gpu.wait().unwrap();
            sharpening.push(started.elapsed());
        }
        let [ours, moving, sharp] =
            [until_data, until_drawn, sharpening].map(|times| figure(median_ms(times)));
        println!("| {name} | {ours} | {moving} | {sharp} |");
    }

    fn slide(&mut self, name: &str, workspace: Workspace, change: impl Fn(&mut Scene)) {
        self.app.run(&self.ctx, MenuCommand::Enter(workspace));
        self.measure(name, |window| window.app.project.edit(&change).unwrap());
    }

    fn orbit(&mut self, name: &str) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            pressed,
            button: PointerButton::Primary,
            modifiers: Modifiers::NONE,
        };
        let mut pointer = IN_THE_VIEWPORT;
        for event in [Event::PointerMoved(pointer), button(pointer, true)] {
            self.events.push(event);
            self.interface();
        }
        let before = self.app.frames()[0].world.view;
        self.measure(name, |window| {
            pointer -= vec2(2.0, 0.0);
            window.events.push(Event::PointerMoved(pointer));
        });
        assert_ne!(self.app.frames()[0].world.view, before, "the camera did not move");
        self.events.push(button(pointer, false));
        self.interface();
    }

    /// Waits for the sweep of the parties too, which would otherwise share the processor.
    fn open(&mut self, project: Project) {
        self.app = App::new(project, UserState::default());
        self.app.clock(Subject::LineUp).playing = false;
        self.app.clock(Subject::Fight).stop_at(Ticks::from_secs(14.0));
        self.interface();
        while self.app.verdict().is_none() {
            std::thread::sleep(Duration::from_millis(50));
            self.interface();
        }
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
                self.draw();
                frames += 1;
            }
            println!("| {minute} | {frames} | {} | {} |", memory("VmRSS"), memory("RssAnon"));
        }
    }
}

/// Eight figures of 5,900 triangles, on a textured level of 50,000.
fn with_models(folder: &std::path::Path) -> Project {
    let [model, level] = ["model.glb", "level.glb"].map(|name| folder.join(name));
    std::fs::write(&model, adventurer::adventurer(16).to_glb()).unwrap();
    write_level(&level, 5);
    demo_with(|scene| {
        dress(scene, &model, Some("Idle"));
        scene.unlisted_dungeon.ground.kind = GroundKind::Mesh;
        scene.unlisted_dungeon.ground.file = Some(level);
    })
}

/// With some `minutes`, it goes on to loop the demo for that long, and prints its memory.
pub fn print_tables(minutes: Option<u64>) {
    println!("| Toward the first frame | Milliseconds |\n| --- | ---: |");
    let app = timed("Open the demo", || {
        App::new(Project::open(None, &[], FileNeeds::Everything).unwrap(), UserState::default())
    });
    let gpu = timed("Start the driver", || Gpu::headless().unwrap());
    let renderer = timed("Find fonts and build pipelines", || Renderer::new(gpu));
    let mut window = Window {
        app,
        ctx: egui::Context::default(),
        renderer,
        pictures: LivePictures::default(),
        events: Vec::new(),
    };
    timed("Lay out the interface", || {
        install_theme(&window.ctx);
        window.interface();
    });
    timed("Draw the pictures", || window.draw());

    println!("\n{}", window.renderer.gpu.description());
    println!(
        "\n| Gesture | Our part, ms | Each frame, ms | The sharp picture, ms |\n| --- | ---: | ---: | ---: |"
    );
    let folder = tempfile::tempdir().unwrap();
    window.open(with_models(folder.path()));
    window.orbit("Orbit, with a textured level and eight skinned characters");
    window.open(demo_with(|_| {}));
    window.orbit("Orbit");
    window.open(demo_with(|_| {}));
    window.slide("FOV", Workspace::LineUp, |scene| scene.camera.fov += 0.1);
    window.slide("The sun's height", Workspace::LineUp, |scene| {
        *scene.unlisted_dungeon.ground.light.pitch.get_or_insert(-40.0) += 0.1
    });
    window.slide("Spacing", Workspace::LineUp, |scene| scene.formation.space += 0.5);
    window.slide("Text scale", Workspace::Popups, |scene| scene.popup.text_scale += 1.0);
    window.slide("Link delay, which replays the run", Workspace::Sequence, |scene| {
        scene.link.delay += 0.001
    });
    if let Some(minutes) = minutes {
        window.loop_the_run(minutes);
    }
}
