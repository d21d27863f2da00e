//! The `llvm.amdgcn` intrinsics on integers, as AMD's manuals define the instructions that they stand for.

use super::value::{Datum, TypedDatum};
use crate::ir::Sign::{self, Signed, Unsigned};
use crate::ir::{Intrinsic, Type};
use num_bigint::BigInt;
use num_traits::{Signed as _, ToPrimitive};

/// An intrinsic on scalars, whose result has the type `ty`. Gives `None` for one of another kind.
pub fn operate(intrinsic: Intrinsic, ty: Type, args: &[TypedDatum]) -> Option<Datum> {
    use Intrinsic::*;
    let word = |index: usize| args[index].word();
    let product_24 = |sign: Sign| sign.extend(word(0), 24) * sign.extend(word(1), 24);
    let plus_third = |sum: i64| sum + word(2) as i64;
    let exact: BigInt = match intrinsic {
        MulU24 => product_24(Unsigned).into(),
        MulI24 => product_24(Signed).into(),
        MulHiU24 => (product_24(Unsigned) >> 32).into(),
        MulHiI24 => (product_24(Signed) >> 32).into(),
        Ubfe => bit_field(args, Unsigned),
        Sbfe => bit_field(args, Signed),
        Sffbh => leading_sign_bits(args[0]),
        AlignByte => ((word(0) << 32 | word(1)) >> (word(2) % 4 * 8)).into(),
        Perm => permute_bytes(word(0) << 32 | word(1), word(2) as u32).into(),
        Lerp => average_bytes(word(0), word(1), word(2)).into(),
        SadU8 => plus_third(absolute_differences(word(0), word(1), 8)).into(),
        SadHiU8 => plus_third(absolute_differences(word(0), word(1), 8) << 16).into(),
        SadU16 => plus_third(absolute_differences(word(0), word(1), 16)).into(),
        MsadU8 => plus_third(masked_differences(word(0), word(1))).into(),
        // The result is a signed count of sixteenths.
        CvtOffI4 => (Signed.extend(word(0), 4) as f32 / 16.0).to_bits().into(),
        _ => return None,
    };
    Some(Datum::wrapped(exact, ty.bits()))
}

/// An intrinsic that takes or gives several numbers packed together, and so does not work lane by lane. Gives `None`
/// for one of another kind.
pub fn packed_operation(intrinsic: Intrinsic, ty: Type, args: &[TypedDatum]) -> Option<Datum> {
    use Intrinsic::*;
    let saturate_each = |sign| args.iter().map(|arg| Datum::saturated(arg.number(sign), 16, sign)).collect();
    Some(match intrinsic {
        CvtPkI16 => saturate_each(Signed),
        CvtPkU16 => saturate_each(Unsigned),
        SDot2 => dot_product(args, 16, [Signed; 2], Signed),
        UDot2 => dot_product(args, 16, [Unsigned; 2], Unsigned),
        SDot4 => dot_product(args, 8, [Signed; 2], Signed),
        UDot4 => dot_product(args, 8, [Unsigned; 2], Unsigned),
        SDot8 => dot_product(args, 4, [Signed; 2], Signed),
        UDot8 => dot_product(args, 4, [Unsigned; 2], Unsigned),
        SUDot4 => mixed_dot_product(args, 8),
        SUDot8 => mixed_dot_product(args, 4),
        QsadPk => four_windows(ty, args, |window, reference| absolute_differences(window, reference, 8)),
        MqsadPk | Mqsad => four_windows(ty, args, masked_differences),
        _ => return None,
    })
}

/// The numbers of `width` bits that a dword holds, from the lowest.
fn fields(dword: u64, width: u32, sign: Sign) -> impl Iterator<Item = i64> {
    (0..32 / width).map(move |index| sign.extend(dword >> (index * width), width))
}

