//! Lets the unit tests of the passes over machine code state their input and their expectation in assembly.

use super::{CodeContext, CodePass};
use crate::isa::{self, Code, Dual, Label};
use crate::target::{FunctionTarget, ModuleTarget, Target, TargetOptions};

/// `cpu` is a processor's name or a target id. Features may follow it after a space.
pub fn target(cpu: &str) -> FunctionTarget {
    let (cpu, features) = cpu.split_once(' ').unwrap_or((cpu, ""));
    let options = TargetOptions {
        triple: Some("amdgcn-amd-amdhsa".into()),
        cpu: Some(cpu.into()),
        features: vec![features.into()],
        ..Default::default()
    };
    Target::new(&options, ModuleTarget::default()).unwrap().for_function(|_| None)
}

/// Assembles a line for each instruction or label. The labels are `label1` to `label9`; the entry is `label0`.
pub fn assemble(text: &str, target: &FunctionTarget) -> Code {
    let find_label = |name: &str| name.strip_prefix("label")?.parse().ok().map(Label::from_u32);
    let mut code = Code::with_labels(10);
    code.start_block(Label::from_u32(0));
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match line.strip_suffix(':') {
            Some(name) => code.start_block(find_label(name).unwrap()),
            None if line.starts_with("v_dual_") => {
                let Dual { first, second } = Dual::parse(line, target.processor).unwrap();
                code.push(first);
                code.push(second);
            }
            None => code.push(isa::parse(line, target.processor, &find_label).unwrap()),
        }
    }
    code
}

/// Asserts that `pass` makes the kernel `expected` of the kernel `input`.
#[track_caller]
pub fn assert_rewrites(pass: CodePass, cpu: &str, input: &str, expected: &str) {
    let target = target(cpu);
    let mut code = assemble(input, &target);
    pass(&mut code, &CodeContext { target: &target, is_kernel: true }).unwrap();
    assert_eq!(code.text(target.processor), assemble(expected, &target).text(target.processor));
}

/// Asserts that `pass` adds to a kernel the lines that are marked with a `+`, and changes nothing else.
#[track_caller]
pub fn assert_inserts(pass: CodePass, cpu: &str, marked: &str) {
    assert_rewrites(pass, cpu, &without_marked(marked), &marked.replace('+', ""));
}

/// Asserts that `pass` adds the marked lines on the first processor, and nothing on the second.
#[track_caller]
pub fn assert_inserts_only_on(pass: CodePass, [affected, spared]: [&str; 2], marked: &str) {
    assert_inserts(pass, affected, marked);
    assert_inserts(pass, spared, &without_marked(marked));
}

/// The lines that have no `+`.
pub fn without_marked(marked: &str) -> String {
    marked.lines().filter(|line| !line.contains('+')).collect::<Vec<_>>().join("\n")
}
