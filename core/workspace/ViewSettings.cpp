#include "core/workspace/ViewSettings.h"

#include <utility>

namespace trainscope {

void ViewSettings::setText(const QString &key, const QString &value)
{
    if (std::exchange(m_values[key], value) != value)
        emit changed();
}

bool ViewSettings::flag(const QString &key, bool fallback) const
{
    return fallback ? text(key) != "false" : text(key) == "true";
}

void ViewSettings::setFlag(const QString &key, bool on)
{
    setText(key, on ? QStringLiteral("true") : QStringLiteral("false"));
}

QStringList ViewSettings::list(const QString &key) const
{
    return text(key).split(u'\n', Qt::SkipEmptyParts);
}

void ViewSettings::setList(const QString &key, const QStringList &entries)
{
    setText(key, entries.join(u'\n'));
}

} // namespace trainscope
