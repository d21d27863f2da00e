//! Facts about one function, for the IR passes and for selection. Nothing here changes the IR.
//!
//! [`Analyses`] computes each fact on demand, and keeps it until a pass says that it has [`Changed`] what the fact
//! rests on.

mod alias;
#[allow(dead_code)] // BRIDGE
mod cache;
mod flow;
mod linearization;
#[allow(dead_code)] // BRIDGE
mod location;
#[allow(dead_code)] // BRIDGE
mod loop_nest;
#[allow(dead_code)] // BRIDGE
mod memory_versions;
#[cfg(test)]
mod tests;
mod uniformity;

pub use alias::{Aliases, Object};
#[allow(unused_imports)] // BRIDGE
pub use cache::{Analyses, Changed};
pub use flow::Flow;
pub use linearization::Linearization;
#[allow(unused_imports)] // BRIDGE
pub use location::{Location, memories};
pub use loop_nest::LoopNest;
#[allow(unused_imports)] // BRIDGE
pub use memory_versions::{MemoryVersions, Version};
pub use uniformity::{Divergence, Uniformity};

#[allow(unused_imports)] // BRIDGE
pub use {Divergence as Spread, Linearization as Linear}; // BRIDGE
