//! `gcnc FileCheck` and `gcnc test` pass and fail where LLVM's tools do.

use crate::gcnc;
use std::fs;

/// Flags, directives, an input that passes and one that fails. `|` stands for a line's end.
#[rustfmt::skip]
const CASES: &[[&str; 4]] = &[
    ["", "CHECK: a|CHECK: b", "a b", "b a"],
    ["", "CHECK: a  b", "a\tb", "ab"],
    ["--strict-whitespace", "CHECK: a  b", "a  b", "a b"],
    ["--match-full-lines", "CHECK: a b", " a b ", "a b c"],
    ["", "CHECK: a|CHECK-NEXT: b", "a|b", "a||b"],
    ["", "CHECK: a|CHECK-NEXT: b", "a|b", "a b|b"],
    ["", "CHECK: a|CHECK-SAME: b", "a b", "a|b"],
    ["", "CHECK: a|CHECK-EMPTY:|CHECK-NEXT: b", "a||b", "a|c|b"],
    ["", "CHECK: a|CHECK-NOT: x|CHECK: b", "x a b x", "a x b"],
    ["", "CHECK: a|CHECK-NOT: x", "x a", "a|x"],
    ["", "CHECK-COUNT-3: a|CHECK-NOT: a", "a a|a", "a a"],
    ["", "CHECK-DAG: a|CHECK-DAG: b|CHECK: c", "b a c", "b c a"],
    ["", "CHECK-DAG: a|CHECK-DAG: a", "a a", "a"],
    ["", "CHECK-DAG: a|CHECK-NOT: x|CHECK-DAG: b", "a b x", "b a"],
    ["", "CHECK-LABEL: f:|CHECK: a|CHECK-LABEL: g:", "f: a g:", "f: g: a g:"],
    ["", "CHECK: v{{[0-9]+$}}", "v12|", "v12,"],
    ["", "CHECK: a{{[^x]*}}b", "a b", "a|b"],
    ["", "CHECK: v{{[[]}}0:1]", "v[0:1]", "v0:1]"],
    ["", "CHECK: = [[R:v[0-9]+]]|CHECK: use [[R]];", "= v1|use v1;", "= v1|use v2;"],
    ["", "CHECK: [[R:v[0-9]+]], [[R]];", "v1, v2; v3, v3;", "v1, v2;"],
    ["", "CHECK: [[R:a+]][[R]]b", "aaaab", "ab"],
    ["", "CHECK: s[[[LOW:[0-9]+]]:|CHECK: s[[LOW]]", "s[4:5] s4", "s[4:5] s5"],
    ["", "CHECK: v[[#N:]]|CHECK: v[[#N+1]]", "v9 v10", "v9 v11"],
    ["", "CHECK: 0x[[#%x,N:]]|CHECK: 0x[[#N-1]]", "0x10 0xf", "0x10 0x9"],
    ["", "|CHECK: line [[@LINE+1]]", "line 3", "line 2"],
    ["", "CHECK{LITERAL}: [[a]]", "[[a]]", "a"],
    ["-DNAME=a", "CHECK: [[NAME]]", "a", "b"],
    ["", "COM: CHECK: x|NOCHECK: y|CHECK: a", "a", "x y"],
    ["--check-prefixes=A,B", "A: a|C: c|B: b", "a b", "a c"],
    ["--implicit-check-not=x", "CHECK: ax", "ax", "ax x"],
    ["--enable-var-scope", "CHECK: [[$R:a.]]|CHECK-LABEL: f|CHECK: [[$R]]", "a1 f a1", "a1 f a2"],
];

#[test]
fn directives_accept_and_reject() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for &[flags, directives, good, bad] in CASES {
        fs::write(&file, directives.replace('|', "\n")).unwrap();
        let args: Vec<_> =
            ["FileCheck", file.path().to_str().unwrap()].into_iter().chain(flags.split_whitespace()).collect();
        let status = |input: &str| gcnc(&args, input.replace('|', "\n")).status.code();
        assert_eq!((status(good), status(bad)), (Some(0), Some(1)), "{directives}");
    }
}

#[test]
fn directives_that_would_check_nothing_are_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (directives, message) in
        [("A: a", "no line has the prefix B"), ("A: a\nB-DAG-NOT: b", "`NOT` combines with no other")]
    {
        fs::write(&file, directives).unwrap();
        let args =
            ["FileCheck", file.path().to_str().unwrap(), "--check-prefixes=A,B", "--allow-unused-prefixes=false"];
        assert!(String::from_utf8(gcnc(&args, "a").stderr).unwrap().contains(message), "{directives}");
    }
}

#[test]
fn a_test_fails_if_any_part_of_a_run_line_does() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let passes = |text: &str| {
        fs::write(&file, text).unwrap();
        gcnc(&["test", file.path().to_str().unwrap()], "").status.success()
    };
    assert!(passes("; RUN: echo a \\\n; RUN:   | FileCheck %s\n; CHECK: a"));
    assert!(passes("; RUN: not llc -mcpu=none %s -o %t"));
    assert!(!passes("; RUN: echo b | FileCheck %s\n; CHECK: a"));
    assert!(!passes("; RUN: llc -mcpu=none %s -o - | cat"));
    assert!(!passes("; RUN: echo a | FileCheck %s"));
    assert!(!passes("; nothing to run"));
}
