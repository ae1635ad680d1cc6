#include "core/sources/modelarts/ModelArtsSource.h"

#include "core/cloud/ModelArtsHost.h"
#include "core/devices/Vendor.h"
#include "core/sources/modelarts/ModelArtsLog.h"

#include <QJsonArray>

namespace trainscope {

namespace {

/// Each look at a log brings up to 5 MB.
constexpr int IntervalsPerLook = 3;
constexpr qsizetype MostMeteredTasks = 16;

/// ModelArts has one figure for all the devices of a worker.
const Vendor Meter{"ModelArts", "worker"};

/// A minute without a reading is -1.
Figure latestOf(const QJsonObject &answer, const QString &name)
{
    Figure latest;
    for (const auto &each : answer["metrics"].toArray()) {
        const QJsonValue metric = each;
        for (const auto &value : metric["metric"] == name ? metric["value"].toArray() : QJsonArray())
            latest = value.toDouble(-1) >= 0 ? value.toDouble() : latest;
    }
    return latest;
}

} // namespace

ModelArtsSource::ModelArtsSource(const QString &id, const Context &context)
    : Source(context)
    , m_api(qobject_cast<ModelArtsHost *>(&host()))
    , m_path("/training-jobs/" + id)
{
    if (!m_api)
        return;
    m_look.setSingleShot(true);
    connect(&m_look, &QTimer::timeout, this, &ModelArtsSource::look);
    connect(m_api, &Host::statusChanged, this, &ModelArtsSource::look);
    m_look.start(0);
}

std::unique_ptr<LogFeed> ModelArtsSource::follow(const QString &output, LogFeed::Start start)
{
    if (!m_api)
        return nullptr;
    auto log = std::make_unique<ModelArtsLog>(*m_api, m_path + "/tasks/" + output, std::move(start));
    m_logs.insert(output, log.get());
    m_look.start(0);
    return log;
}

std::unique_ptr<Host> ModelArtsSource::makeSiteHost()
{
    return std::make_unique<ServiceHost>();
}

void ModelArtsSource::look()
{
    const auto isRead = [](const QPointer<ModelArtsLog> &log) { return !log || log->hasEnded(); };
    const bool isOver = m_job.state.hasEnded() && state().hasEnded() && std::ranges::all_of(m_logs, isRead);
    if (!host().isLive() || m_isLooking || isOver)
        return;
    m_isLooking = true;
    m_api->ask(m_path, {}, {this, std::bind_front(&ModelArtsSource::take, this)});
}

void ModelArtsSource::take(const Result<QJsonObject> &json)
{
    m_isLooking = false;
    m_look.start(IntervalsPerLook * m_api->interval());
    if (!json) {
        if (json.error().kind != Error::Kind::Unreachable)
            complain(json.error());
        return;
    }

    m_job = ModelArtsJob::of(*json);
    JobMemory known = memory();
    known.command = m_job.command;
    known.began = m_job.began;
    for (qsizetype i = 0; m_job.tasks.size() > 1 && i < m_job.tasks.size(); ++i)
        known.ranks.insert(m_job.tasks[i], int(i));
    remember(known);
    for (qsizetype i = 0; i < m_job.restarts.size(); ++i)
        notice(tr("ModelArts started the job again. Start %1 ended with: %2")
                   .arg(QString::number(i + 1), m_job.restarts[i]));

    const bool hasLogs = m_job.state.stage != JobState::Stage::Queued;
    for (const QString &task : hasLogs ? m_job.tasks : QStringList())
        offer(task);
    for (const QPointer<ModelArtsLog> &log : std::as_const(m_logs)) {
        if (log && hasLogs)
            log->poll(m_job.state.hasEnded() || mode() == LogFeed::Mode::Once);
    }
    // Its last lines say more than its state, so they are read first.
    const auto isBusy = [](const QPointer<ModelArtsLog> &log) { return log && !log->hasEnded() && !log->problem(); };
    if (m_job.state.hasEnded() && state().stage == JobState::Stage::Running && std::ranges::any_of(m_logs, isBusy))
        return;
    report(m_job.state);
}

void ModelArtsSource::readUtilisation(const Reply<Reading> &reply)
{
    if (m_api && m_job.state.stage == JobState::Stage::Running)
        readTasks({}, reply);
    else
        reply.post(Reading());
}

void ModelArtsSource::readTasks(Reading reading, const Reply<Reading> &reply)
{
    const qsizetype index = reading.devices.size();
    if (index >= std::min(m_job.tasks.size(), MostMeteredTasks))
        return reply.post(reading);
    const auto take = [this, reading, reply, index](const Result<QJsonObject> &answer) mutable {
        if (!answer)
            return reply.send(fail(answer.error()));
        const bool isNpu = latestOf(*answer, "npuUtil").has_value();
        reading.vendor = &Meter;
        reading.devices += {.index = int(index),
                            .name = QLatin1StringView(isNpu ? "NPU" : "GPU"),
                            .utilizationPercent = latestOf(*answer, isNpu ? "npuUtil" : "gpuUtil"),
                            .usedPercent = latestOf(*answer, isNpu ? "npuMemUsage" : "gpuMemUsage")};
        if (index == 0)
            reading.load.cpuPercent = latestOf(*answer, "cpuUsage");
        readTasks(reading, reply);
    };
    m_api->ask(m_path + "/metrics/" + m_job.tasks[index], {}, {this, take});
}

} // namespace trainscope
