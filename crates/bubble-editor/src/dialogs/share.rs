//! The ways to send a pack or a level to a tester.

use bubble_model::{Draft, Theme};
use bubble_storage::link::{self, LinkError};
use bubble_view::words::with_quotes;
use egui::{Button, Color32, ColorImage, Image, ScrollArea, TextEdit, TextureHandle, TextureOptions, Ui, Vec2};
use qrcode::{EcLevel, QrCode};

use super::{Dialog, Reply, buttons};
use crate::commands::{Purpose, ShareCommand};
use crate::style;
use crate::surface::Surface;

/// In points, at most.
const CODE_SIDE: f32 = 230.0;
/// The modules of white that a reader needs round a QR code.
const QUIET_ZONE: usize = 4;

pub struct Share {
    draft: Draft,
    pack_theme: Option<Theme>,
    site: String,
    link: Result<String, LinkError>,
    /// Made when it is first shown. A long link has none.
    code: Option<Option<TextureHandle>>,
    is_copied: bool,
}

impl Share {
    pub fn new(draft: Draft, pack_theme: Option<Theme>, site: &str, is_copied: bool) -> Self {
        Self {
            link: link::make(site, &draft, pack_theme),
            draft,
            pack_theme,
            site: site.to_owned(),
            code: None,
            is_copied,
        }
    }

    fn link_ui(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("The address of any site that you have exported, or of the browser game:");
        let field = TextEdit::singleline(&mut self.site).hint_text("https://example.org/bubbleworks/");
        if ui.add(field.desired_width(f32::INFINITY)).labelled_by(label.id).changed() {
            *self = Self::new(self.draft.clone(), self.pack_theme, &self.site, false);
        }
        let copy = ui.horizontal(|ui| {
            let copy = ui.add_enabled(self.link.is_ok(), Button::new("Copy link"));
            match &self.link {
                Ok(_) if self.is_copied => _ = ui.colored_label(style::GREEN, "Copied."),
                Ok(link) => _ = ui.weak(format!("{} characters", link.len())),
                Err(_) if self.site.is_empty() => {}
                Err(error) => _ = ui.add(egui::Label::new(with_quotes(&format!("No link: {error}."))).wrap()),
            }
            copy.clicked()
        });
        if let Ok(link) = &self.link {
            let load = |code| ui.ctx().load_texture("QR code", code, TextureOptions::NEAREST);
            match self.code.get_or_insert_with(|| qr_code(link).map(load)) {
                Some(code) => {
                    // A whole number of pixels to each module keeps it sharp.
                    let (modules, scale) = (code.resolution()[0] as f32, ui.pixels_per_point());
                    let side = (CODE_SIDE * scale / modules).floor().max(2.0) * modules / scale;
                    let image = Image::new((code.id(), Vec2::splat(side))).alt_text("QR code");
                    let room = (ui.content_rect().height() - 330.0).max(100.0);
                    ScrollArea::vertical()
                        .max_height(room)
                        .min_scrolled_height(side.min(room))
                        .show(ui, |ui| ui.vertical_centered(|ui| ui.add(image)));
                }
                None => _ = ui.weak("This level is too large for a QR code. The link still works."),
            }
        }
        copy.inner
    }
}

fn qr_code(link: &str) -> Option<ColorImage> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let mut image = ColorImage::filled([code.width() + 2 * QUIET_ZONE; 2], Color32::WHITE);
    for (index, module) in code.to_colors().into_iter().enumerate() {
        let (x, y) = (index % code.width() + QUIET_ZONE, index / code.width() + QUIET_ZONE);
        image[(x, y)] = module.select(Color32::BLACK, Color32::WHITE);
    }
    Some(image)
}

impl Dialog for Share {
    fn title(&self) -> &str {
        "Share"
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut Surface) -> Reply {
        let mut asked = None;
        ui.label(style::heading(ui, "The pack", 14.0));
        for (label, meaning, purpose) in [
            ("Save a zip…", "One file, which opens in the game, the browser and the editor.", Purpose::ExportZip),
            ("Save a site…", "A zipped site that plays it, for a host such as itch.io.", Purpose::ExportSite),
        ] {
            ui.horizontal(|ui| {
                if ui.add(Button::new(label).min_size(egui::vec2(96.0, 0.0))).clicked() {
                    asked = Some(ShareCommand::Export(purpose));
                }
                ui.add(egui::Label::new(meaning).wrap());
            });
        }
        ui.separator();
        ui.label(style::heading(ui, "This level, as a link", 14.0));
        if self.link_ui(ui) {
            asked = Some(ShareCommand::SetSite(self.site.trim().to_owned()));
        }
        match (asked, buttons(ui, &[((), "Close")], true)) {
            (Some(command), _) => Reply::Asked(command.into()),
            (None, Some(())) => Reply::Closed,
            (None, None) => Reply::Waiting,
        }
    }
}
