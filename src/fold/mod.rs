//! Constant arithmetic and known bits, shared by the IR passes and the selection DAG.

mod assumptions;
mod float;
mod int;
mod known_bits;
mod operations;
mod values;

pub use float::{Float, Format};
pub use int::Int;
pub use known_bits::KnownBits;
pub use operations::{compare_ints, evaluate, holds};
pub use values::{ValueBits, max_work_item_ids};
