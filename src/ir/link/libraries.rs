//! ROCm's device libraries: where they are, and how they are fitted to the program.
//!
//! Their code tests constants such as `__oclc_ISA_version`, the *controls*. clang's driver links a small file for each.
//! Here they are defined from the target and the flags instead.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use memmap2::Mmap;

use super::dispatchers;
use super::inputs::{InputFile, Role};
use crate::diag::{Error, Result};
use crate::ir::bitcode::FileBytes;
use crate::ir::build::is_reserved_name;
use crate::ir::{Data, Function, Init, Linkage, Module, Type, Visibility};
use crate::target::{Denormals, Target};

/// In the order of the search. The largest comes last, since most programs need not open it.
const NAMES: [&str; 4] = ["ocml.bc", "ockl.bc", "hip.bc", "opencl.bc"];

/// The attributes that set a function's float modes.
const FLOAT_MODES: [&str; 4] = ["denormal-fp-math", "denormal-fp-math-f32", "amdgpu-ieee", "amdgpu-dx10-clamp"];

/// Each library is read and indexed when it is first needed, and then serves all compilations that share this.
#[derive(Debug, Default)]
pub struct DeviceLibraries {
    /// The folder that the user named.
    given: Option<PathBuf>,
    from_environment: OnceLock<Option<PathBuf>>,
    files: [OnceLock<Result<Option<InputFile<'static>>>>; NAMES.len()],
}

pub fn is_control(name: &str) -> bool {
    name.starts_with("__oclc_")
}

/// Whether a name can only be a device library's. HIP's older headers call the fence in `hip.bc`, which clang no longer
/// links.
fn is_library_name(name: &str) -> bool {
    name.starts_with("__ocml_") || name.starts_with("__ockl_") || name == "__atomic_work_item_fence"
}

impl DeviceLibraries {
    pub fn in_folder(folder: PathBuf) -> DeviceLibraries {
        DeviceLibraries { given: Some(folder), ..DeviceLibraries::default() }
    }

    /// Whether a program with these undefined names is to be linked with the libraries.
    pub(super) fn are_wanted_for<'a>(&self, mut undefined: impl Iterator<Item = &'a str>) -> bool {
        if self.given.is_some() {
            return undefined.any(|name| !is_reserved_name(name));
        }
        undefined.any(is_library_name) && self.folder().is_some()
    }

    fn folder(&self) -> Option<&Path> {
        self.given.as_deref().or_else(|| self.from_environment.get_or_init(find_in_environment).as_deref())
    }

    /// The library at this position in the search, among those that the folder has.
    pub(super) fn load(&self, position: usize) -> Result<Option<&InputFile<'static>>> {
        let files = self.files.iter().zip(NAMES).map(|(file, name)| file.get_or_init(|| self.read(name)));
        let mut present = files.filter_map(|file| file.as_ref().map(Option::as_ref).map_err(Error::clone).transpose());
        present.by_ref().take(position).try_for_each(|earlier| earlier.map(drop))?;
        present.next().transpose()
    }

    /// Those that have been loaded, in the order of the search.
    pub(super) fn loaded(&self) -> impl Iterator<Item = &InputFile<'static>> {
        self.files.iter().map_while(OnceLock::get).flatten().flatten()
    }

    /// Only the first library must exist. Packages for one language often leave out the others.
    fn read(&self, name: &str) -> Result<Option<InputFile<'static>>> {
        let path = self.folder().expect("the libraries are wanted").join(name);
        let shown = path.display().to_string();
        // SAFETY: As for a shared library, the file must not change in place. Installers replace files instead.
        match File::open(&path).and_then(|file| unsafe { Mmap::map(&file) }) {
            Ok(map) => InputFile::of_bitcode(shown, FileBytes::Mapped(map), Role::Library).map(Some),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound && name != NAMES[0] => Ok(None),
            Err(error) => Err(Error::plain(format!("cannot read the device library {shown}: {error}"))),
        }
    }
}

fn find_in_environment() -> Option<PathBuf> {
    let paths = |variable| std::env::split_paths(&std::env::var_os(variable).unwrap_or_default()).collect::<Vec<_>>();
    let in_rocm = |root: PathBuf| ["amdgcn/bitcode", "lib/amdgcn/bitcode"].map(|folder| root.join(folder));
    let named = |variable| paths(variable).into_iter().filter(|path| !path.as_os_str().is_empty());
    named("HIP_DEVICE_LIB_PATH")
        .chain(named("ROCM_PATH").flat_map(in_rocm))
        .find(|folder| folder.join(NAMES[0]).exists())
}

/// The floats that the libraries' functions must handle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FloatValues {
    All,
    /// No infinities and no NaNs.
    Finite,
}

/// Fits the library code in a linked module to the program and its target.
pub fn configure_libraries(module: &mut Module, target: &Target, floats: FloatValues) {
    if !module.uses_libraries {
        return;
    }
    dispatchers::mark_for_inlining(module);
    let flushes_f32 = inherit_float_modes(module, target) == Some(Denormals::Flush);
    for global in module.globals.values_mut().filter(|global| global.init == Init::External) {
        let Type::Int(..=32) = global.ty else { continue };
        let value: u32 = match global.name.strip_prefix("__oclc_") {
            Some("ISA_version") => isa_version(target.processor.version()),
            Some("ABI_version") => 100 * target.code_object_version as u32,
            Some("wavefrontsize64") => (target.wave_size.lanes == 64).into(),
            Some("wavefrontsize_log2") => target.wave_size.log2_lanes(),
            Some("unsafe_math_opt") => target.unsafe_fp_math.into(),
            Some("daz_opt") => flushes_f32.into(),
            Some("correctly_rounded_sqrt32") => 1,
            Some("finite_only_opt") => (floats == FloatValues::Finite).into(),
            _ => continue,
        };
        let mut bytes = value.to_le_bytes().to_vec();
        bytes.truncate(module.types.size(global.ty) as usize);
        global.init = Init::Data(Data { bytes, relocations: Vec::new() });
        global.constant = true;
        global.linkage = Linkage::Internal;
        global.visibility = Visibility::Default;
    }
}

/// A name ends in a hex digit each for the minor version and the stepping: gfx90c is 9012.
fn isa_version([major, minor, stepping]: [u32; 3]) -> u32 {
    1000 * major + 100 * minor + stepping
}

/// If all the program's functions have the same float modes, gives those to the libraries' functions, and returns the
/// mode of f32 denormals. Otherwise these keep the mode `dynamic`, and take each caller's once they are inlined.
fn inherit_float_modes(module: &mut Module, target: &Target) -> Option<Denormals> {
    let modes_of = |function: &Function| FLOAT_MODES.map(|key| function.attribute(key).map(str::to_owned));
    let mut own = module.definitions().map(|id| &module.functions[id]).filter(|function| !function.is_from_library);
    let first = own.next()?;
    let modes = modes_of(first);
    if own.any(|other| modes_of(other) != modes) {
        return None;
    }
    drop(own);
    let f32_denormals = target.for_function(|key| first.attribute(key)).float_mode.f32;

    for function in module.functions.values_mut().filter(|function| function.is_from_library) {
        function.string_attrs.retain(|(key, _)| !FLOAT_MODES.contains(&&**key));
        for (key, mode) in FLOAT_MODES.into_iter().zip(&modes) {
            function.string_attrs.extend(mode.clone().map(|mode| (key.into(), mode.into())));
        }
    }
    Some(f32_denormals)
}
