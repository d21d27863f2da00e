//! What is remembered of the accesses to one byte, and the rules by which a new access races with them.
//!
//! A history has the byte's last plain store, and a few of the loads and atomics since. An access is checked against
//! all of these, so it does not matter in which order the emulator happened to run them.

use std::rc::Rc;

use smallvec::SmallVec;

use super::clock::Clock;
use super::idioms::{Kind, Traits};
use super::order::{Access, Space};
use super::speculation::{Fate, Overwrite};

/// Enough for one store by each wave of a group.
const MAX_RIVALS: u32 = 32;

#[derive(Clone, Default)]
pub struct History {
    store: Option<Rc<Access>>,
    /// The earlier stores of this same value, if several waves have stored it side by side. A load may rely on any of
    /// them, and a write of another value must follow them all.
    rivals: Option<Rc<Rival>>,
    loads: Witnesses,
    speculated: Option<Box<SpeculatedLoads>>,
    atomics: Witnesses,
    /// The last atomic since the store. It is joined to what those before it have released only when another wave's
    /// comes, since a wave's later release holds all of its earlier one.
    last_release: Option<Rc<Access>>,
    released_before: Clock,
}

/// A list of stores, the latest first.
struct Rival {
    store: Rc<Access>,
    /// Of the list from here on. One of [`MAX_RIVALS`] takes no more, and so may be incomplete.
    length: u32,
    earlier: Option<Rc<Rival>>,
}

/// Two of the accesses that may not be ordered among themselves. Of any number from several waves, one of the two is
/// from another wave than the next access, and from another group if there is such a one.
#[derive(Clone, Default)]
struct Witnesses {
    latest: Option<Rc<Access>>,
    other: Option<Rc<Access>>,
}

impl Witnesses {
    fn iter(&self) -> impl Iterator<Item = &Rc<Access>> {
        self.latest.iter().chain(&self.other)
    }

    fn add(&mut self, access: &Rc<Access>) {
        // An access stands in for an earlier one that it follows, unless that may race with more.
        let is_needed = |old: &Rc<Access>| !access.follows(old) || access.kind.is_atomic() && !old.kind.is_atomic();
        let worth = |old: &Rc<Access>| (!old.kind.is_atomic(), old.actor.group != access.actor.group);
        let Some(previous) = self.latest.replace(access.clone()).filter(is_needed) else { return };
        if !self.other.as_ref().is_some_and(|other| worth(other) > worth(&previous) && is_needed(other)) {
            self.other = Some(previous);
        }
    }
}

/// A load whose value may go unused stands in for no other.
#[derive(Clone, Default)]
struct SpeculatedLoads {
    /// Those whose fate was open at the last look. A write takes another.
    open: SmallVec<[Rc<Access>; 4]>,
    used: Witnesses,
}

impl SpeculatedLoads {
    fn add(&mut self, load: &Rc<Access>) {
        if self.open.len() == self.open.capacity() {
            self.settle();
        }
        self.open.push(load.clone());
    }

    fn settle(&mut self) {
        self.open.retain(|load| match *load.fate.borrow() {
            Fate::Open(_) => true,
            Fate::Unused => false,
            Fate::Used => {
                self.used.add(load);
                false
            }
        });
    }

    /// Tells the open loads of a write that races with them if they are used.
    fn overwrite(&mut self, write: &Rc<Access>, address: u64) {
        self.settle();
        for load in self.open.iter().filter(|load| write.conflicts_with(load) && !write.follows(load)) {
            if let Fate::Open(first @ None) = &mut *load.fate.borrow_mut() {
                *first = Some(Overwrite { write: write.clone(), address });
            }
        }
    }
}

/// An access, as it bears on one byte.
#[derive(Clone, Copy)]
pub struct Event<'a> {
    pub access: &'a Rc<Access>,
    /// The access, or if it is an atomic that leaves the byte as it was, the load that this amounts to.
    pub effective: &'a Rc<Access>,
    pub changes_value: bool,
    pub address: u64,
}

impl History {
    /// Adds what an atomic read of the byte acquires to a clock. The load that starts an atomic on a byte or a half
    /// acquires nothing from a byte that it may race with, or the rest of that atomic would follow the store.
    pub fn release_to(&self, read: &Access, acquired: &mut Clock) {
        let is_unordered = |store: &Rc<Access>| store.traits.contains(Traits::NARROW) && !read.follows(store);
        let is_guess = read.traits.contains(Traits::MAY_BE_WIDENED) && !read.kind.writes();
        if is_guess && self.store.as_ref().is_some_and(is_unordered) {
            return;
        }
        // Another lane of the same instruction has acquired all that there is.
        if let Some(last) = self.last_write().filter(|last| !std::ptr::eq(last.as_ref(), read)) {
            last.release_to(acquired);
            *acquired = acquired.join(&self.released_before);
        }
    }

