//! Finds which pointers point where into the entry block's allocas, and how each alloca is used.

use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::derives_address;
use crate::graph::Cfg;
use crate::ir::{Align, Block, Body, GepStep, Intrinsic, Op, Type, Types, Value};
use crate::prepare::allocas;

/// The most bytes that one access to a promoted alloca may have.
const MAX_ACCESS: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SlotId(u32);
entity_impl!(SlotId, "slot");

/// `offset` bytes into a slot, plus perhaps a variable number of bytes with a known alignment.
#[derive(Clone, Copy)]
pub struct Address {
    pub slot: SlotId,
    pub offset: i64,
    pub variable: Option<Align>,
}

/// A load or a store.
pub struct Use {
    pub address: Address,
    pub ty: Type,
    pub align: Align,
}

/// An alloca.
pub struct Slot {
    pub ty: Type,
    pub size: u64,
    pub align: Align,
    /// Something else than a plain access inside its bounds uses its address.
    pub escapes: bool,
    pub is_read: bool,
    pub is_indexed: bool,
    /// A `memcpy`, `memmove` or `memset` touches it.
    pub has_bulk: bool,
    pub uses: Vec<Use>,
}

pub struct Survey {
    pub slots: PrimaryMap<SlotId, Slot>,
    pub addresses: SecondaryMap<Value, Option<Address>>,
}

impl Survey {
    pub fn new(body: &Body, types: &Types, cfg: &Cfg<Block>) -> Survey {
        let mut survey = Survey { slots: PrimaryMap::new(), addresses: SecondaryMap::new() };
        for &inst in body[Block::ENTRY].insts.iter().filter(|&&inst| allocas::is_fixed(body, inst)) {
            let Op::Alloca(ty, align) = body.op(inst) else { continue };
            let count = body.int(body.operand(inst, 0)).and_then(|count| u64::try_from(count).ok());
            let Some(size) = count.and_then(|count| count.checked_mul(types.size(ty))).filter(|&size| size < 1 << 31)
            else {
                continue;
            };
            let slot = Slot {
                ty,
                size,
                align,
                escapes: false,
                is_read: false,
                is_indexed: false,
                has_bulk: false,
                uses: vec![],
            };
            survey.addresses[inst] = Some(Address { slot: survey.slots.push(slot), offset: 0, variable: None });
        }
        let insts = || cfg.reverse_postorder().iter().flat_map(|&block| &body[block].insts).copied();
        // Phis come last, since their operands may be defined after them.
        let phis = body.blocks.keys().flat_map(|block| body.phis(block)).copied();
        for inst in insts().chain(phis) {
            for (index, &operand) in body.operands(inst).iter().enumerate() {
                if let Some(address) = survey.addresses[operand]
                    && !survey.note(body, types, inst, index, address)
                {
                    survey.slots[address.slot].escapes = true;
                }
            }
        }
        survey
    }

    /// Records that an instruction has an address as its operand `index`. Returns whether that use is understood.
    fn note(&mut self, body: &Body, types: &Types, inst: Value, index: usize, address: Address) -> bool {
        let (op, operands) = (body.op(inst), body.operands(inst));
        let slot = &mut self.slots[address.slot];
        let size = match op {
            _ if derives_address(op) => {
                self.addresses[inst] = derive(body, types, inst, address);
                return self.addresses[inst].is_some();
            }
            Op::Intrinsic(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd) => return true,
            Op::Load(access) | Op::Store(access) if index == 0 && access.is_plain() => {
                let ty = body.ty(operands.get(1).copied().unwrap_or(inst));
                slot.is_read |= matches!(op, Op::Load(_));
                slot.uses.push(Use { address, ty, align: access.align });
                types.store_size(ty)
            }
            Op::Intrinsic(Intrinsic::Memcpy | Intrinsic::Memmove | Intrinsic::Memset)
                if body.int(operands[3]) == Some(0) =>
            {
                slot.is_read |= index == 1;
                slot.has_bulk = true;
                body.int(operands[2]).and_then(|size| u64::try_from(size).ok()).unwrap_or(u64::MAX)
            }
            _ => return false,
        };
        slot.is_indexed |= address.variable.is_some();
        let start = if address.variable.is_some() { 0 } else { address.offset };
        size <= MAX_ACCESS && u64::try_from(start).is_ok_and(|start| start + size <= slot.size)
    }
}

fn derive(body: &Body, types: &Types, inst: Value, mut address: Address) -> Option<Address> {
    if !matches!(body.ty(inst), Type::Ptr(_)) {
        return None;
    }
    if let Op::Gep(_) = body.op(inst) {
        for step in body.gep_steps(inst, types) {
            let bytes = match step {
                GepStep::Field(offset) => offset as i64,
                GepStep::Scaled(index, stride) => {
                    let constant = body.signed_int(index);
                    if constant.is_none() {
                        address.variable = Some(address.variable.unwrap_or(Align::of(stride)).at_offset(stride));
                    }
                    (constant.unwrap_or(0) as i64).wrapping_mul(stride as i64)
                }
            };
            // Private pointers have 32 bits.
            address.offset = (address.offset.wrapping_add(bytes) as i32).into();
        }
    }
    Some(address)
}
