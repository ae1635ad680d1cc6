#pragma once

#include "core/base/Platform.h"

#include <QHash>

namespace trainscope {

/// Names a download's files on this computer. A name changes only where the rules forbid it, or where it would be taken
/// for another, here or on the disk. Asking in the same order gives the same names again, so a download can resume.
class LocalNames
{
public:
    explicit LocalNames(platform::NameRules rules = platform::nameRules())
        : m_rules(rules)
    {}

    /// The name in the local `folder` for an entry that the host calls `remoteName`.
    QString choose(const QString &folder, const QByteArray &remoteName);

private:
    struct Holder
    {
        QString name;
        QByteArray remoteName; ///< Empty for a file on the disk that no entry has claimed.
    };
    /// By the name as the file system compares it.
    using Holders = QHash<QString, Holder>;

    Holders &holdersIn(const QString &folder);
    QString keyOf(const QString &name) const { return m_rules.ignoresCase ? name.toCaseFolded() : name; }

    platform::NameRules m_rules;
    QHash<QString, Holders> m_folders;
};

} // namespace trainscope
