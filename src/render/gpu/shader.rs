//! The list of shaders, with their WGSL built into the program.

use super::Gpu;

#[derive(Clone, Copy, Debug)]
pub struct Shader {
    pub name: &'static str,
    /// The files that make it up, in order, by their paths from `shaders/`.
    pub files: &'static [&'static str],
    /// The text of those files, joined.
    pub source: &'static str,
}

/// WGSL has no includes, so a shader is the files that it uses followed by its own.
macro_rules! shader {
    ($name:literal $(, uses $($shared:literal),+)?) => {
        Shader {
            name: $name,
            files: &[$($(concat!($shared, ".wgsl"),)+)? concat!($name, ".wgsl")],
            source: concat!(
                $($(include_str!(concat!("../../../shaders/", $shared, ".wgsl")),)+)?
                include_str!(concat!("../../../shaders/", $name, ".wgsl")),
            ),
        }
    };
}

impl Shader {
    pub const GROUND: Self = shader!("ground", uses "globals", "surroundings", "lighting");
    pub const CHARACTERS: Self =
        shader!("characters", uses "globals", "surroundings", "lighting", "bodies");
    pub const MODELS: Self =
        shader!("models", uses "globals", "surroundings", "lighting", "bodies", "materials");
    pub const SKY: Self = shader!("sky", uses "globals", "surroundings");
    pub const CONTACT: Self = shader!("contact", uses "whole_picture");
    pub const LENS: Self = shader!("lens", uses "whole_picture");
    pub const LINES: Self = shader!("lines", uses "globals");
    pub const MARKS: Self = shader!("marks");
    pub const POPUPS: Self = shader!("popups",
        uses "../runtime/shaders/tables", "../runtime/shaders/letters", "../runtime/shaders/shading",
            "../runtime/shaders/popups", "popup_cover"
    );
    pub const FILTERS: Self = shader!("filters", uses "whole_picture");
    pub const ALL: &[Self] = &[
        Self::GROUND,
        Self::CHARACTERS,
        Self::MODELS,
        Self::SKY,
        Self::CONTACT,
        Self::LENS,
        Self::LINES,
        Self::MARKS,
        Self::POPUPS,
        Self::FILTERS,
    ];

    /// Compiles the edited source if `gpu` has one, and otherwise the built-in one.
    pub fn compile(&self, gpu: &Gpu) -> wgpu::ShaderModule {
        let source = gpu.edited_shaders.get(self.name).map_or(self.source, String::as_str);
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(self.name),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        })
    }
}