/// The offset and the width count modulo the value's width.
fn bit_field(args: &[TypedDatum], sign: Sign) -> BigInt {
    let value_width = args[0].ty.bits();
    let offset = args[1].word() as u32 % value_width;
    let width = args[2].word() as u32 % value_width;
    if width == 0 {
        return BigInt::ZERO;
    }
    Datum::wrapped(args[0].number(sign) >> offset, width).number(width, sign)
}

/// How many bits from the top equal the sign bit, or -1 if all do.
fn leading_sign_bits(value: TypedDatum) -> BigInt {
    let number = value.number(Signed);
    let without_sign = if number.is_negative() { !number } else { number };
    match without_sign.bits() {
        0 => (-1).into(),
        significant => (u64::from(value.ty.bits()) - significant).into(),
    }
}

/// Each byte of `selectors` picks one of eight bytes, the sign of one of four shorts, or a constant.
fn permute_bytes(source: u64, selectors: u32) -> u32 {
    let bytes = source.to_le_bytes();
    let pick = |selector: u8| match usize::from(selector) {
        index @ 0..=7 => bytes[index],
        index @ 8..=11 if bytes[2 * (index - 8) + 1] < 0x80 => 0,
        12 => 0,
        _ => 0xff,
    };
    u32::from_le_bytes(selectors.to_le_bytes().map(pick))
}

/// The mean of each pair of bytes, rounded up where the low bit of that byte of `rounding` is set.
fn average_bytes(x: u64, y: u64, rounding: u64) -> u32 {
    let byte = |value: u64, index: usize| value >> (8 * index) & 0xff;
    let mean = |index: usize| ((byte(x, index) + byte(y, index) + byte(rounding, index) % 2) / 2) as u8;
    u32::from_le_bytes(std::array::from_fn(mean))
}

fn absolute_differences(x: u64, y: u64, width: u32) -> i64 {
    fields(x, width, Unsigned).zip(fields(y, width, Unsigned)).map(|(x, y)| (x - y).abs()).sum()
}

/// The sum of the absolute differences of the bytes, without those where the reference is 0.
fn masked_differences(x: u64, reference: u64) -> i64 {
    let pairs = fields(x, 8, Unsigned).zip(fields(reference, 8, Unsigned));
    pairs.filter(|&(_, reference)| reference != 0).map(|(x, reference)| (x - reference).abs()).sum()
}

/// The operands are two dwords of factors, an addend, and whether to saturate.
fn dot_product(args: &[TypedDatum], width: u32, factor_signs: [Sign; 2], sign: Sign) -> Datum {
    let factors =
        |index: usize| fields(args[index].packed().to_u64().expect("it is a dword"), width, factor_signs[index]);
    let products: i64 = factors(0).zip(factors(1)).map(|(x, y)| x * y).sum();
    let sum = args[2].number(sign) + products;
    if args[3].datum.is_true() { Datum::saturated(sum, 32, sign) } else { Datum::wrapped(sum, 32) }
}

/// Each dword of factors follows an operand that says whether they are signed.
fn mixed_dot_product(args: &[TypedDatum], width: u32) -> Datum {
    let signs = [0, 2].map(|index| if args[index].datum.is_true() { Signed } else { Unsigned });
    dot_product(&[args[1], args[3], args[4], args[5]], width, signs, Signed)
}

/// Compares a reference with the dwords that start at the first four bytes of the first operand, and adds each
/// `distance` to its quarter of the third operand.
fn four_windows(ty: Type, args: &[TypedDatum], distance: impl Fn(u64, u64) -> i64) -> Datum {
    let quarters = Type::vector(Type::Int(ty.bits() / 4), 4);
    let addends = Datum::unpacked(args[2].packed(), quarters);
    let sums = Datum::by_lane(quarters, |index| {
        let window = args[0].word() >> (8 * index);
        let sum = addends.lane(index).word() as i64 + distance(window, args[1].word());
        Datum::wrapped(sum.into(), quarters.scalar_bits())
    });
    Datum::unpacked(TypedDatum { ty: quarters, datum: &sums }.packed(), ty)
}
