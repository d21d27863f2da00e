//! Turns one execution of a memory instruction into accesses, and enters their bytes in the histories.

use std::ops::Range;
use std::rc::Rc;

use super::Sanitizer;
use super::access::{Checker, Trouble};
use super::backlog::Run;
use super::bounds::Object;
use super::idioms::{self, Kind, Traits};
use super::order::{Space, WHOLE_DWORD};
use super::races::{Race, Visit};
use super::report::{self, Subject};
use super::speculation::{LateRace, Speculation};
use super::taint::Cause;
use super::tracked::low_mask;
use crate::isa::Flags;
use crate::run::emulator::fault::{Fault, Finding, fault};
use crate::run::emulator::memory::{GlobalMemory, Location, Touch};
use crate::run::emulator::wave::Wave;

/// The share of an instruction that is one access.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Part {
    space: Space,
    /// Each dword of a speculated load's result has a fate of its own. For other instructions this is 0.
    dword: u8,
}

/// Where a touch starts.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub space: Space,
    pub address: u64,
    pub object: &'a Object<'a>,
}

impl Checker<'_, '_> {
    /// Enters the bytes of a touch that have a bit in `bytes`, and gives those that race.
    #[inline]
    pub fn record(&mut self, touch: &Touch, element: usize, target: Target, mut bytes: u64) -> Option<Trouble> {
        let mut race = None;
        while bytes != 0 {
            let first = bytes.trailing_zeros();
            let mut end = first + (bytes >> first).trailing_ones();
            let mut part = Part { space: target.space, dword: 0 };
            if self.facts.traits.contains(Traits::SPECULATED) {
                end = end.min(first / 4 * 4 + 4);
                part.dword = ((element * touch.length() + first as usize) / 4) as u8;
            }
            if let Some(found) = self.record_run(touch, part, target, first.into()..end.into()) {
                let (_, first_race) = race.get_or_insert((part, Race { earlier: found.earlier, bytes: 0 }));
                first_race.bytes |= found.bytes;
            }
            bytes &= !low_mask(end);
        }
        race.map(|(part, race)| self.race_trouble(race, part, target))
    }

    /// Enters the bytes of a touch with these indices.
    #[inline]
    fn record_run(&mut self, touch: &Touch, part: Part, target: Target, indices: Range<u64>) -> Option<Race> {
        let index = self.visit_of(part).unwrap_or_else(|| self.start_visit(touch, part));
        let (_, visit) = &mut self.visits[index];
        let Sanitizer { group, global_histories, backlog, .. } = self.sanitizer;
        let bytes = target.address + indices.start..target.address + indices.end;
        let changed = touch.changed >> indices.start;
        let run = Run { bytes: bytes.clone(), is_changed: changed != 0 };
        let histories = match part.space {
            Space::Lds => &mut group.histories,
            Space::Global if backlog.defers(target.object.bytes.start, visit, run, global_histories) => return None,
            Space::Global => global_histories,
        };
        let race = visit.touch(histories, bytes.start, bytes.end - bytes.start, changed)?;
        Some(Race { bytes: race.bytes << indices.start, ..race })
    }

    #[inline]
    fn visit_of(&self, part: Part) -> Option<usize> {
        self.visits.iter().position(|&(own, _)| own == part)
    }

    /// Gives the index of the new visit.
    #[inline(never)]
    fn start_visit(&mut self, touch: &Touch, part: Part) -> usize {
        // A transfer between global memory and LDS reads the one and writes the other.
        let is_transfer = self.step.info.has(Flags::LDS_DMA) && touch.is_write;
        let kind = if is_transfer { Kind::Store } else { self.facts.kind };
        let mut access = self.timeline.access(self.site(), kind, part.space);
        access.traits = self.facts.traits;
        access.positions = self.positions();
        let acquires = kind.is_atomic() && !self.step.info.defs().is_empty();
        access.traits.set(Traits::ACQUIRES, acquires);
        let mut visit = Visit::new(Rc::new(access));
        visit.acquired = acquires.then(|| self.timeline.known().clone());
        self.visits.push((part, visit));
        self.visits.len() - 1
    }

    /// A bit for each byte of an aligned dword that one of the lanes is meant for.
    fn positions(&self) -> u8 {
        let meant = |touch: &Touch| match touch.location {
            _ if self.facts.traits.contains(Traits::MAY_BE_WIDENED) => touch.changed,
            Location::Lds(offset) | Location::Private(offset) => low_mask(touch.length() as u32) << (offset % 4),
            Location::Global(address) | Location::Clipped { address, .. } => {
                low_mask(touch.length() as u32) << (address % 4)
            }
        };
        if !self.facts.traits.intersects(Traits::NARROW | Traits::MAY_BE_WIDENED) {
            return WHOLE_DWORD;
        }
        let bytes = self.touches.iter().fold(0, |bytes, touch| bytes | meant(touch));
        (bytes | bytes >> 4) as u8 & WHOLE_DWORD
    }

    #[cold]
    fn race_trouble(&mut self, Race { earlier, bytes }: Race, part: Part, target: Target) -> Trouble {
        let Target { object, address, .. } = target;
        let (_, Visit { access: later, .. }) = &self.visits[self.visit_of(part).expect("the access is recorded")];
        let program = self.sanitizer.program;
        let message = self.sanitizer.remarks.about(Subject::Race(earlier.site, later.site), || {
            report::describe_race(object, address + u64::from(bytes.trailing_zeros()), &earlier, later, program)
        });
        Trouble { bytes, cause: Cause::Race(message) }
    }

    /// Lets the wave learn what the instruction has acquired, and moves its time on.
    pub fn finish(self, speculation: &mut Speculation, wave: &Wave) -> Result<(), LateRace> {
        let mut has_written = false;
        for &(Part { space, dword }, ref visit) in &self.visits {
            // A load to `null` has one register for all its dwords.
            if visit.access.traits.contains(Traits::SPECULATED) && dword < self.step.def(0).width() {
                speculation.add(&visit.access, self.step.def(0).part(dword, 1), wave)?;
            }
            if let Some(acquired) = &visit.acquired {
                self.timeline.acquire(acquired);
            }
            if space == Space::Global && idioms::fills_cache(self.step, visit.access.kind) {
                self.timeline.fill_cache();
            }
            has_written |= visit.access.kind.writes();
        }
        if has_written {
            for (_, visit) in self.visits.iter().filter(|(_, visit)| visit.acquired.is_some()) {
                self.timeline.pass_on(&visit.access);
            }
            self.timeline.advance();
        }
        Ok(())
    }
}

impl Sanitizer<'_> {
    #[cold]
    pub(super) fn explain_late_race(&self, LateRace { load, overwrite }: LateRace, global: &GlobalMemory) -> Fault {
        let address = overwrite.address;
        let object = match load.space {
            Space::Lds => {
                let note = self.notes.at(load.site.address(self.program));
                let variables = note.into_iter().flat_map(|note| note.variables.iter().flatten());
                let variable = variables
                    .filter(|variable| u64::from(variable.start) <= address)
                    .max_by_key(|variable| variable.start);
                Object::in_lds(address as u32, variable, self.lds_blocks)
            }
            Space::Global => Object::of_region(global.region(address).expect("the write has reached it")),
        };
        let race = report::describe_race(&object, address, &load, &overwrite.write, self.program);
        fault!("{race}\n  the value that was loaded is in use").of(Finding::Race)
    }
}
