//! Forward dataflow over machine code, for the passes that insert what the hardware's state calls for.
//!
//! A pass describes its knowledge as a [`State`]. The state at a block's entry is the merge of those on all edges into
//! it. Blocks are visited until no entry changes, and only then are the edits of each block's last visit made.

use crate::isa::{Code, Flags, Inst};

/// What a pass knows at a point in the code.
pub trait State: Clone {
    /// Makes this state cover `other` too, and says whether that changed it. It can do so only finitely often.
    fn merge(&mut self, other: &Self) -> bool;

    /// Goes past the instruction at `index` in its block, and records what must change there.
    fn step(&mut self, inst: &Inst, index: usize, edits: &mut Vec<Edit>);
}

/// A change to a block. A block's edits are in order of `index`.
pub struct Edit {
    pub index: usize,
    /// What to insert before the instruction, or `None` to remove that.
    pub insert: Option<Inst>,
}

/// The state at the entry of each block, by its position in the layout, and of the end of the code.
struct Entries<S> {
    /// `None` for a block that no path has reached yet.
    states: Vec<Option<S>>,
    /// Whether each has changed since its block was last visited.
    is_stale: Vec<bool>,
}

impl<S: State> Entries<S> {
    fn reach(&mut self, position: usize, state: &S) {
        match &mut self.states[position] {
            Some(entry) => self.is_stale[position] |= entry.merge(state),
            None => {
                self.states[position] = Some(state.clone());
                self.is_stale[position] = true;
            }
        }
    }
}

pub fn rewrite<S: State>(code: &mut Code, at_entry: S) {
    let positions = code.positions();
    let count = code.blocks.len();
    let mut entries = Entries { states: vec![None; count + 1], is_stale: vec![false; count + 1] };
    let mut edits: Vec<Vec<Edit>> = std::iter::repeat_with(Vec::new).take(count).collect();
    entries.reach(0, &at_entry);

    // A sweep in layout order settles all but the back edges, so few are needed.
    while entries.is_stale[..count].contains(&true) {
        for (position, block) in code.blocks.iter().enumerate() {
            if !std::mem::take(&mut entries.is_stale[position]) {
                continue;
            }

            let mut state = entries.states[position].clone().expect("a stale block has been reached");
            edits[position].clear();
            for (index, inst) in block.insts.iter().enumerate() {
                let known = edits[position].len();
                state.step(inst, index, &mut edits[position]);
                // What the second of two bound instructions needs goes before both.
                if edits[position].len() > known && index > 0 && block.insts[index - 1].binds_next() {
                    edits[position][known..].iter_mut().for_each(|edit| edit.index = edit.index.min(index - 1));
                }
                if let Some(label) = inst.target() {
                    entries.reach(positions[label], &state);
                }
            }

            let falls_through = !block.insts.last().is_some_and(|last| last.opcode.info().has(Flags::TERMINATOR));
            if falls_through {
                entries.reach(position + 1, &state);
            }
        }
    }

    for (block, edits) in code.blocks.iter_mut().zip(edits) {
        apply(&edits, &mut block.insts);
    }
}

/// Works in place, from the end: a long block is most of the compiler's memory at this point.
pub fn apply(edits: &[Edit], insts: &mut Vec<Inst>) {
    // `insts[..unmoved]` is still the old code, and `insts[placed..]` is already the new.
    let mut unmoved = insts.len();
    insts.reserve_exact(edits.len());
    insts.extend(edits.iter().filter_map(|edit| edit.insert));
    let mut placed = insts.len();

    for &Edit { index, insert } in edits.iter().rev() {
        let kept = if insert.is_some() { index..unmoved } else { index + 1..unmoved };
        placed -= kept.len();
        insts.copy_within(kept, placed);
        unmoved = index;
        if let Some(inst) = insert {
            placed -= 1;
            insts[placed] = inst;
        }
    }
    insts.drain(unmoved..placed);
}
