#include "core/ssh/ConfigFiles.h"

#include "core/base/Encoding.h"
#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/base/Text.h"
#include "core/host/ShellWords.h"
#include "core/ssh/SshTarget.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace trainscope::configFiles {

namespace {

constexpr int MaxFiles = 4096;
constexpr qint64 MaxConfigBytes = 4 << 20;

QStringList argumentsOf(const QString &value)
{
    static const QRegularExpression comment(R"(\s#[^"']*\z)");
    return splitShellWords(QString(value).remove(comment)).value_or(QStringList{value});
}

QStringList expandGlob(const QString &pattern)
{
    if (!pattern.contains(u'*') && !pattern.contains(u'?'))
        return {pattern};
    QStringList paths;
    for (const QString &folder : expandGlob(parentPath(pattern))) {
        for (const QString &name : QDir(folder).entryList({baseName(pattern)}, QDir::AllEntries | QDir::NoDotAndDotDot))
            paths += joinPath(folder, name);
    }
    return paths;
}

class AliasList
{
public:
    /// A relative pattern starts in `folder`.
    void include(const QString &pattern, const QString &folder)
    {
        for (const QString &path : expandGlob(QDir(folder).filePath(expandHome(pattern, QDir::homePath())))) {
            const QFileInfo file(path);
            if (!file.isFile() || m_read.size() >= MaxFiles || m_read.contains(file.canonicalFilePath()))
                continue;
            m_read += file.canonicalFilePath();
            for (const QString &line : linesOf(path))
                take(parseLine(line).value_or(Setting()), folder);
        }
    }

    const QStringList &names() const { return m_names; }

private:
    void take(const Setting &setting, const QString &folder)
    {
        for (const QString &word : argumentsOf(setting.value)) {
            if (setting.keyword == "include")
                include(word, folder);
            else if (setting.keyword == "host" && parseDestination(word) && !m_names.contains(word))
                m_names += word;
        }
    }

    QSet<QString> m_read;
    QStringList m_names;
};

} // namespace

std::optional<Setting> parseLine(const QString &line)
{
    static const QRegularExpression form(R"(\A(\w+)(?:\s*=\s*|\s+)(.+)\z)");
    const QRegularExpressionMatch match = form.match(line.trimmed());
    return match.hasMatch() ? std::optional(Setting{match.captured(1).toLower(), match.captured(2)}) : std::nullopt;
}

QStringList linesOf(const QString &file)
{
    return decodeFile(viewOf(readSmallFile(file, MaxConfigBytes).value_or(QByteArray()))).split(u'\n');
}

QStringList aliases(const QString &file)
{
    const QString ownFolder = QDir::homePath() + "/.ssh";
    AliasList list;
    if (file.isEmpty()) {
        list.include("config", ownFolder);
        list.include("ssh_config", platform::systemSshFolder());
    } else if (file != "none") {
        list.include(QFileInfo(expandHome(file, QDir::homePath())).absoluteFilePath(), ownFolder);
    }
    return list.names();
}

} // namespace trainscope::configFiles
