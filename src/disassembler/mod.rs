//! The disassembler: prints a code object as text that assembles to the same code, and that can be edited.
//!
//! It first makes the *pieces* of each section: its instructions, descriptors and addresses. Making them names the places
//! that they refer to. Then it prints each section as its pieces, with the labels among them and plain data between them.
//!
//! | File | Job |
//! |---|---|
//! | `labels.rs` | Names symbols and places, and spells references |
//! | `code.rs` | The pieces of code, with the distances that a linker or an assembler has filled in made symbolic again |
//! | `kernels.rs` | Descriptors and metadata |
//! | `sections.rs` | Prints a section |

mod code;
mod kernels;
mod labels;
mod sections;

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::isa::SymbolId;
use crate::object::read::{CodeObject, Image, ObjectFile};
use crate::object::{Assembled, SectionId};
use crate::target::{Os, Setting, Target};
use labels::Labels;

/// Bytes that are printed as something better than data.
struct Piece {
    size: u64,
    /// Whole lines.
    text: String,
}

/// By their offsets. None overlaps another.
type Pieces = BTreeMap<u64, Piece>;

struct Disassembler<'a> {
    file: &'a ObjectFile<'a>,
    object: &'a Assembled<'a>,
    labels: Labels<'a>,
    source_lines: code::SourceLines<'a>,
    /// The kernels whose `.amdhsa_kernel` block makes them protected.
    protected_by_block: FxHashSet<SymbolId>,
}

/// `bytes` are those that `file` was read from.
pub fn disassemble(file: &ObjectFile, bytes: &[u8]) -> String {
    let object = &file.assembled;
    // An object that cannot be loaded, as for an undefined symbol, is printed without its source lines.
    let has_lines = object.sections.values().any(|contents| contents.name == ".debug_line");
    let image: Option<Image> = has_lines.then(|| CodeObject::load(bytes, 0).ok()).flatten().map(|loaded| loaded.image);
    let mut disassembler = Disassembler {
        file,
        object,
        labels: Labels::new(file),
        source_lines: code::SourceLines::new(image.as_ref()),
        protected_by_block: FxHashSet::default(),
    };

    // A descriptor takes on the binding that its kernel has by then, so code comes first.
    let mut sections: Vec<SectionId> =
        object.sections.keys().filter(|&section| disassembler.is_shown(section)).collect();
    sections.sort_by_key(|&section| !object.sections[section].kind.is_code());
    let pieces: Vec<Pieces> = sections.iter().map(|&section| disassembler.pieces(section)).collect();

    let mut out = header(&file.target);
    let mut directives = FxHashSet::default();
    for (&section, pieces) in sections.iter().zip(&pieces) {
        disassembler.write_section(section, pieces, &mut directives, &mut out);
    }
    disassembler.write_homeless_symbols(&mut out);
    out
}

fn header(target: &Target) -> String {
    let mut features = Vec::new();
    if target.processor.has_wgp && target.wave_size.lanes == 64 {
        features.push("+wavefrontsize64".into());
    }
    for (name, setting) in [("sramecc", target.sramecc), ("xnack", target.xnack)] {
        match setting {
            Setting::On => features.push(format!("+{name}")),
            Setting::Off => features.push(format!("-{name}")),
            Setting::Any | Setting::Unsupported => {}
        }
    }

    let mut out =
        format!("; llvm-mc needs: -triple={} -mcpu={}", target.triple.trim_end_matches('-'), target.processor.name);
    if !features.is_empty() {
        _ = write!(out, " -mattr={}", features.join(","));
    }
    _ = writeln!(out, "\n\t.amdgcn_target \"{}\"", target.id());
    if target.os == Os::AmdHsa {
        _ = writeln!(out, "\t.amdhsa_code_object_version {}", target.code_object_version as u8);
    }
    out
}

impl Disassembler<'_> {
    /// Debug information, and what else points into the code without symbols, would be wrong after an edit.
    fn is_shown(&self, section: SectionId) -> bool {
        let contents = &self.object.sections[section];
        if !contents.kind.is_loaded() {
            return !contents.name.starts_with(".debug_") && !contents.name.starts_with(".gcnc.");
        }
        contents.size > 0 || self.labels.marks(section).next().is_some()
    }

    fn pieces(&mut self, section: SectionId) -> Pieces {
        let contents = &self.object.sections[section];
        let mut references: BTreeMap<_, _> =
            contents.references.iter().map(|reference| (reference.offset, *reference)).collect();
        let mut pieces = match contents.kind.is_code() {
            true => self.code_pieces(section, &mut references),
            false => self.descriptor_pieces(section, &mut references),
        };

        let mut end = 0;
        for (offset, reference) in references {
            let size = reference.ty.part().len() as u64;
            if offset >= end {
                let directive = if size == 8 { ".quad" } else { ".long" };
                pieces.insert(
                    offset,
                    Piece { size, text: format!("\t{directive}\t{}\n", self.labels.in_data(&reference)) },
                );
                end = offset + size;
            }
        }
        pieces
    }
}
