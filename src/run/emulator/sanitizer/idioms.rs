//! Tells which accesses are atomic.
//!
//! Machine code hardly says so. An atomic load or store in LDS is a plain one, and so on most processors is an atomic
//! store in global memory. gcnc notes which it compiled from what. For other code, and for inline assembly, this goes
//! by the cache bits and by the shape of the code around a load.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::isa::Opcode::*;
use crate::isa::{AccessKind, AccessNote, Atomic, Flags, Format, Inst, Manner, Operand, Reg, RegSet, Role, Scope};
use crate::run::emulator::program::Program;
use crate::run::emulator::step::Step;

/// How many instructions an idiom may span.
const WINDOW: usize = 48;
const LONGEST_LOOP: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Load,
    /// A plain load before a loop of compare-and-swap. If it sees a stale value, the loop only goes round again.
    FirstGuess,
    /// It misses the cache of its compute unit, and is otherwise plain.
    VolatileLoad,
    /// An atomic load, a load that may be one, or an atomic that leaves memory as it was.
    AtomicLoad,
    Store,
    /// A store that may have been compiled from an atomic one.
    UnmarkedStore,
    AtomicStore,
    /// An atomic swap or compare-and-swap, as takes a lock.
    Exchange,
    /// Any other atomic that reads and writes.
    Update,
}

impl Kind {
    pub fn writes(self) -> bool {
        !matches!(self, Kind::Load | Kind::FirstGuess | Kind::VolatileLoad | Kind::AtomicLoad)
    }

    pub fn is_atomic(self) -> bool {
        matches!(self, Kind::AtomicLoad | Kind::AtomicStore | Kind::Exchange | Kind::Update)
    }

    /// Whether two accesses of one byte race if nothing orders them.
    pub fn conflicts_with(self, other: Kind) -> bool {
        let is_harmless = |a: Kind, b: Kind| match a {
            Kind::AtomicLoad if b == Kind::UnmarkedStore => true,
            Kind::FirstGuess => b.is_atomic(),
            _ => a.is_atomic() && b.is_atomic(),
        };
        (self.writes() || other.writes()) && !is_harmless(self, other) && !is_harmless(other, self)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Kind::Load | Kind::FirstGuess | Kind::VolatileLoad => "a load",
            Kind::AtomicLoad => "an atomic or volatile load",
            Kind::Store | Kind::UnmarkedStore => "a store",
            Kind::AtomicStore => "an atomic or volatile store",
            Kind::Exchange | Kind::Update => "an atomic",
        }
    }

    pub fn of(step: &Step, note: Option<&AccessNote>, code: &Code) -> Kind {
        let Step { inst, info, .. } = step;
        let manner = note.map(|note| note.manner);
        match info.access.map(|access| access.kind) {
            Some(AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic)) => {
                if atomic == Atomic::Swap || compares(atomic) { Kind::Exchange } else { Kind::Update }
            }
            _ if info.has(Flags::LDS_DMA) => Kind::Load,
            _ if info.flags.contains(Flags::LOAD | Flags::STORE) || matches!(inst.opcode, ds_append | ds_consume) => {
                Kind::Update
            }
            _ if info.has(Flags::STORE) => match manner {
                Some(Manner::Plain) => Kind::Store,
                Some(Manner::Atomic) => Kind::AtomicStore,
                None if is_coherent(inst) => Kind::AtomicStore,
                Some(Manner::Volatile) | None => Kind::UnmarkedStore,
            },
            _ => match manner {
                Some(Manner::Atomic) => Kind::AtomicLoad,
                None if is_coherent(inst) => Kind::AtomicLoad,
                // `volatile` orders nothing, but older code waits for a flag with it, in loops of any shape.
                Some(Manner::Volatile) | None if code.polls(step) => Kind::AtomicLoad,
                Some(Manner::Volatile) if is_coherent(inst) && code.is_in_loop(step) => Kind::AtomicLoad,
                _ if code.precedes_compare_and_swap(step) => Kind::FirstGuess,
                Some(Manner::Volatile) => Kind::VolatileLoad,
                _ => Kind::Load,
            },
        }
    }
}

fn compares(atomic: Atomic) -> bool {
    matches!(atomic, Atomic::Cmpswap | Atomic::Fcmpswap)
}

/// Whether its cache bits are those of an atomic or a volatile access. With `slc`, they ask for a non-temporal one.
fn is_coherent(inst: &Inst) -> bool {
    let modifiers = &inst.modifiers;
    modifiers.sc1 || modifiers.scope != Scope::ComputeUnit || modifiers.glc && !modifiers.slc
}

/// Whether it drops all that the cache of a compute unit holds of other groups' stores, as an acquiring fence does.
pub fn invalidates_cache(inst: &Inst) -> bool {
    match inst.opcode {
        buffer_wbinvl1 | buffer_wbinvl1_vol | buffer_wbinvl1_sc | buffer_gl1_inv | buffer_invl2 => true,
        buffer_inv => inst.modifiers.sc1,
        global_inv | global_wbinv => inst.modifiers.scope >= Scope::Device,
        _ => false,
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

    fn precedes_compare_and_swap(&self, load: &Step) -> bool {
        let Some(next) = self.from(load.next).take(WINDOW).find(|decoded| decoded.has_effect()) else { return false };
        let kind = next.inst.opcode.info().access.map(|access| access.kind);
        matches!(kind, Some(AccessKind::AtomicReturn(atomic)) if compares(atomic))
    }

    fn is_in_loop(&self, load: &Step) -> bool {
        self.from(load.next)
            .take(LONGEST_LOOP)
            .any(|decoded| decoded.loop_start().is_some_and(|start| start <= load.address))
    }

    /// Whether a load waits for a flag: it stands in a loop that writes no memory, and its address stays the same. A
    /// compiler would have hoisted a plain load out of that. It may also have peeled the loop's first load off.
    fn polls(&self, load: &Step) -> bool {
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

/// Whether it goes through the cache of a compute unit, and leaves a copy there.
pub fn fills_cache(step: &Step, kind: Kind) -> bool {
    kind == Kind::Load && step.info.format != Format::Smem
}
