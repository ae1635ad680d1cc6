#pragma once

#include "app/cli/Command.h"
#include "app/cli/HostConnection.h"
#include "core/runs/Run.h"
#include "core/runs/RunSearch.h"
#include "core/sources/Address.h"

#include <QCommandLineParser>
#include <QHash>
#include <QObject>
#include <QSet>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace trainscope::cli {

/// Reads the runs that a command's operands name, globs and parent folders included, over one connection to each host.
class RunLoader : public QObject
{
public:
    static QList<QCommandLineOption> options();

    /// Returns an exit status, having reported any failure.
    int load(const QCommandLineParser &parser, const QStringList &operands);

    /// For what people read. Scripts know a run by its folder's name.
    void nameBySettings();

    const QList<Run *> &runs() const { return m_chosen; }
    /// In a form that any command takes.
    QString sourceOf(const Run &run) const { return m_sources.value(&run); }

private:
    struct Link
    {
        explicit Link(const Address &place)
            : connection(place, false)
            , lookout(connection.host())
        {}

        HostConnection connection;
        Lookout lookout;
    };

    Link &linkTo(const Address &source);
    /// Runs the event loop until `isDone`, which is asked after each call of check().
    int waitUntil(std::function<bool()> isDone);
    void check();
    int expand(const Address &source, const QString &operand);
    void add(const Address &source, const QString &operand, const FoundRuns::Match &match);
    int read();
    void joinResumptions();
    void nameTwinsBySource();

    RuleSet m_rules;
    std::map<QString, std::unique_ptr<Link>> m_links;
    std::vector<std::unique_ptr<Run>> m_runs;
    QList<Run *> m_chosen;
    QHash<const Run *, QString> m_sources;
    QSet<QString> m_texts;                        ///< The values of m_sources.
    QSet<const Run *> m_matches;                  ///< Those that were found rather than named.
    QList<std::pair<Run *, Run *>> m_resumptions; ///< A run, and the one that goes on from it.
    std::function<bool()> m_isDone;
};

} // namespace trainscope::cli
