//! The meaning of metadata. The few kinds that matter become flags and fields of the module, and the rest is dropped.
//!
//! A node may be defined after its use, so attachments wait in the [`MetadataTable`] until the input ends.

use super::ModuleBuilder;
use crate::diag::{Result, bail};
use crate::ir::{
    ArgList, Body, Flags, FuncId, Function, Module, NamedRegister, Op, Type, Value, ValueRange, VectorHint,
};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The number of a node: `!12`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MetadataId(pub u64);

/// A node, or a member of one.
#[derive(Clone, Copy)]
pub enum Metadata {
    Reference(MetadataId),
    /// A range of `MetadataTable::members`.
    Tuple {
        start: u32,
        end: u32,
    },
    /// An index into `MetadataTable::strings`.
    String(u32),
    Int(u64),
    Float(f64),
    /// `undef` or `poison`, which says nothing but its type.
    Undefined(Type),
    /// A node of debug information in text, by its offset in the file.
    Debug(u32),
    /// What gcnc has no use for.
    Ignored,
}

/// The kinds of attachment that matter.
#[derive(Clone, Copy)]
pub(super) enum AttachmentKind {
    /// One that means its flag, whatever its node holds.
    Flag(Flags),
    Range,
    FpMath,
    /// The argument of `llvm.read_register`.
    RegisterName,
    ReqdWorkGroupSize,
    WorkGroupSizeHint,
    VecTypeHint,
    KernelArgs(ArgList),
}

/// A node that is attached to an instruction or a function.
#[derive(Clone, Copy)]
pub struct Attachment {
    pub(super) kind: AttachmentKind,
    pub(super) node: Metadata,
}

impl Attachment {
    /// The attachment of the kind with this name, unless that kind is dropped.
    pub fn new(kind: &str, node: Metadata) -> Option<Attachment> {
        let kind = match kind {
            "invariant.load" => AttachmentKind::Flag(Flags::INVARIANT),
            "nontemporal" => AttachmentKind::Flag(Flags::NONTEMPORAL),
            "noundef" => AttachmentKind::Flag(Flags::NOUNDEF),
            "amdgpu.noclobber" => AttachmentKind::Flag(Flags::NOCLOBBER),
            "amdgpu.no.remote.memory" => AttachmentKind::Flag(Flags::NO_REMOTE_MEMORY),
            "amdgpu.no.fine.grained.memory" => AttachmentKind::Flag(Flags::NO_FINE_GRAINED_MEMORY),
            "amdgpu.ignore.denormal.mode" => AttachmentKind::Flag(Flags::IGNORE_DENORMAL_MODE),
            "range" => AttachmentKind::Range,
            "fpmath" => AttachmentKind::FpMath,
            "reqd_work_group_size" => AttachmentKind::ReqdWorkGroupSize,
            "work_group_size_hint" => AttachmentKind::WorkGroupSizeHint,
            "vec_type_hint" => AttachmentKind::VecTypeHint,
            _ => AttachmentKind::KernelArgs(ArgList::from_name(kind)?),
        };
        Some(Attachment { kind, node })
    }
}

#[derive(Default)]
pub struct MetadataTable<'src> {
    /// The members of all tuples.
    members: Vec<Metadata>,
    strings: Vec<Cow<'src, str>>,
    numbered: FxHashMap<MetadataId, Metadata>,
    named: FxHashMap<&'src str, Metadata>,
    of_insts: Vec<(FuncId, Value, Attachment)>,
    of_functions: Vec<(FuncId, Attachment)>,
}

impl<'src> ModuleBuilder<'src> {
    pub fn metadata_tuple(&mut self, members: &[Metadata]) -> Metadata {
        let all = &mut self.metadata.members;
        let start = all.len() as u32;
        all.extend_from_slice(members);
        Metadata::Tuple { start, end: all.len() as u32 }
    }

    pub fn metadata_string(&mut self, string: Cow<'src, str>) -> Metadata {
        let index = self.metadata.strings.len() as u32;
        self.metadata.strings.push(string);
        Metadata::String(index)
    }

