#include "core/workspace/WorkspaceFile.h"

#include "core/base/Secrets.h"
#include "core/base/Yaml.h"
#include "core/jobs/JobAddress.h"
#include "core/workspace/JobFile.h"
#include "core/workspace/ProjectFile.h"
#include "core/workspace/ProjectMigration.h"

#include <QFile>
#include <QRegularExpression>
#include <QUuid>

#include <map>
#include <set>

namespace trainscope {

namespace {

/// In the order of RunSpec's enums.
const QStringList RanksIds = {"lead", "each", "spread"};
const QStringList UseIds = {"metric", "nothing", "step"};
const QStringList FetchIds = {"none", "best", "latest", "every"};

/// Identifiers name folders that get deleted, so they are held to a plain form.
QString readId(const YAML::Node &node, QSet<QString> &taken)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_-]{1,64}\z)");
    const auto id = yaml::required<QString>(node, "id");
    if (!plain.match(id).hasMatch() || taken.contains(id))
        yaml::reject(node, Tr::tr("the id \"%1\" is used twice or is not plain letters and digits").arg(id));
    taken += id;
    return id;
}

std::optional<CloudPlace> readCloud(const YAML::Node &node, const char *key)
{
    if (!node[key])
        return std::nullopt;
    const Result<CloudPlace> place = CloudPlace::of(yaml::required<QString>(node, key));
    if (!place)
        yaml::reject(node, place.error().cause.chopped(1));
    return *place;
}

HostSpec readHost(const YAML::Node &node, QSet<QString> &ids)
{
    HostSpec host{readId(node, ids), yaml::optional<QString>(node, "name")};
    host.autoConnect = yaml::optional(node, "connect", true);
    host.cloud = readCloud(node, "cloud");
    if (host.cloud) {
        host.account = readCloud(node, "account");
        host.name = host.name.isEmpty() ? host.cloud->text() : host.name;
        if (host.account && host.account != host.cloud
            && (host.account->isBucket() || host.cloud->kind != CloudPlace::Kind::Obs))
            yaml::reject(node, Tr::tr("only an OBS bucket can use the keys of a ModelArts account"));
        return host;
    }
    host.target = {yaml::required<QString>(node, "host"), yaml::optional<QString>(node, "user"),
                   yaml::optional(node, "port", 0), yaml::strings(node, "options"),
                   yaml::optional<QString>(node, "config_file")};
    host.target.client = clientWithId(yaml::optional<QString>(node, "client")).value_or(SshTarget::Client::Automatic);
    host.target.launcher = yaml::strings(node, "launcher");
    host.target.container = yaml::optional<QString>(node, "container");
    if (!host.target.container.isEmpty() && !isContainerName(host.target.container))
        yaml::reject(node, Tr::tr("\"%1\" is not a container's name").arg(host.target.container));
    host.shutdownCommand = yaml::optional<QString>(node, "shutdown_command");
    host.timeZone = yaml::optional<QString>(node, "time_zone");
    host.price = yaml::optional<QString>(node, "price");
    if (const Result<SshTarget> valid = parseDestination(host.target.label()); !valid)
        yaml::reject(node, valid.error().cause.chopped(1));
    if (host.name.isEmpty())
        host.name = host.target.title();
    return host;
}

YAML::Node writeHost(const HostSpec &host)
{
    YAML::Node node;
    node["id"] = host.id;
    node["name"] = host.name;
    if (host.cloud)
        node["cloud"] = host.cloud->text();
    else
        node["host"] = host.target.host;
    if (host.account)
        node["account"] = host.account->text();
    yaml::setUnless(node, "user", host.target.user);
    yaml::setUnless(node, "port", host.target.port);
    yaml::setStrings(node, "options", host.target.options);
    yaml::setUnless(node, "config_file", host.target.configFile);
    yaml::setUnless(node, "client", clientId(host.target.client), clientId(SshTarget::Client::Automatic));
    yaml::setStrings(node, "launcher", host.target.launcher);
    yaml::setUnless(node, "container", host.target.container);
    yaml::setUnless(node, "connect", host.autoConnect, true);
    yaml::setUnless(node, "shutdown_command", host.shutdownCommand);
    yaml::setUnless(node, "time_zone", host.timeZone);
    yaml::setUnless(node, "price", host.price);
    return node;
}

