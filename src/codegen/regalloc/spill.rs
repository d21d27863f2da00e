//! Lowers one file's pressure to a limit by keeping values in memory.
//!
//! One scan evicts, wherever too many are live, the values whose next use is furthest for what they would cost. An
//! evicted value is stored once, after its definition, and keeps its register up to the eviction. From there on each
//! block that uses it reloads it. A constant is made anew instead, and an evicted phi joins its inputs in memory.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use crate::codegen::flow::Flow;
use crate::codegen::liveness::{Mentions, live_ranges};
use crate::codegen::program::{Action, Copies, File, Kind, Origin, Point, Program, Step};
use crate::mir::{BlockId, Inst, VReg};

const NEVER: Point = Point::MAX;

/// `limit` says how many of the file's variables may be live after an instruction, or anywhere else.
pub fn spill<'a>(program: &Program<'a>, flow: &Flow, file: File, limit: impl Fn(Option<&Inst>) -> u32) -> Program<'a> {
    let mut scan = Scan::new(program, flow, file);
    scan.run(limit);
    let rewrite = Rewrite {
        old: program,
        new: program.blank(),
        memory: if file == File::Sgpr { File::Lane } else { File::Slot },
        cuts: scan.cuts,
        homes: SecondaryMap::new(),
        reloads: SecondaryMap::new(),
        reloaded: Vec::new(),
        before: Copies::default(),
        after: Copies::default(),
    };
    rewrite.run(&scan.evictions)
}

struct Scan<'a> {
    program: &'a Program<'a>,
    flow: &'a Flow<'a>,
    file: File,
    mentions: Mentions,
    /// For each mention, the frequencies of the blocks that hold it and the variable's later ones.
    reload_costs: Vec<f32>,
    /// The variables in registers, and some that have died since the list was last swept.
    residents: Vec<VReg>,
    /// Where each listed variable leaves its register; 0 for the others.
    until: SecondaryMap<VReg, Point>,
    /// The residents with one value are expected to share a register, so they count once and leave together.
    values: SecondaryMap<VReg, PackedOption<VReg>>,
    /// A carrier to which each variable is copied.
    carriers: SecondaryMap<VReg, PackedOption<VReg>>,
    /// The steps after this point no longer find the variable in its own register.
    cuts: SecondaryMap<VReg, Point>,
    evictions: Vec<(Point, VReg)>,
}

