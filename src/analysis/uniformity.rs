//! Which values are the same in all the lanes that compute them. The rules are those of Coutinho et al., "Divergence
//! Analysis and Optimizations" (PACT 2011), with the joins found by partial linearization.
//!
//! **The idea.** Every value starts as uniform. Divergence starts at a few sources, such as the work-item id, and
//! spreads in three ways:
//!
//! - *Data:* an instruction with a divergent operand is divergent.
//! - *Joins:* the phis of a block that gathers lanes are divergent, since the lanes came by different edges.
//! - *Time:* outside a loop that lanes leave on different trips, the users of the loop's values are divergent. The value
//!   itself may be uniform on each trip. In loop-closed form those users are the phis of the exits.
//!
//! **The invariant.** A value's [`Divergence`] only rises. So each value enters the worklist at most twice, and each
//! branch that becomes divergent sends the linearizer back to its block once.
//!
//! **An example:**
//!
//! ```text
//! loop:  %i = phi [0, %entry], [%next, %loop]    ; uniform: the lanes that still run agree on it
//!        %next = add %i, 1                       ; uniform
//!        %more = icmp ult %next, %id             ; divergent by data, and so are the branch and the loop
//!        br %more, %loop, %exit
//! exit:  %trips = phi [%next, %loop]             ; divergent: each lane left on a trip of its own
//! ```
//!
//! Any function can be analysed, but some shapes get the worst case: all of an irreducible function, and the header
//! phis of a loop that is not in simplified form.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};

