//! Reads metadata, keeps the few kinds that matter as flags and fields, and drops the rest.

use super::constants::Raw;
use super::{Reader, Token};
use crate::diag::{Result, bail};
use crate::ir::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

#[derive(Clone, Copy)]
pub enum Meta {
    /// `!12`
    Reference(Token),
    /// A stretch of `Metadata::nodes`.
    Node(u32, u32),
    String(Token),
    Int(u64),
    Float(f64),
    /// `undef` or `poison`, which says nothing but its type.
    Undefined(Type),
    Other,
}

/// The attachments whose contents matter.
#[derive(Clone, Copy)]
pub enum Kind {
    Flag(Flags),
    Range,
    FpMath,
    /// The argument of `llvm.read_register`.
    Register,
    RequiredSize,
    SizeHint,
    VectorHint,
    ArgName,
    ArgType,
    ArgBaseType,
    ArgAccess,
    ArgQualifiers,
}

#[derive(Default)]
pub struct Metadata<'src> {
    /// The members of the nodes that are still open.
    pub members: Vec<Meta>,
    nodes: Vec<Meta>,
    definitions: FxHashMap<&'src str, Meta>,
    /// The attachments of the statement being read.
    pub attached: Vec<(Kind, Meta)>,
    of_instructions: Vec<(FuncId, Value, Kind, Meta)>,
    of_functions: Vec<(FuncId, Kind, Meta)>,
}

impl Metadata<'_> {
    fn members(&self, source: &str, node: Meta) -> &[Meta] {
        let node = if let Meta::Reference(name) = node { self.definitions.get(name.of(source)) } else { Some(&node) };
        if let Some(&Meta::Node(start, end)) = node { &self.nodes[start as usize..end as usize] } else { &[] }
    }
}

