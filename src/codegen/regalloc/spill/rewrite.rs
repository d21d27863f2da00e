//! Adds the stores and reloads that a plan calls for, as copies to and from variables in memory.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::Plan;
use crate::codegen::listing::{Action, CopyOrigin, File, Listing, Point, Step, StepOperands, VariableKind};
use crate::mir::VReg;

pub(super) fn rewrite<'a>(listing: &Listing<'a>, file: File, plan: &Plan) -> Listing<'a> {
    let mut rewriter = Rewriter {
        old: listing,
        new: listing.blank(),
        plan,
        memory: if file == File::Sgpr { File::Lane } else { File::Slot },
        homes: SecondaryMap::new(),
        reloads: SecondaryMap::new(),
        reloaded: Vec::new(),
        operands: StepOperands::default(),
        copies_before: StepOperands::default(),
        stores: StepOperands::default(),
    };

    let mut evictions = plan.evictions.iter().peekable();
    for (point, step) in &listing.steps {
        match step.action {
            Action::Label => rewriter.label(),
            Action::Inst(_) => rewriter.inst(point, step),
            Action::Copy(origin) => rewriter.copy(point, step, origin),
        }
        rewriter.new.insert_copy(&mut rewriter.stores);
        while let Some(&(_, victim)) = evictions.next_if(|&&(evicted_at, _)| evicted_at == point) {
            rewriter.reloads[victim] = None.into();
        }
    }
    rewriter.new
}

struct Rewriter<'a, 'b> {
    old: &'b Listing<'a>,
    new: Listing<'a>,
    plan: &'b Plan,
    /// The file to which variables are spilled.
    memory: File,
    /// The constant or the memory from which each spilled variable is reloaded.
    homes: SecondaryMap<VReg, PackedOption<VReg>>,
    /// The variable that holds each spilled one in a register for now.
    reloads: SecondaryMap<VReg, PackedOption<VReg>>,
    /// The variables that this block has reloaded.
    reloaded: Vec<VReg>,

    // The rest is about the step at hand.
    operands: StepOperands,
    copies_before: StepOperands,
    stores: StepOperands,
}

impl<'a> Rewriter<'a, '_> {
    fn label(&mut self) {
        for variable in self.reloaded.drain(..) {
            self.reloads[variable] = None.into();
        }
        self.new.push(Action::Label, &[], &[]);
    }

    fn inst(&mut self, point: Point, step: &Step<'a>) {
        let old = self.old;
        self.operands.clear();
        for &source in old.uses(step) {
            let register = self.register_for_use(source, point);
            self.operands.uses.push(register);
        }
        for &def in old.defs(step) {
            let register = self.register_for_def(def);
            self.operands.defs.push(register);
        }

        self.new.insert_copy(&mut self.copies_before);
        self.new.push(step.action, &self.operands.defs, &self.operands.uses);
    }

    /// A copy reads and writes memory itself. All its sources are looked up before any of its results changes that.
    fn copy(&mut self, point: Point, step: &Step, origin: CopyOrigin<'a>) {
        let old = self.old;
        self.operands.clear();
        for &source in old.uses(step) {
            let holder = self.holder_of(source, point);
            self.operands.uses.push(holder);
        }

        for (index, &def) in old.defs(step).iter().enumerate() {
            let source = self.operands.uses[index];
            if point < self.plan.cuts[def] {
                let register = self.register_for_def(def);
                self.copies_before.add_copy(register, source);
            } else if !old.variables[def].is_constant() {
                let home = self.home(def);
                self.copies_before.add_copy(home, source);
                self.reloads[def] = None.into();
            }
        }
        self.new.push_copy(origin, &mut self.copies_before);
    }

    fn home(&mut self, variable: VReg) -> VReg {
        if let Some(home) = self.homes[variable].expand() {
            return home;
        }
        let home = match self.old.variables[variable].kind {
            VariableKind::Const(bits) => self.new.new_constant(bits),
            kind @ VariableKind::PhiTemporary(_) => self.new.new_variable(self.memory, kind),
            _ => self.new.new_variable(self.memory, VariableKind::Ordinary),
        };
        self.homes[variable] = home.into();
        home
    }

    /// Where the step at this point finds the variable's value, which may be in memory.
    fn holder_of(&mut self, variable: VReg, point: Point) -> VReg {
        if point <= self.plan.cuts[variable] {
            return variable;
        }
        self.reloads[variable].expand().unwrap_or_else(|| self.home(variable))
    }

    /// Reloads the variable if no register holds it.
    fn register_for_use(&mut self, variable: VReg, point: Point) -> VReg {
        let holder = self.holder_of(variable, point);
        if self.new.variables[holder].file == self.old.variables[variable].file {
            return holder;
        }
        let reload = self.new_reload(variable);
        self.copies_before.add_copy(reload, holder);
        reload
    }

    /// Has the result stored after the step, if the variable is spilled.
    fn register_for_def(&mut self, variable: VReg) -> VReg {
        let info = self.old.variables[variable];
        if !self.plan.is_spilled(variable) || info.is_constant() {
            return variable;
        }
        let register = if info.is_ssa() { variable } else { self.new_reload(variable) };
        let home = self.home(variable);
        self.stores.add_copy(home, register);
        register
    }

    /// A fresh variable that holds this one in a register, until it is evicted or the block ends.
    fn new_reload(&mut self, variable: VReg) -> VReg {
        let info = self.old.variables[variable];
        let kind = if info.is_constant() { info.kind } else { VariableKind::Ordinary };
        let reload = self.new.new_variable(info.file, kind);
        self.reloads[variable] = reload.into();
        self.reloaded.push(variable);
        reload
    }
}
