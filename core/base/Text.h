#pragma once

#include <QStringList>

#include <string_view>

class QCollatorSortKey;

namespace trainscope {

/// Makes text from a host safe for one line of a terminal or a label: control characters become spaces.
QString printable(QString text);
/// The same for text of several lines. Empty ones are dropped.
QString printableLines(const QString &text);

QString joinNonEmpty(QStringList parts, const QString &separator);

/// Orders text as people do: "run9" before "run10", and "lr0.03" before "lr0.1".
bool naturalLess(const QString &a, const QString &b);
/// The same order, for sorting thousands.
QCollatorSortKey naturalKey(const QString &text);

/// One cell of a CSV file. Text that a spreadsheet would run as a formula gets a leading apostrophe.
QByteArray csvCell(const QString &text);

/// A JSON string literal.
QByteArray jsonString(const QString &text);

inline std::string_view viewOf(const QByteArray &bytes)
{
    return {bytes.constData(), static_cast<std::size_t>(bytes.size())};
}

} // namespace trainscope
