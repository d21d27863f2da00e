//! A module's global constructors and destructors.

use super::{FuncId, Function, GlobalId, Init, Module, Symbol};

/// When the runtime runs a list of functions by itself, through a kernel that calls them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifecycle {
    /// The constructors run once the program is loaded.
    Init,
    /// The destructors run before it is unloaded.
    Fini,
}

impl Lifecycle {
    pub const ALL: [Lifecycle; 2] = [Lifecycle::Init, Lifecycle::Fini];

    /// The kernel's `.kind` in a code object's metadata.
    pub fn kind(self) -> &'static str {
        ["init", "fini"][self as usize]
    }

    pub fn kernel_name(self) -> &'static str {
        ["amdgcn.device.init", "amdgcn.device.fini"][self as usize]
    }

    /// The attribute that marks the kernel.
    pub fn attribute(self) -> &'static str {
        ["device-init", "device-fini"][self as usize]
    }

    pub fn of_kernel(kernel: &Function) -> Option<Lifecycle> {
        Lifecycle::ALL.into_iter().find(|lifecycle| kernel.attribute(lifecycle.attribute()).is_some())
    }

    /// The variable that lists the functions. A linker may have left several.
    pub fn lists(self, module: &Module) -> Vec<GlobalId> {
        let name = ["llvm.global_ctors", "llvm.global_dtors"][self as usize];
        module.globals.keys().filter(|&id| module.globals[id].name == name).collect()
    }

    /// The functions in the order in which they run: constructors by rising priority, and destructors in reverse.
    pub fn functions(self, module: &Module) -> Vec<FuncId> {
        // An entry starts with an i32 priority and the function's address.
        const ADDRESS_OFFSET: u64 = 8;
        let mut entries = Vec::new();
        for id in self.lists(module) {
            let list = &module.globals[id];
            let (Init::Data(data), Some(entry)) = (&list.init, module.types.element(list.ty)) else { continue };
            for relocation in &data.relocations {
                if let Symbol::Function(function) = relocation.symbol
                    && relocation.offset % module.types.size(entry) == ADDRESS_OFFSET
                {
                    entries.push((data.dword(relocation.offset - ADDRESS_OFFSET), function));
                }
            }
        }
        entries.sort_by_key(|&(priority, _)| priority);
        if self == Lifecycle::Fini {
            entries.reverse();
        }
        entries.into_iter().map(|(_, function)| function).collect()
    }
}
