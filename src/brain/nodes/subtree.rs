//! Named subtrees. Each use is compiled in place, with its own parameters and its own state.

use super::game::Params;
use super::{Build, Child};
use crate::base::math::has;
use crate::base::names::unknown;
use crate::brain::compile::Compiler;
use crate::brain::source::{Field, Fields, Json, Kind, Read, Text, definition, written_as};
use crate::brain::think::{Behavior, Form, Pause, Slots, Think, Tick, Visit};

definition! {
    /// Runs one of the brain's `trees`.
    pub struct SubtreeNode {
        /// Which.
        name: Text,
        /// Values in place of the tree's defaults.
        params: Option<Params>,
    }
}

/// A node that `Subtree` nodes can use by name.
#[cfg(feature = "codegen")]
#[derive(ts_rs::TS, schemars::JsonSchema)]
#[ts(optional_fields)]
#[schemars(deny_unknown_fields)]
#[allow(dead_code, reason = "only its TypeScript and its schema are used")]
pub struct TreeDefinition {
    /// Its parameters, with their defaults. Expressions read them by name, and `params` inside it as `"$name"`.
    params: Option<Params>,
    /// Its top node.
    root: Child,
}

/// A tree is compiled where it is used, so reading it only checks that it is an object.
#[derive(Default)]
pub struct Tree;
written_as!(Tree => TreeDefinition);

impl Read for Tree {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        compiler.expect(json, Kind::Object, "an object with a \"root\"");
        Self
    }
}

struct Subtree(Child);

impl Build for SubtreeNode {
    fn build<'a>(self, json: Json<'a>, compiler: &mut Compiler<'a>) -> Box<dyn Behavior> {
        let found = json.get("name").and_then(|at| {
            let tree = compiler.look_up("trees", "tree", compiler.library.names.text(self.name.0));
            tree.map_or_else(|error| compiler.report(at, error), Some)
        });
        let root = match found {
            Some((number, _)) if has(&compiler.open_trees, number) => {
                compiler.refuse(json, &["a tree cannot contain itself"])
            }
            Some((number, tree)) => expand(number, tree, self.params.unwrap_or_default(), json, compiler),
            None => Child::default(),
        };
        Box::new(Subtree(root))
    }
}

fn expand<'a>(number: u32, tree: Json<'a>, given: Params, at: Json<'a>, compiler: &mut Compiler<'a>) -> Child {
    let outer = std::mem::take(&mut compiler.bindings);
    let mut fields = Fields::new(tree, "params root ", compiler);
    let mut bindings = <Option<Params> as Field>::take(&mut fields).unwrap_or_default().bindings;
    for binding in given.bindings {
        match bindings.iter().position(|default| default.name == binding.name) {
            Some(position) => bindings[position] = binding,
            None => fields
                .compiler
                .complain(at, unknown("parameter", &binding.name, &mut bindings.iter().map(|default| &*default.name))),
        }
    }
    fields.compiler.bindings = bindings;
    fields.compiler.open_trees.push(number);
    fields.compiler.used_trees.push(number);
    let root = Field::take(&mut fields);
    fields.finish();
    compiler.open_trees.pop();
    compiler.bindings = outer;
    root
}

/// Compiles the trees that nothing uses, which will never run, so that their faults are reported too.
pub fn check_unused_trees<'a>(top: Json<'a>, compiler: &mut Compiler<'a>) {
    for (number, tree) in (0..).zip(top.children_of("trees")) {
        if tree.kind() == Kind::Object && !compiler.has_given_up() && !has(&compiler.used_trees, number) {
            expand(number, tree, Params::default(), tree, compiler);
        }
    }
}

impl Behavior for Subtree {
    fn tick(&self, think: &mut Think, _: Slots, _: Visit) -> Tick {
        think.tick(self.0)
    }

    fn opens(&self, think: &mut Think, _: Slots) -> Result<Option<bool>, Pause> {
        think.opens(self.0)
    }

    fn is_bare(&self) -> bool {
        true
    }

    fn form(&mut self, compiler: &mut Compiler) -> Form {
        compiler.program.as_test(self.0).map_or(Form::Lasting, Form::Test)
    }
}
