//! Source lines get from debug information into outputs and messages, and never change the code.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use gcnc::{Argument, Launch, Options, Output, Program};
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, Relocation, RelocationTarget};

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
        for flags in [["-filetype=hsaco", "-O2"], ["-filetype=obj", "-O0"]] {
            assert_faults_name_their_lines(compile(&[&fixture(name)], &flags).unwrap().bytes());
        }
    }
}

#[test]
fn a_path_may_be_all_in_a_files_name() {
    let ir = String::from_utf8(fixture("lines.ll")).unwrap();
    let ir = ir.replace("\"copy.cl", "\"/src/copy.cl").replace("\"parts", "\"/src/parts").replace("\"/src\"", "\"\"");
    assert_faults_name_their_lines(compile(&[ir.as_bytes()], &["-filetype=obj"]).unwrap().bytes());
}

#[test]
fn edited_assembly_keeps_its_lines_and_its_inlined_calls() {
    let assembly = compile(&[&fixture("lines.ll")], &[]).unwrap();
    let edited = assembly.text().unwrap().replace("\tglobal_", "\t.rept 70\n\ts_nop 0\n\t.endr\n\tglobal_");
    assert!(edited.contains(".rept"));
    for filetype in ["-filetype=obj", "-filetype=hsaco"] {
        assert_faults_name_their_lines(compile(&[edited.as_bytes()], &[filetype]).unwrap().bytes());
    }
}

#[test]
fn an_object_has_the_debug_information_of_its_assembly() {
    let plain = String::from_utf8(fixture("lines.ll")).unwrap();
    let odd_names = plain.replace("\"get\"", r#""g\22e\0At; é\5C\001""#).replace("/src", r"/s\22\0D\0A/* ü");
    // Only a call and a function's start lie in this file, so no `.loc` names it.
    let file_of_calls = plain.replace("name: \"next\", file: !3", "name: \"next\", file: !DIFile(filename: \"n.h\")");
    let without_functions = plain.replace(" !dbg !11 {", " {").replace(" !dbg !12 {", " {");
    let empty_function = plain.clone() + "define void @nothing() !dbg !10 { unreachable }";
    let equal_rows = plain.clone() + "define void @one() { ret void } define void @two() { ret void }";
    let other_calls = String::from_utf8(read("tests/patterns/outputs/source-lines.ll")).unwrap();

    for ir in [plain, odd_names, file_of_calls, without_functions, empty_function, equal_rows, other_calls] {
        for target in [
            ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx1100"],
            ["-mtriple=amdgcn-mesa-mesa3d", "-mcpu=gfx900"],
            ["-mtriple=amdgcn--", "-mcpu=tahiti"],
        ] {
            let object = |input: &[u8]| compile(&[input], &[target[0], target[1], "-filetype=obj"]).unwrap();
            let assembly = compile(&[ir.as_bytes()], &target).unwrap();
            let direct = debug_information(object(ir.as_bytes()).bytes());
            assert_eq!(direct.len(), 4);
            assert_eq!(debug_information(object(assembly.bytes()).bytes()), direct, "{target:?}\n{ir}");
        }
    }
}

/// The bytes and the relocations of each section of DWARF, as text.
fn debug_information(code: &[u8]) -> BTreeMap<String, String> {
    let file = ElfFile64::<LittleEndian>::parse(code).unwrap();
    let describe = |(offset, relocation): (u64, Relocation)| {
        let RelocationTarget::Symbol(symbol) = relocation.target() else { panic!("{relocation:?}") };
        let home = file.section_by_index(file.symbol_by_index(symbol).unwrap().section_index().unwrap()).unwrap();
        format!("{offset}: {:?} {}+{}", relocation.flags(), home.name().unwrap(), relocation.addend())
    };
    let sections = file.sections().filter(|section| section.name().unwrap().starts_with(".debug_"));
    sections
        .map(|section| {
            let relocations: Vec<String> = section.relocations().map(describe).collect();
            (section.name().unwrap().into(), format!("{} {relocations:?}", section.data().unwrap().escape_ascii()))
        })
        .collect()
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
    let file = ElfFile64::<LittleEndian>::parse(code).unwrap();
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
    let is_directive = |line: &&str| ["\t.loc\t", "\t.file\t", ".Ltmp"].iter().any(|start| line.starts_with(start));
    for path in SAMPLES {
        let ir = String::from_utf8(read(path)).unwrap();
        for flags in [["-mcpu=gfx900", "-O2"], ["-mcpu=gfx1100", "-O2"], ["-mcpu=gfx90a", "-O0"]] {
            let [plain, located] =
                [ir.clone(), with_locations(&ir)].map(|ir| compile(&[ir.as_bytes()], &flags).unwrap());
            let mut located = located.text().unwrap().to_owned();
            located.drain(located.find("\t.section\t.debug_").unwrap()..located.find("\t.ident").unwrap());
            let (directives, code): (Vec<&str>, Vec<&str>) = located.lines().partition(is_directive);
            assert!(directives.len() > 5, "{path}");
            assert_eq!(code, plain.text().unwrap().lines().collect::<Vec<_>>(), "{path} {flags:?}");
        }
    }
}
