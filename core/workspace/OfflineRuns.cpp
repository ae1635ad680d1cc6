#include "core/workspace/OfflineRuns.h"

#include "core/base/Files.h"
#include "core/sources/Address.h"

namespace trainscope {

namespace {

class OfflineHost : public Host
{
public:
    void open() override {}
    void stat(const QStringList &, Reply<FileInfos> reply) override { reply.post(fail(notConnected())); }
    void list(const QString &, Reply<Listing> reply) override { reply.post(fail(notConnected())); }
    void read(const QString &, ByteRange, Reply<QByteArray> reply) override { reply.post(fail(notConnected())); }
    void run(const QString &, Reply<CommandOutput> reply) override { reply.post(fail(notConnected())); }
};

bool hasBeenRead(const std::unique_ptr<Run> &run)
{
    return run->ingest().isIdle() && !run->config().isBusy();
}

} // namespace

struct OfflineRuns::Place
{
    Address address;
    OfflineHost host;
    Lookout lookout{host};
};

OfflineRuns::OfflineRuns(const WorkspaceFile &file, const QString &mirrorsRoot, const RuleSet &rules)
{
    m_places[WorkspaceFile::LocalHostId] = std::make_unique<Place>();
    for (const HostSpec &host : file.hosts) {
        Place &place = *(m_places[host.id] = std::make_unique<Place>());
        place.address = host.cloud ? Address{.cloud = host.cloud} : Address{host.target};
        if (!host.timeZone.isEmpty())
            place.host.setTimeZone(QTimeZone(host.timeZone.toUtf8()));
    }

    QHash<QString, Run *> byId;
    for (const RunSpec &spec : file.runs) {
        const Run::Options options{.rules = rules,
                                   .mirrorFolder = joinPath(joinPath(mirrorsRoot, file.id), spec.id),
                                   .keeping = Keeping::OnlyReads};
        Run *run = m_runs.emplace_back(std::make_unique<Run>(spec, m_places[spec.hostId]->lookout, options)).get();
        connect(run, &Run::changed, this, &OfflineRuns::changed);
        byId.insert(spec.id, run);
        m_wholes += run;
    }
    for (const RunSpec &spec : file.runs) {
        QList<Run *> parts;
        for (const QString &id : spec.parts) {
            parts += byId[id];
            m_wholes.removeOne(byId[id]);
        }
        if (!parts.isEmpty())
            byId[spec.id]->setParts(parts);
    }
}

OfflineRuns::~OfflineRuns() = default;

bool OfflineRuns::isRead() const
{
    while (m_firstUnread < m_runs.size() && hasBeenRead(m_runs[m_firstUnread]))
        ++m_firstUnread;
    if (m_firstUnread == m_runs.size())
        m_firstUnread = std::ranges::find_if_not(m_runs, hasBeenRead) - m_runs.begin();
    return m_firstUnread == m_runs.size();
}

QString OfflineRuns::sourceOf(const Run &run) const
{
    Address address = m_places.at(run.spec().hostId)->address;
    address.path = run.spec().path;
    return address.text();
}

} // namespace trainscope
