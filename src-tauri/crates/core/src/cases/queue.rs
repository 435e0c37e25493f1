//! Whose turn it is: of the cases that have all that they need, the first in the list.

use std::collections::BTreeSet;

use super::{CaseStep, Need};

pub struct Queue<'p> {
    steps: &'p [CaseStep],
    ready: BTreeSet<usize>,
    /// It has neither started nor been dropped.
    is_waiting: Vec<bool>,
    /// How many values each step still lacks.
    lacking: Vec<usize>,
    /// The steps that need each step, and for which value.
    takers: Vec<Vec<(usize, &'p Need)>>,
    /// How many of those may yet run.
    wanted: Vec<usize>,
}

/// A step that will not run because of another.
pub enum Dropped<'p> {
    Lacking {
        step: usize,
        need: &'p Need,
    },
    /// It was pulled in for cases that will not run, and a call that nobody asked for is not made.
    Unwanted {
        step: usize,
    },
}

impl<'p> Queue<'p> {
    pub fn new(steps: &'p [CaseStep]) -> Self {
        let mut takers = vec![Vec::new(); steps.len()];
        for (index, step) in steps.iter().enumerate() {
            step.needs.iter().for_each(|need| takers[need.step].push((index, need)));
        }
        Self {
            ready: (0..steps.len()).filter(|index| steps[*index].needs.is_empty()).collect(),
            is_waiting: vec![true; steps.len()],
            lacking: steps.iter().map(|step| step.needs.len()).collect(),
            wanted: takers.iter().map(Vec::len).collect(),
            takers,
            steps,
        }
    }

    pub fn is_waiting(&self, step: usize) -> bool {
        self.is_waiting[step]
    }

    /// The next step that can run now.
    pub fn start(&mut self) -> Option<usize> {
        self.ready.pop_first().inspect(|step| self.is_waiting[*step] = false)
    }

    pub fn pass(&mut self, step: usize) {
        for &(taker, _) in &self.takers[step] {
            self.lacking[taker] -= 1;
            if self.lacking[taker] == 0 && self.is_waiting[taker] {
                self.ready.insert(taker);
            }
        }
    }

    /// The step gives no values, whether or not it has started. Each that goes with it comes after its cause.
    pub fn fail(&mut self, step: usize) -> Vec<Dropped<'p>> {
        let (mut dropped, mut ended) = (Vec::new(), vec![(step, self.withdraw(step))]);
        while let Some((step, was_waiting)) = ended.pop() {
            for (taker, need) in std::mem::take(&mut self.takers[step]) {
                if self.withdraw(taker) {
                    dropped.push(Dropped::Lacking { step: taker, need });
                    ended.push((taker, true));
                }
            }
            let steps = self.steps;
            for need in steps[step].needs.iter().filter(|_| was_waiting) {
                self.wanted[need.step] -= 1;
                if self.wanted[need.step] == 0 && steps[need.step].pulled_in && self.withdraw(need.step) {
                    dropped.push(Dropped::Unwanted { step: need.step });
                    ended.push((need.step, true));
                }
            }
        }
        dropped
    }

    /// Says whether it was waiting.
    fn withdraw(&mut self, step: usize) -> bool {
        self.ready.remove(&step);
        std::mem::take(&mut self.is_waiting[step])
    }
}
