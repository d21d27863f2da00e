//! Operations across a wave's lanes. They stand only where the whole group is together, so the active lanes are known.

use super::Statement;
use crate::fuzz::generator::{Generator, Uniformity};
use crate::fuzz::types::{I32, I64};

pub const STATEMENTS: &[Statement] = &[across_lanes];

/// Every wave of every group size has this many lanes.
const SURE_LANES: u32 = 4;
/// The patterns of `ds.swizzle` that stay within four lanes.
const QUAD_PATTERNS: std::ops::Range<u32> = 0x8000..0x8100;

fn across_lanes(g: &mut Generator) {
    if !g.function.nesting.is_converged {
        return;
    }
    let ty = g.type_where(|ty| ty.is_machine_scalar() && ty.bits >= 16).unwrap_or(I32);
    let result = match g.rng.u8(..8) {
        0 | 1 => {
            let condition = g.condition();
            g.call(I64, "amdgcn.ballot", &[&condition])
        }
        2 => {
            let x = g.operand(ty);
            g.call(ty, "amdgcn.readfirstlane", &[&x])
        }
        3 => {
            let x = g.operand(ty);
            let lane = I32.number(g.rng.u32(..SURE_LANES));
            g.call(ty, "amdgcn.readlane", &[&x, &lane])
        }
        4 if g.profile.has_permutes() => {
            let x = g.operand(I32);
            let lane = g.index_below(SURE_LANES);
            let address = g.binary_with("shl", &lane, 2);
            g.call(I32, "amdgcn.ds.bpermute", &[&address, &x])
        }
        5 if g.profile.group_size.is_multiple_of(4) => {
            let x = g.operand(I32);
            let pattern = I32.number(g.rng.u32(QUAD_PATTERNS));
            g.call(I32, "amdgcn.ds.swizzle", &[&x, &pattern])
        }
        _ => {
            let [low, high] = g.operands(I32);
            let below = g.call(I32, "amdgcn.mbcnt.lo", &[&low, &I32.number(0)]);
            g.result_uniformity = Uniformity::Divergent;
            g.call(I32, "amdgcn.mbcnt.hi", &[&high, &below])
        }
    };
    g.offer(result);
}
