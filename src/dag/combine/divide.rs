//! Float division and square roots, from the hardware's estimates.
//!
//! They are correctly rounded, but for the default f16 forms and where flags or `!fpmath` allow less. docs/accuracy.md
//! has the table. In this file `n` is a numerator and `d` a denominator.

use super::float::{DIV_FIXUP, FMA, MUL, RCP, RSQ, SQRT, for_format};
use crate::dag::graph::Dag;
use crate::dag::inst::Operand;
use crate::dag::node::{Node, Shape, Unit};
use crate::fold::Format::{self, Double, Half, Single};
use crate::ir::Flags;
use crate::isa::{Condition, Hwreg, Number, Opcode, Opcode::*};
use crate::target::Denormals;

/// The classes of `v_cmp_class` that are their own roots: the zeros and +∞.
const OWN_ROOTS: u32 = 0x260;

/// The float mode in which the steps of a division run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum StepMode {
    /// The function's own.
    Unchanged,
    /// The function may flush f32 denormals, but a residual can be one. So the mode is switched around the steps.
    KeepDenormals,
}

/// A float as `significand * 2^exponent`.
struct SplitFloat {
    significand: Node,
    exponent: Node,
}

fn power_of_two(exponent: i32) -> f64 {
    2f64.powi(exponent)
}

