//! Joins neighbouring loads of bytes and halves from global memory into loads of dwords, which selection merges further.
//!
//! ```text
//! a = load i16, p                   both = load i32, p
//! b = load i16, p + 2       =>      a = trunc both;  b = trunc (both >> 16)
//! ```
//!
//! The cache serves a narrow access no faster than a wide one, and most users can pick a byte or a half for free. In LDS
//! and on the stack the selection DAG does this itself, since there it may read bytes that nobody asked for.

use super::Context;
use crate::analysis::Changed;
use crate::diag::Result;
use crate::ir::{
    Access, AddrSpace, Align, Block, Body, Builder, Effects, Flags, GepTerm, Op, Replacements, Sign, Type, Types, Value,
};

/// How many instructions of an address are searched for constant terms.
const MAX_DEPTH: usize = 4;

/// An address less its constant terms: `base + ext(index) * stride`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Origin {
    base: Value,
    index: Option<Value>,
    is_signed: bool,
    stride: u64,
}

#[derive(Clone, Copy)]
struct NarrowLoad {
    origin: Origin,
    offset: i64,
    bytes: i64,
    inst: Value,
    /// In its block.
    position: usize,
    align: Align,
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    let mut replacements = Replacements::default();
    for block in body.blocks.keys() {
        let groups = find_groups(cx, body, block);
        if !groups.is_empty() {
            rewrite_block(body, block, groups, &mut replacements);
        }
    }
    if replacements.is_empty() {
        return Ok(Changed::Nothing);
    }
    body.replace_all(&mut replacements);
    Ok(Changed::Instructions)
}

/// The loads that one wider load can stand for, each group by rising offset.
fn find_groups(cx: &Context, body: &Body, block: Block) -> Vec<Vec<NarrowLoad>> {
    let mut groups = Vec::new();
    let mut open = Vec::new();
    for (position, &inst) in body[block].insts.iter().enumerate() {
        if let Some(load) = as_narrow_load(body, &cx.module.types, inst, position) {
            open.push(load);
        } else if !open.is_empty() && (stops_loads(body, inst) || body.op(inst).is_terminator()) {
            open.sort_unstable_by_key(|load| (load.origin, load.offset, load.position));
            let mut rest = &open[..];
            while !rest.is_empty() {
                let length = [4, 2].into_iter().find_map(|bytes| covering(cx, rest, bytes));
                groups.extend(length.map(|length| rest[..length].to_vec()));
                rest = &rest[length.unwrap_or(1)..];
            }
            open.clear();
        }
    }
    groups
}

fn is_global(body: &Body, access: Value) -> bool {
    matches!(body.ty(body.operand(access, 0)).space(), Some(AddrSpace::Global | AddrSpace::Constant))
}

/// Whether a load of global memory may not come up past an instruction.
fn stops_loads(body: &Body, inst: Value) -> bool {
    match body.op(inst) {
        Op::Store(access) if access.is_plain() => {
            !matches!(body.ty(body.operand(inst, 0)).space(), Some(AddrSpace::Local | AddrSpace::Private))
        }
        op => op.effects().intersects(Effects::WRITES | Effects::KEEP),
    }
}

fn as_narrow_load(body: &Body, types: &Types, inst: Value, position: usize) -> Option<NarrowLoad> {
    let Op::Load(access) = body.op(inst) else { return None };
    let ty = body.ty(inst);
    if ty.is_aggregate() || !matches!(ty.bits(), 8 | 16) || !access.is_plain() || !is_global(body, inst) {
        return None;
    }
    let (origin, offset) = split_address(body, types, body.operand(inst, 0));
    Some(NarrowLoad { origin, offset, bytes: i64::from(ty.bits() / 8), inst, position, align: access.align })
}

