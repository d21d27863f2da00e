//! IR to IR: inlining, optimisation, expansion, and the shaping of the flow.
//!
//! What comes out, with or without optimisation:
//!
//! - Every block is reachable, and numbered in the order of [`crate::graph::compact_order`]. There is no `switch`, and
//!   a conditional branch has two different targets. Edges may be critical.
//! - The flow is reducible. A loop has one preheader, which ends in an unconditional branch, one latch outside its
//!   inner loops, and an exit.
//! - One block has no successor, and it returns.
//! - A loop's value is used outside it only by a phi, on an edge that leaves the loop.
//! - Allocas are private, and those that can be are in the entry block. Callees and buffer descriptors are uniform.
//! - No instruction is dead, and no hint such as `llvm.assume` is left.

mod allocas;
mod cost;
mod dead;
mod duplicate;
mod expand;
mod float_attributes;
mod flow;
mod freeze;
mod hints;
mod hoist;
mod if_convert;
mod inline;
mod irreducible;
mod place;
mod promote;
mod rotate;
mod shape;
mod simplify;
mod sink;
mod spaces;
mod ssa;
mod strength;
mod switches;
mod tidy;
mod unroll;
mod unused;
mod waterfall;

use crate::diag::{Error, Result};
use crate::ir::{Body, FuncId, Function, Intrinsic, Module, Op, verify_body};
use crate::parallel;
use crate::target::{FunctionTarget, Target};
use inline::Inliner;

/// How often passes that feed each other take turns.
const MAX_ROUNDS: usize = 4;

/// What a pass may read besides the body that it changes.
pub struct Context<'a> {
    /// Its bodies have been taken out.
    pub module: &'a Module<'a>,
    pub function: &'a Function<'a>,
    pub target: FunctionTarget,
}

impl<'a> Context<'a> {
    pub fn new(module: &'a Module<'a>, target: &Target, id: FuncId) -> Context<'a> {
        let function = &module.functions[id];
        Context { module, function, target: target.for_function(|key| function.attribute(key)) }
    }
}

/// Is shown a function after each pass: the pass's name, the module without its bodies, and the function.
pub type Dump<'a> = Option<&'a (dyn Fn(&str, &Module, FuncId, &Body) + Sync)>;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub optimise: bool,
    /// Whether to verify the IR after each pass.
    pub verify: bool,
    /// The most functions to work on at once; by default, one for each processor.
    pub threads: Option<std::num::NonZeroUsize>,
    pub dump: Dump<'a>,
}

/// A pass over one function, which tells whether it changed anything.
#[derive(Clone, Copy)]
struct Pass {
    name: &'static str,
    run: fn(&Context, &mut Body) -> Result<bool>,
}

macro_rules! passes {
    ($($id:ident $name:literal $run:expr,)+) => {
        $(const $id: Pass = Pass { name: $name, run: $run };)+
        const PASSES: &[Pass] = &[$($id),+];
    };
}

