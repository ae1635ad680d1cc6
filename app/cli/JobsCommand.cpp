#include "app/cli/Command.h"
#include "app/cli/HostConnection.h"
#include "app/cli/Json.h"
#include "app/cli/Terminal.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/jobs/JobSearch.h"
#include "core/jobs/slurm/SlurmQueue.h"

#include <QByteArrayList>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>

#include <algorithm>

namespace trainscope::cli {

namespace {

/// `runs` has the address of each job's whole run.
QByteArray asJson(const QList<FoundJob> &jobs, const QStringList &runs)
{
    QJsonArray rows;
    for (const FoundJob &job : jobs) {
        rows += QJsonObject{{"name", job.name},
                            {"kind", job.kindId()},
                            {"state", job.state.id()},
                            {"detail", json(job.state.detail)},
                            {"source", json(job.source)},
                            {"run", json(runs[rows.size()])},
                            {"other_sources", QJsonArray::fromStringList(job.otherSources)},
                            {"output", json(job.output)},
                            {"command", json(job.command)},
                            {"folder", json(job.folder)},
                            {"devices", json(job.devices)},
                            {"pid", job.pids.isEmpty() ? QJsonValue() : job.pids.front()},
                            {"members", job.members}};
    }
    return QJsonDocument(QJsonObject{{"jobs", rows}}).toJson();
}

QByteArray asCsv(const QList<FoundJob> &jobs)
{
    QByteArray text = "name,kind,state,source,devices,folder,command\n";
    for (const FoundJob &job : jobs) {
        QByteArrayList cells;
        for (const QString &cell :
             {job.name, job.kindId(), job.state.id(), job.source, job.devices, job.folder, job.command})
            cells += csvCell(cell);
        text += cells.join(',') + '\n';
    }
    return text;
}

QByteArray asTable(const QList<FoundJob> &jobs, const QStringList &runs)
{
    if (jobs.isEmpty())
        return Tr::tr("No job was found.").toUtf8() + '\n';
    QList<QStringList> rows = {{Tr::tr("Job"), Tr::tr("Kind"), Tr::tr("State"), Tr::tr("Devices"), Tr::tr("Source"),
                                Tr::tr("Whole run"), Tr::tr("Details")}};
    for (const FoundJob &job : jobs)
        rows += QStringList{job.name,
                            job.kindId(),
                            job.state.id(),
                            job.devices,
                            job.source.isEmpty() ? u'(' + job.output + u')' : job.source,
                            job.pids.isEmpty() ? QString() : runs[rows.size() - 1],
                            (job.state.detail.isEmpty() ? job.command : job.state.detail).left(100)};
    return formatTable(rows, 7);
}

int print(const JobSearch &search, const std::optional<SshTarget> &host, Format format)
{
    const auto qualify = [&host](QString &source) {
        source = source.isEmpty() ? source : Address{host, source}.text();
    };
    QList<FoundJob> jobs = search.jobs();
    QStringList runs;
    for (FoundJob &job : jobs) {
        runs += job.run();
        qualify(runs.back());
        qualify(job.source);
        std::ranges::for_each(job.otherSources, qualify);
    }
    for (const Error &problem : search.problems())
        warn(problem.text());
    Output output;
    if (format == Format::Csv)
        output.write(asCsv(jobs));
    else
        output.write(format == Format::Json ? asJson(jobs, runs) : asTable(jobs, runs));
    return output.finish();
}

Result<Address> chosenPlace(const QCommandLineParser &parser, const QString &name)
{
    if (name.isEmpty())
        return Address();
    if (name.startsWith("modelarts://"))
        return Address::parse(name, {});
    return chosenHost(parser, name).map([](const SshTarget &target) { return Address{target}; });
}

int runJobs(const QCommandLineParser &parser, const QStringList &operands)
{
    const Result<Format> format = chosenFormat(parser);
    const QStringList hosts = operands + parser.values("on");
    if (!format)
        return report(format.error(), WrongUsage);
    if (hosts.size() > 1)
        return report({Tr::tr("\"jobs\" takes one host."), Tr::tr("See \"trainscope jobs --help\".")}, WrongUsage);
    const Result<Address> named = chosenPlace(parser, hosts.value(0));
    if (!named)
        return report(named.error(), WrongUsage);

    const HostConnection connection(*named, false);
    SlurmQueue slurm(connection.host());
    JobSearch search(connection.host(), slurm);
    search.setCluster({parser.value("context"), parser.value("namespace")});
    search.start(true);
    QObject::connect(&connection.host(), &Host::statusChanged, &search, [&search] { search.start(true); });
    QObject::connect(&search, &JobSearch::changed, &search, [&] {
        if (!search.isBusy())
            QCoreApplication::exit(print(search, named->host, *format));
    });
    return QCoreApplication::exec();
}

} // namespace

Command jobsCommand()
{
    return {"jobs",
            "[HOST]",
            Tr::tr("List training jobs and their logs."),
            {formatOption(),
             {{"n", "namespace"}, Tr::tr("Look in this Kubernetes namespace."), "NAME"},
             {"context", Tr::tr("Use this context of kubectl."), "NAME"},
             onOption(),
             sshConfigOption()},
            runJobs,
            {"HOST", Tr::tr("[USER@]HOST[:PORT], an SSH alias or modelarts://REGION. Without one, this computer.")}};
}

} // namespace trainscope::cli
