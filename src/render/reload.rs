//! Trying edited shaders, without harm to the ones in use.

use std::collections::HashMap;
use std::sync::Arc;

use super::pipeline::Shader;
use super::{Gpu, Renderer, Target};
use crate::base::problem::{Problem, Result};
use crate::frame::Frame;

impl Renderer {
    /// Builds everything anew from the files that `read` gives, and tries it on `frames`. An error
    /// leaves this renderer and the device as they were.
    pub fn with_shaders(
        &self,
        read: impl Fn(&str) -> Result<String>,
        frames: &[Frame],
    ) -> Result<Self> {
        let names = Shader::ALL.iter().flat_map(|shader| shader.files);
        let files: HashMap<_, _> =
            names.map(|&name| Ok((name, read(name)?))).collect::<Result<_>>()?;
        let source = |shader: &Shader| shader.files.iter().map(|name| &*files[name]).collect();
        let mut gpu = self.gpu.clone();
        gpu.edited_shaders =
            Arc::new(Shader::ALL.iter().map(|shader| (shader.name, source(shader))).collect());

        let errors = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        Shader::ALL.iter().try_for_each(|shader| compile(&gpu, shader, &files))?;
        let mut renderer = Self::new(gpu);
        let drawn = frames
            .iter()
            .try_for_each(|frame| renderer.draw(frame, &mut Target::new(&self.gpu, frame.size)?));
        pollster::block_on(errors.pop())
            .map_or(drawn.map(|()| renderer), |error| Err(Problem::new(error.to_string())))
    }
}

/// The compiler sees a shader's files as one text, so its line is traced back to one of them.
fn compile(gpu: &Gpu, shader: &Shader, files: &HashMap<&str, String>) -> Result<()> {
    let report = pollster::block_on(shader.module(gpu).get_compilation_info());
    let mut messages = report.messages.into_iter();
    let Some(error) = messages.find(|it| it.message_type == wgpu::CompilationMessageType::Error)
    else {
        return Ok(());
    };
    let problem = Problem::new(error.message.trim());
    let mut line = error.location.map_or(u64::MAX, |at| at.line_number.into());
    for &name in shader.files {
        let length = files[name].lines().count() as u64;
        if line <= length {
            return Err(problem.in_field(format!("{name}:{line}")));
        }
        line -= length;
    }
    Err(problem.in_field(shader.name))
}
