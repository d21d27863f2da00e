//! The generator's state: the text so far, and the values in scope.
//!
//! A kernel is a tree of statements, each well defined whatever values it is given. So the shrinker may [`Cut`] any of
//! them; the random choices, and with them all other statements, stay as they were.

use super::memory::REGION_BYTES;
use super::types::{I1, I32, Type, Value, pick};
use fastrand::Rng;
use std::collections::BTreeMap;

/// What stands for the values of a statement that is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    Constant,
    UniformInput,
    DivergentInput,
}

/// The statements to leave out, by number.
pub type Cuts = BTreeMap<usize, Cut>;

pub type Statement = fn(&mut Generator);

/// What one kernel is made of. Each has only some types and kinds of statement, so that those meet often.
pub struct Profile {
    pub types: Vec<Type>,
    /// A kind appears as often as its weight.
    pub statements: Vec<Statement>,
    /// The percentage of statements that prefer uniform operands.
    pub uniformity: u32,
    pub has_flat: bool,
    pub has_permutes: bool,
    /// Denormals are flushed. Where that happens is open, so such a kernel has only floats that are small integers.
    pub flushes: bool,
    /// How narrow integers are passed to functions.
    pub extension: &'static str,
    /// Functions take a copy of their caller's private region.
    pub passes_copy: bool,
    /// Such a kernel has no early return.
    pub has_barriers: bool,
    pub group_size: u32,
    pub groups: u32,
}

#[derive(Clone)]
pub struct Known {
    pub value: Value,
    /// A guess, which only steers the choice of operands.
    uniform: bool,
    used: bool,
}

/// Where in the control flow a statement stands.
#[derive(Clone)]
pub struct Place {
    pub depth: u32,
    /// How often it may run.
    pub trips: u32,
    /// Every work-item of the group comes here together.
    pub converged: bool,
    /// The labels that `break` and `continue` may go to.
    pub jumps: Vec<String>,
}

pub struct Generator<'a> {
    pub rng: Rng,
    pub profile: &'a Profile,
    cuts: &'a Cuts,
    pub statement_count: usize,
    names: u32,
    /// The bytes of the output buffer that are given out.
    pub output_bytes: u32,
    /// The functions that can be called; all have one signature.
    pub callees: Vec<String>,
    pub signature: (Type, Vec<Type>),

    // Of the function that is being written.
    pub text: String,
    pub label: String,
    pub is_kernel: bool,
    pub pool: Vec<Known>,
    /// Each variable's element type and length.
    pub variables: Vec<(Type, u32)>,
    pub place: Place,
    /// How many more statements it gets.
    pub budget: u32,
    wants_uniform: bool,
    /// Whether all of the current statement's operands were uniform.
    pub is_uniform: bool,
}

/// Appends an instruction that gives a value of this type.
macro_rules! define {
    ($g:expr, $ty:expr, $($format:tt)+) => {{ let (ty, text) = ($ty, format!($($format)+)); $g.define(ty, &text) }};
}

/// Appends an instruction whose value has none of the generator's types, and gives its name.
macro_rules! name {
    ($g:expr, $($format:tt)+) => { define!($g, $crate::fuzz::types::I1, $($format)+).name };
}

macro_rules! emit {
    ($g:expr, $($format:tt)+) => {{ let text = format!($($format)+); $g.text.extend(["  ", &text, "\n"]) }};
}

