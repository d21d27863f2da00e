//! Follows unknown bits between registers and memory, by the touches that an instruction has left in the journal.

use std::ops::Range;

use smallvec::SmallVec;

use super::access::{Checker, TaintedByte};
use super::registers::{DWORD, Registers};
use super::report::{Misuse, Use};
use super::taint::{Cause, Taint, is_in_fourth_element};
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Atomic, Flags, Format, Half, MemoryAccess, Reg, Role};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::memory::{Location, Touch, atomic_operands};
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

/// Takes the wave as it is before a memory instruction.
pub fn check_address(registers: &Registers, wave: &Wave, step: &Step) -> Result<(), Misuse> {
    if !step.info.has(Flags::LOAD | Flags::STORE) {
        return Ok(());
    }
    for role in [Role::Addr, Role::Base, Role::Offset] {
        let operand = step.inst.operand(role);
        if let Some(lane) = lanes_in(registers.suspect_lanes(operand, DWORD) & wave.exec()).next() {
            Misuse::check(registers.any_dword(operand, lane), Use::Address, lane)?;
        }
    }
    Ok(())
}

/// Unknown bits that a load brings to one lane of one register.
struct Arrival {
    reg: Reg,
    lane: usize,
    taint: Taint,
}

/// How an instruction lays its bytes out in registers.
enum Layout {
    /// Each lane's touches in turn cover these dwords, byte for byte.
    Straight(SmallVec<[Reg; 16]>, MemoryAccess),
    /// It computes with its data, or converts it.
    Mixed,
}

impl Layout {
    fn of(wave: &Wave, step: &Step) -> Layout {
        let is_store = step.info.has(Flags::STORE);
        let dword_access = MemoryAccess::new(if is_store { AccessKind::Store } else { AccessKind::Load }, 4);
        let tuples = || step.stored().chain(step.inst.defs().iter().filter_map(|def| def.reg()));
        let dwords = || tuples().flat_map(|reg| (0..reg.width()).map(move |index| reg.part(index, 1)));
        match (step.inst.opcode, step.info.access) {
            _ if step.info.has(Flags::LDS_DMA) => Layout::Mixed,
            (_, Some(access @ MemoryAccess { kind: AccessKind::Load | AccessKind::Store, .. })) => {
                Layout::Straight(dwords().collect(), access)
            }
            (ds_read_addtid_b32 | ds_write_addtid_b32 | global_load_dword_addtid | global_store_dword_addtid, _) => {
                Layout::Straight(dwords().collect(), dword_access)
            }
            (global_load_block | global_store_block | scratch_load_block | scratch_store_block, _) => {
                let block: Vec<Reg> = dwords().collect();
                Layout::Straight(lanes_in(wave.get(Reg::M0)).map(|index| block[index]).collect(), dword_access)
            }
            _ => Layout::Mixed,
        }
    }
}

/// Takes the wave as it is after a memory instruction.
pub fn follow(checker: &mut Checker, registers: &mut Registers, wave: &Wave) -> Result<(), Fault> {
    let Checker { step, touches, .. } = *checker;
    match Layout::of(wave, step) {
        Layout::Straight(dwords, access) if access.kind == AccessKind::Store => {
            store(checker, registers, &dwords, access, touches)
        }
        Layout::Straight(dwords, access) => {
            let arrivals = load(checker, &dwords, access, touches);
            let clears_other_half = checker.sanitizer.program.sramecc && wave.processor.ecc_clears_other_half;
            let bits = match access.half {
                Half::Low if !clears_other_half => 0xffff,
                Half::High if !clears_other_half => 0xffff_0000,
                _ => DWORD,
            };
            deliver(registers, wave, &dwords, bits, &arrivals);
            Ok(())
        }
        Layout::Mixed => {
            let arrivals = mix(checker, registers, touches)?;
            deliver(registers, wave, step.inst.defs().first().and_then(|def| def.reg()).as_slice(), DWORD, &arrivals);
            Ok(())
        }
    }
}

/// Writes the `bits` of the results, which are known but for the arrivals.
fn deliver(registers: &mut Registers, wave: &Wave, results: &[Reg], bits: u64, arrivals: &[Arrival]) {
    for &reg in results {
        registers.clear_bits(reg, wave.exec(), bits);
    }
    for &Arrival { reg, lane, taint } in arrivals {
        registers.set(reg, lane, registers.dword(reg, lane).union(taint));
    }
}

/// Numbers the elements of a pair or a block. The journal has all lanes of one before the next.
fn elements(touches: &[Touch]) -> impl Iterator<Item = (usize, &[Touch])> {
    touches.chunk_by(|touch, next| touch.lane < next.lane).enumerate()
}

