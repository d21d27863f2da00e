//! Statements that load and store in a work-item's own memory.

use super::Statement;
use crate::fuzz::generator::Generator;
use crate::fuzz::pointer::{Address, Dialect, Pointer, Space, alignment_of};
use crate::fuzz::regions::Permission::{Read, ReadWrite};
use crate::fuzz::types::{I1, I8, I32, I64, MAX_BYTES, Type};

pub const STATEMENTS: &[Statement] = &[
    load,
    store,
    neighbours,
    small_arrays,
    cursor,
    stream,
    block_transfer,
    null_test,
    read_variable,
    write_variable,
    accumulators,
    guarded_neighbours,
];

/// How many small arrays there are in LDS, and of each element type on the stack.
pub const SMALL_ARRAYS: u32 = 3;

fn load(g: &mut Generator) {
    let ty = g.any_type();
    let align = g.alignment();
    let mut address = g.address(ty.bytes(), align, Read);
    address.is_volatile = g.chance(10);
    let value = g.load(ty, &address);
    g.offer(value);
}

fn store(g: &mut Generator) {
    let ty = g.any_type();
    let align = g.alignment();
    let value = g.exact_operand(ty);
    let mut address = g.address(ty.bytes(), align, ReadWrite);
    address.is_volatile = g.chance(10);
    g.store(&value, &address);
}

fn load_or_store(g: &mut Generator, ty: Type, address: &Address, store_percentage: u32) {
    if g.chance(store_percentage) {
        let value = g.exact_operand(ty);
        g.store(&value, address);
    } else {
        let value = g.load(ty, address);
        g.offer(value);
    }
}

/// Loads and stores near one address, which may merge, and may overlap.
fn neighbours(g: &mut Generator) {
    let align = g.alignment();
    let store_percentage = g.pick(&[0, 50, 100]);
    let volatile_percentage = g.pick(&[0, 0, 0, 0, 30]);
    let base = g.address(MAX_BYTES, align, if store_percentage == 0 { Read } else { ReadWrite });
    let mut offset = 0;
    for _ in 0..g.rng.u32(2..8) {
        let ty = g.type_where(|ty| ty.bytes() <= 16).unwrap_or(I32);
        if offset + ty.bytes() > MAX_BYTES || g.chance(25) {
            offset = g.rng.u32(..12) * g.pick(&[1, 2, 4, 4, 4]);
        }
        let mut address = g.offset(&base.pointer, offset).aligned(alignment_of(align | offset));
        address.is_volatile = g.chance(volatile_percentage);
        load_or_store(g, ty, &address, store_percentage);
        offset += ty.bytes();
    }
}

/// Loads at constant distances from one index, each under its own condition. All addresses are computed ahead.
fn guarded_neighbours(g: &mut Generator) {
    let base = g.address(32, 4, Read).pointer;
    let index = g.index_below(4);
    let mut addresses = Vec::new();
    for distance in 0..g.rng.u32(2..5) {
        let add = g.pick(&["add", "add nsw", "add nuw"]);
        let sum = g.binary_with(add, &index, distance);
        addresses.push(g.element(&base, "i32", &sum).aligned(4));
    }
    for address in addresses {
        let condition = g.condition();
        let value = g.if_else(&condition, |g| g.load(I32, &address), &I32.number(0));
        g.offer(value);
    }
}

/// Moves or uses a pointer variable, which promotion turns into phis and selects of pointers.
fn cursor(g: &mut Generator) {
    let target = g.address(MAX_BYTES, 4, ReadWrite).pointer;
    if target.space == Space::Buffer {
        return load(g);
    }
    let slot = g.typed(&g.cursor(target.space), &target.ty);
    if g.chance(50) {
        return emit!(g, "store {target}, {slot}");
    }
    let pointer = target.named(&name!(g, "load {}, {slot}", target.ty));
    let ty = g.any_type();
    load_or_store(g, ty, &pointer.aligned(4), 50);
}

