#pragma once

#include "core/formulas/Computation.h"

#include <QDeadlineTimer>
#include <QPointer>
#include <QTimer>

#include <map>

namespace trainscope {

/// Keeps the lines of custom charts up to date with their runs. Main thread.
class ComputedLines : public QObject
{
    Q_OBJECT

public:
    enum class Mode {
        Background, ///< A line stays as it was until changed() comes.
        AtOnce,
    };

    struct Line
    {
        quint64 serial = 0;         ///< Of the series to draw, or 0 while there is none.
        Computation::Points points; ///< Without metrics where that series is the run's own.
        std::optional<Error> problem;
    };

    explicit ComputedLines(Mode mode, QObject *parent = nullptr);

    Line lineOf(const Run &run, const QString &y, const QString &x);
    /// Drops the lines that nobody has asked for since the last call.
    void forgetUnused();
    /// Rises with each changed().
    quint64 revision() const { return m_revision; }

signals:
    void changed();

private:
    using Key = std::tuple<const Run *, QString, QString>;

    struct Entry
    {
        QPointer<const Run> run;
        std::pair<quint64, quint64> revisions; ///< Of the run's metrics and spec, when the line was last current.
        std::vector<quint64> stamp;
        Line line;
        QDeadlineTimer rest{0};
        bool isBusy = false;
        bool isUsed = true;
    };

    void update(const Key &key, Entry &entry, const Run &run);
    void computeInBackground(const Key &key, Computation computation, const Run &run);
    void announce();

    Mode m_mode;
    std::map<Key, Entry> m_entries;
    QTimer m_retry; ///< Runs while a line that is out of date rests.
    quint64 m_revision = 0;
};

} // namespace trainscope
