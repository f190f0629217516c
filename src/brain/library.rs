//! Everything that the game has defined: brains, conditions and actions.

use std::mem::swap;

use super::compile::{Compiler, Program, invalid};
use super::expr::require_unhidden;
use super::source::Read;
use super::vars::{Blackboard, Scope, Value, Var};
use crate::base::codec::{bytes_of, stored_enum};
use crate::base::error::{ErrorCode, Result, require};
use crate::base::hash::fold_bytes;
use crate::base::names::{Name, Names};
#[cfg(feature = "learning")]
use crate::learn::Learning;

/// What a name that the game has defined stands for.
#[derive(Clone, PartialEq)]
pub enum Meaning {
    Expression(String),
    /// A condition that the game answers. An answer holds for this many seconds.
    Question(f64),
    /// Whether it has a `canStart`, and whether it has an `update`.
    Action(bool, bool),
}
stored_enum!(Meaning { 0 => Expression(a), 1 => Question(a), 2 => Action(a, b) });

pub struct Handler {
    pub name: Name,
    pub meaning: Meaning,
}

/// One place in a brain that calls on the game.
pub struct Site {
    pub handler: u32,
    /// A JSON object.
    pub params: String,
}

/// One call that defined something. A snapshot stores these, and restoring compiles them again in order.
#[derive(Clone)]
pub enum Source {
    Brain(String),
    Handler(String, Meaning),
}
stored_enum!(Source { 0 => Brain(a), 1 => Handler(a, b) });

impl Default for Meaning {
    fn default() -> Self {
        Self::Question(0.0)
    }
}

impl Default for Source {
    fn default() -> Self {
        Self::Brain(String::new())
    }
}

#[derive(Default)]
pub struct Library {
    pub names: Names,
    /// Brain `n` is entry `n - 1`.
    pub programs: Vec<Program>,
    pub handlers: Vec<Handler>,
    pub sites: Vec<Site>,
    pub sources: Vec<Source>,
    pub hash: u64,
    /// The built-in members that any brain reads of other agents, as bits.
    pub members_read: u32,
    /// What has been compiled refers to no name beyond this many.
    names_used: usize,
    /// Unlike the rest, this changes after it is defined, and has its own hash.
    #[cfg(feature = "learning")]
    pub learning: Learning,
}

impl Library {
    /// Reads a definition that belongs to no brain. Its faults call it `subject`.
    #[inline(always)]
    pub fn read<T: Read>(&mut self, subject: &'static str, text: &str, value: &mut T) -> Result<()> {
        Compiler::part(self, subject, text, &mut |json, compiler| *value = T::read(json, compiler))
    }

    /// A refused definition leaves no trace. A brain must agree with the types of the shared variables on `blackboard`.
    pub fn define(&mut self, source: Source, blackboard: Option<&Blackboard>) -> Result<()> {
        let (names, sites) = (self.names.count(), self.sites.len());
        let is_new = match &source {
            Source::Brain(text) => Compiler::brain(self, text).and_then(|program| {
                if let Some(blackboard) = blackboard {
                    self.require_types(&program, blackboard)?;
                    self.require_unhidden(&program, blackboard)?;
                }
                self.members_read |= program.members_read;
                self.programs.push(program);
                Ok(true)
            }),
            Source::Handler(name, meaning) => self.define_handler(name, meaning),
        };
        match is_new {
            Ok(true) => {
                (self.hash, self.names_used) = (fold_bytes(self.hash, &bytes_of(&source)), self.names.count());
                self.sources.push(source);
            }
            _ => {
                self.names.truncate(names);
                self.sites.truncate(sites);
            }
        }
        is_new.map(drop)
    }

    /// Refuses a shared variable that has been set, or that another brain declares, with another type.
    fn require_types(&self, program: &Program, blackboard: &Blackboard) -> Result<()> {
        let others = self.programs.iter().flat_map(|other| [Scope::Team, Scope::World].into_iter().zip(&other.shared));
        for (scope, vars) in blackboard.all_shared().chain(others) {
            for declared in &program.shared[scope as usize].0 {
                if let Some(set) = vars.get(declared.name).filter(|set| set.kind() != declared.value.kind()) {
                    let (name, kinds) = (self.names.text(declared.name), [set.kind(), declared.value.kind()]);
                    return Err(invalid(&[
                        "variable \"",
                        name,
                        "\" is ",
                        kinds[0].describe(),
                        ", not ",
                        kinds[1].describe(),
                    ]));
                }
            }
        }
        Ok(())
    }

