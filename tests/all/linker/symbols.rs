//! Which definition a name stands for, and what is said when it has two or none.

use super::{
    File, assembly, assert_mentions, caller_of, compile, defines, fixture, options, refusal, results, run, text,
};

/// `first` and `second`, each as text and as bitcode.
fn pairs() -> [[File; 2]; 4] {
    [["ll", "ll"], ["ll", "bc"], ["bc", "ll"], ["bc", "bc"]]
        .map(|[first, second]| [fixture(&format!("first.{first}")), fixture(&format!("second.{second}"))])
}

#[test]
fn linkage_and_comdats_choose_each_definition() {
    for files in pairs() {
        for level in ["-O0", "-O2"] {
            assert_eq!(results(&files, &[level])[..11], [2, 1, 1, 2, 2, 1, 1, 2, 1, 2, 2]);
        }
    }
}

#[test]
fn visibility_size_and_the_used_list_are_merged() {
    for files in pairs() {
        let assembly = assembly(&files, &[]);
        let words = assembly.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_mentions(&words, &[".hidden hidden_elsewhere", ".size common, 20"]);
        assert!(defines(&assembly, "listed") && !defines(&assembly, "unlisted"), "{assembly}");
    }
}

#[test]
fn a_variable_with_no_definition_suits_each_declaration() {
    let narrow = "@fixed = internal addrspace(3) global i8 poison
        @dynamic = external addrspace(3) global [0 x i8], align 1
        define amdgpu_kernel void @main(ptr addrspace(1) %out) {
          store volatile i8 1, ptr addrspace(3) @fixed
          store ptr addrspace(3) @dynamic, ptr addrspace(1) %out
          ret void
        }";
    let wide = "@dynamic = external addrspace(3) global [0 x <8 x i32>], align 32";
    assert_eq!(results(&[text("a.ll", narrow), text("b.ll", wide)], &[])[0], 32);
}

#[test]
fn types_and_calling_attributes_carry_over() {
    let caller = "%own = type { i64, i64 }
        %pair = type { i8, i32 }
        declare i32 @second(ptr addrspace(5) byval(%pair))
        define amdgpu_kernel void @main(ptr addrspace(1) %out) {
          %unused = alloca %own, addrspace(5)
          %pair = alloca %pair, addrspace(5)
          store %pair { i8 1, i32 77 }, ptr addrspace(5) %pair
          %result = call i32 @second(ptr addrspace(5) byval(%pair) %pair)
          store i32 %result, ptr addrspace(1) %out
          ret void
        }";
    let callee = r#"%own = type { i8, i32 }
        define i32 @second(ptr addrspace(5) byval(%own) %pair) noinline {
          %at = getelementptr %own, ptr addrspace(5) %pair, i32 0, i32 1
          %second = load i32, ptr addrspace(5) %at
          %next = call i32 asm "v_add_u32 $0, 1, $1", "=v,v"(i32 %second)
          ret i32 %next
        }"#;
    assert_eq!(results(&[text("a.ll", caller), text("b.ll", callee)], &[])[0], 78);
}

#[test]
fn each_duplicate_is_named_with_both_files() {
    let ir = "define void @_ZN5outer5twiceEif() { ret void }
        @_ZN4core5twice17h0123456789abcdefE = addrspace(1) global i32 0";
    assert_mentions(
        &refusal(&[text("a.ll", ir), text("b.ll", ir)], &[]),
        &["`outer::twice(int, float)` is defined both in a.ll and in b.ll", "`core::twice` is defined both"],
    );
    let message = refusal(&[fixture("second.ll"), fixture("second.bc")], &[]);
    assert_mentions(&message, &["`second_local` is defined both in second.ll and in second.bc"]);
}

