//! Runs the list of passes on a module.
