//! A program as assembly that LLVM's assembler takes, laid out as llc's is.

use super::descriptor::Descriptor;
use super::program::{Section, Variable};
use super::symbols::{Symbol, symbol_id};
use super::{Function, Program};
use crate::abi::Inputs;
use crate::ir::Visibility;
use crate::isa::{self, Inst, Label, Names, Opcode, Reg, SymbolId};
use crate::target::Os;
use std::fmt::{self, Write};

/// Appends a line to a `String`, which cannot fail.
macro_rules! line {
    ($out:expr, $($format:tt)+) => { _ = writeln!($out, $($format)+) };
}

/// A symbol's name, in quotes if the assembler would not read it as one otherwise.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let stem = self.0.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_keyword = Reg::named(self.0).is_some() || KEYWORDS.split(' ').any(|keyword| keyword == stem);
        if isa::is_identifier(self.0)
            && self.0.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && !is_keyword
        {
            return formatter.write_str(self.0);
        }
        write!(formatter, "\"{}\"", self.0.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

/// Words that mean something else in an operand, with or without a number after them.
const KEYWORDS: &str = "a abs acc lds_direct lit max neg null off or pc s sext tba tma ttmp v";

struct Labels<'a> {
    program: &'a Program<'a>,
    /// Such as `.LBB3_`.
    prefix: String,
}

impl Names for Labels<'_> {
    fn label(&self, label: Label, out: &mut String) {
        out.extend([&self.prefix, itoa::Buffer::new().format(label.as_u32())]);
    }

    fn symbol(&self, symbol: SymbolId, out: &mut String) {
        _ = write!(out, "{}", self.program.name(symbol));
    }
}

