//! Reads calls. An intrinsic is known by its name alone, declared or not, and its old forms become today's.

use super::constants::Raw;
use super::types::Ty;
use super::{Kind, Reader, Token, bare};
use crate::diag::{Error, Result, Span};
use crate::ir::*;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// What a call to `llvm.…` becomes.
#[derive(Clone, Copy)]
pub enum Meaning {
    Intrinsic(Intrinsic),
    /// A hint that nothing here uses.
    Dropped,
    /// Its first argument.
    Identity,
    SpaceCast,
    Atomic(RmwOp),
    MakeDescriptor,
    ToHalf,
    FromHalf,
    ReadRegister,
}

pub type Cache<'src> = FxHashMap<&'src str, Meaning>;

fn meaning(name: &str) -> Option<Meaning> {
    use Intrinsic::*;
    let name = name.strip_prefix("experimental.").unwrap_or(name);
    let intrinsic = match name {
        "dbg.value"
        | "dbg.declare"
        | "dbg.label"
        | "dbg.assign"
        | "dbg.addr"
        | "noalias.scope.decl"
        | "donothing"
        | "sideeffect"
        | "invariant.end"
        | "prefetch"
        | "var.annotation"
        | "fake.use"
        | "amdgcn.sched.barrier"
        | "amdgcn.sched.group.barrier"
        | "amdgcn.iglp.opt"
        | "amdgcn.unreachable"
        | "invariant.start" => return Some(Meaning::Dropped),
        "expect"
        | "expect.with.probability"
        | "launder.invariant.group"
        | "strip.invariant.group"
        | "ssa.copy"
        | "annotation"
        | "ptr.annotation" => return Some(Meaning::Identity),
        "amdgcn.addrspacecast.nonnull" => return Some(Meaning::SpaceCast),
        "amdgcn.atomic.inc" => return Some(Meaning::Atomic(RmwOp::UIncWrap)),
        "amdgcn.atomic.dec" => return Some(Meaning::Atomic(RmwOp::UDecWrap)),
        "amdgcn.ds.fadd" => return Some(Meaning::Atomic(RmwOp::FAdd)),
        "amdgcn.ds.fmin" => return Some(Meaning::Atomic(RmwOp::FMin)),
        "amdgcn.ds.fmax" => return Some(Meaning::Atomic(RmwOp::FMax)),
        "amdgcn.make.buffer.rsrc" => return Some(Meaning::MakeDescriptor),
        "convert.to.fp16" => return Some(Meaning::ToHalf),
        "convert.from.fp16" => return Some(Meaning::FromHalf),
        "read_register" | "read_volatile_register" => return Some(Meaning::ReadRegister),
        "nearbyint" | "roundeven" => Rint,
        "llrint" => LRint,
        "llround" => LRound,
        "memcpy.inline" => Memcpy,
        "memset.inline" => Memset,
        "ubsantrap" => Trap,
        "amdgcn.raw.ptr.buffer.load" => RawBufferLoad,
        "amdgcn.raw.ptr.buffer.store" => RawBufferStore,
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
        _ => Intrinsic::from_name(name)?,
    };
    Some(Meaning::Intrinsic(intrinsic))
}

/// A name without its last part, if that part names a type.
fn without_suffix(name: &str) -> Option<&str> {
    let (stem, suffix) = name.rsplit_once('.')?;
    let is_type = matches!(suffix.as_bytes(), [b'i' | b'f' | b'v' | b'p' | b'a', b'0'..=b'9', ..] | [b'<', ..])
        || matches!(suffix, "bf16" | "half" | "bfloat" | "float" | "double")
        || suffix.starts_with("sl_");
    is_type.then_some(stem)
}

fn unknown_intrinsic(name: &str, at: Span) -> Error {
    let is_graphics = ["image", "interp", "exp", "kill", "wqm", "ps"]
        .iter()
        .any(|family| name.strip_prefix("llvm.amdgcn.").is_some_and(|rest| rest.split('.').next() == Some(family)));
    let error = Error::new(at, format!("the intrinsic `{name}` is not supported"));
    if is_graphics || name.starts_with("llvm.SI.") {
        return error.with_help("gcnc compiles compute kernels: it has no images, samplers or graphics shaders");
    }
    error
}

