//! `gcnc FileCheck` and `gcnc test` pass and fail where LLVM's tools do.

mod random;
mod update;

use crate::gcnc;
use std::fs;
use std::process::Output;

/// Flags, directives, an input that passes and one that fails.
type Case = [&'static str; 4];

fn file_check(flags: &str, directives: &str, input: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("{directives}\n")).unwrap();
    let mut args = vec!["FileCheck", file.path().to_str().unwrap()];
    args.extend(flags.split_whitespace());
    gcnc(&args, input)
}

fn assert_cases(cases: &[Case]) {
    for [flags, directives, passing, failing] in cases {
        assert_eq!(file_check(flags, directives, passing).status.code(), Some(0), "{directives} on {passing}");
        assert_eq!(file_check(flags, directives, failing).status.code(), Some(1), "{directives} on {failing}");
    }
}

#[test]
fn directives_accept_and_reject() {
    assert_cases(&[
        ["", "CHECK: a\nCHECK: b", "a b", "b a"],
        ["", "CHECK: a  b", "a\tb", "ab"],
        ["--strict-whitespace", "CHECK: a  b", "a  b", "a b"],
        ["--match-full-lines", "CHECK: a b", " a b ", "a b c"],
        ["", "CHECK: a\nCHECK-NEXT: b", "a\nb", "a\n\nb"],
        ["", "CHECK: a\nCHECK-NEXT: b", "a\nb", "a b\nb"],
        ["", "CHECK: a\nCHECK-SAME: b", "a b", "a\nb"],
        ["", "CHECK: a\nCHECK-EMPTY:\nCHECK-NEXT: b", "a\n\nb", "a\nc\nb"],
        ["", "CHECK: a\nCHECK-NOT: x\nCHECK: b", "x a b x", "a x b"],
        ["", "CHECK: a\nCHECK-NOT: x", "x a", "a\nx"],
        ["", "CHECK-COUNT-3: a\nCHECK-NOT: a", "a a\na", "a a"],
        ["", "CHECK-DAG: a\nCHECK-DAG: b\nCHECK: c", "b a c", "b c a"],
        ["", "CHECK-DAG: a\nCHECK-DAG: a", "a a", "a"],
        ["", "CHECK-DAG: a\nCHECK-NOT: x\nCHECK-DAG: b", "a b x", "b a"],
        ["", "CHECK-LABEL: f:\nCHECK: a\nCHECK-LABEL: g:", "f: a g:", "f: g: a g:"],
        ["", "CHECK: v{{[0-9]+$}}", "v12\n", "v12,"],
        ["", "CHECK: a{{[^x]*}}b", "a b", "a\nb"],
        ["", "CHECK: v{{[[]}}0:1]", "v[0:1]", "v0:1]"],
        ["", "CHECK: = [[R:v[0-9]+]]\nCHECK: use [[R]];", "= v1\nuse v1;", "= v1\nuse v2;"],
        ["", "CHECK: [[R:v[0-9]+]], [[R]];", "v1, v2; v3, v3;", "v1, v2;"],
        ["", "CHECK: [[R:a+]][[R]]b", "aaaab", "ab"],
        ["", "CHECK: s[[[LOW:[0-9]+]]:\nCHECK: s[[LOW]]", "s[4:5] s4", "s[4:5] s5"],
        ["", "CHECK: v[[#N:]]\nCHECK: v[[#N+1]]", "v9 v10", "v9 v11"],
        ["", "CHECK: 0x[[#%x,N:]]\nCHECK: 0x[[#N-1]]", "0x10 0xf", "0x10 0x9"],
        ["", "\nCHECK: line [[@LINE+1]]", "line 3", "line 2"],
        ["", "CHECK{LITERAL}: [[a]]", "[[a]]", "a"],
        ["-DNAME=a", "CHECK: [[NAME]]", "a", "b"],
        ["", "COM: CHECK: x\nNOCHECK: y\nCHECK: a", "a", "x y"],
        ["--check-prefixes=A,B", "A: a\nC: c\nB: b", "a b", "a c"],
        ["--implicit-check-not=x", "CHECK: ax", "ax", "ax x"],
        ["--enable-var-scope", "CHECK: [[$R:a.]]\nCHECK-LABEL: f\nCHECK: [[$R]]", "a1 f a1", "a1 f a2"],
    ]);
}

#[test]
fn back_references_backtrack() {
    assert_cases(&[
        ["", "CHECK-NOT: [[R:v[0-9]+]], [[R]]", "v1, v2", "v1, v12"],
        ["", "CHECK-NOT: [[R:a+]][[R]]{{a?}}b", "ab", "aaab"],
        ["", "CHECK-NOT: ([[X:.*]] [[X]] {{.*}})", "(a b c d)", "(a a b c)"],
    ]);
}

#[test]
fn the_longest_of_the_leftmost_matches_is_taken() {
    assert_cases(&[
        ["", "CHECK: {{a|ab}}\nCHECK-SAME: b", "abb", "ab"],
        ["", "CHECK: {{a?(ab)?}}\nCHECK-SAME: b", "abb", "ab"],
        ["", "CHECK: {{abcd|bc}}\nCHECK-SAME: d", "abcdd", "abcd"],
        ["", "CHECK: [[X:a|ab]]{{bc|c}}\nCHECK: ([[X]])", "abc (ab)", "abc (a)"],
    ]);
}

