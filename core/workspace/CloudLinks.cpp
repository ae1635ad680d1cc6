#include "core/workspace/CloudLinks.h"

#include "core/cloud/BucketHost.h"
#include "core/runs/Outcome.h"
#include "core/workspace/Workspace.h"

namespace trainscope {

namespace {

/// A run's last files reach the bucket a while after its log ends. This many of the host's intervals are allowed for
/// that.
constexpr int IntervalsForLastFiles = 36;

/// The paths of one bucket's runs that have ended. The question comes for each path at every poll.
class EndedPaths
{
public:
    EndedPaths(const Workspace &workspace, const Machine &machine)
        : m_workspace(workspace)
        , m_machine(machine)
    {}

    bool operator()(const QString &path)
    {
        if (m_fresh.hasExpired())
            gather();
        for (QString above = path; above != "/"; above = parentPath(above)) {
            if (m_paths.contains(above))
                return true;
        }
        return false;
    }

private:
    void gather()
    {
        const std::chrono::milliseconds interval = m_machine.cloud()->interval();
        const qint64 latest =
            QDateTime::currentSecsSinceEpoch() - IntervalsForLastFiles * interval / std::chrono::seconds(1);
        m_fresh.setRemainingTime(interval);
        m_paths.clear();
        for (const Run *run : m_workspace.runsWithPartsOn(m_machine)) {
            const bool hasEnded =
                run->isSettled() && run->lastWritten() < latest && Outcome::of(*run).kind != Outcome::Kind::Unfinished;
            if (hasEnded && !run->spec().isEarlier())
                m_paths += run->spec().path;
        }
    }

    const Workspace &m_workspace;
    const Machine &m_machine;
    QSet<QString> m_paths;
    QDeadlineTimer m_fresh{0};
};

} // namespace

void stopLookingAtEndedRuns(const Workspace &workspace, const Machine &machine)
{
    if (auto *bucket = qobject_cast<BucketHost *>(machine.cloud()))
        bucket->setEndCheck(EndedPaths(workspace, machine));
}

Machine *storageFor(Workspace &workspace, const Machine &origin, const CloudPlace &bucket)
{
    if (Machine *known = workspace.machineAt(bucket))
        return known;
    const std::optional<CloudPlace> &account = origin.spec().cloud;
    if (!account || account->isBucket() || bucket.kind != CloudPlace::Kind::Obs)
        return CloudKeys::ofEnvironment(bucket).isEmpty() ? nullptr : &workspace.addMachine(bucket);

    // The account's keys may be in no keychain.
    Machine &added = workspace.addMachine(bucket, account);
    added.cloud()->close();
    added.cloud()->setKeys(origin.cloud()->keys().forStorageOf(*account));
    added.cloud()->open();
    return &added;
}

} // namespace trainscope
