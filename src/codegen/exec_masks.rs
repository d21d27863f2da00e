//! Links the blocks that selection made into a wave's code, with the exec masks that let lanes take their own ways.
//!
//! The wave follows [`Linear`]. Lanes that head for a later block wait in that block's pending mask, which its parent
//! in the flow starts. A block that all its parent's lanes must reach needs no such mask: exec is saved at the parent
//! and restored.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::analysis::{Flow, Linear};
use crate::ir::{self, Block};
use crate::isa::{Flags, Format, Opcode, Opcode::*, Reg};
use crate::mir::{self, Bank, BlockId, Effect, Function, Inst, LaneBlock, Op, Operand, Selected, Test, VReg};

/// The most instructions that the wave runs with no lanes, where a taken branch would cost about as much.
const MAX_UNSKIPPED: usize = 8;

type Mask = [VReg; 2];

/// How exec is set when the wave comes to a block.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Arrival {
    /// It holds the block's lanes already.
    #[default]
    Direct,
    /// It does not matter: the kernel ends.
    Any,
    /// From what the block's parent saved.
    Restore,
    /// It holds only lanes of this block, and the pending ones join them.
    Join(Mask),
    /// It may hold other lanes, and becomes the pending mask.
    Replace(Mask),
}

#[derive(Clone, Default)]
struct Plan {
    arrival: Arrival,
    /// Where exec is saved at the block's end.
    saved: Option<Mask>,
    /// The pending masks that start at the block's end.
    starts: SmallVec<[Mask; 1]>,
    /// The wave's way in, and the lanes' block. They are one if exec is right on arrival.
    ids: Option<(BlockId, BlockId)>,
}

#[derive(Clone, Copy)]
enum Value {
    Mask(Mask),
    Exec,
    Zero,
}

struct Linker<'a> {
    function: Function,
    blocks: SecondaryMap<Block, LaneBlock>,
    flow: &'a Flow,
    linear: &'a Linear,
    plans: SecondaryMap<Block, Plan>,
    /// The block whose `exit` is being written.
    current: BlockId,
}

pub fn link(selected: Selected, body: &ir::Body, flow: &Flow, linear: &Linear) -> Function {
    let Selected { function, blocks } = selected;
    let mut linker = Linker {
        function,
        blocks,
        flow,
        linear,
        plans: SecondaryMap::with_capacity(flow.order.len()),
        current: BlockId::from_u32(0),
    };
    linker.plan_arrivals();
    for &block in &flow.order {
        linker.add_blocks(block, body);
    }
    for &block in &flow.order {
        linker.arrive(block);
        linker.leave(block);
    }
    for &block in &flow.order {
        let LaneBlock { preds, phis, mut insts, .. } = std::mem::take(&mut linker.blocks[block]);
        let ids = |blocks: &[Block]| blocks.iter().map(|&block| linker.ids(block).1).collect();
        let (logical_preds, logical_succs, id) = (ids(&preds), ids(flow.cfg.successors(block)), linker.ids(block).1);
        if flow.cfg.successors(block).is_empty() {
            let end = insts
                .pop_if(|last| last.op == Op::Return)
                .unwrap_or_else(|| linker.function.inst(Op::Machine(s_endpgm), &[], &[]));
            linker.function.blocks[id].exit.push(end);
        }
        let own = &mut linker.function.blocks[id];
        (own.phis, own.insts, own.logical_preds, own.logical_succs) = (phis, insts, logical_preds, logical_succs);
    }
    linker.function
}