QString readHostId(const YAML::Node &node, const QSet<QString> &hostIds)
{
    const QString id = yaml::optional(node, "host", WorkspaceFile::LocalHostId);
    if (!hostIds.contains(id))
        yaml::reject(node, Tr::tr("no host has the id \"%1\"").arg(id));
    return id;
}

QList<Threshold> readThresholds(const YAML::Node &run)
{
    QList<Threshold> thresholds;
    for (const YAML::Node &node : yaml::list(run, "alerts")) {
        const bool isAbove = node["above"].IsDefined();
        thresholds += Threshold{yaml::required<QString>(node, "series"), isAbove,
                                yaml::required<double>(node, isAbove ? "above" : "below")};
    }
    return thresholds;
}

QSet<int> readContinued(const YAML::Node &run)
{
    QSet<int> attempts;
    for (const YAML::Node &node : yaml::list(run, "continued_attempts"))
        attempts += node.as<int>();
    return attempts;
}

Corrections readCorrections(const YAML::Node &run)
{
    Corrections corrections;
    for (const YAML::Node &node : yaml::list(run, "corrections")) {
        corrections.insert(yaml::required<QString>(node, "series"),
                           {yaml::choice<Correction::Use>(node, "use", UseIds),
                            roleFromId(yaml::optional<QString>(node, "role")),
                            phaseFromId(yaml::optional<QString>(node, "phase"))});
    }
    return corrections;
}

void writeCorrections(YAML::Node &run, const Corrections &corrections)
{
    for (const auto &[series, correction] : corrections.asKeyValueRange()) {
        YAML::Node node;
        node["series"] = series;
        yaml::setUnless(node, "use", UseIds[int(correction.use)], UseIds.front());
        if (correction.role)
            node["role"] = roleId(*correction.role);
        if (correction.phase)
            node["phase"] = phaseId(*correction.phase);
        run["corrections"].push_back(node);
    }
}

void writeTimeline(YAML::Node &node, const RunSpec &run)
{
    yaml::setStrings(node, "dropped_files", run.droppedFiles);
    yaml::setUnless(node, "show_duplicates", run.showsDuplicates);
    writeGoal(node, run.goal);
    for (const int attempt : std::set(run.continuedAttempts.begin(), run.continuedAttempts.end()))
        node["continued_attempts"].push_back(attempt);
    yaml::setUnless(node, "first_attempt", run.firstAttempt);
    if (run.lastAttempt)
        node["last_attempt"] = *run.lastAttempt;
    yaml::setUnless(node, "skipped_bytes", run.skippedBytes.toStdMap());
    yaml::setUnless(node, "since", run.since);
    yaml::setUnless(node, "until", run.until);
}

