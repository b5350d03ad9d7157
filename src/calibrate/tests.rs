use super::lab::Lab;
use super::pixel_costs::measure;
use crate::game::practice::PracticeOptions;
use crate::game::rom::Rom;

#[test]
fn the_practice_cartridges_pixel_costs_are_the_measured_ones() {
    let rom = Rom::practice(&super::lab::yard(), PracticeOptions::default());
    let known = rom.profile.pixel_costs;
    assert_eq!(measure(&Lab { takes_levels: true, ..Lab::new(rom) }), known);
}
