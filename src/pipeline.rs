//! The order of the passes.

use crate::diag::{Error, Result};
use crate::ir::Module;
use crate::options::Flags;
use crate::prepare;
use crate::target::Target;

pub struct Compiled {
    /// The kind of file that `-filetype` names.
    pub bytes: Vec<u8>,
    pub report: Option<String>,
}

pub fn compile(mut module: Module, target: &Target, flags: &Flags) -> Result<Compiled> {
    prepare::module(&mut module, target, flags.prepare_options())?;
    Err(Error::plain("instruction selection is not written yet"))
}
