//! Float operations. A half or a float is a dword and a double a pair; signs are changed by integer logic, which
//! selection turns into source modifiers.

use super::machine::{Machine, Operand};
use super::node::{Dag, Kind, Node, Pieces, Unit};
use crate::fold::{Float, Format};
use crate::ir::Flags;
use crate::isa::{Condition, Hwreg, Number, Opcode, Opcode::*, Reg};
use crate::mir::Effect;
use crate::target::{Contract, Denormals, MultiplyAdd};

/// One operation's opcodes for half, float and double.
pub type Family = [Opcode; 3];

pub const ADD: Family = [v_add_f16, v_add_f32, v_add_f64];
pub const MUL: Family = [v_mul_f16, v_mul_f32, v_mul_f64];
pub const FMA: Family = [v_fma_f16, v_fma_f32, v_fma_f64];
pub const MIN: Family = [v_min_f16, v_min_f32, v_min_f64];
pub const MAX: Family = [v_max_f16, v_max_f32, v_max_f64];
pub const RCP: Family = [v_rcp_f16, v_rcp_f32, v_rcp_f64];
pub const RSQ: Family = [v_rsq_f16, v_rsq_f32, v_rsq_f64];
pub const SQRT: Family = [v_sqrt_f16, v_sqrt_f32, v_sqrt_f64];
pub const DIV_FIXUP: Family = [v_div_fixup_f16, v_div_fixup_f32, v_div_fixup_f64];

pub fn member<T: Copy>(family: [T; 3], format: Format) -> T {
    match format {
        Format::Half | Format::BFloat => family[0],
        Format::Single => family[1],
        Format::Double => family[2],
    }
}

/// The sign bit, in the dword that holds it.
pub fn sign_bit(format: Format) -> u32 {
    member([1 << 15, 1 << 31, 1 << 31], format)
}

