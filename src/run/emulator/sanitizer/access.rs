//! Checks the bytes that a memory instruction has touched, and moves their taint in and out of memory.

use smallvec::SmallVec;

use super::bounds::Object;
use super::idioms::{Kind, Traits};
use super::order::{Space, Timeline};
use super::races::Visit;
use super::recording::{Part, Target};
use super::report::{Misuse, Subject, Use};
use super::shadow::ShadowBytes;
use super::taint::{Cause, Site, Taint};
use super::tracked::low_mask;
use super::{Sanitizer, SiteFacts};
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
    pub touches: &'a [Touch],
    pub timeline: &'a mut Timeline,
    /// For each lane. It is empty until the wave uses scratch.
    pub scratch: &'a mut Vec<ShadowBytes>,
    pub visits: SmallVec<[(Part, Visit); 2]>,
}

/// What is wrong with the bytes of a touch.
pub struct Trouble {
    /// A bit for each byte.
    pub bytes: u64,
    pub cause: Cause,
}

impl Checker<'_, '_> {
    pub fn site(&self) -> Site {
        Site::at(self.step.address, self.sanitizer.program)
    }

    /// All lanes or none. Touches cannot be joined where a byte's place in its lane's data counts.
    pub fn joinable_lanes(&self) -> u64 {
        let SiteFacts { traits, note, .. } = self.facts;
        let treats_bytes_alike = !traits.intersects(Traits::SPECULATED | Traits::MAY_BE_WIDENED)
            && note.is_none_or(|note| note.unused_bytes == 0);
        if treats_bytes_alike && self.step.info.access.is_some() { u64::MAX } else { 0 }
    }

    /// The lane of one byte of a touch, which may have been joined from those of several.
    fn lane_of(&self, touch: &Touch, index: u32) -> usize {
        let lane_bytes = self.step.info.access.map_or(u32::MAX, |access| u32::from(access.bytes));
        usize::from(touch.lane) + (index / lane_bytes) as usize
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
        // A loop of compare-and-swap on a byte or a half also compares its neighbours, whatever they hold.
        let is_widened = self.facts.traits.contains(Traits::MAY_BE_WIDENED)
            && self.facts.kind != Kind::Update
            && matches!(touch.location, Location::Lds(_))
            && shadow.is_some_and(|shadow| (start..start + 4).any(|offset| shadow.is_known(offset, 1)));
        let shadow = shadow.filter(|_| !is_widened);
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
            let lane = self.lane_of(touch, trouble.bytes.trailing_zeros());
            return Err(self.refuse(trouble).in_lane(lane));
        }
        for &TaintedByte { index, taint } in stored {
            // Scratch takes spills. LDS takes whole tiles, of which only a part may be meant.
            let misuse = match touch.location {
                Location::Private(_) => None,
                Location::Lds(_) => matches!(taint.origin.cause, Cause::Race(_)).then_some(Use::Store),
                // An argument of `printf` is no structure, but may have spare bytes at its end.
                Location::Global(address) if index % 4 == 0 && self.is_printed(address, taint) => Some(Use::Print),
                _ => taint.as_stored_byte().origin.is_more_than_padding().then_some(Use::Store),
            };
            if let Some(what) = misuse {
                Misuse::check(taint.as_stored_byte(), what, lane).map_err(|misuse| self.sanitizer.explain(misuse))?;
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

    fn is_printed(&self, address: u64, taint: Taint) -> bool {
        let region = self.global.region(address);
        !matches!(taint.origin.cause, Cause::Register { .. })
            && region.is_some_and(|region| self.sanitizer.print_buffers.contains(&Some(region.base)))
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
            Location::Clipped { length: 0, .. } => return None,
            Location::Private(offset) => {
                let object = Object::in_scratch(self.facts.note?.variables[0].as_ref()?);
                let subject = Subject::Private(object.bytes.end - object.bytes.start);
                let outside = object.outside(offset.into(), length);
                return (outside != 0).then(|| self.outside_trouble(&object, subject, offset.into(), outside));
            }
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
        let entered = if is_shared { low_mask(length as u32) & !(outside | unused) } else { 0 };
        if let Some(race) = self.record(touch, element, Target { space, address, object: &object }, entered) {
            return Some(race);
        }
        let subject = Subject::Object(object.bytes.start, object.bytes.end);
        (outside != 0).then(|| self.outside_trouble(&object, subject, address, outside))
    }

    /// `bytes` has a bit for each byte from `address` on that is outside the object.
    #[cold]
    fn outside_trouble(&mut self, object: &Object, subject: Subject, address: u64, bytes: u64) -> Trouble {
        let offset = object.offset_of(address + u64::from(bytes.trailing_zeros())) as i32;
        let object = self.sanitizer.remarks.about(subject, || object.describe());
        Trouble { bytes, cause: Cause::Outside { load: self.site(), offset, object } }
    }
}
