//! Statements that touch memory. A work-item writes only its own regions, but for atomics that commute and exchanges
//! between barriers, so no result depends on the order in which work-items run.

use super::generator::{Generator, Statement};
use super::types::{I1, I8, I32, MAX_BYTES, Type, Value};
use std::fmt;

pub const STATEMENTS: &[Statement] = &[
    load,
    store,
    neighbours,
    small_arrays,
    cursor,
    stream,
    transfer,
    atomic,
    counter,
    read_variable,
    write_variable,
    exchange,
    across_lanes,
];

/// The size of each region that a work-item has to itself.
pub const REGION_BYTES: u32 = 2 * MAX_BYTES;
/// The input buffer has a page of values for each of the kernel's types.
pub const PAGE_BYTES: u32 = 1024;

const GLOBAL: u32 = 1;
const LOCAL: u32 = 3;
const CONSTANT: u32 = 4;
pub const PRIVATE: u32 = 5;
pub const FLAT: u32 = 0;

#[derive(Clone)]
pub struct Pointer {
    space: u32,
    name: String,
}

impl Pointer {
    pub fn new(space: u32, name: &str) -> Pointer {
        Pointer { space, name: name.into() }
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.space == FLAT {
            write!(out, "ptr {}", self.name)
        } else {
            write!(out, "ptr addrspace({}) {}", self.space, self.name)
        }
    }
}

