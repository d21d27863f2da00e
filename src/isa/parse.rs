//! Text to instructions, in the syntax of LLVM's assembler.

use super::constant::INLINE_FLOATS;
use super::print::{DPP_CONTROLS, DPP_SHIFTS, HWREGS, SELECTS, UNUSED};
use super::*;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Half as HalfFloat, Single};

type Parsed<T> = Result<T, String>;

pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_word_character)
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$')
}

/// Reads one legal instruction, without label or comment. Fails with a message for the user.
pub fn parse(line: &str, processor: &Processor, find_label: &dyn Fn(&str) -> Option<Label>) -> Parsed<Inst> {
    let mut start = Parser { rest: line, processor, find_label };
    let mnemonic = start.word().to_ascii_lowercase();
    let suffixes = [("_e32", Form::Native), ("_e64", Form::E64), ("_sdwa", Form::Sdwa), ("_dpp", Form::Dpp)];
    let suffixed = suffixes.into_iter().find_map(|(suffix, form)| Some((mnemonic.strip_suffix(suffix)?, Some(form))));
    let (name, form) = suffixed.unwrap_or((&mnemonic, None));
    let data = matches!(name, ".long" | ".int" | ".4byte").then_some(Opcode::p_dword);
    let mut result = Err(format!("{} has no instruction '{mnemonic}'", processor.name));
    let has_lds_modifier = start.rest.split([' ', '\t', ',']).any(|word| word == "lds");
    let is_meant =
        |opcode: &Opcode| *opcode != Opcode::v_mov_b32_dpp && opcode.info().has(Flags::LDS_DMA) == has_lds_modifier;
    for opcode in Opcode::named(name, processor).filter(is_meant).chain(data) {
        result = result.or_else(|_| Parser { ..start }.inst(opcode, form));
    }
    result
}

