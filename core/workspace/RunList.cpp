#include "core/workspace/RunList.h"

namespace trainscope {

void RunList::add(Entry entry)
{
    m_services.insert(entry.run.get(), entry.services.get());
    m_byPath.insert(entry.run->spec().path, entry.run.get());
    m_entries.push_back(std::move(entry));
}

std::vector<RunList::Entry> RunList::take(const QSet<const Run *> &runs)
{
    std::vector<Entry> taken;
    for (Entry &entry : m_entries) {
        if (!runs.contains(entry.run.get()))
            continue;
        m_services.remove(entry.run.get());
        m_byPath.remove(entry.run->spec().path, entry.run.get());
        taken.push_back(std::move(entry));
    }
    std::erase_if(m_entries, [](const Entry &entry) { return !entry.run; });
    return taken;
}

QList<Run *> RunList::all() const
{
    QList<Run *> runs;
    runs.reserve(size());
    for (const Entry &entry : m_entries)
        runs += entry.run.get();
    return runs;
}

QList<Run *> RunList::wholes() const
{
    QList<Run *> runs = all();
    for (const Entry &entry : m_entries) {
        for (Run *part : entry.run->parts())
            runs.removeOne(part);
    }
    return runs;
}

Run *RunList::find(const Host &host, const QString &path) const
{
    const auto [first, end] = m_byPath.equal_range(path);
    const auto found =
        std::find_if(first, end, [&host](const Run *run) { return &run->host() == &host && !run->spec().isEarlier(); });
    return found == end ? nullptr : *found;
}

Run &RunList::wholeOf(Run &run) const
{
    const auto whole =
        std::ranges::find_if(m_entries, [&run](const Entry &entry) { return entry.run->parts().contains(&run); });
    return whole == m_entries.end() ? run : *whole->run;
}

} // namespace trainscope
