//! Labels, assignments, and the directives that describe symbols.

use std::rc::Rc;

use ::object::elf::{self, SymbolType};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::values::{Bound, Knowledge, Value};
use super::{Assembler, Place};
use crate::diag::{Error, Span};
use crate::isa::{Column, Parsed, Scanner, SymbolId};
use crate::object::{Binding, Definition, Home, STT_AMDGPU_HSA_KERNEL, Symbol, SymbolVisibility};

/// A symbol whose name starts so is left out of the object, unless a relocation needs it.
pub const TEMPORARY: &str = ".L";

#[derive(Default)]
pub struct Symbols {
    by_name: FxHashMap<Box<str>, SymbolId>,
    pub states: SecondaryMap<SymbolId, State>,
    /// How often each numbered label, such as `1:`, has been defined.
    numbered: FxHashMap<Box<str>, u32>,
}

/// What is known of a symbol beside what the object has.
#[derive(Clone, Default)]
pub struct State {
    pub meaning: Meaning,
    pub ty: SymbolType,
    pub size: Option<Size>,
    /// An expression refers to it.
    pub is_mentioned: bool,
    /// `.local` has named it.
    is_declared_local: bool,
}

#[derive(Clone)]
pub struct Size {
    pub value: Rc<Bound>,
    pub span: Span,
}

#[derive(Clone, Default)]
pub enum Meaning {
    #[default]
    Undefined,
    Label(Place),
    /// An assignment, until its value has been worked out.
    Expression(Rc<Bound>),
    /// Its expression is being evaluated.
    InProgress,
    Value(Value),
    Lds {
        alignment: u64,
    },
}

