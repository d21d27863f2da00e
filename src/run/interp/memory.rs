//! The address spaces. The high dword of a flat address names a buffer, the group's LDS or the work-item's stack.

use super::{Buffer, Fault};
use crate::ir::{AddrSpace, Align, GlobalId, Init, Module, Symbol, Type, Types};
use crate::run::Launch;
use cranelift_entity::{EntityRef, SecondaryMap};
use std::collections::BTreeMap;

pub const LDS_APERTURE: u64 = 0x7fff_0001;
pub const STACK_APERTURE: u64 = 0x7fff_0002;
/// Functions have addresses, but no bytes.
const CODE_APERTURE: u64 = 0x7fff_0003;
/// The null pointer of LDS and the stack.
const SEGMENT_NULL: u64 = 0xffff_ffff;

/// The most bytes in one global, in LDS and in one stack.
const MAX_GLOBAL: u64 = 1 << 30;
const MAX_LDS: u64 = 1 << 16;
pub const MAX_STACK: u64 = 1 << 20;

#[derive(Default)]
pub struct Memory {
    buffers: Vec<Vec<u8>>,
    /// The type of each float that was stored in a buffer, by its address.
    floats: BTreeMap<u64, Type>,
    lds: Vec<u8>,
    /// Each global's address in its own space.
    globals: SecondaryMap<GlobalId, u64>,
}

fn aperture(space: AddrSpace) -> Option<u64> {
    match space {
        AddrSpace::Local => Some(LDS_APERTURE),
        AddrSpace::Private => Some(STACK_APERTURE),
        _ => None,
    }
}

pub fn cast(address: u64, from: AddrSpace, to: AddrSpace) -> u64 {
    match (aperture(from), aperture(to)) {
        (Some(_), None) if address == SEGMENT_NULL => 0,
        (Some(aperture), None) => aperture << 32 | address,
        (None, Some(_)) if address == 0 => SEGMENT_NULL,
        _ => address & u64::MAX >> (64 - to.pointer_bits()),
    }
}

/// The index of the function at this address.
pub fn function_index(address: u64) -> Option<usize> {
    (address >> 32 == CODE_APERTURE).then_some(address as u32 as usize)
}

impl Memory {
    /// Lays out and initialises the module's globals.
    pub fn new(module: &Module, launch: &Launch) -> Result<Memory, Fault> {
        let mut memory = Memory::default();
        let mut dynamic = Vec::new();
        for (id, global) in &module.globals {
            memory.globals[id] = match (global.space, module.types.size(global.ty)) {
                (AddrSpace::Local, 0) => {
                    dynamic.push(id);
                    continue;
                }
                // Another kernel's variables may not fit beside this one's, so only dynamic LDS is bounded.
                (_, size) if size > MAX_GLOBAL => return Err(format!("'{}' is too large to interpret", global.name)),
                (AddrSpace::Local, size) => memory.grow_lds(size, global.align),
                (_, size) => memory.allocate(vec![0; size as usize]),
            };
        }
        let start = memory.reserve_lds(launch.dynamic_lds.into(), None)?;
        dynamic.into_iter().for_each(|id| memory.globals[id] = start);

        for (id, global) in module.globals.iter().filter(|(_, global)| global.space != AddrSpace::Local) {
            let mut bytes = memory.take(memory.globals[id]);
            let mut put = |offset: u64, from: &[u8]| {
                bytes[offset as usize..].iter_mut().zip(from).for_each(|(to, &byte)| *to = byte)
            };
            if let Init::Data(data) = &global.init {
                put(0, &data.bytes);
                for relocation in &data.relocations {
                    let address = memory.address_of(relocation.symbol).wrapping_add_signed(relocation.addend);
                    put(relocation.offset, &address.to_le_bytes()[..relocation.size.into()]);
                }
            }
            put(0, launch.globals.get(&*global.name).map_or(&[], Vec::as_slice));
            memory.replace(memory.globals[id], bytes);
        }
        Ok(memory)
    }

    pub fn address_of(&self, symbol: Symbol) -> u64 {
        match symbol {
            Symbol::Global(id) => self.globals[id],
            Symbol::Function(id) => CODE_APERTURE << 32 | id.index() as u64,
        }
    }

    /// Makes a buffer in global memory.
    pub fn allocate(&mut self, bytes: Vec<u8>) -> u64 {
        self.buffers.push(bytes);
        (self.buffers.len() as u64) << 32
    }

    pub fn replace(&mut self, buffer: u64, bytes: Vec<u8>) -> Vec<u8> {
        std::mem::replace(&mut self.buffers[(buffer >> 32) as usize - 1], bytes)
    }

    fn take(&mut self, buffer: u64) -> Vec<u8> {
        self.replace(buffer, Vec::new())
    }

    fn grow_lds(&mut self, size: u64, align: Align) -> u64 {
        let start = align.min(Align::of(MAX_LDS)).round_up(self.lds.len() as u64);
        self.lds.resize((start + size) as usize, 0);
        start
    }

    pub fn reserve_lds(&mut self, size: u64, align: Option<Align>) -> Result<u64, Fault> {
        if size > MAX_LDS {
            return Err(format!("{size} bytes of dynamic LDS are more than a group can have"));
        }
        Ok(self.grow_lds(size, align.unwrap_or(Align::of(16))))
    }

    /// Notes which floats a store of this type leaves in a buffer.
    pub fn note_store(&mut self, types: &Types, ty: Type, address: u64) {
        if !(1..LDS_APERTURE).contains(&(address >> 32)) {
            return;
        }
        self.floats.extract_if(address..address + types.store_size(ty), |_, _| true).for_each(drop);
        types.members(ty).for_each(|(member, offset)| self.note_store(types, member, address + offset));
        if ty.is_float() {
            self.floats
                .extend((0..ty.lanes()).map(|lane| (address + u64::from(lane * ty.scalar_bits() / 8), ty.scalar())));
        }
    }

    pub fn finish(&mut self, buffer: u64) -> Buffer {
        let floats = self.floats.range(buffer..buffer + (1 << 32));
        let floats = floats.map(|(address, &ty)| ((address - buffer) as usize, ty)).collect();
        Buffer { bytes: self.take(buffer), floats }
    }

    pub fn start_group(&mut self) {
        self.lds.fill(0);
    }

    pub fn bytes<'a>(
        &'a mut self,
        stack: &'a mut [u8],
        space: AddrSpace,
        address: u64,
        size: u64,
    ) -> Result<&'a mut [u8], Fault> {
        let (region, offset) = (aperture(space).unwrap_or(address >> 32), address as u32 as usize);
        let (name, bytes) = match region {
            LDS_APERTURE => ("LDS", &mut self.lds[..]),
            STACK_APERTURE => ("the stack", stack),
            _ => (
                "a buffer",
                self.buffers.get_mut((region as usize).wrapping_sub(1)).map_or(&mut [][..], Vec::as_mut_slice),
            ),
        };
        let length = bytes.len();
        (bytes.get_mut(offset..offset.saturating_add(size as usize)))
            .ok_or_else(|| format!("an access of {size} bytes at offset {offset} is outside {name} of {length} bytes"))
    }
}
