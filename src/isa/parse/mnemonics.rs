//! Finds the opcodes that a mnemonic may mean.

use smallvec::SmallVec;

use crate::isa::syntax::form_suffix;
use crate::isa::{Form, Format, Opcode, Processor};

/// The spellings that no generation prints, or that another prints for another opcode.
const ALIASES: [(&str, Opcode); 15] = [
    ("ds_subrev_u32", Opcode::ds_rsub_u32),
    ("ds_subrev_u64", Opcode::ds_rsub_u64),
    ("ds_subrev_rtn_u32", Opcode::ds_rsub_rtn_u32),
    ("ds_subrev_rtn_u64", Opcode::ds_rsub_rtn_u64),
    ("flat_atomic_csub_u32", Opcode::flat_atomic_csub),
    ("flat_atomic_csub_u32", Opcode::flat_atomic_csub_rtn),
    ("s_add_u64", Opcode::s_add_nc_u64),
    ("s_sub_u64", Opcode::s_sub_nc_u64),
    ("v_accvgpr_read", Opcode::v_accvgpr_read_b32),
    ("v_accvgpr_write", Opcode::v_accvgpr_write_b32),
    ("v_add_co_u32", Opcode::v_add_co_u32),
    ("v_sub_co_u32", Opcode::v_sub_co_u32),
    ("v_subrev_co_u32", Opcode::v_subrev_co_u32),
    ("v_dot4_i32_i8", Opcode::v_dot4_i32_iu8),
    ("v_dot8_i32_i4", Opcode::v_dot8_i32_iu4),
];

/// An opcode's spelling, and the form that a suffix after it asks for.
pub fn split_suffix<'a>(mnemonic: &'a str, processor: &Processor) -> (&'a str, Option<Form>) {
    if !processor.has_add_no_carry && matches!(mnemonic, "v_add_co_u32" | "v_sub_co_u32" | "v_subrev_co_u32") {
        // These later spellings stand only for the 64-bit forms.
        return (mnemonic, Some(Form::E64));
    }
    for form in [Form::Native, Form::E64, Form::Sdwa, Form::E64Dpp, Form::Dpp] {
        if let Some(name) = mnemonic.strip_suffix(form_suffix(form)) {
            return (name, Some(form));
        }
    }
    (mnemonic, None)
}

/// The opcodes that the processor spells so, or else those that it also knows by this name.
pub fn opcodes_named(name: &str, processor: &Processor) -> SmallVec<[Opcode; 4]> {
    let exists = |opcode: &Opcode| opcode.exists_on(processor);
    let mut opcodes: SmallVec<_> = Opcode::named(name, processor).collect();
    if opcodes.is_empty() {
        opcodes.extend(ALIASES.iter().filter(|(alias, _)| *alias == name).map(|&(_, opcode)| opcode).filter(exists));
    }
    if opcodes.is_empty() && processor.has_true16 {
        // From RDNA 3 on, an opcode answers to its earlier spellings.
        opcodes.extend(Opcode::ever_named(name).filter(exists));
    }
    if opcodes.is_empty() && processor.has_unified_vgprs && name.contains("mfma") {
        opcodes.extend(products_named(name).filter(exists));
    }
    // This is the compiler's own opcode for what assembly writes as a form of `v_mov_b32`.
    opcodes.retain(|opcode| *opcode != Opcode::v_mov_b32_dpp);
    opcodes
}

/// A matrix product answers to its earlier spellings, also without `_1k`, and to its own with no `_` before the types.
fn products_named(name: &str) -> impl Iterator<Item = Opcode> {
    let earlier: Vec<Opcode> = Opcode::ever_named(name).chain(Opcode::ever_named(&format!("{name}_1k"))).collect();
    let letters = |name: &str| name.replace('_', "");
    let products = Opcode::all().filter(|opcode| opcode.info().format == Format::Mfma);
    earlier.into_iter().chain(products.filter(move |opcode| letters(&opcode.info().name) == letters(name)))
}

/// Why a mnemonic means nothing here, for the user.
pub fn refusal(mnemonic: &str, processor: &Processor) -> String {
    const GRAPHICS: [&str; 7] = ["image_", "v_interp_", "lds_", "ds_param_", "ds_direct_", "ds_bvh_", "export"];
    let is_graphics = mnemonic == "exp" || GRAPHICS.iter().any(|start| mnemonic.starts_with(start));
    match is_graphics {
        true => format!("'{mnemonic}' is an instruction for graphics, and those are not supported"),
        false => format!("{} has no instruction '{mnemonic}'", processor.name),
    }
}