impl Assembler<'_> {
    /// The symbol with this name. Its first mention makes it.
    pub(super) fn symbol_named(&mut self, name: &str, column: Column) -> SymbolId {
        if let Some(&symbol) = self.symbols.by_name.get(name) {
            return symbol;
        }
        let symbol = self.object.symbols.push(Symbol::local(name.to_string(), self.span(column)));
        self.symbols.by_name.insert(name.into(), symbol);
        symbol
    }

    /// The symbol that a name in an expression means: also `.`, `1b` or `1f`.
    pub(super) fn mentioned_symbol(&mut self, name: &str, column: Column) -> SymbolId {
        let number = name.strip_suffix(['b', 'f']).filter(|number| is_number(number));
        let symbol = if name == "." {
            let symbol = self.object.symbols.push(Symbol::local(TEMPORARY, self.span(column)));
            self.symbols.states[symbol].meaning = Meaning::Label(self.here());
            symbol
        } else if let Some(number) = number {
            let defined = self.symbols.numbered.get(number).copied().unwrap_or(0);
            self.symbol_named(&numbered_name(number, defined + u32::from(name.ends_with('f'))), column)
        } else {
            self.symbol_named(name, column)
        };
        self.symbols.states[symbol].is_mentioned = true;
        symbol
    }

    pub(super) fn is_defined(&self, name: &str) -> bool {
        let has_meaning = |&symbol: &SymbolId| !matches!(self.symbols.states[symbol].meaning, Meaning::Undefined);
        self.constants.get(name).is_some() || self.symbols.by_name.get(name).is_some_and(has_meaning)
    }

    pub(super) fn define(&mut self, name: &str, meaning: Meaning, column: Column) -> Parsed<SymbolId> {
        if self.is_defined(name) {
            return Err(column.error(format!("'{name}' is defined twice")));
        }
        let symbol = self.symbol_named(name, column);
        self.symbols.states[symbol].meaning = meaning;
        self.object.symbols[symbol].span = self.span(column);
        Ok(symbol)
    }

    /// Consumes the labels at the start of a line.
    pub(super) fn labels(&mut self, scanner: &mut Scanner) -> Parsed<()> {
        loop {
            let mut ahead = *scanner;
            let Some(name) = ahead.symbol_name().ok().filter(|_| ahead.eat(":")) else { return Ok(()) };
            let name = if is_number(&name) && !scanner.is_at("\"") {
                let defined = self.symbols.numbered.entry(name.as_ref().into()).or_default();
                *defined += 1;
                numbered_name(&name, *defined).into()
            } else {
                name
            };
            self.define(&name, Meaning::Label(self.here()), scanner.column())?;
            *scanner = ahead;
        }
    }

    /// Reads the expression of `name = …`. A symbol may be set again; what mentioned it before keeps the old value.
    pub(super) fn assign(&mut self, name: &str, column: Column, scanner: &mut Scanner) -> Parsed<()> {
        if name == "." {
            return Err(column.error("the present address cannot be set; use .org"));
        }
        let value = self.bind(scanner.expression()?)?;
        let constant = self.evaluate(&value, Knowledge::NoSymbols).ok().and_then(Value::number);

        self.constants.remove(name);
        if let Some(&old) = self.symbols.by_name.get(name)
            && matches!(self.symbols.states[old].meaning, Meaning::Expression(_) | Meaning::Value(_))
        {
            if self.symbols.states[old].is_mentioned {
                let retired = std::mem::replace(&mut self.object.symbols[old], Symbol::local(TEMPORARY, Span::NONE));
                self.symbols.by_name.insert(name.into(), self.object.symbols.push(retired));
            } else {
                self.symbols.states[old].meaning = Meaning::Undefined;
            }
        }
        self.define(name, Meaning::Expression(value.into()), column)?;
        if let Some(constant) = constant {
            self.constants.set(name, constant);
        }
        Ok(())
    }

    pub(super) fn symbol_directive(&mut self, name: &str, scanner: &mut Scanner) -> Parsed<bool> {
        match name {
            ".globl" | ".global" | ".weak" | ".local" | ".hidden" | ".internal" | ".protected" => {
                self.list(scanner, |this, scanner| this.next_symbol(scanner).map(|symbol| this.qualify(symbol, name)))?;
            }
            ".set" | ".equ" => {
                let column = scanner.column();
                let name = scanner.symbol_name()?;
                scanner.expect(",")?;
                self.assign(&name, column, scanner)?;
            }
            ".type" => {
                let symbol = self.next_symbol(scanner)?;
                scanner.eat(",");
                _ = scanner.eat("@") || scanner.eat("%");
                let types = [elf::STT_FUNC, elf::STT_OBJECT, elf::STT_NOTYPE];
                let position =
                    scanner.expect_one_of(&["function", "object", "notype", "STT_FUNC", "STT_OBJECT", "STT_NOTYPE"])?;
                self.symbols.states[symbol].ty = types[position % types.len()];
            }
            ".amdgpu_hsa_kernel" => {
                let symbol = self.next_symbol(scanner)?;
                self.symbols.states[symbol].ty = STT_AMDGPU_HSA_KERNEL;
            }
            ".size" => {
                let symbol = self.next_symbol(scanner)?;
                scanner.expect(",")?;
                let span = self.span(scanner.column());
                self.symbols.states[symbol].size = Some(Size { value: self.bind(scanner.expression()?)?.into(), span });
            }
            ".comm" | ".lcomm" | ".amdgpu_lds" => self.reserve(name, scanner)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn next_symbol(&mut self, scanner: &mut Scanner) -> Parsed<SymbolId> {
        let column = scanner.column();
        Ok(self.symbol_named(&scanner.symbol_name()?, column))
    }

    fn qualify(&mut self, id: SymbolId, directive: &str) {
        let symbol = &mut self.object.symbols[id];
        match directive {
            ".weak" => symbol.binding = Binding::Weak,
            ".protected" => symbol.visibility = SymbolVisibility::Protected,
            ".hidden" | ".internal" => symbol.visibility = SymbolVisibility::Hidden,
            ".local" => {
                symbol.binding = Binding::Local;
                self.symbols.states[id].is_declared_local = true;
            }
            _ if symbol.binding == Binding::Weak => {}
            _ => symbol.binding = Binding::Global,
        }
    }

    /// Reads `NAME, SIZE, ALIGNMENT`, for a variable in LDS or a common one. The latter becomes a weak one in `.bss`.
    fn reserve(&mut self, directive: &str, scanner: &mut Scanner) -> Parsed<()> {
        let start = *scanner;
        let name = scanner.symbol_name()?;
        scanner.expect(",")?;
        let size = self.known_number_in(scanner, 0, i64::MAX)? as u64;
        let alignment = match (directive, scanner.eat(",")) {
            // For this target, `.comm` takes the logarithm.
            (".comm", true) => 1 << self.known_number_in(scanner, 0, 62)?,
            (_, true) => self.known_number_in(scanner, 1, i64::MAX)? as u64,
            (".amdgpu_lds", false) => 4,
            (_, false) => 1,
        };

        let (meaning, binding) = if directive == ".amdgpu_lds" {
            (Meaning::Lds { alignment }, Binding::Global)
        } else {
            let section = self.usual_section(".bss");
            let end = self.object.sections[section].size;
            let offset = end.next_multiple_of(alignment);
            let current = std::mem::replace(&mut self.sections.current, section);
            let filled =
                self.raise_alignment(alignment, start).and_then(|()| self.fill(offset - end + size, &[0], start));
            self.sections.current = current;
            filled?;
            (
                Meaning::Label(Place { section, offset }),
                if directive == ".comm" { Binding::Weak } else { Binding::Local },
            )
        };
        let symbol = self.define(&name, meaning, start.column())?;
        self.describe_object(symbol, size);
        if !self.symbols.states[symbol].is_declared_local {
            self.object.symbols[symbol].binding = binding;
        }
        Ok(())
    }

    pub(super) fn describe_object(&mut self, symbol: SymbolId, size: u64) {
        let state = &mut self.symbols.states[symbol];
        state.ty = elf::STT_OBJECT;
        state.size = Some(Size { value: Bound::Number(size as i64).into(), span: Span::NONE });
    }

    /// Gives the object the definition of each symbol, once all lines are read.
    pub(super) fn define_symbols(&mut self) {
        // The name of a section stands for its start.
        for (section, contents) in &self.object.sections {
            if let Some(&symbol) = self.symbols.by_name.get(&*contents.name)
                && let meaning @ Meaning::Undefined = &mut self.symbols.states[symbol].meaning
            {
                *meaning = Meaning::Label(Place { section, offset: 0 });
                self.object.symbols[symbol].name = TEMPORARY.into();
            }
        }
        for id in self.object.symbols.keys() {
            match self.definition(id) {
                Ok(definition) => self.object.definitions[id] = definition,
                Err(error) => self.errors.push(error),
            }
            let symbol = &mut self.object.symbols[id];
            let has_definition = self.object.definitions[id].is_some();
            symbol.is_function = self.symbols.states[id].ty == elf::STT_FUNC;
            symbol.is_defined = has_definition && !symbol.name.starts_with(TEMPORARY);
            symbol.is_used |= !has_definition && symbol.binding != Binding::Local;
        }
    }

    fn definition(&mut self, id: SymbolId) -> Result<Option<Definition>, Error> {
        let span = self.object.symbols[id].span;
        let value = self.symbol_value(id, Knowledge::Complete, 0).map_err(|message| Error::new(span, message))?;
        let State { mut ty, mut size, meaning, .. } = self.symbols.states[id].clone();
        let (home, offset) = match (value.number(), value.place(), meaning) {
            (Some(number), ..) => (Home::Absolute, number as u64),
            (_, Some(place), _) => (Home::Section(place.section), place.offset),
            (.., Meaning::Lds { alignment }) => (Home::Lds, alignment),
            _ => return Ok(None),
        };

        // A second name for a symbol has its type and its size.
        if let Some(original) = value.base.map(|base| &self.symbols.states[base.symbol]) {
            ty = if ty == elf::STT_NOTYPE { original.ty } else { ty };
            size = size.or(original.size.clone().filter(|_| value.number == 0));
        }
        let size = size.map_or(Ok(0), |Size { value, span }| self.final_number(&value, span))?;
        Ok(Some(Definition { ty, home, offset, size: size as u64 }))
    }
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// The name of one of the definitions of a numbered label, from 1 on. No name in the text has a zero byte.
fn numbered_name(number: &str, definition: u32) -> String {
    format!("{TEMPORARY}{number}\0{definition}")
}

/// How a message calls a symbol.
pub fn shown_name(name: &str) -> &str {
    name.split_once('\0').map_or(name, |(numbered, _)| &numbered[TEMPORARY.len()..])
}
