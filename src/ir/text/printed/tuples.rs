//! Printed lines that define a tuple of metadata, of which alias scopes and types for alias analysis make many.

use super::cursor::Cursor;
use super::operands::{numbered, scalar_value};
use crate::diag::Result;
use crate::ir::build::Metadata;
use crate::ir::text::{Reader, Token};

impl<'src> Reader<'src> {
    /// As [`Reader::read_printed_lines`], from a `!name =` on.
    pub fn read_printed_tuples(&mut self, start: Token) -> Result<()> {
        let mut cursor = Cursor::new(self.file.text, start.start() as usize);
        self.resume_at.set(cursor.offset);
        while let Some(name) = self.tuple_members(&mut cursor) {
            let tuple = self.metadata_tuple(0);
            self.define_metadata(name, tuple)?;
            self.resume_at.set(cursor.offset);
        }
        self.metadata_members.clear();
        Ok(())
    }

    /// Pushes the members of `!12 = !{…}`, and gives the name.
    fn tuple_members(&mut self, cursor: &mut Cursor) -> Option<Token> {
        let name = numbered("!", cursor)?;
        cursor.expect(" = ")?;
        cursor.eat("distinct ");
        cursor.expect("!{")?;
        loop {
            let member = self.tuple_member(cursor)?;
            self.push_metadata(member);
            if cursor.eat("}") {
                return cursor.line_break().map(|()| name);
            }
            cursor.expect(", ")?;
        }
    }

    fn tuple_member(&mut self, cursor: &mut Cursor) -> Option<Metadata> {
        if let Some(reference) = numbered("!", cursor) {
            return self.metadata_reference(reference).ok();
        }
        if cursor.eat("!") {
            return Some(self.builder.metadata_string(self.string(cursor.string()?)));
        }
        let ty = self.printed_type(cursor)?;
        cursor.expect(" ")?;
        self.metadata_value(ty, scalar_value(cursor)?).ok()
    }
}
