//! The loop of genetic search: select the parents, breed the children, and choose the survivors.

use nqueens_board::{BoardView, Placement};
use nqueens_model::Domain;
use nqueens_search::{Attempt, Budget, LocalSearch, Observer, Stop, Trial};

use super::breeder::Breeder;
#[cfg(target_arch = "x86_64")]
use super::compact::Compact;
use super::goal::Findings;
use super::pool::Pool;
use super::repair::Repairer;
use super::survivors::Replacer;
use super::{Genetic, Goal};
use crate::population::Generations;

pub(super) struct Evolution {
    settings: Genetic,
    boards: Generations,
    /// The fast path, where the settings allow it. It takes over from the first population.
    #[cfg(target_arch = "x86_64")]
    compact: Option<Compact>,
    /// Whether it has done so in the latest attempt.
    #[cfg(target_arch = "x86_64")]
    is_compact: bool,
    pool: Pool,
    breeder: Breeder,
    /// Chooses the survivors. It is `None` if the children simply fill the places beside the elite.
    replacer: Option<Replacer>,
    repairer: Repairer,
    repair_moves: u64,
    findings: Findings,
}

impl Evolution {
    pub(super) fn new(settings: Genetic, domain: &Domain) -> Self {
        let population = settings.population;
        let problem = domain.problem();
        let is_generational = settings.is_generational();
        // With a replacer, the next boards are only the children.
        let elite = if is_generational { settings.elite } else { 0 };
        Self {
            settings,
            boards: Generations::with_room(domain, population, elite + settings.children_in_use()),
            #[cfg(target_arch = "x86_64")]
            compact: nqueens_cpu::Avx2::detect()
                .and_then(|&avx2| Compact::new(&settings, problem, avx2)),
            #[cfg(target_arch = "x86_64")]
            is_compact: false,
            pool: Pool::new(&settings, problem.queens(), elite),
            breeder: Breeder::new(&settings, domain),
            replacer: (!is_generational).then(|| Replacer::new(&settings)),
            repairer: Repairer::new(domain),
            repair_moves: settings.repair_moves_for(problem),
            findings: Findings::new(settings.goal, problem),
        }
    }

    fn generations(&self, budget: &Budget) -> u64 {
        self.settings.generations_for(self.boards.domain.strip().rows(), budget).unwrap_or(u64::MAX)
    }

    /// Breeds until the last generation. An error is the reason why it stopped sooner.
    fn evolve(&mut self, trial: &mut Trial<'_, impl Observer>) -> Result<(), Stop> {
        #[cfg(target_arch = "x86_64")]
        {
            self.is_compact = false;
        }
        self.boards.start(trial, |queens, cost, trial| self.findings.note(queens, cost, trial))?;
        let generations = self.generations(trial.budget());
        #[cfg(target_arch = "x86_64")]
        if !trial.is_observed()
            && let Some(compact) = &mut self.compact
        {
            self.is_compact = true;
            return compact.evolve(&mut self.boards, &mut self.pool, generations, trial);
        }
        if let Some(replacer) = &mut self.replacer {
            replacer.reset();
        }
        let children = u64::from(self.settings.children_in_use());
        let mut collected_before = None;
        for generation in 0..generations {
            // Only a search for every solution gets here with solutions among its boards.
            let solved = self.boards.current.costs().iter().filter(|&&cost| cost == 0).count();
            if solved == 0 && self.is_at_dead_end(generation) {
                return Err(Stop::LocalMinimum);
            }
            let found_nothing_new = solved > 0 && collected_before == self.findings.count();
            collected_before = self.findings.count();
            let replaced = if found_nothing_new { self.boards.current.len() } else { solved };
            trial.begin_step(children + replaced as u64)?;
            let mut ending = if replaced > 0 {
                self.replace_solutions(found_nothing_new, trial)
            } else {
                Ok(())
            };
            self.boards.current.cpu().run(
                #[inline(always)]
                || {
                    if self.replacer.is_some() {
                        // A few children count few evaluations, but every board is looked at.
                        trial.chore(self.boards.current.len() as u64)?;
                    }
                    self.pool.select(self.boards.current.costs(), trial)?;
                    self.breed(trial, &mut ending)
                },
            )?;
            trial.complete_step();
            self.replace(trial);
            ending?;
        }
        Ok(())
    }

