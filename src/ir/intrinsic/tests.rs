//! Calls each intrinsic with operands of every shape. Each call must be compiled or refused: none may panic, or reach
//! selection in a form that gives an internal error.

use super::{ANY0, ANY1, FLAG0, I32, Intrinsic, Signature, TypePattern, composite};
use crate::ir::Types;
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

/// The type that a pattern stands for, given the overloaded types.
fn spelled(pattern: TypePattern, overloads: &[&str]) -> String {
    use TypePattern::*;
    match pattern {
        Is(ty) | Immediate(ty) => Types::default().name(ty).to_string(),
        Int(index) | Float(index) | Ptr(index) | Any(index) | Vector(index) => overloads[index].into(),
        Vectors(index) => format!("{{{0}, {0}}}", overloads[index]),
        FlagOf(index) => match overloads[index].split_once(" x ") {
            Some((start, _)) if start.starts_with('<') => format!("{start} x i1>"),
            _ => "i1".into(),
        },
        ElementOf(index) => overloads[index].rsplit(" x ").next().unwrap().trim_end_matches(['>', ']']).into(),
        Pair(first, second) => format!("{{{}, {}}}", spelled(*first, overloads), spelled(*second, overloads)),
    }
}

fn overload_count(pattern: TypePattern) -> usize {
    use TypePattern::*;
    match pattern {
        Int(index) | Float(index) | Ptr(index) | Any(index) | Vector(index) | Vectors(index) => index + 1,
        Pair(first, second) => overload_count(*first).max(overload_count(*second)),
        _ => 0,
    }
}

/// A function that passes its parameters to an intrinsic, and returns the result.
fn caller(name: &str, Signature { params, result }: Signature, overloads: &[&str]) -> String {
    let mut formals = Vec::new();
    let mut actuals = Vec::new();
    for (index, &pattern) in params.iter().enumerate() {
        let ty = spelled(pattern, overloads);
        if let TypePattern::Immediate(_) = pattern {
            actuals.push(format!("{ty} 1"));
        } else {
            formals.push(format!("{ty} %x{index}"));
            actuals.push(format!("{ty} %x{index}"));
        }
    }
    let result = spelled(result, overloads);
    let call = format!("call {result} @llvm.{name}({})", actuals.join(", "));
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

/// The names of all intrinsics, and the signatures with which a file calls them.
fn signatures() -> Vec<(&'static str, Signature)> {
    let mut signatures = Vec::new();
    for &intrinsic in Intrinsic::ALL {
        let Signature { params, result } = intrinsic.signature();
        // The last parameters are alignments, which `ir::build` adds.
        let params = &params[..params.len() - intrinsic.aligned_pointers().len()];
        signatures.push((intrinsic.name(), Signature { params, result }));
    }
    for row in composite::ROWS {
        signatures.push((row.name, row.signature));
    }
    // These stand for the families that take their signatures from other operations.
    let predicated: [(&str, &[TypePattern], TypePattern); 6] = [
        ("vp.sdiv", &[ANY0, ANY1, FLAG0, I32], ANY0),
        ("vp.merge", &[FLAG0, ANY0, ANY1, I32], ANY0),
        ("vp.gather", &[ANY1, FLAG0, I32], ANY0),
        ("vp.reduce.fmin", &[ANY1, ANY0, FLAG0, I32], ANY1),
        ("experimental.constrained.fadd", &[ANY0, ANY1], ANY0),
        ("experimental.constrained.sitofp", &[ANY1], ANY0),
    ];
    signatures.extend(predicated.map(|(name, params, result)| (name, Signature { params, result })));
    signatures
}

#[test]
fn no_shape_of_operand_breaks_the_compiler() {
    let flags = |cpu| Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-verify-machineinstrs", "-mcpu", cpu]).unwrap();
    let targets = [flags("tahiti"), flags("gfx906")];
    let mut failures = Vec::new();
    for (name, signature @ Signature { params, result }) in signatures() {
        let count = params.iter().chain([&result]).map(|&pattern| overload_count(pattern)).max().unwrap();
        for overloads in choices(count) {
            let source = caller(name, signature, &overloads);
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

#[test]
fn each_reduction_takes_a_vector() {
    for &intrinsic in Intrinsic::ALL.iter().filter(|intrinsic| intrinsic.reduction_step().is_some()) {
        let is_float = intrinsic.name().starts_with("vector.reduce.f");
        let source =
            caller(intrinsic.name(), intrinsic.signature(), &[if is_float { "<4 x float>" } else { "<4 x i32>" }]);
        compile(&source, &Options::default()).unwrap();
    }
}

/// The buffer intrinsics and the accesses through a buffer pointer, which have no rows. `T` stands for a type.
#[test]
fn no_shape_of_buffer_access_breaks_the_compiler() {
    const ACCESSES: [&str; 12] = [
        "%r = call T @llvm.amdgcn.raw.buffer.load(<4 x i32> %d, i32 %i, i32 %i, i32 0)",
        "%r = call T @llvm.amdgcn.s.buffer.load(<4 x i32> %d, i32 4, i32 1)",
        "%r = call T @llvm.amdgcn.struct.tbuffer.load(<4 x i32> %d, i32 %i, i32 %i, i32 0, i32 20, i32 0)",
        "%r = call T @llvm.amdgcn.raw.buffer.atomic.swap(T %x, <4 x i32> %d, i32 %i, i32 0, i32 0)",
        "%r = call T @llvm.amdgcn.raw.buffer.atomic.fmin(T %x, <4 x i32> %d, i32 %i, i32 0, i32 0)",
        "%r = call T @llvm.amdgcn.raw.buffer.atomic.cmpswap(T %x, T %x, <4 x i32> %d, i32 %i, i32 0, i32 0)",
        "%r = call T @llvm.amdgcn.make.buffer.rsrc(T %x, i16 0, i32 %i, i32 0)",
        "%r = freeze T %x call void @llvm.amdgcn.raw.buffer.store.format(T %x, <4 x i32> %d, i32 %i, i32 0, i32 0)",
        "%r = load T, ptr addrspace(7) %p, align 1 store T %x, ptr addrspace(7) %p, align 2",
        "%r = load atomic T, ptr addrspace(7) %p acquire, align 32",
        "%r = atomicrmw xchg ptr addrspace(7) %p, T %x seq_cst",
        "%r = addrspacecast ptr addrspace(7) %p to T",
    ];
    let flags = |cpu| Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-verify-machineinstrs", "-mcpu", cpu]).unwrap();
    for options in [flags("tahiti"), flags("fiji"), flags("gfx906")] {
        for access in ACCESSES {
            for ty in TYPES.into_iter().chain(["ptr addrspace(7)", "ptr addrspace(8)", "<2 x ptr addrspace(7)>"]) {
                let function =
                    format!("define T @f(T %x, <4 x i32> %d, i32 %i, ptr addrspace(7) %p) {{ {access} ret T %r }}");
                let source = function.replace('T', ty);
                let error = compile(&source, &options).err().map(|error| error.to_string()).unwrap_or_default();
                assert!(!error.contains("internal error"), "{source}\n{error}");
            }
        }
    }
}
