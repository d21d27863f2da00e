//! Types, and their sizes and alignments in the AMDGPU data layout.
//!
//! Scalars and vectors are plain values that any pass can make. Only structs and arrays are interned, in [`Types`].

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;

/// An address space, with its number in LLVM's AMDGPU target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AddrSpace {
    Flat = 0,
    Global = 1,
    /// GDS.
    Region = 2,
    /// LDS.
    Local = 3,
    Constant = 4,
    Private = 5,
    /// Constant memory through a pointer of 32 bits.
    Constant32 = 6,
    /// A *buffer pointer*: an offset of 32 bits, and above it a buffer's descriptor.
    Buffer = 7,
    /// A buffer's descriptor. Only the buffer intrinsics access memory through it.
    Descriptor = 8,
}

impl AddrSpace {
    pub fn from_number(number: u32) -> Option<AddrSpace> {
        use AddrSpace::*;
        [Flat, Global, Region, Local, Constant, Private, Constant32, Buffer, Descriptor].get(number as usize).copied()
    }

    pub fn pointer_bits(self) -> u32 {
        match self {
            AddrSpace::Flat | AddrSpace::Global | AddrSpace::Constant => 64,
            AddrSpace::Buffer => 160,
            AddrSpace::Descriptor => 128,
            _ => 32,
        }
    }

    /// Whether its pointers hold a buffer's descriptor, and so are no plain addresses.
    pub fn has_descriptor(self) -> bool {
        matches!(self, AddrSpace::Buffer | AddrSpace::Descriptor)
    }

    /// The low bits of a pointer that `getelementptr` changes.
    pub fn index_bits(self) -> u32 {
        match self {
            AddrSpace::Buffer => 32,
            AddrSpace::Descriptor => 48,
            _ => self.pointer_bits(),
        }
    }
}

/// An alignment: a power of two of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Align(u8);

impl Align {
    pub const ONE: Align = Align(0);
    /// That of each variable argument in the buffer that passes it, whatever its type.
    pub const VARIADIC_SLOT: Align = Align::of(4);

    /// The largest power of two that divides `bytes`, up to 2^32.
    pub const fn of(bytes: u64) -> Align {
        Align((bytes | 1 << 32).trailing_zeros() as u8)
    }

    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    pub fn log2(self) -> u32 {
        self.0.into()
    }

    /// What is known of an address `offset` bytes past one with this alignment.
    pub fn at_offset(self, offset: u64) -> Align {
        self.min(Align::of(offset))
    }

    pub fn round_up(self, offset: u64) -> u64 {
        offset.next_multiple_of(self.bytes())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Void,
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
    Ptr(AddrSpace),
    /// Made by [`Type::vector`], and read by [`Type::scalar`] and [`Type::lanes`].
    Vector(Scalar, u16),
    Aggregate(AggregateId),
}

/// A vector's element type. It is smaller than a [`Type`], so that a vector type needs no interning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    Int(u16),
    Half,
    BFloat,
    Float,
    Double,
    Ptr(AddrSpace),
}

impl Type {
    pub const I1: Type = Type::Int(1);
    pub const I8: Type = Type::Int(8);
    pub const I16: Type = Type::Int(16);
    pub const I32: Type = Type::Int(32);
    pub const I64: Type = Type::Int(64);

    /// What stands for `fp128`, whose bits are only moved. It has that type's alignment, which `i128` has not.
    pub const FP128: Type = Type::vector(Type::Int(128), 1);
    /// What stands for `token`. Only operand bundles use one, and they are dropped.
    pub const TOKEN: Type = Type::I1;

    /// The structs that every module starts with, in the order of their ids. A pass cannot add to the module's types,
    /// so these are the ones that it can make.
    const PREDEFINED_PAIRS: [[Type; 2]; 6] = [
        [Type::I32, Type::I1],
        [Type::I64, Type::I1],
        [Type::Float, Type::I1],
        [Type::Double, Type::I1],
        [Type::Float, Type::I32],
        [Type::Double, Type::I32],
    ];