    /// The text of a node that is a string.
    pub(super) fn metadata_text(&self, node: Metadata) -> Option<&str> {
        self.metadata.string(node).map(|text| &**text)
    }

    pub fn metadata_constant(&self, value: Value) -> Metadata {
        let ty = self.body.ty(value);
        if self.body.is_undefined(value) {
            return Metadata::Undefined(ty);
        }
        match self.body.int(value) {
            Some(number) if ty.bits() <= 64 => Metadata::Int(number as u64),
            _ => self.body.float(value).map_or(Metadata::Ignored, Metadata::Float),
        }
    }

    pub fn define_metadata(&mut self, id: MetadataId, node: Metadata) {
        // Only tuples are ever looked into, and most nodes of a module with debug information are not tuples.
        if let Metadata::Tuple { .. } = node {
            self.metadata.numbered.insert(id, node);
        }
    }

    /// Defines a list such as `llvm.module.flags`.
    pub fn define_named_metadata(&mut self, name: &'src str, list: Metadata) {
        self.metadata.named.insert(name, list);
    }

    pub fn attach_to_inst(&mut self, inst: Value, attachment: Attachment) {
        let function = self.open_function();
        self.metadata.of_insts.push((function, inst, attachment));
    }

    pub fn attach_to_function(&mut self, function: FuncId, attachment: Attachment) {
        self.metadata.of_functions.push((function, attachment));
    }
}

impl<'src> MetadataTable<'src> {
    /// The members of a tuple. Anything else, or a node that is not defined, has none.
    fn members_of(&self, node: Metadata) -> &[Metadata] {
        match node {
            Metadata::Tuple { start, end } => &self.members[start as usize..end as usize],
            Metadata::Reference(id) => self.numbered.get(&id).map_or(&[], |&tuple| self.members_of(tuple)),
            _ => &[],
        }
    }

