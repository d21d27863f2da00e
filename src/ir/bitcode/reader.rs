//! Builds a module of some of a file's definitions, with declarations of all else that they use.

use cranelift_entity::{EntityRef, EntitySet};

use super::age::signs_of_age;
use super::attributes::Subject;
use super::body::{OpenFunction, ValueId};
use super::codes::ty;
use super::debug_info::DebugInfo;
use super::record::{alignment, optional_index};
use super::symbols::{FunctionRecord, SymbolContents, SymbolIndex, VariableRecord};
use super::{Bitcode, corrupt, unsupported};
use crate::diag::{Result, SourceFile, Span};
use crate::ir::build::{Argument, Attributes, FunctionHeader, GlobalDefinition, ModuleBuilder};
use crate::ir::{AddrSpace, FuncId, Linkage, Module, Param, Type, Value};
use crate::limits;

pub struct Reader<'src> {
    pub(super) bitcode: &'src Bitcode<'src>,
    file: SourceFile<'src>,
    pub(super) builder: ModuleBuilder<'src>,
    /// That of the symbol that is being read.
    pub(super) span: Span,
    /// The types that have been made, by their ids.
    pub(super) types: Vec<Option<Type>>,
    pub(super) function: OpenFunction,
    pub(super) debug: DebugInfo,
    pub(super) has_typed_pointers: bool,
    /// The symbols whose addresses have been used.
    used: EntitySet<SymbolIndex>,
    /// Those that the definition that is being read uses.
    uses: Vec<SymbolIndex>,
    defined: EntitySet<SymbolIndex>,
    /// How much has been made of records that can be used again and again.
    work: u64,
}

impl<'src> Reader<'src> {
    pub fn new(bitcode: &'src Bitcode<'src>, file: SourceFile<'src>) -> Reader<'src> {
        let tables = &bitcode.tables;
        Reader {
            bitcode,
            file,
            has_typed_pointers: tables.types.iter().any(|(code, _)| code == ty::TYPED_POINTER),
            builder: ModuleBuilder::with_age(signs_of_age(bitcode), &tables.data_layout),
            span: file.span(tables.symbols.len()),
            types: vec![None; tables.types.len()],
            function: OpenFunction::none(),
            debug: DebugInfo::default(),
            used: EntitySet::new(),
            uses: Vec::new(),
            defined: EntitySet::new(),
            work: 0,
        }
    }

    /// Reads a definition, and returns the symbols that it uses. After an error the reader can still look for errors in
    /// other definitions, but has lost its module.
    pub fn define(&mut self, symbol: SymbolIndex) -> Result<Vec<SymbolIndex>> {
        self.span = self.file.span(symbol.index());
        self.defined.insert(symbol);
        let record = &self.bitcode.symbols()[symbol];
        let result = match &record.contents {
            SymbolContents::Variable(variable) => self.add_variable(symbol, variable, record.linkage),
            SymbolContents::Function(function) => self.define_function(symbol, function),
            &SymbolContents::Alias { target, .. } => self.define_alias(symbol, target),
            SymbolContents::IFunc => Err(unsupported("`ifunc`")),
        };
        if let Err(error) = result {
            let error = error.or_at(self.span);
            *self = Reader { work: self.work, ..Reader::new(self.bitcode, self.file) };
            return Err(error);
        }
        self.uses.sort_unstable();
        self.uses.dedup();
        Ok(std::mem::take(&mut self.uses))
    }

    /// The size of a variable, for choosing among `common` ones.
    pub fn size_of(&mut self, symbol: SymbolIndex) -> u64 {
        let SymbolContents::Variable(variable) = &self.bitcode.symbols()[symbol].contents else { return 0 };
        self.ty(variable.ty).map_or(0, |ty| self.builder.types().size(ty))
    }

    pub fn finish(mut self) -> Result<Module<'src>> {
        for symbol in self.bitcode.symbols().keys() {
            if self.used.contains(symbol) && !self.defined.contains(symbol) {
                self.span = self.file.span(symbol.index());
                self.declare(symbol).map_err(|error| error.or_at(self.span))?;
            }
        }

        let tables = &self.bitcode.tables;
        let whole_file = self.file.span(tables.symbols.len());
        self.builder.set_triple(tables.triple.as_str().into());
        if let Some(name) = &tables.source_filename {
            self.builder.set_source_filename(name.into());
        }
        self.builder.add_module_asm(&tables.module_asm, whole_file)?;
        self.define_named_metadata().map_err(|error| error.or_at(whole_file))?;
        self.builder.finish()
    }