passes! {
    LOWER_SWITCHES "lower-switch" |_, body| Ok(switches::run(body)),
    TIDY "simplifycfg" |_, body| Ok(tidy::run(body)),
    DEAD "dce" |_, body| Ok(dead::run(body)),
    PLACE_ALLOCAS "place-allocas" |_, body| Ok(allocas::run(body)),
    INFER_SPACES "infer-address-spaces" |cx, body| Ok(spaces::run(cx, body)),
    PROMOTE "sroa" |cx, body| Ok(promote::run(cx, body, false)),
    PROMOTE_ARRAYS "promote-arrays" |cx, body| Ok(promote::run(cx, body, true)),
    SIMPLIFY "simplify" |cx, body| Ok(simplify::run(cx, body)),
    IF_CONVERT "if-convert" |_, body| Ok(if_convert::run(body)),
    UNROLL "loop-unroll" |cx, body| Ok(unroll::fully(cx, body)),
    UNROLL_PARTLY "partial-unroll" |cx, body| Ok(unroll::partly(cx, body)),
    ROTATE "loop-rotate" |_, body| Ok(rotate::run(body)),
    HOIST "licm" |cx, body| Ok(hoist::run(cx, body)),
    REDUCE_STRENGTH "slsr" |_, body| Ok(strength::run(body)),
    SINK "sink" |_, body| Ok(sink::run(body)),
    EXPAND_DIVISION "amdgpu-codegenprepare" expand::expand_division,
    EXPAND_INTRINSICS "expand-intrinsics" expand::expand_intrinsics,
    DROP_HINTS "drop-hints" |_, body| Ok(hints::run(body)),
    DEFINE_FROZEN "define-frozen" |_, body| Ok(freeze::run(body)),
    MAKE_REDUCIBLE "fix-irreducible" |_, body| Ok(irreducible::run(body)),
    WATERFALL "waterfall" |_, body| Ok(waterfall::calls(body)),
    ONE_EXIT "one-exit" |cx, body| Ok(shape::one_exit(body, cx.function.result.ty)),
    SHAPE_LOOPS "shape-loops" |_, body| Ok(shape::finish(body)),
}

/// Runs passes over one function.
struct Runner<'a> {
    cx: Context<'a>,
    id: FuncId,
    body: &'a mut Body,
    options: Options<'a>,
}

impl<'a> Runner<'a> {
    fn new(module: &'a Module, target: &Target, id: FuncId, body: &'a mut Body, options: Options<'a>) -> Self {
        Runner { cx: Context::new(module, target, id), id, body, options }
    }

    /// Tells whether any of the passes changed anything.
    fn run(&mut self, passes: &[Pass]) -> Result<bool> {
        let mut changed = false;
        for pass in passes {
            changed |= (pass.run)(&self.cx, self.body)?;
            if let Some(dump) = self.options.dump {
                dump(pass.name, self.cx.module, self.id, self.body);
            }
            if self.options.verify {
                verify_body(self.cx.module, self.cx.function, self.body).map_err(|error| error.blame(pass.name))?;
            }
        }
        Ok(changed)
    }

    /// Runs `pass`, and if that changed anything `cleanup`.
    fn run_then(&mut self, pass: Pass, cleanup: &[Pass]) -> Result<bool> {
        let changed = self.run(&[pass])?;
        if changed {
            self.run(cleanup)?;
        }
        Ok(changed)
    }

    /// Promoting an alloca that holds an address, or an index, may let another be promoted.
    fn promote_and_simplify(&mut self) -> Result<()> {
        self.run(&[PROMOTE, INFER_SPACES, SIMPLIFY])?;
        for _ in 1..MAX_ROUNDS {
            if !self.run_then(PROMOTE, &[INFER_SPACES, SIMPLIFY])? {
                break;
            }
        }
        Ok(())
    }

    /// The passes that make a function small, as it should be when it is judged for inlining.
    fn early(&mut self) -> Result<()> {
        self.run(&[LOWER_SWITCHES, TIDY, PLACE_ALLOCAS])?;
        if self.options.optimise {
            self.promote_and_simplify()?;
            self.run_then(IF_CONVERT, &[SIMPLIFY])?;
        } else if self.body.insts().any(|inst| self.body.op(inst) == Op::Intrinsic(Intrinsic::StackRestore)) {
            // Selection must see which `stacksave` it goes back to.
            self.run(&[PROMOTE])?;
        }
        Ok(())
    }

