//! A compiled brain as a tree of parts, each tied to its node and to its place in the definition.

use super::types::{PartExit, PartReport};
use super::written::{describe_members, describe_rule, has_any, separated};
use crate::base::text::{Scanner, join};
use crate::brain::compile::Program;
use crate::brain::nodes::Child;
use crate::brain::source::{Item, Json, Kind};

/// Keys that hold parts or their wiring, or that the label shows.
const STRUCTURE: [&str; 17] = [
    "type",
    "name",
    "comment",
    "children",
    "do",
    "then",
    "else",
    "states",
    "transitions",
    "options",
    "actions",
    "goals",
    "facts",
    "skill",
    "onEnter",
    "onUpdate",
    "onExit",
];
/// A branch is named after this many of its children.
const MAX_LABELS: usize = 3;

/// A node, or a state of a machine.
#[derive(Default)]
pub struct Part {
    pub report: PartReport,
    /// For a state, its machine.
    pub node: Child,
    /// For a state, its number in its machine.
    pub state: Option<usize>,
    pub children: Vec<usize>,
    /// For a state, its `do`.
    pub body: Option<usize>,
    /// It is nothing but conditions.
    pub is_pure: bool,
    /// Where it is in the definition, and for an option or a planner's action, where the entry that holds it is.
    pub position: usize,
    pub entry: Option<usize>,
    /// The program's notes that belong to it.
    pub notes: Vec<usize>,
    /// For a machine, the part of each state and the position of each transition, by the machine's numbers.
    pub states: Vec<usize>,
    pub rules: Vec<usize>,
}

#[derive(Default)]
pub struct Outline {
    pub document: Item,
    /// The root is first, and a parent comes before its children.
    pub parts: Vec<Part>,
    /// The part of each node. Those of trees that nothing uses have none, and never run.
    part_of: Vec<usize>,
}

impl Outline {
    pub fn new(program: &Program, text: &str) -> Self {
        let document = Item::parse(text).unwrap_or_default();
        let mut outline = Self { part_of: vec![usize::MAX; program.nodes.len()], ..Self::default() };
        outline.add_node(program, &document, program.definition.root, None);
        outline.document = document;
        for (number, note) in program.notes.iter().enumerate() {
            if let Some(part) = outline.part_of.get(note.node).and_then(|&part| outline.parts.get_mut(part)) {
                part.notes.push(number);
            }
        }
        for part in (0..outline.parts.len()).rev() {
            outline.parts[part].report.label = outline.make_label(part);
        }
        outline
    }

    pub fn part_of(&self, node: Child) -> usize {
        self.part_of[node.index()]
    }

