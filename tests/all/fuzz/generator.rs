//! The generator's state, and its choice of types and operands.
//!
//! A kernel is a tree of statements, each well defined whatever values it is given. So the shrinker may [`Cut`] any of
//! them. A statement is generated even if it is cut, which keeps the random choices, and with them all other
//! statements, as they were.

use super::constants::{chance, pick};
use super::function::{Definition, FunctionState, Signature};
use super::profile::Profile;
use super::types::{FLOAT, I1, I32, Sign, Type, Value};
use fastrand::Rng;
use std::collections::BTreeMap;

const INT_PREDICATES: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
const FLOAT_PREDICATES: [&str; 16] =
    ["oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true", "false"];

/// Whether all work-items of a group agree on a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Uniformity {
    Uniform,
    Divergent,
}

/// What stands for the values of a statement that is left out.
#[derive(Clone, Copy)]
pub enum Cut {
    Constant,
    Input(Uniformity),
}

/// The statements to leave out, by number.
pub type Cuts = BTreeMap<usize, Cut>;

/// A value that statements may use.
pub struct Candidate {
    value: Value,
    /// A guess, which only steers the choice of operands.
    uniformity: Uniformity,
    is_used: bool,
}

pub struct Generator<'a> {
    pub rng: Rng,
    pub profile: &'a Profile,
    cuts: &'a Cuts,
    pub statement_count: usize,
    name_count: u32,
    /// The bytes of the output buffer that are given out.
    pub output_bytes: u32,
    /// The finished functions. One may call only itself and those before it.
    pub functions: Vec<Definition>,
    /// The functions that a `call` statement chooses from. All have `signature`.
    pub callees: Vec<String>,
    pub signature: Signature,
    /// The function that is being written.
    pub function: FunctionState,
    /// Whether the current statement takes only uniform operands.
    prefers_uniform: bool,
    /// A guess at the current statement's result, from its operands so far.
    pub result_uniformity: Uniformity,
}

impl<'a> Generator<'a> {
    pub fn new(rng: Rng, profile: &'a Profile, cuts: &'a Cuts) -> Generator<'a> {
        Generator {
            rng,
            profile,
            cuts,
            statement_count: 0,
            name_count: 0,
            output_bytes: 0,
            functions: Vec::new(),
            callees: Vec::new(),
            signature: Signature { result: I32, params: Vec::new() },
            function: FunctionState::default(),
            prefers_uniform: false,
            result_uniformity: Uniformity::Divergent,
        }
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        chance(&mut self.rng, percent)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        pick(&mut self.rng, choices)
    }

    /// The word with this chance, and otherwise nothing.
    pub fn maybe(&mut self, percent: u32, word: &'static str) -> &'static str {
        if self.chance(percent) { word } else { "" }
    }

    pub fn sign(&mut self) -> Sign {
        self.pick(&[Sign::Signed, Sign::Unsigned])
    }

    /// `Uniform` with this chance.
    pub fn uniformity(&mut self, percent: u32) -> Uniformity {
        if self.chance(percent) { Uniformity::Uniform } else { Uniformity::Divergent }
    }

    pub fn fresh(&mut self, prefix: &str) -> String {
        self.name_count += 1;
        format!("{prefix}{}", self.name_count)
    }
}

