//! Dominator and post-dominator trees, by the Semi-NCA algorithm (Georgiadis, "Linear-Time Algorithms for Dominators and
//! Related Problems", 2005).
//!
//! A depth-first search numbers the blocks. A block's *semidominator* is the earliest block with a path to it that
//! passes only later blocks. Its immediate dominator is then the nearest ancestor of its search parent, in the dominator
//! tree built so far, that is no later than its semidominator.

use std::marker::PhantomData;

use cranelift_entity::EntityRef;

use super::{Cfg, UNREACHED};

/// The place of a block in the depth-first search, which is also its index in the tree. The virtual root has 0.
type Number = u32;

const ROOT: Number = 0;

#[derive(Clone, Copy, Debug, Default)]
struct TreeNode {
    parent: Number,
    /// An ancestor, spaced so that any other is a logarithmic number of jumps and parents away.
    jump: Number,
    depth: u32,
    /// In a preorder of the tree, the subtree takes the places `first..first + size`.
    first: u32,
    size: u32,
}

/// The tree of a depth-first search below a virtual root.
struct Search {
    /// By block index; [`UNREACHED`] for a block that the search did not meet.
    numbers: Vec<Number>,
    /// The block index for each number.
    blocks: Vec<u32>,
    parents: Vec<Number>,
}

impl Search {
    /// Each of `roots` that no earlier one reaches hangs from the virtual root.
    fn new<'g, B: EntityRef + 'g>(
        block_count: usize,
        roots: impl Iterator<Item = B>,
        successors: impl Fn(B) -> &'g [B],
    ) -> Search {
        let room = || Vec::with_capacity(block_count + 1);
        let mut search = Search { numbers: vec![UNREACHED; block_count], blocks: room(), parents: room() };
        search.blocks.push(UNREACHED);
        search.parents.push(ROOT);
        let mut stack = Vec::with_capacity(block_count);
        for root in roots {
            stack.push((root, ROOT));
            while let Some((block, parent)) = stack.pop() {
                if search.numbers[block.index()] == UNREACHED {
                    let number = search.blocks.len() as Number;
                    search.numbers[block.index()] = number;
                    search.blocks.push(block.index() as u32);
                    search.parents.push(parent);
                    stack.extend(successors(block).iter().rev().map(|&next| (next, number)));
                }
            }
        }
        search
    }
}

/// A dominator tree below a virtual root.
#[derive(Clone, Debug)]
struct Tree<B> {
    /// As in [`Search`].
    numbers: Vec<Number>,
    blocks: Vec<u32>,
    nodes: Vec<TreeNode>,
    id: PhantomData<B>,
}

impl<B: EntityRef> Tree<B> {
    fn new<'g>(
        block_count: usize,
        roots: impl Iterator<Item = B>,
        successors: impl Fn(B) -> &'g [B],
        predecessors: impl Fn(B) -> &'g [B],
    ) -> Self
    where
        B: 'g,
    {
        let Search { numbers, blocks, parents } = Search::new(block_count, roots, successors);
        let sources = |node: usize| {
            let from = predecessors(B::new(blocks[node] as usize)).iter();
            from.map(|block| numbers[block.index()]).filter(|&number| number != UNREACHED)
        };
        let semi = semidominators(&parents, sources);

        let nodes = vec![TreeNode { size: 1, ..TreeNode::default() }; blocks.len()];
        let mut tree = Self { nodes, numbers, blocks, id: PhantomData };
        for node in 1..parents.len() {
            let dominator = tree.climb(parents[node], |ancestor| ancestor <= semi[node]);
            tree.nodes[node] = tree.child_of(dominator);
        }
        tree.number_subtrees();
        tree
    }

    /// A new leaf. Where its parent's next two jumps are equally long, its own spans both; else it is one step.
    fn child_of(&self, parent: Number) -> TreeNode {
        let above = self.nodes[parent as usize];
        let far = self.nodes[above.jump as usize];
        let are_equally_long = above.depth - far.depth == far.depth - self.nodes[far.jump as usize].depth;
        let jump = if are_equally_long { far.jump } else { parent };
        TreeNode { parent, jump, depth: above.depth + 1, first: 0, size: 1 }
    }

    /// A parent has a lower number than its children, so sizes are summed backward and places handed out forward.
    fn number_subtrees(&mut self) {
        for node in (1..self.nodes.len()).rev() {
            let TreeNode { parent, size, .. } = self.nodes[node];
            self.nodes[parent as usize].size += size;
        }
        let mut next_free = vec![1; self.nodes.len()];
        for node in 1..self.nodes.len() {
            let TreeNode { parent, size, .. } = self.nodes[node];
            let first = next_free[parent as usize];
            next_free[parent as usize] += size;
            next_free[node] = first + 1;
            self.nodes[node].first = first;
        }
    }

    /// The lowest of `node` and its ancestors that is `wanted`, given that all above a wanted node are too.
    fn climb(&self, mut node: Number, wanted: impl Fn(Number) -> bool) -> Number {
        while !wanted(node) {
            let TreeNode { parent, jump, .. } = self.nodes[node as usize];
            node = if wanted(jump) { parent } else { jump };
        }
        node
    }

    fn covers(&self, above: Number, below: Number) -> bool {
        let above = self.nodes[above as usize];
        self.nodes[below as usize].first.wrapping_sub(above.first) < above.size
    }

    fn number(&self, block: B) -> Option<Number> {
        let number = self.numbers[block.index()];
        if number == UNREACHED { None } else { Some(number) }
    }

    fn block(&self, node: Number) -> Option<B> {
        if node == ROOT { None } else { Some(B::new(self.blocks[node as usize] as usize)) }
    }

    fn parent(&self, block: B) -> Option<B> {
        self.block(self.nodes[self.number(block)? as usize].parent)
    }

    fn is_ancestor(&self, above: B, below: B) -> bool {
        self.number(above).zip(self.number(below)).is_some_and(|(above, below)| self.covers(above, below))
    }

    fn common_ancestor(&self, a: B, b: B) -> Option<B> {
        let b = self.number(b)?;
        self.block(self.climb(self.number(a)?, |node| self.covers(node, b)))
    }
}

