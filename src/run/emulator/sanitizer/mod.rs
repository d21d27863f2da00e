//! Stops a kernel on races, on uninitialised values, on bytes from outside their object, and at a barrier that only
//! some waves reach. `docs/sanitizer.md` has the rules as a user meets them.
//!
//! The sanitizer only watches: it looks at a wave before and after each instruction, and reads the journal of the bytes
//! that a memory instruction has touched.
//!
//! Three of its findings start at a load: of a byte that nothing wrote, that lies outside, or that another wave has just
//! stored. Compilers emit such loads for correct programs, and leave their results unused. So a load only *taints* the
//! bits that it brings, and the error comes when one of them is used.
//!
//! | Job | Modules |
//! |---|---|
//! | Keep the taint | [`taint`], [`registers`], [`shadow`] |
//! | Follow it through arithmetic | [`tracked`], [`scalar`], [`vector`], [`lane_rules`], [`across_lanes`] |
//! | Follow it through memory, and check each access | [`transfers`], [`access`], [`bounds`] |
//! | Order the waves | [`order`], [`clock`], [`barriers`] |
//! | Find races | [`recording`], [`history`], [`races`], [`backlog`] |
//! | Tell what an access is for | [`site_facts`], [`idioms`], [`lookahead`], [`speculation`] |
//! | Word the findings | [`report`] |

mod access;
mod across_lanes;
mod backlog;
mod barriers;
mod bounds;
mod clock;
mod history;
mod idioms;
mod lane_rules;
mod lookahead;
mod order;
mod races;
mod recording;
mod registers;
mod report;
mod scalar;
mod shadow;
mod site_facts;
mod speculation;
mod taint;
mod tracked;
mod transfers;
mod vector;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::access::Checker;
use self::backlog::Backlog;
use self::barriers::Attendance;
use self::clock::WaveId;
use self::idioms::Traits;
use self::lookahead::Code;
use self::order::{Actor, Knowledge, Space, Timeline};
use self::races::Histories;
use self::registers::Registers;
use self::report::{Misuse, Remarks, Use};
use self::shadow::ShadowBytes;
use self::site_facts::SiteFacts;
use self::speculation::Speculation;
use super::arguments::LdsBlock;
use super::dispatch::Dispatch;
use super::fault::Fault;
use super::memory::{GlobalMemory, Location, Touch};
use super::program::Program;
use super::services::Services;
use super::step::Step;
use super::wave::{Wave, WaveState};
use crate::abi::HiddenArg;
use crate::isa::Opcode::*;
use crate::isa::{Flags, Format, Reg};
use crate::object::read::{AccessNotes, LoadedDescriptor};
use crate::run::wave_sync::WaveSync;

pub struct Sanitizer<'a> {
    program: &'a Program,
    descriptor: &'a LoadedDescriptor,
    lds_blocks: &'a [LdsBlock],
    notes: &'a AccessNotes,
    /// The address of the structure whose atomics order the groups in `grid.sync()`.
    grid_barrier: Option<u64>,
    /// The addresses of the buffers that take the arguments of `printf`.
    print_buffers: [Option<u64>; 2],
    /// That of the group whose turn it is.
    pub group: GroupShadow,
    global_histories: Histories,
    backlog: Backlog,
    code: Code<'a>,
    sites: FxHashMap<(u64, Space), SiteFacts<'a>>,
    remarks: Remarks,
    waves_started: u64,
    /// What the waves have brought to the global wave sync so far, and what they had when it last let waves go.
    grid_gathered: Knowledge,
    grid_released: Knowledge,
}

#[derive(Default)]
pub struct GroupShadow {
    lds: ShadowBytes,
    histories: Histories,
    has_several_waves: bool,
    /// What the waves that have signalled the barrier know.
    gathered: Knowledge,
    /// Whether a wave has accessed memory since it signalled the barrier.
    has_access_after_signal: bool,
}

