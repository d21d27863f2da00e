//! Builds the DAG of a prepared function, block by block in the flow's order.
//!
//! Types are legalized here, by splitting each value into its *pieces*. An i1 is one boolean. Any other scalar is as
//! many dwords as it needs. A vector or an aggregate is the pieces of its members in turn, so `<2 x i8>` is two dwords,
//! each with garbage above its low byte.
//!
//! [`Builder::instruction`] picks the file that lowers an IR instruction.

mod address;
mod asm;
mod atomic;
mod buffer;
mod call;
mod convert;
mod data_share;
mod float;
mod inputs;
mod integer;
mod integer_intrinsic;
mod intrinsic;
mod layout;
mod matrix;
mod memory;
mod memory_model;
mod phi;
mod scheduling;
mod stack;
mod wave;

use std::ops::Range;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::Context;
use super::blocks::{Blocks, FunctionDag};
use super::graph::Dag;
use super::inst::Operand;
use super::node::{Node, Pieces, Shape};
use crate::analysis::{Aliases, Flow, MemoryVersions, Uniformity};
use crate::diag::{Error, LocationId, Result, Span};
use crate::graph;
use crate::ir::{Block, Body, Flags, Function, Op, Symbol, Type, Types, Value};
use crate::mir;

/// The module's budget of work is charged in batches of this many nodes, since threads share it.
const WORK_BATCH: usize = 1024;
/// This many pieces, which only name nodes, cost as much as one node.
const PIECES_FOR_A_NODE: usize = 16;

struct Builder<'a, 'b> {
    dag: Dag<'a>,
    context: &'b Context<'a>,
    function: &'a Function<'a>,
    body: &'a Body,
    types: &'a Types,
    flow: &'a Flow,
    aliases: &'b Aliases,
    uniformity: &'b Uniformity,
    /// Where each value's pieces are in `pool`.
    values: SecondaryMap<Value, Range<u32>>,
    pool: Vec<Node>,
    blocks: Blocks,
    versions: MemoryVersions,
    /// The block's last stores, while they are narrower than a dword and the next store may still join them.
    open_stores: Vec<memory::OpenStore>,
    /// The values that are operands, found when first needed.
    used_values: Option<EntitySet<Value>>,
    /// See [`barriers_share_only_lds`](crate::analysis::barriers_share_only_lds); found when first needed.
    shares_only_lds: Option<bool>,
    /// For each text of inline assembly so far, whether it is only vector arithmetic.
    plain_asm_texts: FxHashMap<&'a str, bool>,
    live_ins: Vec<Operand>,
    /// Where a result that is too large for registers goes.
    result_pointer: Option<Node>,
    mir: mir::Function,
    work_charged: usize,
}

pub fn build<'a>(
    context: &Context<'a>,
    flow: &'a Flow,
    aliases: &Aliases,
    uniformity: &'a Uniformity,
) -> Result<FunctionDag<'a>> {
    let module = context.module;
    let function = &module.functions[context.id];
    let body = &module.bodies[context.id];
    let mut builder = Builder {
        dag: Dag::new(context.target, flow, 64 + body.instruction_count()),
        context,
        function,
        body,
        types: &module.types,
        flow,
        aliases,
        uniformity,
        values: graph::table(body.value_count()),
        pool: Vec::with_capacity(2 * body.value_count()),
        blocks: graph::table(body.blocks.len()),
        versions: MemoryVersions::default(),
        open_stores: Vec::new(),
        used_values: None,
        shares_only_lds: None,
        plain_asm_texts: FxHashMap::default(),
        live_ins: Vec::new(),
        result_pointer: None,
        mir: mir::Function {
            frame: empty_frame(context),
            has_even_tuples: context.target.processor.needs_aligned_vgprs,
            prefers_fmac: context.target.processor.prefers_fmac,
            ..Default::default()
        },
        work_charged: 0,
    };

    builder.dag.notes = context.notes_accesses.then(Box::default);
    for &block in &flow.order {
        builder.block(block).map_err(|error| error.or_at(function.span))?;
    }
    module.work.spend(builder.uncharged_work(), function.span)?;

    Ok(FunctionDag {
        dag: builder.dag,
        blocks: builder.blocks,
        linear: &uniformity.linear,
        live_ins: builder.live_ins,
        startup: context.kernel.map(|(startup, _)| startup),
        function: builder.mir,
    })
}

