//! Writes the instructions' rows as the enum `Opcode`, the array `INFOS` of what is known of each, and the functions
//! that lead back to an opcode from a compare or a memory access.

use std::collections::{BTreeMap, BTreeSet};

use super::rows::{Encoding, Row};
use super::{capitalized, operands};

pub fn to_rust(rows: &[Row]) -> String {
    let count = rows.len();
    let variants: String = rows.iter().map(|row| format!("{},\n", row.name)).collect();
    let spellings = Spellings::of(rows);
    let mut operand_lists = operands::Lists::default();
    let features = Vec::from_iter(rows.iter().filter_map(|row| row.value("needs")).collect::<BTreeSet<_>>());
    let infos: String = rows.iter().map(|row| info(row, rows, &spellings, &features, &mut operand_lists)).collect();
    let features: String = features.into_iter().map(|feature| feature_test(feature) + ", ").collect();
    let indices = indices(rows, &spellings);
    let operand_lists = operand_lists.to_rust();
    let spellings = spellings.text;
    let formats: String = FORMATS.iter().map(|format| format!("Format::{format}, ")).collect();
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
        {operand_lists}
        static INFOS: [Info; {count}] = [{infos}];
        pub(super) static SPELLINGS: &str = {spellings:?};
        static FEATURES: &[fn(&Processor) -> bool] = &[{features}];
        {indices}
        static FORMATS: &[Format] = &[{formats}];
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

/// A packed encoding gives its format as a position here.
const FORMATS: [&str; 19] = [
    "Sop1", "Sop2", "Sopk", "Sopc", "Sopp", "Smem", "Vop1", "Vop2", "Vopc", "Vop3", "Vop3p", "Mfma", "Ds", "Mubuf",
    "Mtbuf", "Flat", "Global", "Scratch", "Pseudo",
];

/// Every name and spelling once, in one string.
struct Spellings<'a> {
    text: String,
    starts: BTreeMap<&'a str, usize>,
}

impl<'a> Spellings<'a> {
    fn of(rows: &'a [Row]) -> Spellings<'a> {
        let encodings = rows.iter().flat_map(|row| row.encodings.iter().flatten());
        let names = rows.iter().map(|row| &*row.name);
        let mut spellings = Spellings { text: String::new(), starts: BTreeMap::new() };
        for spelling in encodings.map(|encoding| &*encoding.spelling).chain(names).collect::<BTreeSet<_>>() {
            spellings.starts.insert(spelling, spellings.text.len());
            spellings.text += spelling;
        }
        spellings
    }

    fn name(&self, spelling: &str) -> String {
        format!("Name {{ start: {}, length: {} }}", self.starts[spelling], spelling.len())
    }

    /// The number that `Encoding::unpack` reads.
    fn pack(&self, Encoding { spelling, format, number }: &Encoding) -> u64 {
        let format =
            FORMATS.iter().position(|known| known == format).unwrap_or_else(|| panic!("{format} is no format"));
        let start = self.starts[&**spelling];
        (start as u64) << 32 | (spelling.len() as u64) << 24 | (format as u64) << 16 | u64::from(*number)
    }
}

/// The arrays in which an opcode is looked up by a spelling, and by its own name.
fn indices(rows: &[Row], spellings: &Spellings) -> String {
    let mut spelled = BTreeSet::new();
    for (position, row) in rows.iter().enumerate().filter(|(_, row)| row.format != "Pseudo") {
        spelled.extend(row.encodings.iter().flatten().map(|encoding| (&encoding.spelling, position)));
    }
    let entry = |(spelling, position): (&String, usize)| {
        format!("({}, Opcode::{}),\n", spellings.name(spelling), rows[position].name)
    };
    let by_spelling: String = spelled.into_iter().map(entry).collect();
    let names: BTreeSet<&String> = rows.iter().map(|row| &row.name).collect();
    let by_own_name: String = names.into_iter().map(|name| format!("Opcode::{name},\n")).collect();
    format!(
        "static BY_SPELLING: &[(Name, Opcode)] = &[{by_spelling}];\nstatic BY_OWN_NAME: &[Opcode] = &[{by_own_name}];"
    )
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

fn info(
    row: &Row,
    rows: &[Row],
    spellings: &Spellings,
    features: &[&str],
    operand_lists: &mut operands::Lists,
) -> String {
    let pack = |encoding: &Option<Encoding>| encoding.as_ref().map_or(0, |encoding| spellings.pack(encoding));
    let encodings: Vec<u64> = row.encodings.iter().map(pack).collect();
    let compare = compare(row).map(|Compare { condition, number }| {
        format!("Compare {{ condition: Condition::{condition}, number: Number::{number} }}")
    });
    let fields = [
        format!("name: {}", spellings.name(&row.name)),
        format!("opcode: Opcode::{}", row.name),
        format!("format: Format::{}", row.shortest_format()),
        format!("own_op_sel: {}", row.value("op_sel").unwrap_or("0")),
        format!("passes: {}", row.value("passes").unwrap_or("0")),
        format!("operands: {}", operand_lists.list_of(row)),
        format!("def_count: {}", row.defs.len()),
        format!("flags: {}", flags(row)),
        format!("rate: Rate::{}", row.value("rate").unwrap_or("Full")),
        format!("swapped: {}", optional(swapped(row, rows).map(|name| format!("Opcode::{name}")))),
        format!("compare: {}", optional(compare)),
        format!("access: {}", optional(access(row))),
        format!("encodings: {encodings:?}"),
        format!("needs: {:?}", features.iter().position(|&feature| Some(feature) == row.value("needs"))),
    ];
    format!("Info {{ {} }},\n", fields.join(", "))
}

fn feature_test(feature: &str) -> String {
    match feature.strip_prefix("wave") {
        Some(lanes) => format!("|processor| processor.wave_size.lanes == {lanes}"),
        None => format!("|processor| processor.{feature}"),
    }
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
