#include "app/cli/Terminal.h"

#include "app/cli/Command.h"
#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

namespace trainscope::cli {

namespace {

/// Chinese characters take two cells.
qsizetype cellsTaken(const QString &text)
{
    return text.size() + std::ranges::count_if(text, [](QChar c) { return c.unicode() >= 0x2e80 && !c.isSurrogate(); });
}

} // namespace

Output::Output()
{
    if (!open(stdout, QIODevice::WriteOnly))
        m_failure = errorString();
}

qint64 Output::writeData(const char *bytes, qint64 length)
{
    const qint64 written = QFile::writeData(bytes, length);
    if (written != length)
        m_failure = errorString();
    return written;
}

int Output::finish()
{
    if (!flush())
        m_failure = errorString();
    if (m_failure.isEmpty())
        return Success;
    return report({Tr::tr("Cannot write the output: %1.").arg(m_failure), Tr::tr("Check where it is redirected to.")});
}

QByteArray formatTable(const QList<QStringList> &rows, int firstNumeric)
{
    QList<qsizetype> widths(rows.front().size());
    for (const QStringList &row : rows) {
        for (qsizetype i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], cellsTaken(row[i]));
    }
    QString text;
    for (const QStringList &row : rows) {
        for (qsizetype i = 0; i < row.size(); ++i) {
            const QString padding(widths[i] - cellsTaken(row[i]), u' ');
            text += (i >= firstNumeric ? padding + printable(row[i]) : printable(row[i]) + padding) + "  ";
        }
        while (text.endsWith(u' '))
            text.chop(1);
        text += u'\n';
    }
    return text.toUtf8();
}

void showProgress(const QString &text)
{
    static QString shown;
    if (platform::isTerminal(stderr) && std::exchange(shown, text) != text)
        std::fputs(qUtf8Printable("\r\x1b[K" + text), stderr);
}

} // namespace trainscope::cli
