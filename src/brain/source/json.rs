//! JSON with comments and trailing commas, parsed into a tree that can tell the path to each value.

use super::number::parse_number;
use crate::base::text::{Scanner, append, decimal, join, push_letter, write_string};

const MAX_BYTES: usize = 4 << 20;
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Null,
    Boolean,
    Number,
    Text,
    List,
    Object,
}

#[derive(Default)]
pub struct Item {
    kind: Kind,
    /// Its key, if the parent is an object.
    key: String,
    /// A string's value, or any other scalar as it was written.
    text: String,
    /// A number's value, or a boolean's as 0 or 1.
    value: f64,
    children: Vec<Item>,
    /// Rises in document order.
    position: usize,
}

/// One value of a document.
pub type Json<'a> = &'a Item;

impl Item {
    /// The error gives the line and the column.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(join(&["the text is over the limit of 4 MB"]));
        }
        let (mut parser, mut root) = (Parser { text: Scanner::new(text), count: 0 }, Self::default());
        let problem = match parser.value(&mut root, 0) {
            Ok(()) if parser.text.rest.is_empty() => return Ok(root),
            Ok(()) => "expected the end of the text",
            Err(problem) => problem,
        };
        let (mut line, mut column) = (1, 1);
        for letter in Scanner::new(Scanner::new(text).cut(text.len() - parser.text.rest.len())) {
            match letter {
                '\n' => (line, column) = (line + 1, 1),
                '\u{feff}' => column = 1,
                _ => column += 1,
            }
        }
        let found = parser.text.describe_next();
        Err(join(&["line ", &decimal(line), ", column ", &decimal(column), ": ", problem, ", found ", &found]))
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn number(&self) -> Option<f64> {
        (self.kind == Kind::Number).then_some(self.value)
    }

    pub fn boolean(&self) -> Option<bool> {
        (self.kind == Kind::Boolean).then_some(self.value != 0.0)
    }

    pub fn children(&self) -> &[Self] {
        &self.children
    }

    #[inline(never)]
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
    }

    /// The children of the member called `key`, or none if there is no such member.
    #[inline(never)]
    pub fn children_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::children)
    }

    /// Stands for this value where it cannot be borrowed. Only the whole document's is 0.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The index of the child that is at `position` or holds it.
    pub fn index_towards(&self, position: usize) -> Option<usize> {
        self.children.partition_point(|child| child.position <= position).checked_sub(1)
    }

    /// The way down to a position, such as `root.children[2].name`. Empty for this value's own.
    pub fn path_to(&self, position: usize) -> String {
        let (mut path, mut parent) = (String::new(), self);
        while let Some(index) = parent.index_towards(position) {
            let child = &parent.children[index];
            match parent.kind {
                Kind::List => append(&mut path, &["[", &decimal(index), "]"]),
                _ => append(&mut path, &[if parent.position == self.position { "" } else { "." }, &child.key]),
            }
            parent = child;
        }
        path
    }

    /// Appends the value as strict JSON. `substitute` may give other JSON to stand for a string.
    pub fn write<'a>(&self, out: &mut String, substitute: &impl Fn(&str) -> Option<&'a str>) {
        let (open, close) = match self.kind {
            Kind::List => ("[", "]"),
            Kind::Object => ("{", "}"),
            Kind::Text => {
                return match substitute(&self.text) {
                    Some(other) => append(out, &[other]),
                    None => write_string(&self.text, out),
                };
            }
            _ => (self.text(), ""),
        };
        append(out, &[open]);
        for (index, child) in self.children.iter().enumerate() {
            if index > 0 {
                push_letter(out, ',');
            }
            if self.kind == Kind::Object {
                write_string(&child.key, out);
                push_letter(out, ':');
            }
            child.write(out, substitute);
        }
        append(out, &[close]);
    }
}

struct Parser<'a> {
    text: Scanner<'a>,
    /// Values begun so far.
    count: usize,
}

/// The problem is behind a second reference, so that it is one word.
type Parsed<T = ()> = Result<T, &'static &'static str>;

