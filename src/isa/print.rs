//! Instructions to text, in llc's syntax. This runs for every instruction, so it avoids `std::fmt`.

use super::constant::{FIRST_FLOAT_CODE, INLINE_FLOATS, inline_code};
use super::*;

/// Spells what an instruction refers to outside itself.
pub trait Names {
    fn label(&self, label: Label, out: &mut String);
    fn symbol(&self, symbol: SymbolId, out: &mut String);
}

/// For code that belongs to no program yet.
struct Numbers;

impl Names for Numbers {
    fn label(&self, label: Label, out: &mut String) {
        out.push_str(&label.to_string());
    }

    fn symbol(&self, symbol: SymbolId, out: &mut String) {
        out.push_str(&symbol.to_string());
    }
}

pub(super) const SELECTS: [&str; 7] = ["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"];
pub(super) const UNUSED: [&str; 3] = ["UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"];
/// From 1.
pub(super) const HWREGS: [&str; 7] = [
    "HW_REG_MODE",
    "HW_REG_STATUS",
    "HW_REG_TRAPSTS",
    "HW_REG_HW_ID",
    "HW_REG_GPR_ALLOC",
    "HW_REG_LDS_ALLOC",
    "HW_REG_IB_STS",
];
/// The DPP controls that take a count of 1 to 15, with the control of 0.
pub(super) const DPP_SHIFTS: [(&str, u16); 3] = [("row_shl", 0x100), ("row_shr", 0x110), ("row_ror", 0x120)];
pub(super) const DPP_CONTROLS: [(&str, u16); 8] = [
    ("wave_shl:1", 0x130),
    ("wave_rol:1", 0x134),
    ("wave_shr:1", 0x138),
    ("wave_ror:1", 0x13c),
    ("row_mirror", 0x140),
    ("row_half_mirror", 0x141),
    ("row_bcast:15", 0x142),
    ("row_bcast:31", 0x143),
];
pub(super) const RELOCATIONS: [(&str, Relocation); 6] = [
    ("@abs32@lo", Relocation::Abs32Lo),
    ("@abs32@hi", Relocation::Abs32Hi),
    ("@rel32@lo", Relocation::Rel32Lo),
    ("@rel32@hi", Relocation::Rel32Hi),
    ("@gotpcrel32@lo", Relocation::GotPcRel32Lo),
    ("@gotpcrel32@hi", Relocation::GotPcRel32Hi),
];

fn decimal(out: &mut String, prefix: &str, value: impl itoa::Integer) {
    out.push_str(prefix);
    out.push_str(itoa::Buffer::new().format(value));
}

fn hex(out: &mut String, prefix: &str, value: u64) {
    out.push_str(prefix);
    out.push_str("0x");
    let digits = (value | 1).ilog2() / 4 + 1;
    out.extend((0..digits).rev().map(|digit| char::from(b"0123456789abcdef"[(value >> (4 * digit) & 15) as usize])));
}

/// Such as ` op_sel:[1,0]`.
fn list(out: &mut String, name: &str, items: impl Iterator<Item = u16>) {
    out.push_str(name);
    for (index, item) in items.enumerate() {
        decimal(out, if index == 0 { ":[" } else { "," }, item);
    }
    out.push(']');
}

impl Reg {
    pub fn print(self, out: &mut String) {
        if self.is_vgpr() || self.is_sgpr() {
            out.push(if self.is_vgpr() { 'v' } else { 's' });
            if self.width() == 1 {
                return decimal(out, "", self.index());
            }
            decimal(out, "[", self.index());
            decimal(out, ":", self.index() + u16::from(self.width()) - 1);
            return out.push(']');
        }
        let (name, whole) =
            Reg::SPECIALS.into_iter().find(|(_, whole)| whole.overlaps(self.lo())).unwrap_or(("?", self));
        out.push_str(name);
        if self.width() < whole.width() {
            out.push_str(if self == whole.lo() { "_lo" } else { "_hi" });
        }
    }
}

impl std::fmt::Display for Reg {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut text = String::new();
        self.print(&mut text);
        formatter.pad(&text)
    }
}

impl super::Code {
    /// For dumps: the assembly, with labels and symbols by number.
    pub fn text(&self, processor: &Processor) -> String {
        let lines = self.blocks.iter().flat_map(|block| {
            let insts = block.insts.iter().map(|inst| format!("\t{}\n", inst.text(processor)));
            std::iter::once(format!("{}:\n", block.label)).chain(insts)
        });
        lines.collect()
    }
}