impl Generator<'_> {
    /// The pointer plus `index` elements of `stride` bytes.
    fn advance(&mut self, base: &Pointer, index: &Value, stride: u32) -> Pointer {
        let index = if self.chance(30) { self.cast("sext", index, Type::int(64)) } else { index.clone() };
        let inbounds = self.maybe(70, "inbounds ");
        Pointer { name: name!(self, "getelementptr {inbounds}[{stride} x i8], {base}, {index}"), ..base.clone() }
    }

    fn offset(&mut self, base: &Pointer, bytes: u32) -> Pointer {
        if bytes == 0 { base.clone() } else { self.advance(base, &I32.number(bytes.into()), 1) }
    }

    fn load_from(&mut self, ty: Type, pointer: &Pointer, align: u32, volatile: &str) -> Value {
        let stored = ty.in_memory();
        let value = define!(self, stored, "load {volatile}{stored}, {pointer}, align {align}");
        self.cast("trunc", &value, ty)
    }

    fn store_to(&mut self, value: &Value, pointer: &Pointer, align: u32, volatile: &str) {
        let value = self.cast("zext", value, value.ty.in_memory());
        emit!(self, "store {volatile}{value}, {pointer}, align {align}");
    }

    /// A value from the input buffer.
    pub fn input(&mut self, ty: Type, uniform: bool) -> Value {
        self.is_uniform &= uniform;
        let page = self.profile.types.iter().position(|other| other.scalar() == ty.scalar()).unwrap_or(0) as u32;
        let stride = ty.scalar().bytes();
        let room = (PAGE_BYTES - ty.bytes()) / stride;
        let base = if self.chance(20) { Pointer::new(CONSTANT, "%constants") } else { Pointer::new(GLOBAL, "%in") };
        let (index, count) = if uniform { ("%group", self.profile.groups) } else { ("%item", self.profile.group_size) };
        let mut index = Value { ty: I32, name: index.into() };
        if count > room {
            index = self.binary("and", &index, &I32.number(15));
        }
        let first = self.rng.u32(..=room - if count > room { 16 } else { count });
        let row = self.advance(&base, &index, stride);
        let pointer = self.offset(&row, page * PAGE_BYTES + first * stride);
        self.load_from(ty, &pointer, 1 << stride.trailing_zeros(), "")
    }

    /// Gives out room in the output buffer.
    fn reserve(&mut self, bytes: u32) -> Pointer {
        let start = self.output_bytes.next_multiple_of(MAX_BYTES);
        self.output_bytes = start + bytes;
        self.offset(&Pointer::new(GLOBAL, "%out"), start)
    }

    /// Writes a value to a place of its own in the output buffer.
    pub fn output(&mut self, value: &Value) {
        let stride = value.ty.bytes();
        let column = self.reserve(stride * self.profile.group_size * self.profile.groups);
        let pointer = self.advance(&column, &Value { ty: I32, name: "%id".into() }, stride);
        self.store_to(value, &pointer, (1 << stride.trailing_zeros()).min(MAX_BYTES), "");
    }

    /// One of the work-item's own regions, or with `flat` a choice of two.
    pub fn region(&mut self, flat: bool) -> Pointer {
        let far = Pointer::new(if self.profile.has_flat { FLAT } else { PRIVATE }, "%far");
        let third = if self.is_kernel { Pointer::new(LOCAL, "%local") } else { far };
        let private = if !self.is_kernel && self.profile.passes_copy && self.rng.bool() { "%copy" } else { "%private" };
        let regions = [Pointer::new(GLOBAL, "%global"), Pointer::new(PRIVATE, private), third];
        if !flat {
            return self.pick(&regions);
        }
        let [x, y] = [(); 2].map(|_| match self.pick(&regions) {
            region if region.space == FLAT => region,
            region => Pointer::new(FLAT, &name!(self, "addrspacecast {region} to ptr")),
        });
        let condition = self.condition();
        Pointer::new(FLAT, &name!(self, "select {condition}, {x}, {y}"))
    }

    /// An address with this alignment and room for so many bytes, in the work-item's own memory unless it is only read.
    fn address(&mut self, bytes: u32, align: u32, writes: bool) -> Pointer {
        let flat = self.profile.has_flat && self.chance(20);
        let shared =
            [Pointer::new(GLOBAL, "%in"), Pointer::new(CONSTANT, "%constants"), Pointer::new(CONSTANT, "@table")];
        let base = if !writes && self.chance(25) { self.pick(&shared) } else { self.region(flat) };
        self.is_uniform &= shared.iter().any(|region| region.name == base.name);
        let places = (REGION_BYTES - bytes) / align + 1;
        // Few constant places, so that accesses meet.
        let first = self.rng.u32(..places.min(4));
        let index = if self.chance(50) { I32.number(0) } else { self.index_below(places - first) };
        if self.chance(15) {
            // A base beyond the place, and a negative offset back to it.
            let beyond = self.binary("add", &index, &I32.number((first + 1).into()));
            let beyond = self.advance(&base, &beyond, align);
            return self.advance(&beyond, &I32.number(-1), align);
        }
        if self.chance(25) {
            // A variable that may be negative, in a sum with a constant that an access may take as its offset.
            let (bias, flags) = (self.pick(&[1, 3, 40, 5000]), self.maybe(70, " nsw"));
            let lowered = self.binary("sub", &index, &I32.number(bias));
            let hidden = define!(self, I32, "freeze {lowered}");
            let sum = self.binary(&format!("add{flags}"), &hidden, &I32.number(bias + i128::from(first)));
            let extension = self.pick(&["zext", "zext nneg", "sext"]);
            let wide = self.cast(extension, &sum, Type::int(64));
            return self.advance(&base, &wide, align);
        }
        let row = if index.name == "0" { base } else { self.advance(&base, &index, align) };
        self.offset(&row, first * align)
    }

    fn alignment(&mut self) -> u32 {
        self.pick(&[1, 2, 4, 4, 4, 8, 8, 16, 16])
    }

    /// The address of an element of one of the function's variables.
    fn variable(&mut self) -> (Type, String) {
        let number = self.rng.usize(..self.variables.len());
        let (ty, length) = self.variables[number];
        if length == 1 {
            return (ty, format!("ptr addrspace(5) %variable{number}"));
        }
        let index = self.index_below(length);
        let element = name!(self, "getelementptr inbounds {ty}, ptr addrspace(5) %variable{number}, {index}");
        (ty, format!("ptr addrspace(5) {element}"))
    }

    fn ordering(&mut self) -> String {
        let scope = self.pick(&["", "", "syncscope(\"agent\") ", "syncscope(\"workgroup\") "]);
        format!("{scope}{}", self.pick(&["monotonic", "monotonic", "acquire", "release", "seq_cst"]))
    }

    fn barrier(&mut self) {
        emit!(self, "fence syncscope(\"workgroup\") release");
        emit!(self, "call void @llvm.amdgcn.s.barrier()");
        emit!(self, "fence syncscope(\"workgroup\") acquire");
    }
}

