//! meadow
