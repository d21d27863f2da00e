//! The words of LLVM's assembly syntax that both the printer and the parser need.

use super::{Flags, Form, Info, Layouts, Processor, Reg, Relocation, Scope, TemporalHint};

/// What follows a mnemonic that has several forms.
pub const fn form_suffix(form: Form) -> &'static str {
    match form {
        Form::Native | Form::Dual | Form::ZeroOffset | Form::Status => "_e32",
        Form::E64 => "_e64",
        Form::Sdwa => "_sdwa",
        Form::Dpp | Form::Dpp8 => "_dpp",
        Form::E64Dpp | Form::E64Dpp8 => "_e64_dpp",
    }
}

/// What follows a symbol's name.
pub const fn relocation_suffix(relocation: Relocation) -> &'static str {
    match relocation {
        Relocation::Abs32Lo => "@abs32@lo",
        Relocation::Rel32Lo => "@rel32@lo",
        Relocation::Rel32Hi => "@rel32@hi",
        Relocation::GotPcRel32Lo => "@gotpcrel32@lo",
        Relocation::GotPcRel32Hi => "@gotpcrel32@hi",
    }
}

/// The halves of a pair add `_lo` and `_hi` to its name.
pub const SPECIAL_REGISTERS: [(&str, Reg); 17] = [
    ("null", Reg::NULL),
    ("vcc", Reg::VCC),
    ("exec", Reg::EXEC),
    ("m0", Reg::M0),
    ("flat_scratch", Reg::FLAT_SCRATCH),
    ("xnack_mask", Reg::XNACK_MASK),
    ("tba", Reg::TBA),
    ("tma", Reg::TMA),
    ("src_pops_exiting_wave_id", Reg::POPS_EXITING_WAVE_ID),
    ("src_lds_direct", Reg::LDS_DIRECT),
    ("src_shared_base", Reg::SHARED_BASE),
    ("src_shared_limit", Reg::SHARED_LIMIT),
    ("src_private_base", Reg::PRIVATE_BASE),
    ("src_private_limit", Reg::PRIVATE_LIMIT),
    ("src_vccz", Reg::VCCZ),
    ("src_execz", Reg::EXECZ),
    ("src_scc", Reg::SCC),
];

/// In the order of [`Select`](super::Select).
pub const SELECTS: [&str; 7] = ["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"];

/// In the order of [`Unused`](super::Unused).
pub const UNUSED: [&str; 3] = ["UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"];

/// The hardware registers that are printed by name, from the id 1 on.
pub const HWREGS: [&str; 7] = [
    "HW_REG_MODE",
    "HW_REG_STATUS",
    "HW_REG_TRAPSTS",
    "HW_REG_HW_ID",
    "HW_REG_GPR_ALLOC",
    "HW_REG_LDS_ALLOC",
    "HW_REG_IB_STS",
];

/// In the order of [`Scope`].
pub const SCOPES: [&str; 4] = ["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"];

/// The two parts of what follows `th:`.
pub fn hint_name(info: &Info, hint: TemporalHint, scope: Scope) -> [&'static str; 2] {
    const POLICIES: [&str; 8] = ["RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT", "NT_WB"];
    let is_store = info.has(Flags::STORE);
    if is_store && info.has(Flags::LOAD) {
        let names = match info.defs() {
            [] => ["RT", "NT", "CASCADE_RT", "CASCADE_NT"],
            _ => ["RETURN", "NT_RETURN", "RETURN", "NT_RETURN"],
        };
        return ["TH_ATOMIC_", names[hint as usize & 3]];
    }
    let policy = match hint {
        TemporalHint::LastUse if scope == Scope::System => "BYPASS",
        TemporalHint::LastUse if is_store => "WB",
        _ => POLICIES[hint as usize],
    };
    [if is_store { "TH_STORE_" } else { "TH_LOAD_" }, policy]
}

/// The names of the modifiers `glc`, `slc` and `sc1`.
pub fn cache_bit_names(info: &Info, processor: &Processor) -> [&'static str; 3] {
    let has_scope_bits = processor.layouts == Layouts::Cdna3 && info.format.is_vmem();
    if has_scope_bits { ["sc0", "nt", "sc1"] } else { ["glc", "slc", "scc"] }
}

/// The DPP controls that take a lane of 0 to 15, each with the value to which that is added.
pub fn dpp_lane_controls(processor: &Processor) -> [(&'static str, u16); 2] {
    [(if processor.has_dpp64 { "row_newbcast" } else { "row_share" }, 0x150), ("row_xmask", 0x160)]
}

/// The DPP controls that take a count of 1 to 15, each with the value to which that count is added.
pub const DPP_SHIFTS: [(&str, u16); 3] = [("row_shl", 0x100), ("row_shr", 0x110), ("row_ror", 0x120)];

/// The DPP controls that have one fixed spelling.
pub const DPP_CONTROLS: [(&str, u16); 8] = [
    ("wave_shl:1", 0x130),
    ("wave_rol:1", 0x134),
    ("wave_shr:1", 0x138),
    ("wave_ror:1", 0x13c),
    ("row_mirror", 0x140),
    ("row_half_mirror", 0x141),
    ("row_bcast:15", 0x142),
    ("row_bcast:31", 0x143),
];