RunSpec readRun(const YAML::Node &node, QSet<QString> &ids, const QSet<QString> &hostIds)
{
    const QStringList hidden = yaml::strings(node, "hidden_series");

    return {.id = readId(node, ids),
            .hostId = readHostId(node, hostIds),
            .name = yaml::optional<QString>(node, "name"),
            .path = yaml::required<QString>(node, "path"),
            .isFolder = yaml::optional(node, "folder", false),
            .files = yaml::strings(node, "files"),
            .color = std::max(yaml::optional(node, "color", 0), 0),
            .shown = yaml::optional(node, "shown", true),
            .batchSize = std::max(yaml::optional(node, "batch_size", 0), 0),
            .seriesNames = QMap(yaml::optional<std::map<QString, QString>>(node, "series_names")),
            .hiddenSeries = {hidden.begin(), hidden.end()},
            .tags = yaml::strings(node, "tags"),
            .notes = yaml::optional<QString>(node, "notes"),
            .group = yaml::optional<QString>(node, "group"),
            .parts = yaml::strings(node, "parts"),
            .checkpointFolders = yaml::strings(node, "checkpoint_folders"),
            .downloadFolder = yaml::optional<QString>(node, "download_folder"),
            .fetch = yaml::choice<RunSpec::Fetch>(node, "fetch", FetchIds),
            .fetchesAfter = yaml::optional<qint64>(node, "fetches_after"),
            .awaitedCheckpoints = yaml::strings(node, "awaited"),
            .job = jobFromEntries(yaml::optional<JobEntries>(node, "job")),
            .ranks = yaml::choice<RunSpec::Ranks>(node, "ranks", RanksIds),
            .readsNodes = yaml::optional(node, "read_nodes", false),
            .thresholds = readThresholds(node),
            .droppedFiles = yaml::strings(node, "dropped_files"),
            .showsDuplicates = yaml::optional(node, "show_duplicates", false),
            .goal = readGoal(node),
            .continuedAttempts = readContinued(node),
            .firstAttempt = std::max(yaml::optional(node, "first_attempt", 0), 0),
            .lastAttempt = node["last_attempt"] ? std::optional(node["last_attempt"].as<int>()) : std::nullopt,
            .skippedBytes = QMap(yaml::optional<std::map<QString, qint64>>(node, "skipped_bytes")),
            .since = yaml::optional<qint64>(node, "since"),
            .until = yaml::optional<qint64>(node, "until"),
            .corrections = readCorrections(node),
            .takenLabels = yaml::strings(node, "taken_labels"),
            .project = yaml::optional<QString>(node, "project"),
            .isMoved = yaml::optional(node, "moved", false),
            .isArchived = yaml::optional(node, "archived", false),
            .isNamedByUser = yaml::optional(node, "named", false),
            .givenName = yaml::optional<QString>(node, "given_name"),
            .fetchedCheckpoints = yaml::strings(node, "fetched")};
}

YAML::Node writeRun(const RunSpec &run)
{
    YAML::Node node;
    node["id"] = run.id;
    node["name"] = run.name;
    node["host"] = run.hostId;
    node["path"] = run.path;
    yaml::setUnless(node, "folder", run.isFolder);
    // A run's only output needs no name.
    yaml::setStrings(node, "files",
                     run.files == QStringList{QString()} && !run.isEarlier() ? QStringList() : run.files);
    node["color"] = run.color;
    node["shown"] = run.shown;
    yaml::setUnless(node, "batch_size", run.batchSize);
    yaml::setUnless(node, "series_names", run.seriesNames.toStdMap());
    QStringList hidden = run.hiddenSeries.values();
    hidden.sort();
    yaml::setStrings(node, "hidden_series", hidden);
    yaml::setStrings(node, "tags", run.tags);
    yaml::setUnless(node, "notes", run.notes);
    yaml::setUnless(node, "group", run.group);
    yaml::setStrings(node, "parts", run.parts);
    yaml::setStrings(node, "checkpoint_folders", run.checkpointFolders);
    yaml::setUnless(node, "download_folder", run.downloadFolder);
    yaml::setUnless(node, "fetch", FetchIds[int(run.fetch)], FetchIds.front());
    yaml::setUnless(node, "fetches_after", run.fetchesAfter);
    yaml::setStrings(node, "awaited", run.awaitedCheckpoints);
    yaml::setUnless(node, "job", entriesOfJob(run.job));
    yaml::setUnless(node, "ranks", RanksIds[int(run.ranks)], RanksIds.front());
    yaml::setUnless(node, "read_nodes", run.readsNodes);
    for (const Threshold &threshold : run.thresholds) {
        YAML::Node alert;
        alert["series"] = threshold.series;
        alert[threshold.isAbove ? "above" : "below"] = threshold.value;
        node["alerts"].push_back(alert);
    }
    writeTimeline(node, run);
    writeCorrections(node, run.corrections);
    yaml::setStrings(node, "taken_labels", run.takenLabels);
    yaml::setUnless(node, "project", run.project);
    yaml::setUnless(node, "moved", run.isMoved);
    yaml::setUnless(node, "archived", run.isArchived);
    yaml::setUnless(node, "named", run.isNamedByUser);
    yaml::setUnless(node, "given_name", run.givenName);
    yaml::setStrings(node, "fetched", run.fetchedCheckpoints);
    return node;
}

