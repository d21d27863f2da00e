//! Which definitions the program offers to the outside. All others are kept only if those use them, and become internal.

use std::borrow::Cow;

use regex_lite::Regex;

use super::LinkOptions;
use super::inputs::Role;
use super::unit::{LinkSymbol, SymbolKind};
use crate::diag::{Error, demangle};
use crate::ir::Visibility;

/// Kernels are exported in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Exports {
    /// The output may yet be linked with others.
    #[default]
    All,
    /// All that is not hidden.
    Visible,
    /// The variables that are not hidden, which the host may look for, and the functions with these names.
    Listed(Vec<String>),
}

/// Picks the kernels to compile.
#[derive(Clone, Debug)]
pub enum KernelFilter {
    /// Those that go by this name: see [`KernelFilter::goes_by`].
    Named(String),
    /// Those whose names, mangled or not, are this text, or have a match for it anywhere if it is a regular expression.
    Pattern(String, Result<Regex, regex_lite::Error>),
}

impl KernelFilter {
    pub fn of_pattern(pattern: &str) -> KernelFilter {
        KernelFilter::Pattern(pattern.into(), Regex::new(pattern))
    }

    pub fn text(&self) -> &str {
        let (KernelFilter::Named(text) | KernelFilter::Pattern(text, _)) = self;
        text
    }

    /// Whether `wanted` is a kernel's symbol, or its demangled name. That may lack its return type and namespaces in
    /// front, and its template arguments or parameters behind: `void ns::sum<float>(float*)` also goes by `sum<float>`.
    pub fn goes_by(symbol: &str, wanted: &str) -> bool {
        if symbol == wanted {
            return true;
        }
        let Cow::Owned(demangled) = demangle(symbol) else { return false };
        let squeeze = |text: &str| text.replace(' ', "");
        let wanted = squeeze(wanted);
        let name_end = demangled.match_indices(['<', '(']).find(|&(at, _)| !demangled[at..].starts_with("(anonymous"));
        let name = &demangled[..name_end.map_or(demangled.len(), |(at, _)| at)];
        let mut starts = std::iter::once(0).chain(name.match_indices([' ', ':']).map(|(at, _)| at + 1));
        starts.any(|start| {
            let candidate = squeeze(&demangled[start..]);
            let rest = candidate.strip_prefix(&wanted).filter(|_| !wanted.is_empty());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['<', '(']))
        })
    }

    pub fn matches(&self, name: &str) -> bool {
        let KernelFilter::Pattern(text, regex) = self else { return KernelFilter::goes_by(name, self.text()) };
        let matches = |name: &str| name == text || regex.as_ref().is_ok_and(|regex| regex.is_match(name));
        matches(name) || matches(&demangle(name))
    }

    /// The error for a program that has these kernels, none of which matches.
    pub fn mismatch(&self, kernels: &[Cow<str>]) -> Error {
        const MOST_SHOWN: usize = 8;
        let text = self.text();
        let names: Vec<_> = kernels.iter().take(MOST_SHOWN).map(|name| demangle(name)).collect();
        let help = match (self, kernels.len()) {
            (_, 0) => return Error::plain("the program has no kernel"),
            (KernelFilter::Named(_), _) => {
                let names: Vec<_> = kernels.iter().map(|name| demangle(name)).collect();
                return Error::plain(format!("no kernel is named '{text}'; the program has: {}", names.join(", ")));
            }
            (KernelFilter::Pattern(_, Err(error)), _) => format!("it is not a regular expression either: {error}"),
            (_, ..=MOST_SHOWN) => format!("the kernels are: {}", names.join("; ")),
            (_, count) => format!("the first of {count} kernels are: {}", names.join("; ")),
        };
        Error::plain(format!("no kernel matches `{text}`")).with_help(help)
    }
}

impl LinkOptions<'_> {
    /// Whether a definition keeps its linkage. Its visibility must be the one that all files have agreed on.
    pub(super) fn is_exported(&self, symbol: &LinkSymbol, role: Role) -> bool {
        let is_visible = symbol.visibility != Visibility::Hidden;
        match (symbol.kind, self.exports) {
            (SymbolKind::Kernel, _) => true,
            _ if role == Role::Library => false,
            (SymbolKind::Variable, Exports::All) => true,
            (SymbolKind::Variable, _) => is_visible,
            _ if role == Role::ArchiveMember || self.kernels.is_some() => false,
            (_, Exports::All) => true,
            (_, Exports::Visible) => is_visible,
            (_, Exports::Listed(names)) => names.iter().any(|name| *name == symbol.name),
        }
    }

    pub(super) fn is_unwanted_kernel(&self, symbol: &LinkSymbol) -> bool {
        symbol.kind == SymbolKind::Kernel && self.kernels.is_some_and(|filter| !filter.matches(&symbol.name))
    }

    /// Whether a definition is in the program although nothing uses it.
    pub(super) fn is_root(&self, symbol: &LinkSymbol, role: Role) -> bool {
        match symbol.kind {
            SymbolKind::Kernel => !self.is_unwanted_kernel(symbol),
            SymbolKind::Alias if symbol.linkage.is_local() => self.is_exported(symbol, role),
            _ => role == Role::Program && !symbol.linkage.is_discardable() && self.is_exported(symbol, role),
        }
    }
}