fn load(g: &mut Generator) {
    let (ty, align, volatile) = (g.any_type(), g.alignment(), g.maybe(10, "volatile "));
    let pointer = g.address(ty.bytes(), align, false);
    let value = g.load_from(ty, &pointer, align, volatile);
    g.offer(value);
}

fn store(g: &mut Generator) {
    let (ty, align, volatile) = (g.any_type(), g.alignment(), g.maybe(10, "volatile "));
    let (value, pointer) = (g.operand(ty), g.address(ty.bytes(), align, true));
    let value = g.settled(&value);
    g.store_to(&value, &pointer, align, volatile);
}

/// Loads and stores near one address, which may merge, and may overlap.
fn neighbours(g: &mut Generator) {
    let (align, store_chance) = (g.alignment(), g.pick(&[0, 50, 100]));
    let base = g.address(MAX_BYTES, align, store_chance > 0);
    let mut offset = 0;
    for _ in 0..g.rng.u32(2..8) {
        let ty = g.type_where(|ty| ty.bytes() <= 16).unwrap_or(I32);
        if offset + ty.bytes() > MAX_BYTES || g.chance(25) {
            offset = g.rng.u32(..12) * g.pick(&[1, 2, 4, 4, 4]);
        }
        let (pointer, align) = (g.offset(&base, offset), 1 << (align | offset).trailing_zeros());
        if g.chance(store_chance) {
            let value = g.operand(ty);
            let value = g.settled(&value);
            g.store_to(&value, &pointer, align, "");
        } else {
            let value = g.load_from(ty, &pointer, align, "");
            g.offer(value);
        }
        offset += ty.bytes();
    }
}

/// Moves or uses a pointer variable, which promotion turns into phis and selects of pointers.
fn cursor(g: &mut Generator) {
    let (ty, target) = (g.any_type(), g.address(MAX_BYTES, 4, true));
    let slot = format!("ptr addrspace(5) %cursor{}", target.space);
    if g.rng.bool() {
        return emit!(g, "store {target}, {slot}");
    }
    let pointer = Pointer { name: name!(g, "load ptr addrspace({}), {slot}", target.space), ..target };
    if g.rng.bool() {
        let value = g.load_from(ty, &pointer, 4, "");
        return g.offer(value);
    }
    let value = g.operand(ty);
    let value = g.settled(&value);
    g.store_to(&value, &pointer, 4, "");
}

/// A loop that steps a pointer to an end, and leaves running sums behind it.
fn stream(g: &mut Generator) {
    let ty = g.type_where(|ty| !ty.is_float() && ty.bytes() <= 16).unwrap_or(I32);
    let (stride, align) = (ty.bytes(), 1 << ty.bytes().trailing_zeros());
    let (start, first, last) = (g.address(4 * stride, align, true), g.operand(ty), g.index_below(4));
    let end = g.advance(&start, &last, stride);
    let [header, exit, next, sum] = ["stream", "streamed", "%next", "%sum"].map(|prefix| g.fresh(prefix));
    let before = g.label.clone();
    emit!(g, "br label %{header}");
    g.start_block(&header);
    let at = name!(g, "phi ptr addrspace({}) [{}, %{before}], [{next}, %{header}]", start.space, start.name);
    let (at, total) =
        (Pointer { name: at, ..start }, define!(g, ty, "phi {ty} [{first:#}, %{before}], [{sum}, %{header}]"));
    let element = g.load_from(ty, &at, align, "");
    emit!(g, "{sum} = add {total}, {element:#}");
    if g.rng.bool() {
        g.store_to(&total, &at, align, "");
    }
    emit!(g, "{next} = getelementptr inbounds i8, {at}, i32 {stride}");
    let is_last = name!(g, "icmp eq {at}, {}", end.name);
    emit!(g, "br i1 {is_last}, label %{exit}, label %{header}");
    g.start_block(&exit);
    g.offer(Value { ty, name: sum });
}