fn empty_frame(context: &Context) -> mir::Frame {
    let usage = &context.usages[context.id];
    // In old IR the private null pointer is 0, so no object may have that address.
    let has_objects = usage.has_allocas || usage.has_calls();
    let reserves_null = context.module.old_address_spaces && context.kernel.is_some() && has_objects;
    mir::Frame {
        size: if reserves_null { 4 } else { 0 },
        has_calls: usage.has_calls(),
        has_dynamic_allocas: usage.has_dynamic_allocas,
        ..Default::default()
    }
}

/// The walk over the function.
impl Builder<'_, '_> {
    fn block(&mut self, block: Block) -> Result<()> {
        let first_node = self.dag.nodes.len() as u32;
        self.dag.block = block;
        self.open_stores.clear();
        // What is known about memory carries over only from a sole predecessor that was built just before.
        let follows_on = match *self.flow.cfg.predecessors(block) {
            [only] => self.flow.position(only) + 1 == self.flow.position(block),
            _ => false,
        };
        if !follows_on {
            self.versions.write_all();
        }

        self.dag.location = LocationId::NONE;
        if block == Block::ENTRY {
            self.dag.location = self.function.span.location;
            self.receive_arguments()?;
        }
        let phis = self.body.phis(block);
        self.define_phis(block, phis)?;
        for &inst in &self.body[block].insts[phis.len()..] {
            let span = self.body[inst].span;
            self.dag.flags = self.flags_of(inst);
            self.dag.location = span.location.or(self.dag.location);
            let pieces = self.instruction(inst).map_err(|error| error.or_at(span))?;
            self.define(inst, &pieces);
            self.charge_for_work(span)?;
        }

        self.blocks[block].end_location = self.dag.location;
        self.blocks[block].range = first_node..self.dag.nodes.len() as u32;
        Ok(())
    }

