//! Reloads the shaders as they are edited, when the binary runs from inside a checkout.

use std::path::PathBuf;

use crate::base::files;
use crate::base::language::text;
use crate::base::problem::Result;
use crate::base::watch::FileWatch;
use crate::frame::Frame;
use crate::render::Renderer;

const MAX_SHADER_MB: u64 = 1;

pub struct ShaderWatch {
    pub folder: PathBuf,
    pub watch: FileWatch,
}

impl ShaderWatch {
    pub fn in_checkout(wake: impl Fn() + Send + 'static) -> Option<Self> {
        let binary = std::env::current_exe().ok()?;
        let is_ours = |folder: &PathBuf| {
            folder.join("popups.wgsl").is_file() && folder.with_file_name("Cargo.toml").is_file()
        };
        let folder = binary.ancestors().map(|folder| folder.join("shaders")).find(is_ours)?;
        let mut watch = FileWatch::new(wake);
        watch.follow(&[folder.clone(), folder.with_file_name("runtime").join("shaders")]);
        Some(Self { folder, watch })
    }

    pub fn reload(&self, renderer: &Renderer, frames: &[Frame]) -> Result<Renderer> {
        let read = |name: &str| {
            files::read_limited(&self.folder.join(name), MAX_SHADER_MB, text!("a shader"))
                .map(|bytes| files::decode(&bytes))
        };
        renderer.with_shaders(read, frames).map_err(|problem| problem.in_file(&self.folder))
    }
}
