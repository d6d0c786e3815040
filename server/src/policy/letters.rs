//! Text as the word list compares it: its letters, what each looks like, and what lies between them. All that is
//! known about characters comes from Unicode's tables.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup, LineBreak, Script},
};
use unicode_normalization::UnicodeNormalization;

pub(super) struct Letter {
    /// Without its case, width and accents.
    pub(super) plain: char,
    /// The same for all characters that can be mistaken for it as it was written.
    pub(super) look: char,
    pub(super) is_upper: bool,
    pub(super) spacing: Spacing,
    /// Before it.
    pub(super) gap: Gap,
}

/// What a script sets apart by spaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Words,
    /// Korean, where endings and particles are joined to a word.
    Phrases,
    /// Japanese, Chinese, Thai and their like.
    None,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    None,
    /// A new word begins with no space: in `MrBig`, in `big99`, or in another kind of script.
    Seam,
    Apostrophe,
    /// Spaces, punctuation, or the start of the text.
    Space,
}

impl Gap {
    pub(super) const KINDS: usize = Gap::Space as usize + 1;
}

pub(super) fn letters(text: &str) -> Vec<Letter> {
    let ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    // Marks that belong to no script: accents that do not compose, and those that are heaped on for effect.
    let is_loose_mark = |c| CodePointMapData::<Script>::new().get(c) == Script::Inherited;
    let (mut letters, mut gap, mut last) = (Vec::new(), Gap::Space, ' ');
    for written in text.chars().filter(|&c| !ignorable.contains(c)).nfkc().filter(|&c| !is_loose_mark(c)) {
        if !is_letter(written) {
            gap = if gap == Gap::None && look(written) == '\'' { Gap::Apostrophe } else { Gap::Space };
            continue;
        }
        // Only scripts with case lose their accents. In kana, a voicing mark makes another letter.
        let (is_upper, has_case) = (written.is_uppercase(), written.is_uppercase() || written.is_lowercase());
        let bare = std::iter::once(written).nfd().next().filter(|_| has_case).unwrap_or(written);
        let spacing = spacing_of(bare);
        let is_seam = (last.is_lowercase() && is_upper)
            || last.is_numeric() != bare.is_numeric()
            || spacing_of(last) != spacing;
        if gap == Gap::None && is_seam {
            gap = Gap::Seam;
        }
        // Through upper case, so that ß meets ss and ς meets σ.
        for plain in bare.to_uppercase().flat_map(char::to_lowercase) {
            letters.push(Letter { plain, look: look(bare), is_upper, spacing, gap });
            gap = Gap::None;
        }
        last = bare;
    }
    letters
}

/// By the skeletons of Unicode's security mechanisms (UTS 39). One of several characters is not used, or "burn"
/// would be "bum".
pub(super) fn look(c: char) -> char {
    let text = c.to_string();
    let mut skeleton = unicode_security::skeleton(&text).nfc();
    let look = skeleton.next().filter(|_| skeleton.next().is_none()).unwrap_or(c);
    look.to_lowercase().next().unwrap_or(look)
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric()
        || GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

fn spacing_of(c: char) -> Spacing {
    if CodePointMapData::<Script>::new().get(c) == Script::Hangul {
        return Spacing::Phrases;
    }
    match CodePointMapData::<LineBreak>::new().get(c) {
        LineBreak::Ideographic
        | LineBreak::ConditionalJapaneseStarter
        | LineBreak::Nonstarter
        | LineBreak::ComplexContext => Spacing::None,
        _ => Spacing::Words,
    }
}
