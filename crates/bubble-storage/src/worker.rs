//! Ways to run work that a frame should not wait for.

use std::sync::mpsc::{Sender, channel};

pub type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs one at a time, in the order that it is given them.
pub trait Worker: Send + Sync {
    fn run(&self, job: Job);

    /// Returns once every job so far has been run.
    fn wait(&self);
}

/// Runs each job at once, for where there are no threads.
#[derive(Clone, Copy, Debug)]
pub struct Inline;

impl Worker for Inline {
    fn run(&self, job: Job) {
        job();
    }

    fn wait(&self) {}
}

/// A thread, which finishes its jobs before it is dropped.
pub struct WorkerThread(Sender<Job>);

impl WorkerThread {
    pub fn spawn() -> Self {
        let (jobs, queue) = channel::<Job>();
        std::thread::spawn(move || queue.iter().for_each(|job| job()));
        Self(jobs)
    }
}

impl Worker for WorkerThread {
    fn run(&self, job: Job) {
        _ = self.0.send(job);
    }

    fn wait(&self) {
        let (done, finished) = channel::<!>();
        self.run(Box::new(move || drop(done)));
        _ = finished.recv();
    }
}

impl Drop for WorkerThread {
    fn drop(&mut self) {
        self.wait();
    }
}
