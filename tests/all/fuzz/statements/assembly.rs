//! Inline assembly, with tied, early-clobber and fixed operands, and clobbers that really overwrite their registers.
//! It uses only the moves and logic that the interpreter can run.

use super::Statement;
use crate::fuzz::function::HelperAttributes;
use crate::fuzz::generator::Generator;
use crate::fuzz::instructions::list;
use crate::fuzz::pointer::{Dialect, Space};
use crate::fuzz::regions::Permission::ReadWrite;
use crate::fuzz::types::{I1, I32, Type, Value};
use std::ops::Range;

pub const STATEMENTS: &[Statement] = &[computation, clobbers, identity, reload];

/// These take in arguments, return values, and registers that a callee must preserve.
const VGPRS: Range<u32> = 0..48;
/// These leave out the scratch descriptor in s[0:3], and the stack and frame pointers in s32 and s33.
const SGPRS: [Range<u32>; 2] = [4..32, 34..48];

/// The text of a call of assembly, from after its result's type.
fn assembly(g: &mut Generator, lines: &[&str], constraints: &str, args: &[&Value]) -> String {
    let effects = g.maybe(40, "sideeffect ");
    let attribute = g.maybe(60, " readnone");
    format!("asm {effects}\"{}\", \"{constraints}\"({}){attribute}", lines.join("\\0A"), list(args))
}

fn call(g: &mut Generator, ty: Type, lines: &[&str], constraints: &str, args: &[&Value]) -> Value {
    let assembly = assembly(g, lines, constraints, args);
    // An equal statement may stand in for this one.
    if g.chance(15) {
        define!(g, ty, "call {ty} {assembly}");
    }
    define!(g, ty, "call {ty} {assembly}")
}

/// A copy of an i32, made so that the compiler knows nothing of it.
pub fn opaque_copy(g: &mut Generator, x: &Value) -> Value {
    if g.chance(70) {
        return call(g, I32, &["v_mov_b32 $0, $1"], "=v,v", &[x]);
    }
    let mut slot = g.pointer(Space::Private, "%opaque").aligned(4);
    slot.is_volatile = true;
    g.store(x, &slot);
    g.load(I32, &slot)
}

/// How a constraint names a register of the bank `v` or `s`.
fn register(g: &Generator, bank: char, number: u32) -> String {
    match g.profile.dialect {
        Dialect::Llvm4 => format!("{{{}GPR{number}}}", bank.to_ascii_uppercase()),
        _ => format!("{{{bank}{number}}}"),
    }
}

fn computation(g: &mut Generator) {
    let [x, y] = g.operands(I32);
    let vgpr = g.rng.u32(VGPRS);
    let fixed = register(g, 'v', vgpr);
    let result = match g.rng.u8(..7) {
        0 => call(g, I32, &["v_xor_b32 $0, $0, $2"], "=v,0,v", &[&x, &y]),
        1 => call(g, I32, &["v_not_b32 $0, $1", "v_and_b32 $0, $0, $2"], "=&v,v,v", &[&x, &y]),
        2 => {
            let lines = [&*format!("v_not_b32 v{vgpr}, $1"), &format!("v_or_b32 $0, v{vgpr}, $2")];
            call(g, I32, &lines, &format!("=v,v,v,~{fixed}"), &[&x, &y])
        }
        3 => {
            let output_vgpr = g.rng.u32(VGPRS);
            let output = register(g, 'v', output_vgpr);
            call(g, I32, &["v_xor_b32 $0, $1, $2"], &format!("={output},{fixed},v"), &[&x, &y])
        }
        4 => {
            let ty = g.pick(&[I32, I32, I1]);
            let constant = g.constant(ty);
            call(g, I32, &["v_xor_b32 $0, $1, $2"], "=v,n,v", &[&constant, &y])
        }
        5 => {
            let constant = g.constant(I32);
            let scalar = call(g, I32, &["s_xor_b32 $0, $1, $2"], "=s,s,s,~{scc}", &[&I32.named("%group"), &constant]);
            call(g, I32, &["v_xor_b32 $0, $1, $2"], "=v,s,v", &[&scalar, &x])
        }
        _ => {
            let assembly = assembly(g, &["v_not_b32 $0, $3", "v_mov_b32 $1, $2"], "=&v,=v,v,v", &[&x, &y]);
            let pair = name!(g, "call {{i32, i32}} {assembly}");
            return super::shape::offer_members(g, &pair, [I32, I32]);
        }
    };
    g.offer(result);
}

/// Loads one place twice. Between the loads stands assembly or a call that writes no memory, and perhaps a store.
fn reload(g: &mut Generator) {
    let address = g.address(4, 4, ReadWrite);
    let first = g.load(I32, &address);
    let inverse = if g.chance(70) {
        call(g, I32, &["v_not_b32 $0, $1"], "=v,v", &[&first])
    } else {
        let function = g.pick(&["readnone", "readonly"]);
        let helper = g.helper("i32 %x", HelperAttributes { result: "", function }, |g| g.not(&I32.named("%x")));
        helper.call(g, &first.to_string())
    };
    if g.chance(50) {
        let other = g.address(4, 4, ReadWrite);
        g.store(&inverse, &other);
    }
    let second = g.load(I32, &address);
    let sum = g.binary("add", &inverse, &second);
    g.offer(sum);
}

/// Overwrites some registers, in which the compiler must therefore keep nothing.
fn clobbers(g: &mut Generator) {
    let mut lines = Vec::new();
    let mut names = Vec::new();
    for _ in 0..g.rng.u32(1..4) {
        let bank = g.pick(&['v', 's']);
        let allowed = if bank == 'v' { VGPRS } else { g.pick(&SGPRS) };
        // Allocation starts from the low registers.
        let first = if g.chance(50) { allowed.start + g.rng.u32(..4) } else { g.rng.u32(allowed.clone()) };
        let end = allowed.end.min(first + g.pick(&[1, 1, 2, 3, 8]));
        lines.extend((first..end).map(|number| format!("{bank}_mov_b32 {bank}{number}, 0x5a5a5a5a")));
        if end - first > 1 && g.chance(50) {
            names.push(format!("{{{bank}[{first}:{}]}}", end - 1));
        } else {
            names.extend((first..end).map(|number| register(g, bank, number)));
        }
    }
    if g.chance(25) {
        lines.extend(["s_mov_b32 vcc_lo, 5".into(), "s_mov_b32 vcc_hi, 5".into()]);
        names.push("{vcc}".into());
    }
    if g.chance(15) {
        lines.push("s_xor_b32 m0, 1, 1".into());
        names.extend(["{m0}".into(), "{scc}".into()]);
    }
    if g.chance(25) {
        names.push("{memory}".into());
    }
    emit!(g, "call void asm sideeffect \"{}\", \"~{}\"()", lines.join("\\0A"), names.join(",~"));
}

/// Empty assembly whose output is tied to its input, which forces the value into a tuple of VGPRs.
fn identity(g: &mut Generator) {
    let fills_dwords = |ty: Type| ty.bits.is_multiple_of(8) && [4, 8, 12, 16, 32].contains(&ty.bytes());
    let ty = g.type_where(fills_dwords).unwrap_or(I32);
    let x = g.operand(ty);
    let result = call(g, ty, &[], "=v,0", &[&x]);
    g.offer(result);
}
