//! The graphics device: finding one, and noticing when it fails.
//!
//! The submodules shorten wgpu's descriptors to the few cases that this renderer has.

pub mod pass;
pub mod pipeline;
pub mod resources;
pub mod shader;
pub mod uploads;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

const INSTALL_A_DRIVER: &str = if cfg!(target_os = "linux") {
    "install your graphics card's Vulkan driver, or a software one: on Debian or Ubuntu, \
     `sudo apt-get install mesa-vulkan-drivers`"
} else {
    "install or update your graphics card's driver"
};

/// A handle to the device. Clones share it.
#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    first_error: Arc<OnceLock<String>>,
    /// WGSL to compile in place of the built-in source, by the shader's name.
    pub(super) edited_shaders: Arc<HashMap<&'static str, String>>,
}

impl Gpu {
    /// A device for pictures that no window shows.
    pub fn headless() -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::new(&wgpu::Instance::new(descriptor), None)
    }

    /// Takes the best adapter that gives a device. A driver may list one that it then cannot start.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters
            .retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type));
        first_that_starts(adapters, Self::on_adapter)
    }

    fn on_adapter(adapter: wgpu::Adapter) -> Result<Self, String> {
        let descriptor =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .map_err(|error| format!("{}: {error}", describe(&adapter)))?;
        let first_error = catch_first_error(&device);
        Ok(Self { adapter, device, queue, first_error, edited_shaders: Arc::default() })
    }

    /// Fails if the device has reported an error, or has been lost.
    pub fn check(&self) -> Result<()> {
        match self.first_error.get() {
            None => Ok(()),
            Some(failure) => Err(Problem::new(text!(
                "the graphics device failed; try a smaller picture or a newer driver\n{failure}",
                failure
            ))),
        }
    }

    /// Loses the device, as a driver's reset would.
    pub fn destroy(&self) {
        self.device.destroy();
        // Polling runs the callback that reports the loss.
        _ = self.device.poll(wgpu::PollType::Poll);
    }

    /// The adapter's name, and the graphics API that drives it.
    pub fn description(&self) -> String {
        describe(&self.adapter)
    }

    /// Blocks until the device has finished all that was submitted.
    pub fn wait(&self) -> Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| {
            Problem::new(text!(
                "the graphics device stopped: {error}",
                error = Text::foreign(error)
            ))
        })?;
        self.check()
    }
}

fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} ({})", info.name, info.backend)
}

/// The lowest is tried first. OpenGL calls a graphics card "other".
fn rank(kind: wgpu::DeviceType) -> u8 {
    match kind {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::Other => 2,
        wgpu::DeviceType::VirtualGpu => 3,
        wgpu::DeviceType::Cpu => 4,
    }
}

fn first_that_starts<A, D>(adapters: Vec<A>, start: impl Fn(A) -> Result<D, String>) -> Result<D> {
    let mut failures = Vec::new();
    for adapter in adapters {
        match start(adapter) {
            Ok(device) => return Ok(device),
            Err(failure) => {
                log::warn!("passing over {failure}");
                failures.push(failure);
            }
        }
    }
    let advice = Text::declared(INSTALL_A_DRIVER);
    Err(Problem::new(if failures.is_empty() {
        text!("found no graphics adapter; {advice}", advice)
    } else {
        text!(
            "cannot use the graphics adapter ({error}); {advice}",
            error = failures.join("; "),
            advice
        )
    }))
}

/// Returns the place where the device's first error will be kept. By default wgpu panics on it.
fn catch_first_error(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let first_error = Arc::new(OnceLock::new());
    device.on_uncaptured_error(Arc::new({
        let first_error = first_error.clone();
        move |error| _ = first_error.set(error.to_string())
    }));
    device.set_device_lost_callback({
        let first_error = first_error.clone();
        move |_, message| _ = first_error.set(message)
    });
    first_error
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_adapter_that_gives_no_device_is_passed_over_and_named_if_all_fail() {
        let start = |name: &'static str| {
            if name.starts_with("good") { Ok(name) } else { Err(format!("{name}: lost")) }
        };
        assert_eq!(
            first_that_starts(vec!["dx12", "good vulkan", "good gl"], start),
            Ok("good vulkan")
        );
        let failure = first_that_starts(vec!["dx12", "gl"], start).unwrap_err().to_string();
        assert!(failure.contains("dx12: lost; gl: lost"), "{failure}");
    }
}
