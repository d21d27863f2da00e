//! Turns text into instructions, in the syntax of LLVM's assembler.

use super::constant::literal_value;
use super::scanner::{Parsed, Scanner};
use super::syntax::{DPP_CONTROLS, DPP_SHIFTS, HWREGS, SELECTS, UNUSED, form_suffix};
use super::{Accepts, Counter, Flags, Form, Format, Hwreg, Inst, Label, Omod, Opcode, Operand, OperandInfo};
use super::{Processor, Role, Select, Type, Unused, Waitcnt, is_inline};

/// Reads one legal instruction, without label or comment. Fails with a message for the user.
pub fn parse(line: &str, processor: &Processor, find_label: &dyn Fn(&str) -> Option<Label>) -> Parsed<Inst> {
    let mut scanner = Scanner::new(line);
    let mnemonic = scanner.word().to_ascii_lowercase();
    let (name, stated_form) = split_suffix(&mnemonic);

    // `v_mov_b32_dpp` is the compiler's own opcode for what assembly writes as a form of `v_mov_b32`.
    let has_lds_modifier = scanner.rest().split([' ', '\t', ',']).any(|word| word == "lds");
    let is_meant =
        |opcode: &Opcode| *opcode != Opcode::v_mov_b32_dpp && opcode.info().has(Flags::LDS_DMA) == has_lds_modifier;
    let directive = matches!(name, ".long" | ".int" | ".4byte").then_some(Opcode::p_dword);

    // Where opcodes share a spelling, the first whose operands fit is the one.
    let mut last_error = None;
    for opcode in Opcode::named(name, processor).filter(is_meant).chain(directive) {
        let parser = Parser { scanner, processor, find_label, inst: Inst::blank(opcode, Form::Native) };
        match parser.parse(stated_form) {
            Ok(inst) => return Ok(inst),
            Err(error) => last_error = Some(error),
        }
    }
    Err(last_error.unwrap_or_else(|| format!("{} has no instruction '{mnemonic}'", processor.name)))
}

/// An opcode's spelling, and the form that a suffix after it asks for.
fn split_suffix(mnemonic: &str) -> (&str, Option<Form>) {
    for form in [Form::Native, Form::E64, Form::Sdwa, Form::Dpp] {
        if let Some(name) = mnemonic.strip_suffix(form_suffix(form)) {
            return (name, Some(form));
        }
    }
    (mnemonic, None)
}

/// Reads what follows the mnemonic, for one opcode.
struct Parser<'a> {
    scanner: Scanner<'a>,
    processor: &'a Processor,
    find_label: &'a dyn Fn(&str) -> Option<Label>,
    /// What has been read so far. Its form is the one that its modifiers imply.
    inst: Inst,
}

/// A list such as `:[1,0,1]`.
struct List {
    length: u32,
    /// The items, with the first in the lowest bits.
    packed: u8,
}

