#include "core/base/Text.h"

#include "core/base/HostText.h"

#include <QCollator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QLocale>
#include <QRegularExpression>

namespace trainscope {

QString printable(QString text)
{
    for (QChar &character : text) {
        if (character.category() == QChar::Other_Control)
            character = u' ';
    }
    return withoutByteMarks(text);
}

QString printableLines(const QString &text)
{
    QStringList lines;
    for (const QString &line : text.split(u'\n'))
        lines += printable(line).trimmed();
    return joinNonEmpty(lines, "\n");
}

QString joinNonEmpty(QStringList parts, const QString &separator)
{
    parts.removeAll(QString());
    return parts.join(separator);
}

namespace {

const QCollator &numericCollator()
{
    // The C locale's collator knows no numeric mode.
    thread_local const QCollator collator = [] {
        QCollator numeric(QLocale().language() == QLocale::C ? QLocale(QLocale::English) : QLocale());
        numeric.setNumericMode(true);
        return numeric;
    }();
    return collator;
}

/// The collator would take the digits after a point for a number of their own, and put 0.1 before 0.03.
QString withPaddedFractions(QString text)
{
    static const QRegularExpression fraction(R"((?<![\d.])0\.\d{1,11}(?![\d]))");
    for (QRegularExpressionMatch match; text.contains(u"0.") && text.contains(fraction, &match);)
        text.replace(match.capturedStart(), match.capturedLength(), match.captured().leftJustified(14, u'0'));
    return text;
}

} // namespace

bool naturalLess(const QString &a, const QString &b)
{
    return numericCollator()(withPaddedFractions(a), withPaddedFractions(b));
}

QCollatorSortKey naturalKey(const QString &text)
{
    return numericCollator().sortKey(withPaddedFractions(text));
}

QByteArray csvCell(const QString &text)
{
    // A terminal would obey other control characters.
    static const QRegularExpression control(R"([^\P{Cc}\t\r\n])");
    QByteArray cell = QString(text).replace(control, " ").toUtf8();
    if (!text.isEmpty() && QStringView(u"=+-@\t\r").contains(text.front()))
        cell.prepend('\'');
    if (viewOf(cell).find_first_of(",\"\r\n") != std::string_view::npos)
        cell = '"' + cell.replace('"', "\"\"") + '"';
    return cell;
}

QByteArray jsonString(const QString &text)
{
    const QByteArray array = QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact);
    return array.sliced(1, array.size() - 2);
}

} // namespace trainscope