    /// Makes the next generation of the boards that survive.
    fn replace(&mut self, trial: &mut Trial<'_, impl Observer>) {
        let Some(replacer) = &mut self.replacer else {
            self.boards.advance(trial);
            return;
        };
        let Generations { current, next: children, .. } = &mut self.boards;
        for replacement in replacer.choose(current.costs(), children.costs()) {
            current.copy(replacement.slot, children, replacement.child);
        }
        self.boards.report(trial);
    }

    /// Whether no descendant of the population can be a solution.
    fn is_at_dead_end(&self, generation: u64) -> bool {
        let repairs = self.settings.repair_rate > 0.0 && self.repair_moves > 0;
        if repairs || self.breeder.mutator.brings_new_rows() {
            return false;
        }
        let boards = &self.boards.current;
        let queens = self.boards.domain.strip().columns();
        // Swaps cannot bring back a row that no board uses. They can still lower the cost, so the
        // rows are checked only once in n² generations.
        let checks_rows = (generation + 1).is_multiple_of(u64::from(queens).pow(2));
        (self.breeder.mutator.is_off() && boards.is_uniform())
            || (checks_rows && boards.rows_in_use() < queens as usize)
    }

    /// Replaces each solution with a random board, or replaces `all_boards`.
    fn replace_solutions(
        &mut self,
        all_boards: bool,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Result<(), Stop> {
        let boards = &mut self.boards.current;
        let mut ending = Ok(());
        for slot in 0..boards.len() {
            if all_boards || boards.costs()[slot] == 0 {
                boards.member(slot).fill(|queens| self.boards.domain.draw(trial.rng(), queens));
                let noted = self.findings.note(boards.queens(slot), boards.costs()[slot], trial);
                ending = noted.and(ending);
            }
        }
        ending
    }

    /// Fills the next population, unless the time runs out.
    ///
    /// The children have already been counted as evaluations, so all of them are made, even after
    /// one is a solution. Any such reason to stop is put in `ending`, and no child is repaired
    /// after that.
    #[inline(always)]
    fn breed(
        &mut self,
        trial: &mut Trial<'_, impl Observer>,
        ending: &mut Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Generations { current, next, .. } = &mut self.boards;
        let repair_rate = self.settings.repair_rate;
        let work_per_board = current.work_per_board();
        for (slot, &elite) in self.pool.elite().iter().enumerate() {
            trial.chore(work_per_board)?;
            next.copy(slot, current, elite as usize);
        }
        for first_slot in (self.pool.elite().len()..next.len()).step_by(2) {
            trial.chore(2 * work_per_board)?;
            let pair = self.pool.next_pair(trial.rng());
            let [first, second] = self.breeder.mate(pair, trial.rng());
            let roles = [(first, second), (second, first)];
            for (slot, (parent, donor)) in (first_slot..next.len()).zip(roles) {
                let mut child = next.copy(slot, current, parent);
                self.breeder.breed(&mut child, current.queens(donor), trial.rng());
                if repair_rate > 0.0 && trial.rng().chance(repair_rate) && ending.is_ok() {
                    *ending = self.repairer.repair(&mut child, self.repair_moves, trial);
                }
                child.recount_triples();
                *ending = self.findings.note(child.queens(), child.cost(), trial).and(*ending);
            }
        }
        Ok(())
    }
}

impl LocalSearch for Evolution {
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        if trial.restarts() == 0 {
            self.findings.clear();
        }
        let stop = self.evolve(trial).err().unwrap_or(Stop::ScheduleEnded);
        self.boards.ended(stop)
    }

    fn best(&self) -> BoardView<'_> {
        self.boards.best()
    }

    fn final_population(&self) -> Vec<Placement> {
        #[cfg(target_arch = "x86_64")]
        if self.is_compact
            && let Some(compact) = &self.compact
        {
            return compact.placements();
        }
        self.boards.placements()
    }

    fn is_endless(&self, budget: &Budget) -> bool {
        self.settings.goal == Goal::All { total: 0 } || self.generations(budget) > Attempt::ENDLESS
    }

    fn collected_count(&self) -> Option<u64> {
        self.findings.count()
    }

    fn collected(&self) -> Vec<Placement> {
        self.findings.placements()
    }
}
