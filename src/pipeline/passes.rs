//! The one list of passes: their names, their order, and when each runs. `docs/passes.md` says what each does.
//!
//! To add an IR pass, write it in `opt` or `lower`, name it in `ir_passes!`, and give it a place in
//! [`FUNCTION_PASSES`]. To add a pass over machine code, write it in `codegen`, and list it in [`CODE_PASSES`].

use super::ir_runner::Step::{Group, IfChanged, Optimizing, Run, Unoptimized, WhileChanged};
use super::ir_runner::{IrPass, ModuleStep, Step};
use super::machine_runner::FunctionContext;
use crate::analysis::Analyses;
use crate::codegen::{self, Allocated, CodePass, Listing, MachineFlow, Schedule};
use crate::diag::Result;
use crate::{dag, lower, mir, opt};

/// First, the passes that need the whole module.
pub const MODULE_PASSES: &[ModuleStep] = &[
    ModuleStep::Run(|module, _| opt::globaldce::run(module)),
    ModuleStep::Run(lower::constructors::run),
    ModuleStep::Run(lower::printf::run),
    ModuleStep::Run(lower::variadics::run),
    ModuleStep::Run(lower::float_attributes::run),
    ModuleStep::Inline {
        on_callers: &[Run(LOWER_SWITCH)],
        on_callees: CANONICALIZE,
        cleanup: &[ModuleStep::Run(|module, _| opt::globaldce::run(module))],
    },
];

/// Then each function goes through these on its own, perhaps on another thread.
pub const FUNCTION_PASSES: &[Step] = &[
    Group(CANONICALIZE),
    Optimizing(&[
        WhileChanged { pass: LOOP_UNROLL, max_rounds: 4, then: &[Run(SIMPLIFY), Group(PROMOTE_ALLOCAS)] },
        IfChanged(PROMOTE_ARRAYS, &[Run(SIMPLIFY)]),
        Run(STACK_COLORING),
        IfChanged(LOOP_ROTATE, &[Run(SIMPLIFY)]),
        IfChanged(PROMOTE_IN_LOOPS, &[Run(SIMPLIFY)]),
        IfChanged(PARTIAL_UNROLL, &[Run(SIMPLIFY)]),
        Run(LOAD_COMBINE),
        Run(LOOP_REDUCE),
        Run(SLSR),
    ]),
    // Leave only the operations that selection takes.
    Run(REFUSE_INTRINSICS),
    Run(WHOLE_WAVE),
    Run(INFER_ADDRESS_SPACES),
    Run(AMDGPU_CODEGENPREPARE),
    Run(EXPAND_INTRINSICS),
    Run(DROP_HINTS),
    Run(SPLIT_BUFFER_POINTERS),
    Run(DCE),
    Run(SIMPLIFYCFG),
    Run(DEFINE_FROZEN),
    Run(FIX_IRREDUCIBLE),
    // Code motion comes after the expansions, so that it can move their parts.
    Optimizing(&[Run(LICM), Run(SINK)]),
    IfChanged(SIMPLIFYCFG, &[Run(DCE)]),
    // Give the control flow the shape that selection takes.
    Run(WATERFALL),
    Run(ONE_EXIT),
    Run(SHAPE_LOOPS),
    IfChanged(WATERFALL_BUFFERS, &[Run(SHAPE_LOOPS)]),
];

/// Makes a function small and regular. The inliner judges a callee after these.
const CANONICALIZE: &[Step] = &[
    Run(LOWER_SWITCH),
    Run(SIMPLIFYCFG),
    Run(PLACE_ALLOCAS),
    Optimizing(&[Group(PROMOTE_ALLOCAS), IfChanged(IF_CONVERT, &[Run(SIMPLIFY)])]),
    // Selection must see which `llvm.stacksave` an `llvm.stackrestore` goes back to.
    Unoptimized { when: lower::place_allocas::restores_stack, then: &[Run(SROA)] },
];

/// Promoting an alloca that holds an address or an index may let another be promoted.
const PROMOTE_ALLOCAS: &[Step] = &[
    Run(SROA),
    Run(INFER_ADDRESS_SPACES),
    Run(SIMPLIFY),
    WhileChanged { pass: SROA, max_rounds: 3, then: &[Run(INFER_ADDRESS_SPACES), Run(SIMPLIFY)] },
];

