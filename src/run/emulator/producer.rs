//! What wrote a code object, and so which rules it is held to.
//!
//! Four rules guard against faults that show only rarely, as under a page fault. Compilers in wide use break
//! them, and their code must still run here. So each of these rules applies only to the producers that know it.

use crate::object::read::CodeObject;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Producer {
    /// A gcnc that names itself in its objects.
    Gcnc,
    /// LLVM 20 or later.
    Llvm,
    /// A compiler that leaves no mark: the first release of gcnc, or LLVM 19 or earlier. An object that was linked
    /// from several, or stripped, may hold such code too.
    Unmarked,
    /// Assembly that no compiler wrote.
    Handwritten,
}

impl Producer {
    pub fn of(object: &CodeObject) -> Producer {
        // Every compiler counts a kernel's spills in its metadata, although no runtime needs that.
        if !object.kernels.iter().any(|kernel| kernel.has_spill_counts) {
            return Producer::Handwritten;
        }
        // A mark in a file that was linked from several objects may have come from just one of them.
        if object.metadata_notes > 1 {
            return Producer::Unmarked;
        }
        if object.has_gpr_maximums {
            return Producer::Llvm;
        }
        if object.is_marked_by_gcnc { Producer::Gcnc } else { Producer::Unmarked }
    }

    /// Whether its kernels must not enable scratch memory without asking for any.
    pub fn must_size_scratch(self) -> bool {
        self != Producer::Unmarked
    }

    /// Whether its scalar loads must keep their address wherever they may be replayed.
    pub fn must_keep_scalar_addresses(self) -> bool {
        self != Producer::Unmarked
    }

    /// Whether it must resolve the long hazards of CDNA and RDNA across calls and returns. LLVM looks at one function.
    pub fn must_look_across_calls(self) -> bool {
        matches!(self, Producer::Gcnc | Producer::Handwritten)
    }

    /// Whether a clause of any length must be fit for replay. LLVM looks at only the last few instructions of one.
    pub fn must_check_whole_clauses(self) -> bool {
        matches!(self, Producer::Gcnc | Producer::Handwritten)
    }
}
