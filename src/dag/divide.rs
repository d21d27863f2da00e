//! Float division and square roots, from the hardware's estimates. They are correctly rounded, but for the default f16
//! forms and where flags or `!fpmath` allow less; docs/accuracy.md has the table.

use super::float::{DIV_FIXUP, FMA, MUL, RCP, RSQ, SQRT, member};
use super::node::{Dag, Node};
use crate::fold::Format::{self, Double, Half, Single};
use crate::ir::Flags;
use crate::isa::{Condition, Number, Opcode, Opcode::*};
use crate::target::Denormals;

/// The classes of `v_cmp_class` that are their own roots: the zeros and +∞.
const OWN_ROOTS: u32 = 0x260;

fn power_of_two(exponent: i32) -> f64 {
    2f64.powi(exponent)
}

impl Dag<'_> {
    pub fn fdiv(&mut self, format: Format, numerator: Node, denominator: Node) -> Node {
        let flags = self.flags;
        if let Some(inverse) = self.constant_inverse(format, denominator) {
            return self.fmul(format, numerator, inverse);
        }
        let is_unit = self.unit_sign(format, numerator).is_some();
        let is_flushed = self.denormals(format) == Denormals::Flush;
        match format {
            Half if flags.intersects(Flags::ARCP | Flags::AFN) => self.by_reciprocal(format, numerator, denominator),
            Half if self.is_promoted(format) => {
                let [n, d] = [numerator, denominator].map(|half| self.convert(half, Half, Single));
                // No step on two halves comes near the denormals.
                let quotient = self.scaled_division(Single, n, d, false);
                self.convert(quotient, Single, Half)
            }
            Half if is_unit && !self.target.exact_f16 => self.by_reciprocal(format, numerator, denominator),
            Half => self.half_division(numerator, denominator),
            Single if flags.contains(Flags::AFN) => self.by_reciprocal(format, numerator, denominator),
            Single if is_unit && is_flushed && flags.contains(Flags::ULP_1) => {
                self.by_reciprocal(format, numerator, denominator)
            }
            Single if is_flushed && flags.contains(Flags::ULP_2_5) => self.fdiv_fast(numerator, denominator),
            Single if flags.contains(if is_unit { Flags::ULP_1 } else { Flags::ULP_2_5 }) => {
                self.by_significands(numerator, denominator)
            }
            Single => {
                let may_flush = self.denormals(format) != Denormals::Keep || self.target.f32_denormals_dynamic;
                self.scaled_division(format, numerator, denominator, may_flush)
            }
            _ if flags.contains(Flags::AFN) => self.unscaled_division(numerator, denominator),
            _ => self.scaled_division(format, numerator, denominator, false),
        }
    }

    /// The reciprocal of a constant, if multiplying by it is close enough.
    fn constant_inverse(&mut self, format: Format, denominator: Node) -> Option<Node> {
        let constant = self.as_float(format, denominator).filter(|constant| !constant.is_denormal())?;
        let inverse = self.float(format, 1.0 / constant.to_f64());
        let rounded = self.as_float(format, inverse)?;
        let is_normal = rounded.to_f64().is_normal() && !rounded.is_denormal();
        let is_close =
            self.flags.intersects(Flags::ARCP | Flags::AFN | Flags::ULP_2) || constant.exact_inverse().is_some();
        (is_normal && is_close).then_some(inverse)
    }

    /// Whether a value is -1 or +1, if it is either.
    fn unit_sign(&self, format: Format, value: Node) -> Option<bool> {
        self.as_float(format, value)
            .filter(|constant| constant.to_f64().abs() == 1.0)
            .map(|constant| constant.is_negative())
    }

    fn by_reciprocal(&mut self, format: Format, numerator: Node, denominator: Node) -> Node {
        let sign = self.unit_sign(format, numerator);
        let denominator = if sign == Some(true) { self.fneg(format, denominator) } else { denominator };
        let reciprocal = self.float_op(RCP, format, &[denominator]);
        if sign.is_some() { reciprocal } else { self.fmul(format, numerator, reciprocal) }
    }

    /// The product in floats is off by so little that it misrounds only next to a tie. The exact form corrects it.
    fn half_division(&mut self, numerator: Node, denominator: Node) -> Node {
        let [n, d] = [numerator, denominator].map(|half| self.convert(half, Half, Single));
        let reciprocal = self.vector(v_rcp_f32, &[d]);
        let mut quotient = self.fmul(Single, n, reciprocal);
        if self.target.exact_f16 {
            let residual = self.residual(Single, n, d, quotient);
            quotient = self.fma(Single, residual, reciprocal, quotient);
        }
        let half = self.convert(quotient, Single, Half);
        self.vector(v_div_fixup_f16, &[half, denominator, numerator])
    }

    /// `total - a * b`, rounded once.
    fn residual(&mut self, format: Format, total: Node, a: Node, b: Node) -> Node {
        let negated = self.fneg(format, a);
        self.fma(format, negated, b, total)
    }

    /// To 2.5 ulp, with denormals flushed. A denominator whose reciprocal would be flushed is scaled down first.
    pub fn fdiv_fast(&mut self, numerator: Node, denominator: Node) -> Node {
        let [limit, small, one] = [96, -32, 0].map(|exponent| self.float(Single, power_of_two(exponent)));
        let size = self.fabs(Single, denominator);
        let is_large = self.fcompare(Condition::Gt, Single, size, limit);
        let scale = self.select(is_large, small, one);
        let scaled = self.fmul(Single, denominator, scale);
        let quotient = self.by_reciprocal(Single, numerator, scaled);
        self.fmul(Single, quotient, scale)
    }

    /// To 2.5 ulp, and a reciprocal to 1 ulp, with denormals: the exponents are subtracted apart.
    fn by_significands(&mut self, numerator: Node, denominator: Node) -> Node {
        let (d, d_exponent) = self.split_float(denominator);
        let moderate = power_of_two(-64)..power_of_two(64);
        let (n, n_exponent) = match self.as_float(Single, numerator) {
            Some(constant) if moderate.contains(&constant.to_f64().abs()) => (numerator, self.int(0)),
            _ => self.split_float(numerator),
        };
        let (quotient, exponent) = (self.by_reciprocal(Single, n, d), self.sub(n_exponent, d_exponent));
        self.ldexp(Single, quotient, exponent)
    }

    fn split_float(&mut self, value: Node) -> (Node, Node) {
        let mut significand = self.vector(v_frexp_mant_f32, &[value]);
        if self.target.processor.fract_bug {
            let (size, infinity) = (self.fabs(Single, value), self.float(Single, f64::INFINITY));
            let is_finite = self.fcompare(Condition::Lt, Single, size, infinity);
            significand = self.select(is_finite, significand, value);
        }
        (significand, self.vector(v_frexp_exp_i32_f32, &[value]))
    }

    /// Newton's steps on operands that `v_div_scale` has moved out of the ranges where a step would overflow. The
    /// residuals may still be denormal, so a function that flushes them `switches` the mode around the steps.
    fn scaled_division(&mut self, format: Format, numerator: Node, denominator: Node, switches: bool) -> Node {
        let scale = if format == Double { v_div_scale_f64 } else { v_div_scale_f32 };
        let [scaled_d, scaled_n] =
            [denominator, numerator].map(|which| self.vector(scale, &[which, denominator, numerator]));
        let (one, minus_d) = (self.float(format, 1.0), self.fneg(format, scaled_d));
        let mut reciprocal = self.vector(member(RCP, format), &[scaled_d]);

        let (fma, mul) = (member(FMA, format), member(MUL, format));
        let step = |dag: &mut Self, opcode: Opcode, args: &[Node]| {
            if switches { dag.guarded(opcode, args) } else { dag.vector(opcode, args) }
        };
        let old_mode = switches.then(|| self.keep_denormals());
        let error = step(self, fma, &[minus_d, reciprocal, one]);
        reciprocal = step(self, fma, &[error, reciprocal, reciprocal]);
        if format == Double {
            // The steps approach from below, and the reciprocal of a significand of all ones lies just above a tie. An
            // error that is a little too large makes up for its own square, which the step leaves out.
            let error = self.fma(format, minus_d, reciprocal, one);
            let error = self.add64_const(error, 1 << 10);
            reciprocal = self.fma(format, error, reciprocal, reciprocal);
        }
        let mut quotient = step(self, mul, &[scaled_n, reciprocal]);
        let mut residual = step(self, fma, &[minus_d, quotient, scaled_n]);
        if format == Single {
            quotient = step(self, fma, &[residual, reciprocal, quotient]);
            residual = step(self, fma, &[minus_d, quotient, scaled_n]);
        }
        if let Some(mode) = old_mode {
            self.switch_denormals(mode);
        }

        let is_scaled = if format == Double && self.target.processor.div_scale_f64_bug {
            let [n_moved, d_moved] = [(numerator, scaled_n), (denominator, scaled_d)].map(|(before, after)| {
                let (before, after) = (self.part(before, 1), self.part(after, 1));
                self.compare(Condition::Lg, Number::U32, before, after)
            });
            self.xor(n_moved, d_moved)
        } else {
            self.flag(scaled_n)
        };
        let rounded = self.div_fmas(format, residual, reciprocal, quotient, is_scaled);
        self.vector(member(DIV_FIXUP, format), &[rounded, denominator, numerator])
    }

    /// A double's quotient to 1 ulp, for a denominator whose reciprocal is a normal number.
    fn unscaled_division(&mut self, numerator: Node, denominator: Node) -> Node {
        let (one, mut reciprocal) = (self.float(Double, 1.0), self.vector(v_rcp_f64, &[denominator]));
        let error = self.residual(Double, one, denominator, reciprocal);
        reciprocal = self.fma(Double, error, reciprocal, reciprocal);
        let estimate = if numerator == one { reciprocal } else { self.fmul(Double, numerator, reciprocal) };
        let residual = self.residual(Double, numerator, denominator, estimate);
        let quotient = self.fma(Double, residual, reciprocal, estimate);
        if self.flags.contains(Flags::NINF) {
            quotient
        } else {
            self.vector(v_div_fixup_f64, &[quotient, denominator, numerator])
        }
    }

    /// `1 / sqrt(value)` as one estimate, where the division's flags and the root's allow that.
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
            Single => self.with_small_raised(value, -48, Self::nearest_root),
            _ => self.double_root(value),
        }
    }

    /// `v_sqrt_f32` or `v_rsq_f32`, which know no denormals.
    fn estimate_root(&mut self, opcode: Opcode, value: Node) -> Node {
        if matches!(self.denormals(Single), Denormals::Flush | Denormals::FlushInputs) {
            return self.vector(opcode, &[value]);
        }
        self.with_small_raised(value, if opcode == v_rsq_f32 { 48 } else { -48 }, |dag, raised| {
            dag.vector(opcode, &[raised])
        })
    }

    /// Applies `root` to a float that is multiplied by 2^96 if it is small; the result then is by 2^`undo`.
    fn with_small_raised(&mut self, value: Node, undo: i32, root: impl FnOnce(&mut Self, Node) -> Node) -> Node {
        let [limit, raise, undo] = [-64, 96, undo].map(|exponent| self.float(Single, power_of_two(exponent)));
        let is_small = self.fcompare(Condition::Lt, Single, value, limit);
        let raised = self.fmul(Single, value, raise);
        let input = self.select(is_small, raised, value);
        let result = root(self, input);
        let restored = self.fmul(Single, result, undo);
        self.select(is_small, restored, result)
    }

    /// The root of a float that is not tiny: the estimate, or one of its neighbours if the value lies beyond the product
    /// of the two. For zero, infinity and NaN, neither comparison holds.
    fn nearest_root(&mut self, value: Node) -> Node {
        let (estimate, zero) = (self.vector(v_sqrt_f32, &[value]), self.int(0));
        [(u32::MAX, Condition::Le), (1, Condition::Gt)].into_iter().fold(estimate, |best, (step, is_beyond)| {
            let neighbour = self.add_const(estimate, step);
            let residual = self.residual(Single, value, neighbour, estimate);
            let is_better = self.fcompare(is_beyond, Single, residual, zero);
            self.select(is_better, neighbour, best)
        })
    }

    /// One Goldschmidt step on the root and half its reciprocal, then two corrections.
    fn double_root(&mut self, value: Node) -> Node {
        let (limit, half) = (self.float(Double, power_of_two(-767)), self.float(Double, 0.5));
        let is_small = self.fcompare(Condition::Lt, Double, value, limit);
        let [raise, undo] = [256, -128].map(|exponent: i32| self.bool_to_int(is_small, exponent as u32));
        let x = self.ldexp(Double, value, raise);
        let estimate = self.vector(v_rsq_f64, &[x]);
        let (root, slope) = (self.fmul(Double, x, estimate), self.fmul(Double, estimate, half));
        let error = self.residual(Double, half, slope, root);
        let [mut root, slope] = [root, slope].map(|rough| self.fma(Double, rough, error, rough));
        for _ in 0..2 {
            let residual = self.residual(Double, x, root, root);
            root = self.fma(Double, residual, slope, root);
        }
        let (root, classes) = (self.ldexp(Double, root, undo), self.int(OWN_ROOTS));
        let is_own_root = self.class(Double, x, classes);
        let (own, root) = (self.halves(x), self.halves(root));
        let result = self.select_pieces(is_own_root, &own, &root);
        self.tuple(&result)
    }
}
