//! Compiles LLVM IR kernels to AMD GPU code, and runs that code on an emulator.
//!
//! ```
//! let ir = r#"
//!     target triple = "amdgcn-amd-amdhsa"
//!     define amdgpu_kernel void @number(ptr addrspace(1) %out) {
//!       %id = call i32 @llvm.amdgcn.workitem.id.x()
//!       %at = getelementptr i8, ptr addrspace(1) %out, i32 %id
//!       %byte = trunc i32 %id to i8
//!       store i8 %byte, ptr addrspace(1) %at
//!       ret void
//!     }"#;
//!
//! let assembly = gcnc::compile(ir, &gcnc::Options::parse(["-mcpu=fiji"])?)?;
//! assert!(assembly.text().unwrap().contains("flat_store_byte"));
//!
//! # #[cfg(feature = "emulator")] {
//! let code = gcnc::compile(ir, &gcnc::Options::parse(["-mcpu=fiji", "-filetype=hsaco"])?)?;
//! let launch = gcnc::Launch::new(4, 4, [gcnc::Argument::Buffer(vec![0; 4])]);
//! let outcome = gcnc::Program::load(code.bytes())?.run(&launch)?;
//! assert_eq!(outcome.buffers, [Some(vec![0, 1, 2, 3])]);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! The first two are on by default. A JIT needs none: the compiler and its C interface are always built.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `emulator` | `Program`, `Device`, `Launch` and `check`, which run kernels |
//! | `cli` | The `gcnc` command, which needs `emulator` |
//! | `python` | The Python package's native module, for maturin to build |

// The compiler's modules also hold what only the emulator or the command line uses, such as the decoder.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod abi;
mod analysis;
mod api;
mod assembler;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod codegen;
mod dag;
mod diag;
#[cfg(feature = "emulator")]
mod disassembler;
mod emit;
mod ffi;
mod fold;
#[cfg(fuzzing)]
pub mod fuzzing;
mod graph;
mod ir;
mod isa;
mod limits;
mod lower;
mod mir;
mod object;
mod opt;
mod options;
mod parallel;
mod pipeline;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "emulator")]
mod run;
mod target;

#[cfg(feature = "emulator")]
pub use api::check;
pub use api::{Error, Options, Output, compile, compile_files};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
#[cfg(feature = "emulator")]
pub use run::{
    Approx, Argument, Cycles, Device, Launch, Outcome, Profile, ProfiledInstruction, Program, ProgramId, Progress,
    RunError, SourceLocation, Traffic, Watch,
};
