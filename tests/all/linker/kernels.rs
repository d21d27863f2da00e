//! `--kernel` picks what is compiled. Without it, all that is refused is reported together.

use super::{File, assembly, assert_mentions, defines, kernels_in, refusal, text};

fn kernels() -> File {
    let ir = r#"@llvm.used = appending global [1 x ptr] [ptr @copy], section "llvm.metadata"
        define void @helper() noinline { ret void }
        define amdgpu_kernel void @_Z4scanIfEvv() {
          call void @helper()
          ret void
        }
        define amdgpu_kernel void @_Z4scanIiEvv() { ret void }
        define amdgpu_kernel void @copy() { ret void }"#;
    text("kernels.ll", ir)
}

#[test]
fn a_pattern_matches_mangled_and_demangled_names() {
    let cases: [(&str, &[&str]); 5] = [
        ("scan", &["_Z4scanIfEvv", "_Z4scanIiEvv"]),
        ("scan<int>", &["_Z4scanIiEvv"]),
        ("^_Z4scanIf", &["_Z4scanIfEvv"]),
        ("void scan<float>()", &["_Z4scanIfEvv"]),
        ("^copy$|int", &["_Z4scanIiEvv", "copy"]),
    ];
    for (pattern, expected) in cases {
        let assembly = assembly(&[kernels()], &["--kernel", pattern]);
        assert_eq!(kernels_in(&assembly), expected, "{pattern}");
        assert_eq!(defines(&assembly, "helper"), expected.contains(&"_Z4scanIfEvv"), "{pattern}");
    }
}

#[test]
fn a_pattern_that_matches_nothing_is_an_error() {
    assert_mentions(&refusal(&[kernels()], &["--kernel=sort"]), &["no kernel matches `sort`", "scan<float>()", "copy"]);
    assert_mentions(&refusal(&[kernels()], &["--kernel=scan("]), &["not a regular expression"]);
}

#[test]
fn refusals_of_all_stages_come_together_and_in_order() {
    let ir = r#"define amdgpu_kernel void @assembles() {
          call void asm sideeffect "v_nonesuch", ""()
          ret void
        }
        define amdgpu_kernel void @fine() { ret void }
        define void @draws() noinline {
          call void @llvm.amdgcn.kill(i1 false)
          ret void
        }
        declare void @missing()
        define amdgpu_kernel void @calls() {
          call void @draws()
          call void @missing()
          ret void
        }"#;
    for threads in ["-threads=1", "-threads=4"] {
        let message = refusal(&[text("a.ll", ir)], &[threads]);
        let places: Vec<&str> =
            message.lines().filter_map(|line| line.split("a.ll:").nth(1)?.split(':').next()).collect();
        assert_eq!(places, ["2", "7", "13"], "{message}");
    }
    assert_eq!(kernels_in(&assembly(&[text("a.ll", ir)], &["--kernel=fine"])), ["fine"]);
}
