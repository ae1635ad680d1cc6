#include "core/checkpoints/SearchRoots.h"

#include "core/base/Files.h"
#include "core/logs/LogNames.h"

#include <QDir>

#include <algorithm>

namespace trainscope {

using Root = CheckpointSearch::Root;

namespace {

constexpr int FoldersAbove = 4;
constexpr int HintedDepth = 2;

/// The first of these that is a folder is searched.
using Choices = QList<Root>;

Choices choicesFor(const QString &hint, int depth, const QStringList &bases)
{
    Choices choices;
    for (const QString &base : isAbsolutePath(hint) || hint.startsWith(u'~') ? QStringList{QString()} : bases) {
        // A folder at the top, such as /data, is shared storage.
        const QString path = QDir::cleanPath(joinPath(base, hint));
        choices += Root{path, parentPath(path).endsWith(u'/') ? 0 : depth};
    }
    return choices;
}

/// For a run that does not say where it saves.
QList<Root> guesses(const RunPlace &place, const QString &folder)
{
    QList<Root> roots;
    if (!place.isFolder) {
        roots += Root{folder, HintedDepth + 1, true};
        if (const QString twin = withoutLogEnding(place.path); twin != place.path)
            roots += Root{twin};
    }
    if (baseName(folder) == "logs" || baseName(folder) == "log")
        roots += Root{parentPath(folder), HintedDepth, true};
    return roots;
}

} // namespace

void findSearchRoots(Host &host, const RunPlace &place, const SaveHints &hints, Reply<QList<Root>> reply)
{
    const QString folder = place.isFolder ? place.path : parentPath(place.path);
    QStringList bases = {place.workingFolder, folder};
    for (int i = 0; i < FoldersAbove; ++i)
        bases += parentPath(bases.back());
    bases.removeAll(QString());
    bases.removeDuplicates();

    QList<Choices> all;
    for (const SaveHints::Path &hint : hints.logged) {
        all += choicesFor(hint.text, hint.isFolder ? 0 : HintedDepth, bases);
        if (!hint.isFolder && hint.text.contains(u'/'))
            all.back() += choicesFor(parentPath(hint.text), 0, bases);
    }
    for (const QString &own : place.outputFolders)
        all += choicesFor(own, HintedDepth, bases);
    const qsizetype loggedCount = all.size();
    for (const QString &hint : hints.configured)
        all += choicesFor(hint, HintedDepth, bases);
    const qsizetype hintedCount = all.size();
    for (const Root &guess : guesses(place, folder))
        all += Choices{guess};

    QStringList paths;
    for (const Choices &choices : std::as_const(all))
        std::ranges::transform(choices, std::back_inserter(paths), &Root::path);
    host.stat(paths + QStringList{folder},
              {reply.context(), [=](const Result<FileInfos> &infos) {
                   if (!infos)
                       return reply.send(fail(infos.error()));
                   QList<Root> roots;
                   for (const QString &named : place.named)
                       roots += Root{named};
                   // What the log says outranks the settings, which may name the parent of many runs, and both outrank
                   // a guess.
                   qsizetype firstFound = all.size();
                   auto info = infos->begin();
                   for (qsizetype i = 0; i < all.size(); info += all[i++].size()) {
                       const auto found = std::find_if(info, info + all[i].size(), [](const auto &file) {
                           return file && file->type == FileInfo::Type::Folder;
                       });
                       if (found == info + all[i].size() || (i >= hintedCount && firstFound < hintedCount))
                           continue;
                       firstFound = std::min(firstFound, i);
                       Root root = all[i][found - info];
                       root.depth = i >= loggedCount && firstFound < loggedCount ? 0 : root.depth;
                       if (!roots.contains(root))
                           roots += root;
                   }
                   if (infos->back())
                       roots.prepend({folder, place.isFolder ? CheckpointSearch::UsualDepth : 0});
                   reply.send(roots);
               }});
}

} // namespace trainscope