impl<'a> Scan<'a> {
    fn new(program: &'a Program<'a>, flow: &'a Flow<'a>, file: File) -> Scan<'a> {
        let mentions = Mentions::new(program, |variable| program.variables[variable].file == file);
        let mut reload_costs = vec![0.0; mentions.all.len()];
        for variable in program.variables.keys() {
            let (mut cost, mut block) = (0.0, None);
            for index in mentions.range(variable).rev() {
                let mention = mentions.all[index];
                if block.replace(mention.block) != Some(mention.block) {
                    cost += flow.frequency(mention.block);
                }
                reload_costs[index] = cost;
            }
        }
        let mut carriers: SecondaryMap<VReg, PackedOption<VReg>> = SecondaryMap::new();
        for step in program.steps.iter().filter(|step| matches!(step.action, Action::Copy(Origin::PhiInputs))) {
            for (carrier, source) in program.pairs(step) {
                carriers[source] = carriers[source].expand().or(Some(carrier)).into();
            }
        }
        let values = SecondaryMap::new();
        let (until, cuts) = (SecondaryMap::new(), SecondaryMap::with_default(NEVER));
        Scan {
            program,
            flow,
            file,
            mentions,
            reload_costs,
            residents: Vec::new(),
            until,
            values,
            carriers,
            cuts,
            evictions: Vec::new(),
        }
    }

    fn run(&mut self, limit: impl Fn(Option<&Inst>) -> u32) {
        let program = self.program;
        let ranges = live_ranges(program, self.flow);
        let mut arrivals = Vec::new();
        for (variable, segments) in ranges.iter().filter(|&(it, _)| program.variables[it].file == self.file) {
            arrivals.extend(segments.iter().map(|segment| (segment.start, segment.end, variable, segment.value)));
        }
        arrivals.sort_unstable();
        let mut arrivals = arrivals.into_iter().peekable();
        for block in program.function.blocks.keys() {
            for (point, step) in program.steps_of(block) {
                while let Some((_, end, variable, value)) = arrivals.next_if(|arrival| arrival.0 == point) {
                    if self.cuts[variable] == NEVER {
                        self.admit(variable, value, end);
                    }
                }
                let inst = |step: &Step<'a>| if let Action::Inst(inst) = step.action { Some(inst) } else { None };
                let results = if inst(step).is_some() { program.defs(step) } else { &[] };
                let next = program.steps.get(point as usize + 1).filter(|next| inst(next).is_some());
                let sources = next.map_or(&[][..], |next| program.uses(next));
                for &variable in results.iter().chain(sources) {
                    if self.cuts[variable] != NEVER && self.until[variable] <= point + 1 {
                        self.admit(variable, variable, self.last_use_in(block, variable).max(point + 1));
                    }
                }
                let is_needed = |variable| results.contains(&variable) || sources.contains(&variable);
                self.make_room(block, point, limit(None), is_needed);
                let across = limit(inst(step));
                if across < limit(None) {
                    // What the next instruction reads can be reloaded once this one has done its damage.
                    self.make_room(block, point, across + results.len() as u32, |variable| results.contains(&variable));
                }
            }
        }
    }

    fn admit(&mut self, variable: VReg, value: VReg, until: Point) {
        self.values[variable] = value.into();
        if std::mem::replace(&mut self.until[variable], until) == 0 {
            self.residents.push(variable);
        }
    }

    fn last_use_in(&self, block: BlockId, variable: VReg) -> Point {
        let mentions = self.mentions.of(variable);
        mentions[mentions.partition_point(|mention| mention.block <= block) - 1].point
    }

    fn sweep(&mut self, point: Point) {
        self.residents.retain(|&variable| {
            let stays = self.until[variable] > point;
            if !stays {
                self.until[variable] = 0;
            }
            stays
        });
    }

    fn make_room(&mut self, block: BlockId, point: Point, limit: u32, is_needed: impl Fn(VReg) -> bool) {
        if self.residents.len() <= limit as usize {
            return;
        }
        self.sweep(point);
        if self.residents.len() <= limit as usize {
            return;
        }
        self.residents.sort_by_key(|&variable| self.values[variable]);
        let registers: Vec<&[VReg]> = self.residents.chunk_by(|&a, &b| self.values[a] == self.values[b]).collect();
        let Some(excess @ 1..) = registers.len().checked_sub(limit as usize) else { return };
        let merit = |sharers: &[VReg]| sharers.iter().map(|&it| self.merit(it, block, point)).fold(f32::MAX, f32::min);
        let candidates = registers.into_iter().filter(|sharers| !sharers.iter().any(|&variable| is_needed(variable)));
        let mut victims: Vec<(f32, &[VReg])> = candidates.map(|sharers| (merit(sharers), sharers)).collect();
        if excess < victims.len() {
            victims.select_nth_unstable_by(excess, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
            victims.truncate(excess);
        }
        for victim in victims.into_iter().flat_map(|(_, sharers)| sharers).copied().collect::<Vec<_>>() {
            if self.cuts[victim] == NEVER {
                self.cuts[victim] = self.cut(victim, block, point).0;
            }
            if let Some(partner) = self.program.partner(victim) {
                self.cuts[partner] = 0;
            }
            self.until[victim] = 0;
            self.evictions.push((point, victim));
        }
        self.sweep(point);
    }

    /// The cut of a variable that is first evicted here, and the point at which the code there is next reached. A value
    /// from outside a loop cannot leave its register within it.
    fn cut(&self, variable: VReg, block: BlockId, point: Point) -> (Point, Point) {
        let info = self.program.variables[variable];
        if !info.is_ssa() || matches!(info.kind, Kind::Phi(_)) {
            return (0, self.program.end());
        }
        let def_block = self.mentions.of(variable)[0].block;
        match self.flow.outermost_loop(block, |it| !it.holds(def_block)) {
            Some(found) => (self.program.points(found.header).start, self.program.points(found.last).end),
            None => (point, point),
        }
    }

    /// How long evicting the variable frees a register, for each instruction that it costs.
    fn merit(&self, mut variable: VReg, block: BlockId, mut point: Point) -> f32 {
        if let Kind::Carrier(phi) = self.program.variables[variable].kind {
            (variable, point) = (phi, self.mentions.of(phi)[0].point);
        }
        let (mentions, first) = (self.mentions.of(variable), self.mentions.range(variable).start);
        let after = |point| mentions.partition_point(|mention| mention.point <= point);
        let next = mentions.get(after(point)).map(|mention| mention.point);
        let (next, reloads, stores) = if self.cuts[variable] == NEVER {
            let (cut, wrap) = self.cut(variable, block, point);
            let reloaded = after(cut);
            let again = mentions.get(reloaded).filter(|it| it.point <= point).map(|it| wrap + (it.point - cut));
            let reloads = mentions.get(reloaded).map_or(0.0, |_| self.reload_costs[first + reloaded]);
            (next.into_iter().chain(again).min(), reloads, self.flow.frequency(mentions[0].block))
        } else {
            (next, self.flow.frequency(block), 0.0)
        };
        let is_constant = matches!(self.program.variables[variable].kind, Kind::Const(_));
        // The input of a phi in memory is stored in any case.
        let is_bound_for_memory = self.carriers[variable].expand().is_some_and(|carrier| self.cuts[carrier] != NEVER);
        let cost = if is_constant || is_bound_for_memory { reloads / 8.0 } else { reloads + stores };
        (next.unwrap_or(self.program.end()) - point) as f32 / cost.max(0.125)
    }
}

