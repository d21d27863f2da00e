//! The cost model, which only reports: no lowering consults it.
//!
//! For float arithmetic and `ret` it gives LLVM's estimates, which describe LLVM's lowerings. For the rest it gives
//! gcnc's own. Both are sums of the issue rates in `isa/`, in units of one full-rate instruction.

use crate::ir::{Body, Flags, Intrinsic, Module, Op, Printer, Type, Types, Value};
use crate::isa::Rate;
use crate::target::{Contract, Denormals, FunctionTarget, Target};
use cranelift_entity::SecondaryMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Throughput,
    CodeSize,
    /// Throughput, as LLVM counted it in 2017.
    Of2017,
}

/// Every instruction's cost, in the words of LLVM's `print<cost-model>`.
pub fn print(module: &Module, target: &Target, model: Model) -> String {
    let mut out = String::new();
    for id in module.definitions() {
        let (function, body) = (&module.functions[id], &module.bodies[id]);
        let target = target.for_function(|key| function.attribute(key));
        let mut users = SecondaryMap::<Value, (u32, Option<Value>)>::new();
        for inst in body.insts() {
            body.operands(inst).iter().for_each(|&operand| users[operand] = (users[operand].0 + 1, Some(inst)));
        }
        let (costs, printer) = (Costs { body, types: &module.types, target, model }, Printer::new(module, body));
        out += &format!("Printing analysis 'Cost Model Analysis' for function '{}':\n", function.name);
        for (block, data) in &body.blocks {
            for &inst in data.insts.iter().filter(|&&inst| !printer.is_inline(inst)) {
                let cost = costs.of(inst, users[inst].1.filter(|_| users[inst].0 == 1));
                let text = printer.instruction(inst, block);
                out += &format!("Cost Model: Found an estimated cost of {cost} for instruction:   {text}\n");
            }
        }
    }
    out
}

struct Costs<'a> {
    body: &'a Body,
    types: &'a Types,
    target: FunctionTarget,
    model: Model,
}

