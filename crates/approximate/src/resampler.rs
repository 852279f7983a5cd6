//! Chooses the survivors of a level, by systematic resampling.
//!
//! Each particle has a *priority*: what it is expected to add to the sample's value. Imagine the
//! particles laid end to end along a ruler, each with a length in proportion to its priority. One
//! copy survives at each whole mark of the ruler. The first particle starts at a random point, so
//! the mean number of copies of a particle is its length.
//!
//! The stages run one after another. So the total priority of a level is not known when its first
//! particles are laid down. It is predicted from how the priorities of the particles so far compare
//! with those of their parents.

use nqueens_search::Rng;

use crate::stage::LANES;
use crate::wide::Wide;

#[derive(Debug)]
pub(crate) struct Resampler {
    /// The survivors that are wanted.
    marks: f64,
    /// How far the last particle reached beyond a mark.
    position: f64,
    priority_of_all_parents: Wide,
    priority_of_parents_so_far: Wide,
    priority_of_particles_so_far: Wide,
}

impl Resampler {
    /// Prepares for a level of about `width` survivors.
    pub(crate) fn new(width: f64, priority_of_all_parents: Wide, rng: &mut Rng) -> Self {
        Self {
            // With a fraction, the number of survivors would vary, and so would the sample's value.
            marks: width.round().max(1.0),
            position: rng.unit(),
            priority_of_all_parents,
            priority_of_parents_so_far: Wide::ZERO,
            priority_of_particles_so_far: Wide::ZERO,
        }
    }

    /// The lengths of the particles of one more parent.
    pub(crate) fn lengths(
        &mut self,
        priority_of_parent: Wide,
        priorities: &[Wide; LANES],
    ) -> [f64; LANES] {
        let unit = priorities.iter().map(|priority| priority.exponent()).fold(i32::MIN, i32::max);
        let priorities = priorities.map(|priority| priority.in_units_of(unit));
        let sum: f64 = priorities.iter().sum();
        self.priority_of_parents_so_far = self.priority_of_parents_so_far + priority_of_parent;
        if sum == 0.0 {
            return [0.0; LANES];
        }
        self.priority_of_particles_so_far =
            self.priority_of_particles_so_far + Wide::new(sum, unit);
        let share_seen = self.priority_of_parents_so_far.share_of(self.priority_of_all_parents);
        let scale = self.marks * share_seen / self.priority_of_particles_so_far.in_units_of(unit);
        priorities.map(|priority| priority * scale)
    }

    /// Lays down a particle. Returns the number of marks that it covers.
    pub(crate) fn advance(&mut self, length: f64) -> u32 {
        self.position += length;
        let marks = self.position as u32;
        self.position -= f64::from(marks);
        marks
    }
}
