//! Formats the arguments of a `printf` as C does, with OpenCL's vectors.

use crate::ir::Sign;
use crate::run::bits::read_le;
use crate::run::float::Float;

/// A greater width or precision counts as this.
const MAX_WIDTH: usize = 4096;

/// The bytes of the arguments that have yet to be printed.
pub enum Arguments<'a> {
    /// OpenCL's, each of which has its size in the code object.
    Sized(&'a [u8], std::slice::Iter<'a, usize>),
    /// HIP's. Each takes eight bytes, and a string as many eights as it needs with its terminator.
    Padded(&'a [u8]),
}

impl<'a> Arguments<'a> {
    fn number(&mut self) -> Option<&'a [u8]> {
        match self {
            Arguments::Sized(bytes, sizes) => bytes.split_off(..*sizes.next()?),
            Arguments::Padded(bytes) => bytes.split_off(..8),
        }
    }

    pub fn string(&mut self) -> Option<&'a [u8]> {
        let padded = match self {
            Arguments::Sized(..) => self.number()?,
            Arguments::Padded(bytes) => {
                let length = (bytes.iter().position(|&byte| byte == 0)? + 1).next_multiple_of(8);
                bytes.split_off(..length.min(bytes.len()))?
            }
        };
        padded.split(|&byte| byte == 0).next()
    }
}

/// `%[flags][width][.precision][vN][length]letter`
#[derive(Default)]
struct Conversion {
    flags: Vec<u8>,
    width: usize,
    precision: Option<usize>,
    elements: Option<usize>,
    /// What its length modifier says of an integer.
    bits: Option<u32>,
    letter: u8,
}

/// A conversion that is malformed, or that lacks its argument, is printed as it stands.
pub fn format(mut format: &[u8], mut arguments: Arguments) -> Vec<u8> {
    let mut output = Vec::new();
    while let Some(&byte) = format.split_off_first() {
        let mut rest = format;
        let conversion = if byte == b'%' { Conversion::parse(&mut rest, &mut arguments) } else { None };
        match conversion.and_then(|conversion| conversion.apply(&mut arguments)) {
            Some(text) => {
                output.extend(text);
                format = rest;
            }
            None => output.push(byte),
        }
    }
    output
}

fn take_while<'a>(text: &mut &'a [u8], allowed: &[u8]) -> &'a [u8] {
    let length = text.iter().take_while(|byte| allowed.contains(byte)).count();
    text.split_off(..length).expect("they were counted")
}

fn take_prefix(text: &mut &[u8], prefix: u8) -> bool {
    text.first() == Some(&prefix) && text.split_off_first().is_some()
}

/// Digits, or a star that stands for an argument.
fn take_count(text: &mut &[u8], arguments: &mut Arguments) -> Option<i64> {
    if take_prefix(text, b'*') {
        return Some(Sign::Signed.extend(read_le(arguments.number()?.get(..4)?), 32));
    }
    let digits = take_while(text, b"0123456789");
    Some(digits.iter().fold(0, |count, digit| (10 * count + i64::from(digit - b'0')).min(MAX_WIDTH as i64)))
}

