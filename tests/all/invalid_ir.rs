//! Invalid and unsupported IR is refused with a message that points at its line.

fn refusal(source: &str) -> String {
    gcnc::compile(source, &gcnc::Options::default()).expect_err(source).to_string()
}

/// `|` stands for a line's end, and `>` starts the line at fault.
fn assert_refused(source: &str, message: &str) {
    let line = 1 + source.split('|').position(|line| line.starts_with('>')).unwrap();
    let error = refusal(&source.replace('|', "\n").replace("\n>", "\n").trim_start_matches('>').replace("\n", "\r\n"));
    assert!(error.contains(message) && error.contains(&format!("<input>:{line}:")), "{source}\n{error}");
}

#[test]
#[rustfmt::skip]
fn faults_in_a_body() {
    for (body, message) in [
        (">%a = add i32 %b, 1|%b = add i32 %x, 1|ret void", "does not dominate"),
        (">%a = add i32 %a, 1|ret void", "does not dominate"),
        ("br i1 %c, label %l, label %m|l:|%a = add i32 %x, 1|br label %m|m:|>store i32 %a, ptr %p|ret void", "does not dominate"),
        (">%a = add i64 %x, 1|ret void", "has the type `i32`, not `i64`"),
        (">%a = fadd i32 %x, 1|ret void", "`fadd` cannot take"),
        (">%a = zext i32 %x to i16|ret void", "`zext` cannot take"),
        (">%a = select i1 %c, i32 1, i64 2|ret void", "`select` cannot take"),
        (">%a = fadd float 0x3FB999999999999A, 1.0|ret void", "not a value of the type `float`"),
        (">%a = add <2 x i32> <i32 1>, undef|ret void", "not a value of the type `<2 x i32>`"),
        (">%a = add <1 x i32> <i32 %x>, undef|ret void", "cannot hold a local value"),
        (">%a = load i32, align 4|ret void", "an alignment cannot stand here"),
        (">%a = add i32 %x, !tbaa !0, 1|ret void", "an attachment cannot stand here"),
        (">%a = add i32 %y, 1|ret void", "`%y` is not defined"),
        (">br label %nowhere", "`%nowhere` is not defined"),
        (">br label %x", "is a value, not a label"),
        ("e:|>br label %e", "entry block"),
        ("%a = add i32 1, 1|>%a = add i32 1, 2|ret void", "defined twice"),
        ("%a = add i32 1, 1|>l:|ret void", "no terminator"),
        ("e:|br label %l|l:|>%a = phi i32 [ 1, %e ]|br label %l", "each predecessor"),
        ("e:|br label %l|l:|%a = add i32 1, 1|>%b = phi i32 [ 1, %e ]|ret void", "must come before"),
        (">switch i32 %x, label %l [ i32 1, label %l i32 1, label %l ]|l:|ret void", "same case twice"),
        (">ret i32 %x", "must return `void`"),
        (">%a = store i32 1, ptr %p|ret void", "no result to name"),
        (">store i32 1, ptr %p, align 3|ret void", "power of two"),
        (">%a = load atomic i32, ptr %p release, align 4|ret void", "ordering"),
        (">%a = getelementptr {i8, i8}, ptr %p, i32 0, i32 2|ret void", "`getelementptr` cannot take"),
        (">%a = extractvalue {i8} undef, 1|ret void", "`extractvalue` can take"),
        (">%a = shufflevector <1 x i8> undef, <1 x i8> undef, <1 x i32> <i32 2>|ret void", "`shufflevector` cannot take"),
        (">%a = call i32 @llvm.ctlz.i32(i32 %x, i1 %c)|ret void", "`llvm.ctlz` cannot take"),
        (">%a = call float @llvm.amdgcn.log.wide.f32(float 1.0)|ret void", "`llvm.amdgcn.log.wide.f32` is not supported"),
        (">call void (i32, ...) %p(i32 1)|ret void", "variadic functions"),
        (">%a = call i32 asm \"\", \"=&{v1},{v1}\"(i32 %x)|ret void", "fixed to one register"),
        (">%a = call i32 asm \"\", \"=v,0,0\"(i32 %x, i32 %x)|ret void", "do not match"),
        (">%a = call float @llvm.amdgcn.image.load.1d.f32.i32()|ret void", "no images"),
        (">call void @missing()|ret void", "`@missing` is not defined"),
        (">%a = fadd half 1.0e6, 1.0|ret void", "not a value of the type `half`"),
        (">%a = fadd float +snan(0x0), 1.0|ret void", "not a value of the type `float`"),
        (">%a = bitextract i64, b32 %x, i32 0|ret void", "must fit its byte type"),
        (">%a = call <2 x i32> @llvm.vector.extract(<2 x i32> undef, i64 1)|ret void", "not the arguments"),
        (
            ">%a = call float @llvm.experimental.constrained.sqrt(float 2.0, metadata !\"round.upward\")|ret void",
            "is not supported",
        ),
        (">%a = frobnicate i32 %x|ret void", "may be newer than gcnc"),
        (">%a = load x86_fp80, ptr %p|ret void", "`x86_fp80` types are not supported"),
        ("%a = load fp128, ptr %p|>%b = fadd fp128 %a, %a|ret void", "`fadd` is not supported on `fp128`"),
    ] {
        assert_refused(&format!("define void @f(i32 %x, i1 %c, ptr %p) {{|{body}|}}"), message);
    }
}

