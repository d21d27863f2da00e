//! Builds the DAG of a prepared function, block by block in the flow's order.
//!
//! Types are legalized here, by splitting: a value becomes its pieces. An i1 is a boolean; any other scalar is as many
//! dwords as it needs; a vector or an aggregate is the pieces of its members in turn.

mod address;
mod asm;
mod atomic;
mod call;
mod convert;
mod float;
mod inputs;
mod integer;
mod intrinsic;
mod layout;
mod memory;
mod phi;
mod stack;
mod wave;

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use smallvec::smallvec;

use super::Context;
use super::machine::Operand;
use super::node::{Access, Dag, Kind, Node, Op as Do, Pieces, Unit};
use crate::analysis::{Aliases, Flow, Spread, Uniformity};
use crate::diag::{Error, Result, Span};
use crate::ir::{Block, Body, Flags, Function, Op, Symbol, Type, Types, Value};
use crate::mir;

const WORK_BATCH: usize = 1024;
const PIECES_FOR_A_NODE: usize = 16;

/// What the DAG holds of one block.
#[derive(Clone, Default)]
pub struct BlockNodes {
    /// Indices of its nodes.
    pub nodes: Range<u32>,
    /// The pieces of its phis. One that needs no phi is some other node.
    pub phis: Vec<Node>,
    /// For each predecessor, an input for each of `phis`.
    pub incoming: Vec<(Block, Vec<Node>)>,
    pub branch: Option<Branch>,
}

/// A conditional branch.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Holds, unless `negated`, for the lanes that go to the successor that comes first in the flow's order.
    pub condition: Node,
    pub negated: bool,
    /// It goes by a lane mask, and not by SCC.
    pub is_masked: bool,
}

pub type Blocks = SecondaryMap<Block, BlockNodes>;

pub struct Built<'a> {
    pub dag: Dag<'a>,
    pub blocks: Blocks,
    /// The incoming registers, all fixed.
    pub entry: Vec<Operand>,
    /// With the frame and the inline assembly, but no code yet.
    pub function: mir::Function,
}

struct Builder<'a, 'b> {
    dag: Dag<'a>,
    context: &'b Context<'a>,
    function: &'a Function<'a>,
    body: &'a Body,
    types: &'a Types,
    flow: &'a Flow,
    aliases: &'b Aliases,
    uniformity: &'b Uniformity,
    /// Each value's place in `pool`.
    values: SecondaryMap<Value, Range<u32>>,
    pool: Vec<Node>,
    blocks: Blocks,
    versions: memory::Versions,
    /// The block's last stores, while they are narrow and nothing has read them.
    narrow_stores: Vec<(Node, Access)>,
    entry: Vec<Operand>,
    /// Where a result too large for registers goes.
    result_pointer: Option<Node>,
    mir: mir::Function,
    work_charged: usize,
}

pub fn build<'a>(
    context: &Context<'a>,
    flow: &'a Flow,
    aliases: &Aliases,
    uniformity: &Uniformity,
) -> Result<Built<'a>> {
    let (module, id) = (context.module, context.id);
    let (body, usage) = (&module.bodies[id], &context.usages[id]);
    // In old IR the private null pointer is 0, so no object may have that address.
    let reserves_null =
        module.old_address_spaces && context.kernel.is_some() && (usage.has_allocas || usage.has_calls());
    let frame = mir::Frame {
        size: if reserves_null { 4 } else { 0 },
        has_calls: usage.has_calls(),
        has_dynamic_allocas: usage.has_dynamic_allocas,
        ..Default::default()
    };
    let size = body.instruction_count();
    let mut builder = Builder {
        dag: Dag::new(context.target, flow, 64 + size),
        context,
        function: &module.functions[id],
        body,
        types: &module.types,
        flow,
        aliases,
        uniformity,
        values: SecondaryMap::with_capacity(body.value_count()),
        pool: Vec::with_capacity(body.value_count()),
        blocks: SecondaryMap::with_capacity(body.blocks.len()),
        versions: memory::Versions::new(aliases.object_count()),
        narrow_stores: Vec::new(),
        entry: Vec::new(),
        result_pointer: None,
        work_charged: 0,
        mir: mir::Function { frame, ..Default::default() },
    };
    for &block in &flow.order {
        builder.block(block).map_err(|error| error.or_at(builder.function.span))?;
    }
    module.work.spend(builder.work_done() - builder.work_charged, builder.function.span)?;
    Ok(Built { dag: builder.dag, blocks: builder.blocks, entry: builder.entry, function: builder.mir })
}

