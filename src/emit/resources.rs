//! Adds resources up along the call graph. The hardware gives a wave its registers and its scratch memory when it
//! starts, so a kernel must declare enough for every function that it may reach.

use cranelift_entity::{EntityRef, SecondaryMap};

use super::symbols::ModuleSymbols;
use super::{CompiledFunction, CompiledKernel};
use crate::abi::{Inputs, Resources, Usage};
use crate::graph::Cfg;
use crate::ir::{FuncId, Module};
use crate::isa::{ExtraSgprs, RegisterUse};
use crate::target::{CodeObjectVersion, Os, Target};

/// What a kernel sets aside for a dynamic stack where it cannot ask the runtime for one, as llc does.
const ASSUMED_STACK_BYTES: u32 = 16 << 10;

/// Adds to each function's resources those of its callees, and to a kernel's those that it starts with.
pub fn add_callees(
    module: &Module,
    target: &Target,
    usages: &SecondaryMap<FuncId, Usage>,
    symbols: &ModuleSymbols,
    functions: &mut [CompiledFunction],
) {
    let external = Resources::of_external(target.processor);

    // `None` stands for a function of another module.
    let mut totals = SecondaryMap::<FuncId, Option<Resources>>::new();
    for function in functions.iter() {
        // The linker may put another module's definition in the place of a weak one.
        let may_be_replaced = module.functions[function.id].linkage.is_interposable() && function.kernel.is_none();
        totals[function.id] = Some(if may_be_replaced { function.resources.max(external) } else { function.resources });
    }

    // An indirect or recursive call cannot be followed, so it may reach any function, at any depth.
    let mut any_callee = Resources { dynamic_stack: true, ..Resources::default() };
    for function in functions.iter().filter(|function| function.kernel.is_none()) {
        any_callee = any_callee.max(function.resources);
    }
    if symbols.uses_external_function() {
        any_callee = any_callee.max(external);
    }

    let mut is_done = SecondaryMap::<FuncId, bool>::new();
    for id in callees_first(module, usages, functions) {
        let Some(own) = totals[id] else { continue };
        let mut largest = if usages[id].calls_indirectly { any_callee } else { Resources::default() };
        for &callee in &usages[id].callees {
            largest = largest.max(match totals[callee] {
                Some(total) if is_done[callee] => total,
                // Only a call that closes a cycle meets a callee that is not done.
                Some(_) => any_callee,
                None => external,
            });
        }
        totals[id] = Some(own.with_callee(largest));
        is_done[id] = true;
    }

    for function in functions {
        function.resources = totals[function.id].expect("a compiled function has resources");
        if let Some(kernel) = &mut function.kernel {
            complete_kernel(kernel, &mut function.resources, target);
        }
    }
}

/// A postorder of the call graph.
fn callees_first(module: &Module, usages: &SecondaryMap<FuncId, Usage>, functions: &[CompiledFunction]) -> Vec<FuncId> {
    // The search starts from one more node, which calls every compiled function.
    let root = FuncId::new(module.functions.len());
    let compiled: Vec<FuncId> = functions.iter().map(|function| function.id).collect();
    let callees = |id| if id == root { compiled.iter().copied() } else { usages[id].callees.iter().copied() };
    let calls = Cfg::new(root.index() + 1, root, callees);
    calls.reverse_postorder()[1..].iter().rev().copied().collect()
}

/// Adds what only a kernel needs, once its resources cover its callees.
fn complete_kernel(kernel: &mut CompiledKernel, resources: &mut Resources, target: &Target) {
    resources.registers = resources.registers.union(RegisterUse {
        sgprs: kernel.startup.sgprs() as u16,
        vgprs: kernel.startup.vgprs() as u16,
        agprs: 0,
        extra: ExtraSgprs { xnack_mask: target.may_replay(), ..ExtraSgprs::default() },
    });

    let runtime_adds_stack = target.os == Os::AmdHsa && target.code_object_version >= CodeObjectVersion::V5;
    let limit = target.processor.max_scratch_bytes();
    if resources.dynamic_stack && !runtime_adds_stack && resources.scratch_bytes < limit {
        resources.scratch_bytes = (resources.scratch_bytes + ASSUMED_STACK_BYTES).min(limit);
    }

    // AMD's runtime refuses a kernel that enables scratch memory and asks for none. The prologue still adds the SGPR
    // of the wave's offset, which is then undefined, to the scratch descriptor. That is harmless, as nothing uses it.
    if resources.scratch_bytes == 0 && !resources.dynamic_stack {
        kernel.startup.inputs.remove(Inputs::WAVE_OFFSET);
    }
}
