// The one place that sets up Clang's lexer. The same calls serve Clang 15 to 21.
#include "source/lexer.hpp"

#include <clang/Basic/IdentifierTable.h>
#include <clang/Basic/LangOptions.h>
#include <clang/Basic/LangStandard.h>
#include <clang/Lex/Lexer.h>

namespace hipify {
namespace {

clang::LangOptions cxx17() {
  clang::LangOptions options;
  std::vector<std::string> implied_includes;
  clang::LangOptions::setLangDefaults(options, clang::Language::CXX, llvm::Triple(),
                                      implied_includes, clang::LangStandard::lang_gnucxx17);
  options.Bool = options.WChar = options.CXXOperatorNames = options.GNUKeywords = 1;
  return options;
}

// The length of the backslash and line end at the start of `text`, or 0.
std::size_t continuation_length(std::string_view text) {
  if (text.empty() || text[0] != '\\') return 0;
  const std::size_t end = text.find_first_not_of(" \t", 1);
  if (end == std::string_view::npos || (text[end] != '\n' && text[end] != '\r')) return 0;
  return end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
}

std::string without_continuations(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t skipped = continuation_length(text.substr(i));
    if (skipped == 0) result += text[i];
    i += skipped == 0 ? 1 : skipped;
  }
  return result;
}

Kind kind_of(const clang::Token& token, std::string_view text,
             const clang::IdentifierTable& keywords) {
  if (token.is(clang::tok::raw_identifier)) {
    const auto found = keywords.find(llvm::StringRef(text.data(), text.size()));
    const bool reserved =
        found != keywords.end() && found->getValue()->getTokenID() != clang::tok::identifier;
    return reserved ? Kind::keyword : Kind::identifier;
  }
  if (token.is(clang::tok::numeric_constant)) return Kind::number;
  return clang::tok::isStringLiteral(token.getKind()) ? Kind::string : Kind::other;
}

}  // namespace

std::vector<Token> lex(const std::string& text, std::deque<std::string>& joined) {
  static const clang::LangOptions options = cxx17();
  static const clang::IdentifierTable keywords(options);

  const char* const begin = text.c_str();
  clang::Lexer lexer(clang::SourceLocation(), options, begin, begin, begin + text.size());
  std::vector<Token> tokens;
  for (clang::Token raw; lexer.LexFromRawLexer(raw), raw.isNot(clang::tok::eof);) {
    std::string_view bytes(lexer.getBufferLocation() - raw.getLength(), raw.getLength());
    while (const std::size_t skipped = continuation_length(bytes)) bytes.remove_prefix(skipped);

    Token token;
    token.offset = static_cast<std::uint32_t>(bytes.data() - begin);
    token.length = static_cast<std::uint32_t>(bytes.size());
    token.text = raw.needsCleaning() ? joined.emplace_back(without_continuations(bytes)) : bytes;
    token.kind = kind_of(raw, token.text, keywords);
    token.starts_line = raw.isAtStartOfLine();
    if (const char* usual = clang::tok::getPunctuatorSpelling(raw.getKind())) token.text = usual;
    if (token.is(">>")) {
      const std::uint32_t last = token.end() - 1;
      token.text = ">";
      token.length = 1;
      tokens.push_back(token);
      token.offset = last;
      token.starts_line = false;
    }
    tokens.push_back(token);
  }
  return tokens;
}

}  // namespace hipify
