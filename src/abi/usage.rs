//! What each function needs of its callers and of the loader, together with all that it may call.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::Inputs;
use crate::graph::Lists;
use crate::ir::{AddrSpace, Body, FuncId, Function, GlobalId, Intrinsic, Module, Op, Value};
use crate::target::{CodeObjectVersion, Os, Target};

#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// Its own inputs, and those of all that it may call.
    pub inputs: Inputs,
    /// Whether it calls, at any depth, a function that names an LDS variable.
    pub callees_use_lds: bool,
    /// The LDS variables that it names itself.
    pub lds: Vec<GlobalId>,
    /// The functions that it calls by name.
    pub callees: Vec<FuncId>,
    pub calls_indirectly: bool,
    pub has_allocas: bool,
    pub has_dynamic_allocas: bool,
}

/// What a function of another module may want, and the attribute with which its declaration declines.
const OPTIONAL: [(Inputs, &str); 11] = [
    (Inputs::FLAT_SCRATCH, "amdgpu-no-flat-scratch-init"),
    (Inputs::DISPATCH, "amdgpu-no-dispatch-ptr"),
    (Inputs::QUEUE, "amdgpu-no-queue-ptr"),
    (Inputs::HIDDEN_ARGS, "amdgpu-no-implicitarg-ptr"),
    (Inputs::DISPATCH_ID, "amdgpu-no-dispatch-id"),
    (Inputs::GROUP_X, "amdgpu-no-workgroup-id-x"),
    (Inputs::GROUP_Y, "amdgpu-no-workgroup-id-y"),
    (Inputs::GROUP_Z, "amdgpu-no-workgroup-id-z"),
    (Inputs::ITEM_X, "amdgpu-no-workitem-id-x"),
    (Inputs::ITEM_Y, "amdgpu-no-workitem-id-y"),
    (Inputs::ITEM_Z, "amdgpu-no-workitem-id-z"),
];

impl Inputs {
    /// What a callee whose code cannot be seen may need. Only its declaration, if it has one, can rule inputs out.
    pub fn of_unknown(declaration: Option<&Function>) -> Inputs {
        let declines = |attribute| declaration.is_some_and(|function| function.attribute(attribute).is_some());
        OPTIONAL.iter().filter(|(_, attribute)| !declines(attribute)).map(|&(input, _)| input).collect()
    }

    /// What holds the apertures and the queue's address on a processor with no registers for them.
    pub fn queue_source(os: Os, version: CodeObjectVersion) -> Inputs {
        if os == Os::AmdHsa && version >= CodeObjectVersion::V5 { Inputs::HIDDEN_ARGS } else { Inputs::QUEUE }
    }
}

impl Usage {
    pub fn of_module(module: &Module, target: &Target) -> SecondaryMap<FuncId, Usage> {
        let mut usages = SecondaryMap::with_capacity(module.functions.len());
        for (id, function) in &module.functions {
            let body = &module.bodies[id];
            usages[id] = Usage::of_body(module, body, target);
            let may_be_replaced = function.linkage.is_interposable() && !function.is_kernel();
            if body.is_declaration() || may_be_replaced {
                usages[id].inputs |= Inputs::of_unknown(Some(function));
            }
        }

        // An indirect call may reach any function but a kernel.
        let any_uses_lds =
            module.functions.iter().any(|(id, function)| !function.is_kernel() && !usages[id].lds.is_empty());
        for usage in usages.values_mut().filter(|usage| usage.calls_indirectly) {
            usage.inputs |= Inputs::of_unknown(None);
            usage.callees_use_lds = any_uses_lds;
        }

        propagate_to_callers(module, &mut usages);
        usages
    }

