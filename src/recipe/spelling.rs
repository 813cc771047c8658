//! The names that books give to the steps.

use unicode_normalization::UnicodeNormalization;

use super::Quantity;
use crate::notation::{self, Shape};

/// For each id, spellings as [`simplified`] leaves them. An earlier id is the likelier meaning of a shared one.
const SPELLINGS: [(&str, &str); 31] = [
    ("design", "a x designmatrix"),
    ("target", "b y"),
    ("weights", "w"),
    ("n", "count sumw"),
    ("sum_x", "sumwx"),
    ("sum_y", "sumwy"),
    ("sum_xx", "sumx2 sumwx2 sumxsquared"),
    ("sum_xy", "sumyx sumwxy"),
    ("sum_yy", "sumy2"),
    ("mean_x", "xbar barx xmean"),
    ("mean_y", "ybar bary ymean"),
    ("centred", "centered x-xbar"),
    ("sxx", "ssxx ssx"),
    ("sxy", "ssxy"),
    ("syy", "ssyy ssy sst tss"),
    ("ata", "xtx atwa xtwx"),
    ("atb", "aty xty xtb atwb atwy xtwy"),
    ("equations", "normalequations"),
    ("determinant", "det detata detxtx |ata| d"),
    ("inverse", "inv ata-1 xtx-1 atwa-1 xtwx-1 invata invxtx"),
    ("orthogonal", "u"),
    ("qtb", "qty"),
    (
        "solution",
        "x xhat hatx betahat hatbeta beta thetahat coefficients fit line answer",
    ),
    (
        "fitted",
        "yhat haty bhat hatb axhat ahatx ax xbetahat p projection fittedvalues",
    ),
    ("residual", "r e residuals error b-axhat b-ax y-yhat"),
    ("r_factor", "r"),
    ("orthogonality", "atr ate xtr xte atwr"),
    (
        "sse",
        "e rss ssr sumr2 sume2 ||r||2 ||e||2 |r|2 rtr ete ||b-axhat||2",
    ),
    ("norm", "||r|| ||e|| |r| |e| ||b-axhat|| ||b-ax|| sqrte"),
    ("correlation", "r corr"),
    ("r_squared", "r2"),
];

fn simplified(label: &str) -> String {
    let replacements = [
        ("\\top", "t"),
        ("\\intercal", "t"),
        ("\\mathbf", ""),
        ("\\widehat", "hat"),
        ("\\overline", "bar"),
        ("\\vec", ""),
        ("ᵀ", "t"),
        ("'", "t"),
        ("’", "t"),
        ("′", "t"),
        ("⊤", "t"),
        ("Σ", "sum"),
        ("∑", "sum"),
        ("β", "beta"),
        ("θ", "theta"),
        ("\u{302}", "hat"),
        ("\u{304}", "bar"),
        ("\u{305}", "bar"),
        ("‖", "||"),
        ("²", "2"),
        ("⁻¹", "-1"),
        ("−", "-"),
        ("√", "sqrt"),
        ("_i", ""),
        (" of ", ""),
        ("ᵢ", ""),
    ];
    let label = if label.trim() == "x*" { "xhat" } else { label };
    let text = replacements
        .iter()
        .fold(label.nfd().collect(), |text: String, (from, to)| {
            text.replace(from, to)
        });
    let text: String = text
        .to_lowercase()
        .chars()
        .filter(|&c| c.is_alphanumeric() || "|-".contains(c))
        .collect();
    if text.starts_with("sum") {
        text.replace("xi", "x").replace("yi", "y")
    } else {
        text
    }
}

/// The steps that `label` may mean, likeliest first.
pub fn quantities_spelled(label: &str) -> Vec<Quantity> {
    if let Some(at) = prediction(label) {
        return vec![at];
    }
    let simple = simplified(label);
    // (Σx)² and its like are working, not steps.
    if label.trim_start().starts_with(['(']) && simple.starts_with("sum")
        || label.contains(['/', '+'])
    {
        return Vec::new();
    }
    let spelled = SPELLINGS
        .iter()
        .filter(|(_, spellings)| spellings.split(' ').any(|spelling| spelling == simple));
    let by_id = Quantity::NAMED
        .into_iter()
        .map(|(id, _)| id)
        .filter(|id| id.replace('_', "") == simple);
    let mut found: Vec<Quantity> = by_id
        .chain(spelled.map(|(id, _)| *id))
        .filter_map(Quantity::from_id)
        .collect();
    // A capital is a matrix or a total, and a small letter a vector.
    if matches!(label.trim(), "x" | "E" | "R") && found.len() > 1 {
        found.swap(0, 1);
    }
    found
}

/// `y(7)`, `ŷ(7)`, `f(2, 3)`.
fn prediction(label: &str) -> Option<Quantity> {
    let (name, arguments) = label.trim().strip_suffix(')')?.split_once('(')?;
    let name = simplified(name);
    (name.trim_end_matches("hat").chars().count() == 1 || name == "predict").then_some(())?;
    let count = arguments.matches(',').count() + 1;
    let at = notation::read_values(arguments, Shape::of_size(count, 1)).ok()?;
    Some(Quantity::Prediction(
        at.entries()
            .iter()
            .map(|typed| typed.value.clone())
            .collect(),
    ))
}
