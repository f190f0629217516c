//! JSON with comments and trailing commas, parsed into a flat table in which every value knows its path.

use super::cut;
use super::number::parse_number;

const MAX_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Null,
    Boolean(bool),
    Number(f64),
    Text,
    List,
    Object,
}

struct Item {
    kind: Kind,
    /// Its key, if the parent is an object.
    key: String,
    /// A string's value, or any other scalar as it was written.
    text: String,
    parent: usize,
    /// Items are in document order, so its descendants run up to here.
    end: usize,
}

pub struct Document(Vec<Item>);

/// One value of a [`Document`].
#[derive(Clone, Copy)]
pub struct Json<'a> {
    items: &'a [Item],
    at: usize,
}

impl Document {
    /// The error gives the line and the column.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err("the text is over the limit of 4 MB".into());
        }
        let mut parser = Parser { rest: text, items: Vec::new() };
        let whole = parser.value(String::new(), 0, 0).and_then(|()| parser.skip_blanks());
        let problem = match whole {
            Ok(()) if parser.rest.is_empty() => return Ok(Self(parser.items)),
            Ok(()) => "expected the end of the text",
            Err(problem) => problem,
        };
        let (before, _) = cut(text, text.len() - parser.rest.len());
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n' && letter != '\u{feff}').count() + 1;
        let found = parser.rest.chars().next().map_or("the end".into(), |letter| format!("'{letter}'"));
        Err(format!("line {line}, column {column}: {problem}, found {found}"))
    }

    pub fn root(&self) -> Json<'_> {
        Json { items: &self.0, at: 0 }
    }
}

impl<'a> Json<'a> {
    pub fn kind(self) -> Kind {
        self.items[self.at].kind
    }

    pub fn key(self) -> &'a str {
        &self.items[self.at].key
    }

    pub fn text(self) -> &'a str {
        &self.items[self.at].text
    }

    pub fn children(self) -> impl Iterator<Item = Json<'a>> + Clone {
        let (mut at, end) = (self.at + 1, self.items[self.at].end);
        std::iter::from_fn(move || {
            let child = (at < end).then_some(Json { at, ..self })?;
            at = self.items[at].end;
            Some(child)
        })
    }

    pub fn get(self, key: &str) -> Option<Json<'a>> {
        self.children().find(|child| child.key() == key)
    }

    /// Such as `root.children[2].name`. Empty for the whole document.
    pub fn path(self) -> String {
        if self.at == 0 {
            return String::new();
        }
        let parent = Json { at: self.items[self.at].parent, ..self };
        match parent.kind() {
            Kind::List => {
                format!("{}[{}]", parent.path(), parent.children().take_while(|child| child.at != self.at).count())
            }
            _ if parent.at == 0 => self.key().into(),
            _ => [&parent.path(), ".", self.key()].concat(),
        }
    }

    /// Appends the value as strict JSON. `substitute` may give other JSON to stand for a string.
    pub fn write(self, out: &mut String, substitute: &dyn Fn(&str) -> Option<String>) {
        let brackets = match self.kind() {
            Kind::List => ['[', ']'],
            Kind::Object => ['{', '}'],
            Kind::Text => {
                return match substitute(self.text()) {
                    Some(other) => out.push_str(&other),
                    None => write_string(self.text(), out),
                };
            }
            _ => return out.push_str(self.text()),
        };
        out.push(brackets[0]);
        for (position, child) in self.children().enumerate() {
            if position > 0 {
                out.push(',');
            }
            if self.kind() == Kind::Object {
                write_string(child.key(), out);
                out.push(':');
            }
            child.write(out, substitute);
        }
        out.push(brackets[1]);
    }
}

fn write_string(text: &str, out: &mut String) {
    out.push('"');
    for letter in text.chars() {
        if letter < ' ' || letter == '"' || letter == '\\' {
            out.push_str("\\u00");
            out.extend(
                [letter as u32 / 16, letter as u32 % 16].into_iter().filter_map(|digit| char::from_digit(digit, 16)),
            );
        } else {
            out.push(letter);
        }
    }
    out.push('"');
}

struct Parser<'a> {
    rest: &'a str,
    items: Vec<Item>,
}

