//! What a function needs of the hardware, and how that adds up along the call graph.

use super::Function;
use crate::abi::Usage;
use crate::ir::FuncId;
use crate::isa::{ExtraSgprs, Processor, RegisterUse};
use crate::target::Target;
use cranelift_entity::SecondaryMap;

#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    /// The start-up registers and `xnack_mask` need not be counted.
    pub registers: RegisterUse,
    /// For each lane.
    pub scratch_bytes: u32,
    /// It may need more than `scratch_bytes`.
    pub dynamic_stack: bool,
    pub sgpr_spills: u32,
    pub vgpr_spills: u32,
}

impl Resources {
    /// With those that the special registers take.
    pub fn total_sgprs(&self, processor: &Processor) -> u32 {
        u32::from(self.registers.sgprs) + processor.extra_sgprs(self.registers.extra)
    }

    /// Enough for a call of either.
    fn either(self, other: Resources) -> Resources {
        Resources {
            registers: self.registers.union(other.registers),
            scratch_bytes: self.scratch_bytes.max(other.scratch_bytes),
            dynamic_stack: self.dynamic_stack || other.dynamic_stack,
            ..self
        }
    }

    /// Those of a function in another module: all the registers with which the largest work-group can run.
    fn external(processor: &Processor) -> Resources {
        let vgprs = processor.vgprs_for_waves(processor.waves_for_group(1024)) as u16;
        let extra = ExtraSgprs { vcc: true, xnack_mask: false, flat_scratch: processor.has_flat };
        let registers = RegisterUse { sgprs: processor.max_sgprs, vgprs, extra };
        Resources { registers, dynamic_stack: true, ..Resources::default() }
    }
}

/// Adds to each function's resources those of its callees, and to a kernel's its start-up registers.
/// `uses_external` says whether the module refers to a function that it does not define.
pub(super) fn roll_up(
    functions: &mut [Function],
    usages: &SecondaryMap<FuncId, Usage>,
    target: &Target,
    uses_external: bool,
) {
    let mut known = SecondaryMap::<FuncId, Option<Resources>>::new();
    functions.iter().for_each(|function| known[function.id] = Some(function.resources));
    let external = Resources::external(target.processor);

    // What a call that cannot be followed, as it is indirect or recursive, may need.
    let mut any = Resources { dynamic_stack: true, ..Resources::default() };
    let mut callers = SecondaryMap::<FuncId, Vec<FuncId>>::new();
    let mut waiting = SecondaryMap::<FuncId, usize>::new();
    for function in functions.iter() {
        for &callee in usages[function.id].callees.iter().filter(|&&callee| known[callee].is_some()) {
            callers[callee].push(function.id);
            waiting[function.id] += 1;
        }
        if function.kernel.is_none() {
            any = any.either(function.resources);
        }
    }
    if uses_external {
        any = any.either(external);
    }
    let with_callees = |own: Resources, callees: Resources| Resources {
        scratch_bytes: own.scratch_bytes.saturating_add(callees.scratch_bytes),
        ..own.either(callees)
    };

    // Callees first. Those that are never ready lead to a cycle.
    let mut ready: Vec<FuncId> = functions.iter().map(|function| function.id).filter(|&id| waiting[id] == 0).collect();
    while let Some(id) = ready.pop() {
        let first = if usages[id].calls_indirectly { any } else { Resources::default() };
        let callees =
            usages[id].callees.iter().map(|&callee| known[callee].unwrap_or(external)).fold(first, Resources::either);
        known[id] = known[id].map(|own| with_callees(own, callees));
        for &caller in &callers[id] {
            waiting[caller] -= 1;
            ready.extend((waiting[caller] == 0).then_some(caller));
        }
    }
    for Function { id, resources, kernel, .. } in functions {
        *resources = known[*id].filter(|_| waiting[*id] == 0).unwrap_or_else(|| with_callees(*resources, any));
        if let Some(kernel) = kernel {
            let extra = ExtraSgprs { xnack_mask: target.may_replay(), ..ExtraSgprs::default() };
            let startup =
                RegisterUse { sgprs: kernel.startup.sgprs() as u16, vgprs: kernel.startup.vgprs() as u16, extra };
            resources.registers = resources.registers.union(startup);
        }
    }
}
