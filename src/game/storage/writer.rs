//! Writes files in order on a thread of its own, so that a slow disk never holds up a frame.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use crate::config::Problem;
use crate::record::Store;

/// News for the player, if there is any, or why the file was not written.
pub(super) type Written = Result<Option<&'static str>, Problem>;
type Job = Box<dyn FnOnce(&Store) -> Written + Send>;

pub(super) struct Writer {
    store: Store,
    jobs: Sender<Job>,
    results: Mutex<Receiver<Written>>,
}

impl Writer {
    pub fn new(store: Store) -> Self {
        let (jobs, inbox) = channel::<Job>();
        let (outbox, results) = channel();
        let own = store.clone();
        thread::spawn(move || {
            inbox
                .iter()
                .try_for_each(|job| outbox.send(job(&own)).map_err(drop))
        });
        Self {
            store,
            jobs,
            results: Mutex::new(results),
        }
    }

    pub fn write(&self, job: impl FnOnce(&Store) -> Written + Send + 'static) {
        _ = self.jobs.send(Box::new(job));
    }

    /// The store, once all that has been asked for is in it.
    pub fn flush(&self) -> &Store {
        let (done, wait) = channel::<()>();
        self.write(move |_| {
            drop(done);
            Ok(None)
        });
        _ = wait.recv();
        &self.store
    }

    pub fn results(&mut self) -> impl Iterator<Item = Written> {
        self.results
            .get_mut()
            .into_iter()
            .flat_map(|results| results.try_iter())
    }
}
