//! Undo and redo, as whole copies of the scene.

use std::collections::VecDeque;

use crate::scene::Scene;

const MAX_STEPS: usize = 500;

#[derive(Clone, Debug)]
pub struct History {
    past: VecDeque<Scene>,
    /// The scene when the last step ended.
    present: Scene,
    future: Vec<Scene>,
}

impl History {
    pub fn new(scene: &Scene) -> Self {
        Self { past: VecDeque::new(), present: scene.clone(), future: Vec::new() }
    }

    /// Makes everything that changed since the last step one step.
    pub fn end_step(&mut self, scene: &Scene) {
        if *scene != self.present {
            if self.past.len() == MAX_STEPS {
                self.past.pop_front();
            }
            self.past.push_back(std::mem::replace(&mut self.present, scene.clone()));
            self.future.clear();
        }
    }

    pub fn can_undo(&self, scene: &Scene) -> bool {
        !self.past.is_empty() || *scene != self.present
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self, scene: &mut Scene) {
        self.end_step(scene);
        if let Some(earlier) = self.past.pop_back() {
            self.present = earlier.clone();
            self.future.push(std::mem::replace(scene, earlier));
        }
    }

    pub fn redo(&mut self, scene: &mut Scene) {
        self.end_step(scene);
        if let Some(later) = self.future.pop() {
            self.present = later.clone();
            self.past.push_back(std::mem::replace(scene, later));
        }
    }
}
