//! One call of a function by one work-item: its values, and how far it has come.

use super::Invocation;
use super::memory::AddressSpaces;
use super::value::Datum;
use crate::graph::{Cfg, Dominators, Loop, Loops};
use crate::ir::{Block, Body, FuncId, Op, Symbol, Value};
use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

/// The order and the loops of a function's blocks, which say which lanes run together.
pub struct BlockOrder {
    cfg: Cfg<Block>,
    loops: Loops<Block>,
}

impl BlockOrder {
    pub fn of(body: &Body) -> Option<BlockOrder> {
        if body.is_declaration() {
            return None;
        }
        let cfg = body.cfg();
        let loops = Loops::new(&cfg, &Dominators::new(&cfg));
        Some(BlockOrder { cfg, loops })
    }
}

pub struct CallFrame {
    function: FuncId,
    block: Block,
    /// The next instruction's place in the block.
    index: usize,
    /// A constant is filled in at its first use.
    values: Vec<Option<Datum>>,
    /// How often each loop has gone round since it was entered.
    trips: SecondaryMap<Loop, usize>,
    /// The size to which the return shrinks the work-item's stack.
    pub caller_stack_size: usize,
    /// Their flat address, if the function is variadic.
    pub variable_arguments: Option<u64>,
}

impl CallFrame {
    pub fn new(invocation: &Invocation, function: FuncId, args: &[Datum], caller_stack_size: usize) -> CallFrame {
        let body = &invocation.module.bodies[function];
        let mut values = vec![None; body.value_count()];
        for (param, arg) in body.args.iter().zip(args) {
            values[param.index()] = Some(arg.clone());
        }
        CallFrame {
            function,
            block: Block::ENTRY,
            index: 0,
            values,
            trips: SecondaryMap::new(),
            caller_stack_size,
            variable_arguments: None,
        }
    }

    #[inline]
    pub fn body<'a>(&self, invocation: &Invocation<'a>) -> &'a Body {
        &invocation.module.bodies[self.function]
    }

    #[inline]
    pub fn next_inst(&self, body: &Body) -> Value {
        body[self.block].insts[self.index]
    }

    fn block_order<'a>(&self, invocation: &'a Invocation) -> &'a BlockOrder {
        invocation.block_orders[self.function].as_ref().expect("a function that runs has a body")
    }

    #[inline]
    pub fn get(&mut self, invocation: &Invocation, memory: &AddressSpaces, value: Value) -> Datum {
        match &self.values[value.index()] {
            Some(datum) => datum.clone(),
            None => self.evaluate_constant(invocation, memory, value),
        }
    }

    /// A value that [`Self::get`] has given before.
    pub fn known(&self, value: Value) -> &Datum {
        self.values[value.index()].as_ref().expect("the value has been read")
    }

    fn evaluate_constant(&mut self, invocation: &Invocation, memory: &AddressSpaces, value: Value) -> Datum {
        let body = self.body(invocation);
        let datum = match body.op(value) {
            Op::Int => Datum::Bits(body.big_int(value).expect("it is an integer")),
            Op::Float => body.float_bits(value).expect("it is a float").into(),
            Op::Composite => body.operands(value).iter().map(|&member| self.get(invocation, memory, member)).collect(),
            Op::Global(id) => memory.address_of(Symbol::Global(id)).into(),
            Op::Function(id) => memory.address_of(Symbol::Function(id)).into(),
            _ => Datum::zero(&invocation.module.types, body.ty(value)),
        };
        self.values[value.index()] = Some(datum.clone());
        datum
    }

    /// Ends the next instruction, which is no branch, with this result.
    #[inline]
    pub fn finish_inst(&mut self, inst: Value, result: Option<Datum>) {
        self.values[inst.index()] = result;
        self.index += 1;
    }

    pub fn jump(&mut self, invocation: &Invocation, memory: &AddressSpaces, target: Block) {
        let body = self.body(invocation);
        let phis = body.phis(target);
        // One phi may be another's input, so all are read before any is written.
        let mut inputs = SmallVec::<[Datum; 4]>::new();
        for &phi in phis {
            let input = body.incoming_from(phi, self.block).expect("a phi has an entry for each predecessor");
            inputs.push(self.get(invocation, memory, input));
        }
        for (phi, input) in phis.iter().zip(inputs) {
            self.values[phi.index()] = Some(input);
        }
        let loops = &self.block_order(invocation).loops;
        if let Some(id) = loops.headed_by(target) {
            let is_back_edge = loops.contains(id, self.block);
            self.trips[id] = if is_back_edge { self.trips[id] + 1 } else { 0 };
        }
        self.block = target;
        self.index = phis.len();
    }

    /// Appends numbers that grow, in dictionary order, as the call goes on: the function; the header and the trip of
    /// each loop around the next instruction, outermost first; its block; and its place in that block.
    pub fn append_progress(&self, invocation: &Invocation, progress: &mut Vec<usize>) {
        let BlockOrder { cfg, loops } = self.block_order(invocation);
        progress.push(self.function.index());
        let innermost_first = std::iter::successors(loops.innermost(self.block), |&id| loops.parent(id));
        let nest: SmallVec<[Loop; 8]> = innermost_first.collect();
        for &id in nest.iter().rev() {
            progress.extend([cfg.position(loops.header(id)), self.trips[id]]);
        }
        progress.extend([cfg.position(self.block), self.index]);
    }
}
