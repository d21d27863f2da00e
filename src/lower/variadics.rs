//! Gives each variadic function a fixed signature, in LLVM's convention for AMDGPU.
//!
//! The caller stores the variable arguments on its stack, each at the next multiple of four bytes, and passes their
//! flat address as one more argument. `llvm.va_start` puts that address into the `va_list`.

use crate::diag::Span;
use crate::ir::{
    Access, AddrSpace, Align, ArgInfo, Block, Body, Builder, CallSite, Flags, FuncId, Function, Intrinsic, Module, Op,
    Param, Type, Types, Value,
};
use crate::target::Target;
use cranelift_entity::SecondaryMap;

const FLAT: Type = Type::Ptr(AddrSpace::Flat);

/// What a call of a variadic function must know of it.
#[derive(Clone, Copy)]
struct Variadic {
    fixed_count: usize,
    /// A function that never starts a `va_list` is passed a null pointer, which needs no flat addressing.
    may_read_arguments: bool,
}

pub fn run(module: &mut Module, _: &Target) {
    let mut variadics = SecondaryMap::<FuncId, Option<Variadic>>::new();
    for (id, function) in module.functions.iter_mut().filter(|(_, function)| function.variadic) {
        function.variadic = false;
        if !function.is_kernel() {
            variadics[id] = Some(add_parameter(function, &mut module.bodies[id]));
        }
    }
    if variadics.is_empty() {
        return;
    }

    for body in module.bodies.values_mut() {
        let mut buffers = Vec::new();
        for block in body.blocks.keys() {
            let insts = body.take_insts(block);
            let mut b = Builder::new(body, block);
            for inst in insts {
                if let Op::Call(callee, site) = b.body.op(inst)
                    && let Some(callee) = variadics[callee]
                {
                    b.span = b.body[inst].span;
                    buffers.extend(pass_in_buffer(&mut b, inst, &mut module.call_sites[site], callee, &module.types));
                }
                b.keep(inst);
            }
        }
        if !buffers.is_empty() {
            body[Block::ENTRY].insts.splice(..0, buffers);
        }
    }
}

fn add_parameter(function: &mut Function, body: &mut Body) -> Variadic {
    let fixed_count = function.params.len();
    function.params.push(Param::new(FLAT));
    if body.is_declaration() {
        return Variadic { fixed_count, may_read_arguments: true };
    }
    function.arg_info.resize(fixed_count + 1, ArgInfo::default());
    let arguments = body.add_arg(FLAT, Span::NONE);

    let starts: Vec<Value> = body.insts().filter(|&inst| body.op(inst) == Op::Intrinsic(Intrinsic::VaStart)).collect();
    for &start in &starts {
        let list = body.operand(start, 0);
        body.rewrite(start, Op::Store(Access::plain(Align::VARIADIC_SLOT)), &[list, arguments]);
    }
    Variadic { fixed_count, may_read_arguments: !starts.is_empty() || function.linkage.is_interposable() }
}

/// Rewrites a call, and appends the stores that must come before it. Gives the buffer's `alloca`, if it needs one.
fn pass_in_buffer(b: &mut Builder, call: Value, site: &mut CallSite, callee: Variadic, types: &Types) -> Option<Value> {
    let mut args = b.body.operands(call).to_vec();
    let variable_args = args.split_off(callee.fixed_count);
    let variable_params = site.params.split_off(callee.fixed_count);
    site.params.push(Param::new(FLAT));

    let mut buffer = None;
    if callee.may_read_arguments && !variable_args.is_empty() {
        let size: u64 = variable_params.iter().map(|param| types.variadic_slot_size(param.passed_type())).sum();
        let count = b.int(Type::I64, size);
        let private = Type::Ptr(AddrSpace::Private);
        let alloca =
            b.body.create(Op::Alloca(Type::I8, Align::VARIADIC_SLOT), private, &[count], Flags::empty(), b.span);
        let mut offset = 0;
        for (&arg, param) in variable_args.iter().zip(&variable_params) {
            let slot = b.offset(alloca, offset);
            fill_slot(b, slot, arg, param, types);
            offset += types.variadic_slot_size(param.passed_type());
        }
        args.push(b.cast(Op::AddrSpaceCast, alloca, FLAT));
        buffer = Some(alloca);
    } else {
        args.push(b.body.const_zero(FLAT));
    }
    b.body.set_operands(call, &args);
    buffer
}

fn fill_slot(b: &mut Builder, slot: Value, arg: Value, param: &Param, types: &Types) {
    if !param.is_in_memory() {
        b.store(slot, arg, Align::VARIADIC_SLOT);
        return;
    }
    let size = b.int(Type::I64, types.size(param.pointee));
    let volatile = b.body.const_bool(false);
    let source_align = param.align.unwrap_or(Align::ONE).min(Align::VARIADIC_SLOT);
    let [to_align, from_align] = [Align::VARIADIC_SLOT, source_align].map(|align| b.int(Type::I32, align.bytes()));
    b.intrinsic(Intrinsic::Memcpy, Type::Void, &[slot, arg, size, volatile, to_align, from_align]);
}
