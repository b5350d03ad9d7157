//! The colours of every picture.

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("#{_0:06x}")]
pub struct Color(pub u32);

macro_rules! palette {
    ($($(#[$note:meta])* $name:ident $light:literal $dark:literal,)*) => {
        $($(#[$note])* pub const $name: Color = Color($light);)*

        /// Each colour's name, the colour, and what stands for it on a dark page.
        pub const PALETTE: &[(&str, Color, Color)] = &[$((stringify!($name), $name, Color($dark))),*];
    };
}

palette! {
    /// The page, and text on a strong colour.
    PAPER 0xff_fe_fb 0x17_1a_20,
    /// The ground of a board.
    PANEL 0xf4_f1_e9 0x21_25_2d,
    /// Grid lines and borders.
    RULE 0xdf_da_cd 0x36_3c_47,
    /// Lesser text.
    MUTED 0x66_6c_78 0x9d_a5_b3,
    INK 0x1f_24_2e 0xe9_ec_f1,

    RED 0xd1_28_2e 0xff_6b_6b,
    ORANGE 0xe6_7a_00 0xff_a9_40,
    PURPLE 0x7b_3f_c4 0xbd_93_f9,
    BLUE 0x17_63_c6 0x6c_b2_ff,
    GREEN 0x1b_83_4b 0x5c_d6_8f,
    YELLOW 0xff_cb_2e 0xe0_b0_20,

    STEEL 0x7d_8a_9c 0x7a_87_99,
    /// Stone and timber are pale, so that lines read well over them.
    STONE 0xd3_d9_e0 0x3d_46_54,
    DARK_STONE 0xa9_b4_c2 0x59_65_77,
    TIMBER 0xeb_cf_a4 0x66_50_33,
    DARK_TIMBER 0xbf_94_58 0xa3_7f_4c,
}
