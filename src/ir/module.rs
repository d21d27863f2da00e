//! A module: its globals, and its functions' headers and bodies.
//!
//! The parts are separate fields, so that a pass can change one body while it reads all the rest.

use super::{AddrSpace, Align, Body, Comdats, Effects, Intrinsic, Op, Type, Types, spelled};
use crate::diag::{Locations, Sources, Span};
use crate::limits::WorkBudget;
use cranelift_entity::{PrimaryMap, entity_impl};
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FuncId(u32);
entity_impl!(FuncId, "function");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CallSiteId(u32);
entity_impl!(CallSiteId, "site");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AsmId(u32);
entity_impl!(AsmId, "asm");

#[derive(Clone, Debug, Default)]
pub struct Module<'src> {
    /// The files that the module's spans point into.
    pub sources: Sources<'src>,
    /// What the locations of those spans refer to.
    pub locations: Locations<'src>,
    pub source_filename: Option<Cow<'src, str>>,
    pub triple: Option<Cow<'src, str>>,
    pub types: Types,
    pub globals: PrimaryMap<GlobalId, Global<'src>>,
    /// Every function but the intrinsics.
    pub functions: PrimaryMap<FuncId, Function<'src>>,
    /// One for each function.
    pub bodies: PrimaryMap<FuncId, Body>,
    /// Other names for globals and functions. Uses of an alias already name its target.
    pub aliases: Vec<Alias<'src>>,
    pub call_sites: PrimaryMap<CallSiteId, CallSite>,
    pub asms: PrimaryMap<AsmId, InlineAsm<'src>>,
    /// What `llvm.used` and `llvm.compiler.used` list.
    pub used: Vec<Symbol>,
    pub comdats: Comdats<'src>,
    /// It was linked with the device libraries, whose controls are to be defined.
    pub uses_libraries: bool,
    /// The module flag `amdhsa_code_object_version`: 400, 500 or 600.
    pub code_object_version: Option<u32>,
    /// `!opencl.ocl.version`.
    pub opencl_version: Option<[u32; 2]>,
    /// `!llvm.printf.fmts`, which a front end leaves when it has expanded `printf`.
    pub printf_formats: Vec<Cow<'src, str>>,
    /// The source numbered address spaces as LLVM 4 did. They are renumbered here.
    pub old_address_spaces: bool,
    /// The source had no `amdgpu_kernel`, and the rule for old IR made kernels of its functions.
    pub inferred_kernels: bool,
    /// The source has typed pointers, so it is from LLVM 14 or before, or from a front end that writes such IR.
    pub typed_pointers: bool,
    /// How much work the module may still expand to.
    pub work: WorkBudget,
}

impl<'src> Module<'src> {
    pub fn add_function(&mut self, function: Function<'src>, body: Body) -> FuncId {
        self.bodies.push(body);
        self.functions.push(function)
    }

    /// Whether an operation may change memory. Unlike [`Op::effects`], this heeds the attributes of calls, of their
    /// callees and of inline assembly.
    pub fn may_write(&self, op: Op) -> bool {
        let attrs = match op {
            Op::Call(callee, site) => self.functions[callee].attrs | self.call_sites[site].attrs,
            Op::CallIndirect(site) => self.call_sites[site].attrs,
            Op::Asm(id) => self.asms[id].promises(),
            _ => return op.effects().contains(Effects::WRITES),
        };
        !attrs.intersects(FunctionAttrs::READNONE | FunctionAttrs::READONLY)
    }

    /// In instructions.
    pub fn function_sizes(&self) -> impl Iterator<Item = usize> {
        self.bodies.values().map(Body::instruction_count)
    }

