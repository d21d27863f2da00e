//! Finds by how much a value grows from one trip of a loop to the next, if that is always the same.

use rustc_hash::FxHashMap;

use crate::analysis::LoopNest;
use crate::graph::Loop;
use crate::ir::{Body, Flags, GepTerm, Op, Sign, Type, Types, Value};
use crate::opt::utils::{DefiningBlocks, is_defined_in, is_speculable};

/// How deep the expression of an address, or of an invariant within it, may be.
pub const MAX_DEPTH: u32 = 8;

/// `constant * factor`, modulo 2^64.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Step {
    pub constant: i64,
    pub factor: Option<Factor>,
}

/// A loop invariant, extended to 64 bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Factor {
    pub value: Value,
    pub sign: Sign,
}

/// `next = counter + step`
pub struct Increment {
    pub next: Value,
    pub step: Value,
}

impl Step {
    const ZERO: Step = Step::constant(0);

    const fn constant(constant: i64) -> Step {
        Step { constant, factor: None }
    }

    fn plus(self, other: Step) -> Option<Step> {
        match (self.constant, other.constant) {
            (0, _) => Some(other),
            (_, 0) => Some(self),
            (a, b) => (self.factor == other.factor).then_some(Step { constant: a.wrapping_add(b), ..self }),
        }
    }

    fn times(self, other: Step) -> Option<Step> {
        let step = Step { constant: self.constant.wrapping_mul(other.constant), factor: self.factor.or(other.factor) };
        (self.factor.is_none() || other.factor.is_none()).then_some(step)
    }
}

/// The values of one loop, which is in simplified form.
pub struct LoopValues<'a> {
    body: &'a Body,
    types: &'a Types,
    nest: &'a LoopNest,
    defining: &'a DefiningBlocks,
    id: Loop,
    /// What has been found of the instructions in the loop.
    heights: FxHashMap<Value, Option<u32>>,
}

impl<'a> LoopValues<'a> {
    pub fn new(body: &'a Body, types: &'a Types, nest: &'a LoopNest, defining: &'a DefiningBlocks, id: Loop) -> Self {
        LoopValues { body, types, nest, defining, id, heights: FxHashMap::default() }
    }

    /// Whether a value could be computed before the loop.
    pub fn is_invariant(&mut self, value: Value) -> bool {
        self.invariant_height(value, MAX_DEPTH).is_some()
    }

    /// How deep an invariant's expression within the loop is. That is at most [`MAX_DEPTH`].
    fn invariant_height(&mut self, value: Value, depth: u32) -> Option<u32> {
        if !is_defined_in(self.nest, self.defining, self.id, value) {
            return Some(0);
        }
        if let Some(&known) = self.heights.get(&value) {
            return known;
        }
        let body = self.body;
        let mut height = (depth > 0 && is_speculable(body, value)).then_some(1);
        for &operand in body.operands(value) {
            height = height.and_then(|so_far: u32| Some(so_far.max(self.invariant_height(operand, depth - 1)? + 1)));
        }
        let height = height.filter(|&height| height <= MAX_DEPTH);
        self.heights.insert(value, height);
        height
    }

    /// The bytes by which a pointer of 64 bits moves, if it does.
    pub fn step_of_address(&mut self, address: Value) -> Option<Step> {
        self.pointer_step(address, MAX_DEPTH).filter(|step| step.constant != 0)
    }

    fn pointer_step(&mut self, pointer: Value, depth: u32) -> Option<Step> {
        if self.is_invariant(pointer) {
            return Some(Step::ZERO);
        }
        let body = self.body;
        let Op::Gep(_) = body.op(pointer) else { return None };
        let depth = depth.checked_sub(1)?;

        let mut step = self.pointer_step(body.operand(pointer, 0), depth)?;
        for term in body.gep_terms(pointer, self.types) {
            if let GepTerm::Scaled { index, stride } = term {
                let elements = self.integer_step(index, Sign::Signed, depth)?;
                step = step.plus(elements.times(Step::constant(stride as i64))?)?;
            }
        }
        Some(step)
    }

