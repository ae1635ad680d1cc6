#include "app/cli/Command.h"
#include "app/cli/HostConnection.h"
#include "app/cli/Json.h"
#include "app/cli/Terminal.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/checkpoints/CheckpointSearch.h"
#include "core/checkpoints/SaveHints.h"
#include "core/sources/Address.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QTimer>

namespace trainscope::cli {

using namespace std::chrono_literals;

namespace {

/// The folder is listed twice, this far apart, to see what is being written.
constexpr auto Settling = 1500ms;

QStringList filesOf(const Checkpoint &checkpoint)
{
    QStringList paths;
    for (const FileInfo &file : checkpoint.files)
        paths += joinPath(checkpoint.place, file.name);
    return paths;
}

QString flawOf(const Checkpoint &checkpoint)
{
    return checkpoint.isBeingWritten ? Tr::tr("It is being written.") : checkpoint.flaw;
}

QString stateOf(const Checkpoint &checkpoint)
{
    if (!checkpoint.isSaved())
        return flawOf(checkpoint);
    return checkpoint.doubt.isEmpty() ? Tr::tr("complete") : Tr::tr("saved; cannot be checked");
}

QString numberText(std::optional<qint64> number)
{
    return number ? QString::number(*number) : QString();
}

QByteArray asJson(const QList<Checkpoint> &checkpoints)
{
    QJsonArray rows;
    for (const Checkpoint &each : checkpoints) {
        rows += QJsonObject{{"name", each.name},
                            {"step", json(each.says.step)},
                            {"epoch", json(each.says.epoch)},
                            {"bytes", each.fingerprint().bytes},
                            {"modified", each.fingerprint().modified},
                            {"complete", each.isSaved()},
                            {"doubt", json(each.isSaved() ? each.doubt : QString())},
                            {"flaw", each.isSaved() ? QJsonValue() : flawOf(each)},
                            {"files", QJsonArray::fromStringList(filesOf(each))}};
    }
    return QJsonDocument(QJsonObject{{"checkpoints", rows}}).toJson();
}

QByteArray asCsv(const QList<Checkpoint> &checkpoints)
{
    QByteArray text = "name,step,epoch,bytes,complete,folder\n";
    for (const Checkpoint &each : checkpoints) {
        text += QByteArrayList{csvCell(each.name),
                               numberText(each.says.step).toLatin1(),
                               numberText(each.says.epoch).toLatin1(),
                               QByteArray::number(each.fingerprint().bytes),
                               each.isSaved() ? "true" : "false",
                               csvCell(each.place)}
                    .join(',')
                + '\n';
    }
    return text;
}

QByteArray asTable(const QList<Checkpoint> &checkpoints)
{
    if (checkpoints.isEmpty())
        return Tr::tr("No checkpoint was found.").toUtf8() + '\n';
    QList<QStringList> rows = {{Tr::tr("Checkpoint"), Tr::tr("State"), Tr::tr("Epoch"), Tr::tr("Step"), Tr::tr("Files"),
                                Tr::tr("Size"), Tr::tr("Age")}};
    for (const Checkpoint &each : checkpoints) {
        rows += QStringList{joinPath(each.place, each.name),
                            stateOf(each),
                            numberText(each.says.epoch),
                            numberText(each.says.step),
                            formatCount(std::ssize(each.files)),
                            formatBytes(each.fingerprint().bytes),
                            each.ageText()};
    }
    return formatTable(rows, 2);
}

int print(const CheckpointSearch &search, Format format)
{
    if (search.problem())
        return report(*search.problem());
    if (search.isCutShort())
        warn(Tr::tr("Not all of the folder was searched. Name one further down."));
    Output output;
    output.write((format == Format::Json ? asJson : format == Format::Csv ? asCsv : asTable)(search.checkpoints()));
    return output.finish();
}

int runCheckpoints(const QCommandLineParser &parser, const QStringList &operands)
{
    const Result<Format> format = chosenFormat(parser);
    if (!format)
        return report(format.error(), WrongUsage);
    if (operands.size() != 1)
        return report({Tr::tr("\"checkpoints\" takes one folder."), Tr::tr("See \"trainscope checkpoints --help\".")},
                      WrongUsage);
    if (SaveHints::isObjectStorage(operands.front()) && !CloudPlace::isOne(operands.front()))
        return report(SaveHints::explainObjectStorage(operands.front()));
    const Result<Address> source = Address::parse(operands.front(), sshConfigOf(parser));
    if (!source)
        return report(source.error(), WrongUsage);
    if (source->cloud && !source->cloud->isBucket())
        return report({Tr::tr("A ModelArts job keeps its checkpoints in OBS."),
                       Tr::tr("Name its obs:// folder, or watch the job in the window, which finds that.")},
                      WrongUsage);

    const HostConnection connection(*source, false);
    CheckpointSearch search(connection.host(), Settling);
    const auto start = [&] {
        if (connection.host().isLive())
            search.start({{source->path}});
    };
    bool isFirst = true;
    QObject::connect(&connection.host(), &Host::statusChanged, &search, start);
    QObject::connect(&search, &CheckpointSearch::finished, &search, [&] {
        if (std::exchange(isFirst, false) && !search.checkpoints().isEmpty())
            QTimer::singleShot(Settling + 100ms, Qt::PreciseTimer, &search, start);
        else
            QCoreApplication::exit(print(search, *format));
    });
    start();
    return QCoreApplication::exec();
}

} // namespace

Command checkpointsCommand()
{
    return {
        "checkpoints",
        "[HOST:]DIR",
        Tr::tr("List the checkpoints in a folder, oldest first."),
        {formatOption(), sshConfigOption()},
        runCheckpoints,
        {"DIR",
         Tr::tr("A folder: PATH, [USER@]HOST:PATH, ssh://USER@HOST:PORT/PATH, s3://BUCKET/KEY or obs://BUCKET/KEY.")}};
}

} // namespace trainscope::cli
