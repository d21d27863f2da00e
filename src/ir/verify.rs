//! Checks that a module is valid IR: operands' types, the shape of blocks and phis, and dominance.
//!
//! It runs on all input, so passes may rely on what it checks. Unreachable blocks are exempt from dominance only.

use super::*;
use crate::diag::{Result, bail};
use crate::graph::Dominators;
use crate::limits;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

pub fn verify(module: &Module) -> Result<()> {
    for global in module.globals.values() {
        limits::ALIGNMENT.check(global.align.bytes(), global.span)?;
    }
    let mut code_padding = 0;
    for (id, function) in &module.functions {
        code_padding += function.align.unwrap_or_default().bytes();
        limits::DATA_SIZE.check(code_padding, function.span)?;
        limits::ALIGNMENT.check(function.align.unwrap_or_default().bytes(), function.span)?;
        let body = &module.bodies[id];
        if function.is_kernel() && function.result.ty != Type::Void {
            bail!(function.span, "a kernel must return `void`");
        }
        for param in function.params.iter().chain([&function.result]) {
            check_size(param.ty, function.span, &module.types)?;
            if param.pointee == Type::Void {
                continue;
            }
            limits::ARGUMENT_SIZE.check(module.types.size(param.pointee), function.span)?;
            limits::ALIGNMENT.check(param.align.unwrap_or_default().bytes(), function.span)?;
            if !matches!(param.ty, Type::Ptr(_)) {
                bail!(function.span, "only a pointer can be `byval`, `byref` or `sret`");
            }
        }
        if !body.is_declaration() {
            verify_body(module, function, body)?;
        }
    }
    Ok(())
}

/// Checks one function's code, which need not be in `module.bodies`.
pub fn verify_body(module: &Module, function: &Function, body: &Body) -> Result<()> {
    Verifier { module, function, body }.run()
}

fn check_size(ty: Type, span: crate::diag::Span, types: &Types) -> Result<()> {
    if ty.is_aggregate() {
        limits::VALUE_SIZE.check(types.store_size(ty), span)?;
        limits::VALUE_MEMBERS.check(types.leaves(ty), span)?;
        limits::VALUE_ELEMENTS.check(types.elements(ty), span)?;
    }
    Ok(())
}

struct Verifier<'a> {
    module: &'a Module<'a>,
    function: &'a Function<'a>,
    body: &'a Body,
}

