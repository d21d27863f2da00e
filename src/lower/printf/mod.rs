//! Lowers OpenCL's `printf` to records in a buffer, which the runtime formats once the kernel has ended.
//!
//! A record is a dword with the number of its format, and then the arguments, each in whole dwords. The code object's
//! metadata lists the formats, each with the sizes of its arguments:
//!
//! ```text
//! printf("%d: %s\n", i, "left")   =>   the format `1:2:4:8:%d\72 %s\n`, and the record [1, i, "left", 0]
//! ```
//!
//! A module that defines `printf` keeps its calls, and so does a call whose format is not a constant string.

mod allocator;
mod format;

use crate::ir::{
    AddrSpace, Align, Body, Builder, CallSite, CallSiteId, FuncId, Init, IntPredicate, Module, Op, Param, Sign, Type,
    Value,
};
use crate::opt::utils::edit;
use crate::target::Target;

const DWORD: Align = Align::of(4);
const RECORD_POINTER: Type = Type::Ptr(AddrSpace::Global);
/// What stands for a `%s` argument that is not a constant string.
const UNKNOWN_STRING: &[u8] = b"???";
/// The runtime takes a dword of zeros for a null pointer, so an empty string has other bytes after its terminator.
const EMPTY_STRING: u32 = 0xffff_ff00;

pub fn run(module: &mut Module, target: &Target) {
    // clang's own optimiser may have lowered the calls already.
    if !module.printf_formats.is_empty() && module.functions.values().any(|function| function.name == allocator::NAME) {
        allocator::find_or_add(module, target);
    }
    let Some((printf, _)) = module.functions.iter().find(|(_, function)| function.name == "printf") else { return };
    let has_work = |&id: &FuncId| {
        let body = &module.bodies[id];
        body.insts().any(|inst| constant_format(module, body, printf, inst).is_some())
    };
    let callers: Vec<FuncId> = module.definitions().filter(has_work).collect();
    if callers.is_empty() || !module.bodies[printf].is_declaration() {
        return;
    }
    let Some(allocator) = allocator::find_or_add(module, target) else { return };
    let site =
        CallSite { result: Param::new(RECORD_POINTER), params: vec![Param::new(Type::I32)], ..CallSite::default() };
    let site = module.call_sites.push(site);

    let mut formats = Vec::new();
    for id in callers {
        let mut body = std::mem::take(&mut module.bodies[id]);
        Lowering { module, printf, allocator, site, formats: &mut formats }.lower_calls(&mut body);
        module.bodies[id] = body;
    }
    module.printf_formats.extend(formats.into_iter().map(Into::into));
}

/// The format of an instruction, if it is a call of `printf` that can be lowered.
fn constant_format<'a>(module: &'a Module, body: &Body, printf: FuncId, inst: Value) -> Option<&'a [u8]> {
    if !matches!(body.op(inst), Op::Call(callee, _) if callee == printf) || body.ty(inst) != Type::I32 {
        return None;
    }
    constant_string(module, body, *body.operands(inst).first()?)
}

/// The bytes at a pointer into a constant global, up to their terminator.
fn constant_string<'a>(module: &'a Module, body: &Body, mut pointer: Value) -> Option<&'a [u8]> {
    // This also ends a cycle, which unreachable code may have.
    const MAX_STEPS: usize = 8;
    let mut offset = 0i64;
    for _ in 0..MAX_STEPS {
        match body.op(pointer) {
            Op::Gep(_) => offset = offset.wrapping_add(body.gep_constant_offset(pointer, &module.types)?),
            Op::AddrSpaceCast | Op::Bitcast => {}
            Op::Global(id) if module.globals[id].constant => {
                let Init::Data(data) = &module.globals[id].init else { return None };
                let bytes = data.bytes.get(usize::try_from(offset).ok()?..).unwrap_or_default();
                return bytes.split(|&byte| byte == 0).next();
            }
            _ => return None,
        }
        pointer = body.operand(pointer, 0);
    }
    None
}