impl Inst {
    /// The assembly, with labels and symbols by number. The instruction need not be legal.
    pub fn text(&self, processor: &Processor) -> String {
        let mut text = String::new();
        self.print(processor, &Numbers, &mut text);
        text
    }

    pub fn print(&self, processor: &Processor, names: &impl Names, out: &mut String) {
        let (info, encoding) = (self.opcode.info(), self.opcode.encoding(processor));
        let name = encoding.map_or(info.name, |encoding| encoding.name);
        out.push_str(if self.opcode == Opcode::p_dword { ".long" } else { name });
        if info.has_e64() && encoding.is_some_and(|encoding| encoding.format != Format::Vop3) {
            out.push_str(["_e32", "_e64", "_sdwa", "_dpp"][self.form as usize]);
        }
        let defs = info.defs().len();
        for (index, (&operand, slot)) in self.operands.iter().zip(info.operands).enumerate() {
            if slot.role == Role::Tied {
                break;
            }
            out.push_str(if index == 0 { " " } else { ", " });
            let bit = if index < defs { 0 } else { 1 << (index - defs) };
            let Modifiers { neg, abs, sdwa, .. } = self.modifiers;
            let neg = neg & bit != 0 && (info.format != Format::Vop3p || info.has(Flags::MIXED));
            let (open, close) = match (neg, abs & bit != 0) {
                _ if sdwa.sext & bit != 0 => ("sext(", ")"),
                (false, false) => {
                    self.print_operand(operand, slot, processor, names, out);
                    continue;
                }
                (true, false) if operand.reg().is_none() => ("neg(", ")"),
                (true, false) => ("-", ""),
                (false, true) => ("|", "|"),
                (true, true) => ("-|", "|"),
            };
            out.push_str(open);
            self.print_operand(operand, slot, processor, names, out);
            out.push_str(close);
        }
        if !info.format.is_valu() {
            self.print_memory_modifiers(out);
        } else if self.form != Form::Native || self.modifiers != info.plain_modifiers() {
            self.print_alu_modifiers(out);
        }
    }

    fn print_operand(
        &self,
        operand: Operand,
        slot: &OperandInfo,
        processor: &Processor,
        names: &impl Names,
        out: &mut String,
    ) {
        match operand {
            Operand::Reg(reg) => reg.print(out),
            Operand::Const(bits) if slot.role == Role::Imm => self.print_immediate(bits, processor, out),
            Operand::Const(bits) => {
                match inline_code(bits, slot.ty, processor).filter(|_| slot.role != Role::Literal) {
                    Some(248) if slot.ty.bits() == 64 => out.push_str("0.15915494309189532"),
                    Some(code @ FIRST_FLOAT_CODE..) => {
                        out.push_str(INLINE_FLOATS[usize::from(code - FIRST_FLOAT_CODE)].0)
                    }
                    Some(_) => decimal(out, "", slot.ty.sign_extend(bits)),
                    None if slot.ty == Type::F64 && bits as u32 == 0 => hex(out, "", bits >> 32),
                    None => hex(out, "", slot.ty.truncate(bits)),
                }
            }
            Operand::Off if slot.role == Role::Offset => {
                let unit = if processor.has_smem_byte_offset { 1 } else { 4 };
                let offset = self.modifiers.offset / unit;
                hex(out, if offset < 0 { "-" } else { "" }, offset.unsigned_abs().into());
            }
            Operand::Off => out.push_str("off"),
            Operand::Label(label) => names.label(label, out),
            Operand::Symbol(SymbolRef { symbol, relocation, addend }) => {
                names.symbol(symbol, out);
                out.push_str(RELOCATIONS[relocation as usize].0);
                if addend != 0 {
                    decimal(out, if addend > 0 { "+" } else { "" }, addend);
                }
            }
        }
    }

    fn print_immediate(&self, bits: u64, processor: &Processor, out: &mut String) {
        match self.opcode {
            Opcode::s_waitcnt if Waitcnt::from_bits(bits, processor).bits() == bits => {
                let (wait, none) = (Waitcnt::from_bits(bits, processor), Waitcnt::none(processor));
                let counters =
                    [("vmcnt(", wait.vm, none.vm), ("expcnt(", wait.exp, none.exp), ("lgkmcnt(", wait.lgkm, none.lgkm)];
                for (name, count, _) in counters.into_iter().filter(|&(_, count, most)| count < most || wait == none) {
                    decimal(out, name, count);
                    out.push_str(") ");
                }
                out.pop();
            }
            Opcode::s_getreg_b32 | Opcode::s_setreg_b32 | Opcode::s_setreg_imm32_b32 => {
                let Hwreg { id, offset, size } = Hwreg::from_bits(bits);
                out.push_str("hwreg(");
                match HWREGS.get(usize::from(id).wrapping_sub(1)) {
                    Some(name) => out.push_str(name),
                    None => decimal(out, "", id),
                }
                if (offset, size) != (0, 32) {
                    decimal(out, ", ", offset);
                    decimal(out, ", ", size);
                }
                out.push(')');
            }
            _ if self.opcode.info().format == Format::Sopk => hex(out, "", bits),
            _ => decimal(out, "", bits),
        }
    }