    /// Refuses a brain in which a name such as `target.threat` may be meant as a variable: one of its own, or one that the
    /// game has given an agent. Those that other brains declare are their own affair.
    fn require_unhidden(&self, program: &Program, blackboard: &Blackboard) -> Result<()> {
        let is_undeclared = |var: &&Var| self.programs.iter().all(|other| other.vars.get(var.name).is_none());
        let given = blackboard.agents.iter().filter(|_| program.members_read != 0).flat_map(|vars| &vars.0);
        for var in given.filter(is_undeclared).chain(&program.vars.0) {
            require_unhidden(self.names.text(var.name), program.members_read, ErrorCode::InvalidDefinition)?;
        }
        Ok(())
    }

    /// Whether the sources of `other`, compiled with this library's names and networks, would give its programs.
    pub fn would_compile_as(&self, other: &Self) -> bool {
        #[cfg(feature = "learning")]
        if !self.learning.has_networks_like(&other.learning) {
            return false;
        }
        self.names.begin_as(&other.names, other.names_used)
    }

    pub fn learning_hash(&self) -> u64 {
        #[cfg(feature = "learning")]
        return self.learning.hash();
        #[cfg(not(feature = "learning"))]
        0
    }

    /// Swaps all but the names and what has been learnt.
    pub fn trade_compiled(&mut self, other: &mut Self) {
        swap(self, other);
        swap(&mut self.names, &mut other.names);
        #[cfg(feature = "learning")]
        swap(&mut self.learning, &mut other.learning);
    }

    /// Returns false if the name already meant exactly this, as it does when a game sets up again after a restore.
    fn define_handler(&mut self, name: &str, meaning: &Meaning) -> Result<bool> {
        require(!name.is_empty(), "name", "a string that is not empty")?;
        let is_action = matches!(meaning, Meaning::Action(..));
        let old = self.find_handler(name, is_action).map(|handler| handler as usize);
        if old.is_some_and(|old| self.handlers[old].meaning == *meaning) {
            return Ok(false);
        }
        if let Meaning::Expression(text) = meaning {
            Compiler::check_condition(self, text)
                .map_err(|error| invalid(&["condition \"", name, "\": ", error.message()]))?;
        }
        let is_expression = |meaning: &Meaning| matches!(meaning, Meaning::Expression(_));
        match old.filter(|&old| is_expression(&self.handlers[old].meaning) == is_expression(meaning)) {
            Some(old) => self.handlers[old].meaning = meaning.clone(),
            // Brains that already ask the game go on asking it, so that entry stays.
            None => self.handlers.push(Handler { name: self.names.intern(name)?, meaning: meaning.clone() }),
        }
        Ok(true)
    }

    pub fn find_handler(&self, name: &str, is_action: bool) -> Option<u32> {
        let name = self.names.find(name)?;
        let fits =
            |handler: &Handler| handler.name == name && matches!(handler.meaning, Meaning::Action(..)) == is_action;
        self.handlers.iter().rposition(fits).map(|position| position as u32)
    }

    pub fn handler_names(&self, is_action: bool) -> impl Iterator<Item = &str> {
        let fits = move |handler: &&Handler| matches!(handler.meaning, Meaning::Action(..)) == is_action;
        self.handlers.iter().filter(fits).map(|handler| self.names.text(handler.name))
    }

    /// The value that the first brain to declare a shared variable gave it.
    pub fn declared(&self, scope: Scope, name: Name) -> Option<Value> {
        self.programs.iter().find_map(|program| program.shared[scope as usize].get(name))
    }

    pub fn add_site(&mut self, handler: u32, params: String) -> u32 {
        self.sites.push(Site { handler, params });
        self.sites.len() as u32 - 1
    }

    pub fn handler_at(&self, site: u32) -> &Handler {
        &self.handlers[self.sites[site as usize].handler as usize]
    }

    /// `None` for brain 0, which is no brain.
    #[inline(always)]
    pub fn program(&self, brain: u32) -> Option<&Program> {
        self.programs.get((brain as usize).wrapping_sub(1))
    }
}