impl Costs<'_> {
    fn rate(&self, rate: Rate) -> u32 {
        let processor = self.target.processor;
        let slots = processor.cycles(rate) / processor.cycles(Rate::Full);
        match self.model {
            Model::Throughput => slots,
            // The slow instructions are those of two dwords.
            Model::CodeSize => slots.min(2),
            Model::Of2017 => slots.min(3),
        }
    }

    /// LLVM knows two rates for 64-bit operations.
    fn rate_64(&self) -> u32 {
        self.rate(if self.target.half_rate_64_ops { Rate::Half } else { Rate::Quarter })
    }

    /// The cost of something slow that LLVM sizes as one instruction.
    fn slow(&self, slots: u32) -> u32 {
        if self.model == Model::CodeSize { 1 } else { slots }
    }

    fn keeps_f32_denormals(&self) -> bool {
        self.target.float_mode.f32 != Denormals::Flush
            && (self.model != Model::Of2017 || self.target.f32_denormals_given)
    }

    /// How many legal parts LLVM counts in a float type, and how many elements in each.
    fn legalized(&self, ty: Type) -> (u32, u32) {
        if self.model == Model::Of2017 {
            return (ty.lanes(), 1);
        }
        // Register tuples come in every length up to a point, and then in powers of two.
        let (every_length_to, longest) = match ty.scalar_bits() {
            16 => (2, if self.target.processor.has_16_bit_insts { 32 } else { 1 }),
            32 => (12, 32),
            _ => (4, 16),
        };
        let lanes = if ty.lanes() <= every_length_to { ty.lanes() } else { ty.lanes().next_power_of_two() };
        let penalty = if ty.bits() > 256 { ty.bits().div_ceil(256) } else { 0 };
        (lanes.div_ceil(longest) + penalty, lanes.min(longest))
    }

    fn float_arithmetic(&self, inst: Value, only_user: Option<Value>) -> u32 {
        let (op, ty) = (self.body.op(inst), self.body.ty(inst));
        let (parts, elements) = self.legalized(ty);
        let has_16_bit = self.target.processor.has_16_bit_insts;
        match (op, ty.scalar()) {
            (Op::FMul, _) if only_user.is_some_and(|user| self.fuses(inst, user)) => 0,
            // An operation that is not legal costs 2, and each element past the first must be moved too.
            (_, Type::BFloat) if has_16_bit => self.slow(3 * ty.lanes() - 1),
            (Op::FDiv | Op::FRem, _) => parts * elements * self.division(inst),
            (_, Type::Double) => parts * elements * self.rate_64(),
            (_, Type::Half) if has_16_bit => parts * elements.div_ceil(2) * self.rate(Rate::Full),
            _ => parts * elements * self.rate(Rate::Full),
        }
    }

    fn fuses(&self, product: Value, user: Value) -> bool {
        let (body, target) = (self.body, &self.target);
        let is_mad = match body.ty(product).scalar() {
            Type::Float => !self.keeps_f32_denormals(),
            Type::Half if target.processor.has_16_bit_insts => target.float_mode.f64_f16 == Denormals::Flush,
            Type::Half => !self.keeps_f32_denormals(),
            _ => false,
        };
        let may_contract = (body[product].flags & body[user].flags).contains(Flags::CONTRACT)
            || target.contract == Contract::Fast
            || target.unsafe_fp_math;
        self.model != Model::Of2017 && matches!(body.op(user), Op::FAdd | Op::FSub) && (is_mad || may_contract)
    }

    /// For one element.
    fn division(&self, inst: Value) -> u32 {
        let (full, half, quarter) = (self.rate(Rate::Full), self.rate(Rate::Half), self.rate(Rate::Quarter));
        let (body, processor, is_2017) = (self.body, self.target.processor, self.model == Model::Of2017);
        let ty = body.ty(inst).scalar();
        if ty == Type::Double {
            let workaround = if processor.div_scale_f64_bug { 3 * full } else { 0 };
            return workaround
                + if is_2017 { 4 * self.rate_64() + 7 * quarter } else { 7 * self.rate_64() + quarter + 3 * half };
        }
        let is_f16 = ty == Type::Half && processor.has_16_bit_insts;
        let is_reciprocal = body.float(body.splat_element(body.operand(inst, 0))) == Some(1.0);
        let is_approximate = body[inst].flags.contains(Flags::AFN) || self.target.unsafe_fp_math;
        let mode_switches = if self.keeps_f32_denormals() { 0 } else { 2 * full };
        match () {
            _ if is_reciprocal && (is_f16 || !self.keeps_f32_denormals()) => quarter,
            _ if is_f16 => 4 * full + 2 * quarter,
            _ if is_2017 => 7 * full + quarter + mode_switches,
            _ if is_approximate => quarter + full,
            _ => 10 * full + quarter + mode_switches,
        }
    }

    fn of(&self, inst: Value, only_user: Option<Value>) -> u32 {
        let (body, op) = (self.body, self.body.op(inst));
        let (full, quarter) = (self.rate(Rate::Full), self.rate(Rate::Quarter));
        let operands = body.operands(inst);
        // The widest type that it touches decides.
        let types = operands.iter().map(|&operand| body.ty(operand)).chain([body.ty(inst)]);
        let ty = types.max_by_key(|ty| ty.bits()).unwrap_or_default();
        let dwords = ty.scalar_bits().div_ceil(32).max(1);
        let is_double = ty.scalar() == Type::Double;
        let multiply = dwords * dwords * quarter + (dwords - 1) * dwords * full;
        let accesses = |ty: Type| self.types.store_size(ty).div_ceil(16) as u32 * self.slow(quarter);
        let variable_count =
            |operands: &[Value]| operands.iter().filter(|&&operand| !body.is_constant(operand)).count() as u32;
        let for_each_lane = match op {
            _ if op.is_float_binary() => return self.float_arithmetic(inst, only_user),
            Op::Ret => return self.slow(10),
            Op::Br | Op::CondBr | Op::Switch => return body.labels(inst).len() as u32 * self.slow(4),
            Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_) => return self.slow(10) + operands.len() as u32 * full,
            Op::Load(_) => return accesses(body.ty(inst)),
            Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) => return accesses(body.ty(operands[1])),
            Op::ExtractElement | Op::InsertElement if !body.is_constant(operands[operands.len() - 1]) => {
                (1 + dwords) * full
            }
            Op::ExtractElement | Op::InsertElement => return if ty.scalar_bits() < 32 { full } else { 0 },
            Op::ShuffleVector if ty.scalar_bits() < 32 => full,
            Op::FNeg | Op::Freeze | Op::Phi | Op::Trunc | Op::Bitcast | Op::PtrToInt | Op::IntToPtr => 0,
            Op::ShuffleVector | Op::ExtractValue | Op::InsertValue | Op::Alloca(..) | Op::Unreachable => 0,
            Op::Intrinsic(Intrinsic::Fabs | Intrinsic::Assume | Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) => 0,
            Op::Gep(_) => variable_count(&operands[1..]) * (1 + dwords) * full,
            Op::Mul => multiply,
            Op::UDiv | Op::SDiv | Op::URem | Op::SRem if body.is_constant(operands[1]) => multiply + 3 * dwords * full,
            // A reciprocal, its refinement, the quotient and two corrections.
            Op::UDiv | Op::SDiv | Op::URem | Op::SRem => quarter + 4 * multiply + 14 * dwords * full,
            Op::Shl | Op::LShr | Op::AShr | Op::ICmp(_) if dwords == 2 => self.rate(Rate::Double),
            Op::Intrinsic(Intrinsic::Fma | Intrinsic::FMulAdd) => {
                self.rate(if is_double { Rate::DoubleMul } else { Rate::Fma })
            }
            Op::Intrinsic(intrinsic) if is_transcendental(intrinsic) => {
                if is_double {
                    self.rate(Rate::DoubleMul)
                } else {
                    quarter
                }
            }
            _ if is_double && op != Op::Select => self.rate(Rate::Double),
            _ => dwords * full,
        };
        ty.lanes() * for_each_lane
    }
}

fn is_transcendental(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(intrinsic, Sqrt | Sin | Cos | Tan | Exp | Exp2 | Exp10 | Log | Log2 | Log10 | Pow)
        || matches!(intrinsic, Rcp | Rsq | HwSqrt | HwLog | HwExp2 | HwSin | HwCos)
}
