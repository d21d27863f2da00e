// BRIDGE: the pipeline takes this list over.

use super::*;

pub fn finish(
    code: &mut Code,
    target: &FunctionTarget,
    is_kernel: bool,
    mut dump: impl FnMut(&str, &Code),
) -> Result<()> {
    let context = CodeContext { target, is_kernel };
    let passes: [(&str, CodePass); 5] = [
        ("branches", simplify_branches),
        ("shrink", shrink_instructions),
        ("waits", insert_waits),
        ("hazards", insert_hazard_nops),
        ("branch-relaxation", relax_branches),
    ];
    for (name, pass) in passes {
        pass(code, &context)?;
        dump(name, code);
        if cfg!(debug_assertions) {
            verify_code(code, &context).map_err(|error| error.blame(name))?;
        }
    }
    verify_encodable(code, &context).map_err(|error| error.blame("branch-relaxation"))
}
