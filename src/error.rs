//! Why an input was refused. How a solver ended is a [`Status`](crate::Status), not an error.

/// An input that cannot be used. The message is written for the person who supplied it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A field of a scene or of some options is wrong.
    #[error("{field} {problem}")]
    Field {
        /// The field's path, such as `kernel.gamma` or `points[3]`.
        field: String,
        /// The rest of the sentence, such as `must be a positive number`.
        problem: String,
    },
    /// A method was given more points than it takes.
    #[error("points: {method} takes at most {} points, and there are {}. {way_out}", grouped(*.limit), grouped(*.count))]
    TooLarge {
        /// The method that refused.
        method: &'static str,
        /// Its limit.
        limit: usize,
        /// How many points it was given.
        count: usize,
        /// What to use instead.
        way_out: &'static str,
    },
    /// A table cannot be read. The text names the cause and the way out.
    #[error("{0}")]
    Table(String),
}

impl Error {
    pub(crate) fn field(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Field { field: field.into(), problem: problem.into() }
    }
}

/// The most points that a method takes, and what to tell someone who has more.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The method's name, as it reads inside a sentence.
    pub method: &'static str,
    /// The most points.
    pub points: usize,
    /// What to use instead.
    pub way_out: &'static str,
}

impl Limit {
    /// Refuses more than [`Self::points`] points.
    pub fn admit(self, count: usize) -> Result<(), Error> {
        if count > self.points {
            return Err(Error::TooLarge { method: self.method, limit: self.points, count, way_out: self.way_out });
        }
        Ok(())
    }
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