    /// The last write, if it may be atomic.
    fn last_write(&self) -> Option<&Rc<Access>> {
        self.last_release.as_ref().or(self.store.as_ref().filter(|store| store.kind == Kind::UnmarkedStore))
    }

    /// Whether the history has an access that stands for this load already.
    pub fn has_load(&self, load: &Access) -> bool {
        let stands_in = |latest: &Rc<Access>| latest.kind == load.kind && latest.is_simultaneous(load);
        self.loads.latest.as_ref().is_some_and(stands_in)
            || self.speculated.as_ref().is_some_and(|loads| loads.used.latest.as_ref().is_some_and(stands_in))
    }

    /// Adds an event, and gives an earlier access that it races with.
    pub fn add(&mut self, event: Event) -> Option<Rc<Access>> {
        let Event { access, effective, changes_value, address } = event;
        // An unmarked store by the wave that took a lock gives it back.
        let took_lock = |old: &Rc<Access>| old.kind == Kind::Exchange && access.follows(old);
        if access.kind == Kind::UnmarkedStore && self.atomics.iter().any(took_lock) {
            let unlock = &Rc::new(access.with_kind(Kind::AtomicStore));
            return self.add(Event { access: unlock, effective: unlock, ..event });
        }
        let is_plain_store = access.kind.writes() && !access.kind.is_atomic();
        if is_plain_store && !changes_value && self.has_rival_for(access) {
            self.add_agreeing_store(access);
            return None;
        }
        if let Some(speculated) = self.speculated.as_mut().filter(|_| effective.kind.writes()) {
            speculated.overwrite(effective, address);
        }

        let race = self.find_race(effective);
        if is_plain_store {
            *self = History { store: Some(access.clone()), ..History::default() };
        } else if access.traits.contains(Traits::SPECULATED) {
            if !self.has_load(access) {
                self.speculated.get_or_insert_default().add(access);
            }
        } else {
            self.add_witness(access, effective);
        }
        race
    }

    fn add_witness(&mut self, access: &Rc<Access>, effective: &Rc<Access>) {
        let witnesses = if effective.kind.writes() { &mut self.atomics } else { &mut self.loads };
        witnesses.add(effective);
        if access.kind.writes() {
            // A store passes on nothing of what it finds. An atomic that acquires that has it in its own release.
            if access.kind == Kind::AtomicStore || access.traits.contains(Traits::ACQUIRES) {
                self.released_before = Clock::default();
            } else if let Some(last) = self.last_write().filter(|last| last.actor.id != access.actor.id) {
                self.released_before = self.released_before.join(last.released());
            }
            self.last_release = Some(access.clone());
        }
    }

    /// Whether the byte has its value from a store that is side by side with this one, or with another.
    fn has_rival_for(&self, store: &Access) -> bool {
        let is_rival = |old: &Rc<Access>| self.rivals.is_some() || !store.follows(old);
        self.last_release.is_none() && self.store.as_ref().is_some_and(is_rival)
    }

    fn add_agreeing_store(&mut self, store: &Rc<Access>) {
        let Some(previous) = self.store.replace(store.clone()) else { return };
        // A load that follows any store of a wave follows its first.
        let is_listed = self.rival_stores().next().is_some_and(|rival| rival.actor.id == previous.actor.id);
        let length = self.rivals.as_ref().map_or(0, |rivals| rivals.length);
        if !is_listed && length < MAX_RIVALS {
            self.rivals = Some(Rc::new(Rival { store: previous, length: length + 1, earlier: self.rivals.take() }));
        }
    }

    fn rival_stores(&self) -> impl Iterator<Item = &Rc<Access>> {
        std::iter::successors(self.rivals.as_ref(), |rival| rival.earlier.as_ref()).map(|rival| &rival.store)
    }

    pub fn find_race(&self, access: &Access) -> Option<Rc<Access>> {
        let kind = access.kind;
        let is_cached = access.space == Space::Global && matches!(kind, Kind::Load | Kind::FirstGuess);
        let races = |earlier: &&Rc<Access>| {
            access.conflicts_with(earlier) && !if is_cached { access.sees(earlier) } else { access.follows(earlier) }
        };
        let store = self.store.iter().find(races);
        let race = if kind.writes() {
            let speculated = self.speculated.iter().flat_map(|loads| loads.used.iter());
            store.or_else(|| {
                self.rival_stores().chain(self.atomics.iter()).chain(self.loads.iter()).chain(speculated).find(races)
            })
        } else {
            let may_rely_on_rival = || {
                self.rivals.as_ref().is_some_and(|rivals| rivals.length == MAX_RIVALS)
                    || self.rival_stores().any(|rival| !races(&rival))
            };
            store.filter(|_| !may_rely_on_rival()).or_else(|| self.atomics.iter().find(races))
        };
        race.cloned()
    }
}
