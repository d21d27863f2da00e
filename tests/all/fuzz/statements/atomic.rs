//! Atomic accesses, and memory that work-items share. Shared memory is used only in ways whose result does not depend on
//! the order of the work-items: by updates that commute, and between barriers.

use super::Statement;
use crate::fuzz::generator::Generator;
use crate::fuzz::pointer::{Address, Dialect, Space, alignment_of};
use crate::fuzz::regions::Permission;
use crate::fuzz::types::{I1, I32, MAX_BYTES, Type, Value};

pub const STATEMENTS: &[Statement] = &[own_atomic, counter, exchange];

const INT_UPDATES: [&str; 15] = [
    "xchg",
    "add",
    "sub",
    "and",
    "nand",
    "or",
    "xor",
    "max",
    "min",
    "umax",
    "umin",
    "uinc_wrap",
    "udec_wrap",
    "usub_cond",
    "usub_sat",
];
const FLOAT_UPDATES: [&str; 8] = ["xchg", "fadd", "fadd", "fsub", "fmin", "fmax", "fminimum", "fmaximum"];

/// A scope and an ordering. `allowed` has those that the instruction may take besides `monotonic` and `seq_cst`.
fn ordering(g: &mut Generator, allowed: &[&'static str]) -> String {
    let scope = g.pick(&["", "", r#"syncscope("agent") "#, r#"syncscope("workgroup") "#]);
    let ordering = g.pick(&[allowed, &["monotonic", "monotonic", "seq_cst"]].concat());
    format!("{scope}{ordering}")
}

fn update(g: &mut Generator, op: &str, address: &Address, operand: &Value) -> Value {
    let ty = operand.ty;
    let pointer = g.typed(&address.pointer, ty);
    if g.profile.dialect == Dialect::Llvm4 && matches!(op, "uinc_wrap" | "udec_wrap") && ty.bits >= 32 {
        let name = if op == "uinc_wrap" { "inc" } else { "dec" };
        return define!(g, ty, "call {ty} @llvm.amdgcn.atomic.{name}({pointer}, {operand})");
    }
    let ordering = ordering(g, &["acquire", "release"]);
    let metadata = g.pick(&["", "", ", !amdgpu.no.fine.grained.memory !{}", ", !amdgpu.no.remote.memory !{}"]);
    define!(g, ty, "atomicrmw {}{op} {pointer}, {operand} {ordering}{metadata}", address.volatile())
}

/// Any atomic access, to the work-item's own memory.
fn own_atomic(g: &mut Generator) {
    let ty = g.type_where(Type::is_machine_scalar).unwrap_or(I32);
    let align = ty.bytes();
    let operand = g.exact_operand(ty);
    let mut address = g.address(align, align, Permission::ReadWrite);
    address.is_volatile = g.chance(10);
    let volatile = address.volatile();
    let old = match g.rng.u8(..8) {
        0 => {
            let pointer = g.typed(&address.pointer, ty);
            let ordering = ordering(g, &["acquire"]);
            define!(g, ty, "load atomic {volatile}{ty}, {pointer} {ordering}, align {align}")
        }
        1 => {
            let pointer = g.typed(&address.pointer, ty);
            let ordering = ordering(g, &["release"]);
            return emit!(g, "store atomic {volatile}{operand}, {pointer} {ordering}, align {align}");
        }
        _ if ty.is_float() => {
            let op = g.pick(&FLOAT_UPDATES);
            fix_nan_in_memory(g, ty, &address);
            let old = update(g, op, &address, &operand);
            fix_nan_in_memory(g, ty, &address);
            old
        }
        2 | 3 => compare_and_exchange(g, &address, &operand),
        _ => {
            let op = g.pick(&INT_UPDATES);
            update(g, op, &address, &operand)
        }
    };
    if g.chance(80) {
        g.offer(old);
    }
}

fn fix_nan_in_memory(g: &mut Generator, ty: Type, address: &Address) {
    let held = g.load(ty, address);
    let fixed = g.with_fixed_nan(&held);
    g.store(&fixed, address);
}

/// Offers whether it succeeded, which it often does, and gives the old value.
fn compare_and_exchange(g: &mut Generator, address: &Address, new: &Value) -> Value {
    let ty = new.ty;
    let held = g.load(ty, address);
    let other = g.operand(ty);
    let condition = g.condition();
    let expected = g.select(&condition, &held, &other);

    let pointer = g.typed(&address.pointer, ty);
    let ordering = ordering(g, &["acquire", "release"]);
    let pair = name!(g, "cmpxchg {}{pointer}, {expected}, {new} {ordering} monotonic", address.volatile());
    let success = define!(g, I1, "extractvalue {{{ty}, i1}} {pair}, 1");
    g.offer(success);
    define!(g, ty, "extractvalue {{{ty}, i1}} {pair}, 0")
}

/// All work-items update a few shared places.
fn counter(g: &mut Generator) {
    const COUNTERS: u32 = 4;
    let ty = g.int_type_where(Type::is_machine_scalar);
    let op = g.pick(&["add", "sub", "or", "xor", "max", "min", "umax"]);
    let operand = g.operand(ty);
    let index = g.index_below(COUNTERS);
    let counters = g.reserve_output(COUNTERS * ty.bytes());
    let address = g.advance(&counters, &index, ty.bytes()).aligned(ty.bytes());
    update(g, op, &address, &operand);
}

fn barrier(g: &mut Generator) {
    emit!(g, "fence syncscope(\"workgroup\") release");
    emit!(g, "call void @llvm.amdgcn.s.barrier()");
    emit!(g, "fence syncscope(\"workgroup\") acquire");
}

/// Each work-item reads what another of its group wrote, in LDS or in global memory.
fn exchange(g: &mut Generator) {
    if !g.function.nesting.is_converged {
        return;
    }
    let ty = g.any_type();
    let stride = ty.bytes();
    let group_size = g.profile.group_size;
    let row = if g.chance(50) {
        g.global_array(Space::Local, "@shared", MAX_BYTES * group_size)
    } else {
        let rows = g.reserve_output(stride * g.profile.work_items());
        g.advance(&rows, &I32.named("%group"), stride * group_size)
    };
    let align = alignment_of(stride | 16);
    let own = g.advance(&row, &I32.named("%item"), stride).aligned(align);
    let sender = g.index_below(group_size);
    let other = g.advance(&row, &sender, stride).aligned(align);

    let value = g.operand(ty);
    g.store(&value, &own);
    barrier(g);
    let received = g.load(ty, &other);
    barrier(g);
    g.offer(received);
}
