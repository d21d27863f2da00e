//! Making and reading a body's constants. Equal constants are one value, so `==` on values compares them.

use super::{Body, Flags, GlobalId, Op, Replacements, Symbol, Type, Value};
use crate::diag::Span;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use rustc_apfloat::ieee::{BFloat, Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// A body's constants, for finding one that exists already, and the bits of its numbers.
#[derive(Clone, Debug, Default)]
pub(super) struct Constants {
    /// The bits of the numbers that fit 128 bits, by their `Inst::extra`.
    bits: Vec<u128>,
    /// The bits of the others, by their `Inst::extra` without [`WIDE`].
    wide_bits: Vec<BigUint>,
    numbers: FxHashMap<(Type, u128), Value>,
    wide_numbers: FxHashMap<(Type, BigUint), Value>,
    /// All other constants, by their operation, type and members.
    others: FxHashMap<(Op, Type, SmallVec<[Value; 4]>), Value>,
}

/// Marks the `Inst::extra` of a number whose bits are in `Constants::wide_bits`.
const WIDE: u32 = 1 << 31;

/// A mask of the low `bits` bits, or of all 128.
pub fn low_mask(bits: u32) -> u128 {
    if bits >= 128 { u128::MAX } else { (1 << bits) - 1 }
}

/// A double, rounded to the nearest number of a float type.
pub(super) struct Narrowed {
    pub bits: u64,
    pub is_exact: bool,
}

pub(super) fn narrow(scalar: Type, value: f64) -> Narrowed {
    fn convert<T: Float>(value: f64) -> Narrowed
    where
        Double: FloatConvert<T>,
    {
        let mut is_inexact = false;
        let narrowed: T = Double::from_bits(value.to_bits().into()).convert(&mut is_inexact).value;
        Narrowed { bits: narrowed.to_bits() as u64, is_exact: !is_inexact }
    }
    match scalar {
        Type::Half => convert::<Half>(value),
        Type::BFloat => convert::<BFloat>(value),
        Type::Float => convert::<Single>(value),
        _ => Narrowed { bits: value.to_bits(), is_exact: true },
    }
}

impl Body {
    /// An integer or a float with these bits, cut to its width. A vector type gives a splat.
    pub fn const_bits(&mut self, ty: Type, bits: u128) -> Value {
        if ty.is_vector() {
            let element = self.const_bits(ty.scalar(), bits);
            return self.const_splat(ty, element);
        }
        let bits = bits & low_mask(ty.scalar_bits());
        if let Some(&known) = self.constants.numbers.get(&(ty, bits)) {
            return known;
        }
        let op = if ty.is_float() { Op::Float } else { Op::Int };
        let value = self.create(op, ty, &[], Flags::empty(), Span::NONE);
        self[value].extra = self.constants.bits.len() as u32;
        self.constants.bits.push(bits);
        self.constants.numbers.insert((ty, bits), value);
        value
    }

    /// An integer, sign-extended or cut to its width. A vector type gives a splat.
    pub fn const_int(&mut self, ty: Type, number: i128) -> Value {
        if number < 0 && ty.scalar_bits() > 128 {
            return self.const_big(ty, (BigUint::one() << ty.scalar_bits()) - number.unsigned_abs());
        }
        self.const_bits(ty, number as u128)
    }

    pub fn const_bool(&mut self, truth: bool) -> Value {
        self.const_bits(Type::I1, truth.into())
    }

    /// An integer of any width, cut to it. A vector type gives a splat.
    pub fn const_big(&mut self, ty: Type, bits: BigUint) -> Value {
        let bits = bits & ((BigUint::one() << ty.scalar_bits()) - 1u8);
        if let Some(bits) = bits.to_u128() {
            return self.const_bits(ty, bits);
        }
        let element = self.const_wide(ty.scalar(), bits);
        self.const_splat(ty, element)
    }

    /// A scalar integer whose bits do not fit 128.
    fn const_wide(&mut self, ty: Type, bits: BigUint) -> Value {
        if let Some(&known) = self.constants.wide_numbers.get(&(ty, bits.clone())) {
            return known;
        }
        let value = self.create(Op::Int, ty, &[], Flags::empty(), Span::NONE);
        self[value].extra = self.constants.wide_bits.len() as u32 | WIDE;
        self.constants.wide_bits.push(bits.clone());
        self.constants.wide_numbers.insert((ty, bits), value);
        value
    }

    /// The float nearest to a number. A vector type gives a splat.
    pub fn const_float(&mut self, ty: Type, number: f64) -> Value {
        self.const_bits(ty, narrow(ty.scalar(), number).bits.into())
    }

    /// The constant of any type whose bits are all zero.
    pub fn const_zero(&mut self, ty: Type) -> Value {
        match ty.scalar() {
            Type::Aggregate(_) => self.constant(Op::Zero, ty, &[]),
            Type::Ptr(_) => {
                let null = self.constant(Op::Null, ty.scalar(), &[]);
                self.const_splat(ty, null)
            }
            _ => self.const_bits(ty, 0),
        }
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.constant(Op::Undef, ty, &[])
    }

    pub fn poison(&mut self, ty: Type) -> Value {
        self.constant(Op::Poison, ty, &[])
    }

    /// A vector with a constant in every lane; for a scalar type, that constant.
    pub fn const_splat(&mut self, ty: Type, element: Value) -> Value {
        if !ty.is_vector() {
            return element;
        }
        let lanes: SmallVec<[Value; 16]> = smallvec![element; ty.lanes() as usize];
        self.constant(Op::Composite, ty, &lanes)
    }

    /// Any constant but a number: a composite of other constants, or the address of a global or function.
    pub fn constant(&mut self, op: Op, ty: Type, members: &[Value]) -> Value {
        let key = (op, ty, members.into());
        if let Some(&known) = self.constants.others.get(&key) {
            return known;
        }
        let value = self.create(op, ty, members, Flags::empty(), Span::NONE);
        self.constants.others.insert(key, value);
        value
    }

    /// Makes the address of each global that of the symbol which `symbol` gives for it.
    pub(super) fn map_addresses(&mut self, symbol: impl Fn(GlobalId) -> Symbol) {
        let addresses: Vec<_> = self.constants.others.extract_if(|key, _| matches!(key.0, Op::Global(_))).collect();
        let mut replacements = Replacements::default();
        for ((op, ty, members), value) in addresses {
            let Op::Global(id) = op else { continue };
            self[value].op = match symbol(id) {
                Symbol::Global(id) => Op::Global(id),
                Symbol::Function(id) => Op::Function(id),
            };
            // An alias and its target become one constant.
            let first = *self.constants.others.entry((self.op(value), ty, members)).or_insert(value);
            if first != value {
                replacements.insert(value, first);
            }
        }
        self.replace_all(&mut replacements);
    }

    /// Restores the table of constants, after their types or the symbols that they name have been renumbered.
    pub(super) fn intern_constants_anew(&mut self) {
        let mut constants: Vec<Value> = self.constants.others.drain().map(|(_, value)| value).collect();
        // A composite is made after its members.
        constants.sort_unstable();
        let mut replacements = Replacements::default();
        for value in constants {
            self.replace_operands(value, &mut replacements);
            let key = (self.op(value), self.ty(value), self.operands(value).into());
            replacements.insert(value, *self.constants.others.entry(key).or_insert(value));
        }
        self.replace_all(&mut replacements);
    }

    /// This body's copy of another body's constant.
    pub fn import_constant(&mut self, other: &Body, value: Value) -> Value {
        let ty = other.ty(value);
        if let Some(bits) = other.number(value) {
            return self.const_bits(ty, bits);
        }
        if let Some(bits) = other.big_int(value) {
            return self.const_big(ty, bits);
        }
        let mut members = SmallVec::<[Value; 16]>::new();
        for &member in other.operands(value) {
            members.push(self.import_constant(other, member));
        }
        self.constant(other.op(value), ty, &members)
    }

    pub fn is_constant(&self, value: Value) -> bool {
        self.op(value).is_constant()
    }

    /// Whether a value is `undef` or `poison`.
    pub fn is_undefined(&self, value: Value) -> bool {
        matches!(self.op(value), Op::Undef | Op::Poison)
    }

    /// The bits of a scalar integer or float constant, if they fit.
    pub fn number(&self, value: Value) -> Option<u128> {
        let inst = &self[value];
        match inst.op {
            Op::Int | Op::Float if inst.extra < WIDE => Some(self.constants.bits[inst.extra as usize]),
            _ => None,
        }
    }

    /// A scalar integer constant, zero-extended, if it fits.
    pub fn int(&self, value: Value) -> Option<u128> {
        if matches!(self.op(value), Op::Int) { self.number(value) } else { None }
    }

    /// A scalar integer constant of up to 128 bits, sign-extended.
    pub fn signed_int(&self, value: Value) -> Option<i128> {
        let bits = self.int(value)?;
        let unused = 128u32.checked_sub(self.ty(value).bits())?;
        Some((bits << unused) as i128 >> unused)
    }

    /// A scalar integer constant of any width, zero-extended.
    pub fn big_int(&self, value: Value) -> Option<BigUint> {
        if self.op(value) != Op::Int {
            return None;
        }
        Some(match self.number(value) {
            Some(bits) => bits.into(),
            None => self.constants.wide_bits[(self[value].extra & !WIDE) as usize].clone(),
        })
    }

    /// The bits of a scalar float constant.
    pub fn float_bits(&self, value: Value) -> Option<u64> {
        if matches!(self.op(value), Op::Float) { self.number(value).map(|bits| bits as u64) } else { None }
    }

    /// A scalar float constant, widened exactly but for a NaN's payload.
    pub fn float(&self, value: Value) -> Option<f64> {
        let bits = self.float_bits(value)?;
        Some(match self.ty(value) {
            Type::Half => half::f16::from_bits(bits as u16).to_f64(),
            Type::BFloat => half::bf16::from_bits(bits as u16).to_f64(),
            Type::Float => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        })
    }

    /// The constant in every lane of a constant vector; any other value itself.
    pub fn splat_element(&self, value: Value) -> Value {
        if !matches!(self.op(value), Op::Composite) || !self.ty(value).is_vector() {
            return value;
        }
        let lanes = self.operands(value);
        if lanes.iter().all(|&lane| lane == lanes[0]) { lanes[0] } else { value }
    }

    /// An integer constant, or the one in every lane of a vector, zero-extended.
    pub fn splat_int(&self, value: Value) -> Option<u128> {
        self.int(self.splat_element(value))
    }

    /// A member, of type `ty`, of a constant vector, struct or array.
    pub fn const_member(&mut self, value: Value, index: usize, ty: Type) -> Option<Value> {
        match self.op(value) {
            Op::Composite => self.operands(value).get(index).copied(),
            Op::Zero => Some(self.const_zero(ty)),
            op @ (Op::Undef | Op::Poison) => Some(self.constant(op, ty, &[])),
            _ => None,
        }
    }
}
