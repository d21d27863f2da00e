//! Matches a call against its intrinsic's signature, and finds the overloaded types.

use super::Intrinsic;
use crate::ir::{Body, Op, Type, Types, Value};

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
    /// `i1`, or a vector of them with the lanes of an overloaded type.
    FlagOf(usize),
    /// The element of an overloaded type, which is a vector.
    ElementOf(usize),
    /// A struct of two fields.
    Pair(&'static TypePattern, &'static TypePattern),
}

/// The overloaded types of a call, in the order in which its name lists them.
pub type Overloads = [Option<Type>; 3];

impl TypePattern {
    /// Records the overloaded types that `ty` gives, if it matches this pattern at all.
    fn bind(self, ty: Type, overloads: &mut Overloads, types: &Types) {
        match self {
            Self::Int(index) | Self::Float(index) | Self::Ptr(index) | Self::Any(index) => overloads[index] = Some(ty),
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

impl Intrinsic {
    /// The overloaded types of a call, if it matches the signature.
    pub(in crate::ir) fn overloads(self, body: &Body, call: Value, types: &Types) -> Option<Overloads> {
        let Signature { params, result } = self.signature();
        let args = body.operands(call);
        if args.len() != params.len() {
            return None;
        }

        // A pattern such as `ElementOf` may come before the type that it refers to, so all are bound first.
        let mut overloads = Overloads::default();
        for (param, &arg) in params.iter().zip(args) {
            param.bind(body.ty(arg), &mut overloads, types);
        }
        result.bind(body.ty(call), &mut overloads, types);

        for (param, &arg) in params.iter().zip(args) {
            let lacks_constant = matches!(param, TypePattern::Immediate(_)) && body.op(arg) != Op::Int;
            if lacks_constant || !param.admits(body.ty(arg), &overloads, types) {
                return None;
            }
        }
        (result.admits(body.ty(call), &overloads, types) && self.allows(overloads)).then_some(overloads)
    }

    /// The rules on overloaded types that a signature cannot state.
    fn allows(self, overloads: Overloads) -> bool {
        if !self.takes_vectors() && overloads.iter().flatten().any(|ty| ty.is_vector()) {
            return false;
        }
        match (self, overloads) {
            // The result is a lane mask, and the hardware cannot compare bfloats.
            (Intrinsic::Ballot | Intrinsic::WaveICmp | Intrinsic::WaveFCmp, [mask, compared, _]) => {
                matches!(mask, Some(Type::I32 | Type::I64)) && compared != Some(Type::BFloat)
            }
            // One exponent serves all lanes: always for `powi`, and optionally for `ldexp`.
            (Intrinsic::Powi, [_, exponent, _]) => exponent.is_some_and(Type::is_scalar),
            (Intrinsic::Ldexp, [_, Some(Type::Int(_)), _]) => true,
            (_, [Some(first), Some(second), _]) => first.has_same_shape(second),
            _ => true,
        }
    }
}
