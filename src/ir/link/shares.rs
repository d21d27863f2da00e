//! Reads a large file of text on several threads.
//!
//! A quick search guesses where the bodies of the functions are, by how LLVM prints them, and deals them out in
//! *shares*. Each thread reads the whole file but for the bodies of the other shares. So all make the same symbols under
//! the same ids, and the bodies then move into one of their modules.
//!
//! The guess is never trusted: each body must have been met just there by the thread that has parsed it. If one was not,
//! or anything else is unusual or wrong, the file is read again on one thread. That also gives its first error.

use std::num::NonZeroUsize;

use memchr::memmem;

use super::renumber::Renumbering;
use crate::diag::{Result, SourceFile};
use crate::ir::text::{BodyText, PartlyRead, read_without};
use crate::ir::{Module, read_file};
use crate::parallel;

/// A smaller file is not worth the search.
const LEAST_FILE_BYTES: usize = 1 << 20;
/// About as much as LLVM prints.
const BYTES_FOR_AN_INSTRUCTION: usize = 64;

pub fn read_text(file: SourceFile<'_>, max_threads: Option<NonZeroUsize>) -> Result<Module<'_>> {
    let may_share = file.text.len() >= LEAST_FILE_BYTES && max_threads != Some(NonZeroUsize::MIN);
    let shared = if may_share { read_in_shares(file, max_threads) } else { None };
    shared.map_or_else(|| read_file(file), Ok)
}

fn read_in_shares(file: SourceFile<'_>, max_threads: Option<NonZeroUsize>) -> Option<Module<'_>> {
    let bodies = guess_bodies(file.text.as_bytes());
    let total: usize = bodies.iter().map(BodyText::len).sum();
    // Every thread reads what is outside the bodies. That is most of a file with debug information.
    if total < file.text.len() / 4 * 3 {
        return None;
    }
    let threads = parallel::threads_for(bodies.iter().map(|body| body.len() / BYTES_FOR_AN_INSTRUCTION), max_threads);
    if threads == 1 {
        return None;
    }

    let share_of = |body: &BodyText| body.start.midpoint(body.end) / file.text.len().div_ceil(threads);
    let read_share = |share| {
        let others: Vec<BodyText> = bodies.iter().filter(|body| share_of(body) != share).cloned().collect();
        let read = read_without(file, &others).ok()?;
        (read.bodies == bodies && is_independent_of_other_bodies(&read)).then_some(read.module)
    };
    let mut shares = parallel::map(0..threads, threads, read_share).into_iter();
    let mut whole = shares.next().expect("there are several")?;
    for share in shares {
        whole = join(whole, share?)?;
    }
    whole.renew_work_budget();
    Some(whole)
}

/// From the brace that ends each line of a `define` to the next brace that starts a line.
fn guess_bodies(text: &[u8]) -> Vec<BodyText> {
    let (define, close) = (memmem::Finder::new("\ndefine "), memmem::Finder::new("\n}"));
    let body_after = |from: usize| {
        let header = from + define.find(&text[from..])? + 1;
        let line_end = header + memchr::memchr(b'\n', &text[header..])?;
        let open = text[..line_end].trim_ascii_end().strip_suffix(b"{")?.len();
        Some(open..line_end + close.find(&text[line_end..])? + 1)
    };
    std::iter::successors(body_after(0), |body| body_after(body.end)).collect()
}

/// What old IR means depends on all its bodies, and each source location must be made once.
fn is_independent_of_other_bodies(PartlyRead { module, draws_on_shared_limit, .. }: &PartlyRead) -> bool {
    !module.typed_pointers && !module.old_address_spaces && module.locations.is_empty() && !draws_on_shared_limit
}

/// Moves a share's bodies into the module, unless they differ in their functions: a call of an unknown intrinsic adds one.
fn join<'src>(mut whole: Module<'src>, mut share: Module<'src>) -> Option<Module<'src>> {
    if !share.functions.values().map(|function| function.span).eq(whole.functions.values().map(|own| own.span)) {
        return None;
    }
    let renumbering = Renumbering::new(&share, share.symbols().map(|symbol| (symbol, symbol)).collect(), &mut whole);
    for (id, body) in share.bodies.iter_mut().filter(|(_, body)| !body.is_declaration()) {
        renumbering.renumber_body(body);
        whole.bodies[id] = std::mem::take(body);
    }
    Some(whole)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diag::Sources;
    use crate::ir::print;

    /// A module of functions that each have a type, a call and a statement of assembly of their own, and then `last`.
    fn module_text(last: &str) -> String {
        let mut text = String::from("@g = internal addrspace(1) global i32 7\n");
        for number in 0..40 {
            text += &format!("define internal i32 @f{number}(ptr %p, i32 %x0) #0 {{\n");
            text += &format!("  %q = getelementptr [{number} x i8], ptr %p, i32 %x0\n");
            text += &format!("  %a = call i32 asm \"v_mov_b32 $0, {number}\", \"=v\"()\n");
            text += "  %l = load i32, ptr addrspace(1) @g, !range !0\n";
            text.extend((0..1000).map(|step| format!("  %x{} = add i32 %x{step}, %a ; {:30}\n", step + 1, "")));
            text += &format!("  %r = call i32 @f{}(ptr %q, i32 %x1000)\n  ret i32 %r\n}}\n", (number + 21) % 40);
        }
        text + last + "attributes #0 = { noinline }\n!0 = !{i32 0, i32 9}\n"
    }

    fn printed_from_shares(text: &str) -> Option<String> {
        read_in_shares(Sources::default().add("test.ll", text), NonZeroUsize::new(3)).map(|module| print(&module))
    }

    #[test]
    fn shares_give_the_module_that_one_thread_does() {
        for text in [module_text(""), module_text("").replace('\n', "\r\n")] {
            let whole = print(&read_file(Sources::default().add("test.ll", &text)).unwrap());
            assert_eq!(printed_from_shares(&text), Some(whole));
        }
    }

    #[test]
    fn what_is_unusual_is_left_to_one_thread() {
        for last in [
            "define void @one_line() { ret void }\n",
            "/*\ndefine void @in_a_comment() {\n}\n*/\n",
            "define void @brace_in_a_string() {\n  call void asm \"\n}\", \"\"()\n  ret void\n}\n",
            "define void @unknown() {\n  call void @llvm.unheard.of()\n  ret void\n}\n",
            "define void @long(<64 x i8> %x, <64 x i1> %m) {
               call <64 x i8> @llvm.experimental.vector.compress.v64i8(<64 x i8> %x, <64 x i1> %m, <64 x i8> %x)
               ret void\n}\n",
            "define void @wrong() {\n  ret i32 %missing\n}\n",
        ] {
            assert_eq!(printed_from_shares(&module_text(last)), None, "{last}");
        }
    }
}
