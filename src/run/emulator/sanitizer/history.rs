//! What is remembered of the accesses to one byte, and the rules by which a new access races with them.
//!
//! A history has the byte's last plain store, and a few of the loads and atomics since. An access is checked against
//! all of these, so it does not matter in which order the emulator happened to run them.

use std::rc::Rc;

use super::clock::Clock;
use super::idioms::Kind;
use super::order::{Access, Space};

#[derive(Clone, Default)]
pub struct History {
    store: Option<Rc<Access>>,
    /// Whether several waves have stored this same value side by side. Any of them may then rely on it.
    is_agreed: bool,
    loads: Witnesses,
    atomics: Witnesses,
    /// The last atomic since the store. It is joined to what those before it have released only when another wave's
    /// comes, since a wave's later release holds all of its earlier one.
    last_release: Option<Rc<Access>>,
    released_before: Clock,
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
        let may_race_with_more =
            |old: &Access| access.kind.is_atomic() && !old.kind.is_atomic() || access.may_be_withdrawn;
        let is_needed = |old: &Rc<Access>| !old.is_withdrawn.get() && (!access.follows(old) || may_race_with_more(old));
        let worth = |old: &Rc<Access>| (!old.kind.is_atomic(), old.actor.group != access.actor.group);
        let Some(previous) = self.latest.replace(access.clone()).filter(is_needed) else { return };
        if !self.other.as_ref().is_some_and(|other| worth(other) > worth(&previous) && is_needed(other)) {
            self.other = Some(previous);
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
}

impl History {
    /// What an atomic read of the byte acquires.
    pub fn released(&self) -> Clock {
        match (&self.last_release, &self.store) {
            (Some(last), _) => self.released_before.join(last.released()),
            (None, Some(store)) if store.kind == Kind::UnmarkedStore => store.released().clone(),
            _ => Clock::default(),
        }
    }

    /// Whether the history has an access that stands for this load already.
    pub fn has_load(&self, load: &Access) -> bool {
        self.loads
            .latest
            .as_ref()
            .is_some_and(|latest| latest.kind == load.kind && !latest.may_be_withdrawn && latest.is_simultaneous(load))
    }

    /// Adds an event, and gives an earlier access that it races with.
    pub fn add(&mut self, Event { access, effective, changes_value }: Event) -> Option<Rc<Access>> {
        // An unmarked store by the wave that took a lock gives it back.
        let took_lock = |old: &Rc<Access>| old.kind == Kind::Exchange && access.follows(old);
        if access.kind == Kind::UnmarkedStore && self.atomics.iter().any(took_lock) {
            let unlock = &Rc::new(access.with_kind(Kind::AtomicStore));
            return self.add(Event { access: unlock, effective: unlock, changes_value });
        }
        if access.kind.writes() && !access.kind.is_atomic() {
            return self.add_store(access, changes_value);
        }

        let race = self.find_race(effective);
        let witnesses = if effective.kind.writes() { &mut self.atomics } else { &mut self.loads };
        witnesses.add(effective);
        if access.kind.writes() {
            // An atomic that reads passes on what it finds. A store does not.
            if access.kind == Kind::AtomicStore {
                self.released_before = Clock::default();
            } else if self.last_release.as_ref().is_none_or(|last| last.actor.id != access.actor.id) {
                self.released_before = self.released();
            }
            self.last_release = Some(access.clone());
        }
        race
    }

    fn add_store(&mut self, store: &Rc<Access>, changes_value: bool) -> Option<Rc<Access>> {
        let has_rival = || self.store.as_ref().is_some_and(|old| self.is_agreed || !store.follows(old));
        if !changes_value && self.last_release.is_none() && has_rival() {
            self.store = Some(store.clone());
            self.is_agreed = true;
            return None;
        }
        let race = self.find_race(store);
        *self = History { store: Some(store.clone()), ..History::default() };
        race
    }

    pub fn find_race(&self, access: &Access) -> Option<Rc<Access>> {
        let kind = access.kind;
        let is_cached = access.space == Space::Global && matches!(kind, Kind::Load | Kind::FirstGuess);
        let races = |earlier: &&Rc<Access>| {
            kind.conflicts_with(earlier.kind) && !if is_cached { access.sees(earlier) } else { access.follows(earlier) }
        };
        let store = self.store.iter().filter(|_| kind.writes() || !self.is_agreed).find(races);
        let load =
            || if kind.writes() { self.loads.iter().filter(|load| !load.is_withdrawn.get()).find(races) } else { None };
        let atomic = || if kind.is_atomic() { None } else { self.atomics.iter().find(races) };
        store.or_else(atomic).or_else(load).cloned()
    }
}
