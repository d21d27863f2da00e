//! One forward sweep that folds constants and identities, follows only the branches that can be taken, and merges
//! equal values. Known-bits rewrites are left to the selection DAG.

mod memory;
mod rules;
mod vectors;

use std::collections::hash_map::Entry;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Context, dead, flow, tidy};
use crate::diag::Span;
use crate::graph::{Cfg, Dominators};
use crate::ir::{Block, Body, Effects, Flags, Op, Replacements, Type, Value};
use memory::{Memory, Version};

/// How deep the instructions that rules make may themselves be rewritten.
const MAX_NESTING: u32 = 8;
const MAX_SWEEPS: usize = 3;
const KEY_OPERANDS: usize = 3;

/// Instructions with one key have one value.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    op: Op,
    ty: Type,
    /// Filled up with `u32::MAX`.
    operands: [u32; KEY_OPERANDS],
    memory: Version,
}

struct Simplifier<'a> {
    cx: &'a Context<'a>,
    body: &'a mut Body,
    cfg: &'a Cfg<Block>,
    dominators: Dominators<Block>,
    replacements: Replacements,
    available: FxHashMap<Key, (Value, Block)>,
    /// For a condition, the blocks below which it is false and true.
    decided: FxHashMap<Value, [Option<Block>; 2]>,
    memory: Memory,
    reached: EntitySet<Block>,
    block: Block,
    span: Span,
    nesting: u32,
}

/// Every block must be reachable. Leaves no dead instruction and no unreachable block.
pub fn run(cx: &Context, body: &mut Body) -> bool {
    let mut changed = false;
    // With fewer edges, more blocks dominate others, and more values can merge.
    for _ in 0..MAX_SWEEPS {
        let (folded, replaced) = sweep(cx, body);
        let removed = dead::run(body);
        if folded || replaced || removed {
            changed = true;
            if tidy::run(body) {
                dead::run(body);
            }
        }
        if !folded {
            break;
        }
    }
    changed
}

/// Returns whether a branch was folded, and whether a value was replaced.
fn sweep(cx: &Context, body: &mut Body) -> (bool, bool) {
    let cfg = body.cfg();
    let size = body.blocks.values().map(|block| block.insts.len()).sum();
    let mut simplifier = Simplifier {
        cx,
        body,
        cfg: &cfg,
        dominators: Dominators::new(&cfg),
        replacements: Replacements::default(),
        available: FxHashMap::with_capacity_and_hasher(size, Default::default()),
        decided: FxHashMap::default(),
        memory: Memory::default(),
        reached: EntitySet::new(),
        block: Block::ENTRY,
        span: Span::NONE,
        nesting: 0,
    };
    let folded = simplifier.sweep();
    let mut replacements = simplifier.replacements;
    body.replace_all(&mut replacements);
    (folded, !replacements.is_empty())
}

