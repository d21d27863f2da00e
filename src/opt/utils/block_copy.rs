//! Copies blocks inside a body, for the passes that rotate and unroll loops.

use rustc_hash::FxHashMap;

use super::ssa::CopiedValue;
use crate::ir::{Block, Body, Value};

/// One copy of some blocks. The default maps everything to itself, and so stands for the original.
#[derive(Default)]
pub struct BlockCopy {
    blocks: FxHashMap<Block, Block>,
    values: FxHashMap<Value, Value>,
}

impl BlockCopy {
    /// Copies `blocks`. Edges among them lead to the copies, and the phis of the blocks that they leave to get entries
    /// for the copies. The caller leads an edge in, and passes `copied`, to which this adds, to `ssa::repair`.
    pub fn new(body: &mut Body, blocks: &[Block], copied: &mut Vec<CopiedValue>) -> BlockCopy {
        let mut map = BlockCopy::default();
        let first_new = copied.len();
        for &block in blocks {
            let new_block = body.add_block();
            map.blocks.insert(block, new_block);
            for position in 0..body[block].insts.len() {
                let original = body[block].insts[position];
                let copy = body.duplicate(original);
                body[new_block].insts.push(copy);
                copied.push(CopiedValue { original, copy });
            }
        }
        map.values.extend(copied[first_new..].iter().map(|value| (value.original, value.copy)));

        for &CopiedValue { copy, .. } in &copied[first_new..] {
            for operand in body.operands_mut(copy) {
                *operand = map.value(*operand);
            }
            for label in body.labels_mut(copy) {
                *label = map.block(*label);
            }
        }
        for &block in blocks {
            map.add_exit_entries(body, block);
        }
        map
    }

    /// Gives the phis of the uncopied successors of `block` an entry for its copy.
    fn add_exit_entries(&self, body: &mut Body, block: Block) {
        let mut exits = body.successors(block).to_vec();
        exits.retain(|target| !self.blocks.contains_key(target));
        exits.sort_unstable();
        exits.dedup();
        for exit in exits {
            for phi in body.phis(exit).to_vec() {
                let added = body.incoming_from(phi, block).map(|value| (self.block(block), self.value(value)));
                let entries: Vec<_> = body.incoming(phi).chain(added).collect();
                body.set_incoming(phi, &entries);
            }
        }
    }

    /// The copy of a block, or the block itself if it has none.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }

    /// The copy of a value, or the value itself if it has none.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }
}
