//! The emulator, as the Python package drives it.

use std::io::{self, Write};
use std::ops::ControlFlow;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::diag::demangle;
use crate::object::read::Parameter as LoadedParameter;
use crate::run::{self, Argument, Launch, Watch};

/// The package's lock lets one thread at a time use a device.
#[pyclass(module = "gcnc._native")]
pub struct Device(run::Device);

#[pyclass(frozen, module = "gcnc._native")]
pub struct ProgramId(run::ProgramId);

#[pyclass(frozen, get_all, module = "gcnc._native")]
pub struct Signature {
    symbol: String,
    demangled: String,
    parameters: Vec<Parameter>,
}

#[pyclass(frozen, get_all, module = "gcnc._native")]
#[derive(Clone)]
pub struct Parameter {
    kind: String,
    declaration: String,
    size: u32,
}

#[pyclass(frozen, get_all, module = "gcnc._native")]
pub struct Outcome {
    buffers: Vec<Option<Vec<u8>>>,
    instructions: u64,
    cycles: u64,
    printed: String,
    profile: Option<Py<Profile>>,
}

/// An argument that is not a null pointer: a dictionary with one of these keys.
#[derive(FromPyObject)]
enum Passed {
    #[pyo3(from_item_all)]
    Value { value: PyBackedBytes },
    #[pyo3(from_item_all)]
    Buffer { buffer: PyBackedBytes },
    #[pyo3(from_item_all)]
    Address { address: u64 },
    #[pyo3(from_item_all)]
    Local { local: u32 },
}

impl From<Passed> for Argument {
    fn from(passed: Passed) -> Argument {
        match passed {
            Passed::Value { value } => Argument::Value(value.to_vec()),
            Passed::Buffer { buffer } => Argument::Buffer(buffer.to_vec()),
            Passed::Address { address } => Argument::Address(address),
            Passed::Local { local } => Argument::Local(local),
        }
    }
}

#[pymethods]
impl Device {
    #[new]
    fn new() -> Device {
        Device(run::Device::new())
    }

    fn load(&mut self, code: &[u8]) -> PyResult<ProgramId> {
        Ok(ProgramId(self.0.load(code)?))
    }

    fn unload(&mut self, program: &ProgramId) -> PyResult<()> {
        Ok(self.0.unload(program.0)?)
    }

    fn kernel_names(&self, program: &ProgramId) -> PyResult<Vec<String>> {
        Ok(self.0.kernel_names(program.0)?.into_iter().map(|name| demangle(name).into()).collect())
    }

    fn signature(&self, program: &ProgramId, name: Option<&str>) -> PyResult<Signature> {
        let kernel = self.0.kernel(program.0, name)?;
        let explicit = kernel.parameters.iter().filter(|parameter| parameter.hidden().is_none()).cloned();
        let parameters =
            explicit.map(|LoadedParameter { kind, declaration, size, .. }| Parameter { kind, declaration, size });
        let demangled = demangle(&kernel.name).into();
        Ok(Signature { symbol: kernel.name.clone(), demangled, parameters: parameters.collect() })
    }

    fn variable(&self, program: &ProgramId, name: &str) -> PyResult<(u64, usize)> {
        Ok(self.0.global(program.0, name)?)
    }

    fn allocate(&mut self, bytes: usize) -> PyResult<u64> {
        Ok(self.0.allocate(bytes)?)
    }

    fn free(&mut self, address: u64) -> PyResult<()> {
        Ok(self.0.free(address)?)
    }

    fn read(&self, address: u64, length: usize) -> PyResult<&[u8]> {
        Ok(self.0.read(address, length)?)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> PyResult<()> {
        Ok(self.0.write(address, bytes)?)
    }

    /// `settings` is a launch file that has no arguments.
    #[pyo3(signature = (program, settings, arguments, *, profile))]
    fn launch(
        &mut self,
        py: Python,
        program: &ProgramId,
        settings: &str,
        arguments: Vec<Option<Passed>>,
        profile: bool,
    ) -> PyResult<Outcome> {
        let mut launch = Launch::from_json(settings)?;
        launch.args = arguments.into_iter().map(|passed| passed.map_or(Argument::Null, Argument::from)).collect();

        // Python runs a signal's handler only when it is asked to. That of Ctrl-C raises KeyboardInterrupt.
        let mut interruption = Ok(());
        let outcome = py.detach(|| {
            let mut check_signals = |_| {
                interruption = Python::attach(|py| py.check_signals());
                if interruption.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let mut output = StandardOutput;
            let watch = Watch::default().progress(&mut check_signals).output(&mut output);
            self.0.launch_watched(program.0, &launch, if profile { watch.profile() } else { watch })
        });
        interruption?;

        let run::Outcome { buffers, instructions, cycles, printed, profile, .. } = outcome?;
        let profile = profile.map(|profile| Py::new(py, Profile(profile))).transpose()?;
        Ok(Outcome { buffers, instructions, cycles, printed, profile })
    }
}

/// Python's `sys.stdout`, which a notebook or a test may have replaced.
struct StandardOutput;

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        Python::attach(|py| py.import("sys")?.getattr("stdout")?.call_method1("write", (text,)).map(drop))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Where the cycles of a launch went. `str` gives the costliest source lines and instructions.
#[pyclass(frozen, module = "gcnc")]
pub struct Profile(run::Profile);

#[pymethods]
impl Profile {
    fn __str__(&self) -> String {
        self.0.to_string()
    }

    /// Every source line and every instruction, as text.
    fn text(&self) -> String {
        format!("{:#}", self.0)
    }

    /// A web page with the source beside the assembly, which needs no other file.
    fn html(&self) -> String {
        self.0.to_html()
    }

    /// The cycles of each cause.
    #[getter]
    fn causes(&self) -> std::collections::BTreeMap<&'static str, u64> {
        self.0.causes().collect()
    }
}
