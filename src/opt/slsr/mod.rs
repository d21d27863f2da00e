//! Straight-line strength reduction. Where code computes `(base + k) * stride + addend` for one constant `k` after
//! another, as an unrolled loop does, each becomes the one before plus a shift of the stride:
//!
//! ```text
//! a = (i + 1) * n          a = (i + 1) * n
//! b = (i + 3) * n    =>    b = a + (n << 1)
//! ```
//!
//! Before that, [`guarded`] merges equal products of which neither dominates the other.
//!
//! The pass leaves dead instructions for `dce`.

mod guarded;

use rustc_hash::FxHashMap;

use super::Context;
use crate::analysis::{Changed, LoopNest};
use crate::diag::Result;
use crate::ir::{Block, Body, Builder, Flags, Op, Value};

/// The values `(base + k + origin) * stride + addend`, for all `k`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Series {
    base: Value,
    /// The second variable of the sum, if it has two. They are in the order of their ids.
    origin: Option<Value>,
    stride: Value,
    addend: Option<Value>,
}

/// An instruction that is a member of a series.
#[derive(Clone, Copy)]
struct Term {
    inst: Value,
    series: Series,
    k: i128,
}

/// The last term of each series so far, and its block.
type Latest = FxHashMap<Series, (Term, Block)>;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let insts = body.blocks.values().flat_map(|block| &block.insts);
    if insts.filter(|&&inst| is_product(body, inst)).nth(1).is_none() {
        return Ok(Changed::Nothing);
    }
    let nest = cx.analyses.loop_nest(body);
    guarded::share_products(body, &nest);
    let mut latest = Latest::default();
    for &block in nest.cfg.reverse_postorder() {
        if body[block].insts.iter().any(|&inst| is_product(body, inst)) {
            reduce_block(body, block, &nest, &mut latest);
        }
    }
    Ok(Changed::Instructions)
}

fn reduce_block(body: &mut Body, block: Block, nest: &LoopNest, latest: &mut Latest) {
    // A term from before a loop would take a register all round it.
    let is_near = |earlier| {
        nest.dominators.dominates(earlier, block) && nest.loops.innermost(earlier) == nest.loops.innermost(block)
    };
    let mut products = FxHashMap::<Value, Term>::default();
    let insts = body.take_insts(block);
    let mut b = Builder::new(body, block);
    for inst in insts {
        let term = if is_product(b.body, inst) {
            turn_disjoint_factors_into_sums(b.body, inst);
            let term = product_term(b.body, inst);
            products.insert(inst, term);
            Some(term)
        } else {
            sum_term(b.body, inst, &products)
        };
        if let Some(term) = term
            && let Some((earlier, earlier_block)) = latest.insert(term.series, (term, block))
            && is_near(earlier_block)
        {
            step_from(&mut b, earlier, term);
        }
        b.keep(inst);
    }
}

/// Whether an instruction multiplies two variables.
fn is_product(body: &Body, inst: Value) -> bool {
    matches!(body.op(inst), Op::Mul) && !body.operands(inst).iter().any(|&factor| body.is_constant(factor))
}

/// `x | disjoint c  =>  x + c`. If the promise is broken the `or` is poison, but later terms that are now computed from
/// this product must not be.
fn turn_disjoint_factors_into_sums(body: &mut Body, product: Value) {
    for factor in body.first_operands::<2>(product) {
        let terms = if body.op(factor) == Op::Add { body.first_operands(factor) } else { [factor; 2] };
        for term in terms {
            if body[term].flags.contains(Flags::DISJOINT) && body.is_constant(body.operand(term, 1)) {
                body[term].op = Op::Add;
                body[term].flags = Flags::NUW | Flags::NSW;
            }
        }
    }
}

/// Reads a product as a member of a series, if need be with `k = 0`.
fn product_term(body: &Body, inst: Value) -> Term {
    let [x, y] = body.first_operands(inst);
    let is_stepped = |factor| plus_constant(body, factor).is_some();
    let [factor, stride] = if is_stepped(y) && !is_stepped(x) { [y, x] } else { [x, y] };

    let (sum, k) = plus_constant(body, factor).unwrap_or((factor, 0));
    if body.op(sum) != Op::Add {
        return Term { inst, series: Series { base: sum, origin: None, stride, addend: None }, k };
    }
    let [(a, a_k), (b, b_k)] = body.first_operands(sum).map(|term| plus_constant(body, term).unwrap_or((term, 0)));
    let series = Series { base: a.min(b), origin: Some(a.max(b)), stride, addend: None };
    Term { inst, series, k: k.wrapping_add(a_k).wrapping_add(b_k) }
}

/// Matches `base + k`.
fn plus_constant(body: &Body, value: Value) -> Option<(Value, i128)> {
    let (Op::Add, &[base, offset]) = (body.op(value), body.operands(value)) else { return None };
    Some((base, body.signed_int(offset)?))
}

/// Reads an instruction as one of the `products` plus an addend.
fn sum_term(body: &Body, inst: Value, products: &FxHashMap<Value, Term>) -> Option<Term> {
    let (Op::Add, &[x, y]) = (body.op(inst), body.operands(inst)) else { return None };
    // A constant addend is better left for an address to take.
    if body.is_constant(y) {
        return None;
    }
    [(x, y), (y, x)].into_iter().find_map(|(product, addend)| {
        let &Term { series, k, .. } = products.get(&product)?;
        Some(Term { inst, series: Series { addend: Some(addend), ..series }, k })
    })
}

/// `term  =>  earlier ± (stride << n)`, where their `k` differ by 2^n. The selection DAG makes equal shifts only once.
fn step_from(b: &mut Builder, earlier: Term, term: Term) {
    let distance = term.k.abs_diff(earlier.k);
    if !distance.is_power_of_two() || distance.ilog2() >= b.ty(term.inst).bits() {
        return;
    }
    b.inherit(term.inst);
    let step = b.shl(term.series.stride, distance.ilog2());
    b.body.rewrite(term.inst, if term.k > earlier.k { Op::Add } else { Op::Sub }, &[earlier.inst, step]);
    b.body[term.inst].flags = Flags::empty();
    // The earlier value may have overflowed where this one does not.
    b.body[earlier.inst].flags = Flags::empty();
}
