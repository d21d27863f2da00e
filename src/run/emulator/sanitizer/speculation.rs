//! Withdraws a load whose value every lane has dropped, so that a later store does not race with it.
//!
//! Compilers take a load out of its branch if it cannot fault. A store that came before such a load only taints the
//! value. For a store that comes after it, the load must be struck from the histories.

use std::rc::Rc;

use smallvec::SmallVec;

use super::lookahead::Selection;
use super::order::Access;
use crate::run::emulator::wave::Wave;

struct Speculated {
    load: Rc<Access>,
    /// Those that the wave has yet to reach.
    selections: SmallVec<[Selection; 2]>,
}

/// A wave's loads whose selections are still to come.
#[derive(Default)]
pub struct Speculation(Vec<Speculated>);

impl Speculation {
    pub fn add(&mut self, load: &Rc<Access>, selections: &[Selection]) {
        self.0.push(Speculated { load: load.clone(), selections: selections.into() });
    }

    /// Takes the wave as it is before an instruction.
    #[inline]
    pub fn follow(&mut self, wave: &Wave) {
        if self.0.is_empty() {
            return;
        }
        self.0.retain_mut(|Speculated { load, selections }| {
            if selections.iter().any(|selection| selection.address == wave.pc && selection.picks_value(wave)) {
                return false;
            }
            selections.retain(|selection| selection.address != wave.pc);
            load.is_withdrawn.set(selections.is_empty());
            !selections.is_empty()
        });
    }
}
