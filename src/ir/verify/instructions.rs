//! Checks each instruction for itself: the types of its operands and result, and the rules of its operation.

use super::{Verifier, check_value_size};
use crate::diag::{Error, Result, bail};
use crate::ir::{Access, AddrSpace, Inst, Op, Ordering, Param, RmwOp, Type, Value};
use crate::limits;

impl Verifier<'_> {
    pub(super) fn check_instruction(&self, inst: Value) -> Result<()> {
        let types = &self.module.types;
        let Inst { op, ty, span, .. } = self.body[inst];
        check_value_size(ty, span, types)?;
        for &operand in self.body.operands(inst) {
            check_value_size(self.ty(operand), span, types)?;
        }
        match op {
            Op::Call(callee, _) if self.module.functions[callee].is_kernel() => {
                bail!(span, "a kernel cannot be called")
            }
            Op::Alloca(_, align) => limits::ALIGNMENT.check(align.bytes(), span)?,
            Op::Switch if self.repeats_a_case(inst) => bail!(span, "this `switch` has the same case twice"),
            _ if !has_valid_ordering(op) => bail!(span, "this `{}` lacks an ordering that it can have", op.keyword()),
            _ => {}
        }
        if self.is_well_typed(inst) { Ok(()) } else { Err(self.type_error(inst)) }
    }

    fn ty(&self, value: Value) -> Type {
        self.body.ty(value)
    }

    fn is_scalar_int(&self, value: Value) -> bool {
        matches!(self.ty(value), Type::Int(_))
    }

    fn is_scalar_pointer(&self, value: Value) -> bool {
        matches!(self.ty(value), Type::Ptr(_))
    }

    fn repeats_a_case(&self, switch: Value) -> bool {
        let mut cases = self.body.operands(switch)[1..].to_vec();
        cases.sort_unstable();
        cases.windows(2).any(|pair| pair[0] == pair[1])
    }

    #[cold]
    fn type_error(&self, inst: Value) -> Error {
        const MOST_SHOWN: usize = 8;
        let types = &self.module.types;
        let Inst { op, ty, span, .. } = self.body[inst];
        let name = match op {
            Op::Ret => {
                return Error::new(span, format!("the function must return `{}`", types.name(self.function.result.ty)));
            }
            Op::Intrinsic(intrinsic) => format!("llvm.{}", intrinsic.name()),
            Op::Buffer(_) if ty.is_aggregate() => {
                return Error::new(
                    span,
                    "a buffer load with a fault status (`tfe`) serves graphics, and is not supported",
                );
            }
            // Its operands are not in the order of the call's arguments, so a list of them would mislead.
            Op::Buffer(access) => return Error::new(span, format!("`llvm.{}` cannot take these types", access.name())),
            _ => op.keyword().to_owned(),
        };
        if ty == Type::FP128 || self.body.operands(inst).iter().any(|&operand| self.ty(operand) == Type::FP128) {
            let error = Error::new(span, format!("`{name}` is not supported on `fp128`"));
            return error.with_help("an `fp128` can be loaded, stored, passed and cast to bits, and its sign changed");
        }
        let operands = self.body.operands(inst).iter().take(MOST_SHOWN);
        let operands: Vec<String> = operands.map(|&operand| types.name(self.ty(operand)).to_string()).collect();
        let operands = operands.join(", ");
        Error::new(span, format!("`{name}` cannot take these operands ({operands}) and give `{}`", types.name(ty)))
    }

    fn is_well_typed(&self, inst: Value) -> bool {
        let Inst { op, ty, .. } = self.body[inst];
        let operands = self.body.operands(inst);
        match (op, operands) {
            (_, &[x, y]) if op.is_int_binary() => ty.is_int() && self.ty(x) == ty && self.ty(y) == ty,
            (_, &[x, y]) if op.is_float_binary() => ty.is_float() && self.ty(x) == ty && self.ty(y) == ty,
            (_, &[x]) if op.is_cast() => is_valid_cast(op, self.ty(x), ty),
            (Op::FNeg, &[x]) => ty.is_float() && self.ty(x) == ty,
            (Op::Freeze, &[x]) => self.ty(x) == ty,
            (Op::ICmp(_), &[x, y]) => (self.ty(x).is_int() || self.ty(x).is_ptr()) && self.is_comparison(x, y, ty),
            (Op::FCmp(_), &[x, y]) => self.ty(x).is_float() && self.is_comparison(x, y, ty),
            (Op::Select, &[condition, x, y]) => {
                let is_condition = self.ty(condition) == Type::I1 || self.ty(condition) == ty.with_scalar(Type::I1);
                is_condition && self.ty(x) == ty && self.ty(y) == ty
            }
            (Op::ExtractElement | Op::InsertElement | Op::ShuffleVector | Op::ExtractValue | Op::InsertValue, _) => {
                self.is_valid_member_operation(op, operands, ty)
            }
            (Op::Alloca(..), &[count]) => {
                self.is_scalar_int(count) && matches!(ty, Type::Ptr(AddrSpace::Private | AddrSpace::Flat))
            }
            (Op::Gep(_), _) => self.is_valid_gep(inst),
            (_, &[pointer, ref values @ ..]) if op.access().is_some() => {
                self.is_scalar_pointer(pointer) && self.is_valid_access(op, values, ty)
            }
            _ if op.is_written_as_call() => self.is_valid_call(inst),
            (Op::Phi, _) => operands.iter().all(|&value| self.ty(value) == ty),
            (Op::CondBr, &[condition]) => self.ty(condition) == Type::I1,
            (Op::Switch, &[x, ref cases @ ..]) => {
                let is_case = |&case: &Value| self.ty(case) == self.ty(x) && self.body.op(case) == Op::Int;
                self.is_scalar_int(x) && cases.iter().all(is_case)
            }
            (Op::Ret, &[x]) => self.ty(x) == self.function.result.ty,
            (Op::Ret, []) => self.function.result.ty == Type::Void,
            (Op::Fence(_) | Op::Br | Op::Unreachable, []) => true,
            _ => false,
        }
    }

    fn is_comparison(&self, x: Value, y: Value, result: Type) -> bool {
        self.ty(x) == self.ty(y) && result == self.ty(x).with_scalar(Type::I1)
    }

    /// Checks an operation on the elements of vectors or the members of an aggregate.
    fn is_valid_member_operation(&self, op: Op, operands: &[Value], result: Type) -> bool {
        let types = &self.module.types;
        match (op, operands) {
            (Op::ExtractElement, &[vector, index]) => {
                self.ty(vector).is_vector() && self.ty(vector).scalar() == result && self.is_scalar_int(index)
            }
            (Op::InsertElement, &[vector, element, index]) => {
                let fits = result.is_vector() && self.ty(vector) == result && self.ty(element) == result.scalar();
                fits && self.is_scalar_int(index)
            }
            (Op::ShuffleVector, &[first, second, mask]) => {
                let source = self.ty(first);
                let are_sources = source.is_vector() && source == self.ty(second) && source.scalar() == result.scalar();
                let has_shape = result.is_vector() && self.ty(mask) == result.with_scalar(Type::I32);
                are_sources && has_shape && self.is_shuffle_mask(mask, 2 * source.lanes())
            }
            (Op::ExtractValue, &[aggregate, ref indices @ ..]) if !indices.is_empty() => {
                self.body.member_type(self.ty(aggregate), indices, types) == Some(result)
            }
            (Op::InsertValue, &[aggregate, member, ref indices @ ..]) if !indices.is_empty() => {
                self.ty(aggregate) == result && self.body.member_type(result, indices, types) == Some(self.ty(member))
            }
            _ => false,
        }
    }

    fn is_shuffle_mask(&self, mask: Value, source_lanes: u32) -> bool {
        let body = self.body;
        let is_lane =
            |&lane: &Value| body.is_undefined(lane) || body.int(lane).is_some_and(|lane| lane < source_lanes.into());
        body.is_constant(mask) && body.operands(mask).iter().all(is_lane)
    }

    fn is_valid_gep(&self, gep: Value) -> bool {
        let result = self.ty(gep);
        let operands = self.body.operands(gep);
        let [base, indices @ ..] = operands else { return false };
        // A scalar operand serves every lane, and a vector has as many lanes as the result.
        let has_shape = |ty: Type| !ty.is_vector() || ty == result.with_scalar(ty.scalar());
        result.is_ptr()
            && self.ty(*base).scalar() == result.scalar()
            && indices.iter().all(|&index| self.ty(index).is_int())
            && operands.iter().all(|&operand| has_shape(self.ty(operand)))
            && self.body.gep_is_valid(gep, &self.module.types)
    }

    /// Checks a load, a store or an atomic operation, given its operands after the pointer.
    fn is_valid_access(&self, op: Op, values: &[Value], result: Type) -> bool {
        match (op, values) {
            (Op::Load(access), []) => can_access(access, result),
            (Op::Store(access), &[value]) => can_access(access, self.ty(value)),
            (Op::AtomicRmw(op, access), &[value]) => {
                let suits_op = match op {
                    RmwOp::Xchg => true,
                    _ if op.is_float() => result.is_float(),
                    RmwOp::Nand | RmwOp::UIncWrap | RmwOp::UDecWrap | RmwOp::USubCond => self.is_scalar_int(value),
                    _ => result.is_int(),
                };
                suits_op && self.ty(value) == result && can_access(access, result)
            }
            (Op::CmpXchg(access), &[expected, new]) => {
                let ty = self.ty(expected);
                let gives_pair = self.module.types.members(result).map(|(member, _)| member).eq([ty, Type::I1]);
                matches!(ty, Type::Int(_) | Type::Ptr(_)) && self.ty(new) == ty && can_access(access, ty) && gives_pair
            }
            _ => false,
        }
    }

    fn is_valid_call(&self, call: Value) -> bool {
        let module = self.module;
        let result = self.ty(call);
        match (self.body.op(call), self.body.operands(call)) {
            (Op::Intrinsic(intrinsic), _) => intrinsic.overloads(self.body, call, &module.types).is_some(),
            (Op::Buffer(access), operands) => {
                access.admits(&operands.iter().map(|&operand| self.ty(operand)).collect::<Vec<_>>(), result)
            }
            (Op::ReadRegister(register), []) => result == register.ty(),
            (Op::Call(callee, _), args) => {
                let callee = &module.functions[callee];
                self.are_arguments(callee.fixed_arguments(args), &callee.params) && callee.result.ty == result
            }
            (Op::CallIndirect(site), &[ref args @ .., callee]) => {
                self.is_scalar_pointer(callee) && self.are_arguments(args, &module.call_sites[site].params)
            }
            // Selection checks these operands against the constraints.
            (Op::Asm(_), _) => true,
            _ => false,
        }
    }

    fn are_arguments(&self, args: &[Value], params: &[Param]) -> bool {
        args.iter().map(|&arg| self.ty(arg)).eq(params.iter().map(|param| param.ty))
    }
}

