//! Matches a call against its intrinsic's signature, and finds the overloaded types.

use super::Intrinsic;
use crate::ir::{Body, Op, Type, Types, Value};

#[derive(Clone, Copy)]
pub struct Signature {
    pub params: &'static [TypePattern],
    pub result: TypePattern,
}

/// The types that a parameter or a result may have. A number is the index of an overloaded type.
#[derive(Clone, Copy, Debug)]
pub enum TypePattern {
    Is(Type),
    /// A constant of this type.
    Immediate(Type),
    Int(usize),
    Float(usize),
    Ptr(usize),
    /// Any scalar or vector.
    Any(usize),
    /// Any vector.
    Vector(usize),
    /// `i1`, or a vector of them with the lanes of an overloaded type.
    FlagOf(usize),
    /// The element of an overloaded type, which is a vector.
    ElementOf(usize),
    /// A struct of two fields.
    Pair(&'static TypePattern, &'static TypePattern),
    /// A struct whose fields all have an overloaded type, which is a vector.
    Vectors(usize),
}

/// The overloaded types of a call, in the order in which its name lists them.
pub type Overloads = [Option<Type>; 3];

impl TypePattern {
    /// Records the overloaded types that `ty` gives, if it matches this pattern at all.
    fn bind(self, ty: Type, overloads: &mut Overloads, types: &Types) {
        match self {
            Self::Int(index) | Self::Float(index) | Self::Ptr(index) | Self::Any(index) | Self::Vector(index) => {
                overloads[index] = Some(ty)
            }
            Self::Vectors(index) => overloads[index] = types.member(ty, 0).map(|(field, _)| field),
            Self::Pair(first, second) => {
                for (pattern, (field, _)) in [first, second].into_iter().zip(types.members(ty)) {
                    pattern.bind(field, overloads, types);
                }
            }
            Self::Is(_) | Self::Immediate(_) | Self::FlagOf(_) | Self::ElementOf(_) => {}
        }
    }

    fn admits(self, ty: Type, overloads: &Overloads, types: &Types) -> bool {
        match self {
            Self::Is(wanted) | Self::Immediate(wanted) => ty == wanted,
            Self::Int(index) => ty.is_int() && overloads[index] == Some(ty),
            Self::Float(index) => ty.is_float() && overloads[index] == Some(ty),
            Self::Ptr(index) => ty.is_ptr() && overloads[index] == Some(ty),
            Self::Any(index) => ty.bits() > 0 && overloads[index] == Some(ty),
            Self::Vector(index) => ty.is_vector() && overloads[index] == Some(ty),
            Self::Vectors(index) => {
                ty.is_aggregate()
                    && types.members(ty).all(|(field, _)| Self::Vector(index).admits(field, overloads, types))
            }
            Self::FlagOf(index) => overloads[index].is_some_and(|shape| ty == shape.with_scalar(Type::I1)),
            Self::ElementOf(index) => {
                overloads[index].is_some_and(|vector| vector.is_vector() && ty == vector.scalar())
            }
            Self::Pair(first, second) => {
                let mut fields = [first, second].into_iter().zip(types.members(ty));
                types.member_count(ty) == 2
                    && fields.all(|(pattern, (field, _))| pattern.admits(field, overloads, types))
            }
        }
    }
}

impl Signature {
    /// The overloaded types of a call with these arguments and a result of the type `ty`, if it matches.
    pub fn overloads(self, body: &Body, args: &[Value], ty: Type, types: &Types) -> Option<Overloads> {
        let Signature { params, result } = self;
        if args.len() != params.len() {
            return None;
        }

        // A pattern such as `ElementOf` may come before the type that it refers to, so all are bound first.
        let mut overloads = Overloads::default();
        for (param, &arg) in params.iter().zip(args) {
            param.bind(body.ty(arg), &mut overloads, types);
        }
        result.bind(ty, &mut overloads, types);

        for (param, &arg) in params.iter().zip(args) {
            let lacks_constant = matches!(param, TypePattern::Immediate(_)) && body.op(arg) != Op::Int;
            if lacks_constant || !param.admits(body.ty(arg), &overloads, types) {
                return None;
            }
        }
        result.admits(ty, &overloads, types).then_some(overloads)
    }
}

impl Intrinsic {
    /// The overloaded types of a call, if it matches the signature.
    pub(in crate::ir) fn overloads(self, body: &Body, call: Value, types: &Types) -> Option<Overloads> {
        let overloads = self.signature().overloads(body, body.operands(call), body.ty(call), types)?;
        self.allows(overloads).then_some(overloads)
    }

    /// The rules on overloaded types that a signature cannot state.
    fn allows(self, overloads: Overloads) -> bool {
        if !self.takes_vectors() && overloads.iter().flatten().any(|ty| ty.is_vector()) {
            return false;
        }
        match (self, overloads) {
            // The result is a lane mask, and the hardware cannot compare bfloats.
            (
                Intrinsic::Ballot | Intrinsic::InverseBallot | Intrinsic::WaveICmp | Intrinsic::WaveFCmp,
                [mask, compared, _],
            ) => matches!(mask, Some(Type::I32 | Type::I64)) && compared != Some(Type::BFloat),
            // Each lane is accessed on its own, so it must be whole bytes.
            (
                Intrinsic::MaskedLoad | Intrinsic::MaskedStore | Intrinsic::ExpandLoad | Intrinsic::CompressStore,
                [Some(data), Some(pointer), _],
            ) => pointer.is_scalar() && data.scalar_bits().is_multiple_of(8),
            (Intrinsic::MemsetPattern, [Some(pointer), _, Some(count)]) => pointer.is_scalar() && count.is_scalar(),
            // One exponent serves all lanes: always for `powi`, and optionally for `ldexp`.
            (Intrinsic::Powi, [_, exponent, _]) => exponent.is_some_and(Type::is_scalar),
            (Intrinsic::Ldexp, [_, Some(Type::Int(_)), _]) => true,
            _ if self.is_matrix_product() => true,
            (_, [Some(first), Some(second), _]) => first.has_same_shape(second),
            _ => true,
        }
    }
}
