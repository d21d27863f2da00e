//! Inlines the calls that must be, and those where it pays.
//!
//! The pass manager takes the functions [`Inliner::bottom_up`]. It inlines into each, simplifies it, and then offers it
//! to its callers. So a callee is judged at the size that it really has.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;

use super::utils::{cost, edit, is_fixed_size_alloca};
use crate::analysis::{Changed, underlying_pointer};
use crate::diag::{LocationId, Locations};
use crate::graph::Cfg;
use crate::ir::{AddrSpace, Align, Block, Body, Builder, Flags, FuncId, FunctionAttrs, Intrinsic, Module, Op, Param};
use crate::ir::{ParamAttrs, Replacements, Type, Value};

/// What a call costs besides its arguments: the jump, and the registers that it takes from the caller.
const CALL_COST: u32 = 25;
/// What inlining is expected to save for each constant argument.
const CONSTANT_BONUS: u32 = 20;
/// The same for each pointer to an alloca, which may then go into registers.
const ALLOCA_BONUS: u32 = 300;
/// Inlining adds at most one instruction for so many units of the module's work budget. Further calls stay calls.
const WORK_FOR_EACH_COPY: u64 = 3;
/// An alloca of up to this size may yet go into registers, so each inlined call gets its own.
const MAX_UNSHARED_BYTES: u64 = 128;

pub type Bodies = PrimaryMap<FuncId, Body>;

/// Which calls are inlined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    AlwaysInlineOnly,
    WhereItPays,
}

/// What is known of a function that has been offered.
#[derive(Clone, Copy, Default)]
struct Summary {
    instruction_count: usize,
    cost: u32,
    calls_itself: bool,
    /// It has a dynamic alloca, whose memory only its return gives back.
    grows_stack: bool,
}

pub struct Inliner {
    /// A node for each function, and a last one, the entry, that leads to all of them.
    call_graph: Cfg<FuncId>,
    offered: SecondaryMap<FuncId, Option<Summary>>,
    /// The instructions that inlining has added to the module.
    growth: usize,
    policy: Policy,
}

fn callee_of(body: &Body, inst: Value) -> Option<FuncId> {
    if let Op::Call(callee, _) = body.op(inst) { Some(callee) } else { None }
}

impl Inliner {
    pub fn new(bodies: &Bodies, policy: Policy) -> Inliner {
        let call_graph = Cfg::new(bodies.len() + 1, bodies.next_key(), |caller| match bodies.get(caller) {
            Some(body) => body.insts().filter_map(|inst| callee_of(body, inst)).collect::<Vec<_>>(),
            None => bodies.keys().collect(),
        });
        Inliner { call_graph, offered: SecondaryMap::new(), growth: 0, policy }
    }

    /// The functions, each after those that it calls, as far as recursion allows.
    pub fn bottom_up(&self) -> Vec<FuncId> {
        self.call_graph.reverse_postorder()[1..].iter().rev().copied().collect()
    }

    fn call_count(&self, id: FuncId) -> usize {
        self.call_graph.predecessors(id).len() - 1
    }

    /// Whether some call of this function might be inlined.
    pub fn is_candidate(&self, module: &Module, id: FuncId) -> bool {
        let function = &module.functions[id];
        let may_pay = self.policy == Policy::WhereItPays && !function.attrs.contains(FunctionAttrs::NOINLINE);
        self.call_count(id) > 0
            && !function.linkage.is_interposable()
            && !function.is_kernel()
            && (may_pay || function.attrs.contains(FunctionAttrs::ALWAYSINLINE))
    }

    /// Makes a candidate available to its callers. All its blocks must be reachable.
    pub fn offer(&mut self, id: FuncId, body: &Body) {
        let mut summary = Summary::default();
        for (block, data) in body.blocks.iter() {
            for &inst in &data.insts {
                summary.instruction_count += 1;
                summary.cost = summary.cost.saturating_add(cost::size(body, inst));
                summary.calls_itself |= callee_of(body, inst) == Some(id);
                summary.grows_stack |= matches!(body.op(inst), Op::Alloca(..)) && !is_static_alloca(body, block, inst);
            }
        }
        self.offered[id] = Some(summary);
    }