    /// The whole pipeline for one function.
    fn all(&mut self) -> Result<()> {
        let optimise = self.options.optimise;
        self.early()?;
        if optimise {
            for _ in 0..MAX_ROUNDS {
                if !self.run_then(UNROLL, &[SIMPLIFY])? {
                    break;
                }
                self.promote_and_simplify()?;
            }
            self.run_then(PROMOTE_ARRAYS, &[SIMPLIFY])?;
            self.run_then(ROTATE, &[SIMPLIFY])?;
            self.run_then(UNROLL_PARTLY, &[SIMPLIFY])?;
            self.run(&[REDUCE_STRENGTH])?;
        }
        self.run(&[INFER_SPACES, EXPAND_DIVISION, EXPAND_INTRINSICS, DROP_HINTS, DEAD, TIDY])?;
        self.run(&[DEFINE_FROZEN, MAKE_REDUCIBLE])?;
        if optimise {
            self.run(&[HOIST, SINK])?;
        }
        self.run_then(TIDY, &[DEAD])?;
        self.run(&[WATERFALL, ONE_EXIT, SHAPE_LOOPS])?;
        Ok(())
    }
}

/// Lends out the bodies, so that one can change while the rest of the module is read.
fn with_bodies(module: &mut Module, work: impl FnOnce(&Module, &mut inline::Bodies) -> Result<()>) -> Result<()> {
    let mut bodies = std::mem::take(&mut module.bodies);
    let result = work(module, &mut bodies);
    module.bodies = bodies;
    result
}

/// The first half of the work, which needs the whole module: inlining, and dropping what is unused.
pub fn across_functions(module: &mut Module, target: &Target, options: Options) -> Result<()> {
    unused::run(module);
    float_attributes::run(module, target);
    let mut inlined = false;
    with_bodies(module, |module, bodies| {
        let mut inliner = Inliner::new(bodies, options.optimise);
        for id in inliner.bottom_up() {
            let mut body = std::mem::take(&mut bodies[id]);
            if inliner.has_work(id) {
                switches::run(&mut body);
                inlined |= inliner.run(module, bodies, &mut body);
            }
            if !body.is_declaration() && inliner.is_candidate(module, id) {
                Runner::new(module, target, id, &mut body, options).early()?;
                inliner.offer(id, &body);
            }
            bodies[id] = body;
        }
        Ok(())
    })?;
    if inlined {
        unused::run(module);
    }
    Ok(())
}

/// The second half, for one function with a body. It reads none of `module.bodies`.
pub fn function(module: &Module, target: &Target, id: FuncId, body: &mut Body, options: Options) -> Result<()> {
    Runner::new(module, target, id, body, options).all()
}

fn each_function(
    module: &mut Module,
    options: Options,
    work: impl Fn(&Module, FuncId, &mut Body) -> Result<()> + Sync,
) -> Result<()> {
    let threads = parallel::threads_for(module, options.threads);
    with_bodies(module, |module, bodies| {
        let defined = bodies.iter_mut().filter(|(_, body)| !body.is_declaration());
        parallel::map(defined, threads, |(id, body)| work(module, id, body)).map(drop)
    })
}

/// Both halves.
pub fn module(module: &mut Module, target: &Target, options: Options) -> Result<()> {
    across_functions(module, target, options)?;
    each_function(module, options, |module, id, body| function(module, target, id, body, options))?;
    module.functions.keys().for_each(|id| waterfall::buffer_accesses(module, id));
    Ok(())
}

/// The names that [`run_named`] takes.
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    ["prepare", "inline", "globaldce"].into_iter().chain(PASSES.iter().map(|pass| pass.name))
}

/// Runs one pass, or with the name `prepare` all of them.
pub fn run_named(module: &mut Module, target: &Target, name: &str, options: Options) -> Result<()> {
    match name {
        "prepare" => self::module(module, target, options),
        "inline" => across_functions(module, target, options),
        "globaldce" => {
            unused::run(module);
            Ok(())
        }
        _ => {
            let pass = PASSES.iter().find(|pass| pass.name == name).ok_or_else(|| {
                let names = pass_names().collect::<Vec<_>>().join(", ");
                Error::plain(format!("unknown pass '{name}'")).with_help(format!("the passes are {names}"))
            })?;
            float_attributes::run(module, target);
            each_function(module, options, |module, id, body| {
                tidy::drop_unreachable(body, &body.cfg());
                Runner::new(module, target, id, body, options).run(&[*pass]).map(drop)
            })
        }
    }
}
