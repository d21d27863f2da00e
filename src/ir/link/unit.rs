//! One file as the linker sees it: a list of symbols, whose definitions it can take one by one.

use std::borrow::Cow;

use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, entity_impl};

use super::inputs::Role;
use crate::diag::{Result, SourceFile, Span};
use crate::ir::bitcode::{Bitcode, Reader, SymbolContents, SymbolIndex};
use crate::ir::build::is_reserved_name;
use crate::ir::{Comdat, FuncId, GlobalId, Init, Lifecycle, Linkage, Module, Symbol, Visibility};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct UnitId(u32);
entity_impl!(UnitId);

pub type Units<'src> = PrimaryMap<UnitId, Unit<'src>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Kernel,
    Function,
    Variable,
    Alias,
}

/// What the linker needs to know of a symbol.
pub struct LinkSymbol<'src> {
    pub name: Cow<'src, str>,
    pub span: Span,
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub is_defined: bool,
    pub comdat: Option<Comdat<'src>>,
}

/// What the program has taken of one file.
pub struct Part<'src> {
    pub file: SourceFile<'src>,
    pub role: Role,
    pub module: Module<'src>,
}

pub struct Unit<'src> {
    pub file: SourceFile<'src>,
    pub role: Role,
    contents: UnitContents<'src>,
    taken: EntitySet<SymbolIndex>,
}

enum UnitContents<'src> {
    /// Its symbols are numbered as its functions, then its globals, and then its aliases.
    Text(Box<Module<'src>>),
    Bitcode(&'src Bitcode<'src>, Box<Reader<'src>>),
}

enum TextSymbol {
    Own(Symbol),
    /// With its position in the module's list.
    Alias(usize),
}

impl LinkSymbol<'_> {
    /// Whether no symbol of another file is the same one, whatever its name. Each file keeps its own list of
    /// constructors.
    pub fn stays_apart(&self) -> bool {
        self.linkage.is_local() || self.linkage == Linkage::Appending
    }
}

impl<'src> Unit<'src> {
    pub fn of_text(module: Module<'src>, file: SourceFile<'src>) -> Unit<'src> {
        Unit { file, role: Role::Program, contents: UnitContents::Text(module.into()), taken: EntitySet::new() }
    }

    pub fn of_bitcode(bitcode: &'src Bitcode<'src>, file: SourceFile<'src>, role: Role) -> Unit<'src> {
        let contents = UnitContents::Bitcode(bitcode, Reader::new(bitcode, file).into());
        Unit { file, role, contents, taken: EntitySet::new() }
    }

    pub fn text_module(&mut self) -> Option<&mut Module<'src>> {
        if let UnitContents::Text(module) = &mut self.contents { Some(module) } else { None }
    }

    pub fn indices(&self) -> impl Iterator<Item = SymbolIndex> + use<> {
        let count = match &self.contents {
            UnitContents::Text(module) => module.functions.len() + module.globals.len() + module.aliases.len(),
            UnitContents::Bitcode(bitcode, _) => bitcode.symbols().len(),
        };
        (0..count).map(SymbolIndex::new)
    }

    pub fn symbol(&self, index: SymbolIndex) -> LinkSymbol<'src> {
        match self.contents {
            UnitContents::Text(ref module) => describe_text_symbol(module, index, self.file),
            UnitContents::Bitcode(bitcode, _) => describe_bitcode_symbol(bitcode, index, self.file),
        }
    }

    /// The size of a variable.
    pub fn size_of(&mut self, index: SymbolIndex) -> u64 {
        match &mut self.contents {
            UnitContents::Text(module) => match text_symbol(module, index) {
                TextSymbol::Own(Symbol::Global(id)) => module.types.size(module.globals[id].ty),
                _ => 0,
            },
            UnitContents::Bitcode(_, reader) => reader.size_of(index),
        }
    }

    pub fn alias_target(&self, index: SymbolIndex) -> Option<SymbolIndex> {
        match &self.contents {
            UnitContents::Text(module) => match text_symbol(module, index) {
                TextSymbol::Alias(position) => Some(text_index(module, module.aliases[position].target)),
                TextSymbol::Own(_) => None,
            },
            UnitContents::Bitcode(bitcode, _) => bitcode.alias_target(index),
        }
    }

    /// Takes the lists, such as `llvm.used` and `llvm.global_ctors`, whose members stay although nothing uses them. Returns those members.
    pub fn take_lists(&mut self) -> Result<Vec<SymbolIndex>> {
        let bitcode = match self.contents {
            UnitContents::Text(ref module) => {
                let mut members = module.used.clone();
                members.extend(Lifecycle::ALL.iter().flat_map(|list| list.lists(module)).map(Symbol::Global));
                return Ok(members.into_iter().map(|symbol| text_index(module, symbol)).collect());
            }
            UnitContents::Bitcode(bitcode, _) => bitcode,
        };
        let mut members = Vec::new();
        for (index, record) in bitcode.symbols() {
            if record.is_defined() && is_reserved_name(bitcode.name(index)) {
                members.extend(self.take(index)?);
            }
        }
        Ok(members)
    }

    /// Takes a definition into the program. Returns the symbols that it uses, unless it was taken before.
    pub fn take(&mut self, index: SymbolIndex) -> Result<Vec<SymbolIndex>> {
        if !self.taken.insert(index) {
            return Ok(Vec::new());
        }
        let module = match &mut self.contents {
            UnitContents::Text(module) => module,
            UnitContents::Bitcode(_, reader) => return reader.define(index),
        };
        let mut used = Vec::new();
        let mut add = |symbol| used.push(text_index(module, symbol));
        match text_symbol(module, index) {
            TextSymbol::Own(symbol) => module.for_each_use(symbol, add),
            TextSymbol::Alias(position) => add(module.aliases[position].target),
        }
        Ok(used)
    }

    /// The definitions that were taken, with declarations of all that they use.
    pub fn finish(self) -> Result<Part<'src>> {
        let indices = self.indices();
        let module = match self.contents {
            UnitContents::Bitcode(_, reader) => reader.finish()?,
            UnitContents::Text(mut module) => {
                let left_out: Vec<TextSymbol> = indices
                    .filter(|&index| !self.taken.contains(index))
                    .map(|index| text_symbol(&module, index))
                    .collect();
                for symbol in left_out.into_iter().rev() {
                    match symbol {
                        TextSymbol::Own(symbol) if module.is_defined(symbol) => module.remove_definition(symbol),
                        TextSymbol::Own(_) => {}
                        TextSymbol::Alias(position) => drop(module.aliases.remove(position)),
                    }
                }
                *module
            }
        };
        Ok(Part { file: self.file, role: self.role, module })
    }
}

