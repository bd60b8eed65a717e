//! Rasterising in the background.

use std::cell::LazyCell;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use bubble_storage::Worker;

use super::painter::{Key, Painter, Raster};
use crate::geometry::Rect;

/// An image, and where it is on the screen.
#[derive(Clone)]
pub(super) struct Sighting {
    pub key: Key,
    pub rect: Rect,
}

/// It makes one lot at a time, so that no backlog grows of images that are out of date.
pub(super) struct RasterWorker {
    worker: Box<dyn Worker>,
    /// It is slow to make, so the first job makes it.
    painter: Arc<Mutex<LazyCell<Painter>>>,
    ordered: Option<Receiver<Vec<(Sighting, Raster)>>>,
}

const STOPPED: &str = "rasterising has panicked";

impl RasterWorker {
    pub fn new(worker: impl Worker + 'static) -> Self {
        Self { worker: Box::new(worker), painter: Arc::default(), ordered: None }
    }

    /// Ignored until the last lot has been collected.
    pub fn order(&mut self, lot: Vec<Sighting>) {
        if self.ordered.is_some() || lot.is_empty() {
            return;
        }
        let (deliver, delivery) = channel();
        let painter = self.painter.clone();
        self.ordered = Some(delivery);
        self.worker.run(Box::new(move || {
            let mut painter = painter.lock().expect(STOPPED);
            _ = deliver.send(lot.into_iter().map(|wanted| (wanted.clone(), painter.raster(&wanted.key))).collect());
        }));
    }

    pub fn wait(&self) {
        self.worker.wait();
    }

    pub fn collect(&mut self) -> Vec<(Sighting, Raster)> {
        match self.ordered.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => Vec::new(),
            Some(delivery) => {
                self.ordered = None;
                delivery.expect(STOPPED)
            }
        }
    }
}