impl Parser<'_> {
    fn parse(mut self, stated_form: Option<Form>) -> Parsed<Inst> {
        self.operands()?;

        // These are the defaults of SDWA and DPP. `settle_form` takes them back if the form is another.
        self.inst.modifiers.sdwa.dst_unused = Unused::Preserve;
        self.inst.modifiers.dpp.row_mask = 0xf;
        self.inst.modifiers.dpp.bank_mask = 0xf;
        while !self.scanner.is_at_end() {
            self.modifier()?;
        }

        if self.inst.returns_through_glc() {
            if !self.inst.modifiers.glc {
                return Err("an atomic that returns needs glc".into());
            }
            self.inst.modifiers.glc = false;
        }
        self.settle_form(stated_form);
        self.inst.check(self.processor)?;
        Ok(self.inst)
    }

    fn settle_form(&mut self, stated: Option<Form>) {
        let inst = &mut self.inst;
        let info = inst.opcode.info();
        match stated {
            // An opcode that is always VOP3 may be written with `_e64` too.
            Some(Form::E64) if !info.has_e64() => {}
            Some(form) => inst.form = form,
            None => {}
        }

        if inst.form != Form::Sdwa || info.format == Format::Vopc {
            inst.modifiers.sdwa.dst_unused = Unused::Pad;
        }
        if inst.form != Form::Dpp {
            inst.modifiers.dpp.row_mask = 0;
            inst.modifiers.dpp.bank_mask = 0;
        }

        // With no suffix, an instruction takes the 32-bit form if it fits there.
        if stated.is_none() && inst.form == Form::Native && info.has_e64() && inst.check(self.processor).is_err() {
            inst.form = Form::E64;
        }
    }

    fn operands(&mut self) -> Parsed<()> {
        let info = self.inst.opcode.info();
        for (index, slot) in info.operands.iter().enumerate() {
            if slot.role == Role::Tied {
                self.inst.operands[index] = self.inst.operands[0];
                continue;
            }
            if index > 0 {
                self.scanner.expect(",")?;
            }
            self.inst.operands[index] = match index.checked_sub(info.defs().len()) {
                Some(source) => self.source(source, slot)?,
                None => self.operand(slot)?,
            };
        }
        Ok(())
    }

    /// The source with this index, within any of `-`, `neg()`, `sext()`, `abs()` and `||`.
    fn source(&mut self, index: usize, slot: &OperandInfo) -> Parsed<Operand> {
        // A minus before a number is that number's sign.
        let mut ahead = self.scanner;
        let has_minus = ahead.eat("-") && !ahead.is_at_digits();
        if has_minus {
            self.scanner = ahead;
        }
        let in_neg = self.scanner.eat("neg(");
        let in_sext = self.scanner.eat("sext(");
        let in_abs = self.scanner.eat("abs(");
        let in_bars = self.scanner.eat("|");

        if has_minus || in_neg {
            self.inst.modifiers.neg |= 1 << index;
        }
        if in_abs || in_bars {
            self.inst.modifiers.abs |= 1 << index;
        }
        if in_sext {
            self.inst.modifiers.sdwa.sext |= 1 << index;
            self.inst.form = Form::Sdwa;
        }

        let operand = self.operand(slot)?;
        for (is_open, close) in [(in_bars, "|"), (in_abs, ")"), (in_sext, ")"), (in_neg, ")")] {
            if is_open {
                self.scanner.expect(close)?;
            }
        }
        Ok(operand)
    }

    fn operand(&mut self, slot: &OperandInfo) -> Parsed<Operand> {
        if slot.accepts.contains(Accepts::LABEL) {
            let name = self.scanner.word();
            let label = (self.find_label)(name).ok_or_else(|| format!("'{name}' is no label of this statement"))?;
            return Ok(Operand::Label(label));
        }
        if slot.role == Role::Imm {
            return self.immediate().map(Operand::Const);
        }
        if let Some(reg) = self.scanner.reg() {
            // A read-only register has one name at any width.
            return Ok(Operand::Reg(if reg.is_read_only() { reg.part(0, slot.width) } else { reg }));
        }
        if self.scanner.one_of(&["off"]).is_some() {
            return Ok(Operand::Off);
        }
        if slot.role == Role::Offset && self.inst.opcode.info().format == Format::Smem {
            let unit = self.processor.smem_offset_unit();
            self.inst.modifiers.offset = self.scanner.integer_in(0, (i32::MAX / unit).into())? as i32 * unit;
            return Ok(Operand::Off);
        }
        if self.scanner.is_at_digits() || self.scanner.rest().starts_with('-') {
            return self.constant(slot.ty).map(Operand::Const);
        }
        Err(self.scanner.expected("a register or a number"))
    }

    fn constant(&mut self, ty: Type) -> Parsed<u64> {
        if let Some(bits) = self.scanner.float(ty) {
            return Ok(bits);
        }
        let value = match ty.bits() {
            64 => self.scanner.integer()?,
            bits => self.scanner.integer_in(-1 << (bits - 1), (1 << bits) - 1)?,
        };
        let bits = ty.truncate(value as u64);
        Ok(match u32::try_from(value) {
            // A number that fits 32 bits is the literal itself, which a 64-bit operand then widens in its own way.
            Ok(dword) if !is_inline(bits, ty, self.processor) => literal_value(dword, ty),
            _ => bits,
        })
    }

    /// The 16-bit field of a scalar instruction, as a number or in one of its symbolic forms.
    fn immediate(&mut self) -> Parsed<u64> {
        if self.inst.opcode == Opcode::s_waitcnt && self.scanner.rest().contains('(') {
            return self.waitcnt().map(Waitcnt::bits);
        }
        let bits = if self.scanner.eat("hwreg(") {
            self.hwreg()?.bits()
        } else if self.scanner.eat("sendmsg(MSG_INTERRUPT") {
            1
        } else if self.scanner.eat("gpr_idx(") {
            self.indexed_operands()
        } else {
            return Ok(self.scanner.integer_in(-0x8000, 0xffff)? as u64 & 0xffff);
        };
        self.scanner.expect(")")?;
        Ok(bits)
    }

    /// Such as `vmcnt(0) & lgkmcnt(1)`.
    fn waitcnt(&mut self) -> Parsed<Waitcnt> {
        let mut wait = Waitcnt::none(self.processor);
        while let Some(position) = self.scanner.one_of(&Counter::ALL.map(Counter::name)) {
            let count = &mut wait[Counter::ALL[position]];
            self.scanner.expect("(")?;
            *count = self.scanner.integer_in(0, (*count).into())? as u8;
            self.scanner.expect(")")?;
            if !self.scanner.eat("&") {
                self.scanner.eat(",");
            }
        }
        Ok(wait)
    }

    /// What stands within `hwreg()`, such as `HW_REG_MODE, 4, 2`.
    fn hwreg(&mut self) -> Parsed<Hwreg> {
        let id = if let Some(position) = self.scanner.one_of(&HWREGS) {
            position as u8 + 1
        } else if self.scanner.one_of(&["HW_REG_SH_MEM_BASES"]).is_some() {
            Hwreg::SH_MEM_BASES
        } else {
            self.scanner.integer_in(0, 63)? as u8
        };
        let mut hwreg = Hwreg { id, offset: 0, size: 32 };
        if self.scanner.eat(",") {
            hwreg.offset = self.scanner.integer_in(0, 31)? as u8;
            self.scanner.expect(",")?;
            hwreg.size = self.scanner.integer_in(1, 32)? as u8;
        }
        Ok(hwreg)
    }

    /// What stands within `gpr_idx()`, as a bit for each operand that is named.
    fn indexed_operands(&mut self) -> u64 {
        let mut mask = 0;
        while let Some(position) = self.scanner.one_of(&["SRC0", "SRC1", "SRC2", "DST"]) {
            mask |= 1 << position;
            self.scanner.eat(",");
        }
        mask
    }

    fn modifier(&mut self) -> Parsed<()> {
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
            || self.alu_modifier(name)?
            || self.sdwa_modifier(name)?
            || self.dpp_modifier(name)?;
        if is_known { Ok(()) } else { Err(start.expected("a modifier")) }
    }

    // Each of the next four reads the rest of a modifier of its own group, and returns whether `name` is one.

    fn memory_modifier(&mut self, name: &str) -> Parsed<bool> {
        let info = self.inst.opcode.info();
        let Parser { scanner, inst: Inst { modifiers, .. }, .. } = self;
        match (name, info.pair_offset_unit()) {
            ("offset", None) => modifiers.offset = scanner.value(i32::MIN.into(), i32::MAX.into())? as i32,
            ("offset0", Some(unit)) => modifiers.offset = scanner.value(0, 255)? as i32 * unit,
            ("offset1", Some(unit)) => modifiers.offset1 = scanner.value(0, 255)? as i32 * unit,
            ("glc", _) => modifiers.glc = true,
            ("slc", _) => modifiers.slc = true,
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

    fn alu_modifier(&mut self, name: &str) -> Parsed<bool> {
        let sources = self.inst.opcode.info().sources().len().min(3);
        let Parser { scanner, inst: Inst { modifiers, .. }, .. } = self;
        match name {
            "clamp" => modifiers.clamp = true,
            "mul" => modifiers.omod = [Omod::None, Omod::Mul2, Omod::Mul4][scanner.named_value(&["1", "2", "4"])?],
            "div" => modifiers.omod = [Omod::None, Omod::Div2][scanner.named_value(&["1", "2"])?],
            "op_sel" => {
                // The item after the sources is the result's, whose bit is always the fourth.
                let items = scanner.list(1)?.packed;
                modifiers.op_sel = items & ((1 << sources) - 1) | items >> sources << 3;
            }
            "op_sel_hi" => {
                // The bits beyond the list keep their defaults.
                let List { length, packed } = scanner.list(1)?;
                modifiers.op_sel_hi = modifiers.op_sel_hi >> length << length | packed;
            }
            "neg_lo" => modifiers.neg = scanner.list(1)?.packed,
            "neg_hi" => modifiers.neg_hi = scanner.list(1)?.packed,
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
            "quad_perm" => dpp.control = self.scanner.list(2)?.packed.into(),
            "row_mask" => dpp.row_mask = self.scanner.value(0, 15)? as u8,
            "bank_mask" => dpp.bank_mask = self.scanner.value(0, 15)? as u8,
            "bound_ctrl" => {
                // Older assemblers wrote the set bit as `bound_ctrl:0`, so both values set it. Alone, it implies no form.
                self.scanner.value(0, 1)?;
                dpp.bound_ctrl = true;
                return Ok(true);
            }
            _ => match DPP_SHIFTS.into_iter().find(|&(shift, _)| shift == name) {
                Some((_, base)) => dpp.control = base + self.scanner.value(1, 15)? as u16,
                None => return Ok(false),
            },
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

    /// One to four items of this many bits each.
    fn list(&mut self, item_bits: u32) -> Parsed<List> {
        self.expect(":")?;
        self.expect("[")?;
        let mut list = List { length: 0, packed: 0 };
        loop {
            let item = self.integer_in(0, (1 << item_bits) - 1)? as u8;
            list.packed |= item << (list.length * item_bits);
            list.length += 1;
            if list.length == 4 || !self.eat(",") {
                break;
            }
        }
        self.expect("]")?;
        Ok(list)
    }
}