/// Division.
impl Dag<'_> {
    /// Picks the cheapest expansion that the flags allow.
    pub fn fdiv(&mut self, format: Format, n: Node, d: Node) -> Node {
        // n / c  =>  n * (1 / c)
        if let Some(inverse) = self.constant_inverse(format, d) {
            return self.fmul(format, n, inverse);
        }

        let flags = self.flags;
        let is_reciprocal = self.as_f64(format, n).is_some_and(|constant| constant.abs() == 1.0);
        let flushes = self.denormals(format) == Denormals::Flush;
        match format {
            Half if flags.intersects(Flags::ARCP | Flags::AFN) => self.divide_by_reciprocal(format, n, d),
            Half if self.is_promoted(format) => {
                let n = self.convert(n, Half, Single);
                let d = self.convert(d, Half, Single);
                // No step on two halves comes near the denormals.
                let quotient = self.divide_scaled(Single, n, d, StepMode::Unchanged);
                self.convert(quotient, Single, Half)
            }
            Half if is_reciprocal && !self.target.exact_f16 => self.divide_by_reciprocal(format, n, d),
            Half => self.divide_halves(n, d),

            Single if flags.contains(Flags::AFN) => self.divide_by_reciprocal(format, n, d),
            Single if is_reciprocal && flushes && flags.contains(Flags::ULP_1) => {
                self.divide_by_reciprocal(format, n, d)
            }
            Single if flushes && flags.contains(Flags::ULP_2_5) => self.fdiv_fast(n, d),
            Single if flags.contains(if is_reciprocal { Flags::ULP_1 } else { Flags::ULP_2_5 }) => {
                self.divide_significands(n, d)
            }
            Single if self.may_flush(format) => self.divide_scaled(format, n, d, StepMode::KeepDenormals),
            Single => self.divide_scaled(format, n, d, StepMode::Unchanged),

            _ if flags.contains(Flags::AFN) => self.divide_unscaled(n, d),
            _ => self.divide_scaled(format, n, d, StepMode::Unchanged),
        }
    }

    fn as_f64(&self, format: Format, node: Node) -> Option<f64> {
        Some(self.as_float(format, node)?.to_f64())
    }

    /// The reciprocal of a constant, if multiplying by it is close enough.
    fn constant_inverse(&mut self, format: Format, d: Node) -> Option<Node> {
        let constant = self.as_float(format, d)?;
        if constant.is_denormal() {
            return None;
        }
        let inverse = self.float(format, 1.0 / constant.to_f64());
        let rounded = self.as_float(format, inverse)?;
        let is_normal = rounded.to_f64().is_normal() && !rounded.is_denormal();
        let may_be_inexact = self.flags.intersects(Flags::ARCP | Flags::AFN | Flags::ULP_2);
        let is_close = may_be_inexact || constant.exact_inverse().is_some();
        if is_normal && is_close { Some(inverse) } else { None }
    }

    fn divide_by_reciprocal(&mut self, format: Format, n: Node, d: Node) -> Node {
        match self.as_f64(format, n) {
            // 1 / d  =>  rcp(d)
            Some(1.0) => self.float_op(RCP, format, &[d]),
            // -1 / d  =>  rcp(-d)
            Some(-1.0) => {
                let negated = self.fneg(format, d);
                self.float_op(RCP, format, &[negated])
            }
            // n / d  =>  n * rcp(d)
            _ => {
                let reciprocal = self.float_op(RCP, format, &[d]);
                self.fmul(format, n, reciprocal)
            }
        }
    }

    /// `n * rcp(d)` in floats, which is off by so little that it misrounds only next to a tie. The exact form corrects
    /// it with one more step.
    fn divide_halves(&mut self, n: Node, d: Node) -> Node {
        let wide_n = self.convert(n, Half, Single);
        let wide_d = self.convert(d, Half, Single);
        let reciprocal = self.vector(v_rcp_f32, &[wide_d]);
        let mut quotient = self.fmul(Single, wide_n, reciprocal);
        if self.target.exact_f16 {
            let residual = self.residual(Single, wide_n, wide_d, quotient);
            quotient = self.fma(Single, residual, reciprocal, quotient);
        }
        let half = self.convert(quotient, Single, Half);
        self.vector(v_div_fixup_f16, &[half, d, n])
    }

    /// `total - a * b`, rounded once.
    fn residual(&mut self, format: Format, total: Node, a: Node, b: Node) -> Node {
        let negated = self.fneg(format, a);
        self.fma(format, negated, b, total)
    }

    /// A quotient to 2.5 ulp, with denormals flushed. A denominator whose reciprocal would be flushed is scaled first:
    ///
    /// ```text
    /// n / d  =>  n * rcp(d * s) * s, where s = |d| > 2^96 ? 2^-32 : 1
    /// ```
    pub fn fdiv_fast(&mut self, n: Node, d: Node) -> Node {
        let limit = self.float(Single, power_of_two(96));
        let small = self.float(Single, power_of_two(-32));
        let one = self.float(Single, 1.0);
        let magnitude = self.fabs(Single, d);
        let is_large = self.fcompare(Condition::Gt, Single, magnitude, limit);
        let scale = self.select(is_large, small, one);

        let scaled_d = self.fmul(Single, d, scale);
        let quotient = self.divide_by_reciprocal(Single, n, scaled_d);
        self.fmul(Single, quotient, scale)
    }

    /// A quotient to 2.5 ulp, or a reciprocal to 1 ulp, with denormals:
    ///
    /// ```text
    /// (a * 2^i) / (b * 2^j)  =>  ldexp(a * rcp(b), i - j)
    /// ```
    fn divide_significands(&mut self, n: Node, d: Node) -> Node {
        let d = self.split_float(d);
        let moderate = power_of_two(-64)..power_of_two(64);
        let n = match self.as_f64(Single, n) {
            Some(constant) if moderate.contains(&constant.abs()) => {
                SplitFloat { significand: n, exponent: self.int(0) }
            }
            _ => self.split_float(n),
        };
        let quotient = self.divide_by_reciprocal(Single, n.significand, d.significand);
        let exponent = self.sub(n.exponent, d.exponent);
        self.ldexp(Single, quotient, exponent)
    }

    fn split_float(&mut self, value: Node) -> SplitFloat {
        let mut significand = self.vector(v_frexp_mant_f32, &[value]);
        if self.target.processor.fract_bug {
            let magnitude = self.fabs(Single, value);
            let infinity = self.float(Single, f64::INFINITY);
            let is_finite = self.fcompare(Condition::Lt, Single, magnitude, infinity);
            significand = self.select(is_finite, significand, value);
        }
        SplitFloat { significand, exponent: self.vector(v_frexp_exp_i32_f32, &[value]) }
    }

    /// The correctly rounded quotient, by Newton's steps. `v_div_scale` first moves the operands out of the ranges
    /// where a step would overflow. `v_div_fmas` takes the last step and undoes the scaling, and `v_div_fixup` deals
    /// with zeros, infinities and NaNs.
    fn divide_scaled(&mut self, format: Format, n: Node, d: Node, mode: StepMode) -> Node {
        let scale = if format == Double { v_div_scale_f64 } else { v_div_scale_f32 };
        let scaled_d = self.vector(scale, &[d, d, n]);
        let scaled_n = self.vector(scale, &[n, d, n]);
        let one = self.float(format, 1.0);
        let minus_d = self.fneg(format, scaled_d);
        let mut reciprocal = self.vector(for_format(RCP, format), &[scaled_d]);

        let step = |dag: &mut Self, family, args: &[Node]| match mode {
            StepMode::Unchanged => dag.vector(for_format(family, format), args),
            StepMode::KeepDenormals => dag.strict(for_format(family, format), args),
        };
        let old_mode = match mode {
            StepMode::Unchanged => None,
            StepMode::KeepDenormals => Some(self.keep_f32_denormals()),
        };

        // r += r * (1 - d * r)
        let error = step(self, FMA, &[minus_d, reciprocal, one]);
        reciprocal = step(self, FMA, &[error, reciprocal, reciprocal]);
        if format == Double {
            // The steps approach from below, and the reciprocal of a significand of all ones lies just above a tie. An
            // error that is a little too large makes up for its own square, which the step leaves out.
            let error = self.fma(format, minus_d, reciprocal, one);
            let error = self.add64_const(error, 1 << 10);
            reciprocal = self.fma(format, error, reciprocal, reciprocal);
        }

        // q = n * r, and then q += r * (n - d * q)
        let mut quotient = step(self, MUL, &[scaled_n, reciprocal]);
        let mut residual = step(self, FMA, &[minus_d, quotient, scaled_n]);
        if format == Single {
            quotient = step(self, FMA, &[residual, reciprocal, quotient]);
            residual = step(self, FMA, &[minus_d, quotient, scaled_n]);
        }
        if let Some(old_mode) = old_mode {
            self.set_f32_denormals(old_mode);
        }

        let is_scaled = if format == Double && self.target.processor.div_scale_f64_bug {
            // The flag of `v_div_scale_f64` is unusable here. The quotient is scaled if exactly one operand is.
            let n_moved = self.high_dwords_differ(n, scaled_n);
            let d_moved = self.high_dwords_differ(d, scaled_d);
            self.xor(n_moved, d_moved)
        } else {
            self.carry_out(scaled_n)
        };
        let rounded = self.div_fmas(format, residual, reciprocal, quotient, is_scaled);
        self.vector(for_format(DIV_FIXUP, format), &[rounded, d, n])
    }

    fn high_dwords_differ(&mut self, a: Node, b: Node) -> Node {
        let a = self.part(a, 1);
        let b = self.part(b, 1);
        self.compare(Condition::Lg, Number::U32, a, b)
    }

    /// Has the hardware keep f32 denormals for the [`Dag::strict`] nodes that follow, and gives the mode as it was.
    fn keep_f32_denormals(&mut self) -> Operand {
        let mut old_mode = Operand::Imm(self.denormals(Single) as u64);
        if self.target.f32_denormals_dynamic {
            old_mode = self.temporary(Shape::DWORD, Unit::Scalar).into();
            self.add_ordered(s_getreg_b32, &[old_mode], &[Operand::Imm(Hwreg::F32_DENORMALS.bits())]);
        }
        self.set_f32_denormals(Operand::Imm(Denormals::Keep as u64));
        old_mode
    }

    fn set_f32_denormals(&mut self, mode: Operand) {
        let opcode = if matches!(mode, Operand::Imm(_)) { s_setreg_imm32_b32 } else { s_setreg_b32 };
        self.add_ordered(opcode, &[], &[Operand::Imm(Hwreg::F32_DENORMALS.bits()), mode]);
    }

    /// A double's quotient to 1 ulp, for a denominator whose reciprocal is a normal number.
    fn divide_unscaled(&mut self, n: Node, d: Node) -> Node {
        let one = self.float(Double, 1.0);
        let reciprocal = self.vector(v_rcp_f64, &[d]);
        let error = self.residual(Double, one, d, reciprocal);
        let reciprocal = self.fma(Double, error, reciprocal, reciprocal);

        let estimate = if n == one { reciprocal } else { self.fmul(Double, n, reciprocal) };
        let residual = self.residual(Double, n, d, estimate);
        let quotient = self.fma(Double, residual, reciprocal, estimate);
        if self.flags.contains(Flags::NINF) { quotient } else { self.vector(v_div_fixup_f64, &[quotient, d, n]) }
    }
}