impl Reader<'_> {
    pub fn argument(&mut self, ty: Type, attrs: Option<usize>, raw: Raw) -> Result<()> {
        let param = if let Some(start) = attrs { self.take_attributes(start)?.param } else { Param::default() };
        self.params.push(Param { ty, ..param });
        // Arguments wait here, since the members of a constant callee may lie under them on the stack.
        let value = self.value(ty, raw)?;
        self.arguments.push(value);
        Ok(())
    }

    pub fn call_result(&mut self, at: Span, result: Ty, variadic: bool) -> Result<Type> {
        self.variadic_call = variadic;
        self.resolve(result, at)
    }

    pub fn asm(&mut self, word: Token, side_effects: bool, text: Token, constraints: Token) -> Raw {
        let asm = InlineAsm { text: self.string(text), constraints: self.string(constraints), side_effects };
        Raw::Asm(word.span(), self.module.asms.push(asm))
    }

    pub fn call(&mut self, result: Type, callee: Raw, suffix: Option<usize>) -> Result<(Op, Flags)> {
        let at = self.span_of(callee);
        std::mem::swap(&mut self.operands, &mut self.arguments);
        self.stated = result;
        let intrinsic = match callee {
            Raw::Token(name @ Token { kind: Kind::Global, .. }) => {
                Some(bare(self.text(name))).filter(|name| name.starts_with("llvm."))
            }
            _ => None,
        };
        let after = suffix.map(|start| self.take_attributes(start)).transpose()?;
        let before = self.take_attributes(0)?;
        self.result_range = before.range;
        let mut flags = before.flags;
        let op = if let Some(name) = intrinsic {
            let meaning = match self.intrinsics.entry(name) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(unknown) => {
                    let mut stems = std::iter::successors(Some(&name["llvm.".len()..]), |name| without_suffix(name));
                    *unknown.insert(stems.find_map(meaning).ok_or_else(|| unknown_intrinsic(name, at))?)
                }
            };
            self.ensure_block(at)?;
            // These intrinsics always were the bare instruction.
            if let Meaning::Atomic(_) = meaning {
                flags = Flags::NO_FINE_GRAINED_MEMORY;
            }
            let op = self.upgrade(meaning, at);
            op.ok_or_else(|| Error::new(at, format!("these are not the arguments of `{name}`")))?
        } else if let Raw::Asm(_, asm) = callee {
            Op::Asm(asm)
        } else {
            let result = Param { ty: result, ..before.param };
            let after = after.unwrap_or_default();
            let site = CallSite { result, params: self.params.clone(), attrs: after.function };
            let site = self.module.call_sites.push(site);
            self.groups.of_calls.extend(after.groups.iter().map(|&group| (site, group)));
            self.symbols.variadic_calls.extend(self.variadic_call.then_some((site, at)));
            // Once all symbols are known, `link` makes direct the calls that can be.
            self.push(Type::Ptr(before.space.unwrap_or(AddrSpace::Flat)), callee)?;
            Op::CallIndirect(site)
        };
        self.params.clear();
        (self.metadata_argument, self.variadic_call) = (None, false);
        Ok((op, flags))
    }

    /// Puts the operands in today's form, and gives the operation. Fails if there are too few to do that.
    fn upgrade(&mut self, meaning: Meaning, at: Span) -> Option<Op> {
        Some(match meaning {
            Meaning::Intrinsic(intrinsic) => {
                self.upgrade_arguments(intrinsic)?;
                Op::Intrinsic(intrinsic)
            }
            Meaning::Dropped if self.stated == Type::Void => {
                self.operands.clear();
                Op::Intrinsic(Intrinsic::Assume)
            }
            Meaning::Dropped => {
                self.operands = vec![self.body.poison(self.stated)];
                Op::Freeze
            }
            Meaning::Identity => {
                self.operands.truncate(1);
                Op::Bitcast
            }
            Meaning::SpaceCast => Op::AddrSpaceCast,
            Meaning::Atomic(op) => {
                let argument = |index: usize| self.operands.get(index).and_then(|&value| self.body.int(value));
                let ordering = match argument(2) {
                    Some(2) => Ordering::Monotonic,
                    Some(4) => Ordering::Acquire,
                    Some(5) => Ordering::Release,
                    Some(6) => Ordering::AcqRel,
                    _ => Ordering::SeqCst,
                };
                let (align, volatile) = (self.module.types.align(self.stated), argument(4) == Some(1));
                self.operands.truncate(2);
                Op::AtomicRmw(op, Access { align, volatile, ordering, scope: Scope::Agent, one_space: false })
            }
            Meaning::MakeDescriptor => self.make_descriptor(at)?,
            Meaning::ToHalf => self.through_half(Op::FpTrunc, Op::Bitcast, at)?,
            Meaning::FromHalf => self.through_half(Op::Bitcast, Op::FpExt, at)?,
            Meaning::ReadRegister => {
                // The name's node may come later, so `apply_metadata` fills it in.
                self.metadata.attached.push((super::metadata::Kind::Register, self.metadata_argument?));
                Op::ReadRegister(NamedRegister::Exec)
            }
        })
    }

    /// Adds an instruction before the one that is being read.
    fn precede(&mut self, op: Op, ty: Type, operands: &[Value], at: Span) -> Value {
        let inst = self.body.create(op, ty, operands, Flags::empty(), at);
        self.append(inst);
        inst
    }

    fn through_half(&mut self, first: Op, second: Op, at: Span) -> Option<Op> {
        self.operands[0] = self.precede(first, Type::Half, &[*self.operands.first()?], at);
        Some(second)
    }

    /// A descriptor is 48 bits of address, 16 of stride, and a dword each of size and flags.
    fn make_descriptor(&mut self, at: Span) -> Option<Op> {
        let [base, stride, size, flags] = self.operands[..].try_into().ok()?;
        let (words, dwords) = (Type::vector(Type::I16, 8), Type::vector(Type::I32, 4));
        let [size_place, last_place] = [2, 3].map(|index| self.body.const_bits(Type::I32, index));
        let address = self.precede(Op::PtrToInt, Type::Int(128), &[base], at);
        let address = self.precede(Op::Bitcast, words, &[address], at);
        let strided = self.precede(Op::InsertElement, words, &[address, stride, last_place], at);
        let strided = self.precede(Op::Bitcast, dwords, &[strided], at);
        let size = if self.body.ty(size) == Type::I32 { size } else { self.precede(Op::Trunc, Type::I32, &[size], at) };
        self.operands =
            vec![self.precede(Op::InsertElement, dwords, &[strided, size, size_place], at), flags, last_place];
        Some(Op::InsertElement)
    }

    fn upgrade_arguments(&mut self, intrinsic: Intrinsic) -> Option<()> {
        let operands = &mut self.operands;
        match intrinsic {
            Intrinsic::Assume if operands.is_empty() => return None,
            Intrinsic::Trap => operands.clear(),
            Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd if operands.len() == 2 => drop(operands.remove(0)),
            Intrinsic::ObjectSize if operands.len() < 4 => operands.resize(4, self.body.const_bool(false)),
            Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset => {
                // Before LLVM 7, one argument gave the alignment of both pointers.
                let shared = if operands.len() == 5 { self.body.int(operands.remove(3))? as u64 } else { 0 };
                for param in self.params.get(..if intrinsic == Intrinsic::Memset { 1 } else { 2 })? {
                    let align = param.align.unwrap_or(Align::of(shared.max(1)));
                    operands.push(self.body.const_bits(Type::I32, align.bytes().min(1 << 30).into()));
                }
            }
            _ => {}
        }
        Some(())
    }
}
