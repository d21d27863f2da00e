//! The cache of one function's analyses.
//!
//! An analysis is handed out as a shared snapshot, so a pass may go on reading it while it changes the body. The pass
//! manager calls [`Analyses::invalidate`] with what each pass returns. A pass that asks for an analysis after it has
//! changed the body must first do so itself.

use std::rc::Rc;

use super::{Aliases, Flow, LoopNest, Uniformity};
use crate::fold::ValueBits;
use crate::graph::{Cfg, Dominators, Loops};
use crate::ir::{Block, Body, FuncId, Module};

/// What a pass changed. Each variant includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Changed {
    Nothing,
    /// Each block still has its number and its successors, in their order.
    Instructions,
    ControlFlow,
}

impl Changed {
    pub fn any(self) -> bool {
        self != Changed::Nothing
    }
}

impl std::ops::BitOrAssign for Changed {
    fn bitor_assign(&mut self, other: Changed) {
        *self = other.max(*self);
    }
}

/// The analyses that depend only on the blocks and their edges.
#[derive(Default)]
struct OfControlFlow {
    cfg: Option<Rc<Cfg<Block>>>,
    dominators: Option<Rc<Dominators<Block>>>,
    loops: Option<Rc<Loops<Block>>>,
    flow: Option<Rc<Flow>>,
}

/// The analyses that depend on the instructions too.
#[derive(Default)]
struct OfInstructions {
    known_bits: Option<Rc<ValueBits>>,
    aliases: Option<Rc<Aliases>>,
    uniformity: Option<Rc<Uniformity>>,
}

/// Each query takes the function's body, because a pass holds that apart from the module.
pub struct Analyses<'a> {
    module: &'a Module<'a>,
    id: FuncId,
    of_control_flow: OfControlFlow,
    of_instructions: OfInstructions,
}

impl<'a> Analyses<'a> {
    pub fn new(module: &'a Module<'a>, id: FuncId) -> Analyses<'a> {
        Analyses { module, id, of_control_flow: OfControlFlow::default(), of_instructions: OfInstructions::default() }
    }

    /// Forgets every analysis that the change may have made untrue.
    pub fn invalidate(&mut self, changed: Changed) {
        if changed >= Changed::Instructions {
            self.of_instructions = OfInstructions::default();
        }
        if changed >= Changed::ControlFlow {
            self.of_control_flow = OfControlFlow::default();
        }
    }

    /// Whether the cached graph, if there is one, is still that of the body.
    pub fn is_current(&self, body: &Body) -> bool {
        let Some(cfg) = &self.of_control_flow.cfg else { return true };
        cfg.block_count() == body.blocks.len()
            && body.blocks.keys().all(|block| cfg.successors(block) == body.successors(block))
    }

    pub fn cfg(&mut self, body: &Body) -> Rc<Cfg<Block>> {
        debug_assert!(self.is_current(body), "a pass changed the control flow and did not say so");
        cached(&mut self.of_control_flow.cfg, || body.cfg())
    }

    pub fn dominators(&mut self, body: &Body) -> Rc<Dominators<Block>> {
        let cfg = self.cfg(body);
        cached(&mut self.of_control_flow.dominators, || Dominators::new(&cfg))
    }

    pub fn loop_nest(&mut self, body: &Body) -> LoopNest {
        let cfg = self.cfg(body);
        let dominators = self.dominators(body);
        let loops = cached(&mut self.of_control_flow.loops, || Loops::new(&cfg, &dominators));
        LoopNest { cfg, dominators, loops }
    }

    /// The loop nest, unless every edge leads to a later block. That spares most functions without loops the analysis.
    pub fn loop_nest_if_cyclic(&mut self, body: &Body) -> Option<LoopNest> {
        let branches_back = |block| body.successors(block).iter().any(|&target| target <= block);
        if body.blocks.keys().any(branches_back) { Some(self.loop_nest(body)) } else { None }
    }

    pub fn flow(&mut self, body: &Body) -> Rc<Flow> {
        let nest = self.loop_nest(body);
        cached(&mut self.of_control_flow.flow, || Flow::compute(nest))
    }

    pub fn known_bits(&mut self, body: &Body) -> Rc<ValueBits> {
        cached(&mut self.of_instructions.known_bits, || ValueBits::new(&self.module.functions[self.id], body))
    }

    pub fn aliases(&mut self, body: &Body) -> Rc<Aliases> {
        let flow = self.flow(body);
        cached(&mut self.of_instructions.aliases, || Aliases::compute(self.module, self.id, body, &flow))
    }

    /// The body may have any shape, so any pass can ask.
    pub fn uniformity(&mut self, body: &Body) -> Rc<Uniformity> {
        let flow = self.flow(body);
        let aliases = self.aliases(body);
        cached(&mut self.of_instructions.uniformity, || {
            Uniformity::compute(self.module, self.id, body, &flow, &aliases)
        })
    }
}

fn cached<T>(slot: &mut Option<Rc<T>>, compute: impl FnOnce() -> T) -> Rc<T> {
    Rc::clone(slot.get_or_insert_with(|| Rc::new(compute())))
}
