//! A work-item's MODE register, and the float operations that follow its rounding fields.

use super::Interpreted;
use super::float::fuses_multiply_add;
use super::float_format::FloatFormat;
use super::value::{Datum, TypedDatum};
use crate::ir::{Intrinsic, Op, Sign, Type, low_mask};
use crate::isa::Hwreg;
use crate::run::float::Rounding;
use crate::target::{FunctionTarget};
use num_traits::ToPrimitive;

const DENORMAL_FIELDS: u64 = 0xf0;
const DX10_CLAMP_BIT: u32 = 8;
const IEEE_BIT: u32 = 9;

#[derive(Clone, Copy)]
pub struct ModeRegister(u64);

impl ModeRegister {
    pub fn at_start(target: &FunctionTarget) -> ModeRegister {
        let mode = target.float_mode;
        let switches = u64::from(mode.dx10_clamp) << DX10_CLAMP_BIT | u64::from(mode.ieee) << IEEE_BIT;
        ModeRegister(u64::from(mode.bits()) | if target.processor.has_ieee_and_clamp_modes { switches } else { 0 })
    }

    /// `s.getreg`. Of the other registers, only TRAPSTS follows from the IR, and no exception is recorded in it.
    pub fn read(self, field: Hwreg) -> Interpreted<u64> {
        match field.id {
            Hwreg::MODE => Ok(self.0 >> field.offset & low_mask(field.size.into()) as u64),
            Hwreg::TRAPSTS => Ok(0),
            _ => Err("the interpreter knows no hardware register but MODE and TRAPSTS".into()),
        }
    }

    /// `s.setreg`
    pub fn write(&mut self, field: Hwreg, value: u64) -> Interpreted<()> {
        let changed = (self.read(field)? ^ value & low_mask(field.size.into()) as u64) << field.offset;
        if field.id == Hwreg::MODE {
            if changed & DENORMAL_FIELDS != 0 {
                return Err("the interpreter cannot change the mode of denormals".into());
            }
            self.0 ^= changed;
        }
        Ok(())
    }

    fn rounding(self, ty: Type) -> Rounding {
        let field = if ty == Type::Float { self.0 } else { self.0 >> 2 };
        [Rounding::Nearest, Rounding::Up, Rounding::Down, Rounding::ToZero][field as usize & 3]
    }

    /// The result of an operation on scalars, if it follows the mode and that is not to nearest.
    pub fn round_directed(self, op: Op, ty: Type, args: &[TypedDatum], target: &FunctionTarget) -> Option<Datum> {
        if !ty.is_float() || self.rounding(ty) == Rounding::Nearest {
            return None;
        }
        let directed = Directed { format: FloatFormat::new(ty, target), rounding: self.rounding(ty) };
        let operand = |index: usize| FloatFormat::new(args[index].ty, target).decode(args[index].word());
        let convert = |sign| directed.format.with_rounding(directed.rounding).encode_exact(&args[0].number(sign), 0);
        let bits = match op {
            Op::UiToFp => convert(Sign::Unsigned),
            Op::SiToFp => convert(Sign::Signed),
            Op::FAdd => directed.multiply_add([operand(0), 1.0, operand(1)], 0),
            Op::FSub => directed.multiply_add([operand(0), 1.0, -operand(1)], 0),
            Op::FMul => directed.product(operand(0), operand(1), 0),
            Op::FpTrunc => directed.product(operand(0), 1.0, 0),
            Op::Intrinsic(Intrinsic::Ldexp) => {
                directed.product(operand(0), 1.0, args[1].number(Sign::Signed).to_i32()?.into())
            }
            Op::Intrinsic(Intrinsic::FMulAdd) if !fuses_multiply_add(ty, target) => {
                let product = directed.format.decode(directed.product(operand(0), operand(1), 0));
                directed.multiply_add([product, 1.0, operand(2)], 0)
            }
            Op::Intrinsic(Intrinsic::Fma | Intrinsic::FMulAdd) => directed.multiply_add([0, 1, 2].map(operand), 0),
            _ => return None,
        };
        Some(bits.into())
    }
}

#[derive(Clone, Copy)]
struct Directed {
    format: FloatFormat,
    rounding: Rounding,
}

impl Directed {
    /// `x * y * 2^scale`. A zero of the product's own sign adds nothing.
    fn product(self, x: f64, y: f64, scale: i64) -> u64 {
        self.multiply_add([x, y, 0f64.copysign(x * y)], scale)
    }

    /// Rounding down is the mirror of rounding up, which also gives a sum that cancels its negative zero.
    fn multiply_add(self, [x, y, addend]: [f64; 3], scale: i64) -> u64 {
        if self.rounding == Rounding::Down {
            return self.format.with_rounding(Rounding::Up).fused_multiply_add([-x, y, -addend], scale)
                ^ self.format.sign_bit();
        }
        self.format.with_rounding(self.rounding).fused_multiply_add([x, y, addend], scale)
    }
}
