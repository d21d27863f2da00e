//! The IR passes that selection needs, each in a file with its name: expansions, address spaces and the shape of the
//! control flow. `pipeline/passes.rs` has their order, and `opt/mod.rs` the contract of a pass.
//!
//! What comes out, with or without optimisation:
//!
//! - Every block is reachable, and numbered in the order of [`crate::graph::compact_order`]. There is no `switch`, and
//!   a conditional branch has two different targets. Edges may be critical.
//! - The flow is reducible. A loop has one preheader, which ends in an unconditional branch, one latch outside its
//!   inner loops, and an exit.
//! - One block has no successor, and it returns.
//! - The function is loop-closed: a loop's value is used outside it only by a phi, on an edge that leaves the loop.
//! - Allocas are private, and those that can be are in the entry block. Callees and buffer descriptors are uniform.
//! - Nothing is accessed through a buffer pointer, and no offset is added to one.
//! - No instruction is dead, and no hint such as `llvm.assume` is left.

pub mod amdgpu_codegenprepare;
pub mod constructors;
pub mod define_frozen;
pub mod drop_hints;
pub mod expand_intrinsics;
mod expander;
pub mod fix_irreducible;
pub mod float_attributes;
pub mod infer_address_spaces;
pub mod lower_switch;
pub mod one_exit;
pub mod place_allocas;
pub mod printf;
pub mod refuse_intrinsics;
pub mod shape_loops;
pub mod split_buffer_pointers;
pub mod variadics;
pub mod waterfall;
pub mod waterfall_buffers;
pub mod whole_wave;
