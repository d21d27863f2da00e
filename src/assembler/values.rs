//! Evaluates expressions over symbols.
//!
//! A value is `base - minus + number`, in which either address may be absent. Two addresses in one section cancel out.
//! What is left of the others is for a relocation.

use super::symbols::{Meaning, TEMPORARY, shown_name};
use super::{Assembler, Place};
use crate::diag::{Error, Span};
use crate::isa::{Expression, ExtraSgprs, Function, Mention, Operator, Parsed, Scanner, SymbolId, Written};
use crate::object::RelocationType;

/// How deep an evaluation may go, through operators and through the symbols that are set to others.
const MAX_DEPTH: u32 = 512;

/// A symbol in an expression.
#[derive(Clone, Copy)]
pub struct Term {
    pub symbol: SymbolId,
    /// What its suffix asks for.
    pub relocation: Option<RelocationType>,
}

/// An expression whose names have been looked up.
pub type Bound = Expression<Term>;

#[derive(Clone, Copy, Default)]
pub struct Value {
    pub base: Option<Base>,
    pub minus: Option<Place>,
    pub number: i64,
}

#[derive(Clone, Copy)]
pub struct Base {
    pub symbol: SymbolId,
    /// `None` if it is in no section of this file.
    pub place: Option<Place>,
    pub relocation: Option<RelocationType>,
}

/// Which symbols an evaluation may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Knowledge {
    NoSymbols,
    /// Those of the lines so far.
    SoFar,
    /// All. One that is undefined is another file's.
    Complete,
}

/// The error is a message for the user.
type Evaluated = Result<Value, String>;

const NOT_RELOCATABLE: &str = "an address can only have a number added, or another address subtracted";

impl Value {
    fn of_number(number: i64) -> Value {
        Value { number, ..Value::default() }
    }

    pub fn number(self) -> Option<i64> {
        (self.base.is_none() && self.minus.is_none()).then_some(self.number)
    }

    /// Where it points, if it is an address in this file.
    pub fn place(self) -> Option<Place> {
        let place = self.base.filter(|base| base.relocation.is_none() && self.minus.is_none())?.place?;
        Some(Place { offset: place.offset.wrapping_add_signed(self.number), ..place })
    }

    fn negated(self) -> Option<Value> {
        match self.number() {
            Some(number) => Some(Value::of_number(number.wrapping_neg())),
            None => Some(Value { minus: Some(self.place()?), ..Value::default() }),
        }
    }

    fn plus(self, other: Value) -> Option<Value> {
        if self.base.and(other.base).is_some() || self.minus.and(other.minus).is_some() {
            return None;
        }
        let sum = Value { base: self.base.or(other.base), minus: None, number: self.number.wrapping_add(other.number) };
        Some(match (sum.place(), self.minus.or(other.minus)) {
            (Some(end), Some(start)) if end.section == start.section => {
                Value::of_number(end.offset.wrapping_sub(start.offset) as i64)
            }
            (_, minus) => Value { minus, ..sum },
        })
    }
}

