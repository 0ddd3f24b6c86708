//! Trying edited shaders, without harm to the ones in use.

use std::collections::HashMap;
use std::sync::Arc;

use super::gpu::shader::Shader;
use super::{Gpu, Renderer, Target};
use crate::base::problem::{Problem, Result};
use crate::frame::Frame;

/// The text of each file in `shaders/`, by its name.
type ShaderFiles = HashMap<&'static str, String>;

impl Renderer {
    /// Builds a new renderer from the files that `read_file` gives, and tries it on `frames`. An
    /// error leaves this renderer and the device as they were.
    pub fn with_shaders(
        &self,
        read_file: impl Fn(&str) -> Result<String>,
        frames: &[Frame],
    ) -> Result<Self> {
        let mut files = ShaderFiles::new();
        let mut sources = HashMap::new();
        for shader in Shader::ALL {
            for &name in shader.files {
                files.insert(name, read_file(name)?);
            }
        }
        for shader in Shader::ALL {
            let source = shader.files.iter().map(|name| files[name].as_str()).collect();
            sources.insert(shader.name, source);
        }
        let mut gpu = self.gpu.clone();
        gpu.edited_shaders = Arc::new(sources);

        // Errors within this scope are not counted as a failure of the device.
        let error_scope = self.gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        for shader in Shader::ALL {
            check_compiles(&gpu, shader, &files)?;
        }
        let mut renderer = Self::new(gpu);
        let drawn = frames
            .iter()
            .try_for_each(|frame| renderer.draw(frame, &mut Target::new(&self.gpu, frame.size)?));
        if let Some(error) = pollster::block_on(error_scope.pop()) {
            return Err(Problem::new(error.to_string()));
        }
        drawn?;
        Ok(renderer)
    }
}

fn check_compiles(gpu: &Gpu, shader: &Shader, files: &ShaderFiles) -> Result<()> {
    let messages = pollster::block_on(shader.compile(gpu).get_compilation_info()).messages;
    let first_error =
        messages.iter().find(|message| message.message_type == wgpu::CompilationMessageType::Error);
    let Some(error) = first_error else { return Ok(()) };
    let place = error
        .location
        .and_then(|location| file_and_line(shader, files, location.line_number as usize))
        .unwrap_or_else(|| shader.name.into());
    Err(Problem::new(error.message.trim()).in_field(place))
}

/// The compiler sees a shader's files as one text, so its line is traced back to one of them.
fn file_and_line(shader: &Shader, files: &ShaderFiles, joined_line: usize) -> Option<String> {
    let mut line = joined_line;
    for name in shader.files {
        let line_count = files[name].lines().count();
        if line <= line_count {
            return Some(format!("{name}:{line}"));
        }
        line -= line_count;
    }
    None
}