fn text_symbol(module: &Module, index: SymbolIndex) -> TextSymbol {
    let first_global = module.functions.len();
    let first_alias = first_global + module.globals.len();
    match index.index() {
        index if index < first_global => TextSymbol::Own(Symbol::Function(FuncId::new(index))),
        index if index < first_alias => TextSymbol::Own(Symbol::Global(GlobalId::new(index - first_global))),
        index => TextSymbol::Alias(index - first_alias),
    }
}

fn text_index(module: &Module, symbol: Symbol) -> SymbolIndex {
    SymbolIndex::new(match symbol {
        Symbol::Function(id) => id.index(),
        Symbol::Global(id) => module.functions.len() + id.index(),
    })
}

fn describe_text_symbol<'src>(module: &Module<'src>, index: SymbolIndex, file: SourceFile) -> LinkSymbol<'src> {
    match text_symbol(module, index) {
        TextSymbol::Own(symbol) => describe(module, symbol),
        TextSymbol::Alias(position) => {
            let alias = &module.aliases[position];
            LinkSymbol {
                name: alias.name.clone(),
                span: file.span(0),
                kind: SymbolKind::Alias,
                linkage: alias.linkage,
                visibility: alias.visibility,
                is_defined: true,
                comdat: describe(module, alias.target).comdat,
            }
        }
    }
}

pub fn describe<'src>(module: &Module<'src>, symbol: Symbol) -> LinkSymbol<'src> {
    let comdat = module.comdats.of(symbol);
    match symbol {
        Symbol::Function(id) => {
            let function = &module.functions[id];
            LinkSymbol {
                name: function.name.clone(),
                span: function.span,
                kind: if function.is_kernel() { SymbolKind::Kernel } else { SymbolKind::Function },
                linkage: function.linkage,
                visibility: function.visibility,
                is_defined: !module.bodies[id].is_declaration(),
                comdat,
            }
        }
        Symbol::Global(id) => {
            let global = &module.globals[id];
            LinkSymbol {
                name: global.name.clone(),
                span: global.span,
                kind: SymbolKind::Variable,
                linkage: global.linkage,
                visibility: global.visibility,
                is_defined: global.init != Init::External,
                comdat,
            }
        }
    }
}

fn describe_bitcode_symbol<'src>(bitcode: &'src Bitcode, index: SymbolIndex, file: SourceFile) -> LinkSymbol<'src> {
    let record = &bitcode.symbols()[index];
    LinkSymbol {
        name: bitcode.name(index).into(),
        span: file.span(index.index()),
        kind: match &record.contents {
            SymbolContents::Function(function) if function.is_kernel() => SymbolKind::Kernel,
            SymbolContents::Function(_) | SymbolContents::IFunc => SymbolKind::Function,
            SymbolContents::Variable(_) => SymbolKind::Variable,
            SymbolContents::Alias { .. } => SymbolKind::Alias,
        },
        linkage: record.linkage,
        visibility: record.visibility,
        is_defined: record.is_defined(),
        comdat: bitcode.comdat(index),
    }
}