    /// A vector of a scalar type.
    pub const fn vector(element: Type, lanes: u32) -> Type {
        let element = match element {
            Type::Int(bits) => Scalar::Int(bits as u16),
            Type::Half => Scalar::Half,
            Type::BFloat => Scalar::BFloat,
            Type::Float => Scalar::Float,
            Type::Double => Scalar::Double,
            Type::Ptr(space) => Scalar::Ptr(space),
            _ => panic!("a vector's element is a scalar"),
        };
        Type::Vector(element, lanes as u16)
    }

    /// `{self, i1}` for i32, i64, float or double: the result of `cmpxchg`, `*.with.overflow` and `div.scale`.
    pub fn with_flag(self) -> Type {
        Type::predefined_pair([self, Type::I1])
    }

    /// `{self, i32}` for float or double: the result of `frexp`.
    pub fn with_exponent(self) -> Type {
        Type::predefined_pair([if self == Type::Double { self } else { Type::Float }, Type::I32])
    }

    fn predefined_pair(fields: [Type; 2]) -> Type {
        let index = Type::PREDEFINED_PAIRS.iter().position(|&pair| pair == fields).expect("a type of 32 or 64 bits");
        Type::Aggregate(AggregateId(index as u32))
    }

    /// A vector's element type; any other type itself.
    pub fn scalar(self) -> Type {
        let Type::Vector(element, _) = self else { return self };
        match element {
            Scalar::Int(bits) => Type::Int(bits.into()),
            Scalar::Half => Type::Half,
            Scalar::BFloat => Type::BFloat,
            Scalar::Float => Type::Float,
            Scalar::Double => Type::Double,
            Scalar::Ptr(space) => Type::Ptr(space),
        }
    }

    /// A vector's length; 1 for any other type.
    pub fn lanes(self) -> u32 {
        if let Type::Vector(_, lanes) = self { lanes.into() } else { 1 }
    }

    /// The type of the same shape with another scalar.
    pub fn with_scalar(self, scalar: Type) -> Type {
        if self.is_vector() { Type::vector(scalar, self.lanes()) } else { scalar }
    }

    /// Whether both types are vectors of one length, or neither is a vector.
    pub fn has_same_shape(self, other: Type) -> bool {
        self.is_vector() == other.is_vector() && self.lanes() == other.lanes()
    }

    /// The width of a scalar or of a vector's element; 0 for void and aggregates.
    pub fn scalar_bits(self) -> u32 {
        match self.scalar() {
            Type::Int(bits) => bits,
            Type::Half | Type::BFloat => 16,
            Type::Float => 32,
            Type::Double => 64,
            Type::Ptr(space) => space.pointer_bits(),
            _ => 0,
        }
    }

    /// The width of a scalar or a whole vector; 0 for void and aggregates.
    pub fn bits(self) -> u32 {
        self.scalar_bits() * self.lanes()
    }

    /// The integer type of the same shape and width.
    pub fn as_int(self) -> Type {
        self.with_scalar(Type::Int(self.scalar_bits()))
    }

    /// The integer type of the offsets that are added to a pointer, or to a vector of them.
    pub fn index_type(self) -> Type {
        self.with_scalar(Type::Int(self.space().expect("a pointer").index_bits()))
    }

    /// Whether this is an integer or a vector of them.
    pub fn is_int(self) -> bool {
        matches!(self, Type::Int(_) | Type::Vector(Scalar::Int(_), _))
    }

    /// Whether this is a floating-point type or a vector of one.
    pub fn is_float(self) -> bool {
        matches!(self.scalar(), Type::Half | Type::BFloat | Type::Float | Type::Double)
    }

    /// Whether this is a pointer or a vector of them.
    pub fn is_ptr(self) -> bool {
        self.space().is_some()
    }

