//! cup
