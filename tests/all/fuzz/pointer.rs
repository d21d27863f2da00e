//! Pointers and the instructions on them, as each age of LLVM spells them.
//!
//! Where pointers have types, the generator keeps each as a pointer to `i8`, and casts it at every use.

use super::generator::Generator;
use super::types::{I32, I64, Type, Value};
use std::fmt::{self, Display};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Flat,
    Global,
    Local,
    Constant,
    Private,
    Buffer,
}

/// The spelling of pointers, kernels and intrinsics. The other instructions are today's in every dialect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Current,
    /// As up to LLVM 14.
    TypedPointers,
    /// Also the old numbers of the address spaces, the old intrinsics, and no `amdgpu_kernel`.
    Llvm4,
}

impl Dialect {
    pub fn number(self, space: Space) -> u32 {
        match (space, self) {
            (Space::Flat, Dialect::Llvm4) => 4,
            (Space::Constant, Dialect::Llvm4) => 2,
            (Space::Private, Dialect::Llvm4) => 0,
            (Space::Flat, _) => 0,
            (Space::Global, _) => 1,
            (Space::Local, _) => 3,
            (Space::Constant, _) => 4,
            (Space::Private, _) => 5,
            (Space::Buffer, _) => 7,
        }
    }

    fn pointer_to(self, pointee: impl Display, space: Space) -> String {
        match (self, self.number(space)) {
            (Dialect::Current, 0) => "ptr".into(),
            (Dialect::Current, number) => format!("ptr addrspace({number})"),
            (_, 0) => format!("{pointee}*"),
            (_, number) => format!("{pointee} addrspace({number})*"),
        }
    }
}

/// It prints with its type.
#[derive(Clone)]
pub struct Pointer {
    pub space: Space,
    /// The text of its type.
    pub ty: String,
    pub name: String,
}

impl Pointer {
    /// Another pointer of the same type.
    pub fn named(&self, name: &str) -> Pointer {
        Pointer { name: name.into(), ..self.clone() }
    }
}

impl Display for Pointer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.ty, self.name)
    }
}

/// A pointer with the alignment that it is known to have.
#[derive(Clone)]
pub struct Address {
    pub pointer: Pointer,
    pub align: u32,
    pub is_volatile: bool,
}

impl Pointer {
    pub fn aligned(self, align: u32) -> Address {
        Address { pointer: self, align, is_volatile: false }
    }
}

impl Address {
    /// The keyword, with a space after it, or nothing.
    pub fn volatile(&self) -> &'static str {
        if self.is_volatile { "volatile " } else { "" }
    }
}

/// The largest power of two that divides a number.
pub fn alignment_of(number: u32) -> u32 {
    1 << number.trailing_zeros()
}

pub fn byte_array(length: u32) -> String {
    format!("[{length} x i8]")
}

