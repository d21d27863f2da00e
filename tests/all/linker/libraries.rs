//! The device libraries, for which `tests/bitcode/rocm` has small stand-ins.

use super::{File, assembly, assert_mentions, compile, defines, options, path, refusal, results, run, text};
use crate::{GCNC, complaint, printed};
use std::fs;
use std::path::Path;
use std::process::Command;

fn folder_flag() -> String {
    format!("--rocm-device-lib-path={}", path("rocm"))
}

fn copy_libraries(names: &[&str], folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    for name in names {
        fs::copy(path(&format!("rocm/{name}")), folder.join(name)).unwrap();
    }
}

/// A kernel that stores what a function with no arguments returns.
fn asks(function: &str) -> File {
    let ir = format!(
        "declare i32 @{function}()
        define amdgpu_kernel void @main(ptr addrspace(1) %out) {{
          %answer = call i32 @{function}()
          store i32 %answer, ptr addrspace(1) %out
          ret void
        }}"
    );
    text("main.ll", &ir)
}

/// The ISA and ABI versions, and whether waves are wide, math is unsafe or finite, denormals are flushed and roots exact.
fn controls(more_files: &[File], flags: &[&str]) -> Vec<u32> {
    let ir = "declare void @__ocml_controls(ptr addrspace(1))
        define amdgpu_kernel void @main(ptr addrspace(1) %out) {
          call void @__ocml_controls(ptr addrspace(1) %out)
          ret void
        }";
    let files = [&[text("main.ll", ir)], more_files].concat();
    results(&files, &[&[folder_flag().as_str()], flags].concat())[..7].to_vec()
}

#[test]
fn the_target_and_the_flags_set_the_controls() {
    let cases: [(&[&str], [u32; 7]); 7] = [
        (&[], [9000, 600, 1, 0, 0, 0, 1]),
        (&["-mcpu=gfx90c", "-amdhsa-code-object-version=4"], [9012, 400, 1, 0, 0, 0, 1]),
        (&["-mcpu=stoney", "-O0"], [8100, 600, 1, 0, 0, 0, 1]),
        (&["-enable-unsafe-fp-math"], [9000, 600, 1, 1, 0, 0, 1]),
        (&["-enable-no-nans-fp-math"], [9000, 600, 1, 0, 0, 0, 1]),
        (&["-enable-no-nans-fp-math", "-enable-no-infs-fp-math"], [9000, 600, 1, 0, 1, 0, 1]),
        (&["-denormal-fp-math-f32=preserve-sign"], [9000, 600, 1, 0, 0, 1, 1]),
    ];
    for (flags, expected) in cases {
        assert_eq!(controls(&[], flags), expected, "{flags:?}");
    }
}

#[test]
fn an_input_may_define_a_control() {
    let control = text("control.ll", "@__oclc_correctly_rounded_sqrt32 = linkonce_odr addrspace(4) constant i8 0");
    assert_eq!(controls(&[control], &[])[6], 0);
}

#[test]
fn code_for_other_processors_is_dropped_before_it_is_refused() {
    for level in ["-O0", "-O2"] {
        assert_eq!(results(&[asks("_Z6answerv")], &[&folder_flag(), level])[0], 42);
    }
    // clang links the libraries and the controls itself, so their code also comes as an ordinary input.
    let version = text("version.ll", "@__oclc_ISA_version = linkonce_odr addrspace(4) constant i32 9000");
    let files = [asks("__ocml_answer"), super::fixture("rocm/ocml.bc"), super::fixture("rocm/ockl.bc"), version];
    assert_eq!(results(&files, &["-O0"])[0], 42);
}

#[test]
fn only_what_is_used_is_linked_and_none_of_it_is_exported() {
    let assembly = assembly(&[asks("__ocml_answer")], &[&folder_flag()]);
    assert!(defines(&assembly, "__ocml_answer") && !defines(&assembly, "__ocml_halve_f32"), "{assembly}");
    let is_export = |line: &&str| line.contains(".globl") || line.contains(".weak");
    assert!(assembly.lines().filter(is_export).all(|line| line.contains("main")), "{assembly}");
}

#[test]
fn functions_that_switch_on_an_argument_are_inlined() {
    let ir = "declare void @_Z7barrieri(i32)
        define amdgpu_kernel void @main() {
          call void @_Z7barrieri(i32 0)
          call void @_Z7barrieri(i32 1)
          ret void
        }";
    let assembly = assembly(&[text("main.ll", ir)], &[&folder_flag()]);
    assert!(!assembly.contains("s_swappc_b64") && !assembly.contains("s_memtime"), "{assembly}");
}

