//! What the notes and the code around it say of a memory instruction.

use super::idioms::{Kind, Traits};
use super::lookahead::Code;
use super::order::Space;
use crate::isa::{AccessNote, Flags, Format};
use crate::run::emulator::memory::{GlobalMemory, Location, RegionKind, Touch};
use crate::run::emulator::step::Step;

/// What is worked out once for each memory instruction, and each space that it reaches.
#[derive(Clone, Copy)]
pub struct SiteFacts<'a> {
    pub kind: Kind,
    pub traits: Traits,
    pub note: Option<&'a AccessNote>,
    feeds_selection: bool,
}

impl<'a> SiteFacts<'a> {
    pub fn of(step: &Step, space: Space, note: Option<&'a AccessNote>, code: &Code) -> SiteFacts<'a> {
        let kind = Kind::of(step, space, note, code);
        let feeds_selection = kind == Kind::Load && step.info.format != Format::Smem && code.feeds_selection(step);
        SiteFacts { kind, traits: Traits::of(step, kind, note, code), note, feeds_selection }
    }

    /// Whether it is a load that the compiler may have taken out of a branch. That needs an address that cannot fault,
    /// which is a fixed place in a variable, or two for a pair.
    pub fn may_be_speculated(&self, step: &Step, touches: &[Touch], global: &GlobalMemory) -> bool {
        let (Kind::Load, Some(first), Some(last)) = (self.kind, touches.first(), touches.last()) else { return false };
        if step.info.has(Flags::LDS_DMA) || step.info.access.is_none() {
            return false;
        }
        let is_variable = match first.location {
            Location::Lds(_) => true,
            Location::Global(address) => global.region(address).is_some_and(|region| region.kind == RegionKind::Image),
            _ => false,
        };
        let is_fixed = |touch: &Touch| touch.location == first.location || touch.location == last.location;
        self.feeds_selection || is_variable && touches.iter().all(is_fixed)
    }
}
