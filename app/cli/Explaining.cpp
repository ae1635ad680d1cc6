#include "app/cli/Explaining.h"

#include "app/cli/Json.h"
#include "app/cli/Terminal.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/formats/LineReport.h"
#include "core/ingest/RunOutput.h"
#include "core/logs/TerminalLine.h"
#include "core/runs/Run.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace trainscope::cli {

namespace {

std::optional<LinePlace> findLine(const Run &run, const QString &wanted)
{
    const QStringList names = run.fileNames();
    const QString output = wanted.section(u':', 0, -2);
    const quint32 number = wanted.section(u':', -1).toUInt();
    const bool isNumbered = number > 0 && (output.isEmpty() || names.contains(output));
    const std::atomic<bool> cancelled = false;
    for (int file = 0; file < names.size(); ++file) {
        const LogText &text = run.files()[file]->text();
        if (isNumbered && number <= text.lineCount() && (output.isEmpty() || output == names[file]))
            return LinePlace{file, number};
        const bool isSought = !isNumbered && text.lineCount() > 0;
        if (const std::optional<qint64> line = isSought ? text.find(wanted, 0, false, cancelled) : std::nullopt)
            return LinePlace{file, quint32(*line + 1)};
    }
    return std::nullopt;
}

QString textAt(const Run &run, LinePlace place)
{
    const LogText &text = run.files()[place.file]->text();
    const qsizetype block = text.blockOf(place.line - 1);
    return renderTerminalLine(text.readBlock(block).value(place.line - 1 - text.blocks()[block].firstLine)).text;
}

QByteArray reportsAsJson(const QList<NumberReport> &reports, const QString &file, quint32 line, const QString &text)
{
    QJsonArray numbers;
    for (const NumberReport &each : reports)
        numbers += QJsonObject{
            {"text", each.text}, {"use", each.useId()}, {"name", json(each.series)}, {"reason", each.reason}};
    return QJsonDocument(
               QJsonObject{{"file", json(file)}, {"line", qint64(line)}, {"text", text}, {"numbers", numbers}})
        .toJson();
}

QByteArray asCsv(const QList<NumberReport> &reports)
{
    QByteArray rows = "text,use,name,reason\n";
    for (const NumberReport &each : reports)
        rows +=
            QByteArrayList{each.text.toUtf8(), each.useId().toUtf8(), csvCell(each.series), csvCell(each.reason)}.join(
                ',')
            + '\n';
    return rows;
}

QByteArray reportsAsTable(const QList<NumberReport> &reports, const QString &file, quint32 line, const QString &text)
{
    const QString place = joinNonEmpty({file, QString::number(line)}, ":");
    const QByteArray heading = printable(place + ": " + text).toUtf8() + "\n\n";
    if (reports.isEmpty())
        return heading + Tr::tr("This line has no number.").toUtf8() + '\n';
    QList<QStringList> rows = {{Tr::tr("Number"), Tr::tr("Read as"), Tr::tr("Why")}};
    for (const NumberReport &each : reports)
        rows += QStringList{each.text, each.useText(), each.reason};
    return heading + formatTable(rows, 3);
}

} // namespace

int printExplanation(const Run &run, const QString &wanted, const RuleSet &rules, Format format)
{
    const std::optional<LinePlace> place = findLine(run, wanted);
    if (!place) {
        return report({Tr::tr("The log has no line \"%1\".").arg(wanted),
                       Tr::tr("Give a line's number, counted from 1, or a piece of its text.")});
    }
    const QString file = run.fileNames()[place->file];
    const QString text = textAt(run, *place);
    const QList<NumberReport> reports = reportOnLine(text, *place, run.metrics(), rules);
    Output output;
    if (format == Format::Csv)
        output.write(asCsv(reports));
    else
        output.write((format == Format::Json ? reportsAsJson : reportsAsTable)(reports, file, place->line, text));
    return output.finish();
}

} // namespace trainscope::cli
