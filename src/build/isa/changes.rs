//! Reads a file of `isa/generations`: what differs between a generation and the one that it starts from.

use std::collections::HashMap;

use super::processors::Generation;
use super::rows::{Encoding, Row, expand, parse_number};

/// Gives each row one more encoding, and appends the rows of the instructions that are new.
pub fn add_generation(rows: &mut Vec<Row>, generation: &Generation, changes: &str) {
    let parent = generation.parent.expect("a generation with a file starts from another");
    for row in rows.iter_mut() {
        row.encodings.push(row.encodings[parent].clone());
    }
    let column = rows[0].encodings.len() - 1;
    let mut positions: HashMap<String, usize> = rows.iter().map(|row| row.name.clone()).zip(0..).collect();

    for (line, format) in super::lines_with_formats(changes) {
        let (head, description) = line.split_once('|').unwrap_or((line, ""));
        let (names, number, spellings) = match head.split_whitespace().collect::<Vec<_>>()[..] {
            [names, number] => (expand(names), number, expand(names)),
            [names, number, spellings] => (expand(names), number, expand(spellings)),
            _ => panic!("not a name, a number and perhaps a spelling: {line}"),
        };
        assert_eq!(names.len(), spellings.len(), "not one spelling for each name: {line}");

        for (step, (name, spelling)) in (0..).zip(names.iter().zip(spellings)) {
            if !description.is_empty() {
                let mut row = Row::new(name, format, description);
                row.encodings = vec![None; column + 1];
                let twin = row.returning_twin();
                for row in [row].into_iter().chain(twin) {
                    assert!(positions.insert(row.name.clone(), rows.len()).is_none(), "{} is not new", row.name);
                    rows.push(row);
                }
            }

            let position = *positions.get(&name.whole).unwrap_or_else(|| panic!("{} has no row", name.whole));
            let encoding = (number != "-").then(|| Encoding {
                spelling: spelling.whole,
                format: format.into(),
                number: parse_number(number) + step,
            });
            if let Some(&twin) = positions.get(&format!("{}_rtn", name.whole)) {
                rows[twin].encodings[column] = encoding.clone();
            }
            rows[position].encodings[column] = encoding;
        }
    }
}
