//! `isa/instructions.txt` as the enum `Opcode`, the array `INFOS`, and the indices that lead back to opcodes.

use std::collections::{BTreeMap, BTreeSet};

/// In the order of the enum `Format`, by which `BY_NUMBER` is searched.
const FORMATS: [&str; 18] = [
    "Sop1", "Sop2", "Sopk", "Sopc", "Sopp", "Smem", "Vop1", "Vop2", "Vopc", "Vop3", "Vop3p", "Ds", "Mubuf", "Mtbuf",
    "Flat", "Global", "Scratch", "Pseudo",
];

#[derive(Clone)]
struct Row {
    name: String,
    format: String,
    /// For each generation: spelling, format and number.
    encodings: Vec<Option<(String, String, u16)>>,
    defs: Vec<String>,
    sources: Vec<String>,
    flags: BTreeSet<String>,
    /// The facts that have a value.
    values: BTreeMap<String, String>,
}

pub fn to_rust(table: &str) -> String {
    let (mut rows, mut format) = (Vec::new(), "");
    for line in super::rows(table) {
        match line.strip_prefix('[') {
            Some(header) => format = header.trim_end_matches(']'),
            None => rows.extend(parse(line, format).into_iter().flat_map(with_returning_twin)),
        }
    }
    let count = rows.len();
    let variants: String = rows.iter().map(|row| format!("{},\n", row.name)).collect();
    let infos: String = rows.iter().map(|row| row.info(&rows)).collect();

    let (mut by_name, mut by_number) = (BTreeSet::new(), BTreeSet::new());
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| row.format != "Pseudo") {
        for (generation, encoding) in (6..).zip(&row.encodings) {
            let Some((spelling, format, number)) = encoding else { continue };
            by_name.insert((spelling, index));
            by_number.insert((generation, FORMATS.iter().position(|known| known == format), *number, index, format));
        }
    }
    let by_name: String =
        by_name.iter().map(|(name, row)| format!("({name:?}, Opcode::{}),\n", rows[*row].name)).collect();
    let by_number = by_number.iter().map(|(generation, _, number, row, format)| {
        format!("((Generation::Gfx{generation}, Format::{format}, {number}), Opcode::{}),\n", rows[*row].name)
    });
    let by_number: String = by_number.collect();
    let compares = match_arms(&rows, |row| {
        let (condition, number) = row.compare().filter(|_| !row.flags.contains("writes_exec"))?;
        Some(format!("Condition::{condition}, Number::{number}"))
    });
    let accesses = match_arms(&rows, Row::access);
    format!(
        "#[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Opcode {{ {variants} }}
        static INFOS: [Info; {count}] = [{infos}];
        static BY_NAME: &[(&str, Opcode)] = &[{by_name}];
        static BY_NUMBER: &[((Generation, Format, u16), Opcode)] = &[{by_number}];
        impl Opcode {{
            pub fn for_compare(format: Format, condition: Condition, number: Number) -> Option<Opcode> {{
                match (format, condition, number) {{ {compares} _ => None }}
            }}
            pub fn for_access(format: Format, access: Access) -> Option<Opcode> {{
                match (format, access) {{ {accesses} _ => None }}
            }}
        }}"
    )
}

/// An arm for each format and pattern, which gives the first row that has them.
fn match_arms(rows: &[Row], pattern: impl Fn(&Row) -> Option<String>) -> String {
    let arms =
        rows.iter().rev().filter_map(|row| Some((format!("(Format::{}, {})", row.format, pattern(row)?), &row.name)));
    let arms: BTreeMap<_, _> = arms.collect();
    arms.iter().map(|(pattern, name)| format!("{pattern} => Some(Opcode::{name}),\n")).collect()
}

fn parse(line: &str, format: &str) -> Vec<Row> {
    let [head, operands, facts] = line.split('|').collect::<Vec<_>>()[..] else { panic!("not three columns: {line}") };
    let (pattern, numbers) = head.split_once(' ').expect("a name and numbers");
    let (defs, sources) = operands.split_once("<-").unwrap_or_else(|| panic!("no arrow: {line}"));
    let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
    let mut numbers = words(numbers);
    assert_eq!(numbers.len(), 4, "not four numbers: {line}");
    for generation in 1..4 {
        if numbers[generation] == "\"" {
            numbers[generation] = numbers[generation - 1].clone();
        }
    }
    let mut parts = pattern.split(['{', '}']);
    let [prefix, variants, suffix] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let row = |(step, variant): (u16, &str)| {
        let name = format!("{prefix}{variant}{suffix}");
        let (values, flags): (Vec<_>, Vec<_>) =
            words(&facts.replace('$', variant)).into_iter().partition(|fact| fact.contains('='));
        let values = values.iter().filter_map(|fact| fact.split_once('='));
        let values: BTreeMap<String, String> = values.map(|(key, value)| (key.into(), value.into())).collect();
        let encoding = |(generation, number): (char, &String)| {
            let spelling = values.iter().find(|(key, _)| key.starts_with("gfx") && key.contains(generation));
            let (format, number) = number.strip_prefix('@').map_or((format, &**number), |number| ("Vop3", number));
            let number = match number.strip_prefix("0x") {
                _ if number == "-" => return None,
                Some(hex) => u16::from_str_radix(hex, 16),
                None => number.parse(),
            };
            let number = number.unwrap_or_else(|_| panic!("a bad number: {line}"));
            Some((spelling.map_or(&name, |(_, spelling)| spelling).clone(), format.into(), number + step))
        };
        let encodings = ('6'..='9').zip(&numbers).map(encoding).collect();
        let flags = flags.into_iter().collect();
        Row { name, format: format.into(), encodings, defs: words(defs), sources: words(sources), flags, values }
    };
    (0..).zip(variants.split(',')).map(row).collect()
}

