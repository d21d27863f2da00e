//! The blocks that describe a kernel to its driver: `.amdhsa_kernel`, and mesa3d's `.amd_kernel_code_t`.
//!
//! llc states their values in symbols that it sets further down, so a block only reserves its bytes when it is read.

use super::symbols::Meaning;
use super::values::{Bound, Knowledge};
use super::{Assembler, Place};
use crate::diag::{Error, Result, Span};
use crate::isa::{Column, Parsed, Scanner, SymbolId};
use crate::object::{Directive, ENTRY_OFFSET, HSA_DESCRIPTOR_BYTES, KERNEL_CODE_BYTES, KERNEL_CODE_FIELDS};
use crate::object::{KernelBlock, RelocationType, SymbolVisibility, usual_kernel_code};
use crate::target::Os;

#[derive(Default)]
pub struct Kernels {
    open: Option<Block>,
    closed: Vec<Block>,
}

impl Kernels {
    pub fn is_in_block(&self) -> bool {
        self.open.is_some()
    }
}

struct Block {
    /// The kernel's code, in amdhsa's block.
    code: Option<SymbolId>,
    place: Place,
    span: Span,
    fields: Vec<Field>,
}

struct Field {
    name: &'static str,
    most: u64,
    value: Bound,
    span: Span,
}

impl Block {
    fn last_line(&self) -> &'static str {
        if self.code.is_some() { ".end_amdhsa_kernel" } else { ".end_amd_kernel_code_t" }
    }
}

impl Assembler<'_> {
    pub(super) fn kernel_directive(&mut self, name: &str, column: Column, scanner: &mut Scanner) -> Parsed<bool> {
        let (code, size) = match name {
            ".amdhsa_kernel" => (Some(self.define_descriptor(scanner)?), HSA_DESCRIPTOR_BYTES),
            ".amd_kernel_code_t" => (None, KERNEL_CODE_BYTES),
            _ => return Ok(false),
        };
        self.kernels.open = Some(Block { code, place: self.here(), span: self.span(column), fields: Vec::new() });
        if code.is_some() && self.target.os != Os::AmdHsa {
            return Err(column.error("this block needs an amdhsa triple"));
        }
        if self.contents().kind.is_zeroed() {
            return Err(column.error("this section can hold only zeros"));
        }
        self.fill(size as u64, &[0], *scanner).map(|()| true)
    }

    /// Defines `NAME.kd` like the code's symbol as it is now, and returns the latter.
    fn define_descriptor(&mut self, scanner: &mut Scanner) -> Parsed<SymbolId> {
        let column = scanner.column();
        let name = scanner.symbol_name()?;
        let code = self.mentioned_symbol(&name, column);
        let descriptor = self.define(&format!("{name}.kd"), Meaning::Label(self.here()), column)?;
        self.describe_object(descriptor, HSA_DESCRIPTOR_BYTES as u64);

        let symbols = &mut self.object.symbols;
        symbols[descriptor].binding = symbols[code].binding;
        symbols[descriptor].visibility = symbols[code].visibility;
        // The descriptor's distance to the code is fixed at link time, so no other definition may replace the code.
        if symbols[code].visibility == SymbolVisibility::Default {
            symbols[code].visibility = SymbolVisibility::Protected;
        }
        Ok(code)
    }

    /// Reads a line within a block.
    pub(super) fn kernel_field(&mut self, mut scanner: Scanner) -> Parsed<()> {
        let block = self.kernels.open.as_ref().expect("a block is open");
        let start = scanner;
        let word = scanner.word();
        if word == block.last_line() {
            self.kernels.closed.extend(self.kernels.open.take());
            return scanner.expect_end();
        }

        let processor = self.target.processor;
        let known = if block.code.is_some() {
            let is_named = |directive: &&Directive| word.strip_prefix(".amdhsa_") == Some(directive.name);
            Directive::all_of(processor).find(is_named).map(|directive| (directive.name, directive.most))
        } else {
            scanner.eat("=");
            KERNEL_CODE_FIELDS.iter().find(|(name, _)| *name == word).map(|&(name, field)| (name, field.most()))
        };
        let Some((name, most)) = known else {
            // Any other directive, or an instruction, shows that the block's last line is missing.
            let is_like_a_field = word.starts_with(".amdhsa_") || block.code.is_none() && !word.starts_with('.');
            if !is_like_a_field {
                let error = start.expected(block.last_line());
                self.kernels.open = None;
                return Err(error);
            }
            return Err(start.error(format!("a kernel for {} has no {word}", processor.name)));
        };
        if block.fields.iter().any(|field| field.name == name) {
            return Err(start.error(format!("the block has {word} twice")));
        }

        let span = self.span(scanner.column());
        let value = self.bind(scanner.expression()?)?;
        self.kernels.open.as_mut().expect("it is still open").fields.push(Field { name, most, value, span });
        scanner.expect_end()
    }

    pub(super) fn fill_kernel_blocks(&mut self) {
        if let Some(block) = self.kernels.open.take() {
            self.errors.push(Error::new(block.span, format!("this has no {}", block.last_line())));
        }
        for block in std::mem::take(&mut self.kernels.closed) {
            let filled = match block.code {
                Some(code) => self.fill_descriptor(&block, code),
                None => self.fill_kernel_code(&block),
            };
            self.errors.extend(filled.err());
        }
    }

    fn field_value(&mut self, Field { name, most, value, span }: &Field) -> Result<u64> {
        match self.final_number(value, *span)? {
            -1 if *name == "call_convention" => Ok(*most),
            number if (number as u64) <= *most => Ok(number as u64),
            number => Err(Error::new(*span, format!("{number} is not within 0 to {most}"))),
        }
    }

    fn fill_descriptor(&mut self, block: &Block, code: SymbolId) -> Result<()> {
        let values =
            block.fields.iter().map(|field| Ok((field.name, self.field_value(field)?))).collect::<Result<_>>()?;
        let bytes = KernelBlock { target: self.target, values }.to_bytes().map_err(|conflict| {
            let field = block.fields.iter().find(|field| field.name == conflict.directive);
            Error::new(field.map_or(block.span, |field| field.span), conflict.message)
        })?;
        self.write(block.place, &bytes);

        let entry =
            self.symbol_value(code, Knowledge::Complete, 0).map_err(|message| Error::new(block.span, message))?;
        let base = entry
            .base
            .filter(|_| entry.place().is_some())
            .ok_or_else(|| Error::new(block.span, self.undefined(code)))?;
        // The relocation counts from its own bytes. The addend makes it count from the descriptor's start.
        let distance = Place { offset: block.place.offset + ENTRY_OFFSET, ..block.place };
        self.add_reference(distance, RelocationType::Rel64, base, entry.number.wrapping_add(ENTRY_OFFSET as i64));
        Ok(())
    }

    fn fill_kernel_code(&mut self, block: &Block) -> Result<()> {
        let mut bytes = usual_kernel_code(self.target);
        for field in &block.fields {
            let (_, bits) =
                KERNEL_CODE_FIELDS.iter().find(|(name, _)| *name == field.name).expect("the field is known");
            bits.set(self.field_value(field)?, &mut bytes);
        }
        self.write(block.place, &bytes);
        Ok(())
    }
}
