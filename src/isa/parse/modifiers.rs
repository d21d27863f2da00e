//! Reads what follows an instruction's operands.

use super::Parser;
use crate::isa::syntax::{DPP_CONTROLS, DPP_SHIFTS, SCOPES, SELECTS, UNUSED};
use crate::isa::syntax::{cache_bit_names, dpp_lane_controls, hint_name};
use crate::isa::{
    BufferFormat, Dpp8, Flags, Form, Format, Inst, Layouts, Omod, Opcode, Operand, Parsed, Role, Scanner,
};
use crate::isa::{Scope, Select, TemporalHint, Unused};

/// The modifiers that may also be written with `no` before them, which is the same as leaving them out.
const SWITCHES: [&str; 11] = ["glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "clamp", "gds", "lds", "tfe"];

/// A list such as `:[1,0,1]`.
struct List {
    length: u32,
    /// The items, with the first in the lowest bits.
    packed: u32,
}

impl Parser<'_> {
    pub(super) fn modifier(&mut self) -> Parsed<()> {
        let start = self.scanner;
        let name = self.scanner.word();
        if name.strip_prefix("no").is_some_and(|name| SWITCHES.contains(&name)) {
            self.needs_long_form = true;
            return Ok(());
        }
        let is_known = self.memory_modifier(name)?
            || self.cache_modifier(name)?
            || self.matrix_modifier(name)?
            || self.alu_modifier(name)?
            || self.sdwa_modifier(name)?
            || self.dpp_modifier(name)?;
        if is_known { Ok(()) } else { Err(start.expected("a modifier")) }
    }

    /// An older syntax has a typed access's format before its last operand: `format:22` or `dfmt:4, nfmt:7`.
    pub(super) fn format_among_operands(&mut self) -> Parsed<()> {
        let mut format = BufferFormat::DEFAULT;
        let column = self.scanner.column();
        while let Some(position) = self.scanner.one_of(&["format", "dfmt", "nfmt"]) {
            match position {
                0 => _ = self.memory_modifier("format")?,
                1 => format.data = self.scanner.value(0, 15)? as u8,
                _ => format.number = self.scanner.value(0, 7)? as u8,
            }
            if position > 0 {
                let bits = format.bits(self.processor).filter(|_| !self.processor.has_unified_buffer_formats);
                self.inst.modifiers.buffer_format =
                    bits.ok_or_else(|| column.error("this processor takes `format:`"))?;
            }
            self.scanner.eat(",");
        }
        Ok(())
    }

    // Each of the next six reads the rest of a modifier of its own group, and returns whether `name` is one.

    fn memory_modifier(&mut self, name: &str) -> Parsed<bool> {
        let info = self.inst.opcode.info();
        if name == "tfe" {
            self.inst.form = Form::Status;
            return Ok(self.drop_status_dword());
        }
        let adds_to_sgpr = info.format == Format::Smem && self.inst.operand(Role::Offset) != Operand::Off;
        let Parser { scanner, processor, inst: Inst { opcode, form, modifiers, .. }, .. } = self;
        match (name, info.pair_offset_unit()) {
            ("offset" | "inst_offset", None) => {
                scanner.expect(":")?;
                if *opcode == Opcode::ds_swizzle_b32 && scanner.eat_call("swizzle") {
                    modifiers.offset = scanner.swizzle()? as i32;
                    scanner.expect(")")?;
                } else {
                    modifiers.offset = scanner.integer_in(i32::MIN.into(), i32::MAX.into())? as i32;
                }
                if adds_to_sgpr && modifiers.offset == 0 && !processor.has_null {
                    *form = Form::ZeroOffset;
                }
            }
            ("offset0", Some(unit)) => modifiers.offset = scanner.value(0, 255)? as i32 * unit,
            ("offset1", Some(unit)) => modifiers.offset1 = scanner.value(0, 255)? as i32 * unit,
            ("offen", _) => modifiers.offen = true,
            ("idxen", _) => modifiers.idxen = true,
            ("addr64", _) => modifiers.addr64 = true,
            ("gds", _) => modifiers.gds = true,
            // This one has already chosen the opcode.
            ("lds", _) if info.has(Flags::LDS_DMA) => {}
            ("format", _) => {
                scanner.expect(":")?;
                modifiers.buffer_format = scanner.buffer_format(processor)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn cache_modifier(&mut self, name: &str) -> Parsed<bool> {
        let info = self.inst.opcode.info();
        let returns = self.inst.returns_through_glc();
        let has_hints = self.processor.layouts == Layouts::Rdna4;
        let [glc, slc, sc1] = cache_bit_names(info, self.processor);
        let Parser { scanner, inst, .. } = self;
        let modifiers = &mut inst.modifiers;
        match name {
            "th" if has_hints => {
                scanner.expect(":")?;
                let start = *scanner;
                let word = match scanner.word() {
                    "TH_DEFAULT" => return Ok(true),
                    "TH_ATOMIC_RT_RETURN" => "TH_ATOMIC_RETURN",
                    word => word,
                };
                let scopes = [Scope::ComputeUnit, Scope::System];
                let is_named =
                    |hint: &TemporalHint| scopes.iter().any(|&scope| hint_name(info, *hint, scope).concat() == word);
                let hint = TemporalHint::ALL.into_iter().find(is_named);
                modifiers.hint = hint.ok_or_else(|| start.expected("a hint that this instruction takes"))?;
                // The hint of an atomic that returns stands for `glc`.
                modifiers.glc = returns;
            }
            "scope" if has_hints => modifiers.scope = Scope::ALL[scanner.named_value(&SCOPES)?],
            _ if has_hints => return Ok(false),
            "dlc" => modifiers.dlc = true,
            _ if name == glc => modifiers.glc = true,
            _ if name == slc => modifiers.slc = true,
            _ if name == sc1 => modifiers.sc1 = true,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn matrix_modifier(&mut self, name: &str) -> Parsed<bool> {
        let info = self.inst.opcode.info();
        let Parser { scanner, inst, .. } = self;
        let mfma = &mut inst.modifiers.mfma;
        match name {
            "cbsz" => mfma.cbsz = scanner.value(0, 7)? as u8,
            "abid" => mfma.abid = scanner.value(0, 15)? as u8,
            "blgp" => mfma.blgp = scanner.value(0, 7)? as u8,
            "neg" if info.format == Format::Mfma => mfma.blgp = scanner.bit_list()?,
            "index_key" if info.has(Flags::WMMA) => inst.modifiers.op_sel = scanner.value(0, 3)? as u8,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn alu_modifier(&mut self, name: &str) -> Parsed<bool> {
        let info = self.inst.opcode.info();
        let Parser { scanner, inst, .. } = self;
        let modifiers = &mut inst.modifiers;
        match name {
            "byte_sel" if info.has(Flags::BYTE_SELECT) => inst.select_byte(scanner.value(0, 3)? as u8),
            "bitop3" if info.format == Format::Vop3 => {
                let Some(index) = info.position(Role::Imm) else { return Ok(false) };
                inst.operands[index] = Operand::Const(scanner.value(0, 255)? as u64);
            }
            "clamp" => modifiers.clamp = true,
            "mul" => modifiers.omod = [Omod::None, Omod::Mul2, Omod::Mul4][scanner.named_value(&["1", "2", "4"])?],
            "div" => modifiers.omod = [Omod::None, Omod::Div2][scanner.named_value(&["1", "2"])?],
            "op_sel" => {
                // Items beyond the opcode's own go to the bits that it lacks, which the check then refuses.
                let items = scanner.bit_list()?;
                let (own, other): (Vec<u8>, _) = (0..4).partition(|bit| info.op_sel_items() >> bit & 1 != 0);
                for (item, bit) in own.into_iter().chain(other).enumerate() {
                    modifiers.op_sel |= (items >> item & 1) << bit;
                }
            }
            "op_sel_hi" => {
                // The bit of a source that the opcode lacks keeps its default.
                let List { length, packed } = scanner.list(1, 4)?;
                let given = length.max(info.listed_sources() as u32);
                modifiers.op_sel_hi = modifiers.op_sel_hi >> given << given | packed as u8;
            }
            "neg_lo" => modifiers.neg = scanner.bit_list()?,
            "neg_hi" => modifiers.neg_hi = scanner.bit_list()?,
            _ => return Ok(false),
        }
        self.needs_long_form = true;
        Ok(true)
    }

    fn sdwa_modifier(&mut self, name: &str) -> Parsed<bool> {
        let sdwa = &mut self.inst.modifiers.sdwa;
        match name {
            "dst_sel" => sdwa.dst_sel = Select::ALL[self.scanner.numbered_value(&SELECTS)?],
            "dst_unused" => sdwa.dst_unused = Unused::ALL[self.scanner.numbered_value(&UNUSED)?],
            "src0_sel" => sdwa.src_sel[0] = Select::ALL[self.scanner.numbered_value(&SELECTS)?],
            "src1_sel" => sdwa.src_sel[1] = Select::ALL[self.scanner.numbered_value(&SELECTS)?],
            _ => return Ok(false),
        }
        self.inst.form = Form::Sdwa;
        Ok(true)
    }

    fn dpp_modifier(&mut self, name: &str) -> Parsed<bool> {
        let dpp = &mut self.inst.modifiers.dpp;
        match name {
            "quad_perm" => dpp.control = self.scanner.list(2, 4)?.packed as u16,
            "dpp8" => {
                self.inst.modifiers.dpp8 = Dpp8::from_bits(self.scanner.list(3, 8)?.packed);
                self.inst.form = Form::Dpp8;
                return Ok(true);
            }
            "fi" => {
                dpp.fetch_inactive = self.scanner.value(0, 1)? != 0;
                return Ok(true);
            }
            "row_mask" => dpp.row_mask = self.scanner.value(0, 15)? as u8,
            "bank_mask" => dpp.bank_mask = self.scanner.value(0, 15)? as u8,
            "bound_ctrl" => {
                // Older assemblers wrote the set bit as `bound_ctrl:0`, so before RDNA 3 both values set it.
                dpp.bound_ctrl = self.scanner.value(0, 1)? == 1 || !self.processor.has_vop3_dpp;
                return Ok(true);
            }
            _ => {
                let is_named = |&(spelling, _): &(&str, u16)| spelling == name;
                if let Some((_, base)) = DPP_SHIFTS.into_iter().find(is_named) {
                    dpp.control = base + self.scanner.value(1, 15)? as u16;
                } else if let Some((_, base)) = dpp_lane_controls(self.processor).into_iter().find(is_named) {
                    dpp.control = base + self.scanner.value(0, 15)? as u16;
                } else if DPP_CONTROLS.iter().any(|(spelling, _)| spelling.split(':').next() == Some(name)) {
                    let column = self.scanner.column();
                    let count =
                        if self.scanner.eat(":") { format!(":{}", self.scanner.integer()?) } else { String::new() };
                    let control =
                        DPP_CONTROLS.into_iter().find(|(spelling, _)| spelling.strip_prefix(name) == Some(&count));
                    (_, dpp.control) = control.ok_or_else(|| column.error(format!("{name} takes no such count")))?;
                } else {
                    return Ok(false);
                }
            }
        }
        self.inst.form = Form::Dpp;
        Ok(true)
    }
}

/// What may follow a modifier's name.
impl Scanner<'_> {
    /// Such as `:12`.
    fn value(&mut self, least: i64, most: i64) -> Parsed<i64> {
        self.expect(":")?;
        self.integer_in(least, most)
    }

    /// Such as `:WORD_1`. Returns the word's position among `names`.
    fn named_value(&mut self, names: &[&str]) -> Parsed<usize> {
        self.expect(":")?;
        self.expect_one_of(names)
    }

    /// The same, where the position may also stand in place of the word.
    fn numbered_value(&mut self, names: &[&str]) -> Parsed<usize> {
        self.expect(":")?;
        match self.one_of(names) {
            Some(position) => Ok(position),
            None if self.is_at("BYTE") || self.is_at("WORD") || self.is_at("UNUSED") => self.expect_one_of(names),
            None => Ok(self.integer_in(0, names.len() as i64 - 1)? as usize),
        }
    }

    /// One to four bits.
    fn bit_list(&mut self) -> Parsed<u8> {
        Ok(self.list(1, 4)?.packed as u8)
    }

    /// Items of this many bits each.
    fn list(&mut self, item_bits: u32, max_length: u32) -> Parsed<List> {
        self.expect(":")?;
        self.expect("[")?;
        let mut list = List { length: 0, packed: 0 };
        loop {
            let item = self.integer_in(0, (1 << item_bits) - 1)? as u32;
            list.packed |= item << (list.length * item_bits);
            list.length += 1;
            if list.length == max_length || !self.eat(",") {
                break;
            }
        }
        self.expect("]")?;
        Ok(list)
    }
}
