//! Writes a module as assembly text that LLVM's assembler takes, laid out as llc's is.

use std::fmt::{self, Write};

use super::debug_directives::DebugDirectives;
use super::descriptor::Descriptor;
use super::module::CodePadding;
use super::{Binding, Function, MachineModule, PRODUCER, Section, Symbol, SymbolVisibility, Variable};
use crate::abi::Inputs;
use crate::isa::{self, Code, Dual, Inst, Issue, Label, Names, Opcode, Scanner, SymbolId};
use crate::parallel;
use crate::target::Os;

/// Appends a line to a `String`, which cannot fail.
macro_rules! line {
    ($out:expr, $($format:tt)+) => { _ = writeln!($out, $($format)+) };
}

// Generous guesses of the text's size, so that it is allocated once.
const BYTES_PER_FUNCTION: usize = 4096;
const BYTES_PER_INST: usize = 36;

/// Words that mean something else in an operand, with or without a number after them.
const KEYWORDS: [&str; 17] = [
    "a",
    "abs",
    "acc",
    "lds_direct",
    "lit",
    "max",
    "neg",
    "null",
    "off",
    "or",
    "pc",
    "s",
    "sext",
    "tba",
    "tma",
    "ttmp",
    "v",
];

impl MachineModule<'_> {
    pub fn assembly(&self) -> String {
        let blocks = self.functions.iter().flat_map(|function| &function.code.blocks);
        let insts: usize = blocks.map(|block| block.insts.len()).sum();
        let mut out = String::with_capacity(BYTES_PER_FUNCTION * self.functions.len() + BYTES_PER_INST * insts);

        for remark in &self.remarks {
            line!(out, "; {remark}");
        }
        if self.target.os == Os::AmdHsa {
            line!(out, "\t.amdgcn_target \"{}\"", self.target.id());
            line!(out, "\t.amdhsa_code_object_version {}", self.target.code_object_version as u8);
        }

        let mut debug = self.line_table().map(|table| DebugDirectives::new(table, self.target.os));
        let writers = self.functions.iter().enumerate().map(|(number, it)| FunctionWriter::new(self, it, number));
        // The directives for source lines run on from one function to the next.
        if self.threads == 1 || debug.is_some() {
            writers.for_each(|writer| writer.write(debug.as_mut(), &mut out));
        } else {
            out.extend(parallel::map(writers, self.threads, |writer| {
                let mut text = String::new();
                writer.write(None, &mut text);
                text
            }));
        }
        if let Some(CodePadding { line_bytes, filler, dwords }) = self.code_padding() {
            line!(out, "\t.text\n\t.p2alignl {}, {filler}\n\t.fill {dwords}, 4, {filler}", line_bytes.ilog2());
        }
        for variable in &self.variables {
            self.write_variable(variable, &mut out);
        }
        for alias in self.aliases {
            write_binding(&self.symbols[alias.symbol], &mut out);
            line!(out, "\t.set {}, {}", self.name(alias.symbol), self.name(alias.target));
        }
        for external in self.symbols.values().filter(|symbol| symbol.is_used && !symbol.is_defined) {
            write_binding(external, &mut out);
        }
        if let Some(debug) = debug {
            debug.finish(&mut out);
        }

        if self.target.os == Os::AmdHsa {
            line!(out, "\t.ident\t\"{PRODUCER}\"");
            self.metadata().write_block(&mut out);
        }
        out
    }

    fn name(&self, symbol: SymbolId) -> Quoted<'_> {
        Quoted(&self.symbols[symbol].name)
    }

    fn write_variable(&self, variable: &Variable, out: &mut String) {
        let name = self.name(variable.symbol);
        out.push_str(section_directive(variable.section));
        write_binding(&self.symbols[variable.symbol], out);
        line!(out, "\t.type\t{name},@object");
        line!(out, "\t.p2align\t{}, 0x0", variable.alignment.ilog2());
        line!(out, "{name}:");

        let bytes = if variable.section == Section::Zeroed { &[] } else { variable.bytes };
        let mut written = 0;
        for pointer in &variable.pointers {
            write_bytes(bytes, written, pointer.offset, out);
            let directive = if pointer.size == 8 { ".quad" } else { ".long" };
            line!(out, "\t{directive}\t{}{:+}", self.name(pointer.symbol), pointer.addend);
            written = pointer.offset + u64::from(pointer.size);
        }
        write_bytes(bytes, written, variable.size, out);
        line!(out, "\t.size\t{name}, {}", variable.size);
    }
}

