//! An `=` in the working that is not true.

use super::{Chain, Joint, Piece};
use crate::diagnosis::mistakes::{Fact, Variant};
use crate::document::shorten;
use crate::math::Number;

/// The narrowest pair of pieces that should be equal, and are not.
pub(in crate::diagnosis) struct BrokenLink<'a> {
    before: &'a Piece,
    pub after: &'a Piece,
    /// Whether they are whole sides, and not one term or factor of each.
    is_whole_side: bool,
}

/// `variant` with the words for a broken link. They never give `right`, the entry's value, away.
pub(in crate::diagnosis) fn link_variant(
    link: &BrokenLink,
    variant: Variant,
    right: Option<&Number>,
) -> Variant {
    let before = link.before;
    let is_right = link.is_whole_side && right.is_some_and(|right| before.stands_for(right, 0.0));
    let form = match before.joint {
        Joint::None => "recopied",
        Joint::Sum if is_right && !before.is_subtraction() => "total",
        _ if is_right => "last-step",
        _ => "link",
    };
    variant
        .text("before", shorten(&before.text))
        .text("written", shorten(&link.after.text))
        .fact("value", Fact::Number(before.number.value.clone()))
        .worded(form)
}

pub(in crate::diagnosis) fn broken_link(chain: &Chain) -> Option<BrokenLink<'_>> {
    let mut links = chain.sides.iter().zip(&chain.sides[1..]);
    let (before, after) = links.find(|(before, after)| !runs_on(before, after))?;
    let mut link = BrokenLink {
        before,
        after,
        is_whole_side: true,
    };
    while let Some((before, after)) = only_difference(link.before, link.after) {
        link = BrokenLink {
            before,
            after,
            is_whole_side: false,
        };
    }
    Some(link)
}

fn holds(before: &Piece, after: &Piece) -> bool {
    after.stands_for(&before.number.value, before.leeway)
}

/// People run on as on a calculator: in `2 + 6 = 8 + 15 = 23`,
/// each side starts with the last result.
fn runs_on(before: &Piece, after: &Piece) -> bool {
    let starts_with_result = after.joint != Joint::None
        && before.joint != Joint::None
        && after
            .parts
            .first()
            .is_some_and(|first| runs_on(before, first));
    holds(before, after) || starts_with_result
}

/// The one pair of parts that differ, if the two sides go part for part.
fn only_difference<'a>(before: &'a Piece, after: &'a Piece) -> Option<(&'a Piece, &'a Piece)> {
    let is_alike = before.joint == after.joint && before.parts.len() == after.parts.len();
    if !is_alike || matches!(before.joint, Joint::None | Joint::Other) {
        return None;
    }
    let pairs = before.parts.iter().zip(&after.parts);
    let differing: Vec<_> = pairs
        .filter(|(before, after)| !holds(before, after))
        .collect();
    // With more than one, the parts may have been regrouped, or a fraction cancelled.
    match differing[..] {
        [only] => Some(only),
        _ => None,
    }
}
