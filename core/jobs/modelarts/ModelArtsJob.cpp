#include "core/jobs/modelarts/ModelArtsJob.h"

#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/cloud/ModelArtsHost.h"
#include "core/host/ShellWords.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace trainscope {

using Stage = JobState::Stage;

namespace {

constexpr int PageSize = 50;

JobState stateOf(const QJsonValue &status)
{
    const QString phase = status["phase"].toString();
    if (phase == "Creating" || phase == "Pending")
        return {Stage::Queued, printable(status["secondary_phase"].toString())};
    if (phase == "Running" || phase == "Terminating")
        return {Stage::Running};
    if (phase == "Completed")
        return {Stage::Finished};
    if (phase == "Terminated")
        return JobState::failed({Cause::Kind::Interrupted, Tr::tr("It was stopped in ModelArts.")});
    if (phase != "Failed" && phase != "Abnormal")
        return {};

    for (const auto &each : status["task_statuses"].toArray()) {
        const QJsonValue task = each;
        if (const int code = task["exit_code"].toInt(); code != 0) {
            Cause cause = Cause::ofExitStatus(code);
            cause.message =
                printable(
                    joinNonEmpty({task["task"].toString() + u':', cause.message, task["message"].toString()}, " "))
                    .left(500);
            return JobState::failed(cause);
        }
    }
    return JobState::failed({Cause::Kind::Exception, Tr::tr("ModelArts says that it is %1.").arg(phase)});
}

/// The API writes "/bucket/path/" too.
QString obsAddress(const QString &path)
{
    return path.startsWith(u'/') ? "obs:/" + path : path;
}

void listFrom(ModelArtsHost &host, int page, QList<FoundJob> jobs, const Reply<QList<FoundJob>> &reply)
{
    const auto take = [&host, page, jobs, reply](const Result<QJsonObject> &answer) mutable {
        if (!answer)
            return reply.send(fail(answer.error()));
        const qsizetype before = jobs.size();
        const QJsonArray items = answer->value("items").toArray();
        for (const auto &item : items) {
            const ModelArtsJob job = ModelArtsJob::of(item.toObject());
            const FoundJob found{.kind = FoundJob::Kind::ModelArts,
                                 .name = job.name,
                                 .state = job.state,
                                 .source = host.place().text() + u'/' + job.id,
                                 .output = job.output,
                                 .command = job.command,
                                 .devices = job.flavor,
                                 .members = std::max(int(job.tasks.size()), 1)};
            // Its documents call the offset a page, and some deployments take it for a position.
            if (!job.id.isEmpty() && std::ranges::find(jobs, found.source, &FoundJob::source) == jobs.end())
                jobs += found;
        }
        const bool hasMore =
            items.size() >= PageSize && jobs.size() > before && (page + 1) * PageSize < ModelArtsJob::MaxListed;
        if (hasMore)
            listFrom(host, page + 1, jobs, reply);
        else
            reply.send(jobs);
    };
    host.ask("/training-job-searches",
             {{"offset", page}, {"limit", PageSize}, {"sort_by", "create_time"}, {"order", "desc"}},
             {reply.context(), take});
}

} // namespace

ModelArtsJob ModelArtsJob::of(const QJsonObject &json)
{
    // Ids and tasks become parts of a request's path.
    static const QRegularExpression plain(R"(\A[A-Za-z0-9][\w-]{0,63}\z)");
    const QJsonValue status = json["status"];
    const QJsonValue algorithm = json["algorithm"];
    ModelArtsJob job{.id = plain.match(json["metadata"]["id"].toString()).captured(),
                     .name = printable(json["metadata"]["name"].toString()),
                     .state = stateOf(status),
                     .tasks = status["tasks"].toVariant().toStringList().filter(plain),
                     .flavor = printable(json["spec"]["resource"]["flavor_id"].toString())};

    QStringList words = {algorithm["command"].toString("python " + shellQuoted(algorithm["boot_file"].toString()))};
    for (const auto &each : algorithm["parameters"].toArray()) {
        const QJsonValue parameter = each;
        const QString name = parameter["name"].toString();
        words += {shellQuoted("--" + name),
                  shellQuoted(secrets::maskedValue(name, parameter["value"].toVariant().toString()))};
    }
    job.command = printable(secrets::masked(words.join(u' ')));
    job.output = obsAddress(printable(algorithm["outputs"][0]["remote"]["obs"]["obs_url"].toString()));

    const QJsonArray starts = status["running_records"].toArray();
    job.began = starts.at(0)["start_at"].toInteger();
    for (qsizetype i = 0; i + 1 < starts.size(); ++i)
        job.restarts += printable(starts.at(i)["end_reason"].toString()).left(200);
    return job;
}

void ModelArtsJob::list(ModelArtsHost &host, const Reply<QList<FoundJob>> &reply)
{
    listFrom(host, 0, {}, reply);
}

} // namespace trainscope
