//! Resolves calls of `llvm.…` to operations, and upgrades their old names and forms.
//!
//! An intrinsic is known by its name alone, declared or not. Its operands decide its types, so the suffixes of the name
//! are ignored.

use super::buffer_intrinsics::BufferIntrinsic;
use super::metadata::AttachmentKind;
use super::{Attachment, InstParts, Metadata, ModuleBuilder, Operation};
use crate::diag::{Error, Result, Span};
use crate::ir::intrinsic::composite::{Composite, Request};
use crate::ir::{Access, Align, Flags, Intrinsic, NamedRegister, Op, Ordering, Param, RmwOp, Scope, Type, Value};
use crate::limits;
use rustc_hash::FxHashMap;

/// What a call of an intrinsic states, besides its [`InstParts`].
pub struct IntrinsicCall<'a, 'src> {
    /// With `llvm.` and any type suffixes.
    pub name: &'src str,
    pub span: Span,
    pub flags: Flags,
    /// One for each argument that is a value.
    pub params: &'a [Param],
    /// The arguments that are metadata.
    pub metadata: &'a [Metadata],
}

impl IntrinsicCall<'_, '_> {
    fn wrong_arguments(&self) -> Error {
        Error::new(self.span, format!("these are not the arguments of `{}`", self.name))
    }
}

/// The values that may stand for one call before they count against a limit.
const ORDINARY_COMPOSITE_SIZE: u64 = 64;

/// What a call of an intrinsic becomes.
#[derive(Clone, Copy)]
pub enum Meaning {
    Intrinsic(Intrinsic),
    Composite(Composite),
    /// Nothing: it is a hint that gcnc does not use.
    Dropped,
    /// Its first argument.
    Identity,
    AddrSpaceCast,
    AtomicRmw(RmwOp),
    Buffer(BufferIntrinsic),
    ToHalf,
    FromHalf,
    ReadRegister,
}

/// The meanings of the full names that have been called so far.
pub type IntrinsicCache<'src> = FxHashMap<&'src str, Meaning>;

/// The meaning of a name with neither `llvm.` nor type suffixes.
fn meaning_of_stem(stem: &str) -> Option<Meaning> {
    if let Some(intrinsic) = Intrinsic::from_name(stem) {
        return Some(Meaning::Intrinsic(intrinsic));
    }
    let stem = stem.strip_prefix("experimental.").unwrap_or(stem);
    if let Some(composite) = Composite::from_name(stem) {
        return Some(Meaning::Composite(composite));
    }
    Some(match stem {
        "dbg.value" | "dbg.declare" | "dbg.label" | "dbg.assign" | "dbg.addr" => Meaning::Dropped,
        "invariant.start" | "invariant.end" | "noalias.scope.decl" | "var.annotation" => Meaning::Dropped,
        "donothing" | "sideeffect" | "fake.use" | "prefetch" | "amdgcn.unreachable" => Meaning::Dropped,
        "va_end" | "pseudoprobe" | "codeview.annotation" | "reloc.none" => Meaning::Dropped,
        // Lanes meet again as early as they can, whatever these tokens say.
        "convergence.entry" | "convergence.anchor" | "convergence.loop" => Meaning::Dropped,
        "expect" | "expect.with.probability" | "annotation" | "ptr.annotation" => Meaning::Identity,
        "launder.invariant.group" | "strip.invariant.group" | "ssa.copy" => Meaning::Identity,
        "amdgcn.addrspacecast.nonnull" => Meaning::AddrSpaceCast,
        "amdgcn.atomic.inc" => Meaning::AtomicRmw(RmwOp::UIncWrap),
        "amdgcn.atomic.dec" => Meaning::AtomicRmw(RmwOp::UDecWrap),
        "amdgcn.ds.fadd" => Meaning::AtomicRmw(RmwOp::FAdd),
        "amdgcn.ds.fmin" => Meaning::AtomicRmw(RmwOp::FMin),
        "amdgcn.ds.fmax" => Meaning::AtomicRmw(RmwOp::FMax),
        "amdgcn.global.atomic.fadd" | "amdgcn.flat.atomic.fadd" => Meaning::AtomicRmw(RmwOp::FAdd),
        "amdgcn.global.atomic.fmin" | "amdgcn.flat.atomic.fmin" => Meaning::AtomicRmw(RmwOp::FMin),
        "amdgcn.global.atomic.fmax" | "amdgcn.flat.atomic.fmax" => Meaning::AtomicRmw(RmwOp::FMax),
        "amdgcn.global.atomic.csub" => Meaning::AtomicRmw(RmwOp::USubSat),
        "amdgcn.atomic.cond.sub.u32" => Meaning::AtomicRmw(RmwOp::USubCond),
        "amdgcn.dead" => Meaning::Dropped,
        _ if let Some(intrinsic) = BufferIntrinsic::named(stem) => Meaning::Buffer(intrinsic),
        "convert.to.fp16" => Meaning::ToHalf,
        "convert.from.fp16" => Meaning::FromHalf,
        "read_register" | "read_volatile_register" => Meaning::ReadRegister,
        _ => Meaning::Intrinsic(synonym(stem).or_else(|| Intrinsic::from_name(stem))?),
    })
}

