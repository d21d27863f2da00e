//! LLVM IR in memory, and the ways into it and out of it.
//!
//! | Part | Job |
//! |---|---|
//! | `module`, `symbols`, `lifecycle`, `body`, `constant` | A module's symbols and constructors; a function's values, blocks and constants |
//! | `types`, `op`, `intrinsic`, `buffer`, `gep` | Types and their layout; operations, and what they do |
//! | `builder` | Appends instructions, for the passes |
//! | `text`, `bitcode` | Read each form of the IR, and call `build` |
//! | `build` | Makes a module of what a reader finds, whatever the syntax |
//! | `link` | Makes one module of several files, archives and the device libraries |
//! | `verify`, `print` | Check a module, and write it as text |
//!
//! Whatever the input's age, pointers here are opaque, address spaces have today's numbers, and a call of an intrinsic
//! is an operation of its own.

mod bitcode;
mod body;
mod buffer;
mod build;
mod builder;
mod constant;
mod gep;
mod intrinsic;
mod lifecycle;
pub mod link;
mod module;
mod op;
mod print;
mod symbols;
mod text;
mod types;
mod verify;

pub use body::*;
pub use buffer::*;
pub use build::{is_reserved_name, unknown_intrinsic};
pub use builder::*;
pub use constant::low_mask;
pub use gep::*;
pub use intrinsic::*;
pub use lifecycle::Lifecycle;
pub use module::*;
pub use op::*;
pub use print::{Printer, print, print_function};
pub use symbols::*;
pub use text::{decode, read_file};
pub use types::*;
pub use verify::{verify, verify_body};

/// Declares an enum whose variants each have one spelling in the IR.
macro_rules! spelled {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $name {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($text => Some(Self::$variant),)+ _ => None }
            }
        }
    };
}
use spelled;

/// The flag whose name, in lower case, is this keyword of the IR.
fn flag_named<T: bitflags::Flags + Copy>(keyword: &str) -> Option<T> {
    let is_keyword = |name: &str| {
        name.len() == keyword.len() && name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(keyword.bytes())
    };
    T::FLAGS.iter().find(|flag| is_keyword(flag.name())).map(|flag| *flag.value())
}
