//! The `llvm.amdgcn` intrinsics on floats. Where the hardware only estimates, the result here is the nearest value.

use super::float::{greater, lesser};
use super::float_format::{FloatFormat, ldexp, to_integer};
use super::value::{Datum, TypedDatum};
use crate::ir::{Intrinsic, Sign, Type};
use crate::run::element::{Element, Overflow};
use crate::target::FunctionTarget;
use num_bigint::BigInt;
use std::f64::consts::TAU;
use std::sync::LazyLock;

/// An intrinsic on scalars whose first is a float. Gives `None` for one of another kind.
pub fn operate(intrinsic: Intrinsic, args: &[TypedDatum], target: &FunctionTarget) -> Option<Datum> {
    use Intrinsic::*;
    let ty = args[0].ty;
    let always_flushes = intrinsic == FmadFtz
        || ty == Type::Float
            && matches!(intrinsic, Rcp | RcpLegacy | Rsq | RsqLegacy | RsqClamp | HwSqrt | HwLog | LogClamp | HwExp2);
    let by_mode = FloatFormat::new(ty, target);
    let format = if always_flushes { by_mode.flushing() } else { by_mode };
    let x = format.decode(args[0].word());
    let y = || format.decode(args[1].word());
    let z = || format.decode(args[2].word());
    let finite = |value: f64| value.clamp(-format.largest(), format.largest());
    let result = match intrinsic {
        RcpLegacy | RsqLegacy if x == 0.0 => x,
        Rcp | RcpLegacy => 1.0 / x,
        Rsq | RsqLegacy => 1.0 / x.sqrt(),
        RsqClamp => finite(1.0 / x.sqrt()),
        HwSqrt => x.sqrt(),
        HwLog => x.log2(),
        LogClamp => finite(x.log2()),
        HwExp2 => x.exp2(),
        HwSin => (x.fract() * TAU).sin(),
        HwCos => (x.fract() * TAU).cos(),
        FDivFast => x / y(),
        FmadFtz => format.round(x * y()) + z(),
        // DirectX 9 has zero times anything be zero.
        FMulLegacy if x == 0.0 || y() == 0.0 => 0.0,
        FMulLegacy => x * y(),
        FMed3 => median(x, y(), z()),
        Fract if x.is_finite() => (x - x.floor()).min(format.decode(format.encode(1.0) - 1)),
        Fract => f64::NAN,
        CubeId => CubeProjection::of(x, y(), z()).face,
        CubeSc => CubeProjection::of(x, y(), z()).s,
        CubeTc => CubeProjection::of(x, y(), z()).t,
        CubeMa => 2.0 * CubeProjection::of(x, y(), z()).major,
        DivFixup => div_fixup(format, x, y(), z()),
        DivFmas => return Some(div_fmas(format, args).into()),
        TrigPreop => return Some(trig_preop(args[0].word(), args[1].word()).into()),
        CvtPkU8 => {
            let mut bytes = (args[2].word() as u32).to_le_bytes();
            bytes[args[1].word() as usize % 4] = x.round_ties_even() as u8;
            return Some(u64::from(u32::from_le_bytes(bytes)).into());
        }
        _ => return None,
    };
    Some(format.encode(result).into())
}

/// An intrinsic that takes or gives several values together, and so does not work lane by lane. Gives `None` for one of
/// another kind.
pub fn packed_operation(intrinsic: Intrinsic, args: &[TypedDatum], target: &FunctionTarget) -> Option<Datum> {
    use Intrinsic::*;
    let decode = |arg: &TypedDatum| FloatFormat::new(arg.ty, target).decode(arg.word());
    // A normalised integer counts the steps from 0, where its largest value stands for 1.
    let normalise = |least: f64, steps: f64, sign| {
        let convert = |arg| to_integer((decode(arg).clamp(least, 1.0) * steps).round_ties_even(), 16, sign);
        args.iter().map(convert).collect()
    };
    let small_float = || {
        let name = if matches!(intrinsic, CvtFromFp8 | CvtPkFromFp8 | CvtPkToFp8) { "fp8" } else { "bf8" };
        Element::named(name, target.processor).expect("these are types")
    };
    let widened = |byte: u64| {
        let value = small_float().decode(args[0].word() >> (8 * byte) & 0xff);
        Datum::from(FloatFormat::ieee(Type::Float).encode(value))
    };
    Some(match intrinsic {
        CvtPkRtz => args.iter().map(|arg| half_toward_zero(decode(arg), target).into()).collect(),
        CvtPkNormI16 => normalise(-1.0, i16::MAX.into(), Sign::Signed),
        CvtPkNormU16 => normalise(0.0, u16::MAX.into(), Sign::Unsigned),
        FDot2 | FDot2Bf16 => dot_product(args, target).into(),
        CvtFromFp8 | CvtFromBf8 => widened(args[1].word() % 4),
        CvtPkFromFp8 | CvtPkFromBf8 => [0, 1].into_iter().map(|byte| widened(2 * args[1].word() + byte)).collect(),
        CvtPkToFp8 | CvtPkToBf8 => {
            let [low, high] = [0, 1].map(|index| small_float().encode(decode(&args[index]), Overflow::IsMarked));
            let at = 16 * args[3].word();
            (args[2].word() & !(0xffff << at) | (high << 8 | low) << at).into()
        }
        DivScale => div_scale(FloatFormat::new(args[0].ty, target), args),
        _ => return None,
    })
}

