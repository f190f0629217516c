//! Difficulty: named sets of shared variables, and the director that moves among them.

use super::{VarValue, World};
use crate::base::budget::Meter;
use crate::base::error::{Result, require};
use crate::base::flat::calls;
use crate::base::text::join;
use crate::brain::Value;
use crate::learn::{Director, position};

#[calls]
impl World {
    /// Reads a difficulty from JSON, and sets its parameters to its first level. Defining it again starts it afresh.
    #[input]
    pub fn define_difficulty(&mut self, name: &str, #[flat(shape = Text)] json: &str) -> Result<()> {
        self.or_forget_names(&mut |world| {
            let director = world.read_director(json)?;
            for &parameter in &director.parameters {
                world.require_shared(director.team, parameter, VarValue::Number(0.0))?;
            }
            let library = &mut world.brains.library;
            library.learning.directors.put(&mut library.names, name, director).map(|at| world.direct(at))
        })
    }

    /// The number of one of a difficulty's levels, counted from 0.
    #[export]
    pub fn difficulty_level(&self, name: &str, level: &str) -> Result<f64> {
        position(&self.director(name)?.1.levels, &self.brains.library.names, "level", level).map(|at| at as f64)
    }

    /// Goes at once to a level, or with a fraction to a blend of two.
    #[input]
    pub fn set_difficulty(&mut self, name: &str, level: f64) -> Result<()> {
        let (at, director) = self.director(name)?;
        require(director.has_level(level), "level", "from 0 to the number of the last level")?;
        self.director_mut(at).jump(level);
        self.direct(at);
        Ok(())
    }

    /// The present level.
    #[export]
    pub fn difficulty(&self, name: &str) -> Result<f64> {
        Ok(self.director(name)?.1.course.level)
    }

    /// Tells the director how the player has done, with 1 and 0 for yes and no. The level moves in the steps after.
    #[input]
    pub fn report_signal(&mut self, name: &str, signal: &str, value: f64) -> Result<()> {
        let (at, director) = self.director(name)?;
        let signal = position(&director.signal_names, &self.brains.library.names, "signal", signal)?;
        require(value.is_finite(), "value", "finite")?;
        self.director_mut(at).report(signal, value);
        Ok(())
    }

    pub(super) fn run_directors(&mut self, meter: &mut Meter) {
        for at in 0..self.brains.library.learning.directors.items().len() {
            let (director, step_hz) = (&self.brains.library.learning.directors.items()[at], self.options.step_hz);
            if director.is_moving() {
                // Each parameter is looked for among the others.
                let count = director.parameters.len() as u32;
                meter.spend(4 + count * (4 + count / 8));
                self.director_mut(at).glide(step_hz);
                self.direct(at);
            }
        }
    }

    #[inline(never)]
    fn director(&self, name: &str) -> Result<(usize, &Director)> {
        let (names, directors) = (&self.brains.library.names, &self.brains.library.learning.directors);
        position(directors.names(), names, "difficulty", name).map(|at| (at, &directors.items()[at]))
    }

    #[inline(never)]
    fn director_mut(&mut self, at: usize) -> &mut Director {
        &mut self.brains.library.learning.directors.items_mut()[at]
    }

    #[inline(never)]
    fn read_director(&mut self, json: &str) -> Result<Director> {
        let mut director = Director::default();
        self.brains.library.read("the difficulty", json, &mut director)?;
        director.source = join(&[json]);
        Ok(director)
    }

    #[inline(never)]
    fn direct(&mut self, at: usize) {
        for parameter in 0..self.director_mut(at).parameters.len() {
            let director = self.director_mut(at);
            let (team, name, value) = (director.team, director.parameters[parameter], director.value(parameter));
            self.share(team, name, Value::Number(value));
        }
    }

    /// Reads a restored director's definition again, and returns whether its course fits that.
    pub(super) fn revive_director(&mut self, at: usize) -> bool {
        let saved = self.director_mut(at);
        let (source, course) = (join(&[&saved.source]), saved.course);
        let Ok(director) = self.read_director(&source) else { return false };
        let fits = [course.chosen, course.goal, course.level].iter().all(|&level| director.has_level(level));
        *self.director_mut(at) = director;
        self.director_mut(at).course = course;
        fits
    }
}
