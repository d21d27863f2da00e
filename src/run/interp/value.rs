//! A value of any IR type, and its bytes in memory.

use crate::ir::{Sign, Type, Types};
use crate::run::bits::{read_le, write_le};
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

/// An operand.
#[derive(Clone, Copy)]
pub struct TypedDatum<'a> {
    pub ty: Type,
    pub datum: &'a Datum,
}

impl<'a> TypedDatum<'a> {
    pub fn word(self) -> u64 {
        self.datum.word()
    }

    /// A scalar integer or a pointer as a number.
    pub fn number(self, sign: Sign) -> BigInt {
        self.datum.number(self.ty.bits(), sign)
    }

    pub fn lane(self, lane: usize) -> TypedDatum<'a> {
        TypedDatum { ty: self.ty.scalar(), datum: self.datum.lane(lane) }
    }

    /// The bits of a scalar or a vector, lane 0 lowest.
    pub fn packed(self) -> BigUint {
        let lanes = self.datum.members().iter().rev();
        lanes.fold(BigUint::ZERO, |higher, lane| higher << self.ty.scalar_bits() | lane.bits())
    }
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

pub fn power_of_two(exponent: u32) -> BigUint {
    BigUint::one() << exponent
}

/// The bytes in each lane of a type, if they are a whole number and fit in a `u64`. Memory holds such lanes one after
/// another, so they can be read and written with no wide arithmetic.
fn short_lane_bytes(ty: Type) -> Option<usize> {
    let bits = ty.scalar_bits();
    (bits.is_multiple_of(8) && bits <= 64).then_some(bits as usize / 8)
}

impl Datum {
    /// An integer modulo 2^`width`.
    pub fn wrapped(number: BigInt, width: u32) -> Datum {
        if width <= 64 {
            let magnitude = number.iter_u64_digits().next().unwrap_or(0);
            let low = if number < BigInt::ZERO { magnitude.wrapping_neg() } else { magnitude };
            return Datum::from(low & u64::MAX >> (64 - width));
        }
        let mask = BigInt::from(power_of_two(width) - 1u8);
        Datum::Bits((number & mask).into_parts().1)
    }

    /// The integer of this width that is nearest to a number.
    pub fn saturated(number: BigInt, width: u32, sign: Sign) -> Datum {
        let clamped = match sign {
            Sign::Signed => {
                let half = BigInt::from(power_of_two(width - 1));
                number.clamp(-&half, half - 1)
            }
            Sign::Unsigned => number.clamp(BigInt::ZERO, BigInt::from(power_of_two(width)) - 1),
        };
        Datum::wrapped(clamped, width)
    }

    pub fn zero(types: &Types, ty: Type) -> Datum {
        match ty {
            Type::Aggregate(_) => types.members(ty).map(|(member, _)| Datum::zero(types, member)).collect(),
            _ => Datum::by_lane(ty, |_| Datum::from(0)),
        }
    }

    /// A scalar or a vector of the shape of `ty`, from each lane's value.
    pub fn by_lane(ty: Type, lane: impl Fn(usize) -> Datum) -> Datum {
        if ty.is_vector() { (0..ty.lanes() as usize).map(lane).collect() } else { lane(0) }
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
    pub fn number(&self, width: u32, sign: Sign) -> BigInt {
        if sign == Sign::Signed && width <= 64 {
            return sign.extend(self.word(), width).into();
        }
        let unsigned = BigInt::from(self.bits().clone());
        let is_negative = sign == Sign::Signed && unsigned.bit((width - 1).into());
        if is_negative { unsigned - BigInt::from(power_of_two(width)) } else { unsigned }
    }

    /// A pointer of type `ty` plus a number of bytes. The sum wraps within the pointer's index, and keeps any bits above.
    pub fn plus_offset(&self, ty: Type, bytes: BigInt) -> Datum {
        let index_bits = ty.index_type().scalar_bits();
        let sum = Datum::wrapped(BigInt::from(self.word()) + bytes, index_bits);
        Datum::Bits(self.bits() >> index_bits << index_bits | sum.bits())
    }

    /// A scalar is its own one member.
    pub fn members(&self) -> &[Datum] {
        if let Datum::Members(members) = self { members } else { std::slice::from_ref(self) }
    }

    /// A vector's lane. A scalar stands for all lanes.
    pub fn lane(&self, lane: usize) -> &Datum {
        if let Datum::Members(members) = self { &members[lane] } else { self }
    }

    /// A copy with another member at the end of a path of indices. An index out of range changes nothing.
    pub fn with_member(&self, path: &[TypedDatum], member: &Datum) -> Datum {
        let Some((index, rest)) = path.split_first() else { return member.clone() };
        let mut members = self.members().to_vec();
        if let Some(old) = members.get_mut(index.word() as usize) {
            *old = old.with_member(rest, member);
        }
        Datum::Members(members.into())
    }

    /// The inverse of [`TypedDatum::packed`]. Bits beyond the type's are dropped.
    pub fn unpacked(bits: BigUint, ty: Type) -> Datum {
        let width = ty.scalar_bits();
        Datum::by_lane(ty, |lane| Datum::wrapped((&bits >> (lane as u32 * width)).into(), width))
    }

    pub fn read(types: &Types, ty: Type, bytes: &[u8]) -> Datum {
        if ty.is_aggregate() {
            let read_member = |(member, offset)| Datum::read(types, member, &bytes[offset as usize..]);
            return types.members(ty).map(read_member).collect();
        }
        match short_lane_bytes(ty) {
            Some(size) => Datum::by_lane(ty, |lane| read_le(&bytes[lane * size..][..size]).into()),
            None => Datum::unpacked(BigUint::from_bytes_le(&bytes[..types.store_size(ty) as usize]), ty),
        }
    }

    /// Leaves an aggregate's padding as it is.
    pub fn write(&self, types: &Types, ty: Type, bytes: &mut [u8]) {
        if ty.is_aggregate() {
            for (member, (ty, offset)) in self.members().iter().zip(types.members(ty)) {
                member.write(types, ty, &mut bytes[offset as usize..]);
            }
        } else if let Some(size) = short_lane_bytes(ty) {
            for (lane, target) in self.members().iter().zip(bytes.chunks_mut(size)) {
                write_le(target, lane.word());
            }
        } else {
            let size = types.store_size(ty) as usize;
            let mut source = TypedDatum { ty, datum: self }.packed().to_bytes_le();
            source.resize(size, 0);
            bytes[..size].copy_from_slice(&source);
        }
    }
}