    fn print_memory_modifiers(&self, out: &mut String) {
        let (info, modifiers) = (self.opcode.info(), &self.modifiers);
        if info.format.is_salu() {
            return;
        }
        let flags = |out: &mut String, flags: [(bool, &str); 3]| {
            out.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1));
        };
        if info.format == Format::Mtbuf {
            decimal(out, " format:", modifiers.buffer_format);
        }
        flags(out, [(modifiers.idxen, " idxen"), (modifiers.offen, " offen"), (modifiers.addr64, " addr64")]);
        match info.access {
            Some(access) if access.pair != Pair::Single => {
                for (name, offset) in [(" offset0:", modifiers.offset), (" offset1:", modifiers.offset1)] {
                    if offset != 0 {
                        decimal(out, name, offset / access.offset_unit());
                    }
                }
            }
            _ if modifiers.offset == 0 || info.format == Format::Smem && self.operand(Role::Offset) == Operand::Off => {
            }
            _ => decimal(out, " offset:", modifiers.offset),
        }
        // LLVM's assembler wants `lds` before the cache modifiers of a store, and after those of a load.
        let is_dma = info.has(Flags::LDS_DMA);
        if is_dma && info.has(Flags::STORE) {
            out.push_str(" lds");
        }
        flags(
            out,
            [(modifiers.glc || self.returns_through_glc(), " glc"), (modifiers.slc, " slc"), (modifiers.gds, " gds")],
        );
        if is_dma && info.has(Flags::LOAD) {
            out.push_str(" lds");
        }
    }

    fn print_alu_modifiers(&self, out: &mut String) {
        let (info, modifiers) = (self.opcode.info(), &self.modifiers);
        let sources = info.sources().iter().filter(|slot| slot.role != Role::Tied).count();
        let mut mask = |name, mask: u8, default: u8| {
            let bits = (0..sources).chain(info.has(Flags::OP_SEL).then_some(3));
            if bits.clone().any(|bit| (mask ^ default) >> bit & 1 != 0) {
                list(out, name, bits.map(|bit| u16::from(mask >> bit & 1)));
            }
        };
        mask(" op_sel", modifiers.op_sel, 0);
        if info.format == Format::Vop3p {
            mask(" op_sel_hi", modifiers.op_sel_hi, info.plain_modifiers().op_sel_hi);
            mask(" neg_lo", if info.has(Flags::MIXED) { 0 } else { modifiers.neg }, 0);
            mask(" neg_hi", modifiers.neg_hi, 0);
        }
        if modifiers.clamp {
            out.push_str(" clamp");
        }
        out.push_str(["", " mul:2", " mul:4", " div:2"][modifiers.omod as usize]);
        if self.form == Form::Sdwa {
            let Sdwa { dst_sel, dst_unused, src_sel, .. } = modifiers.sdwa;
            if info.format != Format::Vopc {
                out.extend([" dst_sel:", SELECTS[dst_sel as usize], " dst_unused:", UNUSED[dst_unused as usize]]);
            }
            for (name, select) in [" src0_sel:", " src1_sel:"].into_iter().zip(src_sel).take(sources) {
                out.extend([name, SELECTS[select as usize]]);
            }
        } else if self.form == Form::Dpp {
            let Dpp { control, row_mask, bank_mask, bound_ctrl } = modifiers.dpp;
            if let Some((name, _)) = DPP_CONTROLS.iter().find(|named| named.1 == control) {
                out.extend([" ", name]);
            } else if let Some((name, _)) = DPP_SHIFTS.iter().find(|named| named.1 == control & !15) {
                out.extend([" ", name]);
                decimal(out, ":", control & 15);
            } else {
                list(out, " quad_perm", (0..4).map(|lane| control >> (2 * lane) & 3));
            }
            hex(out, " row_mask:", row_mask.into());
            hex(out, " bank_mask:", bank_mask.into());
            if bound_ctrl {
                out.push_str(" bound_ctrl:1");
            }
        }
    }
}
