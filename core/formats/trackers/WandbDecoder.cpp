#include "core/formats/trackers/WandbDecoder.h"

#include "core/base/Text.h"
#include "core/formats/ConfigFile.h"
#include "core/formats/Protobuf.h"

namespace trainscope {

using namespace proto;

namespace {

const QString WandbName = QStringLiteral("W&B");

enum WandbField {
    History = 2,
    Summary = 3,
    Output = 4,
    Config = 5,
    Metric = 12,
    RawOutput = 13,
    RunField = 17,
    Exit = 18,
    LoggerOutput = 27
};
enum Goal { Minimize = 1, Maximize = 2 };

/// Those of a history row, or the updates of a config or a summary.
std::vector<WandbHistory::Item> itemsOf(Message message)
{
    std::vector<WandbHistory::Item> items;
    for (const std::string_view bytes : allAt(message, 1)) {
        const Message item = messageOf(bytes);
        const std::string_view key = bytesAt(item, 1);
        items.push_back({key.empty() ? allAt(item, 2) : std::vector{key}, bytesAt(item, 16)});
    }
    return items;
}

} // namespace

WandbDecoder::WandbDecoder(const Context &context)
    : m_run(context, WandbName)
    , m_history(m_run)
    , m_log(context.writer, {WandbName, ":W&B\xe1\xbe", 0}, std::bind_front(&WandbDecoder::readRecord, this))
{
    context.writer.state().isBuffered = true;
}

void WandbDecoder::feed(std::string_view bytes)
{
    m_log.feed(bytes);
    m_run.report();
}

void WandbDecoder::finish()
{
    m_log.finish();
    m_run.finish();
}

void WandbDecoder::readRecord(std::string_view record)
{
    for (Message fields = messageOf(record); fields.next();) {
        switch (fields.tag_and_type()) {
        case bytesField(History): {
            const Message row = fields.get_message();
            m_history.addRow(itemsOf(row), integerAt(messageAt(row, 2), 1));
            break;
        }
        case bytesField(Summary):
            m_history.noteSummary(itemsOf(fields.get_message()));
            break;
        case bytesField(Output):
        case bytesField(RawOutput): {
            const Message output = fields.get_message();
            m_run.print(integerAt(output, 1) == 0 ? TrackedRun::Stream::Errors : TrackedRun::Stream::Output,
                        bytesAt(output, 3));
            break;
        }
        case bytesField(LoggerOutput):
            m_run.printLine(bytesAt(fields.get_message(), 1));
            break;
        case bytesField(Config):
            readConfig(takeBytes(fields));
            break;
        case bytesField(Metric):
            readDefinition(takeBytes(fields));
            break;
        case bytesField(RunField):
            readRun(takeBytes(fields));
            break;
        case bytesField(Exit):
            readExit(takeBytes(fields));
            break;
        default:
            fields.skip();
        }
    }
}

/// It comes again whenever the script changes the name or the tags.
void WandbDecoder::readRun(std::string_view bytes)
{
    const Message run = messageOf(bytes);
    m_run.labels() = {WandbName, textAt(run, 1), textAt(run, 8), textAt(run, 6), textsAt(run, 10), textAt(run, 9)};
    if (const QString project = textAt(run, 3); project != "uncategorized")
        m_run.labels().project = project;
    m_run.begin(timeAt(run, 17));
    m_history.startAt(std::clamp<qint64>(integerAt(run, 14), 0, Row::MaxCount));
    readConfig(bytesAt(run, 4));
}

void WandbDecoder::readConfig(std::string_view bytes)
{
    for (const WandbHistory::Item &item : itemsOf(messageOf(bytes))) {
        QStringList parts;
        std::ranges::transform(item.path, std::back_inserter(parts), decodeText);
        const QString name = parts.join(u'.');
        if (name.startsWith("_wandb"))
            continue;

        const QByteArray json =
            '{' + jsonString(name) + ": " + QByteArray(item.json.data(), std::ssize(item.json)) + '}';
        const Result<QList<Setting>> settings = readConfigFile(printable(name.left(100)) + " (W&B)", json);
        if (!settings)
            m_run.writer().notice(settings.error().cause);
        for (const Setting &setting : settings.value_or(QList<Setting>()))
            m_run.writer().setSetting(setting.name, setting.value, true);
    }
}

void WandbDecoder::readDefinition(std::string_view bytes)
{
    const Message metric = messageOf(bytes);
    const qint64 goal = integerAt(metric, 8);
    const bool keepsLowest = integerAt(messageAt(metric, 7), 1) != 0;
    const bool keepsHighest = integerAt(messageAt(metric, 7), 2) != 0;
    const int better = goal == Maximize ? 1 : goal == Minimize ? -1 : int(keepsHighest) - int(keepsLowest);

    const std::string_view name = bytesAt(metric, 1);
    m_history.define(std::string(name.empty() ? bytesAt(metric, 2) : name), {std::string(bytesAt(metric, 4)), better});
}

void WandbDecoder::readExit(std::string_view bytes)
{
    const Message exit = messageOf(bytes);
    const int status = int(integerAt(exit, 1));
    const bool leavesRunOpen = integerAt(exit, 3) != 0;
    m_history.finish();
    if (status != 0)
        m_run.endBadly(Cause::ofExitStatus(status));
    else if (!leavesRunOpen)
        m_run.endWell();
}

} // namespace trainscope
