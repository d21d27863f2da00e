//! Prints a module's top level, the headers of its functions, and the metadata of both.

use super::Printer;
use super::globals::{write_globals, write_linkage, write_visibility};
use super::syntax::{identifier, keywords, list, number, param_attributes, quoted};
use crate::ir::{ArgList, Function, Module, Param};
use std::collections::BTreeSet;
use std::fmt::{self, Formatter};

pub fn write_module(module: &Module, out: &mut Formatter) -> fmt::Result {
    if let Some(name) = &module.source_filename {
        writeln!(out, "source_filename = {}", quoted(name))?;
    }
    if let Some(triple) = &module.triple {
        writeln!(out, "target triple = {}", quoted(triple))?;
    }
    module.types.write_definitions(out)?;
    write_globals(module, out)?;

    let mut intrinsics = BTreeSet::new();
    for (id, function) in &module.functions {
        let body = &module.bodies[id];
        let printer = Printer::new(module, body);
        printer.write_function(function, out)?;
        intrinsics.extend(body.insts().filter_map(|inst| printer.declaration(inst)));
    }
    for declaration in intrinsics {
        writeln!(out, "\n{declaration}")?;
    }
    write_named_metadata(module, out)
}

/// The module flag is node 0, OpenCL's version is node 1, and the formats of `printf` follow.
fn write_named_metadata(module: &Module, out: &mut Formatter) -> fmt::Result {
    if let Some(version) = module.code_object_version {
        writeln!(out, "\n!llvm.module.flags = !{{!0}}")?;
        writeln!(out, "!0 = !{{i32 1, !\"amdhsa_code_object_version\", i32 {version}}}")?;
    }
    if let Some([major, minor]) = module.opencl_version {
        writeln!(out, "\n!opencl.ocl.version = !{{!1}}")?;
        writeln!(out, "!1 = !{{i32 {major}, i32 {minor}}}")?;
    }
    if !module.printf_formats.is_empty() {
        let nodes = (2..).zip(&module.printf_formats);
        writeln!(out, "\n!llvm.printf.fmts = !{{{}}}", list(nodes.clone().map(|(node, _)| format!("!{node}"))))?;
        for (node, format) in nodes {
            writeln!(out, "!{node} = !{{!{}}}", quoted(format))?;
        }
    }
    Ok(())
}

impl Printer<'_> {
    pub(super) fn write_function(&self, function: &Function, out: &mut Formatter) -> fmt::Result {
        if self.body.is_declaration() {
            out.write_str("\ndeclare")?;
            self.write_header(function, out)?;
            return writeln!(out);
        }
        out.write_str("\ndefine")?;
        self.write_header(function, out)?;
        self.write_kernel_hints(function, out)?;
        write_argument_lists(function, out)?;
        writeln!(out, " {{")?;
        self.write_blocks(out)?;
        writeln!(out, "}}")
    }

    fn write_header(&self, function: &Function, out: &mut Formatter) -> fmt::Result {
        let types = &self.module.types;
        write_linkage(function.linkage, out)?;
        if function.dso_local {
            out.write_str(" dso_local")?;
        }
        write_visibility(function.visibility, out)?;
        if function.is_kernel() {
            out.write_str(" amdgpu_kernel")?;
        }
        write!(out, "{} {}", param_attributes(types, function.result), types.name(function.result.ty))?;

        let mut params: Vec<String> =
            function.params.iter().enumerate().map(|(index, &param)| self.param(index, param)).collect();
        if function.variadic {
            params.push("...".to_owned());
        }
        write!(out, " @{}({}){}", identifier(&function.name), params.join(", "), keywords(function.attrs))?;

        for (key, value) in &function.string_attrs {
            write!(out, " {}", quoted(key))?;
            if !value.is_empty() {
                write!(out, "={}", quoted(value))?;
            }
        }
        if let Some(align) = function.align {
            write!(out, " align {}", align.bytes())?;
        }
        Ok(())
    }

    /// A parameter. That of a definition also has its range and its name.
    fn param(&self, index: usize, param: Param) -> String {
        let types = &self.module.types;
        let mut text = format!("{}{}", types.name(param.ty), param_attributes(types, param));
        let Some(&arg) = self.body.args.get(index) else { return text };
        if let Some(range) = self.body.ranges.get(&arg)
            && param.ty.is_int()
        {
            let scalar = self.body.ty(arg).scalar();
            let [low, high] = [range.low, range.high].map(|bound| number(scalar, bound.into()));
            text += &format!(" range({} {low}, {high})", types.name(scalar));
        }
        format!("{text} {}", self.value(arg))
    }

    fn write_kernel_hints(&self, function: &Function, out: &mut Formatter) -> fmt::Result {
        if let Some([x, y, z]) = function.reqd_work_group_size {
            write!(out, " !reqd_work_group_size !{{i32 {x}, i32 {y}, i32 {z}}}")?;
        }
        if let Some([x, y, z]) = function.work_group_size_hint {
            write!(out, " !work_group_size_hint !{{i32 {x}, i32 {y}, i32 {z}}}")?;
        }
        if let Some(hint) = function.vector_hint {
            let ty = self.module.types.name(hint.ty);
            write!(out, " !vec_type_hint !{{{ty} poison, i32 {}}}", u8::from(hint.is_signed))?;
        }
        Ok(())
    }
}

/// Writes each `!kernel_arg_*` list that has a string for every argument.
fn write_argument_lists(function: &Function, out: &mut Formatter) -> fmt::Result {
    // Without the other lists, the names are those of the parameters themselves.
    if function.arg_info.iter().all(|info| info.type_name.is_none()) {
        return Ok(());
    }
    for kind in ArgList::ALL {
        let strings = function.arg_info.iter().map(|info| Some(format!("!{}", quoted(info.entry(kind)?))));
        if let Some(strings) = strings.collect::<Option<Vec<_>>>() {
            write!(out, " !{} !{{{}}}", kind.name(), strings.join(", "))?;
        }
    }
    Ok(())
}
