#include "core/compare/TableMarkup.h"

#include "core/base/Secrets.h"
#include "core/base/Text.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

using Escape = QString (*)(QString);

QString escapedForMarkdown(QString text)
{
    // An underscore between letters or digits is no emphasis.
    static const QRegularExpression special(R"([\\`*\[\]<>|&~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}]))");
    QString escaped;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : special.globalMatch(text)) {
        escaped += text.sliced(done, match.capturedStart() - done) + u'\\';
        done = match.capturedStart();
    }
    return escaped + text.sliced(done);
}

QString escapedForLatex(QString text)
{
    static const QHash<QChar, QString> commands = {{u'\\', "\\textbackslash{}"},
                                                   {u'~', "\\textasciitilde{}"},
                                                   {u'^', "\\textasciicircum{}"},
                                                   {u'<', "\\textless{}"},
                                                   {u'>', "\\textgreater{}"},
                                                   {u'|', "\\textbar{}"},
                                                   {u'±', "$\\pm$"},
                                                   {u'·', "$\\cdot$"},
                                                   {u'[', "{[}"},
                                                   {u'*', "{*}"}};
    QString escaped;
    for (const QChar character : std::as_const(text)) {
        if (QStringView(u"&%$#_{}").contains(character))
            escaped += u'\\';
        escaped += commands.value(character, character);
    }
    return escaped;
}

/// The headings come first.
QList<QStringList> cellsOf(const Comparison &table, Escape escape, const QString &bold)
{
    const auto plain = [escape](const QString &text) { return escape(secrets::masked(printable(text))); };
    QList<QStringList> rows(table.rows.size() + 1);
    for (int column = 0; column < table.columns.size(); ++column) {
        rows[0] += plain(table.headingOf(column));
        const int best = table.rows.size() > 1 ? table.bestRow(column) : -1;
        for (int row = 0; row < table.rows.size(); ++row) {
            const QString text = plain(table.textAt(row, column));
            const bool isBest =
                best >= 0 && table.rows[best].cells[column].number == table.rows[row].cells[column].number;
            rows[row + 1] += isBest ? bold.arg(text) : text;
        }
    }
    return rows;
}

} // namespace

QString comparisonMarkdown(const Comparison &table)
{
    QList<QStringList> rows = cellsOf(table, escapedForMarkdown, "**%1**");
    QStringList rule;
    for (const Comparison::Column &column : table.columns)
        rule += column.isNumeric() ? QStringLiteral("---:") : QStringLiteral("---");
    rows.insert(1, rule);

    QString text;
    for (const QStringList &row : std::as_const(rows))
        text += "| " + row.join(" | ") + " |\n";
    return text;
}

QString comparisonLatex(const Comparison &table)
{
    QString text = "\\begin{tabular}{";
    for (const Comparison::Column &column : table.columns)
        text += column.isNumeric() ? u'r' : u'l';
    text += "}\n\\toprule\n";

    const QList<QStringList> rows = cellsOf(table, escapedForLatex, "\\textbf{%1}");
    for (qsizetype row = 0; row < rows.size(); ++row)
        text += rows[row].join(" & ") + " \\\\\n" + (row == 0 ? "\\midrule\n" : QString());
    return text + "\\bottomrule\n\\end{tabular}\n";
}

} // namespace trainscope
