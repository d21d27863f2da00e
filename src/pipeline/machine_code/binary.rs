//! Chooses a code object from a wrapper, and passes it on, links it, disassembles it or reports on it.

use std::borrow::Cow;

use ::object::elf;

use super::MachineCode;
use crate::codegen::{DeclaredKernel, Report};
use crate::diag::{Error, Result, demangle};
use crate::disassembler::disassemble;
use crate::ir::link::Members;
use crate::isa::Processor;
use crate::object::read::{CodeObject, DeviceCode, ObjectFile, ReadError, bundle};
use crate::options::{FileType, Flags};
use crate::pipeline::{Compiled, Job, Refusal};
use crate::target::Os;

pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(&elf::ELFMAG) || bundle::is_wrapper(bytes)
}

impl From<ReadError> for Error {
    fn from(ReadError(message): ReadError) -> Error {
        Error::plain(message)
    }
}

pub fn compile(input: &MachineCode, flags: &Flags) -> Result<Compiled, Refusal> {
    let explain = |error| input.explain(error);
    let codes = match bundle::is_wrapper(input.bytes) {
        true => for_processor(input.bytes, flags).map_err(explain)?,
        false => vec![Cow::from(input.bytes)],
    };
    if codes.iter().all(|code| code.starts_with(&elf::ELFMAG)) {
        return use_code_objects(&codes, flags).map_err(explain);
    }

    // Until the device's code is linked, a wrapper may hold bitcode.
    let mut job = Job::new(flags);
    for code in &codes {
        job.add_ir(&input.name, code, Members::Needed)?;
    }
    job.compile()
}

/// What a wrapper holds for the processor that `-mcpu` names, or for its only one.
fn for_processor<'a>(wrapper: &'a [u8], flags: &Flags) -> Result<Vec<Cow<'a, [u8]>>> {
    let mut codes = bundle::unwrap(wrapper)?;
    let target_ids = |codes: &[DeviceCode]| {
        let mut ids: Vec<String> = codes.iter().map(|code| code.target_id.clone()).collect();
        ids.sort();
        ids.dedup();
        ids
    };
    let all = target_ids(&codes);
    if all.is_empty() {
        return Err(Error::plain("this is for the host, and holds no code for an AMD GPU"));
    }

    codes.retain(|code| flags.mcpu.as_ref().is_none_or(|wanted| serves(&code.target_id, wanted)));
    let problem = match (target_ids(&codes).len(), &flags.mcpu) {
        (1, _) => return Ok(codes.into_iter().map(|code| code.bytes).collect()),
        (0, Some(wanted)) => format!("this holds no code for {wanted}"),
        _ => "this holds code for several processors".into(),
    };
    Err(Error::plain(problem).with_help(format!("choose one with -mcpu: {}", all.join(", "))))
}

/// Whether two target ids have one processor, and no feature that is on in one and off in the other.
fn serves(own: &str, wanted: &str) -> bool {
    let (mut own, mut wanted) = (own.split(':'), wanted.split(':'));
    let name =
        |parts: &mut std::str::Split<char>| parts.next().and_then(Processor::named).map(|processor| processor.name);
    let is_same = name(&mut own).is_some_and(|own| Some(own) == name(&mut wanted));
    let feature = |setting: &str| setting.trim_end_matches(['+', '-']).to_string();
    is_same && wanted.all(|setting| own.clone().all(|other| other == setting || feature(other) != feature(setting)))
}

/// A linked program has a code object for each of its source files. A report covers them all.
fn use_code_objects(codes: &[Cow<[u8]>], flags: &Flags) -> Result<Compiled> {
    let filetype = flags.filetype.unwrap_or(FileType::Null);
    if flags.filetype.is_none() && flags.report.is_none() {
        let help = "use `gcnc disassemble`, `gcnc run` or --report, or take the code object out with -filetype=hsaco";
        return Err(Error::plain("this holds no LLVM bitcode, but machine code").with_help(help));
    }
    let mut compiled = Compiled { bytes: Vec::new(), filetype, report: None, warnings: Vec::new() };
    if let ([only], FileType::Hsaco, None) = (codes, filetype, flags.report)
        && flags.keeps_code_objects
    {
        return Ok(Compiled { bytes: only.to_vec(), ..compiled });
    }

    let mut objects = Vec::new();
    for bytes in codes {
        let file = ObjectFile::read(bytes, &flags.mattr)?;
        if flags.report.is_some() && file.target.os != Os::AmdHsa {
            return Err(Error::plain("a report on machine code needs the metadata of amdhsa"));
        }
        objects.push(Candidate { kernels: declared_kernels(&file), file, bytes });
    }
    if let Some(filter) = &flags.kernel {
        let names: Vec<Cow<str>> =
            objects.iter().flat_map(|object| &object.kernels).map(|kernel| kernel.name.clone().into()).collect();
        objects.iter_mut().for_each(|object| object.kernels.retain(|kernel| filter.matches(&kernel.name)));
        if objects.iter().all(|object| object.kernels.is_empty()) {
            return Err(filter.mismatch(&names));
        }
    }
    if objects.iter().any(|object| !object.kernels.is_empty()) {
        objects.retain(|object| !object.kernels.is_empty());
    }

    compiled.report = flags.report.map(|format| {
        let reports: Vec<Report> = objects.iter().flat_map(Candidate::reports).collect();
        crate::pipeline::report_text(&reports, format)
    });
    if filetype != FileType::Null {
        compiled.bytes = only_one(objects)?.convert(filetype, flags)?;
    }
    Ok(compiled)
}