impl Verifier<'_> {
    fn run(&self) -> Result<()> {
        let body = self.body;
        let mut places = SecondaryMap::<Value, (PackedOption<Block>, u32)>::new();
        places.resize(body.value_count());
        for (block, data) in &body.blocks {
            let phis = body.phis(block).len();
            if data.insts.is_empty() {
                bail!(self.function.span, "a block is empty");
            }
            for (index, &inst) in data.insts.iter().enumerate() {
                let Inst { op, span, .. } = body[inst];
                if op == Op::Phi && index >= phis {
                    bail!(span, "a phi must come before the other instructions of its block");
                }
                if op.is_terminator() != (index + 1 == data.insts.len()) || places[inst].0.is_some() {
                    bail!(span, "this instruction is out of place in its block");
                }
                places[inst] = (block.into(), index as u32);
                self.check_types(inst)?;
            }
            if body.successors(block).contains(&Block::ENTRY) {
                bail!(body[body.terminator(block)].span, "nothing may branch to the entry block");
            }
        }

        let cfg = body.cfg();
        let dominators = (body.blocks.len() > 1).then(|| Dominators::new(&cfg));
        let is_available = |value: Value, block: Block, index: usize| match places[value].0.expand() {
            None => !body.op(value).is_instruction(),
            Some(home) if home == block => (places[value].1 as usize) < index || !cfg.is_reachable(block),
            Some(home) => {
                !cfg.is_reachable(block)
                    || cfg.is_reachable(home) && dominators.as_ref().is_some_and(|tree| tree.dominates(home, block))
            }
        };
        let (mut expected, mut listed) = (vec![], vec![]);
        for (block, data) in &body.blocks {
            cfg.predecessors(block).clone_into(&mut expected);
            expected.dedup();
            for (index, &inst) in data.insts.iter().enumerate() {
                let is_dominated = if body.op(inst) == Op::Phi {
                    body.labels(inst).clone_into(&mut listed);
                    listed.sort_unstable();
                    if listed != expected {
                        bail!(body[inst].span, "a phi needs one entry for each predecessor of its block, and no other");
                    }
                    body.incoming(inst).all(|(from, value)| is_available(value, from, usize::MAX))
                } else {
                    body.operands(inst).iter().all(|&value| is_available(value, block, index))
                };
                if !is_dominated {
                    bail!(body[inst].span, "this instruction uses a value whose definition does not dominate it");
                }
            }
        }
        Ok(())
    }

    fn check_types(&self, inst: Value) -> Result<()> {
        let (body, types) = (self.body, &self.module.types);
        let Inst { op, ty, span, .. } = body[inst];
        check_size(ty, span, types)?;
        for &operand in body.operands(inst) {
            check_size(body.ty(operand), span, types)?;
        }
        match op {
            Op::Call(callee, _) if self.module.functions[callee].is_kernel() => {
                bail!(span, "a kernel cannot be called")
            }
            Op::Alloca(_, align) => limits::ALIGNMENT.check(align.bytes(), span)?,
            Op::Switch => {
                let mut cases = body.operands(inst).to_vec();
                cases[1..].sort_unstable();
                if cases[1..].windows(2).any(|pair| pair[0] == pair[1]) {
                    bail!(span, "this `switch` has the same case twice");
                }
            }
            _ => {}
        }
        if let Op::Load(access)
        | Op::Store(access)
        | Op::AtomicRmw(_, access)
        | Op::CmpXchg(access)
        | Op::Fence(access) = op
        {
            let is_allowed = match (op, access.ordering) {
                (Op::Load(_), Ordering::Release | Ordering::AcqRel) => false,
                (Op::Store(_), Ordering::Acquire | Ordering::AcqRel) => false,
                (Op::Load(_) | Op::Store(_), _) => true,
                (Op::Fence(_), ordering) => ordering > Ordering::Monotonic,
                (_, ordering) => ordering >= Ordering::Monotonic,
            };
            if !is_allowed {
                bail!(span, "this `{}` lacks an ordering that it can have", op.keyword());
            }
        }
        if self.is_well_typed(inst) {
            return Ok(());
        }
        let name =
            if let Op::Intrinsic(intrinsic) = op { format!("llvm.{}", intrinsic.name()) } else { op.keyword().into() };
        let operands = body.operands(inst).iter().take(8).map(|&operand| types.name(body.ty(operand)).to_string());
        let operands = operands.collect::<Vec<_>>().join(", ");
        match op {
            Op::Ret => bail!(span, "the function must return `{}`", types.name(self.function.result.ty)),
            _ => bail!(span, "`{name}` cannot take these operands ({operands}) and give `{}`", types.name(ty)),
        }
    }

    fn is_well_typed(&self, inst: Value) -> bool {
        let (body, types) = (self.body, &self.module.types);
        let (Inst { op, ty, .. }, operands) = (body[inst], body.operands(inst));
        let of = |value: Value| body.ty(value);
        let is_index = |value| matches!(of(value), Type::Int(_));
        let is_address = |value| matches!(of(value), Type::Ptr(_));
        let fits = |access: Access, ty: Type| !access.is_atomic() || ty.bits() >= 8 && ty.bits().is_power_of_two();
        let passes =
            |params: &[Param], args: &[Value]| params.iter().map(|param| param.ty).eq(args.iter().map(|&arg| of(arg)));
        match (op, operands) {
            (_, &[x, y]) if op.is_int_binary() => ty.is_int() && of(x) == ty && of(y) == ty,
            (_, &[x, y]) if op.is_float_binary() => ty.is_float() && of(x) == ty && of(y) == ty,
            (_, &[x]) if op.is_cast() => is_valid_cast(op, of(x), ty),
            (Op::FNeg, &[x]) => ty.is_float() && of(x) == ty,
            (Op::Freeze, &[x]) => of(x) == ty,
            (Op::ICmp(_) | Op::FCmp(_), &[x, y]) => {
                let is_comparable =
                    if let Op::FCmp(_) = op { of(x).is_float() } else { of(x).is_int() || of(x).is_ptr() };
                is_comparable && of(x) == of(y) && ty == of(x).with_scalar(Type::I1)
            }
            (Op::Select, &[condition, x, y]) => {
                of(x) == ty && of(y) == ty && [Type::I1, ty.with_scalar(Type::I1)].contains(&of(condition))
            }
            (Op::ExtractElement, &[x, index]) => of(x).is_vector() && of(x).scalar() == ty && is_index(index),
            (Op::InsertElement, &[x, y, index]) => {
                ty.is_vector() && of(x) == ty && of(y) == ty.scalar() && is_index(index)
            }
            (Op::ShuffleVector, &[x, y, mask]) => {
                let lanes = u128::from(2 * of(x).lanes());
                let is_lane =
                    |&lane: &Value| body.is_undefined(lane) || body.int(lane).is_some_and(|lane| lane < lanes);
                let is_mask = body.is_constant(mask) && body.operands(mask).iter().all(is_lane);
                let is_shaped =
                    ty.is_vector() && of(mask) == ty.with_scalar(Type::I32) && ty.scalar() == of(x).scalar();
                of(x).is_vector() && of(x) == of(y) && is_shaped && is_mask
            }
            (Op::ExtractValue, &[x, _, ..]) => body.member_type(of(x), &operands[1..], types) == Some(ty),
            (Op::InsertValue, &[x, y, _, ..]) => {
                of(x) == ty && body.member_type(ty, &operands[2..], types) == Some(of(y))
            }
            (Op::Alloca(..), &[count]) => {
                is_index(count) && matches!(ty, Type::Ptr(AddrSpace::Private | AddrSpace::Flat))
            }
            (Op::Gep(_), &[pointer, ref indices @ ..]) => {
                let is_shaped =
                    |&operand: &Value| !of(operand).is_vector() || of(operand) == ty.with_scalar(of(operand).scalar());
                let is_typed = ty.is_ptr()
                    && of(pointer).scalar() == ty.scalar()
                    && indices.iter().all(|&index| of(index).is_int());
                is_typed && operands.iter().all(is_shaped) && body.gep_is_valid(inst, types)
            }
            (Op::Load(access), &[pointer]) => is_address(pointer) && fits(access, ty),
            (Op::Store(access), &[pointer, x]) => is_address(pointer) && fits(access, of(x)),
            (Op::AtomicRmw(op, access), &[pointer, x]) => {
                let is_kind = op == RmwOp::Xchg || if op.is_float() { ty.is_float() } else { is_index(x) };
                is_address(pointer) && of(x) == ty && is_kind && fits(access, ty)
            }
            (Op::CmpXchg(access), &[pointer, x, y]) => {
                let gives_pair = types.members(ty).map(|(member, _)| member).eq([of(x), Type::I1]);
                is_address(pointer)
                    && of(x) == of(y)
                    && (is_index(x) || is_address(x))
                    && fits(access, of(x))
                    && gives_pair
            }
            (Op::Intrinsic(intrinsic), _) => intrinsic.overloads(body, inst, types).is_some(),
            (Op::ReadRegister(register), []) => {
                ty == if matches!(register, NamedRegister::Exec | NamedRegister::FlatScratch) {
                    Type::I64
                } else {
                    Type::I32
                }
            }
            (Op::Call(callee, _), _) => {
                let callee = &self.module.functions[callee];
                passes(&callee.params, operands) && callee.result.ty == ty
            }
            (Op::CallIndirect(site), &[ref args @ .., callee]) => {
                is_address(callee) && passes(&self.module.call_sites[site].params, args)
            }
            (Op::Phi, _) => operands.iter().all(|&value| of(value) == ty),
            (Op::CondBr, &[condition]) => of(condition) == Type::I1,
            (Op::Switch, &[x, ref cases @ ..]) => {
                is_index(x) && cases.iter().all(|&case| of(case) == of(x) && body.op(case) == Op::Int)
            }
            (Op::Ret, &[x]) => of(x) == self.function.result.ty,
            (Op::Ret, []) => self.function.result.ty == Type::Void,
            (Op::Asm(_), _) | (Op::Fence(_) | Op::Br | Op::Unreachable, []) => true,
            _ => false,
        }
    }
}

