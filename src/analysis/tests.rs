//! Checks uniformity on shapes that selection never sees, or sees only at a size that no test file should have.

use std::fmt::Write;
use std::rc::Rc;

use super::{Analyses, Changed};
use crate::diag::Sources;
use crate::ir::{self, Module, Op};

fn read(source: &str) -> Module<'_> {
    ir::read_file(Sources::default().add("test.ll", source)).unwrap()
}

/// For each operation of a kernel with this body that `is_wanted`, in order, whether it is divergent.
fn divergence_of(blocks: &str, is_wanted: fn(Op) -> bool) -> Vec<bool> {
    let source = format!(
        "define amdgpu_kernel void @f(i32 %n, i1 %flag) {{
         entry:
           %id = call i32 @llvm.amdgcn.workitem.id.x()
           {blocks}
         }}"
    );
    let module = read(&source);
    let id = module.definitions().next().unwrap();
    let body = &module.bodies[id];
    let uniformity = Analyses::new(&module, id).uniformity(body);
    body.insts().filter(|&inst| is_wanted(body.op(inst))).map(|inst| uniformity.is_divergent(inst)).collect()
}

fn divergence_of_phis(blocks: &str) -> Vec<bool> {
    divergence_of(blocks, |op| op == Op::Phi)
}

/// A loop with a counter and `links` header phis. Each phi decides a branch, whose join feeds the phi before it. So
/// divergence from the last phi, which starts as `seed`, needs a trip round the loop for each link.
fn chain_of_header_phis(links: usize, seed: &str) -> String {
    let mut text = String::from("br label %head\nhead:\n%i = phi i32 [0, %entry], [%next, %latch]\n");
    for link in 0..links - 1 {
        writeln!(text, "%h{link} = phi i32 [0, %entry], [%j{}, %latch]", link + 1).unwrap();
    }
    writeln!(text, "%h{} = phi i32 [{seed}, %entry], [0, %latch]\nbr label %test0", links - 1).unwrap();
    for link in 0..links {
        writeln!(
            text,
            "test{link}:
               %c{link} = icmp eq i32 %h{link}, 0
               br i1 %c{link}, label %then{link}, label %join{link}
             then{link}:
               br label %join{link}
             join{link}:
               %j{link} = phi i32 [1, %test{link}], [2, %then{link}]
               br label %test{}",
            link + 1
        )
        .unwrap();
    }
    text + &format!(
        "test{links}:
           br label %latch
         latch:
           %next = add i32 %i, 1
           %more = icmp ult i32 %next, %n
           br i1 %more, label %head, label %exit
         exit:
           ret void"
    )
}

#[test]
fn a_long_chain_of_header_phis_is_solved_exactly() {
    const LINKS: usize = 3000;
    let phis = divergence_of_phis(&chain_of_header_phis(LINKS, "%id"));
    assert_eq!(phis.len(), 1 + 2 * LINKS);
    assert!(!phis[0], "the counter stays uniform, which it would not if the analysis gave up");
    assert!(phis[1..].iter().all(|&is_divergent| is_divergent));

    assert!(!divergence_of_phis(&chain_of_header_phis(LINKS, "%n")).contains(&true));
}

#[test]
fn a_user_outside_a_divergent_loop_is_divergent() {
    let counting_to = |bound: &str| {
        let blocks = format!(
            "br label %loop
             loop:
               %i = phi i32 [0, %entry], [%next, %loop]
               %next = add i32 %i, 1
               %more = icmp ult i32 %next, {bound}
               br i1 %more, label %loop, label %exit
             exit:
               %after = add i32 %next, 1
               ret void"
        );
        divergence_of(&blocks, |op| op == Op::Add)
    };
    assert_eq!(counting_to("%id"), [false, true]);
    assert_eq!(counting_to("%n"), [false, false]);
}

#[test]
fn a_divergent_switch_makes_its_join_divergent() {
    let switching_on = |value: &str| {
        divergence_of_phis(&format!(
            "switch i32 {value}, label %a [i32 1, label %b  i32 2, label %c]
             a: br label %join
             b: br label %join
             c: br label %join
             join:
               %x = phi i32 [0, %a], [1, %b], [2, %c]
               ret void"
        ))
    };
    assert_eq!(switching_on("%id"), [true]);
    assert_eq!(switching_on("%n"), [false]);
}

#[test]
fn lanes_that_come_back_by_different_latches_diverge() {
    let blocks = "br label %head
        head:
          %i = phi i32 [0, %entry], [1, %head], [2, %other]
          %again = icmp eq i32 %id, 0
          br i1 %again, label %head, label %other
        other:
          br i1 %flag, label %head, label %exit
        exit:
          ret void";
    assert_eq!(divergence_of_phis(blocks), [true]);
}

#[test]
fn an_irreducible_function_is_divergent() {
    let blocks = "%first = icmp eq i32 %id, 0
          br i1 %first, label %a, label %b
        a:
          %x = phi i32 [0, %entry], [1, %b]
          br i1 %flag, label %b, label %exit
        b:
          br label %a
        exit:
          ret void";
    assert_eq!(divergence_of_phis(blocks), [true]);
}

#[test]
fn the_cache_keeps_what_a_change_leaves_true() {
    let module = read("define void @f() {\n ret void\n}");
    let id = module.definitions().next().unwrap();
    let body = &module.bodies[id];
    let mut analyses = Analyses::new(&module, id);
    let dominators = analyses.dominators(body);
    let uniformity = analyses.uniformity(body);

    analyses.invalidate(Changed::Nothing);
    assert!(Rc::ptr_eq(&uniformity, &analyses.uniformity(body)));

    analyses.invalidate(Changed::Instructions);
    assert!(!Rc::ptr_eq(&uniformity, &analyses.uniformity(body)));
    assert!(Rc::ptr_eq(&dominators, &analyses.dominators(body)));

    analyses.invalidate(Changed::ControlFlow);
    assert!(!Rc::ptr_eq(&dominators, &analyses.dominators(body)));
}