    /// What the body needs without its callees.
    fn of_body(module: &Module, body: &Body, target: &Target) -> Usage {
        let mut usage = Usage::default();
        // A processor with no registers for the apertures finds them, and the queue that a trap needs, in memory.
        let queue_source = if target.processor.has_aperture_regs {
            Inputs::empty()
        } else {
            Inputs::queue_source(target.os, target.code_object_version)
        };

        for (block, data) in &body.blocks {
            for &inst in &data.insts {
                for &operand in body.operands(inst) {
                    usage.note_operand(module, body, operand);
                }
                match body.op(inst) {
                    Op::Call(callee, _) => usage.callees.push(callee),
                    Op::CallIndirect(_) => usage.calls_indirectly = true,
                    Op::Alloca(..) => {
                        usage.has_allocas = true;
                        let is_in_entry_block = block.index() == 0;
                        let has_constant_count = body.int(body.operand(inst, 0)).is_some();
                        usage.has_dynamic_allocas |= !is_in_entry_block || !has_constant_count;
                    }
                    Op::AddrSpaceCast => match body.ty(body.operand(inst, 0)).space() {
                        Some(AddrSpace::Local) => usage.inputs |= queue_source,
                        // Only such a cast lets a flat access reach scratch memory.
                        Some(AddrSpace::Private) => usage.inputs |= queue_source | Inputs::FLAT_SCRATCH,
                        _ => {}
                    },
                    Op::Intrinsic(Intrinsic::IsShared | Intrinsic::IsPrivate) => usage.inputs |= queue_source,
                    Op::Intrinsic(Intrinsic::Trap) if target.os == Os::AmdHsa => usage.inputs |= queue_source,
                    Op::Intrinsic(intrinsic) => usage.inputs |= input_of(intrinsic),
                    _ => {}
                }
            }
        }

        usage.lds.sort_unstable();
        usage.lds.dedup();
        usage.callees.sort_unstable();
        usage.callees.dedup();
        usage
    }

    fn note_operand(&mut self, module: &Module, body: &Body, operand: Value) {
        match body.op(operand) {
            Op::Arg(_) => self.inputs |= Inputs::KERNARG,
            Op::Global(global) if module.globals[global].space == AddrSpace::Local => self.lds.push(global),
            Op::Composite => {
                for &member in body.operands(operand) {
                    self.note_operand(module, body, member);
                }
            }
            _ => {}
        }
    }

    pub fn has_calls(&self) -> bool {
        self.calls_indirectly || !self.callees.is_empty()
    }
}

/// Gives each function the inputs of its callees and their use of LDS, until nothing changes.
fn propagate_to_callers(module: &Module, usages: &mut SecondaryMap<FuncId, Usage>) {
    let mut calls = Vec::new();
    for caller in module.functions.keys() {
        calls.extend(usages[caller].callees.iter().map(|callee| (callee.as_u32(), caller)));
    }
    let callers = Lists::grouped(module.functions.len(), &calls);

    let mut worklist: Vec<FuncId> = module.functions.keys().collect();
    while let Some(callee) = worklist.pop() {
        // `KERNARG` says that a function reads its parameters, and a callee's come from its caller.
        let inputs = usages[callee].inputs - Inputs::KERNARG;
        let uses_lds = usages[callee].callees_use_lds || !usages[callee].lds.is_empty();
        for &caller in callers.get(callee.index()) {
            let usage = &mut usages[caller];
            if !usage.inputs.contains(inputs) || uses_lds && !usage.callees_use_lds {
                usage.inputs |= inputs;
                usage.callees_use_lds |= uses_lds;
                worklist.push(caller);
            }
        }
    }
}

fn input_of(intrinsic: Intrinsic) -> Inputs {
    use Intrinsic::*;
    match intrinsic {
        WorkitemIdX => Inputs::ITEM_X,
        WorkitemIdY => Inputs::ITEM_Y,
        WorkitemIdZ => Inputs::ITEM_Z,
        WorkgroupIdX => Inputs::GROUP_X,
        WorkgroupIdY => Inputs::GROUP_Y,
        WorkgroupIdZ => Inputs::GROUP_Z,
        DispatchPtr => Inputs::DISPATCH,
        DispatchId => Inputs::DISPATCH_ID,
        QueuePtr => Inputs::QUEUE,
        ImplicitArgPtr => Inputs::HIDDEN_ARGS,
        KernargSegmentPtr => Inputs::KERNARG,
        // With no OS, the grid's sizes lie at the start of the argument segment.
        _ if (NGroupsX..=LocalSizeZ).contains(&intrinsic) => Inputs::KERNARG,
        _ => Inputs::empty(),
    }
}
