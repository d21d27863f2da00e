//! The taint of LDS and of scratch, byte by byte.

use rustc_hash::FxHashMap;

use super::taint::{Cause, Taint};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Known,
    Unwritten,
    /// It was written with unknown bits.
    Tainted,
}

#[derive(Clone, Default)]
pub struct ShadowBytes {
    /// The bytes beyond these are unwritten.
    states: Vec<State>,
    /// An entry counts only while its byte is [`State::Tainted`].
    taints: FxHashMap<u32, Taint>,
}

impl ShadowBytes {
    #[inline]
    pub fn is_known(&self, offset: u32, length: usize) -> bool {
        let states = self.states.get(offset as usize..offset as usize + length);
        states.is_some_and(|states| states.iter().fold(true, |is_known, &state| is_known & (state == State::Known)))
    }

    /// The taint of one byte. `unwritten` is the cause if nothing has written it.
    pub fn get(&self, offset: u32, unwritten: Cause) -> Taint {
        match self.states.get(offset as usize) {
            Some(State::Known) => Taint::NONE,
            Some(State::Tainted) => self.taints[&offset],
            Some(State::Unwritten) | None => Taint::new(0xff, unwritten),
        }
    }

    #[inline]
    pub fn set_known(&mut self, offset: u32, length: usize) {
        let end = offset as usize + length;
        if end > self.states.len() {
            self.states.resize(end, State::Unwritten);
        }
        self.states[offset as usize..end].fill(State::Known);
    }

    /// Taints a byte that has just been set as known.
    pub fn taint(&mut self, offset: u32, taint: Taint) {
        self.states[offset as usize] = State::Tainted;
        self.taints.insert(offset, taint);
    }
}
