//! Using a skill.

use crate::base::handle::Handle;
use crate::brain::compile::Compiler;
use crate::brain::expr::Place;
use crate::brain::skills::SkillPhase;
use crate::brain::source::{Json, Kind, Read, definition, written_as};
use crate::brain::think::{Behavior, Pause, Slots, Status, Think, Tick, Visit, explained};

/// A skill's position among the brain's.
#[derive(Clone, Copy, Default)]
pub struct SkillName(u32);
written_as!(SkillName => String);

impl Read for SkillName {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        compiler.expect(json, Kind::Text, "a skill's name");
        compiler.skill(json.text()).map(Self).unwrap_or_else(|error| compiler.report(json, error))
    }
}

definition! {
    /// Uses a skill, and succeeds when it has recovered. Its leading condition is being in range, off cooldown and in no
    /// other skill.
    pub struct AttackNode {
        /// One of the brain's `skills`.
        skill: SkillName,
        /// At whom or where. The default is `"target"`.
        target: Option<Place>,
    }
}

/// Which of the agent's uses of a skill is this node's, or 0 if it began none.
const USE: usize = 0;

/// One attack does not take over from another, which would cut that one's wind-up short.
fn is_in_another(think: &Think, at: Slots) -> bool {
    think.mind.skill.is_busy() && think.mind.skill.uses != think.get(at, USE)
}

impl Behavior for AttackNode {
    fn slots(&self) -> usize {
        1
    }

    fn tick(&self, think: &mut Think, at: Slots, _: Visit) -> Tick {
        if think.get(at, USE) == 0 {
            if think.is_stunned() || think.mind.skill.is_busy() {
                return Ok(Status::Running);
            }
            if self.opens(think, at)? == Some(false) {
                return Ok(Status::Failure);
            }
            think.begin_skill(self.skill.0, self.target.unwrap_or_default());
            think.set(at, USE, think.mind.skill.uses);
            think.scene.motion.engage(think.slot, think.mind.skill.target, think.scene.bodies);
        }
        Ok(match think.mind.skill.phase {
            _ if think.mind.skill.uses != think.get(at, USE) => Status::Failure,
            SkillPhase::Done => Status::Success,
            SkillPhase::Interrupted => Status::Failure,
            _ => Status::Running,
        })
    }

    fn stop(&self, think: &mut Think, at: Slots, _: Status) {
        if think.mind.skill.uses == think.get(at, USE) {
            think.end_skill(SkillPhase::Interrupted);
        }
        think.set(at, USE, 0);
        think.scene.motion.engage(think.slot, Handle::NONE, think.scene.bodies);
    }

    fn opens(&self, think: &mut Think, at: Slots) -> Result<Option<bool>, Pause> {
        Ok(Some(
            !is_in_another(think, at) && think.skill_obstacle(self.skill.0, self.target.unwrap_or_default()).is_none(),
        ))
    }

    explained!();
}

#[cfg(feature = "inspection")]
mod inspect {
    use super::*;
    use crate::brain::inspect::types::{BlockReason, Blocked, Evaluation};
    use crate::brain::inspect::{Explain, Probe};
    use crate::brain::skills::SkillObstacle;

    impl Explain for AttackNode {
        fn obstacle(&self, probe: &mut Probe, at: Slots, _: usize) -> Option<Blocked> {
            if is_in_another(probe.think, at) {
                return Some(Blocked::by(Evaluation::unmet("otherSkillHasEnded")));
            }
            Some(Blocked::by(match probe.think.skill_obstacle(self.skill.0, self.target.unwrap_or_default())? {
                SkillObstacle::Cooldown { ready } => return probe.wait(BlockReason::Cooldown, ready),
                SkillObstacle::NoTarget => Evaluation::unmet("target.exists"),
                SkillObstacle::TooFar { distance, range } => {
                    Evaluation::beyond("target.distance", distance.into(), "<=", range.into())
                }
                SkillObstacle::OnlyRemembered => Evaluation::unmet("target.visible"),
                SkillObstacle::BehindWall => Evaluation::unmet("hasLineOfSight"),
            }))
        }
    }
}