/// A loop that steps a pointer to an end, and may leave running sums behind it.
fn stream(g: &mut Generator) {
    const MAX_LENGTH: u32 = 4;
    let ty = g.int_type_where(|ty| ty.bytes() <= 16);
    let stride = ty.bytes();
    let align = alignment_of(stride);
    let start = g.address(MAX_LENGTH * stride, align, ReadWrite).pointer;
    let initial = g.operand(ty);
    let last_index = g.index_below(MAX_LENGTH);
    let last = g.advance(&start, &last_index, stride);

    let before = g.function.label.clone();
    let header = g.fresh("stream");
    let exit = g.fresh("streamed");
    let next = start.named(&g.fresh("%next"));
    let sum = ty.named(&g.fresh("%sum"));
    g.fall_into(&header);
    let current = start.named(&name!(g, "phi {} [{}, %{before}], [{}, %{header}]", start.ty, start.name, next.name));
    let total = define!(g, ty, "phi {ty} [{initial:#}, %{before}], [{sum:#}, %{header}]");

    let address = current.clone().aligned(align);
    let element = g.load(ty, &address);
    emit!(g, "{sum:#} = add {total}, {element:#}");
    if g.chance(50) {
        g.store(&total, &address);
    }
    g.define_element(&next, &current, "i8", &I32.number(stride));
    let is_last = define!(g, I1, "icmp eq {current}, {}", last.name);
    emit!(g, "br {is_last}, label %{exit}, label %{header}");
    g.start_block(&exit);
    g.offer(sum);
}

/// A loop that updates a large private array at constant offsets, between accesses with a variable index.
fn accumulators(g: &mut Generator) {
    const USED_BYTES: u32 = 32;
    let array = g.pointer(Space::Private, "%sums");
    let byte = g.operand(I8);
    g.fill_bytes(&array.clone().aligned(4), &byte, &I32.number(USED_BYTES));
    let index = g.index_below(USED_BYTES / 4);
    let chosen = g.advance(&array, &index, 4).aligned(4);
    load_or_store(g, I32, &chosen, 70);
    let last = g.index_below(4);

    let before = g.function.label.clone();
    let header = g.fresh("sum");
    let latch = g.fresh("latch");
    let exit = g.fresh("summed");
    let next = g.fresh("%next");
    g.fall_into(&header);
    let count = define!(g, I32, "phi i32 [0, %{before}], [{next}, %{latch}]");
    g.scope(|g| {
        for _ in 0..g.rng.u32(1..6) {
            let ty = g.type_where(|ty| ty.bytes() <= 16 && ty.bits.is_multiple_of(8)).unwrap_or(I32);
            let offset = g.rng.u32(..5) * g.pick(&[1, 2, 4, 4]);
            let address = g.offset(&array, offset).aligned(alignment_of(4 | offset));
            load_or_store(g, ty, &address, 60);
            if g.chance(25) {
                let leaves = g.condition();
                let rest = g.fresh("rest");
                emit!(g, "br {leaves}, label %{exit}, label %{rest}");
                g.start_block(&rest);
            }
        }
    });
    g.fall_into(&latch);
    emit!(g, "{next} = add {count}, 1");
    let is_last = g.compare("eq", &count, &last);
    emit!(g, "br {is_last}, label %{exit}, label %{header}");
    g.start_block(&exit);
    let result = g.load(I32, &chosen);
    g.output(&result);
}

