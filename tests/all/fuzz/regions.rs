//! The memory that a kernel may touch, and random addresses in it.
//!
//! The input buffer is only read. Each value that is written out has a place of its own in the output buffer. All
//! other accesses go to regions, of which each work-item has one to itself in global memory, in LDS and on its stack.
//! So no result depends on the order in which work-items run.

use super::generator::{Generator, Uniformity};
use super::pointer::{Address, Dialect, Pointer, Space, alignment_of};
use super::profile::PAGE_BYTES;
use super::types::{I32, I64, MAX_BYTES, Type, Value};

pub const REGION_BYTES: u32 = 2 * MAX_BYTES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Permission {
    Read,
    ReadWrite,
}

/// An id of the work-item or of its group.
pub struct Id {
    pub value: Value,
    /// The id is below this.
    pub count: u32,
}

impl Generator<'_> {
    pub fn id(&mut self, uniformity: Uniformity) -> Id {
        match uniformity {
            Uniformity::Uniform => Id { value: I32.named("%group"), count: self.profile.groups },
            Uniformity::Divergent => {
                self.result_uniformity = Uniformity::Divergent;
                Id { value: I32.named("%item"), count: self.profile.group_size }
            }
        }
    }

    /// One of the two pointers to the input.
    pub fn input_buffer(&mut self) -> Pointer {
        if self.chance(20) { self.pointer(Space::Constant, "%constants") } else { self.pointer(Space::Global, "%in") }
    }

    /// Some metadata that is true of any load from the input.
    pub fn input_metadata(&mut self) -> String {
        let mut metadata = String::new();
        for name in ["invariant.load", "noundef", "amdgpu.noclobber"] {
            if self.chance(10) {
                metadata += &format!(", !{name} !{{}}");
            }
        }
        metadata + self.maybe(3, ", !nontemporal !{i32 1}")
    }

    /// A value from the input buffer.
    pub fn input(&mut self, ty: Type, uniformity: Uniformity) -> Value {
        /// Where a page is too short for a value for each id, the ids share so many.
        const SHARED_VALUES: u32 = 16;
        let stride = ty.scalar().bytes();
        let room = (PAGE_BYTES - ty.bytes()) / stride;
        let mut id = self.id(uniformity);
        if id.count > room {
            id = Id { value: self.binary_with("and", &id.value, SHARED_VALUES - 1), count: SHARED_VALUES };
        }

        let buffer = self.input_buffer();
        let row = self.advance(&buffer, &id.value, stride);
        let first = self.rng.u32(..=room - id.count);
        let pointer = self.offset(&row, self.profile.page_offset(ty) + first * stride);
        let metadata = self.input_metadata();
        self.load_with(ty, &pointer.aligned(alignment_of(stride)), &metadata)
    }

    /// Gives out room in the output buffer.
    pub fn reserve_output(&mut self, bytes: u32) -> Pointer {
        let start = self.output_bytes.next_multiple_of(MAX_BYTES);
        self.output_bytes = start + bytes;
        self.offset(&self.pointer(Space::Global, "%out"), start)
    }

    /// Writes a value to a place of its own in the output buffer.
    pub fn output(&mut self, value: &Value) {
        let stride = value.ty.bytes();
        let column = self.reserve_output(stride * self.profile.work_items());
        let pointer = self.advance(&column, &I32.named("%id"), stride);
        self.store(value, &pointer.aligned(alignment_of(stride | MAX_BYTES)));
    }

    /// The parameter by which a function reaches a region of its caller's.
    pub fn callers_region(&self) -> Pointer {
        self.pointer(if self.profile.has_flat() { Space::Flat } else { Space::Private }, "%callers")
    }

    /// One of the work-item's own regions.
    pub fn region(&mut self) -> Pointer {
        let is_kernel = self.function.is_kernel;
        match self.rng.u8(..3) {
            0 => self.pointer(Space::Global, "%global"),
            1 if is_kernel => self.pointer(Space::Local, "%local"),
            1 => self.callers_region(),
            _ if !is_kernel && self.profile.passes_copy && self.chance(50) => self.pointer(Space::Private, "%copy"),
            _ => self.pointer(Space::Private, "%private"),
        }
    }

    /// A flat pointer to one of two regions.
    pub fn flat_region(&mut self) -> Pointer {
        let first = self.region();
        let first = self.cast_to_flat(&first);
        let second = self.region();
        let second = self.cast_to_flat(&second);
        let condition = self.condition();
        first.named(&name!(self, "select {condition}, {first}, {second}"))
    }

    /// A descriptor or a buffer pointer, of the type `ty`, for so many records at `base`.
    pub fn make_descriptor(&mut self, ty: &str, base: &Pointer, stride: u32, records: u32) -> String {
        // A valid format, which plain accesses need too. RDNA is also told to check the range as GCN does.
        let range_check = if stride == 0 { 3 } else { 1 } << 28;
        let flags = if self.profile.is_rdna() { 0x0101_6000 | range_check } else { 0x27000 };
        name!(self, "call {ty} @llvm.amdgcn.make.buffer.rsrc({base}, i16 {stride}, i64 {records}, i32 {flags})")
    }

    /// A buffer pointer to the work-item's global region. Its descriptor is the work-item's own, or that of all regions.
    fn buffer_region(&mut self) -> Pointer {
        let pointer = self.pointer(Space::Buffer, "");
        let own = self.make_descriptor(&pointer.ty, &self.pointer(Space::Global, "%global"), 0, REGION_BYTES);
        let own = pointer.named(&own);
        let size = REGION_BYTES * self.profile.work_items();
        let all = self.make_descriptor(&pointer.ty, &self.pointer(Space::Global, "%regions"), 0, size);
        let within_all = self.advance(&pointer.named(&all), &I32.named("%id"), REGION_BYTES);
        match self.rng.u8(..4) {
            0 => own,
            1 => {
                let condition = self.condition();
                pointer.named(&name!(self, "select {condition}, {own}, {within_all}"))
            }
            _ => within_all,
        }
    }

    pub fn alignment(&mut self) -> u32 {
        self.pick(&[1, 2, 4, 4, 4, 8, 8, 16, 16])
    }

    /// The start of [`REGION_BYTES`] bytes that may be accessed.
    fn base(&mut self, permission: Permission) -> Pointer {
        if permission == Permission::Read && self.chance(25) {
            let table = self.global_array(Space::Constant, "@table", REGION_BYTES);
            return if self.chance(33) { table } else { self.input_buffer() };
        }
        self.result_uniformity = Uniformity::Divergent;
        if self.profile.dialect == Dialect::Current && self.chance(10) {
            return self.buffer_region();
        }
        if self.profile.has_flat() && self.chance(20) { self.flat_region() } else { self.region() }
    }

    /// An address with this alignment and room for so many bytes.
    pub fn address(&mut self, bytes: u32, align: u32, permission: Permission) -> Address {
        let base = self.base(permission);
        let places = (REGION_BYTES - bytes) / align + 1;
        // There are few constant places, so that accesses meet.
        let first = self.rng.u32(..places.min(4));
        let index = if self.chance(50) { I32.number(0) } else { self.index_below(places - first) };
        let pointer = match self.rng.u32(..100) {
            // base + (index + first + 1) - 1
            0..15 => {
                let next = self.binary_with("add", &index, first + 1);
                let beyond = self.advance(&base, &next, align);
                self.advance(&beyond, &I32.number(-1), align)
            }
            15..36 => {
                let sum = self.biased_sum(&index, first);
                self.advance(&base, &sum, align)
            }
            _ => {
                let row = if index.name == "0" { base } else { self.advance(&base, &index, align) };
                self.offset(&row, first * align)
            }
        };
        pointer.aligned(align)
    }

    /// `index + constant` as `freeze(index - bias) + (bias + constant)`. An access may take the second term as its
    /// offset, and the first may be negative, which some addressing modes do not allow.
    fn biased_sum(&mut self, index: &Value, constant: u32) -> Value {
        let bias = self.pick(&[1, 3, 40, 5000]);
        let lowered = self.binary_with("sub", index, bias);
        let hidden = self.freeze(&lowered);
        let add = self.pick(&["add", "add nsw", "add nsw"]);
        let sum = self.binary_with(add, &hidden, bias + constant);
        let extension = self.pick(&["zext", "zext nneg", "sext"]);
        self.cast(extension, &sum, I64)
    }
}
