// The syntax of formulas, from the tightest binding to the loosest. The text is plain by now: see
// `plain_text`.
#pragma once

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/rules.hpp>

namespace carom::formula::grammar {

namespace peg = tao::pegtl;

template <typename... Rules>
struct Token : peg::seq<Rules..., peg::star<peg::space>> {};

/// Any byte beyond ASCII is part of a letter, so that θ is a name.
struct Letter : peg::sor<peg::identifier_first, peg::not_range<'\0', '\x7F'>> {};
struct LetterOrDigit : peg::sor<Letter, peg::digit> {};
template <char... kLetters>
struct Keyword : peg::seq<peg::string<kLetters...>, peg::not_at<LetterOrDigit>> {};

struct Digits : peg::plus<peg::digit> {};
struct Number : peg::seq<peg::sor<peg::seq<Digits, peg::opt<peg::one<'.'>, peg::opt<Digits>>>,
                                  peg::seq<peg::one<'.'>, Digits>>,
                         peg::opt<peg::one<'e', 'E'>, peg::opt<peg::one<'+', '-'>>, Digits>> {};

struct Word : peg::seq<Letter, peg::star<LetterOrDigit>> {};
struct Property : peg::seq<peg::one<'.'>, Word> {};
struct Quoted : peg::seq<peg::one<'\''>, peg::until<peg::one<'\''>>> {};
struct Name : peg::sor<peg::seq<Quoted, Property>, peg::seq<Word, peg::opt<Property>>> {};

struct Expression;
struct Signed;
struct Negatable;

/// Where the grammar recurs. The parser counts the depth.
template <typename Rule>
struct Nested : peg::seq<Rule> {};

struct Open : Token<peg::one<'('>> {};
struct Close : Token<peg::one<')'>> {};
struct Bracketed : peg::if_must<Open, Nested<Expression>, Close> {};
struct Callee : peg::seq<Word, peg::at<peg::star<peg::space>, Open>> {};
struct Call : peg::if_must<Token<Callee>, Open, Nested<Expression>,
                           peg::star_must<Token<peg::one<','>>, Nested<Expression>>, Close> {};
struct Primary : peg::sor<Token<Number>, Bracketed, Call, Token<Name>> {};

struct Degrees : Token<peg::string<'d', 'e', 'g'>,
                       peg::opt<peg::string<'r', 'e', 'e'>, peg::opt<peg::one<'s'>>>,
                       peg::not_at<LetterOrDigit>> {};
struct Angle : peg::seq<Primary, peg::opt<Degrees>> {};

/// A sign, and the operand that must follow it. The parser applies the function `kName`.
template <typename Sign, typename Operand, char... kName>
struct Operation : peg::if_must<Token<Sign>, Operand> {};

struct Power
    : peg::seq<Angle,
               peg::opt<Operation<peg::sor<peg::one<'^'>, peg::two<'*'>>, Nested<Signed>, '^'>>> {};
struct Signed : peg::sor<Operation<peg::one<'-'>, Nested<Signed>, '(', '-', ')'>,
                         peg::if_must<Token<peg::one<'+'>>, Nested<Signed>>, Power> {};

template <typename Operand, char... kSign>
using Infix = Operation<peg::string<kSign...>, Operand, kSign...>;

struct Divisor : peg::seq<Signed> {};
struct Product : peg::seq<Signed, peg::star<peg::sor<Infix<Signed, '*'>, Infix<Divisor, '/'>>>> {};
struct Sum : peg::seq<Product, peg::star<peg::sor<Infix<Product, '+'>, Infix<Product, '-'>>>> {};
struct Comparison
    : peg::seq<Sum,
               peg::opt<peg::sor<Infix<Sum, '<', '='>, Infix<Sum, '>', '='>, Infix<Sum, '<'>,
                                 Infix<Sum, '>'>, Infix<Sum, '=', '='>, Infix<Sum, '!', '='>>>> {};

struct Not : peg::sor<Keyword<'n', 'o', 't'>, peg::one<'!'>> {};
struct And : peg::sor<Keyword<'a', 'n', 'd'>, peg::two<'&'>> {};
struct Or : peg::sor<Keyword<'o', 'r'>, peg::two<'|'>> {};
struct Negatable : peg::sor<Operation<Not, Nested<Negatable>, '!'>, Comparison> {};
struct Conjunction : peg::seq<Negatable, peg::star<Operation<And, Negatable, '&', '&'>>> {};
struct Expression : peg::seq<Conjunction, peg::star<Operation<Or, Conjunction, '|', '|'>>> {};

struct Whole : peg::must<peg::star<peg::space>, Expression, peg::eof> {};

}  // namespace carom::formula::grammar
