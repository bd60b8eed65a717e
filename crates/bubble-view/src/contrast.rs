//! Restyling a finished scene for players who need more contrast.

use crate::art::Art;
use crate::ink::{self, Ink, Role};
use crate::scene::{Image, Panel, Scene, Sprite, Text};

const BLACK: Ink = Ink::rgb(0);

/// Blacks out the sea, darkens panels, whitens small print, and shows each bubble as its symbol in a ring.
pub fn heighten(scene: &mut Scene) {
    for sprite in std::mem::take(&mut scene.sprites) {
        let image = match sprite.image.clone() {
            Image::Art(Art::Air) => continue,
            Image::Art(Art::Backdrop(_)) => BLACK.into(),
            Image::Art(Art::Bubble(colour)) => {
                let ring =
                    Panel::round(BLACK).bordered(Ink::of(colour).mixed(ink::WHITE, 0.5), sprite.rect.size.x * 0.05);
                scene.sprites.push(Sprite { image: ring.into(), ..sprite });
                scene.sprites.push(Sprite { image: Art::Gem(colour).into(), stretch: sprite.stretch * 0.76, ..sprite });
                continue;
            }
            Image::Fill(fill) if fill.role == Role::Background => Ink { rgba: [0, 0, 0, fill.rgba[3]], ..fill }.into(),
            Image::Panel(panel) if panel.border.role == Role::Accent => {
                Panel { fill: panel.fill.map(|fill| fill.mixed(BLACK, 0.65)), border: ink::WHITE, ..panel }.into()
            }
            Image::Panel(panel) if panel.fill[0].role == Role::Track => {
                Panel { fill: [Ink::rgb(0x777777); 2], ..panel }.into()
            }
            Image::Text(text) if text.ink.role == Role::Accent => Text { ink: ink::WHITE, ..text }.into(),
            image => image,
        };
        scene.sprites.push(Sprite { image, ..sprite });
    }
}
