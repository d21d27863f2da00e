//! Bitcode means what its text means, is taken wherever text is, and is refused clearly when it is damaged.

use super::{File, assembly, assert_mentions, compile, fixture, options, path, refusal, results};
use crate::{complaint, gcnc, printed};

const VERSIONS: [&str; 3] = ["llvm-7", "llvm-14", "llvm-22"];

fn bitcode(version: &str) -> File {
    fixture(&format!("{version}.bc"))
}

#[test]
fn bitcode_gives_the_code_of_its_text() {
    for version in VERSIONS.into_iter().chain(["llvm-14-unmarked"]) {
        for flags in [["-mcpu=gfx900", "-O2"], ["-mcpu=hawaii", "-O0"]] {
            let expected = assembly(&[fixture(&format!("{version}.ll"))], &flags);
            assert_eq!(assembly(&[bitcode(version)], &flags), expected, "{version} {flags:?}");
        }
    }
}

#[test]
fn each_command_takes_bitcode() {
    for version in VERSIONS {
        let file = bitcode(version);
        let path = path(&file.name);
        assert_eq!(printed(gcnc(&[], &file.bytes)), printed(gcnc(&[&path, "-o", "-"], "")));

        let launch = ["run", &path, "--kernel=steps", "--check", "i32[1]", "i32:27"];
        assert_mentions(&printed(gcnc(&launch, "")), &["i32[1]: 111"]);

        let reprinted = printed(gcnc(&["opt", "-S"], &file.bytes));
        assert_mentions(&printed(gcnc(&["run", "-", "--kernel=steps", "i32[1]", "i32:27"], reprinted)), &[": 111"]);
    }
}

#[test]
fn a_wrapper_is_taken_off() {
    let bare = bitcode("llvm-14");
    let wrap = |offset: u32, size: usize| {
        let header = [0x0b17_c0de, 0, offset, size as u32, 0].map(u32::to_le_bytes);
        File { name: "wrapped.bc".into(), bytes: [header.as_flattened(), &bare.bytes, &[0; 12]].concat() }
    };
    let size = bare.bytes.len();
    assert_eq!(assembly(&[wrap(20, size)], &[]), assembly(&[bitcode("llvm-14")], &[]));
    assert_mentions(&refusal(&[wrap(20, size + 16)], &[]), &["wrapped.bc", "truncated"]);
    assert_mentions(&refusal(&[wrap(24, size)], &[]), &["wrapped.bc", "corrupt"]);
}

#[test]
fn a_body_is_read_only_if_something_reaches_it() {
    assert_eq!(results(&[fixture("refusals.bc")], &["--kernel=good"])[0], 42);
}

#[test]
fn errors_name_the_file_and_the_function() {
    let from_reader = refusal(&[fixture("refusals.bc")], &["--kernel=jumps|extended"]);
    let from_passes = refusal(&[fixture("refusals.bc")], &["--kernel=draws|calls"]);
    let messages: Vec<&str> = from_reader.split("\n\n").chain(from_passes.split("\n\n")).collect();
    assert_eq!(messages.len(), 4, "{messages:?}");
    assert_mentions(messages[0], &["`indirectbr`", "refusals.bc", "in `jumps(void*)`"]);
    assert_mentions(messages[1], &["a type of another target", "refusals.bc", "in `extended`"]);
    assert_mentions(messages[2], &["llvm.amdgcn.kill", "refusals.bc", "in `draws()`"]);
    assert_mentions(messages[3], &["'missing(int)'", "refusals.bc", "in `calls()`"]);
}

#[test]
fn a_truncated_file_is_refused() {
    const MAGIC_SIZE: usize = 4;
    for version in VERSIONS {
        let mut file = bitcode(version);
        let options = options(&[]);
        while file.bytes.len() > MAGIC_SIZE {
            file.bytes.pop();
            let error = compile(std::slice::from_ref(&file), &options).expect_err("a byte is missing");
            assert_mentions(&error.to_string(), &[&file.name, "truncated"]);
        }
    }
    assert_mentions(&complaint(gcnc(&[], b"BC\xc0\xde\x35\x14\0\0")), &["<stdin>", "truncated"]);
}

#[test]
fn a_damaged_file_compiles_or_is_refused() {
    const TRIALS: usize = 600;
    let mut random = fastrand::Rng::with_seed(1);
    let options = options(&[]);
    for name in ["llvm-7.bc", "llvm-14.bc", "llvm-22.bc", "second.bc", "libpowers.rlib"] {
        let mut refused = 0;
        for trial in 0..TRIALS {
            let mut file = fixture(name);
            for _ in 0..random.usize(1..4) {
                let position = random.usize(..file.bytes.len());
                file.bytes[position] ^= 1 << random.u8(..8);
            }
            if let Err(error) = compile(&[file], &options) {
                assert!(!error.to_string().contains("internal error"), "{name}, trial {trial}: {error}");
                refused += 1;
            }
        }
        assert!((1..TRIALS).contains(&refused), "{name}: {refused} were refused");
    }
}
