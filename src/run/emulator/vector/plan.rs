//! How the vector ALU runs an instruction, worked out once when it is decoded.

use super::small_floats::Conversion;
use crate::ir::Sign;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Form, Format, Inst, Modifiers, Processor, Role, Select, Type, Unused};
use crate::run::bits::has_bit;
use crate::run::emulator::lanes::Row;
use crate::run::matrix::Product;

pub enum Plan {
    /// Each lane computes from three sources of at most 64 bits. A few opcodes with this plan have code of their own.
    LaneByLane(Operands),
    Matrix(Box<Product>),
    Conversion(Box<Conversion>),
}

impl Plan {
    pub fn of(inst: &Inst, processor: &Processor) -> Plan {
        if let Some(product) = Product::of(inst.opcode, inst.modifiers, processor) {
            Plan::Matrix(Box::new(product))
        } else if let Some(conversion) = Conversion::of(inst.opcode.info(), processor) {
            Plan::Conversion(Box::new(conversion))
        } else {
            Plan::LaneByLane(Operands::of(inst, processor))
        }
    }

    pub fn product(&self) -> Option<&Product> {
        if let Plan::Matrix(product) = self { Some(product) } else { None }
    }
}

/// How an instruction reads its sources and writes its result.
pub struct Operands {
    pub source_types: [Type; 3],
    /// The instruction's own, with those that it implies, and without those to which it gives another meaning.
    pub source_modifiers: Modifiers,
    /// `None` if the result takes its whole register.
    pub result_part: Option<ResultPart>,
}

impl Operands {
    fn of(inst: &Inst, processor: &Processor) -> Operands {
        let info = inst.opcode.info();
        let mut source_types = [Type::B32; 3];
        let mut modifiers = inst.modifiers;
        for (index, (ty, source)) in source_types.iter_mut().zip(info.sources()).enumerate() {
            let bit = 1 << index;
            *ty = source.ty;
            if info.has(Flags::MIXED) && !has_bit(modifiers.op_sel_hi, index) {
                *ty = Type::F32;
            } else if *ty == Type::B32 && info.half_bit(info.defs().len() + index) != 0 {
                *ty = Type::B16;
            } else if info.format != Format::Vop3p && is_pair_of_halves(*ty) {
                // Outside VOP3P the halves stay in their places, and one `neg` serves both.
                modifiers.op_sel &= !bit;
                modifiers.op_sel_hi |= bit;
                modifiers.neg_hi |= modifiers.neg & bit;
            } else if source.role == Role::Tied && modifiers.op_sel & Modifiers::OP_SEL_RESULT != 0 {
                modifiers.op_sel |= bit;
            }
        }
        if info.has(Flags::SIGN_SELECT) {
            modifiers.neg = 0;
        }
        Operands { source_types, source_modifiers: modifiers, result_part: ResultPart::of(inst, processor) }
    }
}

#[inline]
pub fn is_pair_of_halves(ty: Type) -> bool {
    matches!(ty, Type::PackedB16 | Type::PackedF16 | Type::PackedBf16)
}

/// The part of its register that a result goes to, and what becomes of the rest.
pub struct ResultPart {
    pub select: Select,
    pub unused: Unused,
}

impl ResultPart {
    fn of(inst: &Inst, processor: &Processor) -> Option<ResultPart> {
        let modifiers = &inst.modifiers;
        if inst.form == Form::Sdwa {
            return Some(ResultPart { select: modifiers.sdwa.dst_sel, unused: modifiers.sdwa.dst_unused });
        }
        let select = match inst.opcode {
            v_mad_mixlo_f16 | v_fma_mixlo_f16 => Select::Word0,
            v_mad_mixhi_f16 | v_fma_mixhi_f16 => Select::Word1,
            opcode if !opcode.keeps_other_half(processor) => return None,
            _ if modifiers.op_sel & Modifiers::OP_SEL_RESULT != 0 => Select::Word1,
            _ => Select::Word0,
        };
        Some(ResultPart { select, unused: Unused::Preserve })
    }

    /// Turns each lane's result into its register's new contents.
    pub fn merge(&self, result: &mut Row, old: &Row) {
        let (at, bits) = self.select.bits();
        let part_mask = u32::MAX >> (32 - bits) << at;
        let kept = if self.unused == Unused::Preserve { !part_mask } else { 0 };
        let sign = if self.unused == Unused::Sext { Sign::Signed } else { Sign::Unsigned };
        for (value, old) in result.iter_mut().zip(old) {
            *value = super::extend(*value, bits, sign) << at | old & kept;
        }
    }
}