/// The intrinsic of the table that does the same as another on this target.
fn synonym(stem: &str) -> Option<Intrinsic> {
    use Intrinsic::*;
    Some(match stem {
        "nearbyint" | "roundeven" => Rint,
        "llrint" => LRint,
        "llround" => LRound,
        "memcpy.inline" => Memcpy,
        "memset.inline" => Memset,
        "ubsantrap" => Trap,
        "readsteadycounter" => MemRealTime,
        "stackaddress" => StackSave,
        "amdgcn.wwm" => WholeWave,
        "amdgcn.global.load.lds" => LoadToLds,
        "amdgcn.ldexp" => Ldexp,
        "amdgcn.alignbit" => Fshr,
        "vector.reduce.v2.fadd" => ReduceFAdd,
        "vector.reduce.v2.fmul" => ReduceFMul,
        "r600.read.tidig.x" => WorkitemIdX,
        "r600.read.tidig.y" => WorkitemIdY,
        "r600.read.tidig.z" => WorkitemIdZ,
        "r600.read.tgid.x" => WorkgroupIdX,
        "r600.read.tgid.y" => WorkgroupIdY,
        "r600.read.tgid.z" => WorkgroupIdZ,
        _ => return None,
    })
}

/// The meaning of a full name. Suffixes come off one at a time, since a stem such as `amdgcn.cvt.pk.i16` may itself end
/// in the name of a type.
fn meaning_of_name(name: &str) -> Option<Meaning> {
    let mut stem = name.strip_prefix("llvm.")?;
    loop {
        if let Some(meaning) = meaning_of_stem(stem) {
            return Some(meaning);
        }
        let (shorter, suffix) = stem.rsplit_once('.')?;
        if !is_type_suffix(suffix) {
            return None;
        }
        stem = shorter;
    }
}

/// Whether part of a name is a type, as LLVM mangles it (`v4f32`) or as tinygrad spells it (`float`, `<4 x float>`).
fn is_type_suffix(suffix: &str) -> bool {
    matches!(suffix.as_bytes(), [b'i' | b'f' | b'v' | b'p' | b'a', b'0'..=b'9', ..] | [b'<', ..])
        || matches!(suffix, "bf16" | "half" | "bfloat" | "float" | "double" | "ptr")
        || suffix.starts_with("sl_")
}

pub fn unknown_intrinsic(name: &str, span: Span) -> Error {
    let error = Error::new(span, format!("the intrinsic `{name}` is not supported"));
    let family = name.strip_prefix("llvm.amdgcn.").and_then(|rest| rest.split('.').next());
    if matches!(family, Some("image" | "interp" | "exp" | "kill" | "wqm" | "ps")) || name.starts_with("llvm.SI.") {
        return error.with_help("gcnc compiles compute kernels: it has no images, samplers or graphics shaders");
    }
    if name.starts_with("llvm.experimental.constrained.") {
        return error.with_help("only sums, products, `fma`, `ldexp` and conversions can round other than to nearest");
    }
    error
}