#[test]
fn a_missing_function_is_named_in_each_file_that_calls_it() {
    let other = "declare i32 @_Z7missingi(i32)
        define void @other() {
          call i32 @_Z7missingi(i32 1)
          call i32 @_Z7missingi(i32 2)
          ret void
        }";
    let files = [caller_of("_Z7missingi"), text("other.ll", other)];
    let message = refusal(&files, &[]);
    assert_eq!(message.matches("'missing(int)' is used but not defined").count(), 2, "{message}");
    assert_mentions(&message, &["main.ll:3:", "other.ll:3:"]);
    assert!(compile(&files, &options(&["-filetype=obj"])).is_ok());
}

#[test]
fn files_that_do_not_fit_together_are_refused() {
    let version = |number| {
        format!("!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"amdhsa_code_object_version\", i32 {number}}}")
    };
    let kernel = "define amdgpu_kernel void @k(ptr %p) { ret void }";
    let cases: [(&str, &str, &str); 7] = [
        (r#"target triple = "amdgcn--""#, r#"target triple = "x86_64-linux-gnu""#, "b.ll: its target"),
        (&version(400), &version(500), "b.ll: its code object version"),
        ("@x = addrspace(1) global i32 0", "@x = external addrspace(4) global i32", "another address space in a.ll"),
        (kernel, "define void @f(i32* %p) { ret void }", "b.ll has the address spaces of LLVM 4, and a.ll has not"),
        ("$x = comdat any\n@x = global i32 0, comdat", "$x = comdat largest\n@x = global i32 0, comdat", "`largest`"),
        (
            "@x = weak global i32 0\n@y = alias i32, ptr @x",
            "@x = global i32 1",
            "replaces `x`, for which the alias `y`",
        ),
        ("@x = global i32 0\n@y = weak alias i32, ptr @x", "@y = global i32 1", "replaces the weak alias `y`"),
    ];
    for (first, second, message) in cases {
        assert_mentions(&refusal(&[text("a.ll", first), text("b.ll", second)], &[]), &[message]);
    }
}

#[test]
fn each_unreadable_file_is_reported() {
    let message = refusal(&[text("a.ll", "define"), fixture("first.bc"), text("c.ll", "\n\nnonsense")], &[]);
    assert_mentions(&message, &["a.ll:1:", "c.ll:3:"]);
}

#[test]
fn the_constructors_of_all_files_run_by_priority() {
    let appending = |digit: u32| {
        format!(
            "@llvm.global_ctors = appending global [1 x {{i32, ptr, ptr}}] [{{i32, ptr, ptr}} {{i32 {digit}, ptr @init, ptr null}}]
            @digits = weak addrspace(1) global i32 0
            define internal void @init() {{
              %old = load i32, ptr addrspace(1) @digits
              %tens = mul i32 %old, 10
              %new = add i32 %tens, {digit}
              store i32 %new, ptr addrspace(1) @digits
              ret void
            }}"
        )
    };
    let reader = "@digits = external addrspace(1) global i32
        define i32 @read(i32 %unused) {
          %digits = load i32, ptr addrspace(1) @digits
          ret i32 %digits
        }";
    let files = [caller_of("read"), text("read.ll", reader), text("2.ll", &appending(2)), text("1.ll", &appending(1))];
    assert_eq!(run(compile(&files, &options(&[])).unwrap().bytes())[0], 12);
}

#[test]
fn a_variadic_function_is_called_from_another_file() {
    let callee = "define i32 @second(i32 %first, ...) {
          %list = alloca ptr, addrspace(5)
          call void @llvm.va_start(ptr addrspace(5) %list)
          %second = va_arg ptr addrspace(5) %list, i32
          ret i32 %second
        }";
    let caller = "declare i32 @second(i32, ...)
        define i32 @relay(i32 %x) {
          %result = call i32 (i32, ...) @second(i32 0, i32 %x)
          ret i32 %result
        }";
    let files = [caller_of("relay"), text("relay.ll", caller), text("second.ll", callee)];
    assert_eq!(run(compile(&files, &options(&[])).unwrap().bytes())[0], 3);
}