struct FunctionWriter<'a> {
    module: &'a MachineModule<'a>,
    function: &'a Function<'a>,
    descriptor: Option<Descriptor<'a>>,
    /// The function's position in the module, which makes its labels unique.
    number: usize,
    /// In quotes, if it needs them.
    name: String,
    /// Such as `.LBB3_`.
    label_prefix: String,
}

impl Names for FunctionWriter<'_> {
    fn label(&self, label: Label, out: &mut String) {
        out.extend([&self.label_prefix, itoa::Buffer::new().format(label.as_u32())]);
    }

    fn symbol(&self, symbol: SymbolId, out: &mut String) {
        _ = write!(out, "{}", self.module.name(symbol));
    }
}

impl<'a> FunctionWriter<'a> {
    fn new(module: &'a MachineModule<'a>, function: &'a Function<'a>, number: usize) -> FunctionWriter<'a> {
        FunctionWriter {
            module,
            function,
            descriptor: Descriptor::of(function, module.target),
            number,
            name: module.name(function.symbol).to_string(),
            label_prefix: format!(".LBB{number}_"),
        }
    }

    fn write(&self, mut debug: Option<&mut DebugDirectives>, out: &mut String) {
        let FunctionWriter { module, function, number, name, .. } = self;
        let os = module.target.os;

        if let Some(descriptor) = self.descriptor
            && os != Os::AmdHsa
        {
            line!(out, "\t.section\t.AMDGPU.config,\"\",@progbits");
            for word in descriptor.config() {
                line!(out, "\t.long\t{word}");
            }
        }

        out.push_str(section_directive(Section::Text));
        write_binding(&module.symbols[function.symbol], out);
        line!(out, "\t.p2align\t{}", function.alignment.ilog2());
        line!(out, "\t.type\t{name},@function");
        if let Some(debug) = &mut debug {
            debug.start_function(*number, out);
        }
        match self.descriptor {
            Some(descriptor) if os == Os::Mesa3d => self.write_mesa_entry(descriptor, out),
            _ => line!(out, "{name}:"),
        }
        let code_bytes = self.write_code(function.code, debug.as_deref_mut(), out);
        if let Some(debug) = debug {
            debug.end_function(out);
        }
        line!(out, ".Lfunc_end{number}:");
        line!(out, "\t.size\t{name}, .Lfunc_end{number}-{name}");

        if let Some(descriptor) = self.descriptor
            && os == Os::AmdHsa
        {
            self.write_hsa_descriptor(descriptor, out);
        }
        self.write_summary(code_bytes, out);
    }

    /// Writes the kernel's label, and the `amd_kernel_code_t` that stands between it and the code.
    fn write_mesa_entry(&self, descriptor: Descriptor, out: &mut String) {
        let name = &self.name;
        // This directive takes no quotes. It only sets the symbol's type, so the output can do without it.
        if !name.starts_with('"') {
            line!(out, "\t.amdgpu_hsa_kernel {name}");
        }
        line!(out, "{name}:");
        line!(out, "\t.amd_kernel_code_t");
        for field in descriptor.kernel_code_fields() {
            if let Some(directive) = field.directive {
                line!(out, "\t\t{directive} = {}", field.value);
            }
        }
        line!(out, "\t.end_amd_kernel_code_t");
    }

    fn write_hsa_descriptor(&self, descriptor: Descriptor, out: &mut String) {
        let FunctionWriter { number, name, .. } = self;
        out.push_str(section_directive(Section::ReadOnly));
        line!(out, "\t.p2align\t6, 0x0");
        if name.contains('\\') {
            // `.amdhsa_kernel` does not undo escapes, so it gets a plain alias of the name.
            let symbol = self.module.symbols[self.function.symbol].descriptor();
            write_binding(&symbol, out);
            line!(out, "\t.set .Lkernel{number}, {name}");
            line!(out, "\t.set {}, .Lkernel{number}.kd", Quoted(&symbol.name));
            line!(out, "\t.amdhsa_kernel .Lkernel{number}");
        } else {
            line!(out, "\t.amdhsa_kernel {name}");
        }
        for field in descriptor.hsa_fields() {
            if let Some(directive) = field.directive {
                out.extend(["\t\t.amdhsa_", directive, " ", itoa::Buffer::new().format(field.value), "\n"]);
            }
        }
        line!(out, "\t.end_amdhsa_kernel");
    }

    /// Returns the code's size in bytes.
    fn write_code(&self, code: &Code, mut debug: Option<&mut DebugDirectives>, out: &mut String) -> u32 {
        let mut bytes = 0;
        for (position, block) in code.blocks.iter().enumerate() {
            // Like llc, give the first block a label only if something branches to it.
            if position > 0 || code.insts().any(|inst| inst.target() == Some(block.label)) {
                self.label(block.label, out);
                out.push_str(":\n");
            } else {
                out.push_str("; %bb.0:\n");
            }

            for issue in block.issues() {
                if let Some(debug) = &mut debug {
                    debug.start_inst(bytes, out);
                }
                let inst = match issue {
                    Issue::Single(inst) => inst,
                    Issue::Dual(&[first, second]) => {
                        let dual = Dual { first, second };
                        bytes += dual.size(self.module.target.processor);
                        out.push('\t');
                        dual.print(self.module.target.processor, self, out);
                        out.push('\n');
                        continue;
                    }
                };
                bytes += inst.size(self.module.target.processor);
                if inst.opcode == Opcode::p_symbol_address {
                    for step in &inst.symbol_address_steps(self.module.target.processor) {
                        self.write_inst(step, out);
                    }
                } else {
                    self.write_inst(inst, out);
                }
            }
        }
        bytes
    }

    fn write_inst(&self, inst: &Inst, out: &mut String) {
        out.push('\t');
        inst.print(self.module.target.processor, self, out);
        out.push('\n');
    }

    /// Writes the comments in which llc states a function's resources. Scripts read them, so the names are llc's.
    fn write_summary(&self, code_bytes: u32, out: &mut String) {
        let resources = &self.function.resources;
        let vgprs = resources.registers.vgprs.into();
        let sgprs = match self.descriptor {
            Some(descriptor) => descriptor.declared_sgprs(),
            None => resources.total_sgprs(self.module.target.processor),
        };

        out.push_str(if self.descriptor.is_some() { "; Kernel info:\n" } else { "; Function info:\n" });
        write_figure("codeLenInByte = ", code_bytes, out);
        write_figure("TotalNumSgprs: ", sgprs, out);
        write_figure("NumVgprs: ", vgprs, out);
        write_figure("ScratchSize: ", resources.scratch_bytes, out);

        let Some(descriptor) = self.descriptor else { return };
        let kernel = descriptor.kernel;
        let enables = |input| u32::from(kernel.startup.inputs.contains(input));
        write_figure("FloatMode: ", kernel.float_mode.bits(), out);
        write_figure("IeeeMode: ", kernel.float_mode.ieee.into(), out);
        line!(out, "; LDSByteSize: {} bytes/workgroup (compile time only)", kernel.lds_bytes);
        write_figure("SGPRBlocks: ", descriptor.sgpr_blocks(), out);
        write_figure("VGPRBlocks: ", descriptor.vgpr_blocks(), out);
        write_figure("NumSGPRsForWavesPerEU: ", sgprs, out);
        write_figure("NumVGPRsForWavesPerEU: ", vgprs, out);
        write_figure("Occupancy: ", descriptor.occupancy(), out);
        write_figure("COMPUTE_PGM_RSRC2:SCRATCH_EN: ", enables(Inputs::WAVE_OFFSET), out);
        write_figure("COMPUTE_PGM_RSRC2:USER_SGPR: ", kernel.startup.user_sgprs(), out);
        write_figure("COMPUTE_PGM_RSRC2:TGID_X_EN: ", enables(Inputs::GROUP_X), out);
        write_figure("COMPUTE_PGM_RSRC2:TGID_Y_EN: ", enables(Inputs::GROUP_Y), out);
        write_figure("COMPUTE_PGM_RSRC2:TGID_Z_EN: ", enables(Inputs::GROUP_Z), out);
        write_figure("COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: ", kernel.startup.dimensions() - 1, out);
    }
}