impl Builder<'_, '_> {
    fn block(&mut self, block: Block) -> Result<()> {
        let start = self.dag.nodes.len() as u32;
        self.dag.block = block;
        self.narrow_stores.clear();
        let position = self.flow.position(block);
        if !matches!(*self.flow.cfg.predecessors(block), [only] if self.flow.position(only) + 1 == position) {
            self.versions.write_all();
        }
        if block == Block::ENTRY {
            self.receive_arguments()?;
        }
        let phis = self.phis(block)?;
        for &inst in &self.body[block].insts[phis..] {
            self.dag.flags = self.flags_of(inst);
            let pieces = self.instruction(inst).map_err(|error| error.or_at(self.body[inst].span))?;
            self.define(inst, &pieces);
            self.charge_for_work(self.body[inst].span)?;
        }
        self.blocks[block].nodes = start..self.dag.nodes.len() as u32;
        Ok(())
    }

    /// The nodes made so far, and a part for the pieces that only name them.
    fn work_done(&self) -> usize {
        self.dag.nodes.len() + self.pool.len() / PIECES_FOR_A_NODE
    }

    /// Charges the module's budget in batches, since threads share it.
    fn charge_for_work(&mut self, span: Span) -> Result<()> {
        if self.work_done() - self.work_charged < WORK_BATCH {
            return Ok(());
        }
        self.context.module.work.spend(self.work_done() - self.work_charged, span)?;
        self.work_charged = self.work_done();
        Ok(())
    }

    fn flags_of(&self, inst: Value) -> Flags {
        self.body[inst].flags - Flags::INBOUNDS
    }

    fn define(&mut self, value: Value, pieces: &[Node]) {
        let start = self.pool.len() as u32;
        self.pool.extend_from_slice(pieces);
        self.values[value] = start..self.pool.len() as u32;
    }

    fn pieces(&mut self, value: Value) -> Pieces {
        let Range { start, end } = self.values[value];
        if start != end || !self.body.is_constant(value) {
            return Pieces::from_slice(&self.pool[start as usize..end as usize]);
        }
        let pieces = self.constant(value);
        // An address is rebuilt in each scope that uses it.
        if pieces.iter().all(|&piece| self.dag[piece].unit == Unit::Const) {
            self.define(value, &pieces);
        }
        pieces
    }

    /// A scalar value as one node: a boolean, a dword or a pair.
    fn node(&mut self, value: Value) -> Node {
        let pieces = self.pieces(value);
        self.dag.tuple(&pieces)
    }

    /// The first `N` operands of an instruction, each as one node.
    fn nodes<const N: usize>(&mut self, inst: Value) -> [Node; N] {
        self.body.first_operands(inst).map(|operand| self.node(operand))
    }

    /// The pieces of a boolean, a dword or a pair.
    fn split(&mut self, node: Node) -> Pieces {
        if self.dag[node].kind == Kind::Bool { smallvec![node] } else { self.dag.parts(node) }
    }

    /// An operand that the verifier has found to be a small constant.
    fn immediate(&self, inst: Value, index: usize) -> u64 {
        self.body.int(self.body.operand(inst, index)).unwrap_or_default() as u64
    }

    fn is_uniform(&self, value: Value) -> bool {
        self.uniformity.spread(value) != Spread::Divergent
    }

    fn constant(&mut self, value: Value) -> Pieces {
        let ty = self.body.ty(value);
        match self.body.op(value) {
            Op::Int if ty == Type::I1 => smallvec![self.dag.truth(self.body.int(value) == Some(1))],
            Op::Int | Op::Float => match self.body.number(value) {
                Some(bits) => self.number(bits, ty.bits()),
                None => {
                    let mut digits = self.body.big_int(value).expect("a wide integer").to_u32_digits();
                    digits.resize(self.piece_count(ty), 0);
                    digits.into_iter().map(|digit| self.dag.int(digit)).collect()
                }
            },
            Op::Composite => self.body.operands(value).iter().flat_map(|&member| self.pieces(member)).collect(),
            Op::Global(id) => self.symbol_address(Symbol::Global(id)),
            Op::Function(id) => self.symbol_address(Symbol::Function(id)),
            op => {
                let dword = if matches!(op, Op::Undef | Op::Poison) { self.dag.undef() } else { self.dag.int(0) };
                let falsehood = self.dag.truth(false);
                let mut pieces = Pieces::new();
                for (leaf, _) in self.leaves(ty) {
                    let piece = if leaf.scalar() == Type::I1 { falsehood } else { dword };
                    pieces.extend(std::iter::repeat_n(piece, self.piece_count(leaf)));
                }
                pieces
            }
        }
    }

