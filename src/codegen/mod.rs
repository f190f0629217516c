//! Writes what the TypeScript side must agree with: calls, names of enums, types of definitions, their JSON Schema, and
//! the layout of snapshots.

mod arguments;
mod calls;
mod results;

use std::fmt::Display;
use std::mem::offset_of;

use ts_rs::{Config, TS, TypeVisitor};

use crate::abi::{ROW_REGISTER, Status, TEXT_LIST};
use crate::base::budget::Stage;
use crate::base::error::ErrorCode;
use crate::base::flat::REGISTERS;
use crate::base::handle::SLOT_BITS;
use crate::base::layout::Layouts;
use crate::base::named::Named;
use crate::base::round_robin::Importance;
use crate::brain::{BrainDefinition, DifficultyDefinition, PredictorDefinition, SkillPhase};
use crate::grid::GridShape;
use crate::learn::Activation;
use crate::mail::{Answer, Message, Topic};
use crate::motion::{Avoidance, EffectKind, MoveStatus, Stacking};
use crate::paths::{LinkKind, PathMethod, PathStatus};
use crate::perception::Sensation;
use crate::spatial::Relation;
use crate::world::{Hold, World};

const NOTICE: &str = "// Generated from the Rust sources by ./build.sh.\n";

/// The name and the text of each generated file.
pub fn files() -> [(&'static str, String); 6] {
    let (calls, kinds) = calls::declare();
    [
        ("enums.ts", enums() + &kinds),
        ("calls.ts", calls),
        ("brain.ts", brain_types()),
        ("reports.ts", report_types()),
        ("brain.schema.json", brain_schema()),
        ("layouts.ts", snapshot_layouts()),
    ]
}

fn snapshot_layouts() -> String {
    let mut layouts = Layouts::default();
    let sections = World::describe_sections(&mut layouts);
    let types = serde_json::Value::from(layouts.types);
    format!("{NOTICE}export const SECTIONS: unknown = {sections};\nexport const TYPES: unknown = {types};\n")
}

/// An enum that is a list of words in TypeScript.
struct Enum {
    kind: &'static str,
    list: &'static str,
    words: &'static [&'static str],
}

fn named_enums() -> Vec<Enum> {
    fn named<T: Named>(list: &'static str) -> Enum {
        Enum { kind: std::any::type_name::<T>().rsplit("::").next().unwrap_or_default(), list, words: T::NAMES }
    }
    vec![
        named::<Activation>("ACTIVATIONS"),
        named::<Answer>("ANSWERS"),
        named::<Avoidance>("AVOIDANCES"),
        named::<crate::world::CueKind>("CUE_KINDS"),
        named::<EffectKind>("EFFECT_KINDS"),
        named::<ErrorCode>("ERROR_CODES"),
        named::<crate::motion::Formation>("FORMATIONS"),
        named::<GridShape>("GRID_SHAPES"),
        named::<Hold>("HOLDS"),
        named::<Importance>("IMPORTANCES"),
        named::<LinkKind>("LINK_KINDS"),
        named::<MoveStatus>("MOVE_STATUSES"),
        named::<PathMethod>("PATH_METHODS"),
        named::<PathStatus>("PATH_STATUSES"),
        named::<Relation>("RELATIONS"),
        named::<crate::world::ReportKind>("REPORT_KINDS"),
        named::<Sensation>("SENSATIONS"),
        named::<SkillPhase>("SKILL_PHASES"),
        named::<crate::replay::Tag>("RECORD_TAGS"),
        named::<Stacking>("STACKINGS"),
        named::<Stage>("STAGES"),
        named::<Topic>("TOPICS"),
    ]
}

fn enums() -> String {
    let declare = |Enum { kind, list, words }: &Enum| {
        format!("export const {list} = {words:?} as const;\nexport type {kind} = (typeof {list})[number];\n")
    };
    let message = [
        ("Topic", offset_of!(Message, topic)),
        ("Agent", offset_of!(Message, agent)),
        ("Words", offset_of!(Message, words)),
        ("Answer", offset_of!(Message, answer)),
        ("Size", size_of::<Message>()),
    ];
    let statuses = [Status::Refused, Status::MemoryGrew, Status::HasMail, Status::Slot];
    [
        NOTICE.into(),
        format!("export const SLOT_MASK = {};\n", (1 << SLOT_BITS) - 1),
        const_enum("Registers", [("Count", REGISTERS), ("Row", ROW_REGISTER), ("Text", TEXT_LIST)]),
        const_enum("VariantRegister", [("Kind", 0), ("First", 1), ("Second", 2), ("Third", 3)]),
        const_enum("Refusal", [("Code", 0), ("Message", 1)]),
        const_enum("Status", statuses.map(|status| (format!("{status:?}"), status as usize))),
        const_enum("MessageWord", message.map(|(field, bytes)| (field, bytes / 4))),
        named_enums().iter().map(declare).collect(),
    ]
    .concat()
}

fn const_enum(name: &str, members: impl IntoIterator<Item = (impl Display, usize)>) -> String {
    let members: Vec<_> = members.into_iter().map(|(member, number)| format!("{member} = {number}")).collect();
    format!("export const enum {name} {{ {} }}\n", members.join(", "))
}

struct Declarations(Config, Vec<String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
            if !self.1.contains(&declaration) {
                self.1.push(declaration);
                T::visit_dependencies(self);
            }
        }
    }
}

fn report_types() -> String {
    let mut declarations = Declarations(Config::new(), vec![NOTICE.into()]);
    declarations.visit::<crate::brain::explanation::Explanation>();
    declarations.visit::<crate::brain::explanation::PartReport>();
    declarations.visit::<crate::map::inspect::MapReport>();
    declarations.visit::<crate::map::inspect::SearchReport>();
    declarations.visit::<crate::motion::inspect::FlowReport>();
    declarations.visit::<crate::motion::inspect::TripReport>();
    declarations.visit::<crate::navmesh::inspect::PolygonReport>();
    declarations.visit::<crate::world::Contents>();
    declarations.visit::<crate::world::Settings>();
    declarations.visit::<crate::brain::explanation::QueryReport>();
    declarations.visit::<crate::brain::explanation::ZoneReport>();
    declarations.1.join("\n")
}

fn brain_types() -> String {
    let mut declarations = Declarations(Config::new(), vec![NOTICE.into()]);
    declarations.visit::<BrainDefinition>();
    declarations.visit::<DifficultyDefinition>();
    declarations.visit::<PredictorDefinition>();
    declarations.1.join("\n")
}

fn brain_schema() -> String {
    /// Adds the keys that the reader allows on every object, and on every node.
    fn allow_notes(schema: &mut schemars::Schema) {
        if let Some(properties) = schema.get_mut("properties").and_then(serde_json::Value::as_object_mut) {
            let notes =
                if properties.contains_key("type") { &["comment", "name"][..] } else { &["comment", "$schema"] };
            for key in notes {
                properties.entry(*key).or_insert(serde_json::json!({ "type": "string" }));
            }
        }
    }

    let settings = schemars::generate::SchemaSettings::draft07();
    let generator = settings.with_transform(schemars::transform::RecursiveTransform(allow_notes)).into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<BrainDefinition>().to_value())
}
