//! Moves symbols from one module to another, in which their types, callees and so on have other ids.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use crate::diag::LocationShift;
use crate::ir::{AddrSpace, Aggregate, AggregateId, AsmId, Body, CallSite, CallSiteId, Function, Global, Init, Module};
use crate::ir::{Op, Param, Symbol, Type, Types, Value};

/// What one module's ids become in the merged module.
pub struct Renumbering {
    symbols: FxHashMap<Symbol, Symbol>,
    aggregates: SecondaryMap<AggregateId, Type>,
    first_call_site: usize,
    first_asm: usize,
    locations: LocationShift,
}

impl Renumbering {
    /// Adds the module's types, call sites, assembly statements and locations to `merged`. `symbols` maps its symbols.
    pub fn new<'src>(
        module: &Module<'src>,
        symbols: FxHashMap<Symbol, Symbol>,
        merged: &mut Module<'src>,
    ) -> Renumbering {
        let mut renumbering = Renumbering {
            symbols,
            aggregates: SecondaryMap::new(),
            first_call_site: merged.call_sites.len(),
            first_asm: merged.asms.len(),
            locations: merged.locations.append(&module.locations),
        };
        renumbering.add_types(&module.types, &mut merged.types);
        for site in module.call_sites.values() {
            let params = site.params.iter().map(|&param| renumbering.param(param)).collect();
            merged.call_sites.push(CallSite { result: renumbering.param(site.result), params, ..*site });
        }
        for asm in module.asms.values() {
            merged.asms.push(asm.clone());
        }
        renumbering
    }

    fn add_types(&mut self, own: &Types, merged: &mut Types) {
        for id in own.ids() {
            self.aggregates[id] = match own[id] {
                Aggregate::Array { element, count } => merged.array(self.ty(element), count),
                Aggregate::Struct { ref fields, packing } => {
                    merged.structure(&fields.iter().map(|&field| self.ty(field)).collect::<Vec<_>>(), packing)
                }
            };
        }
    }

    fn ty(&self, ty: Type) -> Type {
        if let Type::Aggregate(id) = ty { self.aggregates[id] } else { ty }
    }

    fn param(&self, param: Param) -> Param {
        Param { ty: self.ty(param.ty), pointee: self.ty(param.pointee), ..param }
    }

    fn address(&self, symbol: Symbol) -> Op {
        match self.symbols[&symbol] {
            Symbol::Function(id) => Op::Function(id),
            Symbol::Global(id) => Op::Global(id),
        }
    }

    pub fn move_symbol<'src>(&self, from: &mut Module<'src>, symbol: Symbol, merged: &mut Module<'src>) {
        match symbol {
            Symbol::Function(id) => {
                let mut function = from.functions[id].clone();
                function.span.location = self.locations.apply(function.span.location);
                for param in function.params.iter_mut().chain([&mut function.result]) {
                    *param = self.param(*param);
                }
                let mut body = std::mem::take(&mut from.bodies[id]);
                self.renumber_body(&mut body);
                merged.add_function(function, body);
            }
            Symbol::Global(id) => {
                let mut init = std::mem::replace(&mut from.globals[id].init, Init::External);
                if let Init::Data(data) = &mut init {
                    for relocation in &mut data.relocations {
                        relocation.symbol = self.symbols[&relocation.symbol];
                    }
                }
                let global = from.globals[id].clone();
                merged.globals.push(Global { ty: self.ty(global.ty), init, ..global });
            }
        }
    }

    pub fn move_lists<'src>(&self, from: &mut Module<'src>, merged: &mut Module<'src>) {
        merged.used.extend(from.used.iter().map(|symbol| self.symbols[symbol]));
        for mut alias in from.aliases.drain(..) {
            alias.target = self.symbols[&alias.target];
            merged.aliases.push(alias);
        }
    }

    pub fn renumber_body(&self, body: &mut Body) {
        let site = |old: CallSiteId| CallSiteId::new(self.first_call_site + old.index());
        let mut calls_of_variables = Vec::new();
        for value in body.values() {
            let inst = &mut body[value];
            inst.ty = self.ty(inst.ty);
            inst.span.location = self.locations.apply(inst.span.location);
            inst.op = match inst.op {
                Op::Global(id) => self.address(Symbol::Global(id)),
                Op::Function(id) => self.address(Symbol::Function(id)),
                Op::Alloca(ty, align) => Op::Alloca(self.ty(ty), align),
                Op::Gep(ty) => Op::Gep(self.ty(ty)),
                Op::Asm(id) => Op::Asm(AsmId::new(self.first_asm + id.index())),
                Op::CallIndirect(old) => Op::CallIndirect(site(old)),
                Op::Call(id, old) => match self.address(Symbol::Function(id)) {
                    Op::Function(callee) => Op::Call(callee, site(old)),
                    variable => {
                        calls_of_variables.push((value, variable, site(old)));
                        Op::CallIndirect(site(old))
                    }
                },
                other => other,
            };
        }
        body.intern_constants_anew();
        for (call, variable, site) in calls_of_variables {
            make_indirect(body, call, variable, site);
        }
    }
}

/// A call was made for its own file's declaration. It stays direct only if the definition has the same signature.
pub fn match_calls(module: &mut Module) {
    for body in module.bodies.values_mut() {
        for call in body.values() {
            let Op::Call(id, site) = body.op(call) else { continue };
            let function @ Function { result, params, .. } = &module.functions[id];
            let stated = &mut module.call_sites[site];
            if result.ty == stated.result.ty
                && params.iter().map(|own| own.ty).eq(function.fixed_arguments(&stated.params).iter().map(|own| own.ty))
            {
                for (argument, param) in stated.params.iter_mut().zip(params) {
                    argument.inherit(param);
                }
            } else {
                make_indirect(body, call, Op::Function(id), site);
            }
        }
    }
}

fn make_indirect(body: &mut Body, call: Value, callee: Op, site: CallSiteId) {
    let mut operands = body.operands(call).to_vec();
    operands.push(body.constant(callee, Type::Ptr(AddrSpace::Flat), &[]));
    body.rewrite(call, Op::CallIndirect(site), &operands);
}
