//! Notation that the grammar reads in one way, and a mathematician may well read in another.
//!
//! Each error carries the edit that spells out the grammar's reading, which is how the text of a
//! stored certificate is brought up to date.

use grundy_base::{Error, Int, Result, Span, one_line};

use super::scope::{Role, Scope};
use crate::syntax::ast::{Form, Link, Meaning, Node, Operator, Relation};
use crate::{Binary, Compare};

/// Looks at one node, and not at those inside it.
pub fn refuse_two_readings(node: &Node) -> Result<()> {
    match &node.form {
        Form::Arithmetic(first, links) => arithmetic(&node.span, first, links),
        Form::Comparison(first, links) => comparison(&node.span, first, links),
        Form::Implies(premise, rest) => match &rest.form {
            Form::Implies(middle, last) => {
                let [a, b, c] = [premise, middle, last].map(|part| part.span.text());
                let chain = format!("({a} implies {b}) and ({b} implies {c})");
                Err(grouping(&node.span, &rest.span, chain))
            }
            _ => Ok(()),
        },
        Form::Iff(left, right) => match (&left.form, &right.form) {
            (Form::Implies(_, end), _) => {
                Err(regrouping(&node.span, &left.span, &end.span.to(&right.span)))
            }
            (_, Form::Implies(start, _)) => {
                Err(regrouping(&node.span, &right.span, &left.span.to(&start.span)))
            }
            _ => Ok(()),
        },
        Form::If(parts) => match &parts[2].form {
            Form::Implies(start, _) | Form::Iff(start, _) => {
                Err(regrouping(&node.span, &parts[2].span, &node.span.to(&start.span)))
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

fn arithmetic(whole: &Span, first: &Node, links: &[Link<Operator>]) -> Result<()> {
    let is_mod = |link: &Link<Operator>| link.operator == Operator::Mod;
    if let Some(pair) = links.windows(2).find(|pair| is_mod(&pair[0]) && !is_mod(&pair[1])) {
        let modulus = &pair[0].operand.span;
        return Err(regrouping(whole, &whole.to(modulus), &modulus.to(whole)));
    }
    for (place, operand) in operands(first, links).enumerate() {
        if let Form::If(parts) = &operand.form
            && let Form::Arithmetic(start, _) = &parts[2].form
        {
            return Err(regrouping(whole, &parts[2].span, &operand.span.to(&start.span)));
        }
        let Form::Arithmetic(start, inner) = &operand.form else { continue };
        let clashes = |link: &Link<Operator>| is_mod(link) || clash(&links[0], link);
        let other = if place == 0 {
            inner.iter().rfind(|link| clashes(link)).map(|link| link.operand.span.to(whole))
        } else {
            let mut before = operands(start, inner).zip(inner);
            before.find(|(_, link)| clashes(link)).map(|(left, _)| whole.to(&left.span))
        };
        if let Some(other) = other {
            return Err(regrouping(whole, &operand.span, &other));
        }
    }
    Ok(())
}

/// Whether papers and programming languages disagree that `tight` binds before `loose`.
fn clash(loose: &Link<Operator>, tight: &Link<Operator>) -> bool {
    use Binary::{Add, BitAnd, BitOr, Shl, Shr, Sub, Xor};
    let (Operator::Binary(loose), Operator::Binary(tight)) = (loose.operator, tight.operator)
    else {
        return false;
    };
    matches!((loose, tight), (BitOr | Xor | BitAnd | Shl | Shr, Add | Sub) | (BitOr, Xor))
}

fn comparison(whole: &Span, first: &Node, links: &[Link<Relation>]) -> Result<()> {
    let terms: Vec<&Node> = operands(first, links).collect();
    let is = |link: &Link<Relation>, sign| link.operator == Relation::Compare(sign);
    let is_equation = |link| is(link, Compare::Equal) || is(link, Compare::NotEqual);
    let (last, link) = (terms[links.len()], &links[links.len() - 1]);
    let other = if links.len() == 1 {
        return single_comparison(whole, first, link);
    } else if is_equation(&links[0]) && is_condition(first) && !is_condition(terms[1]) {
        bracketed(whole, &[&terms[1].span.to(whole)])
    } else if is_equation(link) && is_condition(last) && !is_condition(terms[links.len() - 1]) {
        bracketed(whole, &[&whole.to(&terms[links.len() - 1].span)])
    } else if let [a, b, c, d] = terms[..]
        && is_equation(&links[1])
        && (literal(b).and(literal(d)).is_some()
            || !is_equation(&links[0]) && !is_equation(&links[2]) && is_no_chain([a, b, c, d]))
    {
        bracketed(whole, &[&whole.to(&b.span), &c.span.to(whole)])
    } else if links.windows(2).any(|pair| pair.iter().all(|link| is(link, Compare::NotEqual))) {
        let all: Vec<&str> = terms.iter().map(|term| term.span.text()).collect();
        format!("len({{{}}}) == {}", all.join(", "), all.len())
    } else {
        return Ok(());
    };
    let steps = terms.windows(2).map(|pair| pair[0].span.to(&pair[1].span).text().to_owned());
    let steps = steps.collect::<Vec<_>>().join(" and ");
    Err(two_readings(whole, &steps, &other).spelt_out(whole, format!("({steps})")))
}

/// `0 < x == y < 5` is a chain. One with a number in the middle, or a term twice, is hardly one.
fn is_no_chain(terms @ [_, b, c, _]: [&Node; 4]) -> bool {
    let repeats = |k: usize| terms[..k].iter().any(|t| t.span.text() == terms[k].span.text());
    literal(b).or(literal(c)).is_some() || (1..4).any(repeats)
}

/// `P & x > 0`, and `4 = x mod 3`, which no remainder meets.
fn single_comparison(whole: &Span, left: &Node, link: &Link<Relation>) -> Result<()> {
    let right = &link.operand;
    let is_logical = |link: &Link<Operator>| {
        matches!(link.operator, Operator::Binary(Binary::BitAnd | Binary::BitOr | Binary::Xor))
    };
    if let Form::Arithmetic(start, links) = &left.form
        && is_logical(&links[0])
        && is_outcome(start)
    {
        return Err(regrouping(whole, &left.span, &links[0].operand.span.to(whole)));
    }
    let Form::Arithmetic(start, links) = &right.form else { return Ok(()) };
    let (last, before) = (&links[links.len() - 1], operands(start, links).nth(links.len() - 1));
    let before = &before.unwrap_or(start).span;
    if is_logical(last) && is_outcome(&last.operand) {
        return Err(regrouping(whole, &right.span, &whole.to(before)));
    }
    if let (Operator::Mod, Some(residue), Some(modulus)) =
        (last.operator, literal(left), literal(&last.operand))
        && matches!(link.operator, Relation::Compare(Compare::Equal | Compare::NotEqual))
        && residue >= modulus
    {
        let (number, sign) = (right.span.to(before), link.span.text());
        let congruence = format!("({} - {residue}) % {modulus} {sign} 0", number.text());
        return Err(grouping(whole, &right.span, congruence));
    }
    Ok(())
}

/// After `in`, a paper means an interval by `[1, n]`.
pub fn refuse_interval(scope: &Scope, name: &str, list: &Node) -> Result<()> {
    let Form::List(ends) = &list.form else { return Ok(()) };
    let [low, high] = &ends[..] else { return Ok(()) };
    let looks_like_bound = |end: &Node| match &end.form {
        Form::Name(name) => matches!(name.meaning, Meaning::Global(index)
            if matches!(&scope.globals[index].role, Role::Parameter(value) if !value.is_list())),
        form => matches!(form, Form::Number(_) | Form::Negative(_) | Form::Arithmetic(..)),
    };
    let has_no_inside = literal(low).zip(literal(high)).is_some_and(|(a, b)| *b <= a + Int::ONE);
    if has_no_inside || !looks_like_bound(low) && !looks_like_bound(high) {
        return Ok(());
    }
    let (low, high) = (low.span.text(), high.span.text());
    let (set, range) = (format!("{{{low}, {high}}}"), format!("{low} <= {name} <= {high}"));
    let error = two_readings(&list.span, &format!("{name} in {set}"), &range);
    Err(error.spelt_out(&list.span, format!("({})", list.span.text())))
}

/// `{1,000}` and `max(x, 1,500)` may hold a number with its thousands set off.
pub fn refuse_grouped_digits(items: &[Node]) -> Result<()> {
    let gap = |pair: &[Node]| Span {
        start: pair[0].span.end,
        end: pair[1].span.start,
        ..pair[0].span.clone()
    };
    let has_spaces = items.windows(2).any(|pair| gap(pair).text().starts_with(", "));
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    for pair in items.windows(2).filter(|pair| gap(pair).text() == ",") {
        let thousands = pair[0].span.text().rsplit(ends_word).next().filter(is_number);
        let units = pair[1].span.text().split(ends_word).next().filter(is_number);
        if let (Some(thousands), Some(units)) = (thousands, units)
            && (1..=3).contains(&thousands.len())
            && units.len() == 3
            && (has_spaces || units.starts_with('0'))
        {
            let comma = gap(pair);
            let (start, end) = (comma.start - thousands.len(), comma.end + units.len());
            let (two, one) = (format!("{thousands}, {units}"), format!("{thousands}{units}"));
            let error = two_readings(&Span { start, end, ..comma.clone() }, &two, &one);
            return Err(error.spelt_out(&comma, ", "));
        }
    }
    Ok(())
}

/// In `ceil(x // 2)` the quotient is rounded down before `ceil` sees it.
pub fn refuse_rounding_twice(call: &Span, argument: &Node) -> Result<()> {
    if let Form::Arithmetic(_, links) = &argument.without_parentheses().form
        && let Some(Link { operator: Operator::Binary(Binary::Div), span, .. }) = links.last()
    {
        let (down, text) = (argument.span.text(), &call.source.text);
        let up = format!("{}/{}", &text[call.start..span.start], &text[span.end..call.end]);
        return Err(two_readings(call, down, &up).spelt_out(call, format!("({down})")));
    }
    Ok(())
}

fn operands<'a, T>(first: &'a Node, links: &'a [Link<T>]) -> impl Iterator<Item = &'a Node> {
    [first].into_iter().chain(links.iter().map(|link| &link.operand))
}

fn literal(node: &Node) -> Option<&Int> {
    if let Form::Number(number) = &node.form { Some(number) } else { None }
}

/// `P`, `N`, `true` or `false`, which look like conditions wherever they stand.
fn is_outcome(node: &Node) -> bool {
    match &node.form {
        Form::Name(name) | Form::Call(name, _) => name.text == "P" || name.text == "N",
        form => matches!(form, Form::Truth(_)),
    }
}

fn is_condition(node: &Node) -> bool {
    let node = node.without_parentheses();
    is_outcome(node) || matches!(node.form, Form::Comparison(..) | Form::Logic(..) | Form::Not(_))
}

/// The grammar groups `ours` within `whole`, and a reader may group `theirs`.
fn regrouping(whole: &Span, ours: &Span, theirs: &Span) -> Error {
    grouping(whole, ours, bracketed(whole, &[theirs]))
}

fn grouping(whole: &Span, ours: &Span, other: String) -> Error {
    two_readings(whole, &bracketed(whole, &[ours]), &other)
        .spelt_out(ours, format!("({})", ours.text()))
}

fn two_readings(whole: &Span, ours: &str, theirs: &str) -> Error {
    Error::input(format!("`{}` can be read in two ways", one_line(whole.text())))
        .at(whole)
        .hint(format!("write `{}`, or `{}`", one_line(theirs), one_line(ours)))
}

/// The text of `whole`, with brackets around parts that follow one another.
fn bracketed(whole: &Span, parts: &[&Span]) -> String {
    let mut text = whole.text().to_owned();
    for part in parts.iter().rev() {
        text.insert(part.end - whole.start, ')');
        text.insert(part.start - whole.start, '(');
    }
    text
}