/// A part belongs to one run, and has no parts itself.
void checkParts(const YAML::Node &root, const QList<RunSpec> &runs)
{
    QSet<QString> available;
    for (const RunSpec &run : runs) {
        if (run.parts.isEmpty())
            available += run.id;
    }
    for (qsizetype i = 0; i < runs.size(); ++i) {
        for (const QString &part : runs[i].parts) {
            if (!available.remove(part))
                yaml::reject(root["runs"][i], Tr::tr("the part \"%1\" is no run, or is joined twice").arg(part));
        }
    }
}

SweepSpec readSweep(const YAML::Node &node, const QSet<QString> &hostIds)
{
    return {readHostId(node, hostIds), yaml::required<QString>(node, "path"), yaml::optional(node, "parent", false),
            yaml::strings(node, "seen")};
}

YAML::Node writeSweep(const SweepSpec &sweep)
{
    YAML::Node node;
    node["host"] = sweep.hostId;
    node["path"] = sweep.path;
    yaml::setUnless(node, "parent", sweep.isParent);
    yaml::setStrings(node, "seen", sweep.seen);
    return node;
}

} // namespace

Result<WorkspaceFile> WorkspaceFile::load(const QString &path)
{
    return yaml::read(path, FormatVersion, [](const YAML::Node &root) {
        QSet<QString> ids;
        QSet<QString> hostIds = {LocalHostId};
        WorkspaceFile file{readId(root, ids)};
        for (const YAML::Node &node : yaml::list(root, "hosts"))
            file.hosts += readHost(node, hostIds);
        for (const YAML::Node &node : yaml::list(root, "runs"))
            file.runs += readRun(node, ids, hostIds);
        checkParts(root, file.runs);
        for (const YAML::Node &node : yaml::list(root, "sweeps"))
            file.sweeps += readSweep(node, hostIds);
        file.view = QMap(yaml::optional<std::map<QString, QString>>(root, "view"));
        for (const YAML::Node &node : yaml::list(root, "projects"))
            file.projects += readProject(node);
        if (root["version"].as<int>() < FirstVersionWithProjects)
            sortIntoProjects(file);
        return file;
    });
}

Result<> WorkspaceFile::save(const QString &path) const
{
    YAML::Emitter document;
    document << YAML::BeginMap << "version" << FormatVersion << "id" << YAML::Node(id);
    const auto addList = [&document](const char *key, const auto &items, auto write) {
        if (items.isEmpty())
            return;
        document << key << YAML::BeginSeq;
        for (const auto &item : items)
            document << write(item);
        document << YAML::EndSeq;
    };
    addList("hosts", hosts, writeHost);
    addList("runs", runs, writeRun);
    addList("sweeps", sweeps, writeSweep);
    addList("projects", projects, writeProject);
    if (!view.isEmpty())
        document << "view" << YAML::Node(view.toStdMap());
    TRY(yaml::write(path, document << YAML::EndMap));
    // It names the user's hosts and commands.
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    return {};
}

WorkspaceFile WorkspaceFile::withoutSecrets() const
{
    WorkspaceFile clean = *this;
    for (HostSpec &host : clean.hosts)
        host.shutdownCommand = secrets::masked(host.shutdownCommand);
    for (RunSpec &run : clean.runs) {
        if (const QString path = JobAddress::withoutSecrets(run.path); path != run.path) {
            run.path = path;
            run.name = secrets::masked(run.name);
            run.givenName = secrets::masked(run.givenName);
        }
        if (!run.job.command.isEmpty())
            run.job.command = secrets::masked(run.job.command);
        JobState &ending = run.job.ending;
        if (!ending.detail.isEmpty())
            ending.detail = secrets::masked(ending.detail);
        if (ending.cause)
            ending.cause->message = ending.detail;
    }
    return clean;
}

QString newId()
{
    return QUuid::createUuid().toString(QUuid::Id128).left(12);
}

} // namespace trainscope
