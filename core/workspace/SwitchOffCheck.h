#pragma once

#include "core/jobs/ProcessList.h"
#include "core/workspace/LeftBehind.h"

#include <QHash>
#include <QObject>
#include <QString>

namespace trainscope {

class Machine;
class Run;
class RunOutput;
class Workspace;

/// Says what would be lost if a machine were deleted now. It compares each log's mirror with the host's file by
/// SHA-256, and looks for checkpoints, other files and processes anew. Main thread.
class SwitchOffCheck : public QObject
{
    Q_OBJECT

public:
    /// From the best to the worst. What is left is only on the host, and the user may not want it.
    enum class Level { Safe, Left, Doubtful, Checking, Unsafe };

    /// For those findings that are acted upon.
    enum class Topic { Other, Training, UnchosenCheckpoints };

    struct Finding
    {
        Level level = Level::Safe;
        QString subject;
        QString text;
        std::function<void()> download; ///< Brings what is left to this computer.
        Topic topic = Topic::Other;
    };

    SwitchOffCheck(Workspace &workspace, Machine &machine, QObject *parent = nullptr);

    /// As things stand now. Each call starts the checks that are due.
    QList<Finding> findings();
    /// The downloads that the last findings took for proof that a file is on this computer.
    QList<CopyRequest> trustedDownloads() const;
    static Level worstOf(const QList<Finding> &findings);

private:
    struct LogProof
    {
        qint64 length = 0;
        Level level = Level::Checking;
        QString text;
    };

    Finding ofProcess(const Run &run) const;
    Finding ofLogs(const Run &run);
    LogProof proofOf(const RunOutput &file);
    QList<Finding> ofCheckpoints(const Run &run) const;
    QList<Finding> ofOtherFiles();
    QList<Finding> ofOtherJobs();
    QList<Finding> ofMachine() const;

    Workspace &m_workspace;
    Machine &m_machine;
    QHash<QString, LogProof> m_proofs; ///< By the log's path.
    LeftBehind m_leftBehind;
    std::optional<Result<ProcessList::Answer>> m_processes;
    bool m_isListing = false;
};

} // namespace trainscope
