//! The buffer accesses that convert their data: `buffer_*_format_*` and `tbuffer_*`.

use super::Memory;
use super::address::Addressing;
use super::buffer::Buffer;
use super::transfer::merge_half;
use crate::isa::{AccessKind, Flags, Format, Half, Info, MemoryAccess, Reg};
use crate::run::buffer_format::ElementFormat;
use crate::run::emulator::fault::Fault;
use crate::run::emulator::lanes::lanes_in;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;
use crate::run::float::Float;

/// How an instruction keeps components in its registers.
#[derive(Clone, Copy)]
pub struct RegisterShape {
    components: usize,
    packing: Packing,
}

#[derive(Clone, Copy)]
enum Packing {
    Dwords,
    /// Each VGPR holds two components of 16 bits.
    PackedHalves,
    /// Each VGPR holds one component of 16 bits, zero-extended.
    UnpackedHalves,
    /// The one component is the high half of the VGPR.
    HighHalf,
}

impl RegisterShape {
    /// Reads the shape from the end of an instruction's name, such as `_format_d16_xyz`.
    pub fn of(info: &Info) -> Option<RegisterShape> {
        let (_, suffix) = info.name.split_once("_format_")?;
        let components = suffix.split('_').find(|word| word.starts_with('x'))?.len();
        let packing = match suffix {
            "d16_hi_x" => Packing::HighHalf,
            _ if suffix.starts_with("d16") => Packing::PackedHalves,
            _ => Packing::Dwords,
        };
        Some(RegisterShape { components, packing })
    }

    /// The format of a component that is a float. An integer has the same width.
    fn float(self) -> Float {
        match self.packing {
            Packing::Dwords => Float::F32,
            _ => Float::F16,
        }
    }

    /// The VGPR of `data` that holds a component, and the part of it.
    fn position(self, data: Reg, component: usize) -> (Reg, Half) {
        let component = component as u8;
        match self.packing {
            Packing::Dwords | Packing::UnpackedHalves => (data.part(component, 1), Half::Whole),
            Packing::PackedHalves if component.is_multiple_of(2) => (data.part(component / 2, 1), Half::Low),
            Packing::PackedHalves | Packing::HighHalf => (data.part(component / 2, 1), Half::High),
        }
    }
}

/// A typed instruction states the format itself. Others read the descriptor.
fn element_format(wave: &Wave, step: &Step) -> Result<ElementFormat, Fault> {
    let format = match step.info.format {
        Format::Mtbuf => ElementFormat::stated_on(step.inst.modifiers.buffer_format, wave.processor),
        _ => ElementFormat::of_descriptor_on(Buffer::of(wave, step)?.flags, wave.processor),
    };
    format.map_err(Fault::new)
}

impl Memory<'_> {
    pub(super) fn formatted_access(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        mut shape: RegisterShape,
    ) -> Result<(), Fault> {
        if matches!(shape.packing, Packing::PackedHalves) && self.program.processor.has_unpacked_d16_format {
            shape.packing = Packing::UnpackedHalves;
        }
        let format = element_format(wave, step)?;
        if step.info.has(Flags::STORE) {
            self.formatted_store(wave, step, shape, &format)
        } else if step.info.has(Flags::LDS_DMA) {
            self.formatted_load_to_lds(wave, step, &format)
        } else {
            self.formatted_load(wave, step, shape, &format)
        }
    }

    fn formatted_load(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        shape: RegisterShape,
        format: &ElementFormat,
    ) -> Result<(), Fault> {
        let from = self.vector_locations(wave, step, MemoryAccess::new(AccessKind::Load, format.bytes()))?;
        for lane in lanes_in(wave.exec()) {
            let element = self.read(wave, lane, from[lane], format.bytes().into())?;
            for component in 0..shape.components {
                let (vgpr, half) = shape.position(step.def(0), component);
                let dword = &mut wave.row_mut(vgpr)[lane];
                *dword = merge_half(*dword, format.unpack(element, component, shape.float()), half);
            }
        }
        Ok(())
    }

    fn formatted_load_to_lds(&mut self, wave: &mut Wave, step: &Step, format: &ElementFormat) -> Result<(), Fault> {
        let access = MemoryAccess::new(AccessKind::Load, format.bytes());
        let from = self.vector_locations(wave, step, access)?;
        let to = Addressing::new(wave, step, access, self.program.processor).lds_locations_from_m0()?;
        for lane in lanes_in(wave.exec()) {
            let element = self.read(wave, lane, from[lane], format.bytes().into())?;
            self.write(wave, lane, to[lane], &format.unpack(element, 0, Float::F32).to_le_bytes())?;
        }
        Ok(())
    }

    fn formatted_store(
        &mut self,
        wave: &mut Wave,
        step: &Step,
        shape: RegisterShape,
        format: &ElementFormat,
    ) -> Result<(), Fault> {
        let data = step.stored().next().expect("a store has data");
        let to = self.vector_locations(wave, step, MemoryAccess::new(AccessKind::Store, format.bytes()))?;
        for lane in lanes_in(wave.exec()) {
            let values = &mut [0; 4][..shape.components];
            for (component, value) in values.iter_mut().enumerate() {
                let (vgpr, half) = shape.position(data, component);
                let dword = wave.row(vgpr)[lane];
                *value = if half == Half::High { dword >> 16 } else { dword };
            }
            let element = format.pack(values, shape.float()).map_err(Fault::new)?;
            self.write(wave, lane, to[lane], &element.to_le_bytes()[..format.bytes().into()])?;
        }
        Ok(())
    }
}
