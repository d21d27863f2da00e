//! The assembler: turns a file in the syntax of LLVM's assembler into an [`Assembled`].
//!
//! It makes one pass. No instruction's size depends on a label, so each label has its offset as soon as it is read.
//! A value that needs a symbol becomes a fixup, which at the end is either filled in or left to the linker.
//!
//! | File | Job |
//! |---|---|
//! | `source.rs`, `target.rs` | Split the text into lines without comments, and find the processor that they are for |
//! | `expansion.rs` | Conditions, repetitions and macros |
//! | `sections.rs`, `data.rs` | The directives that choose a section, and those that fill it |
//! | `symbols.rs`, `values.rs`, `fixups.rs` | Symbols, the values of expressions over them, and the bytes that wait for those |
//! | `kernels.rs`, `metadata.rs`, `lines.rs` | Descriptors, metadata and source lines |

mod data;
mod expansion;
mod fixups;
mod kernels;
mod lines;
mod metadata;
mod sections;
mod source;
mod symbols;
mod target;
mod values;

use cranelift_entity::PrimaryMap;

use crate::diag::{Error, Result, SourceFile, Span};
use crate::isa::{Column, Constants, Parsed, RegisterUse, Scanner, Slot, Statement, Unknown};
use crate::object::{Assembled, Contents, Place};
use crate::target::{Target, TargetOptions};
use fixups::{Fixup, FixupKind};
pub use lines::OwnLines;
pub use source::is_assembly;
use source::{Line, Origin};

/// The symbols that follow the highest VGPR and SGPR that instructions have named.
const NEXT_FREE_VGPR: &str = ".amdgcn.next_free_vgpr";
const NEXT_FREE_SGPR: &str = ".amdgcn.next_free_sgpr";

pub struct Assembly {
    pub assembled: Assembled<'static>,
    pub target: Target,
}

/// Reports every wrong line, not only the first.
pub fn assemble(file: SourceFile, options: &TargetOptions, own_lines: OwnLines) -> Result<Assembly> {
    let text = source::without_comments(file)?;
    let lines = source::lines(&text);
    let target = target::find(&lines, file, options)?;

    let constants = Constants::default();
    let mut assembler = Assembler::new(file, &target, &constants, own_lines);
    assembler.run(&lines);
    let assembled = assembler.finish()?;
    Ok(Assembly { assembled, target })
}

struct Assembler<'a> {
    file: SourceFile<'a>,
    target: &'a Target,
    constants: &'a Constants,
    /// Of the line that is being read.
    origin: Origin,
    errors: Vec<Error>,

    object: Assembled<'static>,
    sections: sections::Sections,
    symbols: symbols::Symbols,
    fixups: Vec<Fixup>,
    expansion: expansion::Expansion,
    kernels: kernels::Kernels,
    lines: lines::Lines,
}

impl<'a> Assembler<'a> {
    fn new(file: SourceFile<'a>, target: &'a Target, constants: &'a Constants, own_lines: OwnLines) -> Assembler<'a> {
        let parts = ["number", "minor", "stepping"].into_iter().zip(target.processor.version());
        for (part, value) in parts {
            constants.set(&format!(".amdgcn.gfx_generation_{part}"), value.into());
        }
        constants.set(NEXT_FREE_VGPR, 0);
        constants.set(NEXT_FREE_SGPR, 0);
        Assembler {
            file,
            target,
            constants,
            origin: Origin::default(),
            errors: Vec::new(),
            object: Assembled::with_symbols(PrimaryMap::new()),
            sections: sections::Sections::new(),
            symbols: symbols::Symbols::default(),
            fixups: Vec::new(),
            expansion: expansion::Expansion::default(),
            kernels: kernels::Kernels::default(),
            lines: lines::Lines::new(own_lines),
        }
    }

    /// The span of a place in the line that is being read.
    fn span(&self, column: Column) -> Span {
        self.origin.span(column, self.file)
    }

    fn here(&self) -> Place {
        let section = self.sections.current;
        Place { section, offset: self.object.sections[section].size }
    }

    fn contents(&mut self) -> &mut Contents<'static> {
        &mut self.object.sections[self.sections.current]
    }

