//! The costs that `gcnc opt` prints. They only report: no pass or lowering consults them.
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
        let function = &module.functions[id];
        let body = &module.bodies[id];
        let target = target.for_function(|key| function.attribute(key));
        let costs = Costs { body, types: &module.types, target, model, users: users(body) };
        let printer = Printer::new(module, body);

        out += &format!("Printing analysis 'Cost Model Analysis' for function '{}':\n", function.name);
        for (block, data) in &body.blocks {
            for &inst in data.insts.iter().filter(|&&inst| !printer.is_inline(inst)) {
                let cost = costs.of(inst);
                let text = printer.instruction(inst, block);
                out += &format!("Cost Model: Found an estimated cost of {cost} for instruction:   {text}\n");
            }
        }
    }
    out
}

/// The instructions that use a value. One that uses it twice counts as several.
#[derive(Clone, Copy, Default)]
enum Users {
    #[default]
    None,
    One(Value),
    Several,
}

fn users(body: &Body) -> SecondaryMap<Value, Users> {
    let mut users = SecondaryMap::new();
    for inst in body.insts() {
        for &operand in body.operands(inst) {
            users[operand] = match users[operand] {
                Users::None => Users::One(inst),
                Users::One(_) | Users::Several => Users::Several,
            };
        }
    }
    users
}

/// How LLVM's type legalization splits a float type.
struct Legalized {
    parts: u32,
    elements_per_part: u32,
}

