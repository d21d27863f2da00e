//! Looks at the code after a load, to tell what the load is for.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::idioms::compares;
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Flags, Form, Format, Inst, Operand, Reg, RegSet, Role};
use crate::run::emulator::program::Program;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// How many instructions an idiom may span.
const WINDOW: usize = 48;
const LONGEST_LOOP: usize = 1000;

/// A `v_cndmask_b32` that may pick a loaded value.
#[derive(Clone, Copy)]
pub struct Selection {
    pub address: u64,
    mask: Operand,
    /// All ones if the lanes that pick the value are those that the mask leaves out.
    flip: u64,
}

impl Selection {
    /// Takes the wave as it is before the instruction.
    pub fn picks_value(&self, wave: &Wave) -> bool {
        (wave.scalar(self.mask) ^ self.flip) & wave.exec() != 0
    }
}

struct Decoded {
    address: u64,
    inst: Inst,
    next: u64,
}

impl Decoded {
    /// The target, if it is a branch to an earlier address.
    fn loop_start(&self) -> Option<u64> {
        let info = self.inst.opcode.info();
        let distance = self.inst.operands[0].constant().filter(|_| info.has(Flags::BRANCH))? as i16;
        (distance < 0).then(|| self.next.wrapping_add_signed(4 * i64::from(distance)))
    }

    fn may_spill(&self) -> bool {
        let info = self.inst.opcode.info();
        let is_store = info.access.is_some_and(|access| access.kind == AccessKind::Store);
        is_store && (info.format == Format::Scratch || info.format == Format::Mubuf && !self.inst.modifiers.addr64)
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

    /// The instructions from an address on, in the order of the file.
    fn from(&self, start: u64) -> impl Iterator<Item = Rc<Decoded>> {
        let decode =
            |address| self.program.decode(address).ok().map(|(inst, next)| Rc::new(Decoded { address, inst, next }));
        let at = move |address| self.decoded.borrow_mut().entry(address).or_insert_with(|| decode(address)).clone();
        std::iter::successors(at(start), move |last| at(last.next))
    }

    pub fn precedes_compare_and_swap(&self, load: &Step) -> bool {
        let mut ahead = self.from(load.next).take(2 * WINDOW).filter(|decoded| !decoded.may_spill());
        let Some(next) = ahead.find(|decoded| decoded.has_effect()) else { return false };
        let kind = next.inst.opcode.info().access.map(|access| access.kind);
        matches!(kind, Some(AccessKind::AtomicReturn(atomic)) if compares(atomic))
    }

    /// The selections that take a load's value, if nothing else does. That is how a load looks that the compiler has
    /// taken out of a branch: `if (last) sum = total;` becomes a load by all waves, and a `v_cndmask_b32`.
    pub fn selections_of(&self, load: &Step) -> Option<SmallVec<[Selection; 2]>> {
        let wave_size = self.program.processor.wave_size;
        let mut selections = SmallVec::new();
        // The registers with the value, or with what has been computed from it.
        let mut holders = load.writes;
        let mut is_straight = true;
        for decoded in self.from(load.next).take(WINDOW).take_while(|decoded| decoded.inst.opcode != s_endpgm) {
            let dual = self.program.decode_dual(decoded.address).filter(|_| decoded.inst.form == Form::Dual);
            let before = holders;
            for inst in [decoded.inst].into_iter().chain(dual.map(|dual| dual.second)) {
                let holds = |operand: &Operand| operand.reg().is_some_and(|reg| before.overlaps(reg));
                let written = RegSet::of(inst.written_in(wave_size));
                holders &= !written;
                match inst.sources() {
                    sources if !sources.iter().any(holds) => {}
                    [if_clear, if_set, mask]
                        if inst.opcode == v_cndmask_b32 && is_straight && holds(if_clear) != holds(if_set) =>
                    {
                        let flip = if holds(if_set) { 0 } else { u64::MAX };
                        selections.push(Selection { address: decoded.address, mask: *mask, flip });
                    }
                    _ if inst.opcode.info().format.is_valu() && !written.intersects(&RegSet::SCALAR) => {
                        holders |= written
                    }
                    _ => return None,
                }
            }
            is_straight &= !decoded.inst.opcode.info().has(Flags::BRANCH | Flags::CALL | Flags::TERMINATOR);
            if holders.is_empty() {
                break;
            }
        }
        (!selections.is_empty()).then_some(selections)
    }

    pub fn is_in_loop(&self, load: &Step) -> bool {
        self.from(load.next)
            .take(LONGEST_LOOP)
            .any(|decoded| decoded.loop_start().is_some_and(|start| start <= load.address))
    }

    /// Whether a load waits for a flag: it stands in a loop that writes no memory, and its address stays the same. A
    /// compiler would have hoisted a plain load out of that. It may also have peeled the loop's first load off.
    pub fn polls(&self, load: &Step) -> bool {
        let mut ahead = self.from(load.next).take(WINDOW).take_while(|decoded| !decoded.has_effect());
        let Some((start, end)) = ahead.find_map(|decoded| Some((decoded.loop_start()?, decoded.next))) else {
            return false;
        };
        let body: Vec<_> = self.from(start).take(WINDOW).take_while(|decoded| decoded.address < end).collect();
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
            is_load(&body[position])
                && address.into_iter().all(|operand| is_invariant(&body, position, operand, self.program))
        })
    }
}

/// Whether an operand has the same value each time that the loop comes to this position: nothing in the loop writes it,
/// or its last write before the position copies a constant or a scalar register that nothing in the loop writes.
fn is_invariant(body: &[Rc<Decoded>], position: usize, operand: Operand, program: &Program) -> bool {
    let writes =
        |decoded: &Decoded, reg: Reg| RegSet::of(decoded.inst.written_in(program.processor.wave_size)).overlaps(reg);
    let is_untouched = |reg: Reg| !body.iter().any(|decoded| writes(decoded, reg));
    let Some(reg) = operand.reg() else { return true };
    (0..reg.width()).map(|index| reg.part(index, 1)).all(|dword| {
        match body[..position].iter().rfind(|decoded| writes(decoded, dword)).map(Rc::as_ref) {
            Some(Decoded { inst, .. }) => {
                let is_copy = inst.opcode == v_mov_b32 || inst.opcode == v_mov_b64 || inst.opcode == s_mov_b32;
                is_copy && inst.sources()[0].reg().is_none_or(is_untouched)
            }
            None => is_untouched(dword),
        }
    })
}
