//! What a job does with an input that is already machine code: assembly, a code object, or a wrapper of code objects.

#[cfg(feature = "emulator")]
mod binary;

use super::{Compiled, Refusal};
use crate::assembler::{self, Assembly, OwnLines};
use crate::diag::{Error, Result, Sources};
use crate::ir;
use crate::options::{FileType, Flags};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Assembly,
    /// A code object, an offload bundle, or a host's file that may hold one.
    Binary,
}

pub struct MachineCode<'a> {
    pub name: String,
    pub bytes: &'a [u8],
    pub kind: Kind,
}

impl<'a> MachineCode<'a> {
    /// `None` for anything else, which should be IR.
    pub fn recognise(name: &str, bytes: &'a [u8]) -> Option<MachineCode<'a>> {
        let kind = if binary::is_binary(bytes) {
            Kind::Binary
        } else if assembler::is_assembly(name, bytes) {
            Kind::Assembly
        } else {
            return None;
        };
        Some(MachineCode { name: name.into(), bytes, kind })
    }

    /// The refusal of this input where only IR will do.
    pub fn refuse(&self, reason: &str) -> Refusal {
        let kind = if self.kind == Kind::Assembly { "assembly" } else { "machine code" };
        self.explain(Error::plain(format!("this is {kind}, and {reason}")))
    }

    fn explain(&self, error: Error) -> Refusal {
        Refusal(Sources::default().render(&error.about_file(&self.name)))
    }

    pub fn compile(&self, flags: &Flags) -> Result<Compiled, Refusal> {
        if self.kind == Kind::Binary {
            return binary::compile(self, flags);
        }
        let mut sources = Sources::default();
        let file = sources.add(&self.name, ir::decode(self.bytes).map_err(|error| self.explain(error))?);
        let explain = |error| Refusal(sources.render(&error));

        let own_lines = if flags.own_lines { OwnLines::Wanted } else { OwnLines::Unwanted };
        let Assembly { assembled, target } =
            assembler::assemble(file, &flags.target_options(), own_lines).map_err(explain)?;
        let filetype = flags.filetype.unwrap_or(FileType::Obj);
        let object = match filetype {
            FileType::Hsaco => assembled.code_object(&target).map_err(explain)?,
            _ => assembled.relocatable_object(&target),
        };

        let mut compiled = Compiled { bytes: object, filetype, report: None, warnings: target.warnings };
        if flags.report.is_some() || filetype == FileType::Asm {
            let object = MachineCode { name: self.name.clone(), bytes: &compiled.bytes, kind: Kind::Binary };
            compiled = Compiled {
                warnings: compiled.warnings.clone(),
                ..binary::compile(&object, &flags.with_filetype(filetype))?
            };
        }
        if filetype == FileType::Null {
            compiled.bytes.clear();
        }
        Ok(compiled)
    }
}

/// Reading code objects comes with the emulator.
#[cfg(not(feature = "emulator"))]
mod binary {
    use super::*;

    pub fn is_binary(_: &[u8]) -> bool {
        false
    }

    pub fn compile(input: &MachineCode, _: &Flags) -> Result<Compiled, Refusal> {
        Err(input.refuse("a report or a listing of it needs the feature `emulator`"))
    }
}