    /// Reads what follows a line's labels, unless it is for `expansion.rs`.
    fn statement(&mut self, mut scanner: Scanner) -> Parsed<()> {
        if self.kernels.is_in_block() {
            return self.kernel_field(scanner);
        }
        let start = scanner;
        let name = scanner.symbol_name().map_err(|_| start.expected("a label, a directive or an instruction"))?;
        if scanner.eat("=") {
            self.assign(&name, start.column(), &mut scanner)?;
        } else if name.starts_with('.') {
            let name = name.to_ascii_lowercase();
            let is_known = self.data_directive(&name, &mut scanner)?
                || self.symbol_directive(&name, &mut scanner)?
                || self.section_directive(&name, &mut scanner)?
                || self.line_directive(&name, &mut scanner)?
                || self.kernel_directive(&name, start.column(), &mut scanner)?
                || self.other_directive(&name, &mut scanner)?;
            if !is_known {
                return Err(start.error(format!("the directive {name} is unknown, or not supported")));
            }
        } else {
            return self.instruction(start);
        }
        scanner.expect_end()
    }

    /// Like the others of its kind, this reads the rest of a directive of its own, and returns whether `name` is one.
    fn other_directive(&mut self, name: &str, scanner: &mut Scanner) -> Parsed<bool> {
        /// The note that names the target outside amdhsa.
        const NT_AMD_HSA_ISA_NAME: u32 = 11;
        match name {
            ".ident" => self.object.add_producer(&scanner.string()?),
            ".amd_amdgpu_isa" => {
                // This makes the section one that is not loaded.
                self.usual_section(".note");
                self.object.add_note(b"AMD", NT_AMD_HSA_ISA_NAME, &scanner.string()?);
            }
            ".error" => {
                let start = *scanner;
                return Err(start.error(String::from_utf8_lossy(&scanner.string()?)));
            }
            // The first two have chosen the target. The others only let a linker fold or drop things, or a debugger unwind.
            ".amdgcn_target"
            | ".amdhsa_code_object_version"
            | ".addrsig"
            | ".addrsig_sym"
            | ".no_dead_strip"
            | ".cg_profile" => {
                scanner.take(scanner.rest().len());
            }
            _ if name.starts_with(".cfi_") => _ = scanner.take(scanner.rest().len()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn instruction(&mut self, scanner: Scanner) -> Parsed<()> {
        let processor = self.target.processor;
        let statement = Statement::parse(scanner, processor)?;
        let start = self.here();
        if !start.offset.is_multiple_of(4) {
            return Err(
                scanner.error("this instruction does not start on a multiple of 4 bytes; put `.p2align 2` before it")
            );
        }

        let mut bytes = Vec::with_capacity(16);
        statement.encode(processor, &mut bytes);
        self.append(&bytes, scanner.column())?;
        self.add_row(start);
        self.count_registers(&statement);
        match statement.unknown {
            Some(Unknown { value, slot: Slot::Target, column }) => {
                self.add_fixup(start, FixupKind::Branch, value, column)
            }
            Some(Unknown { value, slot: Slot::Literal, column }) => {
                let literal = Place { offset: self.here().offset - 4, ..start };
                self.add_fixup(literal, FixupKind::Literal, value, column)
            }
            None => Ok(()),
        }
    }

    fn count_registers(&mut self, statement: &Statement) {
        let mut used = RegisterUse::default();
        let operands = statement.insts.iter().flat_map(|inst| inst.operands());
        operands.filter_map(|operand| operand.reg()).for_each(|reg| used.add(reg));
        for (name, count) in [(NEXT_FREE_VGPR, used.vgprs), (NEXT_FREE_SGPR, used.sgprs)] {
            if self.constants.get(name).is_some_and(|known| known < count.into()) {
                self.constants.set(name, count.into());
            }
        }
    }

    fn finish(mut self) -> Result<Assembled<'static>> {
        // A wrong line may have left a symbol undefined, which is then not worth an error of its own.
        Error::together(std::mem::take(&mut self.errors))?;
        self.define_symbols();
        self.fill_kernel_blocks();
        self.apply_fixups();
        Error::together(std::mem::take(&mut self.errors))?;
        self.add_line_table();
        Ok(self.object)
    }

    /// Keeps the error of a line, so that the next lines can still be read.
    fn attempt(&mut self, line: &Line, read: impl FnOnce(&mut Self) -> Parsed<()>) {
        self.origin = line.origin;
        if let Err(error) = read(self) {
            self.errors.push(Error::new(line.origin.span(error.column, self.file), error.message));
        }
    }
}
