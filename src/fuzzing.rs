//! Entry points to private readers, for the targets in `tests/fuzz` alone. Each also renders the errors that it meets.

use crate::diag::Sources;
use crate::ir::link::Members;
use crate::options::Flags;
use crate::pipeline::Job;
use crate::{check, ir};

/// The module as the printer writes it, unless it is refused.
pub fn reprint(source: &str) -> Option<String> {
    let mut sources = Sources::default();
    match ir::read_file(sources.add("input.ll", source)) {
        Ok(module) => Some(ir::print(&module)),
        Err(error) => {
            sources.render(&error);
            None
        }
    }
}

/// Links one file of any kind, and prints the module. It panics if the linker has broken the module.
pub fn link(bytes: &[u8]) {
    let flags = Flags::default();
    let mut job = Job::new(&flags);
    if job.add("input", bytes, Members::All).is_ok()
        && let Ok((module, _)) = job.read()
    {
        ir::verify(&module).expect("the linked module is valid");
        ir::print(&module);
    }
}

/// Reads a test's `RUN:` lines, checks its own text against its directives, and updates it from its own text.
pub fn check_itself(text: &str) {
    let mut sources = Sources::default();
    let file = sources.add("test.ll", text);
    check::run_lines(text).ok();

    let checked = check::CheckedOutput { line: 1, settings: check::Settings::default(), output: text.into() };
    if let Err(error) = check::check(file, &checked.output, &checked.settings) {
        sources.render(&error);
    }
    if let Err(error) = check::update(file, &[checked]) {
        sources.render(&error);
    }
}