impl Assembler<'_> {
    pub(super) fn bind(&mut self, written: Written) -> Parsed<Bound> {
        written.try_map(&mut |Mention { name, suffix, column }| {
            let relocation = RelocationType::with_suffix(suffix);
            if relocation.is_none() && !suffix.is_empty() {
                return Err(column.error(format!("there is no relocation {suffix}")));
            }
            Ok(Term { symbol: self.mentioned_symbol(&name, column), relocation })
        })
    }

    /// Reads an expression whose value follows from the lines so far.
    pub(super) fn known_value(&mut self, scanner: &mut Scanner) -> Parsed<Value> {
        let column = scanner.column();
        let bound = self.bind(scanner.expression()?)?;
        self.evaluate(&bound, Knowledge::SoFar).map_err(|message| column.error(message))
    }

    pub(super) fn known_number(&mut self, scanner: &mut Scanner) -> Parsed<i64> {
        let column = scanner.column();
        self.known_value(scanner)?.number().ok_or_else(|| column.error("expected a number, not an address"))
    }

    pub(super) fn known_number_in(&mut self, scanner: &mut Scanner, least: i64, most: i64) -> Parsed<i64> {
        let column = scanner.column();
        match self.known_number(scanner)? {
            value if value < least => Err(column.error(format!("{value} is less than {least}"))),
            value if value > most => Err(column.error(format!("{value} is more than {most}"))),
            value => Ok(value),
        }
    }

    /// The value of an expression that must be a number, once all lines are read.
    pub(super) fn final_number(&mut self, bound: &Bound, span: Span) -> Result<i64, Error> {
        let value = self.evaluate(bound, Knowledge::Complete).map_err(|message| Error::new(span, message))?;
        value.number().ok_or_else(|| Error::new(span, self.why_no_number(value, "expected a number, not an address")))
    }

    fn why_no_number(&self, value: Value, otherwise: &str) -> String {
        match value.base {
            Some(Base { symbol, place: None, .. }) => self.undefined(symbol),
            _ => otherwise.into(),
        }
    }

    pub(super) fn undefined(&self, symbol: SymbolId) -> String {
        format!("'{}' is not defined", shown_name(&self.object.symbols[symbol].name))
    }

    pub(super) fn evaluate(&mut self, bound: &Bound, knowledge: Knowledge) -> Evaluated {
        self.evaluate_at(bound, knowledge, 0)
    }

    fn evaluate_at(&mut self, bound: &Bound, knowledge: Knowledge, depth: u32) -> Evaluated {
        if depth > MAX_DEPTH {
            return Err(format!("this is past the limit on a chain of symbols and operators, which is {MAX_DEPTH}"));
        }
        match bound {
            Expression::Number(number) => Ok(Value::of_number(*number)),
            Expression::Symbol(term) => self.term_value(*term, knowledge, depth + 1),
            Expression::Binary(operator, operands) => {
                let left = self.evaluate_at(&operands[0], knowledge, depth + 1)?;
                let right = self.evaluate_at(&operands[1], knowledge, depth + 1)?;
                self.combine(*operator, left, right)
            }
            Expression::Call(function, arguments) => {
                let mut numbers = Vec::new();
                for argument in arguments {
                    let value = self.evaluate_at(argument, knowledge, depth + 1)?;
                    numbers.push(value.number().ok_or_else(|| self.why_no_number(value, NOT_RELOCATABLE))?);
                }
                Ok(Value::of_number(self.call(*function, &numbers)))
            }
        }
    }

    fn combine(&self, operator: Operator, left: Value, right: Value) -> Evaluated {
        let result = match (operator, left.number(), right.number()) {
            (_, Some(left), Some(right)) => Some(Value::of_number(operator.apply(left, right)?)),
            (Operator::Add, ..) => left.plus(right),
            (Operator::Subtract, ..) => right.negated().and_then(|negated| left.plus(negated)),
            _ => None,
        };
        result.ok_or_else(|| self.why_no_number(left, &self.why_no_number(right, NOT_RELOCATABLE)))
    }

    fn term_value(&mut self, Term { symbol, relocation }: Term, knowledge: Knowledge, depth: u32) -> Evaluated {
        if knowledge == Knowledge::NoSymbols {
            return Err(String::new());
        }
        let value = self.symbol_value(symbol, knowledge, depth)?;
        if let Some(place) = value.place() {
            // A relocation names the symbol itself, and not the one that it is set to.
            return Ok(Value { base: Some(Base { symbol, place: Some(place), relocation }), ..Value::default() });
        }
        match (relocation, value.base) {
            (_, Some(base)) if base.place.is_none() && self.object.symbols[base.symbol].name.starts_with(TEMPORARY) => {
                Err(self.undefined(base.symbol))
            }
            (None, _) => Ok(value),
            (Some(_), Some(base)) => Ok(Value { base: Some(Base { relocation, ..base }), ..value }),
            (Some(RelocationType::Abs32Lo), None) => Ok(Value::of_number(value.number & 0xffff_ffff)),
            (Some(RelocationType::Abs32Hi), None) => Ok(Value::of_number(value.number >> 32)),
            (Some(_), None) => Err("this relocation needs an address".into()),
        }
    }

    pub(super) fn symbol_value(&mut self, symbol: SymbolId, knowledge: Knowledge, depth: u32) -> Evaluated {
        let address = |place| Value { base: Some(Base { symbol, place, relocation: None }), ..Value::default() };
        match self.symbols.states[symbol].meaning.clone() {
            Meaning::Undefined if knowledge != Knowledge::Complete => Err(self.undefined(symbol) + " before this line"),
            Meaning::Undefined | Meaning::Lds { .. } => Ok(address(None)),
            Meaning::Label(place) => Ok(address(Some(place))),
            Meaning::Value(value) => Ok(value),
            Meaning::InProgress => Err(format!("'{}' is defined by means of itself", self.object.symbols[symbol].name)),
            Meaning::Expression(bound) => {
                self.symbols.states[symbol].meaning = Meaning::InProgress;
                let value = self.evaluate_at(&bound, knowledge, depth);
                self.symbols.states[symbol].meaning = value.clone().map_or(Meaning::Expression(bound), Meaning::Value);
                value
            }
        }
    }

    fn call(&self, function: Function, arguments: &[i64]) -> i64 {
        let processor = self.target.processor;
        let count = |number: i64| number.clamp(0, u16::MAX.into()) as u32;
        match (function, arguments) {
            (Function::TotalNumVgprs, &[agprs, vgprs]) => processor.combined_vgprs(count(vgprs), count(agprs)).into(),
            (Function::ExtraSgprs, &[vcc, flat_scratch, xnack_mask]) => {
                let extra = ExtraSgprs { vcc: vcc != 0, flat_scratch: flat_scratch != 0, xnack_mask: xnack_mask != 0 };
                processor.extra_sgprs(extra).into()
            }
            // The first four arguments describe the processor.
            (Function::Occupancy, &[.., most, sgprs, vgprs]) => {
                most.min(processor.waves_for_sgprs(count(sgprs)).min(processor.waves_for_vgprs(count(vgprs))).into())
            }
            _ => function.apply(arguments).expect("the others need no processor"),
        }
    }
}
