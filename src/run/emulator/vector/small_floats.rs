//! The conversions to and from floats of at most eight bits, and those that round stochastically.
//!
//! An opcode's name spells what it does: `v_cvt_[scalef32_][sr_][COUNT_]TO_FROM`. Its sources are the values, then the
//! random bits for `sr`, and then the f32 whose exponent is the scale.

use super::{cross_lane, integer};
use crate::isa::{Flags, Form, Info, Omod, Operand, Processor};
use crate::run::bits::has_bit;
use crate::run::element::{Element, Overflow, scale_factor, write_field};
use crate::run::emulator::fault::Fault;
use crate::run::emulator::lanes::{LANES, lanes_in};
use crate::run::emulator::mode::Mode;
use crate::run::emulator::step::Step;
use crate::run::emulator::wave::Wave;

const MAX_COUNT: usize = 32;

pub struct Conversion {
    from: Element,
    to: Element,
    /// The elements in each lane.
    count: usize,
    /// The sources that hold them. Two take turns to give one.
    value_sources: usize,
    is_stochastic: bool,
    is_scaled: bool,
}

impl Conversion {
    pub fn of(info: &Info, processor: &Processor) -> Option<Conversion> {
        let words: Vec<&str> = info.name.strip_prefix("v_cvt_")?.split('_').collect();
        let [ref options @ .., to, from] = words[..] else { return None };
        let [to, from] = [Element::named(to, processor)?, Element::named(from, processor)?];
        let is_stochastic = options.contains(&"sr");
        if !is_stochastic && !matches!(to, Element::Small(_)) && !matches!(from, Element::Small(_)) {
            return None;
        }
        let count = match options.last() {
            Some(&"pk") => 2,
            Some(&("pk32" | "2xpk16")) => MAX_COUNT,
            _ => 1,
        };
        let value_sources = (count * from.bits()).div_ceil(32 * usize::from(info.sources()[0].width));
        Some(Conversion { from, to, count, value_sources, is_stochastic, is_scaled: options.contains(&"scalef32") })
    }

    pub fn execute(&self, wave: &mut Wave, step: &Step) -> Result<(), Fault> {
        let inst = &step.inst;
        if inst.modifiers.clamp || inst.modifiers.omod != Omod::None {
            return Err(step.not_modelled("an output modifier"));
        }
        // Each lane's first source comes from the lane with this number. DPP gives a lane without one a 0.
        let mut origins: [u32; LANES] = std::array::from_fn(|lane| lane as u32 + 1);
        let mut exec = wave.exec();
        if inst.form.is_dpp() {
            exec = cross_lane::apply_dpp(&mut origins, inst, exec);
        }
        let origin = |lane: usize| (origins[lane] as usize).checked_sub(1);
        let results: Vec<_> = lanes_in(exec).map(|lane| self.convert(wave, step, lane, origin(lane))).collect();

        // A result of less than a dword goes to the part that `op_sel` picks.
        let bits = self.to.bits();
        let op_sel = usize::from(inst.modifiers.op_sel);
        let start = match self.count * bits {
            8 => 8 * (op_sel >> 2),
            16 => 16 * (op_sel >> 3),
            _ => 0,
        };
        for (lane, elements) in lanes_in(exec).zip(results) {
            for (index, &element) in elements[..self.count].iter().enumerate() {
                write_field(wave.rows_mut(step.def(0)), lane, start + index * bits, bits, element);
            }
        }
        Ok(())
    }

    fn convert(&self, wave: &Wave, step: &Step, lane: usize, first_source_lane: Option<usize>) -> [u64; MAX_COUNT] {
        let sources = step.inst.sources();
        let dword = |source: Operand| wave.lane(source, lane) as u32;
        let mut random = self.is_stochastic.then(|| dword(sources[self.value_sources]));
        let mut factor = 1.0;
        if self.is_scaled {
            let scale =
                scale_factor((dword(sources[self.value_sources + usize::from(self.is_stochastic)]) >> 23) as u8);
            // The small float is the value divided by the scale.
            factor = if matches!(self.to, Element::Small(_)) { scale.recip() } else { scale };
        }
        let overflow = if wave.mode.has(Mode::FP16_OVERFLOW) { Overflow::Saturates } else { Overflow::IsMarked };

        let bits = self.from.bits();
        let modifiers = &step.inst.modifiers;
        let mut results = [0; MAX_COUNT];
        for (index, result) in results[..self.count].iter_mut().enumerate() {
            let source = index % self.value_sources;
            let at = self.first_source_bit(step) + index / self.value_sources * bits;
            let from_lane = if source == 0 { first_source_lane } else { Some(lane) };
            let mut value =
                self.from.decode(from_lane.map_or(0, |lane| wave.packed(sources[source]).field(lane, at, bits)));
            if has_bit(modifiers.abs, source) {
                value = value.abs();
            }
            if has_bit(modifiers.neg, source) {
                value = -value;
            }
            *result = match random {
                Some(random) => self.to.encode_stochastically(value * factor, overflow, random),
                None => self.to.encode(value * factor, overflow),
            };
            random = random.map(integer::next_random);
        }
        results
    }

    /// Where the elements start in a source that they do not fill.
    fn first_source_bit(&self, step: &Step) -> usize {
        let inst = &step.inst;
        let op_sel = usize::from(inst.modifiers.op_sel);
        match self.count * self.from.bits() {
            32.. => 0,
            _ if inst.form == Form::Sdwa => inst.modifiers.sdwa.src_sel[0].bits().0 as usize,
            8 if step.info.has(Flags::BYTE_SELECT) => 8 * usize::from(inst.selected_byte()),
            8 => 8 * (op_sel & 3),
            _ => 16 * (op_sel & 1),
        }
    }
}
