//! What a row pays for its margin `m = side · (g - b)`, under three losses.

/// A loss as a function of the margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// `max(0, 1 - m)`, which the SVM minimises.
    Hinge,
    /// 1 on the wrong side of the threshold, else 0.
    ZeroOne,
    /// `ln(1 + e^-m)`, which logistic regression minimises.
    Logistic,
}

impl Loss {
    /// The loss at a margin.
    pub fn at(self, margin: f64) -> f64 {
        match self {
            Self::Hinge => (1.0 - margin).max(0.0),
            Self::ZeroOne => f64::from(margin < 0.0),
            // In this form no margin overflows the exponential.
            Self::Logistic => (-margin).max(0.0) + (1.0 + (-margin.abs()).exp()).ln(),
        }
    }
}
