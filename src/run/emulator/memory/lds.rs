//! The DS instructions, which access LDS, use its crossbar to move values between lanes, or address the
//! global wave sync.

use std::array;

use super::address::{Addressing, Location, Locations};
use super::{Memory, Purpose, Touch, atomic, traffic};
use crate::ir::Sign;
use crate::isa::Opcode::*;
use crate::isa::{AccessKind, Atomic, Flags, MemoryAccess, Opcode, Pair, Reg, Role};
use crate::run::bits::{halves, join};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::lanes::{LANES, Row, lanes_in};
use crate::run::emulator::step::Step;
use crate::run::emulator::vector::cross_lane;
use crate::run::emulator::waits::MemoryPath;
use crate::run::emulator::wave::{Wave, WaveState};
use crate::run::wave_sync::Request;

impl Memory<'_> {
    #[inline(never)]
    pub fn execute_lds(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        if let Some(request) = wave_sync_request(wave, step) {
            self.synchronise(wave, step, request);
            return Ok(());
        }
        if step.inst.modifiers.gds || step.info.has(Flags::GDS_ONLY) {
            return Err(step.refused("a launch has no GDS"));
        }
        match step.info.access {
            Some(access) => self.lds_access(wave, step, access)?,
            None => self.other_lds_instruction(wave, step)?,
        }
        wave.waits.start(MemoryPath::Lds, step, self.program.processor, &mut wave.clock);
        Ok(())
    }

    /// Runs `ds_gws_*`. The resource's number is the sum of the offset and the upper half of m0.
    fn synchronise(&mut self, wave: &mut Wave, step: &Step, request: Request) {
        let resource = (wave.get(Reg::M0) >> 16) + step.inst.modifiers.offset as u64;
        if let Some(ticket) = self.wave_sync.request(resource, request) {
            wave.state = WaveState::AtWaveSync(ticket);
        }
        wave.waits.start(MemoryPath::Scalar, step, self.program.processor, &mut wave.clock);
    }

    fn addressing<'a>(&'a self, wave: &'a Wave, step: &'a Step, access: MemoryAccess) -> Addressing<'a> {
        Addressing::new(wave, step, access, self.program.processor)
    }

    fn lds_access(&mut self, wave: &mut Wave, step: &Step, access: MemoryAccess) -> Result<(), Fault> {
        if let Some(address) = step.inst.operand(Role::Addr).reg() {
            wave.clock.lds_passes += traffic::lds_passes(wave, access, wave.row(address));
        }
        if self.try_fast_read(wave, step, access) {
            return Ok(());
        }
        let first = &self.addressing(wave, step, access).locations()?;
        if access.pair == Pair::Single {
            return self.access(wave, step, access, first);
        }

        // Both addresses are taken before the first load may overwrite their register.
        let second = &self.addressing(wave, step, access).with_offset(step.inst.modifiers.offset1).locations()?;
        let width = access.bytes / 4;
        match access.kind {
            AccessKind::Load => {
                self.load(wave, step.def(0).part(0, width), access, first)?;
                self.load(wave, step.def(0).part(width, width), access, second)
            }
            AccessKind::Store => {
                for (data, locations) in step.stored().zip([first, second]) {
                    self.store(wave, data, access, locations)?;
                }
                Ok(())
            }
            AccessKind::Atomic(_) | AccessKind::AtomicReturn(_) => {
                self.exchange_pair(wave, step, access, [first, second])
            }
        }
    }

    /// Runs `ds_wrxchg2*`.
    fn exchange_pair(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        access: MemoryAccess,
        at: [&Locations; 2],
    ) -> Result<(), Fault> {
        let width = access.bytes / 4;
        for lane in lanes_in(wave.exec()) {
            let data = data_operands(wave, step, lane);
            for element in 0..2 {
                let old = self.modify(wave, lane, at[element][lane], access.bytes, |_| data[element])?;
                wave.set_lane(step.def(0).part(element as u8 * width, width), lane, old);
            }
        }
        Ok(())
    }

    /// Runs an instruction that the table does not describe as a plain load, store or atomic.
    fn other_lds_instruction(&mut self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        match step.inst.opcode {
            ds_nop => Ok(()),
            ds_swizzle_b32 | ds_permute_b32 | ds_bpermute_b32 | ds_bpermute_fi_b32 => {
                cross_lane::permute(wave, step);
                Ok(())
            }
            ds_read_b64_tr_b4 | ds_read_b96_tr_b6 | ds_read_b64_tr_b8 | ds_read_b64_tr_b16 => {
                self.transposed_load(wave, step)
            }
            ds_append => self.count_lanes(wave, step, u64::wrapping_add),
            ds_consume => self.count_lanes(wave, step, u64::wrapping_sub),
            ds_read_addtid_b32 => self.access_by_lane_id(wave, step, AccessKind::Load),
            ds_write_addtid_b32 => self.access_by_lane_id(wave, step, AccessKind::Store),
            ds_wrap_rtn_b32 => self.exchange(wave, step, 4, wrap),
            ds_condxchg32_rtn_b64 => self.exchange(wave, step, 8, exchange_marked_halves),
            opcode => match src2_operation(opcode) {
                Some((atomic, bytes)) => self.atomic_within_lds(wave, step, atomic, bytes),
                None => Err(step.unsupported()),
            },
        }
    }

    /// Changes a counter by the number of active lanes, and gives its old value to each of them.
    fn count_lanes(&mut self, wave: &mut Wave, step: &Step, change: fn(u64, u64) -> u64) -> Result<(), Fault> {
        let address = (wave.get(Reg::M0) as u32 & 0xffff).wrapping_add_signed(step.inst.modifiers.offset);
        let exec = wave.exec();
        let old = self.modify(wave, 0, Location::Lds(address), 4, |old| change(old, exec.count_ones().into()))?;
        for lane in lanes_in(exec) {
            wave.set_lane(step.def(0), lane, old);
        }
        Ok(())
    }

    fn access_by_lane_id(&mut self, wave: &mut Wave, step: &Step, kind: AccessKind) -> Result<(), Fault> {
        let access = MemoryAccess::new(kind, 4);
        let locations = self.addressing(wave, step, access).lds_locations_from_m0()?;
        self.access(wave, step, access, &locations)
    }

    /// Replaces each lane's value by a function of it and the lane's data, and gives the lane the old value.
    fn exchange(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        bytes: u8,
        new: fn(u64, [u64; 2]) -> u64,
    ) -> Result<(), Fault> {
        let access = MemoryAccess::new(AccessKind::AtomicReturn(Atomic::Swap), bytes);
        let locations = self.addressing(wave, step, access).locations()?;
        for lane in lanes_in(wave.exec()) {
            let data = data_operands(wave, step, lane);
            let old = self.modify(wave, lane, locations[lane], bytes, |old| new(old, data))?;
            wave.set_lane(step.def(0), lane, old);
        }
        Ok(())
    }

    /// Runs `ds_*_src2_*`: `lds[a] = lds[a] op lds[a + 4 * distance]`.
    ///
    /// The signed distance has 15 bits. They are the offset's, unless bit 15 of the offset is set. Then they are the
    /// top of the address operand, and only the rest of that is the address.
    fn atomic_within_lds(&mut self, wave: &mut Wave, step: &Step, atomic: Atomic, bytes: u8) -> Result<(), Fault> {
        const ADDRESS_BITS: u32 = 17;
        let offset = step.inst.modifiers.offset as u32;
        let has_distance_in_operand = offset & 0x8000 != 0;
        let target_of = |operand: u32| if has_distance_in_operand { operand % (1 << ADDRESS_BITS) } else { operand };
        let source_of = |operand: u32| {
            let distance = if has_distance_in_operand { operand >> ADDRESS_BITS } else { offset };
            target_of(operand).wrapping_add_signed(4 * Sign::Signed.extend(distance.into(), 15) as i32)
        };
        let addressing =
            self.addressing(wave, step, MemoryAccess::new(AccessKind::Atomic(atomic), bytes)).with_offset(0);
        let targets = addressing.lds_locations(target_of)?;
        let sources = addressing.lds_locations(source_of)?;

        let mode = wave.mode;
        for lane in lanes_in(wave.exec()) {
            let data = self.read(wave, lane, sources[lane], bytes.into())? as u64;
            self.modify(wave, lane, targets[lane], bytes, |old| {
                atomic::new_value(atomic, old, [data; 2], bytes, mode)
            })?;
        }
        Ok(())
    }

    /// Runs a read of whole dwords in all lanes, if every address is aligned and in bounds, and says whether it did.
    /// Dense kernels spend much of their time in such reads, which need none of the checks lane by lane.
    fn try_fast_read(&mut self, wave: &mut Wave, step: &Step, access: MemoryAccess) -> bool {
        if access.kind != AccessKind::Load || wave.exec() != wave.processor.wave_size.all_lanes {
            return false;
        }
        let gather = match access.bytes {
            4 => gather::<1>,
            8 => gather::<2>,
            16 => gather::<4>,
            _ => return false,
        };
        let Some(address) = step.inst.operand(Role::Addr).reg() else { return false };
        let addresses = *wave.row(address);
        let addresses = &addresses[..wave.lanes()];
        let element_bytes = usize::from(access.bytes);
        // The second offset is 0 unless the access is a pair, and both of a pair's are multiples of the element.
        let offsets = [step.inst.modifiers.offset as usize, step.inst.modifiers.offset1 as usize];

        let all_bits = addresses.iter().fold(0, |bits, address| bits | address) as usize | offsets[0];
        let highest = addresses.iter().fold(0, |highest, &address| address.max(highest)) as usize;
        let end = highest + offsets[0].max(offsets[1]) + element_bytes;
        let bound = if self.program.processor.lds_needs_m0 { wave.get(Reg::M0) as usize } else { usize::MAX };
        if !all_bits.is_multiple_of(element_bytes) || end > self.lds.size().min(bound) {
            return false;
        }

        let Some(bytes) = self.lds.get(0, end, Purpose::Read) else { return false };
        let (dwords, _) = bytes.as_chunks();
        for (rows, offset) in wave.rows_mut(step.def(0)).chunks_mut(element_bytes / 4).zip(offsets) {
            gather(&dwords[offset / 4..], addresses, rows);
            if let Some(journal) = &mut self.journal {
                let touch = |(lane, address)| Touch::read(Location::Lds(address + offset as u32), lane, element_bytes);
                journal.extend(addresses.iter().copied().enumerate().map(touch));
            }
        }
        true
    }
}

