//! Values that grow with the board, such as `2n`, or with another parameter, such as `10%`.
//!
//! The arithmetic is exact, so that a formula gives the same number on every machine.

use std::fmt;

use nqueens_text::decimal::Decimal;
use nqueens_text::{parse, refuse, show};
use serde::{Serialize, Serializer};

/// A whole number that depends on something else, and is rounded down.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Formula {
    /// A term in the number of queens, such as `2n` or `n^3/3`.
    Queens {
        /// The factor before n.
        times: Decimal,
        /// The power of n.
        power: u32,
        /// The divisor.
        over: u64,
    },
    /// `10%`, of another parameter.
    Percent(Decimal),
}

impl Formula {
    /// The formula that `text` is, if it is one.
    pub fn parse(text: &str) -> Option<Self> {
        // A large grid asks this of every number in every combination.
        if !text.contains(['n', 'N', '%']) {
            return None;
        }
        let text = text.to_lowercase().replace(' ', "").replace("**", "^");
        if let Some(percent) = text.strip_suffix('%') {
            return Decimal::parse(percent).ok().map(Self::Percent);
        }
        let (term, over) = text.split_once('/').unwrap_or((&text, "1"));
        let (term, power) = term.split_once('^').unwrap_or((term, "1"));
        let times = match term.strip_suffix('n')? {
            "" => "1",
            times => times.strip_suffix('*').unwrap_or(times),
        };
        Some(Self::Queens {
            times: Decimal::parse(times).ok()?,
            power: power.parse().ok()?,
            over: parse::whole(over, 1..=u64::MAX).ok()?,
        })
    }

    /// Refuses a `text` that is not a formula, if the letter n stands alone in it, as in `n+1`. The
    /// user then meant to write one.
    pub fn refuse_if_meant(text: &str) -> nqueens_text::Result<()> {
        let mut words = text.split(|character: char| !character.is_alphabetic());
        if words.any(|word| word.eq_ignore_ascii_case("n")) {
            let text = show::excerpt(text.trim());
            refuse!(
                "`{text}` is not a formula that can be read; write it like n, 2n, n^2 or n^3/3"
            );
        }
        Ok(())
    }

    /// Its value, where n or 100% is `base`. An overflow gives `u128::MAX`, which every parameter
    /// refuses as too large.
    pub fn at(self, base: u64) -> u128 {
        let (times, power, over) = match self {
            Self::Queens { times, power, over } => (times, power, over),
            Self::Percent(percent) => (percent, 1, 100),
        };
        let product = u128::from(base).checked_pow(power).and_then(|raised| times.of(raised));
        match product {
            Some(product) => product / u128::from(over),
            None => u128::MAX,
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::Queens { times, power, over } => {
                if times != 1.into() {
                    write!(f, "{times}")?;
                }
                f.write_str("n")?;
                if power != 1 {
                    write!(f, "^{power}")?;
                }
                if over != 1 {
                    write!(f, "/{over}")?;
                }
                Ok(())
            }
        }
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_has_one_spelling_and_is_rounded_down() {
        for (typed, spelling, at_20) in [
            ("N", "n", 20),
            ("2 * n", "2n", 40),
            ("1n**2/1", "n^2", 400),
            ("n^3/3", "n^3/3", 2666),
            ("0.350n", "0.35n", 7),
            ("1e3n", "1000n", 20_000),
            ("12.5 %", "12.5%", 2),
            ("n^99", "n^99", u128::MAX),
        ] {
            let formula = Formula::parse(typed).unwrap();
            assert_eq!((formula.to_string().as_str(), formula.at(20)), (spelling, at_20));
        }
        for typed in ["", "2", "nn", "n2", "n/0", "n^", "n^-1", "-n", "*n", "n+1", "%", "none"] {
            assert_eq!(Formula::parse(typed), None, "{typed}");
        }
    }
}
