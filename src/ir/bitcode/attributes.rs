//! Attributes. A *group* holds those of one parameter, of a result or of a function. A *list* names the groups of one
//! function or call.

use rustc_hash::FxHashMap;

use super::record::{Fields, Record, RecordTable, narrow, optional_index};
use super::stream::OpenBlock;
use super::types::TypeId;
use super::{Reader, corrupt, unknown, unsupported};
use crate::diag::Result;
use crate::ir::build::{self, Attributes};
use crate::ir::{Effects, ParamAttrs, ValueRange, low_mask};

/// One more than a list's position, or 0 for no attributes.
#[derive(Clone, Copy, Debug)]
pub struct AttributeListId(u32);

impl AttributeListId {
    pub fn of(field: u64) -> AttributeListId {
        AttributeListId(narrow(field))
    }
}

/// What a group describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function,
    Result,
    /// With its position, from 0.
    Param(usize),
}

#[derive(Debug)]
enum Attribute {
    /// One that has no argument, or whose argument changes nothing.
    Plain(u64),
    Number {
        kind: u64,
        number: u64,
    },
    Typed {
        kind: u64,
        ty: TypeId,
    },
    Range(ValueRange),
    Text {
        key: String,
        value: String,
    },
}

#[derive(Debug)]
struct AttributeGroup {
    subject: Subject,
    attributes: Vec<Attribute>,
}

#[derive(Debug, Default)]
pub struct AttributeTable {
    groups: FxHashMap<u64, AttributeGroup>,
    lists: RecordTable,
}

const ALIGN: u64 = 1;
const MEMORY: u64 = 86;
const DENORMAL_FPENV: u64 = 106;
/// `nooutline`.
const LAST_KNOWN_KIND: u64 = 107;

/// The keyword of a kind of attribute, unless it is known to change nothing.
fn keyword(kind: u64) -> Result<Option<&'static str>> {
    Ok(Some(match kind {
        2 => "alwaysinline",
        5 => "inreg",
        7 => "naked",
        9 => "noalias",
        14 => "noinline",
        17 => "noreturn",
        19 => "optsize",
        20 => "readnone",
        21 => "readonly",
        24 => "signext",
        34 => "zeroext",
        37 => "optnone",
        38 => "inalloca",
        39 => "nonnull",
        43 => "convergent",
        47 => "swifterror",
        48 => "norecurse",
        52 => "writeonly",
        54 => "strictfp",
        65 => "preallocated",
        ..=LAST_KNOWN_KIND => return Ok(None),
        _ => return Err(unknown("an attribute", kind)),
    }))
}

/// The flag of a kind of attribute that gives a pointer's pointee a part in the calling convention.
fn pointee_flag(kind: u64) -> Option<ParamAttrs> {
    match kind {
        3 => Some(ParamAttrs::BYVAL),
        29 => Some(ParamAttrs::SRET),
        69 => Some(ParamAttrs::BYREF),
        _ => None,
    }
}

impl AttributeTable {
    pub fn read_lists(&mut self, mut block: OpenBlock) -> Result<()> {
        const LIST_OF_GROUPS: u64 = 2;
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            if record.code != LIST_OF_GROUPS {
                return Err(unsupported("an attribute list from before LLVM 3.3"));
            }
            self.lists.push(record.code, &record.fields)?;
        }
        Ok(())
    }

    pub fn read_groups(&mut self, mut block: OpenBlock) -> Result<()> {
        let mut record = Record::default();
        while block.next_record(&mut record)? {
            let mut fields = record.fields();
            let [id, subject] = fields.take_array()?;
            let subject = match subject as u32 {
                u32::MAX => Subject::Function,
                0 => Subject::Result,
                position => Subject::Param(position as usize - 1),
            };
            let mut attributes = Vec::new();
            while !fields.is_empty() {
                attributes.push(read_attribute(&mut fields)?);
            }
            self.groups.insert(id, AttributeGroup { subject, attributes });
        }
        Ok(())
    }
}

