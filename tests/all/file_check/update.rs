//! `gcnc test --update` writes checks that pass, that notice a change, and that a second update leaves alone.

use crate::gcnc;
use std::fs;
use std::process::Output;

const FUNCTIONS: &str = "
; This comment stays.
define half @twice(half %x) {
  %sum = fadd half %x, %x
  ret half %sum
}

define void @nothing() { ret void }
";

const TWO_PROCESSORS: &str = "\
; RUN: llc -mcpu=tahiti < %s | FileCheck %s --check-prefixes=GCN,SI
; RUN: llc -mcpu=fiji %s -o %t && FileCheck %s --input-file %t -check-prefix=GCN -check-prefix=VI
";

/// Runs `gcnc test` on a file with this text, and returns what the file then holds.
fn gcnc_test(flags: &[&str], text: &str) -> (Output, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a test.ll");
    fs::write(&path, text).unwrap();
    let output = gcnc(&[&["test", path.to_str().unwrap()], flags].concat(), "");
    (output, fs::read_to_string(path).unwrap())
}

fn passes(text: &str) -> bool {
    gcnc_test(&[], text).0.status.success()
}

/// The updated text, which must pass and must be final.
fn updated(text: &str) -> String {
    let (output, text) = gcnc_test(&["--update"], text);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    assert!(passes(&text), "{text}");
    assert_eq!(gcnc_test(&["--update"], &text).1, text);
    text
}

/// Why an update is refused. The file must stay as it was.
fn refusal(text: &str) -> String {
    let (output, after) = gcnc_test(&["--update"], text);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(after, text);
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn runs_share_a_prefix_where_their_outputs_agree() {
    let text = updated(&[TWO_PROCESSORS, FUNCTIONS].concat());
    let labels: Vec<&str> = text.lines().filter(|line| line.contains("-LABEL:")).collect();
    assert_eq!(labels, ["; SI-LABEL: {{^}}twice:", "; VI-LABEL: {{^}}twice:", "; GCN-LABEL: {{^}}nothing:"]);
    assert!(text.contains("; VI-NEXT:    v_add_f16") && text.contains("; This comment stays."));
}

#[test]
fn stale_checks_fail_and_are_replaced() {
    let source = [TWO_PROCESSORS, FUNCTIONS].concat();
    let stale = updated(&source).replace("fadd", "fmul");
    assert!(!passes(&stale));
    assert_eq!(updated(&stale), updated(&source.replace("fadd", "fmul")));
}

#[test]
fn ir_checks_capture_values_and_blocks() {
    let source = "; RUN: opt -S %s | FileCheck %s
define i32 @count(i32 %n, i32 %N) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %N, %entry ], [ %i.next, %loop ]
  %i.next = add i32 %i, 1
  %run = icmp ult i32 %i.next, %n
  br i1 %run, label %loop, label %exit
exit:
  ret i32 %i
}
";
    let text = updated(source);
    assert!(text.contains("[[I:%.*]] = phi i32 [ [[N_]], %[[ENTRY]] ], [ [[I_NEXT:%.*]], %[[LOOP]] ]"), "{text}");
    assert!(passes(&text.replace("%i.next", "%renamed")));
    assert!(!passes(&text.replace("ret i32 %i", "ret i32 %n")));
}

#[test]
fn text_that_looks_like_a_pattern_is_escaped() {
    let body = "define void @\"a b\"() {\n  call void asm sideeffect \"; {{x}} [[y]] %z\", \"\"()\n  ret void\n}\n";
    assert!(updated(&format!("; RUN: opt -S %s | FileCheck %s\n{body}")).contains("{{[[]}}y]] %z"));
}

#[test]
fn costs_are_updated() {
    let run = "; RUN: opt -passes='print<cost-model>' -disable-output %s 2>&1 | FileCheck %s\n";
    assert!(updated(&[run, FUNCTIONS].concat()).contains("; CHECK-LABEL: 'twice'\n; CHECK-NEXT:  Cost Model"));
}

#[test]
fn line_ends_and_a_byte_order_mark_are_kept() {
    let source = [TWO_PROCESSORS, FUNCTIONS].concat();
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(updated(&as_on_windows(&source)), as_on_windows(&updated(&source)));
    assert_eq!(updated(source.trim_end()), updated(&source).trim_end());
}

#[test]
fn the_checks_of_a_run_that_prints_no_function_are_kept() {
    let error_test = "; RUN: not llc -mcpu=fjii < %s 2>&1 | FileCheck %s --check-prefix=ERROR\n; ERROR: did you mean\n";
    assert!(updated(&[TWO_PROCESSORS, error_test, FUNCTIONS].concat()).contains(error_test));
}

#[test]
fn a_file_that_cannot_be_updated_is_left_alone() {
    let one_prefix = "; RUN: llc -mcpu=tahiti < %s | FileCheck %s\n; RUN: llc -mcpu=fiji < %s | FileCheck %s\n";
    assert!(refusal(&[one_prefix, FUNCTIONS].concat()).contains("no prefix that fits its output for `twice`"));
    assert!(refusal(&[TWO_PROCESSORS, "define nonsense"].concat()).contains("the RUN line at line 1 failed"));
    assert!(refusal("; RUN: llc < %s\n").contains("no `RUN:` line gives"));

    let shared_line = "declare void @f() ; GCN: f\n";
    assert!(refusal(&[TWO_PROCESSORS, shared_line, FUNCTIONS].concat()).contains("shares its line"));
    let forbidding = "; RUN: llc < %s | FileCheck %s --implicit-check-not=Lfunc_end\n";
    assert!(refusal(&[forbidding, FUNCTIONS].concat()).contains("the new checks would fail"));
}