    /// The step of an integer after its extension to 64 bits.
    fn integer_step(&mut self, value: Value, sign: Sign, depth: u32) -> Option<Step> {
        if self.is_invariant(value) {
            return Some(Step::ZERO);
        }
        let body = self.body;
        let Type::Int(2..=64) = body.ty(value) else { return None };
        let depth = depth.checked_sub(1)?;

        match (body.op(value), body.operands(value)) {
            (Op::Phi, _) => self.counter_step(value, sign),
            (Op::SExt, &[narrow]) if sign.is_signed() || body.ty(value) == Type::I64 => {
                self.integer_step(narrow, Sign::Signed, depth)
            }
            (Op::ZExt, &[narrow]) => self.integer_step(narrow, Sign::Unsigned, depth).or_else(|| {
                let is_sext_too = body[value].flags.contains(Flags::NNEG);
                if is_sext_too { self.integer_step(narrow, Sign::Signed, depth) } else { None }
            }),
            _ if !self.commutes_with_extension(value, sign) => None,
            (Op::Add | Op::Or, &[a, b]) => self.integer_step(a, sign, depth)?.plus(self.integer_step(b, sign, depth)?),
            (Op::Sub, &[a, b]) => {
                let subtracted = self.integer_step(b, sign, depth)?.times(Step::constant(-1))?;
                self.integer_step(a, sign, depth)?.plus(subtracted)
            }
            (Op::Mul, &[a, b]) => {
                let [moving, fixed] = if self.is_invariant(a) { [b, a] } else { [a, b] };
                self.integer_step(moving, sign, depth)?.times(self.as_step(fixed, sign)?)
            }
            (Op::Shl, &[shifted, count]) => {
                let power = 1i64.checked_shl(body.int(count)?.try_into().ok()?)?;
                self.integer_step(shifted, sign, depth)?.times(Step::constant(power))
            }
            _ => None,
        }
    }

    fn counter_step(&mut self, counter: Value, sign: Sign) -> Option<Step> {
        let Increment { next, step } = self.increment(counter)?;
        if self.commutes_with_extension(next, sign) { self.as_step(step, sign) } else { None }
    }

    /// Matches `counter = phi(start, counter + step)`.
    pub fn increment(&self, counter: Value) -> Option<Increment> {
        let [_, next] = self.start_and_next(counter)?;
        match (self.body.op(next), self.body.operands(next)) {
            (Op::Add, &[a, step] | &[step, a]) if a == counter => Some(Increment { next, step }),
            _ => None,
        }
    }

    /// The i64 step of an i32 counter that adds it in 64 bits, as `int i; i += get_global_size(0)` does:
    ///
    /// ```text
    /// counter = phi(trunc start, trunc next)
    /// wide = phi(start, next)
    /// next = ((wide << 32) >>s 32) + step
    /// ```
    pub fn wide_step(&self, counter: Value) -> Option<Value> {
        let body = self.body;
        // A truncation with a promise could be poison on the first trip alone.
        let is_plain_trunc = |value| body.op(value) == Op::Trunc && body[value].flags.is_empty();
        let untruncated = |value| is_plain_trunc(value).then(|| body.operand(value, 0));
        let [start, next] = self.start_and_next(counter)?.map(untruncated);
        let [start, next] = [start?, next?];
        let (Op::Add, Type::I64, &[a, b]) = (body.op(next), body.ty(next), body.operands(next)) else { return None };

        let by_32 = |op, value| {
            (body.op(value) == op && body.int(body.operand(value, 1)) == Some(32)).then(|| body.operand(value, 0))
        };
        let is_counter = |term| {
            let wide = by_32(Op::AShr, term).and_then(|shifted| by_32(Op::Shl, shifted)).unwrap_or(term);
            self.start_and_next(wide) == Some([start, next])
        };
        [[a, b], [b, a]].into_iter().find_map(|[term, step]| is_counter(term).then_some(step))
    }

    /// What a phi of the header takes from the preheader and from the latch.
    fn start_and_next(&self, phi: Value) -> Option<[Value; 2]> {
        if self.body.op(phi) != Op::Phi || self.defining[phi] != self.nest.loops.header(self.id).into() {
            return None;
        }
        let start = self.body.incoming_from(phi, self.nest.preheader(self.id))?;
        Some([start, self.body.incoming_from(phi, self.nest.latch(self.id))?])
    }

    /// An invariant, as a step of that size.
    fn as_step(&mut self, value: Value, sign: Sign) -> Option<Step> {
        let number = match sign {
            Sign::Signed => self.body.signed_int(value).map(|number| number as i64),
            Sign::Unsigned => self.body.int(value).map(|number| number as i64),
        };
        match number {
            Some(constant) => Some(Step::constant(constant)),
            None => self.is_invariant(value).then_some(Step { constant: 1, factor: Some(Factor { value, sign }) }),
        }
    }

    /// Whether `ext(a op b)` is `ext(a) op ext(b)`. An `or` counts only where it is a sum.
    fn commutes_with_extension(&self, inst: Value, sign: Sign) -> bool {
        let data = &self.body[inst];
        match data.op {
            Op::Or => data.flags.contains(Flags::DISJOINT),
            _ => data.ty == Type::I64 || data.flags.contains(if sign.is_signed() { Flags::NSW } else { Flags::NUW }),
        }
    }
}