/// What a `ds_gws_*` instruction asks for, with the data of its first active lane. `None` for any other instruction.
fn wave_sync_request(wave: &Wave, step: &Step) -> Option<Request> {
    let data = || wave.lane(step.inst.operand(Role::Addr), lanes_in(wave.exec()).next().unwrap_or(0)) as u32;
    Some(match step.inst.opcode {
        ds_gws_init => Request::Init(data()),
        ds_gws_barrier => Request::Barrier(data()),
        ds_gws_sema_v => Request::Release(1),
        ds_gws_sema_br => Request::Release(data()),
        ds_gws_sema_release_all => Request::ReleaseAll,
        ds_gws_sema_p => Request::Acquire,
        _ => return None,
    })
}

/// Loads an aligned element of `N` dwords into each lane.
fn gather<const N: usize>(dwords: &[[u8; 4]], addresses: &[u32], rows: &mut [Row]) {
    let (elements, _) = dwords.as_chunks::<N>();
    for (lane, &address) in addresses.iter().enumerate().take(LANES) {
        for (row, dword) in rows[..N].iter_mut().zip(elements[address as usize / (4 * N)]) {
            row[lane] = u32::from_le_bytes(dword);
        }
    }
}

fn data_operands(wave: &Wave, step: &Step, lane: usize) -> [u64; 2] {
    [Role::Data0, Role::Data1].map(|role| wave.lane(step.inst.operand(role), lane))
}

