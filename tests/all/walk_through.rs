//! The dumps in `docs/walk-through.md` are real.

use crate::gcnc;

const PAGE: &str = include_str!("../../docs/walk-through.md");

fn code_blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn each_dump_is_what_the_compiler_prints() {
    let kernel = code_blocks("llvm").next().unwrap();
    let output = gcnc(&["-mcpu=gfx900", "-print-after-all", "-verify-machineinstrs"], kernel);
    let dumps = String::from_utf8(output.stderr).unwrap();

    assert_eq!(code_blocks("text").count(), 6);
    for excerpt in code_blocks("text") {
        assert!(dumps.contains(excerpt), "the compiler no longer prints:\n{excerpt}\nIt prints:\n{dumps}");
    }
}