    /// Lowers an instruction, and gives the pieces of its result.
    fn instruction(&mut self, inst: Value) -> Result<Pieces> {
        let module = self.context.module;
        let op = self.body.op(inst);
        Ok(match op {
            Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Shl | Op::LShr | Op::AShr => {
                self.integer_arithmetic(inst)
            }
            Op::ICmp(predicate) => {
                let bits = self.operand_type(inst, 0).scalar_bits();
                self.elementwise(inst, |this, [a, b]| smallvec![this.compare(predicate, bits, a, b)])
            }
            Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNeg | Op::FCmp(_) => self.float_arithmetic(inst),
            Op::Select => self.select(inst),
            Op::Freeze => self.freeze(inst),
            _ if op.is_cast() => self.cast(inst)?,
            Op::ExtractElement => self.extract_element(inst),
            Op::InsertElement => self.insert_element(inst),
            Op::ShuffleVector => self.shuffle_vector(inst),
            Op::ExtractValue => self.extract_value(inst),
            Op::InsertValue => self.insert_value(inst),
            Op::Alloca(object, align) => smallvec![self.alloca(inst, object, align)?],
            Op::Gep(_) => self.element_address(inst),
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) => self.access(inst)?,
            Op::Intrinsic(intrinsic) => self.intrinsic(inst, intrinsic)?,
            Op::Buffer(access) => self.buffer_access(inst, access)?,
            Op::ReadRegister(register) => self.read_register(register, self.body.ty(inst))?,
            Op::Call(_, site) | Op::CallIndirect(site) => self.call(inst, &module.call_sites[site])?,
            Op::Asm(id) => self.inline_asm(inst, &module.asms[id])?,
            _ => {
                self.void_instruction(inst)?;
                Pieces::new()
            }
        })
    }

    fn void_instruction(&mut self, inst: Value) -> Result<()> {
        match self.body.op(inst) {
            Op::Fence(access) => self.fence(access),
            Op::Br | Op::CondBr => self.branch(inst)?,
            Op::Ret => self.return_from_function(inst),
            op => return Err(Error::plain(format!("{op:?} is not supported on this type"))),
        }
        Ok(())
    }

    fn select(&mut self, inst: Value) -> Pieces {
        let [test, yes, no] = self.body.first_operands(inst);
        if self.body.ty(test).is_vector() {
            return self.elementwise(inst, |this, [test, yes, no]| this.dag.select_pieces(test[0], yes, no));
        }
        let test = self.node(test);
        let yes = self.compact(yes);
        let no = self.compact(no);
        let chosen = self.dag.select_pieces(test, &yes, &no);
        self.expand(&chosen, self.body.ty(inst))
    }

    /// The DAG has no poison, and only an undefined piece can differ from one use to the next.
    fn freeze(&mut self, inst: Value) -> Pieces {
        let mut pieces = self.operand_pieces(inst, 0);
        for piece in &mut pieces {
            if self.dag.is_undef(*piece) {
                *piece = self.dag.int(0);
            }
        }
        pieces
    }

    fn uncharged_work(&self) -> usize {
        self.dag.nodes.len() + self.pool.len() / PIECES_FOR_A_NODE - self.work_charged
    }

    fn charge_for_work(&mut self, span: Span) -> Result<()> {
        let work = self.uncharged_work();
        if work >= WORK_BATCH {
            self.context.module.work.spend(work, span)?;
            self.work_charged += work;
        }
        Ok(())
    }

    /// An instruction's flags, for its nodes. `INBOUNDS` has a meaning of its own in the DAG.
    fn flags_of(&self, inst: Value) -> Flags {
        self.body[inst].flags - Flags::INBOUNDS
    }
}

/// Values and their pieces.
impl Builder<'_, '_> {
    fn define(&mut self, value: Value, pieces: &[Node]) {
        let start = self.pool.len() as u32;
        pieces.iter().for_each(|&piece| self.pool.push(piece));
        self.values[value] = start..self.pool.len() as u32;
    }

    #[inline]
    fn pieces(&mut self, value: Value) -> Pieces {
        let Range { start, end } = self.values[value];
        match self.pool[start as usize..end as usize] {
            // A copy of a known length needs no call.
            [only] => Pieces::from_slice(&[only]),
            [low, high] => Pieces::from_slice(&[low, high]),
            [] if self.body.is_constant(value) => self.constant_pieces(value),
            ref pieces => Pieces::from_slice(pieces),
        }
    }

    fn constant_pieces(&mut self, value: Value) -> Pieces {
        let pieces = self.constant(value);
        // A symbol's address takes instructions, so it is made again in each scope that uses it.
        if pieces.iter().all(|&piece| self.dag.is_const(piece)) {
            self.define(value, &pieces);
        }
        pieces
    }

    /// A value as one node, such as a boolean, a dword or a pair.
    fn node(&mut self, value: Value) -> Node {
        let pieces = self.pieces(value);
        self.dag.tuple(&pieces)
    }

    /// The inverse of [`Builder::node`].
    fn split(&mut self, node: Node) -> Pieces {
        if self.dag[node].shape == Shape::Bool { smallvec![node] } else { self.dag.parts(node) }
    }

    fn operand_type(&self, inst: Value, index: usize) -> Type {
        self.body.ty(self.body.operand(inst, index))
    }

    fn operand_pieces(&mut self, inst: Value, index: usize) -> Pieces {
        self.pieces(self.body.operand(inst, index))
    }

    /// The first `N` operands of an instruction, each as one node.
    fn operand_nodes<const N: usize>(&mut self, inst: Value) -> [Node; N] {
        self.body.first_operands(inst).map(|operand| self.node(operand))
    }

    /// An operand that the verifier has found to be a small constant.
    fn immediate(&self, inst: Value, index: usize) -> u64 {
        self.body.int(self.body.operand(inst, index)).unwrap_or_default() as u64
    }

