//! Working an expression out: exactly, with a quick path for whole numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Binary, Expr, Kind, Meaning, Mistake, Node, Number, Sum, Unary, literal};

impl Expr {
    /// The value, given one for each of [`Expr::names`].
    pub fn value(&self, values: &[i64]) -> Result<Number, Mistake> {
        if let Some(whole) = self.root.quick(values) {
            return Ok(Number::from_integer(whole.into()));
        }
        let meanings: Vec<Meaning<()>> = values.iter().copied().map(Meaning::Value).collect();
        Ok(self.linear(&meanings)?.constant)
    }

    /// The value, if it is whole and fits. Sums and products of whole numbers, and `floor` and
    /// `ceil` of their quotients, are worked out without allocating.
    pub fn whole(&self, values: &[i64]) -> Result<Option<i64>, Mistake> {
        if let Some(whole) = self.root.quick(values) {
            return Ok(Some(whole));
        }
        Ok(Some(self.value(values)?).filter(Number::is_integer).and_then(|value| value.to_i64()))
    }

    /// The value, if [`Expr::whole`] finds it without allocating.
    pub fn quick(&self, values: &[i64]) -> Option<i64> {
        self.root.quick(values)
    }

    /// The expression as a linear sum, given a meaning for each of [`Expr::names`].
    pub fn linear<T: Ord + Copy>(&self, meanings: &[Meaning<T>]) -> Result<Sum<T>, Mistake> {
        self.root.linear(meanings)
    }
}

impl Node {
    /// The value, if every stage of the calculation is a machine integer.
    fn quick(&self, values: &[i64]) -> Option<i64> {
        match &self.kind {
            Kind::Whole(value) => Some(*value),
            Kind::Exact(_) => None,
            Kind::Name(index) => Some(values[*index]),
            Kind::Unary(Unary::Negate, operand) => operand.quick(values)?.checked_neg(),
            Kind::Unary(Unary::Abs, operand) => operand.quick(values)?.checked_abs(),
            Kind::Unary(rounding, operand) => {
                if let Kind::Chain(first, rest) = &operand.kind
                    && let [before @ .., (Binary::Divide, divisor)] = &rest[..]
                {
                    let dividend = first.quick_chain(before, values)?;
                    let divisor = divisor.quick(values).filter(|&divisor| divisor > 0)?;
                    let (below, remainder) = dividend.div_mod_floor(&divisor);
                    return Some(below + i64::from(*rounding == Unary::Ceil && remainder != 0));
                }
                operand.quick(values)
            }
            Kind::Chain(first, rest) => first.quick_chain(rest, values),
        }
    }

    fn quick_chain(&self, rest: &[(Binary, Node)], values: &[i64]) -> Option<i64> {
        rest.iter().try_fold(self.quick(values)?, |left, (operator, right)| {
            let right = right.quick(values)?;
            match operator {
                Binary::Add => left.checked_add(right),
                Binary::Subtract => left.checked_sub(right),
                Binary::Multiply => left.checked_mul(right),
                Binary::Divide => (left.checked_rem(right)? == 0).then(|| left / right),
                Binary::Remainder => (right > 0).then(|| left.rem_euclid(right)),
                Binary::Power => left.checked_pow(right.try_into().ok()?),
                Binary::Min => Some(left.min(right)),
                Binary::Max => Some(left.max(right)),
                Binary::Gcd => left.unsigned_abs().gcd(&right.unsigned_abs()).try_into().ok(),
            }
        })
    }

