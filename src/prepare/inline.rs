//! Inlines the calls that must be, and those where it pays. Callees are finished before their callers.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

use super::{allocas, cost, flow, place};
use crate::graph::Cfg;
use crate::ir::{AddrSpace, Align, Block, Body, Builder, Flags, FuncId, FunctionAttrs, Intrinsic, Module, Op, Param};
use crate::ir::{ParamAttrs, Replacements, Type, Value};

/// What a call costs besides its arguments: the jump, and the registers that it takes from the caller.
const CALL_COST: u32 = 25;
/// What each constant argument, and each pointer to an alloca, is expected to save.
const CONSTANT_BONUS: u32 = 20;
const ALLOCA_BONUS: u32 = 300;
/// Inlining adds at most one instruction for so many units of the module's work budget. Further calls stay calls.
const WORK_FOR_EACH_COPY: u64 = 3;
/// An alloca of up to this size may yet go into registers, so each inlined call gets its own.
const MAX_UNSHARED_BYTES: u64 = 128;

pub type Bodies = PrimaryMap<FuncId, Body>;

/// What is known of a function that may be inlined.
#[derive(Clone, Copy)]
struct Callee {
    size: usize,
    cost: u32,
    calls_itself: bool,
    /// Only its return gives that stack back.
    grows_stack: bool,
}

pub struct Inliner {
    /// A node for each function, and a last one that leads to all of them.
    calls: Cfg<FuncId>,
    finished: SecondaryMap<FuncId, Option<Callee>>,
    growth: usize,
    /// Whether to inline more than `alwaysinline` asks for.
    optimise: bool,
}

fn callee_of(body: &Body, inst: Value) -> Option<FuncId> {
    if let Op::Call(callee, _) = body.op(inst) { Some(callee) } else { None }
}

impl Inliner {
    pub fn new(bodies: &Bodies, optimise: bool) -> Inliner {
        let calls = Cfg::new(bodies.len() + 1, bodies.next_key(), |caller| match bodies.get(caller) {
            Some(body) => body.insts().filter_map(|inst| callee_of(body, inst)).collect::<Vec<_>>(),
            None => bodies.keys().collect(),
        });
        Inliner { calls, finished: SecondaryMap::new(), growth: 0, optimise }
    }

    /// The functions, each after those that it calls, as far as recursion allows.
    pub fn bottom_up(&self) -> Vec<FuncId> {
        self.calls.reverse_postorder()[1..].iter().rev().copied().collect()
    }

    fn call_count(&self, id: FuncId) -> usize {
        self.calls.predecessors(id).len() - 1
    }

    pub fn is_candidate(&self, module: &Module, id: FuncId) -> bool {
        let function = &module.functions[id];
        let wanted = self.optimise && !function.attrs.contains(FunctionAttrs::NOINLINE);
        let is_fixed = !function.linkage.is_interposable() && !function.is_kernel();
        self.call_count(id) > 0 && is_fixed && (wanted || function.attrs.contains(FunctionAttrs::ALWAYSINLINE))
    }

    /// Makes a candidate available. All its blocks must be reachable.
    pub fn offer(&mut self, id: FuncId, body: &Body) {
        let mut callee = Callee { size: 0, cost: 0, calls_itself: false, grows_stack: false };
        for (block, data) in body.blocks.iter() {
            for &inst in &data.insts {
                callee.size += 1;
                callee.cost = callee.cost.saturating_add(cost::size(body, inst));
                callee.grows_stack |= matches!(body.op(inst), Op::Alloca(..))
                    && !(block == Block::ENTRY && allocas::is_fixed(body, inst));
                callee.calls_itself |= callee_of(body, inst) == Some(id);
            }
        }
        self.finished[id] = Some(callee);
    }

    /// Whether any call of `caller` may be inlined.
    pub fn has_work(&self, caller: FuncId) -> bool {
        self.calls.successors(caller).iter().any(|&callee| self.finished[callee].is_some())
    }

    /// The callee, if the instruction is a call to be inlined.
    fn choose(&mut self, module: &Module, body: &Body, inst: Value) -> Option<FuncId> {
        let Op::Call(id, site) = body.op(inst) else { return None };
        let (callee, function) = (self.finished[id]?, &module.functions[id]);
        let attrs = function.attrs | module.call_sites[site].attrs;
        let saving = |&arg: &Value| match body.op(place::underlying(body, arg)) {
            Op::Alloca(..) => ALLOCA_BONUS,
            op if op.is_constant() => CONSTANT_BONUS,
            _ => cost::dwords(body.ty(arg)),
        };
        let is_last_use = self.call_count(id) == 1 && function.linkage.is_discardable();
        let pays = is_last_use || callee.cost <= CALL_COST + body.operands(inst).iter().map(saving).sum::<u32>();
        let allowed = !callee.calls_itself && !attrs.contains(FunctionAttrs::NOINLINE);
        let wanted = !callee.grows_stack && (attrs.contains(FunctionAttrs::ALWAYSINLINE) || pays && allowed);
        (wanted && (self.growth + callee.size) as u64 <= module.work.total() / WORK_FOR_EACH_COPY).then(|| {
            self.growth += callee.size;
            id
        })
    }

