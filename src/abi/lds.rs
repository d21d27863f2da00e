//! Gives each LDS variable its address.
//!
//! A callable function is compiled once, so a variable that it names must have one address in all the kernels that
//! reach it. Such a variable is *shared*. Each kernel's LDS then holds, in this order:
//!
//! 1. the shared variables that it reaches, perhaps with gaps where other kernels have theirs;
//! 2. its *own* variables, which only kernels name;
//! 3. dynamic LDS, whose size the launch gives. Every external variable of size 0 stands for its start.

use std::cmp::Reverse;
use std::ops::Range;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Usage;
use crate::diag::{Result, bail};
use crate::ir::{Align, FuncId, GlobalId, Init, Module};
use crate::isa::Processor;

/// Sizes stop growing here, far above any processor's limit, so that aligning one cannot overflow.
const SATURATED_SIZE: u64 = 1 << 62;

#[derive(Default)]
pub struct Lds {
    shared_addresses: FxHashMap<GlobalId, u64>,
    own_addresses: FxHashMap<(FuncId, GlobalId), u64>,
    /// For each kernel, where its static LDS ends and its dynamic LDS starts.
    sizes: SecondaryMap<FuncId, u64>,
    has_dynamic: SecondaryMap<FuncId, bool>,
}

/// The variables that one kernel reaches.
struct KernelVariables {
    kernel: FuncId,
    shared: Vec<GlobalId>,
    own: Vec<GlobalId>,
}

impl Lds {
    pub fn new(module: &Module, usages: &SecondaryMap<FuncId, Usage>, processor: &Processor) -> Result<Lds> {
        let is_kernel = |id: &FuncId| module.functions[*id].is_kernel();
        let callable = module.definitions().filter(|id| !is_kernel(id));
        let mut shared: Vec<GlobalId> = callable.flat_map(|id| usages[id].lds.iter().copied()).collect();
        shared.sort_unstable();
        shared.dedup();
        let kernels: Vec<KernelVariables> = module
            .definitions()
            .filter(is_kernel)
            .map(|kernel| KernelVariables::new(kernel, usages, &shared))
            .collect();

        let mut lds = Lds::default();
        lds.place_shared(module, &shared, &kernels)?;
        for variables in &kernels {
            lds.place_own(module, variables)?;
        }
        lds.place_shared_dynamic(module, &shared, &kernels);

        let limit = u64::from(processor.lds_bytes);
        for &KernelVariables { kernel, .. } in &kernels {
            let size = lds.sizes[kernel];
            if size > limit {
                let header = &module.functions[kernel];
                bail!(
                    header.span,
                    "'{}' needs {size} bytes of LDS, and the limit on {} is {limit}",
                    header.name,
                    processor.name
                );
            }
        }
        Ok(lds)
    }

    /// Puts each shared variable just above all that its kernels have so far. Two may overlap if no kernel reaches both.
    fn place_shared(&mut self, module: &Module, shared: &[GlobalId], kernels: &[KernelVariables]) -> Result<()> {
        let mut users = SecondaryMap::<GlobalId, Vec<FuncId>>::new();
        for variables in kernels {
            for &global in &variables.shared {
                users[global].push(variables.kernel);
            }
        }
        for global in statics(module, shared) {
            let first_free = users[global].iter().map(|&kernel| self.sizes[kernel]).max().unwrap_or(0);
            let bytes = place(module, global, first_free)?;
            self.shared_addresses.insert(global, bytes.start);
            for &kernel in &users[global] {
                self.sizes[kernel] = bytes.end;
            }
        }
        Ok(())
    }

    /// Appends a kernel's own variables, and aligns the end for dynamic LDS.
    fn place_own(&mut self, module: &Module, variables: &KernelVariables) -> Result<()> {
        let kernel = variables.kernel;
        for global in statics(module, &variables.own) {
            let bytes = place(module, global, self.sizes[kernel])?;
            self.own_addresses.insert((kernel, global), bytes.start);
            self.sizes[kernel] = bytes.end;
        }
        if let Some(align) = dynamic_align(module, &variables.own).max(dynamic_align(module, &variables.shared)) {
            self.sizes[kernel] = align.round_up(self.sizes[kernel]);
            self.has_dynamic[kernel] = true;
        }
        Ok(())
    }