    fn string(&self, member: Metadata) -> Option<&Cow<'src, str>> {
        let Metadata::String(index) = member else { return None };
        Some(&self.strings[index as usize])
    }

    /// The members of each node in a named list.
    fn listed(&self, name: &str) -> impl Iterator<Item = &[Metadata]> {
        let list = self.named.get(name).map_or(&[][..], |&list| self.members_of(list));
        list.iter().map(|&node| self.members_of(node))
    }

    /// Turns the attachments and the named lists into flags and fields.
    pub(super) fn apply(&self, module: &mut Module<'src>) -> Result<()> {
        for &(function, inst, attachment) in &self.of_insts {
            self.apply_to_inst(&mut module.bodies[function], inst, attachment)?;
        }
        for &(function, attachment) in &self.of_functions {
            self.apply_to_function(&mut module.functions[function], attachment)?;
        }

        module.opencl_version = self.listed("opencl.ocl.version").find_map(numbers);
        let formats = self.listed("llvm.printf.fmts").filter_map(|members| self.string(*members.first()?));
        module.printf_formats = formats.cloned().collect();
        for flag in self.listed("llvm.module.flags") {
            let [_behaviour, key, value @ ..] = flag else { continue };
            match self.string(*key).map_or("", |key| key) {
                "amdhsa_code_object_version" | "amdgpu_code_object_version" => {
                    module.code_object_version = numbers(value).map(|[version]| version);
                }
                "amdgpu.xnack" if let Some([switch]) = numbers(value) => add_feature(module, "xnack", switch),
                "amdgpu.sramecc" if let Some([switch]) = numbers(value) => add_feature(module, "sramecc", switch),
                _ => {}
            }
        }
        Ok(())
    }

    fn apply_to_inst(&self, body: &mut Body, inst: Value, attachment: Attachment) -> Result<()> {
        let members = self.members_of(attachment.node);
        match attachment.kind {
            AttachmentKind::Flag(flag) => body[inst].flags |= flag,
            AttachmentKind::Range if let Some(range) = covering_range(members) => body.set_range(inst, range),
            AttachmentKind::FpMath if let [Metadata::Float(ulps)] = *members => {
                for (flag, least_ulps) in Flags::ACCURACIES {
                    body[inst].flags.set(flag, ulps >= least_ulps);
                }
            }
            AttachmentKind::RegisterName => {
                let name = members.first().and_then(|&member| self.string(member)).map_or("", |name| name);
                let Some(register) = NamedRegister::from_name(name) else {
                    bail!(body[inst].span, "the register `{name}` cannot be read");
                };
                body[inst].op = Op::ReadRegister(register);
            }
            _ => {}
        }
        Ok(())
    }

    fn apply_to_function(&self, function: &mut Function<'src>, attachment: Attachment) -> Result<()> {
        let members = self.members_of(attachment.node);
        match attachment.kind {
            AttachmentKind::ReqdWorkGroupSize => function.reqd_work_group_size = numbers(members),
            AttachmentKind::WorkGroupSizeHint => function.work_group_size_hint = numbers(members),
            AttachmentKind::VecTypeHint if let [Metadata::Undefined(ty), Metadata::Int(signed)] = *members => {
                function.vector_hint = Some(VectorHint { ty, is_signed: signed != 0 });
            }
            AttachmentKind::KernelArgs(list) => {
                if list == ArgList::BaseType {
                    self.refuse_images(function, members)?;
                }
                for (info, &member) in function.arg_info.iter_mut().zip(members) {
                    *info.entry_mut(list) = self.string(member).cloned();
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn refuse_images(&self, kernel: &Function, base_types: &[Metadata]) -> Result<()> {
        let mut names = base_types.iter().filter_map(|&member| self.string(member));
        if let Some(name) = names.find(|name| is_image_or_sampler(name)) {
            bail!(kernel.span, "this kernel takes an argument of type `{name}`: images and samplers are not supported");
        }
        Ok(())
    }
}

/// Turns a module flag into the target feature of each function, which said the same until LLVM 22.
fn add_feature(module: &mut Module, name: &str, switch: u32) {
    const KEY: &str = "target-features";
    let sign = if switch == 0 { '-' } else { '+' };
    for function in module.functions.values_mut() {
        let features = match function.attribute(KEY) {
            Some(others) if !others.is_empty() => format!("{others},{sign}{name}"),
            _ => format!("{sign}{name}"),
        };
        function.string_attrs.retain(|(key, _)| key != KEY);
        function.string_attrs.push((KEY.into(), features.into()));
    }
}

/// The members as numbers, if there are just `N` and each fits.
fn numbers<const N: usize>(members: &[Metadata]) -> Option<[u32; N]> {
    let members: &[Metadata; N] = members.try_into().ok()?;
    let mut numbers = [0; N];
    for (number, member) in numbers.iter_mut().zip(members) {
        let Metadata::Int(value) = *member else { return None };
        *number = value.try_into().ok()?;
    }
    Some(numbers)
}

/// One range that covers all those of a `!range`. Several are covered only if none wraps: if all their bounds ascend.
fn covering_range(bounds: &[Metadata]) -> Option<ValueRange> {
    let [Metadata::Int(low), .., Metadata::Int(high)] = *bounds else { return None };
    let ascends = |pair: &[Metadata]| matches!(*pair, [Metadata::Int(first), Metadata::Int(next)] if first < next);
    if bounds.len() > 2 && !bounds.windows(2).all(ascends) {
        return None;
    }
    Some(ValueRange { low: low.into(), high: high.into() })
}

/// Whether an OpenCL type is `sampler_t`, or one such as `image2d_array_t`.
fn is_image_or_sampler(name: &str) -> bool {
    let Some(stem) = name.strip_suffix("_t") else { return false };
    let Some(variant) = ["image1d", "image2d", "image3d"].iter().find_map(|image| stem.strip_prefix(image)) else {
        return stem == "sampler";
    };
    variant.split('_').all(|word| matches!(word, "" | "array" | "buffer" | "depth" | "msaa"))
}