impl Simplifier<'_> {
    /// Returns whether a branch was folded.
    fn sweep(&mut self) -> bool {
        let cfg = self.cfg;
        let mut folded = false;
        let mut versions = SecondaryMap::<Block, Version>::new();
        let mut headers = Vec::new();
        for &block in cfg.reverse_postorder() {
            let predecessors = cfg.predecessors(block).iter().copied();
            let mut sources = predecessors.clone().filter(|&from| self.may_take(from, block));
            let first = sources.next();
            if block != Block::ENTRY
                && !predecessors
                    .clone()
                    .any(|from| self.may_take(from, block) && !self.dominators.dominates(block, from))
            {
                continue;
            }
            let is_header = predecessors.clone().any(|from| cfg.is_retreating(from, block));
            let agreed = first
                .map(|from| versions[from])
                .filter(|&version| !is_header && sources.all(|from| versions[from] == version));
            self.memory.enter(agreed);
            self.reached.insert(block);
            self.block = block;
            headers.extend(is_header.then_some(block));

            let mut insts = self.body.take_insts(block);
            let terminator = insts.pop().expect("a block ends in a terminator");
            insts.into_iter().for_each(|inst| self.visit(inst));
            folded |= self.end_block(terminator);
            versions[block] = self.memory.version();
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
        folded
    }

    /// An edge that closes a cycle counts as taken.
    fn may_take(&self, from: Block, to: Block) -> bool {
        self.cfg.is_retreating(from, to) || self.reached.contains(from) && self.body.successors(from).contains(&to)
    }

    fn visit(&mut self, inst: Value) {
        if !self.replacements.is_empty() {
            self.body.replace_operands(inst, &mut self.replacements);
        }
        self.span = self.body[inst].span;
        let value = self.place(inst);
        if value != inst {
            self.replacements.insert(inst, value);
        }
    }

    /// Appends an instruction, unless another value can stand for it. Returns the one to use.
    fn place(&mut self, inst: Value) -> Value {
        let op = self.body.op(inst);
        let other = match op {
            Op::Phi => self.phi(inst),
            Op::Alloca(..) => None,
            _ if op.effects() == Effects::empty() => self.pure(inst),
            _ => self.effect(inst),
        };
        other.unwrap_or_else(|| {
            self.body[self.block].insts.push(inst);
            inst
        })
    }

    fn pure(&mut self, inst: Value) -> Option<Value> {
        if self.nesting < MAX_NESTING {
            self.nesting += 1;
            let simpler = self.rewrite(inst);
            self.nesting -= 1;
            if simpler.is_some() {
                return simpler;
            }
        }
        self.number(inst, self.body.op(inst), Version::default())
    }

    /// An earlier instruction that computes the same. Without one, `inst` becomes that for later ones.
    fn number(&mut self, inst: Value, op: Op, memory: Version) -> Option<Value> {
        let given = self.body.operands(inst);
        let mut operands = [u32::MAX; KEY_OPERANDS];
        operands.get_mut(..given.len())?.iter_mut().zip(given).for_each(|(slot, operand)| *slot = operand.as_u32());
        if op.is_commutative() && operands[0] > operands[1] {
            operands.swap(0, 1);
        }
        match self.available.entry(Key { op, ty: self.body.ty(inst), operands, memory }) {
            Entry::Occupied(entry) if self.dominators.dominates(entry.get().1, self.block) => {
                let (earlier, flags) = (entry.get().0, self.body[inst].flags);
                self.body[earlier].flags &= flags;
                if self.body.ranges.get(&earlier) != self.body.ranges.get(&inst) {
                    self.body.ranges.remove(&earlier);
                }
                Some(earlier)
            }
            entry => {
                entry.insert_entry((inst, self.block));
                None
            }
        }
    }

    /// The value of a new instruction, which is simplified in turn.
    fn emit(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.emit_flagged(op, ty, operands, Flags::empty())
    }

    fn emit_flagged(&mut self, op: Op, ty: Type, operands: &[Value], flags: Flags) -> Value {
        let inst = self.body.create(op, ty, operands, flags, self.span);
        self.place(inst)
    }

    /// The one value that a phi can have.
    fn phi(&mut self, phi: Value) -> Option<Value> {
        let taken = |&(from, value): &(Block, Value)| {
            value != phi && (self.reached.contains(from) || self.cfg.is_retreating(from, self.block))
        };
        let (mut only, mut undefined) = (None, false);
        for (_, value) in self.body.incoming(phi).filter(taken) {
            if self.body.is_undefined(value) {
                undefined = true;
            } else if only.replace(value).is_some_and(|other| other != value) {
                return None;
            }
        }
        match only {
            // An instruction need not dominate the edges that bring nothing.
            Some(value) => (!undefined || !self.body.op(value).is_instruction()).then_some(value),
            None => Some(self.body.undef(self.body.ty(phi))),
        }
    }

    /// The truth of a condition, if a branch on the way to this block has settled it.
    fn truth(&self, condition: Value) -> Option<bool> {
        let regions = self.decided.get(&condition)?;
        let side =
            regions.iter().position(|region| region.is_some_and(|top| self.dominators.dominates(top, self.block)));
        side.map(|side| side == 1)
    }

    /// Returns whether the branch was folded.
    fn end_block(&mut self, terminator: Value) -> bool {
        self.body.replace_operands(terminator, &mut self.replacements);
        self.body[self.block].insts.push(terminator);
        if self.body.op(terminator) != Op::CondBr {
            return false;
        }
        let mut condition = self.body.operand(terminator, 0);
        if let Some(inverted) = self.inverted(condition) {
            condition = inverted;
            self.body.labels_mut(terminator).reverse();
        }
        condition = self.truth(condition).map_or(condition, |truth| self.body.const_bool(truth));
        self.body.operands_mut(terminator)[0] = condition;
        if let Some(target) = tidy::only_outcome(self.body, self.block) {
            flow::keep_only_edge(self.body, self.block, target);
            return true;
        }
        let targets = SmallVec::<[Block; 2]>::from_slice(self.body.labels(terminator));
        let region = |target: Block| (self.cfg.predecessors(target).len() == 1).then_some(target);
        self.decided.insert(condition, [region(targets[1]), region(targets[0])]);
        false
    }
}