    /// Sizes the work budget to the bodies as they stand, with nothing spent.
    pub fn renew_work_budget(&mut self) {
        self.work = WorkBudget::for_instructions(self.function_sizes().sum());
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> impl Iterator<Item = FuncId> {
        self.bodies.iter().filter(|(_, body)| !body.is_declaration()).map(|(id, _)| id)
    }

    /// Whether the code expects the hidden arguments where code object version 4 has them. Front ends before LLVM 15
    /// knew no other layout, and so state no version.
    pub fn expects_old_hidden_arguments(&self) -> bool {
        const OLD_SIZE: u32 = 56;
        let states_old_size = |function: &Function| {
            let size = function.attribute("amdgpu-implicitarg-num-bytes").and_then(|text| text.parse().ok());
            size.is_some_and(|size| (1..=OLD_SIZE).contains(&size))
        };
        let reads_them =
            |body: &Body| body.insts().any(|inst| body.op(inst) == Op::Intrinsic(Intrinsic::ImplicitArgPtr));
        self.functions.values().any(states_old_size) || (self.typed_pointers && self.bodies.values().any(reads_them))
    }

    /// The type of a symbol's address. Functions are in the flat space.
    pub fn address_type(&self, symbol: Symbol) -> Type {
        match symbol {
            Symbol::Global(id) => Type::Ptr(self.globals[id].space),
            Symbol::Function(_) => Type::Ptr(AddrSpace::Flat),
        }
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Global(id) => &self.globals[id].name,
            Symbol::Function(id) => &self.functions[id].name,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Symbol {
    Global(GlobalId),
    Function(FuncId),
}

spelled! {
    #[derive(Default)]
    Linkage {
        #[default]
        External = "external",
        Private = "private",
        Internal = "internal",
        AvailableExternally = "available_externally",
        LinkOnce = "linkonce",
        LinkOnceOdr = "linkonce_odr",
        Weak = "weak",
        WeakOdr = "weak_odr",
        Common = "common",
        Appending = "appending",
        ExternWeak = "extern_weak",
    }
}

impl Linkage {
    /// No other module can name the symbol.
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Private | Linkage::Internal)
    }

    /// The definition may be left out if this module does not use it.
    pub fn is_discardable(self) -> bool {
        self.is_local() || matches!(self, Linkage::AvailableExternally | Linkage::LinkOnce | Linkage::LinkOnceOdr)
    }

    /// The linker may put a definition that behaves otherwise in its place.
    pub fn is_interposable(self) -> bool {
        matches!(self, Linkage::LinkOnce | Linkage::Weak | Linkage::Common | Linkage::ExternWeak)
    }

    /// Another module may hold a copy of the definition, which behaves the same but is compiled apart.
    pub fn is_odr(self) -> bool {
        matches!(self, Linkage::LinkOnceOdr | Linkage::WeakOdr)
    }

    /// The symbol's ELF binding is weak.
    pub fn is_weak(self) -> bool {
        self.is_interposable() || self.is_odr()
    }
}

spelled! {
    #[derive(Default)]
    Visibility {
        #[default]
        Default = "default",
        Hidden = "hidden",
        Protected = "protected",
    }
}

#[derive(Clone, Debug)]
pub struct Global<'src> {
    pub name: Cow<'src, str>,
    pub span: Span,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dso_local: bool,
    pub space: AddrSpace,
    pub ty: Type,
    /// The stated alignment, or else the type's.
    pub align: Align,
    pub constant: bool,
    pub externally_initialized: bool,
    pub section: Option<Cow<'src, str>>,
    pub init: Init,
}

/// What a global holds at the start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Init {
    /// It is only declared.
    External,
    Undef,
    Data(Data),
}

/// An initialiser as memory holds it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Data {
    /// The leading bytes. All that follow them, up to the type's size, are zero; so are those under a relocation.
    pub bytes: Vec<u8>,
    /// In order of offset.
    pub relocations: Vec<Relocation>,
}

impl Data {
    pub(super) fn dword(&self, offset: u64) -> u32 {
        u32::from_le_bytes(std::array::from_fn(|index| *self.bytes.get(offset as usize + index).unwrap_or(&0)))
    }
}

/// An address in an initialiser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    pub offset: u64,
    /// 4 or 8 bytes.
    pub size: u8,
    pub symbol: Symbol,
    pub addend: i64,
}

#[derive(Clone, Debug)]
pub struct Alias<'src> {
    pub name: Cow<'src, str>,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub target: Symbol,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CallingConv {
    /// Also `fastcc`, `coldcc` and `spir_func`, which are the same on this target.
    #[default]
    C,
    /// `amdgpu_kernel` or `spir_kernel`.
    Kernel,
}

