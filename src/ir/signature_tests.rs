//! Calls each intrinsic with operands of every shape. Each call must be compiled or refused: none may panic, or reach
//! selection in a form that gives an internal error.

use super::intrinsic::Shape;
use super::{Intrinsic, Types};
use crate::{Options, compile};

/// The types that stand in for each overloaded one, which include the wrong kinds and the awkward sizes.
const TYPES: [&str; 22] = [
    "i1",
    "i8",
    "i32",
    "i64",
    "i65",
    "<1 x i32>",
    "<2 x i1>",
    "<2 x i16>",
    "<3 x i64>",
    "half",
    "bfloat",
    "float",
    "double",
    "<1 x float>",
    "<2 x half>",
    "<3 x double>",
    "ptr",
    "ptr addrspace(3)",
    "ptr addrspace(5)",
    "<2 x ptr addrspace(1)>",
    "[2 x i32]",
    "{}",
];

/// The types that a shape admits, given the overloaded types.
fn spelled(shape: Shape, overloads: &[&str]) -> String {
    let lanes = |ty: &str| ty.strip_prefix('<').and_then(|rest| Some(rest.split_once(" x ")?.0.to_owned()));
    match shape {
        Shape::Is(ty) | Shape::Immediate(ty) => Types::default().name(ty).to_string(),
        Shape::Int(slot) | Shape::Float(slot) | Shape::Ptr(slot) | Shape::Any(slot) => overloads[slot].into(),
        Shape::FlagOf(slot) => lanes(overloads[slot]).map_or("i1".into(), |lanes| format!("<{lanes} x i1>")),
        Shape::ElementOf(slot) => overloads[slot].rsplit(" x ").next().unwrap().trim_end_matches(['>', ']']).into(),
        Shape::Pair(first, second) => format!("{{{}, {}}}", spelled(*first, overloads), spelled(*second, overloads)),
    }
}

fn overload_count(shape: Shape) -> usize {
    match shape {
        Shape::Int(slot) | Shape::Float(slot) | Shape::Ptr(slot) | Shape::Any(slot) => slot + 1,
        Shape::Pair(first, second) => overload_count(*first).max(overload_count(*second)),
        _ => 0,
    }
}

/// A function that passes its parameters to the intrinsic, and returns the result.
fn caller(intrinsic: Intrinsic, overloads: &[&str]) -> String {
    let (result, mut params) = intrinsic.signature();
    // The reader adds the alignments.
    match intrinsic {
        Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset => params = &params[..4],
        _ => {}
    }
    let mut formals = Vec::new();
    let mut actuals = Vec::new();
    for (index, &shape) in params.iter().enumerate() {
        let ty = spelled(shape, overloads);
        if let Shape::Immediate(_) = shape {
            actuals.push(format!("{ty} 1"));
        } else {
            formals.push(format!("{ty} %x{index}"));
            actuals.push(format!("{ty} %x{index}"));
        }
    }
    let result = spelled(result, overloads);
    let call = format!("call {result} @llvm.{}({})", intrinsic.name(), actuals.join(", "));
    let body = if result == "void" { format!("{call} ret void") } else { format!("%r = {call} ret {result} %r") };
    format!("define {result} @f({}) {{ {body} }}", formals.join(", "))
}

/// Every pair of types for up to two overloads. A third takes each type beside a few plausible pairs.
fn choices(count: usize) -> Vec<Vec<&'static str>> {
    let mut choices = vec![vec![]];
    for slot in 0..count {
        let types = if count > 2 && slot < 2 { &TYPES[16..20] } else { &TYPES[..] };
        choices = choices.iter().flat_map(|chosen| types.iter().map(|&ty| [&chosen[..], &[ty]].concat())).collect();
    }
    choices
}

#[test]
fn no_shape_of_operand_breaks_the_compiler() {
    let flags = |cpu| Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-verify-machineinstrs", "-mcpu", cpu]).unwrap();
    let targets = [flags("tahiti"), flags("gfx906")];
    let mut failures = Vec::new();
    for &intrinsic in Intrinsic::ALL {
        let (result, params) = intrinsic.signature();
        let count = params.iter().chain([&result]).map(|&shape| overload_count(shape)).max().unwrap();
        for overloads in choices(count) {
            let source = caller(intrinsic, &overloads);
            for options in &targets {
                match std::panic::catch_unwind(|| compile(&source, options)) {
                    Ok(Err(error)) if error.to_string().contains("internal error") => failures.push(source.clone()),
                    Ok(_) => {}
                    Err(_) => failures.push(source.clone()),
                }
            }
        }
    }
    failures.dedup();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
