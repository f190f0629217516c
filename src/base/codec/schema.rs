//! The text of a layout, parsed, so that bytes which another build wrote can be walked.

use super::Input;
use super::layout::width_of;

/// Far more than any real layout needs. It bounds the recursion, and the values that one byte can open into.
const MAX_DEPTH: usize = 24;

/// Every schema takes at least a byte, but for the fields of a variant that has none.
#[derive(Default)]
pub struct Schema<'a> {
    /// That of the field or the variant which this is.
    pub name: &'a [u8],
    pub text: &'a [u8],
    /// A primitive's letter, or the mark of a container. Zero for a variant without fields.
    pub kind: u8,
    /// An array's.
    pub length: usize,
    pub parts: Vec<Schema<'a>>,
}

/// Takes the bytes up to the first that is no part of a name or a number.
#[inline(never)]
pub fn take_name<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let length = text.iter().take_while(|&&letter| letter.is_ascii_alphanumeric() || b"_-".contains(&letter)).count();
    text.split_off(..length).unwrap_or_default()
}

/// Takes digits, and the mark that follows them.
#[inline(never)]
pub fn take_number(text: &mut &[u8]) -> Option<usize> {
    let mut number = 0u16;
    while let digit @ b'0'..=b'9' = *text.split_off_first()? {
        number = number.checked_mul(10)?.checked_add((digit - b'0').into())?;
    }
    Some(number.into())
}

impl<'a> Schema<'a> {
    /// Takes one schema from the start of `text`.
    pub fn parse(text: &mut &'a [u8]) -> Option<Self> {
        Self::parse_within(text, MAX_DEPTH)
    }

    fn parse_within(text: &mut &'a [u8], depth: usize) -> Option<Self> {
        let (whole, depth) = (*text, depth.checked_sub(1)?);
        let mut schema = Self::default();
        if text.first()?.is_ascii_digit() {
            (schema.kind, schema.length) = (b'#', take_number(text).filter(|&length| length > 0)?);
        } else {
            schema.kind = *text.split_off_first()?;
        }
        let mut is_open = !b"bBuUiIqQfdp".contains(&schema.kind);
        while is_open {
            let is_named = matches!(schema.kind, b'{' | b'<');
            let name = if is_named { take_name(text) } else { &[] };
            let is_bare = is_named && !take_mark(text, b':');
            let part = if is_bare && schema.kind == b'<' { Self::default() } else { Self::parse_within(text, depth)? };
            schema.parts.push(Self { name, ..part });
            is_open = match schema.kind {
                b'{' | b'<' => *text.split_off_first()? == b',',
                b'(' => !take_mark(text, b')'),
                b'*' | b'?' => false,
                _ if schema.length > 0 => false,
                _ => return None,
            };
        }
        schema.text = &whole[..whole.len() - text.len()];
        Some(schema)
    }

    /// The bytes of a primitive that always takes the same number.
    pub fn width(&self) -> Option<usize> {
        Some(width_of(self.kind)).filter(|&width| width > 0)
    }

    /// Reads what comes before a container's parts. Returns the schema that lists them, and how many there are.
    #[inline(never)]
    pub fn enter(&self, input: &mut Input) -> (&Self, usize) {
        let holder = if self.kind == b'<' { &self.parts[input.below(self.parts.len())] } else { self };
        let count = match holder.kind {
            b'*' => input.length().unwrap_or(0),
            b'?' => input.below(2),
            b'#' => holder.length,
            _ => holder.parts.len(),
        };
        (holder, count)
    }

    /// The schema of a container's nth part.
    pub fn part(&self, at: usize) -> &Self {
        &self.parts[at % self.parts.len()]
    }

    /// Passes over one value, and returns its bytes.
    pub fn take<'b>(&self, input: &mut Input<'b>) -> &'b [u8] {
        let start = input.rest;
        if let Some(width) = self.width() {
            input.slice(width);
        } else if self.parts.is_empty() {
            input.count();
        } else {
            let (holder, count) = self.enter(input);
            match holder.parts.first().and_then(Self::width).filter(|_| holder.parts.len() == 1) {
                Some(width) => _ = input.slice(count.saturating_mul(width)),
                None => {
                    _ = (0..count).all(|at| {
                        holder.part(at).take(input);
                        input.is_sound
                    })
                }
            }
        }
        &start[..start.len() - input.rest.len()]
    }
}

fn take_mark(text: &mut &[u8], mark: u8) -> bool {
    text.first() == Some(&mark) && text.split_off_first().is_some()
}
