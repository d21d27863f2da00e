//! The text of the source files that a profile names, as far as they can still be read.

use std::collections::BTreeMap;
use std::fs;

use super::Line;
use crate::run::Profile;

/// A larger file is taken for no source.
const MOST_BYTES: u64 = 16 << 20;
/// The rest of a longer line is left out.
const MOST_CHARACTERS: usize = 400;

pub struct SourceText<'a> {
    files: BTreeMap<&'a str, Vec<String>>,
}

impl<'a> SourceText<'a> {
    pub fn read(profile: &'a Profile) -> SourceText<'a> {
        let mut files = BTreeMap::new();
        for Line { file, .. } in profile.instructions.iter().flat_map(Line::all_of) {
            files.entry(file).or_insert_with(|| lines(file).unwrap_or_default());
        }
        SourceText { files }
    }

    pub fn has_line_table(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn line(&self, line: Line) -> Option<&str> {
        Some(self.files.get(line.file)?.get((line.number as usize).checked_sub(1)?)?)
    }
}

fn lines(path: &str) -> Option<Vec<String>> {
    // A pipe or a device might never end.
    fs::metadata(path).ok().filter(|file| file.is_file() && (1..=MOST_BYTES).contains(&file.len()))?;
    let bytes = fs::read(path).ok()?;
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n");
    Some(text.split_terminator(['\n', '\r']).map(|line| line.chars().take(MOST_CHARACTERS).collect()).collect())
}