/// How many of the first touches can be checked as one, which is much quicker. Only those of the lanes in `joinable` can.
#[inline]
fn count_adjoining(touches: &[Touch], joinable: u64) -> usize {
    let joins = |touch: &Touch, next: &Touch| touch.adjoins(next) && joinable >> touch.lane & 0b11 == 0b11;
    let mut count = 1;
    while count < touches.len()
        && joins(&touches[count - 1], &touches[count])
        && (count + 1) * touches[0].length() <= Touch::MAX_BYTES
    {
        count += 1;
    }
    count
}

/// How many of the first touches are of the same bytes, as when neighbouring lanes load one variable.
#[inline]
fn count_alike(touches: &[Touch]) -> usize {
    match touches[0].location {
        Location::Private(_) => 1,
        location => 1 + touches[1..].iter().take_while(|touch| touch.location == location).count(),
    }
}

fn load(checker: &mut Checker, dwords: &[Reg], access: MemoryAccess, touches: &[Touch]) -> Vec<Arrival> {
    let mut arrivals = Vec::new();
    let mut loaded = Vec::new();
    let bytes = u32::from(access.bytes);
    let (first_bit, result_bits) = match access.half {
        Half::Whole => (0, DWORD),
        Half::Low => (0, 0xffff),
        Half::High => (16, 0xffff),
    };
    let mut arrive = |lanes: &[Touch], element: usize, index: u32, mut taint: Taint| {
        if access.signed && index + 1 == bytes {
            taint = taint.with_bits(taint.bits as i8 as u64);
        }
        let position = element as u32 * bytes + index;
        let taint = taint.shifted_up(8 * (position % 4)).masked(result_bits).shifted_up(first_bit);
        // A load to `null` has one register for all its dwords.
        if let Some(&reg) = dwords.get(position as usize / 4) {
            arrivals.extend(lanes.iter().map(|touch| Arrival { reg, lane: touch.lane.into(), taint }));
        }
    };
    let joinable = checker.joinable_lanes();
    for (element, mut rest) in elements(touches) {
        while !rest.is_empty() {
            let adjoining = count_adjoining(rest, joinable);
            let span;
            (span, rest) = rest.split_at(if adjoining > 1 { adjoining } else { count_alike(rest) });
            let touch = if adjoining > 1 { &Touch::joined(span) } else { &span[0] };
            checker.read(touch, element, &mut loaded);
            for &TaintedByte { index, taint } in &loaded {
                let lanes = if adjoining > 1 { &span[(index / bytes) as usize..][..1] } else { span };
                arrive(lanes, element, index % bytes, taint);
            }
            loaded.clear();
        }
    }
    arrivals
}

fn store(
    checker: &mut Checker,
    registers: &Registers,
    dwords: &[Reg],
    access: MemoryAccess,
    touches: &[Touch],
) -> Result<(), Fault> {
    let suspect = dwords.iter().fold(0, |lanes, &reg| lanes | registers.suspect_lanes(reg.into(), DWORD));
    let first_byte = if access.half == Half::High { 2 } else { 0 };
    let mut stored = Vec::new();
    let are_all_suspect = touches.iter().all(|touch| suspect >> touch.lane & 1 != 0);
    let mut unwritten = UnwrittenRun::default();
    let joinable = checker.joinable_lanes() & !suspect;
    for (element, mut rest) in elements(touches) {
        while !rest.is_empty() {
            let span;
            (span, rest) = rest.split_at(count_adjoining(rest, joinable));
            let touch = if span.len() > 1 { &Touch::joined(span) } else { &span[0] };
            stored.clear();
            if suspect >> touch.lane & 1 != 0 {
                for index in 0..touch.length() as u32 {
                    let position = first_byte + element as u32 * u32::from(access.bytes) + index;
                    let dword = registers.dword(dwords[position as usize / 4], touch.lane.into());
                    let taint = dword.shifted_down(8 * (position % 4)).masked(0xff);
                    stored.extend(taint.is_some().then_some(TaintedByte { index, taint }));
                }
            }
            if !stored.is_empty() && are_all_suspect && is_spare_fourth(touch, &stored) {
                stored.clear();
            }
            checker.write(touch, element, &stored)?;
            if !stored.is_empty() {
                unwritten.extend(touch, &stored).map_err(|misuse| checker.sanitizer.explain(misuse))?;
            }
        }
    }
    Ok(())
}