struct Candidate<'a> {
    bytes: &'a [u8],
    file: ObjectFile<'a>,
    /// Those that are asked for.
    kernels: Vec<DeclaredKernel>,
}

fn only_one(mut objects: Vec<Candidate>) -> Result<Candidate> {
    const MOST_SHOWN: usize = 8;
    if objects.len() == 1 {
        return Ok(objects.remove(0));
    }
    let first_kernels = objects.iter().filter_map(|object| object.kernels.first()).take(MOST_SHOWN);
    let names: Vec<_> = first_kernels.map(|kernel| demangle(&kernel.name)).collect();
    let error = Error::plain(format!("this holds {} code objects for the processor", objects.len()));
    Err(error.with_help(format!("choose one by a kernel of it, with --kernel: {}", names.join("; "))))
}

impl Candidate<'_> {
    fn reports(&self) -> Vec<Report> {
        let loaded = CodeObject::load(self.bytes, 0).ok();
        let source = |kernel: &DeclaredKernel| {
            let image = &loaded.as_ref()?.image;
            Some(image.source_line(image.symbols.get(&kernel.name)?.start)?.to_string())
        };
        self.kernels.iter().map(|kernel| Report::of_declared(kernel, source(kernel))).collect()
    }

    fn convert(self, filetype: FileType, flags: &Flags) -> Result<Vec<u8>> {
        let is_linked = self.file.addresses.is_some();
        match filetype {
            FileType::Asm => Ok(disassemble(&self.file, self.bytes).into_bytes()),
            FileType::Obj if is_linked => {
                Err(Error::plain("this code object is already linked").with_help("use -filetype=hsaco"))
            }
            FileType::Hsaco if !is_linked && !flags.keeps_code_objects => {
                self.file.assembled.code_object(&self.file.target)
            }
            _ => Ok(self.bytes.to_vec()),
        }
    }
}

/// The kernels that the metadata lists. The hardware follows the descriptor, which an edit may have changed alone, so
/// the metadata's finer counts of registers are used only where they agree with that.
fn declared_kernels(file: &ObjectFile) -> Vec<DeclaredKernel> {
    let symbols: rustc_hash::FxHashMap<&str, _> =
        file.assembled.symbols.iter().map(|(id, symbol)| (&*symbol.name, id)).collect();
    let documents: Vec<_> =
        file.assembled.sections.keys().filter_map(|section| file.metadata_in(section)).flatten().collect();
    let entries = documents.iter().filter_map(|document| document["amdhsa.kernels"].as_array()).flatten();
    let declared = entries.filter_map(|entry| {
        let block = file.descriptor(*symbols.get(entry[".symbol"].as_str()?)?)?;
        let processor = block.processor();
        let stated = |key: &str| entry[key].as_u64().map_or(0, |number| number.min(u16::MAX.into()) as u32);
        let refined = |key: &str, allocated: u64, granule: u32| {
            let agrees = stated(key).max(1).div_ceil(granule) == (allocated as u32).div_ceil(granule);
            if agrees { stated(key) } else { allocated as u32 }
        };
        Some(DeclaredKernel {
            name: entry[".name"].as_str()?.into(),
            processor,
            vgprs: refined(".vgpr_count", block.value("next_free_vgpr"), processor.descriptor_vgpr_granule),
            sgprs: if processor.has_wgp {
                stated(".sgpr_count")
            } else {
                refined(".sgpr_count", block.total_sgprs(), 8)
            },
            lds_bytes: block.value("group_segment_fixed_size").min(processor.lds_bytes.into()) as u32,
            scratch_bytes: block.value("private_segment_fixed_size") as u32,
            vgpr_spills: stated(".vgpr_spill_count"),
            sgpr_spills: stated(".sgpr_spill_count"),
            group_size: stated(".max_flat_workgroup_size"),
        })
    });
    declared.collect()
}
