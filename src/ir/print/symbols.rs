//! Prints a module's top level: types, globals, functions' headers and metadata.

use super::*;
use num_bigint::BigUint;
use std::collections::BTreeSet;

pub fn module(module: &Module, out: &mut Formatter) -> fmt::Result {
    let types = &module.types;
    if let Some(name) = &module.source_filename {
        writeln!(out, "source_filename = {}", quoted(name))?;
    }
    if let Some(triple) = &module.triple {
        writeln!(out, "target triple = {}", quoted(triple))?;
    }
    for id in types.ids().filter(|&id| types.has_name(id)) {
        writeln!(out, "{} = type {}", types.name(Type::Aggregate(id)), types.definition(id))?;
    }
    for id in module.globals.keys() {
        global(module, id, out)?;
    }
    for alias in &module.aliases {
        let (name, prefix) = (identifier(&alias.name), prefix(alias.linkage, false, alias.visibility));
        let ty = types.name(address_type(module, alias.target));
        writeln!(out, "@{name} ={prefix} alias i8, {ty} @{}", identifier(module.name(alias.target)))?;
    }
    if !module.used.is_empty() {
        let members =
            module.used.iter().map(|&symbol| format!("ptr {}", address(module, symbol, 0, Type::Ptr(AddrSpace::Flat))));
        let (count, members) = (module.used.len(), list(members));
        writeln!(out, "@llvm.used = appending global [{count} x ptr] [{members}], section \"llvm.metadata\"")?;
    }
    let mut declarations = BTreeSet::new();
    for id in module.functions.keys() {
        function(module, id, &module.bodies[id], &mut declarations, out)?;
    }
    declarations.iter().try_for_each(|declaration| writeln!(out, "\n{declaration}"))?;
    if let Some(version) = module.code_object_version {
        writeln!(
            out,
            "\n!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"amdhsa_code_object_version\", i32 {version}}}"
        )?;
    }
    if let Some([major, minor]) = module.opencl_version {
        writeln!(out, "\n!opencl.ocl.version = !{{!1}}\n!1 = !{{i32 {major}, i32 {minor}}}")?;
    }
    if !module.printf_formats.is_empty() {
        let nodes = (2..).zip(&module.printf_formats);
        writeln!(out, "\n!llvm.printf.fmts = !{{{}}}", list(nodes.clone().map(|(node, _)| format!("!{node}"))))?;
        nodes.into_iter().try_for_each(|(node, format)| writeln!(out, "!{node} = !{{!{}}}", quoted(format)))?;
    }
    Ok(())
}

fn prefix(linkage: Linkage, dso_local: bool, visibility: Visibility) -> String {
    let words = [linkage.name(), if dso_local { "dso_local" } else { "default" }, visibility.name()];
    words.iter().filter(|word| !matches!(**word, "external" | "default")).flat_map(|word| [" ", word]).collect()
}

pub fn function(
    module: &Module,
    id: FuncId,
    body: &Body,
    declarations: &mut BTreeSet<String>,
    out: &mut Formatter,
) -> fmt::Result {
    let (function, types) = (&module.functions[id], &module.types);
    let printer = Printer::new(module, body);
    let params = function.params.iter().enumerate().map(|(index, &param)| {
        let range = body.args.get(index).and_then(|&arg| printer.bounds(arg)).filter(|_| param.ty.is_int());
        let range = range.map(|(ty, low, high)| format!(" range({ty} {low}, {high})")).unwrap_or_default();
        let name = body.args.get(index).map(|&arg| format!(" {}", printer.value(arg))).unwrap_or_default();
        format!("{}{}{range}{name}", types.name(param.ty), attributes(types, param))
    });
    write!(
        out,
        "\n{}{}{}{} {} @{}({}){}",
        if body.is_declaration() { "declare" } else { "define" },
        prefix(function.linkage, function.dso_local, function.visibility),
        if function.is_kernel() { " amdgpu_kernel" } else { "" },
        attributes(types, function.result),
        types.name(function.result.ty),
        identifier(&function.name),
        list(params.chain(function.variadic.then(|| "...".into()))),
        words(function.attrs),
    )?;
    for (key, value) in &function.string_attrs {
        write!(out, " {}", quoted(key))?;
        if !value.is_empty() {
            write!(out, "={}", quoted(value))?;
        }
    }
    function.align.iter().try_for_each(|align| write!(out, " align {}", align.bytes()))?;
    if body.is_declaration() {
        return writeln!(out);
    }
    let sizes = [
        ("reqd_work_group_size", function.reqd_work_group_size),
        ("work_group_size_hint", function.work_group_size_hint),
    ];
    for (kind, [x, y, z]) in sizes.into_iter().filter_map(|(kind, size)| Some((kind, size?))) {
        write!(out, " !{kind} !{{i32 {x}, i32 {y}, i32 {z}}}")?;
    }
    if let Some(hint) = function.vector_hint {
        write!(out, " !vec_type_hint !{{{} poison, i32 {}}}", types.name(hint.ty), u8::from(hint.is_signed))?;
    }
    // Names that come from the parameters themselves need no list.
    if function.arg_info.iter().any(|info| info.type_name.is_some()) {
        for list in ArgList::ALL {
            let strings = function.arg_info.iter().map(|info| Some(format!("!{}", quoted(info.entry(list)?))));
            if let Some(strings) = strings.collect::<Option<Vec<_>>>() {
                write!(out, " !{} !{{{}}}", list.name(), strings.join(", "))?;
            }
        }
    }
    writeln!(out, " {{")?;
    printer.blocks(out)?;
    declarations.extend(body.insts().filter_map(|inst| printer.declaration(inst)));
    writeln!(out, "}}")
}