/// Statements and scopes.
impl Generator<'_> {
    /// Puts a statement's result in scope. It must be defined, and have one value whatever the compiler does.
    pub fn offer(&mut self, value: Value) {
        self.function.in_scope.push(Candidate { value, uniformity: self.result_uniformity, is_used: false });
    }

    /// Writes a statement that the shrinker may cut.
    pub fn statement(&mut self, write: impl FnOnce(&mut Self)) {
        let number = self.statement_count;
        self.statement_count += 1;
        let text_length = self.function.text.len();
        let label = self.function.label.clone();
        let first_result = self.function.in_scope.len();

        self.prefers_uniform = self.chance(self.profile.uniform_percentage);
        self.result_uniformity = Uniformity::Uniform;
        write(self);

        if let Some(&cut) = self.cuts.get(&number) {
            self.function.text.truncate(text_length);
            self.function.label = label;
            self.replace_results(first_result, cut, Rng::with_seed(number as u64));
        }
    }

    /// Gives a cut statement's results other values. It draws from `rng`, so that later statements see no change.
    fn replace_results(&mut self, first_result: usize, cut: Cut, rng: Rng) {
        let main_rng = std::mem::replace(&mut self.rng, rng);
        let result_uniformity = self.result_uniformity;
        for index in first_result..self.function.in_scope.len() {
            let ty = self.function.in_scope[index].value.ty;
            self.function.in_scope[index].value = match cut {
                Cut::Constant => self.constant(ty),
                Cut::Input(uniformity) => self.input(ty, uniformity),
            };
        }
        self.rng = main_rng;
        self.result_uniformity = result_uniformity;
    }

    /// Writes up to `count` statements, whose values stay in scope.
    pub fn statements(&mut self, count: u32) {
        for _ in 0..count {
            if self.function.statements_left == 0 {
                return;
            }
            self.function.statements_left -= 1;
            let write = self.pick(&self.profile.statements);
            self.statement(write);
        }
    }

    /// Runs `write` in a scope of its own, at whose end the values that nothing used are written out.
    pub fn scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.function.in_scope.len();
        let result = write(self);
        let mut unused = self.function.in_scope.split_off(start);
        unused.retain(|candidate| !candidate.is_used);
        if self.chance(30) {
            self.rng.shuffle(&mut unused);
        }
        for candidate in unused {
            self.statement(|g| g.output(&candidate.value));
        }
        result
    }
}

/// Types.
impl Generator<'_> {
    /// One of the kernel's types or of the latest values' that passes the test, if any does.
    pub fn type_where(&mut self, test: impl Fn(Type) -> bool) -> Option<Type> {
        let recent = self.function.in_scope.iter().rev().take(4).map(|candidate| candidate.value.ty);
        let types: Vec<Type> = recent.chain(self.profile.types.iter().copied()).filter(|&ty| test(ty)).collect();
        if types.is_empty() { None } else { Some(self.pick(&types)) }
    }

    pub fn any_type(&mut self) -> Type {
        self.type_where(|_| true).expect("a kernel has types")
    }

    /// An integer type that passes the test, as i32 must.
    pub fn int_type_where(&mut self, test: impl Fn(Type) -> bool) -> Type {
        self.type_where(|ty| ty.is_int() && test(ty)).unwrap_or(I32)
    }

    pub fn int_type(&mut self) -> Type {
        self.int_type_where(|_| true)
    }

    pub fn float_type(&mut self) -> Type {
        self.type_where(Type::is_float).unwrap_or(FLOAT)
    }
}

