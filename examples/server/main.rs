//! Checks a match by playing it again. Each line of input has one second's tap, and the client's hash after it.

use std::error::Error;

use miniwits::{AgentId, AgentOptions, Event, Game, MoveOptions, Owner, VarValue, Vec2, World, WorldOptions};

fn hp_of(world: &World, agent: AgentId) -> f64 {
    match world.var(Owner::Agent(agent), "hp") {
        Ok(VarValue::Number(hp)) => hp,
        _ => 0.0,
    }
}

/// The same rules as the client's listener.
struct Rules;

impl Game for Rules {
    fn notice(&mut self, world: &mut World, _: AgentId, event: Event) {
        if let Event::Attack(_, Some(target)) = event {
            let hp = VarValue::Number(hp_of(world, target) - 10.0);
            world.set_var(Owner::Agent(target), "hp", hp).expect("hp is a number");
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = WorldOptions::default();
    (options.seed, options.budget_work) = (7, 5000.0);
    let mut world = World::new(options)?;
    let brain = world.define_brain(include_str!("orc.json"))?;

    let mut hero = AgentOptions::at(Vec2::ZERO);
    (hero.traits.radius, hero.traits.speed, hero.traits.team) = (12.0, 100.0, 1);
    hero.vars = &[("hp", VarValue::Number(100.0))];
    let hero = world.create_agent(&hero)?;
    let mut orc = AgentOptions::at(Vec2::new(200.0, 0.0));
    (orc.traits.radius, orc.traits.speed, orc.traits.team, orc.brain) = (12.0, 80.0, 2, Some(brain));
    world.create_agent(&orc)?;

    for (second, line) in std::io::stdin().lines().enumerate() {
        let line = line?;
        let [x, y, hash] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err("a line must have x, y and a hash".into());
        };
        world.move_to(hero, Vec2::new(x.parse()?, y.parse()?), MoveOptions::default())?;
        for _ in 0..60 {
            world.step(&mut Rules)?;
        }
        if world.hash()? != hash.parse::<u32>()? {
            return Err(format!("the client differs in second {second}").into());
        }
    }
    println!("The server's hero has {} hp.", hp_of(&world, hero));
    Ok(())
}
