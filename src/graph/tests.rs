//! Checks the analyses against their definitions, on random graphs.

use cranelift_entity::{EntityRef, entity_impl};

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Block(u32);
entity_impl!(Block, "block");

fn graphs() -> impl Iterator<Item = Cfg<Block>> {
    (0..2000).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let count = rng.usize(2..14);
        Cfg::new(count, Block(0), |_| {
            (0..rng.usize(0..8).min(2)).map(|_| Block::new(rng.usize(1..count))).collect::<Vec<_>>()
        })
    })
}

fn reaches(cfg: &Cfg<Block>, from: Block, to: Block, avoiding: Block) -> bool {
    let mut seen = vec![avoiding];
    let mut pending = vec![from];
    while let Some(block) = pending.pop() {
        if !seen.contains(&block) {
            seen.push(block);
            pending.extend(cfg.successors(block));
        }
    }
    seen[1..].contains(&to)
}

fn pairs(cfg: &Cfg<Block>) -> impl Iterator<Item = (Block, Block)> {
    cfg.reverse_postorder().iter().flat_map(|&a| cfg.reverse_postorder().iter().map(move |&b| (a, b)))
}

#[test]
fn a_dominator_lies_on_every_path() {
    for cfg in graphs() {
        let tree = Dominators::new(&cfg);
        for (a, b) in pairs(&cfg) {
            assert_eq!(tree.dominates(a, b), !reaches(&cfg, cfg.entry(), b, a));
            let common = cfg.reverse_postorder().iter().rfind(|&&c| tree.dominates(c, a) && tree.dominates(c, b));
            assert_eq!(Some(&tree.common(a, b)), common);
        }
    }
}

#[test]
fn a_loop_is_what_reaches_its_back_edges() {
    for cfg in graphs() {
        let tree = Dominators::new(&cfg);
        let loops = Loops::new(&cfg, &tree);
        for (header, block) in pairs(&cfg) {
            let mut latches = cfg.predecessors(header).iter().filter(|&&from| tree.dominates(header, from));
            let inside = latches.any(|&latch| block == header || reaches(&cfg, block, latch, header));
            let id = loops.headed_by(header);
            assert_eq!(id.is_some_and(|id| loops.contains(id, block)), inside);
            assert_eq!(id.is_some_and(|id| loops.blocks(id).contains(&block)), inside);
        }
    }
}

#[test]
fn the_compact_order_is_topological_with_contiguous_loops() {
    for cfg in graphs() {
        let tree = Dominators::new(&cfg);
        let loops = Loops::new(&cfg, &tree);
        if !loops.is_reducible() {
            continue;
        }
        let order = compact_order(&cfg, &tree, &loops);
        let place = |block| order.iter().position(|&other| other == block).unwrap();
        for (from, to) in pairs(&cfg).filter(|&(from, to)| cfg.successors(from).contains(&to)) {
            assert_eq!(place(from) < place(to), !tree.dominates(to, from));
        }
        for id in loops.iter() {
            let run = &order[place(loops.header(id))..][..loops.blocks(id).len()];
            assert!(run.iter().all(|&block| loops.contains(id, block)));
        }
    }
}
