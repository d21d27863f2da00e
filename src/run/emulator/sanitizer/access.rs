//! Checks the bytes that one lane of a memory instruction has touched, and moves their taint in and out of memory.

use std::ops::Range;
use std::rc::Rc;

use super::bounds::Object;
use super::clock::Clock;
use super::idioms::{self, Kind};
use super::order::{Space, Timeline};
use super::races::{Race, Visit};
use super::report::{self, Misuse, Subject, Use};
use super::shadow::ShadowBytes;
use super::speculation::Speculation;
use super::taint::{Cause, Site, Taint};
use super::tracked::low_mask;
use super::{Sanitizer, SiteFacts};
use crate::isa::Flags;
use crate::run::bits::has_bit;
use crate::run::emulator::fault::{Fault, Finding, fault};
use crate::run::emulator::lanes::LANES;
use crate::run::emulator::memory::{GlobalMemory, Location, RegionKind, Touch};
use crate::run::emulator::step::Step;

/// The unknown bits of one byte of an access.
#[derive(Clone, Copy)]
pub struct TaintedByte {
    pub index: u32,
    pub taint: Taint,
}

/// The checks of one execution of an instruction.
pub struct Checker<'a, 'launch> {
    pub sanitizer: &'a mut Sanitizer<'launch>,
    pub global: &'a GlobalMemory,
    pub step: &'a Step,
    pub facts: SiteFacts<'launch>,
    pub timeline: &'a mut Timeline,
    pub speculation: &'a mut Speculation,
    /// For each lane. It is empty until the wave uses scratch.
    pub scratch: &'a mut Vec<ShadowBytes>,
    /// By [`Space`].
    pub visits: [Option<Visit>; 2],
}

/// What is wrong with the bytes of a touch.
struct Trouble {
    /// A bit for each byte.
    bytes: u64,
    cause: Cause,
}

impl Checker<'_, '_> {
    fn site(&self) -> Site {
        Site::at(self.step.address, self.sanitizer.program)
    }

    /// Checks a read, and adds its tainted bytes to `loaded`. A byte from outside or from a race is an error only once
    /// it is used, since compilers widen and speculate loads. `element` tells apart the two of a pair.
    #[inline]
    pub fn read(&mut self, touch: &Touch, element: usize, loaded: &mut Vec<TaintedByte>) {
        // An atomic is checked when it writes.
        let trouble = if self.facts.kind.writes() { None } else { self.check(touch, element) };
        let load = self.site();
        let (shadow, start) = match touch.location {
            Location::Lds(offset) => (Some(&self.sanitizer.group.lds), offset),
            Location::Private(offset) => {
                self.scratch.resize(LANES, ShadowBytes::default());
                (Some(&self.scratch[usize::from(touch.lane)]), offset)
            }
            _ => (None, 0),
        };
        if trouble.is_none() && shadow.is_none_or(|shadow| shadow.is_known(start, touch.length())) {
            return;
        }
        for index in 0..touch.length() as u32 {
            let offset = start + index;
            let taint = match (&trouble, shadow, touch.location) {
                (Some(Trouble { bytes, cause }), ..) if has_bit(*bytes, index as usize) => Taint::new(0xff, *cause),
                (_, Some(shadow), Location::Lds(_)) => shadow.get(offset, Cause::Lds { load, offset }),
                (_, Some(shadow), _) => shadow.get(offset, Cause::Scratch { load, offset }),
                _ => Taint::NONE,
            };
            if taint.is_some() {
                loaded.push(TaintedByte { index, taint });
            }
        }
    }

    /// Checks a write, whose tainted bytes are `stored`.
    #[inline]
    pub fn write(&mut self, touch: &Touch, element: usize, stored: &[TaintedByte]) -> Result<(), Fault> {
        let lane = usize::from(touch.lane);
        if let Some(trouble) = self.check(touch, element) {
            return Err(self.refuse(trouble).in_lane(lane));
        }
        for TaintedByte { taint, .. } in stored {
            // Scratch takes spills. LDS takes whole tiles, of which only a part may be meant.
            let is_error = match touch.location {
                Location::Private(_) => false,
                Location::Lds(_) => matches!(taint.origin.cause, Cause::Race(_)),
                _ => taint.origin.is_more_than_padding(),
            };
            if is_error {
                Misuse::check(*taint, Use::Store, lane).map_err(|misuse| self.sanitizer.explain(misuse))?;
            }
        }

        let (shadow, start) = match touch.location {
            Location::Lds(offset) => (&mut self.sanitizer.group.lds, offset),
            Location::Private(offset) => {
                self.scratch.resize(LANES, ShadowBytes::default());
                (&mut self.scratch[lane], offset)
            }
            _ => return Ok(()),
        };
        shadow.set_known(start, touch.length());
        for byte in stored {
            shadow.taint(start + byte.index, byte.taint);
        }
        Ok(())
    }

    #[cold]
    fn refuse(&self, Trouble { cause, .. }: Trouble) -> Fault {
        let remarks = &self.sanitizer.remarks;
        match cause {
            Cause::Race(message) => fault!("{}", remarks.text(message)).of(Finding::Race),
            Cause::Outside { offset, object, .. } => {
                fault!("a store at offset {offset} is outside {}", remarks.text(object))
            }
            _ => unreachable!("memory that is unwritten may be written"),
        }
    }