/// Text in quotes, with the escapes that make it one line.
pub fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            // DWARF's strings cannot hold it.
            '\0' => literal.push(char::REPLACEMENT_CHARACTER),
            _ if character.is_ascii_control() => literal += &format!("\\{:03o}", character as u8),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

fn write_figure(name: &str, value: u32, out: &mut String) {
    out.extend(["; ", name, itoa::Buffer::new().format(value), "\n"]);
}

fn section_directive(section: Section) -> &'static str {
    match section {
        Section::Text => "\t.text\n",
        Section::ReadOnly => "\t.section\t.rodata,\"a\",@progbits\n",
        Section::Data => "\t.data\n",
        Section::Zeroed => "\t.section\t.bss,\"aw\",@nobits\n",
    }
}

/// Writes the directives for a symbol's visibility and binding. A local symbol needs none.
fn write_binding(symbol: &Symbol, out: &mut String) {
    let directive = match symbol.binding {
        Binding::Local => return,
        Binding::Global => ".globl",
        Binding::Weak => ".weak",
    };
    let name = Quoted(&symbol.name);
    match symbol.visibility {
        SymbolVisibility::Default => {}
        SymbolVisibility::Hidden => line!(out, "\t.hidden\t{name}"),
        SymbolVisibility::Protected => line!(out, "\t.protected\t{name}"),
    }
    line!(out, "\t{directive}\t{name}");
}

