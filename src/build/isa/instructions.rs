//! Writes the rows of `isa/instructions.txt` as the enum `Opcode`, the array `INFOS` of what is known of each, and the
//! indices that lead back to opcodes from a name, a number, a compare or a memory access.

use std::collections::{BTreeMap, BTreeSet};

use super::processors::Generation;
use super::rows::{Encoding, Row};
use super::{capitalized, operands};

/// In the order of the enum `Format`, by which `BY_NUMBER` is searched.
const FORMATS: [&str; 18] = [
    "Sop1", "Sop2", "Sopk", "Sopc", "Sopp", "Smem", "Vop1", "Vop2", "Vopc", "Vop3", "Vop3p", "Ds", "Mubuf", "Mtbuf",
    "Flat", "Global", "Scratch", "Pseudo",
];

pub fn to_rust(rows: &[Row], generations: &[Generation]) -> String {
    let count = rows.len();
    let variants: String = rows.iter().map(|row| format!("{},\n", row.name)).collect();
    let infos: String = rows.iter().map(|row| info(row, rows)).collect();
    let by_name = by_name(rows);
    let by_number: String = (0..generations.len()).map(|column| format!("&[{}],\n", by_number(rows, column))).collect();
    let compares = match_arms(rows, |row| {
        let Compare { condition, number } = compare(row)?;
        if row.flags.contains("writes_exec") {
            return None;
        }
        Some(format!("Condition::{condition}, Number::{number}"))
    });
    let accesses = match_arms(rows, access);
    format!(
        "#[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Opcode {{ {variants} }}
        static INFOS: [Info; {count}] = [{infos}];
        static BY_NAME: &[(&str, Opcode)] = &[{by_name}];
        static BY_NUMBER: [&[NumberedOpcode]; GENERATIONS] = [{by_number}];
        impl Opcode {{
            pub fn for_compare(format: Format, condition: Condition, number: Number) -> Option<Opcode> {{
                match (format, condition, number) {{ {compares} _ => None }}
            }}
            pub fn for_access(format: Format, access: MemoryAccess) -> Option<Opcode> {{
                match (format, access) {{ {accesses} _ => None }}
            }}
        }}"
    )
}

/// The rows of the hardware's instructions, each with its index.
fn hardware_rows(rows: &[Row]) -> impl Iterator<Item = (usize, &Row)> {
    rows.iter().enumerate().filter(|(_, row)| row.format != "Pseudo")
}

/// Each spelling with its opcode, sorted by the spelling and then in the table's order.
fn by_name(rows: &[Row]) -> String {
    let mut entries = BTreeSet::new();
    for (index, row) in hardware_rows(rows) {
        entries.extend(row.encodings.iter().flatten().map(|encoding| (&encoding.spelling, index)));
    }
    entries.into_iter().map(|(spelling, index)| format!("({spelling:?}, Opcode::{}),\n", rows[index].name)).collect()
}

/// One generation's opcodes, sorted by format, by number and then in the table's order.
fn by_number(rows: &[Row], column: usize) -> String {
    let mut entries = BTreeMap::new();
    for (index, row) in hardware_rows(rows) {
        let Some(Encoding { format, number, .. }) = &row.encodings[column] else { continue };
        let rank = FORMATS.iter().position(|known| known == format).unwrap_or_else(|| panic!("{format} is no format"));
        entries.insert((rank, number, index), format!("((Format::{format}, {number}), Opcode::{}),\n", row.name));
    }
    entries.into_values().collect()
}

/// A match arm for each format and pattern, which gives the first row that has them.
fn match_arms(rows: &[Row], pattern_of: impl Fn(&Row) -> Option<String>) -> String {
    let mut arms = BTreeMap::new();
    for row in rows {
        if let Some(pattern) = pattern_of(row) {
            arms.entry(format!("(Format::{}, {pattern})", row.format)).or_insert(&row.name);
        }
    }
    arms.iter().map(|(pattern, name)| format!("{pattern} => Some(Opcode::{name}),\n")).collect()
}

fn optional(value: Option<String>) -> String {
    value.map_or("None".into(), |value| format!("Some({value})"))
}

