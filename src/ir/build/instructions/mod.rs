//! Makes instructions, and fills in what an input may leave out: result types, alignments and an alloca's count.
//!
//! Only what a result's type depends on is checked here. The verifier checks the rest.

mod rewritten;

use super::{Attachment, ModuleBuilder};
use crate::diag::{Error, Result, Span, bail};
use crate::ir::{Access, AddrSpace, Align, Block, Flags, Op, Ordering, Packing, Scope, Type, Value, ValueRange};
use smallvec::SmallVec;

/// An operation with its flags.
#[derive(Clone, Copy)]
pub struct Operation {
    pub op: Op,
    pub flags: Flags,
}

impl From<Op> for Operation {
    fn from(op: Op) -> Operation {
        Operation { op, flags: Flags::empty() }
    }
}

/// The rest of an instruction. The builder empties it, so a reader fills the same one again and allocates nothing.
#[derive(Default)]
pub struct InstParts {
    /// In the order that [`Op`] gives.
    pub operands: Vec<Value>,
    pub labels: Vec<Block>,
    /// The result's type, where the operands do not give it: that of a cast, a load, a phi or a call.
    pub stated_type: Type,
    /// The `range` attribute of a call's result.
    pub range: Option<ValueRange>,
    pub attachments: Vec<Attachment>,
}

#[derive(Clone, Copy)]
pub struct PhiEntry {
    pub block: Block,
    pub value: Value,
    pub span: Span,
}

