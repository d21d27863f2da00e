//! Ways in to private readers, for the targets in `tests/fuzz` alone.

use crate::{check, ir};

/// The module as the printer writes it, unless it is refused.
pub fn reprint(source: &str) -> Option<String> {
    ir::read(source).map(|module| ir::print(&module)).map_err(|error| error.render("", source)).ok()
}

/// Reads a test's RUN lines, and checks its own text against its directives.
pub fn check_itself(text: &str) {
    check::run_lines(text).ok();
    check::check(text, text, &check::Settings::default()).map_err(|error| error.render("", text)).ok();
}
