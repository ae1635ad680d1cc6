#include "core/runs/RunConfig.h"

#include "core/base/Files.h"
#include "core/base/Secrets.h"
#include "core/base/Yaml.h"
#include "core/formats/ConfigFile.h"
#include "core/logs/LogNames.h"
#include "core/logs/TrackerNames.h"
#include "core/series/Throughput.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

using namespace std::chrono_literals;

namespace trainscope {

namespace {

constexpr auto LongestRest = 600s;
constexpr int MaxFolders = 4;

QString pathIn(const QString &mirrorFolder)
{
    return joinPath(mirrorFolder, "settings.yaml");
}

/// A folder can hold the logs of many runs, and then only a file named after the log is this run's.
bool belongsToLog(const QString &name, const QString &logPath, bool isOnlyLog)
{
    static const QRegularExpression ending(R"(\.(ya?ml|json)\z)");
    const QString log = baseName(logPath);
    if (name == log)
        return false;
    return (name.contains(ending) && QString(name).remove(ending) == withoutLogEnding(log))
           || (looksLikeConfig(name) && (isOnlyLog || isGenericLogName(log)));
}

QString plainName(QString name)
{
    return name.replace(u'-', u'_');
}

void maskSecrets(RunConfig::Values &values)
{
    for (auto entry = values.begin(); entry != values.end(); ++entry) {
        // A list of variables has "env.0.name" and "env.0.value".
        const QString &key = entry.key();
        const QString name = key.endsWith(".value") ? values.value(key.section(u'.', 0, -2) + ".name", key) : key;
        *entry = secrets::maskedValue(name, *entry);
    }
}

QMap<QString, QString> valuesOf(const QList<Setting> &settings)
{
    QMap<QString, QString> values;
    for (const Setting &setting : settings)
        values.insert(setting.name, setting.value);
    maskSecrets(values);
    return values;
}

} // namespace

RunConfig::RunConfig(Host &host, Strand &strand, const QString &mirrorFolder, Keeping keeping)
    : m_host(host)
    , m_strand(strand)
{
    if (mirrorFolder.isEmpty())
        return;
    ++m_pending;
    const Reply<Stored> reply(this, [this, mirrorFolder, keeping](const Result<Stored> &stored) {
        m_stored = stored.value_or(Stored());
        m_mergedLog.reset();
        if (stored || stored.error().kind == Error::Kind::NotFound)
            m_folder = keeping == Keeping::Writes ? mirrorFolder : QString();
        else
            notice(stored.error());
        // The file may have been edited, or saved by a version that knew fewer secrets.
        change([](Stored &loaded) {
            maskSecrets(loaded.command);
            std::ranges::for_each(loaded.files, maskSecrets);
        });
        finishOne();
    });
    m_strand.post([mirrorFolder, reply] { reply.post(load(pathIn(mirrorFolder))); }, Strand::Weight::Light);
}

Result<RunConfig::Stored> RunConfig::load(const QString &path)
{
    using Map = std::map<QString, QString>;
    return yaml::read(path, FormatVersion, [](const YAML::Node &root) {
        Stored stored{{}, QMap(yaml::optional<Map>(root, "command"))};
        for (const auto &[name, values] : yaml::optional<std::map<QString, Map>>(root, "files"))
            stored.files.insert(name, QMap(values));
        return stored;
    });
}

void RunConfig::look(const Source &source, const QStringList &outputs)
{
    const bool isDue = m_next.hasExpired() || source.configFiles() != m_named;
    if (isBusy() || !isDue || !m_host.isLive())
        return;
    m_rest = std::min(2 * m_rest, LongestRest);
    m_next.setRemainingTime(m_rest);

    readNamed(source, outputs);
    // A scheduler's log lies among those of other jobs.
    if (source.mainPath().isEmpty() || !source.sharesOutputs())
        return;
    QStringList folders = {QString()};
    for (const QString &output : source.isFolder() ? outputs : QStringList())
        folders += output.section(u'/', 0, -2);
    folders.removeDuplicates();
    folders.removeIf([](const QString &folder) { return isAbsolutePath(folder) || folder.contains(u'*'); });
    for (const QString &folder : folders.mid(0, MaxFolders))
        list(source.mainPath(), source.isFolder(), folder);
}

void RunConfig::readNamed(const Source &source, const QStringList &outputs)
{
    m_named = source.configFiles();
    QStringList paths = m_named;
    for (const QString &output : outputs)
        paths += trackers::configBeside(source.pathOf(output));
    paths.removeAll(QString());
    if (paths.isEmpty())
        return;
    QStringList labels;
    for (const QString &path : std::as_const(paths))
        labels += source.labelOf(path);

    ++m_pending;
    m_host.stat(paths, {this, [this, paths, labels](const Result<FileInfos> &infos) {
                            for (qsizetype i = 0; infos && i < paths.size(); ++i) {
                                if (const std::optional<FileInfo> &file = (*infos)[i])
                                    read(paths[i], labels[i], *file);
                            }
                            finishOne();
                        }});
}

void RunConfig::list(const QString &mainPath, bool isFolder, const QString &folder)
{
    const QString path = joinPath(isFolder ? mainPath : parentPath(mainPath), folder);
    const auto choose = [=, this](const Result<Listing> &listing) {
        std::vector<FileInfo> entries = listing.value_or(Listing()).entries;
        std::ranges::sort(entries, {}, &FileInfo::name);
        const bool isOnlyLog = std::ranges::count_if(entries, looksLikeLog, &FileInfo::name) <= 1;
        const bool ownsFolder = isFolder || folder == ".hydra";
        for (const FileInfo &entry : entries) {
            if (entry.type == FileInfo::Type::File
                && (ownsFolder ? looksLikeConfig(entry.name) : belongsToLog(entry.name, mainPath, isOnlyLog)))
                read(joinPath(path, entry.name), joinPath(folder, entry.name), entry);
            else if (entry.name == ".hydra" && folder.isEmpty())
                list(mainPath, isFolder, entry.name);
        }
        finishOne();
    };
    ++m_pending;
    m_host.list(path, {this, choose});
}

void RunConfig::read(const QString &path, const QString &name, const FileInfo &file)
{
    if (m_read.contains(name) ? m_read[name] == file : m_read.size() >= MaxFiles)
        return;
    m_read.insert(name, file);

    const Reply<QList<Setting>> parsed(this, [this, name](const Result<QList<Setting>> &settings) {
        if (settings)
            change([&](Stored &stored) { stored.files.insert(name, valuesOf(*settings)); });
        else if (settings.error().kind == Error::Kind::Failed)
            notice(settings.error());
        else
            m_read.remove(name);
        finishOne();
    });
    const auto parse = [name, parsed](const Result<QByteArray> &content) {
        runInBackground([=] { return content.and_then(std::bind_front(readConfigFile, name)); }, parsed);
    };
    ++m_pending;
    // With room for a file that is still being written. Reads of about one size share a command.
    m_host.read(path, {0, std::min<qint64>(2 * file.size + (64 << 10), MaxConfigBytes + 1)}, {this, parse});
}

void RunConfig::setCommandLine(const QString &command)
{
    if (isBusy() || std::exchange(m_commandLine, command) == command)
        return;
    change([&](Stored &stored) { stored.command = valuesOf(readCommandLine(command)); });
    emit changed();
}

int RunConfig::batchSize() const
{
    if (m_stored.files.isEmpty() && m_stored.command.isEmpty())
        return 0;
    Values all;
    for (const Values &values : m_stored.files.values() + QList{m_stored.command}) {
        for (const auto &[name, value] : values.asKeyValueRange())
            all.insert(plainName(name), value);
    }
    return batchSizeFromSettings(all);
}

void RunConfig::change(const std::function<void(Stored &)> &edit)
{
    const Stored before = m_stored;
    edit(m_stored);
    m_mergedLog.reset();
    if (m_stored == before || m_folder.isEmpty())
        return;
    const Reply<void> reply(this, [this](const Result<> &saved) {
        if (!saved)
            notice(saved.error());
    });
    m_strand.post([stored = m_stored, folder = m_folder, reply] { reply.post(save(folder, stored)); });
}

Result<> RunConfig::save(const QString &mirrorFolder, const Stored &stored)
{
    YAML::Node root = yaml::document(FormatVersion);
    yaml::setUnless(root, "command", stored.command.toStdMap());
    for (const auto &[name, values] : stored.files.asKeyValueRange())
        root["files"][name] = values.toStdMap();
    return yaml::write(pathIn(mirrorFolder), root);
}

void RunConfig::notice(const Error &error)
{
    if (!m_notices.contains(error.text()))
        m_notices += error.text();
}

void RunConfig::finishOne()
{
    if (--m_pending == 0)
        emit changed();
}

const Settings &RunConfig::mergedWith(const QMap<QString, QString> &logged) const
{
    if (std::exchange(m_mergedLog, logged) == logged)
        return m_merged;
    m_merged.clear();
    const auto add = [this](const Values &values, const QString &origin) {
        for (const auto &[name, value] : values.asKeyValueRange())
            m_merged.insert(plainName(name), {value, origin});
    };
    for (const auto &[name, values] : m_stored.files.asKeyValueRange())
        add(values, name);
    add(m_stored.command, tr("command line"));
    add(logged, tr("log"));
    return m_merged;
}

} // namespace trainscope
