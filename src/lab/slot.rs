//! One result of a session: not started, being computed, finished or refused.

use std::sync::Arc;
use std::task::Poll;

use super::answer::{Absent, Known};
use crate::job::Job;

/// Says whether there is time left in this frame.
pub(super) type HasTime<'a> = &'a dyn Fn() -> bool;
/// `Err` holds the progress, from 0 to 1, of a job that ran out of time.
pub(super) type Progress = Result<(), f64>;

#[derive(Debug, Default)]
pub(super) enum Slot<J, T> {
    #[default]
    Empty,
    Running(Box<J>),
    Ended(Known<Arc<T>>),
}

impl<J: Job, T> Slot<J, T> {
    /// Starts the job if need be, and steps it until it ends or time is up.
    pub fn advance(
        &mut self,
        start: impl FnOnce() -> Known<J>,
        finish: fn(J::Output) -> Known<T>,
        has_time: HasTime,
    ) -> Progress {
        if let Self::Empty = self {
            *self = match start() {
                Ok(job) => Self::Running(Box::new(job)),
                Err(Absent::Pending) => Self::Empty,
                Err(refused) => Self::Ended(Err(refused)),
            };
        }
        while let Self::Running(job) = self {
            match job.step() {
                Poll::Ready(output) => *self = Self::Ended(finish(output).map(Arc::new)),
                Poll::Pending if has_time() => {}
                Poll::Pending => return Err(job.progress()),
            }
        }
        Ok(())
    }

    pub fn known(&self) -> Known<&Arc<T>> {
        match self {
            Self::Empty | Self::Running(_) => Err(Absent::Pending),
            Self::Ended(known) => known.as_ref().map_err(Absent::clone),
        }
    }
}
