//! Vector clocks for launches of any size.
//!
//! A grid may have a million waves, and a counter that all of them add to carries a clock with an entry for each. So a
//! clock is an immutable trie over the waves' numbers, whose nodes are shared. A join skips the subtrees that both sides
//! share, and returns a side's own node wherever that has all the knowledge. It thus costs only as much as the two
//! clocks differ. The root is the lowest node that covers all entries, so one group's clock is mostly a single leaf.

use std::array;
use std::rc::Rc;

const DIGIT_BITS: u32 = 4;
const FAN_OUT: usize = 1 << DIGIT_BITS;

/// A wave's number in its launch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct WaveId(pub u64);

/// A moment in one wave. It is 1 at the wave's start.
pub type Time = u32;

/// What is known of one wave.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Entry {
    /// Its accesses up to this time have happened.
    pub seen: Time,
    /// Its stores up to this time have also reached the cache that all groups share.
    pub flushed: Time,
}

#[derive(Clone, Default)]
pub struct Clock(Option<Rc<Node>>);

struct Node {
    /// 0 for a leaf.
    level: u32,
    /// The digits that all its waves have above its own.
    prefix: u64,
    content: Content,
}

enum Content {
    Leaf([Entry; FAN_OUT]),
    /// A child may be of any lower level.
    Branch([Clock; FAN_OUT]),
}

impl Node {
    /// The digits of its waves from this level up, which must be above its own.
    fn digits_from(&self, level: u32) -> u64 {
        self.prefix.unbounded_shr(DIGIT_BITS * (level - self.level - 1))
    }
}

fn digit(digits: u64) -> usize {
    digits as usize % FAN_OUT
}

impl Clock {
    fn new(level: u32, prefix: u64, content: Content) -> Clock {
        Clock(Some(Rc::new(Node { level, prefix, content })))
    }

    /// The clock that knows of one wave.
    pub fn single(WaveId(wave): WaveId, entry: Entry) -> Clock {
        let mut entries = [Entry::default(); FAN_OUT];
        entries[digit(wave)] = entry;
        Clock::new(0, wave >> DIGIT_BITS, Content::Leaf(entries))
    }

    pub fn get(&self, wave: WaveId) -> Entry {
        let Some(node) = &self.0 else { return Entry::default() };
        let digits = wave.0 >> (DIGIT_BITS * node.level);
        match &node.content {
            _ if digits >> DIGIT_BITS != node.prefix => Entry::default(),
            Content::Leaf(entries) => entries[digit(digits)],
            Content::Branch(children) => children[digit(digits)].get(wave),
        }
    }

    fn is(&self, other: &Clock) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    /// The clock that knows all that either does.
    pub fn join(&self, other: &Clock) -> Clock {
        let (a, b) = match (&self.0, &other.0) {
            (Some(a), Some(b)) if a.level < b.level => return other.join(self),
            (Some(a), Some(b)) if !Rc::ptr_eq(a, b) => (a, b),
            (None, _) => return other.clone(),
            _ => return self.clone(),
        };
        if b.digits_from(a.level + 1) != a.prefix {
            return self.beside(a, other, b);
        }
        match (&a.content, &b.content) {
            (Content::Leaf(own), Content::Leaf(others)) => {
                let later = |a: Entry, b: Entry| Entry { seen: a.seen.max(b.seen), flushed: a.flushed.max(b.flushed) };
                match array::from_fn(|index| later(own[index], others[index])) {
                    entries if entries == *own => self.clone(),
                    entries if entries == *others => other.clone(),
                    entries => Clock::new(0, a.prefix, Content::Leaf(entries)),
                }
            }
            (Content::Branch(own), Content::Branch(others)) if a.level == b.level => {
                let children: [Clock; FAN_OUT] = array::from_fn(|index| own[index].join(&others[index]));
                let are = |side: &[Clock; FAN_OUT]| children.iter().zip(side).all(|(child, own)| child.is(own));
                if are(own) {
                    self.clone()
                } else if are(others) {
                    other.clone()
                } else {
                    Clock::new(a.level, a.prefix, Content::Branch(children))
                }
            }
            (Content::Branch(own), _) => {
                let index = digit(b.digits_from(a.level));
                let child = own[index].join(other);
                if child.is(&own[index]) {
                    return self.clone();
                }
                let mut children = own.clone();
                children[index] = child;
                Clock::new(a.level, a.prefix, Content::Branch(children))
            }
            (Content::Leaf(_), Content::Branch(_)) => unreachable!("the first node has the higher level"),
        }
    }

    /// Joins two clocks whose roots, `a` and the no higher `b`, cover different waves.
    fn beside(&self, a: &Node, other: &Clock, b: &Node) -> Clock {
        let mut level = a.level + 1;
        while a.digits_from(level + 1) != b.digits_from(level + 1) {
            level += 1;
        }
        let mut children: [Clock; FAN_OUT] = Default::default();
        children[digit(a.digits_from(level))] = self.clone();
        children[digit(b.digits_from(level))] = other.clone();
        Clock::new(level, a.digits_from(level + 1), Content::Branch(children))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn joins_agree_with_plain_maps() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut clocks = vec![(Clock::default(), BTreeMap::new())];
        let waves: Vec<u64> = (0..60).map(|index| random.u64(..1 << (index % 40 + 1))).collect();
        for _ in 0..600 {
            let (wave, seen) = (waves[random.usize(..waves.len())], random.u32(1..100));
            clocks.push((Clock::single(WaveId(wave), Entry { seen, flushed: 0 }), BTreeMap::from([(wave, seen)])));

            let [(a, a_times), (b, b_times)] = [(); 2].map(|()| &clocks[random.usize(..clocks.len())]);
            let time = |times: &BTreeMap<u64, Time>, wave| times.get(wave).copied().unwrap_or(0);
            let times: BTreeMap<_, _> =
                waves.iter().map(|wave| (*wave, time(a_times, wave).max(time(b_times, wave)))).collect();
            let joined = a.join(b);
            assert!(times.iter().all(|(&wave, &time)| joined.get(WaveId(wave)).seen == time));
            clocks.push((joined, times));
        }
    }
}
