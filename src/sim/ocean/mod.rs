//! The ocean: Wa-Tor, fish and sharks on a torus.
