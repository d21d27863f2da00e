//! Turns the constant that initialises a global into bytes and relocations.

use super::symbols::Slot;
use crate::diag::{Error, Result};
use crate::ir::{AddrSpace, Body, Data, Op, Relocation, Type, Types, Value, low_mask};
use num_bigint::BigUint;

/// What a relocation can express: a number, plus the address of at most one symbol.
#[derive(Clone, Copy, PartialEq)]
pub struct LinkTimeValue {
    pub symbol: Option<Slot>,
    /// It is sign-extended from the width of the value's type.
    pub addend: i64,
}

impl LinkTimeValue {
    fn number(addend: i64) -> LinkTimeValue {
        LinkTimeValue { symbol: None, addend }
    }

    fn plus(self, bytes: i64) -> LinkTimeValue {
        LinkTimeValue { addend: self.addend.wrapping_add(bytes), ..self }
    }

    /// The result of an integer operation, unless it needs the value of an address.
    fn combine(self, op: Op, other: LinkTimeValue) -> Option<LinkTimeValue> {
        match (op, self.symbol, other.symbol) {
            (Op::Add, _, None) => Some(self.plus(other.addend)),
            (Op::Add, None, _) => Some(other.plus(self.addend)),
            (Op::Sub, _, None) => Some(self.plus(other.addend.wrapping_neg())),
            // (@g + a) - (@g + b)  =>  a - b
            (Op::Sub, first, second) if first == second => Some(Self::number(self.addend.wrapping_sub(other.addend))),
            (Op::Mul, None, None) => Some(Self::number(self.addend.wrapping_mul(other.addend))),
            (Op::Xor, None, None) => Some(Self::number(self.addend ^ other.addend)),
            _ => None,
        }
    }

    /// The result of a cast that truncates or zero-extends. An address needs 32 bits at least.
    fn resize(self, from: Type, to: Type) -> Option<LinkTimeValue> {
        match self.symbol {
            None => Some(Self::number(self.addend & low_mask(from.bits()) as i64)),
            Some(_) if to.bits() >= 32 => Some(self),
            Some(_) => None,
        }
    }

    /// The result of `addrspacecast`. Between the flat space and a segment, only the null pointer is known before the
    /// kernel runs: it is 0 in the first and -1 in the second.
    fn cast_space(self, from: Type, to: Type) -> Option<LinkTimeValue> {
        let is_segment = |ty: Type| matches!(ty.space(), Some(AddrSpace::Local | AddrSpace::Private));
        let flat_null = Self::number(0);
        let segment_null = Self::number(-1);
        match (is_segment(from), is_segment(to)) {
            (false, false) => Some(self),
            (false, true) if self == flat_null => Some(segment_null),
            (true, false) if self == segment_null => Some(flat_null),
            _ => None,
        }
    }
}

/// Evaluates the constants of a body.
pub struct Evaluator<'a> {
    pub body: &'a Body,
    pub types: &'a Types,
}

impl Evaluator<'_> {
    pub fn lay_out(&self, value: Value) -> Result<Data> {
        let mut data = Data::default();
        self.write(value, 0, &mut data)?;
        Ok(data)
    }

    /// Writes a constant at an offset, past which `data` holds nothing yet.
    fn write(&self, value: Value, offset: u64, data: &mut Data) -> Result<()> {
        let body = self.body;
        let ty = body.ty(value);
        match body.op(value) {
            Op::Zero | Op::Null | Op::Undef | Op::Poison => {}
            Op::Int | Op::Float => match body.number(value) {
                Some(bits) => write_bytes(&bits.to_le_bytes(), offset, data),
                None => write_bytes(&body.big_int(value).unwrap_or_default().to_bytes_le(), offset, data),
            },
            Op::Composite if ty.is_aggregate() => {
                for (&member, (_, member_offset)) in body.operands(value).iter().zip(self.types.members(ty)) {
                    self.write(member, offset + member_offset, data)?;
                }
            }
            Op::Composite if ty.scalar_bits().is_multiple_of(8) => {
                let stride = u64::from(ty.scalar_bits() / 8);
                for (lane, &element) in (0..).zip(body.operands(value)) {
                    self.write(element, offset + lane * stride, data)?;
                }
            }
            Op::Composite => write_bytes(&self.pack_lanes(value)?.to_bytes_le(), offset, data),
            _ => self.write_expression(value, offset, data)?,
        }
        Ok(())
    }

    /// The bits of a vector whose elements are not whole bytes, and so have no padding between them.
    fn pack_lanes(&self, vector: Value) -> Result<BigUint> {
        let mut bits = BigUint::ZERO;
        for &element in self.body.operands(vector).iter().rev() {
            bits <<= self.body.ty(element).bits();
            if !self.body.is_undefined(element) {
                bits |= self.body.big_int(element).ok_or_else(|| self.unsupported(element))?;
            }
        }
        Ok(bits)
    }

    fn write_expression(&self, value: Value, offset: u64, data: &mut Data) -> Result<()> {
        let bits = self.body.ty(value).bits();
        match self.evaluate(value) {
            Some(LinkTimeValue { symbol: None, addend }) => {
                write_bytes(&(addend as u128 & low_mask(bits)).to_le_bytes(), offset, data);
            }
            Some(LinkTimeValue { symbol: Some(slot), addend }) if matches!(bits, 32 | 64) => {
                data.relocations.push(Relocation { offset, size: (bits / 8) as u8, symbol: slot.as_symbol(), addend });
            }
            _ => return Err(self.unsupported(value)),
        }
        Ok(())
    }

    fn unsupported(&self, value: Value) -> Error {
        Error::new(self.body[value].span, "this is not supported in an initialiser")
    }

    /// The value of a scalar constant or constant expression of up to 64 bits.
    pub fn evaluate(&self, value: Value) -> Option<LinkTimeValue> {
        let body = self.body;
        let ty = body.ty(value);
        if !ty.is_scalar() || ty.bits() > 64 {
            return None;
        }
        let result = match (body.op(value), body.operands(value)) {
            (Op::Global(id), _) => LinkTimeValue { symbol: Some(Slot::of(id)), addend: 0 },
            (Op::Null | Op::Undef | Op::Poison, _) => LinkTimeValue::number(0),
            (Op::Int | Op::Float, _) => LinkTimeValue::number(body.number(value)? as i64),
            (Op::PtrToInt | Op::IntToPtr | Op::ZExt | Op::Trunc | Op::Bitcast, &[source]) => {
                self.evaluate(source)?.resize(body.ty(source), ty)?
            }
            (Op::AddrSpaceCast, &[source]) => self.evaluate(source)?.cast_space(body.ty(source), ty)?,
            (Op::Gep(_), &[base, ..]) => self.evaluate(base)?.plus(body.gep_constant_offset(value, self.types)?),
            (op, &[x, y]) if op.is_int_binary() => self.evaluate(x)?.combine(op, self.evaluate(y)?)?,
            _ => return None,
        };
        let unused_bits = 64 - ty.bits();
        Some(LinkTimeValue { addend: (result.addend << unused_bits) >> unused_bits, ..result })
    }
}

/// Writes bytes at an offset, past which `data` holds nothing yet. Zeros at the end stay implied.
fn write_bytes(bytes: &[u8], offset: u64, data: &mut Data) {
    if let Some(last) = bytes.iter().rposition(|&byte| byte != 0) {
        data.bytes.resize(offset as usize, 0);
        data.bytes.extend_from_slice(&bytes[..=last]);
    }
}