struct Lowering<'a> {
    module: &'a Module<'a>,
    printf: FuncId,
    allocator: FuncId,
    site: CallSiteId,
    /// The formats so far, which follow those that the module came with.
    formats: &'a mut Vec<String>,
}

impl Lowering<'_> {
    fn lower_calls(&mut self, body: &mut Body) {
        for block in body.blocks.keys() {
            let insts = body.take_insts(block);
            let mut b = Builder::new(body, block);
            for inst in insts {
                if let Some(format) = constant_format(self.module, b.body, self.printf, inst) {
                    b.span = b.body[inst].span;
                    let has_failed = self.write_record(&mut b, inst, format);
                    // `printf` gives 0, or -1 if the buffer is full.
                    b.body.rewrite(inst, Op::SExt, &[has_failed]);
                }
                b.keep(inst);
            }
            let last = b.block;
            edit::take_over_edges(body, block, last);
        }
    }

    /// Gives whether there was no room for the record.
    fn write_record(&mut self, b: &mut Builder, call: Value, format: &[u8]) -> Value {
        let number = self.module.printf_formats.len() + self.formats.len() + 1;
        let mut fields = vec![b.int(Type::I32, number as u32)];
        let mut sizes = Vec::new();
        let args = b.body.operands(call)[1..].to_vec();
        for (arg, conversion) in args.into_iter().zip(format::conversions(format)) {
            let parts = self.encode(b, arg, conversion);
            sizes.push(self.size_of(b, &parts));
            fields.extend(parts);
        }
        self.formats.push(format::describe(number, &sizes, format));

        let size = b.int(Type::I32, self.size_of(b, &fields));
        let record = b.inst(Op::Call(self.allocator, self.site), RECORD_POINTER, &[size]);
        let null = b.body.const_zero(RECORD_POINTER);
        let has_failed = b.icmp(IntPredicate::Eq, record, null);
        let fill = b.body.add_block();
        let after = b.body.add_block();
        b.cond_br(has_failed, after, fill);

        b.block = fill;
        let mut offset = 0;
        for field in fields {
            let place = b.offset(record, offset);
            b.store(place, field, DWORD);
            offset += self.size_of(b, &[field]);
        }
        b.br(after);
        b.block = after;
        has_failed
    }

    fn size_of(&self, b: &Builder, fields: &[Value]) -> u64 {
        fields.iter().map(|&field| DWORD.round_up(self.module.types.size(b.ty(field)))).sum()
    }

    /// The values that stand for an argument in the record.
    fn encode(&self, b: &mut Builder, arg: Value, conversion: u8) -> Vec<Value> {
        let ty = b.ty(arg);
        if conversion == b's' && ty.is_ptr() {
            let text = constant_string(self.module, b.body, arg).unwrap_or(UNKNOWN_STRING);
            return string_dwords(text).into_iter().map(|dword| b.int(Type::I32, dword)).collect();
        }
        if self.module.types.size(ty).is_multiple_of(DWORD.bytes()) || ty.is_aggregate() {
            return vec![arg];
        }
        if ty.is_float() {
            return vec![b.fpext(arg, ty.with_scalar(Type::Float))];
        }
        let sign = if b"ouxX".contains(&conversion) { Sign::Unsigned } else { Sign::Signed };
        vec![b.ext_or_trunc(arg, ty.with_scalar(Type::I32), sign)]
    }
}

/// A string with its terminator, padded with zeros.
fn string_dwords(text: &[u8]) -> Vec<u32> {
    if text.is_empty() {
        return vec![EMPTY_STRING];
    }
    let mut bytes = text.to_vec();
    bytes.resize((text.len() + 1).next_multiple_of(4), 0);
    bytes.as_chunks().0.iter().map(|&dword| u32::from_le_bytes(dword)).collect()
}