fn is_valid_cast(op: Op, from: Type, to: Type) -> bool {
    let (ints, floats) = (from.is_int() && to.is_int(), from.is_float() && to.is_float());
    let is_valid = match op {
        Op::Bitcast if from.is_ptr() || to.is_ptr() => return from.space() == to.space() && from.lanes() == to.lanes(),
        Op::Bitcast => return from.bits() == to.bits() && from.bits() > 0,
        Op::Trunc => ints && from.bits() > to.bits(),
        Op::ZExt | Op::SExt => ints && from.bits() < to.bits(),
        Op::FpTrunc => floats && from.bits() > to.bits(),
        Op::FpExt => floats && from.bits() < to.bits(),
        Op::FpToUi | Op::FpToSi => from.is_float() && to.is_int(),
        Op::UiToFp | Op::SiToFp => from.is_int() && to.is_float(),
        Op::PtrToInt => from.is_ptr() && to.is_int(),
        Op::IntToPtr => from.is_int() && to.is_ptr(),
        _ => from.is_ptr() && to.is_ptr(),
    };
    is_valid && from.is_vector() == to.is_vector() && from.lanes() == to.lanes()
}

/// The types that an intrinsic's name lists.
type Overloads = [Option<Type>; 3];

impl Intrinsic {
    /// The overloaded types of a call, if it matches the signature.
    pub(super) fn overloads(self, body: &Body, call: Value, types: &Types) -> Option<Overloads> {
        let ((result, params), args) = (self.signature(), body.operands(call));
        let mut found = Overloads::default();
        let pairs =
            || params.iter().zip(args).map(|(&shape, &arg)| (shape, body.ty(arg))).chain([(result, body.ty(call))]);
        pairs().for_each(|(shape, ty)| bind(shape, ty, &mut found, types));
        let is_constant = |(shape, &arg)| !matches!(shape, &Shape::Immediate(_)) || body.op(arg) == Op::Int;
        // What the table cannot say: a lane mask is a scalar, and lane-wise types agree in length.
        let types_agree = match (self, found) {
            _ if !self.takes_vectors() && found.iter().flatten().any(|ty| ty.is_vector()) => false,
            (Intrinsic::Ballot | Intrinsic::WaveICmp | Intrinsic::WaveFCmp, [mask, compared, _]) => {
                matches!(mask, Some(Type::I32 | Type::I64))
                    && compared.is_none_or(|ty| ty.is_scalar() && ty != Type::BFloat)
            }
            (Intrinsic::Powi, [_, exponent, _]) => exponent.is_some_and(Type::is_scalar),
            (Intrinsic::Ldexp, [_, Some(Type::Int(_)), _]) => true,
            (_, [Some(first), Some(second), _]) => {
                first.lanes() == second.lanes() && first.is_vector() == second.is_vector()
            }
            _ => true,
        };
        let is_match = params.len() == args.len() && pairs().all(|(shape, ty)| has_shape(shape, ty, &found, types));
        (is_match && types_agree && params.iter().zip(args).all(is_constant)).then_some(found)
    }
}