impl Reg {
    /// Reads a register's name, such as `v7`, `s[4:5]` or `vcc`.
    pub fn named(name: &str) -> Option<Reg> {
        let name = name.trim();
        for (special, reg) in Reg::SPECIALS {
            match name.strip_prefix(special).or(special.strip_prefix("src_").and_then(|short| name.strip_prefix(short)))
            {
                Some("") => return Some(reg),
                Some("_lo") if reg.width() == 2 => return Some(reg.lo()),
                Some("_hi") if reg.width() == 2 => return Some(reg.hi()),
                _ => {}
            }
        }
        let (file, range) = name.split_at_checked(1)?;
        let bracketed = range.strip_prefix('[').and_then(|range| range.strip_suffix(']'));
        let (first, last) = bracketed.map_or((range, range), |range| range.split_once(':').unwrap_or((range, range)));
        let (first, last): (u16, u16) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        let width = u8::try_from(last.checked_sub(first)?).ok().filter(|&width| width < 32)? + 1;
        match file {
            "v" if last < Reg::VGPRS => Some(Reg::vgpr(first, width)),
            "s" if last < Reg::SGPRS => Some(Reg::sgpr(first, width)),
            _ => None,
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    processor: &'a Processor,
    find_label: &'a dyn Fn(&str) -> Option<Label>,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, text: &str) -> bool {
        self.rest.trim_start().strip_prefix(text).inspect(|rest| self.rest = rest).is_some()
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        match self.rest.trim() {
            "" => Err(format!("expected {what} at the end")),
            rest => Err(format!("expected {what} at '{rest}'")),
        }
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("'{text}'")) }
    }

    fn word(&mut self) -> &'a str {
        let (text, word) = (self.rest.trim_start(), is_word_character);
        let taken;
        (taken, self.rest) = text.split_at(text.find(|c| !word(c)).unwrap_or(text.len()));
        taken
    }

    /// Consumes what `read` does only if it succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.rest;
        read(self).or_else(|| {
            self.rest = start;
            None
        })
    }

    /// The position among `names` of the next word.
    fn one_of(&mut self, names: &[&str]) -> Option<usize> {
        self.attempt(|parser| {
            let word = parser.word();
            names.iter().position(|name| *name == word)
        })
    }

    fn number(&mut self) -> Parsed<i64> {
        let number = self.attempt(|parser| {
            let (is_negative, word) = (parser.eat("-"), parser.word());
            let value = match word.split_at_checked(2) {
                Some(("0x" | "0X", digits)) => u64::from_str_radix(digits, 16),
                Some(("0b", digits)) => u64::from_str_radix(digits, 2),
                _ => u64::from_str_radix(word, if word.starts_with('0') { 8 } else { 10 }),
            };
            value.ok().map(|value| if is_negative { value.wrapping_neg() } else { value } as i64)
        });
        number.map_or_else(|| self.expected("a number"), Ok)
    }

    /// A sum of products of numbers.
    fn integer(&mut self) -> Parsed<i64> {
        let (mut sum, mut product) = (0i64, self.number()?);
        loop {
            if self.eat("*") {
                product = product.wrapping_mul(self.number()?);
            } else if self.eat("+") || self.rest.trim_start().starts_with('-') {
                (sum, product) = (sum.wrapping_add(product), self.number()?);
            } else {
                return Ok(sum.wrapping_add(product));
            }
        }
    }

    fn integer_in(&mut self, least: i64, most: i64) -> Parsed<i64> {
        let value = self.integer()?;
        if (least..=most).contains(&value) {
            Ok(value)
        } else {
            Err(format!("{value} is not within {least} to {most}"))
        }
    }

    fn float(&mut self, ty: Type) -> Option<u64> {
        let text = self.rest.trim_start();
        let end = text.find(|c: char| !c.is_ascii_digit() && !".eE+-".contains(c)).unwrap_or(text.len());
        let value: f64 = Some(&text[..end]).filter(|number| number.contains(['.', 'e', 'E']))?.parse().ok()?;
        self.rest = &text[end..];
        let double = Double::from_bits(value.to_bits().into());
        let bits = match ty {
            Type::F16 | Type::B16 | Type::PackedF16 => {
                rustc_apfloat::FloatConvert::<HalfFloat>::convert(double, &mut false).value.to_bits()
            }
            _ if ty.bits() == 32 => rustc_apfloat::FloatConvert::<Single>::convert(double, &mut false).value.to_bits(),
            // The usual spelling of 1/2π has too few digits for an f64.
            _ if text[..end] == *INLINE_FLOATS[8].0 => INLINE_FLOATS[8].3.into(),
            _ => double.to_bits(),
        };
        Some(bits as u64)
    }

    fn constant(&mut self, ty: Type) -> Parsed<u64> {
        if let Some(bits) = self.float(ty) {
            return Ok(bits);
        }
        let value = if ty.bits() == 64 {
            self.integer()?
        } else {
            self.integer_in(-1 << (ty.bits() - 1), (1 << ty.bits()) - 1)?
        };
        let bits = ty.truncate(value as u64);
        // What fits 32 bits is the literal itself.
        let word = u32::try_from(value).ok().filter(|_| !is_inline(bits, ty, self.processor));
        Ok(word.map_or(bits, |word| constant::literal_value(word, ty)))
    }

    fn reg(&mut self) -> Option<Reg> {
        self.attempt(|parser| {
            let start = parser.rest;
            parser.word();
            if parser.rest.starts_with('[') {
                parser.rest = parser.rest.split_once(']')?.1;
            }
            Reg::named(&start[..start.len() - parser.rest.len()])
        })
    }

    fn inst(&mut self, opcode: Opcode, form: Option<Form>) -> Parsed<Inst> {
        let info = opcode.info();
        let operands = [Operand::Off; Inst::MAX_OPERANDS];
        let mut inst =
            Inst { opcode, form: Form::Native, verbatim: false, operands, modifiers: info.plain_modifiers() };
        for (index, slot) in info.operands.iter().enumerate() {
            if slot.role == Role::Tied {
                inst.operands[index] = inst.operands[0];
                continue;
            }
            if index > 0 {
                self.expect(",")?;
            }
            let bit = index.checked_sub(info.defs().len()).map_or(0, |source| 1 << source);
            inst.operands[index] = self.modified_operand(opcode, slot, bit, &mut inst.modifiers)?;
        }
        if inst.modifiers.sdwa.sext != 0 {
            inst.form = Form::Sdwa;
        }
        (inst.modifiers.sdwa.dst_unused, inst.modifiers.dpp.row_mask, inst.modifiers.dpp.bank_mask) =
            (Unused::Preserve, 15, 15);
        while !self.rest.trim().is_empty() {
            self.modifier(&mut inst)?;
        }
        if inst.returns_through_glc() && !std::mem::take(&mut inst.modifiers.glc) {
            return Err("an atomic that returns needs glc".into());
        }
        inst.form = form.filter(|&form| form != Form::E64 || info.has_e64()).unwrap_or(inst.form);
        if inst.form != Form::Sdwa || info.format == Format::Vopc {
            inst.modifiers.sdwa.dst_unused = Unused::Pad;
        }
        if inst.form != Form::Dpp {
            (inst.modifiers.dpp.row_mask, inst.modifiers.dpp.bank_mask) = (0, 0);
        }
        if form.is_none() && inst.form == Form::Native && info.has_e64() && inst.check(self.processor).is_err() {
            inst.form = Form::E64;
        }
        inst.check(self.processor)?;
        Ok(inst)
    }

    /// An operand within any of `-`, `neg()`, `||`, `abs()` and `sext()`. `bit` is its place in the modifiers' masks.
    fn modified_operand(
        &mut self,
        opcode: Opcode,
        slot: &OperandInfo,
        bit: u8,
        modifiers: &mut Modifiers,
    ) -> Parsed<Operand> {
        let is_number = |text: &str| text.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let has_minus =
            bit != 0 && self.attempt(|parser| (parser.eat("-") && !is_number(parser.rest)).then_some(())).is_some();
        let wrappers = [("neg(", ")"), ("sext(", ")"), ("abs(", ")"), ("|", "|")];
        let opened = wrappers.map(|(open, _)| bit != 0 && self.eat(open));
        let [neg, sext, abs, bars] = opened;
        modifiers.neg |= bit * u8::from(has_minus || neg);
        modifiers.abs |= bit * u8::from(abs || bars);
        modifiers.sdwa.sext |= bit * u8::from(sext);
        let operand = self.operand(opcode, slot, modifiers)?;
        for ((_, close), _) in wrappers.into_iter().zip(opened).rev().filter(|(_, opened)| *opened) {
            self.expect(close)?;
        }
        Ok(operand)
    }

    fn operand(&mut self, opcode: Opcode, slot: &OperandInfo, modifiers: &mut Modifiers) -> Parsed<Operand> {
        if slot.accepts.contains(Accepts::LABEL) {
            let name = self.word();
            return (self.find_label)(name)
                .map(Operand::Label)
                .ok_or(format!("'{name}' is no label of this statement"));
        }
        Ok(if slot.role == Role::Imm {
            Operand::Const(self.immediate(opcode)?)
        } else if let Some(reg) = self.reg() {
            Operand::Reg(if reg.is_read_only() { reg.part(0, slot.width) } else { reg })
        } else if self.one_of(&["off"]).is_some() {
            Operand::Off
        } else if slot.role == Role::Offset && opcode.info().format == Format::Smem {
            let unit = if self.processor.has_smem_byte_offset { 1 } else { 4 };
            modifiers.offset = (self.integer_in(0, i64::from(i32::MAX) / unit)? * unit) as i32;
            Operand::Off
        } else if self.rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.') {
            Operand::Const(self.constant(slot.ty)?)
        } else {
            return self.expected("a register or a number");
        })
    }

    fn immediate(&mut self, opcode: Opcode) -> Parsed<u64> {
        if opcode == Opcode::s_waitcnt && self.rest.contains('(') {
            let mut wait = Waitcnt::none(self.processor);
            while let Some(counter) = self.one_of(&["vmcnt", "expcnt", "lgkmcnt"]) {
                let count =
                    [&mut wait.vm, &mut wait.exp, &mut wait.lgkm].into_iter().nth(counter).expect("three names");
                self.expect("(")?;
                *count = self.integer_in(0, (*count).into())? as u8;
                self.expect(")")?;
                let _separator = self.eat("&") || self.eat(",");
            }
            return Ok(wait.bits());
        }
        let bits = if self.eat("hwreg(") {
            let named = self.one_of(&HWREGS).map(|index| index as u8 + 1);
            let named = named.or_else(|| self.one_of(&["HW_REG_SH_MEM_BASES"]).map(|_| Hwreg::SH_MEM_BASES));
            let id = named.map_or_else(|| self.integer_in(0, 63).map(|id| id as u8), Ok)?;
            let mut hwreg = Hwreg { id, offset: 0, size: 32 };
            if self.eat(",") {
                hwreg.offset = self.integer_in(0, 31)? as u8;
                self.expect(",")?;
                hwreg.size = self.integer_in(1, 32)? as u8;
            }
            hwreg.bits()
        } else if self.eat("sendmsg(MSG_INTERRUPT") {
            1
        } else if self.eat("gpr_idx(") {
            let mut modes = 0;
            while let Some(mode) = self.one_of(&["SRC0", "SRC1", "SRC2", "DST"]) {
                modes |= 1 << mode;
                self.eat(",");
            }
            modes
        } else {
            return Ok(self.integer_in(-0x8000, 0xffff)? as u64 & 0xffff);
        };
        self.expect(")")?;
        Ok(bits)
    }

    /// `:[a,b,…]`, as the items' number and their values packed from bit 0.
    fn list(&mut self, item_bits: u32) -> Parsed<(u32, u8)> {
        self.expect(":")?;
        self.expect("[")?;
        let (mut count, mut packed) = (0, 0);
        while count == 0 || count < 4 && self.eat(",") {
            packed |= (self.integer_in(0, (1 << item_bits) - 1)? as u8) << (count * item_bits);
            count += 1;
        }
        self.expect("]")?;
        Ok((count, packed))
    }

    fn value(&mut self, least: i64, most: i64) -> Parsed<i64> {
        self.expect(":")?;
        self.integer_in(least, most)
    }

    fn named_value(&mut self, names: &[&str]) -> Parsed<usize> {
        self.expect(":")?;
        self.one_of(names).map_or_else(|| self.expected(&names.join(", ")), Ok)
    }

    fn modifier(&mut self, inst: &mut Inst) -> Parsed<()> {
        let (info, modifiers) = (inst.opcode.info(), &mut inst.modifiers);
        self.eat(",");
        if let Some((_, control)) = DPP_CONTROLS.into_iter().find(|(name, _)| self.eat(name)) {
            (inst.form, modifiers.dpp.control) = (Form::Dpp, control);
            return Ok(());
        }
        let pair_unit = info.access.filter(|access| access.pair != Pair::Single).map(Access::offset_unit);
        let (start, name) = (self.rest, self.word());
        match (name, pair_unit) {
            ("offset", None) => modifiers.offset = self.value(i32::MIN.into(), i32::MAX.into())? as i32,
            ("offset0", Some(unit)) => modifiers.offset = self.value(0, 255)? as i32 * unit,
            ("offset1", Some(unit)) => modifiers.offset1 = self.value(0, 255)? as i32 * unit,
            ("glc", _) => modifiers.glc = true,
            ("slc", _) => modifiers.slc = true,
            ("offen", _) => modifiers.offen = true,
            ("idxen", _) => modifiers.idxen = true,
            ("addr64", _) => modifiers.addr64 = true,
            ("gds", _) => modifiers.gds = true,
            ("lds", _) if info.has(Flags::LDS_DMA) => {}
            ("format", _) => modifiers.buffer_format = self.value(0, 127)? as u8,
            ("clamp", _) => modifiers.clamp = true,
            ("mul", _) => modifiers.omod = [Omod::None, Omod::Mul2, Omod::Mul4][self.named_value(&["1", "2", "4"])?],
            ("div", _) => modifiers.omod = [Omod::None, Omod::Div2][self.named_value(&["1", "2"])?],
            ("op_sel", _) => {
                // The item after the sources is the result's.
                let (mask, sources) = (self.list(1)?.1, info.sources().len().min(3));
                modifiers.op_sel = mask & ((1 << sources) - 1) | mask >> sources << 3;
            }
            ("op_sel_hi", _) => {
                let (count, mask) = self.list(1)?;
                modifiers.op_sel_hi = modifiers.op_sel_hi >> count << count | mask;
            }
            ("neg_lo", _) => modifiers.neg = self.list(1)?.1,
            ("neg_hi", _) => modifiers.neg_hi = self.list(1)?.1,
            ("dst_sel", _) => modifiers.sdwa.dst_sel = Select::ALL[self.named_value(&SELECTS)?],
            ("dst_unused", _) => modifiers.sdwa.dst_unused = Unused::ALL[self.named_value(&UNUSED)?],
            ("src0_sel", _) => modifiers.sdwa.src_sel[0] = Select::ALL[self.named_value(&SELECTS)?],
            ("src1_sel", _) => modifiers.sdwa.src_sel[1] = Select::ALL[self.named_value(&SELECTS)?],
            ("quad_perm", _) => modifiers.dpp.control = self.list(2)?.1.into(),
            ("row_mask", _) => modifiers.dpp.row_mask = self.value(0, 15)? as u8,
            ("bank_mask", _) => modifiers.dpp.bank_mask = self.value(0, 15)? as u8,
            // Both `bound_ctrl:0` and `bound_ctrl:1` set the bit.
            ("bound_ctrl", _) => modifiers.dpp.bound_ctrl = self.value(0, 1)? >= 0,
            _ => match DPP_SHIFTS.into_iter().find(|shift| shift.0 == name) {
                Some((_, control)) => modifiers.dpp.control = control + self.value(1, 15)? as u16,
                None => return Parser { rest: start, ..*self }.expected("a modifier"),
            },
        }
        match name {
            "dst_sel" | "dst_unused" | "src0_sel" | "src1_sel" => inst.form = Form::Sdwa,
            "quad_perm" | "row_shl" | "row_shr" | "row_ror" | "row_mask" | "bank_mask" => inst.form = Form::Dpp,
            _ => {}
        }
        Ok(())
    }
}
