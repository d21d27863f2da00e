//! Source lines get from debug information into outputs and messages, and never change the code.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use gcnc::{Argument, Launch, Options, Output, Program};

const DAMAGE_ROUNDS: usize = 300;
const SAMPLES: [&str; 5] = [
    "examples/gcd.ll",
    "examples/sum.ll",
    "tests/bitcode/llvm-14.ll",
    "tests/execution/control/leaving-a-divergent-loop.ll",
    "tests/execution/division/integers.ll",
];

fn read(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn fixture(name: &str) -> Vec<u8> {
    read(&format!("tests/bitcode/{name}"))
}

fn compile(files: &[&[u8]], flags: &[&str]) -> Result<Output, gcnc::Error> {
    let options = Options::parse(["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"].iter().chain(flags)).unwrap();
    gcnc::compile_files(&files.iter().map(|&bytes| ("input", bytes)).collect::<Vec<_>>(), &options)
}

/// Runs `copy` of `lines.ll` with a null pointer for one argument, and gives the error.
fn fault(code: &[u8], null: usize) -> Result<String, gcnc::RunError> {
    let argument = |index| if index == null { Argument::Null } else { Argument::Buffer(vec![0; 8]) };
    let mut launch = Launch::new(1, 1, (0..3).map(argument));
    launch.kernel = Some("copy".into());
    Ok(Program::load(code)?.run(&launch).err().map(|error| error.to_string()).unwrap_or_default())
}

fn assert_faults_name_their_lines(code: &[u8]) {
    let places = [
        "> at /src/parts/body.inc:7",
        "> at /include/get.h:3, inlined at /src/copy.cl:11, inlined at /src/copy.cl:21",
        "> at /include/get.h:3, inlined at /src/copy.cl:11, inlined at /src/copy.cl:22",
    ];
    for (null, place) in places.into_iter().enumerate() {
        let message = fault(code, null).unwrap();
        assert!(message.contains(place), "{message}");
    }
}

#[test]
fn a_fault_names_its_line_and_the_calls_that_it_was_inlined_at() {
    for name in ["lines.ll", "lines.bc", "lines-14.bc", "lines-7.bc"] {
        for flags in [["-filetype=hsaco", "-O2"], ["-filetype=hsaco", "-O0"]] {
            assert_faults_name_their_lines(compile(&[&fixture(name)], &flags).unwrap().bytes());
        }
    }
}

#[test]
fn the_lines_of_llcs_objects_are_read() {
    for name in ["lines-dwarf-4.o", "lines-dwarf-5.hsaco"] {
        assert_faults_name_their_lines(&fixture(name));
    }
}

#[test]
fn linked_files_keep_their_own_lines() {
    for name in ["lines.ll", "lines.bc"] {
        let linked = compile(&[&fixture("llvm-22.bc"), &fixture(name)], &["-filetype=hsaco", "--kernel=copy|steps"]);
        assert_faults_name_their_lines(linked.unwrap().bytes());
    }
}

#[test]
fn damaged_debug_information_does_not_stop_a_run() {
    let mut random = fastrand::Rng::with_seed(15);
    let own = compile(&[&fixture("lines.ll")], &["-filetype=hsaco"]).unwrap().bytes().to_vec();
    for code in [own, fixture("lines-dwarf-4.o"), fixture("lines-dwarf-5.hsaco")] {
        let sections = debug_sections(&code);
        for _ in 0..DAMAGE_ROUNDS {
            let mut damaged = code.clone();
            for _ in 0..random.usize(1..4) {
                let section = random.choice(&sections).unwrap().clone();
                damaged[random.usize(section)] = random.u8(..);
            }
            let message = fault(&damaged, 1).unwrap();
            assert!(message.contains("<copy+0x"), "{message}");
        }
    }
}

/// Where the sections of DWARF and their relocations lie in a file.
fn debug_sections(code: &[u8]) -> Vec<std::ops::Range<usize>> {
    use object::{Object, ObjectSection};
    let file = object::read::elf::ElfFile64::<object::LittleEndian>::parse(code).unwrap();
    let sections = file.sections().filter(|section| section.name().unwrap().contains(".debug_"));
    sections
        .filter_map(|section| section.file_range())
        .map(|(start, size)| start as usize..(start + size) as usize)
        .collect()
}

#[test]
fn errors_and_reports_name_the_source() {
    let text = String::from_utf8(fixture("lines.ll")).unwrap();
    let report = |format| compile(&[text.as_bytes()], &[format]).unwrap().report().unwrap().to_owned();
    assert!(report("-report").contains("Kernel copy at /src/copy.cl:20\n"));
    assert!(report("-report=json").contains(r#""source": "/src/copy.cl:20""#));

    let bad_statement = r#"call void asm sideeffect "v_unknown", ""(), !dbg !20"#;
    let refused = text.replace("  ret i32 %value", &format!("{bad_statement}\n  ret i32 %value"));
    let message = compile(&[refused.as_bytes()], &["--kernel=copy"]).unwrap_err().to_string();
    assert!(message.contains("input:20:1"), "{message}");
    assert!(message.contains("note: at /include/get.h:3, inlined at /src/copy.cl:11"), "{message}");
}

/// The same IR, in which each instruction of one line has that line for its location.
fn with_locations(ir: &str) -> String {
    let subprogram = r#"!DISubprogram(name: "f", file: !DIFile(filename: "f.c", directory: ""), line: 1)"#;
    let mut located = format!("!9999 = distinct {subprogram}\n");
    for (number, line) in (1..).zip(ir.lines()) {
        let statement = line.trim_start();
        let is_instruction = ["%", "store ", "call ", "br ", "ret "].iter().any(|start| statement.starts_with(start));
        if let Some(header) = line.strip_suffix('{').filter(|_| line.starts_with("define ")) {
            writeln!(located, "{header} !dbg !9999 {{").unwrap();
        } else if is_instruction && line.starts_with(' ') && !line.contains(';') && !line.ends_with([',', '(', '[']) {
            writeln!(located, "{line}, !dbg !DILocation(line: {number}, scope: !9999)").unwrap();
        } else {
            writeln!(located, "{line}").unwrap();
        }
    }
    located
}

#[test]
fn the_code_is_the_same_with_and_without_lines() {
    let is_directive = |line: &&str| line.starts_with("\t.loc\t") || line.starts_with("\t.file\t");
    for path in SAMPLES {
        let ir = String::from_utf8(read(path)).unwrap();
        for flags in [["-mcpu=gfx900", "-O2"], ["-mcpu=gfx1100", "-O2"], ["-mcpu=gfx90a", "-O0"]] {
            let [plain, located] =
                [ir.clone(), with_locations(&ir)].map(|ir| compile(&[ir.as_bytes()], &flags).unwrap());
            let (directives, code): (Vec<&str>, Vec<&str>) = located.text().unwrap().lines().partition(is_directive);
            assert!(directives.len() > 5, "{path}");
            assert_eq!(code, plain.text().unwrap().lines().collect::<Vec<_>>(), "{path} {flags:?}");
        }
    }
}
