//! Names the states of memory during a forward walk over a function, so that equal loads can be found.
//!
//! Each write makes a new [`Version`] of memory. A load is keyed by [`MemoryVersions::last_write`], the latest version
//! that may have changed the bytes that it reads. Two loads of one location with one key give one value:
//!
//! ```text
//! store %lds, 1       ; version 2
//! %a = load %lds      ; key 2
//! store %global, 0    ; version 3, in another memory
//! %b = load %lds      ; key 2, so %b is %a
//! call @f()           ; version 4, which may have changed anything
//! %c = load %lds      ; key 4
//! ```
//!
//! This is memory SSA without the phis: where paths with different versions meet, everything counts as written. The
//! pass `simplify` and the selection DAG both use it.

use cranelift_entity::{SecondaryMap, entity_impl};

use super::location::MEMORY_COUNT;
use super::{Location, Object, memories};

/// How many writes a query steps past one at a time, by comparing offsets.
const MAX_LOOK_BACK: usize = 16;

/// A state of memory. A version that is made later is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(u32);
entity_impl!(Version, "version");

impl Version {
    /// The key of whatever never changes. It is also the default.
    pub const INVARIANT: Version = Version(0);
}

/// How a version differs from the one before it.
#[derive(Clone, Copy)]
struct Write {
    location: Location,
    before: Version,
}

/// The last writes to one memory.
#[derive(Clone, Copy, Default)]
struct LastWrites {
    through_any_pointer: Version,
    through_unknown_pointer: Version,
}

#[derive(Default)]
pub struct MemoryVersions {
    /// What made each version from 1 on; `None` where no look back may pass.
    history: Vec<Option<Write>>,
    current: Version,
    /// The version from which the walk has seen every write in order.
    start: Version,
    /// The newest version at the time of `start`. An entry below that is no newer is stale.
    stale_up_to: Version,
    by_memory: [LastWrites; MEMORY_COUNT],
    by_object: SecondaryMap<Object, Version>,
    to_any_variable: Version,
}

impl MemoryVersions {
    pub fn current(&self) -> Version {
        self.current
    }

    /// The latest version at which anything may have changed.
    pub fn last_write_to_all(&self) -> Version {
        self.start
    }

    /// Records that anything may have changed: at a call, a fence or a join.
    pub fn write_all(&mut self) {
        let version = self.advance(None);
        self.resume(version);
    }

    /// Records a store, and returns the version that it makes.
    pub fn write(&mut self, location: Location) -> Version {
        let version = self.advance(Some(Write { location, before: self.current }));
        for last in &mut self.by_memory[memories(location.space)] {
            last.through_any_pointer = version;
            if location.object == Object::UNKNOWN {
                last.through_unknown_pointer = version;
            }
        }
        self.by_object[location.object] = version;
        if location.object.is_variable() {
            self.to_any_variable = version;
        }
        version
    }

    /// A key for a volatile or atomic load, which must equal no other load.
    pub fn unique(&mut self) -> Version {
        self.advance(None)
    }

    /// Goes back to an earlier version, as at a block whose predecessors all end with it.
    pub fn resume(&mut self, version: Version) {
        self.current = version;
        self.start = version;
        self.stale_up_to = self.newest();
    }

    /// The latest version that may have changed a location.
    pub fn last_write(&self, location: Location) -> Version {
        let mut version = self.last_write_to_object(location);
        if location.extent.is_none() {
            return version;
        }
        for _ in 0..MAX_LOOK_BACK {
            match self.write_of(version) {
                Some(write) if !write.location.may_overlap(location) => version = write.before,
                _ => break,
            }
        }
        version
    }

    /// Whether any write so far may have changed a location.
    pub(super) fn is_written(&self, location: Location) -> bool {
        self.last_write(location) != Version::INVARIANT
    }

    /// The location of the store that made a version, if a store did.
    pub fn written_by(&self, version: Version) -> Option<Location> {
        Some(self.write_of(version)?.location)
    }

    /// Skips, in one step, all writes to other memories and other objects.
    fn last_write_to_object(&self, location: Location) -> Version {
        let to_alias = match location.object {
            Object::CALLERS => self.to_any_variable,
            object if object.is_variable() => self.by_object[Object::CALLERS],
            _ => Version::INVARIANT,
        };
        let to_object = self.by_object[location.object].max(to_alias);

        let mut latest = Version::INVARIANT;
        for last in &self.by_memory[memories(location.space)] {
            latest = latest.max(match location.object {
                Object::UNKNOWN => last.through_any_pointer,
                _ => last.through_unknown_pointer.max(to_object.min(last.through_any_pointer)),
            });
        }
        if latest > self.stale_up_to { latest } else { self.start }
    }

    fn write_of(&self, version: Version) -> Option<Write> {
        self.history[version.0.checked_sub(1)? as usize]
    }

    fn newest(&self) -> Version {
        Version(self.history.len() as u32)
    }

    fn advance(&mut self, write: Option<Write>) -> Version {
        self.history.push(write);
        self.current = self.newest();
        self.current
    }
}
