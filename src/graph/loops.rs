//! The forest of natural loops. All back edges to one header make one loop; a cycle with several entries makes none.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use super::{Cfg, Dominators};

/// A loop. An inner loop has a greater id than the loops around it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loop(u32);
entity_impl!(Loop, "loop");

#[derive(Clone, Debug)]
struct LoopData<B> {
    header: B,
    parent: Option<Loop>,
    depth: u32,
    /// The loop's blocks are `blocks[first..first + size]`.
    first: u32,
    size: u32,
}

#[derive(Clone, Debug)]
pub struct Loops<B> {
    loops: PrimaryMap<Loop, LoopData<B>>,
    innermost: Vec<PackedOption<Loop>>,
    blocks: Vec<B>,
    reducible: bool,
}

impl<B: EntityRef> Loops<B> {
    pub fn new(cfg: &Cfg<B>, dominators: &Dominators<B>) -> Self {
        let mut forest = Self {
            loops: PrimaryMap::new(),
            innermost: vec![None.into(); cfg.block_count()],
            blocks: Vec::new(),
            reducible: true,
        };
        for &header in cfg.reverse_postorder() {
            let mut is_header = false;
            for &from in cfg.predecessors(header) {
                if cfg.is_reachable(from) && cfg.is_retreating(from, header) {
                    let is_back_edge = dominators.dominates(header, from);
                    is_header |= is_back_edge;
                    forest.reducible &= is_back_edge;
                }
            }
            if is_header {
                let id = forest.loops.push(LoopData { header, parent: None, depth: 1, first: 0, size: 1 });
                forest.innermost[header.index()] = id.into();
            }
        }
        if !forest.is_empty() {
            forest.find_bodies(cfg, dominators);
            forest.list_blocks(cfg);
        }
        forest
    }

    /// Walks back from each loop's latches, inner loops first, and steps over the loops already found.
    fn find_bodies(&mut self, cfg: &Cfg<B>, dominators: &Dominators<B>) {
        // A union-find forest, which leads from a loop to the outermost one found around it so far.
        let mut outermost: PrimaryMap<Loop, Loop> = self.loops.keys().collect();
        let mut pending = Vec::new();
        for id in self.loops.keys().rev() {
            let header = self.header(id);
            pending.extend(cfg.predecessors(header).iter().filter(|&&from| dominators.dominates(header, from)));
            while let Some(mut block) = pending.pop() {
                if let Some(innermost) = self.innermost(block) {
                    let inner = find_root(&mut outermost, innermost);
                    if inner == id {
                        continue;
                    }
                    outermost[inner] = id;
                    self.loops[inner].parent = Some(id);
                    self.loops[id].size += self.loops[inner].size;
                    block = self.header(inner);
                } else {
                    self.innermost[block.index()] = id.into();
                    self.loops[id].size += 1;
                }
                pending.extend(cfg.predecessors(block).iter().filter(|&&from| cfg.is_reachable(from)));
            }
        }
    }

    /// Gives each loop a range of `blocks` inside its parent's, and fills the ranges in reverse postorder.
    fn list_blocks(&mut self, cfg: &Cfg<B>) {
        let mut next_free = vec![0; self.loops.len()];
        for &block in cfg.reverse_postorder() {
            let Some(id) = self.innermost(block) else { continue };
            if self.header(id) == block {
                let size = self.loops[id].size;
                if let Some(parent) = self.parent(id) {
                    self.loops[id].depth = self.depth(parent) + 1;
                    self.loops[id].first = next_free[parent.index()];
                    next_free[parent.index()] += size;
                } else {
                    self.loops[id].first = self.blocks.len() as u32;
                    self.blocks.resize(self.blocks.len() + size as usize, block);
                }
                next_free[id.index()] = self.loops[id].first;
            }
            self.blocks[next_free[id.index()] as usize] = block;
            next_free[id.index()] += 1;
        }
    }

    /// Whether every cycle is a natural loop.
    pub fn is_reducible(&self) -> bool {
        self.reducible
    }

    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    /// Every loop, each before the loops inside it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop> + ExactSizeIterator + use<B> {
        self.loops.keys()
    }

    pub fn header(&self, id: Loop) -> B {
        self.loops[id].header
    }

    pub fn parent(&self, id: Loop) -> Option<Loop> {
        self.loops[id].parent
    }

    /// 1 for an outermost loop.
    pub fn depth(&self, id: Loop) -> u32 {
        self.loops[id].depth
    }

    /// The loop's blocks, with those of inner loops: the header first, and in a reducible graph each block after
    /// its predecessors, back edges aside.
    pub fn blocks(&self, id: Loop) -> &[B] {
        let LoopData { first, size, .. } = self.loops[id];
        &self.blocks[first as usize..(first + size) as usize]
    }

    /// A block that was added after the analysis counts as outside every loop.
    pub fn innermost(&self, block: B) -> Option<Loop> {
        self.innermost.get(block.index())?.expand()
    }

    /// The number of loops around a block.
    pub fn block_depth(&self, block: B) -> u32 {
        self.innermost(block).map_or(0, |id| self.depth(id))
    }

    /// The loop whose header is `block`.
    pub fn headed_by(&self, block: B) -> Option<Loop> {
        self.innermost(block).filter(|&id| self.header(id) == block)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn encloses(&self, outer: Loop, inner: Loop) -> bool {
        self.loops[inner].first.wrapping_sub(self.loops[outer].first) < self.loops[outer].size
    }

    pub fn contains(&self, id: Loop, block: B) -> bool {
        self.innermost(block).is_some_and(|inner| self.encloses(id, inner))
    }

    /// The loops that hold `from` but not `to`, innermost first.
    pub fn left_between(&self, from: B, to: B) -> impl Iterator<Item = Loop> {
        std::iter::successors(self.innermost(from), |&id| self.parent(id)).take_while(move |&id| !self.contains(id, to))
    }
}

/// The find of union-find, with path halving.
fn find_root(links: &mut PrimaryMap<Loop, Loop>, mut id: Loop) -> Loop {
    while links[id] != id {
        links[id] = links[links[id]];
        id = links[id];
    }
    id
}