impl ModuleBuilder<'_> {
    /// Makes an instruction of the operands and labels in `parts`. The reader then names it or moves it into a
    /// placeholder, and calls [`Self::finish_inst`].
    #[inline]
    pub fn create_inst(&mut self, operation: Operation, parts: &mut InstParts, span: Span) -> Result<Value> {
        let Operation { op, flags } = self.adapt_to_stand_ins(operation, parts, span);
        let ty = self.result_type(op, &parts.operands, parts.stated_type, span)?;
        let inst = self.body.create(op, ty, &parts.operands, flags, span);
        if !parts.labels.is_empty() {
            if matches!(op, Op::Switch) && parts.labels.len() != parts.operands.len() {
                bail!(span, "this `switch` has an operand too many");
            }
            self.body.set_labels(inst, &parts.labels);
            parts.labels.clear();
        }
        parts.operands.clear();
        Ok(inst)
    }

    /// Gives an instruction the range and the attachments in `parts`, and appends it to the open block.
    #[inline]
    pub fn finish_inst(&mut self, inst: Value, parts: &mut InstParts) {
        if let Some(range) = parts.range.take() {
            self.body.set_range(inst, range);
        }
        while let Some(attachment) = parts.attachments.pop() {
            self.attach_to_inst(inst, attachment);
        }
        self.append(inst);
    }

    pub(super) fn result_type(&mut self, op: Op, operands: &[Value], stated: Type, span: Span) -> Result<Type> {
        let body = &self.body;
        let types = &mut self.module.types;
        let ty = match (op, operands) {
            (_, &[x, _]) if op.is_int_binary() || op.is_float_binary() => Some(body.ty(x)),
            (_, [_]) if op.is_cast() => Some(stated),
            (Op::ICmp(_) | Op::FCmp(_), &[x, _]) => Some(body.ty(x).with_scalar(Type::I1)),
            (Op::FNeg | Op::Freeze, &[x]) => Some(body.ty(x)),
            (Op::Select | Op::AtomicRmw(..), &[_, x, ..]) => Some(body.ty(x)),
            (Op::InsertElement | Op::InsertValue, &[whole, ..]) => Some(body.ty(whole)),
            (Op::ExtractElement, &[vector, _]) => Some(body.ty(vector).scalar()),
            (Op::ShuffleVector, &[first, _, mask]) if body.ty(first).is_vector() => {
                Some(body.ty(mask).with_scalar(body.ty(first).scalar()))
            }
            (Op::ExtractValue, [aggregate, indices @ ..]) => body.member_type(body.ty(*aggregate), indices, types),
            // One vector among the operands makes the result a vector of pointers.
            (Op::Gep(_), &[base, ..]) if body.ty(base).is_ptr() => {
                let vector = operands.iter().map(|&operand| body.ty(operand)).find(|ty| ty.is_vector());
                Some(vector.map_or(body.ty(base), |vector| vector.with_scalar(body.ty(base).scalar())))
            }
            (Op::CmpXchg(_), &[_, expected, _]) => {
                Some(types.structure(&[body.ty(expected), Type::I1], Packing::Aligned))
            }
            (Op::Alloca(..) | Op::Load(_) | Op::Phi, _) => Some(stated),
            (Op::Store(_) | Op::Fence(_), _) => Some(Type::Void),
            _ if op.is_written_as_call() => Some(stated),
            _ if op.is_terminator() => Some(Type::Void),
            _ => None,
        };
        ty.ok_or_else(|| Error::new(span, format!("these are not operands that `{}` can take", op.keyword())))
    }

    /// Puts a phi's entries into `parts`. LLVM has one for each edge, of which the first for each block is kept.
    pub fn set_phi_entries(&self, entries: &[PhiEntry], parts: &mut InstParts) -> Result<()> {
        let mut kept: SmallVec<[usize; 8]> = (0..entries.len()).collect();
        kept.sort_unstable_by_key(|&index| (entries[index].block, index));
        for pair in kept.windows(2) {
            let first = entries[pair[0]];
            let second = entries[pair[1]];
            // Equal constant expressions are separate values.
            if first.block == second.block && first.value != second.value && !self.is_expression(first.value) {
                bail!(second.span, "the phi has two different values for this block");
            }
        }
        kept.dedup_by_key(|index| entries[*index].block);
        kept.sort_unstable();

        parts.labels.extend(kept.iter().map(|&index| entries[index].block));
        parts.operands.extend(kept.iter().map(|&index| entries[index].value));
        Ok(())
    }

    /// The operation of an `alloca`. It adds to `parts` the result's type, and a count of 1 if there is none.
    pub fn alloca(&mut self, ty: Type, align: Option<Align>, space: Option<AddrSpace>, parts: &mut InstParts) -> Op {
        self.age.private_is_5 |= space == Some(AddrSpace::Private);
        if parts.operands.is_empty() {
            parts.operands.push(self.body.const_bits(Type::I32, 1));
        }
        parts.stated_type = Type::Ptr(space.unwrap_or(self.default_space()));
        Op::Alloca(ty, align.unwrap_or(self.types().align(ty)))
    }

    /// The alignment of a memory operation that states none.
    pub fn default_align(&self, op: Op, parts: &InstParts) -> Align {
        let ty = parts.operands.get(1).map_or(parts.stated_type, |&value| self.body.ty(value));
        match op {
            Op::Load(_) | Op::Store(_) => self.types().align(ty),
            Op::AtomicRmw(..) | Op::CmpXchg(_) => Align::of(self.types().store_size(ty)),
            _ => Align::ONE,
        }
    }
}

/// The weakest ordering that is as strong as both. It stands for the two orderings of a `cmpxchg`.
pub fn covering_ordering(success: Ordering, failure: Ordering) -> Ordering {
    match (success, failure) {
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        _ => success.max(failure),
    }
}

/// Gives an access the `syncscope` with this name, such as `workgroup` or `agent-one-as`.
pub fn set_sync_scope(access: &mut Access, name: &str, span: Span) -> Result<()> {
    let without_suffix = name.strip_suffix("one-as").map(|scope| scope.trim_end_matches('-'));
    access.one_space = without_suffix.is_some();
    access.scope = match without_suffix.unwrap_or(name) {
        // These processors have no clusters, and the next wider scope covers one.
        "cluster" => Scope::Agent,
        scope if let Some(scope) = Scope::from_name(scope) => scope,
        _ => bail!(span, "the synchronisation scope `{name}` is not supported"),
    };
    Ok(())
}