/// `ds_wrap_rtn_b32` subtracts its first operand, or adds its second if the difference would be negative.
fn wrap(old: u64, [subtrahend, addend]: [u64; 2]) -> u64 {
    old.checked_sub(subtrahend).unwrap_or(old + addend)
}

/// `ds_condxchg32_rtn_b64` writes those dwords of its data whose top bit is set, without that bit.
fn exchange_marked_halves(old: u64, [data, _]: [u64; 2]) -> u64 {
    const MARK: u32 = 1 << 31;
    let [low, high] = array::from_fn(|half| match halves(data)[half] {
        marked @ MARK.. => marked & !MARK,
        _ => halves(old)[half],
    });
    join(low, high)
}

/// The operation of a `ds_*_src2_*` instruction, and the bytes of its values.
fn src2_operation(opcode: Opcode) -> Option<(Atomic, u8)> {
    Some(match opcode {
        ds_add_src2_u32 => (Atomic::Add, 4),
        ds_add_src2_u64 => (Atomic::Add, 8),
        ds_sub_src2_u32 => (Atomic::Sub, 4),
        ds_sub_src2_u64 => (Atomic::Sub, 8),
        ds_rsub_src2_u32 => (Atomic::Rsub, 4),
        ds_rsub_src2_u64 => (Atomic::Rsub, 8),
        ds_inc_src2_u32 => (Atomic::Inc, 4),
        ds_inc_src2_u64 => (Atomic::Inc, 8),
        ds_dec_src2_u32 => (Atomic::Dec, 4),
        ds_dec_src2_u64 => (Atomic::Dec, 8),
        ds_min_src2_i32 => (Atomic::Smin, 4),
        ds_min_src2_i64 => (Atomic::Smin, 8),
        ds_max_src2_i32 => (Atomic::Smax, 4),
        ds_max_src2_i64 => (Atomic::Smax, 8),
        ds_min_src2_u32 => (Atomic::Umin, 4),
        ds_min_src2_u64 => (Atomic::Umin, 8),
        ds_max_src2_u32 => (Atomic::Umax, 4),
        ds_max_src2_u64 => (Atomic::Umax, 8),
        ds_and_src2_b32 => (Atomic::And, 4),
        ds_and_src2_b64 => (Atomic::And, 8),
        ds_or_src2_b32 => (Atomic::Or, 4),
        ds_or_src2_b64 => (Atomic::Or, 8),
        ds_xor_src2_b32 => (Atomic::Xor, 4),
        ds_xor_src2_b64 => (Atomic::Xor, 8),
        ds_write_src2_b32 => (Atomic::Swap, 4),
        ds_write_src2_b64 => (Atomic::Swap, 8),
        ds_min_src2_f32 => (Atomic::Fmin, 4),
        ds_min_src2_f64 => (Atomic::Fmin, 8),
        ds_max_src2_f32 => (Atomic::Fmax, 4),
        ds_max_src2_f64 => (Atomic::Fmax, 8),
        ds_add_src2_f32 => (Atomic::Fadd, 4),
        _ => return None,
    })
}
