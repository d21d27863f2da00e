//! Appends single instructions to the function that is being written.

use super::generator::Generator;
use super::types::{I1, Sign, Type, Value};
use std::fmt::Display;

/// Appends a line of IR.
macro_rules! emit {
    ($g:expr, $($format:tt)+) => {{
        let line = format!($($format)+);
        $g.function.text.extend(["  ", &line, "\n"])
    }};
}

/// Appends an instruction, and gives the name of its result.
macro_rules! name {
    ($g:expr, $($format:tt)+) => {{
        let instruction = format!($($format)+);
        let name = $g.fresh("%v");
        emit!($g, "{name} = {instruction}");
        name
    }};
}

/// Appends an instruction, and gives its result as a value of this type.
macro_rules! define {
    ($g:expr, $ty:expr, $($format:tt)+) => {
        $crate::fuzz::types::Value { ty: $ty, name: name!($g, $($format)+) }
    };
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(", ")
}

impl Generator<'_> {
    pub fn call(&mut self, ty: Type, intrinsic: &str, args: &[&Value]) -> Value {
        define!(self, ty, "call {ty} @llvm.{intrinsic}({})", list(args))
    }

    /// `op` may end in flags.
    pub fn binary(&mut self, op: &str, x: &Value, y: &Value) -> Value {
        define!(self, x.ty, "{op} {x}, {y:#}")
    }

    /// A binary operation whose second operand is a constant.
    pub fn binary_with(&mut self, op: &str, x: &Value, constant: impl Into<i128>) -> Value {
        self.binary(op, x, &x.ty.number(constant))
    }

    pub fn not(&mut self, x: &Value) -> Value {
        self.binary_with("xor", x, -1)
    }

    pub fn compare(&mut self, predicate: &str, x: &Value, y: &Value) -> Value {
        let op = if x.ty.is_float() { "fcmp" } else { "icmp" };
        define!(self, x.ty.with_scalar(I1), "{op} {predicate} {x}, {y:#}")
    }

    pub fn compare_with(&mut self, predicate: &str, x: &Value, constant: impl Into<i128>) -> Value {
        self.compare(predicate, x, &x.ty.number(constant))
    }

    pub fn select(&mut self, condition: &Value, x: &Value, y: &Value) -> Value {
        define!(self, x.ty, "select {condition}, {x}, {y}")
    }

    pub fn freeze(&mut self, x: &Value) -> Value {
        define!(self, x.ty, "freeze {x}")
    }

    /// Appends nothing if the value has the type already.
    pub fn cast(&mut self, op: &str, x: &Value, ty: Type) -> Value {
        if x.ty == ty { x.clone() } else { define!(self, ty, "{op} {x} to {ty}") }
    }

    /// Truncates or extends an integer.
    pub fn resize(&mut self, x: &Value, bits: u32, sign: Sign) -> Value {
        let op = if bits < x.ty.bits { "trunc" } else { sign.choose("sext", "zext") };
        self.cast(op, x, x.ty.with_bits(bits))
    }

    /// The low bits of an integer, extended to its own type again.
    pub fn low_bits(&mut self, x: &Value, bits: u32, sign: Sign) -> Value {
        let narrow = self.resize(x, bits, sign);
        self.resize(&narrow, x.ty.bits, sign)
    }

    /// The value with one fixed NaN in place of any other, whose sign and payload the IR leaves open.
    pub fn with_fixed_nan(&mut self, x: &Value) -> Value {
        if x.ty.is_int() {
            return x.clone();
        }
        let is_nan = self.compare("uno", x, x);
        self.select(&is_nan, &x.ty.real(f64::NAN), x)
    }

    /// Whether a float's size is below a limit.
    pub fn is_smaller_than(&mut self, x: &Value, limit: f64) -> Value {
        let size = self.call(x.ty, "fabs", &[x]);
        self.compare("olt", &size, &x.ty.real(limit))
    }

    pub fn start_block(&mut self, label: &str) {
        self.function.text.extend([label, ":\n"]);
        self.function.label = label.into();
    }

    /// Ends the current block with a branch to a new one.
    pub fn fall_into(&mut self, label: &str) {
        emit!(self, "br label %{label}");
        self.start_block(label);
    }

    /// Writes `condition ? then() : otherwise`, with a branch and a phi.
    pub fn if_else(&mut self, condition: &Value, then: impl FnOnce(&mut Self) -> Value, otherwise: &Value) -> Value {
        let before = self.function.label.clone();
        let taken = self.fresh("then");
        let end = self.fresh("end");
        emit!(self, "br {condition}, label %{taken}, label %{end}");
        self.start_block(&taken);
        let value = then(self);
        let last = self.function.label.clone();
        self.fall_into(&end);
        define!(self, value.ty, "phi {} [{value:#}, %{last}], [{otherwise:#}, %{before}]", value.ty)
    }
}