fn info(row: &Row, rows: &[Row]) -> String {
    let encodings = row.encodings.iter().map(|encoding| {
        optional(encoding.as_ref().map(|Encoding { spelling, format, number }| {
            format!("Encoding {{ name: {spelling:?}, format: Format::{format}, number: {number} }}")
        }))
    });
    let compare = compare(row).map(|Compare { condition, number }| {
        format!("Compare {{ condition: Condition::{condition}, number: Number::{number} }}")
    });
    let fields = [
        format!("name: {:?}", row.name),
        format!("format: Format::{}", row.format),
        format!("operands: &[{}]", operands::to_rust(row)),
        format!("def_count: {}", row.defs.len()),
        format!("flags: {}", flags(row)),
        format!("rate: Rate::{}", row.value("rate").unwrap_or("Full")),
        format!("swapped: {}", optional(swapped(row, rows).map(|name| format!("Opcode::{name}")))),
        format!("compare: {}", optional(compare)),
        format!("access: {}", optional(access(row))),
        format!("encodings: [{}]", encodings.collect::<Vec<_>>().join(", ")),
        format!("needs: {}", optional(row.value("needs").map(|feature| format!("|processor| processor.{feature}")))),
    ];
    format!("Info {{ {} }},\n", fields.join(", "))
}

/// The flags that the row names, and those that follow from its operands and its other facts.
fn flags(row: &Row) -> String {
    let operands = || row.defs.iter().chain(&row.sources);
    let is_float = |word: &String| ["f16", "f32", "f64"].iter().any(|ty| word.contains(ty));
    let is_atomic = row.value("atomic").is_some();
    let implied = [
        ("reads_exec", row.is_vector() && !row.flags.contains("cross_lane") || row.name.ends_with("_dpp")),
        ("reads_mode", operands().any(is_float)),
        ("tied", operands().any(|word| word == "tied")),
        ("branch", operands().any(|word| word == "label")),
        ("load", is_atomic || row.value("load").is_some()),
        ("store", is_atomic || row.value("store").is_some()),
    ];

    let named = row.flags.iter().map(String::as_str).filter(|&flag| flag != "commutes");
    let implied = implied.into_iter().filter(|&(_, holds)| holds).map(|(flag, _)| flag);
    let unions: String = named.chain(implied).map(|flag| format!(".union(Flags::{})", flag.to_uppercase())).collect();
    format!("Flags::empty(){unions}")
}

/// Variants of `Condition` and `Number`.
struct Compare {
    condition: String,
    number: String,
}

fn compare(row: &Row) -> Option<Compare> {
    // Integer compares spell two conditions otherwise than float ones do.
    let condition = match row.value("compare")? {
        "ne" => "lg",
        "t" => "o",
        condition => condition,
    };
    let number = row.name.rsplit('_').next()?;
    Some(Compare { condition: capitalized(condition), number: capitalized(number) })
}

/// The row's `MemoryAccess`, in a form that serves as a value and as a pattern.
fn access(row: &Row) -> Option<String> {
    let bytes_of = |ty: &str| ty[1..].parse::<u32>().expect("the type of an access") / 8;
    let (kind, bytes) = if let Some(ty) = row.value("load") {
        ("Load".into(), bytes_of(ty))
    } else if let Some(ty) = row.value("store") {
        ("Store".into(), bytes_of(ty))
    } else {
        let operation = capitalized(row.value("atomic")?);
        let kind = if row.defs.is_empty() { "Atomic" } else { "AtomicReturn" };
        (format!("{kind}(Atomic::{operation})"), row.atomic_bytes())
    };
    let signed = row.value("load").is_some_and(|ty| ty.starts_with('i'));
    let half = row.value("half").unwrap_or("Whole");
    let pair = row.value("pair").unwrap_or("Single");
    Some(format!(
        "MemoryAccess {{ kind: AccessKind::{kind}, bytes: {bytes}, signed: {signed}, half: Half::{half}, pair: Pair::{pair} }}"
    ))
}

/// The opcode that gives the same result when the first two sources change places.
fn swapped(row: &Row, rows: &[Row]) -> Option<String> {
    // The second source of a SOPK compare is an immediate field, so it cannot change places.
    if let Some(condition) = row.value("compare")
        && row.format != "Sopk"
    {
        // a < b  <=>  b > a, and likewise for the negated conditions.
        let mirrored = match condition.trim_start_matches('n') {
            "lt" | "le" => condition.replace('l', "g"),
            "gt" | "ge" => condition.replace('g', "l"),
            _ => condition.into(),
        };
        return Some(row.name.replace(&format!("_{condition}_"), &format!("_{mirrored}_")));
    }
    if row.flags.contains("commutes") {
        return Some(row.name.clone());
    }
    // Only one of two rows needs to name the other.
    let naming_this = || rows.iter().find(|other| other.value("swap") == Some(&row.name)).map(|other| &*other.name);
    row.value("swap").or_else(naming_this).map(String::from)
}
