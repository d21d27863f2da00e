//! Reads the names that choose a target: the triple, and the processor.

use target_lexicon::OperatingSystem;

use super::Os;
use crate::isa::Processor;

/// How the names of the processors start that exist, but that `isa/processors.txt` lacks.
const LATER_PROCESSORS: [&str; 9] = ["gfx908", "gfx90a", "gfx94", "gfx95", "gfx9-", "gfx10", "gfx11", "gfx12", "gfx13"];

pub struct Triple {
    /// With all four components, as LLVM normalises it. Its assembler takes no other spelling.
    pub text: String,
    pub os: Os,
}

impl Triple {
    /// `march` replaces a triple that has another architecture, as in llc.
    pub fn parse(triple: &str, march: Option<&str>) -> Result<Triple, String> {
        let mut components = triple.split('-');
        let own_arch = components.next().unwrap_or_default();
        let arch = march.unwrap_or(own_arch);
        if arch != "amdgcn" {
            return Err(format!("the architecture '{arch}' is not supported; gcnc compiles for amdgcn"));
        }

        // The vendor, the OS and the environment.
        let mut rest: Vec<&str> = if own_arch == arch { components.collect() } else { Vec::new() };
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
        Ok(Triple { text: format!("amdgcn-{}", rest.join("-")), os: os_named(rest[1]) })
    }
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
        let supported = "gfx6 to gfx9, up to gfx906, gfx909 and gfx90c";
        return Err(format!("the processor '{name}' is not supported; gcnc compiles for {supported}"));
    }
    let lowercase = name.to_lowercase();
    let names = Processor::all().iter().flat_map(|processor| processor.aliases.iter().chain([&processor.name]));
    let nearest =
        names.min_by_key(|known| strsim::damerau_levenshtein(known, &lowercase)).expect("there are processors");
    Err(format!("'{name}' is not a recognized processor; did you mean '{nearest}'?"))
}
