//! The findings on how the work per solution grows with the board.

use crate::phrases::listed;
use crate::scaling::{Fit, Law, Scaling};

/// More names would not fit on one line.
const MAX_NAMES: usize = 2;

pub(super) fn in_evaluations(scaling: &Scaling<'_>) -> Vec<String> {
    sentences(scaling.fits.iter(), "work")
}

/// It is only for solvers that count no evaluations. The others have a finding already.
pub(super) fn in_time(scaling: &Scaling<'_>) -> Option<String> {
    let fits = scaling.fits.iter().filter(|fit| !fit.entries[0].counts_evaluations());
    let sentences = sentences(fits, "time");
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Names the settings that grow the slowest and the fastest, and those that follow neither law.
/// `what` is the word for what grows: "work" or "time".
fn sentences<'a>(fits: impl Iterator<Item = &'a Fit<'a>>, what: &str) -> Vec<String> {
    let (unfitted, mut fitted): (Vec<&Fit<'_>>, Vec<&Fit<'_>>) =
        fits.partition(|fit| fit.law() == Law::Neither);
    fitted.sort_by(|left, right| left.exponent().value.total_cmp(&right.exponent().value));

    let mut lines = Vec::new();
    if let [slowest, _, .., fastest] = fitted[..] {
        let among = if unfitted.is_empty() { "" } else { " of those that follow a law" };
        lines.push(on_fit(slowest, what, &format!("grows slowest{among}. It grows")));
        lines.push(on_fit(fastest, what, &format!("grows fastest{among}. It grows")));
    } else {
        lines.extend(fitted.iter().map(|fit| on_fit(fit, what, "grows")));
    }
    if !unfitted.is_empty() {
        let names = unfitted.iter().map(|fit| fit.quoted()).collect();
        let names = listed(names, "or", MAX_NAMES, "other setting");
        lines.push(format!("Neither a power law nor an exponential fits the {what} of {names}."));
    }
    lines
}

fn on_fit(fit: &Fit<'_>, what: &str, grows: &str) -> String {
    let exponent = fit.exponent();
    let base = fit.base();
    let mut laws = Vec::new();
    if exponent.fits {
        laws.push(format!(
            "as `n^{}` (95% interval {})",
            exponent.shown(),
            exponent.shown_interval()
        ));
    }
    if base.fits {
        laws.push(format!("as `{}^n` (95% interval {})", base.shown(), base.shown_interval()));
    }
    let both = if fit.law() == Law::Both { ". Both laws fit" } else { "" };
    format!("The {what} of {} {grows} {}{both}.", fit.quoted(), laws.join(", or "))
}
