#pragma once

#include "core/host/Host.h"
#include "core/transfers/Copy.h"

#include <QElapsedTimer>

namespace trainscope {

class Machine;
class Run;
class Workspace;

/// Finds what the runs on a machine have written besides their logs and checkpoints, and what of that is not on this
/// computer. Main thread.
class LeftBehind : public QObject
{
    Q_OBJECT

public:
    static constexpr int MaxFiles = 50'000;

    /// A file in one of a run's folders, or the files below one of its subfolders.
    struct Item
    {
        QString runId;
        QString folder;
        QString name;
        bool isFolder = false;
        QStringList paths;
        qint64 bytes = 0;

        /// They put its files below `destination`, in a folder named after the one that they lie in.
        QList<CopyRequest> requestsInto(const QString &destination) const;
    };

    struct Answer
    {
        QList<Item> items;
        bool isCutShort = false;
        QList<CopyRequest> trusted; ///< The downloads that hold the files which are not among the items.
    };

    LeftBehind(Workspace &workspace, Machine &machine);

    /// Looks again, unless it did so lately. Call it once the runs' checkpoints are known.
    void keepFresh();
    /// Empty until the first look has ended.
    const std::optional<Result<Answer>> &answer() const { return m_answer; }

private:
    struct Place
    {
        QString path;
        qint64 since = 0; ///< What is older is not the run's. In Unix seconds.
        QString runId;
    };

    QList<Place> places() const;
    QList<Place> placesOf(const Run &run) const;
    void take(const QList<Place> &places, const Result<CommandOutput> &output);
    void finish(const Result<Answer> &answer);

    Workspace &m_workspace;
    Machine &m_machine;
    std::optional<Result<Answer>> m_answer;
    QElapsedTimer m_cost;
    QDeadlineTimer m_rest{0};
    bool m_isBusy = false;
};

} // namespace trainscope
