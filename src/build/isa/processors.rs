//! `isa/processors.txt` as the array `PROCESSORS`.

use std::collections::BTreeMap;

type Fields = BTreeMap<String, String>;

pub fn to_rust(table: &str) -> String {
    let joined = super::rows(table).collect::<Vec<_>>().join("\n").replace("\n ", " ");
    let mut rows: Vec<(&str, Fields)> = Vec::new();
    for line in joined.lines() {
        let mut words = line.split_whitespace();
        let (name, base) = (words.next().expect("a name"), words.next().expect("a base"));
        let mut fields = match rows.iter().find(|row| row.0 == base) {
            Some((_, fields)) => fields.clone(),
            None if base == "-" => defaults(&joined),
            None => panic!("{name} starts from {base}, which is no earlier row"),
        };
        fields.insert("name".into(), format!("{name:?}"));
        fields.extend(words.map(field));
        rows.push((name, fields));
    }
    rows.retain(|(_, fields)| fields.contains_key("elf_machine"));
    let mut rust = format!("static PROCESSORS: [Processor; {}] = [\n", rows.len());
    for (_, fields) in rows {
        let fields: String = fields.iter().map(|(name, value)| format!("{name}: {value}, ")).collect();
        rust += &format!("Processor {{ {fields}}},\n");
    }
    rust + "];\n"
}

/// No aliases, and every feature that the table names clear.
fn defaults(table: &str) -> Fields {
    let fields = table.lines().flat_map(|line| line.split_whitespace().skip(2)).map(field);
    let features = fields.filter(|(_, value)| value == "true").map(|(name, _)| (name, "false".into()));
    features.chain([("aliases".into(), "&[]".into())]).collect()
}

fn field(word: &str) -> (String, String) {
    match word.split_once('=') {
        Some(("aliases", names)) => ("aliases".into(), format!("&{:?}", names.split(',').collect::<Vec<_>>())),
        Some(("generation", value)) => ("generation".into(), format!("Generation::{value}")),
        Some((name, value)) => (name.into(), value.into()),
        None => (word.trim_start_matches('-').into(), (!word.starts_with('-')).to_string()),
    }
}