    fn is_uniform(&self, value: Value) -> bool {
        !self.uniformity.is_divergent(value)
    }

    fn constant(&mut self, value: Value) -> Pieces {
        let ty = self.body.ty(value);
        match self.body.op(value) {
            Op::Int if ty == Type::I1 => smallvec![self.dag.boolean(self.body.int(value) == Some(1))],
            Op::Int | Op::Float => match self.body.number(value) {
                Some(bits) => self.number(bits, ty.bits()),
                None => self.wide_integer(value),
            },
            Op::Composite => {
                let mut pieces = Pieces::new();
                for &member in self.body.operands(value) {
                    pieces.extend(self.pieces(member));
                }
                pieces
            }
            Op::Global(id) => self.symbol_address(Symbol::Global(id)),
            Op::Function(id) => self.symbol_address(Symbol::Function(id)),
            Op::Undef | Op::Poison => {
                let undef = self.dag.undef();
                self.filled_with(undef, ty)
            }
            _ => {
                let zero = self.dag.int(0);
                self.filled_with(zero, ty)
            }
        }
    }

    /// The pieces of a constant. A small negative one gets ones above its width, which makes it an inline constant.
    fn number(&mut self, bits: u128, width: u32) -> Pieces {
        let unused = 128u32.saturating_sub(width);
        let extended = (bits << unused) as i128 >> unused;
        let bits = if (-16..0).contains(&extended) { extended as u128 } else { bits };
        (0..width.div_ceil(32)).map(|index| self.dag.int(bits.unbounded_shr(32 * index) as u32)).collect()
    }

    fn wide_integer(&mut self, value: Value) -> Pieces {
        let mut digits = self.body.big_int(value).expect("a wide integer").to_u32_digits();
        digits.resize(self.piece_count(self.body.ty(value)), 0);
        digits.into_iter().map(|digit| self.dag.int(digit)).collect()
    }

    /// A value of which each dword is `dword`, and each boolean is false.
    fn filled_with(&mut self, dword: Node, ty: Type) -> Pieces {
        let boolean = self.dag.boolean(false);
        let mut pieces = Pieces::new();
        for leaf in self.leaves(ty) {
            let piece = if leaf.ty.scalar() == Type::I1 { boolean } else { dword };
            pieces.extend(std::iter::repeat_n(piece, self.piece_count(leaf.ty)));
        }
        pieces
    }

    /// Applies an operation on scalars to each element of an instruction's first `N` operands. A scalar operand of a
    /// vector instruction serves every element.
    fn elementwise<const N: usize>(
        &mut self,
        inst: Value,
        mut operation: impl FnMut(&mut Self, [&[Node]; N]) -> Pieces,
    ) -> Pieces {
        let operands: [Value; N] = self.body.first_operands(inst);
        let pieces = operands.map(|operand| self.pieces(operand));
        let lengths = operands.map(|operand| self.body.ty(operand).lanes() as usize);
        if lengths == [1; N] {
            return operation(self, pieces.each_ref().map(Pieces::as_slice));
        }

        let mut results = Pieces::new();
        for element in 0..lengths.into_iter().max().unwrap_or(0) {
            let element_of = |operand: usize| match lengths[operand] {
                1 => &pieces[operand][..],
                length => {
                    let size = pieces[operand].len() / length;
                    &pieces[operand][element * size..][..size]
                }
            };
            results.extend_from_slice(&operation(self, std::array::from_fn(element_of)));
        }
        results
    }

    /// Like [`Builder::elementwise`], with each element as one node.
    fn elementwise_nodes<const N: usize>(
        &mut self,
        inst: Value,
        mut operation: impl FnMut(&mut Self, [Node; N]) -> Node,
    ) -> Pieces {
        self.elementwise(inst, |this, elements| {
            let nodes = elements.map(|pieces| this.dag.tuple(pieces));
            let result = operation(this, nodes);
            this.split(result)
        })
    }
}
