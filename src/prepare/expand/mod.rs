//! Rewrites what the hardware has no instruction for into operations that selection takes.
//!
//! [`expand_division`] takes integer division and `frem`; its output is portable but for `llvm.amdgcn.rcp` and
//! `llvm.amdgcn.fmad.ftz`. [`expand_intrinsics`] takes all the rest. Either may add loops, so both run before the flow
//! is shaped.

mod atomic;
mod bfloat;
mod constant_divisor;
mod convert;
mod division;
mod float;
mod frem;
mod integer;
mod intrinsics;
mod memory;
mod quotient;
mod transcendental;

pub use division::expand_division;
pub use intrinsics::expand_intrinsics;

use super::Context;
use crate::diag::Result;
use crate::ir::{Block, Body, Builder, Flags, Intrinsic, Op, Operand, Replacements, Type, Types, Value};
use crate::target::FunctionTarget;
use smallvec::SmallVec;

type Values = SmallVec<[Value; 6]>;

/// A builder that knows the target, and can make loops in the middle of a block.
struct Expander<'a> {
    builder: Builder<'a>,
    types: &'a Types,
    target: &'a FunctionTarget,
    /// The flags of the instruction that is being expanded. The steps of an expansion carry none unless it says so,
    /// so that no fold undoes a correction.
    allowed: Flags,
}

impl<'a> std::ops::Deref for Expander<'a> {
    type Target = Builder<'a>;

    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a> std::ops::DerefMut for Expander<'a> {
    fn deref_mut(&mut self) -> &mut Builder<'a> {
        &mut self.builder
    }
}

/// Puts what `expand` builds in the place of each `wanted` instruction. It is given the instruction's original block,
/// and returns the result, if there is one. Replaced instructions stay readable until the end. Tells whether any was
/// wanted.
fn rewrite(
    cx: &Context,
    body: &mut Body,
    wanted: impl Fn(&Body, Value) -> bool,
    mut expand: impl FnMut(&mut Expander, Block, Value) -> Option<Value>,
) -> Result<bool> {
    let (types, target) = (&cx.module.types, &cx.target);
    let (mut replacements, mut changed) = (Replacements::default(), false);
    for block in body.blocks.keys() {
        if !body[block].insts.iter().any(|&inst| wanted(body, inst)) {
            continue;
        }
        changed = true;
        let insts = body.take_insts(block);
        let mut e = Expander { builder: Builder::new(body, block), types, target, allowed: Flags::empty() };
        for inst in insts {
            if !wanted(e.body, inst) {
                e.keep(inst);
                continue;
            }
            e.span = e.body[inst].span;
            e.allowed = e.body[inst].flags;
            let values_before = e.body.value_count();
            if let Some(result) = expand(&mut e, block, inst) {
                replacements.insert(inst, result);
            }
            cx.module.work.spend(e.body.value_count() - values_before, e.body[inst].span)?;
        }
        let last = e.block;
        if last != block {
            for successor in body.successors(last).to_vec() {
                body.rename_predecessor(successor, block, last);
            }
        }
    }
    body.replace_all(&mut replacements);
    Ok(changed)
}

