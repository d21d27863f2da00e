//! Finds the target of a file before it is assembled, since the directives that tell it may follow the code.

use super::source::Line;
use crate::diag::{Error, Result, SourceFile, Span};
use crate::isa::{Parsed, Scanner};
use crate::target::{ModuleTarget, Target, TargetOptions};

/// What a file says of its target.
#[derive(Default)]
struct Stated {
    /// Such as `amdgcn-amd-amdhsa--gfx900:xnack-`, each with its place.
    ids: Vec<(String, Span)>,
    /// The triple that the way of describing kernels belongs to.
    implied_triple: Option<&'static str>,
    code_object_version: Option<u32>,
    /// The first kernel's wave size, as a feature.
    wave_size: Option<&'static str>,
}

impl Stated {
    fn read(&mut self, line: &Line, file: SourceFile) -> Parsed<()> {
        let mut scanner = Scanner::new(&line.text);
        match scanner.word() {
            ".amdgcn_target" | ".amd_amdgpu_isa" => {
                let span = line.origin.span(scanner.column(), file);
                self.ids.push((String::from_utf8_lossy(&scanner.string()?).into(), span));
            }
            ".amdhsa_code_object_version" => self.code_object_version = Some(scanner.integer_in(4, 6)? as u32),
            ".amdhsa_kernel" | ".amdgpu_metadata" => self.implied_triple = Some("amdgcn-amd-amdhsa"),
            ".amd_kernel_code_t" => self.implied_triple = Some("amdgcn-mesa-mesa3d"),
            ".amdhsa_wavefront_size32" | "enable_wavefront_size32" => {
                scanner.eat("=");
                let feature = |is_32| if is_32 == 0 { "+wavefrontsize64" } else { "+wavefrontsize32" };
                self.wave_size = self.wave_size.or(scanner.integer().ok().map(feature));
            }
            _ => {}
        }
        Ok(())
    }
}

/// What the file leaves open comes from the flags. It is an error if the two differ.
pub fn find(lines: &[Line], file: SourceFile, options: &TargetOptions) -> Result<Target> {
    let mut stated = Stated::default();
    for line in lines {
        stated.read(line, file).map_err(|error| Error::new(line.origin.span(error.column, file), error.message))?;
    }

    let mut options = options.clone();
    options.code_object_version = stated.code_object_version.or(options.code_object_version);
    options.features.splice(0..0, stated.wave_size.map(String::from));
    let Some((id, span)) = stated.ids.first() else {
        if options.cpu.is_none() {
            let error = Error::plain("the assembly does not say which processor it is for").about_file(file.name);
            return Err(error.with_help(
                "name it with -mcpu, or with a line such as `.amdgcn_target \"amdgcn-amd-amdhsa--gfx906\"`",
            ));
        }
        return Target::new(&options, ModuleTarget { triple: stated.implied_triple, ..Default::default() })
            .map_err(Error::plain);
    };
    if let Some((_, span)) = stated.ids.iter().find(|(other, _)| other != id) {
        return Err(Error::new(*span, format!("this is not the target that the file named before, {id}")));
    }

    // The name of a generic processor has dashes too, so the triple ends at the fourth.
    let Some((dash, _)) = id.match_indices('-').nth(3) else {
        return Err(Error::new(*span, "expected a triple and a processor, such as amdgcn-amd-amdhsa--gfx906"));
    };
    let (triple, cpu) = (id[..dash].trim_end_matches('-'), &id[dash + 1..]);
    let of_file = ModuleTarget { triple: Some(triple), cpu: Some(cpu), ..Default::default() };
    let own_options = TargetOptions { triple: None, cpu: None, ..options.clone() };
    let target = Target::new(&own_options, of_file).map_err(|message| Error::new(*span, message))?;

    let asked = Target::new(&options, of_file).map_err(Error::plain)?;
    let has_settings = options.cpu.as_ref().is_some_and(|cpu| cpu.contains(':'));
    let differs_in_settings = has_settings && (asked.xnack, asked.sramecc) != (target.xnack, target.sramecc);
    if asked.processor != target.processor || asked.os != target.os || differs_in_settings {
        return Err(Error::new(*span, format!("the assembly is for {id}, and not for {}", asked.id())));
    }
    Ok(target)
}
