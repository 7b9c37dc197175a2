//! Tests of the whole window, through all its tabs.

mod counts;
mod cup;
mod fieldwork;
mod files;
mod foodweb;
mod foodweb_fields;
mod genes;
mod graph;
mod keeping;
mod keyboard;
mod lab;
mod lessons;
mod meadow;
mod monkey;
mod newcomer;
mod ocean;
mod room;
mod rules;
mod timeline;
