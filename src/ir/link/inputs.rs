//! The files of a link: text, bitcode, and the members of archives.

use object::Endianness;
use object::read::archive::ArchiveFile;
use object::read::elf::ElfFile64;
use object::read::{Object, ObjectSection};

use crate::diag::{Error, Result, SourceFile, Sources, Span};
use crate::ir::bitcode::{Bitcode, FileBytes, is_bitcode};
use crate::ir::decode;
use crate::limits;

/// How much of a file the program takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// All that it exports.
    Program,
    /// What the program uses. If that is anything, its definitions take part in resolution like any others.
    ArchiveMember,
    /// What the program uses and no other file defines.
    Library,
}

/// Which members of an archive are linked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Members {
    Needed,
    All,
}

#[derive(Debug)]
pub enum Contents<'a> {
    Text(&'a str),
    Bitcode(Box<Bitcode<'a>>),
}

#[derive(Debug)]
pub struct InputFile<'a> {
    name: String,
    pub role: Role,
    pub contents: Contents<'a>,
}

impl<'a> InputFile<'a> {
    pub fn of_bitcode(name: String, bytes: FileBytes<'a>, role: Role) -> Result<InputFile<'a>> {
        let bitcode = Bitcode::open(bytes).map_err(|error| error.about_file(&name))?;
        Ok(InputFile { name, role, contents: Contents::Bitcode(bitcode.into()) })
    }

    pub fn add_to<'src>(&'src self, sources: &mut Sources<'src>) -> SourceFile<'src> {
        match &self.contents {
            Contents::Text(text) => sources.add(&self.name, text),
            Contents::Bitcode(bitcode) => sources.add_binary(&self.name, &**bitcode),
        }
    }
}

#[derive(Debug, Default)]
pub struct Inputs<'a> {
    pub(super) files: Vec<InputFile<'a>>,
    /// How many files came from the first input, if that is an archive.
    leading_members: usize,
}

impl<'a> Inputs<'a> {
    /// Adds a file of any kind. An error has no span, and names the file itself.
    pub fn add(&mut self, name: &str, bytes: &'a [u8], members: Members) -> Result<()> {
        let about_file = |error: Error| error.about_file(name);
        limits::FILE_SIZE.check(bytes.len() as u64, Span::NONE).map_err(about_file)?;
        if bytes.starts_with(&object::archive::MAGIC) || bytes.starts_with(&object::archive::THIN_MAGIC) {
            return self.add_archive(name, bytes, members);
        }
        if is_bitcode(bytes) || bytes.starts_with(&object::elf::ELFMAG) {
            return self.add_object(name.into(), bytes, Role::Program);
        }
        let contents = Contents::Text(decode(bytes).map_err(about_file)?);
        self.files.push(InputFile { name: name.into(), role: Role::Program, contents });
        Ok(())
    }

    /// Each file with its role. Archives alone would give an empty program, so the first is then taken whole.
    pub(super) fn with_roles(&self) -> impl Iterator<Item = (&InputFile<'a>, Role)> {
        let has_program = self.files.iter().any(|file| file.role == Role::Program);
        let promoted = if has_program { 0 } else { self.leading_members };
        let files = self.files.iter().enumerate();
        files.map(move |(position, file)| (file, if position < promoted { Role::Program } else { file.role }))
    }

    fn add_archive(&mut self, name: &str, bytes: &'a [u8], members: Members) -> Result<()> {
        let corrupt = |error| Error::plain(format!("{name}: the archive is corrupt: {error}"));
        let role = if members == Members::All { Role::Program } else { Role::ArchiveMember };
        let archive = ArchiveFile::parse(bytes).map_err(corrupt)?;
        if archive.is_thin() {
            return Err(Error::plain(format!("{name}: a thin archive is not supported")));
        }
        let is_first = self.files.is_empty();
        for member in archive.members() {
            let member = member.map_err(corrupt)?;
            let member_name = String::from_utf8_lossy(member.name());
            // A Rust library also holds what rustc knows of the crate, which is no code.
            if !member_name.starts_with("lib.rmeta") {
                self.add_object(format!("{name}({member_name})"), member.data(bytes).map_err(corrupt)?, role)?;
            }
        }
        if is_first {
            self.leading_members = self.files.len();
        }
        Ok(())
    }

    fn add_object(&mut self, name: String, bytes: &'a [u8], role: Role) -> Result<()> {
        let bitcode = bitcode_in(bytes).ok_or_else(|| lacks_bitcode(bytes).about_file(&name))?;
        self.files.push(InputFile::of_bitcode(name, FileBytes::Borrowed(bitcode), role)?);
        Ok(())
    }
}

/// The bitcode that a file is, or that an ELF object carries beside its code.
fn bitcode_in(bytes: &[u8]) -> Option<&[u8]> {
    if is_bitcode(bytes) {
        return Some(bytes);
    }
    let object = ElfFile64::<Endianness>::parse(bytes).ok()?;
    let section = object.section_by_name(".llvmbc").or_else(|| object.section_by_name(".llvm.lto"))?;
    section.data().ok().filter(|&data| is_bitcode(data))
}

fn lacks_bitcode(bytes: &[u8]) -> Error {
    match ElfFile64::<Endianness>::parse(bytes) {
        Ok(object) if object.elf_header().e_machine.get(object.endian()) != object::elf::EM_AMDGPU => {
            Error::plain("this is an object for the host, and gcnc links only AMD GPU bitcode")
        }
        _ => Error::plain("this holds no LLVM bitcode, and gcnc links only IR")
            .with_help("compile it with -flto or -emit-llvm, or with rustc's -Clinker-plugin-lto"),
    }
}
