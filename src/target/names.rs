//! Reads the names that choose a target: the triple, and the processor.

use target_lexicon::OperatingSystem;

use super::Os;
use crate::isa::Processor;

/// How the names of the processors start that exist, but that gcnc does not compile for.
const LATER_PROCESSORS: [&str; 5] = ["gfx940", "gfx941", "gfx117", "gfx125", "gfx13"];

pub struct Triple {
    /// With all four components, as LLVM normalises it. Its assembler takes no other spelling.
    pub text: String,
    pub os: Os,
    /// The processor that the architecture names, as `amdgpu9.06` does.
    pub processor: Option<String>,
}

impl Triple {
    /// `march` replaces a triple that has another architecture, as in llc.
    pub fn parse(triple: &str, march: Option<&str>) -> Result<Triple, String> {
        let mut components = triple.split('-');
        let own_arch = components.next().unwrap_or_default();
        let arch = march.unwrap_or(own_arch);
        if !is_amd_gpu(arch) {
            return Err(format!("the architecture '{arch}' is not supported; gcnc compiles for amdgcn"));
        }

        // The vendor, the OS and the environment.
        let mut rest: Vec<&str> = if is_amd_gpu(own_arch) { components.collect() } else { Vec::new() };
        if rest.contains(&"amdpal") {
            return Err("the amdpal ABI, for graphics drivers, is not supported".into());
        }
        let lacks_vendor = rest.first().is_some_and(|first| os_named(first) != Os::None);
        if lacks_vendor {
            rest.insert(0, "unknown");
        }
        for component in rest.iter_mut().filter(|component| component.is_empty()) {
            *component = "unknown";
        }
        rest.resize(3, "");
        Ok(Triple {
            text: format!("amdgcn-{}", rest.join("-")),
            os: os_named(rest[1]),
            processor: processor_of(triple),
        })
    }
}

/// Since LLVM 23, the architecture is also spelled `amdgpu`, which a version may follow.
fn is_amd_gpu(arch: &str) -> bool {
    let is_version = |text: &str| text.is_empty() || text.starts_with(|first: char| first.is_ascii_digit());
    arch == "amdgcn" || arch.strip_prefix("amdgpu").is_some_and(is_version)
}

/// The processor that a triple's version names: `amdgpu9.06` is gfx906. With fewer digits it names a family, which
/// has a generic processor from gfx9 on. For an older family this gives a plain member.
pub fn processor_of(triple: &str) -> Option<String> {
    let version = triple.split('-').next()?.strip_prefix("amdgpu")?;
    Some(match version.split_once('.') {
        Some((major, rest)) if rest.len() == 2 => format!("gfx{major}{rest}"),
        Some((major, minor)) => format!("gfx{major}-{minor}-generic"),
        None => match version {
            "" => return None,
            "6" => "gfx601".into(),
            "7" => "gfx700".into(),
            "8" => "gfx802".into(),
            major => format!("gfx{major}-generic"),
        },
    })
}

fn os_named(component: &str) -> Os {
    match component.parse() {
        Ok(OperatingSystem::AmdHsa) => Os::AmdHsa,
        _ if component == "mesa3d" => Os::Mesa3d,
        _ => Os::None,
    }
}

/// The processor that `-mcpu` names, or the default one for an empty name.
pub fn find_processor(name: &str, os: Os) -> Result<&'static Processor, String> {
    let name = match name {
        "" | "generic" if os == Os::AmdHsa => "gfx700",
        "generic-hsa" => "gfx700",
        "" | "generic" | "SI" => "gfx601",
        name => name,
    };
    if let Some(processor) = Processor::named(name) {
        return Ok(processor);
    }

    if LATER_PROCESSORS.iter().any(|prefix| name.starts_with(prefix)) {
        let supported = "gfx6 to gfx1201, which -mcpu=help lists";
        return Err(format!("the processor '{name}' is not supported; gcnc compiles for {supported}"));
    }
    let lowercase = name.to_lowercase();
    let names = Processor::all().iter().flat_map(|processor| processor.aliases.iter().chain([&processor.name]));
    let nearest =
        names.min_by_key(|known| strsim::damerau_levenshtein(known, &lowercase)).expect("there are processors");
    Err(format!("'{name}' is not a recognized processor; did you mean '{nearest}'?"))
}
