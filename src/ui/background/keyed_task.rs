//! A value that is worked out on another thread, and is known by the inputs that it came from.

use egui::{Context, Ui};

use super::task::Task;
use crate::base::problem::Result;
use crate::base::progress::Progress;

/// During a drag the next edit cancels work within this time, which leaves the cores to the picture.
pub fn wait_for_next_edit(progress: &Progress) -> Result<()> {
    std::thread::sleep(std::time::Duration::from_millis(150));
    progress.advance(0)
}

/// Its owner passes the present inputs to [`Self::follow`], and decides when work starts. Work for
/// other inputs is cancelled, and a value of other inputs never passes for the current one.
pub struct KeyedTask<Inputs, Value> {
    inputs: Option<Inputs>,
    /// It always works on `inputs`.
    task: Option<Task<Value>>,
    finished: Option<(Inputs, Value)>,
}

impl<Inputs, Value> Default for KeyedTask<Inputs, Value> {
    fn default() -> Self {
        Self { inputs: None, task: None, finished: None }
    }
}

impl<Inputs, Value> KeyedTask<Inputs, Value>
where
    Inputs: Clone + PartialEq + Send + 'static,
    Value: Send + 'static,
{
    /// Returns whether these inputs are new and have no value yet. `None` means nothing to work on.
    pub fn follow(&mut self, inputs: Option<&Inputs>) -> bool {
        if self.inputs.as_ref() == inputs {
            return false;
        }
        self.inputs = inputs.cloned();
        self.task = None;
        inputs.is_some() && self.current().is_none()
    }

    pub fn start(
        &mut self,
        work: impl FnOnce(Inputs, &Progress) -> Result<Value> + Send + 'static,
    ) {
        if let Some(inputs) = self.inputs.clone() {
            self.task = Some(Task::start(|progress| work(inputs, progress)));
        }
    }

    /// Follows, starts and polls, for work that begins as soon as its inputs are new.
    pub fn keep_up(
        &mut self,
        ctx: &Context,
        inputs: Option<&Inputs>,
        work: impl FnOnce(Inputs, &Progress) -> Result<Value> + Send + 'static,
    ) -> Result<()> {
        if self.follow(inputs) {
            self.start(work);
        }
        self.poll(ctx)
    }

    /// Takes a value of the present inputs that was quick enough to work out on this thread.
    pub fn finish_with(&mut self, value: Value) {
        self.task = None;
        self.finished = self.inputs.clone().map(|inputs| (inputs, value));
    }

    /// Takes the value if the work has ended. Its failure is returned once.
    pub fn poll(&mut self, ctx: &Context) -> Result<()> {
        if let Some(result) = Task::take_finished(&mut self.task, ctx) {
            self.finish_with(result?);
        }
        Ok(())
    }

    /// Shows how far any work has come. Returns whether the user has cancelled it.
    pub fn show_progress(&mut self, ui: &mut Ui, title: &str) -> bool {
        self.task.take_if(|task| task.show_progress(ui, title)).is_some()
    }

    pub fn cancel(&mut self) {
        self.task = None;
    }

    pub fn inputs(&self) -> Option<&Inputs> {
        self.inputs.as_ref()
    }

    pub fn running(&self) -> Option<&Task<Value>> {
        self.task.as_ref()
    }

    /// The value of the present inputs.
    pub fn current(&self) -> Option<&Value> {
        let (inputs, value) = self.finished.as_ref()?;
        (Some(inputs) == self.inputs()).then_some(value)
    }

    /// The last value that was worked out, whatever its inputs were.
    pub fn latest(&self) -> Option<&Value> {
        self.finished.as_ref().map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::KeyedTask;

    #[test]
    fn a_value_is_current_only_for_its_own_inputs() {
        let mut doubled = KeyedTask::default();
        assert!(doubled.follow(Some(&1)));
        assert!(!doubled.follow(Some(&1)));
        doubled.finish_with(2);
        assert!(doubled.follow(Some(&5)));
        assert_eq!((doubled.current(), doubled.latest()), (None, Some(&2)));

        doubled.start(|input, _| Ok(input * 2));
        assert!(!doubled.follow(Some(&1)), "its value is still there");
        assert!(doubled.running().is_none());
        assert_eq!(doubled.current(), Some(&2));
    }
}
