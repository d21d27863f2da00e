//! Defines global variables and aliases.

use super::initialisers::{Evaluator, LinkTimeValue};
use super::symbols::{Definition, Slot};
use super::{Attributes, ModuleBuilder, is_reserved_name};
use crate::diag::{Result, Span, bail};
use crate::ir::{AddrSpace, Alias, Align, Global, Init, Linkage, Op, Symbol, Type, Value};
use crate::limits;
use std::borrow::Cow;

/// A global variable as the input states it.
pub struct GlobalDefinition<'src> {
    pub name: Cow<'src, str>,
    pub span: Span,
    pub ty: Type,
    pub is_constant: bool,
    pub initialiser: Option<Value>,
    pub attributes: Attributes<'src>,
}

impl<'src> ModuleBuilder<'src> {
    pub fn define_global(&mut self, definition: GlobalDefinition<'src>) -> Result<()> {
        // The lists of constructors and destructors stay variables until `lower::constructors` reads them.
        if is_reserved_name(&definition.name) && !matches!(&*definition.name, "llvm.global_ctors" | "llvm.global_dtors")
        {
            return self.define_reserved_global(&definition);
        }
        if definition.attributes.space.is_some_and(AddrSpace::has_descriptor) {
            bail!(definition.span, "a global cannot lie in a buffer's address space");
        }
        let init = self.initial_contents(&definition)?;
        let GlobalDefinition { name, span, ty, is_constant, attributes, .. } = definition;
        let global = Global {
            name: name.clone(),
            span,
            linkage: attributes.linkage.unwrap_or_default(),
            visibility: attributes.visibility,
            dso_local: attributes.dso_local,
            space: attributes.space.unwrap_or(self.default_space()),
            ty,
            align: attributes.param.align.unwrap_or(self.types().align(ty)),
            constant: is_constant,
            externally_initialized: attributes.externally_initialized,
            section: attributes.section,
            init,
        };
        let id = self.module.globals.push(global);
        self.define_symbol(name, Symbol::Global(id), attributes.comdat, span)
    }

    fn initial_contents(&mut self, definition: &GlobalDefinition) -> Result<Init> {
        let &GlobalDefinition { span, ty, initialiser, ref attributes, .. } = definition;
        let Some(value) = initialiser else {
            if !matches!(attributes.linkage, Some(Linkage::External | Linkage::ExternWeak)) {
                bail!(span, "a global needs an initialiser, unless it is `external`");
            }
            return Ok(Init::External);
        };

        // An empty array in LDS is dynamic, however it is declared.
        let size = self.types().size(ty);
        if attributes.space == Some(AddrSpace::Local) && size == 0 {
            return Ok(Init::External);
        }

        let align = attributes.param.align.unwrap_or(Align::ONE).bytes();
        limits::ALIGNMENT.check(align, span)?;
        let most_padding = align - 1;
        self.data_size += size + most_padding;
        limits::DATA_SIZE.check(self.data_size, span)?;
        if self.body.is_undefined(value) {
            return Ok(Init::Undef);
        }
        let data = self.evaluator().lay_out(value).map_err(|error| error.or_at(span))?;
        Ok(Init::Data(data))
    }

    /// Takes a global such as `llvm.used`, which is a message to the compiler and no variable.
    fn define_reserved_global(&mut self, definition: &GlobalDefinition) -> Result<()> {
        let members = definition.initialiser.map_or(&[][..], |array| self.body.operands(array));
        if !matches!(&*definition.name, "llvm.used" | "llvm.compiler.used") {
            if members.is_empty() || definition.attributes.section.as_deref() == Some("llvm.metadata") {
                return Ok(());
            }
            bail!(definition.span, "`@{}` is not supported", definition.name);
        }
        for mut member in members.iter().copied() {
            while self.body.op(member).is_cast() {
                member = self.body.operand(member, 0);
            }
            if let Op::Global(id) = self.body.op(member) {
                self.module.used.push(Slot::of(id).as_symbol());
            }
        }
        Ok(())
    }

    pub fn define_alias(&mut self, name: Cow<'src, str>, target: Value, list: &Attributes, span: Span) -> Result<()> {
        let Some(LinkTimeValue { symbol: Some(slot), addend: 0 }) = self.evaluator().evaluate(target) else {
            bail!(span, "an alias must name the start of a global or a function");
        };
        self.module.aliases.push(Alias {
            name: name.clone(),
            linkage: list.linkage.unwrap_or_default(),
            visibility: list.visibility,
            target: slot.as_symbol(),
        });
        self.symbols.define(name, Definition::Alias(slot), span)
    }

    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { body: &self.body, types: self.types() }
    }
}
