//! A group order from Rust.

use miniwits::{AgentOptions, Formation, Game, GroupId, GroupOptions, MoveStatus, Vec2, World, WorldOptions};

#[derive(Default)]
struct Reports(Vec<(GroupId, MoveStatus)>);

impl Game for Reports {
    fn notice_group(&mut self, _: &mut World, group: GroupId, status: MoveStatus) {
        self.0.push((group, status));
    }
}

#[test]
fn a_line_of_slow_turners_reports_once_and_stands_on_its_slots() -> miniwits::Result<()> {
    let (mut world, mut reports) = (World::new(WorldOptions::default())?, Reports::default());
    let mut members = Vec::new();
    for y in [-1.0, 0.0, 1.0] {
        let mut agent = AgentOptions::at(Vec2::new(0.0, y));
        (agent.traits.radius, agent.traits.speed, agent.traits.turn_rate) = (0.4, 3.0, 180.0);
        members.push(world.create_agent(&agent)?);
    }
    let mut options = GroupOptions::default();
    (options.formation, options.spacing) = (Formation::Line, 2.0);
    let group = world.move_group(&members, Vec2::new(20.0, 0.0), &options)?;
    assert_eq!((world.group(members[0])?, world.group_members(group)), (Some(group), members.clone()));
    (0..600).try_for_each(|_| world.step(&mut reports))?;
    assert_eq!(reports.0, [(group, MoveStatus::Arrived)]);
    for (member, y) in members.into_iter().zip([-2.0, 0.0, 2.0]) {
        assert!(world.position(member)?.distance(Vec2::new(20.0, y)) < 0.05);
    }
    Ok(())
}
