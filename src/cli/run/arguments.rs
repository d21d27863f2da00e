//! The values of `gcnc run`'s arguments and flags, and the NumPy files that they name.

use crate::cli::{Failure, Result};
use crate::run::typed::{MAX_BUFFER_BYTES, Typed};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// The longest header of a NumPy file of version 1.
const HEADER_BYTES: usize = 1 << 16;

pub fn is_npy(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"))
}

pub fn read_npy(path: &Path) -> Result<Typed> {
    let name = path.display();
    let most = MAX_BUFFER_BYTES + HEADER_BYTES;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    if read.map_err(|error| Failure::new(format!("cannot read {name}: {error}")))? > most {
        return Err(Failure::new(format!("{name}: a buffer may take {} MiB at most", MAX_BUFFER_BYTES >> 20)));
    }
    Typed::from_npy(&bytes).map_err(|error| Failure::new(format!("{name}: {error}")))
}

/// An argument as it is written on the command line.
#[derive(Clone)]
pub enum Written {
    Inline(Typed),
    File(PathBuf),
}

impl Written {
    pub fn read(&self) -> Result<Typed> {
        match self {
            Written::Inline(typed) => Ok(typed.clone()),
            Written::File(path) => read_npy(path),
        }
    }
}

impl FromStr for Written {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Written, String> {
        if text.ends_with(".html") {
            return Err(format!("a profile's file is named as in --profile={text}"));
        }
        if is_npy(text) { Ok(Written::File(text.into())) } else { text.parse().map(Written::Inline) }
    }
}

/// `--set NAME=VALUE`.
#[derive(Clone)]
pub struct GlobalValue {
    pub name: String,
    pub value: Written,
}

impl FromStr for GlobalValue {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<GlobalValue, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
        match value.parse()? {
            Written::Inline(typed) if typed.bytes().is_none() => Err("expected numbers, such as i32:7".into()),
            value => Ok(GlobalValue { name: name.into(), value }),
        }
    }
}

/// A flag's value that is about one argument: `INDEX=TEXT`.
#[derive(Clone)]
pub struct Indexed {
    pub index: usize,
    pub text: String,
}

impl Indexed {
    fn parse(text: &str) -> Option<Indexed> {
        let (index, text) = text.split_once('=')?;
        Some(Indexed { index: index.trim().parse().ok()?, text: text.into() })
    }
}

pub fn expectation(text: &str) -> std::result::Result<Indexed, &'static str> {
    Indexed::parse(text).ok_or("expected an argument's index and its values, such as 0=1,2,3 or 0=right.npy")
}

pub fn destination(text: &str) -> std::result::Result<Indexed, &'static str> {
    let destination = Indexed::parse(text).filter(|destination| is_npy(&destination.text));
    destination.ok_or("expected an argument's index and a NumPy file, such as 0=result.npy")
}

pub fn margin(text: &str) -> std::result::Result<f64, &'static str> {
    let margin = text.parse().ok().filter(|margin: &f64| margin.is_finite() && *margin >= 0.0);
    margin.ok_or("expected a number that is not negative, such as 1e-5")
}