#[derive(Clone, Debug, Default)]
pub struct Function<'src> {
    pub name: Cow<'src, str>,
    pub span: Span,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dso_local: bool,
    pub convention: CallingConv,
    pub result: Param,
    pub params: Vec<Param>,
    pub variadic: bool,
    pub attrs: FunctionAttrs,
    /// The attributes of the form `"key"="value"`. One with no value has an empty one.
    pub string_attrs: Vec<(Cow<'src, str>, Cow<'src, str>)>,
    pub align: Option<Align>,
    pub reqd_work_group_size: Option<[u32; 3]>,
    pub work_group_size_hint: Option<[u32; 3]>,
    pub vector_hint: Option<VectorHint>,
    /// One for each parameter, or none at all.
    pub arg_info: Vec<ArgInfo<'src>>,
    /// It came from a device library. Even at `-O0` it is optimised, so that its tests of the controls fold.
    pub is_from_library: bool,
}

impl Function<'_> {
    pub fn is_kernel(&self) -> bool {
        self.convention == CallingConv::Kernel
    }

    /// Those of a call's arguments that parameters take. Only a variadic function leaves any.
    pub fn fixed_arguments<'a, T>(&self, args: &'a [T]) -> &'a [T] {
        if self.variadic { &args[..args.len().min(self.params.len())] } else { args }
    }

    /// The most work-items in a group that runs this function.
    pub fn max_group_size(&self) -> u32 {
        const HARDWARE_MAX: u32 = 1024;
        let size = match self.reqd_work_group_size {
            Some(sizes) => Some(sizes.into_iter().fold(1, u32::saturating_mul)),
            None => self.attribute_number("amdgpu-flat-work-group-size", 1),
        };
        size.filter(|size| (1..=HARDWARE_MAX).contains(size)).unwrap_or(HARDWARE_MAX)
    }

    /// The least and most waves for each SIMD that the function asks for. A bound of 0 is no bound.
    pub fn waves_per_eu(&self) -> std::ops::RangeInclusive<u32> {
        let bound = |index| self.attribute_number("amdgpu-waves-per-eu", index).filter(|&waves| waves > 0);
        bound(0).unwrap_or(1)..=bound(1).unwrap_or(u32::MAX)
    }

    /// One of the numbers in a string attribute such as `"1,256"`.
    fn attribute_number(&self, key: &str, index: usize) -> Option<u32> {
        self.attribute(key)?.split(',').nth(index)?.trim().parse().ok()
    }

    /// A string attribute's value. Of several with one key, the last counts.
    pub fn attribute(&self, key: &str) -> Option<&str> {
        self.string_attrs.iter().rev().find(|(name, _)| name == key).map(|(_, value)| &**value)
    }
}

/// `!vec_type_hint`: the type that an OpenCL kernel mostly computes with.
#[derive(Clone, Copy, Debug)]
pub struct VectorHint {
    pub ty: Type,
    pub is_signed: bool,
}

impl VectorHint {
    /// The type as OpenCL C spells it, such as `uint4`.
    pub fn opencl_name(self) -> String {
        let sign = if self.ty.is_int() && !self.is_signed { "u" } else { "" };
        let scalar = match self.ty.scalar() {
            Type::Int(8) => "char".into(),
            Type::Int(16) => "short".into(),
            Type::Int(32) => "int".into(),
            Type::Int(64) => "long".into(),
            Type::Int(bits) => format!("i{bits}"),
            Type::Half => "half".into(),
            Type::Float => "float".into(),
            Type::Double => "double".into(),
            _ => "unknown".into(),
        };
        let lanes = if self.ty.is_vector() { self.ty.lanes().to_string() } else { String::new() };
        format!("{sign}{scalar}{lanes}")
    }
}

/// What a code object's metadata says of a kernel's argument, from the `!kernel_arg_*` lists.
#[derive(Clone, Debug, Default)]
pub struct ArgInfo<'src> {
    /// From `!kernel_arg_name`, or else the parameter's own name.
    pub name: Option<Cow<'src, str>>,
    pub type_name: Option<Cow<'src, str>>,
    pub base_type_name: Option<Cow<'src, str>>,
    pub access_qualifier: Option<Cow<'src, str>>,
    pub type_qualifiers: Option<Cow<'src, str>>,
}

spelled! {
    /// A list of metadata with a string for each argument of a kernel.
    ArgList {
        Name = "kernel_arg_name",
        Type = "kernel_arg_type",
        BaseType = "kernel_arg_base_type",
        AccessQualifier = "kernel_arg_access_qual",
        TypeQualifiers = "kernel_arg_type_qual",
    }
}

