//! Compiles a definition into a flat program that all its agents share.

#[cfg(feature = "inspection")]
use std::cell::OnceCell;

use super::definition::BrainDefinition;
use super::expr::{Binding, Op, Test};
#[cfg(feature = "inspection")]
use super::inspect::{Note, Outline};
use super::library::Library;
use super::mind::NOBODY;
use super::nodes::{Child, Node, check_unused_trees};
use super::senses::{SENSATIONS, SensesDefinition};
use super::source::{Item, Json, Kind, Read};
use super::think::Form;
use super::vars::Vars;
use crate::base::error::{Error, ErrorCode, Result};
use crate::base::named::Named;
use crate::base::names::{Name, unknown};
use crate::base::text::{append, decimal, join};
use crate::perception::Sensation;

const MAX_NODES: usize = 16_384;
const MAX_OPS: usize = 262_144;
const MAX_PARAMS_BYTES: usize = 4 << 20;
const MAX_MEMBERS: usize = 1024;
const MAX_FAULTS: usize = 100;
/// The version of the brain format that this build reads.
const FORMAT: f64 = 1.0;

#[derive(Default)]
pub struct Program {
    pub definition: BrainDefinition,
    pub senses: SensesDefinition,
    /// The event for each sensation, or the empty name if the brain never mentions it.
    pub sense_events: [Name; SENSATIONS],
    /// In document order, so a node's descendants follow it.
    pub nodes: Vec<Node>,
    pub ops: Vec<Op>,
    #[cfg(feature = "tactics")]
    pub functions: Vec<super::tactics::Function>,
    /// It is a query of the game's, which knows of a danger zone as soon as it has made it.
    #[cfg(feature = "tactics")]
    pub is_for_game: bool,
    #[cfg(feature = "inspection")]
    pub notes: Vec<Note>,
    #[cfg(feature = "inspection")]
    pub outline: OnceCell<Outline>,
    pub vars: Vars,
    /// The declared variables of the team and of the world.
    pub shared: [Vars; 2],
    /// The built-in members that it reads of other agents, as bits.
    pub members_read: u32,
    /// How many words of state an agent needs.
    pub slots: u32,
    /// The slots that not every value is safe in, each with its greatest.
    pub limits: Vec<(usize, usize)>,
}

impl Program {
    /// Whether slots read from a snapshot are safe to think with.
    pub fn allows(&self, slots: &[u32]) -> bool {
        slots.len() == self.slots as usize && self.limits.iter().all(|&(slot, most)| slots[slot] as usize <= most)
    }

    #[inline(always)]
    pub fn children_of(&self, parent: Child) -> impl Iterator<Item = Child> {
        let (mut next, end) = (parent.index() + 1, self.nodes[parent.index()].end);
        std::iter::from_fn(move || {
            (next < end).then(|| {
                let child = Child::at(next);
                next = self.nodes[next].end;
                child
            })
        })
    }

    #[inline(always)]
    pub fn is_pure(&self, child: Child) -> bool {
        self.as_test(child).is_some()
    }

    /// What a node comes to, if it is nothing but conditions.
    #[inline(always)]
    pub fn as_test(&self, child: Child) -> Option<Test> {
        if let Form::Test(test) = self.nodes[child.index()].form { Some(test) } else { None }
    }
}

pub struct Compiler<'a> {
    pub library: &'a mut Library,
    pub program: Program,
    /// The whole definition, for the parts that refer to each other by name.
    pub top: Option<Json<'a>>,
    pub bindings: Vec<Binding>,
    /// Inside a named condition, an unknown name is a variable that the game may set.
    pub declares_on_use: bool,
    /// A named condition is being checked outside any brain.
    pub is_standalone: bool,
    /// The next object is a node, and so may have a type and a name.
    pub reading_node: bool,
    /// The subtrees being expanded, by position.
    pub open_trees: Vec<u32>,
    pub used_trees: Vec<u32>,
    /// The named conditions being expanded.
    pub open_conditions: Vec<u32>,
    /// Inside a query, the type of `it`.
    #[cfg(feature = "tactics")]
    pub candidate: Option<super::expr::Type>,
    /// For each op, whether it depends on `it`.
    #[cfg(feature = "tactics")]
    pub varying: Vec<bool>,
    pub nesting: u32,
    pub depth: u32,
    pub params_bytes: usize,
    /// What a fault at the top calls the definition.
    subject: &'static str,
    /// The node that is being read, and the position of the field.
    pub node: usize,
    pub position: usize,
    faults: Vec<String>,
    /// What the faults are refused with.
    pub fault_code: ErrorCode,
}