    pub fn is_vector(self) -> bool {
        matches!(self, Type::Vector(..))
    }

    pub fn is_aggregate(self) -> bool {
        matches!(self, Type::Aggregate(_))
    }

    pub fn is_scalar(self) -> bool {
        !matches!(self, Type::Void | Type::Vector(..) | Type::Aggregate(_))
    }

    /// The address space of a pointer or a vector of them.
    pub fn space(self) -> Option<AddrSpace> {
        if let Type::Ptr(space) = self.scalar() { Some(space) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AggregateId(u32);
entity_impl!(AggregateId, "aggregate");

/// A struct or an array. Structs have no names: two with the same fields are one type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Aggregate {
    Struct { fields: Box<[Type]>, packing: Packing },
    Array { element: Type, count: u64 },
}

/// How a struct's fields lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    /// Each field is at a multiple of its alignment.
    Aligned,
    /// There is no padding: `<{ … }>`.
    Packed,
}

#[derive(Clone, Debug)]
struct Layout {
    aggregate: Aggregate,
    size: u64,
    align: Align,
    /// Those of a struct's fields, in bytes.
    offsets: Vec<u64>,
    // What the methods of `Types` with these names give.
    depth: u32,
    leaves: u64,
    elements: u64,
}

/// A module's structs and arrays.
#[derive(Clone, Debug)]
pub struct Types {
    layouts: PrimaryMap<AggregateId, Layout>,
    ids: FxHashMap<Aggregate, AggregateId>,
}

impl Default for Types {
    fn default() -> Types {
        let mut types = Types { layouts: PrimaryMap::new(), ids: FxHashMap::default() };
        for fields in Type::PREDEFINED_PAIRS {
            types.structure(&fields, Packing::Aligned);
        }
        types
    }
}

impl std::ops::Index<AggregateId> for Types {
    type Output = Aggregate;

    fn index(&self, id: AggregateId) -> &Aggregate {
        &self.layouts[id].aggregate
    }
}

impl Types {
    pub fn structure(&mut self, fields: &[Type], packing: Packing) -> Type {
        self.intern(Aggregate::Struct { fields: fields.into(), packing })
    }

    pub fn array(&mut self, element: Type, count: u64) -> Type {
        self.intern(Aggregate::Array { element, count })
    }

    fn intern(&mut self, aggregate: Aggregate) -> Type {
        if let Some(&id) = self.ids.get(&aggregate) {
            return Type::Aggregate(id);
        }
        let layout = match aggregate {
            Aggregate::Array { element, count } => self.array_layout(element, count),
            Aggregate::Struct { ref fields, packing } => self.struct_layout(fields, packing),
        };
        let id = self.layouts.push(layout);
        self.ids.insert(aggregate, id);
        Type::Aggregate(id)
    }

    fn array_layout(&self, element: Type, count: u64) -> Layout {
        Layout {
            aggregate: Aggregate::Array { element, count },
            size: self.size(element).saturating_mul(count),
            align: self.align(element),
            offsets: Vec::new(),
            depth: 1 + self.depth(element),
            leaves: self.leaves(element).max(1).saturating_mul(count),
            elements: self.elements(element).saturating_mul(count),
        }
    }

    fn struct_layout(&self, fields: &[Type], packing: Packing) -> Layout {
        // This is far past the limit on a type's size, and keeps the sums from overflowing before that is checked.
        const SIZE_CAP: u64 = 1 << 62;

        let mut layout = Layout {
            aggregate: Aggregate::Struct { fields: fields.into(), packing },
            size: 0,
            align: Align::ONE,
            offsets: Vec::with_capacity(fields.len()),
            depth: 1,
            leaves: 0,
            elements: 0,
        };
        for &field in fields {
            let align = match packing {
                Packing::Aligned => self.align(field),
                Packing::Packed => Align::ONE,
            };
            let offset = align.round_up(layout.size);
            layout.offsets.push(offset);
            layout.size = (offset + self.size(field)).min(SIZE_CAP);
            layout.align = layout.align.max(align);
            layout.depth = layout.depth.max(1 + self.depth(field));
            layout.leaves = layout.leaves.saturating_add(self.leaves(field).max(1));
            layout.elements = layout.elements.saturating_add(self.elements(field));
        }
        layout.size = layout.align.round_up(layout.size);
        layout
    }

