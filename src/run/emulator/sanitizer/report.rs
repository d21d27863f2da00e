//! Puts the sanitizer's findings into words.

use rustc_hash::FxHashMap;

use super::bounds::Object;
use super::order::{Access, Actor};
use super::taint::{Cause, Origin, Remark, Site, Taint};
use crate::isa::Reg;
use crate::run::emulator::fault::{Fault, Finding, fault};
use crate::run::emulator::program::Program;
use crate::run::emulator::trace;
use crate::run::emulator::wave::Wave;

#[derive(Clone, Copy)]
pub enum Use {
    Branch,
    Address,
    Store,
    Print,
}

/// A use of unknown bits that is an error.
pub struct Misuse {
    origin: Origin,
    what: Use,
    lane: Option<usize>,
}

impl Misuse {
    pub fn check(taint: Taint, what: Use, lane: usize) -> Result<(), Misuse> {
        if taint.is_some() { Err(Misuse { origin: taint.origin, what, lane: Some(lane) }) } else { Ok(()) }
    }

    /// Checks a use by the wave as a whole. With no active lane, it is running code that no work-item asked for.
    pub fn check_wave(wave: &Wave, taint: Taint, what: Use) -> Result<(), Misuse> {
        if taint.is_some() && wave.exec() != 0 {
            Err(Misuse { origin: taint.origin, what, lane: None })
        } else {
            Ok(())
        }
    }

    /// Checks a lane mask that is about to become exec.
    pub fn check_mask(wave: &Wave, mask: Taint) -> Result<(), Misuse> {
        let mask = mask.masked(wave.processor.wave_size.all_lanes);
        Misuse::check(mask, Use::Branch, mask.bits.trailing_zeros() as usize)
    }
}

/// What a remark is about. Each is put into words once, however often it happens.
#[derive(PartialEq, Eq, Hash)]
pub enum Subject {
    /// The buffer or the LDS variable between these addresses.
    Object(u64, u64),
    /// The private variable of this size.
    Private(u64),
    Race(Site, Site),
}

/// The texts that tainted values refer to, in case they are used.
#[derive(Default)]
pub struct Remarks {
    texts: Vec<String>,
    known: FxHashMap<Subject, Remark>,
}

impl Remarks {
    pub fn about(&mut self, subject: Subject, text: impl FnOnce() -> String) -> Remark {
        *self.known.entry(subject).or_insert_with(|| {
            self.texts.push(text());
            Remark(self.texts.len() as u32 - 1)
        })
    }

    pub fn text(&self, remark: Remark) -> &str {
        &self.texts[remark.0 as usize]
    }

    #[cold]
    pub fn explain(&self, Misuse { origin, what, lane }: Misuse, program: &Program) -> Fault {
        let locate = |site: Site| trace::locate(program, site.address(program));
        let used = match what {
            Use::Branch => "decides a branch",
            Use::Address => "decides an address",
            Use::Store if origin.is_computed => "is computed with and stored",
            Use::Store => "is stored",
            Use::Print => "is printed",
        };
        let uninitialised = |space: &str, offset: u32, load: Site| {
            fault!(
                "an uninitialised value {used}\n  it comes from offset {offset} of {space}, which nothing had written\n  loaded at {}",
                locate(load)
            )
        };
        let fault = match origin.cause {
            Cause::Register { unit } => {
                fault!(
                    "an uninitialised value {used}\n  it comes from the register {}, which nothing had written",
                    Reg::from_unit(unit, 1)
                )
            }
            Cause::Scratch { load, offset } => uninitialised("scratch memory", offset, load),
            Cause::Lds { load, offset } => uninitialised("LDS", offset, load).of(Finding::UnwrittenLds),
            Cause::Outside { load, offset, object } => {
                let object = self.text(object);
                fault!(
                    "a byte from outside {object}, {used}\n  it comes from offset {offset}\n  loaded at {}",
                    locate(load)
                )
            }
            Cause::Race(message) => {
                fault!("{}\n  the value that was loaded {used}", self.text(message)).of(Finding::Race)
            }
        };
        match lane {
            Some(lane) => fault.in_lane(lane),
            None => fault,
        }
    }
}

pub fn describe_race(object: &Object, address: u64, earlier: &Access, later: &Access, program: &Program) -> String {
    let describe = |access: &Access| {
        let Actor { group: [x, y, z], place: wave, .. } = access.actor;
        let instruction = trace::locate(program, access.site.address(program));
        format!("{} by wave {wave} of group ({x}, {y}, {z}) at {instruction}", access.kind.noun())
    };
    let reason = if !later.kind.conflicts_with(earlier.kind) {
        "these atomics of two groups need agent scope, and one has that of a work-group"
    } else if later.follows(earlier) {
        "atomics order these two accesses, but with no release before them or no acquire after them"
    } else if earlier.actor.group == later.actor.group {
        "no barrier orders these two accesses"
    } else {
        "nothing orders these accesses of two groups"
    };
    let place = format!("offset {} of {}", object.offset_of(address), object.name);
    format!("a race on {place}: {reason}\n  {}\n  {}", describe(earlier), describe(later))
}
