//! What `amdgpu-codegenprepare` and `expand-intrinsics` share: the sweep that replaces instructions, and a builder with
//! which an expansion reads like its formula. An expansion may add loops, so both passes run before `shape-loops`.

use num_bigint::BigUint;
use smallvec::SmallVec;

use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{Block, Body, Builder, Flags, Intrinsic, Op, Operand, Replacements, Sign, Type, Types, Value};
use crate::opt::Context;
use crate::opt::utils::edit;
use crate::target::FunctionTarget;

pub type Values = SmallVec<[Value; 6]>;

pub const TWO_TO_32: f64 = (1u64 << 32) as f64;

/// A builder that knows the target, and can make loops in the middle of a block.
pub struct Expander<'a> {
    builder: Builder<'a>,
    pub types: &'a Types,
    pub target: &'a FunctionTarget,
    /// The flags of the instruction that is being expanded. The steps of an expansion carry none unless it says so,
    /// so that no fold undoes a correction.
    pub allowed: Flags,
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

/// Puts what `expand` builds in the place of each instruction that `is_wanted`, and charges that to the module's work
/// budget. `expand` is given the instruction's original block, and returns the result, if there is one. Replaced
/// instructions stay readable until the end.
pub fn expand_each(
    cx: &Context,
    body: &mut Body,
    is_wanted: impl Fn(&Body, Value) -> bool,
    mut expand: impl FnMut(&mut Expander, Block, Value) -> Option<Value>,
) -> Result<Changed> {
    let mut replacements = Replacements::default();
    let mut changed = Changed::Nothing;
    for block in body.blocks.keys() {
        if !body[block].insts.iter().any(|&inst| is_wanted(body, inst)) {
            continue;
        }
        let insts = body.take_insts(block);
        let builder = Builder::new(body, block);
        let mut e = Expander { builder, types: &cx.module.types, target: &cx.target, allowed: Flags::empty() };
        for inst in insts {
            if !is_wanted(e.body, inst) {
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
        edit::take_over_edges(body, block, last);
        changed |= if last == block { Changed::Instructions } else { Changed::ControlFlow };
    }
    body.replace_all(&mut replacements);
    Ok(changed)
}

/// 2 to the power of `exponent`.
pub fn power_of_two(exponent: u32) -> BigUint {
    BigUint::from(1u8) << exponent
}

/// The bits of an integer that its sign takes.
pub fn sign_bit_count(sign: Sign) -> u32 {
    sign.is_signed().into()
}

impl Expander<'_> {
    /// One lane of a vector; a scalar itself.
    pub fn lane(&mut self, value: Value, lane: u32) -> Value {
        let ty = self.ty(value);
        if !ty.is_vector() {
            return value;
        }
        let constant = self.body.const_member(value, lane as usize, ty.scalar());
        constant.unwrap_or_else(|| self.extract_element(value, lane))
    }

    /// Builds a value of type `ty` from the same lane of each argument at a time.
    pub fn by_lane(&mut self, ty: Type, args: &[Value], mut scalar: impl FnMut(&mut Self, &[Value]) -> Value) -> Value {
        if !ty.is_vector() {
            return scalar(self, args);
        }
        let mut vector = self.body.poison(ty);
        for lane in 0..ty.lanes() {
            let mut lanes = Values::new();
            for &arg in args {
                lanes.push(self.lane(arg, lane));
            }
            let element = scalar(self, &lanes);
            vector = self.insert_element(vector, element, lane);
        }
        vector
    }

    /// A loop that runs at least once. `step` gives the next state and whether to go round again; this returns the
    /// last state.
    pub fn repeat<const N: usize>(
        &mut self,
        initial: [Value; N],
        step: impl FnOnce(&mut Self, [Value; N]) -> ([Value; N], Value),
    ) -> [Value; N] {
        let before = self.block;
        let header = self.body.add_block();
        self.br(header);

        self.block = header;
        let state = initial.map(|value| {
            let ty = self.ty(value);
            self.phi(ty, &[])
        });
        let (next, again) = step(self, state);
        let latch = self.block;
        let exit = self.body.add_block();
        self.cond_br(again, header, exit);
        for index in 0..N {
            self.body.set_incoming(state[index], &[(before, initial[index]), (latch, next[index])]);
        }

        self.block = exit;
        next
    }

    /// What `then` builds runs only if the condition holds.
    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) {
        let taken = self.body.add_block();
        let after = self.body.add_block();
        self.cond_br(condition, taken, after);
        self.block = taken;
        then(self);
        self.br(after);
        self.block = after;
    }

    /// The value that one of two branches builds.
    pub fn if_else(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self) -> Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let [true_block, false_block, after] = [(); 3].map(|()| self.body.add_block());
        self.cond_br(condition, true_block, false_block);

        self.block = true_block;
        let if_true = then(self);
        let true_end = self.block;
        self.br(after);

        self.block = false_block;
        let if_false = otherwise(self);
        let false_end = self.block;
        self.br(after);

        self.block = after;
        let ty = self.ty(if_true);
        self.phi(ty, &[(true_end, if_true), (false_end, if_false)])
    }

    /// The value that `then` builds if the condition holds, and `otherwise` if not.
    pub fn value_when(&mut self, condition: Value, otherwise: Value, then: impl FnOnce(&mut Self) -> Value) -> Value {
        let mut entries = vec![(self.block, otherwise)];
        self.when(condition, |e| {
            let value = then(e);
            entries.push((e.block, value));
        });
        let ty = self.ty(otherwise);
        self.phi(ty, &entries)
    }

    /// A select between two constants of type `ty`.
    pub fn select_constant(
        &mut self,
        condition: Value,
        ty: Type,
        if_true: impl Operand,
        if_false: impl Operand,
    ) -> Value {
        let if_true = if_true.value(self.body, ty);
        self.select(condition, if_true, if_false)
    }

    /// An intrinsic of two operands of one type.
    pub fn call2(&mut self, intrinsic: Intrinsic, x: Value, y: impl Operand) -> Value {
        let y = y.value(self.builder.body, self.builder.body.ty(x));
        self.call(intrinsic, &[x, y])
    }

    pub fn fabs(&mut self, x: Value) -> Value {
        self.call(Intrinsic::Fabs, &[x])
    }

    pub fn fma(&mut self, x: Value, y: impl Operand, addend: Value) -> Value {
        let y = y.value(self.builder.body, self.builder.body.ty(x));
        self.call(Intrinsic::Fma, &[x, y, addend])
    }

    pub fn ldexp(&mut self, x: Value, exponent: impl Operand) -> Value {
        let ty = self.ty(x).with_scalar(Type::I32);
        let exponent = self.int(ty, exponent);
        self.call(Intrinsic::Ldexp, &[x, exponent])
    }

    /// The magnitude of an integer. That of the least number is right when it is read as unsigned.
    pub fn abs(&mut self, x: Value) -> Value {
        let may_be_poison = self.body.const_bool(false);
        self.call(Intrinsic::Abs, &[x, may_be_poison])
    }

    /// For zero, this is the width.
    pub fn leading_zeros(&mut self, x: Value) -> Value {
        let may_be_poison = self.body.const_bool(false);
        self.call(Intrinsic::Ctlz, &[x, may_be_poison])
    }

    /// The high half of the double-width product.
    pub fn mul_high(&mut self, x: Value, y: Value, sign: Sign) -> Value {
        let bits = self.ty(x).scalar_bits();
        let wide = self.ty(x).with_scalar(Type::Int(2 * bits));
        let x = self.ext_or_trunc(x, wide, sign);
        let y = self.ext_or_trunc(y, wide, sign);
        let product = self.mul(x, y);
        self.field(product, bits, bits)
    }

    /// All ones if `x` is negative, else zero.
    pub fn sign_mask(&mut self, x: Value) -> Value {
        let top = self.ty(x).scalar_bits() - 1;
        self.ashr(x, top)
    }

    /// `-x` where the mask is all ones, and `x` where it is zero.
    pub fn negate_if(&mut self, x: Value, mask: Value) -> Value {
        // The sum comes first, so that it can take in the carry that ends a division.
        let lowered = self.add(x, mask);
        self.xor(lowered, mask)
    }

    /// The bits of `x` from `low` up, as an integer of this many bits.
    pub fn field(&mut self, x: Value, low: u32, bits: u32) -> Value {
        let ty = self.ty(x).with_scalar(Type::Int(bits));
        let shifted = if low == 0 { x } else { self.lshr(x, low) };
        self.zext_or_trunc(shifted, ty)
    }

    pub fn shift_right(&mut self, x: Value, amount: impl Operand, sign: Sign) -> Value {
        self.binary(if sign.is_signed() { Op::AShr } else { Op::LShr }, x, amount)
    }
}
