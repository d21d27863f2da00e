//! The command behaves as llc does, and as a Unix tool should.

use crate::{GCNC, complaint, gcnc, printed};
use std::fs::{self, File};
use std::process::Command;

const SAXPY: &str = include_str!("../../examples/saxpy.ll");

#[test]
fn flags_take_each_of_llcs_spellings() {
    let expected = printed(gcnc(&["-mcpu=fiji", "-mattr=-fp16-denormals,-fp32-denormals"], SAXPY));
    assert!(expected.contains("gfx803"));
    for flags in [
        "--mcpu fiji -mattr -fp16-denormals --mattr=-fp32-denormals -O3 -o - -",
        "-mcpu=tahiti -mcpu gfx803 -mattr=-fp16-denormals,-fp32-denormals -O=1 -o=- -verify-machineinstrs=0",
        "-mcpu=fiji -mattr=-fp16-denormals,-fp32-denormals -relocation-model pic -x86-asm-syntax=intel -asm-verbose",
    ] {
        assert_eq!(printed(gcnc(&flags.split(' ').collect::<Vec<_>>(), SAXPY)), expected, "{flags}");
    }
    assert!(complaint(gcnc(&["-mcpu=fjii"], SAXPY)).contains("did you mean 'fiji'"));
    assert!(complaint(gcnc(&["-mtripel=amdgcn"], SAXPY)).contains("mtriple"));
    assert!(String::from_utf8_lossy(&gcnc(&["-mattr=+nonesuch"], SAXPY).stderr).contains("not a recognized feature"));
}

#[test]
fn the_library_gives_what_the_command_does() {
    let output = gcnc::compile(SAXPY, &gcnc::Options::parse(["-mcpu=gfx900"]).unwrap()).unwrap();
    assert_eq!(output.text().unwrap(), printed(gcnc(&["-mcpu=gfx900"], SAXPY)));
}

#[test]
fn files_as_editors_save_them_give_the_same_code() {
    let expected = printed(gcnc(&[], SAXPY));
    for saved in [
        SAXPY.replace('\n', "\r\n"),
        format!("\u{feff}{SAXPY}"),
        SAXPY.replace('\n', "\r"),
        SAXPY.replace(' ', "\t"),
        SAXPY.trim_end().into(),
    ] {
        assert_eq!(printed(gcnc(&[], saved)), expected);
    }
}

#[test]
fn other_encodings_are_named() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for bytes in [utf16(SAXPY), utf16(&format!("\u{feff}{SAXPY}")), b"; caf\xe9\n".to_vec()] {
        assert!(complaint(gcnc(&[], bytes)).contains("UTF-8"));
    }
}

#[test]
fn the_output_goes_beside_the_input_and_survives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("kernel.ll");
    let output = folder.path().join("kernel.s");
    let compile = |source: &str| {
        fs::write(&input, source).unwrap();
        gcnc(&[input.to_str().unwrap()], "")
    };
    printed(compile(""));
    printed(compile(SAXPY));
    assert!(complaint(compile("define nonsense")).contains("kernel.ll:1:"));
    assert_eq!(fs::read_to_string(output).unwrap(), printed(gcnc(&[], SAXPY)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_an_error() {
    let mut command = Command::new(GCNC);
    command.args([concat!(env!("CARGO_MANIFEST_DIR"), "/examples/saxpy.ll"), "-o", "-"]);
    let (_, writer) = std::io::pipe().unwrap();
    let output = command.stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
    assert!(complaint(command.stdout(File::create("/dev/full").unwrap()).output().unwrap()).contains("No space left"));
    assert!(complaint(gcnc(&["-o", "/dev/full"], SAXPY)).contains("No space left"));
    assert_eq!(printed(gcnc(&["-o", "/dev/null"], SAXPY)), "");
}

#[test]
#[cfg(unix)]
fn a_link_acts_as_the_tool_that_it_is_named_for() {
    let folder = tempfile::tempdir().unwrap();
    for (name, flag) in [("opt", "--cost-kind"), ("llc-22", "--filetype")] {
        let link = folder.path().join(name);
        std::os::unix::fs::symlink(GCNC, &link).unwrap();
        let help = printed(Command::new(link).arg("-help").output().unwrap());
        assert!(help.contains(flag) && help.contains("--cost-kind") == (name == "opt"), "{help}");
    }
}

#[test]
fn it_prints_its_version_help_and_completions() {
    assert!(printed(gcnc(&["--version"], "")).contains("amdgcn"));
    assert!(printed(gcnc(&["help", "test"], "")).contains("--update"));
    assert!(printed(gcnc(&["completions", "bash"], "")).contains("--mcpu"));
}
