//! A numbering as a user writes it, such as `81*(d-1) + 9*(r-1) + c`.
//!
//! ```text
//! sum     = product { ("+" | "-") product }
//! product = signed { "*" signed | power }     such a power starts with a name or "(", as in 81r
//! signed  = { "+" | "-" } power
//! power   = atom [ ("^" | "**") number ]
//! atom    = number | "r" | "c" | "d" | "N" | "(" sum ")"
//! ```
//!
//! N is the grid's side. The text is evaluated anew for each side, so no syntax tree is needed.

use std::fmt;
use std::str::FromStr;

use super::linear::{COORDINATES, LinearForm};
use crate::format::excerpt;

/// How deeply parentheses may be nested. It bounds the parser's recursion.
const MAX_DEPTH: usize = 32;

/// Text that has the syntax above, and is linear in r, c and d.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expression(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ExpressionError {
    #[error(
        "`{0}` is unknown; expected `standard`, `decimal`, or an expression in the row r, the column c, \
         the value d and the side N, such as '81*(d-1)+9*(r-1)+c'"
    )]
    UnknownName(String),
    #[error("expected {expected}, and found {found}")]
    Unexpected { expected: &'static str, found: String },
    #[error("it is not linear: r, c and d may be multiplied only by numbers and by N")]
    NotLinear,
    #[error("a number in it is too large")]
    Overflow,
    #[error("its parentheses are nested deeper than the limit of {MAX_DEPTH} levels")]
    TooDeep,
}

impl Expression {
    /// The side of the grid, unless the user states a box or a puzzle.
    pub(super) const DEFAULT_SIDE: usize = 9;

    /// The form that results if N is `side`.
    pub(super) fn form(&self, side: usize) -> Result<LinearForm, ExpressionError> {
        let mut parser = ExpressionParser { rest: &self.0, side: side as i64, depth: 0 };
        let form = parser.sum()?;
        if !parser.rest.is_empty() {
            return Err(parser.unexpected("`+`, `-` or `*`"));
        }
        Ok(form)
    }
}

impl FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let expression = Self(text.trim().to_owned());
        expression.form(Self::DEFAULT_SIDE)?;
        Ok(expression)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Has a method for each line of the grammar, which reads that part and returns its value.
struct ExpressionParser<'a> {
    /// The text that has not been read. It never starts with white space.
    rest: &'a str,
    side: i64,
    /// How many parentheses are open.
    depth: usize,
}

