//! Which values are the same in all the lanes that run them, and which of those the scalar unit can compute.
//!
//! The function is loop-closed, so a value that leaves a divergent loop does so through a phi in a block that gathers
//! lanes, and is divergent from there on.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::linear::Branches;
use super::{Aliases, Flow, Linear};
use crate::graph::Lists;
use crate::ir::{AddrSpace, Block, Body, FuncId, Intrinsic, Lanes, Module, Op, ParamAttrs, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub enum Spread {
    #[default]
    Scalar,
    /// The same in all lanes, but made by the vector unit. This only guides the choice of a bank.
    Uniform,
    Divergent,
}

/// A sweep carries divergence round one back edge, so a chain of header phis may need a sweep for each link. The
/// analysis stays exact while its sweeps visit this many blocks in all, and for this many sweeps in any case.
const SWEPT_BLOCKS: usize = 100_000;
const LEAST_SWEEPS: usize = 16;

pub struct Uniformity {
    spreads: SecondaryMap<Value, Spread>,
    pub linear: Linear,
}

impl Uniformity {
    pub fn new(module: &Module, id: FuncId, flow: &Flow, aliases: &Aliases) -> Uniformity {
        let (function, body) = (&module.functions[id], &module.bodies[id]);
        let mut uses = Vec::with_capacity(2 * body.value_count());
        for inst in body.insts() {
            uses.extend(body.operands(inst).iter().map(|operand| (operand.as_u32(), inst)));
        }
        let mut solver = Solver {
            body,
            users: Lists::grouped(body.value_count(), &uses),
            spreads: SecondaryMap::with_capacity(body.value_count()),
            work: Vec::new(),
            new_branches: false,
        };
        for (&arg, param) in body.args.iter().zip(&function.params) {
            if !function.is_kernel() && !param.attrs.contains(ParamAttrs::INREG) {
                solver.raise(arg, Spread::Divergent);
            }
        }
        for inst in body.insts() {
            solver.raise(inst, own_spread(module, body, aliases, inst));
        }
        let mut linear = Linear::default();
        let exact_sweeps = LEAST_SWEEPS.max(SWEPT_BLOCKS / flow.order.len());
        for sweep in 0.. {
            if sweep == exact_sweeps {
                solver.assume_loops_diverge(flow, &mut linear);
            }
            solver.new_branches = false;
            if !linear.sweep(flow, &mut solver) && !solver.new_branches {
                break;
            }
        }
        Uniformity { spreads: solver.spreads, linear }
    }

    /// Whether a block's conditional branch goes by a lane mask.
    pub fn is_masked(&self, flow: &Flow, body: &Body, block: Block) -> bool {
        self.spreads[body.terminator(block)] == Spread::Divergent || self.linear.is_divergent_latch(flow, block)
    }

    pub fn spread(&self, value: Value) -> Spread {
        self.spreads[value]
    }
}

/// The least spread of an instruction, whatever its operands.
fn own_spread(module: &Module, body: &Body, aliases: &Aliases, inst: Value) -> Spread {
    match body.op(inst) {
        Op::Load(access) => match body.ty(body.operand(inst, 0)).space() {
            Some(AddrSpace::Flat | AddrSpace::Private) => Spread::Divergent,
            _ if aliases.is_unwritten(inst) && access.align.bytes() >= 4 => Spread::Scalar,
            _ => Spread::Uniform,
        },
        Op::Asm(asm) => {
            let mut outputs = module.asms[asm].constraints.split(',').filter(|text| text.starts_with('='));
            let is_scalar =
                |text: &str| text.trim_start_matches(['=', '&', '{']).starts_with('s') && !text.contains('v');
            let ty = body.ty(inst);
            let gives_mask =
                ty == Type::I1 || ty.is_aggregate() && module.types.members(ty).any(|member| member.0 == Type::I1);
            if outputs.all(is_scalar) && !gives_mask { Spread::Scalar } else { Spread::Divergent }
        }
        Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Call(..) | Op::CallIndirect(_) => Spread::Divergent,
        Op::Intrinsic(Intrinsic::RawBufferLoad) => Spread::Divergent,
        Op::Intrinsic(intrinsic) => match intrinsic.lanes() {
            Lanes::Divergent => Spread::Divergent,
            Lanes::AsArguments if body.ty(inst).is_float() => Spread::Uniform,
            _ => Spread::Scalar,
        },
        Op::FCmp(_) | Op::FpExt | Op::FpTrunc | Op::UiToFp | Op::SiToFp => Spread::Uniform,
        op if op.is_float_binary() => Spread::Uniform,
        _ => Spread::Scalar,
    }
}

struct Solver<'a> {
    body: &'a Body,
    users: Lists<Value>,
    spreads: SecondaryMap<Value, Spread>,
    work: Vec<Value>,
    new_branches: bool,
}

impl Solver<'_> {
    /// Takes the worst case for all that a back edge can bring, after which one forward sweep settles the rest.
    fn assume_loops_diverge(&mut self, flow: &Flow, linear: &mut Linear) {
        for id in flow.loops.iter() {
            linear.make_divergent(id);
            self.gather(flow.loops.header(id));
        }
    }

    fn raise(&mut self, value: Value, spread: Spread) {
        if self.spreads[value] >= spread {
            return;
        }
        self.spreads[value] = spread;
        self.work.push(value);
        while let Some(value) = self.work.pop() {
            for &user in self.users.get(value.index()) {
                let op = self.body.op(user);
                let passes = match op {
                    Op::Intrinsic(intrinsic) => intrinsic.lanes() != Lanes::Uniform,
                    // Selection brings such an integer back to the scalar unit.
                    Op::FpToSi | Op::FpToUi => spread == Spread::Divergent,
                    _ => true,
                };
                if passes && self.spreads[user] < spread {
                    self.spreads[user] = spread;
                    self.work.push(user);
                    self.new_branches |= op == Op::CondBr && spread == Spread::Divergent;
                }
            }
        }
    }
}

impl Branches for Solver<'_> {
    fn is_divergent(&self, block: Block) -> bool {
        let terminator = self.body.terminator(block);
        self.body.op(terminator) == Op::CondBr && self.spreads[terminator] == Spread::Divergent
    }

    fn gather(&mut self, block: Block) {
        for &phi in self.body.phis(block) {
            self.raise(phi, Spread::Divergent);
        }
    }
}