    /// Counts work that the file's size does not bound, since a record can be used any number of times.
    pub(super) fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work as u64;
        limits::BITCODE_EXPANSION.check(self.work, self.span)
    }

    pub(super) fn symbol_of(&self, id: ValueId) -> Option<SymbolIndex> {
        (id.index() < self.bitcode.symbols().len()).then(|| SymbolIndex::new(id.index()))
    }

    pub(super) fn address(&mut self, symbol: SymbolIndex) -> Result<Value> {
        let space = match self.bitcode.symbols()[symbol].contents {
            SymbolContents::Variable(VariableRecord { space, .. }) | SymbolContents::Alias { space, .. } => {
                self.builder.address_space(space.into(), self.span)?
            }
            SymbolContents::Function(_) | SymbolContents::IFunc => AddrSpace::Flat,
        };
        self.used.insert(symbol);
        self.uses.push(symbol);
        let is_typed = self.has_typed_pointers && space != AddrSpace::Flat;
        let ty = if is_typed { self.builder.typed_pointer(Some(space)) } else { Type::Ptr(space) };
        Ok(self.builder.address(self.bitcode.name(symbol).into(), ty, self.span))
    }

    pub(super) fn require_type(&self, value: Value, ty: Type) -> Result<Value> {
        if self.builder.body.ty(value) == ty { Ok(value) } else { Err(corrupt("a value has the wrong type")) }
    }

    /// Declares a symbol that this file does not define, or whose definition the linker has not taken.
    fn declare(&mut self, symbol: SymbolIndex) -> Result<()> {
        let record = &self.bitcode.symbols()[symbol];
        let linkage = if record.linkage == Linkage::ExternWeak { Linkage::ExternWeak } else { Linkage::External };
        match &record.contents {
            SymbolContents::Variable(variable) => {
                self.add_variable(symbol, &VariableRecord { initialiser: None, ..*variable }, linkage)
            }
            SymbolContents::Function(function) => self.declare_function(symbol, function, linkage).map(drop),
            // The linker finds its definition by name, whether that is a function or a variable.
            &SymbolContents::Alias { space, .. } => {
                let mut attributes = self.symbol_attributes(symbol, linkage);
                attributes.space = Some(self.builder.address_space(space.into(), self.span)?);
                self.builder.define_global(GlobalDefinition {
                    name: self.bitcode.name(symbol).into(),
                    span: self.span,
                    ty: Type::I8,
                    is_constant: false,
                    initialiser: None,
                    attributes,
                })
            }
            SymbolContents::IFunc => Err(unsupported("`ifunc`")),
        }
    }

    fn symbol_attributes(&self, symbol: SymbolIndex, linkage: Linkage) -> Attributes<'src> {
        let record = &self.bitcode.symbols()[symbol];
        Attributes {
            linkage: Some(linkage),
            visibility: record.visibility,
            dso_local: record.is_dso_local,
            ..Attributes::default()
        }
    }

    fn add_variable(&mut self, symbol: SymbolIndex, variable: &VariableRecord, linkage: Linkage) -> Result<()> {
        if variable.is_thread_local {
            return Err(unsupported("`thread_local`"));
        }
        let mut attributes = self.symbol_attributes(symbol, linkage);
        attributes.externally_initialized = variable.is_externally_initialized;
        attributes.space = Some(self.builder.address_space(variable.space.into(), self.span)?);
        attributes.param.align = alignment(variable.alignment.into())?;
        let section = optional_index(variable.section.into());
        attributes.section = section.and_then(|index| self.bitcode.tables.sections.get(index)).map(Into::into);

        let ty = self.ty(variable.ty)?;
        let mut initialiser = None;
        if let Some(id) = variable.initialiser {
            let value = self.constant(id)?;
            initialiser = Some(self.require_type(value, ty)?);
        }
        let name = self.bitcode.name(symbol).into();
        let is_constant = variable.is_constant;
        self.builder.define_global(GlobalDefinition { name, span: self.span, ty, is_constant, initialiser, attributes })
    }

    fn define_alias(&mut self, symbol: SymbolIndex, target: ValueId) -> Result<()> {
        let attributes = self.symbol_attributes(symbol, self.bitcode.symbols()[symbol].linkage);
        let target = self.constant(target)?;
        self.builder.define_alias(self.bitcode.name(symbol).into(), target, &attributes, self.span)
    }

    fn declare_function(
        &mut self,
        symbol: SymbolIndex,
        function: &FunctionRecord,
        linkage: Linkage,
    ) -> Result<Option<FuncId>> {
        let signature = self.signature(function.ty)?;
        let mut leading = self.symbol_attributes(symbol, linkage);
        leading.param = self.attributes(function.attributes, Subject::Result, signature.result)?.param;
        self.builder.add_keyword(&mut leading, function.convention_keyword()?, self.span)?;
        let mut trailing = self.attributes(function.attributes, Subject::Function, function.ty)?;
        trailing.param.align = alignment(function.alignment.into())?;

        let mut params = Vec::new();
        for (position, id) in signature.params().enumerate() {
            let ty = if self.is_type(id, ty::METADATA) { Type::Void } else { self.ty(id)? };
            params.push(Param { ty, ..self.attributes(function.attributes, Subject::Param(position), id)?.param });
        }
        self.spend(4 * params.len())?;
        let header = FunctionHeader {
            name: self.bitcode.name(symbol).into(),
            span: self.span,
            result: self.result_type(signature.result)?,
            params,
            arity: signature.arity,
            leading,
            trailing,
        };
        self.builder.declare_function(header)
    }

    fn define_function(&mut self, symbol: SymbolIndex, function: &FunctionRecord) -> Result<()> {
        if function.has_prefix_or_prologue {
            return Err(unsupported("a function with `prefix` or `prologue` data"));
        }
        let declared = self.declare_function(symbol, function, self.bitcode.symbols()[symbol].linkage)?;
        let (Some(id), Some(body)) = (declared, function.body) else {
            return Err(corrupt("an intrinsic has a body"));
        };

        self.builder.start_body(id);
        let mut arguments = Vec::new();
        for (position, ty) in self.signature(function.ty)?.params().enumerate() {
            let range = self.attributes(function.attributes, Subject::Param(position), ty)?.range;
            arguments.push(self.builder.add_argument(Argument { name: None, range, span: self.span }));
        }
        self.read_body(id, arguments, &self.bitcode.tables.bodies[body as usize])?;
        self.builder.finish_body(self.span)
    }
}
