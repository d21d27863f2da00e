//! Reads `isa/instructions.txt`, whose head explains its columns, into one [`Row`] for each opcode.

use std::collections::{BTreeMap, BTreeSet};

use super::processors::Generation;

#[derive(Clone)]
pub struct Row {
    pub name: String,
    /// The header that the row stands under.
    pub format: String,
    /// For each generation, if it has the instruction.
    pub encodings: Vec<Option<Encoding>>,
    pub defs: Vec<String>,
    pub sources: Vec<String>,
    /// The facts that are one word.
    pub flags: BTreeSet<String>,
    /// The facts of the form `key=value`.
    pub values: BTreeMap<String, String>,
}

#[derive(Clone)]
pub struct Encoding {
    pub spelling: String,
    pub format: String,
    pub number: u16,
}

pub fn parse(table: &str, generations: &[Generation]) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut format = "";
    for line in super::lines(table) {
        if let Some(header) = line.strip_prefix('[') {
            format = header.trim_end_matches(']');
            continue;
        }
        for row in parse_line(line, format, generations) {
            let twin = row.returning_twin();
            rows.push(row);
            rows.extend(twin);
        }
    }
    rows
}

/// One row for each word between the braces of the line's name, or just one if it has none.
fn parse_line(line: &str, format: &str, generations: &[Generation]) -> Vec<Row> {
    let [head, operands, facts] = line.split('|').collect::<Vec<_>>()[..] else { panic!("not three parts: {line}") };
    let (pattern, numbers) = head.split_once(' ').unwrap_or_else(|| panic!("no numbers: {line}"));
    let (defs, sources) = operands.split_once("<-").unwrap_or_else(|| panic!("no arrow: {line}"));
    let numbers: Vec<&str> = numbers.split_whitespace().collect();
    assert!((1..=generations.len()).contains(&numbers.len()), "not one number for each generation: {line}");

    let mut parts = pattern.split(['{', '}']);
    let prefix = parts.next().unwrap_or_default();
    let variants = parts.next().unwrap_or_default();
    let suffix = parts.next().unwrap_or_default();

    let mut rows = Vec::new();
    for (step, variant) in (0..).zip(variants.split(',')) {
        let mut row = Row {
            name: format!("{prefix}{variant}{suffix}"),
            format: format.into(),
            encodings: Vec::new(),
            defs: defs.split_whitespace().map(String::from).collect(),
            sources: sources.split_whitespace().map(String::from).collect(),
            flags: BTreeSet::new(),
            values: BTreeMap::new(),
        };
        for fact in facts.replace('$', variant).split_whitespace() {
            row.add_fact(fact, generations);
        }
        for (column, generation) in generations.iter().enumerate() {
            let encoding = row.encoding(generation, numbers.get(column).copied(), step);
            row.encodings.push(encoding);
        }
        rows.push(row);
    }
    rows
}

impl Row {
    pub fn value(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    fn add_fact(&mut self, fact: &str, generations: &[Generation]) {
        let Some((keys, value)) = fact.split_once('=') else {
            self.flags.insert(fact.into());
            return;
        };
        for key in keys.split(',') {
            let is_known = !key.starts_with("gfx") || generations.iter().any(|generation| generation.name == key);
            assert!(is_known, "{} names {key}, which is no generation", self.name);
            self.values.insert(key.into(), value.into());
        }
    }

    /// What a generation's column says, given the encodings of the generations before it. `step` is the row's position
    /// among those of its line.
    fn encoding(&self, generation: &Generation, column: Option<&str>, step: u16) -> Option<Encoding> {
        let inherited = || {
            let parent =
                generation.parent.unwrap_or_else(|| panic!("{} needs a number for {}", self.name, generation.name));
            self.encodings[parent].clone()
        };
        let own_spelling = self.name.clone();
        let mut encoding = match column {
            None => inherited()?,
            Some("-") => return None,
            Some("\"") => Encoding { spelling: own_spelling, ..inherited()? },
            Some(column) => {
                let (format, number) = match column.strip_prefix('@') {
                    Some(number) => ("Vop3", number),
                    None => (&*self.format, column),
                };
                let number = match number.strip_prefix("0x") {
                    Some(digits) => u16::from_str_radix(digits, 16),
                    None => number.parse(),
                };
                let number = number.unwrap_or_else(|_| panic!("{} has the bad number {column}", self.name));
                Encoding { spelling: own_spelling, format: format.into(), number: number + step }
            }
        };
        if let Some(spelling) = self.value(&generation.name) {
            encoding.spelling = spelling.into();
        }
        Some(encoding)
    }

    /// For an atomic whose `glc` bit makes it return the old value, the opcode that does so.
    fn returning_twin(&self) -> Option<Row> {
        if self.value("atomic").is_none() || self.format == "Ds" {
            return None;
        }
        let mut twin = Row { name: format!("{}_rtn", self.name), ..self.clone() };
        if self.format == "Mubuf" || self.format == "Smem" {
            // The old value comes back in the registers of the data.
            twin.defs.push(twin.sources.remove(0));
            twin.sources.push("tied".into());
        } else {
            twin.defs.push(format!("b{}", self.atomic_bytes() * 8));
        }
        Some(twin)
    }

    pub fn atomic_bytes(&self) -> u32 {
        if self.name.contains("_x2") || self.name.ends_with("64") { 8 } else { 4 }
    }

    pub fn is_vector(&self) -> bool {
        !self.name.starts_with("s_") && self.format != "Pseudo"
    }

    pub fn is_alu(&self) -> bool {
        self.format.starts_with("Sop") || self.format.starts_with("Vop")
    }
}
