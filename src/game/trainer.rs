//! Changes to RAM, as a practice script makes them. A game so changed is only for trials: no movie leads to it.

use super::Game;
use crate::level::Hammer;

impl Game {
    /// None if it is not known where RAM keeps the hammer.
    pub fn with_hammer(mut self, hammer: Hammer) -> Option<Self> {
        let sign = self.profile.golden_hammer;
        let code = (0..=u8::MAX).find(|&code| sign.codes.contains(code) == (hammer == Hammer::Golden))?;
        self.console.poke(sign.address.0, code);
        Some(self)
    }

    /// With every enemy's slot marked as empty. A fireball still comes.
    pub fn without_enemies(mut self) -> Self {
        let enemies = self.profile.enemies.clone();
        for (index, (slot, place)) in enemies.slots.into_iter().zip(self.ram().enemies()).enumerate() {
            // The higher code is Spike's.
            let code = if index == 0 { enemies.absent.codes.iter().max() } else { enemies.absent.codes.iter().min() };
            if let Some(code) = place.and(code) {
                self.console.poke(enemies.absent.address.plus(slot.0).0, code);
            }
        }
        self
    }
}
