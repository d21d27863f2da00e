//! `__printf_alloc(bytes)`, which reserves a record in the runtime's buffer, and gives null if there is no room.
//!
//! ROCm's OpenCL library defines it. A module that was linked without that library gets a definition here.

use super::{DWORD, RECORD_POINTER};
use crate::diag::Span;
use crate::ir::{
    Access, AddrSpace, Align, Body, Builder, FuncId, Function, IntPredicate, Intrinsic, Linkage, Module, Op, Ordering,
    Param, Scope, Type,
};
use crate::target::{CodeObjectVersion, Os, Target};

pub const NAME: &str = "__printf_alloc";

/// The buffer starts with two dwords: the bytes of records so far, and its own size.
const SIZE_OFFSET: u32 = 4;
const HEADER_BYTES: u32 = 8;

/// Gives `None` if the module has a function of this name with another signature.
pub fn find_or_add(module: &mut Module, target: &Target) -> Option<FuncId> {
    let existing = module.functions.iter().find(|(_, function)| function.name == NAME).map(|(id, _)| id);
    let id = existing.unwrap_or_else(|| {
        let params = vec![Param::new(Type::I32)];
        let header = Function { name: NAME.into(), result: Param::new(RECORD_POINTER), params, ..Function::default() };
        module.add_function(header, Body::default())
    });
    let function = &mut module.functions[id];
    if function.result.ty != RECORD_POINTER || !function.params.iter().map(|param| param.ty).eq([Type::I32]) {
        return None;
    }
    // Only amdhsa has a hidden argument for the buffer.
    if module.bodies[id].is_declaration() && target.os == Os::AmdHsa {
        function.linkage = Linkage::Internal;
        module.bodies[id] = definition(target.code_object_version);
    }
    Some(id)
}

fn definition(version: CodeObjectVersion) -> Body {
    let hidden_argument_offset = if version == CodeObjectVersion::V4 { 24 } else { 72 };
    let atomic = Access { ordering: Ordering::Monotonic, scope: Scope::Agent, ..Access::plain(DWORD) };
    let mut body = Body::default();
    let bytes = body.add_arg(Type::I32, Span::NONE);
    let null = body.const_zero(RECORD_POINTER);
    let [entry, start, measure, claim, done, fail] = std::array::from_fn(|_| body.add_block());

    let mut b = Builder::new(&mut body, entry);
    let hidden_arguments = b.intrinsic(Intrinsic::ImplicitArgPtr, Type::Ptr(AddrSpace::Constant), &[]);
    let hidden_argument = b.offset(hidden_arguments, hidden_argument_offset);
    let buffer = b.load(RECORD_POINTER, hidden_argument, Align::of(8));
    let is_missing = b.icmp(IntPredicate::Eq, buffer, null);
    b.cond_br(is_missing, fail, start);

    b.block = start;
    let size_address = b.offset(buffer, SIZE_OFFSET);
    let size = b.load(Type::I32, size_address, DWORD);
    let first_seen = b.inst(Op::Load(atomic), Type::I32, &[buffer]);
    b.br(measure);

    b.block = measure;
    let used = b.phi(Type::I32, &[]);
    let record_start = b.add(used, HEADER_BYTES);
    let record_end = b.add(record_start, bytes);
    let fits = b.icmp(IntPredicate::Ule, record_end, size);
    b.cond_br(fits, claim, fail);

    // The count must never pass the size, so it cannot simply be added to.
    b.block = claim;
    let used_after = b.add(used, bytes);
    let swap = b.inst(Op::CmpXchg(atomic), Type::I32.with_flag(), &[buffer, used, used_after]);
    let seen = b.extract_value(swap, 0, Type::I32);
    let has_claimed = b.extract_value(swap, 1, Type::I1);
    b.body.set_incoming(used, &[(start, first_seen), (claim, seen)]);
    b.cond_br(has_claimed, done, measure);

    b.block = done;
    let offset = b.zext(record_start, Type::I64);
    let record = b.offset(buffer, offset);
    b.ret(Some(record));

    b.block = fail;
    b.ret(Some(null));
    body
}