fn read_attribute(fields: &mut Fields) -> Result<Attribute> {
    Ok(match fields.number()? {
        // An attribute that takes a type has none in files from before it did.
        0 | 5 => Attribute::Plain(fields.number()?),
        1 => Attribute::Number { kind: fields.number()?, number: fields.number()? },
        3 => Attribute::Text { key: fields.terminated_text()?, value: String::new() },
        4 => Attribute::Text { key: fields.terminated_text()?, value: fields.terminated_text()? },
        6 => Attribute::Typed { kind: fields.number()?, ty: TypeId::of(fields.number()?) },
        7 => {
            let [kind, bits] = fields.take_array()?;
            read_range(fields, bits)?.map_or(Attribute::Plain(kind), Attribute::Range)
        }
        8 => {
            let [kind, count, bits] = fields.take_array()?;
            for _ in 0..count {
                read_range(fields, bits)?;
            }
            Attribute::Plain(kind)
        }
        form => return Err(unknown("an attribute's argument", form)),
    })
}

/// The bounds of a range of integers of so many bits, unless they do not fit 128.
pub fn read_range(fields: &mut Fields, bits: u64) -> Result<Option<ValueRange>> {
    if bits <= 64 {
        let mut bound = || fields.signed().map(|bound| bound as u128 & low_mask(bits as u32));
        return Ok(Some(ValueRange { low: bound()?, high: bound()? }));
    }
    let word_counts = fields.number()?;
    let low = super::constants::wide_integer(fields.take(word_counts & u64::from(u32::MAX))?)?;
    let high = super::constants::wide_integer(fields.take(word_counts >> 32)?)?;
    Ok(low.try_into().ok().zip(high.try_into().ok()).map(|(low, high)| ValueRange { low, high }))
}

/// `memory(…)` has two bits for each kind of memory: the lower allows reads, and the higher writes.
fn memory_effects(bits: u64) -> Effects {
    let mut effects = Effects::empty();
    effects.set(Effects::READS, bits & 0x5555_5555 != 0);
    effects.set(Effects::WRITES, bits & 0xaaaa_aaaa != 0);
    effects
}

/// `denormal_fpenv` has two bits for the mode of results and two for that of inputs. This spells them as the older
/// string attributes do.
fn denormal_modes(bits: u64) -> String {
    const MODES: [&str; 4] = ["ieee", "preserve-sign", "positive-zero", "dynamic"];
    format!("{},{}", MODES[bits as usize & 3], MODES[bits as usize >> 2 & 3])
}

impl<'src> Reader<'src> {
    /// What a list says of one subject. `ty` is the subject's type, from which an old `byval` takes its own.
    pub(super) fn attributes(&mut self, id: AttributeListId, subject: Subject, ty: TypeId) -> Result<Attributes<'src>> {
        let mut found = Attributes::default();
        let Some(position) = optional_index(id.0.into()) else { return Ok(found) };
        let table = &self.bitcode.tables.attributes;
        let (_, groups) = table.lists.get(position).ok_or_else(|| corrupt("an attribute list is not defined"))?;
        self.spend(groups.0.len())?;
        for group in groups.0.iter().filter_map(|group| table.groups.get(group)) {
            if group.subject == subject {
                self.spend(group.attributes.len())?;
                for attribute in &group.attributes {
                    self.add_attribute(attribute, ty, &mut found)?;
                }
            }
        }
        Ok(found)
    }

    fn add_attribute(&mut self, attribute: &'src Attribute, ty: TypeId, list: &mut Attributes<'src>) -> Result<()> {
        match *attribute {
            Attribute::Number { kind: ALIGN, number } => list.param.align = Some(build::alignment(number, self.span)?),
            Attribute::Number { kind: MEMORY, number } => list.add_memory_effects(memory_effects(number)),
            Attribute::Number { kind: DENORMAL_FPENV, number } => {
                list.strings.push(("denormal-fp-math".into(), denormal_modes(number).into()));
                list.strings.push(("denormal-fp-math-f32".into(), denormal_modes(number >> 4).into()));
            }
            Attribute::Typed { kind, ty: pointee } if let Some(flag) = pointee_flag(kind) => {
                list.param.attrs |= flag;
                list.param.pointee = self.ty(pointee)?;
            }
            Attribute::Plain(kind) if let Some(flag) = pointee_flag(kind) => {
                list.param.attrs |= flag;
                list.param.pointee = self.ty(self.pointee(ty)?)?;
            }
            Attribute::Plain(kind) | Attribute::Number { kind, .. } | Attribute::Typed { kind, .. } => {
                if let Some(keyword) = keyword(kind)? {
                    self.builder.add_keyword(list, keyword, self.span)?;
                }
            }
            Attribute::Range(range) => list.range = Some(range),
            Attribute::Text { ref key, ref value } => list.strings.push((key.into(), value.into())),
        }
        Ok(())
    }
}
