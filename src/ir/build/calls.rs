//! Makes calls of functions and of inline assembly.
//!
//! A callee may be defined after its call, so every call starts as an indirect one. Once symbols are resolved, a call
//! becomes direct if its callee is a function whose signature it matches.

use super::{Attributes, ModuleBuilder};
use crate::diag::{Result, Span, bail};
use crate::ir::{AsmId, Body, CallSite, CallSiteId, Function, InlineAsm, Module, Op, Param, Type, Value};
use rustc_hash::FxHashMap;

/// Whether a function type ends in `...`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    Fixed,
    Variadic,
}

/// What a call of a function states, besides its operands.
pub struct Call<'a> {
    pub span: Span,
    pub result: Param,
    /// One for each argument.
    pub params: &'a [Param],
    pub arity: Arity,
    pub attributes: &'a Attributes<'a>,
}

/// The calls of a variadic type. Each is refused, unless it turns out to be direct.
pub type VariadicCalls = FxHashMap<CallSiteId, Span>;

impl<'src> ModuleBuilder<'src> {
    pub fn add_inline_asm(&mut self, asm: InlineAsm<'src>) -> AsmId {
        self.module.asms.push(asm)
    }

    /// The operation of the one call of a statement.
    pub fn call_inline_asm(&mut self, id: AsmId, attributes: &Attributes) -> Op {
        self.module.asms[id].attrs = attributes.function;
        self.groups.add_to_asm(id, &attributes.groups);
        Op::Asm(id)
    }

    /// The operation of a call, whose operands are the arguments and then the callee.
    pub fn call(&mut self, call: Call) -> Op {
        let site = CallSite { result: call.result, params: call.params.to_vec(), attrs: call.attributes.function };
        let site = self.module.call_sites.push(site);
        self.groups.add_to_call(site, &call.attributes.groups);
        if call.arity == Arity::Variadic {
            self.variadic_calls.insert(site, call.span);
        }
        Op::CallIndirect(site)
    }

    pub(super) fn make_calls_direct(&mut self) -> Result<()> {
        if !self.module.call_sites.is_empty() {
            make_matching_calls_direct(&mut self.module, &mut self.variadic_calls);
        }
        if let Some(&span) = self.variadic_calls.values().min() {
            bail!(span, "indirect calls to variadic functions are not supported");
        }
        Ok(())
    }
}

fn make_matching_calls_direct(module: &mut Module, variadic_calls: &mut VariadicCalls) {
    for body in module.bodies.values_mut() {
        for call in body.values() {
            let Op::CallIndirect(site) = body.op(call) else { continue };
            let (&callee, args) = body.operands(call).split_last().expect("an indirect call has a callee");
            let Op::Function(id) = body.op(callee) else { continue };
            let function = &module.functions[id];
            let call_site = &mut module.call_sites[site];
            if !has_signature(function, call_site.result.ty, function.fixed_arguments(args), body) {
                continue;
            }

            let args = args.to_vec();
            body.rewrite(call, Op::Call(id, site), &args);
            for (stated, declared) in call_site.params.iter_mut().zip(&function.params) {
                stated.inherit(declared);
            }
            variadic_calls.remove(&site);
        }
    }
}

fn has_signature(function: &Function, result: Type, args: &[Value], body: &Body) -> bool {
    let params = function.params.iter().map(|param| param.ty);
    function.result.ty == result && params.eq(args.iter().map(|&arg| body.ty(arg)))
}
