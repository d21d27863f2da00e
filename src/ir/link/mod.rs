//! Links files of IR, archives and the device libraries into one module, by LLVM's rules.
//!
//! | Step | File | What it does |
//! |---|---|---|
//! | Open | `inputs`, `shares` | Tells text, bitcode and archives apart. Reads a large text on several threads |
//! | Resolve | `resolve` | Picks the archive members that are needed, and one definition for each name |
//! | Reach | `reach` | Reads the exported definitions and all that they use. It looks for the rest in `libraries` |
//! | Merge | `merge`, `renumber` | Moves each file's part into one module |
//!
//! A `unit` hides from these steps whether a file is text, which is parsed whole, or bitcode, which is read as needed.
//! What is still `missing` is refused only after optimisation, since dead code may name anything.

mod dispatchers;
mod exports;
mod inputs;
mod libraries;
mod merge;
mod missing;
mod reach;
mod renumber;
mod resolve;
mod shares;
mod unit;

use std::num::NonZeroUsize;

use cranelift_entity::PrimaryMap;

use super::Module;
use crate::diag::{Error, Result, Sources};
pub use exports::{Exports, KernelFilter};
use inputs::{Contents, Role};
pub use inputs::{Inputs, Members};
pub use libraries::{DeviceLibraries, FloatValues, configure_libraries, is_control};
pub use missing::{MissingSymbols, MissingVariables};
use resolve::Resolution;
use unit::Unit;

#[derive(Clone, Copy)]
pub struct LinkOptions<'a> {
    pub exports: &'a Exports,
    /// If there is one, the module holds only these kernels and what they use.
    pub kernels: Option<&'a KernelFilter>,
    pub libraries: &'a DeviceLibraries,
    pub max_threads: Option<NonZeroUsize>,
}

impl Inputs<'_> {
    pub fn link<'src>(&'src self, options: LinkOptions<'src>) -> Result<Module<'src>> {
        let mut sources = Sources::default();
        let mut units = PrimaryMap::new();
        let mut unreadable = Vec::new();
        for (input, role) in self.with_roles() {
            let file = input.add_to(&mut sources);
            let unit = match &input.contents {
                Contents::Text(_) => {
                    shares::read_text(file, options.max_threads).map(|module| Unit::of_text(module, file))
                }
                Contents::Bitcode(bitcode) => Ok(Unit::of_bitcode(bitcode, file, role)),
            };
            match unit {
                Ok(unit) => drop(units.push(unit)),
                Err(error) => unreadable.push(error),
            }
        }
        Error::together(unreadable)?;

        // One text is its own program, unused definitions and all, unless something is to be added or left out.
        if self.files.len() == 1
            && options.kernels.is_none()
            && *options.exports == Exports::All
            && let Some(module) = units.values_mut().next().and_then(Unit::text_module)
            && !options.libraries.are_wanted_for(module.undefined_names())
        {
            return Ok(std::mem::take(module));
        }

        let resolution = Resolution::new(&mut units)?;
        let uses_libraries = options.libraries.are_wanted_for(resolution.undefined_names());
        reach::read_program(&mut units, &resolution, options, uses_libraries.then_some(&mut sources))?;

        let mut parts = Vec::new();
        for (id, unit) in units {
            if resolution.includes(id) || unit.role == Role::Library {
                parts.push(unit.finish()?);
            }
        }
        let mut module = merge::merge(parts, &resolution, options)?;
        module.sources = sources;
        module.uses_libraries = uses_libraries;
        Ok(module)
    }

    /// An error from linking these files, or from compiling the result, with the place that it is about.
    pub fn explain(&self, libraries: &DeviceLibraries, error: &Error) -> String {
        let mut sources = Sources::default();
        for input in &self.files {
            input.add_to(&mut sources);
        }
        for library in libraries.loaded() {
            library.add_to(&mut sources);
        }
        sources.render(error)
    }
}