    fn linear<T: Ord + Copy>(&self, meanings: &[Meaning<T>]) -> Result<Sum<T>, Mistake> {
        Ok(match &self.kind {
            Kind::Whole(value) => Sum::constant(Number::from_integer((*value).into())),
            Kind::Exact(value) => Sum::constant(value.clone()),
            Kind::Name(index) => match meanings[*index] {
                Meaning::Value(value) => Sum::constant(Number::from_integer(value.into())),
                Meaning::Term(term) => {
                    Sum { terms: [(term, Number::one())].into(), constant: Number::zero() }
                }
            },
            Kind::Unary(operator, operand) => {
                let operand = operand.linear(meanings)?;
                match operator {
                    Unary::Negate => operand.times(&-Number::one()),
                    _ if !operand.terms.is_empty() => return Err(not_linear(self.span.clone())),
                    Unary::Floor => Sum::constant(operand.constant.floor()),
                    Unary::Ceil => Sum::constant(operand.constant.ceil()),
                    Unary::Abs => Sum::constant(operand.constant.abs()),
                }
            }
            Kind::Chain(first, rest) => {
                let mut total = first.linear(meanings)?;
                for (operator, right) in rest {
                    let span = first.span.start..right.span.end;
                    total = total.apply(*operator, right.linear(meanings)?, span.clone())?;
                    if !total.terms.values().chain([&total.constant]).all(literal::bounded) {
                        return Err(literal::too_large(span));
                    }
                }
                total
            }
        })
    }
}

impl<T: Ord + Copy> Sum<T> {
    fn constant(constant: Number) -> Sum<T> {
        Sum { terms: BTreeMap::new(), constant }
    }

    pub fn minus(self, other: Sum<T>) -> Sum<T> {
        self.plus(other.times(&-Number::one()))
    }

    fn plus(mut self, other: Sum<T>) -> Sum<T> {
        for (term, factor) in other.terms {
            *self.terms.entry(term).or_default() += factor;
        }
        self.constant += other.constant;
        self
    }

    fn times(mut self, factor: &Number) -> Sum<T> {
        for value in self.terms.values_mut() {
            *value *= factor;
        }
        self.constant *= factor;
        self
    }

    fn apply(self, operator: Binary, right: Sum<T>, span: Range<usize>) -> Result<Sum<T>, Mistake> {
        let a = &self.constant;
        let b = &right.constant;
        let by_zero = match operator {
            Binary::Divide | Binary::Remainder => b.is_zero(),
            Binary::Power => a.is_zero() && b.is_negative() && self.terms.is_empty(),
            _ => false,
        };
        Ok(match operator {
            Binary::Add => self.plus(right),
            Binary::Subtract => self.minus(right),
            Binary::Multiply if self.terms.is_empty() => right.times(a),
            _ if !right.terms.is_empty() => return Err(not_linear(span)),
            _ if by_zero => {
                return Err(Mistake::new(span, "division by zero", "check the divisor's value"));
            }
            Binary::Multiply => self.times(b),
            Binary::Divide => self.times(&b.recip()),
            _ if !self.terms.is_empty() => return Err(not_linear(span)),
            Binary::Remainder => Sum::constant(a - b * (a / b).floor()),
            Binary::Power => Sum::constant(power(a, b, span)?),
            Binary::Min => Sum::constant(a.min(b).clone()),
            Binary::Max => Sum::constant(a.max(b).clone()),
            Binary::Gcd if a.is_integer() && b.is_integer() => {
                Sum::constant(a.numer().gcd(b.numer()).into())
            }
            Binary::Gcd => {
                return Err(Mistake::new(span, "`gcd` takes whole numbers", "round with `floor`"));
            }
        })
    }
}

fn power(base: &Number, exponent: &Number, span: Range<usize>) -> Result<Number, Mistake> {
    if !exponent.is_integer() {
        return Err(Mistake::new(span, "the exponent is not whole", "round it with `floor`"));
    }
    let small = match exponent.to_i8() {
        Some(small) => small.into(),
        // Only 0, 1 and -1 have such powers within the limit, and parity decides them.
        None if base.is_integer() && base.abs() <= Number::one() => {
            2 - i32::from(exponent.numer().is_odd())
        }
        None => return Err(literal::too_large(span)),
    };
    Ok(base.pow(small))
}

fn not_linear(span: Range<usize>) -> Mistake {
    let remedy = "terms may be added, subtracted, and multiplied or divided by numbers";
    Mistake::new(span, "this is not linear", remedy)
}