impl Program<'_> {
    pub fn assembly(&self) -> String {
        let blocks = self.functions.iter().flat_map(|function| &function.code.blocks);
        let insts: usize = blocks.map(|block| block.insts.len()).sum();
        let mut out = String::with_capacity(4096 * self.functions.len() + 36 * insts);
        if self.module.old_address_spaces {
            line!(out, "; Read with the address spaces of LLVM 4: 0 is private, 2 constant, 4 flat.");
        }
        if self.module.inferred_kernels {
            line!(out, "; Read as old IR: an external function that returns void and is never called is a kernel.");
        }
        if self.target.os == Os::AmdHsa {
            line!(out, "\t.amdgcn_target \"{}\"", self.target.id());
            line!(out, "\t.amdhsa_code_object_version {}", self.target.code_object_version as u8);
        }
        for (number, function) in self.functions.iter().enumerate() {
            self.write_function(function, number, &mut out);
        }
        self.variables().for_each(|variable| self.write_variable(&variable, &mut out));
        for (alias, target) in self.aliases() {
            write_linkage(&self.symbols[alias], &mut out);
            line!(out, "\t.set {}, {}", self.name(alias), self.name(target));
        }
        for external in self.symbols.values().filter(|symbol| symbol.is_used && !symbol.is_defined) {
            write_linkage(external, &mut out);
        }
        if self.target.os == Os::AmdHsa {
            out.push_str("\t.amdgpu_metadata\n---\n");
            self.metadata().write_yaml(0, &mut out);
            out.push_str("\n...\n\n\t.end_amdgpu_metadata\n");
        }
        out
    }

    fn name(&self, symbol: SymbolId) -> Quoted<'_> {
        Quoted(&self.symbols[symbol].name)
    }

    fn write_function(&self, function: &Function, number: usize, out: &mut String) {
        let (symbol, os) = (self.symbol_of(function), self.target.os);
        let name = self.name(symbol).to_string();
        let descriptor = function.kernel.as_ref().map(|kernel| Descriptor {
            kernel,
            resources: &function.resources,
            target: self.target,
        });
        if let Some(descriptor) = descriptor.filter(|_| os != Os::AmdHsa) {
            line!(out, "\t.section\t.AMDGPU.config,\"\",@progbits");
            descriptor.config().iter().for_each(|word| line!(out, "\t.long\t{word}"));
        }
        line!(out, "\t.text");
        write_linkage(&self.symbols[symbol], out);
        line!(out, "\t.p2align\t{}\n\t.type\t{name},@function", self.alignment_of(function).log2());
        match descriptor.filter(|_| os == Os::Mesa3d) {
            Some(descriptor) => {
                // The directive only sets the symbol's type, and takes no quotes.
                if !name.starts_with('"') {
                    line!(out, "\t.amdgpu_hsa_kernel {name}");
                }
                line!(out, "{name}:\n\t.amd_kernel_code_t");
                for field in descriptor.kernel_code().iter().filter(|field| !field.0.is_empty()) {
                    line!(out, "\t\t{} = {}", field.0, field.2);
                }
                line!(out, "\t.end_amd_kernel_code_t");
            }
            None => line!(out, "{name}:"),
        }
        let bytes = self.write_code(function, number, out);
        line!(out, ".Lfunc_end{number}:\n\t.size\t{name}, .Lfunc_end{number}-{name}");
        if let Some(descriptor) = descriptor.filter(|_| os == Os::AmdHsa) {
            line!(out, "\t.section\t.rodata,\"a\",@progbits\n\t.p2align\t6, 0x0");
            if name.contains('\\') {
                // This one directive does not undo escapes, so it gets a plain alias.
                let own = Symbol { name: format!("{}.kd", self.symbols[symbol].name).into(), ..self.symbols[symbol] };
                write_linkage(&own, out);
                line!(out, "\t.set .Lkernel{number}, {name}\n\t.set {}, .Lkernel{number}.kd", Quoted(&own.name));
                line!(out, "\t.amdhsa_kernel .Lkernel{number}");
            } else {
                line!(out, "\t.amdhsa_kernel {name}");
            }
            for field in descriptor.hsa().iter().filter(|field| !field.0.is_empty()) {
                out.extend(["\t\t.amdhsa_", field.0, " ", itoa::Buffer::new().format(field.2), "\n"]);
            }
            line!(out, "\t.end_amdhsa_kernel");
        }
        self.write_summary(function, descriptor, bytes, out);
    }

    /// Returns the code's size in bytes.
    fn write_code(&self, function: &Function, number: usize, out: &mut String) -> u32 {
        let (processor, labels) = (self.target.processor, Labels { program: self, prefix: format!(".LBB{number}_") });
        let write = |inst: &Inst, out: &mut String| {
            out.push('\t');
            inst.print(processor, &labels, out);
            out.push('\n');
        };
        let mut bytes = 0;
        for (position, block) in function.code.blocks.iter().enumerate() {
            if position > 0 || function.code.insts().any(|inst| inst.target() == Some(block.label)) {
                labels.label(block.label, out);
                out.push_str(":\n");
            } else {
                out.push_str("; %bb.0:\n");
            }
            for inst in &block.insts {
                bytes += inst.size(processor);
                match inst.opcode {
                    Opcode::p_symbol_address => inst.symbol_address_steps().iter().for_each(|step| write(step, out)),
                    _ => write(inst, out),
                }
            }
        }
        bytes
    }

    /// The comments in which llc states a function's resources.
    fn write_summary(&self, function: &Function, descriptor: Option<Descriptor>, bytes: u32, out: &mut String) {
        let (resources, processor) = (&function.resources, self.target.processor);
        let mut item = |name: &str, value: u32, unit: &str| {
            out.extend(["; ", name, itoa::Buffer::new().format(value), unit, "\n"]);
        };
        let title = if descriptor.is_some() {
            "Kernel info:\n; codeLenInByte = "
        } else {
            "Function info:\n; codeLenInByte = "
        };
        item(title, bytes, "");
        item("TotalNumSgprs: ", descriptor.map_or(resources.total_sgprs(processor), Descriptor::declared_sgprs), "");
        item("NumVgprs: ", resources.registers.vgprs.into(), "");
        item("ScratchSize: ", resources.scratch_bytes, "");
        let Some(descriptor @ Descriptor { kernel, .. }) = descriptor else { return };
        let has = |input| u32::from(kernel.startup.inputs.contains(input));
        item("FloatMode: ", kernel.float_mode.bits(), "");
        item("IeeeMode: ", kernel.float_mode.ieee.into(), "");
        item("LDSByteSize: ", kernel.lds_bytes, " bytes/workgroup (compile time only)");
        item("SGPRBlocks: ", descriptor.sgpr_blocks(), "");
        item("VGPRBlocks: ", descriptor.vgpr_blocks(), "");
        item("NumSGPRsForWavesPerEU: ", descriptor.declared_sgprs(), "");
        item("NumVGPRsForWavesPerEU: ", resources.registers.vgprs.into(), "");
        let by_lds = processor.waves_for_lds(kernel.lds_bytes, self.module.functions[function.id].max_group_size());
        let by_vgprs = processor.waves_for_vgprs(resources.registers.vgprs.into());
        item("Occupancy: ", processor.waves_for_sgprs(descriptor.declared_sgprs()).min(by_vgprs).min(by_lds), "");
        item("COMPUTE_PGM_RSRC2:SCRATCH_EN: ", has(Inputs::WAVE_OFFSET), "");
        item("COMPUTE_PGM_RSRC2:USER_SGPR: ", kernel.startup.user_sgprs(), "");
        item("COMPUTE_PGM_RSRC2:TGID_X_EN: ", has(Inputs::GROUP_X), "");
        item("COMPUTE_PGM_RSRC2:TGID_Y_EN: ", has(Inputs::GROUP_Y), "");
        item("COMPUTE_PGM_RSRC2:TGID_Z_EN: ", has(Inputs::GROUP_Z), "");
        item("COMPUTE_PGM_RSRC2:TIDIG_COMP_CNT: ", kernel.startup.vgprs() - 1, "");
    }

    fn write_variable(&self, variable: &Variable, out: &mut String) {
        let (name, data) = (self.name(variable.symbol), variable.data);
        out.push_str(match variable.section {
            Section::ReadOnly => "\t.section\t.rodata,\"a\",@progbits\n",
            Section::Zeroed => "\t.section\t.bss,\"aw\",@nobits\n",
            _ => "\t.data\n",
        });
        write_linkage(&self.symbols[variable.symbol], out);
        line!(out, "\t.type\t{name},@object\n\t.p2align\t{}, 0x0\n{name}:", variable.align.log2());
        let mut at = 0;
        for pointer in &data.relocations {
            write_bytes(&data.bytes, at, pointer.offset, out);
            let target = self.name(symbol_id(self.module, pointer.symbol));
            line!(out, "\t{}\t{target}{:+}", if pointer.size == 8 { ".quad" } else { ".long" }, pointer.addend);
            at = pointer.offset + u64::from(pointer.size);
        }
        write_bytes(if variable.section == Section::Zeroed { &[] } else { &data.bytes }, at, variable.size, out);
        line!(out, "\t.size\t{name}, {}", variable.size);
    }
}

