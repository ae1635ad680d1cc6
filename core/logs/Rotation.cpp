#include "core/logs/Rotation.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

constexpr std::size_t MaxCandidates = 8;

/// Orders "train.log.2" before "train.log.1", and "train.log-20260101" before "train.log-20260102".
std::optional<qint64> rotationOrder(const QString &logName, const QString &name)
{
    static const QRegularExpression suffix(R"(\A[._-]\d[\d._-]*\z)");
    if (!name.startsWith(logName) || !suffix.match(name.mid(logName.size())).hasMatch())
        return std::nullopt;
    const qint64 number = name.mid(logName.size()).removeIf([](QChar c) { return !c.isDigit(); }).toLongLong();
    return number < 10'000 ? -number : number;
}

} // namespace

Rotations rotationsIn(const Listing &folder, const QString &logName)
{
    Rotations rotations;
    for (const FileInfo &file : folder.entries) {
        if (rotationOrder(logName, file.name))
            rotations.insert(file.name, file.modified);
    }
    return rotations;
}

std::vector<FileInfo> rotationCandidates(const Listing &folder, const QString &logName, const FilePosition &position)
{
    const auto isRenamed = [&](const FileInfo &file) {
        return file.identity != 0 && file.identity == position.identity;
    };
    std::vector<FileInfo> files;
    for (const FileInfo &file : folder.entries) {
        if (file.type == FileInfo::Type::File && file.name != logName && file.size >= position.offset
            && (isRenamed(file) || file.name.startsWith(logName)))
            files.push_back(file);
    }
    std::ranges::sort(files, std::greater(), [&](const FileInfo &file) {
        return std::tuple(isRenamed(file), file.modified, rotationOrder(logName, file.name));
    });
    files.resize(std::min(files.size(), MaxCandidates));
    return files;
}

std::vector<FileInfo> laterRotations(const Listing &folder, const QString &logName, const QString &rotated)
{
    const auto orderOf = [&](const FileInfo &file) { return rotationOrder(logName, file.name); };
    const std::optional<qint64> after = rotationOrder(logName, rotated);
    std::vector<FileInfo> files;
    std::ranges::copy_if(folder.entries, std::back_inserter(files),
                         [&](const FileInfo &file) { return after && orderOf(file) > after; });
    std::ranges::sort(files, {}, orderOf);
    return files;
}

} // namespace trainscope