struct Rewrite<'a, 'b> {
    old: &'b Program<'a>,
    new: Program<'a>,
    memory: File,
    cuts: SecondaryMap<VReg, Point>,
    /// The constant or the memory from which each spilled variable is reloaded.
    homes: SecondaryMap<VReg, PackedOption<VReg>>,
    /// The variable that holds each spilled one in a register for now.
    reloads: SecondaryMap<VReg, PackedOption<VReg>>,
    reloaded: Vec<VReg>,
    before: Copies,
    after: Copies,
}

impl<'a> Rewrite<'a, '_> {
    fn run(mut self, evictions: &[(Point, VReg)]) -> Program<'a> {
        let old = self.old;
        let mut evictions = evictions.iter().peekable();
        let (mut defs, mut uses) = (Vec::new(), Vec::new());
        for (point, step) in (0..).zip(&old.steps) {
            match step.action {
                Action::Label => {
                    self.reloaded.drain(..).for_each(|variable| self.reloads[variable] = None.into());
                    self.new.push(step.action, &[], &[]);
                }
                Action::Inst(_) => {
                    uses.splice(.., old.uses(step).iter().map(|&source| self.register_of(source, point)));
                    defs.splice(.., old.defs(step).iter().map(|&def| self.result(def)));
                    self.new.insert(&mut self.before);
                    self.new.push(step.action, &defs, &uses);
                }
                Action::Copy(origin) => {
                    uses.splice(.., old.uses(step).iter().map(|&source| self.holder_of(source, point)));
                    for (&def, &source) in old.defs(step).iter().zip(&uses) {
                        if self.cuts[def] > point {
                            let def = self.result(def);
                            self.before.add(def, source);
                        } else if !self.is_constant(def) {
                            let home = self.home(def);
                            self.before.add(home, source);
                            self.reloads[def] = None.into();
                        }
                    }
                    self.new.push_copies(origin, &mut self.before);
                }
            }
            self.new.insert(&mut self.after);
            while let Some(&(_, victim)) = evictions.next_if(|eviction| eviction.0 == point) {
                self.reloads[victim] = None.into();
            }
        }
        self.new
    }

    fn is_constant(&self, variable: VReg) -> bool {
        matches!(self.old.variables[variable].kind, Kind::Const(_))
    }

    fn home(&mut self, variable: VReg) -> VReg {
        if self.homes[variable].is_none() {
            let home = match self.old.variables[variable].kind {
                Kind::Const(bits) => self.new.new_constant(bits),
                kind @ Kind::Carrier(_) => self.new.new_variable(self.memory, kind),
                _ => self.new.new_variable(self.memory, Kind::Plain),
            };
            self.homes[variable] = home.into();
        }
        self.homes[variable].unwrap()
    }

    /// Where the step at this point finds the variable's value, which may be in memory.
    fn holder_of(&mut self, variable: VReg, point: Point) -> VReg {
        if point <= self.cuts[variable] {
            variable
        } else {
            self.reloads[variable].expand().unwrap_or_else(|| self.home(variable))
        }
    }

    fn register_of(&mut self, variable: VReg, point: Point) -> VReg {
        let holder = self.holder_of(variable, point);
        if self.new.variables[holder].file == self.old.variables[variable].file {
            return holder;
        }
        let reload = self.stand_in(variable);
        self.before.add(reload, holder);
        reload
    }

    fn stand_in(&mut self, variable: VReg) -> VReg {
        let info = self.old.variables[variable];
        let stand_in =
            self.new.new_variable(info.file, if self.is_constant(variable) { info.kind } else { Kind::Plain });
        self.reloads[variable] = stand_in.into();
        self.reloaded.push(variable);
        stand_in
    }

    /// The register that a step defines for this variable. It is stored afterwards if the variable is spilled.
    fn result(&mut self, variable: VReg) -> VReg {
        if self.cuts[variable] == NEVER || self.is_constant(variable) {
            return variable;
        }
        let register = if self.old.variables[variable].is_ssa() { variable } else { self.stand_in(variable) };
        let home = self.home(variable);
        self.after.add(home, register);
        register
    }
}