/// Then each function becomes machine code. These passes change its form, so they are calls rather than a table.
pub fn machine_passes(cx: &FunctionContext) -> Result<Allocated> {
    let body = &cx.module().bodies[cx.id];
    let mut analyses = Analyses::new(cx.module(), cx.id);
    let flow = analyses.flow(body);
    let aliases = analyses.aliases(body);
    let uniformity = analyses.uniformity(body);

    let dag = dag::build(&cx.for_selection(), &flow, &aliases, &uniformity)?;
    cx.dump("dag", &dag);

    // The blocks are one function only once exec masks have linked them.
    let mut selected = dag.select(&cx.for_selection());
    let notes = std::mem::take(&mut selected.notes);
    let function = codegen::insert_exec_masks(selected, body, &flow, &uniformity.linear, cx.target.wave_size);
    cx.after_machine_ir("select", &function)?;

    let mut allocated = if cx.optimise() {
        schedule_and_allocate(cx, function)?
    } else {
        codegen::allocate(&Listing::new(&function), &MachineFlow::new(&function), &cx.for_machine_ir())?
    };
    cx.after_allocation("allocate", &allocated)?;

    let code_context = cx.for_code();
    for &(name, run, _) in CODE_PASSES.iter().filter(|&&(.., when)| when == When::Always || cx.optimise()) {
        run(&mut allocated.code, &code_context)?;
        cx.after_code(name, &allocated.code)?;
    }
    codegen::verify_encodable(&allocated.code, &code_context).map_err(|error| error.blame("encode"))?;
    allocated.code.notes = notes;
    Ok(allocated)
}

/// Only allocation shows what the gaps between tuples cost. So a function that spills is also tried without its hints.
fn schedule_and_allocate(cx: &FunctionContext, function: mir::Function) -> Result<Allocated> {
    if !function.blocks.values().any(mir::Block::has_order_requests) {
        return plan_and_allocate(cx, function);
    }
    let spills = |it: &Allocated| (it.resources.vgpr_spills, it.resources.sgpr_spills);
    let mut plain = function.clone();
    let hinted = plan_and_allocate(cx, function)?;
    if spills(&hinted) == (0, 0) {
        return Ok(hinted);
    }
    plain.blocks.values_mut().for_each(|block| block.hints.clear());
    let plain = plan_and_allocate(cx, plain)?;
    Ok(if spills(&plain) < spills(&hinted) { plain } else { hinted })
}

/// Scheduling plans for a number of waves. If allocation misses that, both run once more.
fn plan_and_allocate(cx: &FunctionContext, mut function: mir::Function) -> Result<Allocated> {
    let flow = MachineFlow::new(&function);
    codegen::hoist_invariants(&mut function, &flow);
    let (allocated, gaps) = try_schedule(cx, &mut function, &flow, 0)?;
    let Some(gaps) = gaps else { return Ok(allocated) };
    let (second, _) = try_schedule(cx, &mut function, &flow, gaps)?;
    let waves = |it: &Allocated| cx.target.processor.waves_for_vgprs(it.resources.registers.vgprs.into());
    Ok(if waves(&second) >= waves(&allocated) { second } else { allocated })
}

