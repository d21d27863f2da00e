//! Parses a POSIX extended regex, and refuses all that LLVM's parser refuses.
//!
//! A backslash makes any character but `1` to `9` plain, so `\d` and `\n` are just letters. Neither `.` nor `[^x]`
//! matches a line's end.

use super::GroupNumber;
use crate::diag::{Error, Result};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The largest count in `{m,n}`, which POSIX calls `RE_DUP_MAX`.
const MAX_COUNT: u32 = 255;
/// Bounds the depth of the parser's and the compiler's recursion.
const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte / 64)] >> (byte % 64) & 1 != 0
    }

    fn of(byte: u8) -> ByteSet {
        let mut set = ByteSet::default();
        set.insert(byte);
        set
    }

    fn insert(&mut self, byte: u8) {
        self.0[usize::from(byte / 64)] |= 1 << (byte % 64);
    }

    /// All the bytes that are not in this set and do not end a line.
    fn negated(mut self) -> ByteSet {
        self.insert(b'\n');
        ByteSet(self.0.map(|word| !word))
    }
}

pub enum Term {
    Byte(ByteSet),
    LineStart,
    LineEnd,
    Sequence(Vec<Term>),
    Alternatives(Vec<Term>),
    /// A repetition with no `max` has no bound.
    Repetition {
        body: Box<Term>,
        min: u32,
        max: Option<u32>,
    },
    Group(Group),
    BackReference(Group),
}

#[derive(Clone)]
pub struct Group {
    pub number: GroupNumber,
    pub body: Rc<Term>,
}

pub struct Parsed {
    pub term: Term,
    pub group_count: usize,
    /// How many `^` and `$` there are.
    pub anchor_count: usize,
}

pub fn parse(source: &[u8]) -> Result<Parsed> {
    let mut parser =
        Parser { source, rest: source, group_count: 0, anchor_count: 0, closed_groups: vec![], nesting: 0 };
    let term = parser.alternatives()?;
    if !parser.rest.is_empty() {
        return Err(parser.error("has a `)` with no `(`"));
    }
    Ok(Parsed { term, group_count: parser.group_count, anchor_count: parser.anchor_count })
}

struct Parser<'a> {
    source: &'a [u8],
    rest: &'a [u8],
    group_count: usize,
    anchor_count: usize,
    closed_groups: Vec<Group>,
    nesting: usize,
}

