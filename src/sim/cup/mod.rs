//! The cup: a knockout tournament of four-a-side football.