impl<'src> ModuleBuilder<'src> {
    /// The operation that a call of an intrinsic becomes, or `None` if the call is dropped. It puts the operands in
    /// `parts` into the form that the operation takes, and may append instructions to the open block to do so.
    pub fn intrinsic_call(
        &mut self,
        call: IntrinsicCall<'_, 'src>,
        parts: &mut InstParts,
    ) -> Result<Option<Operation>> {
        let Some(meaning) = self.meaning(call.name) else { return self.call_unknown_intrinsic(&call, parts).map(Some) };
        let flags = match meaning {
            Meaning::Dropped if parts.stated_type == Type::Void => return Ok(None),
            Meaning::Composite(composite) => return self.expand_composite(composite, &call, parts),
            // These intrinsics always gave the bare instruction, and never a compare-and-swap loop.
            Meaning::AtomicRmw(_) => Flags::NO_FINE_GRAINED_MEMORY,
            _ => call.flags,
        };
        match self.upgrade(meaning, &call, parts) {
            Some(op) => Ok(Some(Operation { op, flags })),
            None => Err(call.wrong_arguments()),
        }
    }

    /// Appends the operations that stand for a call, and gives one that passes on their result.
    fn expand_composite(
        &mut self,
        composite: Composite,
        call: &IntrinsicCall<'_, 'src>,
        parts: &mut InstParts,
    ) -> Result<Option<Operation>> {
        let text = call.metadata.first().and_then(|&node| self.metadata_text(node)).unwrap_or_default().to_owned();
        let ty = parts.stated_type;
        let request =
            Request { types: &self.module.types, ty, args: &parts.operands, params: call.params, text: &text };
        if !composite.rounds_as_asked(request) {
            return self.call_unknown_intrinsic(call, parts).map(Some);
        }

        let values_before = self.body.value_count();
        let result = self.append_with_types(call.span, |b, types| {
            b.flags = call.flags & Flags::FAST;
            composite.expand(b, Request { types, ty, args: &parts.operands, params: call.params, text: &text })
        });
        let made = (self.body.value_count() - values_before) as u64;
        self.composite_excess += made.saturating_sub(ORDINARY_COMPOSITE_SIZE);
        limits::LANEWISE_INTRINSICS.check(self.composite_excess, call.span)?;

        let result = result.ok_or_else(|| call.wrong_arguments())?;
        if ty == Type::Void {
            parts.operands.clear();
            return Ok(None);
        }
        Ok(Some(self.pass_on(result, parts)))
    }

    fn meaning(&mut self, name: &'src str) -> Option<Meaning> {
        if let Some(&known) = self.intrinsics.get(name) {
            return Some(known);
        }
        let meaning = meaning_of_name(name)?;
        self.intrinsics.insert(name, meaning);
        Some(meaning)
    }

