//! Builds SSA form for variables with several definitions, making only the phis that some read needs.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::flow::{self, Flow, Homes};
use crate::diag::Span;
use crate::graph::{Lists, Loop};
use crate::ir::{Block, Body, Flags, Op, Replacements, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variable(u32);
entity_impl!(Variable, "variable");

/// The reads and writes of variables. Those of one block are to be given together, and in order.
#[derive(Default)]
pub struct Variables {
    /// Each variable's type, and its value in the block that last touched it.
    states: PrimaryMap<Variable, (Type, Option<(Block, Value)>)>,
    writes: Vec<(u32, (Block, Value))>,
    /// The stand-ins for the values that variables have on entry to blocks.
    reads: Vec<(u32, (Block, Value))>,
}

/// Which phis are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Those where definitions meet.
    Minimal,
    /// Also those on the edges that leave a definition's loop. Each variable has one write, which dominates its reads.
    LoopClosed,
}

/// A block in which a variable gets a value.
#[derive(Clone, Copy)]
struct Site {
    block: Block,
    merges: bool,
    phi: Option<Value>,
    written: Option<Value>,
}

impl Variables {
    pub fn add(&mut self, ty: Type) -> Variable {
        self.states.push((ty, None))
    }

    pub fn write(&mut self, variable: Variable, block: Block, value: Value) {
        self.states[variable].1 = Some((block, value));
        self.writes.push((variable.0, (block, value)));
    }

    pub fn read(&mut self, body: &mut Body, variable: Variable, block: Block) -> Value {
        match self.states[variable] {
            (_, Some((last, value))) if last == block => value,
            (ty, _) => {
                let stand_in = body.create(Op::Phi, ty, &[], Flags::empty(), Span::NONE);
                self.states[variable].1 = Some((block, stand_in));
                self.reads.push((variable.0, (block, stand_in)));
                stand_in
            }
        }
    }

    /// Places the phis and applies `replacements`, with the values of all reads. Every block must be reachable.
    pub fn finish(self, body: &mut Body, flow: &Flow, form: Form, mut replacements: Replacements) {
        let [writes, reads] = [&self.writes, &self.reads].map(|list| Lists::grouped(self.states.len(), list));
        let mut solver = Solver::new(flow, form);
        let mut phis = Vec::new();
        for (variable, &(ty, _)) in self.states.iter().filter(|(variable, _)| !reads.get(variable.index()).is_empty()) {
            solver.place(variable, writes.get(variable.index()), reads.get(variable.index()));
            for &(block, stand_in) in reads.get(variable.index()) {
                replacements.insert(stand_in, solver.value(body, ty, block, false));
            }
            while let Some((block, phi)) = solver.unfilled.pop() {
                let predecessors = flow.cfg.predecessors(block).chunk_by(Block::eq).map(|edges| edges[0]);
                let entries: Vec<_> = predecessors.map(|from| (from, solver.value(body, ty, from, true))).collect();
                body.set_incoming(phi, &entries);
                phis.push((block.as_u32(), phi));
            }
        }
        let phis = Lists::grouped(body.blocks.len(), &phis);
        for (block, data) in body.blocks.iter_mut().filter(|(block, _)| !phis.get(block.index()).is_empty()) {
            data.insts.splice(0..0, phis.get(block.index()).iter().copied());
        }
        body.replace_all(&mut replacements);
    }
}

/// Finds the values of one variable at a time.
struct Solver<'a> {
    flow: &'a Flow,
    form: Form,
    /// Where a definition in a block needs phis, and where one in a loop does. Keeping the two apart keeps them
    /// linear in a nest of loops.
    block_joins: Lists<Block>,
    loop_joins: Lists<Block>,
    /// The last variable for which each loop's joins were taken.
    loop_seen: SecondaryMap<Loop, PackedOption<Variable>>,
    sites: Vec<Site>,
    /// May be stale, from an earlier variable.
    site_of: SecondaryMap<Block, u32>,
    /// From each of these preorder numbers on, the nearest site that dominates.
    spans: Vec<(u32, Option<usize>)>,
    unfilled: Vec<(Block, Value)>,
}

impl<'a> Solver<'a> {
    fn new(flow: &'a Flow, form: Form) -> Self {
        let Flow { cfg, loops, .. } = flow;
        let mut frontiers = forward_frontiers(flow);
        let mut by_loop = Vec::new();
        if form == Form::Minimal {
            by_loop.extend(loops.iter().map(|id| (id.as_u32(), loops.header(id))));
            let outward = |id| Some((loops.header(id).as_u32(), loops.header(loops.parent(id)?)));
            frontiers.extend(loops.iter().filter_map(outward));
        } else {
            for &from in cfg.reverse_postorder() {
                for &to in cfg.successors(from) {
                    by_loop.extend(loops.left_between(from, to).map(|id| (id.as_u32(), to)));
                }
            }
        }
        Solver {
            flow,
            form,
            block_joins: Lists::grouped(cfg.block_count(), &frontiers),
            loop_joins: Lists::grouped(loops.iter().len(), &by_loop),
            loop_seen: SecondaryMap::new(),
            sites: Vec::new(),
            site_of: SecondaryMap::new(),
            spans: Vec::new(),
            unfilled: Vec::new(),
        }
    }

    fn site(&mut self, block: Block) -> &mut Site {
        if self.sites.get(self.site_of[block] as usize).is_none_or(|site| site.block != block) {
            self.site_of[block] = self.sites.len() as u32;
            self.sites.push(Site { block, merges: false, phi: None, written: None });
        }
        &mut self.sites[self.site_of[block] as usize]
    }

