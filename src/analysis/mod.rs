//! Facts about a function that selection and the cost model draw on.

pub mod cost;
