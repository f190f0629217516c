//! Reading a brain's definition as it was written, for labels and for the text of expressions.

use crate::base::text::{append, join};
use crate::brain::source::{Item, Json, Kind};

impl Item {
    /// The values on the way down to `position`, from this one to the one there.
    pub fn trail_to(&self, position: usize) -> Vec<Json<'_>> {
        std::iter::successors(Some(self), |item| item.index_towards(position).map(|index| &item.children()[index]))
            .collect()
    }

    pub fn at(&self, position: usize) -> Json<'_> {
        self.index_towards(position).map_or(self, |index| self.children()[index].at(position))
    }

    /// A member that is null counts as left out.
    pub fn given(&self, key: &str) -> Option<Json<'_>> {
        self.get(key).filter(|member| member.kind() != Kind::Null)
    }

    /// Empty if the member is left out.
    #[inline(never)]
    pub fn describe_member(&self, key: &str) -> String {
        self.given(key).map(Self::describe).unwrap_or_default()
    }

    /// For people to read, so without quotes.
    pub fn describe(&self) -> String {
        match self.kind() {
            Kind::List => join(&["[", &separated(&mut self.children().iter().map(Self::describe), ", "), "]"]),
            Kind::Object => join(&["{ ", &describe_members(&mut self.children().iter()), " }"]),
            _ => join(&[self.text()]),
        }
    }
}

pub fn describe_members(members: &mut dyn Iterator<Item = Json>) -> String {
    separated(&mut members.map(|member| join(&[member.key(), ": ", &member.describe()])), ", ")
}

/// A machine's transition, such as `when hp < 30 for 2`.
pub fn describe_rule(rule: Json) -> String {
    let keys = ["on", "when", "for", "after", "chance"].iter();
    separated(&mut keys.filter_map(|key| Some(join(&[key, " ", &rule.given(key)?.describe()]))), " ")
}

#[inline(never)]
pub fn separated(items: &mut dyn Iterator<Item = String>, separator: &str) -> String {
    let mut text = items.next().unwrap_or_default();
    items.for_each(|item| append(&mut text, &[separator, &item]));
    text
}

/// Whether `text` holds any of these ASCII `marks`.
#[inline(never)]
pub fn has_any(text: &str, marks: &[u8]) -> bool {
    text.bytes().any(|byte| marks.contains(&byte))
}
