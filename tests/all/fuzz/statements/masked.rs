//! Masked loads and stores in a work-item's own memory.

use super::Statement;
use crate::fuzz::generator::Generator;
use crate::fuzz::pointer::Dialect;
use crate::fuzz::regions::Permission::ReadWrite;
use crate::fuzz::types::{I1, I32};

pub const STATEMENTS: &[Statement] = &[masked_access];

fn masked_access(g: &mut Generator) {
    let Some(ty) = g.type_where(|ty| ty.is_vector() && ty.lane_count() <= 8 && ty.scalar().is_machine_scalar()) else {
        return;
    };
    if g.profile.dialect != Dialect::Current {
        return;
    }
    let lanes = ty.lane_count();
    let element = ty.scalar();
    let base = g.address(ty.bytes(), element.bytes(), ReadWrite).pointer;
    let mask = g.operand(ty.with_scalar(I1));
    let data = g.exact_operand(ty);

    let names @ [load, store] = g.pick(&[["load", "store"], ["expandload", "compressstore"], ["gather", "scatter"]]);
    let align = element.bytes();
    let pointer = if names == ["gather", "scatter"] {
        let indices = ty.with_scalar(I32).by_lane(|| g.rng.u32(..lanes).to_string());
        let pointers = name!(g, "getelementptr {element}, {base}, {indices}");
        format!("<{lanes} x {}> align {align} {pointers}", base.ty)
    } else {
        format!("{} align {align} {}", base.ty, base.name)
    };
    if g.chance(50) {
        return emit!(g, "call void @llvm.masked.{store}({data}, {pointer}, {mask})");
    }
    let loaded = define!(g, ty, "call {ty} @llvm.masked.{load}({pointer}, {mask}, {data})");
    g.offer(loaded);
}
