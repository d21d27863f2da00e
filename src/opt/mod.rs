//! The optional IR passes, each in a file with its name.
