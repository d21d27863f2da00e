//! Copies blocks inside a body, for the passes that rotate and unroll loops.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Body, Value};

/// One copy of some blocks.
#[derive(Default)]
pub struct Duplicate {
    blocks: FxHashMap<Block, Block>,
    values: FxHashMap<Value, Value>,
}

impl Duplicate {
    /// Copies `blocks`. Edges among them lead to the copies, and the phis of the blocks that they leave to get entries
    /// for the copies. The caller leads an edge in, and passes `pairs` to `ssa::repair`.
    pub fn new(body: &mut Body, blocks: &[Block], pairs: &mut Vec<(Value, Value)>) -> Duplicate {
        let mut copy = Duplicate::default();
        let first_pair = pairs.len();
        for &block in blocks {
            let new = body.add_block();
            copy.blocks.insert(block, new);
            for position in 0..body[block].insts.len() {
                let inst = body[block].insts[position];
                let twin = body.duplicate(inst);
                body[new].insts.push(twin);
                pairs.push((inst, twin));
            }
        }
        copy.values.extend(pairs[first_pair..].iter().copied());
        for &(_, twin) in &pairs[first_pair..] {
            body.operands_mut(twin).iter_mut().for_each(|operand| *operand = copy.value(*operand));
            body.labels_mut(twin).iter_mut().for_each(|label| *label = copy.block(*label));
        }
        for &block in blocks {
            let mut exits: Vec<Block> =
                body.successors(block).iter().filter(|target| !copy.blocks.contains_key(target)).copied().collect();
            exits.sort_unstable();
            exits.dedup();
            for phi in exits.iter().flat_map(|&exit| body.phis(exit)).copied().collect::<Vec<_>>() {
                let brought = body.incoming_from(phi, block).map(|value| (copy.block(block), copy.value(value)));
                let entries: Vec<_> = body.incoming(phi).chain(brought).collect();
                body.set_incoming(phi, &entries);
            }
        }
        copy
    }

    /// The copy of a block, or the block itself if it has none.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }

    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }
}
