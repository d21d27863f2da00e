//! The meaning of attributes, linkages and calling conventions, by their names in LLVM; and attribute groups.
//!
//! A keyword that changes nothing is ignored only if it is listed here, so that a misspelt one is an error.

use super::ModuleBuilder;
use crate::diag::{Error, Result, Span, bail};
use crate::ir::{
    AddrSpace, AsmId, CallSiteId, CallingConv, Effects, Flags, FuncId, FunctionAttrs, Linkage, Module, Param,
    ParamAttrs, ValueRange, Visibility, flag_named,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::borrow::Cow;

/// All that a list of attributes says. What the list belongs to takes the parts that apply to it.
#[derive(Default)]
pub struct Attributes<'src> {
    pub linkage: Option<Linkage>,
    pub visibility: Visibility,
    pub dso_local: bool,
    pub externally_initialized: bool,
    pub convention: CallingConv,
    pub function: FunctionAttrs,
    /// Its type is left void. Its alignment is also that of a global or a function.
    pub param: Param,
    pub range: Option<ValueRange>,
    pub section: Option<Cow<'src, str>>,
    /// Empty for one that has the name of its symbol.
    pub comdat: Option<Cow<'src, str>>,
    /// The attributes of the form `"key"="value"`.
    pub strings: Vec<(Cow<'src, str>, Cow<'src, str>)>,
    pub groups: SmallVec<[GroupId; 1]>,
    /// A call's fast-math flags.
    pub flags: Flags,
    pub space: Option<AddrSpace>,
}

impl Attributes<'_> {
    /// Adds `memory(…)`, given what it allows of any memory at all, as the older attribute that says the same.
    pub fn add_memory_effects(&mut self, effects: Effects) {
        if effects.is_empty() {
            self.function |= FunctionAttrs::READNONE;
        } else if effects == Effects::READS {
            self.function |= FunctionAttrs::READONLY;
        }
    }

    /// Adds a keyword that is a flag of a function, of a parameter or of both. Tells whether it is one.
    fn add_flag(&mut self, keyword: &str) -> bool {
        let of_function = flag_named::<FunctionAttrs>(keyword);
        let of_param = flag_named::<ParamAttrs>(keyword);
        self.function |= of_function.unwrap_or_default();
        self.param.attrs |= of_param.unwrap_or_default();
        of_function.is_some() || of_param.is_some()
    }
}

#[rustfmt::skip]
fn changes_nothing(keyword: &str) -> bool {
    matches!(keyword,
        "noundef" | "nocapture" | "captures" | "nounwind" | "local_unnamed_addr" | "unnamed_addr" | "dereferenceable"
        | "dereferenceable_or_null" | "immarg" | "returned" | "nofree" | "nosync" | "nocallback" | "willreturn"
        | "speculatable" | "mustprogress" | "nofpclass" | "initializes" | "writable" | "dead_on_unwind"
        | "dead_on_return" | "nocreateundeforpoison" | "argmemonly" | "inaccessiblememonly"
        | "inaccessiblemem_or_argmemonly" | "dso_preemptable" | "dllimport" | "dllexport"
        | "ccc" | "fastcc" | "coldcc" | "spir_func" | "cold" | "hot" | "inlinehint" | "minsize" | "optdebug"
        | "builtin" | "nobuiltin" | "noduplicate" | "nomerge" | "noimplicitfloat" | "noredzone" | "nonlazybind"
        | "noprofile" | "skipprofile" | "nocf_check" | "nodivergencesource" | "nooutline" | "noext" | "nest"
        | "null_pointer_is_valid" | "optforfuzzing" | "returns_twice" | "strictfp" | "uwtable" | "jumptable"
        | "ssp" | "sspreq" | "sspstrong" | "safestack" | "shadowcallstack" | "speculative_load_hardening"
        | "alignstack" | "allocsize" | "allockind" | "allocalign" | "allocptr" | "vscale_range"
        | "disable_sanitizer_instrumentation" | "prefalign" | "flatten" | "noipa"
    ) || keyword.contains("sanitize_")
}

