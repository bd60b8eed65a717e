//! Rasterising on another thread.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::painter::{Key, Painter, Raster};
use crate::geometry::Rect;

/// An image, and where it is on the screen.
#[derive(Clone)]
pub(super) struct Sighting {
    pub key: Key,
    pub rect: Rect,
}

/// It makes one lot at a time, so that no backlog grows of images that are out of date.
pub(super) struct Workshop {
    orders: Sender<Vec<Sighting>>,
    deliveries: Receiver<Vec<(Sighting, Raster)>>,
    is_busy: bool,
    finished: Vec<(Sighting, Raster)>,
}

impl Default for Workshop {
    fn default() -> Self {
        let ((orders, queue), (deliver, deliveries)) = (channel::<Vec<Sighting>>(), channel());
        std::thread::spawn(move || {
            let mut painter = Painter::default();
            for lot in queue {
                let made = lot.into_iter().map(|wanted| (wanted.clone(), painter.raster(&wanted.key)));
                _ = deliver.send(made.collect());
            }
        });
        Self { orders, deliveries, is_busy: false, finished: Vec::new() }
    }
}

const STOPPED: &str = "the thread that rasterises has panicked";

impl Workshop {
    /// Ignored while another lot is being made.
    pub fn order(&mut self, lot: Vec<Sighting>) {
        if !self.is_busy && !lot.is_empty() {
            self.is_busy = true;
            self.orders.send(lot).expect(STOPPED);
        }
    }

    pub fn wait(&mut self) {
        if std::mem::take(&mut self.is_busy) {
            self.finished.extend(self.deliveries.recv().expect(STOPPED));
        }
    }

    pub fn collect(&mut self) -> Vec<(Sighting, Raster)> {
        match self.deliveries.try_recv() {
            Err(TryRecvError::Empty) => {}
            delivery => {
                self.is_busy = false;
                self.finished.extend(delivery.expect(STOPPED));
            }
        }
        std::mem::take(&mut self.finished)
    }
}
