//! Splits each buffer pointer (address space 7) into its descriptor and its offset, and turns the accesses through it
//! into buffer accesses.
//!
//! ```text
//! %p = addrspacecast ptr addrspace(8) %d to ptr addrspace(7)      ; (%d, 0)
//! %q = getelementptr i32, ptr addrspace(7) %p, i32 %i             ; (%d, 0 + %i * 4)
//! %x = load i32, ptr addrspace(7) %q                              ; raw.buffer.load(%d, 0 + %i * 4)
//! ```
//!
//! The parts go separately through offsets, phis and selects, so the descriptor stays uniform while the offset
//! diverges. To every other instruction, such as a call, a compare or a store of the pointer itself, a buffer pointer is
//! just 160 bits. So the pass takes such an instruction's result apart, and joins the parts again for its operands.
//! `dce` deletes the joins that nothing uses.

mod access;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use crate::analysis::Changed;
use crate::diag::{Result, bail};
use crate::ir::{AddrSpace, Block, Body, Builder, GepTerm, Intrinsic, Op, Replacements, Type, Types, Value};
use crate::opt::Context;

/// A descriptor is an integer here, so that a vector of pointers has a vector of them.
const DESCRIPTOR: Type = Type::Int(128);
const OFFSET: Type = Type::I32;

#[derive(Clone, Copy)]
struct Parts {
    descriptor: Value,
    offset: Value,
}

struct Splitter<'a> {
    b: Builder<'a>,
    types: &'a Types,
    /// Whether the processor can access global memory at any alignment.
    allows_unaligned: bool,
    parts: SecondaryMap<Value, Option<Parts>>,
    /// Copies of the original phis, each with the phis of its parts. Those get their entries last.
    phis: Vec<(Value, Parts)>,
    replacements: Replacements,
}

pub fn run(cx: &mut Context, body: &mut Body) -> Result<Changed> {
    if !body.values().any(|value| body.ty(value).space().is_some_and(AddrSpace::has_descriptor)) {
        return Ok(Changed::Nothing);
    }
    let cfg = cx.analyses.cfg(body);
    let mut splitter = Splitter {
        b: Builder::new(body, Block::ENTRY),
        types: &cx.module.types,
        allows_unaligned: cx.target.unaligned_global,
        parts: SecondaryMap::new(),
        phis: Vec::new(),
        replacements: Replacements::default(),
    };
    for &block in cfg.reverse_postorder() {
        splitter.block(cx, block)?;
    }
    splitter.fill_phis();
    splitter.drop_trivial_phis();
    let mut replacements = splitter.replacements;
    body.replace_all(&mut replacements);
    Ok(Changed::Instructions)
}

fn is_buffer_pointer(ty: Type) -> bool {
    ty.space() == Some(AddrSpace::Buffer)
}