fn transfer(g: &mut Generator) {
    let (most, to_align, from_align) = (g.rng.u32(1..100), g.alignment(), g.alignment());
    let length = if g.chance(60) { I32.number(most.into()) } else { g.index_below(most + 1) };
    let length = if g.rng.bool() { g.resize(&length, 64, false) } else { length };
    let aligned = |pointer: Pointer, align| {
        pointer.to_string().replace(&pointer.name, &format!("align {align} {}", pointer.name))
    };
    let to = aligned(g.address(most, to_align, true), to_align);
    let (name, from) = match g.rng.u8(..3) {
        0 => ("memset", g.operand(I8).to_string()),
        1 => ("memcpy", aligned(g.offset(&Pointer::new(GLOBAL, "%in"), from_align), from_align)),
        _ => ("memmove", aligned(g.address(most, from_align, false), from_align)),
    };
    emit!(g, "call void @llvm.{name}({to}, {from}, {length}, i1 false)");
}

fn is_atomic_type(ty: Type) -> bool {
    ty.lanes.is_none() && [8, 16, 32, 64].contains(&ty.bits)
}

fn atomic(g: &mut Generator) {
    let ty = g.type_where(is_atomic_type).unwrap_or(I32);
    let (align, ordering, x) = (ty.bytes(), g.ordering(), g.operand(ty));
    let (x, pointer) = (g.settled(&x), g.address(align, align, true));
    let settle_memory = |g: &mut Generator| {
        let held = g.load_from(ty, &pointer, align, "");
        let held = g.settled(&held);
        g.store_to(&held, &pointer, align, "");
    };
    let old = match g.rng.u8(..8) {
        0 => define!(g, ty, "load atomic {ty}, {pointer} {}, align {align}", ordering.replace("release", "acquire")),
        1 => return emit!(g, "store atomic {x}, {pointer} {}, align {align}", ordering.replace("acquire", "release")),
        _ if ty.is_float() => {
            let op = g.pick(&["xchg", "fadd", "fadd", "fsub", "fmin", "fmax", "fminimum", "fmaximum"]);
            settle_memory(g);
            let old = define!(g, ty, "atomicrmw {op} {pointer}, {x} {ordering}");
            settle_memory(g);
            old
        }
        2 | 3 => {
            let (held, other, condition) = (g.load_from(ty, &pointer, align, ""), g.operand(ty), g.condition());
            let expected = g.select(&condition, &held, &other);
            let pair = name!(g, "cmpxchg {pointer}, {expected}, {x} {ordering} monotonic");
            let success = define!(g, I1, "extractvalue {{{ty}, i1}} {pair}, 1");
            g.offer(success);
            define!(g, ty, "extractvalue {{{ty}, i1}} {pair}, 0")
        }
        _ => {
            let op = g.pick(&[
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
            ]);
            define!(g, ty, "atomicrmw {op} {pointer}, {x} {ordering}")
        }
    };
    if g.chance(80) {
        g.offer(old);
    }
}

/// All work-items update a few shared places.
fn counter(g: &mut Generator) {
    let ty = g.type_where(|ty| is_atomic_type(ty) && !ty.is_float()).unwrap_or(I32);
    let (op, ordering) = (g.pick(&["add", "sub", "or", "xor", "max", "min", "umax"]), g.ordering());
    let (x, index, counters) = (g.operand(ty), g.index_below(4), g.reserve(4 * ty.bytes()));
    let pointer = g.advance(&counters, &index, ty.bytes());
    name!(g, "atomicrmw {op} {pointer}, {x} {ordering}");
}

pub fn read_variable(g: &mut Generator) {
    let ((ty, pointer), volatile) = (g.variable(), g.maybe(2, "volatile "));
    let value = define!(g, ty, "load {volatile}{ty}, {pointer}");
    g.offer(value);
}

pub fn write_variable(g: &mut Generator) {
    let (ty, pointer) = g.variable();
    let mut value = g.operand(ty);
    if g.rng.bool() {
        let (old, op) =
            (define!(g, ty, "load {ty}, {pointer}"), if ty.is_float() { "fadd" } else { g.pick(&["add", "xor"]) });
        value = g.binary(op, &old, &value);
    }
    emit!(g, "store {value}, {pointer}");
}