impl Parser<'_> {
    fn skip_blanks(&mut self) -> Parsed {
        loop {
            // Text pasted from a web page or typed in a Chinese input method brings the last two.
            self.text
                .cut_while(|letter| matches!(letter, ' ' | '\t' | '\n' | '\r' | '\u{feff}' | '\u{a0}' | '\u{3000}'));
            let mut comment = self.text.clone();
            if comment.eat("//") {
                comment.cut_while(|letter| letter != '\n' && letter != '\r');
            } else if comment.eat("/*") {
                while !comment.eat("*/") {
                    comment.next().ok_or(&"this comment is never closed")?;
                }
            } else {
                return Ok(());
            }
            self.text = comment;
        }
    }

    /// Fills in `item`, and passes the blanks on both sides of it.
    fn value(&mut self, item: &mut Item, depth: usize) -> Parsed {
        self.skip_blanks()?;
        item.position = self.count;
        self.count += 1;
        match self.text.peek() {
            Some('{' | '[') if depth == MAX_DEPTH => Err(&"nested over the limit of 200 levels"),
            Some('{' | '[') => self.members(item, depth),
            Some('"') => self.string(&mut item.text).map(|()| item.kind = Kind::Text),
            _ => self.scalar(item),
        }?;
        self.skip_blanks()
    }

    fn members(&mut self, parent: &mut Item, depth: usize) -> Parsed {
        let keyed = self.text.next() == Some('{');
        parent.kind = if keyed { Kind::Object } else { Kind::List };
        let (close, problem) = if keyed { ("}", &"expected ',' or '}'") } else { ("]", &"expected ',' or ']'") };
        let mut may_go_on = true;
        loop {
            self.skip_blanks()?;
            if self.text.eat(close) {
                return Ok(());
            }
            if !may_go_on {
                return Err(problem);
            }
            let mut child = Item::default();
            if keyed {
                self.string(&mut child.key)?;
                self.skip_blanks()?;
                self.text.eat(":").then_some(()).ok_or(&"expected ':'")?;
            }
            self.value(&mut child, depth + 1)?;
            // Most lists are short, and the least that `push` makes room for is four.
            parent.children.reserve_exact(parent.children.is_empty().into());
            parent.children.push(child);
            may_go_on = self.text.eat(",");
        }
    }

    fn scalar(&mut self, item: &mut Item) -> Parsed {
        for &(word, kind, value) in
            &[("null", Kind::Null, 0.0), ("true", Kind::Boolean, 1.0), ("false", Kind::Boolean, 0.0)]
        {
            if self.text.eat(word) {
                (item.kind, item.value) = (kind, value);
                append(&mut item.text, &[word]);
                return Ok(());
            }
        }
        let sign = if self.text.eat("-") { "-" } else { "" };
        let (value, length) = parse_number(self.text.rest.as_bytes()).ok_or(&"expected a value")?;
        (item.kind, item.value) = (Kind::Number, if sign.is_empty() { value } else { -value });
        // Strict JSON has exactly one zero before a point, and none before other digits.
        let mut digits = Scanner::new(self.text.cut(length));
        while digits.eat("0") {}
        let zero = if digits.peek().is_some_and(|letter| letter.is_ascii_digit()) { "" } else { "0" };
        append(&mut item.text, &[sign, zero, digits.rest]);
        Ok(())
    }

    fn string(&mut self, out: &mut String) -> Parsed {
        if !self.text.eat("\"") {
            return Err(&"expected a key in double quotes");
        }
        loop {
            match self.letter()? {
                '"' => return Ok(()),
                '\\' => push_letter(out, self.escape()?),
                letter => push_letter(out, letter),
            }
        }
    }

    fn letter(&mut self) -> Parsed<char> {
        self.text
            .peek()
            .filter(|&letter| letter != '\n')
            .and_then(|_| self.text.next())
            .ok_or(&"expected the closing '\"'")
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
                if (0xd800..0xdc00).contains(&code) && self.text.eat("\\u") {
                    code = 0x10000 + ((code - 0xd800) << 10 | self.hex()? & 0x3ff);
                }
                char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
            }
            _ => return Err(&"unknown escape; write a backslash as \\\\"),
        })
    }

    fn hex(&mut self) -> Parsed<u32> {
        (0..4).try_fold(0, |code, _| Ok(code * 16 + self.letter()?.to_digit(16).ok_or(&"expected four hex digits")?))
    }
}
