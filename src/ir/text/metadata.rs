//! Reads metadata: nodes, named lists and attachments. Debug information is for `debug_info`.

use super::literals::is_all_digits;
use super::values::ParsedValue;
use super::{Reader, Token};
use crate::diag::Result;
use crate::ir::Type;
use crate::ir::build::{Attachment, Metadata, MetadataId};

const DEBUG_LOCATION: &str = "dbg";

/// Whether [`Reader::push_attachment`] has no use for this kind.
pub fn is_dropped_attachment(kind: &str) -> bool {
    kind != DEBUG_LOCATION && Attachment::new(kind, Metadata::Ignored).is_none()
}

impl Reader<'_> {
    /// `!12`
    pub fn metadata_reference(&self, token: Token) -> Result<Metadata> {
        Ok(Metadata::Reference(MetadataId(self.id_number(token)?)))
    }

    /// Pushes a member of a tuple, and gives its index on the stack.
    pub fn push_metadata(&mut self, member: Metadata) -> usize {
        self.metadata_members.push(member);
        self.metadata_members.len() - 1
    }

    /// Takes the members from `start` off the stack as a tuple.
    pub fn metadata_tuple(&mut self, start: usize) -> Metadata {
        let tuple = self.builder.metadata_tuple(&self.metadata_members[start..]);
        self.metadata_members.truncate(start);
        tuple
    }

    pub fn metadata_value(&mut self, ty: Type, parsed: ParsedValue) -> Result<Metadata> {
        // Only debug intrinsics name local values, and such a use need not be dominated by its definition.
        if let ParsedValue::Local(_) = parsed {
            return Ok(Metadata::Ignored);
        }
        let value = self.value(ty, parsed)?;
        Ok(self.builder.metadata_constant(value))
    }

    /// `!12 = node` or `!name = node`
    pub fn define_metadata(&mut self, token: Token, node: Metadata) -> Result<()> {
        let name = &self.text(token)[1..];
        if is_all_digits(name) {
            let id = MetadataId(self.id_number(token)?);
            match node {
                Metadata::Debug(offset) => drop(self.debug.numbered.insert(id, offset as usize)),
                _ => self.builder.define_metadata(id, node),
            }
        } else {
            self.builder.define_named_metadata(name, node);
        }
        Ok(())
    }

    /// Keeps `!kind node` for the instruction or the function that is being read.
    pub fn push_attachment(&mut self, kind: Token, node: Metadata) {
        let kind = &self.text(kind)[1..];
        if kind == DEBUG_LOCATION {
            self.debug.attached = Some(node);
        } else if let Some(attachment) = Attachment::new(kind, node) {
            self.inst.attachments.push(attachment);
        }
    }
}
