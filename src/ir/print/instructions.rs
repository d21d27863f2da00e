//! Prints blocks and their instructions.

use super::Printer;
use super::syntax::{keywords, list, number, space_number};
use crate::ir::{Access, Block, Flags, Inst, Op, Scope, Value};
use std::fmt::{self, Display, Formatter};

/// The flags that LLVM has as metadata with no contents that matter.
const METADATA_FLAGS: [(Flags, &str); 7] = [
    (Flags::INVARIANT, "!invariant.load !{}"),
    (Flags::NONTEMPORAL, "!nontemporal !{i32 1}"),
    (Flags::NOCLOBBER, "!amdgpu.noclobber !{}"),
    (Flags::NOUNDEF, "!noundef !{}"),
    (Flags::NO_REMOTE_MEMORY, "!amdgpu.no.remote.memory !{}"),
    (Flags::NO_FINE_GRAINED_MEMORY, "!amdgpu.no.fine.grained.memory !{}"),
    (Flags::IGNORE_DENORMAL_MODE, "!amdgpu.ignore.denormal.mode !{}"),
];

impl Printer<'_> {
    pub(super) fn write_blocks(&self, out: &mut Formatter) -> fmt::Result {
        for (block, data) in &self.body.blocks {
            let label = &self.names.blocks[block];
            if block != Block::ENTRY {
                writeln!(out, "\n{label}:")?;
            } else if !label.starts_with(|first: char| first.is_ascii_digit()) {
                writeln!(out, "{label}:")?;
            }
            for &inst in data.insts.iter().filter(|&&inst| !self.is_inline(inst)) {
                writeln!(out, "  {}", self.instruction(inst, block))?;
            }
        }
        Ok(())
    }

    /// An instruction of a block.
    pub fn instruction(&self, inst: Value, block: Block) -> impl Display {
        fmt::from_fn(move |out| {
            let name = &self.names.values[inst];
            if !name.is_empty() {
                write!(out, "%{name} = ")?;
            }
            write!(out, "{}{}", self.body.op(inst).keyword(), self.flags(inst))?;
            self.write_operands(inst, block, out)?;
            self.write_attachments(inst, out)
        })
    }

    /// Those of an instruction's flags that LLVM allows on it, each after a space.
    pub(super) fn flags(&self, inst: Value) -> String {
        let Inst { op, ty, flags, .. } = self.body[inst];
        let allowed = match op {
            Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Trunc => Flags::NUW | Flags::NSW,
            Op::UDiv | Op::SDiv | Op::LShr | Op::AShr => Flags::EXACT,
            Op::Or => Flags::DISJOINT,
            Op::ZExt | Op::UiToFp => Flags::NNEG,
            Op::ICmp(_) => Flags::SAMESIGN,
            Op::Gep(_) => Flags::INBOUNDS | Flags::NUW | Flags::NSW,
            _ if op.takes_fast_math_flags(ty) => Flags::FAST,
            _ if ty.is_float() && (op == Op::Phi || op.is_written_as_call()) => Flags::FAST,
            _ => Flags::empty(),
        };
        let shown = flags & allowed;
        match op {
            Op::Gep(_) => keywords(shown).to_string().replace("nsw", "nusw"),
            _ if shown == Flags::FAST => " fast".to_owned(),
            _ => keywords(shown).to_string(),
        }
    }

    /// Writes all that stands between an instruction's flags and its attachments.
    fn write_operands(&self, inst: Value, block: Block, out: &mut Formatter) -> fmt::Result {
        let types = &self.module.types;
        let op = self.body.op(inst);
        let operands = self.body.operands(inst);
        match (op, operands) {
            (Op::ICmp(predicate), &[x, y]) => write!(out, " {} {}, {}", predicate.name(), self.typed(x), self.value(y)),
            (Op::FCmp(predicate), &[x, y]) => write!(out, " {} {}, {}", predicate.name(), self.typed(x), self.value(y)),
            (_, &[x, y]) if op.is_int_binary() || op.is_float_binary() => {
                write!(out, " {}, {}", self.typed(x), self.value(y))
            }
            _ if op.is_cast() => write!(out, " {} to {}", self.typed_list(operands), self.type_of(inst)),
            (Op::ExtractValue, _) => write!(out, " {}, {}", self.typed(operands[0]), self.indices(&operands[1..])),
            (Op::InsertValue, _) => {
                write!(out, " {}, {}", self.typed_list(&operands[..2]), self.indices(&operands[2..]))
            }
            (Op::Gep(source), _) => write!(out, " {}, {}", types.name(source), self.typed_list(operands)),
            (Op::Alloca(object, align), &[count]) => {
                write!(out, " {}", types.name(object))?;
                if self.body.int(count) != Some(1) {
                    write!(out, ", {}", self.typed(count))?;
                }
                write!(out, ", align {}, addrspace({})", align.bytes(), space_number(self.body.ty(inst)))
            }
            (Op::Fence(access), _) => write_ordering(access, out),
            _ if let Some(access) = op.access() => self.write_access(inst, access, out),
            _ if op.is_written_as_call() => self.write_call(inst, out),
            (Op::Phi, _) => self.write_phi(inst, block, out),
            (Op::Br, _) => write!(out, " {}", self.target(inst, 0)),
            (Op::CondBr, _) => {
                write!(out, " {}, {}, {}", self.typed_list(operands), self.target(inst, 0), self.target(inst, 1))
            }
            (Op::Switch, _) => self.write_switch(inst, out),
            (Op::Ret, []) => out.write_str(" void"),
            (_, []) => Ok(()),
            _ => write!(out, " {}", self.typed_list(operands)),
        }
    }

    fn indices(&self, indices: &[Value]) -> impl Display {
        list(indices.iter().map(|&index| self.value(index)))
    }

    fn target(&self, branch: Value, index: usize) -> String {
        format!("label %{}", self.names.blocks[self.body.labels(branch)[index]])
    }

    fn write_switch(&self, switch: Value, out: &mut Formatter) -> fmt::Result {
        let operands = self.body.operands(switch);
        writeln!(out, " {}, {} [", self.typed(operands[0]), self.target(switch, 0))?;
        for (index, &case) in operands.iter().enumerate().skip(1) {
            writeln!(out, "    {}, {}", self.typed(case), self.target(switch, index))?;
        }
        out.write_str("  ]")
    }

    /// Writes an entry once for each edge from its block, as LLVM requires.
    fn write_phi(&self, phi: Value, block: Block, out: &mut Formatter) -> fmt::Result {
        let body = self.body;
        let mut entries = Vec::new();
        for (predecessor, value) in body.incoming(phi) {
            let targets = body[predecessor].insts.last().map_or(&[][..], |&last| body.labels(last));
            let edges = targets.iter().filter(|&&target| target == block).count();
            let entry = format!("[ {}, %{} ]", self.value(value), self.names.blocks[predecessor]);
            entries.extend(std::iter::repeat_n(entry, edges.max(1)));
        }
        write!(out, " {} {}", self.type_of(phi), entries.join(", "))
    }

    fn write_access(&self, inst: Value, access: Access, out: &mut Formatter) -> fmt::Result {
        let op = self.body.op(inst);
        let operands = self.body.operands(inst);
        if access.is_atomic() && matches!(op, Op::Load(_) | Op::Store(_)) {
            out.write_str(" atomic")?;
        }
        if access.volatile {
            out.write_str(" volatile")?;
        }
        match op {
            Op::Load(_) => write!(out, " {}, {}", self.type_of(inst), self.typed_list(operands))?,
            Op::Store(_) => write!(out, " {}, {}", self.typed(operands[1]), self.typed(operands[0]))?,
            Op::AtomicRmw(op, _) => write!(out, " {} {}", op.name(), self.typed_list(operands))?,
            _ => write!(out, " {}", self.typed_list(operands))?,
        }
        write_ordering(access, out)?;
        // A `cmpxchg` also states an ordering for when it fails.
        if let Op::CmpXchg(_) = op {
            out.write_str(if access.ordering.acquires() { " acquire" } else { " monotonic" })?;
        }
        write!(out, ", align {}", access.align.bytes())
    }

    fn write_attachments(&self, inst: Value, out: &mut Formatter) -> fmt::Result {
        let Inst { op, ty, flags, .. } = self.body[inst];
        if let Some(range) = self.body.ranges.get(&inst)
            && (matches!(op, Op::Load(_)) || op.is_written_as_call())
        {
            let name = self.module.types.name(ty.scalar());
            let [low, high] = [range.low, range.high].map(|bound| number(ty.scalar(), bound.into()));
            write!(out, ", !range !{{{name} {low}, {name} {high}}}")?;
        }
        if ty.is_float()
            && let Some((_, ulps)) = Flags::ACCURACIES.iter().rfind(|(flag, _)| flags.contains(*flag))
        {
            write!(out, ", !fpmath !{{float {ulps:.1}}}")?;
        }
        for (flag, attachment) in METADATA_FLAGS {
            if flags.contains(flag) {
                write!(out, ", {attachment}")?;
            }
        }
        Ok(())
    }
}

/// Writes the scope and the ordering of an access, where they are not the defaults.
fn write_ordering(access: Access, out: &mut Formatter) -> fmt::Result {
    match access.scope {
        Scope::System if access.one_space => out.write_str(" syncscope(\"one-as\")")?,
        Scope::System => {}
        scope if access.one_space => write!(out, " syncscope(\"{}-one-as\")", scope.name())?,
        scope => write!(out, " syncscope(\"{}\")", scope.name())?,
    }
    if access.is_atomic() {
        write!(out, " {}", access.ordering.name())?;
    }
    Ok(())
}
