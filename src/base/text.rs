//! Building and scanning text. The standard ways are inlined at each use, which adds up in the wasm.

/// The parts, one after another.
#[inline(never)]
pub fn join(parts: &[&str]) -> String {
    let mut text = String::new();
    append(&mut text, parts);
    text
}

#[inline(never)]
pub fn append(text: &mut String, parts: &[&str]) {
    for part in parts {
        text.push_str(part);
    }
}

#[inline(never)]
pub fn push_letter(text: &mut String, letter: char) {
    append(text, &[letter.encode_utf8(&mut [0; 4])]);
}

/// A number in decimal. `format!` and `to_string` would link the standard library's padding and alignment.
#[inline(never)]
pub fn decimal(number: usize) -> String {
    let mut text = if number < 10 { String::new() } else { decimal(number / 10) };
    push_letter(&mut text, char::from(b'0' + (number % 10) as u8));
    text
}

/// Appends `text` as a JSON string.
pub fn write_string(text: &str, out: &mut String) {
    push_letter(out, '"');
    for letter in Scanner::new(text) {
        if letter < ' ' || letter == '"' || letter == '\\' {
            append(out, &["\\u00"]);
            for digit in [letter as usize / 16, letter as usize % 16] {
                push_letter(out, b"0123456789abcdef"[digit].into());
            }
        } else {
            push_letter(out, letter);
        }
    }
    push_letter(out, '"');
}

/// The text that is still to be read. It yields its letters.
#[derive(Clone)]
pub struct Scanner<'a> {
    pub rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    #[inline(never)]
    pub fn peek(&self) -> Option<char> {
        self.clone().next()
    }

    /// Passes `token`, if it comes next.
    #[inline(never)]
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    /// The next `length` bytes. Indexing would link a panic that formats characters, at 3 KB of wasm.
    #[inline(never)]
    pub fn cut(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at_checked(length).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    /// The letters up to the first that fails `test`.
    #[inline(never)]
    pub fn cut_while(&mut self, test: fn(char) -> bool) -> &'a str {
        let mut ahead = self.clone();
        while ahead.peek().is_some_and(test) {
            ahead.next();
        }
        self.cut(self.rest.len() - ahead.rest.len())
    }

    /// What comes next, for a message.
    pub fn describe_next(&self) -> String {
        match self.peek() {
            Some(letter) => join(&["'", self.clone().cut(letter.len_utf8()), "'"]),
            None => join(&["the end"]),
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = char;

    #[inline(never)]
    fn next(&mut self) -> Option<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next();
        self.rest = letters.as_str();
        letter
    }
}
