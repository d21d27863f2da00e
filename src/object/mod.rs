//! The object layer: compiled code as assembly text and as ELF files, and ELF files read back. It knows nothing of the IR.
//!
//! ```text
//!                ┌─ assembly ───────────────────────────────▶ .s
//! MachineModule ─┤                         ┌─ relocatable ──▶ .o ─────┐
//!                └─ assemble ─▶ Assembled ─┤                          ├─ read ─▶ CodeObject
//!                                          └─ link ─────────▶ .hsaco ─┘
//! ```
//!
//! Text and bytes take a kernel's description from the same places, `descriptor` and `metadata`, and the debug information
//! from `lines` and `dwarf`, so they cannot differ.
//! The crate `object`, which encodes and parses ELF's structures, is `::object` here.

mod assemble;
mod assembled;
mod assembly;
mod debug_directives;
mod debug_section;
mod descriptor;
mod directives;
mod document;
mod dwarf;
mod elf;
mod encoded_code;
mod kernel_code;
mod lines;
mod link;
mod merge;
mod metadata;
mod module;
mod notes;
#[cfg(feature = "emulator")]
pub mod read;
mod relocatable;
mod relocation;

pub use assembled::*;
pub use assembly::{is_plain_name, string_literal};
pub use descriptor::{ENTRY_OFFSET, HSA_DESCRIPTOR_BYTES, KERNEL_CODE_BYTES};
pub use directives::{Directive, KernelBlock};
pub use document::Document;
pub use dwarf::DwarfVersion;
pub use kernel_code::{KERNEL_CODE_FIELDS, usual_kernel_code};
pub use lines::{Extent, LineTable, Row};
pub use metadata::{ActualAccess, AddressSpace, Argument, KernelMetadata, Qualifiers, ValueKind};
pub use module::{
    Alias, Binding, Function, Kernel, MachineModule, Pointer, Section, Symbol, SymbolVisibility, Variable,
};
pub use relocation::RelocationType;

/// How every amdhsa output names its producer: in `.ident` in assembly, and in the section `.comment` in ELF.
const PRODUCER: &str = concat!("gcnc ", env!("CARGO_PKG_VERSION"));
