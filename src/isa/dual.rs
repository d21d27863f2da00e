//! The VOPD format, in which two simple vector instructions issue together.
//!
//! Code keeps them as two [`Inst`]s, the first in [`Form::Dual`]. Both read their sources before either writes.

use super::decode::{FIRST_VGPR_CODE, dword_at};
use super::layout::LITERAL_CODE;
use super::legal::{Checked, require};
use super::{Encoded, Form, Inst, Layouts, Modifiers, Names, Opcode, Operand, Processor, Reg, Role, Type};

/// The top six bits of the first dword.
const FORMAT_BITS: u32 = 0x32;
/// The first instruction's number has four bits, and the second's five.
const FIRST_NUMBERS: u32 = 16;

const NUMBERS: [(Opcode, u32); 16] = [
    (Opcode::v_fmac_f32, 0),
    (Opcode::v_fmaak_f32, 1),
    (Opcode::v_fmamk_f32, 2),
    (Opcode::v_mul_f32, 3),
    (Opcode::v_add_f32, 4),
    (Opcode::v_sub_f32, 5),
    (Opcode::v_subrev_f32, 6),
    (Opcode::v_mul_legacy_f32, 7),
    (Opcode::v_mov_b32, 8),
    (Opcode::v_cndmask_b32, 9),
    (Opcode::v_max_f32, 10),
    (Opcode::v_min_f32, 11),
    (Opcode::v_dot2c_f32_f16, 12),
    (Opcode::v_add_u32, 16),
    (Opcode::v_lshlrev_b32, 17),
    (Opcode::v_and_b32, 18),
];

fn number(opcode: Opcode) -> Option<u32> {
    NUMBERS.into_iter().find(|&(other, _)| other == opcode).map(|(_, number)| number)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dual {
    /// In [`Form::Dual`].
    pub first: Inst,
    /// In [`Form::Native`].
    pub second: Inst,
}

/// One instruction's fields.
struct Fields {
    number: u32,
    dst: u32,
    src0: u32,
    src1: u32,
}

impl Dual {
    /// Whether an opcode can be part of a dual issue.
    pub fn takes(opcode: Opcode) -> bool {
        number(opcode).is_some()
    }

    /// Pairs two instructions, in whatever short or 64-bit form they are. Fails with the first rule that they break.
    ///
    /// That `second` does not need the result of `first` is for the caller to know.
    pub fn new(first: Inst, second: Inst, processor: &Processor) -> Result<Dual, &'static str> {
        let is_plain = |inst: &Inst| matches!(inst.form, Form::Native | Form::E64 | Form::Dual);
        require(is_plain(&first) && is_plain(&second), "a dual issue takes no DPP")?;
        let dual = Dual { first: Inst { form: Form::Dual, ..first }, second: Inst { form: Form::Native, ..second } };
        dual.check(processor).map(|()| dual)
    }

    pub fn check(&self, processor: &Processor) -> Checked {
        let Dual { first, second } = self;
        require(processor.has_dual_issue && processor.wave_size.lanes == 32, "dual issue needs RDNA 3 and wave32")?;
        let can_lead = number(first.opcode).is_some_and(|number| number < FIRST_NUMBERS);
        require(can_lead && number(second.opcode).is_some(), "an instruction cannot take this place in a dual issue")?;
        for inst in [first, second] {
            require(inst.modifiers == Modifiers::NONE, "a dual issue takes no modifiers")?;
            inst.check(processor)?;
        }

        let literals = [first, second].map(|inst| inst.literal(processor));
        let shares_literal = literals[0] == literals[1] && first.symbol() == second.symbol();
        require(literals.contains(&None) || shares_literal, "only one literal is allowed")?;
        let sources = first.sources().iter().chain(second.sources()).filter_map(|source| source.reg());
        let mut scalars: Vec<Reg> = sources.filter(|&reg| reg.is_scalar() && reg != Reg::NULL).collect();
        scalars.sort_unstable();
        scalars.dedup();
        let bus_slots = scalars.len() + usize::from(self.literal(processor).is_some());
        require(bus_slots <= 2, "the constant bus carries only two SGPRs or literals")?;
        self.check_banks(processor)
    }

    /// The two instructions read each operand at the same time, and so need different banks of the VGPRs for it.
    fn check_banks(&self, processor: &Processor) -> Checked {
        const BANKS: [u16; 4] = [2, 4, 4, 2];
        let mut second_vgprs = vgprs_by_port(&self.second);
        let are_moves = self.first.opcode == Opcode::v_mov_b32 && self.second.opcode == Opcode::v_mov_b32;
        if are_moves && processor.layouts == Layouts::Rdna4 {
            // The second move reads through the port of the third source.
            second_vgprs.swap(1, 3);
        }
        for ((first, second), banks) in vgprs_by_port(&self.first).into_iter().zip(second_vgprs).zip(BANKS) {
            if let (Some(first), Some(second)) = (first, second) {
                require(first % banks != second % banks, "two operands of a dual issue are in the same bank")?;
            }
        }
        Ok(())
    }

    fn literal(&self, processor: &Processor) -> Option<u32> {
        self.first.literal(processor).or(self.second.literal(processor))
    }

    /// In bytes.
    pub fn size(&self, processor: &Processor) -> u32 {
        if self.literal(processor).is_some() { 12 } else { 8 }
    }

    pub fn encode(&self, processor: &Processor, out: &mut Vec<u8>) {
        let [x, y] = [&self.first, &self.second].map(|inst| Fields::of(inst, processor));
        let low = FORMAT_BITS << 26 | x.number << 22 | y.number << 17 | x.src1 << 9 | x.src0;
        // The second result's lowest bit is the opposite of the first's.
        let high = x.dst << 24 | y.dst >> 1 << 17 | y.src1 << 9 | y.src0;
        for dword in [low, high].into_iter().chain(self.literal(processor)) {
            out.extend_from_slice(&dword.to_le_bytes());
        }
    }

    /// The pair that `bytes` start with, and its size in bytes.
    pub fn decode(bytes: &[u8], processor: &Processor) -> Option<(Dual, usize)> {
        let (Dual { first, second }, size) = Dual::decode_encoded(bytes, processor)?;
        let [first, second] = [first, second].map(|inst| inst.with_constant_values(processor));
        Some((Dual { first, second }, size))
    }

    /// The same, with each inline constant and each literal as an [`Operand::Encoded`].
    pub(super) fn decode_encoded(bytes: &[u8], processor: &Processor) -> Option<(Dual, usize)> {
        let (low, high) = (dword_at(bytes, 0)?, dword_at(bytes, 1)?);
        if low >> 26 != FORMAT_BITS || !processor.has_dual_issue || processor.wave_size.lanes != 32 {
            return None;
        }
        let fields =
            |number, dst, sources: u32| Fields { number, dst, src0: sources & 0x1ff, src1: sources >> 9 & 0xff };
        let x = fields(low >> 22 & 15, high >> 24, low);
        let y = fields(low >> 17 & 31, high >> 16 & 0xfe | !x.dst & 1, high);

        let literal = dword_at(bytes, 2);
        let first = Inst { form: Form::Dual, ..x.inst(literal, processor)? };
        let dual = Dual { first, second: y.inst(literal, processor)? };
        Some((dual, dual.size(processor) as usize))
    }

    pub fn print(&self, processor: &Processor, names: &impl Names, out: &mut String) {
        self.first.print(processor, names, out);
        out.push_str(" :: ");
        Inst { form: Form::Dual, ..self.second }.print(processor, names, out);
    }

    /// Reads a line such as `v_dual_mov_b32 v0, v1 :: v_dual_add_f32 v3, v4, v5`.
    #[cfg(test)]
    pub fn parse(line: &str, processor: &Processor) -> Result<Dual, String> {
        match super::Statement::parse_inline(line, processor, &|_| None)?[..] {
            [first, second] if first.form == Form::Dual => Ok(Dual { first, second }),
            _ => Err("expected a dual issue".into()),
        }
    }
}