    pub fn calls_a_candidate(&self, caller: FuncId) -> bool {
        self.call_graph.successors(caller).iter().any(|&callee| self.offered[callee].is_some())
    }

    /// Inlines into a body that has been taken out of `bodies`. The locations have been taken out of the module.
    pub fn inline_into(
        &mut self,
        module: &Module,
        bodies: &Bodies,
        locations: &mut Locations,
        body: &mut Body,
    ) -> Changed {
        let mut splicer = Splicer::new(module);
        let original_count = body.blocks.len();
        // The blocks of an inlined body are numbered right after the block of its call.
        let mut order = Vec::new();
        for block in body.blocks.keys() {
            let first_new = body.blocks.len();
            let insts = body.take_insts(block);
            let mut b = Builder::new(body, block);
            for inst in insts {
                if let Some(callee) = self.decide(module, b.body, inst) {
                    let copies = splicer.splice(&mut b, inst, callee, &bodies[callee]);
                    if !locations.is_empty() {
                        locate_copies(b.body, inst, &bodies[callee], &copies, locations);
                    }
                } else {
                    b.keep(inst);
                }
            }
            let last = b.block;
            edit::take_over_edges(body, block, last);
            order.push(block);
            order.extend((first_new..body.blocks.len()).map(Block::new));
        }

        body[Block::ENTRY].insts.splice(0..0, splicer.entry_allocas);
        body.replace_all(&mut splicer.replacements);
        body.reorder_blocks(&order);
        if order.len() > original_count { Changed::ControlFlow } else { Changed::Nothing }
    }

    /// The callee, if the instruction is a call to be inlined. Its size then counts toward the growth.
    fn decide(&mut self, module: &Module, body: &Body, inst: Value) -> Option<FuncId> {
        let Op::Call(id, site) = body.op(inst) else { return None };
        let summary = self.offered[id]?;
        let callee = &module.functions[id];
        let attrs = callee.attrs | module.call_sites[site].attrs;

        let is_only_call = self.call_count(id) == 1 && callee.linkage.is_discardable();
        let pays = is_only_call || summary.cost <= expected_saving(body, inst);
        let is_allowed = !summary.calls_itself && !attrs.contains(FunctionAttrs::NOINLINE);
        let is_wanted = is_allowed && (attrs.contains(FunctionAttrs::ALWAYSINLINE) || pays);

        let growth = self.growth + summary.instruction_count;
        if !is_wanted || summary.grows_stack || growth as u64 > module.work.total() / WORK_FOR_EACH_COPY {
            return None;
        }
        self.growth = growth;
        Some(id)
    }
}

fn expected_saving(body: &Body, call: Value) -> u32 {
    let for_argument = |&arg: &Value| match body.op(underlying_pointer(body, arg)) {
        Op::Alloca(..) => ALLOCA_BONUS,
        op if op.is_constant() => CONSTANT_BONUS,
        _ => cost::dwords(body.ty(arg)),
    };
    CALL_COST + body.operands(call).iter().map(for_argument).sum::<u32>()
}

/// Whether an instruction of `block` is an alloca that has a fixed place in the frame.
fn is_static_alloca(body: &Body, block: Block, inst: Value) -> bool {
    block == Block::ENTRY && is_fixed_size_alloca(body, inst)
}

/// The caller's value for each of a callee's.
type ValueMap = SecondaryMap<Value, PackedOption<Value>>;

/// Copies callees into one caller.
struct Splicer<'a> {
    module: &'a Module<'a>,
    replacements: Replacements,
    entry_allocas: Vec<Value>,
    /// The first copy of each callee's large allocas. Two calls never run at once, so they use the same memory.
    shared_allocas: FxHashMap<(FuncId, Value), Value>,
}