impl Dag<'_> {
    pub fn denormals(&self, format: Format) -> Denormals {
        let mode = self.target.float_mode;
        if format == Format::Single { mode.f32 } else { mode.f64_f16 }
    }

    pub fn float(&mut self, format: Format, value: f64) -> Node {
        let bits = Float::from_f64(value, format).bits;
        if format == Format::Double { self.int64(bits) } else { self.int(bits as u32) }
    }

    pub fn as_float(&self, format: Format, node: Node) -> Option<Float> {
        self.as_bits(node).map(|bits| Float::new(bits & member([0xffff, u64::MAX, u64::MAX], format), format))
    }

    /// Whether a half has to be computed as a float.
    pub fn is_promoted(&self, format: Format) -> bool {
        format == Format::Half && !self.target.processor.has_16_bit_insts
    }

    /// One of a family on arguments that all have its format. For +, × and √ on halves, rounding through a float gives
    /// the right half.
    pub fn float_op(&mut self, family: Family, format: Format, args: &[Node]) -> Node {
        if !self.is_promoted(format) {
            return self.vector(member(family, format), args);
        }
        let wide: Pieces = args.iter().map(|&arg| self.convert(arg, format, Format::Single)).collect();
        let result = self.vector(family[1], &wide);
        self.convert(result, Format::Single, format)
    }

    /// Any conversion but from double to half, which takes more than the hardware's two steps.
    pub fn convert(&mut self, value: Node, from: Format, to: Format) -> Node {
        match (from, to) {
            _ if from == to => value,
            (Format::Half, _) => {
                // gfx6 and gfx7 have no 16-bit constants, so every one is folded.
                let flushes = matches!(self.denormals(from), Denormals::Flush | Denormals::FlushInputs);
                let single = match self.as_float(from, value) {
                    Some(half) => self.int(half.flushed(flushes).convert(Format::Single).bits as u32),
                    None if self[value].unit == Unit::Const => self.int(0),
                    None => self.vector(v_cvt_f32_f16, &[self.demand(value, 0xffff)]),
                };
                self.convert(single, Format::Single, to)
            }
            (Format::Single, Format::Half) => self.vector(v_cvt_f16_f32, &[value]),
            (Format::Single, Format::Double) => self.vector(v_cvt_f64_f32, &[value]),
            (Format::Double, Format::Single) => self.vector(v_cvt_f32_f64, &[value]),
            _ => unreachable!("the conversion from {from:?} to {to:?} is expanded in IR"),
        }
    }

    /// Changes the dword that holds a float's sign.
    fn with_sign(&mut self, format: Format, value: Node, change: impl FnOnce(&mut Self, Node, u32) -> Node) -> Node {
        if format != Format::Double {
            return change(self, value, sign_bit(format));
        }
        let [low, high] = self.halves(value);
        let high = change(self, high, sign_bit(format));
        self.pair(low, high)
    }

    pub fn fneg(&mut self, format: Format, value: Node) -> Node {
        self.with_sign(format, value, Self::flip)
    }

    pub fn fabs(&mut self, format: Format, value: Node) -> Node {
        self.with_sign(format, value, |dag, dword, sign| dag.mask(dword, sign - 1))
    }

    pub fn copysign(&mut self, format: Format, value: Node, signed: Node) -> Node {
        let signed = self.part(signed, u8::from(format == Format::Double));
        self.with_sign(format, value, |dag, dword, sign| dag.blend(sign - 1, dword, signed))
    }

    pub fn fadd(&mut self, format: Format, a: Node, b: Node) -> Node {
        self.float_op(ADD, format, &[a, b])
    }

    pub fn fsub(&mut self, format: Format, a: Node, b: Node) -> Node {
        let negated = self.fneg(format, b);
        self.fadd(format, a, negated)
    }

    pub fn fmul(&mut self, format: Format, a: Node, b: Node) -> Node {
        self.float_op(MUL, format, &[a, b])
    }

    /// Not for a half that is promoted.
    pub fn fma(&mut self, format: Format, a: Node, b: Node, c: Node) -> Node {
        self.vector(member(FMA, format), &[a, b, c])
    }

    /// The instruction that adds to a product as fast as an addition, if there is one for this mode.
    pub fn multiply_add(&self, format: Format, may_fuse: bool) -> Option<Opcode> {
        Some(match self.target.multiply_add(member([16, 32, 64], format), may_fuse)? {
            MultiplyAdd::Mad if format == Format::Half => v_mad_f16,
            MultiplyAdd::Mad => v_mad_f32,
            MultiplyAdd::Fused => member(FMA, format),
        })
    }

    /// Whether an addition and a multiplication that both have `flags` may round once.
    pub fn may_fuse(&self, flags: Flags) -> bool {
        self.target.contract == Contract::Fast || flags.contains(Flags::CONTRACT)
    }

    pub fn fmuladd(&mut self, format: Format, a: Node, b: Node, c: Node) -> Node {
        let may_fuse = self.target.contract != Contract::Off;
        if let Some(opcode) = self.multiply_add(format, may_fuse) {
            return self.vector(opcode, &[a, b, c]);
        }
        let product = self.fmul(format, a, b);
        self.fadd(format, product, c)
    }

    pub fn fcompare(&mut self, holds: Condition, format: Format, a: Node, b: Node) -> Node {
        if self.is_promoted(format) {
            let [a, b] = [a, b].map(|half| self.convert(half, format, Format::Single));
            return self.compare(holds, Number::F32, a, b);
        }
        self.compare(holds, member([Number::F16, Number::F32, Number::F64], format), a, b)
    }

    /// Whether a float is in one of the classes of `v_cmp_class`. Not for a half that is promoted.
    pub fn class(&mut self, format: Format, value: Node, classes: Node) -> Node {
        self.vector(member([v_cmp_class_f16, v_cmp_class_f32, v_cmp_class_f64], format), &[value, classes])
    }

    /// `exponent` is a whole dword.
    pub fn ldexp(&mut self, format: Format, value: Node, exponent: Node) -> Node {
        if format != Format::Half {
            return self.vector(member([v_ldexp_f16, v_ldexp_f32, v_ldexp_f64], format), &[value, exponent]);
        }
        let single = self.convert(value, format, Format::Single);
        let scaled = self.ldexp(Format::Single, single, exponent);
        self.convert(scaled, Format::Single, format)
    }

    /// Has the hardware keep f32 denormals for the [`Dag::guarded`] nodes that follow, and gives the mode as it was.
    pub fn keep_denormals(&mut self) -> Operand {
        let mut old_mode = Operand::Imm(self.denormals(Format::Single) as u64);
        if self.target.f32_denormals_dynamic {
            old_mode = self.temporary(Kind::DWORD, Unit::Scalar).into();
            let read = Machine::new(s_getreg_b32, &[old_mode], &[Operand::Imm(Hwreg::F32_DENORMALS.bits())]);
            self.selected(read.with_effect(Effect::Ordered));
        }
        self.switch_denormals(Operand::Imm(Denormals::Keep as u64));
        old_mode
    }

    pub fn switch_denormals(&mut self, mode: Operand) {
        let opcode = if matches!(mode, Operand::Imm(_)) { s_setreg_imm32_b32 } else { s_setreg_b32 };
        self.selected(Machine::ordered(opcode, &[Operand::Imm(Hwreg::F32_DENORMALS.bits()), mode]));
    }

    /// `v_div_fmas`, which reads `scaled` from vcc.
    pub fn div_fmas(&mut self, format: Format, a: Node, b: Node, c: Node, scaled: Node) -> Node {
        let (opcode, kind) =
            if format == Format::Double { (v_div_fmas_f64, Kind::PAIR) } else { (v_div_fmas_f32, Kind::DWORD) };
        let result = self.temporary(kind, Unit::Vector);
        self.selected(Machine::new(
            opcode,
            &[result.into()],
            &[a.into(), b.into(), c.into(), Operand::Fixed(scaled, Reg::VCC)],
        ));
        result
    }
}
