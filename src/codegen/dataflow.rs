//! Forward dataflow over final code, for the passes that insert what the hardware's state calls for.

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

/// Steps through each block until no state changes, and then makes the edits of its last visit.
pub fn rewrite<S: State>(code: &mut Code, entry: S) {
    let (positions, count) = (code.positions(), code.blocks.len());
    let mut entries: Vec<Option<S>> = vec![None; count + 1];
    let mut is_stale = vec![false; count + 1];
    let mut edits: Vec<Vec<Edit>> = std::iter::repeat_with(Vec::new).take(count).collect();
    (entries[0], is_stale[0]) = (Some(entry), true);
    // A sweep in layout order settles all but the back edges, so few are needed.
    while is_stale[..count].contains(&true) {
        for (position, block) in code.blocks.iter().enumerate() {
            if !std::mem::take(&mut is_stale[position]) {
                continue;
            }
            let mut state = entries[position].clone().expect("a stale block has been reached");
            let mut flow = |state: &S, to: usize| match &mut entries[to] {
                Some(entry) => is_stale[to] |= entry.merge(state),
                unreached => (*unreached, is_stale[to]) = (Some(state.clone()), true),
            };
            edits[position].clear();
            for (index, inst) in block.insts.iter().enumerate() {
                state.step(inst, index, &mut edits[position]);
                if let Some(label) = inst.target() {
                    flow(&state, positions[label]);
                }
            }
            if !block.insts.last().is_some_and(|last| last.opcode.info().has(Flags::TERMINATOR)) {
                flow(&state, position + 1);
            }
        }
    }
    code.blocks.iter_mut().zip(edits).for_each(|(block, edits)| apply(&edits, &mut block.insts));
}

/// Works in place, from the end: a long block is most of the compiler's memory at this point.
fn apply(edits: &[Edit], insts: &mut Vec<Inst>) {
    let mut unmoved = insts.len();
    insts.reserve_exact(edits.len());
    insts.extend(edits.iter().filter_map(|edit| edit.insert));
    let mut placed = insts.len();
    for &Edit { index, insert } in edits.iter().rev() {
        let after = index + usize::from(insert.is_none())..unmoved;
        placed -= after.len();
        insts.copy_within(after, placed);
        unmoved = index;
        if let Some(inst) = insert {
            placed -= 1;
            insts[placed] = inst;
        }
    }
    insts.drain(unmoved..placed);
}
