//! A [`Search`] in the background, on every core that the host has.

use super::{Cores, Host, Job, RemoteJob, RemoteTask, Turn};
use engine::search::{Round, Search};
use std::marker::PhantomData;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

/// Workers are looked in on this often.
const GLANCE: Duration = Duration::from_millis(15);

/// A search's trials, each with its place in the round.
struct Trials<S>(PhantomData<S>);

impl<S: Search> RemoteTask for Trials<S> {
    type Brief = S::Brief;
    type Part = (usize, S::Trial);
    type Report = (usize, Option<S::Outcome>);

    fn carry_out(
        brief: S::Brief,
        (place, trial): Self::Part,
        report: &mut dyn FnMut(Self::Report),
    ) -> Result<(), String> {
        report((place, S::attempt(&brief, &trial, &Default::default())));
        Ok(())
    }
}

/// A round on a host that has no threads.
struct Out<S: Search> {
    round: Round<S>,
    outcomes: Vec<Option<S::Outcome>>,
    workers: Option<RemoteJob<Trials<S>>>,
}

impl<S: Search> Out<S> {
    fn send(host: &dyn Host, round: Round<S>) -> Self {
        let workers = RemoteJob::send(host, |_| {
            (round.brief.clone(), round.trials.iter().cloned().enumerate().collect())
        });
        Self { outcomes: vec![None; round.trials.len()], round, workers }
    }

    /// Takes in what the workers have done, or with none does one trial itself.
    fn go_on(&mut self) -> Poll<Result<(), String>> {
        let Some(workers) = &mut self.workers else {
            let Some(place) = self.outcomes.iter().position(Option::is_none) else {
                return Poll::Ready(Ok(()));
            };
            self.outcomes[place] =
                S::attempt(&self.round.brief, &self.round.trials[place], &Default::default());
            return Poll::Pending;
        };
        workers.collect(|(place, outcome)| self.outcomes[place] = outcome)
    }
}

/// Starts a search. The job ends with what it found, with none if it was cancelled, or with a worker's fault.
pub fn search<S: Search>(host: &Arc<dyn Host>, search: S) -> Job<Result<Option<S::Found>, String>> {
    let (own_host, mut search, mut out) = (Arc::clone(host), Some(search), None::<Out<S>>);
    Job::start(&**host, Cores::All, move |progress| {
        let tell = |share| *progress.share.lock() = Some(share);
        let Some(mut own) = search.take().filter(|_| !progress.is_cancelled()) else {
            return Turn::Done(Ok(None));
        };
        if own_host.has_threads() {
            return Turn::Done(Ok(own.finish(&progress.cancelled, &tell)));
        }
        let Some(mut round) = out.take().or_else(|| Some(Out::send(&*own_host, own.round()?))) else {
            return Turn::Done(Ok(Some(own.found())));
        };
        let turn = match round.go_on() {
            Poll::Ready(Err(fault)) => return Turn::Done(Err(fault)),
            Poll::Ready(Ok(())) => {
                own.learn(round.outcomes.into_iter().flatten().collect());
                Turn::Again
            }
            Poll::Pending => {
                tell(round.round.progress_after(round.outcomes.iter().flatten().count()));
                if out.insert(round).workers.is_some() {
                    Turn::Rest(Some(own_host.now() + GLANCE))
                } else {
                    Turn::Again
                }
            }
        };
        search = Some(own);
        turn
    })
}