/// Whether a store's unknown bytes may all be the padding of vectors of three bytes or halves, which are computed and
/// stored as vectors of four. They must come from the same place in a vector, or from a register that nothing wrote.
fn is_spare_fourth(touch: &Touch, stored: &[TaintedByte]) -> bool {
    let is_spare = |element_bytes: u32| {
        stored.iter().all(|byte| {
            is_in_fourth_element(byte.index, element_bytes) && byte.taint.origin.cause.may_be_fourth(element_bytes)
        })
    };
    matches!(touch.location, Location::Global(_)) && (is_spare(1) || is_spare(2))
}

/// Addresses in global memory that neighbouring lanes of one store fill with copies of unwritten LDS or scratch.
#[derive(Default)]
struct UnwrittenRun(Range<u64>);

impl UnwrittenRun {
    /// Padding is shorter than its structure's alignment, and no type of the languages needs more than `float16` does.
    const TOO_LONG_FOR_PADDING: u64 = 64;

    fn extend(&mut self, touch: &Touch, stored: &[TaintedByte]) -> Result<(), Misuse> {
        let (Location::Global(address) | Location::Clipped { address, .. }) = touch.location else { return Ok(()) };
        let is_unwritten =
            |byte: &TaintedByte| matches!(byte.taint.origin.cause, Cause::Lds { .. } | Cause::Scratch { .. });
        if stored.len() < touch.length() || !stored.iter().all(is_unwritten) {
            return Ok(());
        }
        let start = if self.0.end == address { self.0.start } else { address };
        self.0 = start..address + touch.length() as u64;
        if self.0.end - start < Self::TOO_LONG_FOR_PADDING {
            return Ok(());
        }
        Misuse::check(stored[0].taint, Use::Store, touch.lane.into())
    }
}

/// Follows an atomic, a conversion or a transfer with LDS. What a lane has read goes into its result and into what it
/// writes, along with its data.
fn mix(checker: &mut Checker, registers: &Registers, touches: &[Touch]) -> Result<Vec<Arrival>, Fault> {
    let step = checker.step;
    let result = step.inst.defs().first().and_then(|def| def.reg());
    let atomic = step.info.access.and_then(|access| match access.kind {
        AccessKind::Atomic(atomic) | AccessKind::AtomicReturn(atomic) => Some((atomic, atomic_operands(step, access))),
        _ => None,
    });
    // A formatted store may take only the low half of a register.
    let data_bits = if atomic.is_some() { DWORD } else { 0xffff };
    let data: SmallVec<[Reg; 2]> = atomic.map_or(step.stored().collect(), |(_, operands)| operands.into());
    let is_transposed =
        step.info.has(Flags::CROSS_LANE) || step.info.format == Format::Ds && !step.info.has(Flags::STORE);

    let suspect = data.iter().fold(0, |lanes, &reg| lanes | registers.suspect_lanes(reg.into(), DWORD));
    let mut arrivals = Vec::new();
    let mut loaded = Vec::new();
    let mut old = Taint::NONE;
    for touch in touches {
        let lane = usize::from(touch.lane);
        if !touch.is_write {
            checker.read(touch, 0, &mut loaded);
            old =
                loaded.drain(..).fold(Taint::NONE, |old, byte| old.union(byte.taint.shifted_up(8 * (byte.index % 8))));
            if is_transposed && !matches!(old.origin.cause, Cause::Race(_)) {
                old = Taint::NONE;
            }
            let taint = if atomic.is_some() { old } else { old.mixed() };
            arrivals.extend(result.filter(|_| old.is_some()).map(|reg| Arrival { reg, lane, taint }));
            continue;
        }
        if !old.is_some() && suspect >> lane & 1 == 0 {
            checker.write(touch, 0, &[])?;
            continue;
        }
        let data = data
            .iter()
            .fold(Taint::NONE, |taint, &reg| taint.union(registers.any_dword(reg.into(), lane)))
            .masked(data_bits);
        let new = match atomic {
            Some((Atomic::Swap, _)) => data.with_bits(data.bits | data.bits << 32),
            Some((Atomic::And | Atomic::Or | Atomic::Xor, _)) => old.union(data.mixed()).computed(),
            None if step.info.has(Flags::LDS_DMA) => old,
            _ => old.union(data).mixed(),
        };
        let bytes = (0..touch.length() as u32)
            .map(|index| TaintedByte { index, taint: new.shifted_down(8 * (index % 8)).masked(0xff) });
        let stored: Vec<_> = bytes.filter(|byte| byte.taint.is_some()).collect();
        checker.write(touch, 0, &stored)?;
    }
    Ok(arrivals)
}
