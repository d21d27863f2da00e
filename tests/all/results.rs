//! `gcnc run` prints, saves and judges buffers, and takes NumPy's files wherever it takes numbers.

use crate::{complaint, gcnc, printed};
use std::fs;
use std::process::Output;
use tempfile::TempDir;

/// Runs `y = a * x + y` on the arguments `a x y n`.
fn saxpy(args: &[&str]) -> Output {
    gcnc(&[&["run", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/saxpy.ll")], args].concat(), "")
}

/// Runs it on no element, so that argument 2 keeps these contents.
fn keep(buffer: &str, flags: &[&str]) -> Output {
    saxpy(&[&["f32:0", "f32[1]", buffer, "i32:0"], flags].concat())
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn npy(descr: &str, fortran_order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': {fortran_order}, 'shape': ({shape}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

#[test]
fn a_saved_buffer_keeps_its_type_and_its_shape() {
    let folder = Folder::new();
    let y = folder.write("y.npy", npy("<f4", "True", "2, 2", &floats(&[10.0, 20.0, 30.0, 40.0])));
    let saves = [format!("--save=1={}", folder.path("x.npy")), format!("--save=2={y}")];
    printed(saxpy(&["--global=4", "f32:2", "f32[4]:1..", &y, "i32:4", &saves[0], &saves[1]]));
    assert_eq!(fs::read(folder.path("x.npy")).unwrap(), npy("<f4", "False", "4,", &floats(&[1.0, 2.0, 3.0, 4.0])));
    assert_eq!(fs::read(y).unwrap(), npy("<f4", "True", "2,2,", &floats(&[12.0, 24.0, 36.0, 48.0])));
}

#[test]
fn a_failed_run_saves_nothing() {
    let folder = Folder::new();
    let save = |index| format!("--save={index}={}", folder.path("y.npy"));
    assert!(complaint(saxpy(&["--global=2", "f32:2", "f32[2]", "f32[1]", "i32:2", &save(2)])).contains("outside"));
    assert!(complaint(keep("f32[1]", &[&save(2), &save(3)])).contains("argument 3 is not a buffer"));
    assert!(complaint(keep("f32[1]", &["--save=2=y.txt"])).contains("such as 0=result.npy"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
}

#[test]
fn an_expected_array_is_compared_by_index_and_by_value() {
    let folder = Folder::new();
    let expect = |file: Vec<u8>| format!("--expect=2={}", folder.write("right.npy", file));
    let by_columns = npy("<f4", "True", "2, 3", &floats(&[0.0, 3.0, 1.0, 4.0, 2.0, 5.0]));
    printed(keep("f32[6]:0..", &[&expect(by_columns.clone())]));
    let by_rows = npy("|i1", "False", "2, 3", &[0, 1, 2, 3, 4, 5]);
    printed(keep(&folder.write("y.npy", by_columns), &[&expect(by_rows.clone())]));
    printed(keep("f32[]:0.1", &[&expect(npy("<f8", "False", "", &0.1f64.to_le_bytes()))]));

    for (buffer, file, message) in [
        ("i32[6]", by_rows.clone(), "argument 2: element 1 is 0, not 1; 5 of 6 elements differ"),
        ("i32[7]:0..", by_rows, "the buffer has 7 elements, and the expected array has 6"),
        ("i32[1]", npy("<f4", "False", "1,", &floats(&[0.5])), "0.5 is no i32"),
        ("u8[1]", npy("<i2", "False", "1,", &[0, 1]), "256 is no u8"),
        ("u8[1]", b"1,2,3".to_vec(), "right.npy: it is not a NumPy file"),
    ] {
        let error = complaint(keep(buffer, &[&expect(file)]));
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_tolerance_is_for_finite_floats() {
    for (buffer, flags, passes) in [
        ("f32[]:100.5", "--expect=2=100 --atol=0.5", true),
        ("f32[]:100.5", "--expect=2=100 --atol=0.4", false),
        ("f32[]:100.5", "--expect=2=100 --atol=0.4 --rtol=2e-3", true),
        ("f32[]:100.5", "--expect=2=100 --rtol=2e-3", false),
        ("f16[]:0x3c02", "--expect=2=1 --ulps=2", true),
        ("f16[]:0x3c02", "--expect=2=1 --ulps=1", false),
        ("f64[]:-0", "--expect=2=0", false),
        ("f64[]:-0", "--expect=2=0 --ulps=1", true),
        ("f32[]:nan,inf", "--expect=2=-nan,inf --rtol=1", true),
        ("f32[]:nan", "--expect=2=1 --atol=1e30", false),
        ("f32[]:1", "--expect=2=inf --rtol=1", false),
        ("i32[]:101", "--expect=2=100 --atol=5", false),
    ] {
        let output = keep(buffer, &flags.split(' ').collect::<Vec<_>>());
        assert_eq!(output.status.code(), Some(if passes { 0 } else { 1 }), "{buffer} {flags}");
    }
    assert!(complaint(keep("f32[1]", &["--expect=2=0", "--atol=nan"])).contains("such as 1e-5"));
}

#[test]
fn a_launch_file_names_arrays_beside_it() {
    let folder = Folder::new();
    folder.write("a.npy", npy("<f4", "False", "", &floats(&[2.0])));
    folder.write("é \"x\".npy", npy("<f4", "False", "2,", &floats(&[1.0, 2.0])));
    let right = format!("--expect=2={}", folder.write("y.npy", npy("<f4", "False", "2,", &floats(&[2.0, 4.0]))));
    let text = r#"{"global": [2, 1, 1], "local": [2, 1, 1], "args": [{"value": "a.npy"},
{"buffer": "\u00e9 \"x\".npy"}, {"buffer": "0000000000000000"}, {"value": "02000000"}]}"#;
    let run = |text: &str| saxpy(&["--launch", &folder.write("launch.json", text), "--expect=1=1,2", &right]);

    assert!(printed(run(text)).starts_with(r#"{"buffers":[null,"0000803f00000040","0000004000008040",null]"#));
    assert!(complaint(run(&text.replace("a.npy", "b.npy"))).contains(&format!("cannot read {}", folder.path("b.npy"))));
    assert!(complaint(run(&text.replace("\"0000000000000000\"", "7"))).contains("line 2 column 44"));
}

#[test]
fn a_launch_file_names_an_array_for_a_global() {
    let folder = Folder::new();
    folder.write("seed.npy", npy("|u1", "False", "1,", &[42]));
    let launch = folder.write("launch.json", r#"{"globals": {"seed": "seed.npy"}, "args": [{"buffer": "00"}]}"#);
    let ir = "@seed = addrspace(1) global i8 0
        define amdgpu_kernel void @k(ptr addrspace(1) %out) {
          %seed = load i8, ptr addrspace(1) @seed
          store i8 %seed, ptr addrspace(1) %out
          ret void
        }";
    assert!(printed(gcnc(&["run", "-", "--launch", &launch], ir)).starts_with(r#"{"buffers":["2a"]"#));
}

#[test]
fn a_long_buffer_prints_abridged() {
    assert!(printed(keep("i32[257]:0..", &[])).contains("i32[257]: 0, 1, 2, 3, ..., 253, 254, 255, 256\n"));
    assert!(printed(keep("i32[257]:0..", &["--print-all"])).contains(" 127, 128, "));
    assert!(printed(keep("i32[256]:0..", &[])).contains(" 127, 128, "));
}

#[test]
fn what_a_kernel_prints_stays_out_of_the_way_of_the_json() {
    let program = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/execution/services/services.ll");
    let launch = r#"{"kernel": "hip_printf", "args": [{"buffer": "00000000"}]}"#;
    let output = gcnc(&["run", program, "-mcpu=gfx900", "--threads=1", "--launch", "-"], launch);
    assert_eq!(output.stderr, b"n=9!\n");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&printed(output)).unwrap()["printed"], "n=9!\n");
}
