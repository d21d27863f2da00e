//! Assembly and code objects as inputs: round trips, wrappers for the host, and damaged files.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use gcnc::{Options, Output};
use object::{Architecture, BinaryFormat, Endianness, Object, ObjectSection, SectionKind};

use crate::{complaint, gcnc, printed};

/// One of each family.
const CPUS: [&str; 9] = ["tahiti", "hawaii", "fiji", "gfx906", "gfx942", "gfx950", "gfx1030", "gfx1100", "gfx1201"];
const ROUND_TRIPS: usize = 27;
const DAMAGE_ROUNDS: usize = 400;

fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn convert(input: &[u8], flags: &[&str]) -> Result<Output, gcnc::Error> {
    gcnc::compile_files(&[("input", input)], &Options::parse(flags).unwrap())
}

fn converted(input: &[u8], filetype: &str) -> Vec<u8> {
    convert(input, &["-filetype", filetype]).unwrap().bytes().into()
}

/// The name, the address and the bytes of each section that a driver takes, but for its tables of symbols.
fn loaded_sections(file: &[u8]) -> Vec<(String, u64, Vec<u8>)> {
    let file = object::read::elf::ElfFile64::<Endianness>::parse(file).unwrap();
    let sections = [".text", ".rodata", ".data", ".note", ".AMDGPU.config"]
        .into_iter()
        .filter_map(|name| file.section_by_name(name));
    sections
        .map(|section| (section.name().unwrap().into(), section.address(), section.data().unwrap().into()))
        .collect()
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

#[test]
fn compiled_code_survives_assembly_and_disassembly() {
    let mut paths = files_under(&project_path("tests/execution"));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ll"));
    paths.sort();
    Rng::with_seed(1).shuffle(&mut paths);

    let mut trips = 0;
    for (path, cpu) in paths.iter().zip(CPUS.iter().cycle()) {
        let ir = fs::read(path).unwrap();
        let compile = |filetype| convert(&ir, &["-mtriple=amdgcn-amd-amdhsa", "-mcpu", cpu, "-filetype", filetype]);
        // Some files are for other processors.
        let Ok(linked) = compile("hsaco") else { continue };
        let assembly = compile("asm").unwrap();
        let texts = [
            assembly.bytes().into(),
            converted(linked.bytes(), "asm"),
            converted(&converted(assembly.bytes(), "obj"), "asm"),
        ];
        for text in texts {
            assert!(
                loaded_sections(&converted(&text, "hsaco")) == loaded_sections(linked.bytes()),
                "{path:?} on {cpu}"
            );
        }
        trips += 1;
        if trips == ROUND_TRIPS {
            break;
        }
    }
    assert_eq!(trips, ROUND_TRIPS);
}

#[test]
fn the_other_abis_survive_too() {
    let ir = fs::read(project_path("examples/sum.ll")).unwrap();
    for triple in ["-mtriple=amdgcn-mesa-mesa3d", "-mtriple=amdgcn--"] {
        let compile = |input: &[u8], filetype| convert(input, &[triple, "-mcpu=fiji", "-filetype", filetype]).unwrap();
        let object = compile(&ir, "obj");
        for text in [compile(&ir, "asm").bytes().into(), converted(object.bytes(), "asm")] {
            assert_eq!(loaded_sections(compile(&text, "obj").bytes()), loaded_sections(object.bytes()), "{triple}");
        }
    }
}

#[test]
fn any_bytes_disassemble_to_themselves() {
    let mut rng = Rng::with_seed(1);
    for cpu in CPUS {
        // Most instructions leave many bits clear.
        let mut dword = || rng.u32(..) & (rng.u32(..) | 0xfe00_0000) & (rng.u32(..) | 0xffff_0000);
        let text: String = (0..2000).map(|_| format!(".long {}\n", dword())).collect();
        let object = convert(text.as_bytes(), &["-mcpu", cpu]).unwrap();
        let listing = converted(object.bytes(), "asm");
        assert!(str::from_utf8(&listing).unwrap().matches("\n\tv_").count() > 100, "{cpu}");
        assert!(loaded_sections(&converted(&listing, "obj")) == loaded_sections(object.bytes()), "{cpu}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    let text = fs::read_to_string(project_path("tests/patterns/assembly/by-hand.s")).unwrap();
    let windows = format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let named = |text: &str| {
        let options = Options::parse(["-filetype=hsaco"]).unwrap();
        gcnc::compile_files(&[("kernel.s", text.as_bytes())], &options).unwrap().bytes().to_vec()
    };
    for variant in [windows, text.replace('\n', "\r")] {
        assert_eq!(named(&variant), named(&text));
    }
}

#[test]
fn assembly_past_a_limit_is_refused() {
    let chain: String = (0..2000).map(|index| format!("x{index} = x{} + 1\n", index + 1)).collect();
    let cases = [
        ".rept 1000000000000\n.endr",
        ".rept 100\n.rept 100000000\n.byte 1\n.endr\n.endr",
        ".macro again\nagain\nagain\n.endm\nagain",
        ".macro grow text\ngrow \\text\\text\\text\\text\n.endm\ngrow x",
        ".fill 1 << 40, 4, 1",
        ".bss\n.zero 1 << 50",
        ".p2align 40",
        &format!(".text\n{chain}"),
    ];
    for text in cases {
        let error = convert(text.as_bytes(), &["-mcpu=fiji"]).unwrap_err().to_string();
        assert!(error.contains("past the limit"), "{error}");
    }
}

#[test]
fn damaged_inputs_are_taken_or_refused() {
    let mut rng = Rng::with_seed(1);
    let text = fs::read(project_path("tests/patterns/assembly/by-hand.s")).unwrap();
    let inputs =
        [converted(&text, "obj"), converted(&text, "hsaco"), bundle(&[("gfx906", &converted(&text, "hsaco"))]), text];
    let mut refusals = 0;
    for input in inputs.iter().cycle().take(DAMAGE_ROUNDS) {
        let mut damaged = input.clone();
        for _ in 0..rng.usize(1..6) {
            damaged[rng.usize(..input.len())] = input[rng.usize(..input.len())];
        }
        refusals += usize::from(convert(&damaged, &["-filetype=asm", "-report"]).is_err());
    }
    assert!((1..DAMAGE_ROUNDS).contains(&refusals));
}

/// A code object whose one kernel stores a number.
fn code_object(cpu: &str, kernel: &str, number: u32) -> Vec<u8> {
    let ir = format!(
        "define amdgpu_kernel void @{kernel}(ptr addrspace(1) %out) {{ store i32 {number}, ptr addrspace(1) %out ret void }}"
    );
    convert(ir.as_bytes(), &["-mtriple=amdgcn-amd-amdhsa", "-mcpu", cpu, "-filetype=hsaco"]).unwrap().bytes().into()
}

fn quads(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u64).to_le_bytes()).collect()
}

fn bundle(entries: &[(&str, &[u8])]) -> Vec<u8> {
    const HEADER_BYTES: usize = 256;
    let mut header = [&b"__CLANG_OFFLOAD_BUNDLE__"[..], &quads(&[entries.len()])].concat();
    let mut contents = Vec::new();
    for (cpu, bytes) in entries {
        let id = format!("hipv4-amdgcn-amd-amdhsa--{cpu}");
        header.extend(quads(&[HEADER_BYTES + contents.len(), bytes.len(), id.len()]));
        header.extend(id.bytes());
        contents.extend(*bytes);
    }
    header.resize(HEADER_BYTES, 0);
    [header, contents].concat()
}

/// In version 3 of the format. The method is 0 for zlib and 1 for zstd.
fn compressed(bundle: &[u8], method: u8) -> Vec<u8> {
    let data = match method {
        0 => miniz_oxide::deflate::compress_to_vec_zlib(bundle, 1),
        _ => ruzstd::encoding::compress_to_vec(bundle, ruzstd::encoding::CompressionLevel::Fastest),
    };
    [&b"CCOB\x03\0"[..], &[method, 0], &quads(&[32 + data.len(), bundle.len(), 0]), &data].concat()
}

fn offload_binary(cpu: &str, image: &[u8]) -> Vec<u8> {
    let strings = format!("arch\0{cpu}\0");
    let start = 88 + strings.len();
    // The header, the entry, and the one pair of strings.
    let fields = quads(&[start + image.len(), 32, 40, 0, 72, 1, start, image.len(), 88, 93]);
    [&b"\x10\xff\x10\xad\x01\0\0\0"[..], &fields, strings.as_bytes(), image].concat()
}

/// The parts lie on pages of their own, as a linker leaves them.
fn host_object(section: &str, parts: &[&[u8]]) -> Vec<u8> {
    let mut host = object::write::Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
    let section = host.add_section(Vec::new(), section.into(), SectionKind::ReadOnlyData);
    parts.iter().for_each(|part| _ = host.append_section_data(section, part, 4096));
    host.write().unwrap()
}

#[test]
fn the_processor_chooses_from_a_wrapper() {
    let (old, new) = (code_object("gfx906:xnack-", "k", 906), code_object("gfx1100", "k", 1100));
    let plain = bundle(&[("gfx906:xnack-", &old), ("gfx1100", &new)]);
    let wrappers = [
        compressed(&plain, 0),
        host_object(".hip_fatbin", &[&compressed(&plain, 1)]),
        host_object(".llvm.offloading", &[&offload_binary("gfx906:xnack-", &old), &offload_binary("gfx1100", &new)]),
        plain,
    ];
    for wrapper in &wrappers {
        assert!(printed(gcnc(&["run", "-", "i32[1]", "-mcpu=gfx906"], wrapper)).contains(": 906\n"));
        assert!(printed(gcnc(&["disassemble", "-", "-mcpu=gfx1100"], wrapper)).contains("0x44c"));
        assert!(printed(gcnc(&["--report", "-mcpu=gfx1100"], wrapper)).starts_with("Kernel k\n"));
        assert_eq!(gcnc(&["-filetype=hsaco", "-mcpu=gfx1100"], wrapper).stdout, new);
        for flags in [&["disassemble", "-"][..], &["disassemble", "-", "-mcpu=gfx906:xnack+"]] {
            assert!(complaint(gcnc(flags, wrapper)).contains("-mcpu: gfx1100, gfx906:xnack-"));
        }
    }
    assert!(complaint(gcnc(&["disassemble", "-"], &wrappers[3][..300])).contains("damaged"));
    assert!(
        complaint(gcnc(&["disassemble", "-"], host_object(".rodata", &[b"text"]))).contains("no code for an AMD GPU")
    );
}

#[test]
fn a_kernel_chooses_among_a_programs_code_objects() {
    let bundles =
        [("first", 1), ("second", 2)].map(|(name, number)| bundle(&[("gfx803", &code_object("gfx803", name, number))]));
    let program = host_object(".hip_fatbin", &[&bundles[0], &bundles[1]]);
    assert!(printed(gcnc(&["run", "-", "i32[1]", "--kernel=second"], &program)).contains(": 2\n"));
    assert!(complaint(gcnc(&["disassemble", "-"], &program)).contains("--kernel: first; second"));
    assert_eq!(printed(gcnc(&["--report"], &program)).matches("Kernel ").count(), 2);
}
