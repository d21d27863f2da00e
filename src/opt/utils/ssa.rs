//! Builds SSA form for variables with several definitions.
//!
//! A variable needs a phi where two of its definitions meet: in the iterated dominance frontier of its writes (Cytron
//! et al., TOPLAS 1991). The blocks that write it or may need a phi are its *sites*. A read takes the value of the
//! nearest site that dominates it. A phi is made only when a read, or another phi, asks for that value.
//!
//! A client gives the reads and writes to [`Variables`] in one walk. A read whose value comes from another block gets a
//! placeholder, which [`Variables::finish`] replaces.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::defining_blocks;
use crate::analysis::LoopNest;
use crate::diag::Span;
use crate::graph::{Lists, Loop};
use crate::ir::{Block, Body, Flags, Op, Replacements, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Variable(u32);
entity_impl!(Variable, "variable");

/// Which phis are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum SsaForm {
    /// Those where definitions meet.
    Minimal,
    /// Also those on the edges that leave a definition's loop. Each variable has one write, which dominates its reads.
    LoopClosed,
}

/// A value that a variable has in a block.
#[derive(Clone, Copy)]
struct ValueIn {
    block: Block,
    value: Value,
}

struct VariableState {
    ty: Type,
    /// The variable's value in the block that last read or wrote it.
    latest: Option<ValueIn>,
}

/// The reads and writes of variables. Those of one block are to be given together, and in order.
#[derive(Default)]
pub struct Variables {
    states: PrimaryMap<Variable, VariableState>,
    /// Both lists are keyed by the variable's number.
    writes: Vec<(u32, ValueIn)>,
    /// The placeholders for the values that variables have on entry to blocks.
    reads: Vec<(u32, ValueIn)>,
}

impl Variables {
    pub fn add(&mut self, ty: Type) -> Variable {
        self.states.push(VariableState { ty, latest: None })
    }

    pub fn write(&mut self, variable: Variable, block: Block, value: Value) {
        let written = ValueIn { block, value };
        self.states[variable].latest = Some(written);
        self.writes.push((variable.as_u32(), written));
    }

    pub fn read(&mut self, body: &mut Body, variable: Variable, block: Block) -> Value {
        let state = &mut self.states[variable];
        if let Some(latest) = state.latest
            && latest.block == block
        {
            return latest.value;
        }
        let placeholder = ValueIn { block, value: empty_phi(body, state.ty) };
        state.latest = Some(placeholder);
        self.reads.push((variable.as_u32(), placeholder));
        placeholder.value
    }

    /// Places the phis, and applies `replacements` together with the values of all reads.
    pub fn finish(self, body: &mut Body, nest: &LoopNest, form: SsaForm, mut replacements: Replacements) {
        let all_writes = Lists::grouped(self.states.len(), &self.writes);
        let all_reads = Lists::grouped(self.states.len(), &self.reads);
        let mut solver = Solver::new(nest, form);
        let mut phis = Vec::new();
        for (variable, &VariableState { ty, .. }) in &self.states {
            let reads = all_reads.get(variable.index());
            if reads.is_empty() {
                continue;
            }
            solver.find_sites(variable, all_writes.get(variable.index()), reads);
            for read in reads {
                replacements.insert(read.value, solver.value_at_start(body, ty, read.block));
            }
            while let Some(ValueIn { block, value: phi }) = solver.empty_phis.pop() {
                let mut entries = Vec::new();
                for from in nest.cfg.distinct_predecessors(block) {
                    entries.push((from, solver.value_at_end(body, ty, from)));
                }
                body.set_incoming(phi, &entries);
                phis.push((block.as_u32(), phi));
            }
        }

        let phis = Lists::grouped(body.blocks.len(), &phis);
        for (block, data) in &mut body.blocks {
            if !phis.get(block.index()).is_empty() {
                data.insts.splice(0..0, phis.get(block.index()).iter().copied());
            }
        }
        body.replace_all(&mut replacements);
    }
}

fn empty_phi(body: &mut Body, ty: Type) -> Value {
    body.create(Op::Phi, ty, &[], Flags::empty(), Span::NONE)
}

/// A block in which a variable gets a value.
#[derive(Clone, Copy)]
struct Site {
    block: Block,
    /// Whether definitions meet at the block's start.
    is_join: bool,
    /// The join's phi, once something has asked for it.
    phi: Option<Value>,
    /// The block's last write.
    written: Option<Value>,
}

/// A run of blocks, in a preorder of the dominator tree, that have one nearest dominating site.
struct Run {
    first_preorder_number: u32,
    site: Option<usize>,
}

