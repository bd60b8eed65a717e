//! Work in the background, which stops when no one is waiting for it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

struct Shared<T> {
    value: Mutex<T>,
    is_wanted: AtomicBool,
}

/// A value that a thread is working on. Dropping it cancels the work and all that it has reported,
/// so the results of an old edit cannot turn up later.
pub struct Task<T> {
    shared: Arc<Shared<T>>,
    thread: JoinHandle<()>,
}

/// The working thread's side of a task.
pub struct Reporter<T> {
    shared: Arc<Shared<T>>,
    context: egui::Context,
}

impl<T: Default + Send + 'static> Task<T> {
    pub fn spawn(context: &egui::Context, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Self {
        Self::starting_with(context, T::default(), work)
    }

    pub fn starting_with(context: &egui::Context, value: T, work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Self {
        let shared = Arc::new(Shared { value: Mutex::new(value), is_wanted: AtomicBool::new(true) });
        let reporter = Reporter { shared: shared.clone(), context: context.clone() };
        Self { shared, thread: std::thread::spawn(move || work(&reporter)) }
    }

    /// What has been reported so far.
    pub fn value(&self) -> MutexGuard<'_, T> {
        self.shared.value.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_running(&self) -> bool {
        !self.thread.is_finished()
    }
}

impl<T: Send + 'static> Task<Option<T>> {
    /// Work with one result, at its end.
    pub fn once(context: &egui::Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(context, |reporter| {
            let result = work();
            reporter.report(|value| *value = Some(result));
        })
    }

    pub fn take(&self) -> Option<T> {
        self.value().take()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.shared.is_wanted.store(false, Relaxed);
    }
}

impl<T> Reporter<T> {
    pub fn is_wanted(&self) -> bool {
        self.shared.is_wanted.load(Relaxed)
    }

    /// Changes the value, and has the window drawn again.
    pub fn report(&self, change: impl FnOnce(&mut T)) {
        if self.is_wanted() {
            change(&mut self.shared.value.lock().unwrap_or_else(PoisonError::into_inner));
            self.context.request_repaint();
        }
    }
}

/// The result of some work for whichever input was asked for last. The work cannot be cancelled,
/// so only one piece of it runs at a time.
pub struct Following<I, T> {
    running: Option<Task<Option<(I, T)>>>,
    done: Option<(I, T)>,
}

impl<I, T> Default for Following<I, T> {
    fn default() -> Self {
        Self { running: None, done: None }
    }
}

impl<I: Copy + PartialEq + Send + 'static, T: Send + 'static> Following<I, T> {
    pub fn result(
        &mut self,
        context: &egui::Context,
        input: I,
        work: impl FnOnce(I) -> T + Send + 'static,
    ) -> Option<&T> {
        if let Some(done) = self.running.as_ref().and_then(Task::take) {
            self.running = None;
            self.done = Some(done);
        }
        let result = self.done.as_ref().filter(|done| done.0 == input).map(|done| &done.1);
        if result.is_none() && self.running.is_none() {
            self.running = Some(Task::once(context, move || (input, work(input))));
        }
        result
    }
}
