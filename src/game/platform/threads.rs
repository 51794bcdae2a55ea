//! Work that is done away from the frame.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

type Job<T> = Box<dyn FnOnce() -> Option<T> + Send>;

/// Runs jobs one after another, in the order given.
pub struct Worker<T> {
    jobs: Sender<Job<T>>,
    results: Mutex<Receiver<T>>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn spawn() -> Self {
        let (jobs, inbox) = channel::<Job<T>>();
        let (outbox, results) = channel();
        thread::spawn(move || {
            for result in inbox.iter().filter_map(|job| job()) {
                _ = outbox.send(result);
            }
        });
        Self {
            jobs,
            results: Mutex::new(results),
        }
    }

    pub fn run(&self, job: impl FnOnce() -> Option<T> + Send + 'static) {
        _ = self.jobs.send(Box::new(job));
    }

    /// Returns when every job given so far is done.
    pub fn wait(&self) {
        let (done, waiting) = channel::<()>();
        self.run(move || {
            drop(done);
            None
        });
        _ = waiting.recv();
    }

    /// What the jobs have returned since the last call.
    pub fn results(&mut self) -> impl Iterator<Item = T> {
        self.results
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .try_iter()
    }
}

/// Calls a function at intervals until it is dropped, and keeps the newest thing that it found.
pub struct Poller<T>(Arc<Mutex<Option<T>>>);

impl<T: Send + 'static> Poller<T> {
    pub fn spawn(interval: Duration, mut poll: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let newest = Arc::new(Mutex::new(None));
        let shared = Arc::downgrade(&newest);
        thread::spawn(move || {
            while let Some(newest) = shared.upgrade() {
                if let Some(found) = poll() {
                    *newest.lock().unwrap_or_else(PoisonError::into_inner) = Some(found);
                }
                thread::sleep(interval);
            }
        });
        Self(newest)
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