#[rustfmt::skip]
fn is_shader_convention(keyword: &str) -> bool {
    matches!(keyword,
        "amdgpu_vs" | "amdgpu_gs" | "amdgpu_ps" | "amdgpu_cs" | "amdgpu_hs" | "amdgpu_es" | "amdgpu_ls" | "amdgpu_gfx"
        | "amdgpu_cs_chain" | "amdgpu_cs_chain_preserve" | "amdgpu_gfx_whole_wave"
    )
}

pub fn unknown_keyword(keyword: &str, span: Span) -> Error {
    Error::new(span, format!("`{keyword}` is unknown here, or not supported"))
}

impl<'src> ModuleBuilder<'src> {
    /// Adds to a list an attribute whose arguments do not matter, a linkage, a visibility or a calling convention.
    pub fn add_keyword(&mut self, list: &mut Attributes, keyword: &str, span: Span) -> Result<()> {
        if changes_nothing(keyword) || list.add_flag(keyword) {
            return Ok(());
        }
        match keyword {
            "dso_local" => list.dso_local = true,
            "externally_initialized" => list.externally_initialized = true,
            "spir_kernel" => list.convention = CallingConv::Kernel,
            "amdgpu_kernel" => {
                list.convention = CallingConv::Kernel;
                self.age.has_amdgpu_kernel = true;
            }
            _ if let Some(linkage) = Linkage::from_name(keyword) => list.linkage = Some(linkage),
            _ if let Some(visibility) = Visibility::from_name(keyword) => list.visibility = visibility,
            _ if is_shader_convention(keyword) => {
                bail!(span, "graphics shaders (`{keyword}`) are not supported: gcnc compiles compute kernels");
            }
            _ => return Err(unknown_keyword(keyword, span).with_help("the IR may be newer than gcnc")),
        }
        Ok(())
    }

    /// Defines a group. A second definition adds its flags and strings to those of the first.
    pub fn define_group(&mut self, id: GroupId, mut group: Attributes<'src>) {
        if let Some(mut earlier) = self.groups.definitions.remove(&id) {
            group.function |= earlier.function;
            earlier.strings.append(&mut group.strings);
            group.strings = earlier.strings;
        }
        self.groups.definitions.insert(id, group);
    }
}

/// The number of an attribute group: `#3`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GroupId(pub u64);

/// The groups, and the functions and calls that wait for them.
#[derive(Default)]
pub struct AttributeGroups<'src> {
    definitions: FxHashMap<GroupId, Attributes<'src>>,
    of_functions: Vec<(FuncId, GroupId)>,
    of_calls: Vec<(CallSiteId, GroupId)>,
    of_asms: Vec<(AsmId, GroupId)>,
}

impl<'src> AttributeGroups<'src> {
    pub(super) fn add_to_function(&mut self, function: FuncId, groups: &[GroupId]) {
        self.of_functions.extend(groups.iter().map(|&group| (function, group)));
    }

    pub(super) fn add_to_call(&mut self, site: CallSiteId, groups: &[GroupId]) {
        self.of_calls.extend(groups.iter().map(|&group| (site, group)));
    }

    pub(super) fn add_to_asm(&mut self, asm: AsmId, groups: &[GroupId]) {
        self.of_asms.extend(groups.iter().map(|&group| (asm, group)));
    }

    /// Gives functions and calls the attributes of their groups. As in LLVM, a group that is not defined is empty.
    pub(super) fn apply(&self, module: &mut Module<'src>) {
        for (id, group) in &self.of_functions {
            let Some(group) = self.definitions.get(group) else { continue };
            let function = &mut module.functions[*id];
            function.attrs |= group.function;
            function.align = function.align.or(group.param.align);
            function.string_attrs.extend_from_slice(&group.strings);
        }
        for (site, group) in &self.of_calls {
            let Some(group) = self.definitions.get(group) else { continue };
            module.call_sites[*site].attrs |= group.function;
        }
        for (asm, group) in &self.of_asms {
            let Some(group) = self.definitions.get(group) else { continue };
            module.asms[*asm].attrs |= group.function;
        }
    }
}
