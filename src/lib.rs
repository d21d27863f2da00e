//! Compiles LLVM IR kernels to AMD GCN code, and runs that code on an emulator.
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
//! let code = gcnc::compile(ir, &gcnc::Options::parse(["-mcpu=fiji", "-filetype=hsaco"])?)?;
//! let launch = gcnc::Launch::new(4, 4, [gcnc::Argument::Buffer(vec![0; 4])]);
//! let outcome = gcnc::Program::load(code.bytes())?.run(&launch)?;
//! assert_eq!(outcome.buffers, [Some(vec![0, 1, 2, 3])]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abi;
mod analysis;
mod api;
mod check;
mod cli;
mod codegen;
mod dag;
mod diag;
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
mod prepare;
mod run;
mod target;

pub use api::{Error, Options, Output, check, compile};
#[doc(hidden)]
pub use cli::main as command_line;
pub use run::{Approx, Argument, Launch, Outcome, Program, RunError};
