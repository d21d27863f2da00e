//! Inline assembly is compiled or refused. The first line is the constraints, and the rest is the assembly.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (constraints, assembly) = text.split_once('\n').unwrap_or(("=v,v,s,i", text));
    let source = format!(
        r#"define amdgpu_kernel void @f(ptr addrspace(1) %out, i32 %x, i64 %y) {{
          %result = call i32 asm sideeffect "{assembly}", "{constraints}"(i32 %x, i64 %y, i32 7)
          store i32 %result, ptr addrspace(1) %out
          ret void
        }}"#
    );
    let cpu = ["tahiti", "hawaii", "fiji", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1201"][text.len() % 8];
    gcnc::compile(&source, &gcnc::Options::parse(["-filetype=obj", "-mcpu", cpu]).unwrap()).ok();
});