/// Each node's semidominator, from the parents in the search tree and the sources of each node's edges.
fn semidominators<I: Iterator<Item = Number>>(parents: &[Number], sources: impl Fn(usize) -> I) -> Vec<Number> {
    let mut semi: Vec<Number> = (0..parents.len() as Number).collect();
    // The least semidominator on the compressed path from a node up to its `ancestors` entry.
    let mut least = semi.clone();
    let mut ancestors = parents.to_vec();
    let mut path = Vec::new();
    for node in (1..parents.len()).rev() {
        let mut best = parents[node];
        for source in sources(node) {
            // Climb from the source through the nodes already done, and compress that path on the way back.
            let mut top = source as usize;
            while top > node && ancestors[top] as usize > node {
                path.push(top);
                top = ancestors[top] as usize;
            }
            while let Some(below) = path.pop() {
                least[below] = least[below].min(least[top]);
                ancestors[below] = ancestors[top];
                top = below;
            }
            best = best.min(least[source as usize]);
        }
        semi[node] = best;
        least[node] = best;
    }
    semi
}

/// The dominator tree of the reachable blocks.
#[derive(Clone, Debug)]
pub struct Dominators<B>(Tree<B>);

impl<B: EntityRef> Dominators<B> {
    pub fn new(cfg: &Cfg<B>) -> Self {
        let roots = std::iter::once(cfg.entry());
        Self(Tree::new(cfg.block_count(), roots, |block| cfg.successors(block), |block| cfg.predecessors(block)))
    }

    /// `None` for the entry and for unreachable blocks.
    pub fn immediate(&self, block: B) -> Option<B> {
        self.0.parent(block)
    }

    /// A block dominates itself. The answer is no if either is unreachable.
    pub fn dominates(&self, above: B, below: B) -> bool {
        self.0.is_ancestor(above, below)
    }

    /// The nearest block that dominates both of two reachable blocks.
    pub fn common(&self, a: B, b: B) -> B {
        self.0.common_ancestor(a, b).expect("the entry dominates every reachable block")
    }

    /// The child of `above` that dominates `below`, which `above` strictly dominates.
    pub fn child_toward(&self, above: B, below: B) -> B {
        let depth = self.0.nodes[self.0.numbers[above.index()] as usize].depth + 1;
        let child = self.0.climb(self.0.numbers[below.index()], |node| self.0.nodes[node as usize].depth <= depth);
        B::new(self.0.blocks[child as usize] as usize)
    }

    /// The numbers, in a preorder of the tree, of a reachable block and of those that it dominates.
    pub fn preorder_range(&self, block: B) -> std::ops::Range<u32> {
        let TreeNode { first, size, .. } = self.0.nodes[self.0.numbers[block.index()] as usize];
        first..first + size
    }
}

/// The post-dominator tree. Blocks without successors are exits, and so is one block of each endless loop.
#[derive(Clone, Debug)]
pub struct PostDominators<B>(Tree<B>);

impl<B: EntityRef> PostDominators<B> {
    pub fn new(cfg: &Cfg<B>) -> Self {
        let last_first = || cfg.reverse_postorder().iter().rev().copied();
        let roots = last_first().filter(|&block| cfg.successors(block).is_empty()).chain(last_first());
        Self(Tree::new(cfg.block_count(), roots, |block| cfg.predecessors(block), |block| cfg.successors(block)))
    }

    /// Whether every path from `earlier` to an exit passes `later`. A block post-dominates itself.
    pub fn post_dominates(&self, later: B, earlier: B) -> bool {
        self.0.is_ancestor(later, earlier)
    }
}
