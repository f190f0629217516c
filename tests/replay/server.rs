//! A server in Rust, for server.test.mjs. `record FILE` plays a small game, and `play FILE` plays a replay.
//! Either prints the hash after each step.

use miniwits::{
    ActionOptions, ActionStatus, AgentId, AgentOptions, Call, Event, Game, Owner, RecordOptions, Replay, RunId,
    VarValue, Vec2, World, WorldOptions,
};

const BRAIN: &str = r#"{ "root": { "type": "StateMachine", "states": {
    "walk": { "do": { "type": "Wander", "radius": 40 }, "transitions": [{ "to": "work", "when": "hasWork" }] },
    "work": { "do": { "type": "Action", "name": "work" }, "transitions": [{ "to": "walk", "on": "done" }] }
} } }"#;

/// Its answers depend on a count that no replay knows.
#[derive(Default)]
struct Village {
    questions: u32,
    runs: Vec<RunId>,
}

impl Game for Village {
    fn test(&mut self, _: &mut World, _: &Call) -> bool {
        self.questions += 1;
        self.questions.is_multiple_of(3)
    }

    fn start(&mut self, _: &mut World, _: &Call, run: RunId) -> ActionStatus {
        self.runs.push(run);
        ActionStatus::Running
    }

    fn notice(&mut self, world: &mut World, agent: AgentId, event: Event) {
        if let Event::Exit(_) = event {
            world.set_var(Owner::Agent(agent), "工钱", VarValue::Number(self.questions.into())).unwrap();
        }
    }
}

fn record(path: &str) -> miniwits::Result<()> {
    let (mut world, mut village) = (World::new(WorldOptions::default())?, Village::default());
    let mut options = RecordOptions::default();
    options.keyframe_seconds = Some(1.0);
    world.start_recording(options)?;
    world.snapshot()?;
    world.declare_condition("hasWork", 0.0)?;
    world.declare_action("work", ActionOptions::default())?;
    let brain = world.define_brain(BRAIN)?;
    for step in 0..150u16 {
        if step % 10 == 0 {
            let mut villager = AgentOptions::at(Vec2::new(step.into(), 0.0));
            (villager.traits.speed, villager.brain) = (50.0, Some(brain));
            world.create_agent(&villager)?;
        }
        if step % 25 == 0 {
            village.runs.drain(..).for_each(|run| world.finish_action(run, true));
            // Unlike JavaScript's, this call leaves its mail for the next step.
            let first = world.agents().next().unwrap();
            world.set_brain(first, Some(brain))?;
        }
        world.step(&mut village)?;
        println!("{}", world.hash()?);
    }
    std::fs::write(path, world.save_recording()?).unwrap();
    Ok(())
}

fn play(path: &str) -> miniwits::Result<()> {
    let mut replay = Replay::load(&std::fs::read(path).unwrap())?;
    while replay.advance(&mut ())? {
        println!("{}", replay.world().hash()?);
    }
    assert_eq!(replay.divergence(), None);
    Ok(())
}

fn main() -> miniwits::Result<()> {
    let [_, task, path] = &std::env::args().collect::<Vec<_>>()[..] else { panic!("give a task and a file") };
    if task == "record" { record(path) } else { play(path) }
}
