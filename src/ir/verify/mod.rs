//! Checks that a module is valid IR within the limits: its symbols, the shape of its blocks, dominance and types.
//!
//! It runs on all input, so passes may rely on what it checks.

mod flow;
mod instructions;

use super::{Body, Function, Module, Param, Type, Types};
use crate::diag::{Result, Span, bail};
use crate::limits;

pub fn verify(module: &Module) -> Result<()> {
    for global in module.globals.values() {
        limits::ALIGNMENT.check(global.align.bytes(), global.span)?;
    }
    let mut code_padding = 0;
    for (id, function) in &module.functions {
        let align = function.align.unwrap_or_default().bytes();
        code_padding += align;
        limits::DATA_SIZE.check(code_padding, function.span)?;
        limits::ALIGNMENT.check(align, function.span)?;

        check_signature(function, &module.types)?;
        let body = &module.bodies[id];
        if !body.is_declaration() {
            verify_body(module, function, body)?;
        }
    }
    Ok(())
}

/// Checks one function's code, which need not be in `module.bodies`.
pub fn verify_body(module: &Module, function: &Function, body: &Body) -> Result<()> {
    let verifier = Verifier { module, function, body };
    let positions = verifier.check_blocks()?;
    verifier.check_uses(&positions)
}

struct Verifier<'a> {
    module: &'a Module<'a>,
    function: &'a Function<'a>,
    body: &'a Body,
}

fn check_signature(function: &Function, types: &Types) -> Result<()> {
    if function.is_kernel() && function.result.ty != Type::Void {
        bail!(function.span, "a kernel must return `void`");
    }
    for param in function.params.iter().chain([&function.result]) {
        check_param(param, function.span, types)?;
    }
    Ok(())
}

fn check_param(param: &Param, span: Span, types: &Types) -> Result<()> {
    check_value_size(param.ty, span, types)?;
    if param.pointee == Type::Void {
        return Ok(());
    }
    limits::ARGUMENT_SIZE.check(types.size(param.pointee), span)?;
    limits::ALIGNMENT.check(param.align.unwrap_or_default().bytes(), span)?;
    if !matches!(param.ty, Type::Ptr(_)) {
        bail!(span, "only a pointer can be `byval`, `byref` or `sret`");
    }
    Ok(())
}

/// Checks that a type is small enough for a value, which selection splits into registers. One in memory may be larger.
fn check_value_size(ty: Type, span: Span, types: &Types) -> Result<()> {
    if ty.is_aggregate() {
        limits::VALUE_SIZE.check(types.store_size(ty), span)?;
        limits::VALUE_MEMBERS.check(types.leaves(ty), span)?;
        limits::VALUE_ELEMENTS.check(types.elements(ty), span)?;
    }
    Ok(())
}
