//! Rasterising in the background.

use std::cell::LazyCell;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Mutex};

use bubble_storage::Worker;

use super::painter::{ImageKey, Painter, Raster};
use crate::geometry::Rect;

/// An image, and where it is on the screen.
#[derive(Clone)]
pub(super) struct Sighting {
    pub key: ImageKey,
    pub rect: Rect,
}

/// Makes images somewhere that does not hold a frame up: a thread, or a web worker.
pub trait Rasteriser {
    fn start(&mut self, lot: Vec<ImageKey>);

    /// The lot that was started, in the same order, once it is ready.
    fn take_finished(&mut self) -> Option<Vec<Raster>>;

    /// Returns once that is so, if it can.
    fn wait(&self) {}
}

/// It orders one lot at a time, so that no backlog grows of images that are out of date.
pub(super) struct RasterQueue {
    rasteriser: Box<dyn Rasteriser>,
    ordered: Vec<Sighting>,
}

impl RasterQueue {
    pub fn new(rasteriser: impl Rasteriser + 'static) -> Self {
        Self { rasteriser: Box::new(rasteriser), ordered: Vec::new() }
    }

    /// Ignored until the last lot has been collected.
    pub fn order(&mut self, lot: Vec<Sighting>) {
        if self.ordered.is_empty() && !lot.is_empty() {
            self.rasteriser.start(lot.iter().map(|wanted| wanted.key.clone()).collect());
            self.ordered = lot;
        }
    }

    pub fn wait(&self) {
        self.rasteriser.wait();
    }

    pub fn collect(&mut self) -> Vec<(Sighting, Raster)> {
        self.rasteriser.take_finished().map_or_default(|rasters| self.ordered.drain(..).zip(rasters).collect())
    }
}

/// A painter on a [`Worker`].
pub(super) struct RasterWorker {
    worker: Box<dyn Worker>,
    /// It is slow to make, so the first job makes it.
    painter: Arc<Mutex<LazyCell<Painter>>>,
    delivery: Option<Receiver<Vec<Raster>>>,
}

const STOPPED: &str = "rasterising has panicked";

impl RasterWorker {
    pub fn new(worker: impl Worker + 'static) -> Self {
        Self { worker: Box::new(worker), painter: Arc::default(), delivery: None }
    }
}

impl Rasteriser for RasterWorker {
    fn start(&mut self, lot: Vec<ImageKey>) {
        let (deliver, delivery) = channel();
        let painter = self.painter.clone();
        self.delivery = Some(delivery);
        self.worker.run(Box::new(move || {
            let mut painter = painter.lock().expect(STOPPED);
            _ = deliver.send(lot.iter().map(|key| painter.raster(key)).collect());
        }));
    }

    fn take_finished(&mut self) -> Option<Vec<Raster>> {
        match self.delivery.as_ref()?.try_recv() {
            Err(TryRecvError::Empty) => None,
            delivery => {
                self.delivery = None;
                Some(delivery.expect(STOPPED))
            }
        }
    }

    fn wait(&self) {
        self.worker.wait();
    }
}
