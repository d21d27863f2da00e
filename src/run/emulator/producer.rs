//! What wrote a code object, and so which rules it is held to.
//!
//! Three rules guard against faults that show only under a page fault or in AMD's runtime. Compilers in wide use break
//! them, and their code must still run here. So each of these rules applies only to the producers that know it.

/// What the producer's name starts with in the `.comment` section of gcnc's objects.
const GCNC_IDENT: &[u8] = b"gcnc ";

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

/// What a code object shows of its producer.
pub struct Marks<'a> {
    /// The contents of `.comment`: the names of tools, each ended by a NUL.
    pub comment: &'a [u8],
    /// LLVM writes the section `.AMDGPU.gpr_maximums` from version 20 on.
    pub has_gpr_maximums: bool,
    /// Every compiler states `.vgpr_spill_count` in a kernel's metadata, although no runtime needs it.
    pub has_spill_counts: bool,
    /// A linker keeps one note for each of its inputs.
    pub metadata_notes: usize,
}

impl Producer {
    pub fn identify(marks: &Marks) -> Producer {
        let names_gcnc = marks.comment.split(|&byte| byte == 0).any(|name| name.starts_with(GCNC_IDENT));
        if !marks.has_spill_counts {
            Producer::Handwritten
        } else if marks.metadata_notes > 1 {
            Producer::Unmarked
        } else if marks.has_gpr_maximums {
            Producer::Llvm
        } else if names_gcnc {
            Producer::Gcnc
        } else {
            Producer::Unmarked
        }
    }

    /// Whether its kernels must not enable scratch memory without asking for any.
    pub fn must_size_scratch(self) -> bool {
        self != Producer::Unmarked
    }

    /// Whether its scalar loads must keep their address wherever they may be replayed.
    pub fn must_keep_scalar_addresses(self) -> bool {
        self != Producer::Unmarked
    }

    /// Whether a clause of any length must be fit for replay. LLVM looks at only the last few instructions of one.
    pub fn must_check_whole_clauses(self) -> bool {
        matches!(self, Producer::Gcnc | Producer::Handwritten)
    }
}
