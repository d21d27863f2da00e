//! Moves the parts that the program has taken of each file into one module.
//!
//! Resolution has left at most one definition of each shared name, so every other symbol of that name just becomes it.
//! The symbols keep the order of the files, and within a file the order in which it lists them.

use std::borrow::Cow;

use cranelift_entity::EntityRef;
use rustc_hash::{FxHashMap, FxHashSet};

use super::LinkOptions;
use super::inputs::Role;
use super::renumber::{Renumbering, match_calls};
use super::resolve::Resolution;
use super::unit::{LinkSymbol, Part, describe};
use crate::diag::{Error, Result, Span, demangle};
use crate::ir::{Global, Init, Linkage, Module, Symbol, Visibility};

/// A function or a global of one part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PartSymbol {
    part: usize,
    symbol: Symbol,
}

pub fn merge<'src>(mut parts: Vec<Part<'src>>, resolution: &Resolution, options: LinkOptions) -> Result<Module<'src>> {
    let mut merged = merge_properties(&parts)?;
    let names = SharedNames::new(&parts);
    let new_symbols = number_symbols(&parts, &names);
    let symbol_maps: Result<Vec<_>> =
        (0..parts.len()).map(|part| map_symbols(&parts, part, &names, &new_symbols)).collect();

    let symbol_maps = symbol_maps?;
    reconcile_variables(&mut parts, &names);

    let mut moved = Vec::new();
    for (position, (part, symbols)) in parts.iter_mut().zip(symbol_maps).enumerate() {
        let renumbering = Renumbering::new(&part.module, symbols, &mut merged);
        for symbol in in_file_order(&part.module) {
            if let Some(&new) = new_symbols.get(&PartSymbol { part: position, symbol }) {
                renumbering.move_symbol(&mut part.module, symbol, &mut merged);
                moved.push((new, part.role));
            }
        }
        renumbering.move_lists(&mut part.module, &mut merged);
    }

    settle_symbols(&mut merged, &moved, names, resolution, options);
    match_calls(&mut merged);
    merged.renew_work_budget();
    Ok(merged)
}

/// A variable that is `common` or defined nowhere, such as dynamic LDS, must suit what each file has assumed of it.
fn reconcile_variables(parts: &mut [Part], names: &SharedNames) {
    for part in 0..parts.len() {
        for id in parts[part].module.globals.keys() {
            let Global { align, constant, .. } = parts[part].module.globals[id];
            let canonical = names.canonical(parts, PartSymbol { part, symbol: Symbol::Global(id) });
            let Symbol::Global(kept) = canonical.symbol else { continue };
            let kept = &mut parts[canonical.part].module.globals[kept];
            if kept.init == Init::External || kept.linkage == Linkage::Common {
                kept.align = kept.align.max(align);
                kept.constant &= constant;
            }
        }
    }
}

/// Gives each local symbol a name of its own, and each other one its final linkage and visibility.
fn settle_symbols<'src>(
    merged: &mut Module<'src>,
    symbols: &[(Symbol, Role)],
    names: SharedNames<'src>,
    resolution: &Resolution,
    options: LinkOptions,
) {
    let mut taken_names: FxHashSet<Cow<'src, str>> = names.0.into_keys().collect();
    let used: FxHashSet<Symbol> = merged.used.iter().copied().collect();
    for &(symbol, role) in symbols {
        let mut own = describe(merged, symbol);
        if own.linkage.is_local() {
            own.name = unused_name(own.name, &mut taken_names);
        } else if !own.stays_apart() {
            own.visibility = resolution.visibility(&own.name).unwrap_or(own.visibility);
            if own.is_defined && !used.contains(&symbol) && !options.is_exported(&own, role) {
                own.linkage = Linkage::Internal;
                own.visibility = Visibility::Default;
            }
        }
        restate(merged, symbol, own, role);
    }
    for alias in merged.aliases.iter_mut().filter(|alias| alias.linkage.is_local()) {
        alias.name = unused_name(alias.name.clone(), &mut taken_names);
    }
}

/// An empty module with what the files say of themselves. The libraries suit any program, so they have no say.
fn merge_properties<'src>(parts: &[Part<'src>]) -> Result<Module<'src>> {
    let mut merged = Module::default();
    let own_parts = || parts.iter().filter(|part| part.role != Role::Library);
    if let Some(old) = own_parts().find(|part| part.module.old_address_spaces)
        && let Some(new) = own_parts().find(|part| !part.module.old_address_spaces)
    {
        let message = format!("{} has the address spaces of LLVM 4, and {} has not", old.file.name, new.file.name);
        return Err(Error::plain(message).with_help("if the first is not that old, give it AMDGPU's data layout"));
    }

    for Part { file, module, .. } in own_parts() {
        let conflict =
            |subject: &str| Error::plain(format!("{}: its {subject} is not that of the files before it", file.name));
        let is_for_gpu = |triple: &str| triple.starts_with("amdg");
        if merged.triple.as_deref().zip(module.triple.as_deref()).is_some_and(|(a, b)| is_for_gpu(a) != is_for_gpu(b)) {
            return Err(conflict("target"));
        }
        if merged.code_object_version.zip(module.code_object_version).is_some_and(|(a, b)| a != b) {
            return Err(conflict("code object version"));
        }

        merged.triple = merged.triple.or(module.triple.clone());
        merged.source_filename = merged.source_filename.or(module.source_filename.clone());
        merged.code_object_version = merged.code_object_version.or(module.code_object_version);
        merged.opencl_version = merged.opencl_version.or(module.opencl_version);
        merged.printf_formats.extend_from_slice(&module.printf_formats);
        merged.old_address_spaces |= module.old_address_spaces;
        merged.inferred_kernels |= module.inferred_kernels;
        merged.typed_pointers |= module.typed_pointers;
    }
    Ok(merged)
}

