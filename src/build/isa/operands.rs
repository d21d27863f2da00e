//! Writes a row's operands as `OperandInfo`s: the role of each, its type, and what it accepts.

use std::collections::BTreeMap;

use super::capitalized;
use super::rows::Row;

struct OperandInfo {
    role: &'static str,
    ty: OperandType,
    /// Names of `Accepts`, with spaces between them.
    accepts: &'static str,
}

struct OperandType {
    /// A variant of `Type`.
    name: String,
    dwords: u32,
}

/// The distinct lists of operands, one after another in one array. Rows share them, which keeps that small.
#[derive(Default)]
pub struct Lists {
    items: Vec<String>,
    starts: BTreeMap<Vec<String>, usize>,
}

impl Lists {
    /// The row's `OperandList`.
    pub fn list_of(&mut self, row: &Row) -> String {
        let items = items(row);
        let length = items.len();
        let start = self.starts.entry(items).or_insert_with_key(|items| {
            self.items.extend_from_slice(items);
            self.items.len() - length
        });
        format!("OperandList {{ start: {start}, length: {length} }}")
    }

    pub fn to_rust(&self) -> String {
        format!("pub(super) static OPERANDS: [OperandInfo; {}] = [{}];", self.items.len(), self.items.concat())
    }
}

/// The row's operands, as items of an array.
fn items(row: &Row) -> Vec<String> {
    // An operand that is only a type takes the next of these roles.
    let mut def_roles = ["Dst", "Carry"].into_iter();
    let source_roles = if row.is_alu() { &["Src0", "Src1", "Src2"][..] } else { &["Data0", "Data1"] };
    let mut source_roles = source_roles.iter().copied();

    let mut rust = Vec::new();
    for word in &row.defs {
        rust.push(typed(word, &mut def_roles, own_bank(row)).to_rust());
    }
    for word in &row.sources {
        let mut source = named(word, row).unwrap_or_else(|| typed(word, &mut source_roles, accepted_by_sources(row)));
        if row.format == "Mfma" && source.role == "Src2" && !word.starts_with("v:") {
            source.accepts = "VGPR AGPR INLINE";
        }
        rust.push(source.to_rust());
    }
    rust
}

fn own_bank(row: &Row) -> &'static str {
    if row.format == "Mfma" {
        "VGPR AGPR"
    } else if row.is_vector() {
        "VGPR"
    } else {
        "SGPR"
    }
}

/// What a source may be in the row's most general form.
fn accepted_by_sources(row: &Row) -> &'static str {
    if !row.is_alu() || row.format == "Mfma" {
        own_bank(row)
    } else if row.flags.contains("wmma") {
        "VGPR INLINE"
    } else if !row.is_vector() {
        "SGPR INLINE LITERAL"
    } else if row.format.starts_with("Vop3") {
        "VGPR SGPR INLINE"
    } else {
        "VGPR SGPR INLINE LITERAL"
    }
}

/// A source that the table gives as a word for its role, such as `addr`.
fn named(word: &str, row: &Row) -> Option<OperandInfo> {
    let (role, ty, accepts) = match (word, &*row.format) {
        ("imm", _) => ("Imm", "b16", "LITERAL"),
        ("label", _) => ("Imm", "b16", "LITERAL LABEL"),
        ("tied", _) => ("Tied", &*row.defs[0], own_bank(row)),
        ("addr", "Ds") => ("Addr", "b32", "VGPR"),
        ("addr", "Flat") => ("Addr", "b64", "VGPR"),
        ("addr", _) => ("Addr", "varying", "VGPR OFF"),
        ("base", "Smem") => ("Base", "b64", "SGPR"),
        ("base", "Global") => ("Base", "b64", "SGPR OFF"),
        ("base", _) => ("Base", "b32", "SGPR OFF"),
        ("buffer", _) => ("Base", "b128", "SGPR"),
        ("offset", "Smem") => ("Offset", "b32", "SGPR OFF"),
        ("offset", _) => ("Offset", "b32", "SGPR INLINE"),
        _ => return None,
    };
    Some(OperandInfo { role, ty: parse_type(ty), accepts })
}

/// An operand that the table gives as a type, perhaps with a prefix, such as `s:b32`.
fn typed(word: &str, roles: &mut impl Iterator<Item = &'static str>, usual: &'static str) -> OperandInfo {
    let (prefix, ty) = word.split_once(':').unwrap_or(("", word));
    let accepts = match prefix {
        "v" => "VGPR",
        "a" => "AGPR",
        "s" => "SGPR",
        "c" => "SGPR INLINE",
        "k" => "LITERAL",
        "" if ty == "mask" => "SGPR",
        "" => usual,
        _ => panic!("{word} has an unknown prefix"),
    };
    let role = if prefix == "k" { "Literal" } else { roles.next().expect("a role for each operand") };
    OperandInfo { role, ty: parse_type(ty), accepts }
}

fn parse_type(word: &str) -> OperandType {
    if let Some((element, count)) = word.split_once('x') {
        let OperandType { name, dwords } = parse_type(element);
        return OperandType { name, dwords: dwords * count.parse::<u32>().expect("a count of elements") };
    }
    let (name, dwords) = match word {
        "bf16" => ("Bf16".into(), 1),
        "pbf16" => ("PackedBf16".into(), 1),
        "pf32" => ("PackedF32".into(), 2),
        "pb16" => ("PackedB16".into(), 1),
        "pf16" => ("PackedF16".into(), 1),
        "mask" => ("Mask".into(), 2),
        // The width of such an operand depends on the instruction's mode.
        "varying" => ("Tuple".into(), 0),
        _ => match word[1..].parse::<u32>().unwrap_or_else(|_| panic!("{word} is no type")) {
            bits @ ..=64 => (capitalized(word), bits.div_ceil(32)),
            bits => ("Tuple".into(), bits / 32),
        },
    };
    OperandType { name, dwords }
}

impl OperandInfo {
    fn to_rust(&self) -> String {
        let OperandInfo { role, ty: OperandType { name, dwords }, accepts } = self;
        let bits: Vec<String> = accepts.split(' ').map(|flag| format!("Accepts::{flag}.bits()")).collect();
        let accepts = format!("Accepts::from_bits_retain({})", bits.join(" | "));
        format!("OperandInfo {{ role: Role::{role}, ty: Type::{name}, width: {dwords}, accepts: {accepts} }}, ")
    }
}