/// The VGPRs of the result and of the three sources. `v_fmamk_f32` reads its addend as the third.
fn vgprs_by_port(inst: &Inst) -> [Option<u16>; 4] {
    std::array::from_fn(|port| inst.operands[port].reg().filter(|reg| reg.is_vgpr()).map(Reg::index))
}

impl Fields {
    fn of(inst: &Inst, processor: &Processor) -> Fields {
        let info = inst.opcode.info();
        let code =
            |role| info.position(role).map_or(0, |index| info.operands[index].code(inst.operands[index], processor));
        let number = number(inst.opcode).expect("the pair is legal");
        Fields { number, dst: code(Role::Dst) & 0xff, src0: code(Role::Src0), src1: code(Role::Src1) & 0xff }
    }

    fn inst(&self, literal: Option<u32>, processor: &Processor) -> Option<Inst> {
        let (opcode, _) =
            NUMBERS.into_iter().find(|&(opcode, number)| number == self.number && opcode.exists_on(processor))?;
        let mut inst = Inst::blank(opcode, Form::Native);
        for (operand, slot) in inst.operands.iter_mut().zip(opcode.info().operands) {
            let code = match slot.role {
                _ if slot.ty == Type::Mask => Reg::VCC.code(processor).into(),
                Role::Src0 => self.src0,
                Role::Src1 => FIRST_VGPR_CODE + self.src1,
                Role::Literal => LITERAL_CODE,
                _ => FIRST_VGPR_CODE + self.dst,
            };
            *operand = match code {
                LITERAL_CODE => Operand::Encoded(Encoded::Literal(literal?)),
                _ => slot.operand_with_code(code, 1, processor)?,
            };
        }
        Some(inst)
    }
}
