//! Code objects have the shape that real loaders need.

use object::{Object, ObjectSymbol};

fn code_object(source: &str) -> Vec<u8> {
    let options = gcnc::Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=hsaco"]).unwrap();
    gcnc::compile(source, &options).unwrap().bytes().to_vec()
}

/// AMD's loader refuses a second code object that defines the same global symbol.
#[test]
fn hidden_symbols_are_local() {
    let bytes = code_object(
        "@hidden = linkonce_odr hidden addrspace(1) global i32 7
        @visible = protected addrspace(1) global i32 8
        define hidden void @helper() noinline {
          store i32 1, ptr addrspace(1) @hidden
          ret void
        }
        define amdgpu_kernel void @kernel() {
          call void @helper()
          ret void
        }",
    );
    let file = object::File::parse(&*bytes).unwrap();
    let is_global = |name| file.symbol_by_name(name).unwrap().is_global();
    assert_eq!(["hidden", "helper", "visible", "kernel.kd"].map(is_global), [false, false, true, true]);

    let exported: Vec<&str> = file.dynamic_symbols().map(|symbol| symbol.name().unwrap()).collect();
    assert!(exported.contains(&"kernel.kd") && !exported.contains(&"hidden"), "{exported:?}");
}

/// tinygrad's loader fails on a table of relocations that holds nothing.
#[test]
fn dynamic_relocations_have_a_section_only_if_there_are_some() {
    let has_table = |source| object::File::parse(&*code_object(source)).unwrap().section_by_name(".rela.dyn").is_some();
    assert!(!has_table("define amdgpu_kernel void @kernel() { ret void }"));
    assert!(has_table("@a = addrspace(1) global i32 0\n@b = addrspace(1) global ptr addrspace(1) @a"));
}
