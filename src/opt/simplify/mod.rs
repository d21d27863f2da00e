//! Folds constants and identities, follows only the branches that can be taken, and merges equal values. It does the
//! work of LLVM's `instsimplify` and `early-cse`, and a little of `instcombine`'s, in one sweep in reverse postorder.
//!
//! Each instruction is offered to the rules, which may name a value that stands for it. If none does, the instruction
//! is looked up in a table of those that dominate it (value numbering). An instruction that a rule makes takes the same
//! way. Rewrites that need known bits are left to the selection DAG.
//!
//! The pass leaves no dead instruction and no unreachable block.

mod casts;
mod integers;
mod memory;
mod selects;
mod vectors;

use std::collections::hash_map::Entry;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::utils::edit;
use super::{Context, dce, simplifycfg};
use crate::analysis::{Changed, Version};
use crate::diag::{Result, Span};
use crate::fold;
use crate::graph::{self, Cfg, Dominators};
use crate::ir::{AsmId, Block, Body, CallSiteId, Flags, FunctionAttrs, Intrinsic, Op, Replacements, Type, Value};
use memory::Memory;

/// How deep the instructions that rules make may themselves be rewritten.
const MAX_NESTING: u32 = 8;
const MAX_SWEEPS: usize = 3;
/// An instruction with more operands is not numbered.
const KEY_OPERANDS: usize = 3;

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    // Even a sweep that replaces nothing may reorder operands and drop flags.
    let mut changed = Changed::Instructions;
    for _ in 0..MAX_SWEEPS {
        let outcome = sweep(cx, body);
        if outcome.folded_branch || outcome.swapped_targets {
            changed = Changed::ControlFlow;
            cx.analyses.invalidate(changed);
        }

        let removed = dce::remove_dead_code(body);
        if outcome.folded_branch || outcome.replaced_value || removed.any() {
            let tidied = simplifycfg::simplify(cx, body);
            if tidied.any() {
                changed |= tidied;
                dce::remove_dead_code(body);
            }
        }
        // With fewer edges, more blocks dominate others, and more values can merge.
        if !outcome.folded_branch {
            break;
        }
    }
    Ok(changed)
}

type Values = SmallVec<[Value; 4]>;

/// What one sweep did.
#[derive(Clone, Copy, Default)]
struct Outcome {
    folded_branch: bool,
    swapped_targets: bool,
    replaced_value: bool,
}

fn sweep(cx: &mut Context, body: &mut Body) -> Outcome {
    let cfg = cx.analyses.cfg(body);
    let dominators = cx.analyses.dominators(body);
    let mut simplifier = Simplifier {
        cx,
        cfg: &cfg,
        dominators: &dominators,
        replacements: Replacements::default(),
        available: FxHashMap::with_capacity_and_hasher(body.instruction_count(), Default::default()),
        statements: FxHashMap::default(),
        decided: FxHashMap::default(),
        memory: Memory::default(),
        reached: EntitySet::new(),
        block: Block::ENTRY,
        span: Span::NONE,
        nesting: 0,
        outcome: Outcome::default(),
        body,
    };
    simplifier.visit_blocks();

    let Simplifier { mut replacements, outcome, .. } = simplifier;
    body.replace_all(&mut replacements);
    Outcome { replaced_value: !replacements.is_empty(), ..outcome }
}

/// Instructions with one key have one value.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    op: Op,
    ty: Type,
    /// The operands' numbers, filled up with `u32::MAX`.
    operands: [u32; KEY_OPERANDS],
    /// The memory that a load reads.
    memory: Version,
}

/// An instruction that can stand for others in the blocks that its own dominates.
#[derive(Clone, Copy)]
struct Available {
    inst: Value,
    block: Block,
}

/// The targets that only a branch on some condition leads to. The condition is known in the blocks that they dominate.
struct Decided {
    if_true: Option<Block>,
    if_false: Option<Block>,
}

