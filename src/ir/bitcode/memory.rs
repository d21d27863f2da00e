//! Reads `alloca`, and the instructions that access memory. Each comment gives a record's fields.

use super::body::ValueId;
use super::codes::{self, inst};
use super::record::{Fields, alignment};
use super::{Reader, corrupt};
use crate::diag::Result;
use crate::ir::build::{self, covering_ordering};
use crate::ir::{Access, Op, Ordering, RmwOp, Scope};

fn ordering(number: u64) -> Result<Ordering> {
    use Ordering::*;
    codes::listed(&[NotAtomic, Unordered, Monotonic, Acquire, Release, AcqRel, SeqCst], number, "an ordering")
}

fn rmw_op(number: u64) -> Result<RmwOp> {
    use RmwOp::*;
    #[rustfmt::skip]
    const OPS: [RmwOp; 23] = [
        Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub, FMax, FMin, UIncWrap, UDecWrap, USubCond,
        USubSat, FMaximum, FMinimum, FMaximumNum, FMinimumNum,
    ];
    codes::listed(&OPS, number, "an atomic operation")
}

impl Reader<'_> {
    /// `[type, type of the count, count, alignment and flags, address space?]`
    pub(super) fn alloca(&mut self, fields: &mut Fields) -> Result<Op> {
        let ty = self.next_type(fields)?;
        let count_type = self.next_type(fields)?;
        let count = self.value_of_type(ValueId::absolute(fields.number()?), count_type)?;
        self.function.parts.operands.push(count);

        // The alignment is in bits 4:0, continued in bits 10:8.
        let packed = fields.number()?;
        let align = alignment(packed & 0x1f | (packed >> 8 & 0x7) << 5)?;
        let number = if fields.is_empty() { self.default_alloca_space() } else { fields.number()? };
        // As in the text, space 0 counts as unstated. A stated private space would show that the module is not old.
        let space = if number == 0 { None } else { Some(self.builder.address_space(number, self.span)?) };
        Ok(self.builder.alloca(ty, align, space, &mut self.function.parts))
    }

    /// The data layout gives it as `A5`.
    fn default_alloca_space(&self) -> u64 {
        let mut parts = self.bitcode.tables.data_layout.split('-');
        parts.find_map(|part| part.strip_prefix('A')?.parse().ok()).unwrap_or(0)
    }

    /// `[pointer, type, alignment, volatile, (ordering, scope)?]`
    pub(super) fn load(&mut self, fields: &mut Fields) -> Result<Op> {
        self.push_operand(fields)?;
        self.function.parts.stated_type = self.next_type(fields)?;
        self.load_or_store(Op::Load, fields)
    }

    /// `[pointer, value, alignment, volatile, (ordering, scope)?]`
    pub(super) fn store(&mut self, fields: &mut Fields) -> Result<Op> {
        let pointer = self.operand_ref(fields)?;
        self.push_operand(fields)?;
        let pointer = self.make_operand(pointer)?;
        self.function.parts.operands.insert(0, pointer);
        self.load_or_store(Op::Store, fields)
    }

    fn load_or_store(&mut self, op: fn(Access) -> Op, fields: &mut Fields) -> Result<Op> {
        let [align, volatile] = fields.take_array()?;
        let mut access = if fields.is_empty() { Access::default() } else { self.atomic_access(fields)? };
        access.volatile = volatile != 0;
        self.with_alignment(op(access), align)
    }

    /// `[pointer, value, operation, volatile, ordering, scope, alignment?]`
    pub(super) fn atomic_rmw(&mut self, code: u64, fields: &mut Fields) -> Result<Op> {
        self.push_operand(fields)?;
        if code == inst::OLD_ATOMIC_RMW {
            // The value's type is the pointee's, which is not kept. It is needed only if the value lies ahead, and LLVM
            // writes it so only where a block comes before its dominator.
            let value = self.earlier_value(self.relative(fields.number()?))?;
            self.function.parts.operands.push(value);
        } else {
            self.push_operand(fields)?;
        }
        let [op, volatile] = fields.take_array()?;
        let access = Access { volatile: volatile != 0, ..self.atomic_access(fields)? };
        self.with_alignment(Op::AtomicRmw(rmw_op(op)?, access), fields.optional())
    }

    /// `[pointer, expected, new, volatile, ordering, scope, ordering on failure, weak, alignment?]`
    pub(super) fn cmpxchg(&mut self, fields: &mut Fields) -> Result<Op> {
        self.push_operand(fields)?;
        let ty = self.push_operand(fields)?;
        self.push_operand_of_type(fields, ty)?;
        let mut access = Access { volatile: fields.number()? != 0, ..self.atomic_access(fields)? };
        let [on_failure, _weak] = fields.take_array()?;
        access.ordering = covering_ordering(access.ordering, ordering(on_failure)?);
        self.with_alignment(Op::CmpXchg(access), fields.optional())
    }

    /// `[ordering, scope]`
    pub(super) fn fence(&mut self, fields: &mut Fields) -> Result<Op> {
        self.atomic_access(fields).map(Op::Fence)
    }

    /// Takes an ordering and a scope.
    fn atomic_access(&self, fields: &mut Fields) -> Result<Access> {
        let mut access = Access { ordering: ordering(fields.number()?)?, ..Access::default() };
        // The first two scopes are fixed, so a writer need not list them.
        match fields.number()? {
            0 => access.scope = Scope::SingleThread,
            1 => access.scope = Scope::System,
            number => {
                let name = self.bitcode.tables.sync_scopes.get(number as usize);
                build::set_sync_scope(&mut access, name.ok_or_else(|| corrupt("a scope is not defined"))?, self.span)?;
            }
        }
        Ok(access)
    }

    fn with_alignment(&self, op: Op, field: u64) -> Result<Op> {
        let align = alignment(field)?.unwrap_or_else(|| self.builder.default_align(op, &self.function.parts));
        Ok(op.with_access(Access { align, ..op.access().expect("the operation accesses memory") }))
    }
}
