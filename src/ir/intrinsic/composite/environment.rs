//! The float environment, which is fields of the hardware registers MODE and TRAPSTS.
//!
//! MODE has two bits for the rounding of f32, and two for that of f64 and f16. C has one number for the rounding: 0
//! toward zero, 1 to nearest, 2 up and 3 down. AMDGPU adds 8 to 19 for the twelve ways in which the fields can differ.
//! With the gap from 4 to 7 closed, each direction of the mapping is sixteen nibbles, which one constant holds.

use super::Request;
use crate::ir::{Builder, IntPredicate, Intrinsic, Type, Value};
use crate::isa::Hwreg;

const GAP: u32 = 4;
/// The bits of MODE that control arithmetic: rounding, denormals, clamping, IEEE, the exceptions and f16 overflow.
const ARITHMETIC_MODES: u32 = 0x87_f3ff;
const MODES: Hwreg = Hwreg { id: Hwreg::MODE, offset: 0, size: 24 };
/// The environment's low dword.
const CONTROLS: Hwreg = Hwreg { id: Hwreg::MODE, offset: 0, size: 23 };
/// Its high dword.
const EXCEPTIONS: Hwreg = Hwreg { id: Hwreg::TRAPSTS, offset: 0, size: 5 };

/// C's number for both rounding fields, with the gap closed.
fn packed_number(fields: u64) -> u64 {
    let single = fields & 3;
    let double = fields >> 2;
    if single == double { (single + 1) & 3 } else { 4 + 3 * single + double - u64::from(double > single) }
}

fn read(b: &mut Builder, field: Hwreg) -> Value {
    let field = b.int(Type::I32, field.bits());
    b.intrinsic(Intrinsic::GetReg, Type::I32, &[field])
}

fn write(b: &mut Builder, field: Hwreg, value: Value) -> Value {
    let field = b.int(Type::I32, field.bits());
    b.intrinsic(Intrinsic::SetReg, Type::Void, &[field, value])
}

fn nibble(b: &mut Builder, table: u64, index: Value) -> Value {
    let table = b.int(Type::I64, table);
    let amount = b.shl(index, 2);
    let amount = b.zext(amount, Type::I64);
    let shifted = b.lshr(table, amount);
    let low = b.trunc(shifted, Type::I32);
    b.and(low, 15)
}

pub fn get_rounding(b: &mut Builder, _: Request) -> Option<Value> {
    let fields = read(b, Hwreg::ROUNDING);
    let packed = nibble(b, (0..16).map(|fields| packed_number(fields) << (4 * fields)).sum(), fields);
    let is_standard = b.icmp(IntPredicate::Ult, packed, GAP);
    let extended = b.add(packed, GAP);
    Some(b.select(is_standard, packed, extended))
}

pub fn set_rounding(b: &mut Builder, request: Request) -> Option<Value> {
    let number = request.args[0];
    // The difference wraps for a standard number.
    let lowered = b.sub(number, GAP);
    let packed = b.call(Intrinsic::UMin, &[number, lowered]);
    let fields = nibble(b, (0..16).map(|fields| fields << (4 * packed_number(fields))).sum(), packed);
    Some(write(b, Hwreg::ROUNDING, fields))
}

pub fn get_modes(b: &mut Builder, _: Request) -> Option<Value> {
    let modes = read(b, MODES);
    Some(b.and(modes, ARITHMETIC_MODES))
}

pub fn get_environment(b: &mut Builder, _: Request) -> Option<Value> {
    let mut dwords = b.body.poison(Type::vector(Type::I32, 2));
    for (index, field) in (0..).zip([CONTROLS, EXCEPTIONS]) {
        let dword = read(b, field);
        dwords = b.insert_element(dwords, dword, index);
    }
    Some(b.bitcast(dwords, Type::I64))
}

pub fn set_environment(b: &mut Builder, request: Request) -> Option<Value> {
    let dwords = b.bitcast(request.args[0], Type::vector(Type::I32, 2));
    let [controls, exceptions] = [0, 1].map(|index| b.extract_element(dwords, index));
    write(b, CONTROLS, controls);
    Some(write(b, EXCEPTIONS, exceptions))
}
