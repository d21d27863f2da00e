//! Launch files, which may name a NumPy file wherever they would give bytes in hex.

use super::arguments::{is_npy, read_npy};
use crate::cli::Result;
use crate::cli::files::Input;
use crate::run::typed::Typed;
use crate::run::{Argument, Launch};
use serde_json::Value;
use std::borrow::Cow;
use std::path::Path;

/// A launch, with the types of its arguments.
pub struct TypedLaunch {
    pub launch: Launch,
    pub arguments: Vec<Typed>,
}

/// Reads a launch file. The names in it are relative to its own folder.
pub fn read(path: &Path) -> Result<TypedLaunch> {
    let input = Input::read(path)?;
    let text = input.text()?.trim_start_matches('\u{feff}');
    let blanked = without_file_names(text);
    let mut launch = Launch::from_json(&blanked).map_err(|error| input.refuse(error))?;
    let mut arguments: Vec<Typed> = launch.args.iter().cloned().map(Typed::untyped).collect();
    if blanked == text {
        return Ok(TypedLaunch { launch, arguments });
    }

    let json: Value = serde_json::from_str(text).map_err(|error| input.refuse(error))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let array = |value: &Value| {
        let name = value.as_str().filter(|name| is_npy(name));
        name.map(|name| read_npy(&folder.join(name))).transpose()
    };
    let bytes = |array: Typed| array.bytes().unwrap_or_default().to_vec();
    for (index, argument) in arguments.iter_mut().enumerate() {
        if let Some(buffer) = array(&json["args"][index]["buffer"])? {
            *argument = buffer;
        } else if let Some(value) = array(&json["args"][index]["value"])? {
            argument.argument = Argument::Value(bytes(value));
        }
        launch.args[index] = argument.argument.clone();
    }
    for (name, value) in &mut launch.globals {
        if let Some(array) = array(&json["globals"][name])? {
            *value = bytes(array);
        }
    }
    Ok(TypedLaunch { launch, arguments })
}

/// Empties each value that names a file, for the library's reader, which opens none. Spaces take up the rest of its
/// place, so that an error keeps its column.
fn without_file_names(text: &str) -> Cow<'_, str> {
    let mut blanked = Cow::Borrowed(text);
    let mut end = 0;
    while let Some(offset) = text[end..].find('"') {
        let start = end + offset;
        let mut strings = serde_json::Deserializer::from_str(&text[start..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else { break };
        end = start + strings.byte_offset();
        if is_npy(&string) && text[..start].trim_end().ends_with(':') {
            blanked.to_mut().replace_range(start..end, &format!("\"\"{}", " ".repeat(end - start - 2)));
        }
    }
    blanked
}
