//! Reads what follows an instruction's operands.

use super::Parser;
use crate::isa::scanner::{Parsed, Scanner};
use crate::isa::syntax::{DPP_CONTROLS, DPP_SHIFTS, SCOPES, SELECTS, UNUSED};
use crate::isa::syntax::{cache_bit_names, dpp_lane_controls, hint_name};
use crate::isa::{Dpp8, Flags, Form, Format, Inst, Layouts, Omod, Operand, Role, Scope, Select, TemporalHint, Unused};

/// A list such as `:[1,0,1]`.
struct List {
    length: u32,
    /// The items, with the first in the lowest bits.
    packed: u32,
}

impl Parser<'_> {
    pub(super) fn modifier(&mut self) -> Parsed<()> {
        self.scanner.eat(",");
        for (spelling, control) in DPP_CONTROLS {
            if self.scanner.eat(spelling) {
                self.inst.form = Form::Dpp;
                self.inst.modifiers.dpp.control = control;
                return Ok(());
            }
        }

        let start = self.scanner;
        let name = self.scanner.word();
        let is_known = self.memory_modifier(name)?
            || self.cache_modifier(name)?
            || self.matrix_modifier(name)?
            || self.alu_modifier(name)?
            || self.sdwa_modifier(name)?
            || self.dpp_modifier(name)?;
        if is_known { Ok(()) } else { Err(start.expected("a modifier")) }
    }

    // Each of the next six reads the rest of a modifier of its own group, and returns whether `name` is one.

    fn memory_modifier(&mut self, name: &str) -> Parsed<bool> {
        let info = self.inst.opcode.info();
        let Parser { scanner, inst: Inst { modifiers, .. }, .. } = self;
        match (name, info.pair_offset_unit()) {
            ("offset", None) => modifiers.offset = scanner.value(i32::MIN.into(), i32::MAX.into())? as i32,
            ("offset0", Some(unit)) => modifiers.offset = scanner.value(0, 255)? as i32 * unit,
            ("offset1", Some(unit)) => modifiers.offset1 = scanner.value(0, 255)? as i32 * unit,
            ("offen", _) => modifiers.offen = true,
            ("idxen", _) => modifiers.idxen = true,
            ("addr64", _) => modifiers.addr64 = true,
            ("gds", _) => modifiers.gds = true,
            // This one has already chosen the opcode.
            ("lds", _) if info.has(Flags::LDS_DMA) => {}
            ("format", _) => modifiers.buffer_format = scanner.value(0, 127)? as u8,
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
                let word = scanner.word();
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
                // The bits beyond the list keep their defaults.
                let List { length, packed } = scanner.list(1, 4)?;
                modifiers.op_sel_hi = modifiers.op_sel_hi >> length << length | packed as u8;
            }
            "neg_lo" => modifiers.neg = scanner.bit_list()?,
            "neg_hi" => modifiers.neg_hi = scanner.bit_list()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn sdwa_modifier(&mut self, name: &str) -> Parsed<bool> {
        let sdwa = &mut self.inst.modifiers.sdwa;
        match name {
            "dst_sel" => sdwa.dst_sel = Select::ALL[self.scanner.named_value(&SELECTS)?],
            "dst_unused" => sdwa.dst_unused = Unused::ALL[self.scanner.named_value(&UNUSED)?],
            "src0_sel" => sdwa.src_sel[0] = Select::ALL[self.scanner.named_value(&SELECTS)?],
            "src1_sel" => sdwa.src_sel[1] = Select::ALL[self.scanner.named_value(&SELECTS)?],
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
                // Older assemblers wrote the set bit as `bound_ctrl:0`, so both values set it. Alone, it implies no form.
                self.scanner.value(0, 1)?;
                dpp.bound_ctrl = true;
                return Ok(true);
            }
            _ => {
                let is_named = |&(spelling, _): &(&str, u16)| spelling == name;
                if let Some((_, base)) = DPP_SHIFTS.into_iter().find(is_named) {
                    dpp.control = base + self.scanner.value(1, 15)? as u16;
                } else if let Some((_, base)) = dpp_lane_controls(self.processor).into_iter().find(is_named) {
                    dpp.control = base + self.scanner.value(0, 15)? as u16;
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
        self.one_of(names).ok_or_else(|| self.expected(&names.join(", ")))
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