#[test]
#[rustfmt::skip]
fn faults_at_the_top_level() {
    for (source, message) in [
        (">define amdgpu_kernal void @f() { ret void }", "`amdgpu_kernal` is unknown"),
        (">declare void @f(ptr byvaL %p)", "`byvaL` is unknown"),
        (">define amdgpu_ps void @f() { ret void }", "graphics shaders"),
        (">define amdgpu_kernel i32 @f() { ret i32 0 }", "must return `void`"),
        ("declare void @f()|>declare void @f()", "defined twice"),
        ("@g = addrspace(1) global i32 0|>@h = addrspace(1) global ptr @g", "has the type `ptr addrspace(1)`"),
        (">@g = addrspace(1) global i32", "needs an initialiser"),
        (">@g = addrspace(9) global i32 0", "address space 9"),
        ("@l = addrspace(3) global i8 undef|>@g = addrspace(1) global ptr addrspace(3) @l", "address of an LDS variable"),
        (">define amdgpu_kernel void @f(ptr %i) !kernel_arg_base_type !{!\"image2d_t\"} { ret void }", "images and samplers"),
        (">source_filename = \"open|", "never closed"),
        (">define void @f() {", "ends too early"),
    ] {
        assert_refused(source, message);
    }
}

#[test]
fn each_limit_is_named() {
    let global = |ty: &str| format!("@g = addrspace(1) global {ty} zeroinitializer");
    for (source, limit) in [
        (global(&"[1 x ".repeat(100_000)), "nesting"),
        (format!("%t = type {{ %t }}\n{}", global("%t")), "nesting"),
        ("@a = alias i8, ptr @b\n@b = alias i8, ptr @a".into(), "nesting"),
        (global("i8") + ", align 4294967296", "an object's alignment"),
        ("declare void @f(ptr byref([4294967300 x i8]))".into(), "the size of an argument in memory"),
        (global("i8000000"), "integer size"),
        (global("<1000000 x i8>"), "vector length"),
        (global("<1024 x i128>"), "vector size"),
        (global("[18446744073709551615 x [2 x i64]]"), "array and struct size"),
        (global("[1000000000 x i8]"), "a module's initialised data"),
        ("declare void @f([1000000 x i8])".into(), "the size of an array or struct value"),
        ("declare void @f([1000000000 x {}])".into(), "an array or struct value"),
    ] {
        let error = refusal(&source);
        assert!(error.contains(&format!("limit on {limit}")), "{error}");
    }
}