impl Splitter<'_> {
    fn block(&mut self, cx: &Context, block: Block) -> Result<()> {
        let phi_count = self.b.body.phis(block).len();
        let insts = self.b.body.take_insts(block);
        self.b.block = block;
        if block == Block::ENTRY {
            self.split_arguments_and_constants();
        }
        self.split_phis(&insts[..phi_count]);
        for &inst in &insts[phi_count..] {
            self.b.span = self.b.body[inst].span;
            let values_before = self.b.body.value_count();
            self.instruction(inst)?;
            cx.module.work.spend(self.b.body.value_count() - values_before, self.b.span)?;
        }
        Ok(())
    }

    fn split_arguments_and_constants(&mut self) {
        for value in self.b.body.values() {
            if is_buffer_pointer(self.b.ty(value)) && !self.b.body.op(value).is_instruction() {
                self.parts[value] = Some(self.split(value));
            }
        }
    }

    fn split_phis(&mut self, phis: &[Value]) {
        let mut pointers = SmallVec::<[(Value, Parts); 4]>::new();
        for &phi in phis {
            let ty = self.b.ty(phi);
            if !is_buffer_pointer(ty) {
                self.b.keep(phi);
                continue;
            }
            self.b.span = self.b.body[phi].span;
            let [descriptor, offset] = [DESCRIPTOR, OFFSET].map(|part| self.b.phi(ty.with_scalar(part), &[]));
            self.phis.push((self.b.body.duplicate(phi), Parts { descriptor, offset }));
            pointers.push((phi, Parts { descriptor, offset }));
        }
        for (phi, parts) in pointers {
            self.join(phi, parts);
        }
    }

    fn instruction(&mut self, inst: Value) -> Result<()> {
        let body = &*self.b.body;
        let op = body.op(inst);
        let gives_pointer = is_buffer_pointer(body.ty(inst));
        let first_space = body.operands(inst).first().and_then(|&operand| body.ty(operand).space());
        let is_access = op.access().is_some() || op == Op::Intrinsic(Intrinsic::LoadToLds);

        let parts = match (op, first_space) {
            (_, Some(AddrSpace::Descriptor)) if is_access || matches!(op, Op::Gep(_)) => {
                bail!(self.b.span, "a pointer in address space 8 is only a descriptor; cast it to address space 7")
            }
            (_, Some(AddrSpace::Buffer)) if is_access => {
                let result = self.access(inst)?;
                self.replacements.insert(inst, result);
                if !gives_pointer {
                    return Ok(());
                }
                self.parts[inst] = Some(self.split(result));
                return Ok(());
            }
            (Op::Gep(_), _) if gives_pointer => self.element_address(inst),
            (Op::Select, _) if gives_pointer => self.select(inst),
            (Op::AddrSpaceCast, _) if gives_pointer && let Some(parts) = self.cast(inst) => parts,
            _ => {
                self.b.keep(inst);
                if gives_pointer {
                    self.parts[inst] = Some(self.split(inst));
                }
                return Ok(());
            }
        };
        self.join(inst, parts);
        Ok(())
    }

    fn parts_of(&self, pointer: Value) -> Parts {
        self.parts[pointer].expect("a pointer is split before its uses")
    }

    /// `(trunc (bits >> 32), trunc bits)`
    fn split(&mut self, pointer: Value) -> Parts {
        let ty = self.b.ty(pointer);
        let [descriptor, offset] = [DESCRIPTOR, OFFSET].map(|part| ty.with_scalar(part));
        if self.b.body.is_undefined(pointer) {
            return Parts { descriptor: self.b.body.undef(descriptor), offset: self.b.body.undef(offset) };
        }
        let bits = self.b.ptrtoint(pointer, ty.as_int());
        let high = self.b.lshr(bits, OFFSET.bits());
        Parts { descriptor: self.b.trunc(high, descriptor), offset: self.b.trunc(bits, offset) }
    }

    /// Turns the instruction that gave a pointer into `inttoptr (descriptor << 32 | offset)`.
    fn join(&mut self, pointer: Value, parts: Parts) {
        let ty = self.b.ty(pointer).as_int();
        let descriptor = self.b.zext(parts.descriptor, ty);
        let high = self.b.shl(descriptor, OFFSET.bits());
        let low = self.b.zext(parts.offset, ty);
        let bits = self.b.or(high, low);
        self.b.body.rewrite(pointer, Op::IntToPtr, &[bits]);
        self.b.body[pointer].flags = Default::default();
        self.b.keep(pointer);
        self.parts[pointer] = Some(parts);
    }

    /// A descriptor points to the start of its buffer, and null stays null. Selection refuses any other cast.
    fn cast(&mut self, inst: Value) -> Option<Parts> {
        let source = self.b.body.operand(inst, 0);
        let ty = self.b.ty(inst);
        let descriptor = if self.b.ty(source).space() == Some(AddrSpace::Descriptor) {
            self.b.ptrtoint(source, ty.with_scalar(DESCRIPTOR))
        } else if self.b.body.op(source) == Op::Null || self.b.body.is_undefined(source) {
            self.b.int(ty.with_scalar(DESCRIPTOR), 0)
        } else {
            return None;
        };
        Some(Parts { descriptor, offset: self.b.int(ty.with_scalar(OFFSET), 0) })
    }

    fn select(&mut self, inst: Value) -> Parts {
        let [condition, yes, no] = self.b.body.first_operands(inst);
        let [yes, no] = [yes, no].map(|pointer| self.parts_of(pointer));
        let mut choose = |yes: Value, no: Value| if yes == no { yes } else { self.b.select(condition, yes, no) };
        Parts { descriptor: choose(yes.descriptor, no.descriptor), offset: choose(yes.offset, no.offset) }
    }

    fn element_address(&mut self, gep: Value) -> Parts {
        let shape = self.b.ty(gep);
        let base = self.parts_of(self.b.body.operand(gep, 0));
        let terms: SmallVec<[GepTerm; 4]> = self.b.body.gep_terms(gep, self.types).collect();
        let mut offset = self.broadcast(base.offset, shape);
        for term in terms {
            offset = match term {
                GepTerm::Constant(0) => offset,
                GepTerm::Constant(bytes) => self.b.add(offset, bytes),
                GepTerm::Scaled { index, stride } => {
                    let index = self.broadcast(index, shape);
                    let index = self.b.sext_or_trunc(index, shape.with_scalar(OFFSET));
                    let bytes = self.b.mul(index, stride);
                    self.b.add(offset, bytes)
                }
            };
        }
        Parts { descriptor: self.broadcast(base.descriptor, shape), offset }
    }

    /// A value with as many lanes as `shape` has.
    fn broadcast(&mut self, value: Value, shape: Type) -> Value {
        let ty = self.b.ty(value);
        if ty.has_same_shape(shape) {
            return value;
        }
        let empty = self.b.body.poison(shape.with_scalar(ty));
        (0..shape.lanes()).fold(empty, |vector, lane| self.b.insert_element(vector, value, lane))
    }

    fn fill_phis(&mut self) {
        for &(original, Parts { descriptor, offset }) in &self.phis {
            let entries = |part: fn(Parts) -> Value| -> Vec<(Block, Value)> {
                self.b.body.incoming(original).map(|(block, pointer)| (block, part(self.parts_of(pointer)))).collect()
            };
            let descriptors = entries(|parts| parts.descriptor);
            let offsets = entries(|parts| parts.offset);
            self.b.body.set_incoming(descriptor, &descriptors);
            self.b.body.set_incoming(offset, &offsets);
        }
    }

    /// Replaces each phi that has only one descriptor to choose from. At a divergent join it would count as divergent.
    fn drop_trivial_phis(&mut self) {
        let mut phis: Vec<Value> = self.phis.iter().map(|(_, parts)| parts.descriptor).collect();
        loop {
            let count = phis.len();
            phis.retain(|&phi| {
                let inputs = self.b.body.operands(phi).iter().map(|&input| self.replacements.resolve(input));
                let mut others = inputs.filter(|&input| input != phi);
                let Some(only) = others.next().filter(|&first| others.all(|input| input == first)) else { return true };
                self.replacements.insert(phi, only);
                false
            });
            if phis.len() == count {
                return;
            }
        }
    }
}
