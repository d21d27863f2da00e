//! Turns `llvm.global_ctors` and `llvm.global_dtors` into the two kernels that the runtime launches by itself, each
//! with one work-item.
//!
//! The kernels call the functions by name, so they need nothing of a linker. They are not weak: two objects that both
//! have constructors then fail to link, where one would otherwise lose its own.

use crate::diag::Span;
use crate::ir::{
    AddrSpace, Body, Builder, CallSite, CallingConv, FuncId, Function, Init, Lifecycle, Linkage, Module, Op, Type,
    Visibility,
};
use crate::target::Target;

pub fn run(module: &mut Module, _: &Target) {
    for lifecycle in Lifecycle::ALL {
        let functions = lifecycle.functions(module);
        let mut span = Span::NONE;
        for id in lifecycle.lists(module) {
            let list = &mut module.globals[id];
            list.init = Init::External;
            list.linkage = Linkage::External;
            span = list.span;
        }
        // As in LLVM, a module may bring its own kernel.
        if !functions.is_empty() && module.functions.values().all(|other| other.name != lifecycle.kernel_name()) {
            let body = call_each(module, &functions, span);
            module.add_function(kernel(lifecycle, span), body);
        }
    }
}

fn kernel<'src>(lifecycle: Lifecycle, span: Span) -> Function<'src> {
    let attributes = [(lifecycle.attribute(), ""), ("amdgpu-flat-work-group-size", "1,1")];
    Function {
        name: lifecycle.kernel_name().into(),
        span,
        visibility: Visibility::Protected,
        convention: CallingConv::Kernel,
        string_attrs: attributes.into_iter().map(|(key, value)| (key.into(), value.into())).collect(),
        ..Function::default()
    }
}

fn call_each(module: &mut Module, functions: &[FuncId], span: Span) -> Body {
    let mut body = Body::default();
    let entry = body.add_block();
    let mut b = Builder::new(&mut body, entry);
    b.span = span;
    for &id in functions {
        let site = module.call_sites.push(CallSite::default());
        let function = &module.functions[id];
        if function.params.is_empty() && function.result.ty == Type::Void && !function.is_kernel() {
            b.inst(Op::Call(id, site), Type::Void, &[]);
        } else {
            // A direct call must match its callee's signature.
            let address = b.body.constant(Op::Function(id), Type::Ptr(AddrSpace::Flat), &[]);
            b.inst(Op::CallIndirect(site), Type::Void, &[address]);
        }
    }
    b.ret(None);
    body
}