pub struct WaveShadow {
    registers: Registers,
    scratch: Vec<ShadowBytes>,
    timeline: Timeline,
    speculation: Speculation,
    attendance: Attendance,
}

impl<'a> Sanitizer<'a> {
    pub fn new(
        program: &'a Program,
        dispatch: &'a Dispatch,
        notes: &'a AccessNotes,
        services: &Services,
    ) -> Sanitizer<'a> {
        Sanitizer {
            program,
            descriptor: &dispatch.kernel.descriptor,
            lds_blocks: &dispatch.lds_blocks,
            notes,
            grid_barrier: services.address(HiddenArg::MultigridSync),
            print_buffers: [HiddenArg::HostcallBuffer, HiddenArg::PrintfBuffer].map(|buffer| services.address(buffer)),
            group: GroupShadow::default(),
            global_histories: Histories::default(),
            backlog: Backlog::default(),
            code: Code::new(program),
            sites: FxHashMap::default(),
            remarks: Remarks::default(),
            waves_started: 0,
            grid_gathered: Knowledge::default(),
            grid_released: Knowledge::default(),
        }
    }

    /// Gives each wave of a new group its shadow.
    pub fn start_group(&mut self, group: [u32; 3], waves: &mut [Wave]) -> GroupShadow {
        let descriptor = self.descriptor;
        let id_vgprs = if descriptor.processor.has_packed_work_item_ids { 1 } else { descriptor.work_item_ids };
        for wave in waves.iter_mut() {
            wave.shadow = Some(Box::new(WaveShadow {
                registers: Registers::new(wave, descriptor.user_sgprs as usize, id_vgprs),
                scratch: Vec::new(),
                timeline: Timeline::new(Actor { id: WaveId(self.waves_started), group, place: wave.place }),
                speculation: Speculation::default(),
                attendance: Attendance::default(),
            }));
            self.waves_started += 1;
        }
        GroupShadow { has_several_waves: waves.len() > 1, ..GroupShadow::default() }
    }

    /// Takes the wave as it is before an instruction.
    #[inline]
    pub fn before(
        &mut self,
        shadow: &mut WaveShadow,
        wave: &Wave,
        step: &Step,
        global: &GlobalMemory,
    ) -> Result<(), Fault> {
        shadow.speculation.follow(wave, step).map_err(|race| self.explain_late_race(race, global))?;
        self.follow(&mut shadow.registers, wave, step).map_err(|misuse| self.explain(misuse))?;
        match step.inst.opcode {
            s_barrier => {
                shadow.signal_barrier(wave, &mut self.group.gathered);
                shadow.wait_for_barrier();
            }
            s_barrier_signal | s_barrier_signal_isfirst => shadow.signal_barrier(wave, &mut self.group.gathered),
            s_barrier_wait => shadow.wait_for_barrier(),
            s_swappc_b64 | s_call_b64 => shadow.attendance.call(step.address),
            s_setpc_b64 => shadow.attendance.jump(wave.scalar(step.inst.operands[0])),
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn follow(&self, registers: &mut Registers, wave: &Wave, step: &Step) -> Result<(), Misuse> {
        if step.info.has(Flags::READS_M0) && step.info.format != Format::Sopp {
            Misuse::check_wave(wave, registers.dword(Reg::M0, 0).masked(0xffff), Use::Address)?;
        }
        match step.info.format {
            format if format.is_valu() => vector::follow(registers, wave, step),
            format if format.is_salu() => scalar::follow(registers, wave, step),
            _ if across_lanes::follow(registers, wave, step)? => Ok(()),
            _ => transfers::check_address(registers, wave, step),
        }
    }

    /// Takes the wave as it is after an instruction, with the bytes that this has touched.
    #[inline]
    pub fn after(&mut self, shadow: &mut WaveShadow, wave: &Wave, step: &Step, memory: Touched) -> Result<(), Fault> {
        let timeline = &mut shadow.timeline;
        match step.inst.opcode {
            _ if step.info.format.is_valu() => {}
            s_waitcnt
            | s_waitcnt_vmcnt
            | s_waitcnt_vscnt
            | s_wait_idle
            | s_wait_loadcnt
            | s_wait_storecnt
            | s_wait_loadcnt_dscnt
            | s_wait_storecnt_dscnt => {
                if !wave.waits.has_outstanding_vector_store() {
                    timeline.flush();
                }
            }
            _ if step.info.format.is_salu() => {}
            ds_swizzle_b32 | ds_permute_b32 | ds_bpermute_b32 | ds_bpermute_fi_b32 => {}
            ds_gws_barrier | ds_gws_sema_v | ds_gws_sema_br | ds_gws_sema_release_all => {
                timeline.arrive(&mut self.grid_gathered);
                if !matches!(wave.state, WaveState::AtWaveSync(ticket) if !memory.wave_sync.has_served(ticket)) {
                    self.grid_released = self.grid_gathered.clone();
                }
            }
            _ if idioms::invalidates_cache(&step.inst) => timeline.invalidate_cache(),
            _ => return self.follow_touches(shadow, wave, step, memory),
        }
        Ok(())
    }

    #[inline(never)]
    fn follow_touches(
        &mut self,
        shadow: &mut WaveShadow,
        wave: &Wave,
        step: &Step,
        memory: Touched,
    ) -> Result<(), Fault> {
        // No work-item has asked for the scalar accesses of a wave with no active lane.
        let touches = if wave.exec() == 0 { &[] } else { memory.touches };
        let is_in_lds = touches.first().is_some_and(|touch| matches!(touch.location, Location::Lds(_)));
        let space = if is_in_lds { Space::Lds } else { Space::Global };
        let facts = self.sites.entry((step.address, space));
        let mut facts = *facts.or_insert_with(|| SiteFacts::of(step, space, self.notes.at(step.address), &self.code));
        facts.traits.set(Traits::SPECULATED, facts.may_be_speculated(step, touches, memory.global));
        self.group.has_access_after_signal |= shadow.attendance.has_signalled() && !touches.is_empty();
        let WaveShadow { registers, scratch, timeline, speculation, .. } = shadow;
        let mut checker = Checker {
            sanitizer: self,
            global: memory.global,
            step,
            facts,
            touches,
            timeline,
            scratch,
            visits: SmallVec::new(),
        };
        transfers::follow(&mut checker, registers, wave)?;
        checker.finish(speculation, wave).map_err(|race| self.explain_late_race(race, memory.global))
    }

    /// Takes the group whose barrier has just become complete. The error has the index of the wave at fault.
    pub fn complete_barrier(&mut self, waves: &mut [Wave]) -> Result<(), (usize, Fault)> {
        // What a barrier settles cannot race any more. Without it, the bytes of LDS soon share histories again.
        let is_waiting = |wave: &Wave| wave.shadow.as_ref().is_some_and(|shadow| shadow.attendance.is_waiting());
        if !std::mem::take(&mut self.group.has_access_after_signal) && waves.iter().all(is_waiting) {
            self.group.histories.clear();
        }
        barriers::complete(waves, std::mem::take(&mut self.group.gathered), self.program)
    }

    /// Takes a wave that the global wave sync lets go on.
    pub fn leave_wave_sync(&self, wave: &mut Wave) {
        if let Some(shadow) = &mut wave.shadow {
            shadow.timeline.pass(&self.grid_released);
        }
    }

    fn explain(&self, misuse: Misuse) -> Fault {
        self.remarks.explain(misuse, self.program)
    }
}

/// Memory after an instruction.
#[derive(Clone, Copy)]
pub struct Touched<'a> {
    pub touches: &'a [Touch],
    pub global: &'a GlobalMemory,
    pub wave_sync: &'a WaveSync,
}