    /// Checks a touch against its bounds, and enters it in the histories.
    #[inline]
    fn check(&mut self, touch: &Touch, element: usize) -> Option<Trouble> {
        let length = touch.length() as u64;
        let (space, address, object, is_shared) = match touch.location {
            Location::Private(_) | Location::Clipped { length: 0, .. } => return None,
            Location::Lds(offset) => {
                let variable = self.facts.note.and_then(|note| note.variables[element % 2].as_ref());
                let object = Object::in_lds(offset, variable, self.sanitizer.lds_blocks);
                (Space::Lds, offset.into(), object, self.sanitizer.group.has_several_waves)
            }
            Location::Global(address) | Location::Clipped { address, .. } => {
                let region = self.global.region(address)?;
                // The device libraries keep the heap and their buffers in order by means of their own.
                let is_shared = match region.kind {
                    RegionKind::Service => {
                        self.sanitizer.grid_barrier == Some(region.base) && self.facts.kind.is_atomic()
                    }
                    _ => region.is_writable(address - region.base),
                };
                (Space::Global, address, Object::of_region(region), is_shared)
            }
        };

        let outside = object.outside(address, length);
        let unused = match self.facts.note {
            Some(note) if !touch.is_write => note.unused_bytes.unbounded_shr(element as u32 * length as u32),
            _ => 0,
        };
        let mut race = None;
        let mut remaining = if is_shared { low_mask(length as u32) & !(outside | unused) } else { 0 };
        while remaining != 0 {
            let first = remaining.trailing_zeros();
            let end = first + (remaining >> first).trailing_ones();
            if let Some(found) = self.record(touch, space, object.bytes.start, address, first.into()..end.into()) {
                race.get_or_insert(found);
            }
            remaining &= !low_mask(end);
        }
        if let Some(race) = race {
            return Some(self.race_trouble(race, space, &object, address));
        }
        (outside != 0).then(|| {
            let subject = Subject::Object(object.bytes.start, object.bytes.end);
            let offset = object.offset_of(address + u64::from(outside.trailing_zeros())) as i32;
            let object = self.sanitizer.remarks.about(subject, || object.describe());
            Trouble { bytes: outside, cause: Cause::Outside { load: self.site(), offset, object } }
        })
    }

    /// Enters the bytes of a touch with these indices. The touch starts at `address`, in the object that starts at `object`.
    #[inline]
    fn record(&mut self, touch: &Touch, space: Space, object: u64, address: u64, indices: Range<u64>) -> Option<Race> {
        if self.visits[space as usize].is_none() {
            self.start_visit(touch, space);
        }
        let visit = self.visits[space as usize].as_mut()?;
        let Sanitizer { group, global_histories, backlog, .. } = self.sanitizer;
        let bytes = address + indices.start..address + indices.end;
        let histories = match space {
            Space::Lds => &mut group.histories,
            Space::Global if backlog.defers(object, &visit.access, bytes.clone(), global_histories) => return None,
            Space::Global => global_histories,
        };
        let race =
            visit.touch(histories, bytes.start, bytes.end - bytes.start, u64::from(touch.changed) >> indices.start)?;
        Some(Race { bytes: race.bytes << indices.start, ..race })
    }

    #[inline(never)]
    fn start_visit(&mut self, touch: &Touch, space: Space) {
        // A transfer between global memory and LDS reads the one and writes the other.
        let is_transfer = self.step.info.has(Flags::LDS_DMA) && touch.is_write;
        let kind = if is_transfer { Kind::Store } else { self.facts.kind };
        let mut access = self.timeline.access(self.site(), kind, space);
        access.may_be_withdrawn = !self.facts.selections.is_empty();
        let mut visit = Visit::new(Rc::new(access));
        if visit.access.may_be_withdrawn {
            self.speculation.add(&visit.access, &self.facts.selections);
        }
        visit.acquired = (kind.is_atomic() && !self.step.info.defs().is_empty()).then(Clock::default);
        self.visits[space as usize] = Some(visit);
    }

    #[cold]
    fn race_trouble(&mut self, Race { earlier, bytes }: Race, space: Space, object: &Object, address: u64) -> Trouble {
        let later = Rc::clone(&self.visits[space as usize].as_ref().expect("the access is recorded").access);
        let program = self.sanitizer.program;
        let message = self.sanitizer.remarks.about(Subject::Race(earlier.site, later.site), || {
            let offset = object.offset_of(address + u64::from(bytes.trailing_zeros()));
            report::describe_race(&format!("offset {offset} of {}", object.name), &earlier, &later, program)
        });
        Trouble { bytes, cause: Cause::Race(message) }
    }

    /// Lets the wave learn what the instruction has acquired, and moves its time on.
    pub fn finish(self) {
        let mut has_written = false;
        for (visit, space) in self.visits.iter().zip([Space::Lds, Space::Global]) {
            let Some(visit) = visit else { continue };
            if let Some(acquired) = &visit.acquired {
                self.timeline.acquire(acquired);
            }
            if space == Space::Global && idioms::fills_cache(self.step, visit.access.kind) {
                self.timeline.fill_cache();
            }
            has_written |= visit.access.kind.writes();
        }
        if has_written {
            self.timeline.advance();
        }
    }
}
