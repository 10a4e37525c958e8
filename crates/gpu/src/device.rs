//! An open GPU, whose failures come back as errors.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use pollster::block_on;
use wgpu::{BindGroup, Buffer, BufferUsages, ComputePipeline, DeviceType, SubmissionIndex};

use crate::error::{GpuError, Result};

/// One dispatch: its buffers, and how many workgroups it has.
pub(crate) type Job = (BindGroup, u32);

#[derive(Debug)]
pub(crate) struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub name: String,
    /// `wgpu` reports failures to callbacks. The first is the cause, and any others follow from it.
    failure: Arc<OnceLock<GpuError>>,
    /// The workgroups that were started, and that have counted themselves finished, modulo 2^32.
    pub started: AtomicU32,
    finished: Buffer,
}

impl Gpu {
    pub(crate) fn open(wanted: Option<&str>) -> Result<Self> {
        let adapter = choose_adapter(wanted)?;
        let request =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = block_on(adapter.request_device(&request)).map_err(driver)?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                other => driver(other),
            });
        }));
        device.set_device_lost_callback(move |_, cause| {
            on_loss.get_or_init(|| match cause.as_str() {
                "" => GpuError::Lost("it was closed".to_owned()),
                _ => GpuError::Lost(cause),
            });
        });
        let finished = zeros(&device, 4, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        Ok(Self { device, queue, name: name_of(&adapter), failure, started: 0.into(), finished })
    }

    /// The size of the largest buffer that a shader can use.
    pub(crate) fn max_buffer_bytes(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }

    /// Returns the first failure, if there has been one.
    pub(crate) fn check(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Whether all that was started has run. On Metal, `wgpu` reports a submission that the
    /// watchdog killed as complete.
    pub(crate) fn check_finished(&self) -> Result<()> {
        let mut finished = [0; 4];
        self.read(&self.finished, 0, &mut finished)?;
        if u32::from_le_bytes(finished) != self.started.load(Relaxed) {
            self.failure.get_or_init(|| GpuError::Lost("it dropped some of its work".to_owned()));
        }
        self.check()
    }

    /// A buffer of zeros.
    pub(crate) fn buffer(&self, size: u64, usage: BufferUsages) -> Result<Buffer> {
        let buffer = zeros(&self.device, size, usage);
        self.check().map(|()| buffer)
    }

    pub(crate) fn compile(&self, wgsl: &str) -> Result<ComputePipeline> {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let module =
            self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        // On a lost device the pipeline is invalid, and only a wait reports the loss as the cause.
        self.wait_for_all().map(|()| pipeline)
    }

    /// Gives `buffers` to a shader, as its bindings from 1 on.
    pub(crate) fn bind(&self, pipeline: &ComputePipeline, buffers: &[&Buffer]) -> BindGroup {
        let buffers = [&self.finished].into_iter().chain(buffers.iter().copied());
        let entries = (0..).zip(buffers).map(|(binding, buffer)| wgpu::BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        });
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        })
    }

    /// Starts a shader once for each set of bindings, in so many workgroups.
    pub(crate) fn dispatch(&self, pipeline: &ComputePipeline, jobs: &[Job]) -> SubmissionIndex {
        let line = self.device.limits().max_compute_workgroups_per_dimension;
        self.submit(|encoder| {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(pipeline);
            for &(ref bindings, workgroups) in jobs {
                pass.set_bind_group(0, bindings, &[]);
                let (across, down) = (workgroups.min(line), workgroups.div_ceil(line));
                pass.dispatch_workgroups(across, down, 1);
                self.started.fetch_add(across * down, Relaxed);
            }
        })
    }

    /// Waits, so that the copies of a large upload do not pile up in memory.
    pub(crate) fn write(&self, buffer: &Buffer, at: u64, bytes: &[u8]) -> Result<()> {
        self.queue.write_buffer(buffer, at, bytes);
        self.wait_for_all()
    }

    /// Fills `bytes` from a buffer, once all that was submitted has run.
    pub(crate) fn read(&self, buffer: &Buffer, at: u64, bytes: &mut [u8]) -> Result<()> {
        let length = bytes.len() as u64;
        let copy = self.buffer(length, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
        let copied =
            self.submit(|encoder| encoder.copy_buffer_to_buffer(buffer, at, &copy, 0, length));
        // If this fails, so does asking for the range.
        copy.map_async(wgpu::MapMode::Read, .., drop);
        self.wait(copied)?;
        bytes.copy_from_slice(&copy.get_mapped_range(..).map_err(driver)?);
        Ok(())
    }

    pub(crate) fn wait(&self, submission: SubmissionIndex) -> Result<()> {
        let until = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        // Waiting for a rejected submission fails with no cause. A wait for all work reports it.
        let explain = |error| self.device.poll(wgpu::PollType::wait_indefinitely()).and(Err(error));
        // `wgpu` panics if the device is lost during a wait.
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(until).or_else(explain))) {
            Ok(waited) => self.check().and(waited.map(drop).map_err(driver)),
            Err(_) => {
                let lost = || GpuError::Lost("it stopped answering".to_owned());
                Err(self.failure.get_or_init(lost).clone())
            }
        }
    }

    fn wait_for_all(&self) -> Result<()> {
        self.wait(self.queue.submit([]))
    }

    fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) -> SubmissionIndex {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()])
    }
}

fn zeros(device: &wgpu::Device, size: u64, usage: BufferUsages) -> Buffer {
    let wanted = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    device.create_buffer(&wanted)
}

fn choose_adapter(wanted: Option<&str>) -> Result<wgpu::Adapter> {
    let mut setup = wgpu::InstanceDescriptor::new_without_display_handle();
    // Otherwise a debug build turns on the driver's slow checks.
    setup.flags = wgpu::InstanceFlags::empty();
    let instance = wgpu::Instance::new(setup.with_env());
    let mut adapters = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    });
    let found: Vec<_> = adapters.iter().map(name_of).collect();
    let wanted = wanted.unwrap_or_default();
    match found.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(index) => Ok(adapters.swap_remove(index)),
        None if found.is_empty() => Err(GpuError::NoAdapter),
        None => Err(GpuError::NoSuchAdapter { wanted: wanted.to_owned(), found }),
    }
}

fn name_of(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{} ({})", info.name, info.backend)
}

fn driver(error: impl ToString) -> GpuError {
    GpuError::Driver(error.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
}
