//! Keeps a [`History`] for each byte of an address space, and takes each access through those that it touches.
//!
//! Bytes with the same past share one history. So an instruction works out one transition for all of them, and a
//! coalesced one meets only a few. A history that a single byte has, as after scattered accesses, is changed in place.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::clock::Clock;
use super::history::{Event, History};
use super::idioms::Kind;
use super::order::Access;

const PAGE_BYTES: u64 = 512;

#[derive(Clone, Default)]
struct Shared {
    history: History,
    /// Where the current [`Visit`] may have its transition, for an access that keeps the value and one that changes it.
    hints: [Cell<u32>; 2],
}

type Past = Option<Rc<Shared>>;

#[inline]
fn is_same(a: &Past, b: &Past) -> bool {
    a.as_ref().map(Rc::as_ptr) == b.as_ref().map(Rc::as_ptr)
}

/// The histories of a range of bytes. One stands for four bytes, until an access takes a smaller part.
struct Page {
    unit_shift: u32,
    pasts: Vec<Past>,
}

impl Page {
    #[cold]
    fn refine(&mut self, unit_shift: u32) {
        let copies = 1 << (self.unit_shift - unit_shift);
        self.pasts = self.pasts.iter().flat_map(|past| std::iter::repeat_n(past.clone(), copies)).collect();
        self.unit_shift = unit_shift;
    }
}

/// The histories of one address space.
#[derive(Default)]
pub struct Histories {
    pages: Vec<Page>,
    indices: FxHashMap<u64, usize>,
    /// The number and the index of the page that was used last.
    last: Option<(u64, usize)>,
}

impl Histories {
    #[inline]
    fn page(&mut self, number: u64) -> &mut Page {
        let index = match self.last {
            Some((last, index)) if last == number => index,
            _ => *self.indices.entry(number).or_insert_with(|| {
                self.pages.push(Page { unit_shift: 2, pasts: vec![None; PAGE_BYTES as usize / 4] });
                self.pages.len() - 1
            }),
        };
        self.last = Some((number, index));
        &mut self.pages[index]
    }

    /// Forgets all accesses, since they happen before all that follow.
    pub fn clear(&mut self) {
        self.pages.clear();
        self.indices.clear();
        self.last = None;
    }
}

/// The earlier access that some bytes of an access race with.
pub struct Race {
    pub earlier: Rc<Access>,
    /// A bit for each byte of the access.
    pub bytes: u64,
}

struct Transition {
    from: Past,
    changes_value: bool,
    to: Past,
    races_with: Option<Rc<Access>>,
}

/// Takes one access through the histories of all the bytes that its lanes touch.
pub struct Visit {
    pub access: Rc<Access>,
    /// If it acquires: what its wave knows, with what the writes that it reads have released.
    pub acquired: Option<Clock>,
    /// The access as a load, once it has turned out to be an atomic that changes nothing.
    as_load: Option<Rc<Access>>,
    transitions: SmallVec<[Transition; 1]>,
    /// The hints for a byte with no history.
    blank: Shared,
}

impl Visit {
    pub fn new(access: Rc<Access>) -> Visit {
        Visit { access, acquired: None, as_load: None, transitions: SmallVec::new(), blank: Shared::default() }
    }

    /// Records at most 64 bytes. `changed` has a bit for each of them that a write has changed.
    #[inline]
    pub fn touch(&mut self, histories: &mut Histories, address: u64, length: u64, changed: u64) -> Option<Race> {
        let mut race: Option<Race> = None;
        let unit_shift = (address | length | 4).trailing_zeros();
        // An atomic counts as a whole, or the bytes that its carry does not reach would each get another history.
        let changed = if changed != 0 && self.access.kind == Kind::Update { u64::MAX } else { changed };
        let mut done = 0;
        while done < length {
            let page = histories.page((address + done) / PAGE_BYTES);
            if page.unit_shift > unit_shift {
                page.refine(unit_shift);
            }
            let unit = 1 << page.unit_shift;
            let unit_mask = (1 << unit) - 1;
            let first = ((address + done) % PAGE_BYTES) >> page.unit_shift;
            for past in page.pasts[first as usize..].iter_mut().take(((length - done) >> page.unit_shift) as usize) {
                if let Some(earlier) = self.update(past, changed >> done & unit_mask != 0, address + done) {
                    race.get_or_insert(Race { earlier, bytes: 0 }).bytes |= unit_mask << done;
                }
                done += unit;
            }
        }
        race
    }

    /// Gives an earlier access that this one races with.
    #[inline(always)]
    fn update(&mut self, past: &mut Past, changes_value: bool, address: u64) -> Option<Rc<Access>> {
        let hint = past.as_deref().unwrap_or(&self.blank).hints[usize::from(changes_value)].get();
        match self.transitions.get(hint as usize).filter(|known| known.changes_value == changes_value) {
            // An earlier lane has been here.
            Some(known) if is_same(&known.to, past) => known.races_with.clone(),
            Some(known) if is_same(&known.from, past) => {
                past.clone_from(&known.to);
                known.races_with.clone()
            }
            _ => self.update_anew(past, changes_value, address),
        }
    }

    #[inline(never)]
    fn update_anew(&mut self, past: &mut Past, changes_value: bool, address: u64) -> Option<Rc<Access>> {
        let access = &self.access;
        let is_idle_atomic = !changes_value && matches!(access.kind, Kind::Exchange | Kind::Update);
        let as_load = || Rc::new(access.with_kind(Kind::AtomicLoad));
        let effective = if is_idle_atomic { &*self.as_load.get_or_insert_with(as_load) } else { access };
        let event = Event { access, effective, changes_value, address };
        if let (Some(acquired), Some(old)) = (&mut self.acquired, &past) {
            old.history.release_to(access, acquired);
        }
        if let Some(own) = past.as_mut().and_then(Rc::get_mut) {
            return own.history.add(event);
        }

        let from = past.clone();
        let old = from.as_deref().unwrap_or(&self.blank);
        old.hints[usize::from(changes_value)].set(self.transitions.len() as u32);
        let races_with = if !access.kind.writes() && old.history.has_load(access) {
            old.history.find_race(access)
        } else {
            let mut new = old.clone();
            let races_with = new.history.add(event);
            *past = Some(Rc::new(new));
            races_with
        };
        self.transitions.push(Transition { from, changes_value, to: past.clone(), races_with: races_with.clone() });
        races_with
    }
}