impl Conversion {
    fn parse(text: &mut &[u8], arguments: &mut Arguments) -> Option<Conversion> {
        let mut conversion = Conversion { flags: take_while(text, b"-+ #0").into(), ..Conversion::default() };
        let width = take_count(text, arguments)?;
        conversion.flags.extend((width < 0).then_some(b'-'));
        conversion.width = (width.unsigned_abs() as usize).min(MAX_WIDTH);
        if take_prefix(text, b'.') {
            conversion.precision =
                usize::try_from(take_count(text, arguments)?).ok().map(|digits| digits.min(MAX_WIDTH));
        }
        if take_prefix(text, b'v') {
            conversion.elements = Some(take_count(text, arguments)? as usize).filter(|count| (2..=16).contains(count));
        }
        conversion.bits = match take_while(text, b"hlLjzt") {
            b"" => None,
            b"hh" => Some(8),
            b"h" => Some(16),
            b"hl" => Some(32),
            _ => Some(64),
        };
        conversion.letter = *text.split_off_first()?;
        Some(conversion)
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn apply(&self, arguments: &mut Arguments) -> Option<Vec<u8>> {
        match self.letter {
            b'%' => return Some(b"%".into()),
            b's' => {
                let text = arguments.string()?;
                return Some(self.pad(text[..text.len().min(self.precision.unwrap_or(usize::MAX))].into()));
            }
            b'n' => return arguments.number().map(|_| Vec::new()),
            letter if !b"cpdiouxXaAeEfFgG".contains(&letter) => return None,
            _ => {}
        }
        let bytes = arguments.number()?;
        // A vector of three takes the room of four.
        let count = self.elements.unwrap_or(1);
        let size = Some(bytes.len() / count.next_power_of_two()).filter(|size| (1..=8).contains(size))?;
        let elements: Option<Vec<_>> = bytes.chunks(size).take(count).map(|element| self.scalar(element)).collect();
        Some(elements?.join(&b','))
    }

    fn scalar(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let raw = read_le(bytes);
        let size = 8 * bytes.len() as u32;
        Some(match self.letter {
            b'c' => self.pad(vec![raw as u8]),
            b'p' if raw == 0 => self.pad(b"(nil)".into()),
            b'p' => self.pad(format!("{raw:#x}").into()),
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => {
                let default = if self.elements.is_some() { size } else { 32 };
                self.integer(raw, self.bits.unwrap_or(default).min(size))
            }
            _ => self.float(match size {
                16 => Float::F16.to_f64(raw),
                32 => Float::F32.to_f64(raw),
                64 => f64::from_bits(raw),
                _ => return None,
            }),
        })
    }

    fn pad(&self, text: Vec<u8>) -> Vec<u8> {
        let spaces = vec![b' '; self.width.saturating_sub(text.len())];
        if self.has(b'-') { [text, spaces].concat() } else { [spaces, text].concat() }
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match () {
            () if is_negative => "-",
            () if self.has(b'+') => "+",
            () if self.has(b' ') => " ",
            () => "",
        }
    }

    /// Fills the width with zeros between the prefix and the digits, if the flags ask for that.
    fn with_zeros(&self, prefix: &str, digits: &str) -> Vec<u8> {
        let width = if self.has(b'0') && !self.has(b'-') { self.width.saturating_sub(prefix.len()) } else { 0 };
        self.finish(format!("{prefix}{digits:0>width$}"))
    }

    fn finish(&self, text: String) -> Vec<u8> {
        self.pad(if self.letter.is_ascii_uppercase() { text.to_uppercase() } else { text }.into())
    }

    fn integer(&self, raw: u64, bits: u32) -> Vec<u8> {
        let signed = Sign::Signed.extend(raw, bits);
        let unsigned = Sign::Unsigned.extend(raw, bits) as u64;
        let (prefix, mut digits) = match self.letter {
            b'd' | b'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            b'u' => ("", unsigned.to_string()),
            b'o' => ("", format!("{unsigned:o}")),
            _ => (if self.has(b'#') && unsigned != 0 { "0x" } else { "" }, format!("{unsigned:x}")),
        };
        if let Some(precision) = self.precision {
            digits = format!("{:0>precision$}", digits.trim_start_matches('0'));
        }
        if self.letter == b'o' && self.has(b'#') && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        if self.precision.is_some() {
            self.finish(format!("{prefix}{digits}"))
        } else {
            self.with_zeros(prefix, &digits)
        }
    }

    fn float(&self, value: f64) -> Vec<u8> {
        let sign = self.sign(value.is_sign_negative());
        if !value.is_finite() {
            return self.finish(format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" }));
        }
        let value = value.abs();
        let precision = self.precision.unwrap_or(6);
        let (prefix, (mut digits, exponent)) = match self.letter.to_ascii_lowercase() {
            b'f' => ("", (format!("{value:.precision$}"), String::new())),
            b'e' => ("", with_exponent(value, precision)),
            b'a' => ("0x", in_hex(value, self.precision)),
            _ => ("", self.shortest(value, precision.max(1))),
        };
        if self.has(b'#') && !digits.contains('.') {
            digits.push('.');
        }
        self.with_zeros(&format!("{sign}{prefix}"), &(digits + &exponent))
    }

    /// `%g`, as its digits and its exponent.
    fn shortest(&self, value: f64, significant: usize) -> (String, String) {
        let (mut digits, mut exponent) = with_exponent(value, significant - 1);
        let power: i64 = exponent[1..].parse().expect("an exponent is a number");
        if (-4..significant as i64).contains(&power) {
            digits = format!("{value:.*}", (significant as i64 - 1 - power) as usize);
            exponent.clear();
        }
        if !self.has(b'#') && digits.contains('.') {
            digits = digits.trim_end_matches('0').trim_end_matches('.').into();
        }
        (digits, exponent)
    }
}

/// `%e`, as its digits and its exponent.
fn with_exponent(value: f64, precision: usize) -> (String, String) {
    let text = format!("{value:.precision$e}");
    let (digits, power) = text.split_once('e').expect("it has an exponent");
    (digits.into(), format!("e{:+03}", power.parse::<i32>().expect("an exponent is a number")))
}

/// `%a`, as its digits and its exponent.
fn in_hex(value: f64, precision: Option<usize>) -> (String, String) {
    const DIGITS: usize = 13;
    let biased = (value.to_bits() >> 52) as i32;
    let mut significand = value.to_bits() % (1 << 52) + (u64::from(biased != 0) << 52);
    if let Some(kept @ ..DIGITS) = precision {
        let unit = 1u64 << (4 * (DIGITS - kept));
        significand = (significand + unit / 2 - 1 + significand / unit % 2) / unit * unit;
    }
    let all = format!("{:013x}", significand % (1 << 52));
    let fraction = match precision {
        Some(precision) => format!("{:0<precision$}", &all[..precision.min(DIGITS)]),
        None => all.trim_end_matches('0').into(),
    };
    let point = if fraction.is_empty() { "" } else { "." };
    let power = if value == 0.0 { 0 } else { biased.max(1) - 1023 };
    (format!("{}{point}{fraction}", significand >> 52), format!("p{power:+}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hip(text: &str, arguments: &[u64]) -> String {
        let bytes: Vec<u8> = arguments.iter().flat_map(|argument| argument.to_le_bytes()).collect();
        String::from_utf8(format(text.as_bytes(), Arguments::Padded(&bytes))).unwrap()
    }

    #[test]
    fn integers_print_as_in_c() {
        let minus_five = u64::from(-5i32 as u32);
        assert_eq!(hip("%d|%5u|%-4x|%#X|%#o", &[minus_five, 7, 255, 255, 8]), "-5|    7|ff  |0XFF|010");
        assert_eq!(hip("%+05d|% d|%.3d|%08.3d|%.0d|", &[42, 42, minus_five, 1, 0]), "+0042| 42|-005|     001||");
        assert_eq!(hip("%hhd %hu %lld %zu", &[0x1ff, 0x1_0001, u64::MAX, 1 << 40]), "-1 1 -1 1099511627776");
        assert_eq!(hip("%*d|%*d|%c%% %p", &[3, 1, minus_five, 2, 65, 16]), "  1|2    |A% 0x10");
    }

    #[test]
    fn floats_print_as_in_c() {
        let floats = |text, values: &[f64]| hip(text, &values.iter().map(|value| value.to_bits()).collect::<Vec<_>>());
        assert_eq!(floats("%f %.0f %#.0f %08.2f", &[1.5, 2.5, 3.0, -3.125]), "1.500000 2 3. -0003.12");
        assert_eq!(floats("%e %.1E", &[1234.5, 1e-100]), "1.234500e+03 1.0E-100");
        assert_eq!(floats("%g %g %g %g %#g", &[100000.0, 1e6, 0.0001, 0.0, 1.0]), "100000 1e+06 0.0001 0 1.00000");
        assert_eq!(floats("%a %.1a %A", &[1.5, 1.999, 0.0]), "0x1.8p+0 0x2.0p+0 0X0P+0");
        assert_eq!(floats("%05f %F", &[f64::NEG_INFINITY, f64::NAN]), " -inf NAN");
    }

    #[test]
    fn strings_take_their_padding_along() {
        let eight = u64::from_le_bytes(*b"abcdefgh");
        assert_eq!(hip("%s|%4.2s|%d", &[eight, 0, 0x63_6261, 9]), "abcdefgh|  ab|9");
    }

    #[test]
    fn a_vector_of_three_takes_the_room_of_four() {
        let bytes = [[1.0f32, 2.0, 3.0, 9.0].map(f32::to_le_bytes).concat(), vec![1, 2, 0xff, 4]].concat();
        assert_eq!(format(b"%.1v3hlf %v4hhd", Arguments::Sized(&bytes, [16, 4].iter())), b"1.0,2.0,3.0 1,2,-1,4");
    }

    #[test]
    fn what_cannot_be_converted_stays() {
        assert_eq!(hip("%d %d %y 100%", &[1]), "1 %d %y 100%");
    }
}