impl ArgList {
    pub(super) const ALL: [ArgList; 5] =
        [ArgList::Name, ArgList::Type, ArgList::BaseType, ArgList::AccessQualifier, ArgList::TypeQualifiers];
}

impl<'src> ArgInfo<'src> {
    pub(super) fn entry(&self, list: ArgList) -> Option<&str> {
        match list {
            ArgList::Name => self.name.as_deref(),
            ArgList::Type => self.type_name.as_deref(),
            ArgList::BaseType => self.base_type_name.as_deref(),
            ArgList::AccessQualifier => self.access_qualifier.as_deref(),
            ArgList::TypeQualifiers => self.type_qualifiers.as_deref(),
        }
    }

    pub(super) fn entry_mut(&mut self, list: ArgList) -> &mut Option<Cow<'src, str>> {
        match list {
            ArgList::Name => &mut self.name,
            ArgList::Type => &mut self.type_name,
            ArgList::BaseType => &mut self.base_type_name,
            ArgList::AccessQualifier => &mut self.access_qualifier,
            ArgList::TypeQualifiers => &mut self.type_qualifiers,
        }
    }
}

bitflags::bitflags! {
    /// A flag's name, in lower case, is its attribute. `memory(…)` is read as the older attributes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FunctionAttrs: u16 {
        const ALWAYSINLINE = 1 << 0;
        const NOINLINE = 1 << 1;
        const OPTNONE = 1 << 2;
        const CONVERGENT = 1 << 3;
        const NORETURN = 1 << 4;
        const NORECURSE = 1 << 5;
        const READNONE = 1 << 6;
        const READONLY = 1 << 7;
        const OPTSIZE = 1 << 8;
    }

    /// A flag's name, in lower case, is its attribute.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ParamAttrs: u16 {
        const ZEROEXT = 1 << 0;
        const SIGNEXT = 1 << 1;
        const INREG = 1 << 2;
        const NOALIAS = 1 << 3;
        const READONLY = 1 << 4;
        const WRITEONLY = 1 << 5;
        const READNONE = 1 << 6;
        const NONNULL = 1 << 7;
        const BYVAL = 1 << 8;
        const BYREF = 1 << 9;
        const SRET = 1 << 10;
    }
}

/// A parameter, a call's argument or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Param {
    pub ty: Type,
    pub attrs: ParamAttrs,
    /// The type that `byval`, `byref` or `sret` points to; otherwise void.
    pub pointee: Type,
    pub align: Option<Align>,
}

impl Param {
    pub fn new(ty: Type) -> Param {
        Param { ty, attrs: ParamAttrs::empty(), pointee: Type::Void, align: None }
    }

    /// Whether the argument is the address of what is passed.
    pub fn is_in_memory(&self) -> bool {
        self.attrs.intersects(ParamAttrs::BYVAL | ParamAttrs::BYREF) && self.ty.is_ptr() && self.ty.is_scalar()
    }

    /// The type of what is passed, in registers or in memory.
    pub fn passed_type(&self) -> Type {
        if self.is_in_memory() { self.pointee } else { self.ty }
    }

    /// Adds to an argument what only the callee's parameter states.
    pub fn inherit(&mut self, param: &Param) {
        self.attrs |= param.attrs;
        if self.pointee == Type::Void {
            self.pointee = param.pointee;
            self.align = self.align.or(param.align);
        }
    }
}

impl Default for Param {
    fn default() -> Param {
        Param::new(Type::Void)
    }
}

/// The signature and attributes that a call states. Copies of a call share it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallSite {
    pub result: Param,
    pub params: Vec<Param>,
    pub attrs: FunctionAttrs,
}

#[derive(Clone, Debug, Default)]
pub struct InlineAsm<'src> {
    pub text: Cow<'src, str>,
    pub constraints: Cow<'src, str>,
    pub side_effects: bool,
    /// Those of its call.
    pub attrs: FunctionAttrs,
}

impl InlineAsm<'_> {
    /// The attributes that can be relied on: `sideeffect` and a clobber of memory overrule them.
    pub fn promises(&self) -> FunctionAttrs {
        let clobbers_memory = || self.constraints.contains('{') && self.constraints.contains("{memory}");
        if self.side_effects || clobbers_memory() { FunctionAttrs::empty() } else { self.attrs }
    }

    pub fn constraint_list(&self) -> impl Iterator<Item = &str> {
        self.constraints.split([',']).filter(|constraint| !constraint.is_empty())
    }
}