impl Generator<'_> {
    pub fn pointer(&self, space: Space, name: &str) -> Pointer {
        Pointer { space, ty: self.profile.dialect.pointer_to("i8", space), name: name.into() }
    }

    /// The address of a global array of bytes.
    pub fn global_array(&self, space: Space, name: &str, length: u32) -> Pointer {
        let pointer = self.pointer(space, name);
        if self.profile.dialect == Dialect::Current {
            return pointer;
        }
        let own_type = self.profile.dialect.pointer_to(byte_array(length), space);
        pointer.named(&format!("bitcast ({own_type} {name} to {})", pointer.ty))
    }

    /// The text of a pointer as the operand of an instruction that accesses this type.
    pub fn typed(&mut self, pointer: &Pointer, pointee: impl Display) -> String {
        let ty = self.profile.dialect.pointer_to(pointee, pointer.space);
        if ty == pointer.ty {
            return pointer.to_string();
        }
        let name = name!(self, "bitcast {pointer} to {ty}");
        format!("{ty} {name}")
    }

    /// Appends an instruction that gives a pointer to `pointee`, and makes `result` that pointer.
    fn define_pointer(&mut self, result: &Pointer, pointee: impl Display, instruction: &str) {
        let ty = self.profile.dialect.pointer_to(pointee, result.space);
        if ty == result.ty {
            return emit!(self, "{} = {instruction}", result.name);
        }
        let typed = name!(self, "{instruction}");
        emit!(self, "{} = bitcast {ty} {typed} to {}", result.name, result.ty);
    }

    pub fn alloca(&mut self, name: &str, pointee: &str, align: Option<u32>) -> Pointer {
        let mut instruction = format!("alloca {pointee}");
        if let Some(align) = align {
            instruction += &format!(", align {align}");
        }
        if self.profile.dialect != Dialect::Llvm4 {
            instruction += ", addrspace(5)";
        }
        let result = self.pointer(Space::Private, name);
        self.define_pointer(&result, pointee, &instruction);
        result
    }

    /// Makes `result` the address of an element of the array at `base`.
    pub fn define_element(&mut self, result: &Pointer, base: &Pointer, element: &str, index: &Value) {
        let flags = self.maybe(70, "inbounds ");
        let base = self.typed(base, element);
        self.define_pointer(result, element, &format!("getelementptr {flags}{element}, {base}, {index}"));
    }

    pub fn element(&mut self, base: &Pointer, element: &str, index: &Value) -> Pointer {
        let result = base.named(&self.fresh("%p"));
        self.define_element(&result, base, element, index);
        result
    }

    /// The pointer plus `index` elements of `stride` bytes.
    pub fn advance(&mut self, base: &Pointer, index: &Value, stride: u32) -> Pointer {
        let index = if self.chance(30) { self.cast("sext", index, I64) } else { index.clone() };
        self.element(base, &byte_array(stride), &index)
    }

    pub fn offset(&mut self, base: &Pointer, bytes: u32) -> Pointer {
        if bytes == 0 { base.clone() } else { self.advance(base, &I32.number(bytes), 1) }
    }

    pub fn cast_to_flat(&mut self, pointer: &Pointer) -> Pointer {
        if pointer.space == Space::Flat {
            return pointer.clone();
        }
        let flat = self.pointer(Space::Flat, "");
        flat.named(&name!(self, "addrspacecast {pointer} to {}", flat.ty))
    }

    /// The text of a load of exactly this type, to which metadata may be added.
    pub fn load_text(&mut self, ty: Type, address: &Address) -> String {
        let pointer = self.typed(&address.pointer, ty);
        format!("load {}{ty}, {pointer}, align {}", address.volatile(), address.align)
    }

    /// Loads whole bytes. `metadata` is empty, or starts with a comma.
    pub fn load_with(&mut self, ty: Type, address: &Address, metadata: &str) -> Value {
        let load = self.load_text(ty.in_memory(), address);
        let stored = define!(self, ty.in_memory(), "{load}{metadata}");
        self.cast("trunc", &stored, ty)
    }

    pub fn load(&mut self, ty: Type, address: &Address) -> Value {
        self.load_with(ty, address, "")
    }

    /// Stores whole bytes, so that no bit is left undefined.
    pub fn store(&mut self, value: &Value, address: &Address) {
        let stored = self.cast("zext", value, value.ty.in_memory());
        let pointer = self.typed(&address.pointer, stored.ty);
        emit!(self, "store {}{stored}, {pointer}, align {}", address.volatile(), address.align);
    }

    /// Loads from a private variable, which is only ever accessed with its own type.
    pub fn load_variable(&mut self, ty: Type, variable: &Pointer) -> Value {
        let volatile = self.maybe(2, "volatile ");
        let pointer = self.typed(variable, ty);
        define!(self, ty, "load {volatile}{ty}, {pointer}")
    }

    pub fn store_variable(&mut self, value: &Value, variable: &Pointer) {
        let pointer = self.typed(variable, value.ty);
        emit!(self, "store {value}, {pointer}");
    }

    /// Calls `memcpy` or `memmove`.
    pub fn copy_bytes(&mut self, intrinsic: &str, to: &Address, from: &Address, length: &Value) {
        let source = self.block_operand(from);
        self.block_operation(intrinsic, to, &source, length, to.align.min(from.align));
    }

    pub fn fill_bytes(&mut self, to: &Address, byte: &Value, length: &Value) {
        self.block_operation("memset", to, &byte.to_string(), length, to.align);
    }

    fn block_operand(&self, address: &Address) -> String {
        let Address { pointer, align, .. } = address;
        match self.profile.dialect {
            Dialect::Llvm4 => pointer.to_string(),
            _ => format!("{} align {align} {}", pointer.ty, pointer.name),
        }
    }

    /// LLVM 4 has one argument for the alignment of both pointers.
    fn block_operation(&mut self, intrinsic: &str, to: &Address, source: &str, length: &Value, shared_align: u32) {
        let mut args = vec![self.block_operand(to), source.into(), length.to_string()];
        if self.profile.dialect == Dialect::Llvm4 {
            args.push(I32.number(shared_align).to_string());
        }
        emit!(self, "call void @llvm.{intrinsic}({}, i1 {})", args.join(", "), to.is_volatile);
    }
}