impl Linker<'_> {
    fn ids(&self, block: Block) -> (BlockId, BlockId) {
        self.plans[block].ids.expect("every block has its ids")
    }

    fn new_mask(&mut self) -> Mask {
        [(); 2].map(|()| self.function.new_reg(Bank::Scalar))
    }

    /// A block's successors in the flow's order, so a back edge first.
    fn successors(&self, block: Block) -> SmallVec<[Block; 2]> {
        let mut successors: SmallVec<[Block; 2]> = self.flow.cfg.successors(block).into();
        successors.sort_by_key(|&to| self.flow.position(to));
        successors
    }

    /// Where the wave goes from a block when its lanes head for `to`.
    fn next(&self, block: Block, to: Block) -> Block {
        self.linear.resume(block).filter(|&resume| self.flow.position(resume) < self.flow.position(to)).unwrap_or(to)
    }

    /// Whether the wave goes round from this block only while it has lanes.
    fn is_divergent_latch(&self, block: Block) -> bool {
        self.linear.is_divergent_latch(self.flow, block)
    }

    fn plan_arrivals(&mut self) {
        let flow = self.flow;
        let mut is_stale = SecondaryMap::<Block, bool>::new();
        // The blocks so far with an edge past the current one, each with the position of its farthest successor.
        let mut leaping: Vec<(u32, u32)> = Vec::new();
        for &block in &flow.order {
            let position = flow.position(block);
            while leaping.pop_if(|&mut (_, farthest)| farthest <= position).is_some() {}
            if self.linear.gathers(block) {
                let parent = flow.parent(block).expect("no lanes wait at the entry");
                let own = &self.blocks[block];
                self.plans[block].arrival = if own.insts.is_empty() && flow.cfg.successors(block).is_empty() {
                    Arrival::Any
                } else if leaping.last().is_none_or(|&(from, _)| from < flow.position(parent)) {
                    self.plans[parent].saved = Some(self.plans[parent].saved.unwrap_or_else(|| self.new_mask()));
                    Arrival::Restore
                } else {
                    let pending = self.new_mask();
                    self.plans[parent].starts.push(pending);
                    if is_stale[block] { Arrival::Replace(pending) } else { Arrival::Join(pending) }
                };
            }
            let successors = self.successors(block);
            let ways = if matches!(self.blocks[block].test, Test::Mask { .. }) { 1 } else { 2 };
            for &to in successors.iter().take(ways) {
                is_stale[self.next(block, to)] |= self.next(block, to) != to;
            }
            leaping.extend(successors.last().map(|&to| (position, flow.position(to))));
        }
    }

    /// Lays out a block, with one before it to set exec and one after it for each uniform edge that adds lanes.
    fn add_blocks(&mut self, block: Block, body: &ir::Body) {
        let empty = mir::Block {
            loop_depth: self.flow.loops.block_depth(block),
            span: body[body[block].insts[0]].span,
            ..Default::default()
        };
        let entry = self.function.blocks.push(empty.clone());
        let is_direct = matches!(self.plans[block].arrival, Arrival::Direct | Arrival::Any);
        self.plans[block].ids = Some((entry, if is_direct { entry } else { self.function.blocks.push(empty.clone()) }));
        if matches!(self.blocks[block].test, Test::Scc { .. }) {
            for _ in self
                .successors(block)
                .into_iter()
                .filter(|&to| self.pending_for(block, to).is_some())
                .collect::<SmallVec<[_; 2]>>()
            {
                self.function.blocks.push(empty.clone());
            }
        }
    }

    /// The mask to which the lanes that go from one block to another must be added.
    fn pending_for(&self, from: Block, to: Block) -> Option<Mask> {
        match self.plans[to].arrival {
            Arrival::Join(_) if self.next(from, to) == to => None,
            Arrival::Join(pending) | Arrival::Replace(pending) => Some(pending),
            _ => None,
        }
    }

    fn emit(&mut self, opcode: Opcode, def: Value, sources: &[Value]) {
        let mut operand = |value: &Value| match *value {
            Value::Mask(mask) => Operand::Virtual(self.function.tuple(mask)),
            Value::Exec => Operand::Physical(Reg::EXEC),
            Value::Zero => Operand::Const(0),
        };
        let (def, sources): (_, SmallVec<[_; 2]>) = (operand(&def), sources.iter().map(operand).collect());
        let inst = self.function.inst(Op::Machine(opcode), &[def], &sources);
        self.function.blocks[self.current].exit.push(inst);
    }

    fn branch(&mut self, opcode: Opcode, to: BlockId) {
        let inst = self.function.inst(Op::Machine(opcode), &[], &[Operand::Block(to)]);
        let block = &mut self.function.blocks[self.current];
        block.exit.push(inst);
        if !block.linear_succs.contains(&to) {
            block.linear_succs.push(to);
        }
    }

    fn go_to(&mut self, opcode: Opcode, to: Block) {
        self.branch(opcode, self.ids(to).0);
    }

    fn arrive(&mut self, block: Block) {
        let (entry, lanes) = self.ids(block);
        self.current = entry;
        let arrival = self.plans[block].arrival;
        match arrival {
            Arrival::Direct | Arrival::Any => return,
            Arrival::Restore => {
                let saved =
                    self.flow.parent(block).and_then(|parent| self.plans[parent].saved).expect("the parent saves exec");
                self.emit(s_mov_b64, Value::Exec, &[Value::Mask(saved)]);
            }
            Arrival::Join(pending) => self.emit(s_or_b64, Value::Exec, &[Value::Exec, Value::Mask(pending)]),
            Arrival::Replace(pending) => self.emit(s_mov_b64, Value::Exec, &[Value::Mask(pending)]),
        }
        if arrival != Arrival::Restore {
            self.skip_if_empty(block);
        }
        self.branch(s_branch, lanes);
    }

    fn leave(&mut self, block: Block) {
        self.current = self.ids(block).1;
        let (successors, test) = (self.successors(block), self.blocks[block].test);
        if let Test::Mask { mask, negated } = test {
            return self.split(block, successors[0], successors[1], mask, negated);
        }
        self.start_masks(block, &[]);
        if let Some(saved) = self.plans[block].saved {
            self.emit(s_mov_b64, Value::Mask(saved), &[Value::Exec]);
        }
        match (&successors[..], test) {
            (&[first, second], Test::Scc { negated }) => {
                // The edge that the wave can fall through to comes last.
                let (lanes, opcode) =
                    (self.current, |holds: bool| if holds != negated { s_cbranch_scc1 } else { s_cbranch_scc0 });
                let is_loop = self.flow.is_back_edge(block, first);
                let edges = if is_loop {
                    [(first, opcode(true)), (second, s_branch)]
                } else {
                    [(second, opcode(false)), (first, s_branch)]
                };
                let mut edge_block = lanes;
                for (to, opcode) in edges {
                    self.current = lanes;
                    if self.pending_for(block, to).is_none() {
                        self.go_to(opcode, self.next(block, to));
                        continue;
                    }
                    edge_block = BlockId::from_u32(edge_block.as_u32() + 1);
                    self.branch(opcode, edge_block);
                    self.current = edge_block;
                    self.jump(block, to);
                }
            }
            (&[header], _) if self.is_divergent_latch(block) => self.repeat(block, header),
            (&[to], _) => self.jump(block, to),
            _ => {}
        }
    }

    /// Clears the pending masks that start here, but for those that the caller sets.
    fn start_masks(&mut self, block: Block, set: &[Option<Mask>]) {
        for pending in self.plans[block].starts.clone().into_iter().filter(|&pending| !set.contains(&Some(pending))) {
            self.emit(s_mov_b64, Value::Mask(pending), &[Value::Zero]);
        }
    }

    /// All the active lanes head for `to`.
    fn jump(&mut self, block: Block, to: Block) {
        if let Some(pending) = self.pending_for(block, to).map(Value::Mask) {
            self.emit(s_or_b64, pending, &[pending, Value::Exec]);
        }
        self.go_to(s_branch, self.next(block, to));
    }

    fn repeat(&mut self, latch: Block, header: Block) {
        self.go_to(s_cbranch_execnz, header);
        self.go_to(s_branch, self.linear.resume(latch).expect("a divergent loop's exits wait"));
    }

    /// The lanes of `mask` head for `first`, unless it is negated, and the others for `second`.
    fn split(&mut self, block: Block, first: Block, second: Block, mask: Mask, negated: bool) {
        let narrow = |holds: bool| if holds != negated { s_and_b64 } else { s_andn2_b64 };
        let later = if let Arrival::Join(pending) | Arrival::Replace(pending) = self.plans[second].arrival {
            Some(pending)
        } else {
            None
        };
        let (sources, pendings) = ([Value::Exec, Value::Mask(mask)], [self.pending_for(block, first), later]);
        self.start_masks(block, &pendings);
        for (pending, holds) in
            pendings.into_iter().zip([true, false]).filter_map(|(pending, holds)| Some((pending?, holds)))
        {
            let lanes = if self.plans[block].starts.contains(&pending) { pending } else { self.new_mask() };
            self.emit(narrow(holds), Value::Mask(lanes), &sources);
            if lanes != pending {
                self.emit(s_or_b64, Value::Mask(pending), &[Value::Mask(pending), Value::Mask(lanes)]);
            }
        }
        let (next, arrival) = (self.next(block, first), self.plans[first].arrival);
        let narrows = next == first && matches!(arrival, Arrival::Direct | Arrival::Join(_));
        match self.plans[block].saved.map(Value::Mask) {
            Some(saved) if narrows && !negated => self.emit(s_and_saveexec_b64, saved, &sources[1..]),
            saved => {
                saved.into_iter().for_each(|saved| self.emit(s_mov_b64, saved, &[Value::Exec]));
                if narrows {
                    self.emit(narrow(true), Value::Exec, &sources);
                }
            }
        }
        if self.flow.is_back_edge(block, first) {
            return self.repeat(block, first);
        }
        if narrows && arrival == Arrival::Direct {
            self.skip_if_empty(first);
        }
        self.go_to(s_branch, next);
    }

    /// Jumps over a block, and all that follows until lanes wait again, when exec is empty. Short and harmless code
    /// just runs.
    fn skip_if_empty(&mut self, start: Block) {
        let Some(resume) = self.linear.resume(start) else { return };
        let (mut block, mut cost) = (start, 0);
        while block != resume {
            let own = &self.blocks[block];
            cost += own.insts.len() + usize::from(block != start) + usize::from(!matches!(own.test, Test::None));
            let may_run =
                cost <= MAX_UNSKIPPED && !matches!(own.test, Test::Scc { .. }) && own.insts.iter().all(is_harmless);
            match self.successors(block).first() {
                Some(_) if may_run && self.is_divergent_latch(block) && self.flow.loops.headed_by(block).is_none() => {
                    return;
                }
                Some(&to)
                    if may_run && self.flow.loops.headed_by(block).is_none() && !self.flow.is_back_edge(block, to) =>
                {
                    block = self.next(block, to)
                }
                _ => return self.go_to(s_cbranch_execz, resume),
            }
        }
    }
}

/// Whether an instruction does nothing that matters, and keeps nothing waiting, when no lane is active.
fn is_harmless(inst: &Inst) -> bool {
    match inst.op {
        Op::Machine(opcode) => {
            let info = opcode.info();
            let acts_anyway =
                info.format == Format::Smem || info.has(Flags::SIDE_EFFECT | Flags::CROSS_LANE | Flags::LOAD);
            !acts_anyway && inst.effect != Effect::Ordered
        }
        op => op == Op::Undef,
    }
}