fn write_linkage(symbol: &Symbol, out: &mut String) {
    if symbol.linkage.is_local() {
        return;
    }
    let name = Quoted(&symbol.name);
    match symbol.visibility {
        Visibility::Default => {}
        Visibility::Hidden => line!(out, "\t.hidden\t{name}"),
        Visibility::Protected => line!(out, "\t.protected\t{name}"),
    }
    line!(out, "\t{}\t{name}", if symbol.linkage.is_weak() { ".weak" } else { ".globl" });
}

/// Writes the bytes from `start` to `end` of a value that is zero beyond `bytes`.
fn write_bytes(bytes: &[u8], start: u64, end: u64, out: &mut String) {
    let given = bytes.get(start as usize..bytes.len().min(end as usize)).unwrap_or_default();
    let (words, rest) = given.as_chunks::<4>();
    for row in words.chunks(8) {
        for (index, word) in row.iter().enumerate() {
            out.extend([
                if index == 0 { "\t.long\t" } else { ", " },
                itoa::Buffer::new().format(u32::from_le_bytes(*word)),
            ]);
        }
        out.push('\n');
    }
    rest.iter().for_each(|byte| line!(out, "\t.byte\t{byte}"));
    let zeros = end - start - given.len() as u64;
    if zeros > 0 {
        line!(out, "\t.zero\t{zeros}");
    }
}
