//! Reads globals and aliases, and ties each `@name` to its definition.
//!
//! A name may be used before it is known to be a global or a function. So until `link`, every address is an
//! `Op::Global` whose id is the name's index in `Symbols::slots`, and every call is indirect.

use super::constants::Raw;
use super::{Reader, Token};
use crate::diag::{Error, Result, Span, bail};
use crate::ir::*;
use crate::limits;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

#[derive(Clone, Copy)]
enum Definition {
    Missing,
    Symbol(Symbol),
    Alias(GlobalId),
}

struct Slot {
    first_use: Token,
    definition: Definition,
}

#[derive(Default)]
pub struct Symbols<'src> {
    ids: FxHashMap<Cow<'src, str>, GlobalId>,
    slots: PrimaryMap<GlobalId, Slot>,
    /// Where each address is used, and with what type.
    uses: Vec<(GlobalId, Type, Span)>,
    /// The bytes of the initialised globals so far, with the most padding that they may need.
    data_size: u64,
    pub variadic_calls: FxHashMap<CallSiteId, Span>,
}

impl Reader<'_> {
    fn slot(&mut self, name: Token) -> GlobalId {
        let entry = self.symbols.ids.entry(self.symbol_name(name));
        *entry.or_insert_with(|| self.symbols.slots.push(Slot { first_use: name, definition: Definition::Missing }))
    }

    pub fn address(&mut self, name: Token, ty: Type) -> Value {
        let slot = self.slot(name);
        self.symbols.uses.push((slot, ty, name.span()));
        self.body.constant(Op::Global(slot), ty, &[])
    }

    fn define(&mut self, name: Token, definition: Definition) -> Result<()> {
        let slot = self.slot(name);
        match std::mem::replace(&mut self.symbols.slots[slot].definition, definition) {
            Definition::Missing => Ok(()),
            _ => bail!(name.span(), "`{}` is defined twice", self.text(name)),
        }
    }

    pub fn define_symbol(&mut self, name: Token, symbol: Symbol) -> Result<()> {
        self.define(name, Definition::Symbol(symbol))
    }

    pub fn global(&mut self, name: Token, kind: Token, ty: Type, init: Option<Raw>) -> Result<()> {
        let (attrs, span) = (self.take_attributes(0)?, name.span());
        self.metadata.attached.clear();
        let init = init.map(|raw| self.value(ty, raw)).transpose()?;
        if self.string(name).starts_with("llvm.") {
            return self.special_global(name, init, attrs.section.as_deref());
        }
        let init = match init {
            None if matches!(attrs.linkage, Some(Linkage::External | Linkage::ExternWeak)) => Init::External,
            None => bail!(span, "a global needs an initialiser, unless it is `external`"),
            // An empty array in LDS is dynamic, however it is declared.
            Some(_) if attrs.space == Some(AddrSpace::Local) && self.module.types.size(ty) == 0 => Init::External,
            Some(value) => {
                let padding = attrs.param.align.map_or(0, |align| align.bytes() - 1);
                self.symbols.data_size += self.module.types.size(ty) + padding;
                limits::DATA_SIZE.check(self.symbols.data_size, span)?;
                let mut data = Data::default();
                self.lay_out(value, 0, &mut data).map_err(|error| error.or_at(span))?;
                if self.body.is_undefined(value) { Init::Undef } else { Init::Data(data) }
            }
        };
        let id = self.module.globals.push(Global {
            name: self.symbol_name(name),
            span,
            linkage: attrs.linkage.unwrap_or_default(),
            visibility: attrs.visibility,
            dso_local: attrs.dso_local,
            space: attrs.space.unwrap_or(self.renumber(AddrSpace::Flat)),
            ty,
            align: attrs.param.align.unwrap_or(self.module.types.align(ty)),
            constant: self.text(kind) == "constant",
            externally_initialized: attrs.externally_initialized,
            section: attrs.section,
            init,
        });
        self.define_symbol(name, Symbol::Global(id))
    }

    /// A global by which the module speaks to LLVM.
    fn special_global(&mut self, name: Token, init: Option<Value>, section: Option<&str>) -> Result<()> {
        let members = init.map_or(&[][..], |init| self.body.operands(init));
        match &*self.string(name) {
            "llvm.used" | "llvm.compiler.used" => {
                for mut member in members.iter().copied() {
                    while self.body.op(member).is_cast() {
                        member = self.body.operand(member, 0);
                    }
                    if let Op::Global(slot) = self.body.op(member) {
                        self.module.used.push(Symbol::Global(slot));
                    }
                }
            }
            _ if members.is_empty() || section == Some("llvm.metadata") => {}
            _ => bail!(name.span(), "`{}` is not supported", self.text(name)),
        }
        Ok(())
    }

    pub fn alias(&mut self, name: Token, target: Value) -> Result<()> {
        let attrs = self.take_attributes(0)?;
        let Some((Some(slot), 0)) = self.evaluate(target) else {
            bail!(name.span(), "an alias must name the start of a global or a function");
        };
        let (linkage, target) = (attrs.linkage.unwrap_or_default(), Symbol::Global(slot));
        self.module.aliases.push(Alias { name: self.symbol_name(name), linkage, visibility: attrs.visibility, target });
        self.define(name, Definition::Alias(slot))
    }

    /// Writes a constant into an initialiser, in which nothing lies past `offset` yet.
    fn lay_out(&self, value: Value, offset: u64, data: &mut Data) -> Result<()> {
        let (body, types, ty) = (&self.body, &self.module.types, self.body.ty(value));
        let unsupported = |value: Value| Error::new(body[value].span, "this is not supported in an initialiser");
        let mut write = |bytes: &[u8]| {
            if let Some(last) = bytes.iter().rposition(|&byte| byte != 0) {
                data.bytes.resize(offset as usize, 0);
                data.bytes.extend_from_slice(&bytes[..=last]);
            }
        };
        match body.op(value) {
            Op::Zero | Op::Null | Op::Undef | Op::Poison => {}
            Op::Int | Op::Float => match body.number(value) {
                Some(bits) => write(&bits.to_le_bytes()),
                None => write(&body.big_int(value).unwrap_or_default().to_bytes_le()),
            },
            Op::Composite if ty.is_aggregate() => {
                for (&member, (_, at)) in body.operands(value).iter().zip(types.members(ty)) {
                    self.lay_out(member, offset + at, data)?;
                }
            }
            Op::Composite if ty.scalar_bits().is_multiple_of(8) => {
                for (lane, &member) in body.operands(value).iter().enumerate() {
                    self.lay_out(member, offset + lane as u64 * u64::from(ty.scalar_bits() / 8), data)?;
                }
            }
            Op::Composite => {
                let mut bits = num_bigint::BigUint::ZERO;
                for &member in body.operands(value).iter().rev() {
                    let lane = body.big_int(member).or(body.is_undefined(member).then(Default::default));
                    bits = bits << ty.scalar_bits() | lane.ok_or_else(|| unsupported(member))?;
                }
                write(&bits.to_bytes_le());
            }
            _ => match (self.evaluate(value), ty.bits()) {
                (Some((None, number)), bits @ ..=64) => write(&(number as u128 & low_mask(bits)).to_le_bytes()),
                (Some((Some(slot), addend)), bits @ (32 | 64)) => {
                    let size = (bits / 8) as u8;
                    data.relocations.push(Relocation { offset, size, symbol: Symbol::Global(slot), addend });
                }
                _ => return Err(unsupported(value)),
            },
        }
        Ok(())
    }

    /// A scalar constant expression as a symbol, if it has one, plus a number that is sign-extended from its type.
    fn evaluate(&self, value: Value) -> Option<(Option<GlobalId>, i64)> {
        let (body, ty) = (&self.body, self.body.ty(value));
        let unused = 64u32.checked_sub(ty.bits()).filter(|_| ty.is_scalar())?;
        let operand = |index| self.evaluate(body.operand(value, index));
        let from = || body.ty(body.operand(value, 0));
        let (symbol, number) = match body.op(value) {
            Op::Global(slot) => (Some(slot), 0),
            Op::Null | Op::Undef | Op::Poison => (None, 0),
            Op::Int | Op::Float => (None, body.number(value)? as i64),
            Op::PtrToInt | Op::IntToPtr | Op::ZExt | Op::Trunc | Op::Bitcast => match operand(0)? {
                (None, number) => (None, number & low_mask(from().bits()) as i64),
                address => Some(address).filter(|_| ty.bits() >= 32)?,
            },
            Op::AddrSpaceCast => {
                let is_segment = |ty: Type| matches!(ty.space(), Some(AddrSpace::Local | AddrSpace::Private));
                // The flat null pointer is 0, and that of a segment is -1.
                match (operand(0)?, is_segment(from()), is_segment(ty)) {
                    (address, false, false) => address,
                    ((None, 0), false, true) => (None, -1),
                    ((None, -1), true, false) => (None, 0),
                    _ => return None,
                }
            }
            op @ (Op::Add | Op::Sub | Op::Mul | Op::Xor) => match (op, operand(0)?, operand(1)?) {
                (Op::Add, (symbol, x), (None, y)) | (Op::Add, (None, x), (symbol, y)) => (symbol, x.wrapping_add(y)),
                (Op::Sub, (symbol, x), (None, y)) => (symbol, x.wrapping_sub(y)),
                (Op::Sub, (first, x), (second, y)) if first == second => (None, x.wrapping_sub(y)),
                (Op::Mul, (None, x), (None, y)) => (None, x.wrapping_mul(y)),
                (Op::Xor, (None, x), (None, y)) => (None, x ^ y),
                _ => return None,
            },
            Op::Gep(_) => {
                let (symbol, base) = operand(0)?;
                (symbol, base.wrapping_add(body.gep_constant_offset(value, &self.module.types)?))
            }
            _ => return None,
        };
        Some((symbol, number << unused >> unused))
    }

    fn follow_aliases(&self, mut slot: GlobalId) -> Result<Symbol> {
        let mut steps = 0;
        loop {
            let Slot { first_use, definition } = self.symbols.slots[slot];
            match definition {
                Definition::Symbol(symbol) => return Ok(symbol),
                Definition::Alias(target) => (slot, steps) = (target, steps + 1),
                Definition::Missing => bail!(first_use.span(), "`{}` is not defined", self.text(first_use)),
            }
            limits::NESTING.check(steps, first_use.span())?;
        }
    }

    /// Replaces each slot by the symbol that it names.
    pub fn link(&mut self) -> Result<()> {
        let targets = self.symbols.slots.keys().map(|slot| self.follow_aliases(slot));
        let targets: PrimaryMap<GlobalId, Symbol> = targets.collect::<Result<_>>()?;
        for &(slot, ty, at) in &self.symbols.uses {
            let space =
                if let Symbol::Global(id) = targets[slot] { self.module.globals[id].space } else { AddrSpace::Flat };
            if ty != Type::Ptr(space) {
                bail!(at, "this has the type `{}`, not `{}`", self.show(Type::Ptr(space)), self.show(ty));
            }
        }
        let Module { globals, functions, bodies, aliases, used, call_sites, inferred_kernels, .. } = &mut self.module;
        let data = globals.values_mut().filter_map(|global| match &mut global.init {
            Init::Data(data) => Some(data.relocations.iter_mut().map(|relocation| &mut relocation.symbol)),
            _ => None,
        });
        for symbol in data.flatten().chain(used).chain(aliases.iter_mut().map(|alias| &mut alias.target)) {
            if let Symbol::Global(slot) = *symbol {
                *symbol = targets[slot];
            }
        }
        let mut is_called = SecondaryMap::<FuncId, bool>::new();
        let is_defined: PrimaryMap<FuncId, bool> = bodies.values().map(|body| !body.is_declaration()).collect();
        for body in bodies.values_mut().filter(|_| !self.symbols.uses.is_empty()) {
            body.map_addresses(|slot| targets[slot]);
            for call in body.values() {
                let Op::CallIndirect(site) = body.op(call) else { continue };
                let (&callee, args) = body.operands(call).split_last().expect("an indirect call has a callee");
                let Op::Function(id) = body.op(callee) else { continue };
                let function = &functions[id];
                is_called[id] = true;
                // With `va_start` refused, no body reads a variable argument.
                let named = if function.variadic && is_defined[id] {
                    function.params.len().min(args.len())
                } else {
                    args.len()
                };
                let (args, call_site) = (args[..named].to_vec(), &mut call_sites[site]);
                let params = function.params.iter().map(|param| param.ty);
                if function.result.ty == call_site.result.ty && params.eq(args.iter().map(|&arg| body.ty(arg))) {
                    body.rewrite(call, Op::Call(id, site), &args);
                    call_site.params.truncate(named);
                    call_site.params.iter_mut().zip(&function.params).for_each(|(given, own)| given.inherit(own));
                    if is_defined[id] {
                        self.symbols.variadic_calls.remove(&site);
                    }
                }
            }
        }
        if let Some(&at) = self.symbols.variadic_calls.values().min() {
            bail!(at, "calls to variadic functions, such as `printf`, are not supported");
        }
        functions.iter_mut().for_each(|(id, function)| function.variadic &= !is_defined[id]);
        if !self.age.has_unmarked_kernels() {
            return Ok(());
        }
        for (id, function) in functions.iter_mut() {
            let is_entry = !function.linkage.is_local() && !is_called[id] && is_defined[id];
            if is_entry && function.result.ty == Type::Void && !function.is_kernel() {
                function.convention = CallingConv::Kernel;
                *inferred_kernels = true;
            }
        }
        Ok(())
    }
}
