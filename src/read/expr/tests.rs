use super::*;

fn fraction(text: &str) -> Number {
    text.parse().unwrap()
}

#[test]
fn arithmetic_is_exact() {
    let cases = [
        ("1 + 2 * 3 - 4", "3"),
        ("10 - 3 - 2", "5"),
        ("12 / 4 / 2", "3/2"),
        ("0.1 + 0.2", "3/10"),
        ("010 + .5 + 2.", "25/2"),
        ("2.5e-1 + 1E3", "4001/4"),
        ("-7 % 3", "2"),
        ("7 % -3", "-2"),
        ("7.5 % 2", "3/2"),
        ("floor(-7 / 2)", "-4"),
        ("ceil(-7 / 2)", "-3"),
        ("gcd(-12, 30, 0)", "6"),
        ("gcd(12, 30) / 4", "3/2"),
        ("ceil(7 / 2) + abs(-1)", "5"),
        ("min(3, 1/2, 2) + MAX(1, 2)", "5/2"),
        ("-2^2 + 2^3^2", "508"),
        ("2^-2 + (-1)^1001.0", "-3/4"),
        ("3 × 4 − 6 ÷ 2", "9"),
        ("9223372036854775807 + 1", "9223372036854775808"),
    ];
    for (text, value) in cases {
        assert_eq!(number(text), Some(fraction(value)), "{text}");
    }
    assert_eq!(number("n"), None);
}

#[test]
fn mistakes_have_a_cause_and_a_place() {
    let cases = [
        ("1 +", "missing at the end", 3..3),
        ("(1 + 2", "never closed", 0..1),
        ("1 + 2)", "unexpected `)`", 5..6),
        ("2n", "unexpected `n`", 1..2),
        ("1,5", "unexpected `,`", 1..2),
        ("1 + * 2", "found `*`", 4..5),
        ("sqrt(4)", "unknown function", 0..4),
        ("min(4)", "two values", 0..6),
        ("floor(1, 2)", "one value", 0..11),
        ("1 + 4 / (2 - 2)", "division by zero", 4..15),
        ("4 % 0", "division by zero", 0..5),
        ("0^-1", "division by zero", 0..4),
        ("2^0.5", "not whole", 0..5),
        ("1e30", "30 digits", 0..4),
        ("9^9^9", "30 digits", 0..5),
        (&"(".repeat(5000), "nests deeper", 65..66),
        (&"1+".repeat(6000), "longer than", 0..1),
    ];
    for (text, cause, span) in cases {
        let mistake = Expr::parse(text).and_then(|expr| expr.value(&[])).unwrap_err();
        assert!(mistake.cause.contains(cause) && mistake.span == span, "{text}: {mistake:?}");
    }
}

#[test]
fn only_linear_uses_of_terms_are_allowed() {
    let linear = |text| {
        let expr = Expr::parse(text).unwrap();
        let meaning = |name: &Name| match name.text.parse() {
            Ok('n') | Err(_) => Meaning::Value(4),
            Ok(term) => Meaning::Term(term),
        };
        expr.linear(&expr.names().iter().map(meaning).collect::<Vec<_>>())
    };
    let terms = [('a', fraction("3")), ('b', fraction("-1/2"))].into();
    assert_eq!(linear("n*(a + 1) - (b + 2*a)/2"), Ok(Sum { terms, constant: fraction("4") }));
    for text in ["a * b", "0 * a * b", "1 / a", "a % 2", "min(a, 3)", "floor(a)", "a^2"] {
        assert_eq!(linear(text).unwrap_err().cause, "this is not linear", "{text}");
    }
}

fn random_text(random: &mut fastrand::Rng, depth: u32) -> String {
    if depth == 0 {
        return random.choice(["a", "b", "0", "1", "2", "3", "7"]).unwrap().to_owned();
    }
    let [left, right] = [(); 2].map(|()| random_text(random, depth - 1));
    let sign = random.choice(["+", "-", "*", "/", "/", "%", "^"]).unwrap();
    match random.choice(["", "-", "floor", "ceil", "abs", "min", "max"]).unwrap() {
        function @ ("min" | "max") => format!("{function}({left}, {right})"),
        function => format!("{function}({left} {sign} {right})"),
    }
}

#[test]
fn the_quick_path_agrees_with_fractions() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..5000 {
        let text = random_text(&mut random, 1 + round % 3);
        let expr = Expr::parse(&text).unwrap();
        let values = [(); 2].map(|()| random.choice([-5, -1, 4, 9, i64::MIN, i64::MAX]).unwrap());
        let exact = expr.linear(&values.map(Meaning::<()>::Value)).map(|sum| sum.constant);
        assert_eq!(expr.value(&values), exact, "{text} with {values:?}");
    }
}

#[test]
fn plain_numbers_need_no_parser() {
    let plain = [("0", "0"), ("-0.0", "0"), ("7.", "7"), ("-2.750", "-11/4"), ("010.5", "21/2")];
    for (text, value) in plain {
        assert_eq!(plain_number(text).unwrap().to_string(), value);
    }
    for text in ["", "-", ".", "--1", "1.2.3", "1e3", "1-2", "9223372036854775808"] {
        assert_eq!(plain_number(text), None, "{text}");
    }
}

#[test]
fn short_fractions_print_as_decimals() {
    for (value, text) in [("7/2", "3.5"), ("-1/8", "-0.125"), ("1/3", "1/3"), ("-20", "-20")] {
        assert_eq!(decimal(&fraction(value)), text);
    }
}