fn bind(shape: Shape, ty: Type, found: &mut Overloads, types: &Types) {
    match shape {
        Shape::Int(slot) | Shape::Float(slot) | Shape::Ptr(slot) | Shape::Any(slot) => found[slot] = Some(ty),
        Shape::Pair(first, second) => {
            [*first, *second]
                .into_iter()
                .zip(types.members(ty))
                .for_each(|(shape, (ty, _))| bind(shape, ty, found, types));
        }
        _ => {}
    }
}

fn has_shape(shape: Shape, ty: Type, found: &Overloads, types: &Types) -> bool {
    match shape {
        Shape::Is(wanted) | Shape::Immediate(wanted) => ty == wanted,
        Shape::Int(slot) => ty.is_int() && found[slot] == Some(ty),
        Shape::Float(slot) => ty.is_float() && found[slot] == Some(ty),
        Shape::Ptr(slot) => ty.is_ptr() && found[slot] == Some(ty),
        Shape::Any(slot) => ty.bits() > 0 && found[slot] == Some(ty),
        Shape::FlagOf(slot) => found[slot].is_some_and(|of| ty == of.with_scalar(Type::I1)),
        Shape::ElementOf(slot) => found[slot].is_some_and(|of| of.is_vector() && ty == of.scalar()),
        Shape::Pair(first, second) => {
            let mut members = [*first, *second].into_iter().zip(types.members(ty));
            types.member_count(ty) == 2 && members.all(|(shape, (ty, _))| has_shape(shape, ty, found, types))
        }
    }
}