/// Operands.
impl Generator<'_> {
    pub fn constant(&mut self, ty: Type) -> Value {
        ty.random_constant(&mut self.rng)
    }

    /// A value in scope, most often a recent one; or else an input.
    pub fn variable_operand(&mut self, ty: Type) -> Value {
        let in_scope = &self.function.in_scope;
        let fits = |candidate: &Candidate| {
            candidate.value.ty == ty && (candidate.uniformity == Uniformity::Uniform || !self.prefers_uniform)
        };
        let mut latest_first: Vec<usize> = (0..in_scope.len()).rev().filter(|&index| fits(&in_scope[index])).collect();
        if latest_first.is_empty() || self.chance(10) {
            let uniformity = self.uniformity(if self.prefers_uniform { 100 } else { 20 });
            return self.input(ty, uniformity);
        }
        if self.chance(60) {
            latest_first.truncate(2);
        }

        let index = self.pick(&latest_first);
        // A used value is sometimes still written out, to give it a second use.
        let counts_as_use = self.chance(80);
        let candidate = &mut self.function.in_scope[index];
        candidate.is_used |= counts_as_use;
        if candidate.uniformity == Uniformity::Divergent {
            self.result_uniformity = Uniformity::Divergent;
        }
        candidate.value.clone()
    }

    pub fn operand(&mut self, ty: Type) -> Value {
        if self.chance(20) {
            return self.constant(ty);
        }
        let value = self.variable_operand(ty);
        if self.chance(20) { self.modified(&value) } else { value }
    }

    pub fn operands<const N: usize>(&mut self, ty: Type) -> [Value; N] {
        std::array::from_fn(|_| self.operand(ty))
    }

    /// An operand whose every bit the IR defines, so that it may be read as another type.
    pub fn exact_operand(&mut self, ty: Type) -> Value {
        let value = self.operand(ty);
        self.with_fixed_nan(&value)
    }

    /// The value under an operation that selection may fold into its user.
    pub fn modified(&mut self, x: &Value) -> Value {
        if x.ty.is_float() {
            let x = if self.chance(50) { self.call(x.ty, "fabs", &[x]) } else { x.clone() };
            return if self.chance(60) { define!(self, x.ty, "fneg {x}") } else { x };
        }
        let width = x.ty.bits;
        let field = self.field_width(width);
        let amount = self.pick(&[width - field, width - field, width - field, width - field, field, 0]).min(width - 1);
        match self.rng.u8(..7) {
            0 => self.not(x),
            1 => self.binary("sub", &x.ty.number(0), x),
            2 | 3 => {
                let shift = self.pick(&["shl", "lshr", "ashr"]);
                self.binary_with(shift, x, amount)
            }
            _ => {
                let x = if self.chance(30) { self.binary_with("lshr", x, amount) } else { x.clone() };
                let sign = self.sign();
                self.low_bits(&x, field, sign)
            }
        }
    }

    /// A width from 1 to `most`, most often one for which the hardware has a shorter instruction.
    pub fn field_width(&mut self, most: u32) -> u32 {
        if self.chance(30) {
            return self.rng.u32(1..=most);
        }
        self.pick(&[1, 8, 8, 16, 16, 22, 23, 24, 24, 31, 32]).min(most)
    }

    /// An i32 below `count`.
    pub fn index_below(&mut self, count: u32) -> Value {
        if self.chance(40) {
            return I32.number(self.rng.u32(..count));
        }
        let any = self.variable_operand(I32);
        self.binary_with("urem", &any, count)
    }

    /// A shift amount that is below the width.
    pub fn shift_amount(&mut self, ty: Type) -> Value {
        match self.rng.u8(..4) {
            0 => ty.number(self.pick(&[1, 8, 16, 24, 31, 32, 33, ty.bits - 1]) % ty.bits),
            1 => ty.by_lane(|| ty.int_text(self.rng.u32(..ty.bits).into())),
            _ => {
                let any = self.operand(ty);
                self.binary_with("and", &any, (1 << ty.bits.ilog2()) - 1)
            }
        }
    }

    pub fn predicate(&mut self, ty: Type) -> &'static str {
        if ty.is_float() { self.pick(&FLOAT_PREDICATES) } else { self.pick(&INT_PREDICATES) }
    }

    pub fn random_compare(&mut self, x: &Value, y: &Value) -> Value {
        let predicate = self.predicate(x.ty);
        self.compare(predicate, x, y)
    }

    /// A comparison of two values of this type.
    pub fn comparison(&mut self, ty: Type) -> Value {
        let x = self.variable_operand(ty);
        let y = self.operand(ty);
        self.random_compare(&x, &y)
    }

    /// An i1 that often goes both ways.
    pub fn condition(&mut self) -> Value {
        match self.rng.u8(..8) {
            0 | 1 => self.variable_operand(I1),
            2 | 3 => {
                let any = self.variable_operand(I32);
                let mask = self.pick(&[1, 2, 3, 4, 8]);
                let bits = self.binary_with("and", &any, mask);
                let predicate = self.pick(&["eq", "ne"]);
                self.compare_with(predicate, &bits, 0)
            }
            4 => {
                let op = self.pick(&["and", "or", "xor"]);
                let x = self.comparison(I32);
                let y = self.variable_operand(I1);
                self.binary(op, &x, &y)
            }
            _ => {
                let ty = self.any_type().scalar();
                self.comparison(ty)
            }
        }
    }
}