impl<'a> ExpressionParser<'a> {
    fn sum(&mut self) -> Result<LinearForm, ExpressionError> {
        let mut sum = self.product()?;
        // The sign is left for `signed` to read, so a difference is a sum too.
        while self.rest.starts_with(['+', '-']) {
            sum = add(sum, self.product()?)?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<LinearForm, ExpressionError> {
        let mut product = self.signed()?;
        loop {
            let factor = if self.take("*") {
                self.signed()?
            } else if self.is_at_name() || self.rest.starts_with('(') {
                self.power()?
            } else {
                return Ok(product);
            };
            product = multiply(product, factor)?;
        }
    }

    fn signed(&mut self) -> Result<LinearForm, ExpressionError> {
        let mut sign = 1;
        loop {
            if self.take("-") {
                sign = -sign;
            } else if !self.take("+") {
                return scale(self.power()?, sign);
            }
        }
    }

    fn power(&mut self) -> Result<LinearForm, ExpressionError> {
        let base = self.atom()?;
        let has_exponent = self.take("^") || self.take("**");
        if !has_exponent {
            return Ok(base);
        }
        let exponent = self.number("a number as the exponent")?;
        raise(base, exponent)
    }

    fn atom(&mut self) -> Result<LinearForm, ExpressionError> {
        if self.take("(") {
            self.rest_of_parentheses()
        } else if self.is_at_name() {
            self.name()
        } else {
            self.number("a number, r, c, d, N or `(`").map(constant)
        }
    }

    fn rest_of_parentheses(&mut self) -> Result<LinearForm, ExpressionError> {
        if self.depth == MAX_DEPTH {
            return Err(ExpressionError::TooDeep);
        }
        self.depth += 1;
        let sum = self.sum()?;
        self.depth -= 1;
        if !self.take(")") {
            return Err(self.unexpected("`+`, `-`, `*` or `)`"));
        }
        Ok(sum)
    }

    fn name(&mut self) -> Result<LinearForm, ExpressionError> {
        let name = self.take_while(char::is_alphanumeric);
        if name.eq_ignore_ascii_case("N") {
            return Ok(constant(self.side));
        }
        let Some(index) = COORDINATES.iter().position(|known| name.eq_ignore_ascii_case(known))
        else {
            return Err(ExpressionError::UnknownName(excerpt(name)));
        };
        let mut form = constant(0);
        form.coefficients[index] = 1;
        Ok(form)
    }

    /// `expected` is for the error, if no number follows.
    fn number(&mut self, expected: &'static str) -> Result<i64, ExpressionError> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return Err(self.unexpected(expected));
        }
        digits.parse().or(Err(ExpressionError::Overflow))
    }

    fn is_at_name(&self) -> bool {
        self.rest.starts_with(char::is_alphabetic)
    }

    /// Reads the symbol if it comes next, and says whether it did.
    fn take(&mut self, symbol: &str) -> bool {
        let Some(after) = self.rest.strip_prefix(symbol) else { return false };
        self.rest = after.trim_start();
        true
    }

    fn take_while(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let (word, after) = self.rest.split_at(length);
        self.rest = after.trim_start();
        word
    }

    fn unexpected(&self, expected: &'static str) -> ExpressionError {
        let found = match self.rest {
            "" => "the end".to_owned(),
            rest => format!("`{}`", excerpt(rest)),
        };
        ExpressionError::Unexpected { expected, found }
    }
}

fn constant(constant: i64) -> LinearForm {
    LinearForm { coefficients: [0; 3], constant }
}

fn is_constant(form: LinearForm) -> bool {
    form.coefficients == [0; 3]
}

fn add(left: LinearForm, right: LinearForm) -> Result<LinearForm, ExpressionError> {
    let plus = |a: i64, b: i64| a.checked_add(b).ok_or(ExpressionError::Overflow);
    let mut sum = constant(plus(left.constant, right.constant)?);
    for index in 0..COORDINATES.len() {
        sum.coefficients[index] = plus(left.coefficients[index], right.coefficients[index])?;
    }
    Ok(sum)
}

fn scale(form: LinearForm, factor: i64) -> Result<LinearForm, ExpressionError> {
    let scaled = |number: i64| number.checked_mul(factor).ok_or(ExpressionError::Overflow);
    let mut product = constant(scaled(form.constant)?);
    for index in 0..COORDINATES.len() {
        product.coefficients[index] = scaled(form.coefficients[index])?;
    }
    Ok(product)
}

fn multiply(left: LinearForm, right: LinearForm) -> Result<LinearForm, ExpressionError> {
    if is_constant(left) {
        scale(right, left.constant)
    } else if is_constant(right) {
        scale(left, right.constant)
    } else {
        Err(ExpressionError::NotLinear)
    }
}

fn raise(base: LinearForm, exponent: i64) -> Result<LinearForm, ExpressionError> {
    if exponent == 1 {
        return Ok(base);
    }
    if !is_constant(base) {
        return Err(ExpressionError::NotLinear);
    }
    let exponent = u32::try_from(exponent).or(Err(ExpressionError::Overflow))?;
    let power = base.constant.checked_pow(exponent).ok_or(ExpressionError::Overflow)?;
    Ok(constant(power))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form(text: &str, side: usize) -> Result<LinearForm, ExpressionError> {
        text.parse::<Expression>()?.form(side)
    }

    #[test]
    fn each_way_to_write_the_standard_numbering_has_its_coefficients() {
        for text in [
            "81*(r-1)+9*(c-1)+d",
            " 81 * ( R - 1 )\t+ 9 * (C - 1) + D ",
            "81r + 9c + d - 90",
            "81(r-1) + 9 (c-1) + d",
            "-90 + d + c*9 + r*81",
            "(r-1)*N*N + (c-1)*N + (d-1) + 1",
            "N^2(r-1) + (c-1)n + d",
            "(r-1)*N**2 + (c-1)*N**1 + d*N**0",
            "((r-1)*9 + c-1)*9 + d",
            "d - 9*(1-c) - -81*r + -3^4",
        ] {
            let expected = LinearForm { coefficients: [81, 9, 1], constant: -90 };
            assert_eq!(form(text, 9), Ok(expected), "{text}");
        }
    }

    #[test]
    fn n_is_the_side() {
        let expected = LinearForm { coefficients: [25, 5, 1], constant: 0 };
        assert_eq!(form("(N+1)^2*r + (N+1)*c + d", 4), Ok(expected));
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("", "found the end"),
            ("81*r+", "found the end"),
            ("81*(r-1", "or `)`, and found the end"),
            ("81*r)", "found `)`"),
            ("8 1*r", "found `1*r`"),
            ("r/3", "found `/3`"),
            ("1.5*r", "found `.5*r`"),
            ("9×r", "found `×r`"),
            ("r+\u{1b}", "found `\\u{1b}`"),
            ("2^3^2", "found `^2`"),
            ("9^r", "as the exponent"),
            ("81*i+9*j+k", "`i` is unknown"),
            ("rcd", "`rcd` is unknown"),
            ("1e2*r", "`e2` is unknown"),
            ("r*c+d", "not linear"),
            ("r c d", "not linear"),
            ("(r+1)^2", "not linear"),
            ("9223372036854775808*r", "too large"),
            ("9223372036854775807*r+r", "too large"),
            ("4294967296*4294967296*r", "too large"),
            ("N^99*r", "too large"),
        ] {
            let error = form(text, 9).unwrap_err().to_string();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }

    #[test]
    fn only_parentheses_are_limited_in_depth() {
        let nested = |depth| format!("{}r{}", "(".repeat(depth), ")".repeat(depth));
        let row = LinearForm { coefficients: [1, 0, 0], constant: 0 };
        assert_eq!(form(&nested(32), 9), Ok(row));
        assert_eq!(form(&nested(33), 9), Err(ExpressionError::TooDeep));
        assert_eq!(form(&("-".repeat(100_000) + "r"), 9), Ok(row));
    }
}