/// How many arrays of a dword for each work-item there are in LDS.
pub const SMALL_ARRAYS: u32 = 3;

/// Accesses to several objects that lie side by side, and so may merge.
fn small_arrays(g: &mut Generator) {
    if !g.is_kernel {
        return load(g);
    }
    let (ty, is_lds) = (Type::int(g.pick(&[8, 16, 32, 32])), g.rng.bool());
    // The mask changes nothing, but hides from the IR's passes that two addresses are one.
    let element = |g: &mut Generator, array: u32| {
        let mask = I32.number(g.pick(&[255, 511, 1023]));
        let index = g.binary("and", &Value { ty: I32, name: "%item".into() }, &mask);
        if is_lds {
            return g.advance(&Pointer::new(LOCAL, &format!("@array{array}")), &index, 4);
        }
        let zero = g.binary("lshr", &index, &I32.number(10));
        g.advance(&Pointer::new(PRIVATE, &format!("%small{array}x{}", ty.bytes())), &zero, ty.bytes())
    };
    for step in 0..SMALL_ARRAYS + g.rng.u32(2..8) {
        let array = if step < SMALL_ARRAYS { step } else { g.rng.u32(..SMALL_ARRAYS) };
        let pointer = element(g, array);
        if step < SMALL_ARRAYS || g.rng.bool() {
            let value = g.operand(ty);
            g.store_to(&value, &pointer, ty.bytes(), "");
        } else {
            let value = g.load_from(ty, &pointer, ty.bytes(), "");
            g.output(&value);
        }
    }
}

/// Each work-item reads what another of its group wrote, in LDS or in global memory.
fn exchange(g: &mut Generator) {
    if !g.place.converged || !g.profile.has_barriers {
        return;
    }
    let (ty, size) = (g.any_type(), g.profile.group_size);
    let (value, other, stride) = (g.operand(ty), g.index_below(size), ty.bytes());
    let row = if g.rng.bool() {
        Pointer::new(LOCAL, "@shared")
    } else {
        let rows = g.reserve(stride * size * g.profile.groups);
        g.advance(&rows, &Value { ty: I32, name: "%group".into() }, stride * size)
    };
    let align = 1 << (stride | 16).trailing_zeros();
    let (own, other) =
        (g.advance(&row, &Value { ty: I32, name: "%item".into() }, stride), g.advance(&row, &other, stride));
    g.store_to(&value, &own, align, "");
    g.barrier();
    let received = g.load_from(ty, &other, align, "");
    g.barrier();
    g.offer(received);
}

fn across_lanes(g: &mut Generator) {
    if !g.place.converged {
        return;
    }
    // Every wave has this many lanes.
    const LANES: u32 = 4;
    let ty = g.type_where(|ty| ty.lanes.is_none() && [16, 32, 64].contains(&ty.bits)).unwrap_or(I32);
    let result = match g.rng.u8(..8) {
        5 if g.profile.has_permutes => {
            let (x, lane) = (g.operand(I32), g.index_below(LANES));
            let address = g.binary("shl", &lane, &I32.number(2));
            g.call(I32, "amdgcn.ds.bpermute", &[&address, &x])
        }
        6 if g.profile.group_size.is_multiple_of(LANES) => {
            let (x, pattern) = (g.operand(I32), I32.number(g.rng.i128(0x8000..0x8100)));
            g.call(I32, "amdgcn.ds.swizzle", &[&x, &pattern])
        }
        0 | 1 => {
            let condition = g.condition();
            g.call(Type::int(64), "amdgcn.ballot", &[&condition])
        }
        2 => {
            let x = g.operand(ty);
            g.call(ty, "amdgcn.readfirstlane", &[&x])
        }
        3 => {
            let (x, lane) = (g.operand(ty), I32.number(g.rng.u32(..LANES).into()));
            g.call(ty, "amdgcn.readlane", &[&x, &lane])
        }
        _ => {
            let [low, high] = g.operands(I32);
            let below = g.call(I32, "amdgcn.mbcnt.lo", &[&low, &I32.number(0)]);
            g.is_uniform = false;
            g.call(I32, "amdgcn.mbcnt.hi", &[&high, &below])
        }
    };
    g.offer(result);
}