    fn place(&mut self, variable: Variable, writes: &[(Block, Value)], reads: &[(Block, Value)]) {
        let Flow { cfg, dominators, loops } = self.flow;
        self.sites.clear();
        for &(block, value) in writes {
            self.site(block).written = Some(value);
        }
        // No read sees past a write that comes before all else. In loop-closed form, none sees a later block.
        let holds = |list: &[(Block, Value)], block| list.iter().any(|entry| entry.0 == block);
        let top = writes.iter().chain(reads).map(|entry| entry.0).reduce(|a, b| dominators.common(a, b));
        let top = top.filter(|&top| holds(writes, top) && !holds(reads, top));
        let last = reads.iter().map(|entry| cfg.position(entry.0)).max().filter(|_| self.form == Form::LoopClosed);
        let is_visible = |&&join: &&Block| {
            top.is_none_or(|top| top != join && dominators.dominates(top, join))
                && last.is_none_or(|last| cfg.position(join) <= last)
        };
        let (mut next, mut joins) = (0, Vec::new());
        while let Some(&Site { block, .. }) = self.sites.get(next) {
            joins.extend(self.block_joins.get(block.index()).iter().filter(is_visible));
            if let Some(id) = loops.innermost(block)
                && self.loop_seen[id] != variable.into()
            {
                self.loop_seen[id] = variable.into();
                joins.extend(self.loop_joins.get(id.index()).iter().filter(is_visible));
            }
            joins.drain(..).for_each(|join| self.site(join).merges = true);
            next += 1;
        }
        self.index_sites();
    }

    fn index_sites(&mut self) {
        let dominators = &self.flow.dominators;
        self.sites.sort_unstable_by_key(|site| dominators.preorder_range(site.block).start);
        self.spans.clear();
        self.spans.push((0, None));
        let mut open: Vec<(u32, usize)> = Vec::new();
        let ranges = self.sites.iter().map(|site| dominators.preorder_range(site.block));
        for (index, range) in ranges.chain(std::iter::once(u32::MAX..u32::MAX)).enumerate() {
            while let Some((end, _)) = open.pop_if(|(end, _)| *end <= range.start) {
                self.spans.push((end, open.last().map(|outer| outer.1)));
            }
            self.spans.push((range.start, Some(index)));
            open.push((range.end, index));
        }
    }

    fn nearest_site(&self, block: Block) -> Option<usize> {
        let number = self.flow.dominators.preorder_range(block).start;
        self.spans[self.spans.partition_point(|span| span.0 <= number) - 1].1
    }

    /// The variable's value at the end of a block, or at its start.
    fn value(&mut self, body: &mut Body, ty: Type, block: Block, at_end: bool) -> Value {
        let mut nearest = self.nearest_site(block);
        if !at_end && nearest.is_some_and(|index| self.sites[index].block == block && !self.sites[index].merges) {
            nearest = self.flow.dominators.immediate(block).and_then(|above| self.nearest_site(above));
        }
        let Some(index) = nearest else { return body.undef(ty) };
        let site = &mut self.sites[index];
        site.written.filter(|_| at_end || site.block != block).unwrap_or_else(|| {
            *site.phi.get_or_insert_with(|| {
                let phi = body.create(Op::Phi, ty, &[], Flags::empty(), Span::NONE);
                self.unfilled.push((site.block, phi));
                phi
            })
        })
    }
}

/// The pairs of a block and a member of its dominance frontier, but for those that back edges make.
fn forward_frontiers(flow: &Flow) -> Vec<(u32, Block)> {
    let mut pairs = Vec::new();
    let mut last_join = SecondaryMap::<Block, PackedOption<Block>>::with_capacity(flow.cfg.block_count());
    for &join in flow.cfg.reverse_postorder() {
        let top = flow.dominators.immediate(join);
        for &from in flow.cfg.predecessors(join).iter().filter(|&&from| !flow.dominators.dominates(join, from)) {
            let above = std::iter::successors(Some(from), |&block| flow.dominators.immediate(block));
            for block in above.take_while(|&block| Some(block) != top) {
                if std::mem::replace(&mut last_join[block], join.into()) == join.into() {
                    break;
                }
                pairs.push((block.as_u32(), join));
            }
        }
    }
    pairs
}

/// Gives phis to the uses that are `stale`, which is asked with the value, its block and the block of the use.
/// A pair `(original, copy)` in `copies` is one more definition of the original. Returns whether any use was stale.
pub fn repair(
    body: &mut Body,
    flow: &Flow,
    copies: &[(Value, Value)],
    stale: impl Fn(Value, Block, Block) -> bool,
    form: Form,
) -> bool {
    let homes: Homes = flow::homes(body);
    let mut variables = Variables::default();
    let mut variable_of = SecondaryMap::<Value, PackedOption<Variable>>::new();
    let mut defined = Vec::new();
    for block in body.blocks.keys() {
        for position in 0..body[block].insts.len() {
            let inst = body[block].insts[position];
            for index in 0..body.operands(inst).len() {
                let value = body.operand(inst, index);
                let Some(home) = homes[value].expand() else { continue };
                let place = flow::place_of_use(body, block, inst, index);
                if place != home && stale(value, home, place) {
                    if variable_of[value].is_none() {
                        variable_of[value] = variables.add(body.ty(value)).into();
                        defined.push((value, value));
                    }
                    body.operands_mut(inst)[index] = variables.read(body, variable_of[value].unwrap(), place);
                }
            }
        }
    }
    if defined.is_empty() {
        return false;
    }
    for &(original, definition) in defined.iter().chain(copies) {
        if let Some((variable, home)) = variable_of[original].expand().zip(homes[definition].expand()) {
            variables.write(variable, home, definition);
        }
    }
    variables.finish(body, flow, form, Replacements::default());
    true
}
