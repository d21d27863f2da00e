//! The module `gcnc._native`, on which the Python package in `gcnc/` is built. `gcnc/_native.pyi` has its types.
//!
//! It deals in bytes and addresses, and leaves NumPy to the package. Whatever may take long runs without the GIL.

mod device;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

pyo3::create_exception!(gcnc, Error, PyException, "What gcnc refuses, with the message that the command would print.");
pyo3::create_exception!(gcnc, CompileError, Error, "Flags or a source were refused.");
pyo3::create_exception!(gcnc, RunError, Error, "A program could not be loaded or launched, or its kernel was stopped.");

impl From<crate::Error> for PyErr {
    fn from(error: crate::Error) -> PyErr {
        let message = error.to_string();
        CompileError::new_err(message.strip_prefix("error: ").unwrap_or(&message).trim_end().to_owned())
    }
}

impl From<crate::RunError> for PyErr {
    fn from(error: crate::RunError) -> PyErr {
        RunError::new_err(error.to_string())
    }
}

#[pyclass(frozen, module = "gcnc._native")]
struct Options(crate::Options);

#[pyclass(frozen, get_all, module = "gcnc._native")]
struct Output {
    data: Vec<u8>,
    report: Option<String>,
    warnings: Vec<String>,
}

#[pymethods]
impl Options {
    #[new]
    fn new(flags: Vec<String>) -> PyResult<Options> {
        Ok(Options(crate::Options::parse(flags)?))
    }

    fn for_running(&self) -> Options {
        Options(self.0.for_running())
    }

    fn compile(&self, py: Python, files: Vec<(String, PyBackedBytes)>) -> PyResult<Output> {
        let files: Vec<(&str, &[u8])> = files.iter().map(|(name, bytes)| (name.as_str(), &**bytes)).collect();
        let output = py.detach(|| crate::compile_files(&files, &self.0))?;
        let report = output.report().map(String::from);
        Ok(Output { data: output.bytes().into(), report, warnings: output.warnings().into() })
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::device::{Device, Outcome, Parameter, Profile, ProgramId, Signature};
    #[pymodule_export]
    use super::{CompileError, Error, Options, Output, RunError};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
