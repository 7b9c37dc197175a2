//! A sweep's runs, done by workers that share no memory.

use lab::{Results, Row, RunNumber};
use serde_bytes::ByteBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use ui::host::{Host, RemoteJob, RemoteTask};

/// Each part is this much of a worker's share of what is left, so that all end together.
const PARTS_A_SHARE: usize = 8;
/// Each part is reported in at most so many pieces, since a message costs more than a tiny run.
const REPORTS_A_PART: usize = 64;

/// The task that workers are sent.
pub struct Runs;

impl Runs {
    /// Sends away the runs that `results` lacks, if the host has workers.
    pub fn send(host: &dyn Host, results: &Results) -> Option<RemoteJob<Self>> {
        RemoteJob::send(host, |workers| {
            let (all, mut parts) = (results.left(), Vec::new());
            let mut left = &all[..];
            while !left.is_empty() {
                let (part, rest) = left.split_at(left.len().div_ceil(workers * PARTS_A_SHARE));
                parts.push(part.to_vec());
                left = rest;
            }
            (Results::new(Arc::clone(results.plan())).to_bytes().into(), parts)
        })
    }
}

impl RemoteTask for Runs {
    /// The sweep, with no runs done.
    type Brief = ByteBuf;
    type Part = Vec<RunNumber>;
    type Report = Vec<Row>;

    fn carry_out(
        sweep: ByteBuf,
        runs: Vec<RunNumber>,
        report: &mut dyn FnMut(Vec<Row>),
    ) -> Result<(), String> {
        let sweep = Results::from_bytes(&sweep, &|scene| worlds::ALL.defaults(scene));
        let (sweep, never) = (sweep.map_err(|refusal| refusal.sentence)?, AtomicBool::new(false));
        for piece in runs.chunks(runs.len().div_ceil(REPORTS_A_PART)) {
            report(piece.iter().filter_map(|&run| sweep.plan().trial(run, &never)).collect());
        }
        Ok(())
    }
}
