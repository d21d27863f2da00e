//! The interpreter's address spaces. The high dword of a flat address names a buffer, the group's LDS or the
//! work-item's stack, and the low dword is the offset in it.

use super::Interpreted;
use crate::ir::{AddrSpace, Align, Global, GlobalId, Init, Module, Symbol, Type, Types};
use crate::run::Launch;
use crate::run::bits::halves;
use crate::run::packet::Apertures;
use cranelift_entity::{EntityRef, SecondaryMap};
use std::collections::BTreeMap;
use std::ops::Range;

const LDS_APERTURE: u32 = 0x7fff_0001;
const STACK_APERTURE: u32 = 0x7fff_0002;
/// Functions have addresses from here, but no bytes.
pub const CODE_BASE: u64 = 0x7fff_0003 << 32;
/// The null pointer of LDS and of the stack.
const SEGMENT_NULL: u64 = 0xffff_ffff;

/// The most bytes in one global, in LDS and in one stack.
const MAX_GLOBAL: u64 = 1 << 30;
const MAX_LDS: u64 = 1 << 16;
pub const MAX_STACK: u64 = 1 << 20;

/// A value in a buffer that the kernel stored as a float.
#[derive(Clone, Copy)]
pub struct StoredFloat {
    pub offset: usize,
    pub ty: Type,
}

impl StoredFloat {
    pub fn bytes(self) -> Range<usize> {
        self.offset..self.offset + self.ty.bits() as usize / 8
    }
}

/// A buffer after the run.
pub struct FinalBuffer {
    pub bytes: Vec<u8>,
    /// In order of offset.
    floats: Vec<StoredFloat>,
}

impl FinalBuffer {
    /// The float that the byte at this offset is part of.
    pub fn float_at(&self, offset: usize) -> Option<StoredFloat> {
        let starting_before = self.floats.partition_point(|float| float.offset <= offset);
        self.floats[..starting_before].last().copied().filter(|float| float.bytes().contains(&offset))
    }
}

#[derive(Default)]
pub struct AddressSpaces {
    /// The buffer with index `n` has the high dword `n + 1`, so that none is at the null address.
    buffers: Vec<Vec<u8>>,
    /// The type of each float that was stored in a buffer, by its address.
    floats: BTreeMap<u64, Type>,
    lds: Vec<u8>,
    /// The bytes of LDS that the module's variables take.
    pub static_lds_bytes: u64,
    /// Each global's address in its own space.
    globals: SecondaryMap<GlobalId, u64>,
}

fn aperture(space: AddrSpace) -> Option<u32> {
    match space {
        AddrSpace::Local => Some(LDS_APERTURE),
        AddrSpace::Private => Some(STACK_APERTURE),
        _ => None,
    }
}

/// An `addrspacecast`, which keeps a null pointer null.
pub fn cast(address: u64, from: AddrSpace, to: AddrSpace) -> u64 {
    match (aperture(from), aperture(to)) {
        (Some(_), None) if address == SEGMENT_NULL => 0,
        (Some(aperture), None) => u64::from(aperture) << 32 | address,
        (None, Some(_)) if address == 0 => SEGMENT_NULL,
        _ => address & u64::MAX >> (64 - to.pointer_bits()),
    }
}

/// The index of the function at this address.
pub fn function_index(address: u64) -> Option<usize> {
    u32::try_from(address.wrapping_sub(CODE_BASE)).ok().map(|index| index as usize)
}

fn buffer_index(address: u64) -> usize {
    ((address >> 32) as usize).wrapping_sub(1)
}

/// Copies as much of `source` as fits.
fn overwrite(target: &mut [u8], source: &[u8]) {
    let length = target.len().min(source.len());
    target[..length].copy_from_slice(&source[..length]);
}

impl AddressSpaces {
    pub const APERTURES: Apertures = Apertures { lds: LDS_APERTURE, private: STACK_APERTURE };

    /// Lays out and initialises the module's globals.
    pub fn new(module: &Module, launch: &Launch) -> Interpreted<AddressSpaces> {
        let mut memory = AddressSpaces::default();
        let mut dynamic_lds = Vec::new();
        for (id, global) in &module.globals {
            let size = module.types.size(global.ty);
            if size > MAX_GLOBAL {
                return Err(format!("'{}' is too large to interpret", global.name));
            }
            match global.space {
                AddrSpace::Local if size == 0 => dynamic_lds.push(id),
                // This lays out other kernels' variables too, which need not fit together. So it has no limit.
                AddrSpace::Local => memory.globals[id] = memory.grow_lds(size, global.align),
                _ => memory.globals[id] = memory.allocate(vec![0; size as usize]),
            }
        }
        memory.static_lds_bytes = memory.lds.len() as u64;
        let dynamic_start = memory.reserve_lds(launch.dynamic_lds.into(), None)?;
        for id in dynamic_lds {
            memory.globals[id] = dynamic_start;
        }
        for (id, global) in module.globals.iter().filter(|(_, global)| global.space != AddrSpace::Local) {
            memory.initialise(id, global, launch);
        }
        Ok(memory)
    }