/// An address as its origin and a number of bytes.
fn split_address(body: &Body, types: &Types, mut base: Value) -> (Origin, i64) {
    let mut offset = 0i64;
    for _ in 0..MAX_DEPTH {
        let Op::Gep(_) = body.op(base) else { break };
        if let Some(bytes) = body.gep_constant_offset(base, types) {
            offset = offset.wrapping_add(bytes);
            base = body.operand(base, 0);
        } else if body.operands(base).len() == 2
            && let Some(GepTerm::Scaled { index, stride }) = body.gep_terms(base, types).next()
            && body.ty(index).bits() <= 64
        {
            let (index, sign, elements) = split_index(body, index);
            let origin =
                Origin { base: body.operand(base, 0), index: Some(index), is_signed: sign.is_signed(), stride };
            return (origin, offset.wrapping_add(elements.wrapping_mul(stride as i64)));
        } else {
            break;
        }
    }
    (Origin { base, index: None, is_signed: false, stride: 0 }, offset)
}

/// An index as `ext(variable) + constant`, with the kind of that extension.
fn split_index(body: &Body, mut index: Value) -> (Value, Sign, i64) {
    let mut sign = Sign::Signed;
    let mut constant = 0i64;
    for _ in 0..MAX_DEPTH {
        let data = &body[index];
        let is_wide = data.ty == Type::I64;
        let cannot_wrap = is_wide || data.flags.contains(if sign.is_signed() { Flags::NSW } else { Flags::NUW });
        let is_sum = data.op == Op::Add && cannot_wrap || data.op == Op::Or && data.flags.contains(Flags::DISJOINT);
        let number = |term| match sign {
            Sign::Signed => body.signed_int(term).map(|number| number as i64),
            Sign::Unsigned => body.int(term).map(|number| number as i64),
        };
        match (data.op, body.operands(index)) {
            (Op::SExt, &[narrow]) if is_wide => (index, sign) = (narrow, Sign::Signed),
            (Op::ZExt, &[narrow]) => (index, sign) = (narrow, Sign::Unsigned),
            (_, &[variable, term]) if is_sum && let Some(number) = number(term) => {
                (index, constant) = (variable, constant.wrapping_add(number));
            }
            _ => break,
        }
    }
    (index, sign, constant)
}

/// How many of the first loads cover exactly so many bytes, if several do and one load may read those.
fn covering(cx: &Context, loads: &[NarrowLoad], bytes: i64) -> Option<usize> {
    let first = loads[0];
    if first.bytes >= bytes || first.align.bytes() < bytes as u64 && !cx.target.unaligned_global {
        return None;
    }
    let mut covered = 0;
    for (count, load) in (1..).zip(loads) {
        if load.origin != first.origin || load.offset != first.offset.wrapping_add(covered) {
            return None;
        }
        covered += load.bytes;
        if covered >= bytes {
            return (covered == bytes).then_some(count);
        }
    }
    None
}

/// Puts each group's wide load, and the extraction of all its members, where the earliest of them stands.
fn rewrite_block(body: &mut Body, block: Block, mut groups: Vec<Vec<NarrowLoad>>, replacements: &mut Replacements) {
    let earliest = |group: &[NarrowLoad]| *group.iter().min_by_key(|load| load.position).expect("a group has members");
    groups.sort_by_key(|group| earliest(group).position);
    let mut groups = groups.iter().peekable();

    let insts = body.take_insts(block);
    let mut b = Builder::new(body, block);
    for inst in insts {
        if let Some(group) = groups.next_if(|group| earliest(group).inst == inst) {
            b.inherit(inst);
            let first = group[0];
            let own_address = b.body.operand(inst, 0);
            let distance = first.offset.wrapping_sub(earliest(group).offset);
            let address = if distance == 0 { own_address } else { b.offset(own_address, distance) };
            let wide_type = Type::Int(group.iter().map(|load| 8 * load.bytes as u32).sum());
            let wide = b.inst(Op::Load(Access::plain(first.align)), wide_type, &[address]);
            b.body[wide].flags = group.iter().fold(Flags::all(), |flags, load| flags & b.body[load.inst].flags);

            for load in group {
                let bits = 8 * load.offset.wrapping_sub(first.offset);
                let shifted = if bits == 0 { wide } else { b.lshr(wide, bits) };
                let narrow = b.trunc(shifted, Type::Int(8 * load.bytes as u32));
                replacements.insert(load.inst, b.bitcast(narrow, b.ty(load.inst)));
            }
        }
        b.keep(inst);
    }
}