/// `gaps` are the VGPRs to leave for gaps between tuples. With the result come those that have cost it a wave, if any.
fn try_schedule(
    cx: &FunctionContext,
    function: &mut mir::Function,
    flow: &MachineFlow,
    gaps: u32,
) -> Result<(Allocated, Option<u32>)> {
    let context = cx.for_machine_ir();
    let mut listing = Listing::new(function);
    let mut schedule = Schedule::new(&listing, flow, &context, gaps);
    if let Some(sinking) = schedule.invariants_to_sink(function, flow) {
        sinking.apply(function);
        listing = Listing::new(function);
        schedule = Schedule::new(&listing, flow, &context, gaps);
    }
    schedule.apply(&mut listing, flow);
    cx.after_listing("schedule", &listing)?;

    let allocated = codegen::allocate(&listing, flow, &context)?;
    let gaps = schedule.gaps_that_cost_a_wave(&allocated);
    Ok((allocated, gaps))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum When {
    Always,
    Optimizing,
}

/// Last, these finish the machine code.
const CODE_PASSES: &[(&str, CodePass, When)] = &[
    ("vcc-branches", codegen::branch_on_vcc, When::Optimizing),
    ("branches", codegen::simplify_branches, When::Always),
    ("shrink", codegen::shrink_instructions, When::Always),
    ("wide-shifts", codegen::move_shift_amounts, When::Always),
    ("waits", codegen::insert_waits, When::Always),
    ("dual-issue", codegen::pair_instructions, When::Optimizing),
    // A wait counts as a wait state and a dual issue as one instruction, so the hazards come after.
    ("hazards", codegen::avoid_hazards, When::Always),
    ("release-vgprs", codegen::release_vgprs, When::Optimizing),
    // These two count the instructions that follow them.
    ("clauses", codegen::form_clauses, When::Optimizing),
    ("delays", codegen::insert_delays, When::Optimizing),
    // Distances are known only when nothing more is inserted.
    ("branch-relaxation", codegen::relax_branches, When::Always),
];

/// Declares a constant for each pass, and the list of them all.
macro_rules! ir_passes {
    ($($constant:ident = $name:literal $run:path,)+) => {
        $(const $constant: IrPass = IrPass { name: $name, run: $run };)+

        /// The passes over one function that `gcnc opt -passes=` can name.
        pub const IR_PASSES: &[IrPass] = &[$($constant),+];
    };
}

ir_passes! {
    LOWER_SWITCH          = "lower-switch"          lower::lower_switch::run,
    SIMPLIFYCFG           = "simplifycfg"           opt::simplifycfg::run,
    DCE                   = "dce"                   opt::dce::run,
    PLACE_ALLOCAS         = "place-allocas"         lower::place_allocas::run,
    INFER_ADDRESS_SPACES  = "infer-address-spaces"  lower::infer_address_spaces::run,
    SROA                  = "sroa"                  opt::sroa::run,
    PROMOTE_ARRAYS        = "promote-arrays"        opt::promote_arrays::run,
    PROMOTE_IN_LOOPS      = "promote-in-loops"      opt::promote_in_loops::run,
    SIMPLIFY              = "simplify"              opt::simplify::run,
    IF_CONVERT            = "if-convert"            opt::if_convert::run,
    LOOP_UNROLL           = "loop-unroll"           opt::loop_unroll::run,
    PARTIAL_UNROLL        = "partial-unroll"        opt::partial_unroll::run,
    LOOP_ROTATE           = "loop-rotate"           opt::loop_rotate::run,
    LOAD_COMBINE          = "load-combine"          opt::load_combine::run,
    LOOP_REDUCE           = "loop-reduce"           opt::loop_reduce::run,
    STACK_COLORING        = "stack-coloring"        opt::stack_coloring::run,
    LICM                  = "licm"                  opt::licm::run,
    SLSR                  = "slsr"                  opt::slsr::run,
    SINK                  = "sink"                  opt::sink::run,
    REFUSE_INTRINSICS     = "refuse-intrinsics"     lower::refuse_intrinsics::run,
    WHOLE_WAVE            = "whole-wave"            lower::whole_wave::run,
    AMDGPU_CODEGENPREPARE = "amdgpu-codegenprepare" lower::amdgpu_codegenprepare::run,
    EXPAND_INTRINSICS     = "expand-intrinsics"     lower::expand_intrinsics::run,
    DROP_HINTS            = "drop-hints"            lower::drop_hints::run,
    SPLIT_BUFFER_POINTERS = "split-buffer-pointers" lower::split_buffer_pointers::run,
    DEFINE_FROZEN         = "define-frozen"         lower::define_frozen::run,
    FIX_IRREDUCIBLE       = "fix-irreducible"       lower::fix_irreducible::run,
    WATERFALL             = "waterfall"             lower::waterfall::run,
    WATERFALL_BUFFERS     = "waterfall-buffers"     lower::waterfall_buffers::run,
    ONE_EXIT              = "one-exit"              lower::one_exit::run,
    SHAPE_LOOPS           = "shape-loops"           lower::shape_loops::run,
}
