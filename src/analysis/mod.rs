//! Facts about one function, for the IR passes and for selection. Nothing here changes the IR.
//!
//! [`Analyses`] computes each fact on demand, and keeps it until a pass says that it has [`Changed`] what the fact
//! rests on.

mod alias;
mod cache;
mod flow;
mod linearization;
mod location;
mod loop_nest;
mod memory_versions;
mod object;
mod sharing;
#[cfg(test)]
mod tests;
mod uniformity;

pub use alias::Aliases;
pub use cache::{Analyses, Changed};
pub use flow::Flow;
pub use linearization::Linearization;
pub use location::{Location, memories};
pub use loop_nest::LoopNest;
pub use memory_versions::{MemoryVersions, Version};
pub use object::{Object, underlying_pointer};
pub use sharing::barriers_share_only_lds;
pub use uniformity::{Divergence, Uniformity, seems_divergent};
