//! Asking a world why an agent does what it does.

use miniwits::explanation::{BlockReason, ReadValue};
use miniwits::{AgentOptions, Owner, VarValue, Vec2, World, WorldOptions};

const BRAIN: &str = r#"{ "vars": { "hp": 100 }, "root": { "type": "Selector", "children": [
    { "type": "Guard", "when": "hp < 30", "name": "heal", "children": [{ "type": "Wait" }] },
    { "type": "Wait", "name": "idle" } ] } }"#;

#[test]
fn an_explanation_names_the_closed_branch_and_then_the_cause_of_the_change() {
    let mut world = World::new(WorldOptions::default()).unwrap();
    let brain = world.define_brain(BRAIN).unwrap();
    let mut options = AgentOptions::at(Vec2::ZERO);
    options.brain = Some(brain);
    let (agent, parts) = (world.create_agent(&options).unwrap(), world.brain_parts(brain).unwrap());
    world.set_tracing(true);
    world.step(&mut ()).unwrap();
    let blocked = world.explain(agent).unwrap().blocked.remove(0);
    assert_eq!((&*parts[blocked.part].label, blocked.reason), ("heal", BlockReason::Condition));
    assert_eq!(blocked.condition.unwrap().readings[0].value, Some(ReadValue::Number(100.0)));

    world.set_var(Owner::Agent(agent), "hp", VarValue::Number(5.0)).unwrap();
    (0..6).for_each(|_| world.step(&mut ()).unwrap());
    let change = world.explain(agent).unwrap().transitions.pop().unwrap();
    assert_eq!((&*parts[change.to].label, &*change.causes[0].text), ("heal", "hp < 30"));
    #[cfg(feature = "serde")]
    assert_eq!(serde_json::to_value(&change).unwrap()["causes"][0]["readings"][0]["value"], 5.0);
}
