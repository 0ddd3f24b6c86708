//! Finding a graphics device.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::UVec2;

use crate::base::language::{Text, text};
use crate::base::problem::{Problem, Result};

const INSTALL_A_DRIVER: &str = if cfg!(target_os = "linux") {
    "install your graphics card's Vulkan driver, or a software one: on Debian or Ubuntu, \
     `sudo apt-get install mesa-vulkan-drivers`"
} else {
    "install or update your graphics card's driver"
};

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// The first error that the device reported. Left alone, wgpu would panic on it.
    failure: Arc<OnceLock<String>>,
    /// Sources to use in place of the built-in ones, by shader.
    pub(super) edited_shaders: Arc<HashMap<&'static str, String>>,
}

impl Gpu {
    /// A device for pictures that no window shows.
    pub fn headless() -> Result<Self> {
        let settings = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Self::new(&wgpu::Instance::new(settings), None)
    }

    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Self> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
            Problem::new(text!(
                "found no graphics adapter; {advice}",
                advice = Text::declared(INSTALL_A_DRIVER)
            ))
        })?;
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).map_err(|error| {
                Problem::new(text!(
                    "cannot use the graphics adapter ({error}); {advice}",
                    error = error.to_string(),
                    advice = Text::declared(INSTALL_A_DRIVER)
                ))
            })?;
        let failure = Arc::new(OnceLock::new());
        let first = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error| _ = first.set(error.to_string())));
        let lost = failure.clone();
        device.set_device_lost_callback(move |_, why| _ = lost.set(why));
        Ok(Self { adapter, device, queue, failure, edited_shaders: Arc::default() })
    }

    /// Fails if anything sent to the device so far has.
    pub fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |failure| {
            Err(Problem::new(text!(
                "the graphics device failed; try a smaller picture or a newer driver\n{failure}",
                failure
            )))
        })
    }

    /// Loses the device, as a driver's reset would.
    pub fn destroy(&self) {
        self.device.destroy();
        _ = self.device.poll(wgpu::PollType::Poll);
    }

    pub fn check_picture_size(&self, size: UVec2) -> Result<()> {
        let limits = self.device.limits();
        let (side, bytes) = (limits.max_texture_dimension_2d, limits.max_buffer_size);
        // A pixel's four samples of four bytes must also fit one allocation.
        if size.max_element() <= side && u64::from(size.x) * u64::from(size.y) * 16 <= bytes {
            return Ok(());
        }
        Err(Problem::new(text!(
            "{width}x{height} is past this device's limit of {side} pixels a side and {millions} million in all; \
             ask for a smaller picture",
            width = size.x,
            height = size.y,
            side,
            millions = bytes / 16 / 1_000_000
        )))
    }

    pub fn description(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    pub fn wait(&self) -> Result<()> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        waited.map_err(|error| {
            Problem::new(text!("the graphics device stopped: {error}", error = error.to_string()))
        })?;
        self.check()
    }
}