impl Expander<'_> {
    /// One lane of a vector; a scalar itself.
    fn lane(&mut self, value: Value, lane: u32) -> Value {
        let ty = self.ty(value);
        if !ty.is_vector() {
            return value;
        }
        let constant = self.body.const_member(value, lane as usize, ty.scalar());
        constant.unwrap_or_else(|| self.extract_element(value, lane))
    }

    /// Builds a value of type `ty` from the same lane of each argument at a time.
    fn by_lane(&mut self, ty: Type, args: &[Value], mut scalar: impl FnMut(&mut Self, &[Value]) -> Value) -> Value {
        if !ty.is_vector() {
            return scalar(self, args);
        }
        let empty = self.body.poison(ty);
        (0..ty.lanes()).fold(empty, |vector, lane| {
            let args: Values = args.iter().map(|&arg| self.lane(arg, lane)).collect();
            let element = scalar(self, &args);
            self.insert_element(vector, element, lane)
        })
    }

    /// A loop that runs at least once. `step` gives the next state and whether to go round again; this returns the
    /// last state.
    fn repeat<const N: usize>(
        &mut self,
        initial: [Value; N],
        step: impl FnOnce(&mut Self, [Value; N]) -> ([Value; N], Value),
    ) -> [Value; N] {
        let (before, header) = (self.block, self.body.add_block());
        self.br(header);
        self.block = header;
        let state = initial.map(|value| {
            let ty = self.ty(value);
            self.phi(ty, &[])
        });
        let (next, again) = step(self, state);
        let (latch, exit) = (self.block, self.body.add_block());
        self.cond_br(again, header, exit);
        for index in 0..N {
            self.body.set_incoming(state[index], &[(before, initial[index]), (latch, next[index])]);
        }
        self.block = exit;
        next
    }

    /// Runs `then` only if the condition holds. Returns the two blocks that the flow then comes from, that which
    /// skips it first.
    fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) -> [Block; 2] {
        let (before, taken, after) = (self.block, self.body.add_block(), self.body.add_block());
        self.cond_br(condition, taken, after);
        self.block = taken;
        then(self);
        self.br(after);
        [before, std::mem::replace(&mut self.block, after)]
    }

    /// A choice between two constants of type `ty`.
    fn either(&mut self, condition: Value, ty: Type, if_true: impl Operand, if_false: impl Operand) -> Value {
        let if_true = if_true.value(self.body, ty);
        self.select(condition, if_true, if_false)
    }

    /// An intrinsic of two operands of one type.
    fn call2(&mut self, intrinsic: Intrinsic, x: Value, y: impl Operand) -> Value {
        let y = y.value(self.builder.body, self.builder.body.ty(x));
        self.call(intrinsic, &[x, y])
    }

    fn fabs(&mut self, x: Value) -> Value {
        self.call(Intrinsic::Fabs, &[x])
    }

    fn fma(&mut self, x: Value, y: impl Operand, addend: Value) -> Value {
        let y = y.value(self.builder.body, self.builder.body.ty(x));
        self.call(Intrinsic::Fma, &[x, y, addend])
    }

    fn ldexp(&mut self, x: Value, exponent: impl Operand) -> Value {
        let ty = self.ty(x).with_scalar(Type::I32);
        let exponent = self.int(ty, exponent);
        self.call(Intrinsic::Ldexp, &[x, exponent])
    }

    /// `abs` or `ctlz`, defined for every input.
    fn total(&mut self, intrinsic: Intrinsic, x: Value) -> Value {
        let no_poison = self.body.const_bool(false);
        self.call(intrinsic, &[x, no_poison])
    }

    /// All ones if `x` is negative, else zero.
    fn sign_mask(&mut self, x: Value) -> Value {
        let top = self.ty(x).scalar_bits() - 1;
        self.ashr(x, top)
    }

    /// `-x` where the mask is all ones, and `x` where it is zero.
    fn negate_if(&mut self, x: Value, mask: Value) -> Value {
        let flipped = self.xor(x, mask);
        self.sub(flipped, mask)
    }

    /// The bits of `x` from `low` up, as an integer of this many bits.
    fn field(&mut self, x: Value, low: u32, bits: u32) -> Value {
        let ty = self.ty(x).with_scalar(Type::Int(bits));
        let shifted = if low == 0 { x } else { self.lshr(x, low) };
        self.resize(shifted, ty, false)
    }

    /// A structure of two members.
    fn pair(&mut self, ty: Type, first: Value, second: Value) -> Value {
        let empty = self.body.poison(ty);
        let half = self.insert_value(empty, first, 0);
        self.insert_value(half, second, 1)
    }

    fn shift_right(&mut self, x: Value, amount: impl Operand, signed: bool) -> Value {
        self.binary(if signed { Op::AShr } else { Op::LShr }, x, amount)
    }
}