impl<'a> Compiler<'a> {
    fn new(library: &'a mut Library, top: Option<Json<'a>>) -> Self {
        Self {
            library,
            program: Program::default(),
            top,
            bindings: Vec::new(),
            declares_on_use: false,
            is_standalone: top.is_none(),
            reading_node: false,
            open_trees: Vec::new(),
            used_trees: Vec::new(),
            open_conditions: Vec::new(),
            #[cfg(feature = "tactics")]
            candidate: None,
            #[cfg(feature = "tactics")]
            varying: Vec::new(),
            nesting: 0,
            depth: 0,
            params_bytes: 0,
            subject: "the brain",
            node: NOBODY,
            position: 0,
            faults: Vec::new(),
            fault_code: ErrorCode::InvalidDefinition,
        }
    }

    pub fn brain(library: &mut Library, text: &str) -> Result<Program> {
        let document = Item::parse(text).map_err(|problem| invalid(&[&problem]))?;
        let top = &document;
        if top.get("version").is_some_and(|version| version.number() != Some(FORMAT)) {
            return Err(invalid(&["version: this miniwits reads version 1 of the brain format"]));
        }
        let mut compiler = Compiler::new(library, Some(top));
        compiler.program.definition = BrainDefinition::read(top, &mut compiler);
        check_unused_trees(top, &mut compiler);
        #[cfg(not(feature = "senses"))]
        if let Some(senses) = top.get("senses") {
            compiler.fault_code = ErrorCode::NotInPreset;
            compiler.fault(senses, &["this build of miniwits lacks the feature \"senses\""]);
        }
        compiler.program.senses = compiler.program.definition.senses.take().unwrap_or_default();
        if compiler.is_too_large() {
            return Err(Error::new(
                ErrorCode::Limit,
                &["a brain has at most 16384 nodes, 262144 expression parts and 4 MB of params"],
            ));
        }
        compiler.verdict().map(|()| compiler.program)
    }

    /// Has `read` go through a definition that belongs to no brain.
    #[inline(never)]
    pub fn part(
        library: &mut Library,
        subject: &'static str,
        text: &str,
        read: &mut dyn for<'j> FnMut(Json<'j>, &mut Compiler<'j>),
    ) -> Result<()> {
        let document = Item::parse(text).map_err(|problem| invalid(&[&problem]))?;
        let mut compiler = Compiler::new(library, Some(&document));
        compiler.subject = subject;
        read(&document, &mut compiler);
        compiler.verdict()
    }

    fn verdict(&self) -> Result<()> {
        match &self.faults[..] {
            [] => Ok(()),
            [only] => Err(Error::new(self.fault_code, &[only])),
            faults => {
                let count = if faults.len() == MAX_FAULTS { "at least " } else { "" };
                let mut all = join(&[count, &decimal(faults.len()), " faults:"]);
                faults.iter().for_each(|fault| append(&mut all, &["\n", fault]));
                Err(Error::new(self.fault_code, &[&all]))
            }
        }
    }

    /// Checks a named condition's expression, and keeps nothing of it.
    pub fn check_condition(library: &mut Library, text: &str) -> Result<()> {
        let sites = library.sites.len();
        let result = Compiler::new(library, None).condition_text(text, Vec::new());
        library.sites.truncate(sites);
        result.map(drop)
    }

    #[inline(never)]
    pub fn fault(&mut self, at: Json, problem: &[&str]) {
        self.fault_at(at.position(), join(problem));
    }

    #[inline(never)]
    pub fn complain(&mut self, at: Json, problem: String) {
        self.fault_at(at.position(), problem);
    }

    #[inline(never)]
    pub fn fault_at(&mut self, position: usize, problem: String) {
        let Some(top) = self.top.filter(|_| self.faults.len() < MAX_FAULTS) else { return };
        let path = top.path_to(position);
        let fault = join(&[if path.is_empty() { self.subject } else { &path }, ": ", &problem]);
        // A subtree that is used twice has its faults once.
        if !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }

    /// Notes an error as a fault, and gives a value to go on with.
    pub fn report<T: Default>(&mut self, at: Json, error: Error) -> T {
        self.note_error(at, error);
        T::default()
    }

    #[inline(never)]
    fn note_error(&mut self, at: Json, error: Error) {
        self.fault(at, &[error.message()]);
    }

    /// Notes a fault, and gives a value to go on with.
    pub fn refuse<T: Default>(&mut self, at: Json, problem: &[&str]) -> T {
        self.fault(at, problem);
        T::default()
    }

    pub fn fault_count(&self) -> usize {
        self.faults.len()
    }

    fn is_too_large(&self) -> bool {
        self.program.nodes.len() > MAX_NODES || self.program.ops.len() > MAX_OPS || self.params_bytes > MAX_PARAMS_BYTES
    }

    /// Whether the brain is past saving, so that further work would only take time.
    pub fn has_given_up(&self) -> bool {
        self.faults.len() >= MAX_FAULTS || self.is_too_large()
    }

    #[inline(never)]
    pub fn expect(&mut self, json: Json, kind: Kind, description: &str) -> bool {
        json.kind() == kind || self.refuse(json, &["expected ", description])
    }

    /// The items of what must be a list.
    #[inline(never)]
    pub fn items(&mut self, json: Json<'a>) -> &'a [Item] {
        if self.expect(json, Kind::List, "a list") { json.children() } else { &[] }
    }

    /// The members of what must be an object.
    #[inline(never)]
    pub fn entries(&mut self, json: Json<'a>) -> Vec<Json<'a>> {
        self.expect(json, Kind::Object, "an object");
        self.members(json)
    }

    /// An object's members, after checking that no key is written twice.
    #[inline(never)]
    pub fn members(&mut self, object: Json<'a>) -> Vec<Json<'a>> {
        let mut members: Vec<Json> = Vec::new();
        for member in object.children().iter().filter(|_| object.kind() == Kind::Object) {
            if members.len() == MAX_MEMBERS {
                return self.refuse(object, &["over the limit of 1024 keys"]);
            }
            match members.iter().any(|other| other.key() == member.key()) {
                true => self.fault(member, &["this key is written twice"]),
                false => members.push(member),
            }
        }
        members
    }

    /// The position among `options` of the string at `json`.
    pub fn one_of(&mut self, json: Json, options: &[&str]) -> usize {
        options.iter().position(|option| *option == json.text()).unwrap_or_else(|| {
            let mut all = String::new();
            options.iter().for_each(|option| append(&mut all, &[" \"", option, "\""]));
            self.refuse(json, &["expected one of", &all])
        })
    }

    pub fn intern(&mut self, at: Json, text: &str) -> Name {
        self.library.names.intern(text).unwrap_or_else(|error| self.report(at, error))
    }

    #[inline(never)]
    pub fn intern_key(&mut self, member: Json) -> Name {
        self.intern(member, member.key())
    }

    /// Notes a name that the brain may be waiting for as an event.
    pub fn note_event(&mut self, text: &str, event: Name) {
        if let Some(sensation) = Sensation::NAMES.iter().position(|name| *name == text) {
            self.program.sense_events[sensation] = event;
        }
    }

    /// The member called `name` of the top-level object `section`, with its position. `kind` is for the error.
    pub fn look_up(&self, section: &str, kind: &str, name: &str) -> Result<(u32, Json<'a>)> {
        let members = self.top.map_or(&[][..], |top| top.children_of(section));
        let found = (0..).zip(members).find(|(_, member)| member.key() == name);
        found.ok_or_else(|| invalid(&[&unknown(kind, name, &mut members.iter().map(Item::key))]))
    }

    pub fn skill(&self, name: &str) -> Result<u32> {
        self.look_up("skills", "skill", name).map(|(position, _)| position)
    }
}

/// Something wrong in an expression or a name, whose place in the brain the caller knows.
#[inline(never)]
pub fn invalid(problem: &[&str]) -> Error {
    Error::new(ErrorCode::InvalidDefinition, problem)
}
