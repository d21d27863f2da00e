//! Looks at the code after a load, to tell what the load is for.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::idioms::{compares, is_coherent};
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Flags, Form, Format, Inst, Layouts, Operand, Reg, RegSet, Role};
use crate::run::emulator::program::Program;
use crate::run::emulator::step::Step;

/// How many instructions an idiom may span.
const WINDOW: usize = 48;
const LONGEST_LOOP: usize = 1000;

struct Decoded {
    address: u64,
    inst: Inst,
    next: u64,
    /// These three take in both instructions of a dual issue. The registers include scc.
    reads: RegSet,
    writes: RegSet,
    selects: bool,
}

impl Decoded {
    fn at(address: u64, program: &Program) -> Option<Decoded> {
        let (inst, next) = program.decode(address).ok()?;
        let dual = if inst.form == Form::Dual { program.decode_dual(address) } else { None };
        let mut decoded = Decoded { address, inst, next, reads: RegSet::EMPTY, writes: RegSet::EMPTY, selects: false };
        for part in [inst].into_iter().chain(dual.map(|dual| dual.second)) {
            let scc_if = |flag| part.opcode.info().has(flag).then_some(Reg::SCC);
            decoded.reads.extend(part.read_in(program.processor.wave_size).chain(scc_if(Flags::READS_SCC)));
            decoded.writes.extend(part.written_in(program.processor.wave_size).chain(scc_if(Flags::WRITES_SCC)));
            decoded.selects |= part.opcode == v_cndmask_b32;
        }
        // A function's result starts in v0.
        decoded.reads.extend((inst.opcode == s_setpc_b64).then_some(Reg::vgpr(0, 1)));
        Some(decoded)
    }

    fn steers(&self) -> bool {
        self.inst.opcode.info().has(Flags::BRANCH | Flags::TERMINATOR) || self.writes.overlaps(Reg::EXEC)
    }

    /// The addresses of the loop that it closes, if it is a branch to an earlier address.
    fn closed_loop(&self) -> Option<Range<u64>> {
        let info = self.inst.opcode.info();
        let distance = self.inst.operands[0].constant().filter(|_| info.has(Flags::BRANCH))? as i16;
        (distance < 0).then(|| self.next.wrapping_add_signed(4 * i64::from(distance))..self.next)
    }

    /// Whether it writes memory or meets other waves. No idiom reaches across that.
    fn has_effect(&self) -> bool {
        let opcode = self.inst.opcode;
        opcode.info().has(Flags::STORE | Flags::CALL) || matches!(opcode, s_barrier | s_barrier_signal | s_barrier_wait)
    }
}

/// The program's code, as far as it has been searched for idioms.
pub struct Code<'a> {
    program: &'a Program,
    decoded: RefCell<FxHashMap<u64, Option<Rc<Decoded>>>>,
}

