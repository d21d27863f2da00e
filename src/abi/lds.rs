//! Where LDS variables are.
//!
//! A variable that a callable function names is shared: it has one address, at the start of LDS, in all the kernels that
//! reach it. Each kernel's own variables follow its shared ones, and dynamic LDS follows those.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Usage;
use crate::diag::{Error, Result};
use crate::ir::{Align, FuncId, GlobalId, Init, Module};
use crate::isa::Processor;

#[derive(Default)]
pub struct Lds {
    /// By variable, and by kernel unless the address is the same for all.
    addresses: FxHashMap<(GlobalId, Option<FuncId>), u64>,
    sizes: SecondaryMap<FuncId, u64>,
    dynamic: SecondaryMap<FuncId, bool>,
}

impl Lds {
    pub fn new(module: &Module, usages: &SecondaryMap<FuncId, Usage>, processor: &Processor) -> Result<Lds> {
        let mut lds = Lds::default();
        let (kernels, functions): (Vec<_>, Vec<_>) =
            module.definitions().partition(|&id| module.functions[id].is_kernel());
        let mut shared: Vec<GlobalId> = functions.iter().flat_map(|&id| usages[id].lds.iter().copied()).collect();
        shared.sort_unstable();
        shared.dedup();
        let is_shared = |global: &GlobalId| shared.binary_search(global).is_ok();

        // Two shared variables overlap unless some kernel reaches both.
        let reached: Vec<Vec<GlobalId>> = kernels.iter().map(|&kernel| reached_from(kernel, usages, &shared)).collect();
        let mut users = SecondaryMap::<GlobalId, Vec<FuncId>>::new();
        for (&kernel, globals) in kernels.iter().zip(&reached) {
            globals.iter().for_each(|&global| users[global].push(kernel));
        }
        for global in statics(module, &shared) {
            let start = users[global].iter().map(|&kernel| lds.sizes[kernel]).max().unwrap_or(0);
            let end = lds.place(module, global, None, start)?;
            users[global].iter().for_each(|&kernel| lds.sizes[kernel] = end);
        }

        let mut sharers = Vec::new();
        for (&kernel, reached) in kernels.iter().zip(&reached) {
            let own: Vec<GlobalId> = usages[kernel].lds.iter().copied().filter(|global| !is_shared(global)).collect();
            let start = lds.sizes[kernel];
            let end =
                statics(module, &own).try_fold(start, |end, global| lds.place(module, global, Some(kernel), end))?;
            let shared_dynamic = dynamic_align(module, reached);
            let align = dynamic_align(module, &own).max(shared_dynamic);
            lds.sizes[kernel] = align.map_or(end, |align| align.round_up(end));
            lds.dynamic[kernel] = align.is_some();
            sharers.extend(shared_dynamic.map(|_| kernel));
        }
        // Dynamic LDS that a function names starts at one address in all the kernels that reach it.
        let common = sharers.iter().map(|&kernel| lds.sizes[kernel]).max().unwrap_or(0);
        let common = dynamic_align(module, &shared).map_or(common, |align| align.round_up(common));
        sharers.iter().for_each(|&kernel| lds.sizes[kernel] = common);
        lds.addresses.extend(shared.iter().filter(|&&id| is_dynamic(module, id)).map(|&id| ((id, None), common)));

        let limit = u64::from(processor.lds_bytes);
        if let Some(&kernel) = kernels.iter().find(|&&kernel| lds.sizes[kernel] > limit) {
            let (kernel, size) = (&module.functions[kernel], lds.sizes[kernel]);
            let message =
                format!("'{}' needs {size} bytes of LDS, and the limit on {} is {limit}", kernel.name, processor.name);
            return Err(Error::new(kernel.span, message));
        }
        Ok(lds)
    }

    /// Puts a variable at `start` or just after it, and returns its end.
    fn place(&mut self, module: &Module, id: GlobalId, kernel: Option<FuncId>, start: u64) -> Result<u64> {
        let global = &module.globals[id];
        if matches!(global.init, Init::Data(_)) {
            return Err(Error::new(
                global.span,
                format!("the LDS variable '{}' cannot have an initialiser", global.name),
            ));
        }
        let address = useful_align(module, id).round_up(start);
        self.addresses.insert((id, kernel), address);
        Ok(address.saturating_add(module.types.size(global.ty)).min(1 << 62))
    }

    /// The address of a variable that `function` names.
    pub fn address(&self, function: FuncId, global: GlobalId) -> u32 {
        let placed = self.addresses.get(&(global, Some(function))).or(self.addresses.get(&(global, None)));
        *placed.unwrap_or(&self.sizes[function]) as u32
    }

    /// A kernel's bytes of static LDS.
    pub fn size(&self, kernel: FuncId) -> u32 {
        self.sizes[kernel] as u32
    }

    /// Whether a kernel reaches a variable whose size the launch gives.
    pub fn is_dynamic(&self, kernel: FuncId) -> bool {
        self.dynamic[kernel]
    }
}

/// Those of the sorted `shared` variables that a kernel names, or that something does which it may call.
fn reached_from(kernel: FuncId, usages: &SecondaryMap<FuncId, Usage>, shared: &[GlobalId]) -> Vec<GlobalId> {
    let (mut reached, mut seen, mut work) = (Vec::new(), FxHashSet::default(), vec![kernel]);
    while let Some(usage) = work.pop().map(|id| &usages[id]) {
        if usage.calls_indirectly {
            return shared.to_vec();
        }
        reached.extend(usage.lds.iter().filter(|global| shared.binary_search(global).is_ok()));
        work.extend(usage.callees.iter().filter(|&&callee| usage.callees_use_lds && seen.insert(callee)));
    }
    reached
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

fn dynamic_align(module: &Module, globals: &[GlobalId]) -> Option<Align> {
    globals.iter().filter(|&&id| is_dynamic(module, id)).map(|&id| module.globals[id].align).max()
}

/// Up to 16 bytes, so that wide accesses can be used, where that costs no padding.
fn useful_align(module: &Module, id: GlobalId) -> Align {
    let global = &module.globals[id];
    global.align.max(Align::of(16).at_offset(module.types.size(global.ty)))
}