/// The row, and for an atomic whose `glc` bit makes it return, that form too.
fn with_returning_twin(row: Row) -> Vec<Row> {
    if !row.values.contains_key("atomic") || row.format == "Ds" {
        return vec![row];
    }
    let mut twin = Row { name: format!("{}_rtn", row.name), ..row.clone() };
    if row.format == "Mubuf" || row.format == "Smem" {
        twin.defs.push(twin.sources.remove(0));
        twin.sources.push("tied".into());
    } else {
        twin.defs.push(format!("b{}", row.atomic_bytes() * 8));
    }
    vec![row, twin]
}

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn optional(value: Option<String>) -> String {
    value.map_or("None".into(), |value| format!("Some({value})"))
}

/// The `Type` and the dwords of a type in the table.
fn value_type(word: &str) -> (String, u32) {
    match word {
        "pb16" => ("PackedB16".into(), 1),
        "pf16" => ("PackedF16".into(), 1),
        "mask" => ("Mask".into(), 2),
        _ => match word[1..].parse::<u32>().unwrap_or_else(|_| panic!("{word} is no type")) {
            bits @ ..=64 => (capitalized(word), bits.div_ceil(32)),
            bits => ("Tuple".into(), bits / 32),
        },
    }
}

impl Row {
    fn is_vector(&self) -> bool {
        !self.name.starts_with("s_") && self.format != "Pseudo"
    }

    fn is_alu(&self) -> bool {
        self.format.contains("op")
    }

    fn compare(&self) -> Option<(String, String)> {
        let condition = match &**self.values.get("compare")? {
            "ne" => "lg",
            "t" => "o",
            condition => condition,
        };
        Some((capitalized(condition), capitalized(self.name.rsplit('_').next()?)))
    }

    fn atomic_bytes(&self) -> u32 {
        if self.name.contains("_x2") || self.name.ends_with("64") { 8 } else { 4 }
    }

    fn access(&self) -> Option<String> {
        let value = |key: &str| self.values.get(key).map(String::as_str);
        let bytes = |ty: &str| ty[1..].parse::<u32>().expect("the type of an access") / 8;
        let (kind, bytes) = match (value("load"), value("store")) {
            (Some(ty), _) => ("Load".into(), bytes(ty)),
            (_, Some(ty)) => ("Store".into(), bytes(ty)),
            _ => {
                let kind = if self.defs.is_empty() { "Atomic" } else { "AtomicReturn" };
                (format!("{kind}(Atomic::{})", capitalized(value("atomic")?)), self.atomic_bytes())
            }
        };
        let signed = value("load").is_some_and(|ty| ty.starts_with('i'));
        let (half, pair) = (value("half").unwrap_or("Whole"), value("pair").unwrap_or("Single"));
        Some(format!(
            "Access {{ kind: AccessKind::{kind}, bytes: {bytes}, signed: {signed}, half: Half::{half}, pair: Pair::{pair} }}"
        ))
    }

    fn swapped(&self, rows: &[Row]) -> Option<String> {
        if let Some(condition) = self.values.get("compare").filter(|_| self.format != "Sopk") {
            let mirrored = match condition.trim_start_matches('n') {
                "lt" | "le" => condition.replace('l', "g"),
                "gt" | "ge" => condition.replace('g', "l"),
                _ => condition.clone(),
            };
            return Some(self.name.replace(&format!("_{condition}_"), &format!("_{mirrored}_")));
        }
        let reverse = rows.iter().find(|row| row.values.get("swap") == Some(&self.name)).map(|row| &row.name);
        self.flags.contains("commutes").then_some(&self.name).or(self.values.get("swap")).or(reverse).cloned()
    }