    /// Dynamic LDS that a function names must start at one address, so all the kernels that reach any get one size.
    fn place_shared_dynamic(&mut self, module: &Module, shared: &[GlobalId], kernels: &[KernelVariables]) {
        let Some(align) = dynamic_align(module, shared) else { return };
        let users = || kernels.iter().filter(|variables| dynamic_align(module, &variables.shared).is_some());
        let start = align.round_up(users().map(|variables| self.sizes[variables.kernel]).max().unwrap_or(0));
        for variables in users() {
            self.sizes[variables.kernel] = start;
        }
        for &global in shared.iter().filter(|&&global| is_dynamic(module, global)) {
            self.shared_addresses.insert(global, start);
        }
    }

    /// The address of a variable that `function` names.
    pub fn address(&self, function: FuncId, global: GlobalId) -> u32 {
        let placed = self.own_addresses.get(&(function, global)).or(self.shared_addresses.get(&global));
        // Only a kernel's own dynamic variables have no entry.
        *placed.unwrap_or(&self.sizes[function]) as u32
    }

    /// A kernel's bytes of static LDS.
    pub fn size(&self, kernel: FuncId) -> u32 {
        self.sizes[kernel] as u32
    }

    /// Whether a kernel reaches a variable whose size the launch gives.
    pub fn is_dynamic(&self, kernel: FuncId) -> bool {
        self.has_dynamic[kernel]
    }
}

impl KernelVariables {
    /// `all_shared` is sorted.
    fn new(kernel: FuncId, usages: &SecondaryMap<FuncId, Usage>, all_shared: &[GlobalId]) -> KernelVariables {
        let is_shared = |global: &GlobalId| all_shared.binary_search(global).is_ok();
        let own = usages[kernel].lds.iter().copied().filter(|global| !is_shared(global)).collect();

        let mut shared = Vec::new();
        let mut seen = FxHashSet::default();
        let mut worklist = vec![kernel];
        while let Some(function) = worklist.pop() {
            let usage = &usages[function];
            if usage.calls_indirectly {
                return KernelVariables { kernel, shared: all_shared.to_vec(), own };
            }
            shared.extend(usage.lds.iter().copied().filter(is_shared));
            if usage.callees_use_lds {
                for &callee in &usage.callees {
                    if seen.insert(callee) {
                        worklist.push(callee);
                    }
                }
            }
        }
        KernelVariables { kernel, shared, own }
    }
}

/// The bytes that a variable takes if it goes at the first aligned address from `first_free` on.
fn place(module: &Module, id: GlobalId, first_free: u64) -> Result<Range<u64>> {
    let global = &module.globals[id];
    if matches!(global.init, Init::Data(_)) {
        bail!(global.span, "the LDS variable '{}' cannot have an initialiser", global.name);
    }
    let start = useful_align(module, id).round_up(first_free);
    Ok(start..start.saturating_add(module.types.size(global.ty)).min(SATURATED_SIZE))
}

/// The static ones among `globals`, the most aligned first so that little is padding.
fn statics(module: &Module, globals: &[GlobalId]) -> impl Iterator<Item = GlobalId> + use<> {
    let mut sorted: Vec<GlobalId> = globals.iter().copied().filter(|&id| !is_dynamic(module, id)).collect();
    sorted.sort_by_key(|&id| Reverse(useful_align(module, id)));
    sorted.into_iter()
}

fn is_dynamic(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    global.init == Init::External && module.types.size(global.ty) == 0
}

/// The alignment that the dynamic variables among `globals` need, or `None` if there are none.
fn dynamic_align(module: &Module, globals: &[GlobalId]) -> Option<Align> {
    globals.iter().filter(|&&id| is_dynamic(module, id)).map(|&id| module.globals[id].align).max()
}

/// A variable's alignment, raised up to 16 bytes for the sake of wide accesses, as far as its size is a multiple of it.
fn useful_align(module: &Module, id: GlobalId) -> Align {
    let global = &module.globals[id];
    global.align.max(Align::of(16).at_offset(module.types.size(global.ty)))
}
