//! A small file that would expand to a great deal of work gives code, or a refusal that names the limit.

use std::fmt::Write;

fn compile(source: &str) -> Result<String, String> {
    let options = gcnc::Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"]).unwrap();
    match gcnc::compile(source, &options) {
        Ok(output) => Ok(output.text().unwrap().to_owned()),
        Err(error) => Err(error.to_string()),
    }
}

fn assert_past_limit(source: &str, limit: &str) {
    let Err(error) = compile(source) else { panic!("it was compiled, past the limit on {limit}") };
    assert!(error.contains(&format!("limit on {limit}")) && error.contains("<input>:"), "{error}");
}

/// A kernel that stores `%result`, which `operation` makes of the loaded `%value`.
fn kernel(ty: &str, operation: &str) -> String {
    format!(
        "define amdgpu_kernel void @kernel(ptr addrspace(1) %buffer) {{
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %address = getelementptr i32, ptr addrspace(1) %buffer, i32 %id
          %value = load {ty}, ptr addrspace(1) %address
          %result = {operation}
          store {ty} %result, ptr addrspace(1) %address
          ret void
        }}"
    )
}

#[test]
fn a_value_of_very_many_booleans() {
    let ty = "[512 x <1024 x i1>]";
    assert_past_limit(&kernel(ty, &format!("freeze {ty} %value")), "an array or struct value");
}

#[test]
fn a_product_of_very_wide_integers() {
    assert_past_limit(&kernel("<8 x i4096>", "mul <8 x i4096> %value, %value"), "the work that a module");
}

#[test]
fn the_padding_of_many_aligned_globals() {
    let mut source = String::new();
    for number in 0..8000 {
        writeln!(source, "@global{number} = addrspace(1) global i8 1, align 65536").unwrap();
    }
    assert_past_limit(&source, "a module's initialised data and padding");
}

/// Inlining all of it would take 2 to the 40th copies, so some calls stay.
#[test]
fn a_tree_of_calls_that_ask_to_be_inlined() {
    let mut source = kernel("i32", "call i32 @level40(i32 %value)");
    source += "\ndefine internal i32 @level0(i32 %x) alwaysinline {\n%y = mul i32 %x, %x\nret i32 %y\n}\n";
    for level in 1..=40 {
        let callee = format!("call i32 @level{}", level - 1);
        let body = format!("%y = {callee}(i32 %x)\n%z = {callee}(i32 %y)\nret i32 %z");
        writeln!(source, "define internal i32 @level{level}(i32 %x) alwaysinline {{\n{body}\n}}").unwrap();
    }
    assert!(compile(&source).unwrap().contains("s_swappc_b64"));
}

/// Each case has a pending mask, which is far more than the SGPRs hold.
#[test]
fn a_divergent_switch_of_600_cases() {
    let mut cases = String::new();
    let mut blocks = String::new();
    for case in 0..600 {
        writeln!(cases, "i32 {}, label %case{case}", case * 3).unwrap();
        writeln!(blocks, "case{case}:\nstore volatile i32 {case}, ptr addrspace(1) %slot\nbr label %end").unwrap();
    }
    let source = format!(
        "define amdgpu_kernel void @kernel(ptr addrspace(1) %out) \"amdgpu-waves-per-eu\"=\"10\" {{
          %id = call i32 @llvm.amdgcn.workitem.id.x()
          %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
          %key = mul i32 %id, 27
          switch i32 %key, label %end [{cases}]
        {blocks}
        end:
          ret void
        }}"
    );
    let options = gcnc::Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"]).unwrap();
    let launch = gcnc::Launch::new(64, 64, [gcnc::Argument::Buffer(vec![0xff; 256])]);
    let outcome = gcnc::check(&source, &options, &launch, 0).unwrap();
    let expected: Vec<u8> = (0..64u32).flat_map(|id| (id * 9).to_le_bytes()).collect();
    assert_eq!(outcome.buffers[0], Some(expected));
}