struct Costs<'a> {
    body: &'a Body,
    types: &'a Types,
    target: FunctionTarget,
    model: Model,
    users: SecondaryMap<Value, Users>,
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

    fn legalized(&self, ty: Type) -> Legalized {
        if self.model == Model::Of2017 {
            return Legalized { parts: ty.lanes(), elements_per_part: 1 };
        }
        // Register tuples come in every length up to a point, and then in powers of two.
        let (every_length_to, longest) = match ty.scalar_bits() {
            16 if self.target.processor.has_16_bit_insts => (2, 32),
            16 => (2, 1),
            32 => (12, 32),
            _ => (4, 16),
        };
        let lanes = if ty.lanes() <= every_length_to { ty.lanes() } else { ty.lanes().next_power_of_two() };
        // LLVM adds a part for each 256 bits of a larger type.
        let penalty = if ty.bits() > 256 { ty.bits().div_ceil(256) } else { 0 };
        Legalized { parts: lanes.div_ceil(longest) + penalty, elements_per_part: lanes.min(longest) }
    }

    fn float_arithmetic(&self, inst: Value) -> u32 {
        let op = self.body.op(inst);
        let ty = self.body.ty(inst);
        let Legalized { parts, elements_per_part: elements } = self.legalized(ty);
        let has_16_bit = self.target.processor.has_16_bit_insts;
        match (op, ty.scalar()) {
            (Op::FMul, _) if self.fuses_into_its_user(inst) => 0,
            // An operation that is not legal costs 2, and each element past the first must be moved too.
            (_, Type::BFloat) if has_16_bit => self.slow(3 * ty.lanes() - 1),
            (Op::FDiv | Op::FRem, _) => parts * elements * self.division(inst),
            (_, Type::Double) => parts * elements * self.rate_64(),
            (_, Type::Half) if has_16_bit => parts * elements.div_ceil(2) * self.rate(Rate::Full),
            _ => parts * elements * self.rate(Rate::Full),
        }
    }

    fn fuses_into_its_user(&self, product: Value) -> bool {
        let Costs { body, target, .. } = self;
        let Users::One(user) = self.users[product] else { return false };
        // `v_mad` rounds the product as a multiplication does, but flushes denormals.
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

    /// The cost of dividing one element: the instructions of LLVM's expansion, by rate.
    fn division(&self, inst: Value) -> u32 {
        let body = self.body;
        let ty = body.ty(inst).scalar();
        if ty == Type::Double {
            return self.f64_division();
        }
        let full = self.rate(Rate::Full);
        let quarter = self.rate(Rate::Quarter);
        let is_f16 = ty == Type::Half && self.target.processor.has_16_bit_insts;
        let is_reciprocal = body.float(body.splat_element(body.operand(inst, 0))) == Some(1.0);
        let is_approximate = body[inst].flags.contains(Flags::AFN) || self.target.unsafe_fp_math;
        let mode_switches = if self.keeps_f32_denormals() { 0 } else { 2 * full };

        if is_reciprocal && (is_f16 || !self.keeps_f32_denormals()) {
            quarter
        } else if is_f16 {
            4 * full + 2 * quarter
        } else if self.model == Model::Of2017 {
            7 * full + quarter + mode_switches
        } else if is_approximate {
            quarter + full
        } else {
            10 * full + quarter + mode_switches
        }
    }

    fn f64_division(&self) -> u32 {
        let quarter = self.rate(Rate::Quarter);
        let expansion = match self.model {
            Model::Of2017 => 4 * self.rate_64() + 7 * quarter,
            Model::Throughput | Model::CodeSize => 7 * self.rate_64() + quarter + 3 * self.rate(Rate::Half),
        };
        let workaround = if self.target.processor.div_scale_f64_bug { 3 * self.rate(Rate::Full) } else { 0 };
        expansion + workaround
    }

    /// One instruction moves up to 16 bytes.
    fn memory_access(&self, ty: Type) -> u32 {
        self.types.store_size(ty).div_ceil(16) as u32 * self.slow(self.rate(Rate::Quarter))
    }

    fn of(&self, inst: Value) -> u32 {
        let body = self.body;
        let full = self.rate(Rate::Full);
        let operands = body.operands(inst);
        let types = operands.iter().map(|&operand| body.ty(operand)).chain([body.ty(inst)]);
        let widest = types.max_by_key(|ty| ty.bits()).unwrap_or_default();
        match body.op(inst) {
            op if op.is_float_binary() => self.float_arithmetic(inst),
            Op::Ret => self.slow(10),
            Op::Br | Op::CondBr | Op::Switch => body.labels(inst).len() as u32 * self.slow(4),
            Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_) => self.slow(10) + operands.len() as u32 * full,
            Op::Load(_) => self.memory_access(body.ty(inst)),
            Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) => self.memory_access(body.ty(operands[1])),
            // At a constant index, a whole dword is just one register of the tuple.
            Op::ExtractElement | Op::InsertElement if body.is_constant(operands[operands.len() - 1]) => {
                if widest.scalar_bits() < 32 { full } else { 0 }
            }
            _ => widest.lanes() * self.of_one_element(inst, widest.scalar()),
        }
    }

    /// The cost of an instruction for each element of its widest type.
    fn of_one_element(&self, inst: Value, element: Type) -> u32 {
        let body = self.body;
        let op = body.op(inst);
        let operands = body.operands(inst);
        let full = self.rate(Rate::Full);
        let quarter = self.rate(Rate::Quarter);
        let dwords = element.scalar_bits().div_ceil(32).max(1);
        let is_double = element == Type::Double;
        let multiply = dwords * dwords * quarter + (dwords - 1) * dwords * full;
        match op {
            Op::ExtractElement | Op::InsertElement => (1 + dwords) * full,
            Op::ShuffleVector if element.scalar_bits() < 32 => full,
            Op::FNeg | Op::Freeze | Op::Phi | Op::Trunc | Op::Bitcast | Op::PtrToInt | Op::IntToPtr => 0,
            Op::ShuffleVector | Op::ExtractValue | Op::InsertValue | Op::Alloca(..) | Op::Unreachable => 0,
            Op::Intrinsic(Intrinsic::Fabs | Intrinsic::Assume | Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) => 0,
            Op::Intrinsic(_) if op.is_order_hint() => 0,
            Op::Gep(_) => {
                let variable_indices = operands[1..].iter().filter(|&&index| !body.is_constant(index)).count();
                variable_indices as u32 * (1 + dwords) * full
            }
            Op::Mul => multiply,
            Op::UDiv | Op::SDiv | Op::URem | Op::SRem if body.is_constant(operands[1]) => multiply + 3 * dwords * full,
            // These are a reciprocal, its refinement, the quotient and two corrections.
            Op::UDiv | Op::SDiv | Op::URem | Op::SRem => quarter + 4 * multiply + 14 * dwords * full,
            Op::Shl | Op::LShr | Op::AShr | Op::ICmp(_) if dwords == 2 => self.rate(Rate::Wide),
            Op::Intrinsic(Intrinsic::Fma | Intrinsic::FMulAdd) if is_double => self.rate(Rate::DoubleMul),
            Op::Intrinsic(Intrinsic::Fma | Intrinsic::FMulAdd) => self.rate(Rate::Fma),
            Op::Intrinsic(intrinsic) if is_transcendental(intrinsic) && is_double => self.rate(Rate::DoubleMul),
            Op::Intrinsic(intrinsic) if is_transcendental(intrinsic) => quarter,
            _ if is_double && op != Op::Select => self.rate(Rate::Double),
            _ => dwords * full,
        }
    }
}

fn is_transcendental(intrinsic: Intrinsic) -> bool {
    use Intrinsic::*;
    matches!(intrinsic, Sqrt | Sin | Cos | Tan | Exp | Exp2 | Exp10 | Log | Log2 | Log10 | Pow)
        || matches!(intrinsic, Rcp | Rsq | HwSqrt | HwLog | HwExp2 | HwSin | HwCos)
}