#[test]
fn the_programs_definition_comes_before_a_librarys() {
    let own = text("own.ll", "define i32 @__ockl_answer() { ret i32 7 }");
    assert_eq!(results(&[asks("__ocml_answer"), own], &[&folder_flag()])[0], 7);
}

#[test]
fn library_code_takes_the_callers_float_mode() {
    let halves_the_least_normal = |mode: &str| {
        let ir = format!(
            r#"declare float @__ocml_halve_f32(float)
            define amdgpu_kernel void @main(ptr addrspace(1) %out) "denormal-fp-math-f32"="{mode}" {{
              %half = call float @__ocml_halve_f32(float 0x3810000000000000)
              store float %half, ptr addrspace(1) %out
              ret void
            }}"#
        );
        [text("main.ll", &ir)]
    };
    for (mode, half, mode_register) in [("ieee", 0x40_0000, "240"), ("preserve-sign", 0, "192")] {
        let files = halves_the_least_normal(mode);
        assert_eq!(results(&files, &[&folder_flag()])[0], half, "{mode}");
        let printed = printed(crate::gcnc(&["opt", "-S", &folder_flag()], &files[0].bytes));
        assert!(!printed.contains("dynamic"), "{printed}");
        assert_mentions(&assembly(&files, &[&folder_flag()]), &[&format!("FloatMode: {mode_register}")]);
    }
}

#[test]
fn the_environment_names_the_folder() {
    let root = tempfile::tempdir().unwrap();
    copy_libraries(&["ocml.bc", "ockl.bc", "hip.bc"], &root.path().join("amdgcn/bitcode"));
    let input = root.path().join("main.ll");
    let compile = |file: File, variables: &[(&str, &Path)]| {
        fs::write(&input, file.bytes).unwrap();
        let mut command = Command::new(GCNC);
        command.env_remove("HIP_DEVICE_LIB_PATH").env_remove("ROCM_PATH").envs(variables.iter().copied());
        command.arg("run").arg(&input).arg("i32[1]").output().unwrap()
    };

    let folder = path("rocm");
    for variable in [("ROCM_PATH", root.path()), ("HIP_DEVICE_LIB_PATH", folder.as_ref())] {
        assert_mentions(&printed(compile(asks("__ocml_answer"), &[variable])), &["i32[1]: 42"]);
    }
    assert_mentions(&complaint(compile(asks("__ocml_answer"), &[])), &["ocml.bc", "--rocm-device-lib-path"]);

    // Only the libraries' own names make gcnc look there.
    let variables = [("HIP_DEVICE_LIB_PATH", Path::new(&folder))];
    assert_mentions(&complaint(compile(asks("_Z6answerv"), &variables)), &["'answer()' is used but not defined"]);
    let fence = "declare void @__atomic_work_item_fence(i32, i32, i32)
        define amdgpu_kernel void @main(ptr addrspace(1) %out) {
          call void @__atomic_work_item_fence(i32 1, i32 3, i32 1)
          ret void
        }";
    assert_mentions(&printed(compile(text("main.ll", fence), &variables)), &["i32[1]: 0"]);
}

#[test]
fn options_keep_the_libraries_that_they_have_loaded() {
    let folder = tempfile::tempdir().unwrap();
    copy_libraries(&["ocml.bc", "ockl.bc"], folder.path());
    let flag = format!("--rocm-device-lib-path={}", folder.path().display());
    let files = [asks("__ocml_answer")];
    let loaded = options(&[&flag]);
    let first = compile(&files, &loaded).unwrap();
    assert_eq!(run(first.bytes())[0], 42);

    drop(folder);
    std::thread::scope(|threads| {
        for _ in 0..2 {
            threads.spawn(|| assert_eq!(compile(&files, &loaded.clone()).unwrap().bytes(), first.bytes()));
        }
    });
    assert_mentions(&refusal(&files, &[&flag]), &["cannot read the device library", "ocml.bc"]);
}

#[test]
fn an_error_in_a_library_names_it() {
    let folder = tempfile::tempdir().unwrap();
    copy_libraries(&["ocml.bc"], folder.path());
    let flag = format!("--rocm-device-lib-path={}", folder.path().display());
    let files = [asks("__ocml_answer")];
    assert_mentions(&refusal(&files, &[&flag]), &["'__ockl_answer'", "ocml.bc", "in `__ocml_answer`"]);

    fs::write(folder.path().join("ockl.bc"), "not bitcode").unwrap();
    assert_mentions(&refusal(&files, &[&flag]), &["ockl.bc", "no LLVM bitcode"]);
}
