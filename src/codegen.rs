//! Writes what the TypeScript side must agree with: names of enums, types of definitions, their JSON Schema, and
//! the layout of snapshots.

use ts_rs::{Config, TS, TypeVisitor};

use crate::base::handle::SLOT_BITS;
use crate::base::layout::Layouts;
use crate::base::named::Named;
use crate::brain::{Answer, BrainDefinition, DifficultyDefinition, PredictorDefinition, Topic};
use crate::{
    Activation, Avoidance, EffectKind, ErrorCode, GridShape, Hold, Importance, LinkKind, MoveStatus, PathMethod,
    PathStatus, Relation, Sensation, SkillPhase, Stacking, Stage, World,
};

const NOTICE: &str = "// Generated from the Rust sources by ./build.sh.\n";

/// The name and the text of each generated file.
pub fn files() -> [(&'static str, String); 5] {
    [
        ("enums.ts", enums()),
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

fn enums() -> String {
    fn declare<T: Named>(list: &str) -> String {
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        format!("export const {list} = {:?} as const;\nexport type {kind} = (typeof {list})[number];\n", T::NAMES)
    }
    [
        NOTICE.into(),
        format!("export const SLOT_MASK = {};\n", (1 << SLOT_BITS) - 1),
        declare::<Activation>("ACTIVATIONS"),
        declare::<Answer>("ANSWERS"),
        declare::<Avoidance>("AVOIDANCES"),
        declare::<EffectKind>("EFFECT_KINDS"),
        declare::<ErrorCode>("ERROR_CODES"),
        declare::<GridShape>("GRID_SHAPES"),
        declare::<Hold>("HOLDS"),
        declare::<Importance>("IMPORTANCES"),
        declare::<LinkKind>("LINK_KINDS"),
        declare::<MoveStatus>("MOVE_STATUSES"),
        declare::<PathMethod>("PATH_METHODS"),
        declare::<PathStatus>("PATH_STATUSES"),
        declare::<Relation>("RELATIONS"),
        declare::<crate::world::ReportKind>("REPORT_KINDS"),
        declare::<Sensation>("SENSATIONS"),
        declare::<SkillPhase>("SKILL_PHASES"),
        declare::<Stacking>("STACKINGS"),
        declare::<Stage>("STAGES"),
        declare::<Topic>("TOPICS"),
    ]
    .concat()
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
    declarations.visit::<crate::explanation::Explanation>();
    declarations.visit::<crate::explanation::PartReport>();
    declarations.visit::<crate::map::inspect::MapReport>();
    declarations.visit::<crate::map::inspect::SearchReport>();
    declarations.visit::<crate::motion::inspect::FlowReport>();
    declarations.visit::<crate::motion::inspect::TripReport>();
    declarations.visit::<crate::navmesh::inspect::PolygonReport>();
    declarations.visit::<crate::world::Contents>();
    declarations.visit::<crate::world::Settings>();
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
