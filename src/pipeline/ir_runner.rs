//! Runs the IR passes of `passes.rs` on a module. After each pass over a function, it invalidates the analyses that the
//! pass has made untrue, and prints and verifies the IR if the flags ask for that.

use super::passes::{FUNCTION_PASSES, IR_PASSES, MODULE_PASSES};
use super::print_dump;
use crate::analysis::Changed;
use crate::diag::{Error, Locations, Result};
use crate::ir::{Body, Module, print_function, verify_body};
use crate::lower::float_attributes;
use crate::opt::inline::{Bodies, Inliner, Policy};
use crate::opt::{Context, globaldce, simplifycfg};
use crate::options::Flags;
use crate::parallel;
use crate::target::Target;

/// A pass over one function.
#[derive(Clone, Copy)]
pub struct IrPass {
    pub name: &'static str,
    pub run: fn(&mut Context, &mut Body) -> Result<Changed>,
}

/// An entry in a list of passes over one function.
pub enum Step {
    Run(IrPass),
    /// Runs the pass and, if it changed anything, the steps.
    IfChanged(IrPass, &'static [Step]),
    /// Repeats [`Step::IfChanged`] until the pass changes nothing.
    WhileChanged {
        pass: IrPass,
        max_rounds: usize,
        then: &'static [Step],
    },
    Group(&'static [Step]),
    /// Runs the steps, but not at `-O0`.
    Optimizing(&'static [Step]),
    /// Runs the steps only at `-O0`, on a body that passes the test.
    Unoptimized {
        when: fn(&Body) -> bool,
        then: &'static [Step],
    },
}

/// An entry in the list of passes over the whole module.
pub enum ModuleStep {
    Run(fn(&mut Module, &Target)),
    /// The inliner, which walks the call graph from the leaves up.
    Inline {
        /// Runs on a function before calls are inlined into it.
        on_callers: &'static [Step],
        /// Runs on a function before it is offered to its callers.
        on_callees: &'static [Step],
        /// Runs at the end, if any call was inlined.
        cleanup: &'static [ModuleStep],
    },
}

/// Runs all IR passes. The head of `lower/mod.rs` states the form that comes out. Returns the errors of the functions
/// that were refused, each of which is left as a declaration.
pub fn run_ir_passes(module: &mut Module, target: &Target, flags: &Flags) -> Result<Vec<Error>> {
    let runner = Runner { target, flags };
    runner.module_steps(module, MODULE_PASSES)?;
    Ok(runner.for_each_function(module, |cx, body| runner.steps(cx, body, FUNCTION_PASSES)))
}

/// The names that [`run_named`] takes.
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    ["prepare", "inline", "globaldce"].into_iter().chain(IR_PASSES.iter().map(|pass| pass.name))
}

/// Runs one pass. The name `inline` stands for all of [`MODULE_PASSES`], and `prepare` for all IR passes.
pub fn run_named(module: &mut Module, target: &Target, name: &str, flags: &Flags) -> Result<()> {
    let runner = Runner { target, flags };
    match name {
        "prepare" => Error::together(run_ir_passes(module, target, flags)?),
        "inline" => runner.module_steps(module, MODULE_PASSES),
        "globaldce" => {
            globaldce::run(module);
            Ok(())
        }
        _ => runner.single_pass(module, find_pass(name)?),
    }
}

fn find_pass(name: &str) -> Result<IrPass> {
    IR_PASSES.iter().copied().find(|pass| pass.name == name).ok_or_else(|| {
        let names = pass_names().collect::<Vec<_>>().join(", ");
        Error::plain(format!("unknown pass '{name}'")).with_help(format!("the passes are {names}"))
    })
}

struct Runner<'a> {
    target: &'a Target,
    flags: &'a Flags,
}

impl Runner<'_> {
    /// Runs a pass out of its place in the list, after what every pass takes for granted.
    fn single_pass(&self, module: &mut Module, pass: IrPass) -> Result<()> {
        float_attributes::run(module, self.target);
        Error::together(self.for_each_function(module, |cx, body| {
            simplifycfg::remove_unreachable_blocks(cx, body);
            self.pass(cx, body, pass)?;
            Ok(())
        }))
    }