    /// Every aggregate, each after its members.
    pub(super) fn ids(&self) -> impl Iterator<Item = AggregateId> {
        self.layouts.keys()
    }

    /// The bytes that a load or store touches.
    pub fn store_size(&self, ty: Type) -> u64 {
        match ty {
            Type::Aggregate(id) => self.layouts[id].size,
            _ => ty.bits().div_ceil(8).into(),
        }
    }

    /// The bytes from one array element to the next: the store size with padding.
    pub fn size(&self, ty: Type) -> u64 {
        self.align(ty).round_up(self.store_size(ty))
    }

    /// The bytes that a variable argument takes in the buffer that passes it.
    pub fn variadic_slot_size(&self, ty: Type) -> u64 {
        Align::VARIADIC_SLOT.round_up(self.size(ty))
    }

    /// The ABI alignment. Integers wider than 64 bits are aligned as i64 is.
    pub fn align(&self, ty: Type) -> Align {
        match ty {
            Type::Aggregate(id) => self.layouts[id].align,
            Type::Vector(..) | Type::Ptr(_) => Align::of(self.store_size(ty).next_power_of_two()),
            _ => Align::of(self.store_size(ty).next_power_of_two().min(8)),
        }
    }

    /// How many fields or elements an aggregate has; 0 for other types.
    pub fn member_count(&self, ty: Type) -> u64 {
        let Type::Aggregate(id) = ty else { return 0 };
        match &self[id] {
            Aggregate::Struct { fields, .. } => fields.len() as u64,
            Aggregate::Array { count, .. } => *count,
        }
    }

    /// The type and byte offset of an aggregate's member, if it has that member.
    pub fn member(&self, ty: Type, index: u64) -> Option<(Type, u64)> {
        let Type::Aggregate(id) = ty else { return None };
        match &self[id] {
            Aggregate::Struct { fields, .. } => {
                Some((*fields.get(index as usize)?, self.layouts[id].offsets[index as usize]))
            }
            &Aggregate::Array { element, count } if index < count => Some((element, self.size(element) * index)),
            Aggregate::Array { .. } => None,
        }
    }

    /// Each member's type and byte offset.
    pub fn members(&self, ty: Type) -> impl Iterator<Item = (Type, u64)> {
        (0..).map_while(move |index| self.member(ty, index))
    }

    /// The element type of an array or a vector: what a variable `getelementptr` index steps over.
    pub fn element(&self, ty: Type) -> Option<Type> {
        match ty {
            Type::Vector(..) => Some(ty.scalar()),
            Type::Aggregate(id) => match self[id] {
                Aggregate::Array { element, .. } => Some(element),
                Aggregate::Struct { .. } => None,
            },
            _ => None,
        }
    }

    /// How deep aggregates nest in a type. A limit bounds it, so code may recurse over types.
    pub fn depth(&self, ty: Type) -> u32 {
        if let Type::Aggregate(id) = ty { self.layouts[id].depth } else { 0 }
    }

    /// How many scalars a type holds, with each lane of a vector as one.
    pub fn elements(&self, ty: Type) -> u64 {
        if let Type::Aggregate(id) = ty { self.layouts[id].elements } else { ty.lanes().into() }
    }

    /// How many scalars, vectors and empty aggregates a type holds.
    pub fn leaves(&self, ty: Type) -> u64 {
        if let Type::Aggregate(id) = ty { self.layouts[id].leaves } else { 1 }
    }
}