fn global(module: &Module, id: GlobalId, out: &mut Formatter) -> fmt::Result {
    let global = &module.globals[id];
    let is_external = global.init == Init::External && global.linkage == Linkage::External;
    write!(
        out,
        "@{} ={}{} addrspace({}){} {} {}",
        identifier(&global.name),
        if is_external { " external" } else { "" },
        prefix(global.linkage, global.dso_local, global.visibility),
        global.space as u32,
        if global.externally_initialized { " externally_initialized" } else { "" },
        if global.constant { "constant" } else { "global" },
        module.types.name(global.ty),
    )?;
    match &global.init {
        Init::External if matches!(global.linkage, Linkage::External | Linkage::ExternWeak) => {}
        // Dynamic LDS may have any linkage.
        Init::External | Init::Undef => out.write_str(" undef")?,
        Init::Data(data) => {
            out.write_char(' ')?;
            initialiser(module, data, global.ty, 0, out)?;
        }
    }
    global.section.iter().try_for_each(|section| write!(out, ", section {}", quoted(section)))?;
    writeln!(out, ", align {}", global.align.bytes())
}

/// The constant of a type that stands at an offset in some data.
fn initialiser(module: &Module, data: &Data, ty: Type, offset: u64, out: &mut Formatter) -> fmt::Result {
    let types = &module.types;
    let end = offset + types.store_size(ty);
    let clip = |offset: u64| data.bytes.len().min(offset as usize);
    let bytes = &data.bytes[clip(offset)..clip(end)];
    let relocation = data.relocations.get(data.relocations.partition_point(|relocation| relocation.offset < offset));
    let relocation = relocation.filter(|relocation| relocation.offset < end);
    if relocation.is_none() && !ty.is_scalar() && bytes.iter().all(|&byte| byte == 0) {
        return out.write_str("zeroinitializer");
    }
    if ty.is_scalar() {
        let bits = BigUint::from_bytes_le(bytes);
        return match relocation {
            Some(relocation) => address(module, relocation.symbol, relocation.addend, ty).fmt(out),
            None if !ty.is_ptr() => number(ty, bits).fmt(out),
            None if bits == BigUint::ZERO => out.write_str("null"),
            None => write!(out, "inttoptr (i64 {bits} to {})", types.name(ty)),
        };
    }
    let (open, close) = types.brackets(ty);
    let count = if ty.is_vector() { ty.lanes().into() } else { types.member_count(ty) };
    let width = u64::from(ty.scalar_bits());
    let members = (0..count).map(|index| {
        fmt::from_fn(move |out| {
            let (member, at) = types.member(ty, index).unwrap_or((ty.scalar(), index * width / 8));
            write!(out, "{} ", types.name(member))?;
            if width.is_multiple_of(8) {
                return initialiser(module, data, member, offset + at, out);
            }
            number(member, (BigUint::from_bytes_le(bytes) >> (index * width)) % (BigUint::from(1u8) << width)).fmt(out)
        })
    });
    write!(out, "{open}{}{close}", list(members))
}

fn address_type(module: &Module, symbol: Symbol) -> Type {
    Type::Ptr(if let Symbol::Global(id) = symbol { module.globals[id].space } else { AddrSpace::Flat })
}

/// A constant expression of a pointer or integer type for a place near a symbol.
fn address(module: &Module, symbol: Symbol, addend: i64, ty: Type) -> String {
    let own = address_type(module, symbol);
    let (from, to) = (module.types.name(own), module.types.name(ty));
    let mut text = format!("@{}", identifier(module.name(symbol)));
    if addend != 0 {
        text = format!("getelementptr (i8, {from} {text}, i64 {addend})");
    }
    let cast = if ty.is_ptr() { "addrspacecast" } else { "ptrtoint" };
    if ty == own { text } else { format!("{cast} ({from} {text} to {to})") }
}
