//! Filming a copy of a run: in a job's turns, or on a worker if the host has those.

use engine::run::{Memory, Run, Step};
use engine::save::{self, Save};
use picture::film::{self, Film, LONGEST_SIDE};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::io;
use std::task::Poll;
use std::time::Duration;
use tables::{File, FileError};
use ui::host::{Host, Progress, RemoteJob, RemoteTask, Turn};
use ui::services::Export;
use worlds::Scene;

/// A worker is looked in on this often.
const GLANCE: Duration = Duration::from_millis(50);

/// The film of a run from step `first` to the one that it is at.
pub fn film<W: Scene>(run: &Run<W>, [label, tip, ending]: [&'static str; 3], first: u64) -> Export {
    let mut shoot = Shoot::new(run.clone(), [first.max(run.earliest().0), run.step().0]);
    let mut remote = None;
    let write = move |file: &dyn File, _, host: &dyn Host, progress: &Progress| {
        if progress.is_cancelled() {
            return Turn::Done(None);
        }
        let outcome = match remote.get_or_insert_with(|| shoot.send(host)) {
            Some(remote) => match collect(remote, progress) {
                Poll::Pending => return Turn::Rest(Some(host.now() + GLANCE)),
                Poll::Ready(outcome) => outcome,
            },
            None => {
                *progress.share.lock() = Some(shoot.share());
                let Poll::Ready(outcome) = shoot.go_on() else { return Turn::Again };
                outcome
            }
        };
        let bytes = outcome.map_err(|error| FileError::writing(file.name(), &error));
        Turn::Done(Some(bytes.and_then(|bytes| file.write(&bytes))))
    };
    Export::in_turns(label, tip, run.file_name(ending), write)
}

/// A film in the making.
struct Shoot<W: Scene> {
    run: Run<W>,
    /// Its first step and its last.
    span: [u64; 2],
    /// The step of the next frame, and where the run is heading for it.
    next: u64,
    target: Option<Step>,
    reel: Option<Film<Vec<u8>>>,
}

impl<W: Scene> Shoot<W> {
    fn new(run: Run<W>, span: [u64; 2]) -> Self {
        Self { run, span, next: span[0], target: None, reel: None }
    }

    fn share(&self) -> f32 {
        let [first, last] = self.span;
        (self.next - first) as f32 / (last - first).max(1) as f32
    }

    /// Takes a step or a frame.
    fn go_on(&mut self) -> Poll<io::Result<Vec<u8>>> {
        let [first, last] = self.span;
        let due = *self.target.get_or_insert_with(|| self.run.head_for(Step(self.next)));
        if self.run.step() < due && self.run.advance() {
            return Poll::Pending;
        }
        let frame = self.run.world().portrait(LONGEST_SIDE);
        let film = match self.reel.take() {
            Some(mut film) => film.add(frame).map(|()| film),
            None => Film::start(Vec::new(), frame),
        }?;
        if self.next >= last {
            return Poll::Ready(film.finish());
        }
        self.next = last.min(self.next + film::stride(last - first).get());
        (self.reel, self.target) = (Some(film), None);
        Poll::Pending
    }

    fn send(&mut self, host: &dyn Host) -> Option<RemoteJob<Self>> {
        host.worker_pool()?;
        // A save has no keyframes, so the worker is spared the way from the start.
        self.run.head_for(Step(self.next));
        let save = save::encode(&self.run.to_record()).ok()?;
        RemoteJob::send(host, |_| (save.into(), vec![self.span]))
    }
}

/// What a worker says of its film.
#[derive(Serialize, Deserialize)]
enum News {
    Share(f32),
    Done(ByteBuf),
}

impl<W: Scene> RemoteTask for Shoot<W> {
    type Brief = ByteBuf;
    type Part = [u64; 2];
    type Report = News;

    fn carry_out(save: ByteBuf, span: [u64; 2], report: &mut dyn FnMut(News)) -> Result<(), String> {
        let mut shoot = Self::new(Save::check(save.into_vec())?.run(Memory::SERIES_ONLY)?, span);
        loop {
            match shoot.go_on().map_err(|error| error.to_string())? {
                Poll::Pending if shoot.target.is_none() => report(News::Share(shoot.share())),
                Poll::Pending => {}
                Poll::Ready(bytes) => {
                    report(News::Done(bytes.into()));
                    return Ok(());
                }
            }
        }
    }
}

fn collect<W: Scene>(remote: &mut RemoteJob<Shoot<W>>, progress: &Progress) -> Poll<io::Result<Vec<u8>>> {
    let (mut film, mut share) = (None, progress.share.lock());
    share.get_or_insert(0.0);
    let ending = remote.collect(|news| match news {
        News::Share(done) => *share = Some(done),
        News::Done(bytes) => film = Some(bytes.into_vec()),
    });
    match (film, ending) {
        (Some(film), _) => Poll::Ready(Ok(film)),
        (None, Poll::Ready(Err(fault))) => Poll::Ready(Err(io::Error::other(fault))),
        (None, _) => Poll::Pending,
    }
}