/// A span tells a symbol's place in its file, in which bitcode's are not read.
fn in_file_order(module: &Module) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = module.symbols().collect();
    symbols.sort_by_key(|&symbol| span_of(module, symbol));
    symbols
}

fn span_of(module: &Module, symbol: Symbol) -> Span {
    match symbol {
        Symbol::Function(id) => module.functions[id].span,
        Symbol::Global(id) => module.globals[id].span,
    }
}

/// What each shared name stands for: its definition, or else its first declaration that is not weak, or else its first.
struct SharedNames<'src>(FxHashMap<Cow<'src, str>, PartSymbol>);

impl<'src> SharedNames<'src> {
    fn new(parts: &[Part<'src>]) -> SharedNames<'src> {
        let rank = |own: &LinkSymbol| (own.is_defined, own.linkage != Linkage::ExternWeak);
        let mut names = FxHashMap::<_, PartSymbol>::default();
        for (part, Part { module, .. }) in parts.iter().enumerate() {
            for symbol in module.symbols() {
                let own = describe(module, symbol);
                if !own.stays_apart() {
                    let best = names.entry(own.name.clone()).or_insert(PartSymbol { part, symbol });
                    if rank(&own) > rank(&describe(&parts[best.part].module, best.symbol)) {
                        *best = PartSymbol { part, symbol };
                    }
                }
            }
        }
        for (part, Part { module, .. }) in parts.iter().enumerate() {
            for alias in module.aliases.iter().filter(|alias| !alias.linkage.is_local()) {
                names.insert(alias.name.clone(), PartSymbol { part, symbol: alias.target });
            }
        }
        SharedNames(names)
    }

    /// The symbol that stands for another in the program.
    fn canonical(&self, parts: &[Part], mut own: PartSymbol) -> PartSymbol {
        // The second step is for an alias whose target has given way to another file's.
        for _ in 0..2 {
            let symbol = describe(&parts[own.part].module, own.symbol);
            if !symbol.stays_apart() {
                own = self.0[&symbol.name];
            }
        }
        own
    }
}

/// The ids that the canonical symbols will have.
fn number_symbols(parts: &[Part], names: &SharedNames) -> FxHashMap<PartSymbol, Symbol> {
    let mut new_symbols = FxHashMap::default();
    let mut function_ids = (0..).map(EntityRef::new).map(Symbol::Function);
    let mut global_ids = (0..).map(EntityRef::new).map(Symbol::Global);
    for (part, Part { module, .. }) in parts.iter().enumerate() {
        for symbol in in_file_order(module) {
            let own = PartSymbol { part, symbol };
            if names.canonical(parts, own) == own {
                let id = if let Symbol::Function(_) = symbol { function_ids.next() } else { global_ids.next() };
                new_symbols.insert(own, id.expect("ids do not run out"));
            }
        }
    }
    new_symbols
}

/// What each symbol of one part becomes.
fn map_symbols(
    parts: &[Part],
    part: usize,
    names: &SharedNames,
    new_symbols: &FxHashMap<PartSymbol, Symbol>,
) -> Result<FxHashMap<Symbol, Symbol>> {
    let module = &parts[part].module;
    let mut symbols = FxHashMap::default();
    for symbol in module.symbols() {
        let canonical = names.canonical(parts, PartSymbol { part, symbol });
        let other = &parts[canonical.part];
        let is_same_space = module.address_type(symbol) == other.module.address_type(canonical.symbol);
        let problem = match new_symbols.get(&canonical) {
            Some(&new) if is_same_space => {
                symbols.insert(symbol, new);
                continue;
            }
            Some(_) => "is in another address space",
            None => "is an alias of an alias",
        };
        let message = format!("`{}` {problem} in {}", demangle(module.name(symbol)), other.file.name);
        return Err(Error::new(span_of(module, symbol), message));
    }
    Ok(symbols)
}

/// `name`, or else `name.1`, `name.2` and so on.
fn unused_name<'src>(name: Cow<'src, str>, taken: &mut FxHashSet<Cow<'src, str>>) -> Cow<'src, str> {
    let mut candidate = name.clone();
    let mut suffix = 0;
    while !taken.insert(candidate.clone()) {
        suffix += 1;
        candidate = format!("{name}.{suffix}").into();
    }
    candidate
}

fn restate<'src>(module: &mut Module<'src>, symbol: Symbol, stated: LinkSymbol<'src>, role: Role) {
    match symbol {
        Symbol::Global(id) => {
            let global = &mut module.globals[id];
            global.name = stated.name;
            global.linkage = stated.linkage;
            global.visibility = stated.visibility;
        }
        Symbol::Function(id) => {
            let function = &mut module.functions[id];
            function.name = stated.name;
            function.linkage = stated.linkage;
            function.visibility = stated.visibility;
            if role == Role::Library {
                function.is_from_library = true;
                function.string_attrs.retain(|(key, _)| key != "target-cpu" && key != "target-features");
            }
        }
    }
}
