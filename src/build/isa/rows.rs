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

/// One of the names that a pattern such as `s_{min,max}_i32` stands for.
pub struct Name {
    pub whole: String,
    /// Its word between the braces.
    variant: String,
}

/// A name for each word between the pattern's braces, or just one if it has none.
pub fn expand(pattern: &str) -> Vec<Name> {
    let mut parts = pattern.split(['{', '}']);
    let prefix = parts.next().unwrap_or_default();
    let variants = parts.next().unwrap_or_default();
    let suffix = parts.next().unwrap_or_default();
    let name = |variant: &str| Name { whole: format!("{prefix}{variant}{suffix}"), variant: variant.into() };
    variants.split(',').map(name).collect()
}

pub fn parse_number(word: &str) -> u16 {
    let number = match word.strip_prefix("0x") {
        Some(digits) => u16::from_str_radix(digits, 16),
        None => word.parse(),
    };
    number.unwrap_or_else(|_| panic!("{word} is no number"))
}

/// `generations` are those of the table's columns.
pub fn parse(table: &str, generations: &[Generation]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (line, format) in super::lines_with_formats(table) {
        let (head, description) = line.split_once('|').unwrap_or_else(|| panic!("no operands: {line}"));
        let (pattern, numbers) = head.split_once(' ').unwrap_or_else(|| panic!("no numbers: {line}"));
        let numbers: Vec<&str> = numbers.split_whitespace().collect();
        assert_eq!(numbers.len(), generations.len(), "not one number for each generation: {line}");

        for (step, name) in (0..).zip(expand(pattern)) {
            let mut row = Row::new(&name, format, description);
            for key in row.values.keys().filter(|key| key.starts_with("gfx")) {
                assert!(generations.iter().any(|generation| generation.name == *key), "{key} is no column: {line}");
            }
            for (generation, column) in generations.iter().zip(&numbers) {
                let encoding = row.encoding(generation, column, step);
                row.encodings.push(encoding);
            }
            let twin = row.returning_twin();
            rows.push(row);
            rows.extend(twin);
        }
    }
    rows
}

impl Row {
    /// A row with no encodings yet. `description` is `results <- sources | facts`.
    pub fn new(name: &Name, format: &str, description: &str) -> Row {
        let (operands, facts) = description.split_once('|').unwrap_or_else(|| panic!("{} has no facts", name.whole));
        let (defs, sources) = operands.split_once("<-").unwrap_or_else(|| panic!("{} has no arrow", name.whole));
        let mut row = Row {
            name: name.whole.clone(),
            format: format.into(),
            encodings: Vec::new(),
            defs: defs.split_whitespace().map(String::from).collect(),
            sources: sources.split_whitespace().map(String::from).collect(),
            flags: BTreeSet::new(),
            values: BTreeMap::new(),
        };
        for fact in facts.replace('$', &name.variant).split_whitespace() {
            match fact.split_once('=') {
                Some((keys, value)) => row.values.extend(keys.split(',').map(|key| (key.into(), value.into()))),
                None => row.flags.extend([fact.into()]),
            }
        }
        row
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    /// The format of its header, unless a later generation gives a VOP3 instruction a 32-bit encoding.
    pub fn shortest_format(&self) -> &str {
        let mut formats = self.encodings.iter().flatten().map(|encoding| &*encoding.format);
        formats.find(|&format| format != "Vop3").unwrap_or(&self.format)
    }

    /// What a generation's column says, given the encodings of the generations before it. `step` is the row's position
    /// among those of its line.
    fn encoding(&self, generation: &Generation, column: &str, step: u16) -> Option<Encoding> {
        let inherited = || {
            let parent =
                generation.parent.unwrap_or_else(|| panic!("{} needs a number for {}", self.name, generation.name));
            self.encodings[parent].clone()
        };
        let own_spelling = self.name.clone();
        let mut encoding = match column {
            "-" => return None,
            "\"" => Encoding { spelling: own_spelling, ..inherited()? },
            column => {
                let (format, number) = match column.strip_prefix('@') {
                    Some(number) => ("Vop3", number),
                    None => (&*self.format, column),
                };
                Encoding { spelling: own_spelling, format: format.into(), number: parse_number(number) + step }
            }
        };
        if let Some(spelling) = self.value(&generation.name) {
            encoding.spelling = spelling.into();
        }
        Some(encoding)
    }

    /// For an atomic whose `glc` bit makes it return the old value, the opcode that does so.
    pub fn returning_twin(&self) -> Option<Row> {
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
        if self.name.contains("_x2") || self.name.trim_end_matches("_rtn").ends_with("64") { 8 } else { 4 }
    }

    pub fn is_vector(&self) -> bool {
        !self.name.starts_with("s_") && self.format != "Pseudo"
    }

    pub fn is_alu(&self) -> bool {
        self.format.starts_with("Sop") || self.format.starts_with("Vop") || self.format == "Mfma"
    }
}