    /// Inlines into a body that has been taken out of `bodies`.
    pub fn run(&mut self, module: &Module, bodies: &Bodies, body: &mut Body) -> bool {
        let mut splicer = Splicer {
            module,
            replacements: Replacements::default(),
            allocas: Vec::new(),
            shared: FxHashMap::default(),
        };
        let mut order = Vec::new();
        let original_count = body.blocks.len();
        for block in body.blocks.keys() {
            let first_new = body.blocks.len();
            let insts = body.take_insts(block);
            let mut b = Builder::new(body, block);
            for inst in insts {
                match self.choose(module, b.body, inst) {
                    Some(id) => splicer.splice(&mut b, inst, id, &bodies[id]),
                    None => _ = b.keep(inst),
                }
            }
            let last = b.block;
            if last != block {
                flow::take_over_edges(body, block, last);
            }
            order.push(block);
            order.extend((first_new..body.blocks.len()).map(Block::new));
        }
        body[Block::ENTRY].insts.splice(0..0, splicer.allocas);
        body.replace_all(&mut splicer.replacements);
        body.reorder_blocks(&order);
        order.len() > original_count
    }
}

struct Splicer<'a> {
    module: &'a Module<'a>,
    replacements: Replacements,
    /// For the caller's entry block.
    allocas: Vec<Value>,
    /// The copies of large allocas. Two calls never run at once, so they use the same memory.
    shared: FxHashMap<(FuncId, Value), Value>,
}

impl Splicer<'_> {
    /// Ends the builder's block with a copy of `callee`, and leaves the builder in the block that it returns to.
    fn splice(&mut self, b: &mut Builder, call: Value, id: FuncId, callee: &Body) {
        let params = &self.module.functions[id].params;
        b.inherit(call);
        let mut copies = SecondaryMap::<Value, PackedOption<Value>>::with_capacity(callee.value_count());
        for (index, (&arg, param)) in callee.args.iter().zip(params).enumerate() {
            let passed = b.body.operand(call, index);
            copies[arg] =
                if param.attrs.contains(ParamAttrs::BYVAL) { self.copy_by_value(b, passed, param) } else { passed }
                    .into();
        }
        let first = b.body.blocks.len();
        let place = |block: Block| Block::new(first + block.index());
        callee.blocks.keys().for_each(|_| _ = b.body.add_block());
        let after = b.body.add_block();
        b.br(place(Block::ENTRY));
        for inst in callee.insts() {
            copies[inst] = b.body.copy_from(callee, inst).into();
        }

        let mut results = Vec::new();
        for (block, data) in callee.blocks.iter() {
            b.block = place(block);
            for &inst in &data.insts {
                let copy = copies[inst].unwrap();
                for (index, &operand) in callee.operands(inst).iter().enumerate() {
                    let mapped = copies[operand].expand().unwrap_or_else(|| b.body.import_constant(callee, operand));
                    copies[operand] = mapped.into();
                    b.body.operands_mut(copy)[index] = mapped;
                }
                b.body.labels_mut(copy).iter_mut().for_each(|label| *label = place(*label));
                // That promise was about the callee alone.
                b.body[copy].flags.remove(Flags::NOCLOBBER);
                if callee.op(inst) == Op::Ret {
                    results.extend(b.body.operands(copy).first().map(|&result| (b.block, result)));
                    b.br(after);
                } else if block == Block::ENTRY && allocas::is_fixed(callee, inst) {
                    self.add_alloca(b.body, copy, (id, inst));
                } else {
                    b.keep(copy);
                }
            }
        }
        b.block = after;
        let ty = b.ty(call);
        if ty != Type::Void {
            let result = if results.is_empty() { b.body.undef(ty) } else { b.phi(ty, &results) };
            self.replacements.insert(call, result);
        }
    }

    fn add_alloca(&mut self, body: &Body, copy: Value, original: (FuncId, Value)) {
        let is_large = matches!(body.op(copy), Op::Alloca(ty, _) if self.module.types.size(ty) > MAX_UNSHARED_BYTES);
        let first = if is_large { *self.shared.entry(original).or_insert(copy) } else { copy };
        if first == copy { self.allocas.push(copy) } else { self.replacements.insert(copy, first) }
    }

    fn copy_by_value(&mut self, b: &mut Builder, source: Value, param: &Param) -> Value {
        let types = &self.module.types;
        let align = param.align.unwrap_or(Align::ONE).max(types.align(param.pointee));
        let one = b.int(Type::I32, 1);
        let copy = b.body.create(
            Op::Alloca(param.pointee, align),
            Type::Ptr(AddrSpace::Private),
            &[one],
            Flags::empty(),
            b.span,
        );
        self.allocas.push(copy);
        let (size, volatile) = (b.int(Type::I64, types.size(param.pointee)), b.body.const_bool(false));
        let [to, from] = [align, param.align.unwrap_or(Align::ONE)].map(|align| b.int(Type::I32, align.bytes()));
        b.intrinsic(Intrinsic::Memcpy, Type::Void, &[copy, source, size, volatile, to, from]);
        b.cast(Op::AddrSpaceCast, copy, param.ty)
    }
}
