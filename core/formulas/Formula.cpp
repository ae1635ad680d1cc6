#include "core/formulas/Formula.h"

#include "core/base/Tr.h"

#include <QRegularExpression>

// Qt defines this on Windows, where it would make muParser expect wide strings.
#undef _UNICODE
#include <muParser.h>

namespace trainscope {

namespace {

constexpr qsizetype LongestName = 200;

bool isWordCharacter(QChar character)
{
    return character.isLetterOrNumber() || character == u'_';
}

/// What a Chinese keyboard, a paper or Python gives in place of the plain signs.
QString withPlainSigns(QString text)
{
    static const QList<std::pair<QString, QString>> signs = {
        {QStringLiteral("（"), "("}, {QStringLiteral("）"), ")"}, {QStringLiteral("，"), ","},
        {QStringLiteral("−"), "-"},  {QStringLiteral("–"), "-"},  {QStringLiteral("－"), "-"},
        {QStringLiteral("＋"), "+"}, {QStringLiteral("×"), "*"},  {QStringLiteral("÷"), "/"},
        {QStringLiteral("“"), "\""}, {QStringLiteral("”"), "\""}, {"**", "^"}};
    for (const auto &[typed, plain] : signs)
        text.replace(typed, plain);
    return text;
}

/// The length of the longest known name at the start of `rest`, or 0.
qsizetype knownNameAt(const QString &rest, const std::function<bool(const QString &)> &isName)
{
    for (qsizetype length = std::min(rest.size(), LongestName); length > 0; --length) {
        const bool cutsAWord =
            length < rest.size() && isWordCharacter(rest[length]) && isWordCharacter(rest[length - 1]);
        if (!cutsAWord && isName(rest.first(length)))
            return length;
    }
    return 0;
}

/// The text with "v0", "v1" and so on in place of its names, which are added to `names`.
QString withVariables(const QString &text, const std::function<bool(const QString &)> &isName, QStringList &names)
{
    static const QRegularExpression token(R"re(\A(?:"(?<quoted>[^"]*)"|(?<number>(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)|)re"
                                          R"re((?<function>[A-Za-z]\w*)(?=\s*\()|)re"
                                          R"re((?<word>((eval|train):)?[\p{L}_][\p{L}\p{N}_.@]*)|.))re",
                                          QRegularExpression::DotMatchesEverythingOption);
    QString plain;
    for (QString rest = text; !rest.isEmpty();) {
        const QRegularExpressionMatch match = token.match(rest);
        const qsizetype known = knownNameAt(rest, isName);
        const bool isKnown = known > match.capturedLength();
        const QString name = isKnown ? rest.first(known) : match.captured("quoted") + match.captured("word");
        if (name.isEmpty()) {
            plain += match.captured().toLower();
        } else {
            if (!names.contains(name))
                names += name;
            plain += QStringLiteral(" v%1 ").arg(names.indexOf(name));
        }
        rest.remove(0, std::max(known, match.capturedLength()));
    }
    return plain;
}

QString whyNot(const mu::ParserError &error)
{
    switch (error.GetCode()) {
    case mu::ecMISSING_PARENS:
    case mu::ecUNEXPECTED_PARENS:
        return Tr::tr("Its brackets do not match, or hold nothing.");
    case mu::ecUNEXPECTED_EOF:
    case mu::ecEMPTY_EXPRESSION:
        return Tr::tr("It ends too early.");
    case mu::ecTOO_FEW_PARAMS:
    case mu::ecTOO_MANY_PARAMS:
        return Tr::tr("A function has the wrong number of arguments.");
    case mu::ecUNASSIGNABLE_TOKEN:
        return Tr::tr("It has a function or a sign that is not known.");
    default:
        return Tr::tr("A sign is missing or out of place.");
    }
}

Error notAFormula(const QString &text, const QString &why)
{
    return {Tr::tr("\"%1\" is not a formula. %2").arg(text.left(80), why),
            Tr::tr("Use names, numbers, + - * / ^ and functions such as abs, exp, log, sqrt, min and max. Put a name "
                   "with spaces in double quotes.")};
}

} // namespace

Formula::Formula() = default;
Formula::Formula(Formula &&) noexcept = default;
Formula &Formula::operator=(Formula &&) noexcept = default;
Formula::~Formula() = default;

Result<Formula> Formula::parse(const QString &text, const std::function<bool(const QString &)> &isName)
{
    if (text.size() > MaxLength)
        return fail(notAFormula(text, Tr::tr("It is longer than %1 characters.").arg(MaxLength)));
    Formula formula;
    const QString whole = text.trimmed();
    if (isName(whole))
        formula.m_names = {whole};
    const QString plain =
        isName(whole) ? QStringLiteral("v0") : withVariables(withPlainSigns(whole), isName, formula.m_names);
    formula.m_isPlain = plain.trimmed() == "v0";
    formula.m_values.resize(formula.m_names.size());
    if (formula.m_isPlain)
        return formula;

    // muparser would assign to a name, and give only the last of a list.
    static const QRegularExpression assignment("(?<![<>=!])=(?!=)");
    if (plain.contains(assignment))
        return fail(notAFormula(text, Tr::tr("Leave out the \"=\" and what stands before it.")));
    try {
        formula.m_parser = std::make_unique<mu::Parser>();
        for (std::size_t i = 0; i < formula.m_values.size(); ++i)
            formula.m_parser->DefineVar("v" + std::to_string(i), &formula.m_values[i]);
        formula.m_parser->SetExpr(plain.toStdString());
        formula.m_parser->Eval();
        if (formula.m_parser->GetNumResults() != 1)
            return fail(notAFormula(text, Tr::tr("A comma stands outside a function.")));
    } catch (const mu::ParserError &error) {
        return fail(notAFormula(text, whyNot(error)));
    }
    return formula;
}

double Formula::evaluate(std::span<const double> values)
{
    std::ranges::copy(values, m_values.begin());
    return m_isPlain ? values.front() : m_parser->Eval();
}

} // namespace trainscope