    /// The pieces of a constant. A small negative one has ones above its width, which makes it an inline constant.
    fn number(&mut self, bits: u128, width: u32) -> Pieces {
        let unused = 128u32.saturating_sub(width);
        let extended = (bits << unused) as i128 >> unused;
        let bits = if (-16..0).contains(&extended) { extended as u128 } else { bits };
        (0..width.div_ceil(32)).map(|index| self.dag.int(bits.unbounded_shr(32 * index) as u32)).collect()
    }

    /// Applies an operation on scalars to each lane of an instruction's first `N` operands. A scalar operand of a
    /// vector instruction serves every lane.
    fn lanewise<const N: usize>(
        &mut self,
        inst: Value,
        mut operation: impl FnMut(&mut Self, [&[Node]; N]) -> Pieces,
    ) -> Pieces {
        let operands: [Value; N] = self.body.first_operands(inst);
        let pieces = operands.map(|operand| self.pieces(operand));
        let lanes = operands.map(|operand| self.body.ty(operand).lanes() as usize);
        let mut results = Pieces::new();
        for lane in 0..lanes.into_iter().max().unwrap_or(0) {
            let element = |index: usize| match lanes[index] {
                1 => &pieces[index][..],
                count => pieces[index].chunks(pieces[index].len() / count).nth(lane).expect("vectors of one length"),
            };
            results.extend_from_slice(&operation(self, std::array::from_fn(element)));
        }
        results
    }

    /// Like [`Builder::lanewise`], with each element as one node.
    fn each<const N: usize>(&mut self, inst: Value, mut operation: impl FnMut(&mut Self, [Node; N]) -> Node) -> Pieces {
        self.lanewise(inst, |this, elements| {
            let nodes = elements.map(|pieces| this.dag.tuple(pieces));
            let result = operation(this, nodes);
            this.split(result)
        })
    }

    fn instruction(&mut self, inst: Value) -> Result<Pieces> {
        let (op, module) = (self.body.op(inst), self.context.module);
        Ok(match op {
            Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr => {
                self.arithmetic(inst)
            }
            Op::ICmp(predicate) => {
                let bits = self.body.ty(self.body.operand(inst, 0)).scalar_bits();
                self.lanewise(inst, |this, [a, b]| smallvec![this.compare(predicate, bits, a, b)])
            }
            Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNeg | Op::FCmp(_) => self.float_arithmetic(inst),
            Op::Select => self.select(inst),
            Op::Freeze => {
                let (pieces, zero) = (self.pieces(self.body.operand(inst, 0)), self.dag.int(0));
                pieces.into_iter().map(|piece| if self.dag.op(piece) == Do::Undef { zero } else { piece }).collect()
            }
            _ if op.is_cast() => self.cast(inst)?,
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector | Op::ExtractValue | Op::InsertValue => {
                self.rearrange(inst)
            }
            Op::Alloca(object, align) => smallvec![self.alloca(inst, object, align)?],
            Op::Gep(_) => self.element_address(inst),
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) => self.access(inst)?,
            Op::Intrinsic(intrinsic) => self.intrinsic(inst, intrinsic)?,
            Op::ReadRegister(register) => self.read_register(register, self.body.ty(inst))?,
            Op::Call(_, site) | Op::CallIndirect(site) => self.call(inst, &module.call_sites[site])?,
            Op::Asm(id) => self.inline_asm(inst, &module.asms[id])?,
            _ => {
                match op {
                    Op::Fence(access) => self.fence(access),
                    Op::Br | Op::CondBr => self.branch(inst)?,
                    Op::Ret => self.leave(inst),
                    _ => return Err(Error::plain(format!("{op:?} is not supported on this type"))),
                }
                Pieces::new()
            }
        })
    }

    fn select(&mut self, inst: Value) -> Pieces {
        let [test, yes, no] = self.body.first_operands(inst);
        if self.body.ty(test).is_vector() {
            return self.lanewise(inst, |this, [test, yes, no]| this.dag.select_pieces(test[0], yes, no));
        }
        let (test, yes, no) = (self.node(test), self.compact(yes), self.compact(no));
        let chosen = self.dag.select_pieces(test, &yes, &no);
        self.expand(&chosen, self.body.ty(inst))
    }
}
