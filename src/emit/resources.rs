//! What a function needs of the hardware, and how that adds up along the call graph.

use super::Function;
use crate::abi::{Inputs, Usage};
use crate::graph::Cfg;
use crate::ir::{FuncId, Module};
use crate::isa::{ExtraSgprs, Processor, RegisterUse};
use crate::target::{CodeObjectVersion, Os, Target};
use cranelift_entity::{EntityRef, SecondaryMap};

/// What a kernel sets aside for a dynamic stack where it cannot ask the runtime for one, as llc does.
const ASSUMED_STACK_BYTES: u32 = 16 << 10;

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
/// `uses_external` says whether the module refers to a function whose code may come from another module.
pub(super) fn roll_up(
    module: &Module,
    functions: &mut [Function],
    usages: &SecondaryMap<FuncId, Usage>,
    target: &Target,
    uses_external: bool,
) {
    let mut known = SecondaryMap::<FuncId, Option<Resources>>::new();
    let external = Resources::external(target.processor);
    for function in functions.iter() {
        // The linker may put another module's definition in the place of a weak one.
        let may_be_replaced = module.functions[function.id].linkage.is_interposable() && function.kernel.is_none();
        known[function.id] =
            Some(if may_be_replaced { function.resources.either(external) } else { function.resources });
    }

    // What a call that cannot be followed, as it is indirect or recursive, may need.
    let mut any = Resources { dynamic_stack: true, ..Resources::default() };
    for function in functions.iter().filter(|function| function.kernel.is_none()) {
        any = any.either(function.resources);
    }
    if uses_external {
        any = any.either(external);
    }

    // Callees first, from a last node that leads to every function. A callee that is not done closes a cycle.
    let count = functions
        .iter()
        .flat_map(|it| usages[it.id].callees.iter().chain([&it.id]))
        .max()
        .map_or(0, |id| id.index() + 1);
    let root = FuncId::new(count);
    let defined: Vec<FuncId> = functions.iter().map(|function| function.id).collect();
    let calls = Cfg::new(count + 1, root, |id| if id == root { &defined } else { &usages[id].callees }.iter().copied());
    let mut is_done = SecondaryMap::<FuncId, bool>::new();
    for &id in calls.reverse_postorder()[1..].iter().rev() {
        let first = if usages[id].calls_indirectly { any } else { Resources::default() };
        let of = |&callee: &FuncId| known[callee].map_or(external, |known| if is_done[callee] { known } else { any });
        let callees = usages[id].callees.iter().map(of).fold(first, Resources::either);
        known[id] = known[id].map(|own| Resources {
            scratch_bytes: own.scratch_bytes.saturating_add(callees.scratch_bytes),
            ..own.either(callees)
        });
        is_done[id] = true;
    }
    for Function { id, resources, kernel, .. } in functions {
        *resources = known[*id].unwrap_or(*resources);
        if let Some(kernel) = kernel {
            let extra = ExtraSgprs { xnack_mask: target.may_replay(), ..ExtraSgprs::default() };
            let startup =
                RegisterUse { sgprs: kernel.startup.sgprs() as u16, vgprs: kernel.startup.vgprs() as u16, extra };
            resources.registers = resources.registers.union(startup);
            let can_ask = target.os == Os::AmdHsa && target.code_object_version >= CodeObjectVersion::V5;
            if resources.dynamic_stack && !can_ask {
                let most = Processor::MAX_SCRATCH_BYTES.max(resources.scratch_bytes);
                resources.scratch_bytes = resources.scratch_bytes.saturating_add(ASSUMED_STACK_BYTES).min(most);
            }
            // AMD's runtime refuses a kernel that enables scratch memory and asks for none. The prologue then adds an
            // SGPR that holds nothing to a descriptor that nothing uses.
            if resources.scratch_bytes == 0 && !resources.dynamic_stack {
                kernel.startup.inputs.remove(Inputs::WAVE_OFFSET);
            }
        }
    }
}
