//! A value of any IR type, and its bytes in memory.

use crate::ir::{Type, Types};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    /// An integer, a float or a pointer. The bits above its width are clear.
    Bits(BigUint),
    /// A vector, a struct or an array.
    Members(Rc<[Datum]>),
}

impl From<u64> for Datum {
    fn from(bits: u64) -> Datum {
        Datum::Bits(bits.into())
    }
}

impl From<bool> for Datum {
    fn from(truth: bool) -> Datum {
        u64::from(truth).into()
    }
}

impl FromIterator<Datum> for Datum {
    fn from_iter<I: IntoIterator<Item = Datum>>(members: I) -> Datum {
        Datum::Members(members.into_iter().collect())
    }
}

pub fn power(exponent: u32) -> BigUint {
    BigUint::one() << exponent
}

impl Datum {
    /// An integer modulo 2^`width`.
    pub fn wrapped(number: BigInt, width: u32) -> Datum {
        if width <= 64 {
            let low = number.iter_u64_digits().next().unwrap_or(0);
            let low = if number < BigInt::ZERO { low.wrapping_neg() } else { low };
            return Datum::from(low & u64::MAX >> (64 - width));
        }
        Datum::Bits((number & BigInt::from(power(width) - 1u8)).into_parts().1)
    }

    pub fn zero(types: &Types, ty: Type) -> Datum {
        match ty {
            Type::Aggregate(_) => types.members(ty).map(|(member, _)| Datum::zero(types, member)).collect(),
            Type::Vector(..) => (0..ty.lanes()).map(|_| Datum::from(0)).collect(),
            _ => Datum::from(0),
        }
    }

    pub fn bits(&self) -> &BigUint {
        let Datum::Bits(bits) = self else { unreachable!("the verifier checks that this is a scalar") };
        bits
    }

    /// The low 64 bits.
    pub fn word(&self) -> u64 {
        self.bits().iter_u64_digits().next().unwrap_or(0)
    }

    pub fn is_true(&self) -> bool {
        !self.bits().is_zero()
    }

    /// An integer of this width as a number.
    pub fn number(&self, width: u32, signed: bool) -> BigInt {
        if signed && width <= 64 {
            return BigInt::from((self.word() << (64 - width)) as i64 >> (64 - width));
        }
        let number = BigInt::from(self.bits().clone());
        if signed && number.bit((width - 1).into()) { number - BigInt::from(power(width)) } else { number }
    }

    /// A scalar is its own one member.
    pub fn members(&self) -> &[Datum] {
        if let Datum::Members(members) = self { members } else { std::slice::from_ref(self) }
    }

    /// A vector's lane; a scalar stands for all lanes.
    pub fn lane(&self, lane: usize) -> &Datum {
        if let Datum::Members(members) = self { &members[lane] } else { self }
    }

    /// A copy with another member at the end of a path of indices. An index out of range changes nothing.
    pub fn with_member(&self, path: &[Datum], member: &Datum) -> Datum {
        let Some((index, rest)) = path.split_first() else { return member.clone() };
        let replace = |(at, old): (usize, &Datum)| {
            if at as u64 == index.word() { old.with_member(rest, member) } else { old.clone() }
        };
        self.members().iter().enumerate().map(replace).collect()
    }

    /// The bits of a scalar or a vector, lane 0 lowest.
    pub fn packed(&self, ty: Type) -> BigUint {
        self.members().iter().rev().fold(BigUint::ZERO, |high, lane| high << ty.scalar_bits() | lane.bits())
    }

    pub fn unpacked(bits: BigUint, ty: Type) -> Datum {
        let width = ty.scalar_bits();
        let lane = |lane: u32| Datum::wrapped((&bits >> (lane * width)).into(), width);
        if ty.is_vector() { (0..ty.lanes()).map(lane).collect() } else { lane(0) }
    }

    pub fn read(types: &Types, ty: Type, bytes: &[u8]) -> Datum {
        if ty.is_aggregate() {
            return types
                .members(ty)
                .map(|(member, offset)| Datum::read(types, member, &bytes[offset as usize..]))
                .collect();
        }
        Datum::unpacked(BigUint::from_bytes_le(&bytes[..types.store_size(ty) as usize]), ty)
    }

    /// Leaves an aggregate's padding as it is.
    pub fn write(&self, types: &Types, ty: Type, bytes: &mut [u8]) {
        if ty.is_aggregate() {
            for (member, (ty, offset)) in self.members().iter().zip(types.members(ty)) {
                member.write(types, ty, &mut bytes[offset as usize..]);
            }
            return;
        }
        let bits = self.packed(ty);
        let source = bits.iter_u64_digits().flat_map(u64::to_le_bytes).chain(std::iter::repeat(0));
        bytes[..types.store_size(ty) as usize].iter_mut().zip(source).for_each(|(to, byte)| *to = byte);
    }
}