    pub fn json(&self, part: usize) -> Json<'_> {
        self.document.at(self.parts[part].position)
    }

    pub fn parent(&self, part: usize) -> Option<usize> {
        self.parts[part].report.parent
    }

    pub fn label(&self, part: usize) -> String {
        join(&[&self.parts[part].report.label])
    }

    /// Of some running parts, the innermost state or option, or else the innermost with a name, or else the last.
    pub fn most_telling(&self, active: &[usize]) -> Option<usize> {
        let last = |test: &dyn Fn(&Part) -> bool| active.iter().copied().rfind(|&part| test(&self.parts[part]));
        last(&|part| part.state.is_some() || part.entry.is_some())
            .or_else(|| last(&|part| !part.report.name.is_empty() && part.report.parent.is_some()))
            .or(active.last().copied())
    }

    fn add_part(&mut self, mut part: Part, document: Json, parent: Option<usize>) -> usize {
        let entry = part.entry.map_or(&[][..], |entry| document.at(entry).children());
        let members = document.at(part.position).children().iter().chain(entry);
        part.report.detail = describe_members(&mut members.filter(|member| !STRUCTURE.contains(&member.key())));
        (part.report.source, part.report.parent) = (document.path_to(part.position), parent);
        let id = self.parts.len();
        self.parts.push(part);
        parent.inspect(|&parent| self.parts[parent].children.push(id));
        id
    }

    fn add_node(&mut self, program: &Program, document: Json, node: Child, parent: Option<usize>) -> usize {
        let position = program.nodes[node.index()].position;
        let [.., holder, json] = document.trail_to(position)[..] else { return 0 };
        let mut part = Part { node, position, is_pure: program.is_pure(node), ..Part::default() };
        (part.report.kind, part.report.name) = (json.describe_member("type"), json.describe_member("name"));
        if json.key() == "do" && parent.is_some_and(|parent| self.parts[parent].state.is_none()) {
            part.entry = Some(holder.position());
            (part.report.name, part.report.role) = (join(&[holder.key()]), join(&[holder.key()]));
        } else {
            let key = if holder.kind() == Kind::List { holder.key() } else { json.key() };
            part.report.role = join(&[if matches!(key, "children" | "root" | "do") { "" } else { key }]);
        }
        let id = self.add_part(part, document, parent);
        self.part_of[node.index()] = id;
        let children = program.children_of(node);
        if program.nodes[node.index()].behavior.as_machine().is_some() {
            let children: Vec<_> = children.map(|child| (state_holding(program, document, child), child)).collect();
            self.add_state(program, document, [id, id], &children);
            self.add_exits(program, document, id);
        } else {
            for child in children {
                self.add_node(program, document, child, Some(id));
            }
        }
        id
    }

    /// Fills in a state, or the machine itself. `nodes` are the machine's children, each with its state's position.
    fn add_state(&mut self, program: &Program, document: Json, [machine, state]: [usize; 2], nodes: &[(usize, Child)]) {
        self.parts[machine].states.push(state);
        let Part { node, position, .. } = self.parts[state];
        for &(_, child) in nodes.iter().filter(|(holder, _)| *holder == position) {
            let id = self.add_node(program, document, child, Some(state));
            if self.parts[id].report.role.is_empty() {
                self.parts[state].body = Some(id);
            }
        }
        for json in document.at(position).children_of("states") {
            let number = Some(self.parts[machine].states.len());
            let mut inner = Part { node, state: number, position: json.position(), ..Part::default() };
            let outer = &self.parts[state].report.name;
            inner.report.name = if state == machine { join(&[json.key()]) } else { join(&[outer, ".", json.key()]) };
            inner.report.kind = join(&["State"]);
            let inner = self.add_part(inner, document, Some(state));
            self.add_state(program, document, [machine, inner], nodes);
        }
    }

    fn add_exits(&mut self, program: &Program, document: Json, id: usize) {
        let Some(machine) = program.nodes[self.parts[id].node.index()].behavior.as_machine() else { return };
        for number in 0..self.parts[id].states.len() {
            let state = self.parts[id].states[number];
            for rule in document.at(self.parts[state].position).children_of("transitions") {
                let Part { states, rules, .. } = &mut self.parts[id];
                let to = states[machine.destination(rules.len())];
                rules.push(rule.position());
                self.parts[state].report.exits.push(PartExit { to, rule: describe_rule(rule) });
            }
        }
    }

    /// Its children have their labels already.
    fn make_label(&self, id: usize) -> String {
        let (Part { report, children, is_pure, .. }, json) = (&self.parts[id], self.json(id));
        match &*report.kind {
            _ if !report.name.is_empty() => return join(&[&report.name]),
            "Condition" => return json.describe_member("when"),
            "Attack" => return join(&["Attack ", &json.describe_member("skill")]),
            _ => {}
        }
        // A branch is known by what it does, and its bookkeeping matters least.
        let actions = || children.iter().map(|&child| &self.parts[child]).filter(|child| !child.is_pure);
        let only_sets = actions().all(|child| child.report.kind == "Set");
        let main: Vec<&str> = actions()
            .filter(|child| only_sets || child.report.kind != "Set")
            .map(|child| &*child.report.label)
            .collect();
        match main[..] {
            _ if *is_pure || json.given("children").is_none() => join(&[&report.kind]),
            [] => join(&[&report.kind]),
            [only] => join(&[only]),
            _ => {
                let separator =
                    if report.kind.ends_with("Sequence") || report.kind == "Parallel" { ", " } else { " / " };
                let labels = separated(&mut main.iter().take(MAX_LABELS).map(|label| first_item(label)), separator);
                join(&[&labels, if main.len() > MAX_LABELS { "…" } else { "" }])
            }
        }
    }

    /// A part that is nothing but conditions, as one expression.
    pub fn condition_text(&self, id: usize) -> String {
        let (Part { report, children, .. }, json) = (&self.parts[id], self.json(id));
        let mut texts = children.iter().map(|&child| self.condition_text(child));
        let bracketed = |text: String, marks| if has_any(&text, marks) { join(&["(", &text, ")"]) } else { text };
        match &*report.kind {
            "Condition" if json.given("when").is_some() => json.describe_member("when"),
            "Condition" | "Subtree" => match json.children_of("params") {
                [] => json.describe_member("name"),
                params => join(&[&json.describe_member("name"), "(", &describe_members(&mut params.iter()), ")"]),
            },
            "Inverter" => join(&["!", &bracketed(separated(&mut texts, ""), b" <>=&|?")]),
            kind if kind.ends_with("Sequence") => separated(&mut texts.map(|text| bracketed(text, b"|?")), " && "),
            kind if kind.ends_with("Selector") => separated(&mut texts, " || "),
            kind => join(&[kind, "(", &separated(&mut texts, ", "), ")"]),
        }
    }
}

/// The position of the state that has `child` as its `do` or in one of its hooks.
fn state_holding(program: &Program, document: Json, child: Child) -> usize {
    match document.trail_to(program.nodes[child.index()].position)[..] {
        [.., state, hook, _] if hook.kind() == Kind::List => state.position(),
        [.., state, _] => state.position(),
        _ => 0,
    }
}

/// Of a label that lists several parts.
fn first_item(label: &str) -> String {
    let mut rest = Scanner::new(label);
    while !rest.clone().eat(", ") && !rest.clone().eat(" / ") && rest.next().is_some() {}
    join(&[Scanner::new(label).cut(label.len() - rest.rest.len())])
}
