#include "core/transfers/LocalNames.h"

#include "core/base/Encoding.h"
#include "core/base/FileNames.h"
#include "core/base/Sha256.h"
#include "core/base/Text.h"

#include <limits>

namespace trainscope {

namespace {

constexpr qsizetype LongestName = 255;
constexpr qsizetype LongestStem = 200;
constexpr qsizetype LongestEnding = 20;

/// "Model.pt" becomes "Model~1f3a9c2e.pt".
QString marked(const QString &name, const QByteArray &seed)
{
    const qsizetype dot = name.lastIndexOf(u'.');
    const qsizetype stem = dot > 0 && name.size() - dot <= LongestEnding ? dot : name.size();
    return name.first(std::min(stem, LongestStem)) + u'~' + QString::fromLatin1(Sha256::of(seed).left(8))
           + name.sliced(stem);
}

} // namespace

QString LocalNames::choose(const QString &folder, const QByteArray &remoteName)
{
    Holders &holders = holdersIn(folder);
    const auto isFree = [&](const QString &name) {
        const auto holder = holders.constFind(keyOf(name));
        return holder == holders.cend()
               || (holder->name == name && (holder->remoteName.isEmpty() || holder->remoteName == remoteName));
    };

    const QString escaped = escapedName(decodeText(viewOf(remoteName)), m_rules);
    QString name = escaped;
    for (QByteArray seed = remoteName; name.size() > LongestName || !isFree(name); seed += '+')
        name = marked(escaped, seed);
    holders.insert(keyOf(name), {name, remoteName});
    return name;
}

LocalNames::Holders &LocalNames::holdersIn(const QString &folder)
{
    const bool isNew = !m_folders.contains(folder);
    Holders &holders = m_folders[folder];
    if (isNew && m_rules.ignoresCase) {
        const auto names = platform::listFolder(folder, std::numeric_limits<qsizetype>::max());
        for (const QString &name : names.value_or(QStringList()))
            holders.insert(keyOf(name), {name});
    }
    return holders;
}

} // namespace trainscope