struct Simplifier<'a> {
    cx: &'a Context<'a>,
    body: &'a mut Body,
    /// The graph before the sweep. Folding a branch only removes edges, so its dominators stay true.
    cfg: &'a Cfg<Block>,
    dominators: &'a Dominators<Block>,
    replacements: Replacements,
    available: FxHashMap<Key, Available>,
    /// For each block and list of operands, the first few statements of inline assembly that have no effect.
    statements: FxHashMap<(Block, Values), Values>,
    decided: FxHashMap<Value, Decided>,
    memory: Memory,
    /// The blocks visited so far. The sweep skips those that only folded branches led to.
    reached: EntitySet<Block>,
    /// The block and the span for new instructions.
    block: Block,
    span: Span,
    nesting: u32,
    outcome: Outcome,
}

impl Simplifier<'_> {
    fn visit_blocks(&mut self) {
        let cfg = self.cfg;
        let mut memory_at_end = graph::table::<Block, Version>(cfg.block_count());
        let mut headers = Vec::new();
        for &block in cfg.reverse_postorder() {
            if !self.can_be_entered(block) {
                continue;
            }
            if cfg.predecessors(block).iter().any(|&from| cfg.is_retreating(from, block)) {
                headers.push(block);
                self.memory.enter_block(None);
            } else {
                self.memory.enter_block(self.agreed_memory(block, &memory_at_end));
            }
            self.reached.insert(block);
            self.visit_block(block);
            memory_at_end[block] = self.memory.current();
        }

        // What comes round a loop is known only now.
        for block in headers {
            self.block = block;
            for phi in self.body.phis(block).to_vec() {
                self.body.replace_operands(phi, &mut self.replacements);
                if let Some(value) = self.phi(phi) {
                    self.replacements.insert(phi, value);
                }
            }
        }
    }

    /// An edge that closes a cycle counts as taken, since the sweep has not seen its source yet.
    fn may_take(&self, from: Block, to: Block) -> bool {
        self.cfg.is_retreating(from, to) || self.reached.contains(from) && self.body.successors(from).contains(&to)
    }

    /// Whether an edge other than a back edge may still lead to a block.
    fn can_be_entered(&self, block: Block) -> bool {
        let enters = |&from: &Block| self.may_take(from, block) && !self.dominators.dominates(block, from);
        block == Block::ENTRY || self.cfg.predecessors(block).iter().any(enters)
    }

    /// The version of memory with which all predecessors end, if there is one.
    fn agreed_memory(&self, block: Block, at_end: &SecondaryMap<Block, Version>) -> Option<Version> {
        let mut sources = self.cfg.predecessors(block).iter().filter(|&&from| self.may_take(from, block));
        let first = at_end[*sources.next()?];
        sources.all(|&from| at_end[from] == first).then_some(first)
    }

    fn visit_block(&mut self, block: Block) {
        self.block = block;
        let mut insts = self.body.take_insts(block);
        let terminator = insts.pop().expect("a block ends in a terminator");
        for inst in insts {
            if !self.replacements.is_empty() {
                self.body.replace_operands(inst, &mut self.replacements);
            }
            self.span = self.body[inst].span;
            let value = self.simplify_or_append(inst);
            if value != inst {
                self.replacements.insert(inst, value);
            }
        }

        self.body.replace_operands(terminator, &mut self.replacements);
        self.body[block].insts.push(terminator);
        if self.body.op(terminator) == Op::CondBr {
            self.conditional_branch(terminator);
        }
    }

    /// Appends an instruction to the block, unless another value can stand for it. Returns the one to use.
    fn simplify_or_append(&mut self, inst: Value) -> Value {
        let substitute = match self.body.op(inst) {
            Op::Phi => self.phi(inst),
            Op::Alloca(..) => None,
            op if op.effects().is_empty() => self.pure(inst),
            Op::Load(access) if access.is_plain() => self.load(inst),
            Op::Asm(id) if self.cx.module.asms[id].promises().contains(FunctionAttrs::READNONE) => {
                self.pure_asm(inst, id)
            }
            op => {
                if let Op::CallIndirect(site) = op {
                    self.make_call_direct(inst, site);
                }
                self.record_effect(inst);
                None
            }
        };
        if substitute.is_none() {
            self.body[self.block].insts.push(inst);
        }
        substitute.unwrap_or(inst)
    }

    fn pure(&mut self, inst: Value) -> Option<Value> {
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            let simpler = self.fold_constants(inst).or_else(|| self.apply_rules(inst));
            self.nesting -= 1;
            if simpler.is_some() {
                return simpler;
            }
        }
        self.number(inst, self.body.op(inst), Version::INVARIANT)
    }

    fn fold_constants(&mut self, inst: Value) -> Option<Value> {
        let operands = self.body.operands(inst);
        if !operands.iter().all(|&operand| self.body.is_constant(operand)) {
            return None;
        }
        let operands = SmallVec::<[Value; 3]>::from_slice(operands);
        fold::evaluate(self.body, self.cx.target.float_mode, self.body.op(inst), self.body.ty(inst), &operands)
    }

    /// The value that a rule puts for a pure instruction.
    fn apply_rules(&mut self, inst: Value) -> Option<Value> {
        let op = self.body.op(inst);
        let ty = self.body.ty(inst);
        match (op, self.body.operands(inst)) {
            _ if op.is_int_binary() => self.int_binary(inst, op, ty),
            (_, &[x]) if op.is_cast() => self.cast(op, ty, x),
            (Op::ICmp(predicate), &[x, y]) => self.compare(predicate, ty, x, y),
            (Op::Select, &[condition, if_true, if_false]) => self.select(condition, if_true, if_false),
            (Op::ExtractElement, _) => self.extract_element(inst, ty),
            (Op::InsertElement, _) => self.insert_element(inst, ty),
            (Op::ShuffleVector, _) => self.shuffle(inst, ty),
            (Op::ExtractValue, _) => self.extract_value(inst, ty),
            // -(-x)  =>  x
            (Op::FNeg, &[x]) => self.operand_of(Op::FNeg, x),
            // freeze c  =>  c
            (Op::Freeze, &[x]) if self.body.number(x).is_some() => Some(x),
            // is.constant(c)  =>  true
            (Op::Intrinsic(Intrinsic::IsConstant), &[x]) if self.body.number(x).is_some() => {
                Some(self.body.const_bool(true))
            }
            // getelementptr p, 0, 0, …  =>  p
            (Op::Gep(_), &[base, ref indices @ ..]) if self.body.ty(base) == ty => {
                indices.iter().all(|&index| self.body.int(index) == Some(0)).then_some(base)
            }
            _ => None,
        }
    }

    /// An earlier instruction that computes the same. Without one, `inst` becomes that for later ones.
    fn number(&mut self, inst: Value, op: Op, memory: Version) -> Option<Value> {
        let given = self.body.operands(inst);
        if given.len() > KEY_OPERANDS {
            return None;
        }
        let mut operands = [u32::MAX; KEY_OPERANDS];
        for (slot, operand) in operands.iter_mut().zip(given) {
            *slot = operand.as_u32();
        }
        if op.is_commutative() && operands[0] > operands[1] {
            operands.swap(0, 1);
        }

        match self.available.entry(Key { op, ty: self.body.ty(inst), operands, memory }) {
            Entry::Occupied(entry) if self.dominators.dominates(entry.get().block, self.block) => {
                // The earlier instruction now serves both, so it keeps only the promises that both make.
                let earlier = entry.get().inst;
                let flags = self.body[inst].flags;
                self.body[earlier].flags &= flags;
                if self.body.ranges.get(&earlier) != self.body.ranges.get(&inst) {
                    self.body.ranges.remove(&earlier);
                }
                Some(earlier)
            }
            entry => {
                entry.insert_entry(Available { inst, block: self.block });
                None
            }
        }
    }

    /// An earlier statement of this block with the same text and operands. In another block, other lanes may be active.
    fn pure_asm(&mut self, inst: Value, id: AsmId) -> Option<Value> {
        let asms = &self.cx.module.asms;
        let operands = SmallVec::from_slice(self.body.operands(inst));
        let alike = self.statements.entry((self.block, operands)).or_default();
        let is_same = |&&earlier: &&Value| {
            let Op::Asm(other) = self.body.op(earlier) else { return false };
            let has_same_text = asms[other].text == asms[id].text && asms[other].constraints == asms[id].constraints;
            has_same_text && self.body.ty(earlier) == self.body.ty(inst)
        };
        let earlier = alike.iter().find(is_same).copied();
        if earlier.is_none() && alike.len() < alike.inline_size() {
            alike.push(inst);
        }
        earlier
    }

    /// The value of a new instruction, which is simplified in turn.
    fn emit(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.emit_with_flags(op, ty, operands, Flags::empty())
    }

    fn emit_with_flags(&mut self, op: Op, ty: Type, operands: &[Value], flags: Flags) -> Value {
        let inst = self.body.create(op, ty, operands, flags, self.span);
        self.simplify_or_append(inst)
    }

    /// The first operand of `value`, if its operation is `op`.
    fn operand_of(&self, op: Op, value: Value) -> Option<Value> {
        if self.body.op(value) == op { Some(self.body.operand(value, 0)) } else { None }
    }

    /// The one value that a phi can have.
    fn phi(&mut self, phi: Value) -> Option<Value> {
        let mut only = None;
        let mut has_undefined_entry = false;
        for (from, value) in self.body.incoming(phi) {
            let may_arrive = self.reached.contains(from) || self.cfg.is_retreating(from, self.block);
            if value == phi || !may_arrive {
                continue;
            }
            if self.body.is_undefined(value) {
                has_undefined_entry = true;
            } else if only.is_some_and(|other| other != value) {
                return None;
            } else {
                only = Some(value);
            }
        }
        match only {
            // An instruction need not dominate the edges that bring `undef`.
            Some(value) if has_undefined_entry && self.body.op(value).is_instruction() => None,
            Some(value) => Some(value),
            None => Some(self.body.undef(self.body.ty(phi))),
        }
    }

    /// A call through a function's address is a call of that function, if their signatures agree.
    fn make_call_direct(&mut self, call: Value, site: CallSiteId) {
        let mut args = self.body.operands(call).to_vec();
        let address = args.pop().expect("an indirect call has a callee");
        let Op::Function(id) = self.body.op(address) else { return };
        let callee = &self.cx.module.functions[id];
        let stated = &self.cx.module.call_sites[site];
        if callee.params == stated.params && callee.result == stated.result && !callee.is_kernel() {
            self.body.rewrite(call, Op::Call(id, site), &args);
        }
    }

    /// The truth of a condition, if a branch on the way to this block has settled it.
    fn known_truth(&self, condition: Value) -> Option<bool> {
        let decided = self.decided.get(&condition)?;
        let is_below = |target: Option<Block>| target.is_some_and(|top| self.dominators.dominates(top, self.block));
        if is_below(decided.if_false) {
            Some(false)
        } else if is_below(decided.if_true) {
            Some(true)
        } else {
            None
        }
    }

    fn conditional_branch(&mut self, branch: Value) {
        let mut condition = self.body.operand(branch, 0);
        // br (not c), a, b  =>  br c, b, a
        if let Some(inverse) = self.operand_of_not(condition) {
            condition = inverse;
            self.body.labels_mut(branch).reverse();
            self.outcome.swapped_targets = true;
        }
        if let Some(truth) = self.known_truth(condition) {
            condition = self.body.const_bool(truth);
        }
        self.body.operands_mut(branch)[0] = condition;

        if let Some(target) = simplifycfg::only_outcome(self.body, self.block) {
            edit::keep_only_edge(self.body, self.block, target);
            self.outcome.folded_branch = true;
            return;
        }
        let targets = self.body.labels(branch);
        let if_only_way_in = |target: Block| (self.cfg.predecessors(target).len() == 1).then_some(target);
        let decided = Decided { if_true: if_only_way_in(targets[0]), if_false: if_only_way_in(targets[1]) };
        self.decided.insert(condition, decided);
    }
}