/// With a NaN among the operands, this is the least of the others.
fn median(x: f64, y: f64, z: f64) -> f64 {
    if x.is_nan() || y.is_nan() || z.is_nan() {
        return lesser(lesser(x, y), z);
    }
    let mut sorted = [x, y, z];
    sorted.sort_by(f64::total_cmp);
    sorted[1]
}

fn half_toward_zero(x: f64, target: &FunctionTarget) -> u64 {
    let half = FloatFormat::ieee(Type::Half);
    let nearest = half.encode(x);
    let bits = if half.decode(nearest).abs() > x.abs() { nearest - 1 } else { nearest };
    FloatFormat::new(Type::Half, target).encode(half.decode(bits))
}

/// The operands are two pairs of halves, an addend, and whether to clamp the result to [0, 1].
fn dot_product(args: &[TypedDatum], target: &FunctionTarget) -> u64 {
    let single = FloatFormat::new(Type::Float, target);
    let factor = |operand: usize, lane| FloatFormat::ieee(args[0].ty.scalar()).decode(args[operand].lane(lane).word());
    let mut sum = args[2].word();
    for lane in [1, 0] {
        sum = single.fused_multiply_add([factor(0, lane), factor(1, lane), single.decode(sum)], 0);
    }
    if args[3].datum.is_true() { single.encode(lesser(greater(single.decode(sum), 0.0), 1.0)) } else { sum }
}

/// Where a direction meets a cube around the origin.
struct CubeProjection {
    /// The faces are numbered from 0 in the order +x, -x, +y, -y, +z, -z.
    face: f64,
    /// The direction's largest component.
    major: f64,
    s: f64,
    t: f64,
}

impl CubeProjection {
    fn of(x: f64, y: f64, z: f64) -> CubeProjection {
        let on_face = |face: u8, major, s, t| CubeProjection { face: face.into(), major, s, t };
        if z.abs() >= x.abs() && z.abs() >= y.abs() {
            if z < 0.0 { on_face(5, z, -x, -y) } else { on_face(4, z, x, -y) }
        } else if y.abs() >= x.abs() {
            if y < 0.0 { on_face(3, y, x, -z) } else { on_face(2, y, x, z) }
        } else if x < 0.0 {
            on_face(1, x, z, -y)
        } else {
            on_face(0, x, -z, -y)
        }
    }
}

/// The power of two by which the steps of a division are scaled, where they would overflow or lose bits.
fn division_scale(format: FloatFormat) -> i64 {
    if format.width == 32 { 64 } else { 128 }
}