/// Square roots.
impl Dag<'_> {
    /// `1 / sqrt(x)  =>  rsq(x)`, where the division's flags and the root's allow that.
    pub fn rsq(&mut self, format: Format, value: Node, root_flags: Flags) -> Option<Node> {
        let both = self.flags & root_flags;
        match format {
            Half if !self.is_promoted(format) && !self.target.exact_f16 => Some(self.vector(v_rsq_f16, &[value])),
            Half | Single if both.contains(Flags::AFN) => Some(self.float_op(RSQ, format, &[value])),
            Single if both.contains(Flags::CONTRACT | Flags::ULP_1) => Some(self.estimate_root(v_rsq_f32, value)),
            _ => None,
        }
    }

    pub fn sqrt(&mut self, format: Format, value: Node) -> Node {
        let allows_estimate = self.flags.intersects(Flags::AFN | Flags::ULP_1);
        match format {
            Half if allows_estimate || !self.is_promoted(format) && !self.target.exact_f16 => {
                self.float_op(SQRT, format, &[value])
            }
            Half => {
                let single = self.convert(value, Half, Single);
                let root = self.nearest_root(single);
                self.convert(root, Single, Half)
            }
            Single if self.flags.contains(Flags::AFN) => self.vector(v_sqrt_f32, &[value]),
            Single if allows_estimate => self.estimate_root(v_sqrt_f32, value),
            Single => self.scale_small_input(value, -48, Self::nearest_root),
            _ => self.double_root(value),
        }
    }

    /// `v_sqrt_f32` or `v_rsq_f32`, which take a denormal for zero.
    fn estimate_root(&mut self, opcode: Opcode, value: Node) -> Node {
        if self.flushes_inputs(Single) {
            return self.vector(opcode, &[value]);
        }
        let undo = if opcode == v_rsq_f32 { 48 } else { -48 };
        self.scale_small_input(value, undo, |dag, input| dag.vector(opcode, &[input]))
    }

    /// `root(x)  =>  x < 2^-64 ? root(x * 2^96) * 2^undo : root(x)`
    fn scale_small_input(&mut self, value: Node, undo: i32, root: impl FnOnce(&mut Self, Node) -> Node) -> Node {
        let limit = self.float(Single, power_of_two(-64));
        let scale = self.float(Single, power_of_two(96));
        let is_small = self.fcompare(Condition::Lt, Single, value, limit);
        let scaled = self.fmul(Single, value, scale);
        let input = self.select(is_small, scaled, value);

        let result = root(self, input);

        let undo = self.float(Single, power_of_two(undo));
        let restored = self.fmul(Single, result, undo);
        self.select(is_small, restored, result)
    }

    /// The correctly rounded root of a float that is not tiny. With `s` for the estimate, it is the float below if
    /// `x <= below * s`, the float above if `x > above * s`, and else `s`. For zero, infinity and NaN, neither holds.
    fn nearest_root(&mut self, value: Node) -> Node {
        let estimate = self.vector(v_sqrt_f32, &[value]);
        let zero = self.int(0);
        let mut best = estimate;
        for (ulps, condition) in [(-1i32, Condition::Le), (1, Condition::Gt)] {
            let neighbour = self.add_const(estimate, ulps as u32);
            let residual = self.residual(Single, value, neighbour, estimate);
            let is_better = self.fcompare(condition, Single, residual, zero);
            best = self.select(is_better, neighbour, best);
        }
        best
    }

    /// One Goldschmidt step on the root and on half its reciprocal, and then two Newton's steps on the root.
    fn double_root(&mut self, value: Node) -> Node {
        let limit = self.float(Double, power_of_two(-767));
        let is_small = self.fcompare(Condition::Lt, Double, value, limit);
        let scale = self.bool_to_int(is_small, 256);
        let undo = self.bool_to_int(is_small, -128i32 as u32);
        let x = self.ldexp(Double, value, scale);

        // g = x * rsq(x) and h = rsq(x) / 2; then both grow by the factor 1 + (1/2 - h * g)
        let half = self.float(Double, 0.5);
        let estimate = self.vector(v_rsq_f64, &[x]);
        let root = self.fmul(Double, x, estimate);
        let half_reciprocal = self.fmul(Double, estimate, half);
        let error = self.residual(Double, half, half_reciprocal, root);
        let mut root = self.fma(Double, root, error, root);
        let half_reciprocal = self.fma(Double, half_reciprocal, error, half_reciprocal);

        // g += h * (x - g * g)
        for _ in 0..2 {
            let residual = self.residual(Double, x, root, root);
            root = self.fma(Double, residual, half_reciprocal, root);
        }

        let root = self.ldexp(Double, root, undo);
        let classes = self.int(OWN_ROOTS);
        let is_own_root = self.class(Double, x, classes);
        let x = self.low_high(x);
        let root = self.low_high(root);
        let result = self.select_pieces(is_own_root, &x, &root);
        self.tuple(&result)
    }
}
