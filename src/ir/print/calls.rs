//! Prints calls, and gives intrinsics the mangled names and the declarations that LLVM expects.

use super::Printer;
use super::syntax::{identifier, keywords, list, param_attributes, quoted, space_number};
use crate::ir::{Align, CallSite, InlineAsm, Intrinsic, Op, Param, Type, Value};
use std::fmt::{self, Display, Formatter};

impl Printer<'_> {
    /// Writes what follows the word `call` and its flags.
    pub(super) fn write_call(&self, call: Value, out: &mut Formatter) -> fmt::Result {
        let types = &self.module.types;
        let op = self.body.op(call);
        let ty = self.type_of(call);
        if let Op::ReadRegister(register) = op {
            return write!(out, " {ty} @llvm.read_register.{ty}(metadata !{{!\"{}\"}})", register.name());
        }

        if let Op::Buffer(access) = op {
            return write!(out, " {}", self.buffer_call(access, call));
        }

        let site = self.call_site(call);
        if let Some(site) = site {
            param_attributes(types, site.result).fmt(out)?;
        }
        if let (Op::CallIndirect(_), &[.., callee]) = (op, self.body.operands(call)) {
            write!(out, " addrspace({})", space_number(self.body.ty(callee)))?;
        }
        write!(out, " {ty} ")?;
        if let Op::Call(id, _) = op
            && self.module.functions[id].variadic
        {
            let params = self.module.functions[id].params.iter().map(|param| types.name(param.ty).to_string());
            write!(out, "({}) ", list(params.chain(["...".to_owned()])))?;
        }
        self.write_callee(call, out)?;

        let params = self.params(call);
        let arguments = params.iter().zip(self.body.operands(call)).map(|(&param, &value)| {
            format!("{}{} {}", self.type_of(value), param_attributes(types, param), self.value(value))
        });
        write!(out, "({})", list(arguments))?;
        if let Some(site) = site {
            keywords(site.attrs).fmt(out)?;
        } else if let Op::Asm(id) = op {
            keywords(self.module.asms[id].attrs).fmt(out)?;
        }
        Ok(())
    }

    fn call_site(&self, call: Value) -> Option<&CallSite> {
        let (Op::Call(_, site) | Op::CallIndirect(site)) = self.body.op(call) else { return None };
        Some(&self.module.call_sites[site])
    }

    fn write_callee(&self, call: Value, out: &mut Formatter) -> fmt::Result {
        match (self.body.op(call), self.body.operands(call)) {
            (Op::Call(id, _), _) => write!(out, "@{}", identifier(&self.module.functions[id].name)),
            (Op::Intrinsic(intrinsic), _) => write!(out, "@{}", self.mangled_name(intrinsic, call)),
            (Op::Asm(id), _) => {
                let InlineAsm { text, constraints, side_effects, .. } = &self.module.asms[id];
                let keywords = if *side_effects { "asm sideeffect" } else { "asm" };
                write!(out, "{keywords} {}, {}", quoted(text), quoted(constraints))
            }
            (_, &[.., callee]) => self.value(callee).fmt(out),
            (_, []) => Ok(()),
        }
    }

    /// The types and attributes of those of a call's operands that are arguments in LLVM.
    fn params(&self, call: Value) -> Vec<Param> {
        let body = self.body;
        let operands = body.operands(call);
        if let Some(site) = self.call_site(call) {
            let stated = site.params.iter().zip(operands);
            return stated.map(|(&param, &operand)| Param { ty: body.ty(operand), ..param }).collect();
        }

        let mut params: Vec<Param> = operands.iter().map(|&operand| Param::new(body.ty(operand))).collect();
        if let Op::Intrinsic(intrinsic) = body.op(call) {
            let pointers = intrinsic.aligned_pointers();
            params.truncate(operands.len().saturating_sub(pointers.len()));
            for (&position, &align) in pointers.iter().zip(&operands[params.len()..]) {
                params[position].align = body.int(align).map(|bytes| Align::of(bytes as u64));
            }
        }
        params
    }

    /// An intrinsic's name with a suffix for each overloaded type, such as `llvm.ldexp.v2f32.v2i32`.
    fn mangled_name(&self, intrinsic: Intrinsic, call: Value) -> String {
        let mut name = format!("llvm.{}", intrinsic.name());
        let overloads = intrinsic.overloads(self.body, call, &self.module.types).unwrap_or_default();
        for ty in overloads.into_iter().flatten() {
            name.push('.');
            name += &type_suffix(ty);
        }
        name
    }

    /// The declaration that an instruction needs, if it calls an intrinsic.
    pub(super) fn declaration(&self, inst: Value) -> Option<String> {
        let ty = self.type_of(inst);
        match self.body.op(inst) {
            Op::Intrinsic(intrinsic) => {
                let params = self.params(inst);
                let params = list(params.iter().map(|param| self.module.types.name(param.ty)));
                Some(format!("declare {ty} @{}({params})", self.mangled_name(intrinsic, inst)))
            }
            Op::Buffer(access) => Some(self.buffer_declaration(access, inst)),
            Op::ReadRegister(_) => Some(format!("declare {ty} @llvm.read_register.{ty}(metadata)")),
            _ => None,
        }
    }
}

/// A scalar or a vector type as it stands in an intrinsic's name.
pub(super) fn type_suffix(ty: Type) -> String {
    let scalar = match ty.scalar() {
        Type::Int(bits) => format!("i{bits}"),
        Type::BFloat => "bf16".to_owned(),
        Type::Ptr(space) => format!("p{}", space as u32),
        float => format!("f{}", float.bits()),
    };
    if ty.is_vector() { format!("v{}{scalar}", ty.lanes()) } else { scalar }
}
