//! Making images in a web worker: the page's end, and the worker's.

use std::cell::Cell;
use std::rc::Rc;

use bubble_view::{ImageKey, Painter, Pixmap, Raster, Rasteriser};
use glam::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{MessageEvent, Worker};

const GARBLED: &str = "the page and its workers run the same program";

/// It sends the keys of a lot, and is sent an array of pixels for each, after one of all their sizes and offsets.
pub struct WebWorker {
    worker: Worker,
    delivery: Rc<Cell<Option<Array>>>,
}

impl WebWorker {
    pub fn new(worker: Worker) -> Self {
        let delivery = Rc::new(Cell::new(None));
        let inbox = delivery.clone();
        let receive = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
            inbox.set(Some(message.data().unchecked_into()));
        });
        worker.set_onmessage(Some(receive.into_js_value().unchecked_ref()));
        Self { worker, delivery }
    }
}

impl Rasteriser for WebWorker {
    fn start(&mut self, lot: Vec<ImageKey>) {
        let order = postcard::to_allocvec(&lot).expect("keys are plain values");
        self.worker.post_message(&Uint8Array::from(order.as_slice())).expect("bytes can be posted");
    }

    fn take_finished(&mut self) -> Option<Vec<Raster>> {
        let mut parts = self.delivery.take()?.into_iter().map(JsCast::unchecked_into::<Uint8Array>);
        let shapes: Vec<(u32, u32, Vec2)> = postcard::from_bytes(&parts.next()?.to_vec()).expect(GARBLED);
        let raster = |((width, height, offset), pixels): (_, Uint8Array)| {
            let mut pixmap = Pixmap::new(width, height).expect(GARBLED);
            pixels.copy_to(pixmap.data_mut());
            Raster { pixmap, offset }
        };
        Some(shapes.into_iter().zip(parts).map(raster).collect())
    }
}

/// A worker's painter.
#[wasm_bindgen]
#[derive(Default)]
pub struct Studio(Painter);

#[wasm_bindgen]
impl Studio {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The letters of an order that need another font.
    #[wasm_bindgen(js_name = missingLetters)]
    pub fn missing_letters(&mut self, order: &[u8]) -> String {
        keys(order).iter().flat_map(|key| self.0.missing_letters(key)).collect()
    }

    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(&mut self, font: Vec<u8>) {
        self.0.add_font(font);
    }

    pub fn paint(&mut self, order: &[u8]) -> Vec<Uint8Array> {
        let rasters: Vec<Raster> = keys(order).iter().map(|key| self.0.raster(key)).collect();
        let shapes: Vec<_> = rasters.iter().map(|raster| (raster.size().x, raster.size().y, raster.offset)).collect();
        let shapes = postcard::to_allocvec(&shapes).expect("shapes are plain values");
        let pixels = rasters.iter().map(|raster| raster.pixmap.data());
        [shapes.as_slice()].into_iter().chain(pixels).map(Uint8Array::from).collect()
    }
}

fn keys(order: &[u8]) -> Vec<ImageKey> {
    postcard::from_bytes(order).expect(GARBLED)
}
