//! The bytes that an instruction has touched, lane by lane, for the sanitizer to check afterwards.

use super::address::Location;

#[derive(Clone, Copy)]
pub struct Touch {
    pub location: Location,
    /// 0 for a scalar access.
    pub lane: u8,
    /// The bytes that the instruction asked for.
    asked: u8,
    pub is_write: bool,
    /// A bit for each byte that a write has changed.
    pub changed: u64,
}

impl Touch {
    pub const MAX_BYTES: usize = 64;

    #[inline]
    pub(super) fn read(location: Location, lane: usize, length: usize) -> Touch {
        Touch { location, lane: lane as u8, asked: length as u8, is_write: false, changed: 0 }
    }

    pub(super) fn write(location: Location, lane: usize, old: &[u8], new: &[u8]) -> Touch {
        let changed = old.iter().zip(new).rfold(0, |changed, (old, new)| changed << 1 | u64::from(old != new));
        Touch { location, lane: lane as u8, asked: new.len() as u8, is_write: true, changed }
    }

    /// Whether the other is the next lane's, and starts where this one ends.
    #[inline]
    pub fn adjoins(&self, next: &Touch) -> bool {
        let is_adjacent = match (self.location, next.location) {
            (Location::Global(own), Location::Global(other)) => other.wrapping_sub(own) == u64::from(self.asked),
            (Location::Lds(own), Location::Lds(other)) => other.wrapping_sub(own) == u32::from(self.asked),
            _ => false,
        };
        is_adjacent && next.lane == self.lane + 1
    }

    /// One touch for several, each of which adjoins the next. They have at most [`Touch::MAX_BYTES`] in all.
    pub fn joined(touches: &[Touch]) -> Touch {
        let changed =
            touches.iter().rfold(0, |changed: u64, touch| changed.unbounded_shl(touch.asked.into()) | touch.changed);
        Touch { asked: touches[0].asked * touches.len() as u8, changed, ..touches[0] }
    }

    /// The bytes that it reached, which a buffer's range may have cut short.
    #[inline]
    pub fn length(&self) -> usize {
        match self.location {
            Location::Clipped { length, .. } => length.into(),
            _ => self.asked.into(),
        }
    }
}