use super::linearization::{Finding, Linearizer};
use super::{Aliases, Flow, Linearization};
use crate::graph::{self, Lists, Loop};
use crate::ir::{
    AddrSpace, Block, Body, BufferAccess, BufferAction, FuncId, Function, InlineAsm, Module, Op, ParamAttrs,
    ResultUniformity, Type, Value,
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub enum Divergence {
    /// The same in all lanes, and the scalar unit can compute it.
    #[default]
    Scalar,
    /// The same in all lanes, but made by the vector unit. This only guides the choice of a register bank.
    UniformInVgpr,
    Divergent,
}

/// The steps that the linearizer may take after its first round, for any function and for each block. Only a deep nest
/// whose branches become divergent one at a time, from the inside out, needs more. All loops then count as divergent.
const STEPS_FOR_ANY_FUNCTION: usize = 1_000_000;
const STEPS_FOR_EACH_BLOCK: usize = 64;

pub struct Uniformity {
    divergence: SecondaryMap<Value, Divergence>,
    pub linear: Linearization,
}

impl Uniformity {
    pub(super) fn compute(module: &Module, id: FuncId, body: &Body, flow: &Flow, aliases: &Aliases) -> Uniformity {
        if !flow.loops.is_reducible() {
            let divergence = SecondaryMap::with_default(Divergence::Divergent);
            return Uniformity { divergence, linear: Linearization::default() };
        }

        let mut solver = Solver::new(body, flow);
        let function = &module.functions[id];
        for (&arg, param) in body.args.iter().zip(&function.params) {
            if !function.is_kernel() && !param.attrs.contains(ParamAttrs::INREG) {
                solver.raise(arg, Divergence::Divergent);
            }
        }
        for inst in body.insts() {
            solver.raise(inst, own_divergence(module, body, aliases, inst));
        }
        solver.give_up_on_unsimplified_loops();
        solver.solve()
    }

    /// How a value differs among the lanes that compute it together. Unless the function is loop-closed, a uniform value
    /// may still differ at a use outside its loop; the user is then divergent.
    pub fn divergence(&self, value: Value) -> Divergence {
        self.divergence[value]
    }

    pub fn is_divergent(&self, value: Value) -> bool {
        self.divergence[value] == Divergence::Divergent
    }

    /// Whether a block's conditional branch goes by a lane mask.
    pub fn is_masked(&self, flow: &Flow, body: &Body, block: Block) -> bool {
        self.is_divergent(body.terminator(block)) || self.linear.is_divergent_latch(flow, block)
    }
}

/// A quick guess, for a choice that needs no more, at whether a value is divergent by its data alone.
pub fn seems_divergent(function: &Function, body: &Body, value: Value) -> bool {
    const MOST_VALUES: usize = 48;
    let mut values = vec![value];
    for index in 0..MOST_VALUES {
        let Some(&value) = values.get(index) else { return false };
        match body.op(value) {
            Op::Arg(_) if !function.is_kernel() => return true,
            Op::Intrinsic(intrinsic) if intrinsic.uniformity() == ResultUniformity::Uniform => continue,
            Op::Intrinsic(intrinsic) if intrinsic.uniformity() == ResultUniformity::Divergent => return true,
            Op::Asm(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Call(..) | Op::CallIndirect(_) => return true,
            _ => {}
        }
        for &operand in body.operands(value).iter().filter(|&&operand| !body.is_constant(operand)).take(MOST_VALUES) {
            if !values.contains(&operand) {
                values.push(operand);
            }
        }
    }
    true
}

/// The least divergence of an instruction, whatever its operands.
fn own_divergence(module: &Module, body: &Body, aliases: &Aliases, inst: Value) -> Divergence {
    match body.op(inst) {
        Op::Load(access) => match body.ty(body.operand(inst, 0)).space() {
            // One private address names other bytes in each lane.
            Some(AddrSpace::Flat | AddrSpace::Private) => Divergence::Divergent,
            _ if aliases.is_unwritten(inst) && access.align.bytes() >= 4 => Divergence::Scalar,
            _ => Divergence::UniformInVgpr,
        },
        Op::Asm(asm) => asm_divergence(module, &module.asms[asm], body.ty(inst)),
        Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Call(..) | Op::CallIndirect(_) => Divergence::Divergent,
        Op::Buffer(BufferAccess { action: BufferAction::ScalarLoad, .. }) => Divergence::Scalar,
        // A descriptor may make each lane add its number to the index.
        Op::Buffer(_) => Divergence::Divergent,
        Op::Intrinsic(intrinsic) => match intrinsic.uniformity() {
            ResultUniformity::Divergent => Divergence::Divergent,
            ResultUniformity::AsArguments if body.ty(inst).is_float() => Divergence::UniformInVgpr,
            _ => Divergence::Scalar,
        },
        // The scalar unit has no float instructions.
        Op::FCmp(_) | Op::FpExt | Op::FpTrunc | Op::UiToFp | Op::SiToFp => Divergence::UniformInVgpr,
        op if op.is_float_binary() => Divergence::UniformInVgpr,
        _ => Divergence::Scalar,
    }
}

/// Inline assembly is scalar if all its outputs are in SGPRs, and none is a lane mask.
fn asm_divergence(module: &Module, asm: &InlineAsm, result: Type) -> Divergence {
    let mut outputs = asm.constraint_list().filter(|text| text.starts_with('='));
    let is_sgpr = |text: &str| text.trim_start_matches(['=', '&', '{']).starts_with('s') && !text.contains('v');
    let gives_mask =
        result == Type::I1 || result.is_aggregate() && module.types.members(result).any(|(ty, _)| ty == Type::I1);
    if outputs.all(is_sgpr) && !gives_mask { Divergence::Scalar } else { Divergence::Divergent }
}

/// Whether an operation takes on this divergence from an operand.
fn inherits(op: Op, divergence: Divergence) -> bool {
    match op {
        Op::Intrinsic(intrinsic) => intrinsic.uniformity() != ResultUniformity::Uniform,
        // Selection brings a uniform result back to the scalar unit.
        Op::FpToSi | Op::FpToUi => divergence == Divergence::Divergent,
        _ => true,
    }
}

struct Solver<'a> {
    body: &'a Body,
    flow: &'a Flow,
    /// The block of each reachable instruction.
    blocks: SecondaryMap<Value, PackedOption<Block>>,
    users: Lists<Value>,
    divergence: SecondaryMap<Value, Divergence>,
    worklist: Vec<Value>,
    linearizer: Linearizer<'a>,
}

impl<'a> Solver<'a> {
    fn new(body: &'a Body, flow: &'a Flow) -> Solver<'a> {
        let mut blocks = SecondaryMap::<Value, PackedOption<Block>>::new();
        blocks.resize(body.value_count());
        let mut uses = Vec::with_capacity(2 * body.value_count());
        for &block in &flow.order {
            for &inst in &body[block].insts {
                blocks[inst] = block.into();
                uses.extend(body.operands(inst).iter().map(|operand| (operand.as_u32(), inst)));
            }
        }
        Solver {
            body,
            flow,
            blocks,
            users: Lists::grouped(body.value_count(), &uses),
            divergence: graph::table(body.value_count()),
            worklist: Vec::new(),
            linearizer: Linearizer::new(flow),
        }
    }

    fn solve(mut self) -> Uniformity {
        let budget = STEPS_FOR_ANY_FUNCTION + STEPS_FOR_EACH_BLOCK * self.flow.order.len();
        let mut first_round_steps = 0;
        while self.step() {
            if self.linearizer.is_in_first_round() {
                first_round_steps = self.linearizer.steps();
            } else if self.linearizer.steps() - first_round_steps > budget {
                self.give_up_on_all_loops();
                while self.step() {}
            }
        }
        Uniformity { divergence: self.divergence, linear: self.linearizer.finish() }
    }

    /// Applies what the linearizer has found, and has it visit one more block. Returns whether one was left.
    fn step(&mut self) -> bool {
        while let Some(finding) = self.linearizer.next_finding() {
            match finding {
                Finding::Gathers(block) => self.raise_phis(block),
                Finding::DivergentLoop(id) => self.raise_users_outside(id),
            }
        }
        let Some(block) = self.linearizer.next_block() else { return false };
        self.linearizer.visit(block, self.divergence[self.body.terminator(block)]);
        true
    }

    /// The linearizer follows a loop that has one latch, outside its inner loops. In any other, lanes may come back to
    /// the header by different edges or at different times.
    fn give_up_on_unsimplified_loops(&mut self) {
        let Flow { cfg, loops, .. } = self.flow;
        for id in loops.iter() {
            let header = loops.header(id);
            let latches = || cfg.distinct_predecessors(header).filter(|&from| loops.contains(id, from));
            if latches().count() == 1 && latches().all(|latch| loops.innermost(latch) == Some(id)) {
                continue;
            }
            self.give_up_on_loop(id);
            for left in latches().flat_map(|latch| loops.left_between(latch, header)) {
                self.linearizer.mark_loop_divergent(left);
            }
        }
    }

    /// Starts again from the worst case for all that a back edge can bring. One round then settles the rest.
    fn give_up_on_all_loops(&mut self) {
        self.linearizer = Linearizer::new(self.flow);
        for id in self.flow.loops.iter() {
            self.give_up_on_loop(id);
        }
    }

    fn give_up_on_loop(&mut self, id: Loop) {
        self.linearizer.mark_loop_divergent(id);
        self.raise_phis(self.flow.loops.header(id));
    }

    fn raise_phis(&mut self, block: Block) {
        for &phi in self.body.phis(block) {
            self.raise(phi, Divergence::Divergent);
        }
    }

    fn raise_users_outside(&mut self, id: Loop) {
        let loops = &self.flow.loops;
        let mut outside = Vec::new();
        for &block in loops.blocks(id) {
            for &inst in &self.body[block].insts {
                let users = self.users.get(inst.index()).iter().copied();
                outside.extend(users.filter(|&user| !loops.contains(id, self.blocks[user].unwrap())));
            }
        }
        for user in outside {
            if inherits(self.body.op(user), Divergence::Divergent) {
                self.raise(user, Divergence::Divergent);
            }
        }
    }

    /// Makes a value, and all that depends on its data, at least this divergent.
    fn raise(&mut self, value: Value, divergence: Divergence) {
        if self.divergence[value] >= divergence {
            return;
        }
        self.divergence[value] = divergence;
        self.worklist.push(value);
        while let Some(value) = self.worklist.pop() {
            if divergence == Divergence::Divergent && matches!(self.body.op(value), Op::CondBr | Op::Switch) {
                self.linearizer.revisit(self.blocks[value].unwrap());
            }
            for &user in self.users.get(value.index()) {
                if self.divergence[user] < divergence && inherits(self.body.op(user), divergence) {
                    self.divergence[user] = divergence;
                    self.worklist.push(user);
                }
            }
        }
    }
}
