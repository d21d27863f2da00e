//! Statements that call the buffer intrinsics on the work-item's global region. Buffer pointers come from `regions`.

use super::Statement;
use crate::fuzz::generator::{Generator, Uniformity};
use crate::fuzz::pointer::{Dialect, Space};
use crate::fuzz::regions::REGION_BYTES;
use crate::fuzz::types::{I32, I64, MAX_BYTES};

pub const STATEMENTS: &[Statement] = &[access];

const DESCRIPTOR: &str = "ptr addrspace(8)";
const ATOMICS: [&str; 12] = ["swap", "add", "sub", "smin", "umin", "smax", "umax", "and", "or", "xor", "inc", "dec"];

/// The first words of an intrinsic's name, and its arguments from the descriptor to the scalar offset.
struct BufferAddress {
    family: &'static str,
    arguments: String,
}

/// An address that is aligned to 8 bytes, and has room for any value. The last work-item's index is out of range.
fn address(g: &mut Generator) -> BufferAddress {
    let [offset, scalar_offset] = [(); 2].map(|()| {
        let steps = if g.chance(40) { I32.number(g.rng.u32(..3)) } else { g.index_below(MAX_BYTES / 32) };
        g.binary_with("shl", &steps, 3)
    });
    let offset = g.binary_with("add", &offset, 8);
    if g.chance(50) {
        let own = g.make_descriptor(DESCRIPTOR, &g.pointer(Space::Global, "%global"), 0, REGION_BYTES);
        return BufferAddress { family: "raw", arguments: format!("{DESCRIPTOR} {own}, {offset}, {scalar_offset}") };
    }
    let records = g.profile.work_items() - 1;
    let all = g.make_descriptor(DESCRIPTOR, &g.pointer(Space::Global, "%regions"), REGION_BYTES, records);
    BufferAddress { family: "struct", arguments: format!("{DESCRIPTOR} {all}, i32 %id, {offset}, {scalar_offset}") }
}

fn access(g: &mut Generator) {
    if g.profile.dialect != Dialect::Current {
        return;
    }
    g.result_uniformity = Uniformity::Divergent;
    let BufferAddress { family, arguments } = address(g);
    let policy = g.pick(&[0, 0, 1, 2, i32::MIN]);
    let callee = format!("@llvm.amdgcn.{family}.ptr.buffer");
    let ty = g.type_where(|ty| ty == ty.in_memory()).unwrap_or(I32);
    match g.rng.u8(..3) {
        0 => {
            let value = define!(g, ty, "call {ty} {callee}.load({arguments}, i32 {policy})");
            g.offer(value);
        }
        1 => {
            let value = g.exact_operand(ty);
            emit!(g, "call void {callee}.store({value}, {arguments}, i32 {policy})");
        }
        _ => {
            let ty = g.pick(&[I32, I64]);
            let op = g.pick(&ATOMICS);
            let value = g.operand(ty);
            let old = define!(g, ty, "call {ty} {callee}.atomic.{op}({value}, {arguments}, i32 {policy})");
            if g.chance(70) {
                g.offer(old);
            }
        }
    }
}