#[test]
fn regexes_are_posix_ones_over_bytes() {
    assert_cases(&[
        ["", r"CHECK: {{\d}}", "d", "1"],
        ["", r"CHECK: {{([ab])\1}}", "aa", "ab"],
        ["", r"CHECK: {{[\]x}}", r"\x", "]x"],
        ["", "CHECK: a{{[[:space:]]}}b", "a\nb", "ab"],
        ["", "CHECK: <{{.}}>", "<e>", "<é>"],
        ["", "CHECK: <{{a{2,3}>}}", "<aaa>", "<aaaa>"],
    ]);
}

#[test]
fn numbers_have_filechecks_formats_and_operators() {
    assert_cases(&[
        ["", "CHECK: <[[#010]]>", "<8>", "<10>"],
        ["", "CHECK: <[[#%d,1-2]]>", "<-1>", "<1>"],
        ["", "CHECK: [[#%#.4x,N:]]\nCHECK: [[#N+1]]", "0x00ff 0x0100", "0x00ff 0x100"],
        ["-D#N=6", "CHECK: <[[#max(mul(N, 2), 3) - (1 + 1)]]>", "<10>", "<12>"],
    ]);
}

#[test]
fn filechecks_oddities_are_kept() {
    assert_cases(&[
        ["", "CHECK: [[X:b?|a]]c\nCHECK: <[[X]]>", "ac <>", "ac <a>"],
        ["-DX=a -DX=b", "CHECK: [[X]]", "a", "b"],
        ["", "CHECK: a\nCHECK-SAME: b", "a b", "a\rb"],
        ["", "CHECK{ LITERAL }: [[a]]", "[[a]]", "a"],
        ["--match-full-lines", "CHECK{LITERAL}: a\nCHECK-NOT: x", "x\na", "ax\na"],
    ]);
}

#[test]
fn malformed_directives_and_flags_are_refused() {
    for [flags, directives, message] in [
        ["", "CHECK: a\nCHECK_NEXT: b", "misspelt"],
        ["", "CHECK: a\nCHECK_NOT{LITERAL}: c", "misspelt"],
        ["", "CHECK: a\nCHECK_COUNT-1: b", "misspelt"],
        ["", "CHECK: a\nCHECK-DAG-NOT: c", "`NOT` combines with no other"],
        ["", "CHECK: a\nCHECK-NOT-NEXT: c", "`NOT` combines with no other"],
        ["", "CHECK: a\nCHECK-COUNT-1 b", "not a positive number"],
        ["", "CHECK: a\nCHECK-COUNT-0: b", "not a positive number"],
        ["", "CHECK: a{{}}", "is empty"],
        ["", "CHECK: {{a|}}", "empty alternative"],
        ["", "CHECK: {{a+?}}", "another repetition"],
        ["", "CHECK: {{(?:a)}}", "follows nothing"],
        ["", "CHECK: {{[a-b-c]}}", "part of no range"],
        ["", "CHECK: {{()()()()()()()()()}}[[X:a*]][[X]]", "only 9 groups"],
        ["", "CHECK: [[X:^b*]][[X]]", "cannot be repeated"],
        ["", "CHECK: [[$:a]]", "not a variable"],
        ["", "CHECK: [[X:a]]\nCHECK: [[#X:]]", "already a string"],
        ["", "CHECK: [[#N:]]\nCHECK: [[#%x,N:]]", "another format"],
        ["", "CHECK: [[#N:]] [[#N]]", "the line that defines it"],
        ["-D#%x,A=1 -D#B=0", "CHECK: [[#A+B]]", "different formats"],
        ["", "CHECK: [[#0-1]]", "negative"],
        ["--check-prefixes=A,A", "A: a", "given twice"],
        ["--check-prefixes=A,RUN", "A: a", "starts a comment"],
        ["--check-prefixes=A,B --allow-unused-prefixes=false", "A: a", "no line has the prefix B"],
        ["--check-prefix=A --implicit-check-not=x", "CHECK: a", "no line has the prefix A"],
        ["-asm-verbose", "CHECK: a", "unexpected argument"],
    ] {
        let output = file_check(flags, directives, "a\nb 1 1 -1");
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && stderr.contains(message), "{directives}: {stderr}");
    }
}

#[test]
fn a_pattern_that_would_take_too_long_is_refused() {
    for (directives, message) in
        [("CHECK-NOT: [[X:(a|a)*]]b[[X]]c", "too much backtracking"), ("CHECK: {{((a{255}){255}){255}b}}", "too large")]
    {
        let output = file_check("", directives, &format!("{0}b{0}ac", "a".repeat(40)));
        assert!(String::from_utf8(output.stderr).unwrap().contains(message), "{directives}");
    }
}

fn run_test(text: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    gcnc(&["test", file.path().to_str().unwrap()], "")
}

#[test]
fn an_unused_prefix_passes_with_a_warning() {
    let output = run_test("; RUN: echo a | FileCheck %s --check-prefixes=A,B\n; A: a");
    assert!(output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().ends_with(":1: no line has the prefix B\n"));
}

#[test]
fn a_test_fails_if_any_part_of_a_run_line_does() {
    let passes = |text| run_test(text).status.success();
    assert!(passes("; RUN: echo a \\\n; RUN:   | FileCheck %s\n; CHECK: a"));
    assert!(passes("; RUN: not llc -mcpu=none %s -o %t"));
    assert!(!passes("; RUN: echo b | FileCheck %s\n; CHECK: a"));
    assert!(!passes("; RUN: llc -mcpu=none %s -o - | cat"));
    assert!(!passes("; RUN: echo a | FileCheck %s"));
    assert!(!passes("; RUN: echo a \\"));
    assert!(!passes("; nothing to run"));
}