    /// The flags that the row names, and those that follow from its operands and its other facts.
    fn all_flags(&self) -> String {
        let has_operand = |test: fn(&str) -> bool| self.defs.iter().chain(&self.sources).any(|word| test(word));
        let has = |key: &str| self.values.contains_key(key);
        let implied = [
            ("reads_exec", self.is_vector() && !self.flags.contains("cross_lane") || self.name.ends_with("_dpp")),
            ("reads_mode", has_operand(|word| word.contains("f16") || word.contains("f32") || word.contains("f64"))),
            ("tied", has_operand(|word| word == "tied")),
            ("branch", has_operand(|word| word == "label")),
            ("load", has("load") || has("atomic")),
            ("store", has("store") || has("atomic")),
        ];
        let implied = implied.into_iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag);
        let flags = self.flags.iter().map(String::as_str).filter(|flag| *flag != "commutes").chain(implied);
        flags.fold("Flags::empty()".into(), |all, flag| format!("{all}.union(Flags::{})", flag.to_uppercase()))
    }

    fn operands(&self) -> String {
        let file = if self.is_vector() { "VGPR" } else { "SGPR" };
        let roles: &[_] = if self.is_alu() { &["Src0", "Src1", "Src2"] } else { &["Data0", "Data1"] };
        let (mut def_roles, mut source_roles) = (["Dst", "Carry"].iter(), roles.iter());
        let mut rust = String::new();
        for (index, word) in self.defs.iter().chain(&self.sources).enumerate() {
            let is_def = index < self.defs.len();
            let (role, (ty, width), accepts) = match (&**word, &*self.format) {
                ("imm", _) => ("Imm", value_type("b16"), "LITERAL"),
                ("label", _) => ("Imm", value_type("b16"), "LITERAL LABEL"),
                ("tied", _) => ("Tied", value_type(&self.defs[0]), file),
                ("addr", "Ds") => ("Addr", value_type("b32"), "VGPR"),
                ("addr", "Flat") => ("Addr", value_type("b64"), "VGPR"),
                ("addr", _) => ("Addr", ("Tuple".into(), 0), "VGPR OFF"),
                ("base", "Smem") => ("Base", value_type("b64"), "SGPR"),
                ("base", "Global") => ("Base", value_type("b64"), "SGPR OFF"),
                ("base", _) => ("Base", value_type("b32"), "SGPR OFF"),
                ("buffer", _) => ("Base", value_type("b128"), "SGPR"),
                ("offset", "Smem") => ("Offset", value_type("b32"), "SGPR OFF"),
                ("offset", _) => ("Offset", value_type("b32"), "SGPR INLINE"),
                _ => {
                    let (prefix, ty) = word.split_once(':').unwrap_or(("", word));
                    let accepts = match prefix {
                        "v" => "VGPR",
                        "s" => "SGPR",
                        "c" => "SGPR INLINE",
                        "k" => "LITERAL",
                        _ if ty == "mask" => "SGPR",
                        _ if is_def || !self.is_alu() => file,
                        _ if !self.is_vector() => "SGPR INLINE LITERAL",
                        _ if self.format.starts_with("Vop3") => "VGPR SGPR INLINE",
                        _ => "VGPR SGPR INLINE LITERAL",
                    };
                    let roles = if is_def { &mut def_roles } else { &mut source_roles };
                    let role = if prefix == "k" { "Literal" } else { roles.next().expect("a role for each operand") };
                    (role, value_type(ty), accepts)
                }
            };
            let accepts = accepts.replace(' ', ".bits() | Accepts::");
            let accepts = format!("Accepts::from_bits_retain(Accepts::{accepts}.bits())");
            rust +=
                &format!("OperandInfo {{ role: Role::{role}, ty: Type::{ty}, width: {width}, accepts: {accepts} }}, ");
        }
        rust
    }

    fn info(&self, rows: &[Row]) -> String {
        let Row { name, format, .. } = self;
        let encodings = self.encodings.iter().map(|encoding| {
            optional(encoding.as_ref().map(|(name, format, number)| {
                format!("Encoding {{ name: {name:?}, format: Format::{format}, number: {number} }}")
            }))
        });
        let compare = self.compare().map(|(condition, number)| {
            format!("Compare {{ condition: Condition::{condition}, number: Number::{number} }}")
        });
        format!(
            "Info {{ name: {name:?}, format: Format::{format}, operands: &[{}], def_count: {}, flags: {}, \
             rate: Rate::{}, swapped: {}, compare: {}, access: {}, encodings: [{}], needs: {} }},\n",
            self.operands(),
            self.defs.len(),
            self.all_flags(),
            self.values.get("rate").map_or("Full", String::as_str),
            optional(self.swapped(rows).map(|name| format!("Opcode::{name}"))),
            optional(compare),
            optional(self.access()),
            encodings.collect::<Vec<_>>().join(", "),
            optional(self.values.get("needs").map(|feature| format!("|processor| processor.{feature}"))),
        )
    }
}