/// The operands are a numerator, a denominator, and whether the numerator is wanted. The result is that operand scaled,
/// and whether the quotient is scaled.
fn div_scale(format: FloatFormat, args: &[TypedDatum]) -> Datum {
    let numerator = format.decode(args[0].word());
    let denominator = format.decode(args[1].word());
    if numerator == 0.0 || denominator == 0.0 {
        return Datum::from_iter([format.encode(f64::NAN).into(), false.into()]);
    }
    let scale = division_scale(format);
    let widest_gap = if format.width == 32 { 96 } else { 768 };
    let numerator_field = format.exponent_field(args[0].word());
    let denominator_field = format.exponent_field(args[1].word());
    let gap = numerator_field - denominator_field;
    let [numerator_power, denominator_power] = if gap >= widest_gap {
        [0, scale]
    } else if denominator_field == 0 {
        [scale, scale]
    } else if denominator_field >= 2 * format.bias() - 1 {
        if gap <= -widest_gap { [0, -scale] } else { [-scale, -scale] }
    } else if gap <= -widest_gap {
        [scale, 0]
    } else if numerator_field <= i64::from(format.fraction_bits) + 1 {
        [scale, scale]
    } else {
        [0, 0]
    };
    let scaled =
        if args[2].datum.is_true() { ldexp(numerator, numerator_power) } else { ldexp(denominator, denominator_power) };
    Datum::from_iter([format.encode(scaled).into(), (numerator_power != denominator_power).into()])
}

/// A fused multiply-add that undoes the scaling of `div.scale` if its last operand is set. It flushes no operand.
fn div_fmas(format: FloatFormat, args: &[TypedDatum]) -> u64 {
    let operands = [0, 1, 2].map(|index| FloatFormat::ieee(args[index].ty).decode(args[index].word()));
    let scale = if !args[3].datum.is_true() {
        0
    } else if format.exponent_field(args[2].word()) > format.bias() {
        division_scale(format)
    } else {
        -division_scale(format)
    };
    format.fused_multiply_add(operands, scale)
}

/// Gives a computed quotient its sign, or replaces it where the division is a special case.
fn div_fixup(format: FloatFormat, quotient: f64, denominator: f64, numerator: f64) -> f64 {
    let is_special = |x: f64| x == 0.0 || !x.is_finite();
    if is_special(numerator) || is_special(denominator) {
        return numerator / denominator;
    }
    let field = |x: f64| format.exponent_field(format.encode(x));
    let underflows = field(numerator) - field(denominator) < -format.bias() - i64::from(format.fraction_bits);
    let size = if underflows {
        0.0
    } else if quotient.is_nan() {
        f64::INFINITY
    } else {
        quotient.abs()
    };
    size * numerator.signum() * denominator.signum()
}

/// The bits of 2/π that the hardware holds.
const TWO_OVER_PI_BITS: i64 = 1201;

/// 2/π times 2^[`TWO_OVER_PI_BITS`], rounded down, by Machin's formula: π/4 = 4 atan(1/5) - atan(1/239).
static TWO_OVER_PI: LazyLock<BigInt> = LazyLock::new(|| {
    const PRECISION: i64 = TWO_OVER_PI_BITS + 64;
    let arctangent_of_inverse = |x: i32| {
        let mut power: BigInt = (BigInt::from(1) << PRECISION) / x;
        let mut sum = BigInt::ZERO;
        let mut odd = 1;
        while power != BigInt::ZERO {
            sum += &power / odd;
            power /= -x * x;
            odd += 2;
        }
        sum
    };
    let half_pi = 8 * arctangent_of_inverse(5) - 2 * arctangent_of_inverse(239);
    (BigInt::from(1) << (PRECISION + TWO_OVER_PI_BITS)) / half_pi
});

/// One segment of 53 bits of 2/π, for the range reduction of the double `x`, rounded toward zero.
fn trig_preop(x: u64, segment: u64) -> u64 {
    /// Each exponent above this one makes one more leading bit of 2/π add only whole turns.
    const LAST_EXPONENT_WITH_ALL_BITS: i64 = 1077;
    /// From this exponent on, the result is scaled up to keep it normal.
    const FIRST_SCALED_EXPONENT: i64 = 1968;
    const SCALE: i64 = 128;
    const LEAST_DENORMAL_EXPONENT: i64 = -1074;

    let double = FloatFormat::ieee(Type::Double);
    let digits = i64::from(f64::MANTISSA_DIGITS);
    let field = double.exponent_field(x);
    let end = (segment as i64 % 32 + 1) * digits + (field - LAST_EXPONENT_WITH_ALL_BITS).max(0);
    let leading_bits = (&*TWO_OVER_PI << end) >> TWO_OVER_PI_BITS;
    let segment_bits = leading_bits % (1i64 << digits);
    let exponent = if field >= FIRST_SCALED_EXPONENT { SCALE - end } else { -end };
    let lost = (LEAST_DENORMAL_EXPONENT - exponent).max(0);
    double.encode_exact(&(segment_bits >> lost), exponent + lost)
}
