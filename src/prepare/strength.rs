//! Straight-line strength reduction: where a block computes `(base + k) * stride + addend` for one `k` after another,
//! as an unrolled loop does, each becomes the one before plus a multiple of the stride.

use rustc_hash::FxHashMap;

use crate::ir::{Body, Builder, Flags, Op, Value};

/// The values `(base + k) * stride + addend`, for all `k`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Series {
    base: Value,
    stride: Value,
    addend: Option<Value>,
}

/// Leaves dead instructions.
pub fn run(body: &mut Body) -> bool {
    let mut changed = false;
    for block in body.blocks.keys() {
        if body[block].insts.iter().filter(|&&inst| is_product(body, inst)).nth(1).is_none() {
            continue;
        }
        let (mut products, mut latest) = (FxHashMap::default(), FxHashMap::default());
        let insts = body.take_insts(block);
        let mut b = Builder::new(body, block);
        for inst in insts {
            // A disjoint `or` that turns out not to be is poison, but the terms that are made from it must not be.
            let factors = is_product(b.body, inst).then(|| b.body.first_operands::<2>(inst));
            for factor in factors.into_iter().flatten() {
                if b.body[factor].flags.contains(Flags::DISJOINT) && b.body.is_constant(b.body.operand(factor, 1)) {
                    (b.body[factor].op, b.body[factor].flags) = (Op::Add, Flags::NUW | Flags::NSW);
                }
            }
            if let Some((series, k)) = term(b.body, inst, &products) {
                if series.addend.is_none() {
                    products.insert(inst, (series, k));
                }
                // The step is a shift of the stride, which the selection DAG makes only once.
                if let Some((before, earlier)) = latest.insert(series, (inst, k))
                    && k.abs_diff(earlier).is_power_of_two()
                    && k.abs_diff(earlier).ilog2() < b.ty(inst).bits()
                {
                    b.inherit(inst);
                    let step = b.shl(series.stride, k.abs_diff(earlier).ilog2());
                    b.body.rewrite(inst, if k > earlier { Op::Add } else { Op::Sub }, &[before, step]);
                    b.body[inst].flags = Flags::empty();
                    // The earlier value may have overflowed where this one does not.
                    b.body[before].flags = Flags::empty();
                    changed = true;
                }
            }
            b.keep(inst);
        }
    }
    changed
}

fn is_product(body: &Body, inst: Value) -> bool {
    body.op(inst) == Op::Mul && !body.operands(inst).iter().any(|&factor| body.is_constant(factor))
}

/// The series of an instruction, and its `k`.
fn term(body: &Body, inst: Value, products: &FxHashMap<Value, (Series, i128)>) -> Option<(Series, i128)> {
    let &[x, y] = body.operands(inst) else { return None };
    let orders = [(x, y), (y, x)];
    if is_product(body, inst) {
        let offset = |(factor, stride)| {
            let k = (body.op(factor) == Op::Add).then(|| body.signed_int(body.operand(factor, 1)))??;
            Some((Series { base: body.operand(factor, 0), stride, addend: None }, k))
        };
        return orders.into_iter().find_map(offset).or(Some((Series { base: x, stride: y, addend: None }, 0)));
    }
    // A constant addend is better left for an address to take.
    let sum =
        |(product, addend)| products.get(&product).map(|&(series, k)| (Series { addend: Some(addend), ..series }, k));
    (body.op(inst) == Op::Add && !body.is_constant(y)).then(|| orders.into_iter().find_map(sum))?
}
