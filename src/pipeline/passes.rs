//! The one list of passes.