/// A `memset`, a `memcpy` or a `memmove`.
fn block_transfer(g: &mut Generator) {
    let most = g.rng.u32(1..100);
    let length = if g.chance(60) { I32.number(most) } else { g.index_below(most + 1) };
    let length = if g.chance(50) { g.cast("zext", &length, I64) } else { length };
    let to_align = g.alignment();
    let from_align = g.alignment();
    let mut to = g.address(most, to_align, ReadWrite);
    to.is_volatile = g.chance(10);
    match g.rng.u8(..3) {
        0 => {
            let byte = g.operand(I8);
            g.fill_bytes(&to, &byte, &length);
        }
        1 => {
            let input = g.input_buffer();
            let from = g.offset(&input, from_align).aligned(from_align);
            g.copy_bytes("memcpy", &to, &from, &length);
        }
        _ => {
            let from = g.address(most, from_align, Read);
            g.copy_bytes("memmove", &to, &from, &length);
        }
    }
}

/// Loads through a pointer that may be null, if it is not.
fn null_test(g: &mut Generator) {
    let object = g.address(4, 4, ReadWrite).pointer;
    let null_is_no_address = match object.space {
        Space::Local => false,
        Space::Private => g.profile.dialect == Dialect::Llvm4,
        _ => true,
    };
    if !null_is_no_address {
        return;
    }
    let condition = g.condition();
    let pointer = object.named(&name!(g, "select {condition}, {object}, {}", object.named("null")));
    let is_set = define!(g, I1, "icmp ne {pointer}, null");
    let value = g.if_else(&is_set, |g| g.load(I32, &pointer.aligned(4)), &I32.number(-7));
    g.offer(value);
}

/// An element of one of the function's variables.
struct VariableElement {
    ty: Type,
    pointer: Pointer,
}

fn variable_element(g: &mut Generator) -> VariableElement {
    let variable = g.pick(&g.function.variables.clone());
    let ty = variable.element;
    if variable.length == 1 {
        return VariableElement { ty, pointer: variable.pointer };
    }
    let index = g.index_below(variable.length);
    VariableElement { ty, pointer: g.element(&variable.pointer, &ty.to_string(), &index) }
}

pub fn read_variable(g: &mut Generator) {
    let VariableElement { ty, pointer } = variable_element(g);
    let value = g.load_variable(ty, &pointer);
    g.offer(value);
}

pub fn write_variable(g: &mut Generator) {
    let VariableElement { ty, pointer } = variable_element(g);
    let mut value = g.operand(ty);
    if g.chance(50) {
        let old = g.load_variable(ty, &pointer);
        let op = if ty.is_float() { "fadd" } else { g.pick(&["add", "xor"]) };
        value = g.binary(op, &old, &value);
    }
    g.store_variable(&value, &pointer);
}

/// Accesses to several objects that lie side by side, and so may merge. Each is written before any is read.
fn small_arrays(g: &mut Generator) {
    if !g.function.is_kernel {
        return load(g);
    }
    let ty = Type::int(g.pick(&[8, 16, 32, 32]));
    let space = g.pick(&[Space::Local, Space::Private]);
    for step in 0..SMALL_ARRAYS + g.rng.u32(2..8) {
        let is_first_write = step < SMALL_ARRAYS;
        let array = if is_first_write { step } else { g.rng.u32(..SMALL_ARRAYS) };
        let address = own_element(g, space, array, ty).aligned(ty.bytes());
        if is_first_write || g.chance(50) {
            let value = g.operand(ty);
            g.store(&value, &address);
        } else {
            let value = g.load(ty, &address);
            g.output(&value);
        }
    }
}

/// The work-item's element of a small array.
fn own_element(g: &mut Generator, space: Space, array: u32, ty: Type) -> Pointer {
    // The mask changes nothing, but hides from the IR's passes that two addresses are one.
    let mask = g.pick(&[255, 511, 1023]);
    let item = g.binary_with("and", &I32.named("%item"), mask);
    if space == Space::Local {
        let base = g.global_array(space, &format!("@array{array}"), 4 * g.profile.group_size);
        return g.advance(&base, &item, 4);
    }
    let zero = g.binary_with("lshr", &item, 10);
    g.advance(&g.pointer(space, &format!("%small{array}{ty}")), &zero, ty.bytes())
}
