//! Under the names `lld` and `ld.lld`, gcnc takes the command lines that clang and rustc give their linker.

use super::{assert_mentions, caller_of, defines, kernels_in, path, run};
use crate::{complaint, gcnc, printed};
use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

/// A folder with the links in `links`, and with `main.o`, which needs `libpowers.a`.
struct Build(TempDir);

impl Build {
    fn new() -> Build {
        let build = Build(tempfile::tempdir().unwrap());
        printed(build.make_links());
        build.write("main.o", [b"target triple = \"amdgcn-amd-amdhsa\"\n", &*caller_of("fourth").bytes].concat());
        for name in ["libpowers.a", "libpowers.rlib", "first.bc", "second.bc"] {
            fs::copy(path(name), build.0.path().join(name)).unwrap();
        }
        build
    }

    fn make_links(&self) -> Output {
        gcnc(&["links", self.0.path().join("links").to_str().unwrap()], "")
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn link(&self, command_line: &str) -> Output {
        let mut words = command_line.split_whitespace();
        let linker = self.0.path().join("links").join(words.next().unwrap());
        Command::new(linker).args(words).current_dir(&self.0).output().unwrap()
    }

    fn assembly(&self, arguments: &str) -> String {
        printed(self.link(&format!("ld.lld --lto-emit-asm -o - {arguments}")))
    }
}

#[test]
fn it_takes_each_drivers_command_line() {
    let hip = "lld -flavor gnu -m elf64_amdgpu --no-undefined -shared -plugin-opt=-amdgpu-internalize-symbols
        --lto-partitions=8 -plugin-opt=mcpu=gfx906 -plugin-opt=O2 --lto-CGO2 -plugin-opt=thinlto
        -plugin-opt=-mattr=-xnack -plugin-opt=-function-sections=1 -plugin-opt=-amdgpu-unroll-threshold-local=600
        --compress-debug-sections=zlib --whole-archive -o out main.o --no-whole-archive libpowers.a";
    let opencl = "ld.lld --no-undefined -shared -plugin-opt=mcpu=gfx803 -plugin-opt=O0 main.o -L. -lpowers -o out";
    let rust = "ld.lld --version-script=list --no-undefined-version main.o --as-needed -Bstatic libpowers.rlib -L none
        -Bdynamic --eh-frame-hdr -z noexecstack -plugin-opt=O3 -plugin-opt=mcpu=gfx900 -o out --gc-sections -shared -O1
        --strip-debug";
    for (command_line, processor) in [(hip, "gfx906:xnack-"), (opencl, "gfx803"), (rust, "gfx900")] {
        let build = Build::new();
        build.write("list", "{\n  global:\n    main;\n    main.kd;\n\n  local:\n    *;\n};\n");
        printed(build.link(command_line));
        let code = build.read("out");
        assert_eq!(run(&code)[0], 81);
        assert!(String::from_utf8_lossy(&code).contains(processor), "{command_line}");
    }
}

#[test]
fn response_files_may_quote_and_nest() {
    let build = Build::new();
    build.write("my kernel.o", build.read("main.o"));
    build.write("outer", "\u{feff}\"-o\" \"my output\"\r\nmy\\ kernel.o\r\n@inner\r\n");
    build.write("inner", "-l:libpowers.a\n-L\n.\n");
    printed(build.link("ld.lld @outer"));
    assert_eq!(run(&build.read("my output"))[0], 81);

    build.write("endless", "@endless");
    build.write("open", "\"main.o");
    assert_mentions(&complaint(build.link("ld.lld @endless")), &["endless", "nesting"]);
    assert_mentions(&complaint(build.link("ld.lld @open")), &["open", "quotation"]);
    assert_mentions(&complaint(build.link("ld.lld @absent")), &["cannot read absent"]);
}

#[test]
fn flags_choose_the_members_and_the_exports() {
    let build = Build::new();
    assert_eq!(kernels_in(&build.assembly("main.o libpowers.a")), ["main"]);
    assert_eq!(kernels_in(&build.assembly("main.o --whole-archive libpowers.a")), ["main", "spare"]);

    build.write("list", "{ global: both_weak; local: *; };");
    let kept = |flags: &str| {
        let assembly = build.assembly(&format!("first.bc second.bc {flags}"));
        ["choices", "declared", "both_weak", "second_local"].map(|symbol| defines(&assembly, symbol))
    };
    assert_eq!(kept(""), [true, true, true, true]);
    assert_eq!(kept("--version-script list"), [true, true, true, false]);
    assert_eq!(kept("-plugin-opt=-amdgpu-internalize-symbols"), [true, true, false, false]);
}

#[test]
fn no_undefined_also_refuses_a_missing_variable() {
    let build = Build::new();
    let ir = r#"target triple = "amdgcn-amd-amdhsa"
        @supplied = external addrspace(1) global i32
        @dynamic = external addrspace(3) global [0 x i32]
        define amdgpu_kernel void @k() {
          %x = load volatile i32, ptr addrspace(3) @dynamic
          store i32 %x, ptr addrspace(1) @supplied
          ret void
        }"#;
    build.write("k.o", ir);
    printed(build.link("ld.lld k.o"));
    let message = complaint(build.link("ld.lld --no-undefined k.o"));
    assert!(message.contains("'supplied'") && !message.contains("'dynamic'"), "{message}");
}

#[test]
fn a_host_link_is_refused() {
    let build = Build::new();
    for command_line in ["ld.lld -pie -m elf_x86_64 main.o", "ld.lld -melf_x86_64 main.o", "lld -flavor link main.o"] {
        assert_mentions(&complaint(build.link(command_line)), &["host link", "gcnc"]);
    }
    build.write("host.o", "target triple = \"x86_64-unknown-linux-gnu\"");
    assert_mentions(&complaint(build.link("ld.lld host.o")), &["x86_64"]);

    // An ELF header alone, for x86-64.
    let mut header = [0; 64];
    header[..7].copy_from_slice(b"\x7fELF\x02\x01\x01");
    header[18] = 62;
    build.write("native.o", header);
    assert_mentions(&complaint(build.link("ld.lld native.o")), &["native.o", "for the host"]);
    assert!(!build.0.path().join("a.out").exists());
}

#[test]
fn what_it_cannot_do_is_an_error() {
    let build = Build::new();
    for (arguments, message) in [
        ("main.o", "'fourth' is used but not defined"),
        ("main.o -lnonesuch", "libnonesuch.a"),
        ("main.o --wrap=fourth", "`wrap`"),
        ("main.o -plugin-opt=emit-llvm", "does not write bitcode"),
        ("main.o -mllvm -nonesuch", "nonesuch"),
        ("main.o -o", "needs a value"),
        ("-shared", "no input files"),
    ] {
        assert_mentions(&complaint(build.link(&format!("ld.lld {arguments}"))), &[message]);
    }
    assert!(!build.0.path().join("a.out").exists());
    assert_mentions(&printed(build.link("ld.lld -v")), &["gcnc", "compatible with GNU linkers"]);
}

#[test]
fn links_replace_their_own_kind_but_no_other_linker() {
    let build = Build::new();
    printed(build.make_links());
    fs::remove_file(build.0.path().join("links/lld")).unwrap();
    build.write("links/lld", "the real one");
    assert_mentions(&complaint(build.make_links()), &["cannot make", "lld"]);
    assert_eq!(build.read("links/lld"), b"the real one");
}
