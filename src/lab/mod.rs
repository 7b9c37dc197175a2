//! Sweeps: many runs over ranges of settings.
