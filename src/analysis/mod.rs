//! Statistics on population series.