fn numbers<const N: usize>(members: &[Meta]) -> Option<[u32; N]> {
    let number = |member: &Meta| if let Meta::Int(number) = member { u32::try_from(*number).ok() } else { None };
    members.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl<'src> Reader<'src> {
    pub fn node(&mut self, start: usize) -> Meta {
        let Metadata { nodes, members, .. } = &mut self.metadata;
        let first = nodes.len() as u32;
        nodes.extend(members.drain(start..));
        Meta::Node(first, nodes.len() as u32)
    }

    pub fn metadata_value(&mut self, ty: Type, raw: Raw) -> Result<Meta> {
        if let Raw::Token(Token { kind: super::Kind::Local, .. }) = raw {
            return Ok(Meta::Other);
        }
        let value = self.value(ty, raw)?;
        if self.body.is_undefined(value) {
            return Ok(Meta::Undefined(ty));
        }
        let int = self.body.int(value).filter(|_| ty.bits() <= 64).map(|number| Meta::Int(number as u64));
        Ok(int.or(self.body.float(value).map(Meta::Float)).unwrap_or(Meta::Other))
    }

    pub fn define_metadata(&mut self, name: Token, node: Meta) {
        if let Meta::Node(..) = node {
            self.metadata.definitions.insert(self.text(name), node);
        }
    }

    pub fn attach(&mut self, kind: Token, node: Meta) {
        let kind = match self.text(kind) {
            "!invariant.load" => Kind::Flag(Flags::INVARIANT),
            "!nontemporal" => Kind::Flag(Flags::NONTEMPORAL),
            "!amdgpu.noclobber" => Kind::Flag(Flags::NOCLOBBER),
            "!noundef" => Kind::Flag(Flags::NOUNDEF),
            "!amdgpu.no.remote.memory" => Kind::Flag(Flags::NO_REMOTE_MEMORY),
            "!amdgpu.no.fine.grained.memory" => Kind::Flag(Flags::NO_FINE_GRAINED_MEMORY),
            "!vec_type_hint" => Kind::VectorHint,
            "!range" => Kind::Range,
            "!fpmath" => Kind::FpMath,
            "!reqd_work_group_size" => Kind::RequiredSize,
            "!work_group_size_hint" => Kind::SizeHint,
            "!kernel_arg_name" => Kind::ArgName,
            "!kernel_arg_type" => Kind::ArgType,
            "!kernel_arg_base_type" => Kind::ArgBaseType,
            "!kernel_arg_access_qual" => Kind::ArgAccess,
            "!kernel_arg_type_qual" => Kind::ArgQualifiers,
            _ => return,
        };
        self.metadata.attached.push((kind, node));
    }

    #[inline]
    pub fn attach_to_instruction(&mut self, inst: Value) {
        while let Some((kind, node)) = self.metadata.attached.pop() {
            self.metadata.of_instructions.extend(self.scope.function.map(|id| (id, inst, kind, node)));
        }
    }

    pub fn attach_to_function(&mut self) {
        for (kind, node) in self.metadata.attached.drain(..) {
            self.metadata.of_functions.extend(self.scope.function.map(|id| (id, kind, node)));
        }
    }

    fn metadata_string(&self, member: Option<&Meta>) -> Option<Cow<'src, str>> {
        if let Some(&Meta::String(text)) = member { Some(self.string(text)) } else { None }
    }

    pub fn apply_metadata(&mut self) -> Result<()> {
        let (metadata, source) = (std::mem::take(&mut self.metadata), self.module.source);
        for &(id, inst, kind, node) in &metadata.of_instructions {
            self.apply_to_instruction(id, inst, kind, metadata.members(source, node))?;
        }
        for &(id, kind, node) in &metadata.of_functions {
            self.apply_to_function(id, kind, metadata.members(source, node))?;
        }
        let listed = |name: &str| {
            let list = metadata.definitions.get(name).map_or(&[][..], |&list| metadata.members(source, list));
            list.iter().map(|&node| metadata.members(source, node))
        };
        self.module.opencl_version = listed("!opencl.ocl.version").find_map(numbers);
        let formats = listed("!llvm.printf.fmts").filter_map(|node| self.metadata_string(node.first()));
        self.module.printf_formats = formats.collect();
        for flag in listed("!llvm.module.flags") {
            if let Some("amdhsa_code_object_version" | "amdgpu_code_object_version") =
                self.metadata_string(flag.get(1)).as_deref()
            {
                self.module.code_object_version = numbers(&flag[2..]).map(|[version]| version);
            }
        }
        Ok(())
    }

    fn apply_to_instruction(&mut self, id: FuncId, inst: Value, kind: Kind, members: &[Meta]) -> Result<()> {
        let name = self.metadata_string(members.first());
        let body = &mut self.module.bodies[id];
        match (kind, members) {
            (Kind::Flag(flag), _) => body[inst].flags |= flag,
            // Of several ranges, which are in order, the one that covers them all is kept.
            (Kind::Range, &[Meta::Int(low), .., Meta::Int(high)]) => {
                let ascends = |pair: &[Meta]| matches!(pair, &[Meta::Int(first), Meta::Int(next)] if first < next);
                if members.len() == 2 || members.windows(2).all(ascends) {
                    body.set_range(inst, ValueRange { low: low.into(), high: high.into() });
                }
            }
            (Kind::FpMath, &[Meta::Float(ulps)]) => {
                for (least, flag) in [(1.0, Flags::ULP_1), (2.0, Flags::ULP_2), (2.5, Flags::ULP_2_5)] {
                    body[inst].flags.set(flag, ulps >= least);
                }
            }
            (Kind::Register, _) => match name.as_deref().and_then(NamedRegister::from_name) {
                Some(register) => body[inst].op = Op::ReadRegister(register),
                None => bail!(body[inst].span, "the register `{}` cannot be read", name.unwrap_or_default()),
            },
            _ => {}
        }
        Ok(())
    }

    fn apply_to_function(&mut self, id: FuncId, kind: Kind, members: &[Meta]) -> Result<()> {
        let strings: Vec<_> = members.iter().map(|member| self.metadata_string(Some(member))).collect();
        let function = &mut self.module.functions[id];
        match kind {
            Kind::RequiredSize => function.reqd_work_group_size = numbers(members),
            Kind::SizeHint => function.work_group_size_hint = numbers(members),
            Kind::VectorHint if let [Meta::Undefined(ty), Meta::Int(signed)] = *members => {
                function.vector_hint = Some(VectorHint { ty, is_signed: signed != 0 });
            }
            Kind::ArgBaseType if let Some(name) = strings.iter().flatten().find(|name| is_image_or_sampler(name)) => {
                bail!(
                    function.span,
                    "this kernel takes an argument of type `{name}`: images and samplers are not supported"
                )
            }
            _ => {}
        }
        for (info, string) in function.arg_info.iter_mut().zip(strings) {
            match kind {
                Kind::ArgName => info.name = string,
                Kind::ArgType => info.type_name = string,
                Kind::ArgBaseType => info.base_type_name = string,
                Kind::ArgAccess => info.access_qualifier = string,
                Kind::ArgQualifiers => info.type_qualifiers = string,
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether an OpenCL type is one such as `image2d_array_t`.
fn is_image_or_sampler(name: &str) -> bool {
    let kind = ["image1d", "image2d", "image3d"].iter().find_map(|kind| name.strip_prefix(kind)?.strip_suffix("_t"));
    let is_known = |word| matches!(word, "" | "array" | "buffer" | "depth" | "msaa");
    name == "sampler_t" || kind.is_some_and(|words| words.split('_').all(is_known))
}
