//! Reads the top level of a module: its target, globals, aliases and the headers of functions.

use super::literals::is_all_digits;
use super::values::ParsedValue;
use super::{Reader, Token};
use crate::diag::{Result, Span, bail};
use crate::ir::build::{self, Argument, Arity, FunctionHeader, GlobalDefinition};
use crate::ir::{FuncId, Param, Type, Value, ValueRange};
use std::borrow::Cow;

/// The function header that is being read.
#[derive(Default)]
pub struct HeaderParts {
    params: Vec<Param>,
    /// One for each parameter. Only a definition uses them.
    arguments: Vec<ParsedArgument>,
    /// The function that the last header declared, unless that was an intrinsic.
    function: Option<FuncId>,
}

struct ParsedArgument {
    name: Option<Token>,
    range: Option<ValueRange>,
}

impl<'src> Reader<'src> {
    /// `target triple = "…"` or `target datalayout = "…"`
    pub fn target(&mut self, key: Token, value: Token) -> Result<()> {
        let value = self.string(value);
        match self.text(key) {
            "triple" => self.builder.set_triple(value),
            "datalayout" => self.builder.set_data_layout(&value),
            _ => bail!(self.span(key), "expected `triple` or `datalayout`"),
        }
        Ok(())
    }

    /// The name of a global or a function. `@7` has none and is given one, which keeps it apart from `@"7"`.
    pub fn symbol_name(&self, token: Token) -> Cow<'src, str> {
        match &self.text(token)[1..] {
            "\"\"" => build::name_of_unnamed("").into(),
            number if is_all_digits(number) => build::name_of_unnamed(number).into(),
            _ => self.string(token),
        }
    }

    /// `keyword` is `global` or `constant`.
    pub fn global(&mut self, name: Token, keyword: Token, ty: Type, initialiser: Option<ParsedValue>) -> Result<()> {
        let attributes = self.take_attributes(0)?;
        // No attachment of a global matters.
        self.inst.attachments.clear();
        self.debug.attached = None;
        let initialiser = match initialiser {
            Some(parsed) => Some(self.value(ty, parsed)?),
            None => None,
        };
        self.builder.define_global(GlobalDefinition {
            name: self.symbol_name(name),
            span: self.span(name),
            ty,
            is_constant: self.text(keyword) == "constant",
            initialiser,
            attributes,
        })
    }

    pub fn alias(&mut self, name: Token, target: Value) -> Result<()> {
        let attributes = self.take_attributes(0)?;
        self.builder.define_alias(self.symbol_name(name), target, &attributes, self.span(name))
    }

    /// A parameter, whose attributes, if it has any, are on the stack from `attrs_start`.
    pub fn param(&mut self, ty: Type, attrs_start: Option<usize>, name: Option<Token>) -> Result<()> {
        let attributes = self.take_attributes(attrs_start.unwrap_or(self.attrs.len()))?;
        self.header.params.push(Param { ty, ..attributes.param });
        self.header.arguments.push(ParsedArgument { name, range: attributes.range });
        Ok(())
    }

    /// A header. The stack holds the attributes before its result type, and from `trailing_start` those after it.
    pub fn function_header(&mut self, result: Type, name: Token, arity: Arity, trailing_start: usize) -> Result<()> {
        let trailing = self.take_attributes(trailing_start)?;
        let leading = self.take_attributes(0)?;
        let header = FunctionHeader {
            name: self.symbol_name(name),
            span: self.span(name),
            result,
            params: std::mem::take(&mut self.header.params),
            arity,
            leading,
            trailing,
        };
        self.header.function = self.builder.declare_function(header)?;
        Ok(())
    }

    pub fn finish_declaration(&mut self) {
        self.header.arguments.clear();
        self.debug.attached = None;
        match self.header.function {
            Some(function) => self.attach_all_to(function),
            None => self.inst.attachments.clear(),
        }
    }

    fn attach_all_to(&mut self, function: FuncId) {
        for attachment in self.inst.attachments.drain(..) {
            self.builder.attach_to_function(function, attachment);
        }
    }

    /// Starts the body of the function whose `define` stands at `span`.
    pub fn start_body(&mut self, span: Span) -> Result<()> {
        let Some(function) = self.header.function else { bail!(span, "an intrinsic cannot be defined") };
        self.attach_all_to(function);
        self.attach_subprogram(function);
        self.builder.start_body(function);
        for ParsedArgument { name, range } in std::mem::take(&mut self.header.arguments) {
            let value = self.builder.add_argument(Argument {
                name: name.filter(|&name| self.is_named(name)).map(|name| self.string(name)),
                range,
                span: name.map_or(span, |name| self.span(name)),
            });
            self.define_value(name, value)?;
        }
        Ok(())
    }

    /// Ends the body between these braces.
    pub fn finish_body(&mut self, open: Token, close: Token) -> Result<()> {
        self.finish_locals()?;
        let text = open.range().start..close.range().start;
        let is_skipped = self.skipped.binary_search_by_key(&text.start, |body| body.start).is_ok();
        self.bodies.push(text);
        if is_skipped {
            self.builder.drop_body();
            return Ok(());
        }
        self.builder.finish_body(self.span(close))
    }
}