impl<'a> Generator<'a> {
    pub fn new(rng: Rng, profile: &'a Profile, cuts: &'a Cuts) -> Generator<'a> {
        Generator {
            rng,
            profile,
            cuts,
            statement_count: 0,
            names: 0,
            output_bytes: 0,
            callees: Vec::new(),
            signature: (I32, Vec::new()),
            text: String::new(),
            label: String::new(),
            is_kernel: false,
            pool: Vec::new(),
            variables: Vec::new(),
            place: Place { depth: 0, trips: 1, converged: false, jumps: Vec::new() },
            budget: 0,
            wants_uniform: false,
            is_uniform: false,
        }
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        pick(&mut self.rng, choices)
    }

    /// The word with this chance, else nothing.
    pub fn maybe(&mut self, percent: u32, word: &'static str) -> &'static str {
        if self.chance(percent) { word } else { "" }
    }

    pub fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    pub fn define(&mut self, ty: Type, instruction: &str) -> Value {
        let name = self.fresh("%v");
        emit!(self, "{name} = {instruction}");
        Value { ty, name }
    }

    pub fn call(&mut self, ty: Type, intrinsic: &str, args: &[&Value]) -> Value {
        define!(self, ty, "call {ty} @llvm.{intrinsic}({})", list(args))
    }

    pub fn binary(&mut self, op: &str, x: &Value, y: &Value) -> Value {
        define!(self, x.ty, "{op} {x}, {y:#}")
    }

    pub fn compare(&mut self, predicate: &str, x: &Value, y: &Value) -> Value {
        define!(self, x.ty.of(I1), "{} {predicate} {x}, {y:#}", if x.ty.is_float() { "fcmp" } else { "icmp" })
    }

    pub fn select(&mut self, condition: &Value, x: &Value, y: &Value) -> Value {
        define!(self, x.ty, "select {condition}, {x}, {y}")
    }

    pub fn cast(&mut self, op: &str, x: &Value, ty: Type) -> Value {
        if x.ty == ty { x.clone() } else { define!(self, ty, "{op} {x} to {ty}") }
    }

    pub fn resize(&mut self, x: &Value, bits: u32, signed: bool) -> Value {
        let extend = if signed { "sext" } else { "zext" };
        self.cast(if bits < x.ty.bits { "trunc" } else { extend }, x, x.ty.with_bits(bits))
    }

    /// The value with one fixed NaN for any other, whose sign and payload the IR leaves open.
    pub fn settled(&mut self, x: &Value) -> Value {
        if !x.ty.is_float() {
            return x.clone();
        }
        let is_nan = self.compare("uno", x, x);
        self.select(&is_nan, &x.ty.real(f64::NAN), x)
    }

    pub fn start_block(&mut self, label: &str) {
        self.text.extend([label, ":\n"]);
        self.label = label.into();
    }

    /// Puts a statement's result in scope.
    pub fn offer(&mut self, value: Value) {
        self.pool.push(Known { value, uniform: self.is_uniform, used: false });
    }

    /// One of the kernel's types that passes the test, if any does; most often that of a recent value.
    pub fn type_where(&mut self, test: impl Fn(Type) -> bool) -> Option<Type> {
        let recent = self.pool.iter().rev().take(4).map(|known| known.value.ty);
        let types: Vec<Type> = recent.chain(self.profile.types.iter().copied()).filter(|&ty| test(ty)).collect();
        (!types.is_empty()).then(|| self.pick(&types))
    }

    pub fn any_type(&mut self) -> Type {
        self.type_where(|_| true).expect("a kernel has types")
    }

    /// A value in scope, a recent one most often; else an input.
    pub fn variable_operand(&mut self, ty: Type) -> Value {
        let fits = |known: &Known| known.value.ty == ty && (known.uniform || !self.wants_uniform);
        let candidates: Vec<usize> = (0..self.pool.len()).rev().filter(|&index| fits(&self.pool[index])).collect();
        if candidates.is_empty() || self.chance(10) {
            let uniform = self.wants_uniform || self.chance(20);
            return self.input(ty, uniform);
        }
        let reach = if self.chance(60) { candidates.len().min(2) } else { candidates.len() };
        let index = self.pick(&candidates[..reach]);
        // A used value is sometimes still written out, to give it a second use.
        self.pool[index].used |= self.rng.u8(..5) > 0;
        self.is_uniform &= self.pool[index].uniform;
        self.pool[index].value.clone()
    }

    pub fn operand(&mut self, ty: Type) -> Value {
        if self.chance(20) {
            return ty.constant(&mut self.rng);
        }
        let value = self.variable_operand(ty);
        if self.chance(20) { self.modified(&value) } else { value }
    }

    pub fn operands<const N: usize>(&mut self, ty: Type) -> [Value; N] {
        std::array::from_fn(|_| self.operand(ty))
    }

    /// An i32 below `count`.
    pub fn index_below(&mut self, count: u32) -> Value {
        if self.chance(40) {
            return I32.number(self.rng.u32(..count).into());
        }
        let any = self.variable_operand(I32);
        self.binary("urem", &any, &I32.number(count.into()))
    }

    /// Writes a statement that the shrinker may cut.
    pub fn statement(&mut self, write: impl FnOnce(&mut Self)) {
        let (id, start, label, scope) = (self.statement_count, self.text.len(), self.label.clone(), self.pool.len());
        self.statement_count += 1;
        self.wants_uniform = self.chance(self.profile.uniformity);
        self.is_uniform = true;
        write(self);
        let Some(&cut) = self.cuts.get(&id) else { return };
        self.text.truncate(start);
        self.label = label;
        let (rng, is_uniform) = (std::mem::replace(&mut self.rng, Rng::with_seed(id as u64)), self.is_uniform);
        for index in scope..self.pool.len() {
            let ty = self.pool[index].value.ty;
            self.pool[index].value = match cut {
                Cut::Constant => ty.constant(&mut self.rng),
                _ => self.input(ty, cut == Cut::UniformInput),
            };
        }
        (self.rng, self.is_uniform) = (rng, is_uniform);
    }

    /// Writes up to `count` statements, whose values stay in scope.
    pub fn statements(&mut self, count: u32) {
        for _ in 0..count {
            let Some(left) = self.budget.checked_sub(1) else { return };
            self.budget = left;
            let write = self.pick(&self.profile.statements);
            self.statement(write);
        }
    }

    /// Runs `write` in a scope of its own, at whose end the values that nothing used are written out.
    pub fn scope<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.pool.len();
        let result = write(self);
        let mut unused: Vec<Known> = self.pool.drain(start..).filter(|known| !known.used).collect();
        if self.chance(30) {
            self.rng.shuffle(&mut unused);
        }
        unused.iter().for_each(|known| self.statement(|g| g.output(&known.value)));
        result
    }
}

impl Profile {
    /// An argument's or a parameter's text.
    pub fn passed(&self, value: &Value) -> String {
        let is_narrow = !value.ty.is_float() && value.ty.lanes.is_none() && value.ty.bits < 32;
        format!(", {} {}{value:#}", value.ty, if is_narrow { self.extension } else { "" })
    }

    pub fn passed_copy(&self, name: &str) -> String {
        let copy = format!(", ptr addrspace(5) byval([{REGION_BYTES} x i8]) align 16 {name}");
        if self.passes_copy { copy } else { String::new() }
    }
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
