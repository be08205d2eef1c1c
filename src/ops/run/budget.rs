//! The limits on cost and rate, which hold across lanes.

use std::time::{Duration, Instant};

use crate::agent::Usage;
use crate::{Error, Result};

#[derive(Debug)]
pub(super) struct Budget {
    /// In US dollars.
    most: Option<f64>,
    lanes: usize,
    pub used: Usage,
    /// For each lane's request in hand: what it may spend, and what it has.
    requests: Vec<Option<(f64, f64)>>,
    paused_until: Instant,
}

impl Budget {
    pub fn new(most: Option<f64>, lanes: usize) -> Self {
        Self {
            most,
            lanes,
            used: Usage::default(),
            requests: vec![None; lanes + 1],
            paused_until: Instant::now(),
        }
    }

    /// Sets a share of what is left aside for one request, so that all lanes together cannot overspend.
    /// `at_work` is the number of tasks that are running.
    pub fn reserve(&mut self, lane: usize, at_work: usize) -> Result<Option<f64>> {
        let spent = self.used.cost_usd.unwrap_or(0.0);
        let reserved: Vec<f64> = self.requests.iter().flatten().map(|&(share, _)| share).collect();
        // A task that runs alone is joined by no other until it ends.
        let sharers = if at_work > 1 { self.lanes.saturating_sub(reserved.len()).max(1) } else { 1 };
        let share = self.most.map(|most| (most - spent - reserved.iter().sum::<f64>()) / sharers as f64);
        if share.is_some_and(|share| share <= 0.0) {
            return Err(Error::refused(format!("--max-cost is reached: ${spent:.2} is spent")));
        }
        self.requests[lane] = Some((share.unwrap_or(0.0), 0.0));
        Ok(share)
    }

    /// Returns what the whole run has spent.
    pub fn note_spending(&mut self, lane: usize, dollars: f64) -> f64 {
        self.requests[lane].iter_mut().for_each(|(_, spent)| *spent = dollars);
        self.used.cost_usd.unwrap_or(0.0)
            + self.requests.iter().flatten().map(|&(_, spent)| spent).sum::<f64>()
    }

    pub fn settle(&mut self, lane: usize, usage: Usage) {
        self.requests[lane] = None;
        self.used += usage;
    }

    /// A rate limit is the account's, so every lane waits.
    pub fn pause(&mut self, wait: Duration) {
        self.paused_until = self.paused_until.max(Instant::now() + wait);
    }

    pub fn pause_left(&self) -> Duration {
        self.paused_until.saturating_duration_since(Instant::now())
    }
}
