//! Facts about a function that selection and the cost model draw on.

mod alias;
pub mod cost;
mod flow;
mod linear;
mod uniformity;

pub use alias::{Aliases, Object};
pub use flow::Flow;
pub use linear::Linear;
pub use uniformity::{Spread, Uniformity};