/// Writes the bytes from `start` to `end` of a value that is zero beyond `bytes`.
fn write_bytes(bytes: &[u8], start: u64, end: u64, out: &mut String) {
    const DWORDS_PER_LINE: usize = 8;
    let given = bytes.get(start as usize..bytes.len().min(end as usize)).unwrap_or_default();
    let (dwords, rest) = given.as_chunks::<4>();

    for row in dwords.chunks(DWORDS_PER_LINE) {
        for (index, &dword) in row.iter().enumerate() {
            out.push_str(if index == 0 { "\t.long\t" } else { ", " });
            out.push_str(itoa::Buffer::new().format(u32::from_le_bytes(dword)));
        }
        out.push('\n');
    }
    for byte in rest {
        line!(out, "\t.byte\t{byte}");
    }
    let zeros = end - start - given.len() as u64;
    if zeros > 0 {
        line!(out, "\t.zero\t{zeros}");
    }
}

/// Whether an assembler reads the name as a symbol without quotes.
pub fn is_plain_name(name: &str) -> bool {
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_keyword = KEYWORDS.contains(&stem) || !matches!(Scanner::new(name).reg(), Ok(None));
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && isa::is_identifier(name)
        && !is_keyword
}

/// A symbol's name, in quotes if the assembler would not read it as a symbol otherwise.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0;
        if is_plain_name(name) {
            return formatter.write_str(name);
        }
        write!(formatter, "\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
