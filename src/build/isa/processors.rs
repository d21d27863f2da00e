//! Reads `isa/processors.txt`, and writes the enum `Generation` and the arrays of processors.

use std::collections::BTreeMap;

use super::capitalized;

/// Fields of `Processor`, each with its value as Rust.
type Fields = BTreeMap<String, String>;

pub struct Table {
    /// In the order of their rows.
    pub generations: Vec<Generation>,
    rows: Vec<Row>,
}

pub struct Generation {
    /// Such as `gfx90a`.
    pub name: String,
    /// The index of the generation that this one's row starts from.
    pub parent: Option<usize>,
}

struct Row {
    name: String,
    /// The index of its generation.
    generation: Option<usize>,
    fields: Fields,
}

pub fn parse(text: &str) -> Table {
    // An indented line continues the row above it.
    let text = super::lines(text).collect::<Vec<_>>().join("\n").replace("\n ", " ");
    let mut table = Table { generations: Vec::new(), rows: Vec::new() };
    for line in text.lines() {
        let mut words = line.split_whitespace();
        let name = words.next().expect("a row has a name");
        let base = words.next().expect("a row names the one that it starts from");

        let (mut generation, mut fields) = match table.rows.iter().find(|row| row.name == base) {
            Some(row) => (row.generation, row.fields.clone()),
            None if base == "-" => (None, defaults(&text)),
            None => panic!("{name} starts from {base}, which is no earlier row"),
        };
        fields.insert("name".into(), format!("{name:?}"));
        for word in words {
            if word == "generation" {
                table.generations.push(Generation { name: name.into(), parent: generation });
                generation = Some(table.generations.len() - 1);
                fields.insert("generation".into(), format!("Generation::{}", capitalized(name)));
            } else {
                fields.extend([field(word)]);
            }
        }
        table.rows.push(Row { name: name.into(), generation, fields });
    }
    table
}

/// What the first row starts from: no aliases, and none of the features that the table names.
fn defaults(text: &str) -> Fields {
    let mut fields = Fields::from([("aliases".into(), "&[]".into())]);
    let words = text.lines().flat_map(|line| line.split_whitespace().skip(2));
    for feature in words.filter(|&word| !word.contains('=') && word != "generation") {
        fields.insert(feature.trim_start_matches('-').into(), "false".into());
    }
    fields
}

/// The field that one word of a row sets, and its value.
fn field(word: &str) -> (String, String) {
    let (name, value) = match word.split_once('=') {
        Some(("aliases", names)) => ("aliases", format!("&{:?}", names.split(',').collect::<Vec<_>>())),
        Some((name, lanes)) if name.ends_with("wave_size") => (name, format!("&WaveSize::WAVE{lanes}")),
        Some(("layouts", name)) => ("layouts", format!("Layouts::{name}")),
        Some((name, value)) => (name, value.into()),
        None => match word.strip_prefix('-') {
            Some(feature) => (feature, "false".into()),
            None => (word, "true".into()),
        },
    };
    (name.into(), value)
}

impl Table {
    pub fn to_rust(&self) -> String {
        let variants: Vec<String> = self.generations.iter().map(|generation| capitalized(&generation.name)).collect();
        let named = || self.rows.iter().filter(|row| row.fields.contains_key("elf_machine"));
        let processors: Vec<String> = named().map(|row| to_rust(&row.fields)).collect();
        let twins: Vec<String> = named().filter_map(Row::wave64_twin).map(|fields| to_rust(&fields)).collect();
        format!(
            "/// A set of opcode numbers. Nothing compares generations: code asks for a named feature.
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum Generation {{ {} }}
            pub(super) const GENERATIONS: usize = {};
            static PROCESSORS: [Processor; {}] = [\n{}];
            static WAVE64_TWINS: [Processor; {}] = [\n{}];\n",
            variants.join(", "),
            variants.len(),
            processors.len(),
            processors.concat(),
            twins.len(),
            twins.concat(),
        )
    }
}

/// What the names of the twin's fields start with.
const TWIN_PREFIX: &str = "wave64.";

impl Row {
    fn wave64_twin(&self) -> Option<Fields> {
        let mut twin = self.fields.clone();
        for (name, value) in &self.fields {
            if let Some(name) = name.strip_prefix(TWIN_PREFIX) {
                twin.insert(name.into(), value.clone());
            }
        }
        (twin != self.fields).then_some(twin)
    }
}

fn to_rust(fields: &Fields) -> String {
    let own = fields.iter().filter(|(name, _)| !name.starts_with(TWIN_PREFIX));
    let fields: String = own.map(|(name, value)| format!("{name}: {value}, ")).collect();
    format!("Processor {{ {fields}}},\n")
}