    fn initialise(&mut self, id: GlobalId, global: &Global, launch: &Launch) {
        let mut bytes = self.replace(self.globals[id], Vec::new());
        if let Init::Data(data) = &global.init {
            overwrite(&mut bytes, &data.bytes);
            for relocation in &data.relocations {
                let address = self.address_of(relocation.symbol).wrapping_add_signed(relocation.addend);
                overwrite(&mut bytes[relocation.offset as usize..], &address.to_le_bytes()[..relocation.size.into()]);
            }
        }
        if let Some(given) = launch.globals.get(&*global.name) {
            overwrite(&mut bytes, given);
        }
        self.replace(self.globals[id], bytes);
    }

    pub fn address_of(&self, symbol: Symbol) -> u64 {
        match symbol {
            Symbol::Global(id) => self.globals[id],
            Symbol::Function(id) => CODE_BASE + id.index() as u64,
        }
    }

    /// Makes a buffer in global memory, and gives its address.
    pub fn allocate(&mut self, bytes: Vec<u8>) -> u64 {
        self.buffers.push(bytes);
        (self.buffers.len() as u64) << 32
    }

    /// Gives the buffer at this address new bytes, and returns its old ones.
    pub fn replace(&mut self, buffer: u64, bytes: Vec<u8>) -> Vec<u8> {
        std::mem::replace(&mut self.buffers[buffer_index(buffer)], bytes)
    }

    fn grow_lds(&mut self, size: u64, align: Align) -> u64 {
        let start = align.min(Align::of(MAX_LDS)).round_up(self.lds.len() as u64);
        self.lds.resize((start + size) as usize, 0);
        start
    }

    /// Makes room for dynamic LDS, and gives its address.
    pub fn reserve_lds(&mut self, size: u64, align: Option<Align>) -> Interpreted<u64> {
        if size > MAX_LDS {
            return Err(format!("{size} bytes of dynamic LDS are more than a group can have"));
        }
        Ok(self.grow_lds(size, align.unwrap_or(Align::of(16))))
    }

    /// Notes which floats a store of this type leaves in a buffer.
    pub fn note_store(&mut self, types: &Types, ty: Type, address: u64) {
        if buffer_index(address) >= self.buffers.len() {
            return;
        }
        let stored = address..address + types.store_size(ty);
        while let Some((&overwritten, _)) = self.floats.range(stored.clone()).next() {
            self.floats.remove(&overwritten);
        }
        for (member, offset) in types.members(ty) {
            self.note_store(types, member, address + offset);
        }
        if ty.is_float() {
            for lane in 0..ty.lanes() {
                self.floats.insert(address + u64::from(lane * ty.scalar_bits() / 8), ty.scalar());
            }
        }
    }

    /// Takes the buffer at this address.
    pub fn finish(&mut self, buffer: u64) -> FinalBuffer {
        let bytes = self.replace(buffer, Vec::new());
        let floats = self.floats.range(buffer..buffer + bytes.len() as u64);
        let floats = floats.map(|(address, &ty)| StoredFloat { offset: (address - buffer) as usize, ty });
        FinalBuffer { bytes, floats: floats.collect() }
    }

    /// The LDS with which a group starts.
    pub fn fresh_lds(&self) -> Vec<u8> {
        vec![0; self.lds.len()]
    }

    /// Brings a group's LDS in for its turn, or takes it out again.
    pub fn swap_lds(&mut self, lds: &mut Vec<u8>) {
        std::mem::swap(&mut self.lds, lds);
    }

    /// The bytes at an address, for the work-item that has this stack.
    pub fn bytes<'a>(
        &'a mut self,
        stack: &'a mut [u8],
        space: AddrSpace,
        address: u64,
        size: u64,
    ) -> Interpreted<&'a mut [u8]> {
        let [offset, high] = halves(address);
        let (name, bytes) = match aperture(space).unwrap_or(high) {
            LDS_APERTURE => ("LDS", &mut self.lds[..]),
            STACK_APERTURE => ("the stack", stack),
            _ => ("a buffer", self.buffers.get_mut(buffer_index(address)).map(Vec::as_mut_slice).unwrap_or_default()),
        };
        let length = bytes.len();
        let start = offset as usize;
        let reached = bytes.get_mut(start..start.saturating_add(size as usize));
        reached
            .ok_or_else(|| format!("an access of {size} bytes at offset {offset} is outside {name} of {length} bytes"))
    }
}