    fn module_steps(&self, module: &mut Module, steps: &[ModuleStep]) -> Result<()> {
        for step in steps {
            match *step {
                ModuleStep::Run(run) => run(module, self.target),
                ModuleStep::Inline { on_callers, on_callees, cleanup } => {
                    let mut locations = std::mem::take(&mut module.locations);
                    let changed = with_bodies(module, |module, bodies| {
                        self.inline(module, bodies, &mut locations, on_callers, on_callees)
                    });
                    module.locations = locations;
                    if changed?.any() {
                        self.module_steps(module, cleanup)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn inline(
        &self,
        module: &Module,
        bodies: &mut Bodies,
        locations: &mut Locations,
        on_callers: &[Step],
        on_callees: &[Step],
    ) -> Result<Changed> {
        let policy = if self.flags.optimise() { Policy::WhereItPays } else { Policy::AlwaysInlineOnly };
        let mut inliner = Inliner::new(bodies, policy);
        let mut changed = Changed::Nothing;
        for id in inliner.bottom_up() {
            let mut body = std::mem::take(&mut bodies[id]);
            if inliner.calls_a_candidate(id) {
                self.steps(&mut Context::new(module, self.target, id), &mut body, on_callers)?;
                changed |= inliner.inline_into(module, bodies, locations, &mut body);
            }
            if !body.is_declaration() && inliner.is_candidate(module, id) {
                self.steps(&mut Context::new(module, self.target, id), &mut body, on_callees)?;
                inliner.offer(id, &body);
            }
            bodies[id] = body;
        }
        Ok(changed)
    }

    /// Returns the errors, and leaves each function that had one as a declaration.
    fn for_each_function(
        &self,
        module: &mut Module,
        work: impl Fn(&mut Context, &mut Body) -> Result<()> + Sync,
    ) -> Vec<Error> {
        let threads = parallel::threads_for(module.function_sizes(), self.flags.max_threads());
        with_bodies(module, |module, bodies| {
            let defined = bodies.iter_mut().filter(|(_, body)| !body.is_declaration());
            let errors = parallel::map(defined, threads, |(id, body)| {
                let error = work(&mut Context::new(module, self.target, id), body).err()?;
                *body = Body::default();
                Some(error)
            });
            errors.into_iter().flatten().collect()
        })
    }

    fn steps(&self, cx: &mut Context, body: &mut Body, steps: &[Step]) -> Result<()> {
        steps.iter().try_for_each(|step| self.step(cx, body, step))
    }

    fn step(&self, cx: &mut Context, body: &mut Body, step: &Step) -> Result<()> {
        let optimise = self.flags.optimise() || cx.function.is_from_library;
        match *step {
            Step::Run(pass) => self.repeat(cx, body, pass, 1, &[]),
            Step::IfChanged(pass, then) => self.repeat(cx, body, pass, 1, then),
            Step::WhileChanged { pass, max_rounds, then } => self.repeat(cx, body, pass, max_rounds, then),
            Step::Group(steps) => self.steps(cx, body, steps),
            Step::Optimizing(steps) if optimise => self.steps(cx, body, steps),
            Step::Unoptimized { when, then } if !optimise && when(body) => self.steps(cx, body, then),
            Step::Optimizing(_) | Step::Unoptimized { .. } => Ok(()),
        }
    }

    /// Runs a pass and then the steps, until the pass changes nothing or the rounds are used up.
    fn repeat(&self, cx: &mut Context, body: &mut Body, pass: IrPass, max_rounds: usize, then: &[Step]) -> Result<()> {
        for _ in 0..max_rounds {
            if !self.pass(cx, body, pass)?.any() {
                break;
            }
            self.steps(cx, body, then)?;
        }
        Ok(())
    }

    fn pass(&self, cx: &mut Context, body: &mut Body, pass: IrPass) -> Result<Changed> {
        let changed = (pass.run)(cx, body)?;
        cx.analyses.invalidate(changed);
        if self.flags.print_after_all {
            print_dump(format!("; *** IR Dump After {} ***{}", pass.name, print_function(cx.module, cx.id, body)));
        }
        if self.flags.verify_machineinstrs {
            verify(cx, body).map_err(|error| error.blame(pass.name))?;
        }
        Ok(changed)
    }
}

fn verify(cx: &Context, body: &Body) -> Result<()> {
    verify_body(cx.module, cx.function, body)?;
    if !cx.analyses.is_current(body) {
        return Err(Error::new(cx.function.span, "the control flow changed, but its analyses were kept"));
    }
    Ok(())
}

/// Takes the bodies out of the module for a while, so that one can change while the rest of the module is read.
fn with_bodies<T>(module: &mut Module, work: impl FnOnce(&Module, &mut Bodies) -> T) -> T {
    let mut bodies = std::mem::take(&mut module.bodies);
    let result = work(module, &mut bodies);
    module.bodies = bodies;
    result
}