impl<'a> Code<'a> {
    pub fn new(program: &'a Program) -> Code<'a> {
        Code { program, decoded: RefCell::default() }
    }

    pub fn layouts(&self) -> Layouts {
        self.program.processor.layouts
    }

    /// The instructions from an address on, in the order of the file.
    fn from(&self, start: u64) -> impl Iterator<Item = Rc<Decoded>> {
        let decode = |address| Decoded::at(address, self.program).map(Rc::new);
        let at = move |address| self.decoded.borrow_mut().entry(address).or_insert_with(|| decode(address)).clone();
        std::iter::successors(at(start), move |last| at(last.next))
    }

    /// Whether it may be a store to the stack. A flat store may be one, and so may any buffer store on gfx6, unless a
    /// wait follows it as after a volatile one.
    fn may_spill(&self, store: &Decoded) -> bool {
        let info = store.inst.opcode.info();
        let waits = |next: Rc<Decoded>| {
            matches!(next.inst.opcode, s_waitcnt | s_waitcnt_vscnt | s_wait_storecnt | s_wait_storecnt_dscnt)
        };
        info.access.is_some_and(|access| access.kind == AccessKind::Store)
            && match info.format {
                Format::Scratch => true,
                Format::Mubuf if store.inst.modifiers.addr64 => false,
                Format::Mubuf if self.program.processor.has_flat => true,
                Format::Mubuf | Format::Flat => !self.from(store.next).next().is_some_and(waits),
                _ => false,
            }
    }

    /// The first of so many instructions after a load that has an effect, and is no spill.
    fn next_effect(&self, load: &Step, reach: usize) -> Option<Rc<Decoded>> {
        self.from(load.next).take(reach).find(|decoded| decoded.has_effect() && !self.may_spill(decoded))
    }

    pub fn precedes_call_in_loop(&self, load: &Step) -> bool {
        let Some(next) = self.next_effect(load, 4 * WINDOW) else { return false };
        next.inst.opcode.info().has(Flags::CALL) && self.loops_around(next.address..next.next).next().is_some()
    }

    pub fn precedes_compare_and_swap(&self, load: &Step) -> bool {
        let Some(next) = self.next_effect(load, 2 * WINDOW) else { return false };
        let kind = next.inst.opcode.info().access.map(|access| access.kind);
        matches!(kind, Some(AccessKind::AtomicReturn(atomic)) if compares(atomic))
    }

    /// Whether a load's value goes to a `v_cndmask_b32` before it leaves the vector registers.
    pub fn feeds_selection(&self, load: &Step) -> bool {
        let stays_in_vgprs = |decoded: &Rc<Decoded>| {
            decoded.inst.opcode.info().format.is_valu() && !decoded.writes.intersects(&RegSet::SCALAR)
        };
        dependents(load, self.from(load.next).take(WINDOW)).take_while(stays_in_vgprs).any(|decoded| decoded.selects)
    }

    /// The code from an address on, as far as a loop may reach.
    fn ahead(&self, start: u64) -> impl Iterator<Item = Rc<Decoded>> {
        self.from(start).take(LONGEST_LOOP)
    }

    /// The addresses of the loops around an instruction's bytes, from the innermost out.
    fn loops_around(&self, inst: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let loops = self.ahead(inst.end).filter_map(|decoded| decoded.closed_loop());
        loops.filter(move |addresses| addresses.start <= inst.start)
    }

    fn within(&self, addresses: Range<u64>) -> impl Iterator<Item = Rc<Decoded>> {
        self.from(addresses.start).take_while(move |decoded| decoded.address < addresses.end)
    }

    /// Whether a load stands in a loop, has been peeled off one, or stands in a function that a loop may call.
    pub fn may_repeat(&self, load: &Step) -> bool {
        let mut loops = self.from(load.next).take(2 * WINDOW).filter_map(|decoded| decoded.closed_loop());
        let is_like_load = |decoded: Rc<Decoded>| {
            let [own, other] = [&load.inst, &decoded.inst].map(|inst| (inst.opcode, is_coherent(inst)));
            own == other
        };
        let end = || self.ahead(load.next).find(|decoded| matches!(decoded.inst.opcode, s_setpc_b64 | s_endpgm));
        self.loops_around(load.address..load.next).next().is_some()
            || loops.next().is_some_and(|addresses| self.within(addresses).any(is_like_load))
            || end().is_some_and(|end| end.inst.opcode == s_setpc_b64)
    }

    pub fn is_in_sleeping_loop(&self, load: &Step) -> bool {
        let innermost = self.loops_around(load.address..load.next).next().unwrap_or_default();
        self.within(innermost).any(|decoded| decoded.inst.opcode == s_sleep)
    }

    /// Whether a load's value decides a branch in its loops, or goes where it cannot be followed.
    pub fn may_decide_branch(&self, load: &Step) -> bool {
        let path: Vec<_> = match self.loops_around(load.address..load.next).last() {
            Some(outermost) => self.within(load.next..outermost.end).chain(self.within(outermost)).collect(),
            None => self.from(load.next).take(WINDOW).collect(),
        };
        dependents(load, path.into_iter()).any(|decoded| decoded.steers() || self.may_spill(&decoded))
    }

    /// Whether a load waits for a flag: it stands in a loop that writes no memory, and its address stays the same. A
    /// compiler would have hoisted a plain load out of that. It may also have peeled the loop's first load off.
    pub fn polls(&self, load: &Step) -> bool {
        let mut ahead = self.from(load.next).take(WINDOW).take_while(|decoded| !decoded.has_effect());
        let Some(Range { start, end }) = ahead.find_map(|decoded| decoded.closed_loop()) else {
            return false;
        };
        let body: Vec<_> = self.within(start..end).take(WINDOW).collect();
        if body.last().is_none_or(|last| last.next != end) || body.iter().any(|decoded| decoded.has_effect()) {
            return false;
        }

        let is_like_load =
            |inst: &Inst| inst.opcode == load.inst.opcode && inst.modifiers.offset == load.inst.modifiers.offset;
        let is_load = |decoded: &Decoded| {
            if start <= load.address { decoded.address == load.address } else { is_like_load(&decoded.inst) }
        };
        (0..body.len()).any(|position| {
            let address = [Role::Addr, Role::Base, Role::Offset].map(|role| body[position].inst.operand(role));
            is_load(&body[position]) && address.into_iter().all(|operand| is_invariant(&body, position, operand))
        })
    }
}

/// The instructions on a path that read a load's value, or what has been computed from it.
fn dependents(load: &Step, path: impl Iterator<Item = Rc<Decoded>>) -> impl Iterator<Item = Rc<Decoded>> {
    let mut holders = load.writes;
    // Once a branch or a change of exec has come, a write may not reach the lanes that hold the value.
    let mut is_straight = true;
    path.filter(move |decoded| {
        let depends = decoded.reads.intersects(&holders);
        if depends {
            holders |= decoded.writes;
        } else {
            holders &= !(if is_straight { decoded.writes } else { decoded.writes & !RegSet::VECTOR });
        }
        is_straight &= !decoded.steers();
        depends
    })
}

/// Whether an operand has the same value each time that the loop comes to this position: nothing in the loop writes it,
/// or its last write before the position copies a constant or a scalar register that nothing in the loop writes.
fn is_invariant(body: &[Rc<Decoded>], position: usize, operand: Operand) -> bool {
    let is_untouched = |reg: Reg| !body.iter().any(|decoded| decoded.writes.overlaps(reg));
    let Some(reg) = operand.reg() else { return true };
    (0..reg.width()).map(|index| reg.part(index, 1)).all(|dword| {
        match body[..position].iter().rfind(|decoded| decoded.writes.overlaps(dword)).map(Rc::as_ref) {
            Some(Decoded { inst, .. }) => {
                let is_copy = inst.opcode == v_mov_b32 || inst.opcode == v_mov_b64 || inst.opcode == s_mov_b32;
                is_copy && inst.sources()[0].reg().is_none_or(is_untouched)
            }
            None => is_untouched(dword),
        }
    })
}
