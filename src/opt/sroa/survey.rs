//! Finds which pointers point where into the entry block's allocas, and how each alloca is used.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::{derives_address, is_mem_intrinsic};
use crate::graph::Cfg;
use crate::ir::{Align, Block, Body, GepTerm, Intrinsic, Op, Type, Types, Value};

/// The most bytes that one access to a promoted alloca may have.
const MAX_ACCESS_BYTES: u64 = 1024;
/// The most bytes that a promoted alloca may have, so that its offsets fit an i32.
const MAX_ALLOCA_BYTES: u64 = i32::MAX as u64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct AllocaId(u32);
entity_impl!(AllocaId, "alloca");

/// `offset` bytes into an alloca, plus perhaps a variable number of bytes.
#[derive(Clone, Copy)]
pub struct Address {
    pub alloca: AllocaId,
    pub offset: i64,
    /// The known alignment of the variable part, if there is one.
    pub index_align: Option<Align>,
}

pub struct LoadOrStore {
    pub address: Address,
    pub ty: Type,
    pub align: Align,
}

pub struct Alloca {
    pub inst: Value,
    pub ty: Type,
    pub size: u64,
    pub align: Align,
    /// Something else than a plain access inside its bounds uses its address.
    pub escapes: bool,
    pub is_read: bool,
    /// Some access has a variable index.
    pub is_indexed: bool,
    /// A `memcpy`, `memmove` or `memset` touches it.
    pub has_mem_intrinsic: bool,
    pub accesses: Vec<LoadOrStore>,
}

pub struct Survey {
    pub allocas: PrimaryMap<AllocaId, Alloca>,
    pub addresses: SecondaryMap<Value, Option<Address>>,
}

impl Survey {
    pub fn new(body: &Body, types: &Types, cfg: &Cfg<Block>) -> Survey {
        let mut survey = Survey { allocas: PrimaryMap::new(), addresses: SecondaryMap::new() };
        for &inst in &body[Block::ENTRY].insts {
            if let Some(alloca) = describe_alloca(body, types, inst) {
                let alloca = survey.allocas.push(alloca);
                survey.addresses[inst] = Some(Address { alloca, offset: 0, index_align: None });
            }
        }

        let insts = cfg.reverse_postorder().iter().flat_map(|&block| &body[block].insts);
        // Phis are visited again at the end, since their operands may be defined after them.
        let phis = body.blocks.keys().flat_map(|block| body.phis(block));
        for &inst in insts.chain(phis) {
            for (position, &operand) in body.operands(inst).iter().enumerate() {
                if let Some(address) = survey.addresses[operand] {
                    let is_understood = survey.note_use(body, types, inst, position, address);
                    survey.allocas[address.alloca].escapes |= !is_understood;
                }
            }
        }
        survey
    }

    /// Records that an instruction has an address as its operand at `position`. Returns whether that use is understood.
    fn note_use(&mut self, body: &Body, types: &Types, inst: Value, position: usize, address: Address) -> bool {
        let op = body.op(inst);
        if derives_address(op) {
            self.addresses[inst] = derived_address(body, types, inst, address);
            return self.addresses[inst].is_some();
        }

        let alloca = &mut self.allocas[address.alloca];
        let size = match (op, body.operands(inst)) {
            (Op::Intrinsic(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd), _) => return true,
            (Op::Load(access), _) if access.is_plain() => {
                alloca.is_read = true;
                alloca.accesses.push(LoadOrStore { address, ty: body.ty(inst), align: access.align });
                types.store_size(body.ty(inst))
            }
            (Op::Store(access), &[_, value]) if position == 0 && access.is_plain() => {
                alloca.accesses.push(LoadOrStore { address, ty: body.ty(value), align: access.align });
                types.store_size(body.ty(value))
            }
            (_, &[_, _, length, volatile, ..]) if is_mem_intrinsic(op) && body.int(volatile) == Some(0) => {
                alloca.is_read |= position == 1;
                alloca.has_mem_intrinsic = true;
                body.int(length).and_then(|length| u64::try_from(length).ok()).unwrap_or(u64::MAX)
            }
            _ => return false,
        };

        // An access with a variable index is taken to be in bounds, if it can be.
        alloca.is_indexed |= address.index_align.is_some();
        let start = if address.index_align.is_some() { 0 } else { address.offset };
        size <= MAX_ACCESS_BYTES && u64::try_from(start).is_ok_and(|start| start + size <= alloca.size)
    }
}

/// The record of an instruction that is an alloca of a constant, bounded size.
fn describe_alloca(body: &Body, types: &Types, inst: Value) -> Option<Alloca> {
    let Op::Alloca(ty, align) = body.op(inst) else { return None };
    let count = u64::try_from(body.int(body.operand(inst, 0))?).ok()?;
    let size = count.checked_mul(types.size(ty)).filter(|&size| size <= MAX_ALLOCA_BYTES)?;
    Some(Alloca {
        inst,
        ty,
        size,
        align,
        escapes: false,
        is_read: false,
        is_indexed: false,
        has_mem_intrinsic: false,
        accesses: Vec::new(),
    })
}

/// The address that a cast or a `getelementptr` gives, if it is one pointer.
fn derived_address(body: &Body, types: &Types, inst: Value, mut address: Address) -> Option<Address> {
    if !matches!(body.ty(inst), Type::Ptr(_)) {
        return None;
    }
    if let Op::Gep(_) = body.op(inst) {
        for term in body.gep_terms(inst, types) {
            match term {
                // Private pointers have 32 bits.
                GepTerm::Constant(bytes) => address.offset = (address.offset.wrapping_add(bytes) as i32).into(),
                GepTerm::Scaled { stride, .. } => {
                    address.index_align = Some(address.index_align.unwrap_or(Align::of(stride)).at_offset(stride));
                }
            }
        }
    }
    Some(address)
}