type Parsed<T> = Result<T, &'static str>;

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn skip_blanks(&mut self) -> Parsed<()> {
        loop {
            // Text pasted from a web page or typed in a Chinese input method brings the last two.
            self.rest = self.rest.trim_start_matches([' ', '\t', '\n', '\r', '\u{feff}', '\u{a0}', '\u{3000}']);
            if self.eat("//") {
                self.rest = self.rest.trim_start_matches(|letter| letter != '\n' && letter != '\r');
            } else if self.rest.starts_with("/*") {
                let end = self.rest.as_bytes()[2..].windows(2).position(|pair| pair == b"*/");
                self.rest = cut(self.rest, end.ok_or("this comment is never closed")? + 4).1;
            } else {
                return Ok(());
            }
        }
    }

    fn value(&mut self, key: String, parent: usize, depth: usize) -> Parsed<()> {
        self.skip_blanks()?;
        let at = self.items.len();
        let (kind, text) = match self.rest.as_bytes().first() {
            Some(b'{' | b'[') if depth == MAX_DEPTH => return Err("nested over the limit of 200 levels"),
            Some(b'{') => (Kind::Object, String::new()),
            Some(b'[') => (Kind::List, String::new()),
            Some(b'"') => (Kind::Text, self.string()?),
            _ => self.scalar()?,
        };
        self.items.push(Item { kind, key, text, parent, end: at + 1 });
        if matches!(kind, Kind::Object | Kind::List) {
            self.members(at, kind == Kind::Object, depth)?;
            self.items[at].end = self.items.len();
        }
        Ok(())
    }

    fn members(&mut self, at: usize, keyed: bool, depth: usize) -> Parsed<()> {
        let (close, problem) = if keyed { ("}", "expected ',' or '}'") } else { ("]", "expected ',' or ']'") };
        self.rest = cut(self.rest, 1).1;
        loop {
            self.skip_blanks()?;
            if self.eat(close) {
                return Ok(());
            }
            let key = if keyed { self.string()? } else { String::new() };
            self.skip_blanks()?;
            if keyed && !self.eat(":") {
                return Err("expected ':'");
            }
            self.value(key, at, depth + 1)?;
            self.skip_blanks()?;
            if !self.eat(",") && !self.rest.starts_with(close) {
                return Err(problem);
            }
        }
    }

    fn scalar(&mut self) -> Parsed<(Kind, String)> {
        for (word, kind) in [("null", Kind::Null), ("true", Kind::Boolean(true)), ("false", Kind::Boolean(false))] {
            if self.eat(word) {
                return Ok((kind, word.into()));
            }
        }
        let sign = if self.eat("-") { "-" } else { "" };
        let (value, length) = parse_number(self.rest.as_bytes()).ok_or("expected a value")?;
        let (written, rest) = cut(self.rest, length);
        self.rest = rest;
        // Strict JSON has exactly one zero before a point, and none before other digits.
        let digits = written.trim_start_matches('0');
        let zero = if digits.starts_with(|letter: char| letter.is_ascii_digit()) { "" } else { "0" };
        Ok((Kind::Number(if sign.is_empty() { value } else { -value }), [sign, zero, digits].concat()))
    }

    fn string(&mut self) -> Parsed<String> {
        if !self.eat("\"") {
            return Err("expected a key in double quotes");
        }
        let mut text = String::new();
        loop {
            match self.letter()? {
                '"' => return Ok(text),
                '\\' => text.push(self.escape()?),
                letter => text.push(letter),
            }
        }
    }

    fn letter(&mut self) -> Parsed<char> {
        let mut letters = self.rest.chars();
        let letter = letters.next().filter(|&letter| letter != '\n').ok_or("expected the closing '\"'")?;
        self.rest = letters.as_str();
        Ok(letter)
    }

    fn escape(&mut self) -> Parsed<char> {
        Ok(match self.letter()? {
            'b' => '\u{8}',
            'f' => '\u{c}',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            letter @ ('"' | '\\' | '/') => letter,
            'u' => {
                let mut code = self.hex()?;
                if (0xd800..0xdc00).contains(&code) && self.eat("\\u") {
                    code = 0x10000 + ((code - 0xd800) << 10 | self.hex()? & 0x3ff);
                }
                char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
            _ => return Err("unknown escape; write a backslash as \\\\"),
        })
    }

    fn hex(&mut self) -> Parsed<u32> {
        (0..4).try_fold(0, |code, _| Ok(code * 16 + self.letter()?.to_digit(16).ok_or("expected four hex digits")?))
    }
}
