//! `gcnc run --profile` as text. `tests/python/test_profile_page.py` opens the web page in a browser.

use crate::{complaint, gcnc, printed};
use std::fs;
use std::path::Path;
use std::process::Output;

const SOURCE: &str =
    "float far(float *in) {\n\treturn in[64 * id]; // \x1b[2J\n}\nvoid k() {\n  float x = far(in);\n  *in = x;\n}";

/// Line 5 of the source calls `far`, whose load on line 2 is scattered. Line 6 stores.
fn profile(folder: &Path, flags: &[&str]) -> Output {
    let ir = format!(
        r#"define amdgpu_kernel void @k(ptr addrspace(1) %in) !dbg !3 {{
          %id = call i32 @llvm.amdgcn.workitem.id.x(), !dbg !7
          %at = getelementptr [64 x float], ptr addrspace(1) %in, i32 %id, !dbg !7
          %x = load float, ptr addrspace(1) %at, !dbg !7
          store float %x, ptr addrspace(1) %in, !dbg !6
          ret void, !dbg !6
        }}
        !llvm.dbg.cu = !{{!0}}
        !llvm.module.flags = !{{!2}}
        !0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
        !1 = !DIFile(filename: "k.c", directory: "{}")
        !2 = !{{i32 2, !"Debug Info Version", i32 3}}
        !3 = distinct !DISubprogram(name: "k", file: !1, line: 4, spFlags: DISPFlagDefinition, unit: !0)
        !4 = distinct !DISubprogram(name: "far", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
        !5 = distinct !DILocation(line: 5, column: 13, scope: !3)
        !6 = !DILocation(line: 6, column: 7, scope: !3)
        !7 = !DILocation(line: 2, column: 9, scope: !4, inlinedAt: !5)"#,
        folder.display()
    );
    gcnc(&[&["run", "-", "-mcpu=gfx906"], flags].concat(), ir)
}

const LAUNCH: [&str; 3] = ["--global=64", "f32[4096]", "--profile"];

#[test]
fn an_inlined_line_comes_under_its_call() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("k.c"), SOURCE).unwrap();
    let text = printed(profile(folder.path(), &LAUNCH));
    let rows: Vec<&str> = text.lines().skip_while(|row| !row.ends_with("source line")).collect();
    assert!(rows[1].ends_with("-  k.c:5  float x = far(in);  [16.0x the cache lines]"), "{text}");
    assert!(rows[2].contains("-    k.c:2  return in[64 * id]; // \u{fffd}[2J"), "{text}");
    assert!(rows[3].contains("-  k.c:6  *in = x;"), "{text}");
    assert!(text.lines().any(|row| row.contains("global_load_dword") && row.contains("; k.c:2")), "{text}");

    for saved in [SOURCE.replace('\n', "\r\n"), SOURCE.replace('\n', "\r"), format!("\u{feff}{SOURCE}\n")] {
        fs::write(folder.path().join("k.c"), saved).unwrap();
        assert_eq!(printed(profile(folder.path(), &LAUNCH)), text);
    }
}

#[test]
fn lines_are_named_without_their_source() {
    let folder = tempfile::tempdir().unwrap();
    assert!(printed(profile(folder.path(), &LAUNCH)).contains("  k.c:6\n"));
}

#[test]
fn a_file_gets_every_instruction_and_their_cycles_add_up() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("profile.txt");
    let summary = printed(profile(folder.path(), &[LAUNCH[0], LAUNCH[1], &format!("--profile={}", file.display())]));
    let text = fs::read_to_string(file).unwrap();
    let rows: Vec<&str> = text.lines().skip_while(|&row| row != "k:").skip(1).collect();
    let cells = rows.iter().flat_map(|row| row.split_whitespace().skip(1).take(5));
    let cycles: u64 = cells.filter_map(|cell| cell.parse::<u64>().ok()).sum();
    assert!(summary.ends_with(&format!("\n{} instructions, about {cycles} cycles\n", rows.len())), "{summary}{text}");
}

#[test]
fn the_json_of_a_launch_file_stays_whole() {
    let folder = tempfile::tempdir().unwrap();
    let launch = folder.path().join("launch.json");
    fs::write(&launch, r#"{"args": [{"buffer": "00000000"}]}"#).unwrap();
    let output = profile(folder.path(), &["--launch", launch.to_str().unwrap(), "--profile"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("bank conflicts"));
    assert!(serde_json::from_str::<serde_json::Value>(&printed(output)).unwrap()["cycles"].is_u64());
}

#[test]
fn a_page_is_named_after_an_equals_sign() {
    assert!(complaint(profile(Path::new("."), &["--profile", "k.html"])).contains("--profile=k.html"));
}