impl Parser<'_> {
    fn error(&self, problem: &str) -> Error {
        Error::plain(format!("the regex `{}` {problem}", String::from_utf8_lossy(self.source)))
    }

    fn eat(&mut self, token: &[u8]) -> bool {
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn next_byte(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or_else(|| self.error("ends too soon"))
    }

    fn alternatives(&mut self) -> Result<Term> {
        let mut alternatives = vec![self.sequence()?];
        while self.eat(b"|") {
            alternatives.push(self.sequence()?);
        }
        Ok(if alternatives.len() == 1 { alternatives.remove(0) } else { Term::Alternatives(alternatives) })
    }

    fn sequence(&mut self) -> Result<Term> {
        let mut terms = vec![];
        while !matches!(self.rest, [] | [b'|' | b')', ..]) {
            match self.repeated_atom()? {
                Term::Repetition { max: Some(0), .. } => {}
                term => terms.push(term),
            }
        }
        if terms.is_empty() {
            return Err(self.error("is empty, or has an empty alternative"));
        }
        Ok(Term::Sequence(terms))
    }

    /// Whether a repetition operator is next. A `{` is one only before a digit.
    fn at_repetition(&self) -> bool {
        matches!(self.rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
    }

    fn repeated_atom(&mut self) -> Result<Term> {
        if self.at_repetition() {
            return Err(self.error("has a repetition that follows nothing, or another repetition"));
        }
        let atom = self.atom()?;
        if matches!(atom, Term::LineStart | Term::LineEnd) {
            self.anchor_count += 1;
        }
        if !self.at_repetition() {
            return Ok(atom);
        }
        if matches!(atom, Term::LineStart) {
            return Err(self.error("repeats a `^`"));
        }
        let (min, max) = match self.next_byte()? {
            b'*' => (0, None),
            b'+' => (1, None),
            b'?' => (0, Some(1)),
            _ => self.bounds()?,
        };
        Ok(Term::Repetition { body: Box::new(atom), min, max })
    }

    /// Reads the rest of `{m}`, `{m,}` or `{m,n}`.
    fn bounds(&mut self) -> Result<(u32, Option<u32>)> {
        let min = self.count().unwrap_or_default();
        let max = if self.eat(b",") { self.count() } else { Some(min) };
        if !self.eat(b"}") {
            return Err(self.error("has a `{` with no `}`"));
        }
        if !(min..=MAX_COUNT).contains(&max.unwrap_or(min)) {
            return Err(self.error("has counts that are out of order, or over 255"));
        }
        Ok((min, max))
    }

    fn count(&mut self) -> Option<u32> {
        let mut count = None;
        while let [digit @ b'0'..=b'9', rest @ ..] = self.rest {
            count = Some(count.unwrap_or(0u32).saturating_mul(10).saturating_add(u32::from(digit - b'0')));
            self.rest = rest;
        }
        count
    }

    fn atom(&mut self) -> Result<Term> {
        Ok(match self.next_byte()? {
            b'(' => Term::Group(self.group()?),
            b'[' => Term::Byte(self.bracket()?),
            b'^' => Term::LineStart,
            b'$' => Term::LineEnd,
            b'.' => Term::Byte(ByteSet::default().negated()),
            b'\\' => match self.next_byte()? {
                digit @ b'1'..=b'9' => self.back_reference(GroupNumber(usize::from(digit - b'0')))?,
                byte => Term::Byte(ByteSet::of(byte)),
            },
            byte => Term::Byte(ByteSet::of(byte)),
        })
    }

    fn group(&mut self) -> Result<Group> {
        if self.nesting == MAX_NESTING {
            return Err(self.error("nests too deeply"));
        }
        self.group_count += 1;
        let number = GroupNumber(self.group_count);

        self.nesting += 1;
        let body = if self.rest.starts_with(b")") { Term::Sequence(vec![]) } else { self.alternatives()? };
        self.nesting -= 1;
        if !self.eat(b")") {
            return Err(self.error("has a `(` with no `)`"));
        }

        let group = Group { number, body: Rc::new(body) };
        self.closed_groups.push(group.clone());
        Ok(group)
    }

    fn back_reference(&self, number: GroupNumber) -> Result<Term> {
        match self.closed_groups.iter().find(|group| group.number == number) {
            Some(group) => Ok(Term::BackReference(group.clone())),
            None => Err(self.error("refers back to a group that it does not have")),
        }
    }

    /// Reads the rest of `[…]`. A `]` is a member only if it is first, and a `-` only if it is first or last.
    fn bracket(&mut self) -> Result<ByteSet> {
        let is_negated = self.eat(b"^");
        let mut set = ByteSet::default();
        if matches!(self.rest, [b']' | b'-', ..]) {
            set.insert(self.next_byte()?);
        }
        while !self.eat(b"]") {
            if self.eat(b"[:") {
                let is_member = self.class()?;
                (0..=u8::MAX).filter(is_member).for_each(|byte| set.insert(byte));
            } else {
                self.range()?.for_each(|byte| set.insert(byte));
            }
        }
        Ok(if is_negated { set.negated() } else { set })
    }

    /// Reads `a-z`, or one member.
    fn range(&mut self) -> Result<RangeInclusive<u8>> {
        if matches!(self.rest, [b'-', next, ..] if *next != b']') {
            return Err(self.error("has a `-` that is part of no range"));
        }
        let first = self.member()?;
        if !matches!(self.rest, [b'-', next, ..] if *next != b']') {
            return Ok(first..=first);
        }
        self.eat(b"-");
        let last = self.member()?;
        if first > last || !last.is_ascii() {
            return Err(self.error("has a range that is backwards, or not ASCII"));
        }
        Ok(first..=last)
    }

    fn member(&mut self) -> Result<u8> {
        if matches!(self.rest, [b'[', b'.' | b'=', ..]) {
            return Err(self.error("has a collating element, which gcnc does not support"));
        }
        self.next_byte()
    }

    /// Reads the rest of `[:name:]`.
    fn class(&mut self) -> Result<IsMember> {
        for (name, is_member) in CLASSES {
            if self.eat(format!("{name}:]").as_bytes()) {
                return Ok(is_member);
            }
        }
        Err(self.error("has an unknown character class"))
    }
}

type IsMember = fn(&u8) -> bool;

const CLASSES: [(&str, IsMember); 12] = [
    ("alnum", u8::is_ascii_alphanumeric),
    ("alpha", u8::is_ascii_alphabetic),
    ("blank", |byte| matches!(byte, b' ' | b'\t')),
    ("cntrl", |byte| matches!(byte, 1..=0x1f | 0x7f)),
    ("digit", u8::is_ascii_digit),
    ("graph", u8::is_ascii_graphic),
    ("lower", u8::is_ascii_lowercase),
    ("print", |byte| matches!(byte, b' '..=b'~')),
    ("punct", u8::is_ascii_punctuation),
    ("space", |byte| matches!(byte, b' ' | b'\t'..=b'\r')),
    ("upper", u8::is_ascii_uppercase),
    ("xdigit", u8::is_ascii_hexdigit),
];