fn has_valid_ordering(op: Op) -> bool {
    match op {
        Op::Load(access) => !matches!(access.ordering, Ordering::Release | Ordering::AcqRel),
        Op::Store(access) => !matches!(access.ordering, Ordering::Acquire | Ordering::AcqRel),
        Op::AtomicRmw(_, access) | Op::CmpXchg(access) => access.ordering >= Ordering::Monotonic,
        Op::Fence(access) => access.ordering > Ordering::Monotonic,
        _ => true,
    }
}

/// An atomic access is of a power of two of bytes.
fn can_access(access: Access, ty: Type) -> bool {
    !access.is_atomic() || (ty.bits() >= 8 && ty.bits().is_power_of_two())
}

fn is_valid_cast(op: Op, from: Type, to: Type) -> bool {
    if op == Op::Bitcast {
        if from.is_ptr() || to.is_ptr() {
            return from.space() == to.space() && from.lanes() == to.lanes();
        }
        return from.bits() == to.bits() && from.bits() > 0;
    }

    let are_ints = from.is_int() && to.is_int();
    let are_floats = from.is_float() && to.is_float();
    let suits_op = match op {
        Op::Trunc => are_ints && from.bits() > to.bits(),
        Op::ZExt | Op::SExt => are_ints && from.bits() < to.bits(),
        Op::FpTrunc => are_floats && from.bits() > to.bits(),
        Op::FpExt => are_floats && from.bits() < to.bits(),
        Op::FpToUi | Op::FpToSi => from.is_float() && to.is_int(),
        Op::UiToFp | Op::SiToFp => from.is_int() && to.is_float(),
        Op::PtrToInt => from.is_ptr() && to.is_int(),
        Op::IntToPtr => from.is_int() && to.is_ptr(),
        Op::AddrSpaceCast => from.is_ptr() && to.is_ptr(),
        _ => false,
    };
    suits_op && from.has_same_shape(to)
}
