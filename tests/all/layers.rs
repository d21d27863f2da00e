//! The modules import one another only in the order of the table in `docs/architecture.md`.

use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The modules in each row of the table.
fn layers() -> Vec<Vec<String>> {
    let manual = std::fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = manual.lines().skip_while(|line| !line.starts_with("| Module |")).skip(2);
    let first_cells = rows.map_while(|row| row.split('|').nth(1));
    first_cells.map(|cell| cell.split('`').skip(1).step_by(2).map(String::from).collect()).collect()
}

fn source_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

/// The first names of the paths that follow `crate::`, outside comments and unit tests.
fn imports(source: &str) -> Vec<String> {
    let product = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = product.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let first_name =
        |path: &str| path.trim().chars().take_while(|&next| next.is_alphanumeric() || next == '_').collect();

    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(list) => names.extend(list.split(';').next().unwrap().split(',').map(first_name)),
            None => names.push(first_name(path)),
        }
    }
    names
}

#[test]
fn a_module_imports_only_those_above_it() {
    let layers = layers();
    let layer_of = |module: &str| layers.iter().position(|layer| layer.iter().any(|name| name == module));

    for entry in std::fs::read_dir(Path::new(ROOT).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "build"].contains(&module) {
            continue;
        }
        let own_layer = layer_of(module).unwrap_or_else(|| panic!("the table lacks `{module}`"));

        let is_unit_test = |file: &PathBuf| file.to_str().unwrap().ends_with("tests.rs");
        for file in source_files(&path).iter().filter(|file| !is_unit_test(file)) {
            for import in imports(&std::fs::read_to_string(file).unwrap()) {
                let is_above = layer_of(&import).is_none_or(|layer| layer <= own_layer);
                assert!(is_above, "{} imports `{import}`, which is below it", file.display());
            }
        }
    }
}

#[test]
fn imports_are_found_in_lists_and_in_paths() {
    assert_eq!(imports("use crate::{dag, emit::Program};\nlet x = crate::ir::read(y);"), ["dag", "emit", "ir"]);
}
