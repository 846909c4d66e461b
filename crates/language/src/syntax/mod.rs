//! Text to a tree of statements. Nothing here knows what a name means.

pub mod ast;
mod expression;
mod lexer;
mod parser;
mod statement;
mod token;

use std::sync::Arc;

use grundy_base::{Result, Source};

use parser::Parser;

pub fn parse_file(source: &Arc<Source>) -> Result<Vec<ast::Statement>> {
    Parser::new(source, lexer::lex(source, true)?).file()
}

/// The text of a valid file, cut before and after the value of each `param`.
pub fn split_at_parameters(source: &Arc<Source>) -> Result<Vec<&str>> {
    let (mut pieces, mut cut) = (Vec::new(), 0);
    for statement in lexer::lex(source, true)?.split(|token| token.kind == token::Kind::End) {
        if let [opener, _name, _sign, value @ ..] = statement
            && opener.kind == token::Kind::Statement(token::Opener::Param)
            && let Some((first, last)) = value.first().zip(value.last())
        {
            pieces.extend([&source.text[cut..first.start], &source.text[first.start..last.end]]);
            cut = last.end;
        }
    }
    pieces.push(&source.text[cut..]);
    Ok(pieces)
}

/// An expression that stands alone, as on the command line.
pub fn parse_expression(source: &Arc<Source>) -> Result<ast::Node> {
    let mut parser = Parser::new(source, lexer::lex(source, false)?);
    let node = parser.expression()?;
    parser.expect(token::Kind::End, "an operator or the end of the expression")?;
    Ok(node)
}

/// Conditions with commas between them, as after `for all`.
pub fn parse_conditions(source: &Arc<Source>) -> Result<Vec<ast::Node>> {
    let mut parser = Parser::new(source, lexer::lex(source, false)?);
    let nodes = parser.commas(Parser::expression)?;
    parser.expect(token::Kind::End, "an operator or the end of the condition")?;
    Ok(nodes)
}
