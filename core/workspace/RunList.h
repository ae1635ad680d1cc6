#pragma once

#include "core/runs/Run.h"
#include "core/workspace/RunServices.h"

namespace trainscope {

/// Owns a workspace's runs and their services, in the order in which they were added. Main thread.
class RunList
{
public:
    struct Entry
    {
        std::unique_ptr<Run> run;
        std::unique_ptr<RunServices> services;
    };

    void add(Entry entry);
    std::vector<Entry> take(const QSet<const Run *> &runs);

    qsizetype size() const { return std::ssize(m_entries); }
    bool has(const Run &run) const { return m_services.contains(&run); }
    QList<Run *> all() const;
    /// Without those that are joined to another.
    QList<Run *> wholes() const;
    /// The one that follows that path now, or null.
    Run *find(const Host &host, const QString &path) const;
    /// The run that `run` is a part of, or else itself.
    Run &wholeOf(Run &run) const;
    RunServices &servicesOf(const Run &run) const { return *m_services.value(&run); }

private:
    std::vector<Entry> m_entries;
    QHash<const Run *, RunServices *> m_services;
    QMultiHash<QString, Run *> m_byPath;
};

} // namespace trainscope
