//! A compiled program with no IR in it: descriptors, metadata, assembly, and ELF in and out.
