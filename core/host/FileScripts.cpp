#include "core/host/FileScripts.h"

#include "core/base/Files.h"
#include "core/base/HostText.h"
#include "core/host/ShellWords.h"
#include "core/host/StatOutput.h"

#include <QDir>
#include <QRandomGenerator>

namespace trainscope::fileScripts {

namespace {

/// A system takes only so many arguments at once, and no less than 128 KiB of them.
constexpr qsizetype MaxCommandLength = 24'000;
constexpr int MostEntriesAmongMany = 200;

const QLatin1StringView StatCommand(statOutput::Command);

QString lastPartOf(const QString &path)
{
    return path.sliced(path.lastIndexOf(u'/') + 1);
}

/// It ends in a slash.
QString insideOf(const QString &operand)
{
    return joinPath(operand, {});
}

} // namespace

QString Tools::operand(const QString &path) const
{
    if (path.startsWith(u'/') && !path.endsWith(u'/') && !path.contains(u"//"))
        return path;
    const QString expanded = expandHome(path, home);
    const QString parts = expanded.split(u'/', Qt::SkipEmptyParts).join(u'/');
    return (expanded.startsWith(u'/') ? QStringLiteral("/") : QStringLiteral("./")) + parts;
}

QString stat(const QStringList &operands)
{
    QStringList commands;
    for (const QString &operand : operands) {
        if (commands.isEmpty() || commands.back().size() > MaxCommandLength)
            commands += StatCommand;
        commands.back() += u' ' + shellQuoted(operand);
    }
    return (commands += "true").join(u'\n');
}

QHash<QString, FileInfo> parseStat(const QByteArray &output)
{
    QHash<QString, FileInfo> found;
    for (FileInfo &info : statOutput::parse(output)) {
        const QString operand = info.name;
        info.name = operand.endsWith(u'/') ? baseName(operand) : lastPartOf(operand);
        found.insert(operand, info);
    }
    return found;
}

QString list(const QString &operand)
{
    // `ls` says why a folder cannot be entered; dash's `cd` does not. `xargs` is for too many long names.
    return QStringLiteral("ls -d %1/. >/dev/null && cd %1 || exit 1; "
                          "[ -r . ] || { echo 'Permission denied' >&2; exit 1; }; "
                          "set -- .[!.]* *; echo $#; pwd; printf '\\0'; "
                          "[ $# -le %2 ] || shift $(($# - %2)); %3 -- \"$@\"; "
                          "[ $? -le 1 ] || printf '%s\\0' \"$@\" | xargs -0 %3 --; true")
        .arg(shellQuoted(operand), QString::number(Host::MaxListedEntries), StatCommand);
}

Listing parseList(const QByteArray &output)
{
    const qsizetype end = output.indexOf('\0');
    const QString heading = fromHostBytes(output.left(end - 1));
    return {heading.section(u'\n', 1), statOutput::parse(output.mid(end + 1)),
            heading.section(u'\n', 0, 0).toInt() > Host::MaxListedEntries};
}

QString listMany(const QStringList &operands)
{
    QStringList folders;
    for (const QString &operand : operands)
        folders += shellQuoted(insideOf(operand));
    // A folder's "." comes after its entries, so that it shows them to be whole.
    return QStringLiteral("pwd; printf '\\0'; for d in %1; do set -- \"$d\".[!.]* \"$d\"*; "
                          "[ $# -le %2 ] && [ -r \"$d\" ] && printf '%s\\0' \"$@\" \"$d.\"; "
                          "done | xargs -0 %3 -- 2>/dev/null; true")
        .arg(folders.join(u' '), QString::number(MostEntriesAmongMany), StatCommand);
}

QHash<QString, Listing> parseListMany(const QStringList &operands, const QByteArray &output)
{
    const qsizetype end = output.indexOf('\0');
    const QString workingFolder = fromHostBytes(output.left(end - 1));
    QHash<QString, Listing> byInside;
    std::vector<FileInfo> entries;
    for (FileInfo &info : statOutput::parse(output.mid(end + 1))) {
        const QString name = lastPartOf(info.name);
        if (name == u".") {
            const QString inside = info.name.chopped(1);
            const QString path = QDir::cleanPath(inside.startsWith(u'/') ? inside : joinPath(workingFolder, inside));
            byInside.insert(inside, {path, std::exchange(entries, {})});
        } else {
            info.name = name;
            entries.push_back(std::move(info));
        }
    }

    QHash<QString, Listing> listings;
    for (const QString &operand : operands) {
        if (const auto found = byInside.constFind(insideOf(operand)); found != byInside.cend())
            listings.insert(operand, *found);
    }
    return listings;
}

QString range(const QString &file, const QString &offset, const QString &length, const Tools &tools)
{
    const QString script = tools.ddTakesBytes
                               ? QStringLiteral("dd if=%1 bs=65536 iflag=skip_bytes,count_bytes skip=%2 count=%3")
                               : QStringLiteral("{ head -c 1 %1 >/dev/null && tail -c +$((%2 + 1)) %1 | head -c %3; }");
    return script.arg(file, offset, length);
}

/// `head` puts each file's name above it, which a log could imitate. So between the files it is given /dev/null, under
/// a spelling that nobody can foresee.
Starts::Starts()
    : m_divider("/dev/")
{
    const quint64 bits = QRandomGenerator::global()->generate64();
    for (int bit = 0; bit < 64; ++bit)
        m_divider += (bits >> bit & 1) != 0 ? u"./" : u"/";
    m_divider += u"null";
}

QString Starts::script(const QStringList &operands, qint64 length) const
{
    QString script = QStringLiteral("n=%1; head -v -c %2").arg(m_divider, QString::number(length));
    for (const QString &operand : operands)
        script += u' ' + shellQuoted(operand) + " $n";
    return script;
}

QByteArrayList Starts::parse(const QByteArray &output) const
{
    const QByteArray divider = "\n==> " + m_divider.toLatin1() + " <==\n";
    QByteArrayList files;
    for (qsizetype begin = 0, end = 0; (end = output.indexOf(divider, begin)) >= 0; begin = end + divider.size()) {
        const qsizetype content = output.indexOf('\n', begin + 1) + 1;
        if (content <= 0 || content > end)
            return {};
        files += output.sliced(content, end - content);
    }
    return files;
}

} // namespace trainscope::fileScripts
