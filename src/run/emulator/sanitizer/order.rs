//! Happens-before between waves, as machine code shows it.
//!
//! A barrier orders all that its waves did before it. A write releases what its wave knows, and an atomic read of that
//! write acquires it. Within a group that is enough, since its waves share their cache. Between groups, a plain load
//! also needs the two things that fences compile to: the writer has waited for its store to end before it released,
//! and the reader has invalidated its cache.

use std::cell::{OnceCell, RefCell};

use super::clock::{Clock, Entry, Time, WaveId};
use super::idioms::{Kind, Traits};
use super::speculation::Fate;
use super::taint::Site;

/// All [`Access::positions`].
pub const WHOLE_DWORD: u8 = 0b1111;

/// What a wave knows of the others.
#[derive(Clone, Default)]
pub struct Knowledge {
    known: Clock,
    /// The part that it knew when its cache was last invalidated.
    visible: Clock,
}

impl Knowledge {
    pub fn learn(&mut self, other: &Knowledge) {
        self.known = self.known.join(&other.known);
        self.visible = self.visible.join(&other.visible);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Lds,
    Global,
}

/// A wave, by its number and as a message names it.
#[derive(Clone, Copy)]
pub struct Actor {
    pub id: WaveId,
    pub group: [u32; 3],
    pub place: u32,
}

/// One execution of a memory instruction, for all of its lanes that go to one space.
#[derive(Clone)]
pub struct Access {
    pub actor: Actor,
    pub site: Site,
    pub kind: Kind,
    pub space: Space,
    pub traits: Traits,
    /// A bit for each byte of an aligned dword that one of its lanes is meant for.
    pub positions: u8,
    /// It counts only for a load that may be speculated.
    pub fate: RefCell<Fate>,
    /// The wave's own entry, whose `seen` is the time of the access.
    own: Entry,
    knowledge: Knowledge,
    released: OnceCell<Clock>,
}

impl Access {
    /// What a wave learns that reads this write atomically.
    pub fn released(&self) -> &Clock {
        self.released.get_or_init(|| self.knowledge.known.join(&Clock::single(self.actor.id, self.own)))
    }

    /// Adds what this write releases to a clock.
    #[inline]
    pub fn release_to(&self, clock: &mut Clock) {
        // Whoever has heard of a moment in a wave has heard all that the wave knew then.
        let heard = clock.get(self.actor.id);
        if heard.seen < self.own.seen || heard.flushed < self.own.flushed {
            *clock = clock.join(self.released());
        }
    }

    /// Whether no other wave can have learnt of one of the two but not of the other.
    pub fn is_simultaneous(&self, other: &Access) -> bool {
        self.actor.id == other.actor.id && self.own.seen == other.own.seen
    }

    /// Whether two accesses of one byte race if nothing orders them.
    #[inline(always)]
    pub fn conflicts_with(&self, other: &Access) -> bool {
        if (self.traits ^ other.traits).contains(Traits::NARROW) && self.positions & other.positions == 0 {
            return false;
        }
        let guesses = |a: &Access, b: &Access| a.traits.contains(Traits::MAY_BE_GUESS) && b.kind == Kind::Exchange;
        if guesses(self, other) || guesses(other, self) {
            return false;
        }
        let is_beyond_scope =
            (self.traits | other.traits).contains(Traits::GROUP_SCOPE) && self.actor.group != other.actor.group;
        self.kind.conflicts_with(other.kind) || is_beyond_scope && (self.kind.writes() || other.kind.writes())
    }

    /// Whether an earlier access happens before this one.
    #[inline]
    pub fn follows(&self, earlier: &Access) -> bool {
        earlier.actor.id == self.actor.id || self.knowledge.known.get(earlier.actor.id).seen >= earlier.own.seen
    }

    /// Whether this load is sure to see an earlier write, although it goes through the cache of its compute unit.
    pub fn sees(&self, write: &Access) -> bool {
        if write.actor.group == self.actor.group {
            return self.follows(write);
        }
        // An atomic works in the shared cache, so it has arrived there once another wave has read it.
        let entry = self.knowledge.visible.get(write.actor.id);
        let arrived = if write.kind.is_atomic() { entry.seen } else { entry.flushed };
        write.own.seen <= arrived && !write.traits.contains(Traits::NEVER_RELEASED)
    }

    pub fn with_kind(&self, kind: Kind) -> Access {
        Access { kind, ..self.clone() }
    }
}

/// One wave's place in the order.
pub struct Timeline {
    pub actor: Actor,
    /// It advances after each write and each barrier, so that what they release leaves out the accesses after them.
    now: Time,
    flushed: Time,
    knowledge: Knowledge,
    /// Whether its cache has been invalidated since its last plain load, and so holds nothing stale.
    has_empty_cache: bool,
}

impl Timeline {
    pub fn new(actor: Actor) -> Timeline {
        Timeline { actor, now: 1, flushed: 0, knowledge: Knowledge::default(), has_empty_cache: false }
    }

    pub fn access(&self, site: Site, kind: Kind, space: Space) -> Access {
        // A flag in LDS is for the wave's own group, for which its stores need not have ended.
        let flushed = if space == Space::Lds { self.now } else { self.flushed };
        let own = Entry { seen: self.now, flushed };
        Access {
            actor: self.actor,
            site,
            kind,
            space,
            own,
            knowledge: self.knowledge.clone(),
            released: OnceCell::new(),
            traits: Traits::empty(),
            positions: WHOLE_DWORD,
            fate: RefCell::new(Fate::Open(None)),
        }
    }

    pub fn advance(&mut self) {
        self.now = self.now.saturating_add(1);
    }

    pub fn known(&self) -> &Clock {
        &self.knowledge.known
    }

    /// Makes an atomic that the wave has just run release what it has acquired too.
    pub fn pass_on(&self, atomic: &Access) {
        atomic.released.get_or_init(|| self.knowledge.known.join(&Clock::single(self.actor.id, atomic.own)));
    }

    pub fn acquire(&mut self, released: &Clock) {
        self.knowledge.known = self.knowledge.known.join(released);
        if self.has_empty_cache {
            self.invalidate_cache();
        }
    }

    pub fn invalidate_cache(&mut self) {
        self.knowledge.visible = self.knowledge.known.clone();
        self.has_empty_cache = true;
    }

    pub fn fill_cache(&mut self) {
        self.has_empty_cache = false;
    }

    /// Notes that all its stores so far have ended.
    pub fn flush(&mut self) {
        self.flushed = self.now - 1;
    }

    /// Adds all that the wave knows and has done to what a barrier gathers.
    pub fn arrive(&mut self, barrier: &mut Knowledge) {
        barrier.learn(&self.knowledge);
        barrier.known = barrier.known.join(&Clock::single(self.actor.id, Entry { seen: self.now, flushed: self.now }));
        self.advance();
    }

    pub fn pass(&mut self, barrier: &Knowledge) {
        self.knowledge.learn(barrier);
        self.acquire(&Clock::default());
    }
}
