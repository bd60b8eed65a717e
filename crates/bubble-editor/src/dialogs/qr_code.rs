//! A link as a picture that a phone can read.

use egui::{Color32, ColorImage, Image, ScrollArea, TextureHandle, TextureOptions, Ui, Vec2};
use qrcode::EcLevel;

/// In points, at most.
const SIDE: f32 = 230.0;
/// The modules of white that a reader needs round it.
const QUIET_ZONE: usize = 4;

/// It is made when it is first shown. A long link has none.
#[derive(Default)]
pub struct QrCode(Option<Option<TextureHandle>>);

impl QrCode {
    /// `taken` is the height of all else in the dialog, in points.
    pub fn show(&mut self, ui: &mut Ui, link: &str, taken: f32) {
        let load = |code| ui.ctx().load_texture("QR code", code, TextureOptions::NEAREST);
        let Some(code) = self.0.get_or_insert_with(|| image(link).map(load)) else {
            ui.weak("This level is too large for a QR code. The link still works.");
            return;
        };
        // A whole number of pixels to each module keeps it sharp.
        let (modules, scale) = (code.resolution()[0] as f32, ui.pixels_per_point());
        let side = (SIDE * scale / modules).floor().max(2.0) * modules / scale;
        let image = Image::new((code.id(), Vec2::splat(side))).alt_text("QR code");
        let room = (ui.content_rect().height() - taken).max(100.0);
        ScrollArea::vertical()
            .max_height(room)
            .min_scrolled_height(side.min(room))
            .show(ui, |ui| ui.vertical_centered(|ui| ui.add(image)));
    }
}

fn image(link: &str) -> Option<ColorImage> {
    let code = qrcode::QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let mut image = ColorImage::filled([code.width() + 2 * QUIET_ZONE; 2], Color32::WHITE);
    for (index, module) in code.to_colors().into_iter().enumerate() {
        let (x, y) = (index % code.width() + QUIET_ZONE, index / code.width() + QUIET_ZONE);
        image[(x, y)] = module.select(Color32::BLACK, Color32::WHITE);
    }
    Some(image)
}