/// Finds the values of one variable at a time.
struct Solver<'a> {
    nest: &'a LoopNest,
    form: SsaForm,
    /// Where a definition in a block needs phis, and where one in a loop does. Keeping the two apart keeps their size
    /// linear in a nest of loops.
    block_joins: Lists<Block>,
    loop_joins: Lists<Block>,
    /// The last variable for which each loop's joins were taken.
    loop_seen: SecondaryMap<Loop, PackedOption<Variable>>,
    sites: Vec<Site>,
    /// Indices into `sites`. An entry may be left over from an earlier variable, so it is checked before use.
    site_of: SecondaryMap<Block, u32>,
    runs: Vec<Run>,
    /// The phis whose entries are still to be found.
    empty_phis: Vec<ValueIn>,
}

impl<'a> Solver<'a> {
    fn new(nest: &'a LoopNest, form: SsaForm) -> Self {
        let LoopNest { cfg, loops, .. } = nest;
        let mut block_joins = forward_frontiers(nest);
        let mut loop_joins = Vec::new();
        match form {
            // A definition in a loop needs a phi at its header, and that phi needs one at the next header out.
            SsaForm::Minimal => {
                for id in loops.iter() {
                    loop_joins.push((id.as_u32(), loops.header(id)));
                    if let Some(parent) = loops.parent(id) {
                        block_joins.push((loops.header(id).as_u32(), loops.header(parent)));
                    }
                }
            }
            // A definition in a loop needs a phi at each exit.
            SsaForm::LoopClosed => {
                for &from in cfg.reverse_postorder() {
                    for &to in cfg.successors(from) {
                        loop_joins.extend(loops.left_between(from, to).map(|id| (id.as_u32(), to)));
                    }
                }
            }
        }
        Solver {
            nest,
            form,
            block_joins: Lists::grouped(cfg.block_count(), &block_joins),
            loop_joins: Lists::grouped(loops.iter().len(), &loop_joins),
            loop_seen: SecondaryMap::new(),
            sites: Vec::new(),
            site_of: SecondaryMap::new(),
            runs: Vec::new(),
            empty_phis: Vec::new(),
        }
    }

    /// The block's site, which is added if it is new.
    fn site(&mut self, block: Block) -> &mut Site {
        if self.sites.get(self.site_of[block] as usize).is_none_or(|site| site.block != block) {
            self.site_of[block] = self.sites.len() as u32;
            self.sites.push(Site { block, is_join: false, phi: None, written: None });
        }
        &mut self.sites[self.site_of[block] as usize]
    }

    fn find_sites(&mut self, variable: Variable, writes: &[ValueIn], reads: &[ValueIn]) {
        self.sites.clear();
        for write in writes {
            self.site(write.block).written = Some(write.value);
        }

        let may_be_read = join_filter(self.nest, self.form, writes, reads);
        let mut joins = Vec::<Block>::new();
        let mut next = 0;
        while let Some(&Site { block, .. }) = self.sites.get(next) {
            next += 1;
            joins.extend(self.block_joins.get(block.index()));
            if let Some(id) = self.nest.loops.innermost(block)
                && self.loop_seen[id] != variable.into()
            {
                self.loop_seen[id] = variable.into();
                joins.extend(self.loop_joins.get(id.index()));
            }
            for join in joins.drain(..).filter(|&join| may_be_read(join)) {
                self.site(join).is_join = true;
            }
        }
        self.find_runs();
    }

    /// The blocks that a site dominates are a range of preorder numbers, and these ranges nest.
    fn find_runs(&mut self) {
        let dominators = &self.nest.dominators;
        self.sites.sort_unstable_by_key(|site| dominators.preorder_range(site.block).start);
        self.runs.clear();
        self.runs.push(Run { first_preorder_number: 0, site: None });

        // The end and the index of each site whose range has started but not ended. An empty last range ends them all.
        let mut open: Vec<(u32, usize)> = Vec::new();
        let ranges = self.sites.iter().map(|site| dominators.preorder_range(site.block));
        for (index, range) in ranges.chain(std::iter::once(u32::MAX..u32::MAX)).enumerate() {
            while let Some((end, _)) = open.pop_if(|(end, _)| *end <= range.start) {
                self.runs.push(Run { first_preorder_number: end, site: open.last().map(|&(_, outer)| outer) });
            }
            self.runs.push(Run { first_preorder_number: range.start, site: Some(index) });
            open.push((range.end, index));
        }
    }

    /// The nearest site that dominates a block, which may be the block's own.
    fn nearest_site(&self, block: Block) -> Option<usize> {
        let number = self.nest.dominators.preorder_range(block).start;
        self.runs[self.runs.partition_point(|run| run.first_preorder_number <= number) - 1].site
    }

    fn value_at_start(&mut self, body: &mut Body, ty: Type, block: Block) -> Value {
        if let Some(index) = self.nearest_site(block)
            && self.sites[index].block == block
            && self.sites[index].is_join
        {
            return self.phi_of(body, ty, index);
        }
        match self.nest.dominators.immediate(block) {
            Some(above) => self.value_at_end(body, ty, above),
            None => body.undef(ty),
        }
    }