    /// Puts the operands into today's form, and gives the operation. It gives `None` if operands are missing.
    fn upgrade(&mut self, meaning: Meaning, call: &IntrinsicCall, parts: &mut InstParts) -> Option<Op> {
        let operands = &mut parts.operands;
        Some(match meaning {
            Meaning::Intrinsic(intrinsic) => {
                self.upgrade_arguments(intrinsic, call.params, operands)?;
                Op::Intrinsic(intrinsic)
            }
            Meaning::Composite(_) => return None,
            // hint(…)  =>  freeze poison
            Meaning::Dropped => {
                *operands = vec![self.body.poison(parts.stated_type)];
                Op::Freeze
            }
            // hint(x, …)  =>  bitcast x
            Meaning::Identity => {
                operands.truncate(1);
                Op::Bitcast
            }
            Meaning::AddrSpaceCast => Op::AddrSpaceCast,
            Meaning::AtomicRmw(op) => {
                let access = self.old_atomic_access(operands, parts.stated_type);
                operands.truncate(2);
                Op::AtomicRmw(op, access)
            }
            Meaning::Buffer(intrinsic) => self.buffer_call(intrinsic, parts, call.span)?,
            // convert.to.fp16(x)  =>  bitcast (fptrunc x to half) to i16
            Meaning::ToHalf => {
                let operand = operands.first_mut()?;
                *operand = self.emit(Op::FpTrunc, Type::Half, &[*operand], call.span);
                Op::Bitcast
            }
            // convert.from.fp16(x)  =>  fpext (bitcast x to half)
            Meaning::FromHalf => {
                let operand = operands.first_mut()?;
                *operand = self.emit(Op::Bitcast, Type::Half, &[*operand], call.span);
                Op::FpExt
            }
            // The node with the register's name may be defined later, so the register is filled in with the metadata.
            Meaning::ReadRegister => {
                parts
                    .attachments
                    .push(Attachment { kind: AttachmentKind::RegisterName, node: *call.metadata.first()? });
                Op::ReadRegister(NamedRegister::Exec)
            }
        })
    }

    /// Appends an instruction to the open block, ahead of the call that is being upgraded.
    pub(super) fn emit(&mut self, op: Op, ty: Type, operands: &[Value], span: Span) -> Value {
        let inst = self.body.create(op, ty, operands, Flags::empty(), span);
        self.append(inst);
        inst
    }

    /// The access of an old atomic intrinsic, whose operands are `[pointer, value, ordering, scope, volatile]`. The
    /// oldest form has only the first two.
    fn old_atomic_access(&self, operands: &[Value], ty: Type) -> Access {
        let immediate = |index: usize| operands.get(index).and_then(|&operand| self.body.int(operand));
        let ordering = match immediate(2) {
            Some(2) => Ordering::Monotonic,
            Some(4) => Ordering::Acquire,
            Some(5) => Ordering::Release,
            Some(6) => Ordering::AcqRel,
            _ => Ordering::SeqCst,
        };
        let volatile = immediate(4) == Some(1);
        Access { align: self.types().align(ty), volatile, ordering, scope: Scope::Agent, one_space: false }
    }

    /// Gives an intrinsic the arguments that its row in the table has.
    fn upgrade_arguments(&mut self, intrinsic: Intrinsic, params: &[Param], operands: &mut Vec<Value>) -> Option<()> {
        match intrinsic {
            // `ubsantrap` has an argument.
            Intrinsic::Trap => operands.clear(),
            // Before LLVM 22, a size came first.
            Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd if operands.len() == 2 => {
                operands.remove(0);
            }
            Intrinsic::ObjectSize if operands.len() < 4 => operands.resize(4, self.body.const_bool(false)),
            _ => {}
        }
        self.append_alignments(intrinsic, params, operands)
    }

    /// Turns the alignments of a memory intrinsic's pointers into operands.
    fn append_alignments(&mut self, intrinsic: Intrinsic, params: &[Param], operands: &mut Vec<Value>) -> Option<()> {
        use Intrinsic::*;
        // One argument gave the alignment of all pointers: before LLVM 7 in a transfer, and before 22 in a masked access.
        let old_position = match (intrinsic, operands.len()) {
            (Memcpy | Memmove | Memset, 5) => Some(3),
            (MaskedLoad | MaskedGather, 4) => Some(1),
            (MaskedStore | MaskedScatter, 4) => Some(2),
            _ => None,
        };
        let mut shared = Align::ONE;
        if let Some(position) = old_position {
            let bytes = self.body.int(operands.remove(position))? as u64;
            shared = Align::of(bytes.max(1));
        }
        for &position in intrinsic.aligned_pointers() {
            // The operand is an i32, and a smaller alignment is still true.
            let bytes = params.get(position)?.align.unwrap_or(shared).bytes().min(1 << 30);
            operands.push(self.body.const_bits(Type::I32, bytes.into()));
        }
        Some(())
    }
}
