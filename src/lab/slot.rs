//! One result of a session: not started, being computed, finished or refused.

use std::sync::Arc;
use std::task::Poll;

use crate::error::Error;
use crate::job::Job;

#[derive(Clone, Debug, Default)]
pub(super) enum Slot<J, T> {
    #[default]
    Empty,
    Running(Box<J>),
    Done(Arc<T>),
    Refused(Error),
}

impl<J: Job, T> Slot<J, T> {
    /// Starts the job if need be, and steps it until it ends or time is up. Gives its progress if it has not ended.
    pub fn advance(
        &mut self,
        start: impl FnOnce() -> Result<J, Error>,
        finish: fn(J::Output) -> Result<T, Error>,
        has_time: &dyn Fn() -> bool,
    ) -> Result<(), f64> {
        if let Self::Empty = self {
            *self = start().map_or_else(Self::Refused, |job| Self::Running(Box::new(job)));
        }
        while let Self::Running(job) = self {
            match job.step() {
                Poll::Ready(output) => {
                    *self = finish(output).map_or_else(Self::Refused, |result| Self::Done(Arc::new(result)))
                }
                Poll::Pending if has_time() => {}
                Poll::Pending => return Err(job.progress()),
            }
        }
        Ok(())
    }

    pub fn result(&self) -> Option<&Arc<T>> {
        if let Self::Done(result) = self { Some(result) } else { None }
    }

    pub fn refusal(&self) -> Option<String> {
        if let Self::Refused(error) = self { Some(error.to_string()) } else { None }
    }
}
