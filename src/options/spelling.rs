//! Respells LLVM's style of arguments for clap.
//!
//! | LLVM | clap |
//! |---|---|
//! | `-mcpu=fiji`, `-mcpu fiji` | `--mcpu=fiji`, `--mcpu fiji` |
//! | `-verify-machineinstrs=1` | `--verify-machineinstrs` |
//! | `-verify-machineinstrs=0` | Nothing |
//! | `-relocation-model pic`, which changes nothing here | Nothing |

use clap::{Arg, Command, Parser};
use std::ffi::OsString;
use std::marker::PhantomData;

/// Flags of llc and opt that change nothing here.
struct IgnoredFlags {
    with_value: &'static [&'static str],
    switches: &'static [&'static str],
}

#[rustfmt::skip]
const IGNORED_FLAGS: IgnoredFlags = IgnoredFlags {
    with_value: &[
        "relocation-model", "x86-asm-syntax", "code-model", "frame-pointer", "float-abi", "thread-model",
        "exception-model", "debugger-tune", "dwarf-version", "regalloc", "global-isel-abort", "dump-input",
        "dump-input-context",
    ],
    switches: &[
        "asm-verbose", "opaque-pointers", "disable-verify", "global-isel", "fast-isel", "enable-misched",
        "enable-post-misched", "function-sections", "data-sections", "addrsig", "enable-new-pm",
        "enable-no-signed-zeros-fp-math", "enable-no-trapping-fp-math", "enable-approx-func-fp-math",
        "amdgpu-early-inline-all", "amdgpu-function-calls", "amdgpu-scalarize-global-loads",
    ],
};

/// Parses arguments in LLVM's spelling. To make one takes longer than to use it.
pub struct ArgumentParser<T> {
    command: Command,
    ignored: &'static IgnoredFlags,
    parsed: PhantomData<T>,
}

impl<T: Parser> ArgumentParser<T> {
    fn new() -> Self {
        let command = T::command().no_binary_name(true).args_override_self(true);
        ArgumentParser { command, ignored: &IGNORED_FLAGS, parsed: PhantomData }
    }

    /// One that answers the same each time. clap otherwise adds `--help` during the first parse.
    pub fn for_reuse() -> Self {
        let mut parser = Self::new();
        parser.command.build();
        parser
    }

    /// The arguments do not include the program's name.
    pub fn parse(&mut self, args: impl IntoIterator<Item = OsString>) -> Result<T, clap::Error> {
        let respelled = respell(&mut args.into_iter(), &self.command, self.ignored);
        T::from_arg_matches_mut(&mut self.command.try_get_matches_from_mut(respelled)?)
    }
}

/// Parses one list of arguments.
#[cfg(feature = "cli")]
pub fn parse<T: Parser>(args: impl IntoIterator<Item = OsString>) -> Result<T, clap::Error> {
    ArgumentParser::new().parse(args)
}

/// As [`parse`], for a tool that must refuse the flags of llc.
#[cfg(feature = "cli")]
pub fn parse_without_ignored_flags<T: Parser>(args: impl IntoIterator<Item = OsString>) -> Result<T, clap::Error> {
    ArgumentParser { ignored: &IgnoredFlags { with_value: &[], switches: &[] }, ..ArgumentParser::new() }.parse(args)
}

fn respell(args: &mut dyn Iterator<Item = OsString>, command: &Command, ignored: &IgnoredFlags) -> Vec<OsString> {
    let mut respelled = vec![];
    while let Some(arg) = args.next() {
        if arg == "--" {
            respelled.push(arg);
            respelled.extend(args);
            break;
        }
        let Some(flag) = arg.to_str().and_then(Flag::parse) else {
            respelled.push(arg);
            continue;
        };

        if let Some(known) = command.get_arguments().find(|known| known.get_long() == Some(flag.name)) {
            respelled.extend(flag.respell_as(known));
            // The value may start with a dash, as in `-mattr -xnack`, and must not be taken for a flag.
            if flag.value.is_none() && known.get_action().takes_values() && !known.is_require_equals_set() {
                respelled.extend(args.next());
            }
        } else if ignored.with_value.contains(&flag.name) {
            if flag.value.is_none() {
                args.next();
            }
        } else if !ignored.switches.contains(&flag.name) {
            let dashes = if flag.is_short_flag_of(command) { "-" } else { "--" };
            respelled.push([dashes, flag.text].concat().into());
        }
    }
    respelled
}

/// An argument that starts with one dash or two.
struct Flag<'a> {
    /// All that follows the dashes.
    text: &'a str,
    name: &'a str,
    /// What follows an `=`.
    value: Option<&'a str>,
}

impl<'a> Flag<'a> {
    fn parse(arg: &'a str) -> Option<Flag<'a>> {
        let text = arg.strip_prefix("--").or(arg.strip_prefix('-'))?;
        match text.split_once('=') {
            Some((name, value)) => Some(Flag { text, name, value: Some(value) }),
            // A lone dash names standard input or output.
            None if text.is_empty() => None,
            None => Some(Flag { text, name: text, value: None }),
        }
    }

    /// Gives nothing for a switch that is turned off.
    fn respell_as(&self, known: &Arg) -> Option<OsString> {
        let is_switch = !known.get_action().takes_values();
        match self.value {
            Some("0" | "false") if is_switch => None,
            Some("1" | "true") if is_switch => Some(format!("--{}", self.name).into()),
            _ => Some(format!("--{}", self.text).into()),
        }
    }

    /// Only a capital letter has its value directly after it, as in `-O2` and `-DNAME=VALUE`.
    fn is_short_flag_of(&self, command: &Command) -> bool {
        let mut letters = command.get_arguments().filter_map(Arg::get_short).chain(['h']);
        letters.any(|letter| self.name.starts_with(letter) && (self.name.len() == 1 || letter.is_uppercase()))
    }
}