    fn value_at_end(&mut self, body: &mut Body, ty: Type, block: Block) -> Value {
        let Some(index) = self.nearest_site(block) else { return body.undef(ty) };
        match self.sites[index].written {
            Some(value) => value,
            None => self.phi_of(body, ty, index),
        }
    }

    fn phi_of(&mut self, body: &mut Body, ty: Type, index: usize) -> Value {
        let site = &mut self.sites[index];
        if let Some(phi) = site.phi {
            return phi;
        }
        let phi = empty_phi(body, ty);
        site.phi = Some(phi);
        self.empty_phis.push(ValueIn { block: site.block, value: phi });
        phi
    }
}

/// A cheap test of whether a read might see a phi at a join. It keeps the search for a local variable's joins local.
fn join_filter<'a>(
    nest: &'a LoopNest,
    form: SsaForm,
    writes: &[ValueIn],
    reads: &[ValueIn],
) -> impl Fn(Block) -> bool + use<'a> {
    let LoopNest { cfg, dominators, .. } = nest;

    // No read sees past a write that dominates all other reads and writes.
    let holds = |list: &[ValueIn], block| list.iter().any(|entry| entry.block == block);
    let top = writes.iter().chain(reads).map(|entry| entry.block).reduce(|a, b| dominators.common(a, b));
    let first_write = top.filter(|&top| holds(writes, top) && !holds(reads, top));

    // In loop-closed form no value goes round a back edge, so no read sees a later block.
    let last_position = match form {
        SsaForm::Minimal => None,
        SsaForm::LoopClosed => reads.iter().map(|read| cfg.position(read.block)).max(),
    };
    move |join| {
        first_write.is_none_or(|first| first != join && dominators.dominates(first, join))
            && last_position.is_none_or(|last| cfg.position(join) <= last)
    }
}

/// The pairs of a block's number and a member of its dominance frontier, but for those that back edges make.
fn forward_frontiers(LoopNest { cfg, dominators, .. }: &LoopNest) -> Vec<(u32, Block)> {
    let mut pairs = Vec::new();
    let mut last_join = SecondaryMap::<Block, PackedOption<Block>>::with_capacity(cfg.block_count());
    for &join in cfg.reverse_postorder() {
        let top = dominators.immediate(join);
        for &from in cfg.predecessors(join).iter().filter(|&&from| !dominators.dominates(join, from)) {
            let ancestors = std::iter::successors(Some(from), |&block| dominators.immediate(block));
            for block in ancestors.take_while(|&block| Some(block) != top) {
                if last_join[block] == join.into() {
                    break;
                }
                last_join[block] = join.into();
                pairs.push((block.as_u32(), join));
            }
        }
    }
    pairs
}

/// A copy of an instruction, which is one more definition of the original's value.
#[derive(Clone, Copy)]
pub struct CopiedValue {
    pub original: Value,
    pub copy: Value,
}

/// Restores SSA form after an edit of the control flow. `needs_phis` is asked about each use in another block than its
/// definition's: with the defining block, and then the using block. A phi uses its operand in the predecessor.
pub fn repair(
    body: &mut Body,
    nest: &LoopNest,
    form: SsaForm,
    copied: &[CopiedValue],
    needs_phis: impl Fn(Block, Block) -> bool,
) {
    let defining = defining_blocks(body);
    let mut variables = Variables::default();
    let mut variable_of = SecondaryMap::<Value, PackedOption<Variable>>::new();
    let mut originals = Vec::new();
    for block in body.blocks.keys() {
        for position in 0..body[block].insts.len() {
            let inst = body[block].insts[position];
            for index in 0..body.operands(inst).len() {
                let value = body.operand(inst, index);
                let Some(defined_in) = defining[value].expand() else { continue };
                let used_in = if body.op(inst).is_phi() { body.labels(inst)[index] } else { block };
                if used_in == defined_in || !needs_phis(defined_in, used_in) {
                    continue;
                }
                if variable_of[value].is_none() {
                    variable_of[value] = variables.add(body.ty(value)).into();
                    originals.push(CopiedValue { original: value, copy: value });
                }
                body.operands_mut(inst)[index] = variables.read(body, variable_of[value].unwrap(), used_in);
            }
        }
    }
    if originals.is_empty() {
        return;
    }

    for &CopiedValue { original, copy } in originals.iter().chain(copied) {
        if let Some(variable) = variable_of[original].expand()
            && let Some(block) = defining[copy].expand()
        {
            variables.write(variable, block, copy);
        }
    }
    variables.finish(body, nest, form, Replacements::default());
}