impl<'a> Splicer<'a> {
    fn new(module: &'a Module<'a>) -> Splicer<'a> {
        Splicer {
            module,
            replacements: Replacements::default(),
            entry_allocas: Vec::new(),
            shared_allocas: FxHashMap::default(),
        }
    }

    /// Ends the builder's block with a copy of `callee`, and leaves the builder in the block that it returns to.
    fn splice(&mut self, b: &mut Builder, call: Value, id: FuncId, callee: &Body) -> ValueMap {
        b.inherit(call);
        let mut values = self.pass_arguments(b, call, id, callee);

        let first_block = b.body.blocks.len();
        let copy_of = |block: Block| Block::new(first_block + block.index());
        for _ in callee.blocks.keys() {
            b.body.add_block();
        }
        let after = b.body.add_block();
        b.br(copy_of(Block::ENTRY));

        // All instructions are copied first, since an operand may be defined in a later block.
        for inst in callee.insts() {
            values[inst] = b.body.copy_from(callee, inst).into();
        }
        let mut results = Vec::new();
        for (block, data) in callee.blocks.iter() {
            b.block = copy_of(block);
            for &inst in &data.insts {
                let copy = values[inst].unwrap();
                map_operands(b.body, copy, callee, &mut values);
                for label in b.body.labels_mut(copy) {
                    *label = copy_of(*label);
                }
                // `!amdgpu.noclobber` spoke of the callee alone, and the caller may have written the memory.
                b.body[copy].flags.remove(Flags::NOCLOBBER);

                if callee.op(inst) == Op::Ret {
                    results.extend(b.body.operands(copy).first().map(|&result| (b.block, result)));
                    b.br(after);
                } else if is_static_alloca(callee, block, inst) {
                    self.add_alloca(b.body, copy, id, inst);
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
        values
    }

    fn pass_arguments(&mut self, b: &mut Builder, call: Value, id: FuncId, callee: &Body) -> ValueMap {
        let mut values = ValueMap::with_capacity(callee.value_count());
        for (index, (&arg, param)) in callee.args.iter().zip(&self.module.functions[id].params).enumerate() {
            let mut passed = b.body.operand(call, index);
            if param.attrs.contains(ParamAttrs::BYVAL) {
                passed = self.copy_by_value(b, passed, param);
            }
            values[arg] = passed.into();
        }
        values
    }

    /// A `byval` parameter points to a copy, which the callee may change.
    fn copy_by_value(&mut self, b: &mut Builder, source: Value, param: &Param) -> Value {
        let types = &self.module.types;
        let source_align = param.align.unwrap_or(Align::ONE);
        let align = source_align.max(types.align(param.pointee));
        let one = b.int(Type::I32, 1);
        let private = Type::Ptr(AddrSpace::Private);
        let copy = b.body.create(Op::Alloca(param.pointee, align), private, &[one], Flags::empty(), b.span);
        self.entry_allocas.push(copy);

        let size = b.int(Type::I64, types.size(param.pointee));
        let volatile = b.body.const_bool(false);
        let [align, source_align] = [align, source_align].map(|align| b.int(Type::I32, align.bytes()));
        b.intrinsic(Intrinsic::Memcpy, Type::Void, &[copy, source, size, volatile, align, source_align]);
        b.cast(Op::AddrSpaceCast, copy, param.ty)
    }

    fn add_alloca(&mut self, body: &Body, copy: Value, callee: FuncId, original: Value) {
        let is_large = matches!(body.op(copy), Op::Alloca(ty, _) if self.module.types.size(ty) > MAX_UNSHARED_BYTES);
        let first = if is_large { *self.shared_allocas.entry((callee, original)).or_insert(copy) } else { copy };
        if first == copy {
            self.entry_allocas.push(copy);
        } else {
            self.replacements.insert(copy, first);
        }
    }
}

/// Records in the location of each of a callee's copies that it was inlined at `call`.
fn locate_copies(caller: &mut Body, call: Value, callee: &Body, copies: &ValueMap, locations: &mut Locations) {
    let call = caller[call].span.location;
    let mut inlined = FxHashMap::<LocationId, LocationId>::default();
    for inst in callee.insts() {
        let location = &mut caller[copies[inst].unwrap()].span.location;
        *location = *inlined.entry(*location).or_insert_with(|| locations.inlined(*location, call));
    }
}

/// Makes a copy, whose operands are still the callee's values, use the caller's.
fn map_operands(caller: &mut Body, copy: Value, callee: &Body, values: &mut ValueMap) {
    for index in 0..caller.operands(copy).len() {
        let operand = caller.operand(copy, index);
        if values[operand].is_none() {
            values[operand] = caller.import_constant(callee, operand).into();
        }
        caller.operands_mut(copy)[index] = values[operand].unwrap();
    }
}
